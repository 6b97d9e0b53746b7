"""Make the flat picture's fonts of emoji and of symbols from Debian's `firefox-esr` and `fonts-dejavu-core` packages.

    apt-get download firefox-esr fonts-dejavu-core
    for package in *.deb; do dpkg-deb -x $package unpacked; done
    python tools/assets/cut_emoji.py unpacked

Firefox bundles Twemoji Mozilla 0.7.0, whose colours are layers of outlines, so it is small and Pillow can scale it.
Pillow joins a sequence such as a flag only with libraqm. So each emoji gets a private code, by its place in emoji.txt.
"""

import argparse
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

from fontTools import subset  # type: ignore[import-untyped]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-untyped]

from nbgames.pictures.lettering import AS_EMOJI, FIRST_EMOJI, is_symbol

OUT = Path(__file__).parents[2] / "nbgames" / "pictures" / "fonts"
OPTIONS = subset.Options(flavor="woff", hinting=False, notdef_outline=True, layout_features=[])

TWEMOJI = """\
twemoji.woff is Twemoji Mozilla 0.7.0 (https://github.com/mozilla/twemoji-colr). tools/assets/cut_emoji.py has given
its emoji other character codes, and has not changed their art.

The art is from Twemoji (https://github.com/twitter/twemoji). Copyright (c) 2018 Twitter, Inc and other contributors.
It is licensed under Creative Commons Attribution 4.0 International (CC BY 4.0), and comes without warranties:
https://creativecommons.org/licenses/by/4.0/legalcode
"""
DEJAVU = """\
dejavu-symbols.woff is the arrows, shapes, chess pieces, cards and other symbols of DejaVu Sans 2.37, cut by
tools/assets/cut_emoji.py.

"""


def cut_symbols(source: Path) -> set[str]:
    """Returns those that it has. A wide symbol is left out, since a browser shows that as an emoji."""
    font = subset.load_font(source, OPTIONS)
    kept = {each for each in map(chr, font.getBestCmap()) if is_symbol(each) and east_asian_width(each) != "W"}
    _save(font, "dejavu-symbols", unicodes=[*map(ord, kept)])
    return kept


def cut_emoji(source: Path, symbols: set[str]) -> None:
    """A character that is also a letter or a symbol is listed with the selector that asks for its emoji."""
    font = subset.load_font(source, OPTIONS)
    characters = {glyph: chr(code) for code, glyph in font.getBestCmap().items()}
    emoji = {
        each + AS_EMOJI if each in symbols or each < "←" else each: glyph
        for glyph, each in characters.items()
        if glyph in font["COLR"].ColorLayers and not each.isascii()
    }
    for first, ligatures in font["GSUB"].table.LookupList.Lookup[0].SubTable[0].ligatures.items():
        for ligature in ligatures:
            sequence = "".join(characters[glyph] for glyph in [first, *ligature.Component])
            emoji[sequence.replace(AS_EMOJI, "")] = ligature.LigGlyph
    for glyph in emoji.values():
        font["glyf"][glyph] = _square(font)
    listed = sorted(emoji)
    lines = (" ".join(listed[start : start + 40]) + "\n" for start in range(0, len(listed), 40))
    (OUT / "emoji.txt").write_text("".join(lines), "utf-8")
    [table] = font["cmap"].tables = [next(table for table in font["cmap"].tables if table.format == 12)]
    table.cmap = {code: emoji[each] for code, each in enumerate(listed, FIRST_EMOJI)}
    _save(font, "twemoji", unicodes=table.cmap)


def _square(font: Any) -> Any:
    """Pillow measures an emoji by its plain outline, which it never draws, and which Twemoji leaves empty."""
    side, top, bottom = font["head"].unitsPerEm, font["head"].yMax, font["head"].yMin
    pen = TTGlyphPen(None)
    pen.moveTo((0, bottom))
    for corner in (0, top), (side, top), (side, bottom):
        pen.lineTo(corner)
    pen.closePath()
    (square := pen.glyph()).recalcBounds(None)
    return square


def _save(font: Any, name: str, unicodes: Any) -> None:
    cutter = subset.Subsetter(OPTIONS)
    cutter.populate(unicodes=unicodes)
    cutter.subset(font)
    subset.save_font(font, OUT / f"{name}.woff", OPTIONS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("packages", type=Path, help="the folder into which both packages are unpacked")
    usr = parser.parse_args().packages / "usr"
    symbols = cut_symbols(usr / "share/fonts/truetype/dejavu/DejaVuSans.ttf")
    cut_emoji(usr / "lib/firefox-esr/fonts/TwemojiMozilla.ttf", symbols)
    terms = (usr / "share/doc/fonts-dejavu-core/copyright").read_text("utf-8")
    (OUT / "LICENSE-DejaVu.txt").write_text(DEJAVU + terms[terms.index("Copyright:") : terms.index("\nFiles: debian")])
    (OUT / "LICENSE-Twemoji.txt").write_text(TWEMOJI)


if __name__ == "__main__":
    main()
