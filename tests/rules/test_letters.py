"""The rules of Falling Letters, sentence by sentence."""

from collections import Counter
from itertools import permutations

import pytest

from nbgames.rules import Fell, GameOver, LettersGame, LevelUp, Locked, TilePlacement, WordSpelled
from nbgames.rules.letters.deal import ENGLISH, deal


def game_with(board="", *pieces, words=None):
    """A game whose short rows are filled up with empty cells."""
    rows = [row + "." * (10 - len(row.replace("*", ""))) for row in board.split()]
    return LettersGame(1, board="\n".join(rows), pieces=pieces, words=words)


def stack(game):
    return [row.rstrip(".") for row in game.board.split() if row.strip(".")]


def drop(game, column, upright=False):
    """Steer the piece by keys and slam it. Returns the words, their scores and their rounds."""
    for key in ["rotate"] * upright + ["left"] * 9 + ["right"] * column:
        game.act(key)
    events = game.act("hard_drop")
    return [(event.word, event.score, event.chain) for event in events if isinstance(event, WordSpelled)]


def dealt(count, **options):
    game = LettersGame(5, **options)
    return [deal(game._rng, game.dictionary) for _ in range(count)]


def connected(cells):
    reached = [cells[0]]
    for row, column in reached:
        reached += [cell for cell in cells if cell not in reached and abs(cell[0] - row) + abs(cell[1] - column) == 1]
    return len(reached) == len(cells)


def test_the_well_has_10_columns_and_16_rows():
    assert LettersGame(1).to_array().shape == (16, 10)


def test_a_piece_is_two_to_four_connected_tiles_at_the_top_centre():
    pieces = dealt(500)
    assert {len(piece.cells) for piece in pieces} == {2, 3, 4}
    for piece in pieces:
        rows, columns = zip(*piece.cells, strict=True)
        assert connected(piece.cells)
        assert min(rows) == 0
        assert min(columns) + max(columns) in (8, 9)


def test_the_game_is_over_when_a_new_pieces_cells_are_taken():
    game = game_with("....Q " * 15, "XZ", "XZ")
    assert game.act("hard_drop") == [Locked(((0, 4), (0, 5))), GameOver("lost", "topped_out")]
    assert game.legal_actions() == game.placements() == []


def test_letters_follow_english_and_one_tile_in_twelve_is_violet():
    tiles = [tile for piece in dealt(6000) for tile in piece.tiles]
    counts = Counter(tile[0] for tile in tiles)
    for letter, in_a_thousand in ENGLISH.items():
        assert 1000 * counts[letter] / len(tiles) == pytest.approx(in_a_thousand, rel=0.25, abs=2)
    assert sum(tile.endswith("*") for tile in tiles) / len(tiles) == pytest.approx(1 / 12, abs=0.008)


def test_a_piece_of_three_or_more_holds_a_vowel_if_the_list_has_one():
    assert all(set(piece.letters) & set("AEIOU") for piece in dealt(1000) if len(piece.cells) >= 3)
    assert {letter for piece in dealt(100, words=["pfft", "tsk"]) for letter in piece.letters} == set("PFTSK")


def test_a_teachers_list_sets_the_letters_frequencies():
    counts = Counter(letter for piece in dealt(2000, words=["aaaaaaaaab"]) for letter in piece.letters)
    assert counts["B"] / counts.total() == pytest.approx(0.1, abs=0.02)


def test_a_seed_keeps_dealing_the_same_pieces():
    assert [f"{piece.position.shape} {piece}" for piece in dealt(6)] == [
        "L UTID",
        "O DRUC",
        "L H*ARH",
        "I2 OS",
        "I2 I*K",
        "I4 TIIO",
    ]


def test_a_piece_steps_down_every_700_ms_and_a_blocked_step_locks_it_in_its_shape():
    game = game_with("....Q ....Q", "XZ")
    game.advance(699)
    assert game.piece.cells == ((0, 4), (0, 5))
    game.advance(1 + 12 * 700)
    assert (game.piece.cells, game.moves_made) == (((13, 4), (13, 5)), 0)
    game.advance(700)
    assert stack(game) == ["....XZ", "....Q", "....Q"]


def test_levels_ask_for_4_words_and_then_2_more_each_and_quicken_to_500_ms():
    game = game_with("", *["CAT"] * 120)
    reached = {}
    for count in range(1, 121):
        for event in game.act("hard_drop"):
            if isinstance(event, LevelUp):
                reached[event.level] = count, game.interval
    assert reached == {
        2: (4, 675),
        3: (10, 650),
        4: (18, 625),
        5: (28, 600),
        6: (40, 575),
        7: (54, 550),
        8: (70, 525),
        9: (88, 500),
        10: (108, 500),
    }


def test_spare_words_carry_over():
    game = game_with("CATX ...X ...X", "CAT", "CAT", "DOG", words=["cat", "dog", "pig"])
    assert game.progress == (0, 4)
    drop(game, 6)
    drop(game, 6)
    assert game.progress == (3, 4)
    game.board = "PIG......."
    drop(game, 6)
    assert (game.level, game.progress) == (2, (1, 6))


def test_rotating_turns_a_quarter_clockwise():
    game = game_with("", "XYZ")
    game.advance(5 * 700)
    seen = []
    for _ in range(4):
        game.act("rotate")
        seen.append(dict(zip(game.piece.letters, game.piece.cells, strict=True)))
    assert seen == [
        {"X": (4, 4), "Y": (5, 4), "Z": (6, 4)},
        {"X": (5, 5), "Y": (5, 4), "Z": (5, 3)},
        {"X": (6, 4), "Y": (5, 4), "Z": (4, 4)},
        {"X": (5, 3), "Y": (5, 4), "Z": (5, 5)},
    ]


@pytest.mark.parametrize(("board", "columns"), [("", [0, 1, 2]), ("Q " * 15, [1, 2, 3])], ids=["wall", "tiles"])
def test_a_turn_kicks_off_what_is_in_its_way(board, columns):
    game = game_with(board, "XYZ")
    game.advance(5 * 700)
    for key in ["rotate", *["left"] * 5, "rotate"]:
        game.act(key)
    assert sorted(game.piece.cells) == [(5, column) for column in columns]


def test_a_turn_with_no_room_does_nothing():
    game = game_with("", "XYZ")
    game.act("rotate")
    game.board = "QQQQ.QQQQQ\n" * 15
    game.advance(6 * 700)
    before = game.piece
    game.act("rotate")
    assert game.piece == before


@pytest.mark.parametrize("piece", ["XY", "XYZ", "WXYZ", "XXYZ", "XXYY", "XX", "XX*Y"])
def test_shuffling_keeps_the_shape_and_reaches_every_arrangement_before_one_repeats(piece):
    game = game_with("", piece)
    first, seen = game.piece, []
    distinct = set(permutations(first.tiles))
    for _ in distinct:
        game.act("shuffle")
        seen.append(game.piece.tiles)
        assert game.piece.cells == first.cells
    assert (set(seen), game.piece) == (distinct, first)


def test_rows_are_read_from_the_left_and_columns_from_the_top():
    assert drop(game_with("", "CAT", words=["cat"]), 0) == [("CAT", 5, 1)]
    assert drop(game_with("", "CAT", words=["cat"]), 0, upright=True) == [("CAT", 5, 1)]
    assert drop(game_with("", "TAC", words=["cat"]), 0) == []
    assert drop(game_with("", "TAC", words=["cat"]), 0, upright=True) == []


def test_a_gap_breaks_a_run_and_two_letters_are_no_word():
    assert drop(game_with("C", "AT"), 2) == []


def test_the_longest_word_of_a_run_counts_then_those_on_either_side():
    game = game_with("OWLST....", "ART", words=["owl", "owls", "start", "star", "art"])
    assert drop(game, 5) == [("OWL", 6, 1), ("START", 15, 1)]
    game = game_with("CATXDATE", "QQ", words=["cat", "date", "ate"])
    assert drop(game, 8) == [("CAT", 5, 1), ("DATE", 10, 1)]
    assert stack(game) == ["...X....QQ"]


def test_on_a_tie_the_first_word_counts():
    game = game_with("CA", "TEN", words=["cat", "ate", "ten"])
    assert drop(game, 2) == [("CAT", 5, 1)]
    assert stack(game) == ["...EN"]


def test_words_that_cross_both_count_and_clear_together():
    game = game_with("C.T", "TEA", words=["cat", "tea"])
    assert drop(game, 1, upright=True) == [("CAT", 5, 1), ("TEA", 3, 1)]
    assert stack(game) == []


def test_tiles_fall_only_in_columns_that_lost_one_and_until_they_rest():
    game = game_with(
        """
        X..Q
        .Z..
        CAT.
        Q.Q.
        """,
        "VV",
        words=["cat"],
    )
    game.act("right")
    falls = [event.moves for event in game.act("hard_drop") if isinstance(event, Fell)]
    assert game.board.split()[-4:] == ["...Q......", "..........", "X.........", "QZQ..VV..."]
    assert falls == [(((12, 0), (14, 0)), ((13, 1), (15, 1)))]


def test_each_further_round_is_a_chain_that_multiplies_its_words():
    game = game_with(
        """
        P...
        .I..
        ..G.
        D...
        .OG.
        CAT.
        """,
        "XX",
        words=["cat", "dog", "pig"],
    )
    assert drop(game, 8) == [("CAT", 5, 1), ("PIG", 12, 2), ("DOG", 10, 2)]


def test_a_third_round_counts_three_times():
    game = game_with(
        """
        ..P..
        D.G..
        .O...
        CATIG
        XXXXX
        """,
        "QQ",
        words=["cat", "dog", "pig"],
    )
    assert drop(game, 8) == [("CAT", 5, 1), ("DOG", 10, 2), ("PIG", 18, 3)]
    assert (game.score, stack(game)) == (33, ["XXXXX...QQ"])


@pytest.mark.parametrize(("piece", "score"), [("DATE", 10), ("DA*TE", 20), ("D*ATE*", 40), ("QUIZ", 44), ("LED", 4)])
def test_a_word_scores_its_letters_times_its_length_less_two_doubled_by_each_violet_tile(piece, score):
    game = game_with("", piece)
    game.act("hard_drop")
    assert (game.score, game.words) == (score, [(piece.replace("*", ""), score)])


@pytest.mark.parametrize(
    ("letters", "value"),
    [("AEILNORSTU", 1), ("DG", 2), ("BCMP", 3), ("FHVWY", 4), ("K", 5), ("JX", 8), ("QZ", 10), ("ÑЖ", 1)],
)
def test_letter_values(letters, value):
    for letter in letters:
        assert drop(game_with("", letter * 3, words=[letter * 3]), 0) == [(letter * 3, 3 * value, 1)]


def test_drops_score_nothing():
    game = game_with("", "XZ")
    game.act("soft_drop")
    game.act("hard_drop")
    assert (game.moves_made, game.score) == (1, 0)


def test_placements_offer_each_distinct_result_once():
    game = game_with("", "XXZ")
    boards = []
    for placement in game.placements():
        after = game.copy()
        after.act(placement)
        boards.append(after.board)
    assert len(set(boards)) == len(boards) == 3 * (8 + 10)
    assert TilePlacement(0, 0, (0, 1, 2)) in game.placements()
