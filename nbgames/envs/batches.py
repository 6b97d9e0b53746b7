"""What a vector environment is given and gives: one value for each game."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nbgames.rules.arguments import Remembered
from nbgames.rules.chance import Seed, read_seed
from nbgames.rules.errors import IllegalActionError, require_int, short_repr

MAX_ENVS = 1_000_000


def read_seeds(seed: Any, count: int) -> list[Seed | None]:
    if seed is None:
        return [None] * count
    if isinstance(seed, list | tuple | range) or getattr(seed, "ndim", 0) > 0:
        if (given := len(seed[: count + 1])) != count:  # a huge range has no len()
            found = given if given < count else "more"
            raise ValueError(f"a list of seeds needs one for each of the {count} games, not {found}")
        return [None if one is None else read_seed(one) for one in seed]
    first = require_int(seed, "a vector environment's seed")
    return [read_seed(first + index) for index in range(count)]


def read_mask(mask: Any, count: int) -> NDArray[np.bool_]:
    flags = _array(mask, count)
    if flags.dtype != np.bool_ or flags.shape != (count,):
        raise ValueError(f"reset_mask must be {count} booleans, not {short_repr(mask)}")
    return flags


def read_actions(actions: Any, count: int, limit: int) -> NDArray[np.int64]:
    given = _array(actions, count)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        found = short_repr(actions) if isinstance(actions, range) else f"{given.dtype} with the shape {given.shape}"
        raise IllegalActionError(f"actions must be {count} whole numbers, not {found}")
    numbers = given.astype(np.int64)
    unsigned = numbers.view(np.uint64)  # a negative number then counts as huge
    if unsigned[unsigned.argmax()] >= limit:
        index = int(np.argmax(unsigned >= limit))
        raise IllegalActionError(f"actions[{index}] must be from 0 to {limit - 1}, not {given[index]}")
    return numbers


def read_values(values: Any, count: int) -> list[Any]:
    if not isinstance(values, list | tuple):
        return [values] * count
    if len(values) != count:
        raise ValueError(f"a list of values needs one for each of the {count} games, not {len(values)}")
    return list(values)


def marked(info: dict[str, Any], count: int) -> dict[str, Any]:
    """Gymnasium marks, under "_" + key, which games have each entry."""
    marks = np.ones((len(info), count), np.bool_)
    return info | {f"_{key}": marks[row] for row, key in enumerate(info)}


def only(chosen: NDArray[np.bool_], info: dict[str, Any]) -> dict[str, Any]:
    """The same info, with zeros for all other games, and no mark."""
    others = ~chosen
    for values in info.values():
        values[others] = 0
    return info


def _array(values: Any, count: int) -> NDArray[Any]:
    """Of values that are not in memory yet, one too many is enough to refuse them."""
    if isinstance(values, np.ndarray):
        return np.array(values.tolist()) if values.dtype == object else values
    return np.asarray(list(islice(values, count + 1)) if isinstance(values, range | Remembered | Iterator) else values)
