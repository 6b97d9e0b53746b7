"""The store behind `save=`, and what becomes of its file in accidents."""

import asyncio
import json
import shutil
import subprocess
import sys
import threading
import time
from itertools import islice, product
from pathlib import Path

import pytest

from nbgames.history import progress
from nbgames.history.assists import UNAIDED
from nbgames.history.progress import Progress, ProgressFile
from nbgames.rules import LettersGame, TetrisGame, fields
from nbgames.rules.errors import FormatError
from nbgames.session import progress_store
from nbgames.session.progress_store import ProgressStore, Snapshot

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-1.json"
WORDS = ["".join(letters) for letters in islice(product("AEIRST", repeat=5), 3000)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "my games" / "progress.json"


@pytest.fixture
def new_store():
    """`new_store(path)` is closed after the test."""
    stores = []

    def new_store(path, on_change=lambda: None):
        stores.append(ProgressStore(path, on_change))
        return stores[-1]

    yield new_store
    for store in stores:
        store.close()


def held(path):
    return json.loads(path.read_text())


def save(store, key, game, played=None):
    store.save_game(key, Snapshot(game, UNAIDED, time.time() if played is None else played))
    store.write()


def solve(store, key):
    store.add(Progress(solved={key}))
    store.write()


def test_two_writers_at_once_lose_nothing(new_store, path):
    def climb(store, numbers):
        for number in numbers:
            store.add(Progress(best={"tetris": number}))
            solve(store, str(number))

    threads = [threading.Thread(target=climb, args=[new_store(path), range(first, 30, 3)]) for first in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (set(held(path)["solved"]), held(path)["best"]) == (set(map(str, range(30))), {"tetris": 29})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: text.replace('"version":1', '"version":4', 1), "newer than this nbgames"),
        (lambda text: text.replace('"tetris":184', '"tetris":"many"'), "best.tetris"),
        (lambda text: TetrisGame(1).to_json(), "expected 'nbgames-progress'"),
        (lambda text: "[]", "expected an object"),
    ],
)
def test_a_damaged_or_newer_file_is_reported_and_never_overwritten(new_store, tmp_path, spoil, cause):
    (path := tmp_path / "progress.json").write_text(text := spoil(SAMPLE.read_text()))
    with pytest.warns(UserWarning, match=f"progress.json cannot be read.*{cause}"):
        store = new_store(path)
    save(store, "tetris", TetrisGame(1))
    store.close()
    assert cause in store.notice
    assert path.read_text() == text


def test_a_file_that_is_damaged_meanwhile_is_left_and_all_is_written_once_it_is_gone(new_store, path):
    solve(store := new_store(path), "a")
    path.write_text("my essay")
    solve(store, "b")
    assert ("cannot be read" in store.notice, path.read_text()) == (True, "my essay")
    path.unlink()
    store.write()
    assert (store.notice, held(path)["solved"]) == ("", ["a", "b"])


@pytest.mark.parametrize("place", [".", "a file/progress.json", "loop"])
def test_a_path_that_cannot_be_a_file_gives_a_notice(new_store, tmp_path, place):
    (tmp_path / "a file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.warns(UserWarning, match="cannot be written"):
        store = new_store(tmp_path / place)
    solve(store, "a")
    assert store.progress.solved == {"a"}
    assert list(tmp_path.parent.glob(".*.lock")) == []


def test_a_game_from_a_clock_that_runs_ahead_is_saved_over(new_store, path):
    save(new_store(path), "tetris", TetrisGame(1), played=time.time() + 86_400)
    save(new_store(path), "tetris", TetrisGame(2))
    assert new_store(path).load_game("tetris", TetrisGame()).game == TetrisGame(2)


def test_a_game_from_an_older_file_is_saved_again_unchanged_if_it_is_not_played(new_store, tmp_path):
    path = Path(shutil.copy(SAMPLE, tmp_path))
    solve(new_store(path), "a")
    assert held(path)["games"]["tetris"]["game"] == held(SAMPLE)["games"]["tetris"]["game"]


@pytest.mark.parametrize("times", [1, 9])
def test_a_refused_write_is_tried_again(new_store, path, monkeypatch, times):
    """Windows refuses to replace a file while another program reads it."""
    written = threading.Event()
    store = new_store(path, lambda: store.notice or written.set())
    refusals, replace = [PermissionError(13, "Access is denied")] * times, Path.replace

    def refusing(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("nbgames.history.files._WAITS", (0, 0, 0))
    monkeypatch.setattr(progress_store, "RETRY_DELAY", 0.01)
    solve(store, "a")
    assert written.wait(60)
    assert held(path)["solved"] == ["a"]


def test_what_a_closed_store_could_not_write_is_written_at_exit(path):
    script = """
import pathlib, sys
from nbgames.session.progress_store import Progress, ProgressStore
store = ProgressStore(sys.argv[1], lambda: None)
replace, pathlib.Path.replace = pathlib.Path.replace, lambda *_: open("")
store.add(Progress(solved={"mahjong-1-1"}))
store.close()
assert "mahjong-1-1" not in open(sys.argv[1]).read()
pathlib.Path.replace = replace
"""
    subprocess.run([sys.executable, "-c", script, path], check=True)
    assert held(path)["solved"] == ["mahjong-1-1"]


def test_a_word_list_is_written_once(new_store, path):
    store, games = new_store(path), {str(seed): LettersGame(seed, words=WORDS[seed % 2 :]) for seed in range(4)}
    for key, game in games.items():
        save(store, key, game)
    assert (path.read_text().count(WORDS[-1]), store.notice) == (2, "")
    path.write_text(json.dumps(held(path), indent=2, sort_keys=True))  # as an editor may leave it
    again = new_store(path)
    assert {key: again.load_game(key, game).game for key, game in games.items()} == games


def test_a_game_for_which_the_file_has_no_room_costs_nothing_else(new_store, path, monkeypatch):
    monkeypatch.setattr(fields, "MAX_JSON_CHARACTERS", 150_000)
    store = new_store(path)
    for cut in range(3):
        save(store, str(cut), LettersGame(1, words=WORDS[cut:]))
    assert store.notice.startswith("This game is not being kept: the file has no room")
    solve(store, "a")
    assert (list(held(path)["games"]), held(path)["solved"]) == (["0", "1"], ["a"])


def test_without_threads_the_event_loop_gathers_changes_into_one_write(new_store, path, monkeypatch):
    async def play():
        writes = asyncio.Queue()
        store = new_store(path, lambda: writes.put_nowait(held(path)["best"]))
        for score in (1, 2, 3):
            store.add(Progress(best={"tetris": score}))
        assert writes.empty()
        assert await writes.get() == {"tetris": 3}
        assert writes.empty()

    monkeypatch.setattr("nbgames.running.threads.AVAILABLE", False)
    monkeypatch.setattr(threading, "Timer", None)
    monkeypatch.setattr(progress_store, "WRITE_DELAY", 0.001)
    asyncio.run(asyncio.wait_for(play(), 60))


def test_with_neither_threads_nor_an_event_loop_a_change_is_written_at_once(new_store, path, monkeypatch):
    monkeypatch.setattr("nbgames.running.threads.AVAILABLE", False)
    new_store(path).add(Progress(solved={"a"}))
    assert held(path)["solved"] == ["a"]


def test_in_a_browser_progress_is_merged_in_place_and_a_strange_file_is_left_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "IN_BROWSER", True)
    one, other = (ProgressFile(path := tmp_path / "new" / "progress.json") for _ in range(2))
    one.update(lambda found: found.merged(Progress(solved={"a"}, place={"game": "a rather long name"})))
    other.update(lambda found: found.merged(Progress(solved={"b"}, place={"game": "short"})))
    assert ProgressFile(path).read() == Progress(solved={"a", "b"}, place={"game": "short"})
    assert list(path.parent.iterdir()) == [path]
    path.write_text("my essay")
    with pytest.raises(FormatError):
        one.update(lambda found: Progress(solved={"c"}))
    assert path.read_text() == "my essay"
