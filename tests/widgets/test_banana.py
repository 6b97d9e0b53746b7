"""The Banana Merge widget without a browser: what the pointer and the keys do, and which sprites show it."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames.pictures.banana import art
from nbgames.pictures.banana.animation import Animation, standing
from nbgames.pictures.banana.layout import lay_out
from nbgames.rules import BananaGame, Drop
from nbgames.rules.banana.board import Block
from nbgames.widgets.banana.controls import key_help
from nbgames.widgets.game import add_to_frames
from tests.widgets.page import Page

PIECES = [("single", "a", 12), ("pair", "b", 16), ("corner", "c", 32), ("post", "d", 12)]
NEARLY_A_ROW = "b12 c12 b12 c12 b12 c12 ."


class Table(Page):
    """A page on which a test plays Banana Merge."""

    def point(self, row, column):
        return dict(zip("xy", self.widget._renderer.layout.box(row, column).centre, strict=True))

    def drop(self, piece, row, column, **more):
        self.send("drag", piece=piece, **self.point(row, column))
        self.send("drop", piece=piece, **self.point(row, column), **more)

    def tap(self, row, column):
        self.send("tap", **self.point(row, column))

    def sprites(self, drawn_by):
        with self.widget._session.lock.state:
            layers = self.widget._renderer.sprites(self.widget._session.now())[0]["game"]
            layers = [*layers, self.widget._renderer.loose().sprites()]
        return [sprite for layer in layers for sprite in layer if sprite.art is drawn_by and sprite.alpha > 0]

    def details(self, drawn_by):
        return [sprite.details for sprite in self.sprites(drawn_by)]

    def blocks(self):
        """The blocks that are drawn on the board, by cell."""
        found = {self.widget._renderer.layout.cell_at(*sprite.box.centre): sprite for sprite in self.sprites(art.block)}
        return {cell: sprite for cell, sprite in found.items() if cell}

    def controls(self):
        return {control["name"]: control["label"] for control in self.frame["picture"]["controls"]}

    def said(self):
        return [effect["text"] for effect in self.effects() if effect["kind"] == "say"]


@pytest.fixture
def table(make):
    def table(board="", reduced_motion=False, flat=False, **options):
        widget = make("banana", board=board, **{"pieces": PIECES} | options)
        return widget, Table(widget, reducedMotion=reduced_motion, flat=flat)

    return table


def test_a_dragged_piece_snaps_see_through_to_the_cell_under_the_pointer_and_is_no_move(table):
    widget, page = table()
    box = widget._renderer.layout.box(4, 2)
    page.send("drag", piece=2, x=box.right - 0.5, y=box.y + 0.5)
    ghost = page.blocks()
    assert set(ghost) == {(4, 2), (5, 2), (5, 3)}
    assert (ghost[4, 2].box, ghost[4, 2].details) == (box, ("c", 32))
    assert ghost[4, 2].alpha < 1
    assert not widget.undo()


def test_a_drop_is_the_rules_drop(table):
    widget, page = table()
    expected = widget.snapshot()
    expected.act(Drop(1, 4, 5))
    page.drop(1, 4, 5)
    assert widget.snapshot() == expected
    assert (widget.moves, widget.score) == (23, 36)
    assert page.said() == ["Merged to 32.", "Score 36, 23 moves left."]


@pytest.mark.parametrize("cell", [(9, 0), (4, 6), (4, -1), (4, -50), (40, 2)])
def test_a_refused_drop_shows_a_notice_shakes_and_changes_nothing(table, cell):
    widget, page = table("a12 . . . . . .")
    before = widget.snapshot()
    page.drop(1, *cell)
    page.wait(300)
    assert page.details(art.notice) == [("Find an open spot",)]
    assert "shake" in [effect["kind"] for effect in page.effects()]
    assert (widget.snapshot(), set(page.blocks())) == (before, {(9, 0)})
    page.wait(2000)
    assert page.details(art.notice) == []


@pytest.mark.parametrize("ending", ["tray", "let-go", "blur", "late", "reload"])
def test_a_drag_that_ends_without_a_drop_leaves_no_trace(table, ending):
    widget, page = table()
    page.send("drag", piece=0, **page.point(3, 3))
    if ending == "tray":
        x, y = widget._renderer.layout.tray.centre
        page.send("drop", piece=0, x=x, y=y)
    elif ending == "late":
        page.send("drop", piece=0, age=10, **page.point(3, 3))
    elif ending == "reload":
        Page(widget, page="reloaded")
    else:
        page.send(ending)
    assert (widget.moves, page.blocks(), page.effects()) == (24, {}, [])


def test_a_tap_on_a_piece_and_one_on_the_board_make_a_move(table):
    widget, page = table()
    page.tap(9, 0)
    assert widget.moves == 24
    page.press("piece_2", pointer=True)
    page.tap(9, 0)
    assert widget.snapshot().blocks == {(9, 0): ("b", 32)}


def test_a_move_lands_merges_falls_and_clears_in_turn_with_its_notices(table):
    widget, page = table(NEARLY_A_ROW, pieces=[("post", "a", 12)] * 2)
    page.drop(0, 0, 6)
    seen = []
    while page.frame["picture"]["moving"]:
        column = [(row, sprite.details[1]) for (row, c), sprite in sorted(page.blocks().items()) if c == 6]
        seen.append((column, [words for (words,) in page.details(art.notice)]))
        page.wait(20)
    columns = [column for column, _ in seen]
    stages = [[(0, 12), (1, 12), (2, 12)], [(0, 24), (2, 12)], [(4, 24), (6, 12)], [(8, 24), (9, 12)], [(9, 24)]]
    assert sorted(stages, key=columns.index) == stages
    assert ["BANANA MERGE ×1", "BANANA ROW CLEAR +100"] in [notices for _, notices in seen]
    assert len(seen) * 20 < 2500
    assert ("SCORE", widget.score, "right") in page.details(art.counter)


def test_a_drop_during_the_last_moves_film_is_not_lost(table):
    widget, page = table()
    page.drop(0, 0, 0)
    page.drop(0, 0, 3)
    page.wait(1500)
    assert widget.moves == 22
    assert {cell: sprite.details for cell, sprite in page.blocks().items()} == {(9, 0): ("a", 12), (9, 3): ("b", 32)}


def test_with_reduced_motion_the_result_and_its_notice_show_at_once(table):
    _, page = table(reduced_motion=True)
    page.drop(1, 0, 0)
    assert set(page.blocks()) == {(9, 0)}
    assert [(sprite.details, sprite.alpha) for sprite in page.sprites(art.notice)] == [(("BANANA MERGE ×1",), 1)]


def test_a_game_that_nobody_sees_asks_for_no_more_frames(table):
    widget, page = table()
    page.report(onScreen=False)
    widget.act(Drop(1, 0, 0))
    assert not page.frame["picture"]["moving"]
    assert set(page.blocks()) == {(9, 0)}


@given(st.integers(0, 10**6), st.randoms(use_true_random=False))
def test_every_film_ends_on_the_board_that_the_rules_left(seed, random):
    game = BananaGame(seed, working_boosters=True)
    while game.status == "playing":
        before, action = game.copy(), random.choice(game.legal_actions())
        piece = Block(*before.queue[action.piece][1:]) if isinstance(action, Drop) else None
        animation = Animation(before, piece, game.act(action))
        last = [pose for pose in animation.poses(animation.seconds - 1e-9) if pose.alpha > 0.01]
        assert {(pose.block, round(pose.row), pose.column) for pose in last} == {p[:3] for p in standing(game.blocks)}


def test_the_keys_pick_move_and_place_a_piece_and_keep_it_on_the_board(table):
    widget, page = table(reduced_motion=True)
    page.press("piece_2", *["right"] * 9, "up")
    assert set(page.blocks()) == {(2, 5), (2, 6)}
    assert page.said()[0] == "pair, amber 16, row 4, column 3."
    page.press("next_piece", *["down"] * 12)
    assert set(page.blocks()) == {(8, 5), (9, 5), (9, 6)}
    page.press("place")
    assert widget.snapshot().blocks == {(9, 5): ("c", 64), (9, 6): ("c", 32)}


def test_by_default_the_hammer_only_counts_down_and_the_shuffle_does_nothing(table):
    widget, page = table("a12 . . . . . .", reduced_motion=True)
    queue = widget.snapshot().queue
    page.press("hammer")
    assert page.details(art.notice) == [("Tap a block to smash",)]
    page.tap(9, 0)
    page.press("shuffle", "hammer", "hammer")
    assert (widget.hammers, widget.shuffles, widget.moves, widget.snapshot().queue) == (0, 3, 24, queue)
    assert set(page.blocks()) == {(9, 0)}
    assert widget.replay().final == widget.snapshot()


def test_a_working_hammer_smashes_the_tapped_block_and_a_tap_elsewhere_gives_it_back(table):
    widget, page = table("b12 . . . . . .\na12 . . . . . .", working_boosters=True)
    page.press("hammer")
    assert page.controls()["hammer"] == "Hammer, 1 left"
    page.tap(2, 2)
    assert page.controls()["hammer"] == "Hammer, 2 left"
    page.press("hammer")
    page.tap(9, 0)
    assert (widget.hammers, widget.snapshot().blocks) == (1, {(9, 0): ("b", 12)})
    page.press("hammer", "down", "place", "shuffle")
    assert (widget.hammers, widget.shuffles, widget.snapshot().blocks) == (0, 2, {})


def test_the_gears_panel_switches_the_boosters_and_a_restart_keeps_the_switch_but_refills_them(table):
    widget, page = table()
    changes = []
    widget.observe(lambda change: changes.append(change.new), "working_boosters")
    page.press("hammer", "settings", "boosters")
    page.drop(0, 0, 0)
    assert (list(page.controls()), widget.moves, changes) == (["boosters", "done"], 24, [True])
    page.press("settings", "shuffle")
    assert widget.replay().final == widget.snapshot()
    assert (widget.hammers, widget.shuffles) == (1, 2)
    page.press("restart")
    assert (widget.hammers, widget.shuffles, widget.working_boosters) == (2, 3, True)


def test_working_boosters_is_assignable_checked_and_undoable(make):
    widget = make("banana")
    with pytest.raises(TypeError, match="True or False"):
        widget.working_boosters = "yes"
    widget.working_boosters = True
    assert "shuffle" in widget.legal_actions()
    widget.undo()
    assert widget.working_boosters is False


@pytest.mark.parametrize("switch", ["by the gear", "by a script"])
def test_a_players_undo_takes_back_the_move_and_leaves_the_boosters_on(table, switch):
    widget, page = table()
    page.drop(0, 0, 0)
    page.drop(0, 0, 3)
    if switch == "by the gear":
        page.press("settings", "boosters", "settings")
    else:
        widget.working_boosters = True
    for moves in (23, 24):
        page.press("undo")
        assert (widget.moves, widget.working_boosters) == (moves, True)
        assert widget.replay().final == widget.snapshot()
    assert not page.frame["canUndo"]
    assert widget.redo()
    assert (widget.moves, widget.working_boosters) == (23, True)


def test_a_hint_stays_while_its_piece_is_carried_there(table):
    widget, page = table(reduced_motion=True)
    drop = widget.hint()
    page.send("drag", piece=drop.piece, x=5, y=5)
    outlined = {widget._renderer.layout.cell_at(*sprite.box.centre) for sprite in page.sprites(art.wash)}
    assert outlined == set(widget.snapshot().target(drop))


def test_a_page_that_skips_frames_still_gets_the_notice(table):
    widget, page = table()
    with widget._session.lock.state:  # so that no frame is drawn meanwhile
        page.drop(1, 0, 0)
        page.wait(3000)
        assert [(sprite.details, round(sprite.alpha)) for sprite in page.sprites(art.notice)] == [
            (("BANANA MERGE ×1",), 1)
        ]
    page.wait(1500)
    assert page.details(art.notice) == []


def test_the_end_overlay_waits_for_the_last_move_to_be_seen(table):
    _, page = table(moves=1)
    page.drop(0, 0, 0)
    assert page.details(art.ending) == []
    page.wait(2000)
    assert (page.details(art.ending), page.controls()) == ([("OUT OF MOVES", 2, False)], {"again": "Restart"})


def test_a_pause_stops_the_player_and_offers_to_resume(table):
    widget, page = table()
    widget.pause()
    page.drop(0, 0, 0)
    page.press("hammer")
    assert (widget.moves, widget.hammers, page.controls()) == (24, 2, {"resume": "Resume"})


def test_a_hint_shows_its_piece_on_the_board_and_taking_a_piece_stops_an_agent(table):
    widget, page = table(reduced_motion=True)
    drop = widget.hint()
    assert set(page.blocks()) == set(widget.snapshot().target(drop))
    widget.autoplay()
    page.send("drag", piece=0, x=5, y=5)
    assert not page.frame["autoplay"]


def test_the_flat_picture_can_be_played_by_pointer(table):
    widget, page = table(flat=True)
    before = page.frame["picture"]["flat"]["game"]
    page.send("drag", piece=0, **page.point(9, 6))
    assert page.frame["picture"]["flat"]["game"] != before
    page.drop(0, 9, 6)
    assert set(widget.snapshot().blocks) == {(9, 6)}


@given(st.integers(240, 2600), st.integers(300, 1500))
def test_on_any_stage_the_board_is_whole_and_centred_and_nothing_overlaps(width, height):
    at = lay_out(width, height)
    boxes = [at.title, at.settings, at.restart, at.prompt, at.tray, at.panel, at.moves, at.hammer, at.shuffle, at.score]
    assert at.grid.centre[0] == pytest.approx(width / 2, abs=0.5)
    assert at.cell >= 16
    for box in [*boxes, at.card(348)]:
        assert 0 <= box.x < box.right <= width
        assert 0 <= box.y < box.bottom <= height
    for a, b in combinations(boxes, 2):
        assert min(a.right, b.right) - max(a.x, b.x) <= 1 or min(a.bottom, b.bottom) - max(a.y, b.y) <= 1


@pytest.mark.parametrize(("width", "height"), [(574, 227), (640, 300), (208, 416), (440, 680)])
def test_a_finger_picks_up_a_piece_without_touching_the_board_or_another_piece(width, height):
    at = lay_out(width, height)
    handles = [at.handle(piece) for piece in range(3)]
    assert min(min(box.width, box.height) for box in handles) >= 44
    assert all(box.y >= 0 and box.bottom <= at.grid.y for box in handles)
    assert [box.right for box in handles[:-1]] == pytest.approx([box.x for box in handles[1:]])


def test_the_panels_help_follows_the_keymap_and_leaves_out_what_has_no_key(table):
    widget, _ = table(keymap={"left": "a", "place": [], "hammer": []})
    meanings = {meaning: keys for keys, meaning in key_help(widget.keymap, assists=True)}
    assert (meanings["move it"], meanings["shuffle, sound"]) == ("A  Right  Up  Down", "S  M")
    assert "put it down" not in meanings


def test_the_end_card_leaves_the_arcades_result_room_above_its_button(table):
    widget, page = table(moves=1, reduced_motion=True)
    add_to_frames(widget, "result", dict)
    page.drop(0, 0, 0)
    (_, top, _, height), [button] = page.frame["picture"]["card_room"], page.frame["picture"]["controls"]
    assert height >= 90
    assert top + height <= button["box"][1]
