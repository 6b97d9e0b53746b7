"""The one real page of the quick run: each game is drawn in JupyterLab, and makes a move by its keys."""

import pytest

from nbgames.registry import GAMES
from tests.browser.hosts.playing import FIVE_GAMES, SETUP, keys_that_escape, play


@pytest.mark.parametrize("code", FIVE_GAMES, ids=GAMES)
def test_a_move_changes_the_board_and_the_picture_and_no_key_gets_out(lab, code):
    lab.run(SETUP)
    game = lab.show(code)
    play(game, lab.server.root)
    assert keys_that_escape(game) == []
