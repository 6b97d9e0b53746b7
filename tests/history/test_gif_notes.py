"""Notes and marks in a GIF."""

import pytest
from PIL import Image, ImageSequence

from nbgames import Replay
from nbgames.agents import Decision
from nbgames.history import gif
from nbgames.pictures.captions import MOST_LINES, wrapped
from tests.own.students import Counting

SIZE = Counting().to_image().size


@pytest.fixture
def frames_of(tmp_path):
    def frames(actions, **options):
        Replay(Counting(), actions).to_gif(tmp_path / "game.gif", **options)
        with Image.open(tmp_path / "game.gif") as image:
            return [frame.convert("RGB") for frame in ImageSequence.Iterator(image)]

    return frames


def has_green(frame):
    return any(red < 40 and green > 220 and blue < 40 for _, (red, green, blue) in frame.getcolors())


def test_a_note_stands_under_the_position_in_which_it_was_made(frames_of):
    frames = frames_of(["add", Decision("add", "short"), Decision("add", "long " * 900), "add"])
    assert {frame.size for frame in frames} == {frames[0].size}
    bands = [frame.crop((0, SIZE[1], SIZE[0], frame.height - 4)).convert("L") for frame in frames]
    ink = [sum(band.histogram()[128:]) for band in bands]
    assert ink[0] == ink[3] == 0 < ink[1] < ink[2]


@pytest.mark.slow
def test_a_mark_keeps_its_colour_even_if_only_one_frame_has_it(frames_of):
    frames = frames_of(["add", Decision("add", marks={(1, 2): "#00ff00"}), *["add"] * 13])
    assert [number for number, frame in enumerate(frames) if has_green(frame)] == [1]
    assert frames[0].size == SIZE


def test_without_notes_a_gif_is_only_the_pictures(tmp_path):
    replay = Replay(Counting(), ["add", Decision("add", " \n", values={"add": 1})])
    replay.to_gif(tmp_path / "game.gif", fps=10)
    assert (tmp_path / "game.gif").read_bytes() == gif.animate(lambda at: replay[at].to_image(), range(3), 100, False)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("one two three four", ["one two", "three four"]),
        ("one\n\ntwo\tthree\0", ["one", "two three"]),
        ("m" * 7, ["mmmmm", "mm"]),
        ("🎉 да → ν", ["🎉 да → ν"]),
        ("👩‍🚀" * 6, ["👩‍🚀" * 5, "👩‍🚀"]),
        ("a\n" * MOST_LINES, ["a"] * MOST_LINES),
        ("a\n" * 99, ["a"] * (MOST_LINES - 1) + ["a …"]),
    ],
)
def test_a_note_is_wrapped_and_a_cut_is_shown(text, lines):
    assert wrapped(text, 80) == lines
