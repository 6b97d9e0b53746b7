"""`agents.load`: which files are entries, and which agent each gives. They are loaded here as a worker loads them."""

import asyncio
import os
import pickle
import random
import shutil
import sys
from traceback import walk_tb

import pytest

from nbgames import agents
from nbgames.agents.handins.entry import LoadError
from tests.handins import FIRST, hand_in, notebook

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture
def entries(tmp_path):
    return lambda files, **options: agents.load(hand_in(tmp_path / "class", files), **options)


@pytest.fixture
def answers(tmp_path, entries):
    """What each entry answers to 3, after all have been sent and loaded."""

    def ask(files):
        loaded = {name: pickle.loads(pickle.dumps(entry)).load(tmp_path) for name, entry in entries(files).items()}
        return {name: agent(3) for name, agent in loaded.items()}

    return ask


def says(value):
    return f"def agent(game):\n    return {value}\n"


TABLE = "TABLE = {}\ndef agent(game):\n    return TABLE.get(game)"
LEARNER = """\
class Learner:
    def __init__(self):
        self.table = {}
    def learn(self, state):
        self.table[state] = 9
    def __call__(self, game):
        return self.table.get(game)
agent = Learner()"""

MAKING = {
    "a loop": [TABLE, "for n in range(5):\n    TABLE[n] = n * n\n    print(n)"],
    "a loop with a check": [TABLE, "for n in range(5):\n    TABLE[n] = n * n\n    assert agent(n) == n * n"],
    "a redefinition": [says(1), "assert agent(3) == 1", says(9)],
    "a factory": ["def make_agent(n):\n    return lambda game: game * n", "agent = make_agent(3)\nprint(agent(1))"],
    "a later setting": ["DEPTH = 1", says("DEPTH"), "print(agent(0))\nDEPTH = 9"],
    "a main block": ["DEPTH = 1", says("DEPTH"), "if __name__ == '__main__':\n    DEPTH = 9\n    input()"],
    "a printed call": [TABLE, "def fill():\n    TABLE[3] = 9\n    return 'done'", "print(fill())"],
    "an asserted call": [TABLE, "def fill(table):\n    table[3] = 9", "assert fill(TABLE)"],
    "a global": [says("N"), "def tune():\n    global N\n    N = 9\nN = 0", "print(tune())"],
    "an alias": [says("ROWS[0][0]"), "ROWS = [[0]]", "for row in ROWS:\n    row[0] = 9\n    assert row"],
    "a returned part": [says("Q[0][0]"), "Q = [[0]]\ndef row():\n    return Q[0]", "print(row().insert(0, 9))"],
    "a passed function": [TABLE, "def put(t):\n    t[3] = 9\ndef do(f, x):\n    f(x)", "print(do(put, TABLE))"],
    "a method": [LEARNER, "print(agent.learn(3))"],
    "a trainer": [LEARNER, "def train(player):\n    assert player\n    player.learn(3)", "train(agent)"],
    "a trainer's own name": [
        TABLE,
        "class Coach:\n    def __init__(self):\n        self.q = TABLE\n    def run(self):\n        self.q[3] = 9",
        "print(Coach().run())",
    ],
    "a class's table": [
        "class A:\n    q = {}\n    def put(self):\n        self.q[3] = 9",
        says("A.q[3]"),
        "print(A().put())",
    ],
    "a default": ["def f(n, memo={}):\n    return memo.setdefault(0, n)", says("f(0)"), "print(f(9))"],
    "a bound method": [LEARNER, "brain = agent\nagent = brain.__call__", "print(brain.learn(3))"],
    "an attribute": [says("agent.depth"), "agent.depth = 9\nprint(agent(0))"],
    "a closure": [
        "def make():\n    n = 0\n    def up():\n        nonlocal n\n        n = 9\n    return (lambda game: n), up",
        "agent, up = make()",
        "print(up())",
    ],
    "playing": [
        "SEEN = []\ndef agent(game):\n    SEEN.append(game)\n    return len(SEEN)",
        "for n in range(8): agent(n)",
    ],
    "a contest": [
        "def make(n):\n    return lambda game: n",
        "scores = {}\nfor n in (1, 9):\n    scores[n] = make(n)(0)\n    assert scores[n]\nprint(scores)",
        "agent = make(max(scores, key=scores.get))",
    ],
    "%time": [TABLE, "%time TABLE[3] = 9"],
    "%%time": [TABLE, "\n%%time\n!echo\nfor n in range(5):\n    %time TABLE[n] = n * n"],
    "%%capture": ["%%capture out\n" + says(9)],
    "%%writefile": ["%%writefile mine.py\nN = 9", "from mine import N", says("N")],
    "await": ["async def nine():\n    return 9", "N = await nine()", says("N")],
    "a file": ["with open('n.txt', 'w') as f:\n    assert f.write('9')", "N = int(open('n.txt').read())", says("N")],
    "seeded chance": [
        "import random\nrandom.seed(1)\nprint(random.random())",
        f"N = 9 * (random.random() == {[(chance := random.Random(1)).random(), chance.random()][1]})",
        says("N"),
    ],
    "globals()": ["N = int('9')\nprint(N)", says("globals()['N']")],
    "a pickled class": ["import pickle\nclass Box:\n    n = 9", says("pickle.loads(pickle.dumps(Box())).n")],
    "annotations": ["from __future__ import annotations", "def agent(game: Unknown):\n    return 9"],
    "a library's setting": [
        "import sys\nsys.setrecursionlimit(4009)\nprint('deep')",
        says("sys.getrecursionlimit() - 4000"),
    ],
}


@pytest.mark.parametrize("cells", MAKING.values(), ids=MAKING)
def test_what_makes_the_agent_runs_as_in_run_all(answers, cells):
    assert answers({"ana.ipynb": notebook(*cells)}) == {"ana": 9}


TRYING = [
    "from nbgames import Tetris\nwidget = Tetris(RAN())",
    "from nbgames.classics import Hex\nwidget = Hex().widget(players={'red': agent})\nwidget.undo(RAN())",
    "import matplotlib.pyplot as plt\nplt.plot(RAN())",
    "from nbgames import agents\nresult = agents.evaluate(agent, RAN())\nresult",
    "assert agent(RAN()) == 0",
    "%timeit -n 3 agent(RAN())",
    "%%timeit\nRAN()",
    "!pip install \\\n  nothing\n%matplotlib inline\nagent?",
    "pip install nothing",
    "%%bash\nnot python at all (",
    "name = input(RAN())\nwhile name:\n    RAN()",
    "await RAN()",
    "wins = 0\nfor n in range(9):\n    game = RAN()\n    wins += agent(game)",
    "def play(player):\n    game = RAN()\n    game.act(player(game))\nplay(agent)",
    "for depth in range(9):\n    search(RAN(), depth)",
    "import time\ntime.sleep(RAN())\nsum(range(RAN()))\nprint('done')",
    "if __name__ == '__main__':\n    RAN()",
    "import a_package_that_is_missing\n1 / 0\nraise SystemExit",
    "files = !ls\nprint(files, RAN())",
]
SEARCHER = """\
import random
ORDER = [3, 1, 2]
TABLE = {}
for n in range(9):
    TABLE[n] = n * n
def search(game, depth):
    moves = list(ORDER)
    random.shuffle(moves)
    best = []
    for move in moves:
        best.append(TABLE[move])
    return max(best)
def agent(game):
    return search(game, 2)"""


@pytest.mark.parametrize("cell", TRYING)
def test_what_shows_tests_or_installs_is_left_out(answers, monkeypatch, cell):
    ran = []
    monkeypatch.setattr("builtins.RAN", lambda: ran.append(cell), raising=False)
    assert answers({"ana.ipynb": notebook(SEARCHER, cell)}) == {"ana": 9}
    assert ran == []


def test_a_search_that_changes_only_its_own_objects_is_not_tried_again(answers, monkeypatch):
    ran = []
    monkeypatch.setattr("builtins.RAN", lambda: ran.append(1), raising=False)
    tree = """\
        import random
        random.seed(0)
        MOVES = [9]
        class Node:
            def __init__(self):
                self.untried = list(MOVES)
            def expand(self):
                return self.untried.pop()
        def make(depth):
            return lambda game: random.choice([Node().expand()])"""
    trial = "for depth in range(3):\n    game = RAN()\n    game.act(make(depth)(game))"
    assert answers({"a.ipynb": notebook(tree, trial, "depth = 2\nagent = make(depth)", trial)}) == {"a": 9}
    assert ran == []


def test_what_a_test_does_through_a_helper_is_kept(answers):
    helper = "Q = {}\ndef train():\n    Q[3] = 9\ndef fill(table):\n    table[3] = 9"
    files = {"helper.py": helper, "a.ipynb": notebook("from helper import *", says("Q[3]"), "print(train())")}
    files["b.ipynb"] = notebook("import helper", TABLE, "print(helper.fill(TABLE))")
    assert answers(files) == {"a": 9, "b": 9}


def test_a_py_file_is_imported_without_its_tests(answers):
    tests = "print(agent(None, 1))\nassert False\n!pip install x\nif __name__ == '__main__':\n    raise SystemExit\n"
    assert answers({"ana.py": says(9) + tests}) == {"ana": 9}


@pytest.mark.parametrize(
    ("name", "test", "place"),
    [
        ("ana.ipynb", "from nbgames import agents; agents.evaluate(agent, 'tetris')", "ana.ipynb, cell 2, line 1"),
        ("ana.ipynb", "for n in range(8):\n    print(agent(n))", "ana.ipynb, cell 2, line 1"),
        ("ana.py", "if __name__ == '__main__':\n    SEEN.append(1)", "ana.py, line 6"),
    ],
)
def test_a_test_that_is_left_out_and_may_change_the_agent_is_named(answers, name, test, place):
    code = "SEEN = []\ndef agent(game):\n    SEEN.append(game)\n    return len(SEEN)\n"
    with pytest.warns(UserWarning, match=rf"ana \({place}\)"):
        assert answers({name: code + test if name.endswith(".py") else notebook(code, test)}) == {"ana": 1}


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
        ("a.py", FIRST + "raise SystemExit(2)", "SystemExit: 2", "a.py, line 3"),
        ("a.py", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "the file is not text", "a.py"),
        ("a.ipynb", FIRST, "the file is no notebook", "a.ipynb"),
        ("a.ipynb", notebook("#md", "\n\n!a \\\n b\nx = (1 2)", FIRST), "SyntaxError", "a.ipynb, cell 2, line 5"),
        ("a.ipynb", notebook("%%time\nN = 1\nN /= 0", says("N")), "ZeroDivisionError", "a.ipynb, cell 1, line 3"),
        ("a.ipynb", notebook(says("N"), "N = input()"), "EOFError: nobody is there", "a.ipynb, cell 2, line 1"),
        ("a.ipynb", notebook(TABLE, "print(TABLE.update(open('x')))"), "FileNotFound", "a.ipynb, cell 2, line 1"),
        ("a.ipynb", notebook(TABLE, "for n in 0, 1:\n TABLE[n] = 1\n assert n"), "Assert", "a.ipynb, cell 2, line 3"),
        ("a.zip", "no zip", "the file cannot be read", "a.zip"),
    ],
)
def test_a_file_that_does_not_load_says_why_and_where(tmp_path, entries, name, content, message, place):
    found = entries({name: content, "b.py": says(9)})
    with pytest.raises(LoadError, match=message) as caught:
        found["a"].load(tmp_path)
    assert caught.value.place == place
    assert found["b"].load(tmp_path)(3) == 9


def test_a_fault_is_placed_in_the_students_own_helper(tmp_path, entries):
    files = {
        "Zoë/agent.py": "from hülfe import f\n" + says("f()"),
        "Zoë/hülfe.py": "import json\nf = lambda: json.loads('')",
    }
    [entry] = entries(files).values()
    with pytest.raises(ValueError, match="Expecting value") as caught:
        entry.load(tmp_path)(3)
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(caught.tb)]
    as_dumped = [(file.encode("ascii", "backslashreplace").decode(), line) for file, line in frames]
    assert entry.place(frames) == entry.place(as_dumped) == "hülfe.py, line 2"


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
def test_files_of_one_name_stay_apart(tmp_path, monkeypatch, ana, ben, names, zipped):
    litter = {f"{ana}.ipynb_checkpoints/agent-checkpoint.py": FIRST, f"__MACOSX/{ana}._agent.py": b"\0\5"}
    folder = hand_in(tmp_path / "class", students_files(ana, 1) | students_files(ben, 2) | litter)
    monkeypatch.setitem(sys.modules, "helper", os)  # the teacher's own
    before = os.getcwd(), sys.path.copy()  # noqa: PTH109
    found = agents.load(shutil.make_archive(folder, "zip", folder) if zipped else folder)
    loaded = {name: entry.load(tmp_path) for name, entry in found.items()}
    for _ in range(2):
        assert {name: agent(3) for name, agent in loaded.items()} == {names[0]: (1, 1, "1"), names[1]: (2, 2, "2")}
    assert (os.getcwd(), sys.path, sys.modules["helper"]) == (*before, os)  # noqa: PTH109


def test_a_platforms_flat_download_gives_each_student_their_own_files(answers):
    code = "from helper import N\n" + says("N, open('n.txt').read()")
    files = {"lindana_LATE_102_9002_agent-1.py": code, "lindana_LATE_102_9003_helper-1.py": "N = 1"}
    files |= {"lindana_LATE_102_9004_n.txt": "a", "lindana_LATE_102_9005_scratch.py": "oops("}
    moodle = {"my_agent.ipynb": notebook(code), "helper.py": "N = 2", "n.txt": "b", "test_it.py": "from x import agent"}
    files |= {f"Ben Ode_105_assignsubmission_file_{name}": content for name, content in moodle.items()}
    assert answers(files) == {"Ben Ode": (2, "b"), "lindana": (1, "a")}


def test_a_student_who_handed_in_no_code_has_a_row(entries):
    found = entries({"Ana_1_assignsubmission_file/report.pdf": "", "Ben_2_assignsubmission_file/a.py": FIRST})
    assert str(found["Ana"].problem) == "no .py or .ipynb file was handed in"


def test_in_one_folder_a_helper_is_no_entry_and_an_imported_agent_is_one(answers):
    files = {"shared.py": "N = 4", "ana.py": "from shared import N\n" + says("N"), "ben.py": "from ana import agent"}
    files |= {
        "random.py": "import random\n" + says("random.choice([5])"),
        "cy.ipynb": notebook("%run shared", says("N")),
    }
    assert answers(files) == {"ana": 4, "ben": 4, "cy": 4, "random": 5}


def test_each_load_starts_afresh_and_changes_no_hand_in(tmp_path, entries):
    code = "import count\ndef agent(game):\n    count.n += 1\n    with open('log', 'a') as log:\n"
    entry = entries(
        {"a.py": code + "        return count.n, log.write('x'), log.tell()", "count.py": "n = 0", "log": ""}
    )["a"]
    assert [entry.load(tmp_path)(3) for _ in range(2)] == [(1, 1, 1)] * 2
    assert (tmp_path / "class/log").read_text() == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_other_encodings_are_read(answers, encoding):
    code = "# Für die Prüfung: wähle den größten Zug\r\n" + says("'Zoë'").replace("\n", "\r\n")
    files = {"a.py": code, "b.ipynb": notebook(code), "c.py": "from a import agent"}
    assert answers({name: text.encode(encoding) for name, text in files.items()}) == dict.fromkeys("abc", "Zoë")


def test_an_async_agent_has_its_files_after_an_await(tmp_path, entries):
    code = "import asyncio\nasync def play(game):\n    await asyncio.sleep(0)\n    return open('n.txt').read()"
    [entry] = entries({"a.py": code, "n.txt": "9"}, function="play").values()
    assert asyncio.run(entry.load(tmp_path)(3)) == "9"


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
