"""Checking the arguments of `gymnasium.make_vec` before it builds anything."""

from collections.abc import Iterator
from typing import Any

from nbgames.rules.arguments import Remembered
from nbgames.rules.errors import require_int
from nbgames.rules.letters.wordlists import read_words

MAX_ENVS = 1_000_000


class Keywords(dict[str, Any]):
    """The `kwargs` of our registered specs, through which `make_vec` passes its arguments.

    For a `SyncVectorEnv` it lists `num_envs` functions before it calls any code of ours. A `vector_entry_point` would
    be told the number in time, but with one `make_vec` refuses `wrappers=` and `vector_kwargs=`.
    """

    def pop(self, key: str, *default: Any) -> Any:
        value = super().pop(key, *default)
        return require_int(value, key, 1, MAX_ENVS) if key == "num_envs" else value

    def update(self, *others: Any, **more: Any) -> None:
        for key, value in dict(*others, **more).items():
            # The first environment would use a file or an iterator up.
            if key == "words" and hasattr(value, "read"):
                self[key] = read_words(value)
            else:
                self[key] = Remembered(value) if isinstance(value, Iterator) else value
