"""The general player, as `agents.best` and as Hint."""

import time

import pytest

import nbgames
from benchmarks.student_games import SMALL_LEVEL, Sokoban
from nbgames import agents
from nbgames.agents import general
from nbgames.agents.own import lines, mentions
from nbgames.agents.own.turns import PLAYED
from nbgames.history import History
from nbgames.rules import Goal
from nbgames.rules.errors import HiddenStateError
from nbgames.session.hints import Hints
from tests.own.students import Counting, variant
from tests.own_games import Game2048, LightsOut, Snake

# The box that lies by a goal must be pushed over it, and on to the other one.
OVER_A_GOAL = """
#######
#@$. .#
# #$# #
#     #
#######
"""


@pytest.fixture(autouse=True)
def turns(monkeypatch):
    """The turns that the searches for lines have played. No line is known at first."""
    played, after_turn = [], PLAYED.after
    monkeypatch.setattr(PLAYED, "after", lambda game, move: played.append(move) or after_turn(game, move))
    general._shortest_lines.clear()
    return played


@pytest.fixture
def little_effort(monkeypatch):
    monkeypatch.setattr(general, "PUZZLE", general.Effort(20, 20))
    monkeypatch.setattr(general, "OTHER", general.Effort(5, 20))
    monkeypatch.setattr(general, "TURNS", 20)


class Walk(nbgames.GridGame):
    """Walk along a line to the door."""

    rows = columns = 1
    door, points = 6, 0

    def setup(self):
        self.place = 0

    def actions(self):
        return [-1, 1]

    def apply(self, step):
        self.place += step
        self.score += self.points
        if self.is_out():
            self.win()

    def is_out(self):
        return self.place == self.door

    def cell(self, row, column):
        return self.place


def played(game, agent=general.play, most=30):
    moves = []
    while game.status == "playing" and len(moves) < most:
        moves.append(agent(game))
        game.act(moves[-1])
    return moves


def fewest_moves(game):
    layer, depth = [game], 0
    while all(each.status != "won" for each in layer):
        after = (each.after(move) for each in layer for move in each.legal_actions())
        layer, depth = list({each.key(): each for each in after}.values()), depth + 1
    return depth


@pytest.mark.parametrize("level", [SMALL_LEVEL, OVER_A_GOAL], ids=["small", "over a goal"])
def test_a_sokoban_is_won_in_the_fewest_moves(level):
    game = Sokoban(0, level=level)
    fewest = fewest_moves(game)
    assert (len(played(game)), game.status) == (fewest, "won")


@pytest.mark.slow
def test_a_win_is_found_among_30_000_positions(monkeypatch):
    monkeypatch.undo()
    game, hints = variant(Walk, door=14_999)(0), Hints()
    assert (hints.move(game), hints.is_guess) == (1, False)


def test_a_win_is_found_up_to_the_limit_of_positions_and_not_beyond():
    assert lines.ShortestWin(Walk(0), 11, False).moves == [1] * 6
    assert lines.ShortestWin(Walk(0), 10, False).moves == []


def test_a_point_for_each_step_does_not_hide_a_win():
    assert lines.ShortestWin(variant(Walk, points=-1)(0), 12, False).moves == [1] * 6


@pytest.mark.parametrize(
    "is_out", [lambda self: self.score == 4 and self.place == 0, lambda self: self.moves_made == 3 and self.place == 0]
)
def test_a_win_may_depend_on_the_score_or_the_number_of_moves(is_out):
    points = int("score" in is_out.__code__.co_names)
    assert played(variant(Walk, points=points, is_out=is_out)(0)) == [-1, -1, 1, 1]


def test_a_tick_follows_each_move_of_the_search():
    def tick(self):
        self.place += self.step
        if self.place == 3:
            self.win()

    rules = variant(Walk, apply=lambda self, step: setattr(self, "step", step), tick=tick, tick_ms=100)
    outcome = agents.evaluate(agents.best(rules), rules, [0], progress=False).outcomes[0]
    assert (outcome.status, outcome.moves) == ("won", 3)


def test_the_agent_follows_its_line_and_gives_the_moves_of_a_new_search(turns):
    def forgetful(game):
        general._shortest_lines.clear()
        return general.play(game)

    game = Sokoban(0, level=SMALL_LEVEL)
    general.play(game)
    turns.clear()
    moves = played(game.copy())
    assert len(turns) <= sum(range(len(moves) + 1))  # it only checks what is left of the line
    assert played(game, forgetful) == moves


def test_a_line_that_was_found_without_the_score_is_the_one_that_is_found_with_it():
    def apply(self, step):
        self.place, self.score = self.place + step, self.score - (step + self.place) % 3
        if self.place == 9:
            self.win()

    game = variant(Walk, apply=apply, actions=lambda self: [1, 2, -1])(0)
    without, with_score = (lines.ShortestWin(game, limit, False).moves for limit in (13, 200))
    assert (without, len(without)) == (with_score, 5)


def shuffling(self, step):
    Walk.apply(self, step or self.random.randrange(-6, 7) - self.place)


def cheering(self, step):
    Walk.apply(self, step)
    if self.status == "won":
        self.cheer = self.random.choice(["Hooray", "Well done"])


def painting(self, step):
    Walk.apply(self, step)
    if self.place == 3:
        self.color = self.random.choice(["red", "blue"])


@pytest.mark.parametrize(("apply", "steps"), [(shuffling, [0, -1, 1]), (cheering, [-1, 1]), (painting, [-1, 1])])
def test_chance_that_a_win_does_not_depend_on_does_not_hide_it(monkeypatch, apply, steps):
    monkeypatch.setattr(general, "PUZZLE", general.Effort(40, 0))
    monkeypatch.setattr(general, "OTHER", general.Effort(0, 0))
    game, hints = variant(Walk, apply=apply, actions=lambda self: steps)(0), Hints()
    assert (hints.move(game), hints.is_guess) == (1, False)
    assert (played(game), game.status) == ([1] * 6, "won")


def test_a_win_that_depends_on_a_rare_draw_is_no_sure_win():
    def apply(self, step):
        if self.place == 1:
            self.door = self.random.choice([3, 4])
        Walk.apply(self, step)
        if self.place == 3:
            self.lose()

    assert lines.ShortestWin(variant(Walk, apply=apply, hidden_state=())(0), 40, False).moves == []


def test_a_goal_is_reached_in_the_fewest_moves():
    rules = variant(apply=lambda self, move: setattr(self, "score", self.score + (1 if move == "add" else 3)))
    game, hints = rules(0, goal=Goal(score=9, moves=3)), Hints()
    assert (played(game, hints.move), game.status, hints.is_guess) == ([(1, 1)] * 3, "won", False)


def test_a_line_is_dropped_when_a_variable_that_the_rules_read_has_changed():
    doors = [3]
    rules = variant(Walk, is_out=lambda self: self.place in doors)
    assert general.play(rules(0)) == 1
    doors[0] = -3
    assert general.play(rules(0)) == -1


def test_hint_follows_its_line_with_no_new_search_also_after_an_undo(monkeypatch):
    history, hints = History(Sokoban(0, level=SMALL_LEVEL)), Hints()
    first = hints.move(history.game)
    general._shortest_lines.clear()
    monkeypatch.delattr(general, "ShortestWin")
    history.act(first)
    history.act(hints.move(history.game))
    assert (history.undo(), history.undo(), hints.move(history.game)) == (True, True, first)
    played(history.game, hints.move)
    assert (history.game.status, hints.is_guess) == ("won", False)


def test_beyond_the_limit_hint_follows_the_points_to_a_sure_win(monkeypatch):
    def apply(self, step):
        Walk.apply(self, step)
        self.score = self.place

    game, hints = variant(Walk, apply=apply, door=8)(0), Hints()
    monkeypatch.setattr(general, "PUZZLE", general.Effort(5, 100))
    assert (played(game, hints.move), hints.is_guess) == ([1] * 8, False)


def test_a_distant_win_is_found_past_a_high_score_that_leads_nowhere():
    game = LightsOut(1)  # going on from the fewest lights finds no win in 10,000 turns
    moves = lines.distant_win(game, 1000)
    for move in moves:
        game.act(move)
    assert (len(moves), game.status) == (5, "won")


@pytest.mark.parametrize("step", [-1, 1])
def test_with_no_win_in_sight_hint_guesses_and_does_not_go_back(little_effort, step):
    history, hints = History(variant(Walk, door=1000)(0)), Hints()
    history.act(step)
    for _ in range(6):
        history.act(hints.move(history.game, history.replay))
        assert hints.is_guess
    assert history.game.place == 7 * step


def test_the_widget_hands_hint_the_moves_that_were_made_by_hand(little_effort):
    for step in -1, 1:
        with variant(Walk, door=1000)(0).widget() as widget:
            widget.act(step)
            assert widget.hint() == step


def test_hint_goes_back_rather_than_lose(little_effort):
    def apply(self, step):
        self.place += step
        if self.place == 2:
            self.lose()

    history = History(variant(Walk, apply=apply)(0))
    history.act(1)
    assert Hints().move(history.game, history.replay) == -1


@pytest.mark.parametrize("rules", [Counting, Game2048, Snake])
def test_a_game_that_cannot_be_won_or_draws_chance_gets_a_short_search(monkeypatch, turns, rules):
    monkeypatch.setattr(general, "OTHER", general.Effort(5, 20))
    monkeypatch.setattr(general, "TURNS", 20)
    general.play(rules(0))
    assert len(turns) < 100


def test_fewer_positions_are_searched_where_the_state_grows(monkeypatch, turns):
    def apply(self, step):
        self.text = getattr(self, "text", "") + "x" * 100

    monkeypatch.setattr(lines, "SIZE_EVERY", 8)
    assert lines.ShortestWin(variant(Walk, apply=apply, actions=lambda self: [1])(0), 300, False).moves == []
    assert len(turns) < 150


class Doors(nbgames.GridGame):
    """Behind one of two doors is a way out, and behind the other a pit. The stairs are long, but safe."""

    rows = columns = 1
    hidden_state = ("way_out",)

    def setup(self):
        self.way_out, self.stairs = self.random.choice(["left", "right"]), 0

    def actions(self):
        return ["left", "right", "up"]

    def apply(self, way):
        self.stairs += way == "up"
        if way == self.way_out or self.stairs == 2:
            self.win()
        elif way != "up":
            self.lose()

    def cell(self, row, column):
        return self.stairs

    def sample_hidden(self, seed=None):
        game = super().sample_hidden(seed)
        game.way_out = game.random.choice(["left", "right"])
        return game


def test_a_win_in_one_sample_of_a_hidden_state_is_no_sure_win():
    game, hints = Doors(0).after("up"), Hints()
    assert (general.play(game), hints.move(game), hints.is_guess) == ("up", "up", True)


def test_with_no_sample_hidden_the_general_player_says_that_it_cannot_help():
    members = {name: vars(Doors)[name] for name in ("hidden_state", "setup", "actions", "apply", "cell")}
    for ask in general.play, Hints().move:
        with pytest.raises(HiddenStateError, match="sample_hidden"):
            ask(variant(**members)(0))


def finish(game):
    game.win()


class Referee:
    def judge(self, game):
        game.win()


ENDINGS = {"finish": finish}


@pytest.mark.parametrize(
    "members",
    [
        {"apply": lambda self, move: finish(self)},
        {"apply": lambda self, move: ENDINGS[move](self)},
        {"apply": lambda self, move: getattr(self, move)(), "add": lambda self: self.win()},
        {"setup": lambda self: setattr(self, "referee", Referee()), "apply": lambda self, _: self.referee.judge(self)},
    ],
)
def test_a_call_of_win_is_found_wherever_a_student_puts_it(members):
    assert "win" in mentions.in_class(variant(**members))


def test_chance_in_setup_alone_is_no_chance_in_a_move():
    assert "random" in mentions.in_class(LightsOut) - mentions.in_methods(LightsOut, ["actions", "apply"])


def test_a_search_prints_nothing(capsys):
    rules = variant(Walk, is_out=lambda self: print("checked") or self.place == 2)
    assert (general.play(rules(0)), Hints().move(rules(0)), capsys.readouterr().out) == (1, 1, "")


def test_hint_gives_up_on_slow_moves_and_says_that_it_guesses(monkeypatch):
    monkeypatch.setattr(general, "PATIENCE", 0.05)
    slow = variant(apply=lambda self, action: (time.sleep(0.02), Counting.apply(self, action)), hidden_state=())
    hints = Hints()
    assert (hints.move(slow(1)) in slow(1).legal_actions(), hints.is_guess) == (True, True)


def test_the_names_that_a_class_mentions_are_the_authors_and_not_those_of_our_wrappers():
    class Endless(Counting):
        board_option = "start"

        def sample_hidden(self, seed=None):
            return super().sample_hidden(seed).reshuffled()

    names = mentions.in_class(Endless)
    assert "reshuffled" in names
    assert names.isdisjoint({"win", "_check_sample", "_is_seed"})
