"""Cut the flat picture's Latin, Greek and Cyrillic fonts from Debian's `fonts-noto-core` package, version 20201225.

    apt-get download fonts-noto-core && dpkg-deb -x fonts-noto-core_*.deb noto
    python tools/assets/cut_fonts.py noto

Noto's licence reserves no name, so the cuts keep theirs.
"""

import argparse
import unicodedata
from pathlib import Path

from fontTools import subset  # type: ignore[import-untyped]

OUT = Path(__file__).parents[2] / "nbgames" / "pictures" / "fonts"
FONTS = {"noto-sans": "NotoSans-Regular", "noto-serif": "NotoSerif-Regular"}
SIGNS = (*range(0x20, 0x100), *range(0x2B9, 0x370), *range(0x2010, 0x2027), *map(ord, "‹›⁄€™−№"))

NOTICE = """\
noto-sans.woff and noto-serif.woff are the Latin, Greek and Cyrillic letters and the common signs of Noto Sans and
Noto Serif, cut by tools/assets/cut_fonts.py.

Copyright 2010, 2012-2020 Google Inc. Copyright 2015-2020 Google LLC.
This Font Software is licensed under the SIL Open Font License, Version 1.1.

"""


def is_wanted(character: str) -> bool:
    return character.isalpha() and unicodedata.name(character, "").startswith(("LATIN", "GREEK", "CYRILLIC"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package", type=Path, help="the unpacked fonts-noto-core package")
    package = parser.parse_args().package
    OUT.mkdir(exist_ok=True)
    options = subset.Options(flavor="woff", hinting=False, notdef_outline=True, layout_features=["ccmp", "mark"])
    for name, source in FONTS.items():
        font = subset.load_font(package / f"usr/share/fonts/truetype/noto/{source}.ttf", options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes=[code for code in font.getBestCmap() if code in SIGNS or is_wanted(chr(code))])
        cutter.subset(font)
        subset.save_font(font, OUT / f"{name}.woff", options)
    licence = (OUT.parent / "mahjong/faces/LICENSE-Noto.txt").read_text("utf-8")  # the same text serves every Noto
    (OUT / "LICENSE-Noto.txt").write_text(NOTICE + licence[licence.index("-----") :], "utf-8")


if __name__ == "__main__":
    main()
