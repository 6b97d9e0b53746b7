import math
import random
from html.parser import HTMLParser

import joblib
import numpy as np
import pytest

from nbgames import agents, registry
from nbgames.agents import evaluation
from nbgames.agents.intervals import mean_and_margin, wilson
from nbgames.rules import BananaGame, IllegalActionError, MahjongGame, TetrisGame

CELL = """
import random
import numpy as np
from random import choice, random as share
from numpy.random import randint

OPTIONS = 20

def shortlisted(game):
    return shortlist(game)[0]

def shortlist(game):
    return game.legal_actions()[-OPTIONS:]

def mine(game):
    return random.choice(shortlist(game)) if np.random.random() < 0.5 else shortlist(game)[0]

def by_imported_names(game):
    return choice(shortlist(game)) if share() < 0.5 else shortlist(game)[randint(len(shortlist(game)))]
"""


def from_a_cell(name="mine"):
    """An agent as a notebook defines it: in `__main__`, with no file that a worker could import."""
    namespace = {"__name__": "__main__"}
    exec(CELL, namespace)
    return namespace[name]


def first(game):
    return game.legal_actions()[0]


def played(game, agent):
    while game.status == "playing":
        game.act(agent(game))
    return game


def test_scores_are_those_of_the_games_played_by_hand():
    result = agents.evaluate(first, "banana", [3, "x", np.int64(5)])
    scores = [played(BananaGame(seed), first).score for seed in (3, "x", 5)]
    assert (result.scores, result.seeds, result.win_rate) == (scores, [3, "x", 5], 0)
    assert result.mean == sum(scores) / 3
    assert result.interval == (result.mean - result.margin, result.mean + result.margin)


def test_options_go_to_the_rules_and_wins_are_counted():
    result = agents.evaluate(first, "mahjong", range(4), board="b1 b1 b1", tray_size=3)
    assert (result.scores, result.win_rate) == ([3] * 4, 1)
    assert "100.0 %" in str(result)


def test_an_iterator_among_the_options_serves_every_game():
    result = agents.evaluate(lambda game: "hard_drop", "letters", range(3), max_moves=1, pieces=iter(["DATE"]))
    assert result.scores == [10] * 3


@pytest.mark.parametrize("name", registry.GAMES)
def test_the_random_agent_plays_every_game_to_its_end(name):
    result = agents.evaluate(agents.random(1), name, range(2))
    assert result.unfinished == 0
    assert result == agents.evaluate(agents.random(1), name, range(2))


def test_the_random_agent_has_its_own_seed_and_does_not_repeat_itself():
    game = TetrisGame(0)
    agent, twin, other = agents.random(0), agents.random(0), agents.random(1)
    moves = [agent(game) for _ in range(300)]
    assert set(moves) == set(game.placements())
    assert moves == [twin(game) for _ in range(300)] != [other(game) for _ in range(300)]


def test_the_agent_sees_the_future_only_with_peek():
    seen = []

    def spy(game):
        seen.append(game.copy())
        return first(game)

    agents.evaluate(spy, "mahjong", [7], max_moves=1)
    agents.evaluate(spy, "mahjong", [7], max_moves=1, peek=True)
    true = MahjongGame(7)
    assert seen[1] == true
    assert seen[0].board != true.board
    assert seen[0].seed != 7
    assert seen[0].view() == true.view()


@pytest.mark.parametrize("peek", [False, True])
def test_what_the_agent_does_to_its_copy_does_not_count(peek):
    def meddler(game):
        action = first(game)
        game.score = 10**6
        game.act(action)
        return action

    assert agents.evaluate(meddler, "banana", [1], peek=peek).scores == agents.evaluate(first, "banana", [1]).scores


def test_max_moves_counts_calls_of_act_and_no_time_passes():
    (outcome,) = agents.evaluate(lambda game: "soft_drop", "tetris", [0], max_moves=5).outcomes
    assert (outcome.moves, outcome.score, outcome.status) == (5, 5, "playing")


def test_a_game_without_end_stops_with_a_warning(monkeypatch):
    monkeypatch.setattr(evaluation, "DEFAULT_MAX_MOVES", 50)
    with pytest.warns(UserWarning, match="2 of 2 games were stopped after 50 moves"):
        result = agents.evaluate(lambda game: "left", "tetris", range(2))
    assert "2 of 2 games stopped" in str(result)


def test_agents_are_compared_on_the_same_seeds():
    table = agents.evaluate([agents.random(0), agents.best("tetris"), agents.random(0)], "tetris", range(3), 60)
    assert list(table) == ["random", "best", "random (2)"]
    assert table["best"] == agents.evaluate(agents.best("tetris"), "tetris", range(3), 60)
    assert table.difference("random", "random (2)") == (0, 0)
    assert table.difference("best", "random")[0] == pytest.approx(table["best"].mean - table["random"].mean)
    assert str(table).splitlines()[2].startswith("best")


def test_results_do_not_depend_on_the_workers():
    players = {"cell": from_a_cell(), "names": from_a_cell("by_imported_names"), "random": agents.random(4)}
    alone = agents.evaluate(players, "banana", range(6))
    assert agents.evaluate(players, "banana", range(6), n_jobs=2) == alone
    with joblib.parallel_config("threading"):
        assert agents.evaluate(players, "banana", range(6), n_jobs=3) == alone
    assert agents.evaluate(players, "banana", [5, 2])["cell"].scores == alone["cell"].scores[5:1:-3]


@pytest.mark.slow
def test_a_dask_cluster_plays_an_agent_from_a_notebook_cell():
    from distributed import Client, LocalCluster

    # A worker's own threads may draw from the global generators, so these agents do not.
    players = {"cell": from_a_cell("shortlisted"), "random": agents.random(4)}
    options = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster, Client(cluster) as client:
        with joblib.parallel_config("dask"):
            spread = agents.evaluate(players, "banana", range(8), n_jobs=-1)
        assert any(client.run(lambda dask_worker: dask_worker.state.executed_count).values())
    assert spread == agents.evaluate(players, "banana", range(8))


def test_the_global_generator_is_seeded_but_not_patched():
    def agent(game):
        assert vars(random.random.__self__).keys() == vars(random.Random()).keys()
        return game.legal_actions()[0]

    assert agents.evaluate(agent, "banana", [0]).outcomes[0].moves > 0


def test_an_agent_may_itself_call_evaluate():
    mine = from_a_cell()

    def thoughtful(game):
        agents.evaluate(mine, "banana", [0], max_moves=1)
        return mine(game)

    assert agents.evaluate(thoughtful, "banana", [1]).scores == agents.evaluate(mine, "banana", [1]).scores


def test_the_global_generators_are_left_as_they_were():
    random.seed(1)
    np.random.seed(1)
    agents.evaluate(from_a_cell(), "banana", [0])
    assert random.random() == random.Random(1).random()
    assert np.random.random() == np.random.RandomState(1).random()


def test_an_agents_fault_names_the_seed_and_shows_the_position():
    with pytest.raises(IllegalActionError) as caught:
        agents.evaluate({"Ada": lambda game: "jump"}, "tetris", [9])
    assert caught.value.__notes__ == [f"Agent 'Ada', seed 9, move 1, in this position:\n{TetrisGame(9)}"]


def test_with_forfeit_a_faulty_agent_loses_and_the_others_play_on():
    table = agents.evaluate({"broken": lambda game: 1 / 0, "first": first}, "banana", range(2), on_error="forfeit")
    assert [(outcome.status, outcome.score) for outcome in table["broken"].outcomes] == [("lost", 0)] * 2
    assert table["first"].mean > 0
    assert "2 of 2 games forfeited, the first with seed 0: ZeroDivisionError" in str(table)


def test_the_page_has_a_table_and_a_plot_and_users_text_stays_text():
    label, tags, texts = r"<b>$\oops$ & 猫</b>", set(), []

    def broken(game):
        raise ValueError("<i>no</i>")

    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.add(tag), texts.append
    parser.feed(agents.evaluate({label: broken}, "banana", ["<u>"], on_error="forfeit")._repr_html_())
    assert tags == {"div", "table", "caption", "thead", "tbody", "tr", "th", "td", "p", "img"}
    assert label in texts
    assert "'<u>': ValueError: <i>no</i>" in texts[-1]


def test_the_plot_shows_each_score():
    from matplotlib.figure import Figure

    result = agents.evaluate(first, "banana", range(5))
    assert result.plot(Figure().subplots()).collections[0].get_offsets()[:, 0].tolist() == result.scores


def test_the_progress_bar_counts_the_games(monkeypatch):
    from tqdm import tqdm

    counted = []
    monkeypatch.setattr(tqdm, "update", lambda bar: counted.append(bar.total))
    agents.evaluate([first, first], "banana", range(2), max_moves=1)
    assert counted == [4] * 4


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (6, 2.571), (11, 2.228), (101, 1.984)])
def test_the_margin_is_students(count, student):
    values = list(range(count))
    assert mean_and_margin(values)[1] == pytest.approx(student * np.std(values, ddof=1) / count**0.5, rel=1e-3)


def test_few_games_claim_little():
    assert mean_and_margin([5]) == (5, math.inf)
    assert wilson(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert wilson(3, 10) == pytest.approx((0.1078, 0.6032), abs=1e-4)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"agent": "best"}, "an agent is a function"),
        ({"agent": {"a": 1}}, "agent 'a' must be a function"),
        ({"agent": []}, "no agent"),
        ({"name": "chess"}, "not a game"),
        ({"seeds": 100}, r"such as range\(100\)"),
        ({"seeds": "abc"}, "several seeds"),
        ({"seeds": []}, "has none"),
        ({"seeds": range(10**12)}, "has more"),
        ({"seeds": [1.5]}, "a seed is"),
        ({"seed": 1}, "use seeds="),
        ({"max_moves": -1}, "max_moves must be"),
        ({"n_jobs": 0}, "n_jobs cannot"),
        ({"on_error": "ignore"}, "on_error must be"),
        ({"tray_size": 5}, "tray_size"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(bad, message):
    with pytest.raises((TypeError, ValueError), match=message):
        agents.evaluate(**{"agent": first, "name": "banana", **bad})
