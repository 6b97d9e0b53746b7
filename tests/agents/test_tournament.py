"""A tournament's pairings, openings and table. Most play in this process, as in a Python that has no workers."""

import csv
import pickle
import random
import sys
from dataclasses import astuple

import pytest

from nbgames import agents
from nbgames.agents.running import dispatch, runs
from nbgames.rules.errors import IllegalActionError, RulesError
from tests.board_games import Nim, Pig, Trio


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(dispatch, "can_start_workers", lambda: False)


def first(game):
    return game.legal_actions()[0]


def last(game):
    return game.legal_actions()[-1]


def perfect(game):
    return game.sticks % 4 or 1


def drawing(game):
    return random.choice(game.legal_actions())


def raises(game):
    return 1 / 0


def table(result):
    return [astuple(row) for row in result.rows]


class Drawn(Nim):
    def win(self, player=None):
        self.tie()


def test_seats_are_swapped_and_equal_points_share_a_rank():
    result = agents.tournament({"one": first, "Perfect": perfect, "also one": first, "raises": raises}, Nim)
    assert table(result) == [
        ("Perfect", 1, 6, 6, 0, 0, 0),
        ("also one", 2, 3, 3, 0, 3, 0),
        ("one", 2, 3, 3, 0, 3, 0),
        ("raises", 4, 0, 0, 0, 6, 6),
    ]
    seats = [match.seats for match in result.matches["Perfect", "one"]]
    assert seats == [{"red": "one", "blue": "Perfect"}, {"red": "Perfect", "blue": "one"}]
    assert [replay.final.winner for replay in result.replays["one", "Perfect"]] == ["blue", "red"]
    assert result.replays["one", "Perfect"] == result.replays["Perfect", "one"] == result.replays[:2]
    assert pickle.loads(pickle.dumps(result)).replays == result.replays
    assert (result.repeats, result.notes) == (None, [])


def test_a_tie_is_half_a_point_each():
    assert table(agents.tournament({"a": first, "b": last}, Drawn)) == [(name, 1, 1, 0, 2, 0, 0) for name in "ab"]


def test_a_fault_has_its_message_line_and_move():
    result = agents.tournament({"raises": raises, "illegal": lambda game: 7, "sound": first}, Nim)
    assert agents.tournament({"exits": sys.exit, "sound": first}, Nim).rows[1].forfeits == 2
    place = f"test_tournament.py, line {raises.__code__.co_firstlineno + 1}"
    message = "ZeroDivisionError: division by zero"
    assert [match.faults for match in result.matches["raises", "sound"]] == [
        (agents.Fault("raises", message, place, move),) for move in (1, 2)
    ]
    assert result.matches["illegal", "sound"][0].faults[0].message.startswith("IllegalActionError")
    assert f"raises: 3 of 4 games forfeited, the first with {message} ({place})" in str(result)
    assert [len(replay.actions) for replay in result.replays["raises", "sound"]] == [0, 1]


def test_repeated_games_are_told_of_and_openings_end_them():
    with pytest.warns(UserWarning, match="4 of 6 games repeat .* opening_moves=2") as warned:
        result = agents.tournament({"a": first, "b": last}, Nim, 6)
    assert result.repeats in str(result)
    assert warned[0].filename == __file__
    assert agents.tournament({"a": first, "b": last}, Nim, 6, opening_moves=1).repeats is None


@pytest.mark.parametrize("rules", [Nim, Pig])
def test_two_swapped_games_share_their_deal_and_opening_with_all_pairs(rules):
    result = agents.tournament({"a": drawing, "b": drawing, "c": last}, rules, 4, opening_moves=3, seed="x")
    starts = [[replay[3] for replay in result.replays[pair]] for pair in [("a", "b"), ("c", "a")]]
    assert starts[0] == starts[1]
    assert starts[0][0] == starts[0][1] != starts[0][2] == starts[0][3]
    assert result != agents.tournament({"a": drawing, "b": drawing, "c": last}, rules, 4, opening_moves=3, seed="y")


def test_an_opening_never_ends_the_game():
    result = agents.tournament({"a": first, "b": last}, Nim, opening_moves=3, sticks=4)
    assert [replay.actions for replay in result.replays] == [[1, 1, 1, 1]] * 2
    with pytest.raises(ValueError, match=r"over within 4 random moves .* use fewer opening_moves"):
        agents.tournament({"a": first, "b": last}, Nim, opening_moves=4, sticks=4)


def test_an_odd_number_of_games_shares_the_first_move_out():
    result = agents.tournament(dict.fromkeys("abcde", first), Nim, 1)
    assert sorted(match.seats["red"] for match in result.matches) == sorted("abcde" * 2)
    assert "odd number" in result.notes[0]


def test_a_game_that_never_ends_is_a_tie(monkeypatch):
    monkeypatch.setattr(runs, "DEFAULT_MAX_MOVES", 30)
    result = agents.tournament({"a": first, "b": first}, Pig)
    assert [(row.points, row.ties) for row in result.rows] == [(1, 2)] * 2
    assert result.notes == ["2 of 2 games had not ended after 30 moves, and count as ties."]


class Buggy(Nim):
    def apply(self, taken):
        super().apply(taken)
        if self.sticks == 5:
            raise self.fault

    fault = KeyError


class Refusing(Buggy):
    fault = IllegalActionError


def looks_ahead(game):
    for action in game.legal_actions():
        game.after(action)
    return 2


@pytest.mark.parametrize(("rules", "agent"), [(Buggy, first), (Buggy, looks_ahead), (Refusing, first)])
def test_a_bug_of_the_game_is_nobodys_forfeit(rules, agent):
    with pytest.raises(rules.fault) as caught:
        agents.tournament({"a": agent, "b": agent}, rules)
    assert f"The fault is in the code of {rules.__name__}, in apply" in caught.value.__notes__[0]


def test_an_agent_that_spoils_its_copy_loses_and_does_not_end_the_tournament():
    def spoils(game):
        game.sticks = None
        return game.legal_actions()

    def refused(game):
        raise RulesError("a value cannot be copied")

    result = agents.tournament({"spoils": spoils, "refused": refused, "sound": first}, Nim)
    assert table(result)[0] == ("sound", 1, 4, 4, 0, 0, 0)
    assert result.matches["spoils", "sound"][0].faults[0].place.endswith(f" {spoils.__code__.co_firstlineno + 2}")


def test_names_stay_text_in_the_file(tmp_path):
    agents.tournament({"=1+1": perfect, "007": first}, Nim).to_csv(tmp_path / "table.csv")
    assert list(csv.reader((tmp_path / "table.csv").read_text().splitlines())) == [
        ["name", "rank", "points", "wins", "ties", "losses", "forfeits"],
        ["'=1+1", "1", "2.0", "2", "0", "0", "0"],
        ["'007", "2", "0.0", "0", "0", "2", "0"],
    ]


@pytest.mark.parametrize(
    ("entries", "rules", "options", "message"),
    [
        ({"a": first}, Nim, {}, "two entries or more"),
        ([first, last], Nim, {}, "a dict from names to agents"),
        ({1: first, 2: last}, Nim, {}, "name must be text"),
        ({"a": first, "b": 3}, Nim, {}, "entry 'b' must be a function"),
        ({"a": first, "b": last}, Trio, {}, "Trio has 3 players"),
        ({"a": first, "b": last}, "tetris", {}, "Tetris is a game for one"),
        ({"a": first, "b": last}, Nim, {"games": 0}, "games must be at least 1"),
        ({"a": first, "b": last}, Nim, {"opening_moves": -1}, "opening_moves must be at least 0"),
    ],
)
def test_what_cannot_be_a_tournament_is_refused(entries, rules, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        agents.tournament(entries, rules, **options)


def test_a_pair_that_has_not_played_is_named():
    replays = agents.tournament({"a": first, "b": last}, Nim).replays
    with pytest.raises(KeyError, match="no entry is named 'z'"):
        replays["a", "z"]
    with pytest.raises(KeyError, match="has not played itself"):
        replays["a", "a"]
    with pytest.raises(TypeError, match=r"as in replays\['a', 'b'\]"):
        replays["a"]
