"""The copy of an author's game that an agent is handed."""

import inspect
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NoReturn

from nbgames.rules.chance import Rng, SeedLike, read_seed
from nbgames.rules.errors import HiddenStateError, RulesError, short_repr
from nbgames.rules.own import playing
from nbgames.rules.own.hidden import hidden_names
from nbgames.rules.own.playing import Grid


def reseeded(game: Grid, seed: SeedLike) -> Grid:
    twin = playing.copy(game)
    twin.seed = read_seed(seed)  # the true seed would give the future away
    twin._engine_rng = Rng.for_sample(twin.seed)
    return twin


def sample(game: Grid, seed: SeedLike) -> Grid:
    """Our own `sample_hidden`. If an author's method is running, that is asking, and may see all."""
    twin = reseeded(game, seed)
    return twin if game._engine_busy or not hidden_names(game) else _masked(twin)


def can_sample(cls: Any) -> bool:
    return hasattr(cls.sample_hidden, "is_checked")


def refusal(game: Grid, what: str) -> HiddenStateError:
    name, hidden = type(game).__name__, hidden_names(game)
    listed = ", ".join(f"self.{each}" for each in hidden)
    return HiddenStateError(
        f"{what}, since a player of {name} does not wholly see {listed}. Write `def sample_hidden(self, seed=None)`, "
        "which takes `super().sample_hidden(seed)`, deals anew in that copy what a player cannot know, and returns it. "
        "If nothing is hidden, write `hidden_state = ()` in the class"
    )


# With an author's `sample_hidden`


def check_each_sample(cls: Any, base: Any) -> None:
    """Wrap a new class's own `sample_hidden`, if it has one."""
    method = cls.sample_hidden
    if inspect.isfunction(method) and method not in (base.sample_hidden, _Mask.sample_hidden) and not can_sample(cls):
        cls.sample_hidden = _checked(method)


def _checked(method: Callable[..., Any]) -> Callable[..., Any]:
    """The author's method, which must leave what a player sees as it is."""

    @wraps(method)
    def sample_hidden(game: Grid, seed: SeedLike = None) -> Grid:
        return method(game, seed) if game._engine_busy else _check_sample(game, method, seed)

    sample_hidden.is_checked = True  # type: ignore[attr-defined]
    return sample_hidden


def _check_sample(game: Grid, method: Callable[..., Any], seed: SeedLike) -> Grid:
    name, known = f"{type(game).__name__}.sample_hidden()", reseeded(game, seed)
    known._engine_busy = True
    twin = method(known, known.seed)
    if type(twin) is not type(game):
        raise RulesError(f"{name} must return a copy of the game, not {short_repr(twin)}")
    twin = playing.copy(twin)
    if (seen := game.view()) != (sampled := twin.view()):
        raise RulesError(
            f"{name} changes what a player sees: {_difference(seen, sampled)}. It must deal anew only what a player "
            "cannot know, in a way that agrees with all that is shown; deal again until twin.view() == self.view()"
        )
    return twin


def _difference(seen: dict[str, Any], sampled: dict[str, Any]) -> str:
    for row, (ours, theirs) in enumerate(zip(seen["cells"], sampled["cells"], strict=False)):
        for column, faces in enumerate(zip(ours, theirs, strict=False)):
            if faces[0] != faces[1]:
                was, now = ("nothing" if face is None else repr(face.label or face.color) for face in faces)
                return f"cell({row}, {column}) shows {now} in place of {was}"
    part = next(part for part in seen if seen[part] != sampled[part])
    words = {"actions": "the legal moves differ", "score": "the score differs", "player": "another is to move"}
    words["caption"] = f"the caption is {sampled.get('caption')!r} in place of {seen.get('caption')!r}"
    return words.get(part, "the picture differs")


# Without one


def _masked(truth: Grid) -> Grid:
    """A game that shows all that `truth` does, but has none of its hidden attributes, and cannot be played."""
    hidden = hidden_names(truth)
    mask: Grid = object.__new__(_masked_class(truth.__class__, hidden))
    seen = {name: value for name, value in vars(truth).items() if name not in hidden}
    mask.__dict__ = playing.facts_of(type(truth)).copier.copy(seen, truth, mask)
    mask.seed, mask.score, mask.status = truth.seed, truth.score, truth.status
    mask.end_reason, mask.moves_made, mask._engine_waited = truth.end_reason, truth.moves_made, truth._engine_waited
    mask._engine_origin, mask._engine_busy, mask._engine_truth = truth._engine_origin, False, truth
    mask._engine_order, mask._engine_asked = truth._engine_order, None
    return mask


class _Mask:
    __slots__ = ()
    _engine_truth: Grid

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        return cls.__wrapped__(*arguments, **options)  # type: ignore[attr-defined]

    @property
    def _engine_rng(self) -> NoReturn:  # whatever would play on the game or save it asks for this first
        raise refusal(self, "An agent's copy of this game cannot be played on or saved")

    def copy(self) -> Grid:
        return _masked(self._engine_truth)

    def sample_hidden(self, seed: SeedLike = None) -> Grid:
        return _masked(reseeded(self._engine_truth, seed))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return _masked, (self._engine_truth,)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and other.key() == self.key()  # type: ignore[attr-defined]


@lru_cache(maxsize=64)
def _masked_class(rules: Any, hidden: tuple[str, ...]) -> Any:
    def hide(name: str) -> property:
        def refuse(game: Grid, *_: Any) -> NoReturn:
            raise refusal(game, f"An agent's copy has no `{name}`")

        return property(refuse, refuse)

    def show(name: str) -> Callable[..., Any]:
        return lambda game, *arguments: getattr(rules, name)(playing.copy(game._engine_truth), *arguments)

    looks = ("cell", "actions", "draw", "caption", "describe", "key")
    members = {name: show(name) for name in looks if callable(getattr(rules, name, None))}
    members |= {name: hide(name) for name in hidden}  # type: ignore[misc]
    named = {name: vars(rules)[name] for name in ("name", "__doc__", "__module__") if name in vars(rules)}
    return type(rules)(
        rules.__name__, (_Mask, rules), {**members, **named, "__wrapped__": rules, "__slots__": ("_engine_truth",)}
    )
