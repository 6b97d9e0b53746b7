"""Reviews of replays."""

import json
import math
import pickle

import pytest

from benchmarks.review import careless, played
from benchmarks.student_games import SMALL_LEVEL, Minesweeper, Sokoban
from nbgames import Replay, agents, puzzles, registry
from nbgames.agents import general
from nbgames.agents.review import BETTER_COLOR, BOTH_COLOR, PLAYED_COLOR, Row, review_data, review_marks
from nbgames.history import History
from nbgames.rules import (
    BananaGame,
    Goal,
    IllegalActionError,
    LettersGame,
    MahjongGame,
    Placement,
    Smash,
    TetrisGame,
    TilePlacement,
    Tuck,
)
from tests.own_games import Game2048, Snake

LEFT, RIGHT = Placement(0, 0), Placement(0, 8)


def worst(game):
    return list(agents.values(game))[-1]


def squares(count):
    return Replay(TetrisGame(0, pieces="O" * count), [Placement(0, 2 * (index % 4)) for index in range(count)])


def losing(losses):
    """A review in which the moves lose these amounts."""
    replay = squares(len(losses))
    actions = replay.actions
    return agents.review(replay, lambda game: {RIGHT: 0, actions[game.moves_made]: -losses[game.moves_made]})


@pytest.mark.parametrize("name", registry.GAMES)
@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 7), marks=pytest.mark.slow)], ids=["one", "more"])
def test_a_planted_blunder_is_the_only_one(name, seeds):
    for seed in seeds:
        replay = played(registry.find(name).rules_class()(seed), seed + 4, {seed + 2}.__contains__, worst)
        (blunder,) = agents.review(replay).blunders
        values = agents.values(replay.moves[seed + 1].before)
        best, *_, last = values
        assert blunder == (seed + 2, last, best, pytest.approx(values[best] - values[last]))


@pytest.mark.parametrize("name", ["tetris", "banana", "mahjong"])
def test_the_move_that_spoils_a_puzzle_is_the_worst_and_the_solution_has_no_blunder(name):
    puzzle = puzzles.generate(name, 2, 1)
    assert agents.review(Replay(puzzle.game, puzzle.solution)).blunders == []
    replay = played(puzzle.game, 45, lambda number: True, worst)
    assert replay.final.status == "lost"
    spoiled = replay.moves[agents.review(replay).blunders[0].number - 1]
    assert played(spoiled.before, 45, lambda number: False, worst).final.status == "won"
    assert played(spoiled.after, 45, lambda number: False, worst).final.status == "lost"


def test_a_win_that_the_search_misses_is_shown_by_the_game_itself(monkeypatch):
    game = TetrisGame(0, board=["####......"] * 2, pieces="OOO", goal=Goal(lines=2, moves=3))
    monkeypatch.setattr("nbgames.agents.goals.search", lambda *_: None)
    assert agents.review(Replay(game, [Placement(0, 6), Placement(0, 8), Placement(0, 4)])).blunders == []


@pytest.mark.parametrize("rules", [MahjongGame, Game2048, Snake, Minesweeper])
def test_the_built_in_agents_own_game_loses_nothing(monkeypatch, rules):
    monkeypatch.setattr(general, "TURNS", 40)
    (replay,) = agents.evaluate(agents.best(rules), rules, [3], max_moves=5, progress=False).replays
    rows = agents.review(replay).rows
    assert rows == [(move.number, move.action, move.action, 0) for move in replay.moves] != []


def test_in_sokoban_a_box_in_a_corner_is_worse_than_a_detour():
    replay = Replay(Sokoban(0, level=SMALL_LEVEL), ["left", "right", "left", "up", "left", "down"])
    review = agents.review(replay)
    assert [(row.number, row.loss) for row in review.blunders] == [(4, general.NO_WIN), (2, 2)]


def test_the_better_move_of_an_own_game_is_always_the_agents():
    replay = careless(Sokoban(2, level=SMALL_LEVEL), 12, 0.6)
    general._shortest_lines.clear()
    assert [row.best for row in agents.review(replay).rows] == [general.play(move.before) for move in replay.moves]


def test_a_tuck_is_judged_and_loses_nothing_if_it_beats_every_placement():
    game = TetrisGame(0, board=["##........", "....######", "....######"], pieces="O")
    replay = Replay(game, [Tuck(0, 0, 18)])
    assert agents.review(replay).rows[0].loss == 0
    own = agents.review(replay, lambda game: agents.values(game))
    assert (own.rows[0].loss, repr(own)) == (None, "<Review of tetris: 1 move, 1 unjudged, no blunders>")


def test_boosters_are_judged():
    game = BananaGame(0, board="a256 . . . . . .", pieces=[("single", "a", 256)], working_boosters=True)
    review = agents.review(Replay(game, [Smash(9, 0), "shuffle"]))
    assert (review.blunders[0].action, review.rows[1].loss >= 0) == (Smash(9, 0), True)
    assert agents.review(Replay(BananaGame(0), ["hammer"])).rows[0].loss == 0


def test_a_users_function_gets_a_copy_without_the_hidden_part():
    game, seen = MahjongGame(5), []
    agents.review(Replay(game, game.legal_actions()[:1]), lambda copy: seen.append(copy) or {})
    assert (seen[0].key(), seen[0].board == game.board) == (game.key(), False)


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_blunders_are_those_within_a_tenth_of_the_worst_on_any_scale(scale):
    assert [row.number for row in losing([scale * loss for loss in (2, 0, 0.9, 10, 2)]).blunders] == [4, 1, 5]


def test_there_are_at_most_ten_blunders():
    assert [row.number for row in losing(range(20, 32)).blunders] == list(range(12, 2, -1))


@pytest.mark.parametrize(
    ("best", "own", "loss"),
    [(0.1 + 0.2, 0.3, 0), (0.1 + 0.2 - 0.3, 0, 0), (-math.inf, -math.inf, 0), (10**9 + 1, 10**9, 1)],
)
def test_rounding_noise_is_no_loss(best, own, loss):
    assert agents.review(squares(1), lambda game: {RIGHT: best, LEFT: own}).rows[0].loss == loss


def test_an_infinite_loss_hides_no_other_and_can_be_sent_to_a_page():
    review = losing([3, math.inf])
    assert [each["loss"] for each in json.loads(json.dumps(review_data(review), allow_nan=False))["blunders"]] == [
        "∞",
        "3",
    ]


def test_a_review_reads_as_text_and_can_be_pickled():
    review = pickle.loads(pickle.dumps(losing([0, 2.5])))
    assert repr(review) == "<Review of tetris: 2 moves, 1 blunder, the worst at move 2>"
    assert str(review).splitlines()[1] == "move 2 loses 2.5: place 0 2, where place 0 8 was better"
    assert str(agents.review(Replay(TetrisGame(0)))) == "Review of tetris: no moves, no blunders"


def test_both_moves_are_marked_and_letters_show_their_order():
    marks = review_marks(Row(1, LEFT, Placement(0, 1), 1.0), TetrisGame(0, pieces="O"))
    assert [color for (row, _), color, _ in sorted(marks) if row == 19] == [PLAYED_COLOR, BOTH_COLOR, BETTER_COLOR]
    row = Row(1, TilePlacement(0, 0, (0, 1, 2)), TilePlacement(0, 0, (0, 2, 1)), 9.0)
    assert [mark.label for mark in review_marks(row, LettersGame(0, pieces=["ATN"]))] == ["A", "N", "T"]


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (lambda: TetrisGame(0), "keeps no past"),
        (lambda: History(TetrisGame(0)), r"its replay\(\)"),
        (lambda: agents.evaluate(agents.random(0), "tetris", [0], max_moves=1), r"replays\[0\]"),
        (lambda: "game.json", "Replay.load"),
    ],
)
def test_what_is_no_replay_is_refused_with_advice(given, advice):
    with pytest.raises(TypeError, match=advice):
        agents.review(given())


async def slowly(game):
    return {}


@pytest.mark.parametrize(
    ("values", "error", "words"),
    [
        (agents.best("tetris"), TypeError, "move 1: the function gave one move, as an agent does"),
        (slowly, TypeError, "cannot be async"),
        (lambda game: slowly(game), TypeError, "cannot be async"),
        ({LEFT: 1}, TypeError, "values is a function"),
        (lambda game: {LEFT: math.nan if game.moves_made else 0}, ValueError, "move 2: .* is nan"),
        (lambda game: {Placement(0, 40): 1}, IllegalActionError, "move 1: .* no legal move"),
        (lambda game: {LEFT: 1 / (1 - game.moves_made)}, ZeroDivisionError, "review of move 2"),
    ],
)
def test_a_bad_function_is_refused_at_its_move(values, error, words):
    with pytest.raises(error, match=words):
        agents.review(squares(2), values)
