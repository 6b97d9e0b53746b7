"""What the page adds to Banana Merge's picture."""

from playwright.sync_api import expect

from nbgames import BananaMerge
from tests.browser.accidents.player import click


def test_escape_closes_the_panel_and_then_leads_out_even_before_python_has_answered(host):
    _, root = host.show(BananaMerge, 1)
    click(root)
    host.page.keyboard.press("g")
    expect(root.get_by_role("button", name="Done")).to_be_visible()
    host.page.keyboard.press("Escape")
    expect(root.get_by_role("button", name="Done")).to_be_hidden()
    expect(root).to_be_focused()
    with host.stalled(kernel_hears=True):
        for key in "g", "Escape", "Escape":
            host.page.keyboard.press(key)
    host.settle()
    expect(root).not_to_be_focused()
    expect(root.get_by_role("button", name="Done")).to_be_hidden()


def test_in_a_narrow_cell_the_prompt_lies_on_the_board_and_not_on_the_title(host):
    host.page.set_viewport_size({"width": 600, "height": 520})
    _, root = host.show(BananaMerge, 1)
    prompt, board = (root.locator(part).bounding_box() for part in (".nbg-prompt", ".bm-board"))
    assert prompt["y"] >= board["y"]
