"""What Hint points at: a winning line where there still is one, and else the built-in agent's move."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nbgames import registry
from nbgames.agents.baseline import best
from nbgames.agents.goals import DEEPEST
from nbgames.puzzles.generating import planted_line
from nbgames.rules import LettersGame, MahjongGame
from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.game import Game
from nbgames.rules.goals import moves_left, parts
from nbgames.rules.letters.game import has_gone_wrong


class Hints:
    """Finds the hints of one session. Towards a goal it may look at what is hidden from the player.

    Attributes:
        dead_end: The last hint looked for a win that had to be near, and found none.
    """

    def __init__(self) -> None:
        self._taught: Sequence[Action] | None = None
        self._found: Sequence[Action] = ()
        self.dead_end = False

    def teach(self, solution: Sequence[Action]) -> None:
        """The game is a puzzle, and this wins it, unless it is empty."""
        self._taught = solution

    def move(self, game: Game) -> Action:
        self.dead_end = False
        if parts(game) or self._taught is not None:
            if line := next((rest for rest in self._known(game) if _wins(game, rest)), None) or _search(game):
                self._found = line
                return line[0]
            self.dead_end = _is_decided(game)
        action: Action = best(type(game))(game.sample_hidden(0))
        return action

    def _known(self, game: Game) -> Iterator[Sequence[Action]]:
        """The ends of the lines that have won before. Following one keeps a later search from changing its mind."""
        yield from (self._found, self._found[1:])
        for line in (self._taught or (), planted_line(game)):
            yield line[game.moves_made :]


def _wins(game: Game, line: Sequence[Action]) -> bool:
    """Whether each of these actions is a whole move, and the last of them wins."""
    after = game.copy()
    with suppress(IllegalActionError):
        for action in line:
            after.act(action)
        return after.status == "won" and after.moves_made == game.moves_made + len(line)
    return False


def _is_decided(game: Game) -> bool:
    """Whether finding no line is bad news. A distant goal is only out of the search's sight."""
    if isinstance(game, LettersGame) and game.to_spell:
        return has_gone_wrong(game)
    return isinstance(game, MahjongGame) or 0 < (moves_left(game) or 0) <= DEEPEST


def _search(game: Game) -> Sequence[Action] | None:
    solver = registry.find(type(game)).solver
    return None if solver is None else registry.load(solver)(game, peek=True)
