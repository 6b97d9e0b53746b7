"""What a search asks of any game: `key()` and `outcomes()`."""

from collections import Counter, defaultdict, deque

import numpy as np
import pytest

from nbgames.agents import Decision
from nbgames.rules import Drop, IllegalActionError, Pick, Placement, TetrisGame, from_json
from tests.games import (
    FALLING,
    GRID_GAMES,
    SAMPLES,
    a_move,
    each_game,
    each_timed_game,
    new,
    play_mixed,
    play_moves,
    whole_moves,
)
from tests.own.students import variant

LISTED = ("blockdrop", "tetris", "banana", "mahjong")
each_listed_game = pytest.mark.parametrize("name", LISTED)


def after(game, *moves):
    twin = game.copy()
    for move in moves:
        twin.act(move)
    return twin


def under_way(name, moves=4):
    game = new(name)
    play_moves(game, moves)
    return game


def odds(outcomes):
    """The chance of each position."""
    total = Counter()
    for chance, game in outcomes:
        total[game.key(), game.score] += chance
    return total


# key()


@each_game
def test_a_key_ignores_the_seed_the_score_and_what_is_hidden(name):
    game = under_way(name)
    richer = game.copy()
    richer.score += 300
    richer.moves_made += 2
    twins = [game, richer, from_json(game.to_json()), *map(game.sample_hidden, range(5))]
    assert len({twin.key() for twin in twins}) == 1


@each_timed_game
def test_a_key_ignores_the_clock(name):
    game, later = new(name), new(name)
    later.advance(game.due_in - 1 if name in FALLING else 60_000)
    assert later != game
    assert later.key() == game.key()


@each_game
def test_positions_with_one_key_look_alike_and_offer_the_same_moves(name):
    game, seen = new(name), defaultdict(set)
    play_mixed(game, 6)
    for first in whole_moves(game)[:12]:
        for second in whole_moves(after(game, first))[:12]:
            end = after(game, first, second)
            seen[end.key()].add((tuple(map(bool, end.to_array().flat)), tuple(whole_moves(end)), end.status))
    assert len(seen) > 1
    assert all(len(looks) == 1 for looks in seen.values())


@pytest.mark.parametrize(
    ("name", "options", "one", "other"),
    [
        ("tetris", {"pieces": "OOTS"}, Placement(0, 0), Placement(0, 4)),
        ("blockdrop", {"pieces": "IIT"}, Placement(0, 0), Placement(1, 9)),
        ("letters", {}, "left", "soft_drop"),
        ("banana", {"pieces": [("single", "a", 12)] * 5, "board": ". . . . . . ."}, Drop(0, 9, 0), Drop(1, 3, 4)),
        ("mahjong", {}, Pick(0), Pick(2)),
        ("LightsOut", {}, (0, 0), (1, 2)),
    ],
)
def test_two_orders_of_the_same_moves_meet(name, options, one, other):
    game = new(name, **options)
    assert after(game, one, other).key() == after(game, other, one).key()
    assert len({game.key(), after(game, one).key(), after(game, other).key(), after(game, one, other).key()}) == 4


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("tetris", {"pieces": "TI"}, {"pieces": "TO"}),
        ("blockdrop", {"pieces": "T"}, {"pieces": "S"}),
        ("letters", {"pieces": ["AB", "CD"]}, {"pieces": ["AB", "CE"]}),
        ("letters", {"board": "A........."}, {"board": "A*........."}),
        ("banana", {"moves": 3}, {"moves": 4}),
        ("banana", {}, {"working_boosters": True}),
        ("mahjong", {"tray_size": 5}, {"tray_size": 6}),
        ("mahjong", {"board": "b1/b1/b1/b1 b1 b1"}, {"board": "d2/d2/d2/b1 b1 b1"}),  # other odds
    ],
)
def test_what_a_player_chooses_by_changes_the_key(name, one, other):
    assert new(name, **one).key() != new(name, **other).key()


def test_what_a_player_cannot_use_does_not():
    assert new("blockdrop", pieces="TI").key() == new("blockdrop", pieces="TO").key()
    assert new("tetris", board="TTT.......").key() == new("tetris", board="###.......").key()
    assert after(new("banana"), "hammer").key() == new("banana").key()


def test_a_finished_game_has_another_key():
    late = new("mahjong")
    late.advance(10**6)
    assert late.key() != new("mahjong").key()


def holding(value):
    return variant(setup=lambda self: setattr(self, "state", value), cell=lambda self, *cell: None)(0)


@pytest.mark.parametrize(
    ("value", "same", "other"),
    [
        ([[1, 2], [3]], [[1, 2], [3]], [[1], [2, 3]]),
        ({"a": [1], "b": {2}}, {"b": {2}, "a": [1]}, {"a": [1], "b": {3}}),
        ({0, 8, 16}, {16, 8, 0}, {0, 8}),
        (deque([(0, 1), (0, 2)]), deque([(0, 1), (0, 2)]), deque([(0, 2), (0, 1)])),
        (Counter(a=1), Counter(a=1, b=0), Counter(a=2)),
        (defaultdict(list, a=[1]), defaultdict(list, a=[1], b=[]), defaultdict(list, b=[1])),
        (np.eye(2), np.eye(2), np.eye(2).ravel()),
        (np.int64(3), 3, 4),
        (np.float64("nan"), float("nan"), 0.0),
        ([float("nan")], [float("nan")], [0.0]),
        (np.array([np.nan, 1]), np.array([np.nan, 1]), np.array([1, np.nan])),
    ],
    ids=lambda value: type(value).__name__,
)
def test_an_own_games_key_is_its_attributes(value, same, other):
    assert len({holding(value).key(), holding(value).copy().key(), holding(same).key()}) == 1
    assert holding(value).key() != holding(other).key()


def test_a_key_stays_as_it_was_when_the_game_goes_on():
    game = variant()(0)
    key = game.key()
    game.act("add")
    assert key == variant()(0).key() != game.key()


def test_what_a_subclass_of_the_five_adds_counts():
    one, other = (type("Held", (TetrisGame,), {})(0) for _ in range(2))
    one.held, other.held = ["I"], ["O"]
    assert one.key() == one.copy().key() != other.key()


def test_an_author_may_define_the_key():
    game = variant(key=lambda self: self.board[0][0] % 2)(0)
    assert [game.key(), after(game, "add").key(), after(game, "add", "add").key()] == [0, 1, 0]


@pytest.mark.parametrize("name", ["key", "outcomes", "describe", "action_text", "parse_action", "how_to_play"])
def test_an_author_may_keep_state_under_these_names(name):
    game = variant(apply=lambda self, move: setattr(self, name, (1, 2)))(0)
    game.act("add")
    assert getattr(from_json(game.to_json()).sample_hidden(1), name) == (1, 2)


# outcomes()


@each_listed_game
def test_outcomes_add_up_to_one_and_hold_what_really_happens(name):
    game = new(name, **({"working_boosters": True} if name == "banana" else {}))
    for _ in range(9):  # to the end of a bag, and on
        before = game.copy()
        for move in [a_move(game), *(move for move in game.legal_actions()[-6:] if move != "shuffle")]:
            chances, real = odds(game.outcomes(move)), after(game, move)
            assert sum(chances.values()) == pytest.approx(1)
            assert chances[real.key(), real.score] > 0
        assert game == before
        game.act(a_move(game))


@each_listed_game
@pytest.mark.parametrize("moves", [3, 5, 6])
def test_outcomes_agree_with_many_plays_on_hidden_copies(name, moves):
    game, plays = under_way(name, moves), 4000 if name == "banana" else 1000
    move = (
        max(game.legal_actions(), key=lambda pick: len(game.stacks[game.stack_of(pick)]))
        if name == "mahjong"
        else a_move(game)
    )
    expected = odds(game.outcomes(move))
    seen = odds((1, after(game.sample_hidden(seed), move)) for seed in range(plays))
    assert seen.keys() <= expected.keys()
    chi_squared = sum((seen[end] - plays * chance) ** 2 / (plays * chance) for end, chance in expected.items())
    freedom = len(expected) - 1
    assert chi_squared <= freedom + 4 * (2 * freedom) ** 0.5


@each_listed_game
def test_outcomes_do_not_depend_on_what_is_hidden(name):
    game = under_way(name)
    assert all(game.sample_hidden(seed).outcomes(a_move(game)) == game.outcomes(a_move(game)) for seed in range(3))


def test_the_odds_under_a_tile_are_those_of_the_covered_kinds():
    game = new("mahjong", board="b1/b1/d2 d2/b1 d2")
    found = {twin.stacks[0][-1]: chance for chance, twin in game.outcomes(Decision(Pick(2)))}
    assert found == pytest.approx({"b1": 2 / 3, "d2": 1 / 3})


def test_pieces_that_were_given_stay_hidden():
    found = new("tetris", pieces="TIO").outcomes("hard_drop")
    assert sorted((twin.piece.kind, twin.next_piece) for _, twin in found) == [("I", kind) for kind in "IJLOSTZ"]


@pytest.mark.parametrize(("name", "move"), [("tetris", "left"), ("mahjong", Pick(0)), ("banana", "hammer")])
def test_a_move_that_shows_nothing_new_has_one_outcome(name, move):
    [(chance, twin)] = new(name).outcomes(move)
    assert (chance, twin.key()) == (1, after(new(name), move).key())


@each_game
def test_an_illegal_move_has_no_outcomes(name):
    has_none_at_all = name == "classics.Minesweeper"  # since it has hidden state
    with pytest.raises(ValueError, match="does not see") if has_none_at_all else pytest.raises(IllegalActionError):
        new(name).outcomes(SAMPLES[name].refused[0])


@pytest.mark.parametrize("name", ["letters", "banana", "Game2048"])
def test_outcomes_that_cannot_be_listed_point_to_sample_hidden(name):
    game = new(name, working_boosters=True) if name == "banana" else new(name)
    with pytest.raises(
        ValueError, match=f"{'calls self.random.random' if name in GRID_GAMES else 'too many to list'}.* sample_hidden"
    ):
        game.outcomes("shuffle" if name == "banana" else a_move(game))
