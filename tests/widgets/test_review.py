"""A review's widget, and the children that take a widget's place: a game's review, and a live game in a replay."""

import asyncio
import io
import threading

import ipywidgets
import pytest
from PIL import Image

from nbgames import Arcade, Puzzles, Replay, pictures
from nbgames.agents.review import Review, Row, review_marks
from nbgames.puzzles import generate
from nbgames.rules import Placement
from nbgames.running import threads
from nbgames.widgets import judging
from tests.games import each_game, finish, new, play_moves, whole_moves
from tests.own.students import variant
from tests.widgets.boxes import solve
from tests.widgets.page import Page

WIDGETS = ipywidgets.widgets.widget._instances
LOST_SOON = {"board": "\n".join(["#########."] * 15), "pieces": "OOO"}


def review_of(name, losses):
    """Each better move is simply another one, if there is any."""
    replay = Replay(new(name), play_moves(new(name), len(losses), ticks=False))
    others = [min(whole_moves(move.before), key=lambda each: each == move.action) for move in replay.moves]
    rows = zip(replay.moves, others, losses, strict=True)
    return Review(replay, [Row(move.number, move.action, other, loss) for move, other, loss in rows])


def judged():
    for thread in threading.enumerate():
        if thread.name == "nbgames-review":
            thread.join()


def child_of(page, message="review"):
    page.send(message)
    judged()
    return WIDGETS.get(page.frame["child"]["id"])


@pytest.fixture
def lost(make):
    finish(widget := make("tetris", clock="manual", **LOST_SOON))
    return Page(widget)


@pytest.fixture
def gate(monkeypatch):
    """A review judges its first move, and then waits until this is set."""
    is_open, waits, rows = threading.Event(), threading.Event(), judging.review_rows

    def gated(replay):
        for row in rows(replay):
            yield row
            waits.set()
            is_open.wait()

    monkeypatch.setattr(judging, "review_rows", gated)
    is_open.reached = waits.wait
    yield is_open
    is_open.set()


@each_game
def test_a_review_opens_on_its_worst_blunder_with_both_moves_marked(name):
    with review_of(name, [1.0, 3.0]) as review:
        page, before = Page(review.widget), review.replay.moves[1].before
        marks, verdict = review_marks(review.rows[1], before), page.frame["replay"]["verdict"]
        assert (review.widget.move, review.widget.snapshot()) == (1, before)
        assert page.marks == [(mark.place, mark.label) for mark in marks]
        assert [verdict["number"], *(line["name"] for line in verdict["legend"][:2])] == [2, "Played", "Better"]
        assert {mark.color for mark in marks} <= {line["color"] for line in verdict["legend"]}
        page.send("seek", move=2)
        assert (page.marks, page.frame["replay"]["verdict"]["legend"]) == ([], [])


def test_the_legend_explains_the_cells_that_both_moves_share():
    replay = Replay(new("tetris", pieces="O"), [Placement(0, 1)])
    with Review(replay, [Row(1, Placement(0, 1), Placement(0, 0), 1.0)]) as review:
        frame = Page(review.widget).frame
    names = {line["color"]: line["name"] for line in frame["replay"]["verdict"]["legend"]}
    assert {mark["place"][1]: names[mark["color"]] for mark in frame["marks"]} == {0: "Better", 1: "Both", 2: "Played"}


def test_a_reviews_still_shows_that_blunder():
    with review_of("LightsOut", [1.0, 3.0]) as review:
        data, _ = review._repr_mimebundle_()
    before = review.replay.moves[1].before
    picture = pictures.draw(before, review_marks(review.rows[1], before))
    assert Image.open(io.BytesIO(data["image/png"])).tobytes() == picture.tobytes()


@pytest.mark.parametrize(
    ("losses", "words"),
    [([], "No move was made"), ([0.0], "No blunders. Move 1 is a best move"), ([None], "Move 1 could not be judged")],
)
def test_a_review_without_a_blunder_says_so(losses, words):
    with review_of("LightsOut", losses) as review:
        assert Page(review.widget).frame["replay"]["verdict"]["words"] == words
        assert "image/png" in review._repr_mimebundle_()[0]


def test_the_way_there_and_back_leaves_the_game_untouched_and_nothing_behind(lost):
    game, heard, before = lost.widget, [], set(WIDGETS)
    state = game.snapshot(), game.replay(), game.replay().assists
    game.observe(lambda change: change["name"].startswith("_") or heard.append(change))
    game.on_event(heard.append)
    review = Page(child_of(lost))
    live = Page(child_of(review, "play-from-here"))
    assert [page.frame["child"]["back"] for page in (lost, review, live)] == [None, "game", "review"]
    live.press("hard_drop")
    assert live.widget.moves_made == review.widget.moves_made + 1
    review.send("back")
    assert (lost.frame["child"]["id"], set(WIDGETS), heard) == (None, before, [])
    assert (game.snapshot(), game.replay(), game.replay().assists) == state


def test_only_a_finished_game_with_assists_is_reviewed(make):
    playing, strict = make("tetris"), make("tetris", assists=False, **LOST_SOON)
    finish(strict)
    with strict.replay() as replay:
        replay.widget.position = len(replay)
        for page in map(Page, (playing, strict, replay.widget)):
            assert not page.frame["child"]["offersReview"]
            assert child_of(page) is None


ENDS = [
    lambda game: game.restart(),
    lambda game: game.undo(),
    lambda game: game.load(new("tetris")),
    lambda game: setattr(game, "assists", False),
    lambda game: game.close(),
]


@pytest.mark.parametrize("end", ENDS)
def test_a_change_to_the_game_ends_its_review(lost, end):
    before, review = set(WIDGETS), child_of(lost)
    lost.widget.mark([(0, 0)])
    assert review.comm is not None
    end(lost.widget)
    assert set(WIDGETS) <= before
    assert lost.widget.comm is None or lost.frame["child"]["id"] is None


@pytest.mark.parametrize("end", [ENDS[0], ENDS[-1], lambda game: Page(game).send("cancel")])
def test_a_review_shows_its_progress_and_can_be_given_up(lost, gate, end):
    before = set(WIDGETS)
    lost.send("review")
    gate.reached()
    assert lost.frame["child"]["judging"] == {"done": 1, "total": lost.widget.moves_made}
    end(lost.widget)
    gate.set()
    judged()
    assert set(WIDGETS) <= before
    assert lost.widget.comm is None or lost.frame["child"]["judging"] is None


def test_without_threads_a_review_takes_turns_with_the_event_loop(make, monkeypatch):
    monkeypatch.setattr(threads, "AVAILABLE", False)
    monkeypatch.setattr(judging, "SLICE", 0)

    async def watch():
        finish(widget := make("tetris", clock="manual", **LOST_SOON))
        page, seen = Page(widget), set()
        page.send("review")
        while progress := page.frame["child"]["judging"]:
            seen.add(progress["done"])
            await asyncio.sleep(0)
        assert seen == set(range(widget.moves_made + 1))
        assert page.frame["child"]["id"] in WIDGETS

    asyncio.run(watch())


def test_an_error_of_the_review_goes_to_the_red_box():
    rules = variant(apply=lambda self, action: self.lose())
    with rules(1).widget() as widget:
        widget.act(widget.legal_actions()[0])
        page = Page(widget)
        rules.apply = lambda self, action: 1 / 0
        assert child_of(page) is None
        assert page.frame["error"] is not None
        assert (page.frame["child"]["judging"], page.frame["child"]["offersReview"]) == (None, True)


def test_a_review_in_the_arcade_leaves_the_saved_progress_alone(opened, tmp_path):
    arcade = opened(Arcade, "tetris", save=(file := tmp_path / "progress.json"))
    finish(arcade.game)
    progress = arcade._store.progress
    review = child_of(Page(arcade.game))
    finish(child_of(Page(review), "play-from-here"))
    assert arcade._store.progress == progress
    arcade.close()
    assert (review.comm, file.exists()) == (None, True)


def test_a_puzzle_that_is_played_again_from_its_review_still_has_no_hurry(opened):
    box = opened(Puzzles, [generate("tetris", 1)])
    solve(box.game)
    live = Page(child_of(Page(child_of(Page(box.game))), "play-from-here"))
    start = live.widget.snapshot()
    live.send("focus")
    live.wait(3000)
    assert (live.widget.snapshot(), box.solved) == (start, [0])


def test_play_from_here_is_a_live_game_that_restarts_there_and_leaves_the_replay_alone():
    with Replay(new("tetris", pieces="OOO"), [Placement(0, 0), Placement(0, 2)]) as replay:
        page = Page(replay.widget)
        replay.widget.keymap, replay.widget.move = {"left": "a"}, 1
        live = Page(child_of(page, "play-from-here"))
        assert (live.widget.snapshot(), live.widget.keymap["left"]) == (replay[1], ("a",))
        live.send("focus")
        live.wait(3000)
        assert live.widget.snapshot() != replay[1] == replay.widget.snapshot()
        live.widget.restart()
        assert live.widget.snapshot() == replay[1]
    assert live.widget.comm is None
