"""A game as a JSON document, and back. docs/formats.md describes the fields."""

import json
import warnings
from typing import Any

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.chance import MASK, read_seed
from nbgames.rules.dealing import deal_again, new_game
from nbgames.rules.engine import engine
from nbgames.rules.errors import FormatError, require_int, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.goals import moves_left, read_goal
from nbgames.running import muted

FORMAT = "nbgames-game"
VERSION = 6
# A game that needs no more stays readable by a release that knows no more.
_WITHOUT_PLAYERS, _WITHOUT_HOUSE_RULES = 5, 4


def to_json(game: Game) -> str:
    document = to_document(game)
    text = json.dumps(document, separators=(",", ":"))
    if "class" in document:  # it may have anything in its attributes, and only reading tells for sure
        try:
            _read(Field.parse(text, "saved game"), type(game))
        except FormatError as error:
            raise FormatError(f"{document['class']} cannot be saved, as it would not read back: {error}") from None
    return text


def to_document(game: Game, as_dealt: bool = False) -> dict[str, Any]:
    """With `as_dealt`, state that is not plain data is left to `setup`, if that deals just this position."""
    entry, rules = registry.find(type(game)), engine(game)
    version = VERSION if rules.players else _WITHOUT_PLAYERS if rules.house_rules else _WITHOUT_HOUSE_RULES
    document = {"format": FORMAT, "version": version, "game": entry.base, **rules.fields()}
    if entry in registry.GAMES.values():
        return document
    state, faults = plain.write(rules.state(), rules.random)
    options, lost = plain.write(
        {name: value for name, value in rules.options.items() if value is not rules.goal or value is None}
    )
    document |= {"class": entry.name, "state": state, "options": options}
    if faults and not rules.saves_all_state:
        warnings.warn(f"left out of the saved {entry.name}: {faults[0]}", stacklevel=4)
    elif faults:
        with muted():
            if not as_dealt or lost or deal_again(game, game.seed) != game:
                raise FormatError(f"{entry.name} cannot be saved: {faults[0]}")
        document["state"] = None
    return document


def from_json(text: str | bytes) -> Game:
    """The game that `to_json` wrote. A malformed text raises `FormatError`, which says where."""
    return from_document(Field.parse(text, "saved game"))


def from_document(saved: Field) -> Game:
    return _read(saved, _read_class(saved))


def _has(saved: Field, name: str, since: int) -> bool:
    """Whether a document must or does have a field. The version that brought it was written only if it was there."""
    version = saved["version"].value
    return bool(version == since or (version > since and name in saved.value))


def _read_class(saved: Field) -> Any:
    """The rules class of a saved game. It is only ever looked up among those that are defined already."""
    saved.check_format(FORMAT, VERSION)
    if not _has(saved, "class", 2):
        return registry.GAMES[saved["game"].one_of(registry.GAMES)].rules_class()
    bases = registry.GAMES | {registry.OWN.base: registry.OWN}
    base, name = bases[saved["game"].one_of(bases)], saved["class"].text()
    if base is registry.OWN and _has(saved, "player", 6):
        base = registry.BOARD
    rules = registry.defined(name)
    if rules is None or (found := registry.find(rules)).base != base.base or found.has_players != base.has_players:
        shown = name if name.isidentifier() and len(name) < 80 else short_repr(name)
        saved["class"].fail(
            f"this is a game of {shown}; define `class {shown}({base.rules_class().__name__})` first, "
            "by running its cell or importing its module"
        )
    return rules


def _read(saved: Field, kind: type[Game]) -> Game:
    rules, has_class = engine(game := object.__new__(kind)), _has(saved, "class", 2)
    if saved["seed"].value is None:
        saved["seed"].fail("expected a whole number or text, found null")
    with saved["seed"].blame():
        seed = read_seed(saved["seed"].value)
    with saved["chance"].blame():
        rng_state = require_int(int(saved["chance"].text()[:20], 16), "the generator's state", 0, MASK)
    goal = read_goal(saved["goal"]) if _has(saved, "goal", 3) else None
    options = plain.read(saved["options"]) if has_class else {}
    with (saved if goal is None else saved["goal"]).blame():
        rules.begin(seed, rng_state, goal, options)
    rules.restore_goal(saved)
    game.score = saved["score"].number() if has_class else saved["score"].integer()
    game.moves_made = saved["moves_made"].integer()
    if saved["end_reason"].value is not None:
        rules.end(saved["end_reason"].one_of(game.end_reasons))
    elif moves_left(game) == 0:
        saved["end_reason"].fail("it is null, but the goal's moves are used up")
    if has_class and saved["state"].value is None and rules.saves_all_state:
        return _dealt(saved, game)
    if has_class:
        state = plain.read(saved["state"], rules.random)
        if taken := [name for name in state if name.startswith("__") or name in vars(game) or rules.is_ours(name)]:
            saved["state"].fail(f"{short_repr(taken[0])} is not a name that a game's own state can have")
        vars(game).update(state)
    rules.restore(saved)
    return game


def _dealt(saved: Field, blank: Game) -> Game:
    """The game that the class deals now, which must agree with all that the document has."""
    kind: Any = type(blank)
    with saved["state"].blame(Exception), muted():
        game: Game = new_game(kind, blank.seed, **engine(blank).options)
    if engine(game).fields() != engine(blank).fields():
        saved["state"].fail(f"it is left to {kind.__name__}.setup(), which now deals another game")
    return game
