"""The quick table of Falling Letters' features is the one that playing each placement out gives."""

import random
from collections import Counter

import numpy as np
import pytest

from nbgames.envs import LettersEnv
from nbgames.envs.letters import features
from nbgames.envs.letters.reading import Reader, sign_of
from nbgames.rules import Goal, LettersGame
from nbgames.rules.falling import routes
from nbgames.rules.letters.game import WordMissed, WordSpelled
from nbgames.rules.letters.pieces import POSES, Position, resting_places
from nbgames.rules.letters.spelling import find_words
from nbgames.rules.letters.well import HEIGHT, WIDTH, LetterWell
from nbgames.rules.letters.wordlists import Dictionary

POINTS, WORDS, LOST = map(features.NAMES.index, ("points", "words", "lost"))
GIVEN = ["AT", "E*ST", "RAT*E", "OO", "TE*E", "SS*SA"]


def checked(game):
    table = features.table(game)
    np.testing.assert_array_equal(table, features.played_out(game), str(game), strict=True)
    return table


def play(game, moves, seed=0):
    """Check each position of a game, half of whose moves are the best, and count what occurred."""
    chance, seen = random.Random(seed), Counter()
    env = LettersEnv(actions="placements")
    while game.end_reason is None and game.moves_made < moves:
        table = checked(game)
        placements = game.placements()
        rows = table[[env.action_number(placement) for placement in placements]]
        seen["losses"] += int(rows[:, LOST].sum())
        seen["escapes"] += bool(rows[:, LOST].any() and not rows[:, LOST].all())
        best = placements[rows[:, POINTS].argmax()]
        events = game.copy().act(best)
        words = [event for event in events if isinstance(event, WordSpelled)]
        seen["words"] += len(words)
        seen["cascades"] += any(word.chain > 1 for word in words)
        seen["violets"] += any("*" in "".join(word.tiles) for word in words)
        events = game.act(best if chance.random() < 0.5 else chance.choice(placements))
        seen["misses"] += any(isinstance(event, WordMissed) for event in events)
    if game.end_reason is not None:
        assert not checked(game).any()
    return +seen


def heap(chance, letters, height, dictionary=()):
    """A well with holes and floating tiles, and with none of the dictionary's words."""
    cells = [(row, column) for column in range(WIDTH) for row in range(HEIGHT - chance.randint(0, height), HEIGHT)]
    well = LetterWell().put(
        (cell, chance.choice(letters) + "*" * (chance.random() < 0.2)) for cell in cells if chance.random() < 0.85
    )
    while words := well.words(dictionary):
        well = well.put((chance.choice(word), ".") for word in words)
    return well


def test_a_dealt_game_has_the_table_of_playing_out():
    assert play(LettersGame(3), 25).keys() >= {"words", "cascades", "violets"}


def test_so_have_given_pieces_on_high_unsettled_boards():
    seen = Counter()
    for seed, piece in enumerate(GIVEN):
        well = heap(random.Random(seed), "AEIOSTRN", 15, LettersGame(0).dictionary)
        seen += play(LettersGame(seed, board=well.tiles(), pieces=[piece]), 2, seed)
    assert seen.keys() >= {"words", "cascades", "violets", "losses", "escapes"}


@pytest.mark.parametrize("letters", ["ABCD", "ÉŻØÑ", "КОТЫ", "山川𠀀木"])
def test_so_has_a_list_of_short_words_in_any_alphabet(letters):
    chance, seen = random.Random(1), Counter()
    words = ["".join(chance.choices(letters, k=length)) for length in [3] * 16 + [4, 5, 6] * 10]
    for seed in range(3):
        well = heap(chance, letters + "X", 15, words)
        seen += play(LettersGame(seed, words=words, board=well.tiles()), 5, seed)
    assert seen.keys() >= {"words", "cascades", "violets"}


def test_a_word_that_a_typed_board_holds_counts_for_every_placement():
    game = LettersGame(0, board="X.........\nDATE......", pieces=["QZ"])
    assert (checked(game)[:, WORDS] > 0).sum() == len(game.placements())


def test_a_piece_that_keys_have_moved_is_placed_from_where_it_is():
    game = LettersGame(0, board="X.........\n" * 6 + "..........\n" * 3 + "..A......Q", pieces=["TC"])
    for key in ["soft_drop"] * 13 + ["shuffle", "rotate", "left"]:
        game.act(key)
    assert checked(game)[:, WORDS].any()


def test_whether_a_move_loses_depends_on_the_next_piece():
    board = "...Q......\n" * 15

    def losses(following):
        return checked(LettersGame(0, board=board, pieces=["XZ", following]))[:, LOST].sum()

    assert 0 < losses("XZ") < losses("XZXZ")


@pytest.mark.parametrize("goal", [Goal(words=1, moves=1), Goal(score=8, moves=1), Goal(clear=True, moves=1)])
def test_the_last_move_loses_unless_it_reaches_the_goal(goal):
    game = LettersGame(0, board="DA........", pieces=["ET"], goal=goal)
    assert 0 < checked(game)[:, LOST].sum() < len(game.placements())


def test_a_move_that_reaches_the_goal_does_not_lose_by_topping_out():
    def losses(goal):
        board = "...Q......\n" * 15 + "...Q....AT"
        game = LettersGame(0, board=board, pieces=["CZ", "XZXZ"], goal=goal)
        return checked(game)[:, LOST].sum(), len(game.placements())

    (won, _), (unreached, placements) = losses(Goal(words=1)), losses(Goal(words=2))
    assert 0 < won < unreached == placements


@pytest.mark.parametrize("goal", [None, Goal(words=3, moves=5)])
def test_spelling_practice_has_the_table_of_playing_out(goal):
    seen = play(LettersGame(1, spell="friendly, friend, cat, act, end, ten, net", goal=goal), 14)
    assert seen.keys() >= {"misses", "losses" if goal else "words"}


def test_the_tenth_miss_in_a_row_loses():
    game = LettersGame(0, spell="cat, dog")
    for _ in range(9):
        game.act("hard_drop")  # the letters come jumbled
    assert 0 < checked(game)[:, LOST].sum() < len(game.placements())


def test_a_subclass_is_played_out_by_its_own_rules():
    class Generous(LettersGame):
        def act(self, action):
            self.score += 7
            return super().act(action)

    game = Generous(0, pieces=["QZ"])
    assert (checked(game)[:, POINTS] == 7).sum() == len(game.placements())


def test_a_row_is_that_of_the_action_with_its_number():
    env = LettersEnv(actions="placements", features=True, board="DA.......X", pieces=["ET*E"])
    observation, info = env.reset(seed=0)
    assert (observation["features"].any(axis=1) == info["action_mask"]).all()
    for placement in env.game.placements():
        assert tuple(observation["features"][env.action_number(placement)]) == features.measure(env.game, placement)


def test_the_reader_finds_what_the_rules_find():
    chance = random.Random(0)
    words = Dictionary("".join(chance.choices("ABÉ", k=length)) for length in [2, 3, 3, 4, 5, 6, 7] * 4)
    reader, counts = Reader(words), set()
    for _ in range(2000):
        line = "".join(chance.choices("ABÉ.", [5, 5, 5, 1], k=HEIGHT))
        signs = "".join(sign_of(letter + "*" * (letter != "." and chance.random() < 0.2)) for letter in line)
        spans = find_words(line, words)
        assert reader.words(signs) == spans
        counts.add(len(spans))
    assert counts >= {0, 1, 2, 3, 4}


@pytest.mark.parametrize("shape", POSES)
def test_the_resting_places_are_those_that_the_keys_lead_to(shape):
    chance = random.Random(shape)
    for _ in range(15):
        start = Position(shape, chance.randrange(4), chance.choice([0, 0, 1, 7]), chance.randrange(7))
        well = heap(chance, "X", HEIGHT).put((cell, ".") for cell in start.cells)
        nearest, expected = {}, {}
        for at, keys in routes(
            start, ("rotate", "left", "right"), lambda at, key, well=well: at.moved(key, well)
        ).items():
            nearest.setdefault((at.turns, at.column), (keys, at.landed(well)))
        for place, (keys, rest) in sorted(nearest.items()):
            expected.setdefault(frozenset(rest.cells), (place, (keys, rest)))
        assert list(resting_places(start, well).items()) == list(expected.values())
