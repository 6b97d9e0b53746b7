"""The classes of the sample files since games version 4 and replays 5. Changing one makes its files unreadable."""

import random
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum

import numpy as np

from nbgames import GridGame

Stop = namedtuple("Stop", "number weather")
Weather = Enum("Weather", "SUN RAIN")


class Dice(GridGame):
    """Plain data of each kind, and a kept `self.random`."""

    rows, columns = 1, 6

    def setup(self, sides=6):
        self.die, self.sides, self.mean, self.note = self.random, range(1, sides + 1), 0.0, "größer"
        self.counts, self.last, self.tally = np.zeros(6, np.int8), deque(maxlen=3), Counter()
        self.seen, self.pairs, self.turns = {"start"}, frozenset(), defaultdict(list)

    def actions(self):
        return ["roll"]

    def apply(self, action):
        roll = self.die.choice(self.sides)
        self.score += roll
        self.mean = self.score / (self.moves_made + 1)
        self.counts[roll - 1] += 1
        self.last.append(roll)
        self.tally[roll % 2 == 0] += 1
        self.seen.add(f"a {roll}")
        self.pairs |= {(roll, None)}
        self.turns[roll].append(self.moves_made)

    def cell(self, row, column):
        return int(self.counts[column])


@dataclass
class Traveller:
    stops: list


class Bag:
    __slots__ = ("coins",)

    def __init__(self):
        self.coins = 0


class Journey(GridGame):
    """Objects, which a file leaves to `setup`."""

    rows = columns = 1

    def setup(self):
        self.traveller, self.bag = Traveller([Stop(self.random.randrange(9), Weather.SUN)]), Bag()

    def actions(self):
        return ["right"]

    def apply(self, action):
        self.traveller.stops.append(Stop(self.random.randrange(9), self.random.choice(list(Weather))))
        self.bag.coins += self.traveller.stops[-1].number
        self.score = self.bag.coins

    def cell(self, row, column):
        return self.traveller.stops[-1].number


class Gambler(GridGame):
    """Its moves and its ticks draw from the global `random`."""

    rows = columns = 1
    tick_ms = 100

    def setup(self):
        self.score = 0

    def actions(self):
        return ["stay", ("bet", 1)]

    def apply(self, action):
        self.score += 0 if action == "stay" else random.randint(1, 9)

    def tick(self):
        self.score += random.randint(10, 90)
        if self.moves_made == 3:
            self.win()

    def cell(self, row, column):
        return None
