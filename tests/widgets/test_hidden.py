"""The page is sent nothing hidden: two games that differ only in what a player cannot see send the very same."""

import json
import re
from unittest import mock

import comm
import pytest

from nbgames import GridGame, Puzzles, Replay, registry, rules
from nbgames.widgets.connection.publisher import Publisher
from tests.games import new
from tests.widgets.page import Page

MODEL_ID = re.compile(r"(?<![0-9a-f])[0-9a-f]{32}(?![0-9a-f])")


class Mines(GridGame):
    """Open cells, but no mine."""

    rows = columns = 3

    def setup(self, mine):
        self.mine, self.opened = mine, set()

    def actions(self):
        return [(row, column) for row in range(3) for column in range(3) if (row, column) not in self.opened]

    def apply(self, cell):
        self.opened.add(cell)
        if cell == self.mine:
            self.lose()

    def cell(self, row, column):
        return None if (row, column) in self.opened else "grey"


def dealt(name):
    game = new(name)
    return game, game.sample_hidden(8)


def given(name, option, first, second, **options):
    return new(name, 1, **{option: first}, **options), new(name, 2, **{option: second}, **options)


def spelling():
    """The same letters are falling, of other words; and the rest of the lists differ in all but their lengths."""
    first = new("letters", spell=["listen", "pond", "friend"])
    second = json.loads(new("letters", 8, spell=["silent", "lamp", "school"]).to_json())
    saved = json.loads(first.to_json())
    second |= {"piece": saved["piece"], "next": saved["next"]}
    second["practice"]["pieces"] = saved["practice"]["pieces"]
    return first, rules.from_json(json.dumps(second))


STEER = ["left", "rotate", "shuffle", "soft_drop"]
SHOWN, ROW = [("single", "a", 12)] * 4, "b16 . . . . . ."

# A pair of games, their settings, and keys or cells that bring none of the difference into sight.
CASES = {
    **{f"dealt {name}": (lambda name=name: dealt(name), {}, STEER) for name in ("blockdrop", "tetris", "letters")},
    "dealt banana": (lambda: dealt("banana"), {}, ["piece_1", "left", "hint"]),
    "dealt mahjong": (lambda: dealt("mahjong"), {}, ["right", "right", "right", "down", "hint"]),
    "blockdrop": (lambda: given("blockdrop", "pieces", "IOT", "IOS"), {}, ["hard_drop", "hint", "undo"]),
    "tetris": (lambda: given("tetris", "pieces", "IOTL", "IOTS"), {}, ["hard_drop", "hint", "undo"]),
    "letters": (
        lambda: given("letters", "pieces", ["DATE", "XZ", "QQ", "AB"], ["DATE", "XZ", "QQ", "CD"]),
        {},
        ["hard_drop"],
    ),
    "banana": (
        lambda: given("banana", "pieces", [*SHOWN, ("single", "b", 16)], [*SHOWN, ("pair", "c", 32)], board=ROW),
        {},
        ["piece_1", "place"],
    ),
    "mahjong to its end": (
        lambda: given(
            "mahjong", "board", "b1/d2/c3 d2/b1 b1/d2/c3 c3", "d2/d2/c3 b1/b1 b1/d2/c3 c3", tray_size=3, time_limit=1
        ),
        {"assists": False},
        ["right", "pick"],
    ),
    "spelling": (spelling, {"hide_words": True, "assists": False}, STEER),
    "own": (lambda: (Mines(1, mine=(0, 0)), Mines(2, mine=(2, 2))), {}, [(1, 1), (1, 2)]),
}


def traffic(show, keys=()):
    """All that a widget and its children send from their opening on, their display data and their saved state."""
    heard = []
    registry.OWN.widget_class()  # ipycanvas opens a widget of its own when it is first imported

    class Wire(comm.base_comm.BaseComm):
        def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
            heard.append(repr((self.comm_id, msg_type, data, metadata, [bytes(each) for each in buffers or ()])))

    with (
        mock.patch.object(comm, "create_comm", Wire),
        mock.patch.object(Publisher, "request", lambda self, at_once=False: self._flush()),  # so no thread does
        mock.patch("tests.widgets.page._numbers", iter(range(1000))),
    ):
        shown = show()
        heard.append(repr(shown._repr_mimebundle_()))
        widget = getattr(shown, "game", shown)
        page = Page(widget, attach=False)
        del widget._send
        page.report(first=True)
        page.send("sheets", sizes={}, ratio=1, whole=True)
        page.send("focus")
        for key in keys:
            if isinstance(key, str):
                page.press(key)
            else:
                page.send("tap", row=key[0], column=key[1])
            page.wait(100)
        page.wait(1000)
        if widget.status == "playing" and widget.position is None:
            page.send("download", warned=False)
        page.report(flat=True)
        heard.append(repr(shown._repr_mimebundle_()))
        heard.append(repr(widget.get_state()))
        assert widget.error is None
        shown.close()
    numbers = {}
    return [MODEL_ID.sub(lambda found: str(numbers.setdefault(found[0], len(numbers))), text) for text in heard]


def differences(first, second):
    """Where two lists of long texts part, briefly."""
    assert len(first) == len(second)
    for one, other in zip(first, second, strict=True):
        if one != other:
            at = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0)
            yield one[max(0, at - 60) : at + 60], other[max(0, at - 60) : at + 60]


@pytest.mark.parametrize("case", CASES)
def test_two_games_that_look_alike_send_the_same(case):
    pair, settings, keys = CASES[case]
    games = pair()
    assert games[0] != games[1]
    sent = [traffic(lambda game=game: game.widget(**settings), keys) for game in games]
    assert list(differences(*sent)) == []
    assert {"image/png", "_frame"} < set(re.findall(r"image/png|_frame|CanvasManagerModel|SceneModel", str(sent[0])))


@pytest.mark.parametrize("show", [lambda game: Puzzles([game]), lambda game: Replay(game).widget])
def test_so_do_a_course_of_puzzles_and_a_replay(show):
    sent = [traffic(lambda game=game: show(game)) for game in dealt("mahjong")]
    assert list(differences(*sent)) == []


def test_a_difference_that_can_be_seen_is_found():
    sent = [traffic(game.widget) for game in given("mahjong", "board", "b1/d2 d2/b1 b1/d2", "d2/b1 d2/b1 b1/d2")]
    assert any("?/d2 ?/b1 ?/d2" in text for text in sent[0])
    assert list(differences(*sent)) != []


def test_python_still_has_the_whole_board_and_a_fanned_one_is_sent_whole(make):
    board = "b1/d2 d2/b1 b1/d2"
    covered, fanned = make("mahjong", board=board), make("mahjong", board=board, goal=rules.Goal(clear=True))
    assert (covered.board, str(covered).splitlines()[0], fanned.get_state()["board"]) == (board,) * 3
