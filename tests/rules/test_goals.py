"""Goals in the rules of the five games, in their files, and for agents."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nbgames import Replay, agents, puzzles
from nbgames.rules import (
    BananaGame,
    BlockDropGame,
    FormatError,
    GameOver,
    Goal,
    LettersGame,
    MahjongGame,
    Smash,
    TetrisGame,
    from_json,
)
from tests.fuzzing import damaged_document, replaced
from tests.games import CLEARED, NAMES, a_move, each_falling_game, each_of_the_five, new, play_mixed, play_moves

SAMPLE_FILES = Path(__file__).parents[1] / "samples"
WON, SPENT = GameOver("won", "goal_reached"), GameOver("lost", "out_of_moves")
ROW = "JJJ....LLL"


@each_of_the_five
@pytest.mark.parametrize("part", [{"clear": True}, {"score": 3}])
def test_reaching_a_goal_wins_even_with_the_last_move(name, part):
    options, moves = CLEARED[name]
    game = new(name, goal=Goal(**part, moves=len(moves)), **options)
    events = [event for move in moves for event in game.act(move)]
    assert (events[-1], game.status, game.legal_actions()) == (WON, "won", [])
    assert game.end_reason in game.end_reasons
    assert from_json(game.to_json()) == game


@each_of_the_five
def test_using_up_the_moves_loses_and_until_then_a_goal_changes_nothing(name):
    game, plain = new(name, goal=Goal(score=45 if name == "mahjong" else 10**6, moves=4)), new(name)
    for _ in range(4):
        assert game.status == "playing"
        move = a_move(plain)
        events, plain_events = game.act(move), plain.act(move)
        assert (game.board, game.score, events[: len(plain_events)]) == (plain.board, plain.score, plain_events)
    assert events[-1] == SPENT


@each_of_the_five
def test_with_no_goal_nothing_of_one_shows(name):
    game = new(name)
    assert game.goal is None
    assert "goal" not in f"{game.view()}{game.to_json()}{game}{game.describe()}{game.how_to_play}".lower()
    assert "goal_reached" not in (*game.end_reasons, *type(game).end_reasons)


def test_all_parts_must_be_reached():
    game = TetrisGame(1, board=f"{ROW}\n{ROW}", pieces="II", goal=Goal(lines=1, clear=True))
    game.act("hard_drop")
    assert (game.lines, game.status) == (1, "playing")
    assert game.act("hard_drop")[-1] == WON


def test_only_a_move_empties_a_well():
    game = TetrisGame(1, goal=Goal(clear=True))
    for key in ("left", "soft_drop", "rotate"):
        game.act(key)
    game.board = ""
    assert game.status == "playing"


def test_a_soft_drop_can_reach_a_score():
    game = BlockDropGame(1, goal=Goal(score=2))
    assert (game.act("soft_drop"), game.act("soft_drop")) == ([], [WON])


@each_falling_game
def test_a_piece_that_gravity_locks_counts(name):
    game = new(name, goal=Goal(clear=True), **CLEARED[name][0])
    assert game.advance(60_000)[-1] == WON
    assert game.moves_made == 1


def test_words_are_counted():
    game = LettersGame(1, pieces=["CAT", "DOG"], goal=Goal(words=2))
    game.act("hard_drop")
    assert game.view()["goal"]["parts"] == [["words", 1, 2]]
    assert game.act("hard_drop")[-1] == WON


def test_banana_merge_has_the_goals_moves_and_a_booster_is_one():
    assert BananaGame(1, goal=Goal(score=9000, moves=40)).moves == 40
    assert BananaGame(1, moves=3, goal=Goal(score=9000, moves=40)).moves == 3
    game = BananaGame(1, board="a12 . . . . . .", working_boosters=True, goal=Goal(score=9000, moves=2))
    game.act(Smash(9, 0))
    assert game.moves == 1
    assert game.act("shuffle")[-1] == SPENT
    assert from_json(game.to_json()) == game


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (Goal, ValueError, "names nothing"),
        (lambda: Goal(score=0), ValueError, "score must be at least 1"),
        (lambda: Goal(lines=2.5), TypeError, "lines must be a whole number"),
        (lambda: Goal(moves=True), TypeError, "moves must be a whole number"),
        (lambda: Goal(clear="yes"), TypeError, "True or False"),
        (lambda: TetrisGame(goal=4), TypeError, "goal must be a Goal"),
        (lambda: TetrisGame(goal=Goal(words=1)), ValueError, "tetris has no words"),
        (lambda: BananaGame(goal=Goal(lines=1)), ValueError, "banana has no lines"),
        (lambda: LettersGame(goal=Goal(lines=1)), ValueError, "letters has no lines"),
        (lambda: MahjongGame(goal=Goal(words=1)), ValueError, "mahjong has no words"),
        (lambda: MahjongGame(goal=Goal(score=46)), ValueError, "these 45 cannot reach 46"),
        (lambda: setattr(TetrisGame(), "goal", Goal(lines=1)), AttributeError, "when the game is made"),
    ],
)
def test_a_bad_goal_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_a_subclass_may_have_a_goal_or_keep_something_else_under_that_name():
    class Sprint(TetrisGame):
        def __init__(self, seed=None, **options):
            super().__init__(seed, **options)
            self.goal = "forty lines"

    game = Sprint(1, goal=Goal(lines=1), **CLEARED["tetris"][0])
    again = from_json(game.to_json())
    assert (type(again), again.goal, again.act("hard_drop")[-1]) == (Sprint, "forty lines", WON)


@each_of_the_five
def test_what_was_given_is_open_to_the_player(name):
    puzzle = puzzles.generate(name, 3, 1)
    game = puzzle.game.sample_hidden(5)
    assert (game.key(), game.view(), game.describe()) == (puzzle.game.key(), puzzle.game.view(), puzzle.game.describe())
    assert Replay(game, puzzle.solution).final.status == "won"
    view = game.view()
    assert all(tile["kind"] for tile in view["tiles"]) if name == "mahjong" else view["goal"]["pieces"]
    assert view["goal"]["text"] in game.how_to_play
    assert view["goal"]["text"] in game.describe()


def test_a_dealt_table_stays_hidden_with_a_goal():
    game = MahjongGame(1, goal=Goal(clear=True))
    assert sum(tile["kind"] is None for tile in game.view()["tiles"]) == 21
    assert game.sample_hidden(1).board != game.board


def test_the_key_counts_progress_and_open_pieces_but_no_other_score():
    def key(score=0, **options):
        game = TetrisGame(1, **{"pieces": "IOT", "goal": Goal(score=50, moves=3)} | options)
        game.score = score
        return game.key()

    assert len({key(), key(10), key(pieces="IOL"), key(goal=Goal(score=50, moves=4)), key(goal=None)}) == 5
    assert key(10, goal=Goal(lines=1)) == key(0, goal=Goal(lines=1))


@pytest.mark.parametrize(
    ("name", "pieces", "count"),
    [("tetris", "IOT", 1), ("tetris", "IO", 7), ("blockdrop", "IO", 1), ("blockdrop", "I", 7)],
)
def test_outcomes_branch_only_where_the_given_pieces_end(name, pieces, count):
    ends = new(name, pieces=pieces, goal=Goal(lines=9)).outcomes("hard_drop")
    assert [chance for chance, _ in ends] == [1 / count] * count
    assert len({game.key() for _, game in ends}) == count


@pytest.mark.parametrize("name", ["banana", "mahjong"])
def test_an_open_move_has_one_outcome(name):
    puzzle = puzzles.generate(name, 2, 1)
    [(chance, after)] = puzzle.game.outcomes(puzzle.solution[0])
    assert (chance, after.key()) == (1, Replay(puzzle.game, puzzle.solution)[1].key())


def test_evaluate_counts_wins_and_shows_them_even_if_there_are_none():
    players = {"best": agents.best("tetris"), "still": lambda game: "hard_drop"}
    results = agents.evaluate(players, "tetris", range(4), goal=Goal(lines=2, moves=15), progress=False)
    assert (results["best"].win_rate, results["still"].win_rate) == (1, 0)
    assert "won" in repr(results["still"])
    assert results["best"].replays[0].final.end_reason == "goal_reached"


@pytest.mark.parametrize("sample", [*(f"{name}-goal" for name in NAMES), "letters-spell"])
def test_files_with_goals_still_load(sample):
    text = (SAMPLE_FILES / f"{sample}-game-3.json").read_text("utf-8")
    game, replay = from_json(text), Replay.load(SAMPLE_FILES / f"{sample}-replay-4.json")
    assert json.loads(game.to_json()) == json.loads(text) | {"version": 4}
    assert game in list(replay)
    assert (game.status, replay.final.end_reason) == ("playing", "goal_reached")


@each_of_the_five
def test_a_saved_goal_that_cannot_be_is_refused(name):
    game = new(name, goal=Goal(clear=True, moves=9))
    play_moves(game, 2)
    for path, value, message in (["goal", "moves"], 2, "moves are used up"), (["goal", "score"], -1, r"game\.goal: "):
        with pytest.raises(FormatError, match=message):
            from_json(replaced(game.to_json(), path, value))


@pytest.mark.parametrize("sample", ["tetris-goal", "mahjong-goal", "letters-spell"])
@given(data=st.data())
def test_a_damaged_game_with_a_goal_is_playable_or_refused(sample, data):
    text = data.draw(damaged_document((SAMPLE_FILES / f"{sample}-game-3.json").read_text("utf-8")))
    try:
        game = from_json(text)
    except FormatError:
        return
    play_mixed(game, 6)
    assert from_json(game.to_json()).describe() == game.describe()
