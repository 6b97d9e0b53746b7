"""One puzzle."""

import hashlib
import json
from collections.abc import Iterable

from nbgames import registry
from nbgames.rules.actions import Action
from nbgames.rules.arguments import at_most
from nbgames.rules.dealing import given_seed, has_dealt_board
from nbgames.rules.decision import action_of
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError, short_repr
from nbgames.rules.game import Game
from nbgames.rules.goals import can_be_won, first_pieces, goal_of
from nbgames.rules.position import own_position, saved_facts

MAX_SOLUTION = 100_000
MAX_TITLE = 200
_DEALT = ("seed", "chance", "piece", "next", "bag", "queue", "given", "practice", "state")


class Puzzle:
    """A rules game that can be won.

    Args:
        game: One of the five with a `goal`, a game of Felt Mahjong or of spelling practice, or a game of your own.
        title: What to call it.
        solution: Actions that win it, which are checked. Hint follows them while they still win.

    Attributes:
        title: As given.
    """

    def __init__(self, game: Game, title: str = "", solution: Iterable[Action] | None = None) -> None:
        if not isinstance(game, Game):
            advice = "; use its snapshot()" if hasattr(game, "snapshot") else ""
            raise TypeError(f"a puzzle is a rules game, such as TetrisGame(goal=...), not {short_repr(game)}{advice}")
        if engine(game).players:
            raise ValueError(f"{type(game).__name__} is a game for several players, but a puzzle is for one")
        if game.end_reason is not None:
            raise ValueError(f"this game is over already ({game.end_reason}), so it is no puzzle")
        if not can_be_won(game):
            raise ValueError(
                f"this {type(game).__name__} cannot be won; give it a goal to reach, such as goal=Goal(score=500)"
            )
        if not isinstance(title, str):
            raise TypeError(f"a puzzle's title is text, not {short_repr(title)}")
        if len(title) > MAX_TITLE:
            raise ValueError(f"a puzzle's title may have at most {MAX_TITLE} characters, not {len(title):,}")
        self._game, self.title = game.copy(), title
        self._solution = None if solution is None else _checked(game.copy(), solution)

    @property
    def game(self) -> Game:
        """The first position, as a new rules game each time."""
        return self._game.copy()

    @property
    def solution(self) -> list[Action] | None:
        """Actions that win, or `None` if none were given."""
        return None if self._solution is None else list(self._solution)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.title, self._game.seed))

    def __repr__(self) -> str:
        goal = goal_of(self._game)
        about = [registry.find(type(self._game)).title, self.title and repr(self.title), repr(goal) if goal else ""]
        return f"<Puzzle: {', '.join(filter(None, about))}>"

    def _repr_png_(self) -> bytes:
        data: bytes = registry.load(registry.TO_PNG)(self._game.to_image())
        return data


def _checked(game: Game, solution: Iterable[Action]) -> tuple[Action, ...]:
    if isinstance(solution, str) or not isinstance(solution, Iterable):
        raise TypeError(f'a solution is a list of actions, such as ["left", "hard_drop"], not {short_repr(solution)}')
    actions = tuple(map(action_of, at_most(MAX_SOLUTION, solution, "actions")))
    for index, action in enumerate(actions):
        try:
            game.act(action)
        except IllegalActionError as error:
            raise IllegalActionError(f"solution[{index}]: {error}") from None
    if game.status != "won":
        raise ValueError(f"the solution does not win; it leads to this position:\n{game}")
    return actions


def keys_of(puzzle: Puzzle) -> tuple[str, str]:
    """What a file of progress knows a puzzle by, and what one of version 1 did. So they must never change.

    Both are of the saved form of the first position. Where the seed was drawn, what that dealt is left out, since the
    cell draws another each time it is run. They differ for a user's class, whose whole position only the first has.
    """
    game = puzzle._game
    facts = saved_facts(game) | {"board": engine(game).board_text()}
    if given_seed(game) is None:
        facts = {name: fact for name, fact in facts.items() if name not in _DEALT} | {"pieces": first_pieces(game)}
        if has_dealt_board(game):
            del facts["board"]
    position = own_position(game)
    return _digest(facts if position is None else [facts, position]), _digest(facts)


def _digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]
