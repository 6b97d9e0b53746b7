"""Replay files: whole, damaged, too large, and from earlier releases."""

import errno
import json
import math
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames import Replay
from nbgames.agents import Decision
from nbgames.history import History, document
from nbgames.history.player import PlayerHistory
from nbgames.rules import FormatError, Goal, Placement, TileTuck, Tuck, from_json
from tests.fuzzing import damaged_document, replaced
from tests.games import SAMPLES, each_game, each_of_the_five, new, play_mixed, play_moves, set_up, whole_moves
from tests.history.sample_classes import Dice, Gambler, Journey
from tests.rules.test_tucks import UNDER_THE_ROOF, roofed, roofed_letters
from tests.widgets.page import Page

SAMPLE_FILES = Path(__file__).parents[1] / "samples"


def varied(name):
    """A history with each kind of step."""
    history = History(new(name))
    set_up(history)
    play_mixed(history, 3)
    history.load(new(name, "class 7b"))
    play_mixed(history, 12)
    history.advance(7)
    return history


def valued():
    """A tuck that was chosen by its values, and then a key."""
    values = {Placement(0, 8): math.inf, UNDER_THE_ROOF: 1.5, Tuck(0, 2, 18): 1.5, Placement(0, 0): -math.inf}
    return Replay(
        roofed(), [Decision(UNDER_THE_ROOF, "slide", values=values), Decision("left", values={"left": 1e308})]
    )


def with_steps(steps):
    return replaced(Replay(new("tetris")).to_json(), ["steps"], steps)


@each_game
def test_a_saved_replay_loads_as_the_game_that_was_played(name, tmp_path):
    history = varied(name)
    history.replay().save(str(tmp_path / "game.json"))
    loaded = Replay.load(tmp_path / "game.json")
    assert (loaded.final, list(loaded)) == (history.game, list(history.replay()))
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]


def test_a_replay_carries_a_teachers_word_list(tmp_path):
    (tmp_path / "words.txt").write_text("ñandú\nzzyx\n", "utf-8")
    history = History(new("letters", words=tmp_path / "words.txt", pieces=["ZZYX"]))
    play_moves(history, 3)
    history.replay().save(tmp_path / "game.json")
    (tmp_path / "words.txt").unlink()
    final = Replay.load(tmp_path / "game.json").final
    assert (final, final.words[0].word) == (history.game, "ZZYX")


def test_boosters_are_replayed():
    game = new("banana", board=SAMPLES["banana"].board, working_boosters=True)
    replay = Replay(game, game.legal_actions()[-2:])
    final = Replay.from_json(replay.to_json()).final
    assert (final.hammers, final.shuffles, final) == (1, 2, replay.final)


@each_of_the_five
def test_files_of_format_1_still_load(name):
    game = from_json((SAMPLE_FILES / f"{name}-game-1.json").read_bytes())
    assert Replay.load(SAMPLE_FILES / f"{name}-replay-1.json").final == game
    assert game.moves_made > 0


def test_games_of_format_4_and_replays_of_format_5_still_load():
    """The ends of `Dice` and `Journey` pin the digests, which must be the same in every release and every process."""
    played = {
        "tetris": varied("tetris").replay(),
        "Dice": Replay(Dice(7, sides=5, goal=Goal(score=100, moves=50)), ["roll"] * 8),
        "Journey": Replay(Journey(7), ["right"] * 5),
    }
    for name, replay in played.items():
        assert Replay.load(SAMPLE_FILES / f"{name}-replay-5.json") == replay
    for name in "tetris", "Dice":
        assert from_json((SAMPLE_FILES / f"{name}-game-4.json").read_bytes()) == played[name].final


def test_replays_of_format_6_still_load():
    assert Replay.load(SAMPLE_FILES / "tetris-replay-6.json") == valued()
    assert valued().final.score == 18
    assert Replay.load(SAMPLE_FILES / "letters-replay-6.json") == Replay(
        roofed_letters(), [TileTuck(0, 0, 15, (2, 0, 1))]
    )
    moves = Replay.load(SAMPLE_FILES / "Gambler-replay-6.json").moves
    assert ([move.action for move in moves], type(moves[0].before)) == ([("bet", 1), "stay", ("bet", 1)], Gambler)


@each_game
def test_a_decisions_values_are_saved(name):
    game = new(name)
    values = {move: -index / 3 for index, move in enumerate(whole_moves(game))}
    replay = Replay(game, [Decision(list(values)[-1], values=values)])
    assert Replay.from_json(replay.to_json()).moves.decision(0) == replay.moves.decision(0) is not None


def test_infinite_values_are_saved_as_json_that_any_program_reads():
    assert json.loads(valued().to_json(), parse_constant=pytest.fail)["notes"][0][4][0][1] == "inf"


def test_a_part_that_starts_among_the_keys_of_a_move_keeps_its_note_and_drops_its_values():
    game, note = roofed(), valued().moves.decision(0)
    history = PlayerHistory(game)
    for key in game.keys_for(UNDER_THE_ROOF):
        history.play(key, note)
    assert Replay.from_json(history.replay().to_json()).moves.decision(0) == note
    assert Replay.from_json(history.replay().to_json(start=-3)).moves.decision(0) == note._replace(values=())


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ([[["Tuck", 0, 0, 3], 1, 1, True]], "is no legal move"),
        ([[["Tuck", 0, 0], 1, 1, True]], "expected 4 entries"),
        ([["left", 1, 1, True]], "expected a list"),
        ([[["left"], math.nan, 1, True]], "expected a number"),
        ([[["left"], 10**400, 1, True]], "expected a number"),
        ([[["left"], 1, 0, True]], "expected a number from 1"),
        ([[["left"], 1, 1, "yes"]], "expected true or false"),
        ([[["left"], 1, 1, True], [["left"], 1, 1, False]], "listed twice"),
        ([[["left"], 1, 1, True], [["right"], 2, 2, False]], "the highest first"),
        ([[["left"], 1, 1, True], [["right"], 1, 1, True]], "only one move"),
        ([[["left"], 1, 1, False]] * 7, "expected 0 to 6 entries"),
    ],
)
def test_a_bad_value_is_named_with_its_place(values, message):
    with pytest.raises(FormatError, match=rf"^replay\.notes\[0\]\[4\].*{message}"):
        Replay.from_json(replaced(valued().to_json(), ["notes", 0, 4], values))


def test_a_played_step_must_be_one_move():
    text = (SAMPLE_FILES / "Gambler-replay-6.json").read_text()
    with pytest.raises(FormatError, match=r"^replay\.steps\[0\]\[2\]\.moves_made: expected 1, found 5"):
        Replay.from_json(replaced(text, ["steps", 0, 2, "moves_made"], 5))


def test_a_file_with_notes_still_loads():
    text = (SAMPLE_FILES / "banana-notes-replay-1.json").read_text()
    assert json.loads(Replay.from_json(text).to_json())["notes"] == json.loads(text)["notes"]
    with Replay.from_json(text).widget as widget:
        widget.position = 2
        assert (page := Page(widget)).panel["note"] == "<b>Zug</b> 2: größer 🍌"
        assert page.marks == [((7, 3), "here")]


@pytest.mark.parametrize(
    "notes",
    [
        [[3, 1, "after the last step", []]],
        [[0, 4, "too many steps", []]],
        [[0, 2, "two on", []], [1, 1, "one step", []]],
        [[0, 1, 5, []]],
        [[0, 1, "x" * 5001, []]],
        [[0, 1, "off the board", [[[99, 0], "red", ""]]]],
    ],
)
def test_a_bad_note_is_named_with_its_place(notes):
    with pytest.raises(FormatError, match=r"^replay\.notes\[\d\]"):
        Replay.from_json(replaced((SAMPLE_FILES / "banana-notes-replay-1.json").read_text(), ["notes"], notes))


def test_an_hour_of_fast_keys_takes_under_a_megabyte():
    history = History(new("tetris"))
    for key in ["left", "right"] * 300:  # one minute, at ten keys a second and sixty clock calls
        for ms in (17, 17, 16, 17, 17, 16):
            history.advance(ms)
        history.act(key)
    assert 60 * len(history.replay().to_json()) < 1_000_000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_replay_survives_an_editor(encoding, tmp_path):
    replay = varied("tetris").replay()
    (tmp_path / "game.json").write_text(json.dumps(json.loads(replay.to_json()), indent=1), encoding, newline="\r\n")
    assert Replay.load(tmp_path / "game.json") == replay


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_save_leaves_the_old_file_whole(step, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        Replay(new("tetris")).save(path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nowhere.game\.json"):
        Replay(new("tetris")).save(tmp_path / "nowhere" / "game.json")


def test_saving_keeps_a_link_and_the_files_permissions(tmp_path):
    real, link = tmp_path / "real.json", tmp_path / "link.json"
    real.touch(0o600)
    link.symlink_to(real)
    Replay(new("tetris")).save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, len(Replay.load(real))) == (True, 0o600, 1)


def test_an_error_names_the_file(tmp_path):
    (tmp_path / "cut.json").write_text(Replay(new("tetris")).to_json()[:-9])
    with pytest.raises(FormatError, match=r"cut\.json: replay, line 1, column \d+: not JSON, or cut short"):
        Replay.load(tmp_path / "cut.json")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("left", "expected a list that starts with whole milliseconds"),
        ([-1], "expected a list that starts with whole milliseconds"),
        ([0, 5], "expected text"),
        ([0, "jump"], "'jump' is not an action of tetris"),
        ([0, "left", 1], "expected 2 entries"),
        ([0, "Placement", 0, 12], "is not offered"),
        ([0, "Placement", 0], "expected 4 entries"),
        ([0, "Placement", 0, 1.5], "must be a whole number"),
        ([0, "Pick", 0], "is not an action of tetris"),
        ([0, "board", "Q"], "row 19, column 0"),
        ([0, "load", {"game": "banana"}], "expected one of tetris"),
        ([3_600_000, "left"], "the game is over"),
        ([360_000_001], "the limit of 100 hours"),
    ],
)
def test_an_impossible_step_is_named_with_its_place(step, message):
    with pytest.raises(FormatError, match=rf"^replay\.steps\[1\].*{message}"):
        Replay.from_json(with_steps([[0, "left"], step]))


def test_a_newer_version_and_a_saved_game_are_told_apart():
    with pytest.raises(FormatError, match=r"replay\.version: format version 8 is newer"):
        Replay.from_json(replaced(with_steps([]), ["version"], 8))
    with pytest.raises(FormatError, match=r"read it with nbgames\.rules\.from_json"):
        Replay.from_json(new("tetris").to_json())


def test_limits_are_checked_before_anything_is_played():
    with pytest.raises(FormatError, match="500,001 steps; the limit is 500,000"):
        Replay.from_json(with_steps([[0, "jump"]] + [[0]] * 500_000))
    with pytest.raises(FormatError, match=r"steps\[101\].*100 hours"):
        Replay.from_json(with_steps([[0, "jump"]] + [[3_600_000]] * 101))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(30_000_000)
    with pytest.raises(FormatError, match="larger than the limit of 20,000,000 bytes"):
        Replay.load(tmp_path / "huge.json")


def test_what_could_not_be_loaded_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MAX_STEPS", 2)
    with pytest.raises(FormatError, match="3 steps; the limit is 2"):
        Replay(new("tetris"), ["left"] * 3).save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("sample", sorted(path.name for path in SAMPLE_FILES.glob("*-replay-*.json")))
@given(data=st.data())
def test_a_damaged_replay_loads_whole_or_is_refused(sample, data):
    text = data.draw(damaged_document((SAMPLE_FILES / sample).read_text()))
    try:
        replay = Replay.from_json(text)
    except FormatError:
        return
    assert Replay.from_json(replay.to_json()).final == replay.final == list(replay)[-1]
