"""What a replay says of the help that went into it."""

import json
import pickle
from pathlib import Path

import pytest

from nbgames import Replay, agents
from nbgames.history import History
from nbgames.rules import FormatError, IllegalActionError
from tests.fuzzing import replaced
from tests.games import a_move, new, set_up

SAMPLE_FILES = Path(__file__).parents[1] / "samples"
SAMPLE = SAMPLE_FILES / "banana-assists-replay-1.json"


def test_a_headless_game_is_a_scripts():
    assert Replay(new("tetris"), ["left", "hard_drop"]).assists == {"script": 2}
    history = History(new("tetris"))
    history.act("hard_drop")
    history.advance(5)
    set_up(history)
    with pytest.raises(IllegalActionError):
        history.act("jump")
    while history.undo():
        pass
    assert (len(history.replay()), history.replay().assists) == (1, {"script": 2, "edit": 1, "undo": 2})


def test_an_evaluated_game_is_an_agents():
    assert agents.evaluate(a_move, "banana", [1], max_moves=2).replays[0].assists == {"autoplay": 1}


def test_the_counts_are_those_of_the_whole_game_in_any_copy_and_cannot_be_altered():
    replay = Replay(new("tetris"), ["left"] * 3)
    replay.assists.clear()
    copies = [Replay.from_json(replay.to_json(start=start)) for start in (0, -1)] + [pickle.loads(pickle.dumps(replay))]
    assert [each.assists for each in copies] == [{"script": 3}] * 3


def test_a_file_with_counts_still_loads():
    replay = Replay.load(SAMPLE)
    assert replay.assists == {"hint": 2, "script": 3, "undo": 1}
    assert json.loads(replay.to_json())["assists"] == replay.assists


def test_a_file_without_counts_gets_none_by_being_saved_again():
    old = Replay.load(SAMPLE_FILES / "banana-replay-1.json")
    assert (old.assists, Replay.from_json(old.to_json()).assists) == (None, None)


def test_zeros_are_left_out_and_a_later_releases_kind_is_kept():
    assert Replay.from_json(replaced(SAMPLE.read_text(), ["assists"], {"undo": 0, "map": 2})).assists == {"map": 2}


@pytest.mark.parametrize("counts", [[], False, {"undo": -1}, {"undo": "1"}, {"undo": True}])
def test_bad_counts_are_named(counts):
    with pytest.raises(FormatError, match=r"^replay\.assists"):
        Replay.from_json(replaced(SAMPLE.read_text(), ["assists"], counts))
