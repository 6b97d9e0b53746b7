"""Spelling practice in the rules of Falling Letters."""

import random

import pytest

from nbgames import Replay, agents
from nbgames.rules import GameOver, Goal, LettersGame, WordMissed, WordSpelled, from_json
from nbgames.rules.letters.wordlists import english

SCHOOL = """because friend different library February people beautiful question answer believe separate necessary
island thought enough through minute special"""
BEST = agents.best("letters")


def played_out(game):
    events = []
    while game.status == "playing":
        events += game.act(BEST(game.sample_hidden(0)))
    return events


def lay(game, letters, column):
    return game.act(game.parse_action(f"[place 0 {column} {letters}]"))


def test_a_school_list_is_spelled_in_its_order_and_wins():
    game = LettersGame(1, spell=SCHOOL)
    assert game.to_spell == SCHOOL.upper().split()
    events = played_out(game)
    assert [event.word for event in events if isinstance(event, WordSpelled)] == SCHOOL.upper().split()
    assert (events[-1], game.to_spell) == (GameOver("won", "goal_reached"), [])


@pytest.mark.parametrize("length", range(3, 17))
def test_the_agent_spells_words_of_every_length(length):
    words = random.Random(length).sample(sorted(word for word in english() if len(word) == length), 3)
    game = LettersGame(length, spell=words)
    assert not any(isinstance(event, WordMissed) for event in played_out(game))
    assert game.status == "won"


def test_a_seed_cuts_the_same_pieces_in_every_release():
    game, dealt = LettersGame(7, spell=["because", "pronunciation", "cat"]), []
    while game.status == "playing":
        dealt.append(game.piece.letters)
        game.act(BEST(game))
    assert " ".join(dealt) == "ECB AU ES ONI AT CI UNN OPR CTA"


@pytest.mark.parametrize("seed", range(20))
def test_the_pieces_are_the_words_letters_but_never_in_its_order(seed):
    game = LettersGame(seed, spell=["pond", "cat"])
    letters = game.piece.letters + game.next_piece.letters
    assert letters != "POND"
    assert (sorted(letters[:2]), sorted(letters[2:])) == (["O", "P"], ["D", "N"])


@pytest.mark.parametrize("words", [["friendly", "friend", "end"], ["end", "friend", "friendly"]])
@pytest.mark.parametrize("seed", range(4))
def test_a_word_inside_another_does_not_spoil_it(words, seed):
    game = LettersGame(seed, spell=words)
    played_out(game)
    assert [word.lower() for word, _ in game.words] == words


def test_another_open_word_of_the_same_letters_counts():
    game = LettersGame(1, spell=["act", "cat"])
    lay(game, "CAT", 0)
    assert (game.to_spell, sorted(game.piece.letters)) == (["ACT"], ["A", "C", "T"])
    assert lay(game, "ACT", 0)[-1].status == "won"


def test_a_mistake_is_swept_away_and_its_word_comes_again():
    game = LettersGame(1, spell=["pond", "cat"])
    lay(game, "PO", 0)
    assert lay(game, "DN", 2)[-1] == WordMissed("POND", ((15, 0), (15, 1), (15, 2), (15, 3)), tuple("PODN"))
    assert (set(game.board), game.to_spell) == ({".", "\n"}, ["POND", "CAT"])
    played_out(game)
    assert [word for word, _ in game.words] == ["CAT", "POND"]


def test_the_agent_wins_after_a_careless_start_on_a_littered_board():
    game = LettersGame(3, spell=SCHOOL, board="Q.Z.X.Q.Z.", pieces=["QQ"])
    for _ in range(8):
        game.act("hard_drop")
    played_out(game)
    assert game.status == "won"


def test_ten_misses_in_a_row_lose():
    game = LettersGame(1, spell=["cat"])
    for _ in range(10):
        game.act("hard_drop")
    assert (game.status, game.end_reason) == ("lost", "too_many_misses")
    assert from_json(game.to_json()) == game


def test_a_goal_may_shorten_or_limit_a_practice():
    game = LettersGame(1, spell=SCHOOL, goal=Goal(words=2))
    played_out(game)
    assert (game.status, len(game.to_spell)) == ("won", 16)
    game = LettersGame(1, spell=SCHOOL, goal=Goal(moves=4))
    played_out(game)
    assert (game.end_reason, game.goal) == ("out_of_moves", Goal(words=18, moves=4))


@pytest.mark.filterwarnings("ignore:.*Windows-1251 is a guess")
def test_it_is_saved_at_every_move_with_a_file_in_any_alphabet(tmp_path):
    (tmp_path / "week.txt").write_text("Неделя 3\n1. молоко\n2. собака\n3. кот\n", "cp1251")
    game, moves = LettersGame(1, spell=tmp_path / "week.txt"), []
    start = game.copy()
    while game.status == "playing":
        game = from_json(game.to_json())
        moves.append(BEST(game) if len(moves) > 1 else "hard_drop")
        game.act(moves[-1])
    assert Replay.from_json(Replay(start, moves).to_json()).final == game
    assert {word for word, _ in game.words} == {"МОЛОКО", "СОБАКА", "КОТ"}


def test_a_dotted_tile_is_named_by_a_small_i():
    game = LettersGame(1, spell=["İYİ"])
    assert lay(game, "iyi", 0)[-1].status == "won"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"spell": ["cat"], "words": ["dog"]}, "words= or spell=, not both"),
        ({"spell": ["cat"], "goal": Goal(words=2)}, "asks for 2 words, but the list to spell has 1"),
        ({"spell": []}, "no usable word"),
        ({"spell": english()}, "at most 1,000 words, not 79,327"),
    ],
)
def test_a_practice_that_cannot_be_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        LettersGame(1, **options)


def test_a_list_too_short_for_random_letters_points_to_spell():
    with pytest.warns(UserWarning, match="too short to play with words=.*spell="):
        LettersGame(1, words=SCHOOL)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options", [{"words": "cat, hat, mat"}, {"words": sorted(english())[::100]}, {"words": SCHOOL, "pieces": ["IS"]}]
)
def test_a_playable_list_gets_no_warning(options):
    assert LettersGame(1, **options).to_spell == []


@pytest.mark.parametrize("options", [{"goal": Goal(score=5000)}, {"goal": Goal(clear=True), "board": "ZZ........"}])
def test_a_list_that_runs_out_before_its_goal_is_reached_loses(options):
    game = LettersGame(1, spell="cat, dog", **options)
    assert played_out(game)[-1] == GameOver("lost", "out_of_moves")
