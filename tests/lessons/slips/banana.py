SLIPS = {
    "merge_points": {
        "counts the merges": ("event.value", "1"),
        "returns all the drop's points": """
def merge_points(game, drop):
    return after(game, drop).score - game.score
""",
        "takes off the blocks' points, but not a full row's": """
def merge_points(game, drop):
    return after(game, drop).score - game.score - 2 * len(game.target(drop))
""",
        "keeps only the last merge": """
def merge_points(game, drop):
    points = 0
    for event in game.copy().act(drop):
        if isinstance(event, rules.Merged):
            points = event.value
    return points
""",
        "counts equal merges once": """
def merge_points(game, drop):
    return sum({event.value for event in game.copy().act(drop) if isinstance(event, rules.Merged)})
""",
    },
    "best_of_two": {
        "makes only one move": ("after(middle, second)", "middle"),
        "peeks at the new piece": ("in_sight=2", "in_sight=3"),
        "never starts with the third piece": ("drops(game)", "drops(game, in_sight=2)"),
        "makes the first move greedily": ("drops(game)", "[greedy(game)]"),
        "goes on from only the ten best first moves": (
            "drops(game)",
            "sorted(drops(game), key=lambda drop: -after(game, drop).score)[:10]",
        ),
        "returns the gain": (".score for", ".score - game.score for"),
        "counts the first move twice": (".score for", ".score + middle.score - game.score for"),
    },
    "chance_to_fit": {
        "peeks at the true piece": ("game.sample_hidden(seed)", "game"),
        "draws the same future each time": ("sample_hidden(seed)", "sample_hidden(0)"),
        "draws when the piece is already dealt": (
            "after(game.sample_hidden(seed), drop)",
            "after(game, drop).sample_hidden(seed)",
        ),
        "does not make the drop": ("after(game.sample_hidden(seed), drop)", "game.sample_hidden(seed)"),
        "asks whether any piece fits": ("then.piece == 2", "True"),
        "asks about the piece that was dropped": ("then.piece == 2", "then.piece == drop.piece"),
        "looks for room on the board as it was before the drop": """
def chance_to_fit(game, drop):
    fits = 0
    for seed in range(1000):
        future = after(game.sample_hidden(seed), drop)
        before = rules.BananaGame(0, board=game.board, pieces=future.queue)
        fits += any(then.piece == 2 for then in before.legal_actions())
    return fits / 1000
""",
    },
}
