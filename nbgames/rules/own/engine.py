"""How the library reaches an author's game."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from nbgames.rules import goals
from nbgames.rules.actions import Action
from nbgames.rules.chance import Rng, SeedLike, global_chance, read_seed
from nbgames.rules.dealing import new_game
from nbgames.rules.engine import Change, Engine
from nbgames.rules.errors import BoardError, RulesError, short_repr
from nbgames.rules.events import Event
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.own import action_space, playing, sampling, targets
from nbgames.rules.own.cells import Face
from nbgames.rules.own.hidden import hidden_names, refuse_global_state
from nbgames.rules.own.mistakes import (
    FIELDS,
    MAX_TICK_MS,
    NEEDED,
    PRIVATE_FIELDS,
    authors_classes,
    check_attributes,
    check_rows,
    takes,
)
from nbgames.rules.own.moves import ARROWS, is_choice, is_drag, legal_move, read_move, read_moves
from nbgames.rules.own.playing import Grid
from nbgames.rules.own.seeded import SeededRandom
from nbgames.running import muted

T = TypeVar("T")

_slots = attrgetter(*FIELDS, *PRIVATE_FIELDS)


class GridEngine(Engine[Any]):
    __slots__ = ()
    clock_waits_for_player = has_plain_moves = saves_all_state = True

    # Changing the game

    def _checkpoint(self) -> Any:
        return self.game.__dict__, _slots(self.game)

    def _go_back(self, checkpoint: Any) -> None:
        game, (state, slots) = self.game, checkpoint
        # One statement, with no call at which an interrupt could land.
        (
            game.__dict__,
            (game.seed, game.score, game.status, game.end_reason, game.moves_made),
            (game._engine_rng, game._engine_waited, game._engine_order),
            (game._engine_origin, game._engine_busy, game._engine_asked),
        ) = state, slots[: len(FIELDS)], slots[len(FIELDS) : -3], slots[-3:]

    def become(self, other: Grid) -> None:
        twin = playing.copy(other)
        state = playing.facts_of(type(other)).copier.copy(twin.__dict__, twin, self.game)
        self._go_back((state, _slots(twin)))

    def act(self, action: Any) -> list[Event]:
        if not self.game._engine_busy:
            playing.renew(self.game)
        playing.watched(playing.move, self.game, action)
        return playing.events(self.game)

    def advance(self, ms: int) -> list[Event]:
        playing.watched(playing.wait, self.game, ms, False)
        return playing.events(self.game)

    def after(self, action: Any) -> Grid:
        return playing.after(self.game, action)

    def checked_move(self, action: Action) -> Change[Any]:
        return self._checked(playing.move, action)

    def checked_wait(self, ms: int) -> Change[Any]:
        return (
            self._checked(playing.wait, ms, True)
            if self.game.end_reason is None
            else Change(self.game.copy(), [], True)
        )

    def _checked(self, change: Callable[..., None], *arguments: Any) -> Change[Any]:
        twin, chance = playing.copy(self.game), global_chance()

        def play(game: Grid) -> None:
            playing.watched(change, game, *arguments, always=True)

        playing.on_copies(self.game, partial(play, twin), play, "apply" if change is playing.move else "tick")
        repeatable = global_chance() == chance
        playing.facts_of(type(twin)).shared.check_constants(twin)
        twin.view()
        return Change(twin, playing.events(twin), repeatable)

    def assign_board(self, board: Any) -> None:
        raise BoardError(
            f"{type(self.game).__name__} keeps its position in attributes of its own, so no board can be assigned; "
            "change those in a snapshot(), and load() that"
        )

    # Moves

    def read_action(self, action: Any) -> Any:
        with suppress(TypeError):  # `act` refuses it
            return read_move(action, lists=True)
        return action

    @property
    def wait_after_move(self) -> int:
        return playing.due_in(self.game) or 0

    def default_target(self, action: Action) -> list[Any]:
        return targets.places_of(self.game, legal_move(self.game, action))

    def labels(self, action: Action) -> dict[Any, str]:
        """A drag, a choice or an arrow carries its own mark, unless the author's `target` points elsewhere."""
        places, move, size = self.target(action), self.read_action(action), (self.game.rows, self.game.columns)
        is_drawn = move in ARROWS or is_drag(move, *size) or is_choice(move, *size)
        return dict.fromkeys([move] if is_drawn and places == targets.places_of(self.game, move) else places, "")

    def read_place(self, place: Any) -> Any:
        return targets.read_place(self.game, place)

    def default_moves(self) -> list[Any]:
        """`all_actions`, unless the author has listed them."""
        if (origin := self.game._engine_origin).all_moves is None:
            deal = partial(new_game, type(self.game), **self.options)
            origin.all_moves = tuple(action_space.find_moves(deal(self.game.seed), deal))
        return list(origin.all_moves)

    def all_moves(self) -> list[Any]:
        """The game's `all_actions`, be that a list or a method."""
        moves = self.game.all_actions
        return read_moves(moves() if callable(moves) else moves, f"{type(self.game).__name__}.all_actions")

    # Search, and what is hidden

    def method(self, name: str) -> Callable[..., Any]:
        """An author's method of that name that is called in another way, such as `describe(self, room)`, is theirs."""
        if takes(self.game.__class__, name, 0 if name in ("key", "describe") else 1):
            return super().method(name)
        ours: dict[str, Callable[..., Any]] = {"key": self.default_key, "target": self.default_target}
        return ours.get(name) or getattr(Game, name).__get__(self.game)

    def default_key(self) -> Hashable:
        if self.game._engine_origin.hidden == () or not (hidden := hidden_names(self.game)):
            return self._key(self.state())
        # A part of a hidden attribute may be in sight.
        seen = self.game.view()
        shown = tuple(map(tuple, seen["cells"])), tuple(seen["shapes"]), frozenset(seen["actions"]), seen.get("caption")
        return self._key({name: value for name, value in self.state().items() if name not in hidden}), shown

    def full_key(self) -> Hashable:
        return self._key(self.state())

    def _key(self, state: dict[str, Any]) -> Hashable:
        game = self.game
        key = game.end_reason, playing.facts_of(type(game)).copier.key(state, game)
        return (
            key
            if game._engine_origin.goal is None
            else (key, tuple(goals.missing(game).items()), goals.moves_left(game))
        )

    @property
    def rng_state(self) -> int:
        state: int = self.game._engine_rng.state
        return state

    def on_copies(self, work: Callable[[], T]) -> T:
        return playing.on_copies(self.game, work)

    def refuse_global_state(self) -> None:
        refuse_global_state(self.game)

    def hidden_names(self) -> tuple[str, ...]:
        return hidden_names(self.game)

    def require_sampling(self) -> None:
        if hidden_names(self.game) and not sampling.can_sample(type(self.game)):
            hint = "A" if hasattr(type(self.game), "hint_moves") else "Hint, a"
            raise sampling.refusal(self.game, f"{hint} review and agents.best cannot help")

    @property
    def goal(self) -> goals.Goal | None:
        goal: goals.Goal | None = self.game._engine_origin.goal
        return goal

    # Text

    def board_text(self) -> str:
        rows = [[self._letter(face) if face else "." for face in row] for row in playing.faces(self.game)]
        width = max(len(text) for row in rows for text in row)
        return "\n".join(" ".join(text.rjust(width) for text in row) for row in rows)

    def _letter(self, face: Face) -> str:
        return face.label or "#"

    def sketch(self, seen: bool) -> str:
        return f"{self.board_text()}\nscore {self.game.score}"

    def find_mistakes(self) -> None:
        game, name, before = self.game, type(self.game).__name__, self.comparable()
        for method, look in (("actions()", playing.legal_actions), ("cell(), draw() or caption()", playing.view)):
            look(shown := playing.to_look_at(game))
            if type(self)(shown).comparable() != before:
                raise RulesError(f"{name}.{method} changes the game, but it must only look")
        check_rows(game)
        declared = any("all_actions" in vars(each) for each in (game, *authors_classes(type(game))))
        if declared and (missing := set(game.legal_actions()).difference(self.all_moves())):
            raise RulesError(f"{name}.all_actions lacks the legal move {short_repr(missing.pop())}")

    # The state

    @property
    def seed_drawn(self) -> bool:
        return bool(self.game._engine_origin.seed_drawn)

    @property
    def options(self) -> Mapping[str, Any]:
        options: Mapping[str, Any] = self.game._engine_origin.options
        return options

    @property
    def random(self) -> SeededRandom:
        return SeededRandom(self.game)

    def state(self) -> dict[str, Any]:
        state: dict[str, Any] = vars(self.game)
        if state.keys().isdisjoint(FIELDS):
            return state
        return {name: value for name, value in state.items() if name not in FIELDS}  # the class has `score = 100`

    def has_made(self, function: Callable[..., Any]) -> bool:
        return "<locals>" in function.__qualname__ and not any(function is given for given in self.options.values())

    def is_ours(self, name: str) -> bool:
        return name in NEEDED or name in FIELDS

    def dump(self) -> dict[str, Any]:
        return {"waited": self.game._engine_waited}

    def begin(self, seed: SeedLike, rng_state: int, goal: goals.Goal | None, options: Mapping[str, Any]) -> None:
        game = self.game
        goals.check_goal(goal, type(game).__name__, self.goal_words)
        Game.__init__(game, read_seed(seed))
        game._engine_origin = playing.Origin(options if goal is None else {**options, "goal": goal}, False, goal)
        game._engine_rng, game._engine_waited, game._engine_busy = Rng(rng_state), 0, False
        game._engine_asked = game._engine_order = None

    def restore(self, saved: Field) -> None:
        self.game._engine_waited = saved["waited"].integer(0, MAX_TICK_MS)
        with saved.blame(Exception), muted():  # the class may have changed since
            check_attributes(self.game, "setup")
            self.game.view()
