"""`agents.load`: which files are entries, and which agent each gives."""

import asyncio
import os
import pickle
import shutil
import sys
from itertools import count
from traceback import walk_tb

import pytest

from nbgames import agents
from nbgames.agents.handins import top_level
from nbgames.agents.handins.entry import FOLDER, LoadError
from nbgames.classics import TicTacToe
from tests.handins import FIRST, hand_in, notebook


@pytest.fixture
def entries(tmp_path):
    return lambda files, **options: agents.load(hand_in(tmp_path / "class", files), **options)


@pytest.fixture
def run(tmp_path):
    """Runs an entry as a worker does, but with no time limit. Gives it as it is sent on, and what was left out."""
    numbers = count()

    def run(entry):
        if entry.problem:
            return entry, []
        root = tmp_path / f"{FOLDER}{next(numbers)}"
        return pickle.loads(pickle.dumps(top_level.run(entry, root, {}, lambda work, *_: work())))

    return run


@pytest.fixture
def answers(entries, run):
    """What each entry answers to 3, after all have been loaded."""

    def ask(files):
        loaded = {name: run(entry)[0].load() for name, entry in entries(files).items()}
        return {name: agent(3) for name, agent in loaded.items()}

    return ask


def says(value):
    return f"def agent(game):\n    return {value}\n"


TABLE = "TABLE = {}\ndef agent(game):\n    return TABLE.get(game)"
MAKING = {
    "a loop": [TABLE, "for n in range(5):\n    TABLE[n] = n * n\n    print(n)"],
    "a redefinition": [says(1), "assert agent(3) == 0", says(9)],
    "a factory": ["def make_agent(n):\n    return lambda game: game * n", "agent = make_agent(3)"],
    "a class": ["class A:\n    def __call__(self, game):\n        return self.n", "agent = A()\nagent.n = 9"],
    "a cache": ["from functools import cache\n@cache\ndef agent(n):\n    return n and 3 + agent(n - 1)"],
    "a main block": [says("DEPTH"), "if __name__ == '__main__':\n    input()\n    DEPTH = 9"],
    "%time": [TABLE, "%time TABLE[3] = 9"],
    "%%time": [TABLE, "\n%%time\n!echo\nTABLE[3] = 9"],
    "magics in a block": [says("N"), "for _ in 'a':\n    !pip install x\n    %time N = 8\n    N += 1"],
    "a view": [
        "import numpy as np\nQ = np.zeros((3, 2), order='F')\nrow = Q[::-1][0]",
        "def agent(game):\n    row[1] = 9\n    return Q[2, 1]",
    ],
    "%%capture": ["%%capture out\n" + says(9)],
    "%%writefile": ["%%writefile mine.py\nN = 9", "from mine import N", says("N")],
    "%run": [f"%%writefile mine.py\n{says('N')}", "%run mine.py", "N = 9"],
    "await": ["async def nine():\n    return 9", "N = await nine()", says("N")],
    "a written file": [
        "with open('n', 'w') as f:\n    f.write('9')",
        "import pathlib",
        says("int(pathlib.Path('n').read_text())"),
    ],
    "a pickle": ["import pickle\nclass Box:\n    n = 9\nbox = pickle.loads(pickle.dumps(Box()))", says("box.n")],
    "annotations": ["from __future__ import annotations", "def agent(game: Unknown):\n    return 9"],
    "deep recursion": ["import sys\nsys.setrecursionlimit(4009)", says("sys.getrecursionlimit() - 4000")],
}


@pytest.mark.parametrize("cells", MAKING.values(), ids=MAKING)
def test_what_makes_the_agent_runs_as_in_run_all(answers, cells):
    assert answers({"ana.ipynb": notebook(*cells)}) == {"ana": 9}


@pytest.mark.parametrize(
    ("cell", "line", "cause"),
    [
        ("from nbgames import agents\nagents.evaluate(agent, 'banana')", 2, "It uses evaluate"),
        ("from nbgames import Tetris\nTetris().autoplay(agent)", 2, "It uses a game's widget"),
        ("from nbgames.classics import Hex\nHex().widget()", 2, "It uses a game's widget"),
        ("assert agent is None", 1, "AssertionError"),
        ("%timeit agent(3)", 1, "A magic"),
        ("\n!pip install \\\n  nothing", 2, "A magic"),
        ("pip install nothing", 1, "A magic"),
        ("%%bash\nnot python at all (", 1, "A magic"),
        ("while True:\n    try: input()\n    except Exception: pass", 1, "It uses input()"),
        ("import a_package_that_is_missing", 1, "ModuleNotFoundError"),
        ("def test():\n    raise SystemExit\ntest()", 3, "It calls exit(), in a.ipynb, cell 2, line 2"),
    ],
)
def test_what_is_left_out_of_a_notebook_is_listed_and_the_rest_runs(entries, run, cell, line, cause):
    entry, [left_out] = run(entries({"a.ipynb": notebook(says("N"), cell, "N = 9")})["a"])
    assert entry.load()(3) == 9
    assert left_out.place == f"a.ipynb, cell 2, line {line}"
    assert left_out.cause.startswith(cause)


def test_a_py_file_is_imported_without_its_magics_and_questions(entries, run):
    rest = "!pip install x\nname = input()\nprint(name)\nif __name__ == '__main__':\n    raise SystemExit\n"
    entry, left_out = run(entries({"a.py": says(9) + rest})["a"])
    assert entry.load()(3) == 9
    assert [each.place for each in left_out] == ["a.py, line 3", "a.py, line 4", "a.py, line 5"]


@pytest.mark.slow
def test_a_hand_in_runs_once_and_a_test_that_never_ends_is_left_out(tmp_path, entries, monkeypatch):
    monkeypatch.setattr("nbgames.agents.running.preparing.SECONDS", 1)
    note = f"with open({str(tmp_path / 'log')!r}, 'a') as log: log.write('x')"
    found = entries({"a.ipynb": notebook(FIRST, "while True: pass", note), "b.py": f"{FIRST}while True: pass"})
    with pytest.warns(UserWarning, match="a: a.ipynb, cell 2, line 1: TimeoutError"):
        table = agents.evaluate(found, TicTacToe, range(3), opponent=agents.random(0))
    assert (table["a"].forfeits, table["b"].forfeits) == (0, 3)
    assert (tmp_path / "log").read_text() == "x"


@pytest.mark.parametrize(
    ("name", "content", "message", "place"),
    [
        ("a.py", "x = 1\ndef agent(game)\n    pass", "SyntaxError: expected ':'", "a.py, line 2"),
        ("a.py", FIRST + "return 1", "SyntaxError: 'return' outside function", "a.py, line 3"),
        ("a.py", "def Agent(game): pass", "there is no function called agent; the file has Agent", "a.py"),
        ("a.py", "", "there is no function called agent", "a.py"),
        ("a.py", "agent = 3", "agent must be a function, not int", "a.py"),
        ("a.py", "class agent: pass", "agent is a class", "a.py"),
        ("a.py", "import missing\n" + FIRST, "ModuleNotFoundError", "a.py, line 1"),
        ("a.py", FIRST + "raise SystemExit(2)", "exit.*__main__", "a.py, line 3"),
        ("a.py", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "save it as UTF-8", "a.py"),
        ("a.ipynb", FIRST, "the file is no notebook", "a.ipynb"),
        ("a.ipynb", notebook("#md", "\n\n!a \\\n b\nx = (1 2)", FIRST), "SyntaxError", "a.ipynb, cell 2, line 5"),
        ("a.ipynb", notebook(FIRST, "%%time\nN = 1\nagent = make(N)"), "left out .Name", "a.ipynb, cell 2, line 3"),
        ("a.py", "rest = (n for n in [1])\n" + says("next(rest)"), "rest cannot travel", "a.py"),
        ("a.zip", "no zip", "the file cannot be read", "a.zip"),
    ],
)
def test_a_file_that_does_not_load_says_why_and_where(run, entries, name, content, message, place):
    found = entries({name: content, "b.py": says(9)})
    with pytest.raises(LoadError, match=message) as caught:
        run(found["a"])[0].load()
    assert caught.value.place == place
    assert run(found["b"])[0].load()(3) == 9


def test_a_fault_is_placed_in_the_students_own_helper(run, entries):
    files = {
        "Zoë/agent.py": "from hülfe import f\n" + says("f()"),
        "Zoë/hülfe.py": "import json\nf = lambda: json.loads('')",
    }
    [entry] = entries(files).values()
    with pytest.raises(ValueError, match="Expecting value") as caught:
        run(entry)[0].load()(3)
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(caught.tb)]
    assert entry.place(frames) == "hülfe.py, line 2"


WITH_HELPERS = (
    "import helper\ndef agent(game):\n    import lib.late\n    return helper.N, lib.late.N, open('n.txt').read()"
)


def students_files(prefix, n):
    files = {"agent.py": WITH_HELPERS, "helper.py": f"N = {n}", "lib/late.py": f"N = {n}", "n.txt": f"{n}"}
    return {f"{prefix}{name}": content for name, content in files.items()}


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize(
    ("ana", "ben", "names"),
    [
        ("Ana/", "Ben/", ["Ana/agent", "Ben/agent"]),
        ("Ana Lind_104_assignsubmission_file/", "Ben Ode_105_assignsubmission_file_/", ["Ana Lind", "Ben Ode"]),
        ("submitted/alind/four/", "submitted/bode/four/", ["alind", "bode"]),
    ],
)
def test_files_of_one_name_stay_apart(tmp_path, run, monkeypatch, ana, ben, names, zipped):
    litter = {f"{ana}.ipynb_checkpoints/agent-checkpoint.py": FIRST, f"__MACOSX/{ana}._agent.py": b"\0\5"}
    folder = hand_in(tmp_path / "class", students_files(ana, 1) | students_files(ben, 2) | litter)
    monkeypatch.setitem(sys.modules, "helper", os)  # the teacher's own
    before = os.getcwd(), sys.path.copy()  # noqa: PTH109
    found = agents.load(shutil.make_archive(folder, "zip", folder) if zipped else folder)
    loaded = {name: run(entry)[0].load() for name, entry in found.items()}
    for _ in range(2):
        assert {name: agent(3) for name, agent in loaded.items()} == {names[0]: (1, 1, "1"), names[1]: (2, 2, "2")}
    assert (os.getcwd(), sys.path, sys.modules["helper"]) == (*before, os)  # noqa: PTH109


def test_a_platforms_flat_download_gives_each_student_their_own_files(answers):
    code = "from helper import N\n" + says("N, open('n.txt').read()")
    files = {"lindana_LATE_102_9002_agent-1.py": code, "lindana_LATE_102_9003_helper-1.py": "N = 1"}
    files |= {"lindana_LATE_102_9004_n.txt": "a", "lindana_LATE_102_9005_scratch.py": "oops("}
    moodle = {"my_agent.ipynb": notebook(code), "helper.py": "N = 2", "n.txt": "b", "test_it.py": "import helper"}
    files |= {f"Ben Ode_105_assignsubmission_file_{name}": content for name, content in moodle.items()}
    assert answers(files) == {"Ben Ode": (2, "b"), "lindana": (1, "a")}


def test_a_student_who_handed_in_no_code_has_a_row(entries):
    found = entries({"Ana_1_assignsubmission_file/report.pdf": "", "Ben_2_assignsubmission_file/a.py": FIRST})
    assert str(found["Ana"].problem) == "no .py or .ipynb file was handed in"


def test_in_one_folder_a_helper_is_no_entry_and_an_imported_agent_is_one(answers):
    files = {"shared.py": "N = 4", "ana.py": "from shared import N\n" + says("N"), "ben.py": "from ana import agent"}
    files |= {
        "random.py": "import random\n" + says("random.seed(1) or random.choice([5])"),
        "cem.py": "import random\n" + says("random.seed(1) or 6"),
    }
    assert answers(files) == {"ana": 4, "ben": 4, "cem": 6, "random": 5}


def test_a_students_tests_and_helpers_get_no_rows_and_a_lone_report_is_named(answers):
    files = {"fay/search.py": says(7), "fay/agent.py": "from search import agent", "fay/report.pdf": ""}
    files |= {"fay/test_it.py": "from agent import agent", "gus/report.pdf": "", "Hal.docx": ""}
    with pytest.warns(UserWarning, match=r"no row: Hal\.docx, gus/report\.pdf$"):
        assert list(answers(files).values()) == [7]


@pytest.mark.filterwarnings("ignore:these files are no code")
def test_each_copy_starts_afresh_and_no_hand_in_is_changed(tmp_path, entries, run):
    code = "import count\nopen('log', 'w').close()\ndef agent(game):\n    count.n += 1\n    return count.n"
    entry, _ = run(entries({"a.py": code, "count.py": "n = 0", "log": "kept"})["a"])
    assert [entry.load()(3) for _ in range(2)] == [1, 1]
    assert (tmp_path / "class/log").read_text() == "kept"


def test_a_file_is_read_as_python_reads_it(answers):
    code = "# Für die Prüfung: wähle den größten Zug\r\n" + says("'Zoë'").replace("\n", "\r\n")
    files = {"a.py": code, "b.ipynb": notebook(code), "c.py": "from a import agent"}
    files = {name: text.encode("utf-8-sig") for name, text in files.items()}
    assert answers(files | {"d.py": f"# coding: cp1252\n{code}".encode("cp1252")}) == dict.fromkeys("abcd", "Zoë")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_cannot_decode_says_so(entries, encoding):
    [entry] = entries({"a.py": says("'Zoë'").encode(encoding)}).values()
    assert str(entry.problem) == "Python cannot read the file's encoding; save it as UTF-8"


@pytest.mark.filterwarnings("ignore:these files are no code")
def test_an_async_agent_has_its_files_after_an_await(run, entries):
    code = "import asyncio\nasync def play(game):\n    await asyncio.sleep(0)\n    return open('n.txt').read()"
    [entry] = entries({"a.py": code, "n.txt": "9"}, function="play").values()
    assert asyncio.run(run(entry)[0].load()(3)) == "9"


def test_no_code_runs_in_this_process(tmp_path, entries):
    [entry] = entries({"a.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n" + FIRST}).values()
    with pytest.raises(TypeError, match="runs only in workers"):
        entry(3)
    assert not (tmp_path / "ran").exists()


def test_wrong_arguments_are_refused(tmp_path):
    with pytest.raises(FileNotFoundError):
        agents.load(tmp_path / "missing")
    with pytest.raises(ValueError, match=r"there is no \.py or \.ipynb file"):
        agents.load(tmp_path)
    with pytest.raises(ValueError, match="function must be the name"):
        agents.load(tmp_path, function=len)
