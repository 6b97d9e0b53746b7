"""What a page shows before a distant kernel answers, and that the two always come to agree."""

import copy
import random

import pytest

from nbgames import BananaMerge, BlockDrop3D, FallingLetters, FeltMahjong, Tetris
from tests.browser.bananas import centre
from tests.browser.page.distant import KEYS, Distant

falling = pytest.mark.parametrize("kind", [BlockDrop3D, Tetris, FallingLetters])
CLIFFS = ["#...#....#", "#..##.#..#", "##.#..#.##", "#..#.##..#"] * 3


@pytest.fixture
def distant(host_with):
    return lambda *arguments, **options: Distant(host_with(reduced_motion="reduce"), *arguments, **options)


def cliffs(kind, rows=12):
    return "\n".join(CLIFFS[:rows]).replace("#", "X" if kind is FallingLetters else "#")


def column(far):
    return min(column for _, column in far.seen()[0])


def without_the_piece(frame):
    frame = copy.deepcopy(frame)
    picture = frame["picture"]
    if "stamps" in picture:
        del picture["stamps"]["placed"]
    elif picture["piece"]:
        del picture["piece"]["cells"], picture["ghost"]
    return frame


@falling
@pytest.mark.slow
def test_each_key_shows_at_once_what_the_rules_make_of_it_up_to_a_lock(distant, kind):
    far, dice = distant(kind, 5, board=cliffs(kind)), random.Random(5)
    game = far.widget.snapshot()
    keys = [*game.controls[:-1], "soft_drop"]
    for _ in range(3):
        moves = game.moves_made
        while game.moves_made == moves:
            before = far.seen()
            far.keyboard.press(KEYS[key := dice.choice(keys)])
            game.act(key)
            cells, ghost, order = far.seen()
            if game.moves_made == moves:
                assert cells == [list(cell) for cell in game.piece.cells]
                assert order == list(getattr(game.piece, "order", []))
                assert sorted(map(tuple, ghost)) == sorted(game.target("hard_drop")) * (kind is not Tetris)
        far.keyboard.press("ArrowLeft")  # for a piece that has locked
        assert (far.seen(), far.widget.snapshot().moves_made) == (before, moves)
        far.drain()
        assert (far.widget.snapshot(), far.seen()) == (game, far.true())


@falling
@pytest.mark.slow
def test_with_random_keys_delays_and_gravity_the_page_invents_nothing_and_comes_to_agree(distant, kind):
    dice = random.Random(kind.__name__)
    quick = {} if kind is FallingLetters else {"level": 10}
    far = distant(kind, 11, board=cliffs(kind, 4), jitter=120, falls=True, **quick)
    start, down, foreseen = far.widget.snapshot(), set(), 0
    keys = [*start.controls[:-1]] * 5 + ["hard_drop"]
    for turn in range(1, 181):
        key = KEYS[dice.choice(keys) if turn % 40 not in (20, 22) else "pause"]
        (far.keyboard.up if key in down else far.keyboard.down)(key)
        down ^= {key}
        if dice.random() < 0.6 or key == "p":
            far.keyboard.up(key)
            down.discard(key)
        far.wait(dice.randrange(5, 90), 90)
        got, shown = far.frames()
        assert without_the_piece(shown) == without_the_piece(got)
        foreseen += shown != got
        if turn % 30 == 0:
            while down:
                far.keyboard.up(down.pop())
            far.drain()
            got, shown = far.frames()
            assert (shown, far.seen(), got["moves"]) == (got, far.true(), far.widget.snapshot().moves_made)
    replay, sent = far.widget.replay(), iter(far.sent)
    assert (replay[0], replay.final, replay.actions) == (start, far.widget.snapshot(), far.played)
    assert all(action in sent for action in far.played)  # in their order, and each at most once
    assert foreseen > 40
    assert replay.final.moves_made > 2
    assert 60 < len(far.played) < len(far.sent)


@falling
@pytest.mark.slow
def test_a_held_key_that_is_let_go_leaves_the_piece_where_it_was_seen(distant, kind):
    far = distant(kind, 3, jitter=30)
    for key, ms in (("ArrowLeft", 200), ("ArrowRight", 290), ("ArrowDown", 240), ("ArrowLeft", 240)):
        before = far.seen()
        far.keyboard.down(key)
        far.wait(ms, 40)
        far.keyboard.up(key)
        seen, count = far.seen(), len(far.played)
        assert before != seen != far.true()
        for _ in range(5):
            far.wait(50, 50)
            assert far.seen() == seen
        assert (far.true(), len(far.played) > count) == (seen, True)


@pytest.mark.parametrize(
    ("kind", "options", "delay", "every"),
    [
        (BlockDrop3D, {}, 140, 35),
        (Tetris, {}, 170, 50),
        (FallingLetters, {}, 170, 50),
        (Tetris, {"repeat_delay": 300, "repeat_interval": 10}, 300, 10),
    ],
)
def test_a_held_key_moves_at_once_then_after_the_delay_then_at_the_rate(distant, kind, options, delay, every):
    far = distant(kind, 3, **options)
    start = column(far)
    far.keyboard.down("ArrowRight")
    moved = [column(far) - start]
    for ms in (delay - 2, 3, every - 3, 3):
        far.wait(ms, ms)
        moved.append(column(far) - start)
    assert moved == [1, 1, 2, 2, 3]


@pytest.mark.parametrize(("kind", "rows"), [(BlockDrop3D, 1 + 230 // 22), (Tetris, 3)])
def test_a_held_down_repeats_until_it_is_let_go(distant, kind, rows):
    far = distant(kind, 3)
    far.keyboard.down("ArrowDown")
    far.wait(230, 60)
    far.keyboard.up("ArrowDown")
    far.wait(400, 100)
    assert far.widget.score == rows


def test_the_later_sideways_key_wins_its_release_gives_way_and_none_is_sent_against_a_wall(distant):
    far = distant(Tetris, 3, pieces="O")
    far.keyboard.down("ArrowLeft")
    far.keyboard.down("ArrowRight")
    far.wait(800, 100)
    assert column(far) == 8
    far.keyboard.up("ArrowRight")
    far.wait(800, 100)
    assert (column(far), far.played) == (0, ["left", *["right"] * 5, *["left"] * 8])


@falling
@pytest.mark.slow
def test_a_held_down_does_not_carry_over_to_the_next_piece_but_a_held_left_does(distant, kind):
    far = distant(kind, 3)
    far.keyboard.down("ArrowDown")
    far.keyboard.down("ArrowLeft")
    far.wait(2400, 150)
    rows, columns = zip(*far.widget.snapshot().piece.cells, strict=True)
    assert (far.widget.snapshot().moves_made, min(rows) <= 1, min(columns)) == (1, True, 0)


def test_a_down_that_follows_a_hard_drop_at_once_is_for_the_next_piece(distant):
    far = distant(BlockDrop3D, 3)
    far.keyboard.press("Space")
    far.wait(40)
    far.keyboard.down("ArrowDown")
    far.wait(400)
    assert far.played[:5] == ["hard_drop", *["soft_drop"] * 4]


def test_a_button_that_is_held_on_a_game_that_paused_by_itself_wakes_it_and_repeats(distant):
    far = distant(FallingLetters, 3)
    far.host.page.evaluate("document.activeElement.blur()")
    far.host.run(far.widget._session.change, lambda: far.widget._session.set_pause("auto"), "clock")
    far.drain()
    far.host.page.mouse.move(*centre(far.host.page.get_by_role("button", name="Move left")))
    far.host.page.mouse.down()
    far.wait(600, 50)
    assert (far.widget.status, column(far)) == ("playing", 0)


def test_a_kernel_that_stays_silent_gets_no_more_repeats_and_its_picture_comes_back(distant):
    far = distant(Tetris, 3, repeat_delay=300, repeat_interval=300)
    before = far.seen()
    far.keyboard.down("ArrowDown")
    far.host.page.clock.run_for(900)
    assert far.seen() != before
    far.host.page.clock.run_for(5000)
    far.host.settle()
    assert (far.seen(), far.sent) == (before, ["soft_drop"] * 4)


def test_keys_that_a_busy_kernel_will_drop_are_not_shown_when_it_comes_back(distant):
    far = distant(Tetris, 3)
    before = far.seen()
    for _ in range(8):
        far.keyboard.press("ArrowDown")
        far.host.page.clock.run_for(300)
    far.host.settle()
    far.now += 5000
    for _ in far.one_by_one():
        assert far.seen() == before
    assert (far.played, far.host.game().get_attribute("data-kernel")) == ([], "live")


def test_a_held_down_ends_with_a_restart(distant):
    far = distant(BlockDrop3D, 3)
    start = far.widget.snapshot()
    far.keyboard.down("ArrowDown")
    far.wait(60)
    far.keyboard.press("r")
    far.wait(600, 50)
    assert far.widget.snapshot() == start


def test_in_the_flat_picture_a_repeat_waits_for_the_last_one(distant):
    far = distant(BlockDrop3D, 3)
    far.host.page.evaluate("shell.flatReason = 'no WebGL'")
    far.keyboard.down("ArrowDown")
    far.wait(420)
    assert far.sent == ["soft_drop"] * 3


def test_a_dragged_piece_is_shown_where_python_will_have_it_and_stays_until_it_is_taken(distant):
    far = distant(BananaMerge, 3, board="b12 . . . . . .", pieces=[("corner", "a", 12)])
    mouse, root = far.host.page.mouse, far.host.game()
    board = root.locator(".bm-board").bounding_box()

    def placed():
        return [frame["picture"]["stamps"]["placed"] for frame in far.frames()]

    mouse.move(*centre(root.locator("[data-control=piece_1]")))
    mouse.down()
    looks = []
    for across, down in ((-0.2, 0.5), (0.05, 0.85), (0.95, 0.3), (0.5, 0.5)):
        mouse.move(board["x"] + across * board["width"], board["y"] + down * board["height"])
        got, shown = placed()
        far.drain()
        assert got != shown == placed()[0]
        looks.append(shown[0][0])
    mouse.up()
    assert (looks, placed()[1], far.widget.moves) == ([0, 2, 2, 1], shown, 24)
    far.drain()
    assert (placed(), far.widget.moves) == ([[], []], 23)


def test_a_tile_is_raised_by_its_key_and_nothing_under_it_is_shown(distant):
    far = distant(FeltMahjong, 3)
    far.keyboard.press("ArrowRight")
    far.drain()
    far.keyboard.press("Enter")
    got, shown = far.frames()
    assert (shown["picture"].pop("raised"), shown) == ([got["picture"]["cursor"]], got)
    far.drain()
    assert (far.frames()[1]["picture"]["raised"], len(far.widget.tray)) == ([], 1)
