SLIPS = {
    "expectimax": {
        "takes chance for a friend": ("sum(chance * expectimax", "max(expectimax"),
        "takes chance for an enemy": ("sum(chance * expectimax", "min(expectimax"),
        "weighs all outcomes alike": (
            "sum(chance * expectimax(after, known) for",
            "mean(expectimax(after, known) for",
        ),
        "averages over its own picks too": ("= max(", "= mean("),
        "remembers by the tray alone": ("game.key()", "tuple(game.tray)"),
        "right, but never looks in its memory": ("if key not in known:", "if True:"),
        "right, but starts a new memory for each outcome": ("expectimax(after, known)", "expectimax(after, {})"),
        "peeks under the tiles": """
def expectimax(game, known):
    best = game.status == "won"
    for pick in game.legal_actions():
        after = game.copy()
        after.act(pick)
        best = max(best, expectimax(after, known))
    return best
""",
    },
    "mcts": {
        "peeks under the tiles": ("game.sample_hidden(number)", "game.copy()"),
        "plays one deal again and again": ("sample_hidden(number)", "sample_hidden(0)"),
        "never explores": (" + math.sqrt(math.log(total) / tries)", ""),
        "only explores": ("wins / tries + ", ""),
        "never grows the tree": ("tree[future.key()] = new_node(future)", "pass"),
        "backs up only the last pick": ("for counts in path:", "for counts in path[-1:]:"),
        "counts losses as wins": ('future.status == "won"', 'future.status == "lost"'),
        "returns the wins": ('{pick: counts["tries"]', '{pick: counts["wins"]'),
        "picks well, but simulates that often for each pick": (
            "range(simulations)",
            "range(simulations * len(game.legal_actions()))",
        ),
    },
}
