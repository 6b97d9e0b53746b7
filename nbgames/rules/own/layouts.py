"""Counting and dealing the ways in which hidden things, such as mines, can lie."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from math import comb
from typing import Any, Generic, NamedTuple, TypeVar

from nbgames.rules.comparing import in_order

MAX_PARTIAL_COUNTS = 500_000  # a few seconds, and a few hundred MB

T = TypeVar("T", bound=Hashable)

Needs = tuple[int, tuple[int, ...]]  # how many things are left in all, and how many each clue under way still needs


class _Step(NamedTuple):
    """A group of places gets `taken` things, in any of `ways` ways."""

    before: Needs
    taken: int
    ways: int


class Layouts(Generic[T]):
    """All the ways to put `count` things on `places`, at most one on each, that agree with some clues.

    They are counted without being listed, so there may be vastly many. It is meant for a `sample_hidden`.
    Hundreds of clues that overlap in all directions, and decide little, are too much, and raise `ValueError`.

    Args:
        places: Where a thing may be.
        count: How many things there are.
        clues: Pairs of some places and how many things lie on those. A place that is not among `places` has none.

    Attributes:
        total: The number of layouts.
    """

    def __init__(self, places: Iterable[T], count: int, clues: Iterable[tuple[Iterable[T], int]] = ()) -> None:
        # All is sorted, so that a sample cannot tell in which order the places or the clues were given.
        self._places: list[T] = in_order(set(places))
        rank = {place: index for index, place in enumerate(self._places)}
        ranked = sorted((sorted(rank[place] for place in rank.keys() & near), number) for near, number in clues)
        self._sure = _settled([({self._places[index] for index in near}, number) for near, number in ranked])
        seen_by: dict[T, list[int]] = {place: [] for place in self._places if place not in self._sure}
        count, numbers = count - sum(self._sure.values()), [number for _, number in ranked]
        for clue, (indexes, _) in enumerate(ranked):
            for place in (self._places[index] for index in indexes):
                if place in self._sure:
                    numbers[clue] -= self._sure[place]
                else:
                    seen_by[place].append(clue)
        groups = defaultdict(list)  # places that the same clues see are alike, so only their number of things matters
        for place, seers in seen_by.items():
            groups[tuple(seers)].append(place)

        # The groups are filled one by one. Partial layouts that leave the same needs are counted together.
        room = Counter(clue for seers in seen_by.values() for clue in seers)
        is_possible = all(0 <= number <= room[clue] for clue, number in enumerate(numbers))
        self._groups: list[list[T]] = []
        self._steps: list[dict[Needs, list[_Step]]] = []  # for each group, the steps that lead to each of the needs
        self._counts: list[dict[Needs, int]] = [{(count, ()): 1} if is_possible else {}]
        under_way: list[int] = []
        for its_clues in _along_the_clues(list(groups)):
            room.subtract(dict.fromkeys(its_clues, len(groups[its_clues])))
            under_way = self._fill(groups[its_clues], its_clues, under_way, numbers, room)
            if sum(map(len, self._counts)) > MAX_PARTIAL_COUNTS:
                raise ValueError("these clues overlap in too many ways for their layouts to be counted")
        self.total = self._counts[-1].get((0, ()), 0)

    def _fill(
        self, group: list[T], clues: tuple[int, ...], under_way: list[int], numbers: list[int], room: Counter[int]
    ) -> list[int]:
        """Count the ways to go on through one more group, and return the clues that are then under way."""
        begun = [clue for clue in clues if clue not in under_way]
        still = [clue for clue in under_way + begun if room[clue]]
        steps: dict[Needs, list[_Step]] = defaultdict(list)
        counts: dict[Needs, int] = defaultdict(int)
        choices: dict[tuple[int, ...], list[tuple[int, tuple[int, ...]]]] = {}
        for before, so_far in self._counts[-1].items():
            left, needed = before
            if needed not in choices:
                need = dict(zip(under_way, needed, strict=True)) | {clue: numbers[clue] for clue in begun}
                fewest = max([0, *(need[clue] - room[clue] for clue in clues)])
                most = min([len(group), *(need[clue] for clue in clues)])
                choices[needed] = [
                    (taken, tuple(need[clue] - taken if clue in clues else need[clue] for clue in still))
                    for taken in range(fewest, most + 1)
                ]
            for taken, rest in choices[needed]:
                if taken == left or (clues and taken < left):  # the places with no clue come last, and take the rest
                    steps[left - taken, rest].append(step := _Step(before, taken, comb(len(group), taken)))
                    counts[left - taken, rest] += so_far * step.ways
        self._groups.append(group)
        self._steps.append(steps)
        self._counts.append(counts)
        return still

    def sample(self, random: Any) -> set[T]:
        """One layout, with each as likely as any other. `random` is a game's `self.random`, or a `random.Random`."""
        layout, needs = {place for place, has_one in self._sure.items() if has_one}, self._end()
        for index in reversed(range(len(self._groups))):
            ticket = int(random.random() * 2**53) * self._counts[index + 1][needs] >> 53
            for step in self._steps[index][needs]:
                ticket -= self._counts[index][step.before] * step.ways
                if ticket < 0:
                    break
            layout.update(random.sample(self._groups[index], step.taken))
            needs = step.before
        return layout

    def chances(self) -> dict[T, float]:
        """For each place, the share of the layouts that have a thing there."""
        chances, endings = {place: float(has_one) for place, has_one in self._sure.items()}, {self._end(): 1}
        for index in reversed(range(len(self._groups))):
            earlier: dict[Needs, int] = defaultdict(int)
            things = 0  # in this group, over all the layouts
            for needs, ways_on in endings.items():
                for step in self._steps[index][needs]:
                    earlier[step.before] += step.ways * ways_on
                    things += self._counts[index][step.before] * step.ways * ways_on * step.taken
            chances |= dict.fromkeys(self._groups[index], things / (self.total * len(self._groups[index])))
            endings = earlier
        return {place: chances[place] for place in self._places}

    def _end(self) -> Needs:
        if not self.total:
            raise ValueError("no layout agrees with all the clues and the count")
        return 0, ()


def _settled(clues: list[tuple[set[T], int]]) -> dict[T, bool]:
    """The places that one clue after another decides, and whether each has a thing. This cuts the clues' ties."""
    sure: dict[T, bool] = {}
    while True:
        known = len(sure)
        for near, number in clues:
            undecided = near.difference(sure)
            needed = number - sum(sure[place] for place in near - undecided)
            if needed in (0, len(undecided)):
                sure |= dict.fromkeys(undecided, needed > 0)
        if len(sure) == known:
            return sure


def _along_the_clues(groups: list[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
    """The groups in an order that keeps few clues under way at once, since the work grows steeply with those."""
    waiting: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for group in groups:
        for clue in group:
            waiting[clue].append(group)
    under_way: set[int] = set()
    while waiting:
        nearest_its_end = min(sorted(under_way or waiting), key=lambda clue: len(waiting[clue]))
        yield (group := waiting[nearest_its_end][0])
        for clue in group:
            under_way.add(clue)
            waiting[clue].remove(group)
            if not waiting[clue]:
                under_way.remove(clue)
                del waiting[clue]
    if () in groups:
        yield ()
