"""The flat picture draws emoji in colour and symbols in the pen's, from the bundled fonts alone."""

import numpy as np
import pytest
from PIL import Image, ImageFont

from nbgames.pictures.captions import Captions
from nbgames.pictures.lettering import runs, shortened
from nbgames.pictures.pen import SANS
from nbgames.pictures.pillow import PillowPen
from tests.own.students import variant

EMOJI = ["🍎", "♥️", "👍", "👍🏽", "👩", "👩‍🚀", "👨‍👩‍👧‍👦", "🇯🇵", "🇯🇲", "🏳️‍🌈", "1️⃣", "⭐"]
SYMBOLS = [*"♔♚♞♟♠♥♦♣🂡⚄✓✗→★⌫", "♤\ufe0e"]
BOX = "\u4e00"  # no font here has it


def drawn(words):
    pen = PillowPen(Image.new("RGBA", (60, 30)), 1, 0j)
    pen.text(words, 30, 15, 18, "#000000", weight=400)
    return pen.image


def is_colorful(image):
    return np.ptp(np.asarray(image.convert("RGBA"))[..., :3], axis=2).max() > 100


def test_each_emoji_is_one_picture_of_its_own_in_colour():
    pictures = [drawn(emoji) for emoji in EMOJI]
    assert all(map(is_colorful, pictures))
    assert len({picture.tobytes() for picture in pictures}) == len(EMOJI)
    assert all(picture.getbbox()[2] - picture.getbbox()[0] <= 21 for picture in pictures)


def test_a_sequence_needs_no_libraqm():
    [run] = runs("👨‍👩‍👧‍👦", SANS, 20)
    assert run.font.font_variant(layout_engine=ImageFont.Layout.BASIC).getlength(run.words) == 20


def test_symbols_have_the_colour_of_the_pen():
    pictures = [drawn(symbol) for symbol in [*SYMBOLS, BOX, ""]]
    assert not any(map(is_colorful, pictures))
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)


@pytest.mark.parametrize(("words", "same"), [("🐱‍👤", "🐱👤"), ("🍎\ufe0f", "🍎"), ("a\ufe0f\u200d", "a")])
def test_what_joins_or_selects_nothing_is_left_out(words, same):
    assert drawn(words).tobytes() == drawn(same).tobytes()


def test_a_long_label_is_not_cut_inside_an_emoji():
    assert shortened("🇯🇵👩‍🚀👍🏽ab", 4) == ("🇯🇵👩‍🚀👍🏽…", 4)


def test_labels_titles_captions_marks_and_notes_show_emoji():
    def picture(cell="🍎", name="🍎", caption="🍎", mark="🍎", note="🍎"):
        game = variant(name=name, cell=lambda *_: cell, caption=lambda self: caption)(1)
        image = game.to_image({(0, 0): mark})
        return Captions([note], [image]).under(image, note).tobytes()

    pears = [picture(**{part: "🍐"}) for part in ("cell", "name", "caption", "mark", "note")]
    assert len({picture(), *pears}) == 6
