"""Lesson 9: playing against chance."""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, Self

from nbgames.lessons.attempt import OverrunError
from nbgames.lessons.exercises import Case, Fault, mismatch, near
from nbgames.lessons.exercises.allowance import Allowance
from nbgames.rules import Event, MahjongGame, Pick
from nbgames.rules.chance import SeedLike

SIMULATIONS = 500


class _Position(NamedTuple):
    board: str
    tray_size: int
    taken: tuple[int, ...] = ()

    def played(self) -> MahjongGame:
        game = MahjongGame(0, board=self.board, tray_size=self.tray_size, time_limit=None)
        for tile in self.taken:
            game.act(Pick(tile))
        return game


# The last ones are too large for a search with no memory.
_TO_VALUE = (
    _Position("b1 b1 b1", 3),
    _Position("b1 b1 b1/d2/d2/d2", 3),
    _Position("b1/d2 d2/b1 b1/d2", 3),
    _Position("b1 d2/d2 c3/c3/c3/b1/b1/d2", 4, (2, 1)),
    _Position("c3 b1 d2/d2 c3/b1/c3/d2/b1", 4),
    _Position("c3 b1 d2 d2 b1/b1/c3/d2/c3", 4),
)
# In each, only one pick can win. In the last two no rollout wins after it, so only a growing tree finds that out.
_TO_CHOOSE = (
    _Position("b1 c3 d2/d2/b1 b1/c3/d2/c3", 4, (1, 8, 7)),
    _Position("b1 c3 b1/b1 d2/d2/d2/c3/c3", 4, (1, 0, 8)),
    _Position("d2/b1 d2/c3/c3 d2/b1/b1/c3", 4, (8, 4, 7)),
    _Position("d2 b1/d2 b1/c3/c3 b1/c3/d2", 4, (8, 5, 0)),
)


def expectimax(game: MahjongGame, known: dict[Hashable, float]) -> float:
    """The chance to win this game with the best play."""
    if game.status != "playing":
        return float(game.status == "won")
    if (key := game.key()) not in known:
        known[key] = max(_worth(game, pick, known) for pick in game.legal_actions())
    return known[key]


def _worth(game: MahjongGame, pick: Pick, known: dict[Hashable, float]) -> float:
    return sum(chance * expectimax(after, known) for chance, after in game.outcomes(pick))


class _Tally:
    """How often each pick of one position was tried, and how often it won."""

    def __init__(self, game: MahjongGame) -> None:
        self.tries = dict.fromkeys(game.legal_actions(), 0)
        self.wins = dict(self.tries)

    def promise(self, pick: Pick) -> float:
        if not (tries := self.tries[pick]):
            return math.inf
        return self.wins[pick] / tries + math.sqrt(math.log(sum(self.tries.values())) / tries)


def mcts(game: MahjongGame, simulations: int, player: Callable[[MahjongGame], Pick]) -> dict[Pick, int]:
    """For each legal pick, how many of the simulations began with it."""
    tree = {game.key(): _Tally(game)}
    for number in range(simulations):
        future, path = game.sample_hidden(number), []
        while future.status == "playing" and (tally := tree.get(future.key())):
            pick = max(tally.tries, key=tally.promise)
            path.append((tally, pick))
            future.act(pick)
        if future.status == "playing":
            tree[future.key()] = _Tally(future)
        while future.status == "playing":
            future.act(player(future))
        for tally, pick in path:
            tally.tries[pick] += 1
            tally.wins[pick] += future.status == "won"
    return tree[game.key()].tries


def _first_pick(game: MahjongGame) -> Pick:
    return game.legal_actions()[0]


@dataclass
class _Work:
    """What an answer has done: picks tried, games played to the end, and the seeds of the deals that it drew."""

    picks: Allowance = field(default_factory=Allowance)
    endings: Allowance = field(default_factory=Allowance)
    seeds: set[Hashable] = field(default_factory=set)
    has_listed_outcomes: bool = False


class _CountedMahjong(MahjongGame):
    """A game that counts the work done on it and on all its copies, and lets nobody peek."""

    __slots__ = ("is_true_deal", "work")  # slots are no part of a game's `key`
    work: _Work
    is_true_deal: bool

    @classmethod
    def at(cls, position: _Position, work: _Work) -> Self:
        game = cls(0, board=position.board, tray_size=position.tray_size, time_limit=None)
        for tile in position.taken:
            MahjongGame.act(game, Pick(tile))
        game.work, game.is_true_deal = work, True
        return game

    def copy(self) -> Self:
        twin = super().copy()
        twin.work, twin.is_true_deal = self.work, self.is_true_deal
        return twin

    __copy__ = copy

    def sample_hidden(self, seed: SeedLike = None) -> Self:
        twin = super().sample_hidden(seed)
        twin.is_true_deal = False
        self.work.seeds.add(twin.seed)
        return twin

    def act(self, action: Any) -> list[Event]:
        if self.is_true_deal and len(self.stacks[self.stack_of(action)]) > 1:
            raise OverrunError("as it looked under a tile of the true deal. Only outcomes and sample_hidden are fair.")
        self.work.picks.use()
        events = super().act(action)
        if self.status != "playing":
            self.work.endings.use()
        return events

    def outcomes(self, action: Any) -> list[tuple[float, Self]]:
        self.work.picks.use()
        self.work.has_listed_outcomes = True
        uncounted = self.copy()
        uncounted.work = _Work()  # the picks that `outcomes` makes are not the answer's
        ends = MahjongGame.outcomes(uncounted, action)
        for _, game in ends:
            game.work = self.work
        return ends


def _expectimax_cases() -> Iterator[Case]:
    advice = "Keep each position's value in known, under game.key(), and look there first."
    for position in _TO_VALUE:
        ours = _Work()
        value = expectimax(_CountedMahjong.at(position, ours), {})
        most = 2 * ours.picks.used + 100
        work = _Work(
            Allowance(most, f"after {most:,} calls of outcomes\nexpected: about {ours.picks.used:,}. {advice}")
        )
        game = position.played()
        about = f"on the table {' '.join(game.board.split())!r}, where only the last tile of each stack is in sight"
        yield Case((_CountedMahjong.at(position, work), {}), near(value, 0.001), game, about=about)


def _judge_tries(worths: Mapping[Pick, float], work: _Work, got: Any) -> Fault | None:
    if not isinstance(got, Mapping) or not got or not got.keys() <= worths.keys():
        return mismatch(got, "a dict from each legal pick to the number of simulations that began with it")
    total, best = sum(got.values()), max(worths, key=worths.__getitem__)
    if abs(total - SIMULATIONS) > len(worths) + 1:
        expected = f"numbers that add up to {SIMULATIONS:,}, one for each simulation"
    elif len(work.seeds) < SIMULATIONS / 2 and not work.has_listed_outcomes:
        expected = f"a new deal for each simulation, but sample_hidden got only {len(work.seeds):,} different seed(s)"
    elif not all(got.get(pick) for pick in worths):
        expected = "that every pick is tried. An untried one comes before all others."
    elif got[best] <= total / 2:
        expected = f"most of them for tile {best.tile}, the only one that can win"
    else:
        return None
    returned = ", ".join(f"{got.get(pick, 0):,} for tile {pick.tile}" for pick in worths)
    return Fault(f"returned: {returned}\nexpected: {expected}")


def _mcts_cases() -> Iterator[Case]:
    about = "on this table, with a player that always takes the first free tile"
    expected = f"expected: {SIMULATIONS:,} simulations in all, each of them one game"
    for position in _TO_CHOOSE:
        game = position.played()
        worths = {pick: _worth(game, pick, {}) for pick in game.legal_actions()}
        marks = {pick.tile: ("red" if worth else "blue", str(pick.tile)) for pick, worth in worths.items()}
        most_picks, most_games = 2 * SIMULATIONS * game.total, SIMULATIONS * 11 // 10
        work = _Work(
            Allowance(most_picks, f"after {most_picks:,} picks\n{expected}"),
            Allowance(most_games, f"after it had played {most_games:,} games to the end\n{expected}"),
        )
        arguments = _CountedMahjong.at(position, work), SIMULATIONS, _first_pick
        yield Case(arguments, partial(_judge_tries, worths, work), game, marks, about)


EXERCISES = {"expectimax": _expectimax_cases, "mcts": _mcts_cases}
REFERENCES = {"expectimax": expectimax, "mcts": mcts}
