"""Goals, which make any game one that can be won, and how a game stands with its goal."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from nbgames.rules.errors import require_bool, require_int, short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game

REACHED, OUT_OF_MOVES = "goal_reached", "out_of_moves"
MAX_MOVES, MAX_TARGET = 1_000_000, 10**15
PIECES_IN_VIEW = 24


@dataclass(frozen=True, repr=False)
class Goal:
    """What wins a game. Give it to any game as `goal=`. In a game of your own it may name `score` and `moves`.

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
        object.__setattr__(self, "clear", require_bool(self.clear, "a goal's clear"))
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

    def __get__(self, game: Game | None, owner: type) -> tuple[str, ...]:
        return self._reasons if game is None else tuple(dict.fromkeys(self._reasons + _engine(game).further_endings()))


def check_goal(goal: Any, name: str, counted: Collection[str]) -> None:
    """Refuse what is no goal for the game of this name, which can count these things beside its moves."""
    if goal is not None and not isinstance(goal, Goal):
        raise TypeError(f"goal must be a Goal, such as rules.Goal(score=500, moves=10), not {short_repr(goal)}")
    has = [*counted, "moves"]
    if goal is not None and (lacking := named(goal).keys() - has):
        raise ValueError(f"{name} has no {min(lacking)} for a goal to count; it has {', '.join(has)}")


def read_goal(saved: Field) -> Goal:
    with saved.blame():
        return Goal(**{field.name: saved[field.name].value for field in fields(Goal)})


def _engine(game: Game) -> Any:
    return game.__engine__(game)  # its module needs this one


def goal_of(game: Game) -> Goal | None:
    goal: Goal | None = _engine(game).goal
    return goal


def parts(game: Game) -> list[Part]:
    """What a game's goal asks to be reached, and how things stand."""
    if (goal := (rules := _engine(game)).goal) is None:
        return []
    return [
        Part(name, game.score if name == "score" else rules.goal_figure(name), 0 if name == "clear" else need)
        for name in rules.goal_words
        if (need := getattr(goal, name))
    ]


def missing(game: Game) -> dict[str, int]:
    """What is still to be done for each part of a game's goal."""
    return {part.name: part.missing for part in parts(game)}


def moves_left(game: Game) -> int | None:
    goal = goal_of(game)
    return None if goal is None or goal.moves is None else max(0, goal.moves - game.moves_made)


def judged(game: Game, ending: str | None, settled: bool = True) -> str | None:
    """How a game ends if its goal says so, and else `ending`. Only a move that has `settled` can clear a board."""
    if (goal := goal_of(game)) is None:
        return ending
    asked = parts(game)
    if asked and not any(part.missing for part in asked) and (settled or not goal.clear):
        return REACHED
    return OUT_OF_MOVES if ending is None and moves_left(game) == 0 else ending


def goal_text(game: Game) -> str:
    rules = _engine(game)
    asked = [
        rules.goal_words[part.name].format(f"{part.need:,}").replace("(s)", "" if part.need == 1 else "s")
        for part in parts(game)
    ]
    text = " and ".join(asked) or "score all you can"
    if moves := rules.goal and rules.goal.moves:
        text += f" with {moves:,} {rules.move_word}{'' if moves == 1 else 's'}"
    return text[0].upper() + text[1:]


def goal_rule(game: Game) -> str:
    """What a goal adds to `how_to_play`."""
    return "" if goal_of(game) is None else f"Your goal comes before all else: {goal_text(game)}.\n"


def goal_view(game: Game) -> dict[str, Any] | None:
    """`game.view()["goal"]` alone, or `None` with no goal."""
    if (rules := _engine(game)).goal is None:
        return None
    left, pieces = moves_left(game), rules.pieces_to_come()
    pieces = pieces if left is None else pieces[: max(0, left - 1 + rules.spare_pieces)]
    return {
        "text": goal_text(game),
        "parts": [list(part) for part in parts(game)],
        "moves_left": left,
        "move_word": rules.move_word,
        "pieces": [rules.piece_view(piece) for piece in pieces[:PIECES_IN_VIEW]],
        "more_pieces": max(0, len(pieces) - PIECES_IN_VIEW),
    }


def first_pieces(game: Game) -> Sequence[Any]:
    """The `pieces` that a game with a goal was made with. A saved game does not know them."""
    pieces: Sequence[Any] = _engine(game).first_pieces
    return pieces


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
