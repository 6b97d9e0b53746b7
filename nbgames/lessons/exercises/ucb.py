"""Whether a tree search made the picks that UCB1 allows, whatever its c and however it breaks ties.

Trees differ in which positions they take for the same. All agree on the root, and on the position after a first pick
that uncovers nothing, so only the choices in those are judged.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from nbgames.rules import MahjongGame, Pick

_TIE = 0.001  # two promises that differ by less count as equal


class Simulation(NamedTuple):
    """A game that a search has played to the end."""

    picks: tuple[Pick, ...]
    is_won: bool


class _Counts(NamedTuple):
    pick: Pick
    wins: int = 0
    tries: int = 0

    def __str__(self) -> str:
        return f"tile {self.pick.tile} (wins: {self.wins}, tries: {self.tries})"


class _Choice(NamedTuple):
    """A pick that was made again, and one that was passed over for it, after `total` tries in their position."""

    where: str
    total: int
    made: _Counts
    other: _Counts

    def lead(self, extra_visits: int = 0) -> tuple[float, float]:
        """How far the pick that was made is ahead, in each of the two terms of UCB1."""
        made, other, log = self.made, self.other, math.log(self.total + extra_visits)
        bonus = math.sqrt(log / made.tries) - math.sqrt(log / other.tries)
        return made.wins / made.tries - other.wins / other.tries + _TIE, bonus


def _choices_in(game: MahjongGame, where: str, simulations: Sequence[Simulation]) -> Iterator[_Choice]:
    counts = {pick: _Counts(pick) for pick in game.legal_actions()}
    for total, (picks, is_won) in enumerate(simulations):
        if (made := counts[picks[0]]).tries:
            yield from (_Choice(where, total, made, other) for other in counts.values() if other is not made)
        counts[made.pick] = _Counts(made.pick, made.wins + is_won, made.tries + 1)


def _choices(game: MahjongGame, simulations: Sequence[Simulation], rolled_out: int) -> Iterator[_Choice]:
    """Those at the root, and then those below it, where the first `rolled_out` visits were left to the player."""
    yield from _choices_in(game, "As its first pick", simulations)
    for first in game.legal_actions():
        if len(game.stacks[game.stack_of(first)]) == 1:
            (after := game.copy()).act(first)
            visits = [Simulation(picks[1:], is_won) for picks, is_won in simulations if picks[0] == first and picks[1:]]
            yield from _choices_in(after, f"After tile {first.tile}", visits[rolled_out:])


def _fit_some_c(choices: Sequence[_Choice], extra_visits: int) -> bool:
    if not all(choice.other.tries for choice in choices):
        return False
    leads = [choice.lead(extra_visits) for choice in choices]
    least = max([0, *(-rate / bonus for rate, bonus in leads if bonus > 0)])
    most = min([math.inf, *(-rate / bonus for rate, bonus in leads if bonus < 0)])
    return least <= most and all(rate >= 0 for rate, bonus in leads if not bonus)


def wrong_choice(game: MahjongGame, simulations: Sequence[Simulation]) -> str | None:
    """What to tell the student, unless one value of c explains all the choices."""
    # The lesson adds a position on its first visit, and leaves that out of N. Books differ on both.
    ways = product((1, 0, 2), (0, 1))
    if any(_fit_some_c(list(_choices(game, simulations, rolled_out)), extra) for rolled_out, extra in ways):
        return None
    where, total, made, other = next(
        choice for choice in _choices(game, simulations, 1) if not choice.other.tries or sum(choice.lead()) < 0
    )
    if other.tries:
        reason = (
            "It has more promise by wins / tries + c * sqrt(ln N / tries) with c = 1, "
            "and no other c fits all your picks. Check that sum, and what you back up."
        )
    else:
        reason = "An untried pick comes before all others. Is this position in your tree?"
    return f"{where}, with N = {total}, a simulation took {made}.\nexpected: rather {other}. {reason}"
