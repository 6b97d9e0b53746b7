"""How often a local language model's move is legal in each game, and how many tokens the prompts take.

This needs PyTorch and downloads the model, so it is no part of `python -m benchmarks`. To run it:

    pip install torch transformers
    python -m benchmarks.language_model
"""

import argparse
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from statistics import median
from typing import Any, NamedTuple

from benchmarks.positions import fullest, random_positions
from benchmarks.tables import print_table
from nbgames import agents, registry
from nbgames.rules import Game, IllegalActionError

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
REPLY_TOKENS = 30

Ask = Callable[[str], str]


class Turn(NamedTuple):
    prompts: list[str]
    move: str | None


def take_turn(game: Game, ask: Ask) -> Turn:
    prompts = []

    def recorded(prompt: str) -> str:
        prompts.append(prompt)
        return ask(prompt)

    with suppress(IllegalActionError):
        return Turn(prompts, game.action_text(agents.from_text(recorded)(game)))
    return Turn(prompts, None)


def legal_row(entry: registry.Entry, ask: Ask, positions: int) -> list[str]:
    played = [(game, take_turn(game, ask)) for game in random_positions(entry, positions)]
    legal = [(game, turn) for game, turn in played if turn.move]
    at_once = sum(len(turn.prompts) == 1 for _, turn in legal)
    examples = sum(f"such as {turn.move}" in game.how_to_play for game, turn in legal)
    keys = sum(" " not in str(turn.move) for _, turn in legal)
    shares = (f"{count} ({count / positions:.0%})" for count in (at_once, len(legal)))
    return [entry.title, *shares, *map(str, (examples, keys, len(legal) - examples - keys))]


def tokens_row(entry: registry.Entry, tokenizer: Any) -> list[str]:
    def tokens(game: Game) -> list[int]:
        return [len(tokenizer(prompt).input_ids) for prompt in take_turn(game, lambda _: "I am not sure.").prompts]

    first, retry, _ = tokens(fullest(entry.name))
    typical = median(tokens(game)[0] for game in random_positions(entry, 100))
    return [entry.title, f"{typical:.0f}", str(first), str(retry)]


def main() -> None:
    parser = argparse.ArgumentParser(description="Let a Hugging Face chat model move in each game.")
    parser.add_argument("--model", default=MODEL)
    parser.add_argument("--positions", type=int, default=20, help="for each game")
    arguments = parser.parse_args()

    import_module("torch").set_num_threads(1)
    chat = import_module("transformers").pipeline("text-generation", arguments.model, dtype="float32")

    @cache  # with no sampling, a prompt that comes again gets the same reply
    def ask(prompt: str) -> str:
        answer = chat([{"role": "user", "content": prompt}], max_new_tokens=REPLY_TOKENS, do_sample=False)
        return str(answer[0]["generated_text"][-1]["content"])

    print_table(
        "Tokens in a prompt",
        ["game", "median", "fullest board", "the same, in a retry"],
        [tokens_row(entry, chat.tokenizer) for entry in registry.GAMES.values()],
    )
    print_table(
        f"Legal moves of {arguments.model} in {arguments.positions} positions",
        ["game", "first reply", "within two retries", "of these: the example", "one key", "any other"],
        [legal_row(entry, ask, arguments.positions) for entry in registry.GAMES.values()],
    )


if __name__ == "__main__":
    main()
