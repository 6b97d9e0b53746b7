"""What Hint points at: a winning line where there still is one, and else the built-in agent's move."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from nbgames import registry
from nbgames.agents import general
from nbgames.agents.baseline import best
from nbgames.agents.goals import DEEPEST
from nbgames.agents.solver import SolverHints
from nbgames.agents.valuing import judge_of
from nbgames.puzzles.generating import planted_line
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import IllegalActionError
from nbgames.rules.game import Game
from nbgames.rules.goals import parts


class Hints:
    """Finds the hints of one session. Towards a goal it may look at what is hidden from the player.

    Attributes:
        dead_end: The last hint looked for a win that had to be near, and found none.
        is_guess: The last hint was the general player's, which had found no sure win, or the search took too long.
        note: Why the last hint is a good move, in a game for several players.
    """

    def __init__(self) -> None:
        self._taught: Sequence[Action] | None = None
        self._found: Sequence[Action] = ()
        self._adviser, self._solver = general.Adviser(), SolverHints()
        self.dead_end = self.is_guess = False
        self.note = ""

    def teach(self, solution: Sequence[Action]) -> None:
        """The game is a puzzle, and this wins it, unless it is empty."""
        self._taught = solution

    def move(self, game: Game, past: Callable[[], Iterable[Game]] = tuple) -> Action:
        """The move to point at. `past` gives the positions that this game has been in."""
        return engine(game).on_copies(partial(self._move, game, past))

    def _move(self, game: Game, past: Callable[[], Iterable[Game]]) -> Action:
        self.dead_end = self.is_guess = False
        self.note = ""
        entry = registry.find(type(game))
        if entry.has_solver and (solved := self._solver.move(game)) is not None:
            return solved
        engine(game).require_sampling()
        has_target = bool(parts(game)) or self._taught is not None
        known = (rest for rest in self._known(game) if _wins(game, rest))
        if has_target and (line := next(known, None) or _search(game)):
            self._found = line
            return line[0]
        action: Action
        if engine(game).players:
            advice = general.patiently(game, partial(_with_note, game))
            action, self.note = advice or (general.guess(game), "")
            self.is_guess = advice is None
        elif entry.solver is None:
            action, self.is_guess = self._adviser.advise(game, past)
        else:
            self.dead_end = has_target and engine(game).is_decided(DEEPEST)
            action = best(type(game))(game.sample_hidden(0))
        return action

    def _known(self, game: Game) -> Iterator[Sequence[Action]]:
        """The ends of the lines that have won before. Following one keeps a later search from changing its mind."""
        yield from (self._found, self._found[1:])
        for line in (self._taught or (), planted_line(game)):
            # A hold is a move of the line that `moves_made` does not count.
            yield from (line[game.moves_made + holds :] for holds in range(list(line).count("hold") + 1))


def _with_note(game: Game) -> tuple[Action, str]:
    judge = judge_of(game)
    return judge.choice, judge.note()


def _wins(game: Game, line: Sequence[Action]) -> bool:
    """Whether each of these actions is a whole move, and the last of them wins."""
    with suppress(IllegalActionError):
        for action in line:
            before, game = game, engine(game).after(action)
            if game.moves_made != before.moves_made + 1 and not engine(game).has_swapped(before):
                return False
        return game.status == "won"
    return False


def _search(game: Game) -> Sequence[Action] | None:
    solver = registry.find(type(game)).solver
    return None if solver is None else registry.load(solver)(game, peek=True)
