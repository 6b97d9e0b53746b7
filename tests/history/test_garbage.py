"""What a history makes of garbage, of a hold, and of time in a game with no clock."""

import json
from pathlib import Path

import pytest
from PIL import Image

from nbgames import agents
from nbgames.history import History, Replay
from nbgames.history.player import PlayerHistory
from nbgames.history.replay import record_of
from nbgames.rules import (
    BananaGame,
    BlockDropGame,
    FormatError,
    GameOver,
    GarbageRose,
    IllegalActionError,
    Placement,
    TetrisGame,
    from_json,
)

SAMPLE_FILES = Path(__file__).parents[1] / "samples"


def raced():
    """A player's game in a small well, with a hold, and with garbage between two pieces and under a falling one."""
    history = PlayerHistory(TetrisGame(1, rows=10, columns=6, preview=3, bag=True, hold=True))
    history.play("left", None)
    history.play("hold", None)
    history.pass_time(900)
    history.play("hard_drop", None)
    history.add_garbage(2, 5)
    history.play("hold", None)
    history.pass_time(1000)
    history.add_garbage(1, 0)
    history.play("right", None)
    history.play("hard_drop", None)
    return history


def test_garbage_is_recorded_as_neither_help_nor_an_action():
    history = raced()
    replay = history.replay()
    assert (replay.assists, replay.final, replay.duration_ms) == ({}, history.game, 1900)
    assert replay.actions == ["left", "hold", "hard_drop", "hold", "right", "hard_drop"]
    record = record_of(replay)
    assert not any(step.sets_up for step in record.steps)
    events = [event for index in range(len(record.steps)) for event in record.events(index)]
    assert [event for event in events if isinstance(event, GarbageRose)] == [GarbageRose(2, 5), GarbageRose(1, 0)]


def test_the_samples_with_house_rules_and_garbage_open_and_are_written_alike():
    replay = raced().replay()
    text = (SAMPLE_FILES / "tetris-replay-7.json").read_text()
    assert (Replay.from_json(text), replay.to_json()) == (replay, text.strip())
    assert from_json((SAMPLE_FILES / "tetris-game-5.json").read_text()) == replay[7]
    for start in range(len(replay)):
        assert Replay.from_json(replay.to_json(start=start)).final == replay.final


def test_only_a_file_that_needs_the_newest_version_has_it():
    history = History(TetrisGame(1, rows=20, preview=1))
    saved = json.loads(history.replay().to_json())
    assert (saved["version"], saved["start"]["version"]) == (6, 4)
    history.add_garbage(1, 0)
    assert json.loads(history.replay().to_json())["version"] == 7
    saved = json.loads(Replay(TetrisGame(1, ghost=True)).to_json())
    assert (saved["version"], saved["start"]["version"]) == (7, 5)


@pytest.mark.parametrize(
    ("game", "step", "complaint"),
    [
        (TetrisGame(1, columns=4), [0, "garbage", 1, 4], "hole must be at most 3"),
        (TetrisGame(1), [0, "garbage", 0, 4], "expected a number from 1"),
        (TetrisGame(1), [0, "garbage", 1], "expected 4 entries"),
        (BananaGame(1), [0, "garbage", 1, 4], "BananaGame takes no garbage"),
    ],
)
def test_impossible_garbage_in_a_file_is_named_with_its_place(game, step, complaint):
    with pytest.raises(FormatError, match=rf"replay\.steps\[0\].*{complaint}"):
        Replay.from_json(json.dumps(json.loads(Replay(game).to_json()) | {"steps": [step]}))


def test_each_move_among_holds_and_garbage_plays_again_from_its_before():
    moves = raced().replay().moves
    assert [move.action for move in moves] == ["hold", Placement(0, 1), "hold", Placement(0, 2)]
    for move in moves:
        again = move.before.after(move.action)
        assert (again.board, again.piece, again.held) == (move.after.board, move.after.piece, move.after.held)


def test_the_moves_of_a_game_with_holds_lead_to_its_end():
    start = BlockDropGame(2, hold=True)
    replay = Replay(start, ["hold", "hold", "left", "hard_drop", "rotate", "hold", "right", "hard_drop"])
    assert Replay(start, [move.action for move in replay.moves]).final == replay.final
    assert (len(replay.moves), replay.final.moves_made) == (4, 2)


def test_undo_takes_back_garbage_and_a_hold_one_at_a_time():
    history, seen = History(TetrisGame(1, hold=True)), []
    for change in ["hard_drop", (2, 3), "hold", "hard_drop", (20, 0)]:
        seen.append(history.game.copy())
        events = history.act(change) if isinstance(change, str) else history.add_garbage(*change)
    assert events == [GarbageRose(20, 0), GameOver("lost", "topped_out")]
    end = history.game.copy()
    assert [history.undo() and history.game.copy() for _ in seen] == seen[::-1]
    while history.redo():
        pass
    assert history.game == end == Replay.from_json(history.replay().to_json()).final


def test_garbage_that_is_refused_or_has_no_rows_is_not_recorded():
    history = History(TetrisGame(1))
    assert history.add_garbage(0, 3) == []
    with pytest.raises(ValueError, match="hole must be at most 9"):
        history.add_garbage(1, 10)
    with pytest.raises(IllegalActionError, match="takes no garbage"):
        History(BananaGame(1)).add_garbage(1, 0)
    assert (len(history.replay()), history.can_undo) == (1, False)


def test_a_game_with_no_clock_records_its_time_until_it_is_over():
    history = History(BananaGame(1, moves=2))
    for ms in (1500, 2500):
        history.advance(ms)
        history.act(history.game.legal_actions()[0])
    history.advance(9000)
    replay = Replay.from_json(history.replay().to_json())
    assert (len(replay), replay.duration_ms, [move.ms for move in replay.moves]) == (3, 4000, [1500, 2500])


def test_a_replay_with_garbage_is_reviewed_and_published(tmp_path):
    replay = raced().replay()
    review = agents.review(replay, progress=False)
    assert [row.action for row in review.rows] == [move.action for move in replay.moves]
    assert "4 moves" in review.to_html()
    replay.to_gif(tmp_path / "race.gif", start=5, stop=8)
    with Image.open(tmp_path / "race.gif") as gif:
        assert gif.n_frames == 3
