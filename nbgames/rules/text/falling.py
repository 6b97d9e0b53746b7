"""What the games with a falling piece share as text."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from nbgames.rules.errors import IllegalActionError
from nbgames.rules.events import Cell
from nbgames.rules.falling import FallingGame
from nbgames.rules.text.base import grid, sketch
from nbgames.rules.text.verbs import Form, VerbText

G = TypeVar("G", bound=FallingGame)


class FallingText(VerbText[G]):
    @abstractmethod
    def placing(self) -> Form: ...

    @abstractmethod
    def tucking(self) -> Form: ...

    @abstractmethod
    def cells_after(self, turns: int) -> tuple[Cell, ...]:
        """The piece's cells, anywhere, after so many turns."""

    @abstractmethod
    def places(self) -> list[tuple[int, int]]:
        """The turns and the column of each placement."""

    def forms(self) -> list[Form]:
        return [self.placing(), *map(Form, self.game.controls)]

    def readable_forms(self) -> list[Form]:
        return [*self.forms(), self.tucking()]

    def keys(self) -> str:
        return f"Or press one key: {' '.join(f'[{key}]' for key in self.game.controls)}."

    def well(self, settled: list[list[str]], piece: tuple[Cell, ...]) -> str:
        for row, column in piece if self.game.end_reason is None else ():
            if row >= 0:
                settled[row][column] = "@"
        return f"@ is the falling piece. Empty rows are left out.\n{grid(settled)}"

    def poses(self) -> list[str]:
        """A line for each pose that is offered."""
        turns = sorted({turns for turns, _ in self.places()})
        return [f"TURNS {each}: {self._shapes[each]} COLUMN {self._columns(each)}" for each in turns]

    def offered_turns(self, turns: int, column: int) -> int:
        """The turns of the placement that has this shape in this column. It may take fewer than were asked for."""
        places = self.places()
        for each in (turns, *self.alike_turns(turns)):
            if (each, column) in places:
                return each
        raise IllegalActionError(f"with TURNS {turns} the piece can reach COLUMN {self._columns(turns)}, not {column}")

    def alike_turns(self, turns: int) -> list[int]:
        """All turns that give the same shape as these, fewest first."""
        if turns not in self._shapes:
            raise IllegalActionError(f"TURNS must be 0 to 3, not {turns}")
        return [other for other, shape in self._shapes.items() if shape == self._shapes[turns]]

    @cached_property
    def _shapes(self) -> Mapping[int, str]:
        return {turns: sketch(dict.fromkeys(self.cells_after(turns), "@")) for turns in range(4)}

    def _columns(self, turns: int) -> str:
        columns = sorted({column for each, column in self.places() if self._shapes[each] == self._shapes[turns]})
        if len(columns) > 2 and columns[-1] - columns[0] == len(columns) - 1:
            return f"{columns[0]} to {columns[-1]}"
        return ",".join(map(str, columns)) or "none"
