"""Playing a user's class at random, to find the mistakes that break undo, replays and agents."""

import difflib
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from nbgames import registry
from nbgames.rules import plain
from nbgames.rules.chance import Rng, global_chance
from nbgames.rules.dealing import kept_options
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.game import Game
from nbgames.rules.own.cells import Face
from nbgames.rules.own.shared import SharedData
from nbgames.rules.own.solver import hinted_turns
from nbgames.rules.own.targets import by_move, unplayable
from nbgames.rules.turns import Turn
from nbgames.running import muted

T = TypeVar("T")

GAMES, TURNS = 6, 150
BOARD_CHARACTERS = 30_000  # looked at in one game, so that a large grid gets shorter games
SHAPE_CHARACTERS = 5  # what a shape of an author's `draw` counts for
SAMPLED_TURNS = 3  # an author's `sample_hidden` may be slow

_ELSEWHERE = "is something kept outside its attributes, in a global variable or in a list on the class?"
_UNREPEATABLE = f"{_ELSEWHERE} Or does chance come from anywhere but self.random?"


def check_game(rules: type[Game], **options: Any) -> None:
    """Play a few games at random, and raise an error that says what is wrong, if anything is.

    It finds state that cannot be saved, chance from the global `random`, a method that should only look but changes
    the game, a `sample_hidden` that changes what a player sees, a `hint_moves` that loses, and a bad move, target or
    colour.
    An error in your own method comes with the seed and the moves that led to it.

    Args:
        rules: The class, such as `LightsOut`.
        **options: Its arguments other than the seed.
    """
    rules = registry.find(rules).rules_class()
    options, trial = kept_options(rules, options), _Trial(rules.__name__)
    for seed in range(GAMES):
        try:
            with muted():
                trial.play(rules, seed, options)
        except Exception as error:
            moves = [move for move in trial.turns if move is not None]
            error.add_note(f"check_game found this in {trial.name}(seed={seed}), after the moves {moves}.")
            raise
    if not trial.began:
        raise ValueError(f"every {trial.name} is over before its first move; does actions() return any?")
    if trial.redealt and not any(trial.redealt):
        raise ValueError(f"{trial.name}.sample_hidden() never deals anything anew, so agents would see what is hidden")
    if fault := unplayable(trial.name, trial.drawn_moves, trial.legal_moves):
        raise ValueError(fault)
    _warn_of_misspelt_colors(trial.name, trial.labels)


class _Trial:
    def __init__(self, name: str) -> None:
        self.name = name
        self.turns: list[Any] = []  # `None` where there was no move to make before the tick
        self.labels: set[str] = set()
        self.redealt: list[bool] = []  # for each of an author's samples, whether it differs from the true game
        self.drawn_moves: set[Any] = set()  # those that were given to shapes
        self.legal_moves: set[Any] = set()
        self.began = False

    def play(self, rules: type[Game], seed: int, options: dict[str, Any]) -> None:
        self.turns, chooser = [], Rng.from_seed(f"check:{seed}")
        deal: Callable[[], Game] = partial(rules, seed, **options)
        shared = SharedData(rules)
        game = self._watched("setup()", deal)
        if game.seed != seed:
            raise ValueError(f"{self.name} loses its seed: an __init__ must take it first, and self.seed must stay")
        self._look(game)
        if deal() != game:
            raise ValueError(f"{self.name}.setup() sets up two different games from one seed; {_UNREPEATABLE}")
        if seed == 0 and game.end_reason is None and registry.find(rules).has_solver:  # a solver may be slow
            self._check_solver(game)
        size = len(engine(game).board_text()) + SHAPE_CHARACTERS * len(game.view().get("shapes", ()))
        most = max(1, min(TURNS, BOARD_CHARACTERS // size))
        while game.end_reason is None and len(self.turns) < most:
            self.turns.append(chooser.choice(engine(game).whole_moves() or [None]))
            self._take_turn(game, self.turns[-1])
            self._look(game)
        shared.check("act")
        self.began |= bool(self.turns)
        if not self._leads_to(deal(), game):
            raise ValueError(f"the same seed and moves lead to two different games of {self.name}; {_UNREPEATABLE}")

    def _watched(self, method: str, call: Callable[[], T]) -> T:
        before, result = global_chance(), call()
        if global_chance() != before:
            raise ValueError(
                f"{self.name}.{method} draws from the global `random`, so a seed cannot deal the same game again; "
                "in a GridGame use self.random, as in self.random.choice(...)"
            )
        return result

    def _check_solver(self, game: Game) -> None:
        if not self._watched("hint_moves()", lambda: list(hinted_turns(game))):
            message = f"{self.name}.hint_moves() finds no win from the first position; is a `return` missing?"
            warnings.warn(message, stacklevel=4)

    def _look(self, game: Game) -> None:
        """Check all that should only read the game."""
        rules = engine(game)
        if faults := plain.write(rules.state(), rules.random)[1]:
            raise ValueError(
                f"{self.name} cannot be saved: {faults[0]}. It can be played, but its progress is not kept"
            )
        if (game.status == "playing") != (game.end_reason is None):
            raise ValueError(f"{self.name} sets self.status, which does not end a game")
        rules.find_mistakes()
        looks: dict[str, Callable[[], Any]] = {
            "actions()": game.legal_actions,
            "cell(), draw() or caption()": game.view,
        }
        for method, look in looks.items():
            if (seen := self._watched(method, look)) != look():
                raise ValueError(f"{self.name}.{method} answers differently when it is asked again; {_ELSEWHERE}")
        self.labels.update(face.label for row in seen.get("cells", ()) for face in row if _is_only_text(face))
        self.drawn_moves.update(by_move(seen))
        self.legal_moves.update(seen.get("actions", ()))
        game.to_json()  # which reads the text back

    def _take_turn(self, game: Game, move: Any) -> None:
        before, seen = game.copy(), game.view()
        if move is not None:
            engine(game.copy()).target(move)
        self._watched("apply() or tick()", lambda: Turn(move).play(game))
        if before.view() != seen:
            raise ValueError(f"a move in one {self.name} changes its copies too, so undo cannot work; {_ELSEWHERE}")
        if len(self.turns) <= SAMPLED_TURNS:
            sample, hidden = engine(before.sample_hidden(f"check:{len(self.turns)}")), engine(before).hidden_names()
            if hidden and sample.state().keys() >= set(hidden):
                self.redealt.append(sample.full_key() != engine(before).full_key())

    def _leads_to(self, game: Game, end: Game) -> bool:
        try:
            for move in self.turns:
                Turn(move).play(game)
        except IllegalActionError:
            return False
        return game == end


def _is_only_text(face: Any) -> bool:
    return isinstance(face, Face) and not face.color


def _warn_of_misspelt_colors(name: str, labels: set[str]) -> None:
    from PIL import ImageColor

    for label in sorted(label for label in labels if len(label) > 3 and label.islower()):
        if close := difflib.get_close_matches(label, ImageColor.colormap, 1, 0.82):
            warnings.warn(f"{name}.cell() shows {label!r} as a label; is the colour {close[0]!r} meant?", stacklevel=3)
