"""Own games that are written at random: a few attributes, and moves that are sequences of operations on them.

Every value that an operation reads is mixed into the score, so one difference anywhere shows in all later scores.
"""

import random
from typing import NamedTuple

MOVES = "left", "right", "up"


class Part(NamedTuple):
    """One kind of state. In its code `X` is the attribute, `N` a small number, and `see` mixes a value into the score.

    Attributes:
        look: A number that `cell` shows and `actions` reads.
        is_saved: A position that holds it can be saved.
        is_plain_python: It must play as on a class that nbgames never copies. The order of a set need not.
    """

    setup: str
    operations: list[str]
    look: str
    is_saved: bool = True
    is_plain_python: bool = True


SET_OPERATIONS = [
    "X |= {ITEM for _ in range(N)}",
    "X = X | {ITEM, ITEM}",
    "X -= set(list(X)[::2])",
    "X.add(ITEM)",
    "X.discard(next(iter(X), None))",
    "see(X.pop() if X else 0)",
    "for item in X: see(item)",
    "see(self.random.choice(X) if X else 0)",
]
FROZENSET_OPERATIONS = [
    "X = X | {ITEM for _ in range(N)}",
    "X = X - set(list(X)[::2])",
    "X = frozenset([ITEM, ITEM, *X])",
    "for item in X: see(item)",
    "see(set(X).pop() if X else 0)",
]
NUMBER, PAIR = "self.random.randrange(-9, 200)", "(self.random.randrange(9), self.random.randrange(9))"


def sets_of(kind, operations, item):
    operations = [operation.replace("ITEM", item) for operation in operations]
    return Part(f"X = {kind}({item} for _ in range(N))", operations, "len(X)", is_plain_python=False)


PARTS = {
    "grid": Part(
        "X = [[0] * 3 for _ in range(3)]",
        ["X[N % 3][1] += N", "X.reverse()", "X[0] = X[1]", "X[2] = list(X[0])", "self.random.shuffle(X)", "see(X)"],
        "X[0][1]",
    ),
    "table": Part(
        "X = {'a': [N], (0, 1): [], 2: [N, {}]}",
        [
            "X.setdefault(N, []).append(N)",
            "X['a'] = X.pop('a')",
            "X[(N, N)] = X['a']",
            "X['a'].append(len(X))",
            "see(list(X.items()))",
        ],
        "len(X)",
    ),
    "tally": Part(
        "X = defaultdict(int)",
        ["X[N] += 1", "X.pop(N, None)", "see(X[N])", "see(len(X))", "see(list(X.items()))"],
        "X[N] + X[20 + self.moves_made]",
        is_plain_python=False,
    ),
    "groups": Part(
        "X = defaultdict(list, {0: [N]})",
        ["X[N].append(N)", "X[N] = X[0]", "see(X[N])", "see([pair for pair in sorted(X.items()) if pair[1]])"],
        "len(X[N])",
    ),
    "counts": Part(
        "X = Counter('abca')", ["X.update([N])", "X['a'] -= 1", "X += Counter('b')", "see(X.most_common())"], "X['z']"
    ),
    "numbers": sets_of("set", SET_OPERATIONS, NUMBER),
    "cells": sets_of("set", SET_OPERATIONS, PAIR),
    "frozen_numbers": sets_of("frozenset", FROZENSET_OPERATIONS, NUMBER),
    "frozen_cells": sets_of("frozenset", FROZENSET_OPERATIONS, PAIR),
    "inner_sets": Part(
        "X = [{N}, ({8, 0}, frozenset({16, 0})), {'key': set()}]",
        [
            f"X[0].update({NUMBER} for _ in range(N))",
            f"X[1][0].add({NUMBER})",
            f"X[1] = X[1][0], X[1][1] | {{{NUMBER}}}",
            f"X[2]['key'].add({PAIR})",
            "X[0].difference_update(list(X[0])[1:])",
            "see([list(X[0]), list(X[1][0]), list(X[1][1]), list(X[2]['key'])])",
        ],
        "len(X[0])",
        is_plain_python=False,
    ),
    "queue": Part(
        "X = deque([[N]], maxlen=4)",
        ["X.append([N])", "X.appendleft(X[-1])", "X.rotate(N)", "X[0].append(N)", "see(list(X))"],
        "X[0][-1]",
    ),
    "array": Part(
        "X = np.arange(6, dtype=np.int8).reshape(2, 3)",
        [
            "X += N",
            "X[0] = X[1] // 2",
            "X = np.roll(X, N)",
            "X = X.T",
            "X = np.rot90(X)",
            "X[X > N] -= 1",
            "see(X.tolist())",
            "see(X.ravel()[N % 6].item())",
        ],
        "int(X[0, 0])",
    ),
    "sliced": Part(
        "X = np.zeros((2, 3), int); X_row = np.zeros(3, int)",
        ["X_row = X[N % 2]", "X_row = X.reshape(-1)[::2]", "X_row += N", "X += 1", "see([X.tolist(), X_row.tolist()])"],
        "int(X.sum())",
        is_plain_python=False,
    ),
    "alias": Part(
        "X = [[N], [N]]; X_same = X[0]",
        ["X_same = X[N % 2]", "X_same.append(N)", "X[0] = [N]", "X.reverse()", "see(X)", "see(X_same is X[0])"],
        "len(X_same)",
    ),
    "point": Part(
        "X = Point(N, [])",
        ["X = X._replace(x=X.x + N)", "X.trail.append(X.x)", "X = Point(0, X.trail[-2:])", "see(X)"],
        "X.x",
        is_saved=False,
    ),
    "hero": Part(
        "X = [Hero(N), Hero(N)]; X_first = X[0]",
        ["X_first.health += N", "X[1].bag.append(Spot(N, N))", "X.reverse()", "X_first = X[1]", "see(X)"],
        "X[0].health",
        is_saved=False,
    ),
    "spots": Part(
        "X = {Spot(N, N), Spot(N, N)}",
        [f"X.add(Spot(*{PAIR}))", "see(X.pop() if X else 0)", "for spot in X: see(spot)"],
        "len(X)",
        is_saved=False,
        is_plain_python=False,
    ),
    "suit": Part(
        "X = [Suit.HEARTS, {Suit.SPADES: N}]",
        [
            "X[0] = self.random.choice(list(Suit))",
            "X[1][X[0]] = N",
            "see(X[0] is Suit.SPADES)",
            "see([suit.name for suit in X[1]])",
        ],
        "X[0].value",
        is_saved=False,
    ),
    "slotted": Part(
        "X = Slotted(N)",
        ["X.count += N", "X.items.append(X.count)", "X = Slotted(X.count)", "see([X.count, X.items])"],
        "X.count",
        is_saved=False,
    ),
    "player": Part(
        "X = Player(self); X_moves = {'gain': X.gain, 'see': self.see}",
        ["X.gain(N)", "X_moves['gain'](N)", "X_moves['see'](N)", "X = Player(self)", "see(X.game is self)"],
        "len(X.gains)",
        is_saved=False,
    ),
    "dice": Part(
        "X = self.random",
        ["see(X.randint(1, 1000))", "see(self.random.random())", "X = self.random", "see(X.sample(range(9), 2))"],
        "0",
    ),
}

HEAD = """
import enum
import zlib
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field

import numpy as np

import nbgames

Point = namedtuple("Point", "x trail")
Suit = enum.Enum("Suit", "HEARTS SPADES CLUBS")


@dataclass(frozen=True)
class Spot:
    row: int
    column: int


@dataclass
class Hero:
    health: int
    bag: list = field(default_factory=list)


class Slotted:
    __slots__ = "count", "items"

    def __init__(self, count):
        self.count, self.items = count, []


class Player:
    def __init__(self, game):
        self.game, self.gains = game, []

    def gain(self, points):
        self.gains.append(points + self.game.random.randrange(3))
        self.game.see(self.gains)


class Rules:
    def see(self, value):
        self.score = zlib.crc32(repr([self.score, value]).encode())
"""


class Program(NamedTuple):
    """`source` defines the game `Generated`, and `Rules`, a plain class with the same methods."""

    source: str
    parts: dict[str, Part]
    moves: list[str]


def generate(seed):
    dice = random.Random(seed)
    names = [list(PARTS)[seed % len(PARTS)], *dice.sample(list(PARTS), dice.randint(0, 2))]
    parts = {name: PARTS[name] for name in names}

    def code(name, text):
        pieces = text.replace("see(", "self.see(").replace("X", f"self.{name}").replace("None", "@").split("N")
        numbered = "".join(f"{piece}{dice.randint(1, 6)}" for piece in pieces[:-1]) + pieces[-1]
        return numbered.replace("@", "None")

    def operations():
        chosen = [dice.choice(names) for _ in range(dice.randint(3, 7))]
        return [code(name, dice.choice(parts[name].operations)) for name in chosen]

    looks = f"[{', '.join(code(name, part.look) for name, part in parts.items())}]"
    methods = {
        "setup(self)": [code(name, part.setup) for name, part in parts.items()],
        "actions(self)": [f"return {MOVES} if {looks} else []"],
        "cell(self, row, column)": [f"return {looks}[column] % 1000"],
        "apply(self, action)": ["getattr(self, action)()"],
        **{f"{move}(self)": operations() for move in MOVES},
    }
    settings = f"rows, columns = 1, {len(parts)}"
    if dice.random() < 0.4:
        methods["tick(self)"], settings = operations(), f"{settings}; tick_ms = 100"
    body = "".join(
        f"\n    def {head}:\n" + "".join(f"        {line}\n" for line in lines) for head, lines in methods.items()
    )
    source = f"{HEAD}{body}\n\nclass Generated(Rules, nbgames.GridGame):\n    {settings}\n"
    return Program(source, parts, dice.choices(MOVES, k=18))
