"""The nine features of the Tetris literature, measured on a whole well at once.

A well is one integer, as in `Well.bits`: bit `y * 10 + x` is set where a cell is taken, with y counted from the
floor. Shifting by 1 looks at every cell's neighbour in its row, and shifting by 10 at its neighbour in its column.
A narrower well leaves the last bits of each row empty.
"""

from nbgames.rules.tetromino.well import WIDTH

Values = tuple[float, ...]

_HEADROOM = 10  # rows above the top in which a piece may still lie


class Bitboard:
    """Measures wells of one size."""

    def __init__(self, height: int, columns: int = WIDTH) -> None:
        self._columns, self._row = columns, (1 << columns) - 1
        self._left = sum(1 << y * WIDTH for y in range(height))  # the leftmost column
        self._right = self._left << columns - 1
        self.inside = self._left * self._row
        self._tall_left = sum(1 << y * WIDTH for y in range(height + _HEADROOM))
        self._tall_right = self._tall_left << columns - 1
        self._tall_rest = self._tall_right - self._tall_left  # all columns but the rightmost

    def lock(self, well: int, piece: int) -> tuple[int, int]:
        """The well with the cells of `piece` added and full rows gone, and the eroded cells."""
        well |= piece
        # Adding 1 to a row carries into its last cell only if the others are taken.
        full = (well & self._tall_rest) + self._tall_left & well & self._tall_right
        if not full:
            return well, 0
        rows, own_cells = full.bit_count(), 0
        while full:
            start = full.bit_length() - self._columns
            own_cells += (piece >> start & self._row).bit_count()
            below = (1 << start) - 1
            well = well >> start + WIDTH << start | well & below
            full &= below
        return well, rows * own_cells

    def measure(self, well: int, landing_height: float = 0.0, eroded: int = 0) -> Values:
        """All nine features. Cells above the top do not count."""
        left, right, rest, floor = self._left, self._right, self._tall_rest, self._row
        well &= self.inside
        empty = well ^ self.inside
        taken_on_left = well << 1 | left
        row_transitions = (empty & taken_on_left).bit_count() * 2  # each run of empty cells has two ends
        column_transitions = (well ^ (well << WIDTH | floor)).bit_count()

        wells = 0
        shaft = empty & taken_on_left & (well >> 1 | right)
        while shaft:
            wells += shaft.bit_count()
            shaft = shaft >> WIDTH & empty

        solid = well  # grows to every cell that is taken or has a taken cell above it
        while holes := solid >> WIDTH & ~solid:
            solid |= holes
        holes = solid ^ well
        hole_depth = rows_with_holes = 0
        if holes:
            above = holes | holes << 10
            above |= above << 20
            above |= above << 40
            above |= above << 80
            hole_depth = ((above | above << 160) & well).bit_count()
            rows_with_holes = (((holes & rest) + rest | holes) & right).bit_count()

        surface = (solid << WIDTH | floor) ^ solid  # the first free cell of each column
        beside = (surface & rest) << 1
        diversity = (
            (beside >> 20 & surface > 0)
            + (beside >> 10 & surface > 0)
            + (beside & surface > 0)
            + (beside & surface >> 10 > 0)
            + (beside & surface >> 20 > 0)
        )
        return (
            landing_height,
            eroded,
            row_transitions,
            column_transitions,
            holes.bit_count(),
            wells,
            hole_depth,
            rows_with_holes,
            diversity,
        )
