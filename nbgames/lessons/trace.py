"""The record of a student's own search."""

from collections.abc import Hashable
from typing import Any

from nbgames.pictures.tree import Node
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.game import Game
from nbgames.rules.notes import encodable

MAX_NODES = 20_000
MAX_NOTE = 200  # characters


def _key(game: Game) -> Hashable:
    """An author's `key` may leave out whose turn it is."""
    return engine(game).key(), engine(game).player


class SearchTrace:
    """Keeps the positions that a search visits. Shown in a cell, it steps through them beside the growing tree.

    It keeps the first 20,000, and only counts the rest. `len(trace)` is the number of all visits. In a `BoardGame`
    it says who is to move, and counts the ties and each player's wins.
    """

    def __init__(self) -> None:
        self._nodes: list[Node] = []
        self._visits = 0
        self._by_key: dict[Hashable, int] = {}  # the latest node of each position
        self._by_identity: dict[int, tuple[int, Game]] = {}  # it holds the game, so that no other gets its id
        self._view: Any = None

    def visit(self, game: Game, parent: Game | int | None = None, note: object = "") -> int:
        """Add a node with a copy of this rules game, and return its number, from 1.

        Args:
            game: The position that the search has come to.
            parent: Where it came from: a game that was visited, or the number that `visit` returned for it. A
                search that makes and unmakes moves on one game must give the number.
            note: What to show with the node, such as the move or its value. Up to 200 characters are kept.
        """
        if not isinstance(game, Game):
            raise TypeError(f"visit takes a rules game, such as a widget's snapshot(), not {short_repr(game)}")
        if len(self._nodes) < MAX_NODES:
            self._keep(game, self._number_of(parent), "" if note is None else str(note))
        self._visits += 1
        if self._view is not None:
            self._view.follow(self._visits)
        return self._visits

    def _keep(self, game: Game, parent: int, note: str) -> None:
        key, number = _key(game), len(self._nodes) + 1
        text = note if len(note) <= MAX_NOTE else note[: MAX_NOTE - 1] + "…"
        self._nodes.append(Node(game.copy(), parent, encodable(text), key in self._by_key))
        self._by_key[key], self._by_identity[id(game)] = number, (number, game)

    def _number_of(self, parent: Any) -> int:
        if parent is None:
            return 0
        if not isinstance(parent, Game):
            number = require_int(parent, "a parent that is no rules game")
            if not 1 <= number <= self._visits:
                raise ValueError(f"no visit to this trace has returned {short_repr(number)}; a root's parent is None")
            return number
        number, _ = self._by_identity.get(id(parent), (0, None))
        if not number or _key(self._nodes[number - 1].game) != _key(parent):  # a copy, or played on since
            number = self._by_key.get(_key(parent), number)
        if not number:
            raise ValueError("the parent has not been visited; begin with trace.visit(start), before its children")
        return number

    def __len__(self) -> int:
        return self._visits

    def __bool__(self) -> bool:
        return True  # `if trace:` asks whether a search was given one

    def __repr__(self) -> str:
        kept = f", of which the first {len(self._nodes):,} are kept" if self._visits > len(self._nodes) else ""
        return f"<SearchTrace: {self._visits:,} node{'s' * (self._visits != 1)}{kept}>"

    @property
    def widget(self) -> Any:
        """The view that a cell shows, to put into a box."""
        from nbgames.widgets.trace import TraceView

        if self._view is None or self._view.comm is None:
            self._view = TraceView(self._nodes, self._visits, self.__repr__)
        return self._view

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self.widget._repr_mimebundle_(**kwargs)
