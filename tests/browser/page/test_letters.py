"""The cards, sounds, fonts and panel of Falling Letters."""

import pytest
from playwright.sync_api import expect

from nbgames import FallingLetters
from tests.browser.accidents.player import click
from tests.browser.rig import until

COUNT_NOTES = """() => {
    window.notes = 0;
    window.AudioContext = class extends AudioContext {
        constructor() { super(); window.audio = this; }
        createOscillator() { window.notes++; return super.createOscillator(); }
    };
}"""
RESIZE = "(stage, [width, height]) => { stage.style.cssText = `flex: none; width: ${width}px; height: ${height}px`; }"
NOTE_EFFECTS = """root => {
    window.effects = new Set();
    const note = () => root.querySelectorAll(".nbg-passing").forEach(node => effects.add(node.classList[0]));
    new MutationObserver(note).observe(root, {childList: true, subtree: true});
}"""
LOADED = "[...document.fonts].filter(font => font.status === 'loaded').map(font => font.family.replaceAll('\"', ''))"


def test_the_end_shows_a_card_that_restarts(host):
    game, root = host.show(FallingLetters, 1, board="....Q.....\n" * 13, pieces=["XZ"] * 4, clock="manual")
    click(root)
    host.run(game.advance, 60_000)
    expect(root.get_by_text("Game over", exact=True)).to_be_visible()
    root.get_by_role("button", name="Restart").click()
    until(lambda: game.status == "playing", "a new game")
    expect(root.get_by_text("Game over", exact=True)).to_be_hidden()


def test_it_is_silent_until_touched_while_the_toggle_is_off_and_at_no_other_time(host):
    game, root = host.show(FallingLetters, 1, clock="manual", pieces=["CAT"] * 9)

    def notes_of_word(number):
        expect(root.get_by_role("listitem")).to_have_count(number)
        return host.page.evaluate("[window.notes, window.notes = 0][0]")

    host.page.evaluate(COUNT_NOTES)
    host.run(game.act, "hard_drop")
    assert (notes_of_word(1), host.page.evaluate("Boolean(window.audio)")) == (0, False)

    click(root)
    host.page.wait_for_function("window.audio?.state === 'running'")
    host.page.keyboard.press("Space")
    assert notes_of_word(2) == 5  # two for the landing, and one for each letter

    root.get_by_role("button", name="Sound on").click()
    expect(root.get_by_text("Sound off")).to_be_visible()
    host.page.keyboard.press("Space")
    assert (notes_of_word(3), game.sound) == (0, False)

    host.run(setattr, game, "sound", True)
    expect(root.get_by_text("Sound on")).to_be_visible()
    host.page.keyboard.press("Space")
    assert notes_of_word(4) >= 5  # the fourth word also brings a new level

    # Safari interrupts the sound for a call, and a key brings it back.
    host.page.evaluate("""async () => {
        await audio.suspend();
        const state = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "state").get.bind(audio);
        Object.defineProperty(audio, "state", {get: () => state().replace("suspended", "interrupted")});
    }""")
    host.page.keyboard.press("ArrowLeft")
    host.page.wait_for_function("audio.state === 'running'")
    host.page.keyboard.press("Space")
    host.page.wait_for_function("window.notes > 0")


def test_the_bundled_fonts_are_loaded_and_what_a_list_left_out_is_shown_as_text(host):
    game, root = host.show(FallingLetters, 1, clock="manual", spell=["wren", "moth", "<button>ox</button>"])
    until(lambda: {"Libre Caslon Text", "IBM Plex Mono"} <= set(host.page.evaluate(LOADED)), "both fonts")
    root.get_by_role("button", name="2 words read").click()
    expect(root.get_by_role("note")).to_contain_text("<button>ox</button>A word has 3 to 16 letters")
    host.run(setattr, game, "hide_words", True)
    expect(root.locator(".fl-reading")).to_have_text("2 words read1 left out")


def test_on_a_phone_the_buttons_are_under_the_well_and_play(phone_host):
    _, root = phone_host.show(FallingLetters, 1, clock="manual", pieces=["CAT"])
    slam = root.get_by_role("button", name="Slam")
    for width, height in (240, 463), (304, 446), (336, 470), (360, 680):
        root.locator(".nbg-stage").evaluate(RESIZE, [width, height])
        stage, well, button = (part.bounding_box() for part in (*root.locator(".nbg-stage, .fl-well").all(), slam))
        assert well["width"] >= 10 * 22
        assert well["y"] + well["height"] <= button["y"] <= stage["y"] + height - button["height"]
    slam.tap()
    expect(root.get_by_role("listitem")).to_have_text(["CAT +5"])


def test_on_a_low_stage_the_well_has_the_height_and_a_long_ticked_word_is_whole(host):
    game, root = host.show(FallingLetters, 1, clock="manual", spell=["misunderstanding", "cat"])
    host.run(lambda: [game.act(game.hint()) for _ in range(6)])
    word = root.locator('[data-state="done"] .fl-word')
    expect(word).to_have_text("MISUNDERSTANDING")
    for width in 540, 936:
        root.locator(".nbg-stage").evaluate(RESIZE, [width, 492])
        assert root.locator(".fl-well").bounding_box()["height"] >= 0.94 * 492
        assert word.evaluate("word => word.scrollWidth <= word.clientWidth && word.offsetHeight < 20")


@pytest.mark.slow
def test_a_new_level_has_an_effect_that_passes_and_none_under_reduced_motion(host):
    game, root = host.show(FallingLetters, 1, clock="manual", pieces=["CAT"] * 5)
    root.evaluate(NOTE_EFFECTS)
    host.run(lambda: [game.act("hard_drop") for _ in range(4)])
    host.page.wait_for_function("effects.has('fl-banner')")
    expect(root.locator(".nbg-passing")).to_have_count(0)
    host.page.emulate_media(reduced_motion="reduce")
    host.run(game.undo)
    expect(root.get_by_role("listitem")).to_have_count(3)
    host.page.evaluate("effects.clear()")
    host.run(game.act, "hard_drop")
    expect(root.get_by_role("listitem")).to_have_count(4)
    assert host.page.evaluate("effects.size") == 0


def test_the_list_scrolls_to_the_first_word_by_wheel_and_by_keys(host):
    game, root = host.show(FallingLetters, 1, clock="manual", pieces=["DOG"] + ["CAT"] * 30)
    host.run(lambda: [game.act("hard_drop") for _ in range(25)])
    first, newest = root.get_by_role("listitem").filter(has_text="DOG"), root.get_by_role("listitem").first
    expect(first).not_to_be_in_viewport()
    newest.hover()
    host.page.mouse.wheel(0, 2000)
    expect(first).to_be_in_viewport()
    root.focus()
    for key in "Tab", "Home":
        host.page.keyboard.press(key)
    expect(newest).to_be_in_viewport()


def test_the_rows_of_spelled_words_are_kept_and_follow_an_undo(host):
    game, root = host.show(FallingLetters, 1, clock="manual", pieces=["CAT", "DOG", "PIG", "XZ"])
    words = root.locator("li .fl-word")
    host.run(game.act, "hard_drop")
    expect(words).to_have_text(["CAT"], ignore_case=True)
    first = words.element_handle()
    for _ in range(2):
        host.run(game.act, "hard_drop")
    expect(words).to_have_text(["PIG", "DOG", "CAT"], ignore_case=True)
    host.run(game.undo)
    expect(words).to_have_text(["DOG", "CAT"], ignore_case=True)
    assert first.evaluate("word => word.isConnected")
