SLIPS = {
    "breadth_first": {
        "takes the newest position": ("popleft()", "pop()"),
        "remembers nothing": ("if after.key() not in seen:", "if True:"),
        "knows a position by its settled blocks": (".key()", ".board"),
        "returns the path backwards": ("[*path, action]", "[action, *path]"),
        "returns the positions": ("[*path, action]", "[*path, after]"),
        "returns no steps where there is no way": ("return None", "return []"),
        "remembers a position only once it is expanded": """
def breadth_first(start, moves, is_goal):
    frontier, seen = [(start, [])], set()
    for game, path in frontier:
        if is_goal(game):
            return path
        seen.add(game.key())
        frontier += [(after, [*path, action]) for action, after in moves(game) if after.key() not in seen]
""",
        "goes on after the goal": """
def breadth_first(start, moves, is_goal):
    frontier, seen = [(start, [])], {start.key()}
    for game, path in frontier:
        for action, after in moves(game):
            if after.key() not in seen:
                seen.add(after.key())
                frontier.append((after, [*path, action]))
    return next((path for game, path in frontier if is_goal(game)), None)
""",
    },
    "a_star": {
        "ignores the guess": ("steps + guess(after)", "steps"),
        "goes by the guess alone": ("steps + guess(after)", "guess(after)"),
        "doubles the guess": ("steps + guess(after)", "steps + 2 * guess(after)"),
        "guesses for the position before": ("steps + guess(after)", "steps + guess(game)"),
        "keeps the first way to a position": (" or steps < fewest[after.key()]", ""),
        "pushes a way that is no shorter": ("steps < fewest", "steps <= fewest"),
        "multiplies the steps by the guess": ("steps + guess(after)", "steps * guess(after)"),
        "gives up at an outdated entry": ("continue", "break"),
        "compares games": ("next(numbers)", "0"),
    },
    "solve_puzzle": {
        "has no guess": (", pieces_left)", ", lambda game: 0)"),
        "counts the empty rows too": (' if row.strip(".")', ""),
        "takes any end for a win": ('game.status == "won"', 'game.status != "playing" or game.lines > 0'),
        "looks the answer up": """
def solve_puzzle(start, moves):
    return puzzles.generate(start.seed).solution
""",
    },
}
