"""An exact solver for Felt Mahjong. It sees the covered tiles too.

A pick that the next triple does not need can wait until that triple has gone, and the tray is no fuller for it.
So the search goes from triple to triple: it chooses three tiles of a kind and takes just what lies on them.
"""

from collections.abc import Iterator, Sequence
from itertools import chain

from nbgames.rules.actions import Pick
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.mahjong.board import Stack
from nbgames.rules.mahjong.game import MahjongGame

Stacks = tuple[Stack, ...]
Dig = tuple[tuple[int, int], ...]
"""The picks that finish one triple, as pairs of a stack and how many tiles to take from it."""


class GaveUpError(RuntimeError):
    """The solver reached its limit of effort before it knew whether the game can be won."""


def solve(game: MahjongGame, *, effort: int = 1_000_000) -> list[Pick] | None:
    """The picks that win a game of Felt Mahjong from its present position, or `None` if none do.

    The clock is ignored and the game is left as it is. A game that is already won gives an empty list.

    Args:
        game: A `MahjongGame`; of a widget, its `snapshot()`.
        effort: The most steps of search. The default lasts a few seconds, and only a large typed board needs it.

    Raises:
        GaveUpError: The effort was spent without an answer.
    """
    if not isinstance(game, MahjongGame):
        raise TypeError(f"solve takes a MahjongGame (of a widget, its snapshot()), not {short_repr(game)}")
    search = _Search(game.tray_size, require_int(effort, "effort", 1))
    if game.status != "playing":
        return [] if game.status == "won" else None
    digs = search.win(game.stacks, game.tray)
    if digs is None:
        return None
    top = {tile.stack: tile.id for tile in game.tiles if tile.free}
    picks = []
    for dig in digs:
        for stack, count in dig:
            picks += [Pick(top[stack] - depth) for depth in range(count)]
            top[stack] -= count
    return picks


class _Search:
    """A depth-first search that remembers the positions that it found lost."""

    def __init__(self, tray_size: int, effort: int) -> None:
        self.tray_size = tray_size
        self.effort = self.effort_left = effort
        self.lost: set[Stacks] = set()

    def win(self, stacks: Stacks, tray: list[str]) -> list[Dig] | None:
        self.spend(1 + len(stacks) // 8)
        # The tiles on the table decide the tray, and it does not matter where a stack lies.
        position = tuple(sorted(filter(None, stacks)))
        if not position:
            return []
        if position in self.lost:
            return None
        for kind, dig in self.digs(stacks, tray):
            taken = [tile for stack, count in dig for tile in stacks[stack][-count:]]
            held = [tile for tile in tray + taken if tile != kind]
            if any(held.count(tile) >= 3 for tile in taken):
                continue  # another triple goes first, and is tried as such
            after = list(stacks)
            for stack, count in dig:
                after[stack] = stacks[stack][:-count]
            rest = self.win(tuple(after), held)
            if rest is not None:
                return [dig, *rest]
            # A dig that leaves the tray no fuller cannot hurt, unless its tiles had other partners to choose from.
            if len(taken) <= 3 and all(sum(stack.count(tile) for stack in position) <= 3 for tile in taken):
                break
        self.lost.add(position)
        return None

    def digs(self, stacks: Stacks, tray: list[str]) -> Iterator[tuple[str, Dig]]:
        """Each way to finish a triple that the tray has room for, with its kind, shortest first."""
        room = self.tray_size - len(tray)
        depths: dict[str, dict[int, list[int]]] = {}  # by kind and stack, the picks that reach each such tile
        for index, stack in enumerate(stacks):
            for depth, kind in enumerate(reversed(stack[-room:]), 1):
                depths.setdefault(kind, {}).setdefault(index, []).append(depth)
        fewest = {}  # for each kind, a bound on the picks; it is exact when there is no choice of tiles
        for kind, found in depths.items():
            missing = 3 - tray.count(kind)
            reached = sorted(chain.from_iterable(found.values()))
            if len(reached) == missing:
                fewest[kind] = sum(each[-1] for each in found.values())
            elif len(reached) > missing:
                fewest[kind] = max(missing, reached[missing - 1])
        for picks in range(1, room + 1):
            for kind, bound in fewest.items():
                if bound <= picks:
                    for dig in self.ways(stacks, list(depths[kind].items()), 3 - tray.count(kind), picks):
                        yield kind, dig

    def ways(self, stacks: Stacks, places: Sequence[tuple[int, list[int]]], tiles: int, picks: int) -> Iterator[Dig]:
        """The digs that reach so many `tiles` of one kind's `places` in exactly so many `picks`."""
        self.spend(1 + len(places) // 4)
        tried = set()
        for index, (stack, depths) in enumerate(places):
            if stacks[stack] in tried:
                continue  # an equal stack gives an equal position
            tried.add(stacks[stack])
            for reached, depth in enumerate(depths[:tiles], 1):
                if reached == tiles and depth == picks:
                    yield ((stack, depth),)
                elif reached < tiles and depth + tiles - reached <= picks:
                    for rest in self.ways(stacks, places[index + 1 :], tiles - reached, picks - depth):
                        yield ((stack, depth), *rest)

    def spend(self, steps: int) -> None:
        self.effort_left -= steps
        if self.effort_left < 0:
            raise GaveUpError(
                f"gave up after {self.effort:,} steps without knowing whether this board can be won; "
                "pass a larger effort=, or try a smaller board"
            )
