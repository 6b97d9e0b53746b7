"""What a tournament shows, and the games that its page asks for."""

import pickle
import re
from html import unescape

import pytest
from ipywidgets.widgets.widget import _instances

from nbgames import agents
from nbgames.classics import TicTacToe
from tests.handins import FIRST, hand_in, notebook
from tests.widgets.page import Page

MARKUP = "<img src=x onerror=alert(1)> $a$"
LOOPS = """\
def agent(game):
    if game.legal_actions()[0] == (0, 0) and (2, 2) not in game.legal_actions():  # each loop costs a new worker
        while True: pass
    return game.legal_actions()[:2][-1]"""


def first(game):
    return game.legal_actions()[0]


def fails(game):
    raise ValueError(MARKUP)


@pytest.fixture(scope="module")
def result():
    with pytest.warns(UserWarning, match="repeat"):
        return agents.tournament({MARKUP: first, "twin": first, "fails": fails}, TicTacToe, games=4)


def lines(result, table):
    """The text of each row of the table that follows this class."""
    html = result._repr_mimebundle_()[0]["text/html"].rpartition("</style>")[2]
    rows = re.findall(r"<tr>(.*?)</tr>", html.partition(table)[2].partition("</table>")[0])
    return [" ".join(unescape(re.sub(r"<[^>]*>", " ", row)).split()) for row in rows]


def ask(view, **message):
    view._handle_custom_msg({"n": 1, "view": "v", **message}, [])
    return view._pairing


def test_the_cross_table_is_the_ranking_and_names_stay_text(result):
    with result:
        assert lines(result, "nbg-cross")[1:] == [
            f"1 {MARKUP} 6 6 0 2 2 4",
            "1 twin 6 6 0 2 2 4",
            "3 fails 0 0 0 8 0 0",
        ]
        [error] = lines(result, "nbg-errors")
        assert re.fullmatch(rf"fails ValueError: {re.escape(MARKUP)} .*line \d+ 8 games", error)
        html = result._repr_mimebundle_()[0]["text/html"]
        assert "<img" not in html
        assert "opening_moves" in html


def test_a_forfeited_game_ends_on_its_forfeit_and_a_random_opening_takes_no_panel():
    with agents.tournament({"a": first, "b": fails}, TicTacToe, games=2, opening_moves=1, n_jobs=1) as result:
        pairing = ask(result.widget, type="open", row=0, column=1, game=0)
        assert pairing["outcome"].endswith(" It began with 1 random move.")
        page = Page(child := _instances[pairing["child"]])
        assert (page.frame["table"]["words"], child._commentary) == ("X to move", None)
        page.send("seek", position=99)
        assert page.frame["table"]["words"].endswith(" forfeited")


def test_a_pairing_opens_one_game_at_a_time_and_closing_leaves_no_widget(result):
    with result:
        assert result.widget.comm is not None  # the first import of ipycanvas makes a widget of its own
    before = set(_instances)
    view = result.widget
    pairing = ask(view, type="open", row=1, column=0, game=1)
    assert (pairing["names"], pairing["score"]) == (["twin", MARKUP], "2 – 2")
    assert pairing["outcome"] == f"{result.matches['twin', MARKUP][1].winner}, as X, won after 7 moves."
    opened = _instances[pairing["child"]]
    assert re.match(
        r"fails, as \w, forfeited at move \d: Val", ask(view, type="open", row=0, column=2, game=0)["outcome"]
    )
    assert opened.comm is None
    assert ask(view, type="back") is None
    for row, column, game in (0, 0, 0), (0, 3, 0), (0, 1, 4), (0, "1", 0), (-1, 1, 0):
        assert ask(view, type="open", row=row, column=column, game=game) is None
    ask(view, type="open", row=0, column=1, game=0)
    assert pickle.loads(pickle.dumps(result)) == result
    result.close()
    assert set(_instances) <= before


@pytest.mark.slow
def test_ten_files_of_which_five_are_faulty_give_a_whole_table(tmp_path):
    last = "def agent(game):\n    return game.legal_actions()[-1]\n"
    files = {
        "first.py": FIRST,
        "last.py": last,
        "chancy.py": "import random\ndef agent(game):\n    return random.choice(game.legal_actions())",
        "helped.py": "from choosing import choose\nagent = lambda game: choose(game)",
        "choosing.py": last.replace("agent", "choose"),
        "tested.ipynb": notebook("!pip install nothing", FIRST, "assert agent(None)\n%timeit agent(None)\ninput()"),
        "syntax.py": "x = 1\ndef agent(game)\n    pass",
        "raises.ipynb": notebook("#md", "def agent(game):\n    return [][0]"),
        "loops.py": LOOPS,
        "crashes.py": "import os\nos._exit(3)\n" + FIRST,
        "illegal.py": "def agent(game):\n    return 9, 9",
    }
    entries = agents.load(hand_in(tmp_path, files))
    with agents.tournament(entries, TicTacToe, games=1, move_timeout=1) as result:
        errors = dict(line.split(" ", 1) for line in lines(result, "nbg-errors"))
        assert len(lines(result, "nbg-cross")) == 1 + 10
        assert lines(result, "nbg-left-out")[-1] == "It uses input() tested.ipynb, cell 3, line 3"
        row = [each.name for each in result.rows].index("syntax")
        pairing = ask(result.widget, type="open", row=row, column=0, game=0)
    assert pairing["outcome"] == "syntax did not load, and forfeited: SyntaxError: expected ':' (syntax.py, line 2)."
    assert not pairing["child"]
    assert [row.wins + row.ties + row.losses for row in result.rows] == [9] * 10
    assert {row.name for row in result.rows if not row.forfeits} == {"first", "last", "chancy", "helped", "tested"}
    assert errors.keys() == {"syntax", "raises", "loops", "crashes", "illegal"}, errors
    assert "raises.ipynb, cell 2, line 2" in errors["raises"]
    assert re.search("move_timeout.*loops.py, line 3", errors["loops"])
    assert "died" in errors["crashes"]
    assert "(9, 9)" in errors["illegal"]
