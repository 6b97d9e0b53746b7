"""The ipycanvas adapter, seen from the wire."""

import json

import ipycanvas.canvas
import ipywidgets
import pytest

from nbgames.pictures.pen import Box, Fade
from nbgames.pictures.sprites import Sprite
from nbgames.widgets.renderers.sheets import MAX_SIDE, Canvases, Sheet
from tests.widgets.page import Page

NAMES = {number: name for name, number in ipycanvas.canvas.COMMANDS.items()}


def listen(canvases):
    """The batches that an canvases sends from now on, each a list of (command, arguments)."""
    batches = []
    canvases._manager.send = lambda _, buffers: batches.append(
        [(NAMES[n], values) for n, values in json.loads(buffers[0])]
    )
    return batches


def given(batch, command):
    return [values for name, values in batch if name == command]


def words(batch):
    return [values[0] for values in given(batch, "fillText")]


def label(pen, width, height, text):
    pen.box(Box(0, 0, width, height), 2, Fade(("red", "blue"), 0, height))
    pen.text(text, width / 2, height / 2, 10, "white")


def at(x, text, **more):
    return Sprite(label, Box(x, 0, 10, 10), (text,), **more)


@pytest.fixture
def canvases():
    canvases = Canvases({"well": Sheet(100, 50, layers=2), "next": Sheet(20, 20, fluid=True)})
    yield canvases
    canvases.close()


def test_all_sheets_and_layers_go_out_in_one_batch_and_an_equal_frame_sends_nothing(canvases):
    batches = listen(canvases)
    for _ in range(2):
        canvases.show({"well": [[at(0, "A")], [at(20, "B")]], "next": [[at(0, "C")]]})
    assert [words(batch) for batch in batches] == [["A", "B", "C"]]
    assert len(given(batches[0], "save")) == len(given(batches[0], "restore"))


def test_a_frame_repaints_only_what_changed_and_what_overlaps_it(canvases):
    canvases.show({"well": [[at(0, "back")], [at(0, "A"), at(25, "B"), at(60, "C")]]})
    batches = listen(canvases)
    canvases.show({"well": [[at(0, "back")], [at(20, "A"), at(25, "B"), at(60, "C")]]})
    assert words(batches[0]) == ["A", "B"]
    assert given(batches[0], "rect") == [[0, 0, 10, 10], [20, 0, 10, 10]]
    assert batches[0][0] == ("switchCanvas", [f"IPY_MODEL_{canvases.canvases['well'][1].model_id}"])


def test_a_skippable_batch_makes_up_for_all_those_before_it(canvases):
    def show(front, beside, skippable):
        canvases.show(
            {"well": [[at(0, "back")], [at(0, front), at(60, "still")]], "next": [[at(0, beside)]]}, skippable
        )
        return words(batches[-1]), bool(given(batches[-1], "clip"))

    batches = listen(canvases)
    show("A", "X", True)
    assert show("B", "X", True) == (["B", "still"], False)
    show("B", "X", False)  # sends nothing, so it makes no page catch up
    assert show("B", "Y", True) == (["B", "still", "Y"], False)
    assert show("C", "Y", False) == (["C"], True)
    assert show("C", "Z", True) == (["Z"], False)


def test_the_repainted_area_covers_a_sprites_scale_and_bleed(canvases):
    canvases.show({"next": [[at(20, "A", scale=2, bleed=1)]]})
    batches = listen(canvases)
    canvases.show({"next": [[]]})
    assert given(batches[0], "rect") == [[13, -7, 24, 24]]


def test_sprites_that_swap_places_in_depth_are_painted_again(canvases):
    canvases.show({"next": [[at(0, "A"), at(5, "B")]]})
    batches = listen(canvases)
    canvases.show({"next": [[at(5, "B"), at(0, "A")]]})
    assert words(batches[0]) == ["B", "A"]


def test_a_fixed_sheet_keeps_its_units_and_a_fluid_one_takes_its_elements_shape(canvases):
    batches = listen(canvases)
    canvases.fit("well", 300, 400, 2)
    canvases.fit("next", 300, 400, 2)
    canvases.show({"well": [[], []], "next": [[at(10, "A")]]})
    assert (canvases.size("well"), canvases.size("next")) == ((100, 50), (300, 400))
    assert [(layers[0].width, layers[0].height) for layers in canvases.canvases.values()] == [(600, 300), (600, 800)]
    assert given(batches[0], "setTransform") == [[2, 0, 0, 2, 20, 0]]
    canvases.fit("next", 9000, 400, 3)
    canvases.show({"next": [[]]})
    assert canvases.canvases["next"][0].width == MAX_SIDE


@pytest.mark.parametrize("fault", [lambda pen, *_: 1 / 0, lambda pen, *_: pen.circle(0, float("nan"), 1, "red")])
def test_a_fault_sends_nothing_loses_nothing_and_leaves_other_canvases_alone(canvases, fault):
    batches = listen(canvases)
    with pytest.raises((ZeroDivisionError, ValueError)):
        canvases.show({"well": [[at(0, "A")], [Sprite(fault, Box(0, 0, 1, 1))]]})
    canvases.show({"well": [[at(0, "A")], []]})
    assert [words(batch) for batch in batches] == [["A"]]
    assert canvases.canvases["well"][0]._canvas_manager is not ipycanvas.canvas._CANVAS_MANAGER


def test_resizing_makes_no_new_widgets_and_closing_frees_them_all():
    instances = ipywidgets.widgets.widget._instances
    before = len(instances)
    canvases, counts = Canvases({"game": Sheet(20, 20, fluid=True)}), set()
    for size in range(20, 30):
        canvases.fit("game", size, size, 1)
        canvases.show({"game": [[Sprite(label, Box(0, 0, size, size), ("A",))]]})
        counts.add(len(instances))
    canvases.close()
    assert (len(counts), len(instances)) == (1, before)


def test_the_canvases_suit_the_largest_view_on_screen_and_a_new_view_gets_a_whole_frame(make):
    widget = make("banana")
    large, small = Page(widget), Page(widget)
    large.send("sheets", sizes={"game": [500, 800]}, ratio=1, whole=True)
    batches = listen(widget._renderer.canvases)
    small.send("sheets", sizes={"game": [300, 500]}, ratio=1, whole=True, age=60)
    assert widget._renderer.canvases.size("game") == (500, 800)
    assert {"BANANA", "SCORE"} <= set(words(batches[0]))
    large.send("gone")
    assert widget._renderer.canvases.size("game") == (300, 500)


def test_a_drag_over_banana_merge_moves_stamps_and_draws_nothing(make):
    widget = make("banana", pieces=[("pair", "a", 12)])
    page, batches = Page(widget), listen(widget._renderer.canvases)
    x, y = widget._renderer.layout.box(2, 2).centre
    page.send("drag", piece=0, x=x, y=y)
    batches.clear()
    page.send("drag", piece=0, x=x + 3, y=y)
    page.send("drag", piece=0, x=x, y=y + widget._renderer.layout.cell)
    layout, placed = widget._renderer.layout, page.frame["picture"]["stamps"]["placed"]
    assert (batches, [layout.cell_at(x + 1, y + 1) for _, x, y in placed]) == ([], [(3, 2), (3, 3)])


def test_a_mark_lies_above_the_falling_letters(make):
    widget = make("letters")
    page = Page(widget)
    widget.mark({widget.snapshot().piece.cells[0]: "A"})
    layer = page.frame["picture"]["stamps"]["layer"]
    shown = widget._renderer.canvases._stacks["well"].shown
    assert [sprite.details[1] for above in shown[layer + 1 :] for sprite in above] == ["A"]


def test_a_new_stamp_takes_no_slot_of_the_frame_before_and_stays_on_the_sheet(make):
    widget = make("banana")
    page, taken = Page(widget), {}
    for seed in range(6):
        widget.restart(seed)
        stamps = page.frame["picture"]["stamps"]
        now = dict(zip(stamps["slots"], widget._renderer.loose().stamps, strict=True))
        assert all(taken.get(slot, stamp) == stamp for slot, stamp in now.items())
        assert all(widget._renderer.layout.stage.holds(x + stamps["side"], y + stamps["side"]) for x, y in now)
        taken = now
