"""What `save=` keeps of an arcade or `Puzzles`. tests/session/test_progress_store.py has the accidents of its file."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import ANY

import pytest

from nbgames import Arcade, Puzzles
from nbgames.history import progress
from nbgames.puzzles import Puzzle, generate
from nbgames.rules import Goal, LettersGame, TetrisGame
from tests.browser.rig import until
from tests.games import NAMES, play_moves
from tests.own_games import LightsOut
from tests.widgets.boxes import ask, solve
from tests.widgets.page import Page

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
    Page(arcade.game).press("restart", "hard_drop")
    unassisted = arcade.game.score
    arcade.game.restart()
    assert held(path)["best"] == {"tetris": unassisted}


def test_a_teachers_ticks_survive_new_seeds_and_another_order(opened, path):
    solve(opened(Puzzles, teachers(), save=path).game)
    course = opened(Puzzles, teachers()[::-1], save=path)
    assert (course.solved, course._header.state["strip"]["index"]) == ([1], 0)


def test_a_folder_that_cannot_be_written_gives_a_notice_and_play_goes_on(opened, path, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(progress, "write_whole", refuse)  # root may write anywhere
    with pytest.warns(UserWarning, match=r"cannot be written \(Permission denied\)"):
        course = opened(Puzzles, teachers(), save=path)
    solve(course.game)
    assert (course.solved, "cannot be written" in course._header.state["notice"]) == ([0], True)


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
        arcade._store.write()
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
        first._store.write()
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


def test_a_file_of_format_2_still_opens(opened, tmp_path):
    path = shutil.copy(SAMPLE.with_name("progress-2.json"), tmp_path)
    made = [LettersGame(seed, words=["act", "cat", "tact"], goal=Goal(words=2)) for seed in (1, 2)]
    course = opened(Puzzles, [*made, *teachers()], save=path)
    for index, game in enumerate(made):
        ask(course, "choose", index=index)
        game.act("hard_drop")
        assert course.game.snapshot() == game
    assert (course.solved, opened(Arcade, save=path).game.snapshot().moves_made) == ([2], 2)


def test_a_file_of_format_3_still_opens(opened, tmp_path):
    arcade = opened(Arcade, save=shutil.copy(SAMPLE.with_name("progress-3.json"), tmp_path))
    state = arcade._header.state
    assert (arcade.game.seed, state["strip"]["solved"], state["times"]) == ("banana-2-2", [0], {"mahjong": "1:23"})
    page = Page(game := arcade.start("tetris"))
    assert (game.patterns, game.moves_made, len(game.snapshot().coming), "tetris" in state["best"]) == (
        True,
        1,
        3,
        True,
    )
    page.press("resume", *["hard_drop"] * 30)
    assert page.frame["result"]["figures"][0] == ["Time", "0:04"]


def test_a_game_from_an_older_file_has_no_time(opened, tmp_path):
    page = Page(opened(Arcade, "tetris", save=shutil.copy(SAMPLE, tmp_path)).game)
    page.press("resume", *["hard_drop"] * 30)
    assert [label for label, _ in page.frame["result"]["figures"]] == ["Lines", "Pieces"]


def test_two_arcades_keep_the_shorter_time_and_the_later_visit(opened, path):
    first, second = (opened(Arcade, "banana", save=path) for _ in range(2))
    first._store.add(progress.Progress(times={"mahjong": 50}, visited=("a", "b")))
    second._store.add(progress.Progress(times={"mahjong": 60}, visited=("c", "a")))
    first.close()
    second.close()
    assert (held(path)["times"], held(path)["visited"]) == ({"mahjong": 50}, ["b", "c", "a"])
