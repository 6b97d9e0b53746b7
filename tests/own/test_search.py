"""Looking ahead in an author's game: `after`, `key` and `outcomes`, and playing it towards a goal."""

import random
from collections import namedtuple
from dataclasses import dataclass, field
from enum import Enum
from types import SimpleNamespace

import numpy as np
import pytest

from nbgames import GridGame, Replay, agents, envs, lessons
from nbgames.history import History
from nbgames.rules import FormatError, GameOver, Goal, IllegalActionError, TetrisGame, from_json
from nbgames.rules.errors import RulesError
from tests.games import a_move, each_game, new
from tests.own.students import Counting, variant
from tests.own_games import LightsOut


@each_game
def test_after_gives_the_game_that_act_makes_and_leaves_this_one(name):
    game, played = new(name), new(name)
    played.act(move := a_move(game))
    assert (game.after(move), game) == (played, new(name))


def test_a_position_that_is_changed_by_hand_is_asked_again():
    game = variant(actions=lambda self: ["add"] if self.board[0][0] < 5 else ["stop"])(1)
    (move,) = game.legal_actions()
    game.board[0][0] = 7
    with pytest.raises(IllegalActionError):
        game.after(move)
    assert game.after("stop").board[0][0] == 8


class Slotted:
    __slots__ = ("number",)

    def __init__(self, number):
        self.number = number


class Terse(SimpleNamespace):
    def __repr__(self):
        return "Terse"


@dataclass(unsafe_hash=True)
class Named:
    name: str
    health: int = field(compare=False, repr=False)


def nested(number):
    value = [number]
    for _ in range(30):
        value = [value]
    return value


@pytest.mark.parametrize(
    "make",
    [
        Slotted,
        lambda number: Terse(number=number),
        lambda number: {Named("troll", number)},
        lambda number: {Named("troll", number): 1},
        lambda number: namedtuple("Point", "x")([number]),
        list(Enum("Suit", "HEARTS SPADES")).__getitem__,
        lambda number: SimpleNamespace(grid=np.arange(2000) == 1000 + number),
        lambda number: np.ma.array([1, 2], mask=[number, 0]),
        nested,
    ],
    ids=range(9),
)
def test_objects_are_compared_by_their_fields(make):
    first, same, other = (variant(setup=lambda self, n: setattr(self, "held", make(n)))(1, n=n) for n in (0, 0, 1))
    assert (first == same == first.copy(), first.key() == same.key() == first.copy().key()) == (True, True)
    assert (first == other, first.key() == other.key()) == (False, False)


class Player:
    def __init__(self, game):
        self.game, self.steps = game, 0

    def walk(self):
        self.steps += 1
        self.game.score += 1


def test_an_object_that_knows_its_game_knows_the_copy_in_a_copy():
    def setup(self):
        Counting.setup(self)
        self.player = Player(self)

    game = variant(setup=setup, apply=lambda self, action: self.player.walk())(1)
    history = History(game)
    history.act("add")
    after = game.after("add")
    assert [(each.score, each.player.steps, each.player.game is each) for each in (game, after)] == [
        (1, 1, True),
        (2, 2, True),
    ]
    assert game.key() == game.copy().key() != after.key()


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
@pytest.mark.parametrize("make", [lambda: np.ma.array([1, 2], mask=[1, 0]), lambda: np.matrix([[1, 2]])])
def test_what_would_not_read_back_is_not_written(make):
    game = Counting(1)
    game.held = make()
    with pytest.raises(FormatError, match=r"cannot be saved: self\.held holds"):
        game.to_json()
    del game.held
    game.moves_made = -1
    with pytest.raises(FormatError, match=r"would not read back.*moves_made"):
        game.to_json()


def test_a_trace_takes_a_game_whose_key_is_a_dungeons():
    game, trace = variant(setup=lambda self: (Counting.setup(self), setattr(self, "key", 1)))(1), lessons.SearchTrace()
    trace.visit(game)
    assert trace.visit(game.after("add"), game.copy()) == 2


def drawing(apply):
    return variant(apply=lambda self, action: self.board[0].__setitem__(0, apply(self.random)))(1)


@pytest.mark.parametrize(
    ("draw", "odds"),
    [
        (lambda chance: 5, {5: 1}),
        (lambda chance: chance.randint(1, 2) + chance.randint(1, 2), {2: 1 / 4, 3: 1 / 2, 4: 1 / 4}),
        (lambda chance: chance.choice([0, 0, 1]) and chance.randrange(1, 3), {0: 2 / 3, 1: 1 / 6, 2: 1 / 6}),
        (lambda chance: sum(chance.sample({1, 2, 4}, 2)), {3: 1 / 3, 5: 1 / 3, 6: 1 / 3}),
        (lambda chance: (cards := [1, 1, 2], chance.shuffle(cards))[0][0], {1: 2 / 3, 2: 1 / 3}),
    ],
)
def test_outcomes_go_through_the_draws_and_add_up_those_that_lead_to_one_game(draw, odds):
    game = drawing(draw)
    assert {after.board[0][0]: chance for chance, after in game.outcomes("add")} == odds
    assert game.outcomes("add")[0][1].after("add").board[0][0] in odds


@pytest.mark.parametrize(
    ("draw", "reason"),
    [
        (lambda chance: chance.random(), r"calls self\.random\.random\(\)"),
        (lambda chance: chance.randrange(10**9), "over 10,000 ways"),
        (lambda chance: next(filter(None, iter(lambda: chance.randrange(6), None))), "over 10,000 ways"),
        (lambda chance: random.randrange(2), "the global `random`"),
    ],
)
def test_outcomes_that_cannot_be_listed_say_why(draw, reason):
    game = drawing(draw)
    type(game).hidden_state = ()
    with pytest.raises(ValueError, match=f"{reason}.* sample_hidden"):
        game.outcomes("add")


def scores(self, action):
    self.score += action == "add"


def test_an_own_game_takes_a_goal():
    rules = variant(apply=scores)
    game = rules(1, goal=Goal(score=2, moves=3))
    assert game.describe().startswith("Goal: Score 2 with 3 moves. Now: score 0/2, 3 moves left.")
    assert game.after("add").act("add") == [GameOver("won", "goal_reached")]
    assert Replay.from_json(Replay(game, [(1, 1)] * 3).to_json()).final.end_reason == "out_of_moves"
    assert from_json(game.to_json()).goal == game.goal
    assert agents.evaluate(agents.best(rules), rules, [1], goal=game.goal).win_rate == 1
    env = envs.make(rules, goal=game.goal)
    env.reset(seed=1)
    assert [env.step(0)[2] for _ in range(2)] == [False, True]
    with pytest.raises(ValueError, match="LightsOut has no lines for a goal to count; it has score, moves"):
        LightsOut(goal=Goal(lines=1))


def test_a_goal_that_is_a_place_goes_to_setup():
    assert variant(setup=lambda self, goal: setattr(self, "goal", goal))(goal=(1, 2)).goal == (1, 2)


def marks_the_class(self, action):
    self.grid[0][0] = 1


def counts_on_the_class(self, action):
    type(self).lives -= 1


@pytest.mark.parametrize("grid", [[[0]], np.zeros((1, 1)), {0: [0]}], ids=["list", "array", "dict"])
@pytest.mark.parametrize("play", ["act", "after"])
def test_state_on_the_class_is_refused_and_put_back(grid, play):
    rules = variant(grid=type(grid).copy(grid), apply=marks_the_class)
    rules.grid[0] = [0]
    with pytest.raises(RulesError, match=r"Mine\.apply\(\) changes grid, which is on the class.*self\.grid = "):
        getattr(rules(1), play)("add")
    assert rules.grid[0][0] == 0


def test_a_class_may_be_changed_between_moves_but_not_by_one():
    rules = variant(levels=[1], lives=3)
    game = rules(1)
    rules.levels.append(2)
    game.act("add")
    rules.apply = counts_on_the_class
    with pytest.raises(RulesError, match="changes lives"):
        game.act("add")
    assert (rules.levels, rules.lives, game.moves_made) == ([1, 2], 3, 1)


GRID, LOG = [0], []


def test_a_global_may_be_a_log_but_not_the_board():
    History(variant(apply=lambda self, action: LOG.append(action))(1)).act("add")
    history = History(variant(apply=lambda self, action: GRID.append(1), cell=lambda *_: len(GRID))(1))
    with pytest.raises(RulesError, match="changes the global variable GRID"):
        history.act("add")
    assert (LOG, GRID) == (["add"], [0])


def test_a_look_cannot_change_the_game():
    game = variant(cell=lambda self, row, column: self.random.randrange(9), actions=lambda self: [self.board.pop()[0]])
    game = variant(game, setup=lambda self: setattr(self, "board", [[1], [2], [3]]))(1)
    before = game.copy()
    assert (game.view(), game.legal_actions(), game) == (game.view(), [2], before)
    with pytest.raises(RulesError, match=r"cell\(\), draw\(\) or caption\(\) changes the score or ends the game"):
        variant(cell=lambda self, row, column: self.win())(1).view()


class Lucky(TetrisGame):
    def __init__(self, seed=None):
        super().__init__(seed)
        self.bag = set()

    def act(self, action):
        self.bag |= {self.score % 17, self.score % 5 + 8, len(self.bag)}
        self.score += self.bag.pop() + 1
        return super().act(action)


def test_a_subclass_of_one_of_the_five_makes_its_moves_wholly_and_the_same_everywhere():
    history, game = History(Lucky(1)), Lucky(1)
    for _ in range(30):
        history.act("left")
        game.act("left")
    with pytest.raises(IllegalActionError):
        game.act("jump")
    assert history.game == history.replay().final == game


def test_outcomes_that_differ_in_the_order_of_a_dict_stay_apart():
    game = drawing(lambda chance: dict.fromkeys(chance.sample("ab", 2)))
    type(game).hidden_state = ()
    assert [(chance, list(after.board[0][0])) for chance, after in game.outcomes("add")] == [
        (0.5, ["a", "b"]),
        (0.5, ["b", "a"]),
    ]


def counter():
    calls = []
    return lambda: calls.append(1) or len(calls)


def test_a_closure_is_copied_unless_it_was_given():
    def apply(self, action):
        self.score = self.count()

    rules = variant(setup=lambda self, given=None: setattr(self, "count", given or counter()), apply=apply)
    for game, scores in ((rules(1), [1, 1]), (rules(1, given=counter()), [1, 2])):
        assert [game.after("add").score for _ in range(2)] == scores


class Room:
    pass


def test_objects_may_link_to_each_other_in_a_long_chain():
    def setup(self):
        self.rooms = [Room() for _ in range(2500)]
        for number, room in enumerate(self.rooms):
            room.doors, room.lit = [self.rooms[number - 1], self.rooms[(number + 1) % 2500]], False

    game = variant(setup=setup, apply=lambda self, action: setattr(self.rooms[1200], "lit", True), hidden_state=())(1)
    after = game.after("add")
    assert after.rooms[1201].doors[0] is after.rooms[1200]
    assert game.key() == game.copy().key() != after.key()


def test_a_constant_that_no_copy_would_equal_is_refused_but_a_template_is_not():
    members = {"WALL": Room(), "setup": lambda self: setattr(self, "tiles", [self.WALL]), "__module__": __name__}
    assert variant(**members)(1).tiles[0] is not members["WALL"]
    with pytest.raises(RulesError, match=r"self\.tiles holds WALL.*make Room an Enum or a dataclass"):
        variant(**members, actions=lambda self: [] if self.tiles[0] == self.WALL else ["add"])(1)


BOARD = [0]


@pytest.mark.parametrize("look_ahead", [lambda game: game.widget().hint(), lambda game: game.outcomes((1, 1))])
def test_looking_ahead_never_plays_on_a_board_that_is_on_the_class(look_ahead):
    rules = variant(grid=[[0]], apply=marks_the_class)
    with pytest.raises(RulesError, match="changes grid, which is on the class"):
        look_ahead(rules(1))
    assert rules.grid == [[0]]


@pytest.mark.parametrize("declared", [{}, {"hidden_state": ()}])
def test_hint_never_plays_on_a_global_board(declared):
    rules = variant(apply=lambda self, action: BOARD.append(1), cell=lambda *_: len(BOARD), **declared)
    with rules(1).widget() as widget, pytest.raises(RulesError, match="changes the global variable BOARD"):
        widget.hint()
    assert BOARD == [0]


total = 0


def adds_to_a_global(self, action):
    global total
    total += 1
    self.score = total


@pytest.mark.parametrize(
    "play", [lambda rules: History(rules(1)).act("add"), lambda rules: agents.evaluate(lambda game: "add", rules, [1])]
)
def test_a_global_that_only_moves_depend_on_is_refused_too(play):
    with pytest.raises(RulesError, match="changes the global variable total"):
        play(variant(apply=adds_to_a_global))
    assert total == 0


def adds_to_a_global_later(self, action):
    if self.moves_made > 2:
        BOARD.append(1)


@pytest.mark.parametrize(
    ("members", "peek"),
    [
        ({"hidden_state": ()}, False),
        ({"hidden_state": "board"}, False),
        ({"sample_hidden": lambda self, seed=None: GridGame.sample_hidden(self, seed)}, False),
        ({}, True),
    ],
)
@pytest.mark.parametrize("apply", [adds_to_a_global, adds_to_a_global_later])
def test_evaluate_refuses_a_global_however_the_agents_copy_is_made(members, peek, apply):
    rules = variant(apply=apply, cell=lambda *_: len(BOARD), **members)
    with pytest.raises(RulesError, match=r"changes the global variable (total|BOARD)"):
        agents.evaluate(lambda game: "add", rules, [1], max_moves=5, peek=peek)
    assert (total, BOARD) == (0, [0])
