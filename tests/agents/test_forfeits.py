"""How a forfeited game is counted, and what a spreadsheet gets."""

import csv
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

from nbgames import GridGame, agents
from nbgames.rules.errors import IllegalActionError, RulesError


class Toll(GridGame):
    """Each of three moves costs what it says."""

    rows, columns = 1, 1

    def setup(self):
        self.paid = 0

    def actions(self):
        return [1, 5]

    def apply(self, action):
        self.paid += 1
        self.score -= action
        if self.paid == 3:
            self.win()

    def cell(self, row, column):
        return None


def crashes(game):
    raise RuntimeError("no idea")


def rows_of(result, path):
    result.to_csv(path)
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_forfeit_counts_as_the_lowest_score_on_its_seed(tmp_path):
    players = {"crashes": crashes, "dear": lambda game: 5, "cheap": lambda game: 1}
    table = agents.evaluate(players, Toll, range(2), on_error="forfeit")
    crashed = table["crashes"]
    assert (crashed.scores, crashed.mean, crashed.forfeits) == ([-15, -15], -15, 2)
    assert [outcome.score for outcome in crashed.outcomes] == [0, 0]
    assert table.difference("cheap", "crashes")[0] == 12

    lines = [line.split() for line in str(table).splitlines()]
    head = next(index for index, words in enumerate(lines) if words[:3] == ["agent", "games", "forfeits"])
    order = [(words[0], words[2]) for words in lines[head + 1 : head + 4]]
    assert order == [("cheap", "0"), ("dear", "0"), ("crashes", "2")]

    axes = table.plot(Figure().subplots())
    assert [label.get_text() for label in axes.get_yticklabels()] == ["cheap", "dear", "crashes"]
    assert axes.dataLim.xmax == -3
    first = rows_of(table, tmp_path / "table.csv")[0]
    assert (first["agent"], first["score"], first["counted"]) == ("crashes", "0", "-15")


def test_results_that_are_compared_later_count_so_too_and_stay_as_they_were():
    alone = agents.evaluate(crashes, Toll, [0], on_error="forfeit")
    table = agents.Comparison([alone, agents.evaluate(lambda game: 1, Toll, [0])])
    assert (table[alone.agent].scores, alone.scores) == ([-3], [0])


class Divides(Toll):
    def apply(self, action):
        self.score = 1 // (action - 1)


class Exits(Toll):
    def apply(self, action):
        sys.exit()


class TicksIllegally(Toll):
    tick_ms = 100

    def tick(self):
        raise IllegalActionError("the ghost has walked into a wall")


class Loops(Toll):
    def apply(self, action):
        while True: pass  # fmt: skip  # noqa: E701


def test_an_agent_that_spoils_its_copy_forfeits_and_does_not_end_the_contest():
    def spoils(game):
        game.moves_made = None
        return game.after(1)

    assert agents.evaluate(spoils, Toll, [0], on_error="forfeit").forfeits == 1


@pytest.mark.parametrize(
    ("game", "agent", "fault", "options"),
    [
        (Divides, lambda game: 1, ZeroDivisionError, {}),
        (Loops, lambda game: 1, TimeoutError, {}),
        (TicksIllegally, lambda game: 1, IllegalActionError, {}),
        (Exits, lambda game: 1, RuntimeError, {}),
        (Exits, lambda game: 1, RuntimeError, {"move_timeout": 20}),
    ],
)
def test_a_fault_of_the_game_is_raised_with_its_line_and_is_no_forfeit(game, agent, fault, options, monkeypatch):
    monkeypatch.setattr("nbgames.running.author.SECONDS", 0.2)
    monkeypatch.setattr("nbgames.rules.own.hidden.SECONDS", 0.05)
    with pytest.raises(fault) as caught:
        agents.evaluate(agent, game, [0], on_error="forfeit", **options)
    code = vars(game).get("tick", game.apply).__code__
    assert f"of {game.__name__}, in {code.co_name}, line {code.co_firstlineno + 1}." in "".join(caught.value.__notes__)


def test_a_refusal_of_the_games_class_is_raised_even_from_within_the_agent():
    def refused(game):
        raise RulesError("Toll.paid is kept on the class")

    with pytest.raises(RulesError, match="kept on the class"):
        agents.evaluate(refused, Toll, [0], on_error="forfeit")


@pytest.mark.parametrize("game", [Toll, "tetris", "banana", "mahjong", "letters"])
def test_any_answer_that_is_no_move_is_the_agents_fault(game):
    answers = [None, 2.5, "sideways", {}, [[]], (1, "a"), (0, 0, 0, 0), np.eye(2), print, agents.Decision(1, marks=7)]
    players = [lambda game, answer=answer: answer for answer in answers] + [lambda game: game.apply("nonsense")]
    table = agents.evaluate(players, game, [0], on_error="forfeit")
    assert [result.forfeits for result in table.values()] == [1] * len(players)


def test_a_spreadsheet_keeps_every_seed(tmp_path):
    secret = agents.secret_seeds(1)[0]
    seeds = {secret: str(secret), 2**62: f"'{2**62}", "007": "'007", "3/4": "'3/4", "1e5": "'1e5", "7b": "7b"}
    rows = rows_of(agents.evaluate(lambda game: 1, Toll, list(seeds)), tmp_path / "seeds.csv")
    assert [row["seed"] for row in rows] == list(seeds.values())
