"""`from_text`, with scripted replies in place of a language model."""

import asyncio
import inspect

import pytest

from benchmarks.positions import fullest
from nbgames import agents
from nbgames.rules import IllegalActionError, Pick
from tests.games import a_move, each_game, each_of_the_five, finish, new
from tests.own.students import variant


class Script:
    """Gives these replies in turn, and keeps the prompts."""

    def __init__(self, *replies):
        self.replies, self.prompts = list(replies), []

    def __call__(self, prompt):
        self.prompts.append(prompt)
        return self.replies.pop(0)

    async def later(self, prompt):
        await asyncio.sleep(0)
        return self(prompt)


ASKS = {
    "plain": lambda script: script,
    "async": lambda script: script.later,
    "lambda_around_async": lambda script: lambda prompt: script.later(prompt),
}
each_kind = pytest.mark.parametrize("kind", ASKS)


def decide(script, game, kind="plain", **options):
    answer = agents.from_text(ASKS[kind](script), **options)(game)
    assert inspect.isawaitable(answer) == (kind != "plain")
    return answer if kind == "plain" else asyncio.run(answer)


@each_game
def test_the_prompt_has_the_rules_and_the_position_and_the_reply_is_the_note(name):
    game = new(name)
    reply = f"Let me see. **{game.action_text(a_move(game))}**"
    decision = decide(script := Script(f" {reply}\n"), game)
    assert (decision.action, decision.note) == (a_move(game), reply)
    [prompt] = script.prompts
    assert game.how_to_play in prompt
    assert game.describe() in prompt
    assert game == new(name)


@each_kind
def test_a_refused_reply_is_asked_again_with_the_reason(kind):
    script = Script("Hmm.", "[pick 1]", {"move": "pick", "tile": 2})
    assert decide(script, game := new("mahjong"), kind).action == Pick(2)
    first, second, third = script.prompts
    assert "refused" not in first
    assert "refused: there is no move in 'Hmm.'" in second
    assert "refused: tile 1 is covered by tile 2" in third
    assert "Hmm" not in third
    assert game.describe() in third
    assert third.count("Write a move as") == 1


@each_kind
@pytest.mark.parametrize(("retries", "words"), [(0, "the reply"), (2, "3 replies; in the last")])
def test_it_gives_up_with_the_last_reason(kind, retries, words):
    script = Script(*["Hmm."] * retries, "[pick 1]", "[pick 2]")
    with pytest.raises(IllegalActionError, match=f"no legal move came in {words}: tile 1 is covered"):
        decide(script, new("mahjong"), kind, retries=retries)
    assert script.replies == ["[pick 2]"]


@each_kind
def test_no_reply_and_one_with_several_moves_are_asked_again(kind):
    script = Script(None, "[pick 2] beats [pick 5]", "[pick 2] beats [pick 5]\nAnswer: [pick 2]")
    assert decide(script, new("mahjong"), kind).action == Pick(2)
    assert "refused: there is no move in ''" in script.prompts[1]
    assert 'give one move, on a last line that starts with "Answer:"' in script.prompts[2]


def test_each_move_has_its_own_retries():
    agent = agents.from_text(Script("?", "[left]", "?", "[right]"), retries=1)
    assert [agent(new("tetris")).action for _ in range(2)] == ["left", "right"]


@each_kind
@pytest.mark.parametrize("reply", [2, b"[pick 2]", [{"generated_text": "[pick 2]"}]], ids=repr)
def test_a_reply_of_another_type_is_a_mistake_and_is_not_asked_again(kind, reply):
    with pytest.raises(TypeError, match=f"ask must return the reply's text, not .*, a {type(reply).__name__}"):
        decide(Script(reply, "[pick 2]"), new("mahjong"), kind)


@each_kind
def test_an_error_of_ask_is_not_taken_for_a_refusal(kind):
    with pytest.raises(IndexError):
        decide(script := Script(), new("mahjong"), kind)
    assert len(script.prompts) == 1


@pytest.mark.parametrize(
    ("ask", "retries", "error"), [("gpt", 2, TypeError), (str, -1, ValueError), (str, 1.5, TypeError)]
)
def test_wrong_arguments_are_refused_at_once(ask, retries, error):
    with pytest.raises(error, match="ask must be|retries must be"):  # noqa: RUF043
        agents.from_text(ask, retries)


def test_nothing_is_asked_about_a_finished_game():
    finish(game := new("mahjong"))
    with pytest.raises(IllegalActionError, match="the game is over"):
        decide(Script(), game)


@each_kind
def test_it_is_measured_as_any_agent_is(kind):
    agent = agents.from_text(ASKS[kind](Script(*["[hard_drop]"] * 6)))
    scores = [
        agents.evaluate(each, "tetris", [0, 1], 3, progress=False).scores for each in (agent, lambda _: "hard_drop")
    ]
    assert scores[0] == scores[1]


@each_of_the_five
def test_the_prompt_stays_short_on_the_fullest_board(name):
    # About 610 tokens of SmolLM2, at each game's own rate. benchmarks.language_model counts them.
    most = {"blockdrop": 1285, "tetris": 1270, "banana": 1270, "mahjong": 1450, "letters": 1380}[name]
    game = fullest(name)
    decide(script := Script("I am not sure.", game.action_text(game.legal_actions()[0])), game)
    assert max(map(len, script.prompts)) <= most


def test_an_authors_own_text_is_used():
    game = variant(
        how_to_play="Say more.", describe=lambda self: "A dark room.", parse_action=lambda self, text: "add"
    )(0)
    assert decide(script := Script("more"), game).action == "add"
    assert script.prompts == ["You are playing Mine.\nA dark room.\n\nSay more.\nWhat is your move?"]


@pytest.mark.parametrize(
    "members",
    [
        {"describe": lambda self, item: item},
        {"describe": lambda self: print("A dark room.")},
        {"describe": "a dark room"},
        {"how_to_play": lambda self: print("Add.")},
        {"parse_action": lambda self, verb, noun: None},
        {"key": lambda self, pressed: None},
    ],
    ids=lambda members: next(iter(members)),
)
def test_whatever_else_an_author_keeps_under_those_names_is_passed_over(members):
    theirs, usual = Script("[add]"), Script("[add]")
    assert decide(theirs, variant(**members)(0)) == decide(usual, variant()(0)) == "add"
    assert theirs.prompts == usual.prompts
