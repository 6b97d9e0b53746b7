"""Felt Mahjong's kinds of tile, and its board as text and as an array."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from nbgames.rules.errors import BoardError, short_repr
from nbgames.rules.grid import as_list, text_lines, words
from nbgames.rules.mahjong.table import row_length

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

KINDS = ("b1", "b3", "b5", "b8", "d2", "d6", "d9", "c3", "c7", "east", "south", "west", "north", "plum", "orchid")
CODES = {kind: code for code, kind in enumerate(KINDS, 1)}

MAX_TILES = 300
MAX_STACKS = 300

Stack = tuple[str, ...]
"""The kinds of one stack, from the bottom up."""

_SLASH = re.compile(" ?/ ?")


def write_text(stacks: Sequence[Stack]) -> str:
    """One word for each stack, in the rows in which they lie on the table."""
    cells = ["/".join(stack) or "." for stack in stacks]
    length = row_length(len(cells))
    return "\n".join(" ".join(cells[start : start + length]) for start in range(0, len(cells), length))


def write_array(stacks: Sequence[Stack], layers: int) -> "NDArray[np.int8]":
    import numpy as np

    return np.array([[CODES[kind] for kind in stack] + [0] * (layers - len(stack)) for stack in stacks], np.int8)


def read_stacks(board: Any, tray: Sequence[str] = ()) -> tuple[Stack, ...]:
    """The stacks of a board whose kinds, with those in `tray`, come in threes."""
    stacks: list[Stack] = []
    counts = Counter(tray)
    last_seen: dict[str, tuple[int, int]] = {}
    room = MAX_TILES
    for row, cells in enumerate(_rows(board)):
        for column, tiles in cells:
            if len(stacks) == MAX_STACKS:
                raise _fault(row, column, f"a board may have at most {MAX_STACKS} stacks")
            stack = _stack(tiles, row, column)
            room -= len(stack)
            if room < 0:
                raise _fault(row, column, f"a board may have at most {MAX_TILES} tiles")
            stacks.append(stack)
            counts.update(stack)
            last_seen.update(dict.fromkeys(stack, (row, column)))
    for kind, count in counts.items():
        if count % 3:
            held = f" ({tray.count(kind)} in the tray)" if kind in tray else ""
            advice = f"kinds must come in threes, but {kind} has {count}{held}; add {-count % 3} more"
            raise _fault(*last_seen.get(kind, (0, 0)), advice)
    return tuple(stacks)


def _fault(row: int, column: int | None, reason: object) -> BoardError:
    return BoardError(f"row {row}, column {column or 0}: {reason}", row, column or 0)


def _rows(board: Any) -> Iterator[list[tuple[Any, Sequence[Any]]]]:
    """For each row given, its stacks, each with its column. A row of an array is one stack, with no column."""
    given = text_lines(board) if isinstance(board, str) else as_list(board, "a board")
    if len(given) > MAX_STACKS:
        raise _fault(MAX_STACKS, 0, f"a board may have at most {MAX_STACKS} stacks")
    rows = [_row(row, index) for index, row in enumerate(given)]
    # A slash shows that the inner lists are lines of text cut into words, and not stacks.
    split_text = any(isinstance(cell, str) and "/" in cell for row in rows if isinstance(row, list) for cell in row)
    for row in rows:
        if split_text and isinstance(row, list) and all(isinstance(cell, str) for cell in row):
            row = " ".join(row)
        if isinstance(row, str):
            line = _SLASH.sub("/", " ".join(" ".join(text_lines(row)).split()))
            yield [(column, word.split("/")) for column, word in enumerate(words(line))]
        else:
            yield [(None, row)]


def _row(given: Any, row: int) -> str | list[Any]:
    if isinstance(given, str):
        return given
    try:
        tiles = as_list(given, "a stack")
    except BoardError as error:
        raise _fault(row, 0, error) from None
    if len(tiles) > MAX_TILES:
        raise _fault(row, MAX_TILES, f"a board may have at most {MAX_TILES} tiles")
    return list(tiles)


def _stack(tiles: Sequence[Any], row: int, column: int | None) -> Stack:
    kinds: list[str] = []
    for layer, tile in enumerate(tiles):
        place = layer if column is None else column
        try:
            kind = _kind(tile.item() if getattr(tile, "shape", None) == () else tile)
        except ValueError as error:
            raise _fault(row, place, error) from None
        if kind is not None:
            if len(kinds) < layer:
                raise _fault(row, place, f"{kind} lies on an empty place; list a stack's tiles from the bottom up")
            kinds.append(kind)
    return tuple(kinds)


def _kind(value: Any) -> str | None:
    """The kind that a word or an array's number stands for, or `None` for an empty place."""
    if isinstance(value, str):
        word = "".join(text_lines(value)).strip().lower()
        if word == ".":
            return None
        if word in CODES:
            return KINDS[CODES[word] - 1]
    elif type(value) is int and 0 <= value <= len(KINDS):
        return KINDS[value - 1] if value else None
    choices = f". or one of {' '.join(KINDS)}" if isinstance(value, str) else f"0 for none, or 1 to {len(KINDS)}"
    raise ValueError(f"{short_repr(value)} is not a tile; use {choices}")
