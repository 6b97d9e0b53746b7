"""Looking through a replay, and writing it as a GIF."""

import pickle

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat

from nbgames import Replay
from nbgames.history import History
from nbgames.history.record import CHECKPOINT_EVERY, Step
from nbgames.rules import IllegalActionError
from tests.games import each_game, new, play_mixed, play_moves


def wiggle(count):
    return Replay(new("tetris"), ["left", "right"] * (count // 2))


def frames(path):
    with Image.open(path) as gif:
        return [(frame.convert("RGB"), frame.info["duration"]) for frame in ImageSequence.Iterator(gif)]


def difference(image, other):
    return max(ImageStat.Stat(ImageChops.difference(image, other)).mean)


@each_game
def test_a_replay_holds_the_start_and_the_position_after_each_action(name):
    game = new(name)
    positions, actions = [game.copy()], []
    while len(actions) < 20 and (made := play_moves(game, 1, ticks=False)):
        actions += made
        positions.append(game.copy())
    replay = Replay(positions[0], actions)
    assert list(replay) == replay[:] == [replay[index] for index in range(len(replay))] == positions
    assert replay.final == replay[-1] == replay[np.int64(len(actions))] == game
    assert pickle.loads(pickle.dumps(replay)) == replay


@each_game
def test_playing_on_changes_no_replay(name):
    history = History(new(name))
    play_mixed(history, 10)
    replay = history.replay()
    text = replay.to_json()
    for game in (replay[0], replay.final, *replay):
        play_moves(game, 1)
    history.undo()
    play_moves(history, 2)
    assert replay.to_json() == text


def test_only_time_that_shows_adds_a_position():
    history = History(new("tetris", pieces="I"))
    for _ in range(100):
        history.advance(17)
    history.act("left")
    assert [game.piece.cells[0] for game in history.replay()] == [(1, 3), (2, 3), (3, 3), (3, 2)]


def test_a_seek_in_a_long_game_plays_only_a_few_steps(monkeypatch):
    replay, applied, apply = wiggle(10_000), [], Step.apply
    monkeypatch.setattr(Step, "apply", lambda step, *rest: applied.append(step) or apply(step, *rest))
    assert replay[9_999].piece == replay[1].piece != replay[0].piece
    assert 0 < len(applied) <= CHECKPOINT_EVERY


def test_a_position_that_is_not_there_is_refused():
    for index in (3, -4):
        with pytest.raises(IndexError, match="positions 0 to 2"):
            wiggle(2)[index]
    with pytest.raises(TypeError, match="whole number"):
        wiggle(2)[1.0]


def test_bad_arguments_are_named():
    with pytest.raises(IllegalActionError, match=r"actions\[1\]: 'jump'"):
        Replay(new("tetris"), ["left", "jump"])
    with pytest.raises(TypeError, match="a list of actions"):
        Replay(new("tetris"), "left")
    with pytest.raises(TypeError, match="expected a rules game"):
        Replay("game.json")


def test_a_replay_describes_itself():
    assert repr(wiggle(2000)) == "<Replay of tetris: 2,001 positions, score 0, playing>"


@each_game
def test_a_gif_shows_each_position_in_true_colours_and_rests_on_the_last(name, tmp_path, capsys):
    replay = Replay(new(name), play_moves(new(name), 3))
    replay.to_gif(tmp_path / "game.gif", fps=5)
    images, durations = zip(*frames(tmp_path / "game.gif"), strict=True)
    assert durations == (200, 200, 200, 2000)
    pictures = [game.to_image() for game in replay]
    for index, image in enumerate(images):
        differences = [difference(image, picture) for picture in pictures]
        assert differences[index] == min(differences) < 4
    assert capsys.readouterr().err == ""


def test_a_long_gif_is_thinned_out_and_shows_its_progress(tmp_path, capsys):
    wiggle(1000).to_gif(tmp_path / "game.gif", max_frames=100)
    with Image.open(tmp_path / "game.gif") as gif:
        assert gif.n_frames == 100
    assert "100/100" in capsys.readouterr().err


def test_a_gif_can_show_a_part(tmp_path):
    wiggle(10).to_gif(tmp_path / "part.gif", start=-3)
    wiggle(0).to_gif(tmp_path / "still.gif")
    assert [len(frames(tmp_path / name)) for name in ("part.gif", "still.gif")] == [3, 1]


@pytest.mark.parametrize("options", [{"fps": 0}, {"fps": "8"}, {"fps": float("nan")}, {"start": 9}, {"max_frames": 1}])
def test_a_bad_gif_option_is_named(options, tmp_path):
    with pytest.raises(ValueError, match=next(iter(options))):
        wiggle(2).to_gif(tmp_path / "game.gif", **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["game.mp4", "game.gif.png", "game"])
def test_a_gif_is_refused_any_other_name(name, tmp_path):
    with pytest.raises(ValueError, match=f"must end with .gif, and .*{name}' does not"):
        wiggle(2).to_gif(tmp_path / name)
    assert not list(tmp_path.iterdir())
