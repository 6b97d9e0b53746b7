SLIPS = {
    "sure_kinds": {
        "takes covered kinds too": (" - covered", ""),
        "ignores the room": (" if kinds.count(kind) <= room", ""),
        "wants a slot to spare": ("<= room", "< room"),
        "allows one tile too many": ("<= room", "<= room + 1"),
        "forgets the tiles in the tray": (" - len(game.tray)", ""),
        "assumes seven slots": ("game.tray_size", "7"),
        "wants all three on the table": ("kinds.count(kind) <= room", "kinds.count(kind) == 3 <= room"),
    },
    "count_wins": {
        "says only whether there is a win": ("sum(", "any("),
        "counts lost games too": ('game.status == "won"', 'game.status != "playing"'),
        "prunes, and so misses orders": ("game.legal_actions()", "pruned_picks(game)"),
        "counts a table only the first time": (
            "if game.stacks not in known:",
            "if game.stacks in known:\n            return 0\n        else:",
        ),
        "remembers tables from games with another tray": ("(game):\n    known = {}\n", "(game, known={}):"),
        "remembers which tiles are left, but not where": (
            "game.stacks",
            "tuple(sorted(tile.kind for tile in game.tiles))",
        ),
    },
    "smallest_tray": {
        "starts at four": ("range(3, 8)", "range(4, 8)"),
        "stops at six": ("range(3, 8)", "range(3, 7)"),
        "starts with the largest": ("range(3, 8)", "range(7, 2, -1)"),
        "never goes back": ("pruned_picks", "lambda game: pruned_picks(game)[:1]"),
        "keeps the hopeless tables of a smaller tray": """
def smallest_tray(board):
    hopeless = set()
    for size in range(3, 8):
        if search(MahjongGame(board=board, tray_size=size), [], pruned_picks, hopeless) is not None:
            return size
    return 7
""",
        "asks the player that cannot see covered tiles": """
def smallest_tray(board):
    for size in range(3, 8):
        game, player = MahjongGame(board=board, tray_size=size), agents.best("mahjong")
        while game.status == "playing":
            game.act(player(game))
        if game.status == "won":
            return size
    return 7
""",
    },
}
