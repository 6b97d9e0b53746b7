"""Drags and choices, by mouse, finger and keys."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import axe
from tests.browser.rig import until
from tests.own.forms import Fill, Flags, FlagsForTwo, Pegs, PegsForTwo
from tests.own.students import variant

slow = pytest.mark.slow
JUMPS = [((0, 0), (0, 2)), ((0, 2), (2, 2))]


class Player:
    """Someone at a new widget of a game."""

    def __init__(self, host, game):
        self.host, self.mouse, self.size = host, host.page.mouse, (game.rows, game.columns)
        self.widget, self.root = host.show(game.widget)
        self.voice, self._touch = self.root.locator(".nbg-voice"), None
        self.root.focus()

    def at(self, row, column):
        box, (rows, columns) = self.root.locator(".og-grid").bounding_box(), self.size
        return box["x"] + (column + 0.5) * box["width"] / columns, box["y"] + (row + 0.5) * box["height"] / rows

    def key(self, name):
        return self.root.locator(".og-pad").get_by_role("button", name=name, exact=True)

    def press(self, keys):
        for key in keys.split():
            self.host.page.keyboard.press(f"Arrow{key}" if key in ("Left", "Right", "Up", "Down") else key)

    def touch(self, kind, *cells):
        self._touch = self._touch or self.host.context.new_cdp_session(self.host.page)
        points = [dict(zip("xy", self.at(*cell), strict=True)) for cell in cells]
        self._touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def tap(self, *cell):
        self.host.page.touchscreen.tap(*self.at(*cell))

    def has_played(self, moves):
        self.host.settle()
        until(lambda: list(self.widget.replay().actions) == moves, f"the moves {moves}")

    def has_won(self):
        until(lambda: self.widget.status == "won", "the win")


@pytest.mark.parametrize("rules", [Pegs, pytest.param(PegsForTwo, marks=slow)])
def test_a_drag_and_two_clicks_win_and_show_the_way_with_no_word_from_python(host, rules):
    player = Player(host, rules(1))
    assert player.root.locator(".og-buttons button").all_text_contents() == ["pass"]
    with host.stalled(kernel_hears=True):
        player.mouse.move(*player.at(0, 0))
        player.mouse.down()
        player.mouse.move(*(end := player.at(0, 2)))
        for name in ".og-end", ".og-aimed", ".og-carried":
            box = player.root.locator(name).bounding_box()
            assert (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) == pytest.approx(end, abs=2)
        expect(player.voice).to_have_text("Row 1, column 1 picked up. It can go to row 1, column 3.")
    player.mouse.up()
    player.has_played(JUMPS[:1])
    for cell in JUMPS[1]:
        player.mouse.click(*player.at(*cell))
    player.has_won()


def test_digits_are_played_on_the_pad_which_offers_only_legal_ones(host):
    player = Player(host, Fill(1))
    player.mouse.click(*player.at(0, 0))
    expect(player.voice).to_have_text("Row 1, column 1, empty. Choices: 2, 3, 4.")
    player.key("3").click()
    expect(player.voice).to_contain_text("Played 3 at row 1, column 1.")
    expect(player.root.locator(".og-pad [aria-disabled=false]")).to_have_text(["2", "4", "0"])
    player.mouse.click(*player.at(0, 2))
    player.key("2").click()
    player.mouse.click(*player.at(0, 3))
    player.key("4").click()
    player.has_won()
    assert player.root.locator(".og-buttons button").count() == 0


def test_a_right_click_flags_and_a_click_opens(host):
    player = Player(host, Flags(1))
    player.mouse.click(*player.at(0, 0), button="right")
    for column in 1, 2:
        player.mouse.click(*player.at(0, column))
    player.has_won()


def test_keys_that_are_far_ahead_of_python_all_play_in_their_cells(host):
    player = Player(host, Fill(1))
    with host.stalled(kernel_hears=True):
        player.press("Up 3 Backspace 2 Left 4 Left 4 Delete 3 Left 4")
    player.has_played([(0, 2, 3), (0, 2, 0), (0, 2, 2), (0, 0, 4), (0, 0, 0), (0, 0, 3), (0, 3, 4)])
    player.has_won()


@slow
def test_a_piece_is_moved_by_keys_twice_before_python_has_answered(host):
    player = Player(host, Pegs(1))
    with host.stalled(kernel_hears=True):
        player.press("Up Up Left Left Enter Right Right")
        expect(player.voice).to_have_text("Row 1, column 3, empty. The piece can go here.")
        player.press("Enter Space Up Space")
    player.has_played(JUMPS)


@slow
def test_a_piece_that_is_let_go_elsewhere_stays_and_escape_puts_one_back(host):
    player = Player(host, Pegs(1))
    player.mouse.move(*player.at(0, 0))
    player.mouse.down()
    player.mouse.move(*player.at(2, 0))
    player.mouse.up()
    player.mouse.click(*player.at(0, 2))
    player.mouse.click(*player.at(0, 0))
    player.press("Escape")
    expect(player.root).to_be_focused()
    player.mouse.click(*player.at(0, 2))
    player.press("1")
    player.has_played(["pass"])


@slow
def test_letters_are_typed_and_after_escape_only_those_that_are_no_choice_have_their_actions(host):
    player = Player(host, Fill(1, goal_row="harp", choices="ahpr", blank=""))
    player.press("Up R u Backspace r Right p")
    moves = [(0, 2, "r"), (0, 2, ""), (0, 2, "r"), (0, 3, "p")]
    player.has_played(moves)
    assert axe.serious_faults(player.root) == []
    player.press("Escape r Escape u")
    player.has_played(moves[:-1])


@slow
def test_a_long_choice_is_played_once_no_other_begins_so(host):
    player = Player(host, Fill(1, goal_row=(0, 9, 0, 0), choices=(1, 2, 12, 30, "water")))
    player.press("Up 1")
    expect(player.root.locator(".og-targets text")).to_have_text("1…")
    player.press("2 3 0 w a t e r 1 Right 1 Backspace 2 1 Enter")
    player.has_played([(0, 2, 12), (0, 2, 30), (0, 2, "water"), (0, 2, 1), (0, 3, 2)])


@slow
def test_a_lone_word_is_played_by_its_first_letter_and_leaves_undo_its_key(host):
    player = Player(host, Flags(1))
    player.press("Up f")
    player.has_played([(0, 1, "flag")])
    with host.stalled(kernel_hears=True):  # the page still takes the cell for flagged
        player.press("u Enter Right Space Right f")
    player.has_played([(0, 1), (0, 2), (0, 0, "flag")])


@slow
def test_the_key_of_a_choice_shows_the_cursor_and_the_rim_of_the_board_has_no_menu(host):
    player = Player(host, Flags(1))
    player.mouse.click(*player.at(0, 0), button="right")
    player.press("f f")
    player.has_played([(0, 0, "flag")] * 2)
    assert host.page.evaluate("document.fullscreenElement") is None
    expect(player.root.get_by_title("Full screen", exact=True)).to_have_attribute("tabindex", "0")
    menu = "board => board.dispatchEvent(new MouseEvent('contextmenu', {bubbles: true, cancelable: true}))"
    assert not player.root.locator(".og-board").evaluate(menu)


@slow
def test_undo_and_restart_put_a_piece_back_whoever_asks(host):
    player = Player(host, Pegs(1))
    for jump in partial(player.press, "u"), partial(player.press, "r"), player.widget.restart:
        player.press("1")
        player.has_played(["pass"])
        player.mouse.click(*player.at(0, 0))
        expect(player.root.locator(".og-held")).to_have_count(1)
        jump()
        player.has_played([])
        expect(player.root.locator(".og-held")).to_have_count(0)


@slow
def test_a_refused_choice_shows_in_its_cell_for_a_moment(host):
    player = Player(host, Fill(1))
    player.root.evaluate("""root => new MutationObserver(() => {
        root.refused ??= root.querySelector(".og-refused + text")?.textContent;
    }).observe(root, {childList: true, subtree: true})""")
    player.press("Up 1")
    assert until(lambda: player.root.evaluate("root => root.refused")) == "1"
    expect(player.root.locator(".og-refused")).to_have_count(0)


@slow
def test_on_a_phone_neither_a_long_caption_nor_a_note_moves_the_board(host_with):
    long = "Seven pens are still empty, and the keeper would like them filled before lunch"
    rules = variant(Pegs, caption=lambda self: long if self.moves_made else "Go", hint_moves=lambda self: None)
    player = Player(host_with(width=260, height=640, has_touch=True), rules(1))
    before, caption = player.root.locator(".og-board").bounding_box(), player.root.locator(".og-caption")
    player.press("1 h")
    expect(player.root.locator(".nbg-note")).to_contain_text("win")
    expect(caption).to_have_text(long)
    assert player.root.locator(".og-board").bounding_box() == before
    assert caption.evaluate("node => node.scrollHeight <= node.clientHeight + 2")


@slow
def test_a_hint_selects_its_cell_and_lights_its_key(host):
    player = Player(host, Fill(1))
    player.press("Up Left h")
    player.root.locator(".og-pad [data-hinted]").click()
    until(lambda: player.widget.snapshot().moves_made == 1, "the hinted move")
    [(_, column, digit)] = player.widget.replay().actions
    assert Fill(1).goal_row[column] == digit


@slow
@pytest.mark.parametrize("rules", [Pegs, PegsForTwo])
def test_a_finger_drags_a_piece_and_taps_another(phone_host, rules):
    player = Player(phone_host, rules(1))
    player.touch("Start", (0, 0))
    for cell in (0.4, 0.2), (0, 2):
        player.touch("Move", cell)
    player.touch("End")
    player.has_played(JUMPS[:1])
    for cell in JUMPS[1]:
        player.tap(*cell)
    player.has_won()


@slow
@pytest.mark.parametrize("rules", [Flags, FlagsForTwo])
def test_a_long_press_flags_and_a_tap_opens(phone_host, rules):
    player = Player(phone_host, rules(1))
    player.touch("Start", (0, 0))
    player.has_played([(0, 0, "flag")])
    player.touch("End")
    for column in 1, 2:
        player.tap(0, column)
    player.has_won()


@slow
def test_among_several_a_long_press_plays_a_cell_that_has_no_choice(phone_host):
    player = Player(phone_host, variant(FlagsForTwo, actions=lambda self: [(0, 1)])(1))
    player.touch("Start", (0, 1))
    player.root.locator(".og-grid").dispatch_event("contextmenu")  # as a phone does, in place of the click
    player.touch("End")
    player.has_played([(0, 1)])


@slow
def test_the_pad_fits_a_phone_and_the_board_stays_where_it_is(host_with):
    player = Player(host_with(width=360, height=640, has_touch=True), Fill(1, choices=range(1, 10)))
    before = player.at(0, 0)
    for column, digit in (0, "3"), (2, "2"), (3, "4"):
        player.tap(0, column)
        box = player.key(digit).bounding_box()
        assert (player.at(0, 0), box["y"] + box["height"] <= 640, min(box["width"], box["height"]) >= 40) == (
            before,
            1,
            1,
        )
        player.key(digit).tap()
    player.has_won()


def test_a_press_on_the_pad_counts_though_a_further_key_appears_meanwhile(host):
    player = Player(host, Fill(1, choices=range(1, 10)))
    player.mouse.click(*player.at(0, 2))
    player.key("2").hover()
    player.mouse.down()
    player.widget.act((0, 0, 3))
    expect(player.key("0")).to_be_visible()
    player.mouse.up()
    player.has_played([(0, 0, 3), (0, 2, 2)])
