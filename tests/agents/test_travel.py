"""An agent plays in a worker process as it does here, wherever its code lives."""

import importlib
import runpy
import sys

import pytest

from nbgames import agents
from nbgames.agents.running import workers

REMEMBERS = """
import functools

@functools.cache
def half(count):
    return 0 if count < 2 else 1 + half(count - 2)

class Player:
    @functools.cached_property
    def back(self):
        return 1

    @functools.lru_cache(maxsize=8)
    def place(self, count):
        return max(0, half(count) - self.back)

def play(game):
    return game.legal_actions()[Player().place(len(game.legal_actions()))]
"""
PLAYS = "INDEX = 0\ndef play(game):\n    return game.legal_actions()[INDEX]\n"


@pytest.fixture
def imported(tmp_path, monkeypatch):
    """Writes a file, and imports it. One in `site-packages` counts as an installed library."""

    def write(path, text):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(text)
        monkeypatch.syspath_prepend(tmp_path / "site-packages" if path.startswith("site-packages") else tmp_path)
        return importlib.import_module(path.removeprefix("site-packages/").removesuffix(".py").replace("/", "."))

    yield write
    for name in [name for name in sys.modules if name.startswith("mine")]:
        del sys.modules[name]


def scores(agent, **options):
    return agents.evaluate(agent, "banana", range(2), **options).scores


def test_an_edited_and_reloaded_agent_scores_the_same_on_workers(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "my_agent", None)
    del sys.modules["my_agent"]
    scores = []
    for index in (0, -1):
        (tmp_path / "my_agent.py").write_text(f"def play(game):\n    return game.legal_actions()[{index}]\n")
        play = importlib.reload(importlib.import_module("my_agent")).play
        scores.append(agents.evaluate(play, "banana", range(2), n_jobs=2).scores)
        assert scores[-1] == agents.evaluate(play, "banana", range(2)).scores
    assert scores[0] != scores[1]


def test_pupils_files_that_were_loaded_by_path_play_on_workers(tmp_path, monkeypatch):
    path = tmp_path / "Zoë B (1).py"
    path.write_text("import random\n\nLAST = -1\n\ndef play(game):\n    return game.legal_actions()[LAST]\n")
    spec = importlib.util.spec_from_file_location("pupil", path)
    monkeypatch.setitem(sys.modules, "pupil", importlib.util.module_from_spec(spec))
    spec.loader.exec_module(sys.modules["pupil"])
    players = {"spec": sys.modules["pupil"].play, "runpy": runpy.run_path(path)["play"]}
    assert agents.evaluate(players, "banana", [0], move_timeout=20) == agents.evaluate(players, "banana", [0])


def test_variables_travel_as_they_are_now_from_any_file_of_the_users(imported, recwarn):
    plain, packaged = imported("mine.py", PLAYS), imported("mine_too/team.py", PLAYS)
    locked = imported(
        "mine_locked.py",
        f"import threading\nfrom sys import stdout\nLOCK = threading.Lock()\n{PLAYS}".replace(
            "rn ", "rn LOCK and stdout and "
        ),
    )
    late = imported("mine_too/late.py", "def play(game):\n    from .team import play\n    return play(game)")
    imported("mine_set.py", PLAYS)
    sets = imported(
        "mine_sets.py", "import mine_set\ndef play(game):\n    mine_set.INDEX = -1\n    return mine_set.play(game)"
    )
    before, plain.INDEX, packaged.INDEX, locked.INDEX = scores(plain.play), -1, -1, -1
    table = agents.evaluate(
        [each.play for each in (plain, packaged, locked, late, sets)], "banana", range(2), move_timeout=20
    )
    assert [result.scores for result in table.values()] == [scores(plain.play)] * 5 != [before] * 5
    assert recwarn.list == []


def test_a_variable_that_cannot_travel_is_named_and_its_agent_plays_here(imported):
    mine = imported("mine.py", f"FEED = {{'rows': (row for row in 'ab')}}\n{PLAYS}".replace("rn ", "rn FEED and "))
    mine.INDEX = -1
    with pytest.warns(UserWarning, match=r"'play' cannot be sent to a worker .*mine\.FEED cannot travel"):
        assert scores(mine.play, n_jobs=2) == scores(mine.play)


def test_caches_travel_from_a_cell_and_from_a_file(imported, recwarn):
    exec(REMEMBERS, cell := {"__name__": "__main__"})
    players = {"cell": cell["play"], "file": imported("mine.py", REMEMBERS).play}
    assert agents.evaluate(players, "banana", [0], move_timeout=20) == agents.evaluate(players, "banana", [0])
    assert recwarn.list == []


def test_an_agent_that_no_worker_can_load_plays_here(imported, tmp_path):
    mine = imported("site-packages/mine.py", PLAYS)
    (tmp_path / "site-packages/mine.py").write_text("half an edit")
    with pytest.warns(UserWarning, match=r"'play' cannot be sent to a worker \(SyntaxError") as warned:
        assert scores(mine.play, n_jobs=2) == scores(mine.play)
    assert [warning.filename for warning in warned] == [__file__]


def test_a_library_that_evaluates_when_imported_starts_no_workers_in_workers(imported, tmp_path):
    log = tmp_path / "imports"
    unguarded = f"""
from nbgames import agents
with open({str(log)!r}, "a") as log:
    log.write("x")
    is_few = log.tell() < 4  # or a fault would fill the machine
if is_few:
    agents.evaluate(play, "banana", [0], move_timeout=20)
"""
    imported("site-packages/mine.py", PLAYS + unguarded)
    assert log.read_text() == "xx"


def test_an_import_that_hangs_is_a_forfeit(imported, tmp_path, monkeypatch):
    mine = imported("site-packages/mine.py", PLAYS)
    (tmp_path / "site-packages/mine.py").write_text("import time\ntime.sleep(600)")
    monkeypatch.setattr(workers, "LOADING", 1)
    result = agents.evaluate(mine.play, "banana", [0], on_error="forfeit", move_timeout=0.1)
    assert result.outcomes[0].error == "TimeoutError: the agent took too long to load, and was in <module>, line 2"


BY_NAME = """
import importlib.resources, pickle, sys

INDEX = 0

class Node:
    index = -1

def by_globals(game):
    return game.legal_actions()[globals().get("INDEX", 0)]

def by_eval(game):
    return game.legal_actions()[eval("INDEX")]

def by_modules(game):
    return game.legal_actions()[sys.modules[__name__].INDEX]

def by_import(game):
    return game.legal_actions()[importlib.import_module("mine_by_name.bot").INDEX]

def by_resources(game):
    return game.legal_actions()[-importlib.resources.files("mine_by_name").joinpath("bot.py").is_file()]

def by_pickle(game):
    return game.legal_actions()[pickle.loads(pickle.dumps(Node())).index]
"""


def test_what_an_agent_looks_up_by_name_travels_too(imported):
    imported("mine_by_name/__init__.py", "")
    bot = imported("mine_by_name/bot.py", BY_NAME)
    bot.INDEX = -1
    players = {name: function for name, function in vars(bot).items() if name.startswith("by_")}
    table = agents.evaluate(players, "banana", range(2), n_jobs=2)
    assert [result.scores for result in table.values()] == [scores(lambda game: game.legal_actions()[-1])] * 6


def test_a_notebooks_agent_that_looks_up_by_name_plays_here():
    notebook = {"__name__": "__main__", "INDEX": -1}
    exec("def play(game):\n    return game.legal_actions()[globals().get('INDEX', 0)]", notebook)
    with pytest.warns(UserWarning, match=r"play calls globals\(\)"):
        assert scores(notebook["play"], n_jobs=2) == scores(lambda game: game.legal_actions()[-1])
