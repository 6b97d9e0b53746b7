"""Copying, undoing and saving whatever plain data an author keeps."""

import json
import pickle
import random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames import Replay, agents, envs
from nbgames.history import History
from nbgames.rules import BananaGame, FormatError, MahjongGame, TetrisGame, from_json
from tests.fuzzing import replaced
from tests.own.students import Counting, variant
from tests.own_games import Game2048, LightsOut, Snake

SAMPLES = Path(__file__).parents[1] / "samples"

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=4)
KEYS = st.recursive(ATOMS, lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=2), max_leaves=4)
PLAIN = st.recursive(
    KEYS | st.sets(KEYS, max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3) | st.lists(inner, max_size=3).map(deque)
    ),
    max_leaves=6,
)


def holding(value):
    game = Counting(1)
    game.held = value
    return game


@given(PLAIN)
def test_any_plain_value_reads_back_as_it_was(value):
    again = from_json(holding(value).to_json()).held
    assert (again, type(again)) == (value, type(value))


@pytest.mark.parametrize(
    "value",
    [
        deque([1, (2, 3)], maxlen=2),
        Counter("hello"),
        OrderedDict(b=1, a=2),
        defaultdict(list, {1: [2]}),
        range(1, 9, 2),
        [float("nan"), float("-inf"), 10**40, "tuple", ["same", 0]],
        np.array([[1, 2], [3, 4]], np.int8),
        np.array([1.5, np.nan], np.float32),
        np.array([["X", "."]]),
        np.zeros((0, 3), bool),
        np.array([[None, "X"], [(1, 2), 3]], object),
        [np.True_, np.int8(3), np.float64(0.5), np.str_("ab")],
    ],
    ids=repr,
)
def test_each_kind_of_container_keeps_its_settings(value):
    assert repr(from_json(holding(value).to_json()).held) == repr(holding(value).copy().held) == repr(value)


def test_two_names_for_one_list_stay_one_list():
    game = Counting(1)
    game.row, game.more = game.board[0], {"row": game.board[0]}
    for twin in (game.copy(), from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        twin.act("add")
        assert (twin.row[0], twin.more["row"][0], game.row[0]) == (1, 1, 0)


def test_a_list_from_outside_is_never_played_on():
    start, given = [[0] * 3, [0] * 3], [[0] * 3, [0] * 3]
    variant(setup=lambda self: setattr(self, "board", start))().act("add")
    variant(setup=lambda self, board: setattr(self, "board", board))(board=given).act("add")
    assert start == given == [[0] * 3, [0] * 3]


def churn(self, action):
    self.free |= {self.random.randrange(500) for _ in range(20)}
    self.free -= set(list(self.free)[:18])
    self.board[0][0] = next(iter(self.free))


def by_global_chance(self, action=None):
    self.board[0][0] = random.randrange(10**9)


def by_numpys_chance(self, action):
    self.board[0][0] = np.random.randint(10**9)


def with_a_set(self):
    self.board, self.free = [[0] * 3 for _ in range(2)], set()


@pytest.mark.parametrize(
    "members",
    [
        {"setup": with_a_set, "apply": churn},
        {"apply": by_global_chance},
        {"apply": by_numpys_chance},
        {"tick_ms": 100, "tick": by_global_chance},
    ],
    ids=["the order of a set", "global random", "numpy.random", "global random in a tick"],
)
def test_undo_and_a_saved_replay_find_every_position_again(members):
    history, before = History(variant(**members)(1)), []
    for _ in range(40):
        history.advance(130)
        before.append(history.game.copy())
        history.act("add")
    assert Replay.from_json(history.replay().to_json()).final == history.game
    while history.undo():
        assert history.game == before.pop()
    assert before == []


def test_moves_that_are_named_like_a_replays_own_steps_are_saved():
    moves = ["load", "board", "move", "Drop", 7, ("a", (1, 2))]
    replay = Replay(variant(actions=lambda self: moves)(1), [*moves, ["a", [1, 2]]])
    assert Replay.from_json(replay.to_json()) == replay
    with pytest.raises(FormatError, match=r"steps\[0\]\[1\]: expected one of move, load, played, found 'Move'"):
        Replay.from_json(replaced(replay.to_json(), ["steps", 0, 1], "Move"))


@pytest.mark.parametrize(
    "value", [object(), namedtuple("Point", "x y")(1, 2), [len], defaultdict(lambda: 1)], ids=range(4)
)
def test_other_state_can_be_played_and_undone_but_is_named_when_saved(value):
    history = History(holding(value))
    history.act("add")
    assert history.undo()
    assert history.game == holding(value)
    with pytest.raises(
        FormatError, match=r"Counting cannot be saved: self\.held holds (.*is made of numbers|a defaultdict)"
    ):
        history.replay().to_json()


def test_a_loaded_game_remembers_the_options_of_its_setup():
    with from_json(LightsOut(1, flips=1).to_json()).widget() as widget:
        widget.restart(4)
        assert widget.snapshot() == LightsOut(4, flips=1)


@pytest.mark.parametrize("base", [BananaGame, MahjongGame, Counting])
def test_a_users_class_may_have_any_score(base):
    game = variant(base)(1)
    game.score = np.float64(-0.5)
    assert from_json(game.to_json()) == game


def test_a_file_of_an_unknown_game_says_which_class_to_define():
    for text, read in ((Snake(1).to_json(), from_json), (Replay(Snake(1)).to_json(), Replay.from_json)):
        with pytest.raises(FormatError, match=r"define `class Worm\(GridGame\)` first"):
            read(text.replace("Snake", "Worm"))


def test_running_the_cell_again_replaces_the_class_and_old_games_go_on():
    old = variant()(1)
    newer = variant(apply=lambda self, action: self.win())
    assert type(from_json(old.to_json())) is newer
    assert old.act("add") == []


@pytest.mark.parametrize("name", ["__class__", "act", "apply", "_engine_rng", "score"])
def test_a_file_cannot_put_state_in_the_place_of_what_a_game_needs(name):
    with pytest.raises(FormatError, match="not a name that a game's own state can have"):
        from_json(replaced(Counting(1).to_json(), ["state"], {name: 1}))


def test_a_file_that_no_longer_suits_its_class_says_why():
    with pytest.raises(FormatError, match="AttributeError: 'Snake' object has no attribute 'body'"):
        from_json(Snake(1).to_json().replace('"body"', '"tail"'))


@pytest.mark.parametrize("rules", [LightsOut, Game2048, Snake])
def test_files_of_own_games_still_load_and_their_seeds_deal_the_same(rules):
    game, replay = (SAMPLES / f"{rules.__name__}-{kind}.json" for kind in ("game-2", "replay-3"))
    assert Replay.load(replay).final == from_json(game.read_bytes())
    assert Replay.load(replay)[0] == rules(7)
    assert json.loads(replay.read_bytes())["version"] == 3


class Tally(TetrisGame):
    """Each hard drop scores one more, and is noted in a list."""

    def __init__(self, seed=None, **options):
        super().__init__(seed, **options)
        self.noted = []

    def act(self, action):
        events = super().act(action)
        self.noted.append(str(action))
        self.score += 1000
        return events


def test_a_subclass_of_one_of_the_five_is_saved_and_read_back_as_itself():
    with Tally(1, level=3).widget() as widget:
        for key in ("left", "hard_drop", "hard_drop"):
            widget.act(key)
        widget.undo()
        replay = Replay.from_json(widget.replay().to_json())
        widget.restart()
        assert widget.snapshot() == Tally(1, level=3)
    game = from_json(replay.final.to_json())
    assert (type(game), game.noted, game.score // 1000, game.name) == (Tally, ["left", "hard_drop"], 2, "tetris")
    assert from_json((SAMPLES / "Tally-game-2.json").read_bytes()) == game


def test_a_subclass_goes_wherever_a_name_does():
    result = agents.evaluate(agents.best(Tally), Tally, [1], max_moves=2)
    assert (result.game, result.scores[0] // 1000) == ("Tally", 2)
    for actions in ("keys", "placements"):
        env = envs.make(Tally, actions=actions)
        env.reset(seed=1)
        assert env.step(0)[1] >= 1000


def test_what_a_subclass_holds_beside_plain_data_is_shared_and_left_out_with_a_warning():
    game = variant(BananaGame)(1)
    game.model = object()
    assert game.copy().model is game.model
    with pytest.warns(UserWarning, match=r"left out of the saved Mine: self\.model holds"):
        assert from_json(game.to_json()).queue == game.queue
