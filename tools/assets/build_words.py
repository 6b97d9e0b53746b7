"""Build the dictionary of Falling Letters from Debian's `scowl` package, version 2020.12.07.

    apt-get download scowl && dpkg-deb -x scowl_*.deb scowl
    python tools/assets/build_words.py scowl

Saved games name the list by its version. A list with other words must get a new version, beside the old one.
"""

import argparse
import gzip
import re
import unicodedata
from pathlib import Path

HERE = Path(__file__).parent
DATA = HERE.parents[1] / "nbgames" / "rules" / "letters" / "data"
SPELLINGS = ("english", "american", "british", "variant_1")
SIZES = (10, 20, 35, 40, 50, 55, 60)  # size 70 lets abbreviations in

NOTICE = """\
english-1.txt.gz is a filtered form of SCOWL (Spell Checker Oriented Word Lists), 2020.12.07. It keeps the words of 3 to
16 letters, in capitals and without accents, leaves out those unfit for a classroom and adds a few recent ones.
The copyright file of Debian's scowl package follows, whole.

"""


def listed(name: str) -> set[str]:
    """The words of one of the two files beside this script."""
    return set(re.sub(r"#.*", "", (HERE / name).read_text("utf-8")).split())


def scowl_words(package: Path) -> set[str]:
    lists = package / "usr/share/dict/scowl"
    text = "\n".join((lists / f"{name}-words.{size}").read_text("utf-8") for name in SPELLINGS for size in SIZES)
    plain = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return {word for word in plain.split() if re.fullmatch("[a-z]{3,16}", word)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("package", type=Path, help="the unpacked scowl package")
    package = parser.parse_args().package
    words = (scowl_words(package) | listed("words-added.txt")) - listed("words-blocked.txt")
    text = "".join(f"{word.upper()}\n" for word in sorted(words))
    (DATA / "english-1.txt.gz").write_bytes(gzip.compress(text.encode("ascii"), mtime=0))
    licence = (package / "usr/share/doc/scowl/copyright").read_text("utf-8")
    (DATA / "LICENSE-SCOWL.txt").write_text(NOTICE + licence, "utf-8")
    print(f"{len(words):,} words")


if __name__ == "__main__":
    main()
