"""Opening and working an `Arcade` or `Puzzles`."""


def ask(box, do, **details):
    """Press a button of the header."""
    box._header._handle_custom_msg({"do": do, **details}, [])


def solve(game):
    while game.status in ("playing", "paused"):
        game.act(game.hint())
    assert game.status == "won"
