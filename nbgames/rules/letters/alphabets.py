"""How letters become tiles: their capitals, and the scripts that tiles cannot spell."""

import re
import unicodedata
from collections.abc import Sequence

from nbgames.rules.errors import short_repr

# No capital has the accents of ΐ or ῆ built in, and the stress mark of a Russian primer is no part of the spelling.
_LOOSE_ACCENTS = re.compile(r"(?<=[\u0386-\u03ab\u1f00-\u1fff])[\u0300-\u036f]+|(?<=[\u0400-\u04ff])[\u0300\u0301]")
_TURKISH = re.compile("[ıİğĞ]")


def capitals(text: str) -> str:
    """`text` as tiles show it: in capitals, with each accent joined to its letter."""
    if text.isascii():
        return text.upper()
    return _LOOSE_ACCENTS.sub("", unicodedata.normalize("NFKC", text.casefold().upper()))


def in_capitals(words: Sequence[str], doubts: list[str]) -> list[str]:
    """A list's words in capitals. In Turkish and Azeri that of i is İ, and only the whole list shows the language."""
    if not _TURKISH.search("".join(words)):
        return list(map(capitals, words))
    turkish = dict.fromkeys(filter(_TURKISH.search, words))
    others = [word for word in words if "i" in word and word not in turkish]
    # A few Turkish names may be in a list of any language, so they count for less.
    is_turkish = len(turkish) * (2 if all(map(str.istitle, turkish)) else 10) > len(others)
    if not is_turkish:
        doubts.append(
            f"{short_repr(next(iter(turkish)))} looks Turkish but the whole list does not, so the i of words such as "
            f"{short_repr(others[0])} became I; write them in capitals to choose between I and İ"
        )
    return [capitals(word.replace("i", "İ") if is_turkish or word in turkish else word) for word in words]


def script_fault(word: str) -> str | None:
    """Why a row of tiles cannot spell this word, if its script is the cause."""
    if word.isascii() or max(word) < "\u0300" or (word.isalpha() and max(word) < "\u0590"):
        return None
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in word):
        return "the game reads from left to right, and cannot play a script that runs from right to left"
    if any(map(str.isalpha, word)) and any(unicodedata.category(sign).startswith("M") for sign in word):
        return "a tile holds one letter, and cannot hold the vowel signs or marks that join it"
    return None
