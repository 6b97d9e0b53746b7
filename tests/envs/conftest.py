from functools import cache

import pytest

from nbgames.rules.grid import Grid
from nbgames.rules.mahjong import board as mahjong


@pytest.fixture
def _rows_are_read_once(monkeypatch):
    """Each `snapshot` reads two boards, most of whose rows are those of the last. tests/rules checks the reading."""
    read_row, read_stack = Grid._row, cache(mahjong._stack)
    known_row = cache(read_row)

    def row(grid, given, *place):
        return list(known_row(grid, given if isinstance(given, str) else tuple(given), *place))

    monkeypatch.setattr(Grid, "_row", row)
    monkeypatch.setattr(mahjong, "_stack", lambda tiles, *place: read_stack(tuple(tiles), *place))
