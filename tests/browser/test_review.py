"""From a lost game to its worst blunder and back, in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.accidents.player import click, look
from tests.browser.rig import until

pytestmark = pytest.mark.slow

IS_IN_SIGHT = """root => {
    const [own, notebook] = [root, root.closest('.jp-WindowedPanel-outer')].map(node => node.getBoundingClientRect());
    return own.top >= notebook.top && own.bottom <= notebook.bottom;
}"""


def green(game):
    picture = look(game)
    return int(((picture[..., 1] - picture[..., 0] > 80) & (picture[..., 1] - picture[..., 2] > 40)).sum())


def test_a_player_loses_by_keys_presses_review_and_reaches_the_blunder(lab_with):
    lab = lab_with(width=1366, height=657)
    keys, shown = lab.page.keyboard, lab.page.locator(".nbgames:visible")
    lab.show("w = nbgames.Tetris(3, pieces='O' * 12, clock='manual', quality='low')\nw")
    click(shown)
    for _ in range(10):  # ten squares in one tower
        keys.press("Space")
    expect(shown).to_have_attribute("data-status", "lost")
    widgets = "len(__import__('ipywidgets').widgets.widget._instances)"
    before, blunders = lab.value(
        f"{widgets}, [row.number for row in agents.review(w.replay(), progress=False).blunders]"
    )

    shown.get_by_role("button", name="Review").click()
    expect(shown.locator(".nbg-verdict")).to_contain_text(f"Move {blunders[0]} is the worst blunder")
    expect(shown.get_by_role("slider", name="Move", exact=True)).to_be_focused()
    until(lambda: green(shown) > 100, "the better move's marks")
    assert shown.evaluate(IS_IN_SIGHT)
    shown.get_by_role("button", name=f"Move {blunders[1]}:").click()
    expect(shown.locator(".nbg-count")).to_contain_text(f"Move {blunders[1]} / 10")

    shown.get_by_role("button", name="Play from here").click()
    expect(shown).to_have_attribute("role", "application")
    expect(shown).to_be_focused()
    shown.get_by_role("button", name="Back to the review").click()
    expect(shown.get_by_role("button", name="Play from here")).to_be_focused()
    expect(shown.locator(".nbg-scrubber")).to_have_css("display", "flex")  # the live game has left the styles alone
    assert shown.evaluate(IS_IN_SIGHT)
    shown.get_by_role("button", name="Back to the game").press("Enter")
    expect(shown.get_by_role("button", name="Review", exact=True)).to_be_focused()
    lab.until(f"{widgets} == {before}")
    assert lab.value("w.status, w.replay().assists") == ("lost", {})

    keys.press("Enter")
    expect(shown.locator(".nbg-verdict")).to_be_visible()
    lab.run("w.restart()")
    expect(shown).to_have_attribute("role", "application")
    expect(shown).to_be_focused()
