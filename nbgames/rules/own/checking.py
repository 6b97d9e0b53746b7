"""Playing a user's class at random, to find the mistakes that break undo, replays and agents."""

import difflib
import warnings
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.chance import Chance, global_chance
from nbgames.rules.errors import short_repr
from nbgames.rules.falling import FallingGame
from nbgames.rules.game import Game, from_json, kept_options
from nbgames.rules.own.game import GridGame
from nbgames.rules.own.turns import all_moves, wait_after_move
from nbgames.rules.saving import comparable

T = TypeVar("T")

GAMES, TURNS = 6, 150
CELL_VISITS = 15_000  # in one game, so that a large grid gets shorter games

_ELSEWHERE = "is something kept outside its attributes, in a global variable or in a list on the class?"
_UNREPEATABLE = f"{_ELSEWHERE} Or does chance come from anywhere but self.random?"


def check_game(rules: type[Game], **options: Any) -> None:
    """Play a few games at random, and raise an error that says what is wrong, if anything is.

    It finds state that cannot be saved, chance from the global `random`, a method that should only look but changes
    the game, and a bad move or colour. An error in your own method comes with the seed and the moves that led to it.

    Args:
        rules: The class, such as `LightsOut`.
        **options: Its arguments other than the seed.
    """
    rules = registry.find(rules).rules_class()
    options, trial = kept_options(rules, options), _Trial(rules.__name__)
    for seed in range(GAMES):
        try:
            trial.play(rules, seed, options)
        except Exception as error:
            moves = [move for move in trial.turns if move is not None]
            error.add_note(f"check_game found this in {trial.name}(seed={seed}), after the moves {moves}.")
            raise
    if not trial.began:
        raise ValueError(f"every {trial.name} is over before its first move; does actions() return any?")
    _warn_of_misspelt_colors(trial.name, trial.labels)


class _Trial:
    def __init__(self, name: str) -> None:
        self.name = name
        self.turns: list[Any] = []  # `None` where there was no move to make before the tick
        self.labels: set[str] = set()
        self.began = False

    def play(self, rules: type[Game], seed: int, options: dict[str, Any]) -> None:
        self.turns, chooser = [], Chance.from_seed(f"check:{seed}")
        deal: Callable[[], Game] = partial(rules, seed, **options)
        constants = _class_data(rules)
        game = self._watched("setup()", deal)
        if game.seed != seed:
            raise ValueError(f"{self.name} loses its seed: an __init__ must take it first, and self.seed must stay")
        self._look(game)
        self._check_constants(rules, constants)
        if deal() != game:
            raise ValueError(f"{self.name}.setup() sets up two different games from one seed; {_UNREPEATABLE}")
        cells = game.rows * game.columns if isinstance(game, GridGame) else 500
        while game.end_reason is None and len(self.turns) < min(TURNS, CELL_VISITS // cells):
            moves = game.placements() if isinstance(game, FallingGame) else game.legal_actions()
            self.turns.append(chooser.choice(moves or [None]))
            self._take_turn(game, self.turns[-1])
            self._look(game)
        self._check_constants(rules, constants)
        self.began |= bool(self.turns)
        if not self._leads_to(deal(), game):
            raise ValueError(f"the same seed and moves lead to two different games of {self.name}; {_UNREPEATABLE}")

    def _check_constants(self, rules: type, before: dict[str, Any]) -> None:
        if changed := [name for name, value in _class_data(rules).items() if value != before.get(name)]:
            raise ValueError(
                f"playing changes {self.name}.{changed[0]}, which is on the class and so is shared by all its "
                "games and their copies; make a new one in setup()"
            )

    def _watched(self, method: str, call: Callable[[], T]) -> T:
        before, result = global_chance(), call()
        if global_chance() != before:
            raise ValueError(
                f"{self.name}.{method} draws from the global `random`, so a seed cannot deal the same game again; "
                "in a GridGame use self.random, as in self.random.choice(...)"
            )
        return result

    def _look(self, game: Game) -> None:
        """Check all that should only read the game."""
        if faults := plain.write(game._added())[1]:
            raise ValueError(f"{self.name} cannot be saved: {faults[0]}")
        before, saved = comparable(game), game.to_json()
        if (game.status == "playing") != (game.end_reason is None):
            raise ValueError(f"{self.name} sets self.status, which does not end a game")
        looks: dict[str, Callable[[], Any]] = {"actions()": game.legal_actions, "cell() or draw()": game.view}
        for method, look in looks.items():
            seen = self._watched(method, look)
            if comparable(game) != before:
                raise ValueError(f"{self.name}.{method} changes the game, but it must only look")
            if look() != seen:
                raise ValueError(f"{self.name}.{method} answers differently when it is asked again; {_ELSEWHERE}")
        if isinstance(game, GridGame):
            self._look_at_grid(game, seen)
        if registry.defined(self.name) is type(game) and from_json(saved) != game:
            raise ValueError(f"a saved {self.name} does not read back as the same game")

    def _look_at_grid(self, game: GridGame, view: dict[str, Any]) -> None:
        self.labels.update(face.label for row in view["cells"] for face in row if face and not face.color)
        if game.end_reason is None and any(vars(game).get(name) is True for name in ("win", "lose")):
            raise ValueError(f"{self.name} sets self.win or self.lose, but must call it to end the game: self.win()")
        for name, rows in vars(game).items():
            if _shares_rows(rows, game):
                raise ValueError(
                    f"rows of {self.name}'s self.{name} are one and the same list, as `[row] * n` makes them; "
                    "write [[0] * columns for _ in range(rows)]"
                )
        declared = "all_actions" in vars(game) or type(game).all_actions is not GridGame.all_actions
        if declared and (missing := set(view["actions"]).difference(all_moves(game))):
            raise ValueError(f"{self.name}.all_actions lacks the legal move {short_repr(missing.pop())}")

    def _take_turn(self, game: Game, move: Any) -> None:
        before, seen = game.copy(), game.view()
        if move is not None:
            self._watched("apply()" if isinstance(game, GridGame) else "act()", lambda: game.act(move))
        self._watched("tick()", lambda: game.advance(wait_after_move(game)))
        if before.view() != seen:
            raise ValueError(f"a move in one {self.name} changes its copies too, so undo cannot work; {_ELSEWHERE}")

    def _leads_to(self, game: Game, end: Game) -> bool:
        for move in self.turns:
            if move is not None:
                if isinstance(game, GridGame) and move not in game.legal_actions():
                    return False
                game.act(move)
            game.advance(wait_after_move(game))
        return game == end


def _class_data(rules: type) -> dict[str, Any]:
    classes = (vars(cls) for cls in rules.__mro__ if not cls.__module__.startswith("nbgames."))
    return {
        name: plain.comparable(value)
        for data in classes
        for name, value in data.items()
        if plain.is_container(value) and name[:2] != "__"
    }


def _shares_rows(rows: Any, game: GridGame) -> bool:
    """Whether this looks like a board, and has one list for two rows side by side."""
    if (
        type(rows) is not list
        or len(rows) < game.rows
        or not all(type(row) is list and len(row) >= game.columns for row in rows)
    ):
        return False
    return any(row is other for row, other in pairwise(rows))


def _warn_of_misspelt_colors(name: str, labels: set[str]) -> None:
    from PIL import ImageColor

    for label in sorted(label for label in labels if len(label) > 3 and label.islower()):
        if close := difflib.get_close_matches(label, ImageColor.colormap, 1, 0.82):
            warnings.warn(f"{name}.cell() shows {label!r} as a label; is the colour {close[0]!r} meant?", stacklevel=3)
