"""The fonts of a flat picture, and which of them draws which part of a text."""

import io
import re
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from PIL import ImageFont

from nbgames.pictures.pen import MONO, SERIF

NOTO = "Noto Sans"  # a family that only Pillow draws, for text that should look alike in every alphabet
FIRST_EMOJI = 0xF0000  # in our font, the code of the first in emoji.txt
AS_EMOJI = "\ufe0f"  # after a symbol such as a heart, it asks for colour

_FONT_FILES = {SERIF: "static/fonts/libre-caslon-text", MONO: "static/fonts/ibm-plex-mono"}
_IN_THOSE_FONTS = re.compile("[\0-ÿŒœ–—‘’“”•…€−]*")
_IN_PILLOWS_FONT = re.compile("[\0-\x7f©«°±·»‘’“”‹›⁄]*")
_CASLON_TO_NOTO = 770 / 714  # the heights of their capitals, which stand side by side on tiles
_STAND_INS = str.maketrans("×−", "x-")
_EMOJI, _SYMBOLS = "pictures/fonts/twemoji", "pictures/fonts/dejavu-symbols"
# A flag, or a character with its selector, keycap, skin tone or tags, and all that is joined to it.
_SIGN = re.compile("[🇦-🇿]{2}|.(?:[\ufe0e\ufe0f\u20e3🏻-🏿\U000e0020-\U000e007f]|\u200d.?)*", re.DOTALL)
_UNSEEN = re.compile("[\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]")


class Run(NamedTuple):
    """A part of a text that one font draws. An emoji has colours of its own, and is always a run by itself."""

    words: str
    font: Any
    is_emoji: bool = False

    @property
    def length(self) -> float:
        return float(self.font.getlength(self.words))


def signs(words: str) -> list[str]:
    """The characters as a reader counts them, for whom an emoji of several parts is one."""
    return _SIGN.findall(words)


def shortened(words: str, most: int) -> tuple[str, int]:
    """The words, cut to that many signs with "…" as the last, and how many they then have."""
    found = signs(words)
    return (words, len(found)) if len(found) <= most else ("".join(found[: most - 1]) + "…", most)


def runs(words: str, family: str, size: float) -> list[Run]:
    found, whole = [], max(1, round(size))
    for name, group in groupby(map(_with_font, signs(words)), itemgetter(0)):
        part = "".join(characters for _, characters in group)
        if name == _EMOJI:
            found += [Run(code, _font(name, whole), is_emoji=True) for code in part]
        elif name == _SYMBOLS:
            found.append(Run(part, _font(name, whole)))
        else:
            part = part if family in _FONT_FILES else unicodedata.normalize("NFKC", part).translate(_STAND_INS)
            found.append(Run(part, font_for(part, family, size)))
    return found


def is_symbol(character: str) -> bool:
    """Whether it is among the arrows, shapes, chess pieces, cards and the like. The fonts of letters have the minus."""
    is_among = "←" <= character <= "\u27ff" or "\u2b00" <= character <= "\u2bff" or "🀀" <= character <= "🃿"
    return is_among and character != "−" and unicodedata.category(character).startswith("S")


def _with_font(sign: str) -> tuple[str | None, str]:
    """The font of a sign that is no letter, and the characters that draw it there. An unknown sequence falls apart."""
    if sign.isascii():
        return None, sign
    codes, bare = _emoji_codes(), _UNSEEN.sub("", sign)
    whole = codes.get(sign) or codes.get(sign.replace(AS_EMOJI, ""))
    if emoji := whole or "".join(codes.get(part, "") for part in bare):
        return _EMOJI, emoji
    return _SYMBOLS if is_symbol(sign[0]) else None, bare


@cache
def _emoji_codes() -> dict[str, str]:
    listed = (files("nbgames") / "pictures/fonts/emoji.txt").read_text("utf-8").split()
    return {emoji: chr(code) for code, emoji in enumerate(listed, FIRST_EMOJI)}


def font_for(words: str, family: str, size: float) -> Any:
    """The family's own font if it has all these characters, or else one with all of Latin, Greek and Cyrillic."""
    if family != NOTO and (_IN_THOSE_FONTS if family in _FONT_FILES else _IN_PILLOWS_FONT).fullmatch(words):
        name = _FONT_FILES.get(family)
    elif family == SERIF:
        name, size = "pictures/fonts/noto-serif", size * _CASLON_TO_NOTO
    else:
        name = "pictures/fonts/noto-sans"
    return _font(name, max(1, round(size)))


@lru_cache(maxsize=64)  # each size unpacks its file anew
def _font(name: str | None, size: int) -> Any:
    """Only fonts that ship with us or with Pillow, so that no picture depends on the machine's own."""
    if name is None:
        return ImageFont.load_default(size)
    return ImageFont.truetype(io.BytesIO(_font_file(name)), size)


@cache
def _font_file(name: str) -> bytes:
    return (files("nbgames") / f"{name}.woff").read_bytes()
