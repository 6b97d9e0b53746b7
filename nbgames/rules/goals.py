"""Goals, which make any of the five games one that can be won."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, ClassVar, NamedTuple

from nbgames.rules.errors import require_int, short_repr
from nbgames.rules.events import Event
from nbgames.rules.fields import Field
from nbgames.rules.game import Default, Game

REACHED, OUT_OF_MOVES = "goal_reached", "out_of_moves"
MAX_MOVES, MAX_TARGET = 1_000_000, 10**15
PIECES_IN_VIEW = 24


@dataclass(frozen=True, repr=False)
class Goal:
    """What wins a game. Give it to any of the five as `goal=`.

    Reaching all that it names wins (`"goal_reached"`), even with the last move. With a goal, the `pieces` that you
    give a game, and the covered tiles of a Felt Mahjong `board`, are open to the player.

    Args:
        clear: Leave nothing in the well, on the board or on the table.
        score: Have at least so many points.
        lines: Clear at least so many rows, in BlockDrop 3D or Tetris.
        words: Spell at least so many words, in Falling Letters.
        moves: Using up so many whole moves first loses (`"out_of_moves"`). Alone, it is only a limit.
    """

    clear: bool = False
    score: int | None = None
    lines: int | None = None
    words: int | None = None
    moves: int | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.clear, bool) and getattr(self.clear, "dtype", None) != "bool":
            raise TypeError(f"a goal's clear must be True or False, not {short_repr(self.clear)}")
        object.__setattr__(self, "clear", bool(self.clear))
        for name in ("score", "lines", "words", "moves"):
            if (value := getattr(self, name)) is not None:
                most = MAX_MOVES if name == "moves" else MAX_TARGET
                object.__setattr__(self, name, require_int(value, f"a goal's {name}", 1, most))
        if not named(self):
            raise ValueError("this goal names nothing; give clear, score, lines, words or moves, as in Goal(lines=4)")

    def __repr__(self) -> str:
        return f"Goal({', '.join(f'{name}={value}' for name, value in named(self).items())})"


def named(goal: Goal) -> dict[str, Any]:
    return {name: value for name, value in vars(goal).items() if value}


class Part(NamedTuple):
    """One thing to reach. For `"clear"`, `have` is what still lies there and `need` is 0."""

    name: str
    have: int
    need: int

    @property
    def missing(self) -> int:
        return self.have if self.name == "clear" else max(0, self.need - self.have)


class Endings:
    """A class's `end_reasons`, to which a game with a goal adds its own."""

    def __init__(self, *reasons: str) -> None:
        self._reasons = reasons

    def __get__(self, game: "GoalGame | None", owner: type) -> tuple[str, ...]:
        return self._reasons if game is None else tuple(dict.fromkeys(self._reasons + game._goal_endings()))


class _GoalAttribute:
    """A goal is fixed when the game is made. A user's subclass may keep something else under its name."""

    def __get__(self, game: "GoalGame | None", owner: type) -> Any:
        return self if game is None else vars(game).get("goal", game._given_goal)

    def __set__(self, game: "GoalGame", value: Any) -> None:
        if isinstance(value, Goal) or not game._by_user:
            raise AttributeError(f"a goal is given when the game is made: {type(game).__name__}(goal=...)")
        vars(game)["goal"] = value


class GoalGame(Game):
    """What the five games share.

    Attributes:
        goal: The `Goal` that wins this game, or `None`.
    """

    goal: Any = _GoalAttribute()
    how_to_play = Default(lambda game: game._goal_rule() + game._text_class(game).how_to_play())
    _given_goal: Goal | None
    _goal_words: ClassVar[Mapping[str, str]]  # how each part that the game has is put, with {} for its number
    _move_word: ClassVar[str]

    def key(self) -> Hashable:
        if self._given_goal is None:
            return super().key()
        return super().key(), tuple(missing(self).items()), moves_left(self), self._open_part()

    def describe(self) -> str:
        return "\n".join([*goal_lines(self), super().describe()])

    def __str__(self) -> str:
        return "\n".join([super().__str__(), *goal_lines(self)])

    def _take_goal(self, goal: Goal | None, pieces: Sequence[Any] = ()) -> None:
        if goal is not None and not isinstance(goal, Goal):
            raise TypeError(f"goal must be a Goal, such as rules.Goal(score=500, moves=10), not {short_repr(goal)}")
        has = [*self._goal_words, "moves"]
        if goal is not None and (lacking := named(goal).keys() - has):
            raise ValueError(f"{self.name} has no {min(lacking)} for a goal to count; it has {', '.join(has)}")
        self._given_goal, self._first_pieces = goal, pieces if goal else ()

    def _restore_goal(self, saved: Field) -> None:
        self._take_goal(None)
        if saved["version"].value < 3:
            return
        with saved["goal"].blame():
            self._take_goal(Goal(**{field.name: saved["goal"][field.name].value for field in fields(Goal)}))
        if saved["end_reason"].value is None and moves_left(self) == 0:
            saved["end_reason"].fail("it is null, but the goal's moves are used up")

    def _dump_goal(self) -> dict[str, Any]:
        return {} if self._given_goal is None else {"goal": asdict(self._given_goal)}

    def _goal_endings(self) -> tuple[str, ...]:
        return () if self._given_goal is None else (REACHED, OUT_OF_MOVES)

    def _judge(self, ending: str | None = None, settled: bool = True) -> list[Event]:
        """End the game if its goal says so, or else by `ending`. Only a move that has `settled` can clear a board."""
        if self._given_goal is not None:
            asked = parts(self)
            if asked and not any(part.missing for part in asked) and (settled or not self._given_goal.clear):
                ending = REACHED
            elif ending is None and moves_left(self) == 0:
                ending = OUT_OF_MOVES
        return [self._end(ending)] if ending else []

    def _goal_view(self) -> dict[str, Any]:
        """What a goal adds to `view`."""
        if self._given_goal is None:
            return {}
        left, pieces = moves_left(self), self._pieces_to_come()
        pieces = pieces if left is None else pieces[: max(0, left - 1)]
        shown = {
            "text": self._goal_text(),
            "parts": [list(part) for part in parts(self)],
            "moves_left": left,
            "move_word": self._move_word,
            "pieces": [self._piece_view(piece) for piece in pieces[:PIECES_IN_VIEW]],
            "more_pieces": max(0, len(pieces) - PIECES_IN_VIEW),
        }
        return {"goal": shown}

    def _goal_rule(self) -> str:
        return "" if self._given_goal is None else f"Your goal comes before all else: {self._goal_text()}.\n"

    def _goal_text(self) -> str:
        asked = [
            self._goal_words[part.name].format(f"{part.need:,}").replace("(s)", "s" * (part.need != 1))
            for part in parts(self)
        ]
        text = " and ".join(asked) or "score all you can"
        if moves := self._given_goal and self._given_goal.moves:
            text += f" with {moves:,} {self._move_word}{'s' * (moves != 1)}"
        return text[0].upper() + text[1:]

    @abstractmethod
    def _goal_figure(self, part: str) -> int:
        """How things stand for a part of a goal other than the score."""

    def _open_part(self) -> Hashable:
        """What the goal has opened to the player."""
        return None

    def _pieces_to_come(self) -> Sequence[Any]:
        """Those that the player knows of, after the ones in play."""
        return ()

    def _piece_view(self, piece: Any) -> dict[str, Any]:
        """Its `name`, and its `cells` from its own top left corner."""
        raise NotImplementedError


def goal_of(game: Game) -> Goal | None:
    return game._given_goal if isinstance(game, GoalGame) else None


def parts(game: Game) -> list[Part]:
    """What a game's goal asks to be reached, and how things stand."""
    if not isinstance(game, GoalGame) or (goal := game._given_goal) is None:
        return []
    return [
        Part(name, game.score if name == "score" else game._goal_figure(name), 0 if name == "clear" else need)
        for name in game._goal_words
        if (need := getattr(goal, name))
    ]


def missing(game: Game) -> dict[str, int]:
    """What is still to be done for each part of a game's goal."""
    return {part.name: part.missing for part in parts(game)}


def moves_left(game: Game) -> int | None:
    goal = goal_of(game)
    return None if goal is None or goal.moves is None else max(0, goal.moves - game.moves_made)


def goal_view(game: Game) -> dict[str, Any] | None:
    """`game.view()["goal"]` alone, or `None` with no goal."""
    return game._goal_view().get("goal") if isinstance(game, GoalGame) else None


def first_pieces(game: Game) -> Sequence[Any]:
    """The `pieces` that a game with a goal was made with. A saved game does not know them."""
    return game._first_pieces if isinstance(game, GoalGame) else ()


def can_be_won(game: Game) -> bool:
    return bool(parts(game)) or not {"cleared", "won"}.isdisjoint(game.end_reasons)


def figures(view: Mapping[str, Any]) -> list[str]:
    """A goal's progress in a few words for each part, from `goal_view`."""
    told = [
        f"{have:,} to clear" if name == "clear" else f"{name} {have:,}/{need:,}" for name, have, need in view["parts"]
    ]
    left = view["moves_left"]
    return told if left is None else [*told, f"{left:,} {view['move_word']}{'s' * (left != 1)} left"]


def pieces_text(view: Mapping[str, Any]) -> str:
    names = [piece["name"] for piece in view["pieces"]] + [f"{view['more_pieces']:,} more"] * (view["more_pieces"] > 0)
    return f"Then come: {', '.join(names)}." if names else ""


def goal_lines(game: Game) -> list[str]:
    """A game's goal as text, if it has one."""
    if (view := goal_view(game)) is None:
        return []
    lines = [f"Goal: {view['text']}. Now: {', '.join(figures(view))}."]
    return lines + [pieces_text(view)] * (bool(view["pieces"]) and game.end_reason is None)
