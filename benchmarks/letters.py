"""Whether Falling Letters deals words often enough to keep the well alive for a player who is not perfect.

Also how often the built-in agent wins a spelling practice.
"""

import random
import time
from statistics import median

from benchmarks.tables import print_table
from nbgames import agents
from nbgames.rules import LettersGame, TilePlacement
from nbgames.rules.letters.wordlists import english

GAMES, PIECES, LISTS = 20, 300, 200


def seeker(tries: int) -> agents.Agent:
    """Looks at a few placements, and takes one that spells a word, or else the lowest."""

    def play(game: LettersGame) -> TilePlacement:
        def worth(placement: TilePlacement) -> tuple[bool, int]:
            after = game.copy()
            after.act(placement)
            return after.score > game.score, min(row for row, _ in game.target(placement))

        placements = game.placements()
        return max(random.sample(placements, min(tries, len(placements))), key=worth)

    return play


def row(tries: int) -> list[str]:
    result = agents.evaluate(seeker(tries), "letters", range(GAMES), PIECES, progress=False)
    lasted = median(outcome.moves for outcome in result.outcomes)
    return [str(tries), f"{result.unfinished} of {GAMES}", f"{lasted:.0f}", f"{result.mean:,.0f}"]


def practice(shortest: int, longest: int) -> list[str]:
    words, won = sorted(word for word in english() if shortest <= len(word) <= longest), 0.0
    for seed in range(LISTS):
        dice = random.Random(seed)
        listed = dice.sample(words, dice.randint(10, 20))
        won += agents.evaluate(agents.best("letters"), "letters", [seed], spell=listed, progress=False).win_rate
    return [f"{shortest} to {longest}", f"{won:.0f} of {LISTS}"]


def main() -> None:
    english.cache_clear()  # another benchmark may have loaded it
    began = time.perf_counter()
    words = len(LettersGame().dictionary)
    print(f"\nThe first game, which loads {words:,} words, starts in {1000 * (time.perf_counter() - began):.0f} ms.")
    head = ["placements looked at", f"alive after {PIECES} pieces", "median pieces", "mean score"]
    print_table("A simple word seeker in Falling Letters", head, [row(tries) for tries in (1, 5, 10, 20)])
    rows = [practice(3, 10), practice(11, 16)]
    print_table("The built-in agent in spelling practice, on lists of 10 to 20 words", ["letters", "won"], rows)
