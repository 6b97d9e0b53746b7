"""Whether Falling Letters deals words often enough to keep the well alive for a player who is not perfect."""

import random
import time
from statistics import median

from benchmarks.tables import print_table
from nbgames import agents
from nbgames.rules import LettersGame, TilePlacement
from nbgames.rules.letters.wordlists import english

GAMES, PIECES = 20, 300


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


def main() -> None:
    english.cache_clear()  # another benchmark may have loaded it
    began = time.perf_counter()
    words = len(LettersGame().dictionary)
    print(f"\nThe first game, which loads {words:,} words, starts in {1000 * (time.perf_counter() - began):.0f} ms.")
    head = ["placements looked at", f"alive after {PIECES} pieces", "median pieces", "mean score"]
    print_table("A simple word seeker in Falling Letters", head, [row(tries) for tries in (1, 5, 10, 20)])
