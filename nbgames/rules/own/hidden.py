"""Finding the attributes of an author's game that a player does not wholly see.

The game is played twice with the same moves, and with one of its draws changed. If an attribute then differs while
the pictures have all been the same, a player cannot know it.
"""

import random
from collections.abc import Iterator, Mapping
from contextlib import suppress
from contextvars import ContextVar
from itertools import count
from typing import Any, NamedTuple

from nbgames.rules.chance import Chance
from nbgames.rules.comparing import frozen, frozen_state, stable_text
from nbgames.rules.errors import RulesError, short_repr
from nbgames.rules.own import playing
from nbgames.rules.own.playing import Grid
from nbgames.rules.own.shared import is_generator
from nbgames.running import muted, off_the_clock, run

SEEDS = 3
TURNS = 24  # of each game
CHANGED_DRAWS = 8  # for each seed: so many of those in `setup`, and half as many of those in play
SECONDS = 2.0  # for one seed's game, which may have an endless loop
REMEMBERED = 64  # sets of options

_looking = ContextVar("looking", default=False)


def hidden_names(game: Grid) -> tuple[str, ...]:
    origin = game._engine_origin
    if origin.hidden is None:
        if _looking.get():  # the author's own method is asking
            return ()
        declared = getattr(type(game), "hidden_state", None)
        origin.hidden = _declared(game, declared) if isinstance(declared, str | tuple | list | set) else _found(game)
    names: tuple[str, ...] = origin.hidden
    return names


def _declared(game: Grid, declared: Any) -> tuple[str, ...]:
    names = (declared,) if isinstance(declared, str) else tuple(declared)
    for name in names:
        if not isinstance(name, str) or name not in vars(game):
            raise RulesError(
                f"{type(game).__name__}.hidden_state names {short_repr(name)}, but setup() sets no such attribute; "
                f"it sets {', '.join(vars(game)) or 'none'}"
            )
    return tuple(sorted(names))


def _found(game: Grid) -> tuple[str, ...]:
    known, options = playing.facts_of(type(game)).hidden, game._engine_origin.options
    key = frozen(dict(options))
    if key not in known:
        if len(known) == REMEMBERED:
            known.clear()
        names = _look(game, options)
        if options:  # one may give what the class would otherwise draw, such as a secret word
            names |= _look(game, {}) & vars(game).keys()
        known[key] = tuple(sorted(names))
    generators = {name for name, value in vars(game).items() if is_generator(value)}  # they know the future
    return tuple(sorted({*known[key], *generators}))


def _look(game: Grid, options: Mapping[str, Any]) -> set[str]:
    token, chance, found = _looking.set(True), random.getstate(), set[str]()
    try:
        with muted(), off_the_clock():
            for seed in range(SEEDS):
                # A mistake in the game is not ours to report here: it shows when the game is played.
                with suppress(Exception):
                    run(lambda: found.update(_Trial(type(game), options, seed).hidden(found)), seconds=SECONDS)  # noqa: B023
    finally:
        _looking.reset(token)
        random.setstate(chance)
    return found


class _OneDrawChanged(Chance):
    __slots__ = ("changed", "draws")

    def __init__(self, state: int, changed: int | None, draws: int = 0) -> None:
        super().__init__(state)
        self.changed, self.draws = changed, draws

    def to_draw_from(self) -> Chance:
        return self

    def bits(self) -> int:
        self.draws, bits = self.draws + 1, super().bits()
        return bits ^ 0xA5A5_5A5A << 32 if self.draws - 1 == self.changed else bits


class _Moment(NamedTuple):
    game: Grid
    draws: int  # so far
    move: Any  # the one that led here


class _Trial:
    """One game at random, and its variants."""

    def __init__(self, rules: Any, options: Mapping[str, Any], seed: int) -> None:
        self._rules, self._options, self._seed = rules, options, seed
        self._chooser = Chance.from_seed(f"hidden moves:{seed}")
        self._moments = [self._deal(seed, None)]
        self._views: dict[int, Any] = {}

    def hidden(self, known: set[str]) -> Iterator[str]:
        """What the variants show. Setup comes first, in case the game fails in play."""
        with suppress(Exception):
            self._play()
        in_setup, in_all = self._moments[0].draws, self._moments[-1].draws
        # Another seed also changes what `setup` draws from a generator of its own.
        yield from self._compare(0, self._deal(self._seed + SEEDS, None), None, known)
        for draw in self._some(range(in_setup), CHANGED_DRAWS):
            yield from self._compare(0, self._deal(self._seed, draw), draw, known)
        for draw in self._some(range(in_setup, in_all), CHANGED_DRAWS // 2):
            turn = next(turn for turn, moment in enumerate(self._moments) if moment.draws > draw)
            yield from self._compare(turn - 1, self._moments[turn - 1], draw, known)

    def _some(self, draws: range, most: int) -> list[int]:
        return (
            list(draws) if len(draws) <= most else [draws[0], *(self._chooser.choice(draws) for _ in range(most - 1))]
        )

    def _deal(self, seed: int, changed: int | None) -> _Moment:
        chance = _OneDrawChanged(Chance.from_seed(seed).state, changed)
        return _moment(self._rules._engine_deal(seed, self._options, chance), chance, None)

    def _play(self) -> None:
        while (last := self._moments[-1]).game.end_reason is None and len(self._moments) <= TURNS:
            self._moments.append(_next(last, self._chooser.choice(last.game.legal_actions() or [None]), None))

    def _compare(self, start: int, other: _Moment, changed: int | None, known: set[str]) -> set[str]:
        """Follow the game's moves in a variant, for as long as a player could not tell the two apart."""
        differing: dict[str, tuple[int, Any]] = {}
        with suppress(Exception):
            for turn in count(start):
                if other.game.view() != self._view(turn):
                    return set(differing)  # they have made a difference that can be seen
                ours, theirs = (frozen_state(vars(game), game) for game in (self._moments[turn].game, other.game))
                names = [name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)]
                differing = {name: (turn, theirs.get(name)) for name in names}
                has_passed = changed is None or other.draws > changed
                if turn + 1 == len(self._moments) or (has_passed and known.issuperset(differing)):
                    break
                other = _next(other, self._moments[turn + 1].move, changed)
        return {name for name, (turn, form) in differing.items() if self._may_matter(name, turn, form)}

    def _view(self, turn: int) -> Any:
        if turn not in self._views:
            self._views[turn] = self._moments[turn].game.view()
        return self._views[turn]

    def _may_matter(self, name: str, turn: int, form: Any) -> bool:
        """These moves have not shown it, as with a far treasure. But it is read, and more than its order differs."""
        game = self._moments[turn].game
        ours = frozen_state(vars(game), game).get(name)
        if type(ours) is type(form) is tuple and sorted(map(stable_text, ours)) == sorted(map(stable_text, form)):
            return False
        for moment, following in zip(self._moments, self._moments[1:], strict=False):
            without = moment._replace(game=playing.copy(moment.game))
            without.game.__dict__.pop(name, None)
            try:
                _next(without, following.move, None)
            except AttributeError:
                return True
        return False


def _next(moment: _Moment, move: Any, changed: int | None) -> _Moment:
    game = playing.copy(moment.game)
    chance = game._engine_rng = _OneDrawChanged(game._engine_rng.state, changed, moment.draws)
    if move is not None:
        playing.move(game, move)
    playing.wait(game, playing.due_in(game) or 0, is_fresh=False)
    return _moment(game, chance, move)


def _moment(game: Grid, chance: _OneDrawChanged, move: Any) -> _Moment:
    game._engine_rng = Chance(chance.state)  # or a look that draws would count
    return _Moment(game, chance.draws, move)
