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
        "has no rollout": ('while future.status == "playing":  # roll out', "while False:"),
        "rolls out one pick": ('while future.status == "playing":  # roll', 'if future.status == "playing":  # roll'),
        "rolls out without the player": ("player(future)", "future.legal_actions()[0]"),
        "takes the wins for their share": ("wins / tries + ", "wins + "),
        "multiplies wins and tries": ("wins / tries + ", "wins * tries + "),
        "subtracts the tries": ("wins / tries + ", "wins - tries + "),
        "takes the remainder": ("wins / tries + ", "wins % tries + "),
        "rounds the second term down": ("(total) / tries", "(total) // tries"),
        "forgets the root": ("math.sqrt(math.log(total) / tries)", "math.log(total) / tries"),
        "takes the most tries for N": ("total = sum(", "total = max("),
        "divides the wins by N": ("wins / tries + ", "wins / total + "),
        "divides the wins by the simulations so far": ("wins / tries + ", "wins / number + "),
        "divides the wins by all simulations": ("wins / tries + ", "wins / simulations + "),
        "takes the root's N in every position": ("log(total)", "log(number)"),
        "takes all simulations for N": ("log(total)", "log(simulations)"),
        "begins with a try": ('"tries": 0', '"tries": 1'),
        "begins with a win": ('"wins": 0', '"wins": 1'),
        "begins with a debt": ('"wins": 0', '"wins": -1'),
        "always simulates 500 times": ("range(simulations)", "range(500)"),
    },
}
REASONS = {
    "has no rollout": "player(position) finishes each game",
    "rolls out one pick": "of 120 came to an end",
    "rolls out without the player": "it was never called",
    "takes the wins for their share": "by wins / tries + c * sqrt(ln N / tries)",
    "begins with a try": "since that is how your games began",
}
OTHER_WAYS = {
    "mcts": {
        "recurses, begins with no tree, and has another c, another N and random ties": """
def mcts(game, simulations, player):
    visits, tries, wins, dice = {}, {}, {}, random.Random(1)

    def simulate(future):
        key, picks = future.key(), future.legal_actions()
        if key not in visits or not picks:
            visits[key] = 1
            while future.legal_actions():
                future.act(player(future.copy()))
            return future.status == "won"

        def promise(pick):
            n = tries.get((key, pick))
            return wins[key, pick] / n + math.sqrt(2 * math.log(visits[key]) / n) if n else math.inf

        pick = max(dice.sample(picks, len(picks)), key=promise)
        after = future.copy()
        after.act(pick)
        won = simulate(after)
        visits[key] += 1
        tries[key, pick], wins[key, pick] = tries.get((key, pick), 0) + 1, wins.get((key, pick), 0) + won
        return won

    for _ in range(simulations):
        simulate(game.sample_hidden(dice.getrandbits(32)))
    return {pick: tries[game.key(), pick] for pick in game.legal_actions()}
""",
    },
}
