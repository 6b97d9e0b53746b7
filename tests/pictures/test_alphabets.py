"""The flat picture draws Latin, Greek and Cyrillic letters, wherever it has text."""

import unicodedata

import pytest
from PIL import Image

from nbgames.pictures.lettering import _font, font_for
from nbgames.pictures.pen import MONO, SANS, SERIF
from nbgames.pictures.pillow import PillowPen
from nbgames.rules import LettersGame

BOX = "\u4e00"  # no font here has it
LETTERS = [
    letter
    for letter in map(chr, range(0x2000))
    if letter.isalpha() and unicodedata.name(letter, "").startswith(("LATIN", "GREEK", "CYRILLIC"))
]


def drawn(words, family):
    pen = PillowPen(Image.new("RGBA", (40, 40)), 1, 0j)
    pen.text(words, 20, 20, 18, "#000000", family=family, weight=400)
    return pen.image.tobytes()


@pytest.mark.parametrize("family", [SANS, SERIF, MONO], ids=["sans", "serif", "mono"])
def test_no_letter_is_a_box_or_a_blank(family):
    def is_missing(letter):
        font = font_for(letter, family, 18)
        mask = bytes(font.getmask(letter))
        return not any(mask) or mask == bytes(font.getmask(BOX))

    assert is_missing(BOX)
    assert list(filter(is_missing, LETTERS)) == []


@pytest.mark.parametrize("family", [SANS, SERIF, MONO], ids=["sans", "serif", "mono"])
def test_accents_are_drawn(family):
    letters = "EÉÈĘIİLŁSŞЖЙИΦΪ"
    assert len({drawn(letter, family) for letter in letters}) == len(letters)


def test_a_loose_accent_joins_its_letter():
    assert drawn("e\u0301", SANS) == drawn("é", SANS)


def test_plain_text_keeps_its_own_font():
    assert font_for("Score 1,024", SANS, 18) is _font(None, 18)
    assert font_for("CAFÉ", SERIF, 18).getname()[0] == "Libre Caslon Text"


def test_each_tile_and_each_label_has_its_own_picture():
    tiles = [LettersGame(0, board=letter + "." * 9).to_image() for letter in "ЖΦŁŞ"]
    labels = [LettersGame(0).to_image({(9, 0): label}) for label in "жφłşs"]
    assert len({image.tobytes() for image in tiles + labels}) == 9
