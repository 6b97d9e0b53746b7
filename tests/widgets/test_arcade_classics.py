"""The arcade's second row."""

import json

import pytest

from nbgames import Arcade, classics, registry
from tests.own_games import LightsOut
from tests.widgets.boxes import ask
from tests.widgets.page import Page
from tests.widgets.test_results import play


@pytest.fixture
def path(tmp_path):
    return tmp_path / "progress.json"


def names(cards):
    return [card["name"] for card in cards]


def test_each_classic_has_one_card_and_a_users_class_of_its_name_another(opened):
    arcade = opened(Arcade, classics.Maze)
    header = arcade._header
    arcade.start(classics.Hex)
    assert (header.state["chosen"], header.state["mode"]) == ("classics.Hex", None)
    assert (names(header.cards), names(header.classics)) == (list(registry.GAMES), list(registry.classics()))
    mine = arcade.start(type("Maze", (LightsOut,), {}))
    assert names(header.cards) == [*registry.GAMES, "Maze"]
    assert arcade.start(classics.Maze) is not mine


def test_a_classics_game_and_the_place_come_back(opened, path):
    arcade, left = opened(Arcade, save=path), {}
    ask(arcade, "set", name="two_people", value=True)
    ask(arcade, "mode", mode="ladder")
    for name in ("classics.Hex", "classics.Minesweeper", "classics.Sokoban"):
        ask(arcade, "game", name=name)
        arcade.game.act(arcade.game.snapshot().legal_actions()[0])
        left[name] = arcade.game.snapshot()
    arcade.close()
    arcade = opened(Arcade, save=path)
    assert (arcade._header.state["chosen"], arcade._header.state["notice"]) == (name, "")
    assert {name: arcade.start(name).snapshot() for name in left} == left


def test_the_agent_answers_until_two_people_go_on_with_the_same_game(opened, path):
    arcade = opened(Arcade, classics.TicTacToe, save=path)
    arcade.game.act((0, 0))
    left = arcade.game.snapshot()
    assert (left.moves_made, arcade._header.state["settings"]["twoPeople"]) == (2, False)
    ask(arcade, "set", name="two_people", value=True)
    assert (arcade.game.snapshot(), dict(arcade.game.players)) == (left, {})
    assert not opened(Arcade, classics.Hex, save=path).game.players
    arcade.start(classics.Maze)
    assert arcade._header.state["settings"]["twoPeople"] is None


def test_a_saved_game_goes_on_with_the_seats_that_it_had(opened, path):
    arcade = opened(Arcade, classics.TicTacToe, save=path)
    arcade.game.swap_seats()
    arcade.game.step()
    arcade.close()
    game = opened(Arcade, save=path).game
    assert (list(game.players), game.player, game.moves_made) == (["X"], "O", 1)


@pytest.mark.parametrize(("rules", "is_timed"), [(classics.SlidingPuzzle, True), (classics.TicTacToe, False)])
def test_a_win_sets_no_best_score_and_a_best_time_only_against_the_clock(opened, monkeypatch, rules, is_timed):
    def win_with_points(game, action):
        game.score = 5
        game.win()

    monkeypatch.setattr(rules, "apply", win_with_points)
    arcade = opened(Arcade, rules)
    remark, state = play(Page(arcade.game), 10)["remark"], arcade._header.state
    assert (arcade.game.score, arcade._store.progress.best, bool(state["times"])) == (5, {}, is_timed)
    assert remark == ("New best!" if is_timed else "")


def test_the_best_time_that_an_earlier_release_kept_for_a_game_for_two_is_not_shown(opened, path):
    opened(Arcade, classics.Hex, save=path).close()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"times": {"classics.Hex": 9000}}))
    assert opened(Arcade, save=path)._header.state["times"] == {}


def test_sokoban_restarts_its_level_and_a_win_leads_to_the_next_which_is_kept(opened, path):
    arcade = opened(Arcade, classics.Sokoban, save=path)
    page = Page(arcade.game)
    page.press("up", "next_puzzle", "restart")
    assert (arcade.game.snapshot(), page.frame["picture"]["caption"]) == (classics.Sokoban(1), "Level 1 of 6")
    page.press(*classics.Sokoban(1).hint_moves())
    assert page.frame["next"]
    page.press("next_puzzle", "up", "restart")
    assert arcade.game.snapshot() == classics.Sokoban(2)
    arcade.close()
    assert opened(Arcade, save=path).game.snapshot() == classics.Sokoban(2)
    with pytest.raises(ValueError, match="from 1 to 6"):  # the arcade's count is the game's
        classics.Sokoban(level=7)
