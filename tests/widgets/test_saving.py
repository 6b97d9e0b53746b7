"""What `save=` keeps, and what becomes of it in accidents."""

import json
import shutil
import subprocess
import sys
import threading
from itertools import islice, product
from pathlib import Path
from unittest.mock import ANY

import pytest

from nbgames import Arcade, Puzzles
from nbgames.history import progress
from nbgames.puzzles import Puzzle, generate
from nbgames.rules import Goal, LettersGame, TetrisGame, fields
from nbgames.session import keeper
from tests.browser.rig import until
from tests.games import NAMES, play_moves
from tests.own_games import LightsOut
from tests.widgets.page import Page
from tests.widgets.stands import ask, solve

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-1.json"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my games" / "progress.json"


def held(path):
    return json.loads(path.read_text())


def teachers():
    """Each run of such a cell draws other seeds."""
    boards = ("###....###", "....######")
    return [Puzzle(TetrisGame(board=board, pieces="I", goal=Goal(lines=1, moves=1))) for board in boards]


def play_out(game):
    page = Page(game)
    while game.status == "playing":
        page.press("hard_drop")


def test_without_save_nothing_is_written(opened, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    arcade = opened(Arcade, "tetris")
    play_out(arcade.game)
    assert arcade._header.state["best"] == {"tetris": arcade.game.score}
    solve(opened(Puzzles, teachers()).game)
    arcade.close()
    assert list(tmp_path.iterdir()) == []


def test_each_game_goes_on_paused_where_the_arcade_was_left(opened, path):
    arcade, left = opened(Arcade, save=path), {}
    for name in (LightsOut, *NAMES):
        play_moves(arcade.start(name), 2)
        left[name] = arcade.game.snapshot()
    ask(arcade, "mode", mode="ladder")
    solve(arcade.game)
    ask(arcade, "choose", index=7)
    arcade.game.act(arcade.game.hint())
    puzzle = arcade.game.snapshot()
    arcade.close()

    arcade = opened(Arcade, save=str(path))
    assert (arcade.game.snapshot(), arcade.game.status) == (puzzle, "paused")
    assert arcade._header.state["strip"]["solved"] == [0]
    for name, game in left.items():
        assert (arcade.start(name).snapshot(), arcade.game.status) == (game, "paused")
    arcade.game.restart()
    assert arcade.game.snapshot().seed != left["letters"].seed


def test_a_killed_process_has_kept_its_game(opened, path):
    script = "import nbgames, sys\ngame = nbgames.Arcade('tetris', save=sys.argv[1]).game\n"
    script += "game.act('hard_drop'); game.act('hard_drop'); print(game.snapshot().to_json(), flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            game = json.loads(child.stdout.readline())
            until(lambda: held(path)["games"].get("tetris", {}).get("game") == game, "the writing")
        finally:
            child.kill()
    arcade = opened(Arcade, save=path)
    assert (json.loads(arcade.game.snapshot().to_json()), arcade.game.status) == (game, "paused")


def test_a_best_score_is_set_by_a_game_that_is_played_out_or_given_up(opened, path):
    arcade = opened(Arcade, "blockdrop", save=path)
    Page(arcade.game).press("hard_drop")
    given_up = arcade.game.score
    Page(arcade.game).press("restart")
    assert held(path)["best"] == {"blockdrop": given_up}
    play_out(arcade.game)
    best = arcade.game.score
    Page(arcade.game).press("restart", "hard_drop", "restart")
    assert (held(path)["best"], best > given_up) == ({"blockdrop": best}, True)


HELP = {
    "hint": lambda game: Page(game).press("hint"),
    "undo": lambda game: Page(game).press("hard_drop", "undo"),
    "autoplay": lambda game: (game.autoplay(), game.stop_autoplay()),
    "act": lambda game: game.act("left"),
    "advance": lambda game: game.advance(800),
    "board": lambda game: setattr(game, "board", "####......"),
    "load": lambda game: game.load(TetrisGame(1)),
    "a chosen seed": lambda game: game.restart(1),
}


@pytest.mark.parametrize("kind", HELP)
def test_an_assisted_game_sets_no_best_score_even_in_a_later_sitting(opened, path, kind):
    arcade = opened(Arcade, "tetris", save=path)
    HELP[kind](arcade.game)
    Page(arcade.game).press("hard_drop")
    arcade.close()
    arcade = opened(Arcade, "tetris", save=path)
    arcade.game.resume()
    play_out(arcade.game)
    assert held(path)["best"] == {}
    Page(arcade.game).press("restart")
    play_out(arcade.game)
    assert held(path)["best"] == {"tetris": arcade.game.score}


def test_a_teachers_ticks_survive_new_seeds_and_another_order(opened, path):
    solve(opened(Puzzles, teachers(), save=path).game)
    course = opened(Puzzles, teachers()[::-1], save=path)
    assert (course.solved, course._header.state["strip"]["index"]) == ([1], 0)


def test_two_writers_at_once_lose_nothing(opened, path):
    made = [generate("mahjong", 1, seed) for seed in range(8)]
    courses = [opened(Puzzles, made[half::2], save=path) for half in (0, 1)]

    def climb(course):
        for _ in range(4):
            solve(course.game)
            ask(course, "next")

    threads = [threading.Thread(target=climb, args=[course]) for course in courses]
    arcades = [opened(Arcade, name, save=path) for name in ("tetris", "tetris", "blockdrop")]
    for thread in threads:
        thread.start()
    for arcade in arcades:
        play_out(arcade.game)
    for thread in threads:
        thread.join()
    scores = [arcade.game.score for arcade in arcades]
    assert held(path)["solved"] == sorted(each.title for each in made)
    assert held(path)["best"] == {"tetris": max(scores[:2]), "blockdrop": scores[2]}


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: text.replace('"version":1', '"version":3', 1), "newer than this nbgames"),
        (lambda text: text.replace('"tetris":184', '"tetris":"many"'), "best.tetris"),
        (lambda text: TetrisGame(1).to_json(), "expected 'nbgames-progress'"),
        (lambda text: "[]", "expected an object"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(opened, tmp_path, spoil, cause):
    (path := tmp_path / "progress.json").write_text(text := spoil(SAMPLE.read_text()))
    with pytest.warns(UserWarning, match=f"progress.json cannot be read.*{cause}"):
        arcade = opened(Arcade, "tetris", save=path)
    play_out(arcade.game)
    assert cause in arcade._header.state["notice"]
    arcade.close()
    assert path.read_text() == text


def test_a_file_that_is_damaged_meanwhile_is_left_and_all_is_written_once_it_is_gone(opened, path):
    course = opened(Puzzles, teachers(), save=path)
    solve(course.game)
    path.write_text("my essay")
    ask(course, "next")
    solve(course.game)
    assert ("cannot be read" in course._header.state["notice"], path.read_text()) == (True, "my essay")
    path.unlink()
    course._keeper.write()
    assert (course._header.state["notice"], len(held(path)["solved"])) == ("", 2)


def test_a_folder_that_cannot_be_written_gives_a_notice_and_play_goes_on(opened, path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(progress, "write_whole", refuse)  # root may write anywhere
    with pytest.warns(UserWarning, match=r"cannot be written \(Permission denied\)"):
        course = opened(Puzzles, teachers(), save=path)
    solve(course.game)
    assert (course.solved, "cannot be written" in course._header.state["notice"]) == ([0], True)


@pytest.mark.parametrize("place", [".", "a file/progress.json", "loop"])
def test_a_path_that_cannot_be_a_file_gives_a_notice(opened, tmp_path, place):
    (tmp_path / "a file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.warns(UserWarning, match="cannot be written"):
        assert opened(Arcade, "tetris", save=tmp_path / place).game.status == "playing"
    assert list(tmp_path.parent.glob(".*.lock")) == []


@pytest.mark.parametrize(
    ("game", "old", "new"), [(LightsOut, '"lit"', '"lamps"'), ("tetris", '"first_level":1', '"first_level":0')]
)
def test_a_game_that_cannot_go_on_is_set_aside_and_new_ones_are_saved(opened, path, game, old, new):
    with_one_move = opened(Arcade, game, save=path)
    play_moves(with_one_move.game, 1)
    with_one_move.close()
    path.write_text(path.read_text().replace(old, new))
    ((key, stuck),) = held(path)["games"].items()
    opened(Arcade, game, save=path).close()
    assert held(path)["games"] == {key: stuck}  # so that a slip in its class can still be mended

    arcade = opened(Arcade, game, save=path)
    assert "cannot go on. It is set aside" in arcade._header.state["notice"]
    for _ in range(2):
        play_moves(arcade.game, 1)
        arcade._keeper.write()
    again = opened(Arcade, game, save=path)
    assert (again.game.snapshot(), again._header.state["notice"]) == (arcade.game.snapshot(), "")
    assert held(path)["games"] == {key: ANY, f"{key}, set aside 1": stuck}


def test_a_game_that_lacks_what_its_class_now_sets_up_is_set_aside(opened, path, monkeypatch):
    play_moves(opened(Arcade, LightsOut, save=path).game, 1)
    setup = LightsOut.setup
    monkeypatch.setattr(LightsOut, "setup", lambda game: (setup(game), setattr(game, "lives", 3)))
    arcade = opened(Arcade, LightsOut, save=path)
    assert (arcade.game.snapshot().lives, "before its class had self.lives" in arcade._header.state["notice"]) == (
        3,
        True,
    )


def test_a_file_of_format_1_still_opens(opened, tmp_path):
    path = shutil.copy(SAMPLE, tmp_path)
    arcade = opened(Arcade, save=path)
    state = arcade._header.state
    assert (arcade.game.snapshot().seed, arcade.game.snapshot().moves_made) == ("mahjong-1-2", 1)
    assert (state["best"], state["strip"]["solved"]) == (held(SAMPLE)["best"], [0])
    assert arcade.start("tetris").snapshot().moves_made == 2
    assert opened(Puzzles, teachers(), save=path).solved == [0]


def test_another_game_that_is_loaded_into_a_puzzle_is_not_taken_for_it(opened, path):
    course = opened(Puzzles, [generate("tetris", 5, 1)], save=path)
    course.game.load(generate("tetris", 1, 1).game)
    solve(course.game)
    course.close()
    assert (course.solved, held(path)["games"]) == ([], {})


def test_a_second_arcade_has_the_first_ones_last_move(opened, path):
    opened(Arcade, "tetris", save=path).game.act("hard_drop")
    assert opened(Arcade, save=path).game.snapshot().moves_made == 1


def test_time_that_has_passed_since_the_last_move_is_kept_too(opened, path):
    arcade = opened(Arcade, "mahjong", save=path)
    page = Page(arcade.game)
    page.press("pick", "pick")
    page.wait(5000)
    left = arcade.game.time_left
    arcade.close()
    assert opened(Arcade, save=path).game.time_left == left < 152


@pytest.mark.parametrize("is_written_between", [False, True])
def test_of_two_arcades_the_later_move_is_kept_and_time_alone_is_none(opened, path, is_written_between):
    first, second = (opened(Arcade, "tetris", save=path) for _ in range(2))
    (page := Page(first.game)).press("hard_drop")
    if is_written_between:
        first._keeper.write()
    Page(second.game).press(*["hard_drop"] * 5)
    newer = second.game.snapshot()
    second.close()
    page.wait(30_000)
    assert first.game.snapshot().moves_made > 1
    first.close()
    assert opened(Arcade, save=path).game.snapshot() == newer


@pytest.mark.parametrize("mode", ["free", "ladder"])
def test_a_card_opens_the_newer_game(opened, path, mode):
    arcades = [opened(Arcade, "banana", save=path) for _ in range(2)]
    for arcade in arcades:
        ask(arcade, "mode", mode=mode)
    for moves, arcade in enumerate(arcades * 2):
        ask(arcade, "game", name="mahjong")
        assert arcade.game.snapshot().moves_made == moves
        arcade.game.act(arcade.game.hint())
        ask(arcade, "game", name="banana")


def test_a_game_from_a_clock_that_runs_ahead_is_saved_over(opened, path):
    opened(Arcade, "tetris", save=path).game.act("hard_drop")
    keeper._write_all()
    saved = held(path)
    saved["games"]["tetris"]["played"] += 86_400
    path.write_text(json.dumps(saved))
    opened(Arcade, save=path).game.act("hard_drop")
    assert opened(Arcade, save=path).game.snapshot().moves_made == 2


def refuse_replacing(monkeypatch, times):
    """As Windows does while another program reads the file."""
    refusals, replace = [PermissionError(13, "Access is denied")] * times, Path.replace

    def refusing(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("nbgames.history.files._WAITS", (0, 0, 0))


@pytest.mark.parametrize("times", [1, 9])
def test_a_refused_writing_is_tried_again(opened, path, monkeypatch, times):
    monkeypatch.setattr(keeper, "RETRY", 0.01)
    course = opened(Puzzles, teachers(), save=path)
    refuse_replacing(monkeypatch, times)
    solve(course.game)
    until(lambda: held(path)["solved"] and not course._header.state["notice"], "the writing")


def test_what_a_closed_widget_could_not_write_is_written_at_exit(path):
    script = """
import nbgames, pathlib, sys
course = nbgames.Puzzles([nbgames.puzzles.generate("mahjong", 1, 1)], save=sys.argv[1])
replace, pathlib.Path.replace = pathlib.Path.replace, lambda *_: open("")
while course.game.status != "won":
    course.game.act(course.game.hint())
course.close()
assert "mahjong-1-1" not in open(sys.argv[1]).read()
pathlib.Path.replace = replace
"""
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert held(path)["solved"] == ["mahjong-1-1"]


def begin_each(course, count):
    for index in range(count):
        ask(course, "choose", index=index)
        course.game.act("left")
        course._keeper.write()


WORDS = ["".join(letters) for letters in islice(product("AEIRST", repeat=5), 3000)]


def test_a_word_list_is_written_once(opened, path):
    made = [LettersGame(seed, words=WORDS[seed % 2 :], goal=Goal(words=9)) for seed in range(6)]
    begin_each(course := opened(Puzzles, made, save=path), 6)
    assert (path.read_text().count(WORDS[-1]), course._header.state["notice"]) == (2, "")
    path.write_text(json.dumps(held(path), indent=2, sort_keys=True))  # as an editor may leave it
    again = opened(Puzzles, made, save=path)
    for index, game in enumerate(made):
        ask(again, "choose", index=index)
        game.act("left")
        assert again.game.snapshot() == game


def test_a_game_for_which_the_file_has_no_room_costs_nothing_else(opened, path, monkeypatch):
    monkeypatch.setattr(fields, "MAX_JSON_CHARACTERS", 150_000)
    made = [*(LettersGame(1, words=WORDS[cut:], goal=Goal(words=9)) for cut in range(3)), *teachers()]
    begin_each(course := opened(Puzzles, made, save=path), 3)
    assert course._header.state["notice"].startswith("This game is not being kept: the file has no room")
    ask(course, "choose", index=3)
    solve(course.game)
    assert (len(held(path)["games"]), opened(Puzzles, made, save=path).solved) == (2, [3])


def test_a_file_of_format_2_still_opens(opened, tmp_path):
    path = shutil.copy(SAMPLE.with_name("progress-2.json"), tmp_path)
    made = [LettersGame(seed, words=["act", "cat", "tact"], goal=Goal(words=2)) for seed in (1, 2)]
    course = opened(Puzzles, [*made, *teachers()], save=path)
    for index, game in enumerate(made):
        ask(course, "choose", index=index)
        game.act("hard_drop")
        assert course.game.snapshot() == game
    assert (course.solved, opened(Arcade, save=path).game.snapshot().moves_made) == ([2], 2)
