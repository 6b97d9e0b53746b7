"""What an author gets for nothing: chance, a picture, controls, a player and an environment."""

from collections import Counter

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image, ImageColor

import nbgames
from nbgames import Replay, agents, envs
from nbgames.pictures.own import board as own
from nbgames.pictures.own import flat
from nbgames.rules import GameOver, TetrisGame
from tests.games import each_of_the_five, new, play_moves
from tests.own.students import Counting, variant
from tests.own_games import Game2048, LightsOut, Snake
from tests.widgets.page import Page


def test_the_generator_is_even_and_takes_what_students_hand_it():
    chance = Counting(1).random
    pairs = Counter(tuple(chance.sample({"a", "b", "c"}, 2)) for _ in range(3000))
    assert len(pairs) == 6
    assert all(430 < count < 570 for count in pairs.values())
    assert {chance.randint(1, 3) for _ in range(60)} == {chance.randrange(1, 4) for _ in range(60)} == {1, 2, 3}
    assert len(chance.sample(range(10**15), 3)) == 3
    rows = np.arange(12).reshape(6, 2)
    chance.shuffle(rows)
    assert rows.tolist() != sorted(rows.tolist()) == np.arange(12).reshape(6, 2).tolist()
    with pytest.raises(IndexError, match="nothing to choose from"):
        chance.choice([])


def test_a_game_with_no_move_is_lost_unless_it_has_a_clock():
    stuck = {"actions": lambda self: ["add"] * (self.board[0][0] == 0)}
    assert variant(**stuck)(1).act("add") == [GameOver("lost", "no_moves")]
    assert variant(**stuck, tick_ms=10, tick=lambda self: None)(1).act("add") == []


def test_an_endless_wait_in_an_endless_game_is_refused(monkeypatch):
    monkeypatch.setattr("nbgames.rules.own.playing.MAX_TICKS", 50)
    with pytest.raises(ValueError, match="at most 50 ticks"):
        variant(tick_ms=1, tick=lambda self: None)(1).advance(10**30)


def contrast(*colors):
    def luminance(color):
        parts = [part / 255 for part in ImageColor.getrgb(color)]
        return np.dot(
            [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts], (0.2126, 0.7152, 0.0722)
        )

    darker, lighter = sorted(map(luminance, colors))
    return (lighter + 0.05) / (darker + 0.05)


def test_a_label_is_legible_on_any_colour_and_each_number_has_its_own():
    assert min(contrast(color, own.ink_on(color)) for color in ImageColor.colormap) >= 4.5
    numbers = [*range(-3, 17), *(2**power for power in range(5, 18))]
    assert len({own.number_color(number) for number in numbers}) == len(numbers)


def test_draw_takes_the_place_of_the_grid():
    def draw(self, pen):
        pen.box(0, 0, 1, 2, "red")
        pen.circle(1.5, 0.5, 0.4, (0, 255, 0))
        pen.polygon([(2, 0), (3, 0), (3, 2)], "blue")
        pen.line([(-50, 1.5), (2, 1.5)], "white", 0.2)
        pen.text(1.5, 1.1, "🍎<b>", size=0.2)

    game = variant(draw=draw)(1)
    image, at = game.to_image(), flat.layout_of(game)
    seen = [image.getpixel(at.box(y, x)[:2]) for x, y in [(0.5, 0.5), (1.5, 0.5), (2.9, 0.5), (1, 1.5), (-0.1, 1.5)]]
    assert seen == [ImageColor.getrgb(color) for color in ("red", "lime", "blue", "white", own.BACKGROUND)]


@pytest.mark.parametrize("size", [(1, 1), (1, 50), (50, 50)])
def test_any_size_has_a_picture_and_a_gif(size, tmp_path):
    game = variant(rows=size[0], columns=size[1], cell=lambda self, row, column: self.board[0][0] + row)(1)
    Replay(game, ["add"] * 2).to_gif(tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        assert (gif.size, gif.n_frames) == (flat.size_of(game), 3)


def test_other_moves_get_buttons_that_keep_their_places():
    moves = ["roll", 17, ("swap", 1, 2), (9, 9)]
    with variant(actions=lambda self: moves[self.board[0][0] :])(1).widget() as widget:
        page = Page(widget)
        page.press("button_1", "button_1")
        buttons = page.frame["picture"]["buttons"]
        assert [(button["label"], button["legal"]) for button in buttons] == [
            ("roll", False),
            ("17", True),
            ("swap 1 2", True),
            ("9 9", True),
        ]
        page.send("move", move=buttons[2]["move"])
        assert widget.replay() == Replay(type(widget.snapshot())(1), ["roll", ("swap", 1, 2)])


def test_where_buttons_show_digits_a_digit_key_presses_its_own():
    with variant(actions=lambda self: ["pass", 0, 1, 2])(1).widget() as widget:
        page = Page(widget)
        page.press("button_1", "button_0", "button_4")
        assert widget.replay() == Replay(type(widget.snapshot())(1), [1, 0])
        assert [button["key"] for button in page.frame["picture"]["buttons"]] == [
            None,
            "button_0",
            "button_1",
            "button_2",
        ]


def test_the_clock_waits_for_the_player_and_pauses_when_they_leave():
    with Snake(1).widget() as widget:
        page = Page(widget)
        page.wait(5000)
        assert widget.snapshot() == Snake(1)
        page.send("focus")
        page.wait(410)
        page.send("blur")
        page.wait(5000)
        assert (widget.status, widget.snapshot().body[0]) == ("paused", (6, 5))


def test_restart_deals_anew_only_a_plain_deal_with_no_seed():
    changed = LightsOut()
    changed.lit = {(0, 0)}
    for game, same in (
        (LightsOut(flips=1), False),
        (LightsOut(3, flips=1), True),
        (changed, True),
        (TetrisGame(), False),
    ):
        with game.widget() as widget:
            widget.restart()
            assert (widget.snapshot() == game) == same
    with LightsOut(3, flips=1).widget() as widget:
        widget.restart(5)
        assert widget.snapshot() == LightsOut(5, flips=1)


@each_of_the_five
def test_any_rules_game_gives_its_widget(name):
    game = new(name)
    play_moves(game, 2)
    with game.widget(clock="manual", keymap={"hint": "?"}) as widget:
        assert isinstance(widget, nbgames.registry.find(name).widget_class())
        assert (widget.snapshot(), widget.keymap["hint"]) == (game, ("?",))
        play_moves(widget, 1)
        assert game.moves_made == 2
    with pytest.raises(TypeError, match="'clok'; did you mean 'clock'"):
        game.widget(clok="manual")


def test_a_game_is_found_by_its_class_its_classs_name_and_its_own_name():
    assert {agents.evaluate(agents.random(1), name, [1], 1).game for name in (Game2048, "Game2048", "2048")} == {
        "Game2048"
    }
    with pytest.raises(ValueError, match=r"is not a game; use one of .*or its class, Snake"):
        agents.best(Snake(1))


def test_the_arcade_gives_a_class_a_card():
    arcade = nbgames.Arcade(Snake)
    assert type(arcade.start(LightsOut).snapshot()) is LightsOut
    assert [card["title"] for card in arcade.children[0].cards][-3:] == ["Falling Letters", "Snake", "Lights Out"]
    arcade.close()


def test_the_general_player_wins_a_short_puzzle_eats_apples_and_outscores_random_play():
    assert agents.evaluate(agents.best(LightsOut), LightsOut, range(3), max_moves=2, flips=2).win_rate == 1
    snake = agents.evaluate(agents.best(Snake), Snake, [1], max_moves=20).outcomes[0]
    assert (snake.status, snake.score > 0) == ("playing", True)
    gamble = variant(
        actions=lambda self: ["poor", "rich"],
        apply=lambda self, move: setattr(self, "score", self.score + self.random.randrange(3 if move == "poor" else 6)),
    )
    assert [agents.best(gamble)(gamble(seed)) for seed in range(3)] == ["rich"] * 3


def test_autoplay_evaluate_and_the_environment_give_one_tick_for_each_move():
    def first(game):
        return game.legal_actions()[0]

    outcome = agents.evaluate(first, Snake, [1]).outcomes[0]
    env = envs.make(Snake)
    env.reset(seed=1)
    while not env.step(env.action_number(first(env.game)))[2]:
        pass
    with Snake(1).widget(clock="manual") as widget:
        widget.autoplay(first)
        widget.advance(60_000)
        assert widget.snapshot() == env.game
    assert (outcome.status, outcome.moves) == ("lost", env.game.moves_made)


def test_a_game_that_only_ticks_can_be_watched_and_measured():
    rules = variant(actions=lambda self: [], tick_ms=100, tick=lambda self: setattr(self, "score", self.score - 0.5))
    assert agents.evaluate(agents.best(rules), rules, [1], max_moves=6).scores == [-3]
    with rules(1).widget(clock="manual") as widget:
        widget.autoplay()
        widget.advance(250)
        assert widget.score == -1.5
    with pytest.raises(ValueError, match="list all of its moves in `all_actions`"):
        envs.make(rules)


def test_workers_play_a_class_from_a_notebook():
    players = {"random": agents.random(1)}
    assert agents.evaluate(players, Game2048, range(4), 30, n_jobs=2) == agents.evaluate(
        players, Game2048, range(4), 30
    )


@pytest.mark.parametrize(
    "declared", [["add", 3], lambda self: ["add", 3], property(lambda self: ["add", 3])], ids=range(3)
)
def test_all_actions_is_the_action_space(declared):
    env = envs.make(variant(all_actions=declared, actions=lambda self: ["add"]))
    check_env(env)
    assert env.actions == ("add", 3)


def test_by_default_the_action_space_has_all_arrows():
    assert envs.make(Snake).actions == ("left", "right", "up", "down")


def test_an_observation_tells_colours_numbers_and_labels_apart():
    faces = [[None, "red", 12], ["X", "Xy", ("blue", 2.5)]]
    seen, _ = envs.make(variant(cell=lambda self, row, column: faces[row][column])).reset(seed=0)
    assert seen["numbers"].tolist() == [[0, 0, 12], [0, 0, 2.5]]
    assert seen["colors"][0].tolist() == [[0, 0, 0, 0], [1, 0, 0, 1], [0, 0, 0, 0]]
    assert (seen["labels"][1, 0], len(set(seen["labels"].ravel()))) == (ord("X"), 5)
