"""An agent's notes under the frames of a GIF."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice

from PIL import Image

from nbgames.pictures.lettering import NOTO, runs, signs
from nbgames.pictures.pen import Box, Pen
from nbgames.pictures.pillow import stamp
from nbgames.pictures.sizes import common_size, fitted
from nbgames.pictures.sprites import Sprite

MOST_LINES = 5
BACKGROUND, INK = "#151a28", "#e8eefc"
_LINE, _MARGIN = 20, 12
_TYPE = 15


class Captions:
    """A band under pictures like the `samples`. It has room for the longest of the `texts`, so all have one size."""

    def __init__(self, texts: Iterable[str], samples: Iterable[Image.Image]) -> None:
        self._size = common_size(samples)
        self._lines = {text: wrapped(text, self._size[0] - 2 * _MARGIN) for text in set(texts)}
        self._rows = max(map(len, self._lines.values()), default=0)

    def under(self, picture: Image.Image, text: str) -> Image.Image:
        """The picture with one of the texts below it. If all of them are blank, there is no band."""
        picture = fitted(picture, self._size)
        if not self._rows:
            return picture
        image = Image.new("RGB", (picture.width, picture.height + self._rows * _LINE + 2 * _MARGIN), BACKGROUND)
        image.paste(picture)
        for row, line in enumerate(self._lines[text]):
            box = Box(0, picture.height + _MARGIN // 3 + row * _LINE, picture.width, _LINE + _MARGIN)
            stamp(image, [Sprite(_line, box, (line,))])
        return image


def _line(pen: Pen, width: float, height: float, line: str) -> None:
    pen.text(line, _MARGIN, height / 2, _TYPE, INK, align="left", family=NOTO, weight=400)


def wrapped(text: str, room: float) -> list[str]:
    """The text in lines that are at most `room` pixels wide. If it needs too many, the last one ends in "…"."""
    paragraphs = (" ".join(_drawable(line).split()) for line in text.splitlines())
    lines = list(islice((line for words in paragraphs for line in _lines(words, room)), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        last = lines[MOST_LINES - 1]
        lines[MOST_LINES - 1 :] = [f"{last[: _fitting(last, room - _length(' …'))]} …"]
    return lines


def _drawable(line: str) -> str:
    """What has no shape of its own is left out, unless it holds an emoji together."""
    return "".join(sign for sign in signs(line) if sign == "\t" or unicodedata.category(sign[0]) not in ("Cc", "Cf"))


def _lines(words: str, room: float) -> Iterator[str]:
    while words:
        end = _fitting(words, room)
        if end < len(words) and " " in words[: end + 1]:
            end = words.rindex(" ", 0, end + 1)
        yield words[:end]
        words = words[end:].lstrip()


def _fitting(words: str, room: float) -> int:
    """How many of the first characters fit, and at least one sign."""
    ends = list(accumulate(map(len, signs(words)[: max(1, int(room) // 3)])))
    return ends[max(1, bisect_right(ends, room, key=lambda end: _length(words[:end]))) - 1]


def _length(words: str) -> float:
    """Pillow puts each letter on a whole pixel, so it is measured in larger type, as the pen draws it."""
    return sum(run.length for run in runs(words, NOTO, 3 * _TYPE)) / 3
