"""Races in a real JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import serious_faults

pytestmark = pytest.mark.slow


def show(lab, arguments):
    lab.show(f"race = nbgames.Race({arguments}, quality='low')\nrace")
    box = lab.page.locator(".nbg-race")
    expect(box.locator(".nbgames")).to_have_count(2)
    return box, box.locator(".nbg-race-card")


def press(lab, keys):
    for key in keys.split():
        lab.page.keyboard.press(key)


def test_two_people_race_by_keys_to_the_winner_s_card(lab_with):
    lab = lab_with(1366, 657)
    box, card = show(lab, "'tetris', {'<b>Ana</b>': None, 'Ben': None}, 1, rows=10")
    expect(card.locator(".nbg-race-keys > div")).to_contain_text(["<b>Ana</b>ADmove", "Ben←→move"])
    sources = lab.sources()
    card.get_by_role("button", name="Start").click()
    expect(box).to_have_attribute("data-status", "countdown")
    expect(box).to_have_attribute("data-status", "playing")
    ana, ben = (board.bounding_box() for board in box.locator(".nbgames").all())
    assert ana["y"] == ben["y"]
    assert ana["x"] + ana["width"] <= ben["x"]
    assert 0 < box.bounding_box()["y"] < ben["y"] + ben["height"] < 657

    press(lab, "a ArrowRight a ArrowUp Enter p")
    expect(card).to_contain_text("Paused")
    assert lab.value("[game.replay().actions for game in race.games.values()]") == [
        ["left", "left"],
        ["right", "rotate", "hard_drop"],
    ]
    assert lab.value("len({game.replay().duration_ms for game in race.games.values()})") == 1

    press(lab, "p")
    expect(box).to_have_attribute("data-status", "playing")
    press(lab, "Enter " * 9)  # the last ones come after the end, and must not start another race
    expect(card.locator("strong")).to_have_text("<b>Ana</b> wins!")
    assert (lab.value("race.winner"), lab.sources()) == ("<b>Ana</b>", sources)
    box.evaluate("box => Promise.all(box.getAnimations({subtree: true}).map(each => each.finished))")
    assert serious_faults(box) == []
    card.get_by_role("button", name="Race again").click()
    expect(box).to_have_attribute("data-status", "countdown")
    lab.page.keyboard.press("Escape")
    expect(card).to_contain_text("Press a game key")
    assert lab.value("[game.moves_made for game in race.games.values()]") == [0, 0]


def test_on_a_phone_an_agent_s_garbage_waits_in_the_meter_and_then_buries_a_person(lab_with):
    lab = lab_with(360, 640)
    players = "{'bot': lambda game: rules.Placement(1, 9), 'me': None}"
    well = "board=['#########.'] * 8, pieces='IIIII', rows=15"
    box, card = show(lab, f"'tetris', {players}, 1, garbage=True, clock='manual', {well}")
    bot, me = box.locator(".nbgames").all()
    assert me.bounding_box()["y"] + me.bounding_box()["height"] <= bot.bounding_box()["y"]
    box.focus()
    lab.run("race.advance(2000)")
    expect(me.get_by_role("meter")).to_have_attribute("aria-valuenow", "8")
    press(lab, "Space")
    expect(card).to_contain_text("bot wins!")
    assert lab.value("race.games['me'].end_reason, race.games['me'].replay().assists") == ("topped_out", {})
