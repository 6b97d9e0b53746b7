"""A replay as whole moves."""

import copy
import pickle
import random

import pytest

from nbgames import Replay
from nbgames.agents import Decision
from nbgames.history import History, WholeMove
from nbgames.history.player import PlayerHistory
from nbgames.history.record import CHECKPOINT_EVERY, Step
from nbgames.rules import GameOver, Goal, Locked, Placement, Smash, TetrisGame, TileTuck, Tuck
from tests.fuzzing import replaced
from tests.games import SAMPLES, a_move, each_falling_game, each_game, finish, new, play_mixed, play_moves, set_up
from tests.history.sample_classes import Gambler
from tests.rules.test_tucks import UNDER_THE_ROOF, roofed, roofed_letters


def gambled():
    history = History(Gambler(1))
    for action in ["bet", 1], "stay", ("bet", 1):
        history.act(action)
        history.advance(130)
    return history.replay()


def ledges(name, dice):
    """A game with loose blocks to slide under and to kick against, some of them high up."""
    height, block = SAMPLES[name].height, "Q" if name == "letters" else "#"
    rows = ["".join(dice.choices([".", block], [12, 1], k=10)) for _ in range(dice.randrange(5, height - 3))]
    return new(name, dice.randrange(1000), board=rows)


def is_under_a_block(game):
    return any(game.to_array()[: max(row, 0), column].any() for row, column in game.piece.cells)


@each_falling_game
@pytest.mark.parametrize("games", [6, pytest.param(60, marks=pytest.mark.slow)])
def test_a_moves_action_leads_to_its_board_however_the_piece_got_there(name, games):
    dice, tucks = random.Random(0), 0
    for _ in range(games):
        history, events = History(ledges(name, dice)), []
        while (game := history.game).status == "playing" and game.moves_made < 4:
            if (roll := dice.random()) < 0.2:
                events += history.advance(dice.choice([30, 700, 800, 1500]))
            elif roll < 0.21:
                events += history.act(dice.choice(game.placements()))
            elif is_under_a_block(game):  # or it would mostly wander out again
                events += history.act(dice.choice(["soft_drop", "soft_drop", "hard_drop", "rotate"]))
            else:
                key = dice.choice(game.controls[:-1])
                for _ in range(1 if key == "soft_drop" else dice.randrange(1, 4)):
                    events += history.act(key)
        replay = history.replay()
        moves = list(replay.moves)
        assert len(moves) == game.moves_made
        assert [event for move in moves for event in move.events] == events
        for move in moves:
            again = move.before.after(move.action)
            assert (again.board, again.end_reason) == (move.after.board, move.after.end_reason)
            assert isinstance(move.action, Tuck) or move.action in move.before.placements()
            tucks += isinstance(move.action, Tuck)
    assert tucks >= games / 4


@each_game
def test_moves_follow_one_another_and_add_up(name):
    history = History(new(name))
    play_moves(history, 1)
    play_mixed(history, 25)
    play_moves(history, 1)
    replay = history.replay()
    moves = list(replay.moves)
    assert [move.number for move in moves] == list(range(1, history.game.moves_made + 1))
    assert [move.before for move in moves] + [replay.final] == [replay[0]] + [move.after for move in moves]
    assert (sum(move.points for move in moves), sum(move.ms for move in moves)) == (
        history.game.score,
        replay.duration_ms,
    )
    for index, move in enumerate(moves):
        first, last = replay.moves.span(index)
        assert (replay.moves[index], replay[first], replay[last]) == (move, move.before, move.after)
        assert (replay.moves.index_at(last - 1), replay.moves.index_at(last)) == (index, index + 1)
        assert replay.moves.ms_at(last) - replay.moves.ms_at(first) == move.ms
        assert move.before.after(move.action).moves_made == move.after.moves_made
    assert Replay.from_json(replay.to_json()).moves == replay.moves


def test_a_piece_that_gravity_locked_is_a_move():
    history = History(new("tetris", pieces="O"))
    history.advance(19 * 800 + 5)
    locked = Locked(((19, 4), (19, 5), (18, 4), (18, 5)))
    replay = history.replay()
    assert replay.moves == [WholeMove(1, replay[0], Placement(0, 4), replay[19], 0, 15_200, (locked,), "")]
    assert replay.duration_ms == 15_205


@pytest.mark.parametrize(
    ("game", "tuck"), [(roofed(), UNDER_THE_ROOF), (roofed_letters(), TileTuck(0, 0, 15, (2, 0, 1)))]
)
def test_a_slide_under_a_roof_is_named_as_a_tuck(game, tuck):
    assert Replay(game, game.keys_for(tuck)).moves[0].action == Replay(game, [tuck]).moves[0].action == tuck


def test_a_piece_that_is_still_falling_or_was_undone_is_no_move():
    history = History(new("tetris"))
    play_moves(history, 2)
    history.undo()
    history.act("left")
    assert len(history.replay().moves) == 1
    history.act("hard_drop")
    assert history.replay().moves.span(1) == (1, 3)


def test_a_goal_that_a_soft_drop_reaches_ends_the_game_with_no_move():
    replay = Replay(new("tetris", goal=Goal(score=1)), ["soft_drop"])
    assert (replay.final.status, replay.moves) == ("won", [])


@each_game
def test_a_position_that_is_set_up_is_no_move_and_the_next_begins_after_it(name):
    history = History(new(name))
    play_moves(history, 2)
    history.advance(20)
    set_up(history)
    there = history.game.copy()
    play_moves(history, 1)
    history.load(later := history.game.after(a_move(history.game)))
    play_moves(history, 1)
    moves = history.replay().moves
    assert ([move.number for move in moves], moves[2].before, moves[3].before) == ([1, 2, 3, 4], there, later)
    assert moves.span(1)[1] < moves.span(2)[0]


def test_a_booster_is_a_move_and_a_changed_setting_is_none():
    board = SAMPLES["banana"].board
    history = PlayerHistory(new("banana", board=board))
    history.amend(working := new("banana", board=board, working_boosters=True))
    for action in Smash(9, 0), "shuffle":
        history.play(action, None)
    moves = history.replay().moves
    assert ([move.action for move in moves], moves[0].before) == ([Smash(9, 0), "shuffle"], working)


def test_the_ticks_of_an_own_game_belong_to_the_move_before_them():
    history = History(new("Snake"))
    history.advance(tick := history.game.due_in)
    at_first_move = history.game.copy()
    finish(history)
    moves = history.replay().moves
    assert (moves[0].before, moves[0].ms, moves[-1].after) == (at_first_move, tick, history.game)
    assert moves[-1].events == (GameOver("lost", history.game.end_reason),)


def test_moves_that_drew_from_the_global_random_are_moves_too():
    replay = gambled()
    assert [move.action for move in replay.moves] == [("bet", 1), "stay", ("bet", 1)]
    assert (sum(move.points for move in replay.moves), replay.moves[-1].events) == (
        replay.final.score,
        (GameOver("won", "won"),),
    )
    assert Replay.from_json(replay.to_json()) == replay
    assert Replay(Gambler(1), [["bet", 1]]).moves[0].action == ("bet", 1)


def test_an_action_that_only_a_subclass_has_keeps_its_name():
    class Flung(TetrisGame):
        controls = (*TetrisGame.controls, "fling")

        def act(self, action):
            return super().act(self.placements()[0] if action == "fling" else action)

    moves = Replay(Flung(1, pieces="OO"), ["right", "fling", "right", "hard_drop"]).moves
    assert [move.action for move in moves] == ["fling", Placement(0, 5)]


def test_a_long_wait_in_a_file_is_cut_where_pieces_lock():
    history = History(new("tetris"))
    history.advance(40_000)
    history.act("hard_drop")
    replay = Replay.from_json(replaced(history.replay().to_json(), ["steps"], [[40_000, "hard_drop"]]))
    assert (len(replay.moves), replay.moves) == (3, history.replay().moves)


def test_a_move_has_the_note_of_its_first_decision():
    keys = ["left", Decision("left", "go left", [(19, 0)]), Decision("hard_drop", "now"), "hard_drop"]
    moves = Replay(new("tetris"), keys).moves
    assert [move.note for move in moves] == ["go left", ""]
    assert (moves.decision(0).marks[0].place, moves.decision(1)) == ((19, 0), None)


def test_moves_are_indexed_as_a_list_is():
    moves = Replay(new("tetris"), ["left", "hard_drop"] * 4).moves
    listed = list(moves)
    assert (moves[-1], moves[1:3], moves[::-2], moves[9:]) == (listed[-1], listed[1:3], listed[::-2], [])
    assert pickle.loads(pickle.dumps(moves)) == copy.deepcopy(moves) == moves != listed[:3]
    with pytest.raises(IndexError, match="has 4 moves, and none at the index 4"):
        moves[4]
    with pytest.raises(TypeError, match="an index of moves"):
        moves["points"]


def test_an_empty_replay_has_no_moves_and_no_time():
    replay = Replay(new("tetris"))
    assert (list(replay.moves), replay.moves.index_at(0), replay.duration_ms) == ([], 0, 0)


def test_playing_on_a_moves_games_changes_no_other_move():
    replay = Replay(new("tetris"), ["hard_drop"] * 3)
    for move, untouched in zip(replay.moves, list(replay.moves), strict=True):
        assert move == untouched
        move.before.act("hard_drop")
        move.after.act("hard_drop")


def test_one_move_of_a_long_game_plays_only_a_few_steps(monkeypatch):
    replay, applied, apply = Replay(new("Snake"), ["right"] * 200), [], Step.apply
    monkeypatch.setattr("nbgames.history.record.Record._recent", lambda *_: None)
    monkeypatch.setattr(Step, "apply", lambda step, *rest: applied.append(step) or apply(step, *rest))
    assert (len(replay.moves), replay.moves.span(150), replay.moves.index_at(150), applied) == (
        200,
        (150, 151),
        150,
        [],
    )
    assert replay.moves[150].before.moves_made == 150
    assert 0 < len(applied) <= CHECKPOINT_EVERY
