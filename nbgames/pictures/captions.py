"""An agent's notes under the frames of a GIF."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import islice

from PIL import Image, ImageDraw

from nbgames.pictures.pillow import is_emoji, plain, widest_font
from nbgames.pictures.sizes import common_size, fitted

MOST_LINES = 5
BACKGROUND, INK = "#151a28", "#e8eefc"
_LINE, _MARGIN = 20, 12
_FINE = 3  # Pillow puts each letter on a whole pixel, so the text is drawn this much larger and scaled down
_TYPE = 15 * _FINE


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
            mask = Image.new("L", (picture.width * _FINE, (_LINE + _MARGIN) * _FINE))
            ImageDraw.Draw(mask).text((_MARGIN * _FINE, mask.height // 2), line, 255, widest_font(_TYPE), "lm")
            image.paste(INK, (0, picture.height + _MARGIN // 3 + row * _LINE), mask.reduce(_FINE))
        return image


def wrapped(text: str, room: float) -> list[str]:
    """The text in lines that are at most `room` pixels wide. If it needs too many, the last one ends in "…"."""
    paragraphs = (" ".join(_drawable(line).split()) for line in text.splitlines())
    lines = list(islice((line for words in paragraphs for line in _lines(words, room)), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        last = lines[MOST_LINES - 1]
        lines[MOST_LINES - 1 :] = [f"{last[: _fitting(last, room - _length(' …'))]} …"]
    return lines


def _drawable(line: str) -> str:
    """A dot stands for an emoji, as it does on the board, and what has no shape of its own is left out."""
    return "".join(
        "•" if is_emoji(character) else character
        for character in plain(line.replace("→", "->").replace("←", "<-"))
        if character == "\t" or (unicodedata.category(character) not in ("Cc", "Cf") and character != "\ufe0f")
    )


def _lines(words: str, room: float) -> Iterator[str]:
    while words:
        end = _fitting(words, room)
        if end < len(words) and " " in words[: end + 1]:
            end = words.rindex(" ", 0, end + 1)
        yield words[:end]
        words = words[end:].lstrip()


def _fitting(words: str, room: float) -> int:
    """How many of the first characters fit, and at least one."""
    lengths = range(1, min(len(words), int(room) // 3) + 1)
    return max(1, bisect_right(lengths, room, key=lambda length: _length(words[:length])))


def _length(words: str) -> float:
    return float(widest_font(_TYPE).getlength(words)) / _FINE
