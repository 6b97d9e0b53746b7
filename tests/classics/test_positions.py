"""The 8-puzzle's known count, by the names that a student's search uses."""

import pytest

from nbgames.classics import SlidingPuzzle


@pytest.mark.slow
def test_the_8_puzzle_has_181440_positions():
    layer = [SlidingPuzzle(1)]
    seen = {layer[0].key()}
    while layer:
        children = (game.after(move) for game in layer for move in game.legal_actions())
        layer = list({key: child for child in children if (key := child.key()) not in seen}.values())
        seen.update(game.key() for game in layer)
    assert len(seen) == 181_440
