"""What a 3D game does when its page says that it is slow."""

import pytest

from tests.widgets.page import Page

in_3d = pytest.mark.parametrize("name", ["blockdrop", "tetris", "mahjong"])


def hear_slow(widget):
    widget._handle_custom_msg({"type": "slow"}, [])


def sent(page):
    page.flush()
    return [message["state"]["quality"] for message in page.sent if "quality" in message.get("state", ())]


@in_3d
def test_by_default_it_reads_high_and_then_gives_way(make, name):
    widget, other, seen = make(name), make(name), []
    page = Page(widget)
    widget.observe(lambda change: seen.append(change.new), "quality")
    assert (widget.quality, widget.get_state()["quality"]) == ("high", "auto")
    hear_slow(widget)
    assert seen == sent(page) == ["low"]
    assert not widget.lights["sun"].castShadow
    assert (other.quality, other.get_state()["quality"]) == ("high", "auto")


@in_3d
def test_a_quality_that_is_given_stays(make, name):
    widget = make(name, quality="high")
    hear_slow(widget)
    assert widget.quality == widget.get_state()["quality"] == "high"


@pytest.mark.parametrize("after_a_drop", [False, True])
def test_a_quality_that_is_assigned_reaches_the_page_and_stays(make, after_a_drop):
    page = Page(widget := make("blockdrop"))
    if after_a_drop:
        hear_slow(widget)
    widget.quality = "high"
    hear_slow(widget)
    assert widget.quality == sent(page)[-1] == "high"
    assert widget.lights["sun"].castShadow


def test_a_refused_quality_is_no_choice(make):
    widget = make("tetris")
    with pytest.raises(ValueError, match="'high', 'low'"):
        widget.quality = "auto"
    hear_slow(widget)
    assert widget.quality == "low"
