"""Any game as text: what a player is told, and how a move is found in a reply."""

import json
import subprocess
import sys
from contextlib import suppress

import jsonschema
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nbgames.agents import Decision
from nbgames.rules import Drop, IllegalActionError, Pick, Placement, Smash, TilePlacement
from nbgames.rules.engine import engine
from tests.fuzzing import any_json, damaged_text
from tests.games import (
    CLASSICS,
    FALLING,
    FOR_TWO,
    NAMES,
    OWN,
    SAMPLES,
    a_move,
    each_game,
    examples,
    finish,
    new,
    play_mixed,
    play_moves,
)
from tests.own.students import variant

REPLIES = [
    "{}",
    "Right, there is little room left on rows 3 and 4. I'll go with {}, which sets up the next one [1].",
    "**My move: {}**",
    "Here it is:\n```text\n{}\n```\nGood luck!",
]
CELLS = [(row, column) for row in range(8) for column in range(8)]


def all_moves(game):
    return [*game.legal_actions(), *(game.placements() if game.name in FALLING else [])]


def positions(name):
    """A new game, one in full swing, and for the five a typed board."""
    options = {"working_boosters": True} if name == "banana" else {}
    played = new(name, 3)
    play_mixed(played, 6 if name == "classics.TicTacToe" else 15)
    assert played.status == "playing"
    typed = [new(name, board=SAMPLES[name].board, **options)] if name in NAMES else []
    return [new(name), played, *typed]


def own(moves, **members):
    return variant(**{"actions": lambda self: moves} | members)(0)


def as_object(game, move):
    """A move by the schema, as a tool call would give it."""
    if game.name not in NAMES:
        return json.loads(json.dumps({"move": move}))
    verb, *values = game.action_text(move).strip("[]").split()
    names = ["row", "column"] if verb == "smash" else list(game.action_schema()["properties"])[1:]
    typed = (int(value) if value.isdigit() else value for value in values)
    return {"move": verb, **dict(zip(names, typed, strict=False))}


def assert_survives(game, moves):
    jsonschema.Draft202012Validator.check_schema(schema := json.loads(json.dumps(game.action_schema())))
    validator = jsonschema.Draft202012Validator(schema)
    for index, move in enumerate(moves):
        text, fields = game.action_text(move), as_object(game, move)
        validator.validate(fields)
        replies = [reply.format(text) for reply in REPLIES] + [fields, f"```json\n{json.dumps(fields, indent=1)}\n```"]
        if game.name not in NAMES:  # there, a footnote may be a move
            replies[1] = replies[1].replace(" [1].", ".")
        if len(moves) > 20:  # each is read bare and as a dict, and the wrappings take turns
            replies = [text, fields, replies[(1, 2, 3, 5)[index % 4]]]
        assert [game.parse_action(reply) for reply in replies] == [move] * len(replies), text


# Writing a move and reading it back


@each_game
def test_every_legal_move_survives_as_text_and_as_json(name):
    for game in positions(name):
        before = game.copy()
        moves = all_moves(game)
        assert_survives(game, moves[::7] if name in CLASSICS and len(moves) > 100 else moves)
        assert game == before


@pytest.mark.parametrize("name", ["tetris", "blockdrop"])
@pytest.mark.parametrize("kind", "IOTSZJL")
def test_every_placement_survives_beside_a_tower(name, kind):
    game = new(name, board=["..#......."] * 19, pieces=kind)
    game.act("rotate")
    assert_survives(game, game.placements())


@pytest.mark.parametrize("tiles", ["AT", "IN", "TO", "AND", "WITH", "THE", "LET", "COL", "TURN", "A*AT", "E*E*", "ÉΩЯ"])
def test_tiles_survive_whatever_they_spell(tiles):
    game = new("letters", pieces=[tiles])
    assert_survives(game, [placement for placement in game.placements() if placement.column == 3])
    for reply in (f"[place 0 3 {tiles.lower()}]", f"**place 0 3 {tiles}** is my move"):
        assert game.landing(game.parse_action(reply)).letters == tiles.replace("*", "")


@pytest.mark.parametrize(
    "moves",
    [
        ["a", "A", "ß", "ss"],
        ["?", "!", "+", "-", "*", "🙂"],
        [0, 1, "1", -1, 10**30],
        [(1, 2), "1 2", ((1,), 2), ("a",), "a"],
        ["", " ", ()],
        ["[x]", "x", "_x_", "{x}", 'say "x"', "a\\b", "a\nb", "x" * 300],
        ["row 1", "col 1", "column 2 row 1", "row 1 column 2"],
        ["go", "go north", "north", "hard_drop", "hard drop"],
        [("swap", (0, 1), (1, 1)), ("swap", (1, 0), (1, 1))],
        [*CELLS, *range(50)],
    ],
    ids=lambda moves: ascii(moves[0]),
)
def test_the_untidy_moves_of_an_own_game_survive(moves):
    assert_survives(own(moves), moves)


_WORDS = st.text(st.sampled_from('aA1- _*[]{}"\\:,.é\n') | st.characters(), max_size=5)


@settings(max_examples=150)
@given(
    st.lists(st.recursive(_WORDS | st.integers(-3, 12), lambda part: st.tuples(part, part), max_leaves=3), max_size=4)
)
def test_any_moves_of_an_own_game_survive(moves):
    game = own(moves)
    for move in game.legal_actions():
        assert [game.parse_action(reply.format(game.action_text(move))) for reply in REPLIES[2:]] == [move, move]


@pytest.mark.parametrize(
    ("name", "move", "text"),
    [
        ("tetris", Placement(0, 4), "[place 0 4]"),
        ("blockdrop", "rotate_ccw", "[rotate_ccw]"),
        ("banana", Drop(2, 5, 1), "[drop 2 5 1]"),
        ("mahjong", Decision(Pick(2), "why not"), "[pick 2]"),
        ("LightsOut", (1, 2), "[1 2]"),
        ("Game2048", "left", "[left]"),
    ],
)
def test_how_a_move_is_written(name, move, text):
    assert new(name).action_text(move) == text


def test_letters_fill_the_turned_shape_row_by_row():
    game = new("letters", pieces=["DA*TE"])
    game.act(game.parse_action("[place 3 0 ETDA]"))
    assert [row.rstrip(".") for row in game.board.splitlines()[-4:]] == ["E", "T", "D", "A*"]


@each_game
def test_an_illegal_move_has_no_text(name):
    for move in SAMPLES[name].refused:
        with pytest.raises(IllegalActionError):
            new(name).action_text(move)


@each_game
def test_a_finished_game_says_so_and_takes_no_move(name):
    game = new(name)
    text, move = game.action_text(a_move(game)), a_move(game)
    finish(game)
    why = f"{game.winner} has won" if name in FOR_TWO else game.end_reason.replace("_", " ")
    assert game.describe().endswith(f"The game is over: {why}.")
    jsonschema.Draft202012Validator.check_schema(game.action_schema())
    for call in (lambda: game.parse_action(text), lambda: game.action_text(move)):
        with pytest.raises(IllegalActionError, match="the game is over"):
            call()


@each_game
def test_the_schema_refuses_what_is_no_move(name):
    game = new(name)
    fields, validator = as_object(game, a_move(game)), jsonschema.Draft202012Validator(game.action_schema())
    faulty = [{}, fields | {"move": "jump"}, fields | {"why": "because"}]
    faulty += [fields | {field: 99} for field in fields]
    assert list(filter(validator.is_valid, faulty)) == []


# Replies as models write them


def dealt(name):
    options = {"tetris": {"pieces": "T"}, "letters": {"pieces": ["DA*TE"]}, "banana": {"working_boosters": True}}
    if name == "Four":
        return own(list(range(7)))
    return new(name, **options.get(name, {}), **({"board": SAMPLES[name].board} if name == "banana" else {}))


UNTIDY = {
    ("tetris", Placement(1, 4)): [
        "place 1 4",
        "[PLACE 1, 4].",
        "[place column=4 turns=1]",
        "Placement(turns=1, column=4)",
        "TURNS 1 COLUMN 4",
        "I choose [1 4]",
        "[place [1, 4]]",
        "[move: place 1 4]",
        "__place 1 4__",
        r"\[place 1 4\]",
        r"$\boxed{[\text{place}\ 1\ 4]}$",
        "[place 0 0] leaves a hole. Better: [place 1 4]",
        "[place 1 4] leaves the [right 2 columns] open",
        "[place 1 4] fills the gap by moving it to the left.",
        "[place 1 4]\nI move right, since the left is tall.",
        "[place 1 4] because I want a flat stack",
        "[place 0 0] is poor. Given the holes, I choose [place 1 4].",
        "[place 1 4] keeps it flat, so I choose it.",
        "[place 1 4] - 100 points, and 2 rows clear",
        "[place 1.0 4.0]",
        "[place 0 0] is poor. Answer: 1 4",
        "[place 0 0]? No.\n{'move': 'place', 'turns': 1, 'column': 4}",
        '{"why": "[place 0 0] is poor.\nGo right.", "move": "place", "turns": 1, "column": 4}',
        "I place 1 4, and keep the well on the **right**",
        "<think>Perhaps [place 0 0]?</think>place 1 4",
        "[place 0 0] " + "Hmm. " * 100_000 + "[place 1 4]",
        "{'move': 'place', 'turns': 1, 'column': 4}",
        '{"move": "place", "turns": 1, "column": 4,}',
        '{"Move": "Place", "turns": "1", "column": 4.0, "why": "not [place 0 0]"}',
        '{"name": "play", "arguments": {"turns": 1, "column": 4}}',
        '{"action": "[place 1 4]"}',
        {"move": "place", "turns": np.int64(1), "column": 4, "why": "Hmm. " * 10_000},
    ],
    ("tetris", "hard_drop"): ["[hard drop]", r"[HARD\_DROP]", "Time for a hard_drop now"],
    ("tetris", "left"): ["Left.", "I will move left because the right is full", '{"move": "left", "turns": null}'],
    ("blockdrop", "rotate_ccw"): ["rotate ccw", "[rotate-ccw]"],
    ("letters", TilePlacement(0, 3, (0, 1, 2, 3))): [
        "[place 0 3 date]",
        "[place 0 3 D A* T E]",
        "[place 0 3 D-A-T-E]",
        "[place 2 3 'DATE']",
        "I place turns 0, column 3 with the letters DATE.",
        {"move": "place", "turns": 0, "column": 3, "letters": ["D", "A", "T", "E"]},
    ],
    ("mahjong", Pick(2)): ["2", "[tile 2]", "I pick tile #2.", "[pick 2 (d6)]", "Pick(tile=2)", '{"tile": 2}'],
    ("banana", Drop(0, 5, 2)): ["[drop piece 0 at row 5, col 2]", "drop 0 (5, 2)", "[drop 0 column 2 row 5]"],
    ("banana", Smash(9, 0)): ["smash (9, 0)", {"move": "smash", "piece": 0, "row": 9, "column": 0}],
    ("LightsOut", (1, 2)): [
        "I click (1, 2) next.",
        "[row 1, column 2]",
        "[column 2, row 1]",
        "Not [0 0], but [click 1 2]",
        '{"row": 1, "column": 2}',
        '{"row": 1, "col": 2}',
        '{"move": [1.0, 2.0]}',
        "[1.0, 2.0]",
        "I click [1 2], toggling (0, 2) and (1, 1).",
        '{"move": "[1 2]"}',
    ],
    ("Game2048", "left"): ["[LEFT]", "_left_", "[move left]", "I'll go left to line them up", '{"direction": "left"}'],
    ("Game2048", "up"): ["[up] keeps it on the left", "I won't go left. I go up.", "I go up instead of going right"],
    ("Four", 0): ["0", "[0]", "I drop it in column 0.", "I choose 0, which makes 3 in a row", {"move": 0}],
}

REFUSED = [
    ("tetris", "", "there is no move in ''"),
    ("tetris", "I cannot answer right now.", "no move"),
    ("tetris", "There is no room left.", "no move"),
    ("tetris", "I will not go left.", "no move"),
    ("tetris", "Don't press left, place it instead.", "no move"),
    ("tetris", "Empty rows are left out.", "no move"),
    ("tetris", "[rotate counterclockwise]", "no move"),
    ("tetris", "[place TURNS COLUMN]", "no move"),
    ("tetris", "<think>Perhaps [place 0 0], or", "no move"),
    ("tetris", "[place 0 0], no: [place 1]", "'place 1' is not a move"),
    ("tetris", "[place 0 0], no: [place 1 9]", "with TURNS 1 the piece can reach COLUMN 0 to 8, not 9"),
    ("tetris", "[place 5 4]", "TURNS must be 0 to 3, not 5"),
    ("tetris", "[place 1 4.5]", "is not a move"),
    ("tetris", "place 1 4 5", "a number too many"),
    ("tetris", "[left] [left] [hard_drop]", "several moves; give one move"),
    ("tetris", '[{"move": "left"}, {"move": "hard_drop"}]', "several moves"),
    ("tetris", "[place 0 0] is poor. I put it in column 6.", "names a move but does not settle on it"),
    ("tetris", "[place 0 0] is poor. Column 6 is better.", "does not settle"),
    ("tetris", "[place 0 6 or 7]", "several moves"),
    ("tetris", "[place 0 6] or 7", "several moves"),
    ("tetris", "[place 0 6-7]", "several moves"),
    ("tetris", "Answer: place 0 6 and column 7", "several moves"),
    ("letters", "[place 0 3 DATE or ETAD]", "several moves"),
    ("mahjong", "I pick 0 and 2", "several moves"),
    ("mahjong", "I pick tile 0 and then tile 2 to finish", "several moves"),
    ("mahjong", "I need to pick 0 more tiles of bamboo", "there is no move"),
    ("mahjong", "[pick 5] is poor. It pays to pick 2 early", "several moves"),
    ("Game2048", "I go left and up", "several moves"),
    ("Four", "I play 3 and 4", "several moves"),
    ("tetris", '{"move": "place", "turns": 1}', "place needs column"),
    ("tetris", '{"move": "jump"}', r"no move in '\[jump\]'"),
    ("letters", "[place 0 3 CAT]", "the piece has the letters DATE, not CAT"),
    ("mahjong", "[pick 1]", "tile 1 is covered by tile 2"),
    ("mahjong", "How to pick:\n2. Look at the tray", "no move"),
    ("banana", "[drop 0 9 0]", "row 9, column 0 is taken|would leave the board"),
    ("LightsOut", "I click 9, 9", "'9, 9' is not a legal move now. Legal moves: any cell"),
    ("LightsOut", "[2.5, 1]", "'2.5, 1' is not a legal move"),
    ("Game2048", "Answer: up-left", "no move"),
    ("Four", "Answer: 1/2", "no move"),
    ("LightsOut", "columns: 0 1 2 3 4", "no move"),
    ("Game2048", "I give up.", "no move"),
    ("Game2048", "[jump]", r"Legal moves: \[left\]"),
    ("Snake", "I could go up. No, I go left.", "'left' is not a legal move now"),
    ("Four", "1. I need 4 in a row.", "no move"),
    ("Four", "I could play 3. No, I play 9.", "'9' is not a legal move now"),
]


@pytest.mark.parametrize(("name", "move"), UNTIDY, ids=str)
def test_an_untidy_reply_is_understood(name, move):
    game = dealt(name)
    for reply in UNTIDY[name, move]:
        assert game.parse_action(reply) == move, str(reply)[-100:]


@pytest.mark.parametrize(("name", "reply", "reason"), REFUSED)
def test_a_refusal_says_why_and_how_to_write_a_move(name, reply, reason):
    game = dealt(name)
    with pytest.raises(IllegalActionError, match=reason) as refusal:
        game.parse_action(reply)
    assert str(refusal.value).endswith(game.how_to_play.splitlines()[-1])


# In these, <A> is weighed and <B> is meant.
GIVES = [
    "<A> leaves a hole, so <B>",
    "<A> leaves a hole. The better option would be <B>.",
    "Since <A> leaves a hole, I'll play <B>.",
    "I choose <B> instead of <A>.",
    "I’m going with <B> because <A> leaves a hole.",
    "Not <A>, but <B>",
    "I choose <A>. No wait, I choose <B>.",
    "Answer: <A>\nThat is wrong.\nAnswer: <B>",
    "Answer: <B>\nAfter that, I will play <A>.",
    "<A> is poor. After some thought, my answer is <B>.",
    "My previous answer <A> was illegal. I choose <B>.",
    "**Final answer: <B>**\n\n<A> was close, but it leaves a hole.",
    "I choose <B>. It scores 2.5 more than <A>.",
    "Options:\n1. <A> is poor\n2. <B> is flat\n\n### Final Answer\n<B>\nIt is flat.",
    "| <A> | poor |\r\n| <B> | flat |\r\n\r\nBest move: `<B>`\r\n",
    "<A> is poor.\n```text\n<B>\n```",
    r"<A> is poor, which gives $\boxed{\text{<B>}}$",
    "<A> is poor. <answer>\n<B>\n</answer>",
    "~~<A>~~ <B>",
    "[THINK]I choose <A>[/THINK]<B>",
    "Answer: <A></think><B>",
    "<|channel|>analysis<|message|>Answer: <A><|end|><|start|>assistant<|channel|>final<|message|><B><|return|>",
    '{"move": "<B>", "reason": "<A> is poor"}',
    '{"move": "<B>", "poor": {"<A>": "a hole"}}',
    "{'why': '<A> is poor', 'move': '<B>'}",
]
UNCLEAR = [
    "<B> is better than <A>.",
    "<B>, not <A>",
    "<B>\n\nThat beats <A>, which leaves a hole.",
    "<B> is best. A worse option would be <A>.",
    "<B> is flat. What about <A>?",
    "<B>\nAlternatives:\n<A>",
    "<B> now. Next, I will play <A>.",
    "Move: <A> leaves a hole. <B> does not.",
    "If I play <A>, there is a hole. <B> is flat.",
    "I play <A>. Hmm, actually <B> is better.",
    "I play <A>, but it leaves a hole. <B> is flat.",
    "Answer: <A> or <B>",
    "<B>\nAfter that, I will play <A>.",
    "<B> is flat. Once it lands, I will play <A>.",
    "<B> is my move. In the following turn, I will play <A>.",
    "Answer: <B>\nI will play <A>.",
    "My last move was <A>. Now the far side.",
    "My previous answer <A> was illegal. Let me try the far side.",
    "<A> leaves a hole, so I should pick another column.",
    "<A> leaves a hole, so I need a flatter place.",
    "<A> is tempting, but it leaves a hole.",
    "<A>\nThat leaves a hole, so I should pick another column.",
    "1. <A>\n2. <B>",
    "<A>\n<B>",
    "I will not play <A>.",
    "Avoid <A>.",
    "<A>? No.",
    "<A>. That was illegal.",
    "<A> would be a mistake.",
    "<A> leaves a hole. Final answer: the other one",
    "<A> leaves a hole. Use the far side instead.",
    "<A>. Wait, that leaves a hole, and",
    "[THINK]Answer: <A>",
    "<|channel|>analysis<|message|>Perhaps <A>, but",
    '{"why": "<A> leaves a hole", "move": "jump"}',
]


@pytest.mark.parametrize(
    ("name", "weighed", "meant"),
    [
        ("tetris", "[place 0 1]", "place 0 6"),
        ("blockdrop", "[right]", "[left]"),
        ("letters", "[place 0 1 DATE]", "[place 0 4 ETAD]"),
        ("banana", "drop 0 5 2", "[drop 1 4 2]"),
        ("mahjong", "[pick 5]", "[pick 2]"),
        ("LightsOut", "[1 1]", "(2, 1)"),
        ("Game2048", "right", "left"),
        ("Four", "[3]", "[5]"),
    ],
)
def test_a_move_that_is_only_weighed_is_never_played(name, weighed, meant):
    game = dealt(name)

    def played(reply):
        with suppress(IllegalActionError):
            return game.parse_action(reply.replace("<A>", weighed).replace("<B>", meant))

    assert game.parse_action(weighed) != game.parse_action(meant)
    assert [reply for reply in GIVES if played(reply) != game.parse_action(meant)] == []
    assert [reply for reply in UNCLEAR if played(reply) is not None] == []


@pytest.mark.parametrize("reply", [None, 3, b"[left]", ["[left]"]])
def test_a_reply_is_text_or_a_dict(reply):
    with pytest.raises(TypeError, match="a reply is text, or a dict"):
        new("tetris").parse_action(reply)


_PARTS = [
    *'[]{}"\\*_:,.-\n ',
    *"place drop pick smash shuffle left rotate turns column row letters tile AT DATE ² ٣ İ ſ </think>".split(),  # noqa: SIM905
    *[" 0", " 1", " 3", " 9", " -1", "9" * 5000, "1e999", '{"move":', '"column":', "null", "\ud800"],
]
_OBJECTS = st.dictionaries(
    st.sampled_from(["move", "action", "turns", "column", "row", "piece", "tile", "letters", 1, (1,)]),
    st.sampled_from(["place", "drop", "pick", "smash", "left", 0, 2]) | any_json,
)


@each_game
def test_any_reply_gives_a_legal_move_or_a_refusal(name):
    game = dealt(name)
    moves, move = all_moves(game), a_move(game)
    damaged = damaged_text(game.action_text(move)) | damaged_text(json.dumps(as_object(game, move)))

    @examples(name, 120)
    @given(st.lists(st.sampled_from(_PARTS), max_size=12).map("".join) | damaged | _OBJECTS)
    @example({"move": 10**5000})
    @example('{"move": ' + "[" * 5000 + "]" * 5000 + "}")
    @example('{"move": 1e999, "turns": NaN}')
    def check(reply):
        with suppress(IllegalActionError):
            assert game.parse_action(reply) in moves

    check()


def test_a_huge_reply_does_not_hang():
    """With the limit lifted, work that grows as the square of the length would take minutes."""
    script = r"""
import nbgames
from nbgames.rules.text import base

class Wide(nbgames.GridGame):
    rows = columns = 50
    def setup(self): pass
    def actions(self): return [(row, column) for row in range(50) for column in range(50)]
    def apply(self, action): pass
    def cell(self, row, column): pass

base.SEARCHED = size = 100_000
for game, move in [(nbgames.rules.LettersGame(0), "[left]"), (Wide(0), "[1 2]")]:
    for start, part in [("", '{\\"'), ('{"a": "', '\\"{'), ("", "["), ("", "[a]"), ("row", " "), ("a", "_"), ("", "9")]:
        noise = start + part * (size // 10 if part == "[a]" else size // len(part) - 10)
        assert game.action_text(game.parse_action(move + noise)) == move
        try:
            game.parse_action(noise)
        except nbgames.rules.IllegalActionError:
            continue
        raise SystemExit(f"a move was found in {part}")
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


# The position


@each_game
def test_a_description_is_the_same_whatever_is_hidden(name):
    for game in positions(name):
        told = [(twin.describe(), twin.how_to_play, twin.action_schema()) for twin in map(game.sample_hidden, range(8))]
        assert told == [(game.describe(), game.how_to_play, game.action_schema())] * 8


@each_game
def test_a_description_follows_the_game(name):
    game, told = new(name), set()
    for _ in range(5):
        told.add(game.describe())
        play_moves(game, 1)
    assert len(told) == 5


def test_mahjong_tells_the_free_tiles_and_not_those_under_them():
    game = new("mahjong", board="plum/plum/b1 plum/b1 b1", time_limit=None)
    game.act(Pick(5))
    assert game.describe().splitlines() == [
        "Collected 0 of 6.",
        "Tray (1 of 7): b1",
        "Each free tile's number, its kind, and how many hidden tiles it lies on:",
        "2: b1, on 2",
        "4: b1, on 1",
    ]
    assert "plum" not in engine(game).seen_text()


def test_a_well_is_told_with_its_coordinates_and_poses_and_only_tetris_names_the_next_piece():
    tetris, blockdrop = (new(name, board="##.#......", pieces="ISZ").describe() for name in ("tetris", "blockdrop"))
    assert tetris.splitlines()[2:] == [
        "columns: 0 1 2 3 4 5 6 7 8 9",
        "1: . . . @ @ @ @ . . .",
        "19: # # . # . . . . . .",
        "Next: S. Falling: I, with / between its rows:",
        "TURNS 0: @@@@ COLUMN 0 to 6",
        "TURNS 1: @/@/@/@ COLUMN 0 to 9",
    ]
    assert blockdrop == tetris.replace("Next: S. ", "")


def test_an_own_game_tells_what_its_cells_show_and_no_other_attribute():
    faces = {(0, 0): "red", (0, 1): ("red", 7), (1, 0): "a b", (1, 1): "."}
    game = own(["dig", (1, 1)], cell=lambda self, *cell: faces.get(cell), setup=lambda self: setattr(self, "mine", 55))
    assert game.describe().splitlines() == [
        "Score 0.",
        ". is empty, R is red. A colon joins a colour and a label.",
        "columns: 0 1 2",
        "0: R R:7 .",
        '1: "a b" "." .',
        "Legal moves: [dig] [1 1]",
    ]


@pytest.mark.parametrize(
    ("moves", "ending"),
    [
        (CELLS, "Legal moves: any cell"),
        ([*CELLS[1:], "pass"], "Legal moves: any empty cell [pass]"),
        (CELLS[24:], "in row 6, columns 0,1,2,3,4,5,6,7; in row 7, columns 0,1,2,3,4,5,6,7;"),
        (list(range(1000)), "[28] [29] and 970 more"),
    ],
)
def test_hundreds_of_moves_are_not_listed(moves, ending):
    game = own(moves, rows=8, columns=8, cell=lambda self, *cell: cell == (0, 0))
    assert game.describe().endswith(ending)


@pytest.mark.parametrize("name", OWN)
def test_an_own_games_docstring_says_how_to_play(name):
    game = new(name)
    assert game.how_to_play.startswith(type(game).__doc__.splitlines()[0])
    assert f"such as {game.action_text(game.legal_actions()[0])}" in game.how_to_play
