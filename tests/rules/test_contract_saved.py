"""Saved games, whole and damaged, checked on every game."""

import json
import random
from itertools import product

import pytest
from hypothesis import given

from nbgames import GridGame, Replay
from nbgames.rules import FormatError, fields, from_json
from tests.fuzzing import MISSING, ODD_VALUES, damaged_document, paths, replaced
from tests.games import CLASSICS, FOR_TWO, GRID_GAMES, each_game, each_of_the_five, examples, finish, new, play_mixed


def saved(name):
    game = new(name)
    play_mixed(game, 8)
    return game.to_json()


def is_playable_or_refused(text):
    """The one outcome that a text may have: a `FormatError`, or a game that can be shown, played and saved."""
    try:
        game = from_json(text)
    except FormatError as error:
        return str(error).startswith("saved game") and len(str(error)) < 400
    str(game)
    game.to_image()
    try:
        game.sample_hidden(1)
    except ValueError as error:  # a changed number may leave no place for the mines
        return game.name == "Minesweeper" and str(error).startswith("no layout agrees")
    if isinstance(game, GridGame):  # what its state means is known only to its author
        return from_json(game.to_json()) == game
    for action in game.legal_actions()[-1:]:
        game.act(action)
    game.advance(2000)
    return from_json(game.to_json()) == game


@each_game
def test_a_game_reads_back_equal_at_every_stage(name):
    game = new(name)
    for seed in range(10):
        play_mixed(game, 3, seed)
        assert vars(from_json(game.to_json())).keys() == vars(game).keys()
        assert from_json(game.to_json()).to_json() == game.to_json()
    finish(game)
    again = from_json(game.to_json())
    assert (again, again.status, again.end_reason) == (game, game.status, game.end_reason)


@each_game
def test_a_saved_game_is_small_json_with_a_version(name):
    document = json.loads(saved(name))
    head = [document.get(key) for key in ("format", "version", "game", "class")]
    assert head == [
        "nbgames-game",
        6 if name in FOR_TWO else 4,
        *(["own", name] if name in GRID_GAMES else [name, None]),
    ]
    lists_cells = name in (
        "classics.Minesweeper",
        "classics.Sokoban",
        "classics.Sudoku",
    )  # each is written as ["tuple",0,0]
    assert len(saved(name)) < (2000 if lists_cells else 1000)


@each_game
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_survives_an_editor(name, encoding):
    edited = json.dumps(json.loads(saved(name)), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert from_json(edited.encode(encoding)) == from_json("\ufeff" + edited) == from_json(saved(name))


@each_game
def test_a_text_that_is_cut_short_says_where(name):
    text = saved(name)
    for length in range(0, len(text), 7):
        with pytest.raises(FormatError, match=r"saved game, line 1, column \d+: not JSON, or cut short"):
            from_json(text[:length])


@each_of_the_five
@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("version", 7, r"saved game\.version: format version 7 is newer.*upgrade"),
        ("game", "chess", r"saved game\.game: expected one of blockdrop, tetris"),
        ("score", "12", r"saved game\.score: expected a whole number, found '12'"),
        ("score", -3, r"saved game\.score: expected a number from 0"),
        ("seed", 1.5, r"saved game\.seed: a seed is a whole number or text"),
        ("end_reason", "bored", r"saved game\.end_reason: expected one of"),
        ("board", MISSING, "saved game: 'board' is missing"),
    ],
)
def test_a_wrong_value_is_named_with_its_place(name, key, value, message):
    with pytest.raises(FormatError, match=message):
        from_json(replaced(saved(name), [key], value))


@each_of_the_five
def test_a_bad_board_in_a_saved_game_is_named_with_its_row(name):
    with pytest.raises(FormatError, match=r"saved game\.board: row 1, column 0"):
        from_json(replaced(saved(name), ["board", 1], "?"))


@pytest.mark.parametrize(
    "text", [None, 5, {}, "[]", "null", b"\xff\xfe\xfd", b"\x80\x04pickle", "9" * 5000], ids=range(8)
)
def test_what_is_no_saved_game_is_refused(text):
    with pytest.raises(FormatError, match=r"^saved game"):
        from_json(text)


def test_a_replay_in_place_of_a_saved_game_names_its_reader():
    with pytest.raises(FormatError, match=r"read it with nbgames\.Replay\.load"):
        from_json(Replay(new("tetris")).to_json())


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: " " * (fields.MAX_JSON_CHARACTERS + 1), "characters; the limit is 20,000,000"),
        (lambda: "[" + "[]," * 2_000_000 + "0]", "values; the limit is 3,000,000"),
        (lambda: "[" * 21 + "]" * 21, "nested too deeply; the limit is 20"),
        (lambda: '{"a":' * 200_000 + "0" + "}" * 200_000, "nested too deeply; the limit is 20"),
    ],
    ids=["size", "values", "nesting", "far more nesting"],
)
def test_a_text_past_a_limit_is_refused(make, message):
    with pytest.raises(FormatError, match=message):
        from_json(make())


@each_game
def test_each_value_made_odd_gives_a_playable_game_or_a_format_error(name):
    text = saved(name)
    changes = list(product(paths(json.loads(text)), [*ODD_VALUES, MISSING]))
    # A classic has the same reader as the three own games, which get every change.
    for path, value in random.Random(1).sample(changes, 40) if name in CLASSICS else changes:
        assert is_playable_or_refused(replaced(text, path, value)), (path, value)


@each_game
def test_a_damaged_text_gives_a_playable_game_or_a_format_error(name):
    @examples(name, 40)
    @given(damaged_document(saved(name)))
    def check(text):
        assert is_playable_or_refused(text)

    check()
