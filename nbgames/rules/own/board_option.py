"""A board as a game's first argument, as in `Sudoku(text)`. It would otherwise be taken for a seed, in silence."""

import re
from functools import wraps
from numbers import Number
from typing import Any

_NAME = re.compile(r"[^\W\d_]([^\W\d_][\w -]{0,62})?|\d{4}-\d\d-\d\d")  # such as "monday" or "2026-12-31"


def take_board_first(cls: Any) -> None:
    """Wrap the constructor of a new class that names a `board_option`."""
    if not isinstance(option := vars(cls).get("board_option"), str):
        return
    start = cls.__init__

    @wraps(start)
    def start_with_board(game: Any, *arguments: Any, **options: Any) -> None:
        if len(arguments) == 1 and option not in options and not _is_seed(arguments[0]):
            start(game, **options, **{option: arguments[0]})
        else:
            start(game, *arguments, **options)

    cls.__init__ = start_with_board


def _is_seed(value: Any) -> bool:
    return bool(_NAME.fullmatch(value)) if isinstance(value, str) else value is None or isinstance(value, Number)
