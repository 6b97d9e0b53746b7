"""Ranking the replays that a class has handed in."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import astuple, fields, replace
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.history import Replay
from nbgames.history.ends import OtherEndError
from nbgames.history.files import PathLike, read_at_most
from nbgames.history.replay import record_of
from nbgames.history.spreadsheet import write_csv
from nbgames.lessons import handins, podium, pupils
from nbgames.lessons.podium import Row
from nbgames.rules import saving
from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.plain import unwrapped

_LONGEST_CAUSE = 160


class _Verdict(NamedTuple):
    """What a file has turned out to be. `moves` is equal for two files only if they hold the same game."""

    problem: str | None
    score: float | None = None
    remark: str = ""
    moves: Hashable = None


class Leaderboard:
    """The `rows` of a round, a remark on each by its name, and notes for the teacher to look into."""

    def __init__(self, start: Game, rows: list[Row], remarks: dict[str, str], notes: list[str]) -> None:
        self.rows = rows
        self._title, self._remarks, self._notes = registry.find(type(start)).title, remarks, notes

    def to_csv(self, path: PathLike) -> None:
        """Write the rows, for a spreadsheet."""
        write_csv(path, [[field.name for field in fields(Row)], *map(astuple, self.rows)])

    def __repr__(self) -> str:
        return podium.text(self._title, self.rows, self._remarks, self._notes)

    def _repr_html_(self) -> str:
        return podium.html(self._title, self.rows, self._remarks, self._notes)


def leaderboard(files: PathLike | Iterable[PathLike], start: Game) -> Leaderboard:
    """Rank replays by the score that their moves lead to. Shown in a cell, the result is a podium.

    Its `rows` have a `name`, a `score`, a `rank` and a `problem`, and its `to_csv(path)` writes them. The best come
    first, and equal scores share a rank. A file with a problem comes last, and its rank is `None`. A problem starts
    with "another start", "another end", "help used", "not recorded", "unreadable" or "another game".

    Args:
        files: A folder or a zip file, which is searched with its subfolders, or paths. The names come from the paths.
        start: The rules game that everybody had to start from, or a widget that started from it.
    """
    first = _first_position(start)
    verdicts = {hand_in: _judge(hand_in, first) for hand_in in handins.find(files)}
    unreadable = [each for each, verdict in verdicts.items() if (verdict.problem or "").startswith("unreadable")]
    strays = [each for each in unreadable if not each.is_meant_as_replay]
    for stray in strays:
        del verdicts[stray]
    titles = [entry.title for entry in (registry.find(type(first)), *registry.GAMES.values())]
    by_name = dict(zip(pupils.names_of(list(verdicts), titles), verdicts.values(), strict=True))
    rows = _ranked([Row(name.shown, verdict.score, None, verdict.problem) for name, verdict in by_name.items()])
    remarks = {name.shown: verdict.remark for name, verdict in by_name.items()}
    return Leaderboard(first, rows, remarks, _notes(by_name, strays))


def _first_position(start: Any) -> Game:
    if isinstance(start, Game):
        return start
    from nbgames.widgets.game import GameWidget

    if isinstance(start, GameWidget):
        return start.replay()[0]
    raise TypeError(
        f'start must be the rules game of the round, such as rules.BananaGame("class 7b"), not {short_repr(start)}'
    )


def _judge(hand_in: handins.HandIn, start: Game) -> _Verdict:
    try:
        with hand_in.open() as file:
            data = read_at_most(file)
        problem = _other_content(data, start)
        return _Verdict(problem) if problem else _judge_replay(Replay.from_json(data), start)
    except OtherEndError as error:
        return _Verdict(f"another end: {_shortened(error.summary)}")
    except Exception as error:  # one bad file never stops the round, and a user's class may raise anything
        return _Verdict(f"unreadable: {_shortened(getattr(error, 'strerror', None) or str(error) or repr(error))}")


def _judge_replay(replay: Replay, start: Game) -> _Verdict:
    problems = filter(None, (_other_start(replay[0], start), _help_used(replay)))
    steps, final = record_of(replay).steps, replay.final
    moves = repr([(step.ms, step.change) for step in steps]) if replay.actions else None
    remark = _remark(final, sum(step.ms for step in steps) if start.due_in is not None else None)
    return _Verdict("; ".join(problems) or None, unwrapped(final.score), remark, moves)


def _shortened(text: str) -> str:
    return pupils.as_text(text if len(text) <= _LONGEST_CAUSE else f"{text[:_LONGEST_CAUSE]}…")


def _other_content(data: bytes, start: Game) -> str | None:
    """What the file holds in place of a replay of this game. Another game's class need not be defined."""
    if not data.strip():
        return "unreadable: the file is empty"
    if data.startswith(b"PK\x03\x04"):
        return "unreadable: it is a zip file or an office document"
    saved = Field.parse(data, "replay")
    if saved["format"].value == saving.FORMAT:
        return "unreadable: it holds one position, not a replay"
    game = saved["start"]
    name = game["class" if "class" in game.names() else "game"].text()
    if name != registry.find(type(start)).name:
        return f"another game: {registry.GAMES[name].title if name in registry.GAMES else _shortened(name)}"
    return None


def _other_start(theirs: Game, start: Game) -> str | None:
    if theirs == start:
        return None
    if theirs.seed != start.seed:
        return f"another start: seed {short_repr(theirs.seed)}, not {short_repr(start.seed)}"
    if theirs.moves_made > start.moves_made:
        return f"another start: it begins after move {theirs.moves_made:,}"
    return "another start: the same seed, but another position or other options"


def _help_used(replay: Replay) -> str | None:
    """A step that sets up a position could bring any score along, so it counts whatever the file claims."""
    counts = replay.assists or {}
    if edits := sum(step.sets_up for step in record_of(replay).steps):
        counts["edit"] = max(edits, counts.get("edit", 0))
    if counts:
        return _shortened("help used: " + ", ".join(f"{kind} ×{count:,}" for kind, count in counts.items()))
    return "not recorded: the file does not say what help was had" if replay.assists is None else None


def _remark(final: Game, ms: int | None) -> str:
    """The game's time gives away a clock that was never running."""
    time = "" if ms is None else f"{ms // 60_000}:{ms // 1000 % 60:02}"
    return ", ".join(filter(None, (time, "unfinished" if final.end_reason is None else "")))


def _ranked(rows: list[Row]) -> list[Row]:
    rows = sorted(rows, key=lambda row: row.name.casefold())
    sound = sorted((row for row in rows if row.problem is None), key=lambda row: -(row.score or 0))
    ranks: dict[float | None, int] = {}
    ranked = [replace(row, rank=ranks.setdefault(row.score, place)) for place, row in enumerate(sound, 1)]
    return ranked + [row for row in rows if row.problem is not None]


def _notes(by_name: dict[pupils.Name, _Verdict], strays: list[handins.HandIn]) -> list[str]:
    sound = {name: verdict for name, verdict in by_name.items() if verdict.problem is None}
    by_pupil = {name.shown: name.pupil for name in sound}
    notes = [f"Perhaps one player: {_listed(names)}." for names in _alike(by_pupil)]
    by_moves = {name.shown: verdict.moves for name, verdict in sound.items() if verdict.moves}
    notes += [f"The very same game: {_listed(names)}." for names in _alike(by_moves)]
    if strays:
        notes.append(f"Passed over: {_listed([pupils.as_text(stray.place.as_posix()) for stray in strays])}.")
    return notes


def _alike(keys: dict[str, Any]) -> list[list[str]]:
    groups = defaultdict(list)
    for name in sorted(keys):
        groups[keys[name]].append(name)
    return [names for names in groups.values() if len(names) > 1]


def _listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
