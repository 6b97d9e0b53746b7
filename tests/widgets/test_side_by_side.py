"""Several widgets in a row, and the pictures that the row leaves."""

import io
import itertools
import re
from types import SimpleNamespace

import ipywidgets
import pytest
from PIL import Image

import nbgames
from nbgames import side_by_side
from nbgames.lessons import SearchTrace
from nbgames.pictures import data_url
from nbgames.rules import TetrisGame
from nbgames.widgets import still
from tests.games import play_moves
from tests.own_games import LightsOut


@pytest.fixture(autouse=True)
def _nothing_stays_open():
    before = set(open_widgets())
    yield
    for widget in [widget for widget in open_widgets() if widget not in before][::-1]:
        widget.close()


@pytest.fixture
def published(monkeypatch):
    """The outputs that a kernel would get before the widget's own."""
    outputs = []
    monkeypatch.setattr(still, "current_kernel", SimpleNamespace)
    monkeypatch.setattr("IPython.display.publish_display_data", outputs.append)
    return outputs


def open_widgets():
    return list(ipywidgets.widgets.widget._instances.values())


def columns(row):
    """Each column's widgets, with a title as its HTML."""
    return [
        [each.value if isinstance(each, ipywidgets.HTML) else each for each in column.children]
        for column in row.children[1].children
    ]


def test_it_takes_things_one_by_one_or_as_one_list_or_dict(make):
    game, slider = make("tetris"), ipywidgets.IntSlider()
    replay = game.replay()
    things, widgets = [game, replay, slider], [[game], [replay.widget], [slider]]
    for row in side_by_side(*things), side_by_side(things), side_by_side(iter(things)):
        assert columns(row) == widgets
    assert columns(side_by_side(replay)) == [[replay.widget]]
    titled = [['<b dir="auto">&lt;i&gt;</b>', game], ['<b dir="auto">7</b>', replay.widget]]
    assert columns(side_by_side({"<i>": game, 7: replay})) == titled
    assert columns(side_by_side(game, replay, titles=["<i>", 7])) == titled
    assert repr(side_by_side(game, slider, titles=["Mine", None])) == "<side by side: Mine, IntSlider>"


def test_one_still_has_the_picture_that_each_would_leave_alone(make, published):
    play_moves(played := make("banana"), 2)
    (trace := SearchTrace()).visit(TetrisGame(1))
    game, own = make("tetris"), LightsOut(1).widget()
    for thing in (ours := [game, played.replay(), trace, own]):
        thing._repr_mimebundle_()
    alone = [data_url(output["image/png"]) for output in published]
    published.clear()
    nested = ipywidgets.VBox([side_by_side(*ours[2:]), ipywidgets.IntSlider()])
    row = side_by_side({"<script>": game, "A replay": ours[1], "Two": nested, "None": ipywidgets.Output()})
    data, _ = row._repr_mimebundle_()
    [output] = published
    assert re.findall('src="(.*?)"', output["text/html"]) == alone
    assert re.findall("<b>(.*?)</b>", output["text/html"]) == ["&lt;script&gt;", "A replay", "Two", "Two"]
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == row.model_id
    assert Image.open(io.BytesIO(output["image/png"])).width > 900


def test_what_has_no_picture_or_is_closed_leaves_none(make, published):
    row = side_by_side(game := make("tetris"), ipywidgets.IntSlider())
    game.close()
    row._repr_mimebundle_()
    assert published == []


def test_closing_frees_the_row_and_nothing_in_it(make):
    game, before = make("tetris"), open_widgets()
    row = side_by_side({"Mine": game})
    row.close()
    row.close()
    assert open_widgets() == before


@pytest.mark.parametrize(
    ("call", "error", "text"),
    [
        (lambda one: side_by_side(), ValueError, "nothing to show"),
        (lambda one: side_by_side({}), ValueError, "nothing to show"),
        (lambda one: side_by_side(itertools.repeat(one)), ValueError, "12 things"),
        (lambda one: side_by_side(one, TetrisGame(1)), TypeError, r"thing 2, <TetrisGame.*give its widget\(\)"),
        (lambda one: side_by_side(nbgames.Tetris), TypeError, r"a class, so give Tetris\(\)$"),
        (lambda one: side_by_side(LightsOut), TypeError, r"give LightsOut\(\)\.widget\(\)"),
        (lambda one: side_by_side("tetris"), TypeError, "thing 1, 'tetris': give a game's widget"),
        (lambda one: side_by_side(one, None), TypeError, "thing 2, None: give a game's widget"),
        (lambda one: side_by_side([one], [one]), TypeError, "must be the only argument"),
        (lambda one: side_by_side(SimpleNamespace(widget=None)), TypeError, 'render_mode="human"'),
        (lambda one: side_by_side(one.close() or one), ValueError, "has been closed"),
        (lambda one: side_by_side(one, titles="A"), TypeError, "titles must be a list"),
        (lambda one: side_by_side(one, titles=["A", "B"]), ValueError, "which is 1, not 2"),
        (lambda one: side_by_side({"A": one}, titles=["B"]), TypeError, "not from both"),
    ],
)
def test_a_mistake_is_refused_with_what_to_do(call, error, text):
    with pytest.raises(error, match=text):
        call(ipywidgets.IntSlider())


def test_no_box_or_trace_lets_a_name_be_observed_that_would_never_fire(make, opened):
    boxes = {
        "call observe on that game": side_by_side(make("banana")),
        r"on its \.game": opened(nbgames.Arcade, "banana"),
    }
    for advice, box in (boxes | {"has no trait 'score'": SearchTrace().widget}).items():
        box.observe(print, "layout")
        with pytest.raises(ValueError, match=advice):
            box.observe(print, "score")
