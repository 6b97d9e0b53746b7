"""Which sounds each game's moves send."""

import re

import pytest

from nbgames.rules import Drop, GarbageRose, Held, Locked, Pick, RowsCleared
from nbgames.widgets import bundle
from nbgames.widgets.renderers.sounds import common_sounds
from tests.widgets.page import Page

TUNES = set(re.findall(r"^  (\w+): \(", bundle.source("core/tunes.js"), re.MULTILINE))
BANANA = {"board": "b12 c12 b12 c12 b12 c12 .", "pieces": [("post", "a", 12)], "moves": 1}


def sounds(page):
    page.flush()
    names = [effect["name"] for effect in page.effects() if effect["kind"] == "sound"]
    assert set(names) <= TUNES
    return names


@pytest.mark.parametrize(
    ("name", "options", "moves", "last_heard"),
    [
        ("banana", BANANA, [Drop(0, 0, 6)], ["lock", "merge", "rows", "end"]),
        ("mahjong", {"board": "b1 b1 b1"}, [Pick(0), Pick(1), Pick(2)], ["pick", "triple", "won"]),
    ],
)
def test_a_game_is_silent_until_its_key_turns_the_sound_on(make, name, options, moves, last_heard):
    page = Page(widget := make(name, **options))
    for move in moves:
        widget.act(move)
    assert sounds(page) == []
    page.press("restart", *(action for action, keys in widget.keymap.items() if keys == ("m",)))
    for move in moves:
        widget.act(move)
    assert sounds(page)[-len(last_heard) :] == last_heard


def test_a_well_sounds_its_turns_holds_locks_rows_and_garbage():
    events = [Locked(()), RowsCleared((18, 19), 300), Held("T"), GarbageRose(1, 0)]
    heard = {sound.name: sound.details for sound in common_sounds("rotate", events)}
    assert heard == {"turn": {}, "lock": {}, "hold": {}, "garbage": {}, "rows": {"count": 2}}
    assert heard.keys() <= TUNES
