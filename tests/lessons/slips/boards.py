SLIPS = {
    "column_heights": {
        "gives a block on the floor the height 0": ("20 - row", "19 - row"),
        "gives the top block's row": ("max((20 - row", "min((row"),
        "measures up to the lowest block": ("max(", "min("),
        "counts blocks, so leaves holes out": """
def column_heights(filled):
    return [sum(column == x for _, column in filled) for x in range(10)]
""",
        "leaves empty columns out": ("range(10)", "sorted({column for _, column in filled})"),
        "never looks at the top row": """
def column_heights(filled):
    heights = [0] * 10
    for row in range(19, 0, -1):
        for column in range(10):
            if (row, column) in filled:
                heights[column] = 20 - row
    return heights
""",
    },
    "rotate_back": {
        "turns clockwise": ("pivot_row - right, pivot_column + down", "pivot_row + right, pivot_column - down"),
        "turns twice": "def rotate_back(cells, pivot):\n    return rotate(rotate(cells, pivot), pivot)",
        "mirrors": ("pivot_row - right", "pivot_row + right"),
        "does not add the pivot again": ("pivot_row - right, pivot_column + down", "-right, down"),
        "reads the pivot as column and row": ("pivot_row, pivot_column = pivot", "pivot_column, pivot_row = pivot"),
        "always turns around the lesson's pivot": ("pivot_column = pivot", "pivot_column = 9, 4"),
    },
    "landing": {
        "falls through blocks": ("lower & filled or ", ""),
        "goes one row too far": ("return cells", "return lower"),
        "stops above the floor": ("row > 19", "row >= 19"),
        "tests only the piece's lowest row": (
            "lower & filled",
            "any((row, column) in filled for row, column in lower if row == max(lower)[0])",
        ),
        "takes the lowest place that is free, even under a roof": """
def landing(cells, filled):
    for fall in range(19 - max(cells)[0], -1, -1):
        moved = {(row + fall, column) for row, column in cells}
        if not moved & filled:
            return moved
""",
        "lands on each column's top, even if that is above the piece": """
def landing(cells, filled):
    tops = [min((row for row, column in filled if column == x), default=20) for x in range(10)]
    fall = min(tops[column] - 1 - row for row, column in cells)
    return {(row + fall, column) for row, column in cells}
""",
        "takes the first step without looking": """
def landing(cells, filled):
    while True:
        cells = {(row + 1, column) for row, column in cells}
        if any(row >= 19 or (row + 1, column) in filled for row, column in cells):
            return cells
""",
    },
}
