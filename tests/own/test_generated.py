"""However an own game is played, the same moves give the same game; or the game is refused by an attribute's name.

For a longer search, set `NBGAMES_PROGRAMS` to a number of programs.
"""

import os
import pickle
import sys
from types import ModuleType

import numpy as np
import pytest

from nbgames import GridGame, Replay, agents
from nbgames.history import record
from nbgames.lessons import leaderboard
from nbgames.rules import from_json
from nbgames.rules.errors import RulesError
from tests.fuzzing import replaced
from tests.own import programs
from tests.own.students import Counting
from tests.widgets.page import Page

SEED = 5


@pytest.fixture(autouse=True)
def played_again(monkeypatch):
    """Undo and a replay must play the moves again, as they do far back in a long game."""
    monkeypatch.setattr(record, "RECENT", 1)


def seen(game):
    return game.score, game.view()["cells"]


def take_turn(player, move, tick_ms):
    player.act(move)
    if tick_ms:
        player.advance(tick_ms)


def play_live(rules, moves):
    """What a widget shows at the start and after each turn, and its replay. Undo and redo must show the same."""
    with rules(SEED).widget(clock="manual") as widget:
        Page(widget)
        shown, boards = [seen(widget.snapshot())], [widget.board]
        for move in moves:
            take_turn(widget, move, rules.tick_ms)
            shown.append(seen(widget.snapshot()))
            boards.append(widget.board)
            assert (widget.score, widget.board) == (shown[-1][0], widget.snapshot().board)
        replay = widget.replay()
        expected = [(score, board) for (score, _), board in zip(shown, boards, strict=True)]
        assert [widget.undo() and (widget.score, widget.board) for _ in moves] == expected[-2::-1]
        assert [widget.redo() and (widget.score, widget.board) for _ in moves] == expected[1:]
        widget.undo()
        take_turn(widget, moves[-1], rules.tick_ms)
        assert (widget.score, widget.board) == expected[-1]
    return shown, replay


def check_agreement(rules, moves, folder, is_saved=True, is_pickled=True):
    """Play the moves in every way that there is, and return the score after each."""
    shown, replay = play_live(rules, moves)
    steps_a_turn = 2 if rules.tick_ms else 1
    assert [seen(game) for game in list(replay)[::steps_a_turn]] == shown

    ways = {
        "in place, never looked at": lambda game: game,
        "copied": lambda game: game.copy(),
        "looked at": lambda game: (game.view(), game.describe(), game)[-1],
    }
    if is_pickled:
        ways["pickled"] = lambda game: pickle.loads(pickle.dumps(game))
    if is_saved:
        ways["saved"] = lambda game: from_json(game.to_json())
    for way, between_turns in ways.items():
        game, scores = rules(SEED), []
        for move in moves:
            take_turn(game := between_turns(game), move, rules.tick_ms)
            scores.append(game.score)
        assert (scores, seen(game), game) == ([score for score, _ in shown[1:]], shown[-1], replay.final), way

    game = rules(SEED)
    for move, before in zip(moves, shown, strict=False):
        parent, game = game, game.after(move)
        game.advance(rules.tick_ms or 0)
        assert seen(parent) == before
    assert seen(game) == shown[-1]

    result = agents.evaluate(lambda game: moves[game.moves_made], rules, [SEED], len(moves), progress=False)
    assert (result.scores[0], seen(result.replays[0].final)) == (shown[-1][0], shown[-1])

    text = replaced(replay.to_json(), ["assists"], {})
    assert [seen(game) for game in list(Replay.from_json(text))[::steps_a_turn]] == shown
    (folder / "Ana.json").write_text(text)
    assert [(row.score, row.problem) for row in leaderboard(folder, rules(SEED)).rows] == [(shown[-1][0], None)]
    return [score for score, _ in shown[1:]]


def in_plain_python(methods, moves):
    """The scores of a game's methods on an object that nothing copies."""
    game, scores = methods(), []
    game.score, game.random = 0, Counting(SEED).random
    game.setup()
    for move in moves:
        game.apply(move)
        if hasattr(game, "tick"):
            game.tick()
        scores.append(game.score)
    return scores


@pytest.mark.parametrize("seed", range(int(os.environ.get("NBGAMES_PROGRAMS", len(programs.PARTS)))))
def test_a_generated_game_is_the_same_however_it_is_played(seed, tmp_path, monkeypatch):
    source, parts, moves = programs.generate(seed)
    print(source)  # pytest shows it if the test fails
    monkeypatch.setitem(sys.modules, "generated", module := ModuleType("generated"))
    exec(source, vars(module))
    scores = check_agreement(module.Generated, moves, tmp_path, all(part.is_saved for part in parts.values()))
    if all(part.is_plain_python for part in parts.values()):
        assert scores == in_plain_python(module.Rules, moves)


class OneButton(GridGame):
    rows = columns = 1

    def actions(self):
        return ["left"]

    def cell(self, row, column):
        return self.score


class PopsFromASet(OneButton):
    def setup(self):
        self.tickets = set()

    def apply(self, action):
        self.tickets.update(self.random.sample(range(20), 2))
        self.score += self.tickets.pop()


class LoopsOverAFrozenset(OneButton):
    def setup(self):
        self.walls = frozenset()

    def apply(self, action):
        self.walls |= {(self.random.randrange(6), self.random.randrange(6)) for _ in range(3)}
        self.score += sum(place * row for place, (row, _) in enumerate(self.walls))


class KeepsAView(OneButton):
    def setup(self):
        self.field, self.lane = np.zeros((2, 3), int), None

    def apply(self, action):
        self.lane = self.field[0] if self.lane is None else self.lane
        self.lane += 1
        self.score = int(self.field.sum())


class Ghost:
    def __init__(self, points):
        self.points = points


class ChoosesAmongObjects(OneButton):
    def setup(self):
        self.ghosts = set(map(Ghost, range(9)))

    def apply(self, action):
        self.score += self.random.choice(self.ghosts).points


class KeepsAFunction(OneButton):
    def setup(self):
        self.handlers = {"left": lambda: setattr(self, "score", self.score + 1)}

    def apply(self, action):
        self.handlers[action]()


class KeepsItsRandom(OneButton):
    def setup(self):
        self.die = self.random

    def apply(self, action):
        self.score += abs(self.die.randint(1, 6) - self.random.randint(1, 6))


@pytest.mark.parametrize("rules", [PopsFromASet, LoopsOverAFrozenset, KeepsItsRandom])
def test_a_set_or_a_kept_random_gives_one_game(rules, tmp_path):
    scores = check_agreement(rules, ["left"] * 20, tmp_path)
    assert scores[-1] > 0


def test_a_kept_random_is_the_games_own():
    dice, game = Counting(SEED).random, KeepsItsRandom(SEED)
    for _ in range(5):
        game = game.after("left")
    assert game.score == sum(abs(dice.randint(1, 6) - dice.randint(1, 6)) for _ in range(5))


def test_a_view_is_an_array_of_its_own_from_the_next_move_on(tmp_path):
    assert check_agreement(KeepsAView, ["left"] * 5, tmp_path) == [3] * 5


def test_a_kept_function_changes_the_game_that_calls_it(tmp_path):
    assert check_agreement(KeepsAFunction, ["left"] * 3, tmp_path, is_saved=False, is_pickled=False) == [1, 2, 3]


def test_a_set_that_is_ordered_by_address_is_refused_by_name():
    with pytest.raises(RulesError, match=r"self\.ghosts\b"):
        play_live(ChoosesAmongObjects, ["left"])


def test_state_on_the_class_is_refused_by_name():
    class SharesItsBoard(OneButton):
        marks = [[0]]  # noqa: RUF012

        def setup(self):
            pass

        def apply(self, action):
            self.marks[0][0] += 1

    with pytest.raises(RulesError, match=r"\bmarks\b"):
        play_live(SharesItsBoard, ["left"])
