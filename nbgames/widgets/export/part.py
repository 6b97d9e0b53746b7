"""The part of a replay that a page shows: which moves, and which positions get a picture."""

from typing import Any, NamedTuple

from nbgames.history.gif import spread
from nbgames.history.replay import Replay, record_of
from nbgames.rules.engine import engine
from nbgames.rules.errors import require_int, short_repr

MAX_MOVES = 2000
MAX_TICKS = 400  # pictures between the moves of a game that a clock moves on


class Part(NamedTuple):
    """`starts` has the position in which each of the `moves` began, and `positions` has those among others."""

    moves: range
    starts: list[int]
    positions: list[int]


def choose_part(replay: Replay, start: Any, stop: Any) -> Part:
    """The moves of `replay.moves[start:stop]`, or a `ValueError` if those are none or too many."""
    count, steps = len(replay.moves), record_of(replay).steps
    moves = range(count)[require_int(start, "start") : None if stop is None else require_int(stop, "stop")]
    if count and not moves:
        raise ValueError(f"start={short_repr(start)} and stop={short_repr(stop)} leave none of the {count:,} moves")
    if len(moves) > MAX_MOVES:
        raise ValueError(
            f"a page holds at most {MAX_MOVES:,} moves, not {len(moves):,}; choose a part, such as the last moves with "
            f"to_html(path, start=-{MAX_MOVES}) or the first with to_html(path, stop={MAX_MOVES})"
        )
    starts = [replay.moves.span(index)[0] for index in moves]
    last = len(steps) if moves.stop == count else replay.moves.span(moves[-1])[1]
    positions = {*(starts or [0]), last}
    if engine(replay[0]).ticks_follow_move:
        first = starts[0] if moves.start else 0
        ticks = [index + 1 for index in range(first, last) if steps[index].ms and index + 1 not in positions]
        positions |= {first, *spread(ticks, MAX_TICKS)}
    return Part(moves, starts, sorted(positions))
