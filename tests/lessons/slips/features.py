SLIPS = {
    "rows_with_holes": {
        "counts holes": ("any(", "sum("),
        "sees only a block straight above": ("roofed |=", "roofed ="),
        "takes only # for a block": ('symbol != "."', 'symbol == "#"'),
        "takes # for a hole too": ('== "."', '<= "."'),
        "skips the top row": ("board.split()", "board.split()[1:]"),
        "counts every row that is partly filled": """
def rows_with_holes(board):
    return sum(0 < line.count(".") < 10 for line in board.split())
""",
        "counts columns": """
def rows_with_holes(board):
    return sum("." in "".join(column).lstrip(".") for column in zip(*board.split()))
""",
    },
    "row_transitions": {
        "forgets the walls": ('"#" + line + "#"', "line"),
        "forgets the right wall": ('"#" + line + "#"', '"#" + line'),
        "counts a change of colour": ('(left == ".") != (right == ".")', "left != right"),
        "takes only # for a block": ('(left == ".") != (right == ".")', '(left == "#") != (right == "#")'),
        "counts only steps into a gap": ('(left == ".") != (right == ".")', 'left != "." and right == "."'),
        "skips empty rows": ("in board.split()", 'in board.split() if line.strip(".")'),
    },
    "plan_two": {
        "is greedy": ("key=most_lines", "key=lambda first: after(game, first).lines"),
        "counts only the second piece's rows": ("second).lines for", "second).lines - middle.lines for"),
        "counts the first piece's rows twice": ("second).lines for", "second).lines + middle.lines for"),
        "takes the larger of the two pieces' rows": (
            "after(middle, second).lines for",
            "max(middle.lines, after(middle, second).lines - middle.lines) for",
        ),
        "averages over the second placements": """
def plan_two(game):
    def mean_lines(first):
        middle = after(game, first)
        return mean(after(middle, second).lines for second in middle.placements())

    return max(game.placements(), key=mean_lines)
""",
        "returns the second placement": """
def plan_two(game):
    plans = [(first, second) for first in game.placements() for second in after(game, first).placements()]
    return max(plans, key=lambda plan: after(after(game, plan[0]), plan[1]).lines)[1]
""",
        "forgets that the first piece may end the game": (", default=middle.lines", ""),
        "counts no rows for a piece that ends the game": ("default=middle.lines", "default=game.lines"),
        "tries moves on the game itself": ("middle = after(game, first)", "middle = game\n        middle.act(first)"),
    },
}
