"""Races on a script's time: who wins, what agents and replays do, garbage, and what is refused."""

import gc
import weakref

import ipycanvas  # noqa: F401 (importing it opens a widget, which no race must be blamed for)
import ipywidgets
import pytest

from nbgames import GridGame, Race, Replay, agents, rules
from nbgames.rules import Goal, Placement
from tests.games import each_game_for_one, new
from tests.widgets.page import Page

PEOPLE = {"ana": None, "ben": None}
WELL = "\n".join(["#########."] * 8)
UPRIGHT = Placement(1, 9)


@pytest.fixture
def race(opened):
    def race(game="tetris", players=PEOPLE, seed=1, **options):
        return opened(Race, game, players, seed, clock="manual", **options)

    return race


def drop(game):
    return "hard_drop"


def first_move(game):
    return game.legal_actions()[0]


def grey_rows(widget):
    return [row for row in widget.board.splitlines() if "#" in row]


def incoming(widget):
    return Page(widget).frame["race"]["incoming"]


@each_game_for_one
def test_equal_agents_play_one_deal_alike_and_their_replays_have_the_race_s_time(race, name):
    run = race(type(new(name)), {"a": agents.random(3), "b": agents.random(3)}, None, moves_per_second=3)
    run.advance(1400)
    a, b = (game.replay() for game in run.games.values())
    assert a == b
    assert run.winner is None
    assert a.final.moves_made > 0
    assert a.assists == {"autoplay": 1}
    assert a.duration_ms == 1400 or run.status == "tied"
    assert Replay.from_json(a.to_json()) == a


@pytest.mark.parametrize("name", ["blockdrop", "banana", "mahjong", "letters"])
def test_an_agent_makes_the_moves_of_evaluate_at_its_pace_however_time_is_cut(race, name):
    whole, cut = (race(name, {"me": None, "bot": agents.best(name)}, moves_per_second=3) for _ in range(2))
    whole.advance(2000)
    for ms in (1, 332, 1, 666, 999):
        cut.advance(ms)
    assert cut.games["bot"].moves_made == 5
    cut.advance(1)
    assert cut.games["bot"].replay() == whole.games["bot"].replay()
    alone = agents.evaluate(agents.best(name), name, seeds=[1], max_moves=6).replays[0]
    assert (whole.games["bot"].moves_made, whole.games["bot"].board) == (6, alone.final.board)


def test_gravity_does_not_wait_for_a_slow_agent(race):
    def play(pace):
        run = race("tetris", dict.fromkeys("ab", agents.best("tetris")), level=30, moves_per_second=pace)
        run.advance(40_000)
        return run.games["a"]

    slow, quick = play(0.2), play(0.8)
    assert (slow.end_reason, quick.end_reason) == ("topped_out", None)
    assert 5000 < slow.replay().duration_ms < 40_000 == quick.replay().duration_ms


def test_an_agent_of_keys_or_of_holds_gets_its_pace_in_pieces(race):
    def by_keys(game):
        return "left" if min(column for _, column in game.piece.cells) else "hard_drop"

    run = race("tetris", {"keys": by_keys, "holds": lambda game: "hold" if game.can_hold else "hard_drop"}, hold=True)
    run.advance(3000)
    assert [game.moves_made for game in run.games.values()] == [3, 3]
    assert run.games["keys"].board.splitlines()[-1][0] != "."
    assert run.games["holds"].replay().actions.count("hold") == 4


def test_in_a_game_with_ticks_an_agent_moves_once_a_tick(race):
    snake = new("Snake")
    run = race(type(snake), dict.fromkeys("ab", first_move))
    run.advance(2 * snake.tick_ms + 1)
    assert run.games["a"].moves_made == 3


def test_the_first_to_reach_the_goal_wins_and_the_other_board_stops(race):
    run = race(players={"me": None, "bot": lambda game: UPRIGHT}, board=WELL, pieces="II", goal=Goal(lines=8))
    told = []
    run.observe(lambda change: told.append((change.new, run.winner)), "status")
    run.advance(60_000)
    assert told == [("won", "bot")]
    assert [(game.status, game.replay().duration_ms) for game in run.games.values()] == [
        ("paused", 2000),
        ("won", 2000),
    ]
    run.advance(1000)
    run.resume()
    assert (run.status, run.games["me"].status, run.games["me"].replay().duration_ms) == ("won", "paused", 2000)


def test_with_a_goal_standing_last_wins_nothing(race):
    run = race(players={"me": None, "bot": drop}, goal=Goal(lines=8), moves_per_second=100)
    run.advance(1000)
    assert (run.games["bot"].status, run.status) == ("lost", "playing")
    run.advance(1_000_000)
    assert (run.status, run.winner) == ("tied", None)


def test_with_no_goal_the_last_one_standing_wins_a_falling_game_whatever_the_scores(race):
    run = race(players={"bot": drop, "me": None, "other": drop})
    run.advance(60_000)
    assert (run.status, run.winner) == ("won", "me")
    assert run.games["bot"].score > run.games["me"].score


def test_in_banana_merge_the_higher_score_wins_once_all_have_finished(race):
    run = race("banana", {"me": None, "bot": first_move}, moves=6)
    run.advance(10_000)
    assert (run.games["bot"].status, run.status) == ("lost", "playing")
    while run.games["me"].status == "playing":
        run.games["me"].act(agents.best("banana")(run.games["me"].snapshot()))
    assert run.games["me"].score > run.games["bot"].score
    assert (run.status, run.winner) == ("won", "me")


def test_in_mahjong_the_earlier_clear_wins(race):
    run = race("mahjong", {"me": None, "bot": first_move}, board="1m 1m 1m".replace("1m", new("mahjong").tiles[0].kind))
    run.advance(10_000)
    assert (run.winner, run.games["bot"].replay().duration_ms) == ("bot", 3000)


@pytest.mark.parametrize("agent", [lambda game: 1 / 0, lambda game: None, lambda game: "jump", lambda game: exit()])
@pytest.mark.parametrize("name", ["tetris", "banana"])
def test_a_faulty_agent_loses_with_its_red_box(race, name, agent):
    run = race(name, {"bad": agent, "me": None})
    run.advance(1)
    assert (run.status, run.winner) == ("won", "me")
    assert Page(run.games["bad"]).frame["error"]["summary"].startswith("The agent stopped")
    run.restart()
    assert (run.status, run.winner, run.games["bad"].error) == ("playing", None, None)


def test_the_others_race_on_after_a_fault_and_a_pause_leaves_its_box(race):
    run = race(players={"bad": lambda game: 1 / 0, "bot": drop, "me": None})
    run.advance(1000)
    run.pause()
    run.resume()
    assert (run.status, type(run.games["bad"].error)) == ("playing", ZeroDivisionError)
    run.advance(60_000)
    assert run.winner == "me"


def test_there_is_one_pause(race):
    run = race()
    run.games["ana"].pause()
    run.advance(5000)
    assert (run.status, run.games["ben"].status, run.games["ben"].replay().duration_ms) == ("paused", "paused", 0)
    run.games["ben"].resume()
    assert (run.status, run.games["ana"].status) == ("playing", "playing")


def test_a_restart_keeps_a_given_seed_and_draws_another_for_all_otherwise(race):
    for seed, is_same in ((5, True), (None, False)):
        run = race(seed=seed)
        before = run.games["ana"].seed
        run.advance(3000)
        run.restart()
        assert (run.games["ana"].seed == before) is is_same
        assert run.games["ana"].snapshot() == run.games["ben"].snapshot() == rules.TetrisGame(run.games["ana"].seed)


def test_an_observer_may_restart_the_race(race):
    run, winners = race(players={"me": None, "bot": drop}), []
    run.observe(lambda change: change.new and (winners.append(change.new), run.restart()), "winner")
    run.advance(60_000)
    assert (winners, run.status, run.games["bot"].moves_made) == (["me"], "playing", 0)


@pytest.mark.parametrize("name", ["tetris", "banana"])
def test_with_only_a_limit_of_moves_the_higher_score_wins(race, name):
    run = race(name, {"me": None, "bot": agents.best(name)}, goal=Goal(moves=3))
    run.advance(4000)
    while run.games["me"].status == "playing":
        run.games["me"].act(first_move(run.games["me"].snapshot()) if name == "banana" else "hard_drop")
    assert (run.status, run.winner) == ("won", "bot")


def test_an_error_of_an_own_game_costs_nobody_the_race(race):
    class Faulty(GridGame):
        rows = columns = 1

        def setup(self):
            pass

        def cell(self, row, column):
            return None

        def actions(self):
            return ["a", "b"]

        def apply(self, action):
            self.score += {"a": 1}[action]

    run = race(Faulty, {"a": lambda game: "a", "b": lambda game: "b"})
    with pytest.raises(KeyError):
        run.advance(1000)
    assert (run.status, run.winner) == ("playing", None)


def test_a_closed_board_forfeits_and_an_observer_may_close_the_race(race):
    run = race(players={"bot": drop, "me": None})
    run.games["me"].close()
    run.advance(60_000)
    with pytest.raises(RuntimeError, match="board of 'me' is closed"):
        run.restart()
    assert run.winner == "bot"
    other = race(players={"a": drop, "b": drop})
    other.games["a"].observe(lambda change: other.close(), "moves_made")
    other.advance(5000)
    assert (other.winner, [game.moves_made for game in other.games.values()]) == (None, [1, 0])


# Replays


def test_a_time_limit_holds_for_a_replay_with_no_time_too(race):
    replay = agents.evaluate(agents.best("mahjong"), "mahjong", seeds=[1]).replays[0]
    run = race("mahjong", {"old": replay, "me": None}, moves_per_second=0.1)
    run.advance(200_000)
    assert [game.end_reason for game in run.games.values()] == ["time_out", "time_out"]


def test_a_replay_races_as_it_was_played_and_settles_the_start(race, make):
    mine = make("tetris", 9, clock="manual", rows=8, hold=True)
    for ms, key in [(900, "left"), (0, "hold"), (1700, "hard_drop"), *[(250, "hard_drop")] * 8]:
        if mine.status == "playing":
            mine.advance(ms)
            mine.act(key)
    replay = mine.replay()
    run = race(players={"best": replay, "me": None}, seed=None)
    run.advance(2599)
    assert run.games["best"].moves_made == 0
    run.advance(1)
    assert run.games["best"].moves_made == 1
    run.advance(60_000)
    assert (run.winner, run.games["best"].replay(), run.games["best"].replay().assists) == (
        "me",
        replay,
        replay.assists,
    )


def test_a_replay_with_no_time_goes_at_the_pace_and_is_out_where_it_stops(race):
    replay = Replay(rules.TetrisGame(1, level=30), ["left", "hard_drop", "rotate", "right", "hard_drop"])
    run = race(players={"old": replay, "me": None}, level=30, moves_per_second=0.5)
    run.advance(3999)
    assert (run.games["old"].moves_made, run.status) == (1, "playing")
    run.advance(1)
    assert (run.games["old"].replay(), run.winner) == (replay, "me")


# Garbage


@pytest.mark.parametrize(("cleared", "sent"), [(1, 0), (2, 1), (3, 2), (4, 4)])
def test_cleared_rows_send_garbage_to_each_other_board(race, cleared, sent):
    run = race(players={**PEOPLE, "cy": None}, garbage=True, board="\n".join(["#########."] * cleared), pieces="I")
    run.games["ana"].act(UPRIGHT)
    assert [incoming(game) for game in run.games.values()] == [0, sent, sent]
    assert len(grey_rows(run.games["ben"])) == cleared
    for name in ("ben", "cy"):
        run.games[name].act(Placement(0, 0))
    assert (len(grey_rows(run.games["ben"])), incoming(run.games["ben"])) == (cleared + sent, 0)
    assert run.games["ben"].board == run.games["cy"].board


def test_own_clears_cancel_garbage_and_hold_it_back(race):
    run = race(garbage=True, board=".#######..\n" * 2 + "#########.\n" * 4, pieces="II")
    ana, ben = run.games.values()
    ana.act(UPRIGHT)
    ben.act(UPRIGHT)
    assert (incoming(ana), incoming(ben), ana.board) == (0, 0, ben.board)


def test_garbage_rises_after_gravity_s_lock_is_no_help_and_plays_again(race):
    run = race(garbage=True, board=WELL, pieces="II")
    run.games["ana"].act(UPRIGHT)
    run.games["ana"].act(UPRIGHT)
    ben, risen = run.games["ben"], []
    ben.on_event(lambda event: risen.append(event.rows), rules.GarbageRose)
    run.advance(60_000)
    assert (risen, run.winner, ben.replay().assists) == ([4, 4], "ana", {})
    again = race(
        players={name: Replay.from_json(game.replay().to_json()) for name, game in run.games.items()}, seed=None
    )
    again.advance(60_000)
    assert (again.winner, again.games["ben"].snapshot()) == ("ana", ben.snapshot())


def test_without_the_option_nothing_is_sent(race):
    run = race(board=WELL, pieces="I")
    run.games["ana"].act(UPRIGHT)
    assert incoming(run.games["ben"]) == 0


# Keys, refusals and the end


@pytest.mark.parametrize("people", [2, 3, 4])
@pytest.mark.parametrize(("name", "options"), [("blockdrop", {"hold": True}), ("letters", {}), ("banana", {})])
def test_people_get_different_keys_for_all_that_they_need(race, name, options, people):
    run = race(name, dict.fromkeys("abcd"[:people]), **options)
    needless = {"pause", "restart", "fullscreen", "undo", "hint", "sound", "settings", "piece_1", "piece_2", "piece_3"}
    keys = [keys for game in run.games.values() for action, keys in game.keymap.items() if action not in needless]
    assert all(keys)
    assert len(set(keys)) == len(keys)


def _replay(seed=1, game=rules.TetrisGame, **options):
    return Replay(game(seed, **options), ["left"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": [None, None]}, "must map names"),
        ({"players": {"me": None}}, "2 to 4 players"),
        ({"players": dict.fromkeys("abcde")}, "2 to 4 players"),
        ({"players": {1: None, 2: None}}, "must be text"),
        ({"players": {" ": None, "b": None}}, "needs 1 to 100"),
        ({"players": {"me": None, "b": "b.json"}}, "Replay.load"),
        ({"players": {"me": None, "b": _replay(2)}}, "the seed 2, not 1"),
        ({"players": {"me": None, "b": _replay(level=3)}}, "other options"),
        ({"players": {"me": None, "b": _replay(game=rules.BlockDropGame)}}, "BlockDrop 3D, not of Tetris"),
        ({"players": {"me": None, "b": Replay(rules.TetrisGame(1))}}, "nothing has been played"),
        ({"players": {"me": None, "b": _replay()}, "garbage": True}, "cannot take garbage"),
        ({"game": "letters", "garbage": True}, "has no garbage"),
        ({"garbage": "no"}, "True or False"),
        ({"game": "chess"}, "is not a game"),
        ({"game": rules.TetrisGame(1)}, "its own seed"),
        ({"moves_per_second": 0}, "above 0"),
        ({"levle": 3}, "did you mean 'level'"),
        ({"assists": True}, "no undo"),
        ({"keymap": {"left": "a"}}, "each person"),
        ({"quality": "best"}, "quality"),
    ],
)
def test_what_cannot_race_is_refused_and_leaves_nothing_open(race, arguments, words):
    before = set(ipywidgets.widgets.widget._instances)
    with pytest.raises((TypeError, ValueError), match=words):
        race(**arguments)
    assert set(ipywidgets.widgets.widget._instances) == before


def test_a_board_has_no_help_and_no_time_or_restart_of_its_own(race):
    board = race().games["ana"]
    for call in (board.undo, board.hint, board.autoplay, board.step, board.restart, lambda: board.advance(5)):
        with pytest.raises(ValueError, match="on a board of a race"):
            call()


def test_a_closed_race_is_freed():
    before = set(ipywidgets.widgets.widget._instances)
    with Race("banana", {"<b>me</b>": None, "bot": first_move}, clock="manual") as race:
        assert race._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    with pytest.raises(RuntimeError, match="closed"):
        race.advance(1)
    gone = weakref.ref(race)
    del race
    gc.collect()
    assert (gone(), set(ipywidgets.widgets.widget._instances)) == (None, before)
