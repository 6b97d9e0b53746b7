"""The classics that are won by finding a path: the sliding puzzle, Sokoban and the maze."""

import itertools
from heapq import heappop, heappush

import numpy as np
import pytest

import nbgames
from nbgames import agents
from nbgames.classics import Maze, SlidingPuzzle, Sokoban
from nbgames.rules import BoardError, from_json

LEVEL = """\
  ####
###  #
#@$ .#
# $ .#
######"""
DETOUR = """
    S~G
    ...
"""


def fewest_moves(start):
    """To each position, by breadth-first search."""
    found, queue, win = {start.key(): 0}, [start], None
    for game in queue:
        for child in map(game.after, game.legal_actions()):
            if child.key() not in found:
                found[child.key()] = found[game.key()] + 1
                queue.append(child)
                win = found[child.key()] if win is None and child.status == "won" else win
    return found, win


def best_score(start):
    """By uniform-cost search."""
    order, done, heap = itertools.count(1), set(), [(0, 0, start)]
    while (game := heappop(heap)[-1]).status != "won":
        if game.key() not in done:
            done.add(game.key())
            for child in map(game.after, game.legal_actions()):
                heappush(heap, (-child.score, next(order), child))
    return game.score


def followed(game):
    """The solver is asked anew for each move, as `agents.best` does."""
    while game.status == "playing" and game.moves_made < 400:
        game.act(game.hint_moves()[0])
    assert game.status == "won"
    return game


def test_a_seed_deals_the_same_game_in_every_release():
    assert SlidingPuzzle(1).tiles == (6, 7, 0, 1, 2, 3, 4, 5, 8)
    assert SlidingPuzzle(1, size=4).tiles == (10, 13, 0, 9, 1, 14, 15, 12, 11, 7, 2, 5, 6, 8, 4, 3)
    assert Maze(1).ground[5:9] == (
        "# #~#~~~~~~~~~~   # # # # #",
        "# # #~#~########### # # # #",
        "S   #~#~~~#~~~#~~~~~    # G",
        "### # #~# #~#~#~##### ### #",
    )
    assert [Sokoban(seed).key() for seed in range(1, 7)] == [Sokoban(level=n).key() for n in range(1, 7)]
    assert [Sokoban(seed).player for seed in (0, 7, "monday")] == [(4, 1), (3, 1), (3, 2)]


@pytest.mark.parametrize(
    "game", [SlidingPuzzle("123 405 786"), Sokoban(LEVEL), Maze(DETOUR)], ids=lambda game: game.name
)
def test_a_game_from_text_is_saved_and_won_by_the_best_agent_and_its_key_has_no_trail(game):
    agent, start = agents.best(type(game)), game
    there = game.after(game.legal_actions()[-1])  # which pushes no box
    assert game.key() in [there.after(move).key() for move in there.legal_actions()]
    assert from_json(there.to_json()) == there
    while game.status == "playing" and game.moves_made < 20:
        game = game.after(agent(game))
    assert (game.status, game.moves_made) == ("won", len(start.hint_moves()))


# The sliding puzzle


def test_just_the_orders_that_slides_can_reach_are_accepted():
    reached, accepted = set(fewest_moves(SlidingPuzzle(1, size=2))[0]), set()
    for tiles in itertools.permutations(range(4)):
        if tiles in reached:
            accepted.add(SlidingPuzzle(tiles).key())
        else:
            with pytest.raises(ValueError, match="parity is odd; swap any two"):
                SlidingPuzzle(tiles)
    assert len(accepted) == 12


def test_sam_loyds_puzzle_is_refused():
    with pytest.raises(ValueError, match="no slides can solve"):
        SlidingPuzzle([*range(1, 14), 15, 14, 0])


def test_a_deal_is_never_solved_but_given_tiles_may_be():
    assert {SlidingPuzzle(seed, size=2).status for seed in range(40)} == {"playing"}
    assert SlidingPuzzle("123456780").status == "won"


def test_a_move_is_the_cell_of_the_tile_that_slides():
    game = SlidingPuzzle("123 450 786")
    assert game.legal_actions() == [(0, 2), (1, 1), (2, 2)]
    assert game.after((1, 1)).tiles == (1, 2, 3, 4, 0, 5, 7, 8, 6)
    assert game.after((2, 2)).status == "won"


@pytest.mark.parametrize(
    "tiles",
    [
        "123405786",
        "\ufeff1,2,3\r\n4,,5\r\n7,8,6\r\n",
        "1\t2\t3\n4\t\t5\n7\t8\t6",
        "01 02 03 04 00 05 07 08 06",
        "[1, 2, 3; 4, 0, 5; 7, 8, 6]",
        "+-+-+-+\n|1|2|3|\n+-+-+-+\n|4|_|5|\n+-+-+-+\n|7|8|6|\n+-+-+-+",
        "1234-5786",
        "123/4_5/786",
        "\n  1 2 3\r\n  4 . 5\r\n  7 8 6\n",
        "1,2,3,4,x,5,7,8,6",
        "[[1, 2, 3], [4, 0, 5], [7, 8, 6]]",
        ["123", "4*5", "786"],
        [1, 2, 3, 4, None, 5, 7, 8, 6],
        [1, 2, 3, 4, -1, 5, 7, 8, 6],
        [[1, 2, 3], [4, " ", 5], [7, 8, 6]],
        np.array([[1, 2, 3], [4, np.nan, 5], [7, 8, 6]]),
        list(np.array([1, 2, 3, 4, 0, 5, 7, 8, 6])),
    ],
)
def test_tiles_are_read_as_people_have_them(tiles):
    assert SlidingPuzzle(tiles).tiles == (1, 2, 3, 4, 0, 5, 7, 8, 6)


def test_a_15_puzzle_is_read_from_its_own_board_array_and_words():
    game = SlidingPuzzle(1, size=4)
    for tiles in game.board, game.to_array(), [str(tile) for tile in game.tiles]:
        assert SlidingPuzzle(tiles).tiles == game.tiles


def test_the_caption_counts_the_moves_and_is_no_part_of_the_key():
    games = [start := SlidingPuzzle("123 405 786"), start.after((0, 1)), start.after((0, 1)).after((1, 1))]
    assert [game.view()["caption"] for game in games] == ["0 moves", "1 move", "2 moves"]
    assert games[2].key() == start.key()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tiles": "123 405 756"}, "row 2, column 1: 5 is extra, and 8 is missing"),
        ({"tiles": "123456789"}, "row 2, column 2: 9 is extra, and the gap is missing"),
        ({"tiles": [*range(1, 10), 11, *range(11, 16), 0]}, "row 2, column 2: 11 is extra, and 10 is"),
        ({"tiles": "l23405786"}, "row 0, column 0: 'l' is not a number"),
        ({"tiles": "12340578"}, "the cells of a square, such as 9 or 16, but this has 8"),
        ({"tiles": "123 405 780"}, "row 2, column 2: a gap is extra, and 6 is missing"),
        ({"tiles": [range(1, 9), [*range(9, 15), 0, 15]]}, "row 0, column 2: a row of a 2 x 2 grid .* this has 8"),
        ({"tiles": [[1, 2, 3, 4], [0, 5], [7, 8, 6]]}, "row 0, column 3: .* must have 3 cells, but this has 4"),
        ({"tiles": "1 2 3 4\n0 5\n7 8 6"}, "row 0, column 3: .* must have 3 cells, but this has 4"),
        ({"tiles": []}, "this has 0"),
        ({"tiles": "123405786", "size": 4}, "size=4 with 9 tiles"),
        ({"size": 6}, "size must be from 2 to 5"),
        ({"size": "3"}, "size='3'"),
    ],
)
def test_bad_tiles_are_refused(options, message):
    with pytest.raises(BoardError, match=message):
        SlidingPuzzle(**options)


@pytest.mark.parametrize(("tiles", "moves"), [("867 254 301", 31), ("123 405 786", 2), ("813 402 765", 14)])
def test_the_solver_wins_an_8_puzzle_in_the_known_fewest_moves(tiles, moves):
    assert len(SlidingPuzzle(tiles).hint_moves()) == moves


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_asking_after_each_move_wins_every_size(size):
    assert followed(SlidingPuzzle(0, size=size)).tiles == (*range(1, size * size), 0)


# Sokoban


def test_a_box_is_pushed_but_not_into_a_wall_or_a_box():
    game = Sokoban(LEVEL)
    assert (game.after("right").player, game.after("right").boxes) == ((2, 2), ((2, 3), (3, 2)))
    assert game.after("right").legal_actions() == ["left", "right"]
    assert Sokoban("#######\n#@$$..#\n#     #\n#######").legal_actions() == ["down"]


def test_the_levels_have_one_size_as_an_environment_needs():
    assert {(game.rows, game.columns) for game in map(Sokoban, range(1, 7))} == {(7, 9)}


def test_the_levels_rise_and_the_solver_wins_each():
    lengths = []
    for number in range(1, 7):
        game = Sokoban(level=number)
        for move in game.hint_moves():
            game.act(move)
        lengths.append((game.status, game.moves_made))
    assert lengths == [("won", moves) for moves in (10, 19, 50, 61, 70, 88)]


def test_the_solver_finds_the_fewest_moves_and_none_where_no_win_is_left():
    start = Sokoban("######\n#@   #\n# $ .#\n#    #\n######")
    games, seen = [start], {start.key()}
    for game in games:
        for child in map(game.after, game.legal_actions()):
            if child.key() not in seen and child.moves_made < 4 and child.status == "playing":
                seen.add(child.key())
                games.append(child)
    answers = [game.hint_moves() for game in games]
    assert [moves and len(moves) for moves in answers] == [fewest_moves(game)[1] for game in games]
    assert None in answers
    assert any(answers)


def test_hint_says_when_a_box_is_stuck():
    widget = Sokoban("#####\n#@$ #\n#  .#\n#####").widget(clock="manual")
    with pytest.raises(ValueError, match="no way to win"):
        widget.hint()
    widget.close()


@pytest.mark.parametrize(
    "text",
    [
        LEVEL.replace("\n", "  \r\n"),
        LEVEL.replace(" ", "-"),
        LEVEL.replace(" ", "_"),
        LEVEL.replace(" ", "\xa0"),
        "\ufeff" + LEVEL,
        "\n\t" + LEVEL.replace("\n", "\n\t") + "\n\t",
        f"; ##########\nLevel #1\n'Two in a row'\n\n{LEVEL}\nTitle: 1\nAuthor: A. N. Other\n\n",
    ],
)
def test_a_level_is_read_as_collections_have_it(text):
    game = Sokoban(text)
    assert (game.board, game.rows, game.columns) == (Sokoban(LEVEL).board, 5, 6)


def test_the_player_and_a_box_may_stand_on_goals():
    game = Sokoban("######\n#+*$ #\n######")
    assert (game.goals, game.board.splitlines()[1]) == ({(1, 1), (1, 2)}, "# + * $ - #")


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (LEVEL.replace("# $", "#?$"), r"row 3, column 1: '\?' is not a sign"),
        (LEVEL.replace("  ####", "  #X##"), "row 0, column 3: 'X' is not a sign"),
        (LEVEL.replace("# $", "#@$"), "row 3, column 1: here is a second player, after row 2, column 1"),
        (LEVEL.replace("@", " "), "no player; mark one with @ or +"),
        (LEVEL.replace("# $", "#$$"), r"as many boxes \(3\) as goals \(2\)"),
        (LEVEL.replace("# $", "  $"), "row 3, column 1: the wall has a gap"),
        (LEVEL.replace("###  #", "###"), "row 1, column 3: the wall has a gap"),
        (LEVEL.replace("######", "## ###"), "row 4, column 2: the wall has a gap"),
        ("####\n#@*#\n####", "and a box to push"),
        (f"{LEVEL}\n\n{LEVEL}", "line 6 of the text, '', is no row, so there seem to be several levels"),
        (f"; 1\n{LEVEL}\n; 2\n{LEVEL}", "several levels"),
        (f"{LEVEL}\nLevel 2\n{LEVEL}", "several levels"),
        ("levels.txt", "'levels.txt' is a file's name"),
        ("; Level 1", "holds no level"),
        ("#" * 51, "at most 50 x 50, not 1 x 51"),
        (7, "a number from 1 to 6, not 7"),
        (LEVEL.splitlines(), "a level's text or a number"),
    ],
)
def test_a_bad_level_is_refused(level, message):
    with pytest.raises(BoardError, match=message):
        Sokoban(level=level)


# The maze


def test_mud_costs_five_so_the_cheapest_way_is_not_the_shortest():
    game = Maze(DETOUR)
    assert (game.after("right").after("right").score, fewest_moves(game)[1]) == (-6, 2)
    assert game.hint_moves() == ["down", "right", "right", "up"]
    assert game.target("down") == [(1, 0)]
    assert followed(game).score == -4


def test_dealt_mazes_are_wide_and_often_reward_a_detour_which_the_solver_finds():
    detours = 0
    for seed in range(6):
        game = Maze(seed)
        (places, shortest), end = fewest_moves(game), followed(game.copy())
        assert (game.rows, game.columns, end.score) == (15, 27, best_score(game))
        assert len(places) == sum(sign != "#" for sign in "".join(game.ground))
        detours += end.moves_made > shortest
    assert detours >= 3


@pytest.mark.parametrize(
    "text",
    [
        "#####\r\n#S..#\r\n###E#\r\n",
        "My maze\n\n  █████\n  █A  █\n  ███B█\n",
        "%%%%%\n%P  %\n%%%.%",
        "+---+\n|S  |\n+-+G+",
        "XXXXX\nX@__X\nXXXGX",
        "# # # # #\n# S     #\n# # # G #",
        "Small maze\n'Easy'\n#####\n#S..#\n###G#\n; ooooo\nAuthor: Ana",
    ],
)
def test_a_maze_is_read_in_the_usual_signs(text):
    assert Maze(text=text).board == "# # # # #\n# @ . . #\n# # # G #"


def test_a_game_s_own_board_is_a_level():
    assert Maze(Maze(1).board).board == Maze(1).board
    assert Sokoban(Sokoban(3).board).key() == Sokoban(3).key()


def test_spaces_are_floor_unless_they_stand_between_all_the_cells():
    assert Maze("S . .\n# # .\nG . .").ground == ("S..", "##.", "G..")
    assert Maze("S . .\n### .\nG . .").ground == ("S . .", "### .", "G . .")
    assert Maze("S   G").ground == ("S   G",)


def test_rows_after_an_opening_line_break_may_be_indented_more_than_the_first():
    assert Maze("\nS..\n  G").ground == ("S..", "  G")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S..\n.?.\n..G", r"row 1, column 1: '\?' is not a sign"),
        ("S.G\n..G", "row 1, column 2: here is a second goal"),
        ("S..", "no goal; mark one with G"),
        ("..G", "no start; mark one with S"),
        ("S#.\n.#G", "row 1, column 2: there is no way out"),
        ("S . .\n# # #\nG . .", "row 2, column 0: there is no way out"),
        ("S~~~G\n.###.\n.ooo.", "row 2, column 1: 'o' is not a sign"),
        ("S~~~G\n.###.\nooooo", "row 2, column 0: 'o' is not a sign"),
        ("S~~~G\n.###.\n00000", "row 2, column 0: '0' is not a sign; .* or start a title with ;"),
        ("#####\n    #S#G#\n    # # #\n    #####", "every row but this one is indented; start the text with a line"),
        (["S.G"], "must be text"),
    ],
)
def test_a_bad_maze_is_refused(text, message):
    with pytest.raises(BoardError, match=message):
        Maze(text=text)


# What they share


def test_a_fault_in_a_text_grid_carries_its_place():
    with pytest.raises(BoardError) as caught:
        nbgames.TextGrid("###\n##?", "#")
    assert (caught.value.row, caught.value.column) == (1, 2)


def test_find_path_takes_the_cheapest_way_and_refuses_a_negative_cost():
    roads = {"a": [("fly", "c", 9), ("walk", "b", 1)], "b": [("swim", "c", 2), ("back", "a", 0)], "c": []}
    assert nbgames.find_path("a", roads.get, lambda town: town != "c") == ["walk", "swim"]
    assert nbgames.find_path("c", roads.get, lambda town: town != "c") == []
    assert nbgames.find_path("c", roads.get, lambda town: town != "a") is None
    with pytest.raises(ValueError, match="'up' costs -1"):
        nbgames.find_path(0, lambda number: [("up", number + 1, -1)], lambda _: 1)
