"""The features again, for compiled code. Here a board is ten integers, one a column, with bit 0 on the floor."""

from typing import Any

from nbgames._compiled import bit_length, count_ones, inlined
from nbgames.rules.tetromino.well import WIDTH


@inlined
def full_rows(board: Any) -> int:
    """One bit for each full row."""
    full = -1
    for x in range(WIDTH):
        full &= board[x]
    return full


@inlined
def remove_rows(board: Any, rows: int) -> None:
    while rows:
        below = (1 << bit_length(rows) - 1) - 1
        for x in range(WIDTH):
            board[x] = board[x] & below | board[x] >> 1 & ~below
        rows &= below


@inlined
def measure(board: Any, height: int) -> tuple[int, ...]:
    """The last seven features, which depend on the board alone. It must hold no cell above `height`."""
    wall = (1 << height) - 1
    row_runs = column_runs = holes = wells = hole_depth = hole_rows = steps = 0
    left, left_top = wall, 40  # so high that the wall makes no step that counts
    for x in range(WIDTH):
        column = board[x]
        right = board[x + 1] if x < WIDTH - 1 else wall
        top = bit_length(column)
        covered = column ^ (1 << top) - 1
        row_runs += count_ones(left & ~column)
        column_runs += count_ones(column & ~(column << 1 | 1))  # runs that do not stand on the floor
        holes += count_ones(covered)
        hole_rows |= covered
        hole_depth += count_ones(column & column + 1)  # adding 1 wipes the run that stands on the floor
        shaft = left & right & ~column
        while shaft:
            wells += count_ones(shaft)
            shaft = shaft >> 1 & ~column
        steps |= 1 << (top - left_top + 2 & 63)
        left, left_top = column, top
    diversity = count_ones(steps & 0b11111)
    return 2 * row_runs, 2 * column_runs + WIDTH, holes, wells, hole_depth, count_ones(hole_rows), diversity
