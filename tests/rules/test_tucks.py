"""Resting places under an overhang."""

import random

import pytest

from nbgames import agents
from nbgames.rules import (
    BlockDropGame,
    Goal,
    IllegalActionError,
    LettersGame,
    Placement,
    TetrisGame,
    TilePlacement,
    TileTuck,
    Tuck,
)
from nbgames.rules.marks import read_marks
from tests.rules.test_tetromino_properties import both, resting_cells, rough_game

ROOF = """
    ###.......
    ..........
    ..........
"""
UNDER_THE_ROOF = Tuck(0, 0, 18)


def roofed(rules=TetrisGame, **options):
    return rules(1, board=ROOF, pieces="O", **options)


def roofed_letters(piece="QXZ"):
    return LettersGame(1, board=["VVV.......", ".........."], pieces=[piece])


def by_keys(game, action):
    game = game.copy()
    for key in game.keys_for(action):
        game.act(key)
    return game


def fewest_keys(game):
    """By a plain search with the public keys: for each resting place, how many keys it takes before the hard drop."""
    keys = [key for key in game.legal_actions() if key != "hard_drop"]
    counts, frontier, rests = {game.piece: 0}, [game], {}
    for state in frontier:
        rests.setdefault(resting_cells(state), counts[state.piece])
        for after in map(state.after, keys):
            if after.moves_made == game.moves_made and after.piece not in counts:
                counts[after.piece] = counts[state.piece] + 1
                frontier.append(after)
    return rests


@both
@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 40), marks=pytest.mark.slow)], ids=["few", "many"])
def test_placements_and_tucks_are_what_a_plain_search_with_the_keys_finds(rules, seeds):
    found = 0
    for seed in seeds:
        game = rough_game(rules, seed)
        moves, plain, rests = game.placements(tucks=True), game.placements(), fewest_keys(game)
        assert moves[: len(plain)] == plain
        assert sorted(sorted(resting_cells(game, move)) for move in moves) == sorted(map(sorted, rests))
        for tuck in moves[len(plain) :]:
            cells, found = resting_cells(game, tuck), found + 1
            assert (tuck.row, tuck.column) == tuple(map(min, zip(*cells, strict=True)))
            assert (by_keys(game, tuck), len(game.keys_for(tuck))) == (game.after(tuck), rests[cells] + 1)
            assert game.parse_action(game.action_text(tuck)) == tuck
    assert found > 10


@both
def test_a_piece_slides_under_a_roof(rules):
    game = roofed(rules)
    assert game.placements(tucks=True) == [*game.placements(), UNDER_THE_ROOF, Tuck(0, 1, 18), Tuck(0, 2, 18)]
    assert game.keys_for(UNDER_THE_ROOF) == ["left", *["soft_drop"] * 18, "left", "left", "left", "hard_drop"]
    assert sorted(game.target(UNDER_THE_ROOF)) == [(18, 0), (18, 1), (19, 0), (19, 1)]
    assert [mark.place for mark in read_marks(UNDER_THE_ROOF, game)] == game.target(UNDER_THE_ROOF)
    assert agents.features(game, UNDER_THE_ROOF) == agents.features(game.after(UNDER_THE_ROOF))._replace(
        landing_height=0.5
    )
    game.act(UNDER_THE_ROOF)
    assert (game.board.split()[-3:], game.score) == (["###.......", "OO........", "OO........"], 18)


def test_a_piece_turns_into_a_slot():
    game = TetrisGame(1, pieces="T", board=["####......", "###...####", "####.#####"])
    game.act(Tuck(2, 3, 18))
    assert game.lines == 2


@both
def test_what_a_tuck_scores_never_changes(rules):
    """It depends on which of the shortest ways is taken, and saved replays depend on it."""
    games = [rough_game(rules, seed) for seed in range(40)]
    scores = [game.after(move).score for game in games for move in game.placements(tucks=True) if type(move) is Tuck]
    assert (len(scores), sum(scores)) == {"blockdrop": (340, 5993), "tetris": (300, 8523)}[rules.name]


def test_a_tuck_is_played_to_its_end_though_its_soft_drops_reach_the_goal():
    game = roofed(goal=Goal(score=5)).after(UNDER_THE_ROOF)
    assert (game.status, game.moves_made, game.placements(tucks=True)) == ("won", 1, [])


@pytest.mark.parametrize(
    ("tuck", "message"),
    [
        (Tuck(0, 0, 17), "is not offered for this O"),
        (Tuck(1, 0, 18), "is not offered for this O"),
        (Tuck(0, -1, 10**9), "is not offered for this O"),
        (TileTuck(0, 0, 18, (0, 1)), "is not offered for this O"),
        (Tuck(0, 5, 18), r"a plain drop gets there; use Placement\(turns=0, column=5\)"),
    ],
)
def test_a_tuck_that_is_not_listed_is_refused(tuck, message):
    game = roofed()
    for call in game.act, game.target, game.keys_for, game.action_text:
        with pytest.raises(IllegalActionError, match=message):
            call(tuck)
    assert game == roofed()


@pytest.mark.parametrize(
    "reply",
    [
        "[tuck 0 0 18]",
        "Answer: tuck 2 0 18",
        "Tuck(turns=0, column=0, row=18)",
        {"move": "tuck", "row": 18, "turns": 0, "column": 0},
    ],
)
def test_a_tuck_is_read_from_a_reply(reply):
    assert roofed().parse_action(reply) == UNDER_THE_ROOF


@pytest.mark.parametrize("game", [roofed(), roofed(BlockDropGame), roofed_letters()], ids=repr)
def test_a_language_model_is_not_told_of_tucks(game):
    assert "tuck" not in f"{game.how_to_play} {game.describe()} {game.action_schema()}".lower()


def test_the_word_tuck_is_no_move():
    assert roofed().parse_action("I cannot tuck it in. Answer: [place 0 4]") == Placement(0, 4)


def test_a_tuck_of_letters_has_the_order_of_its_tiles():
    game, tuck = roofed_letters(), TileTuck(0, 0, 15, (2, 0, 1))
    assert game.after(tuck).board.split()[-2:] == ["VVV.......", "ZQX......."]
    assert by_keys(game, tuck).board == game.after(tuck).board
    assert (game.action_text(tuck), game.parse_action("[tuck 0 0 15 zqx]")) == ("[tuck 0 0 15 ZQX]", tuck)


def test_the_keys_of_a_tuck_of_letters_allow_for_a_piece_that_is_upside_down():
    game, dice = roofed_letters(), random.Random(0)
    for _ in range(8):
        game.act(dice.choice(["rotate", "shuffle"]))
        assert by_keys(game, TileTuck(0, 0, 15, (2, 0, 1))).board.split()[-1] == "ZQX......."


def test_falling_letters_says_what_it_cannot_do_with_tucks():
    game = roofed_letters()
    with pytest.raises(ValueError, match="only the tetromino games list their tucks"):
        game.placements(tucks=True)
    with pytest.raises(IllegalActionError, match="does not give the order of the tiles"):
        game.act(Tuck(0, 0, 15))
    for tuck in TileTuck(0, 0, 15, (0, 1)), TileTuck(0, 0, 14, (0, 1, 2)), TileTuck(9, 0, 15, (0, 1, 2)):
        with pytest.raises(IllegalActionError, match="is not possible for QXZ"):
            game.act(tuck)
    with pytest.raises(IllegalActionError, match="a plain drop gets there") as refusal:
        game.act(TileTuck(0, 5, 15, (0, 1, 2)))
    assert str(TilePlacement(0, 5, (0, 1, 2))) in str(refusal.value)
