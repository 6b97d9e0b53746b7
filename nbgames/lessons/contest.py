"""Ranking the replays that a class has handed in."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import astuple, fields, replace
from typing import Any, NamedTuple

from nbgames import registry
from nbgames.agents.handins import finding, pupils
from nbgames.history import Replay
from nbgames.history.ends import OtherEndError
from nbgames.history.files import PathLike, read_at_most
from nbgames.history.record import Garbage
from nbgames.history.replay import record_of
from nbgames.history.spreadsheet import write_csv
from nbgames.lessons import podium
from nbgames.lessons.ranking import By, Line, Row, line_of, ranked, read_by
from nbgames.rules import saving
from nbgames.rules.engine import engine
from nbgames.rules.errors import short_repr
from nbgames.rules.fields import Field
from nbgames.rules.game import Game
from nbgames.rules.goals import can_be_won
from nbgames.rules.plain import unwrapped

_LONGEST_CAUSE = 160


class _Verdict(NamedTuple):
    """What a file has turned out to be: its row, so far with no name. `steps` is equal only for the same game."""

    row: Row
    steps: Hashable = None


class Leaderboard:
    """The `rows` of a round, and notes for the teacher to look into."""

    def __init__(self, start: Game, by: By, rows: list[Row], notes: list[str]) -> None:
        self.rows = rows
        self._title, self._by, self._notes = registry.find(type(start)).title, by, notes
        self._has_clock, self._move_word = start.due_in is not None, engine(start).move_word

    def to_csv(self, path: PathLike) -> None:
        """Write the rows, for a spreadsheet."""
        write_csv(path, [[field.name for field in fields(Row)], *map(astuple, self.rows)])

    def _lines(self) -> list[Line]:
        return [line_of(row, self._by, self._has_clock, self._move_word) for row in self.rows]

    def __repr__(self) -> str:
        return podium.text(self._title, self._lines(), self._by, self._notes)

    def _repr_html_(self) -> str:
        return podium.html(self._title, self._lines(), self._by, self._notes)


def leaderboard(files: PathLike | Iterable[PathLike], start: Game, by: By = "score") -> Leaderboard:
    """Rank replays by where their moves lead. Shown in a cell, the result is a podium.

    Its `rows` have a `name`, a `score`, a `rank`, a `problem`, the game's `status`, the `moves` made and the game's
    time in `ms`, and its `to_csv(path)` writes them. The best come first, and equal results share a rank. A file with a
    problem comes last, and its rank is `None`. A problem starts with "another start", "another end", "help used",
    "not recorded", "not timed", "unreadable" or "another game".

    Args:
        files: A folder or a zip file, which is searched with its subfolders, or paths. The names come from the paths.
        start: The rules game that everybody had to start from, or a widget that started from it.
        by: `"score"`, `"time"` or `"moves"`. The last two rank the winners first, by the least time or the fewest
            moves, and then the others by score. A win that took no time is "not timed", and has no rank by time.
    """
    first, by = _first_position(start), read_by(by)
    if engine(first).players:
        raise ValueError(
            f"{type(first).__name__} is a game for several players, so a replay has no result of its own to rank; "
            "agents.tournament ranks agents at it"
        )
    verdicts = {hand_in: _judge(hand_in, first, by) for hand_in in finding.find(files)}
    unreadable = [each for each, verdict in verdicts.items() if (verdict.row.problem or "").startswith("unreadable")]
    strays = [each for each in unreadable if not each.is_meant_as_replay]
    for stray in strays:
        del verdicts[stray]
    titles = [entry.title for entry in (registry.find(type(first)), *registry.GAMES.values())]
    by_name = dict(zip(pupils.names_of(list(verdicts), titles), verdicts.values(), strict=True))
    rows = ranked([replace(verdict.row, name=name.shown) for name, verdict in by_name.items()], by)
    return Leaderboard(first, by, rows, _no_winner(first, rows, by) + _notes(by_name, strays))


def _first_position(start: Any) -> Game:
    if isinstance(start, Game):
        return start
    from nbgames.widgets.game import GameWidget

    if isinstance(start, GameWidget):
        return start.replay()[0]
    raise TypeError(
        f'start must be the rules game of the round, such as rules.BananaGame("class 7b"), not {short_repr(start)}'
    )


def _judge(hand_in: finding.HandIn, start: Game, by: By) -> _Verdict:
    try:
        with hand_in.open() as file:
            data = read_at_most(file)
        if (problem := _other_content(data, start)) is None:
            return _judge_replay(Replay.from_json(data), start, by)
    except OtherEndError as error:
        problem = f"another end: {_shortened(error.summary)}"
    except Exception as error:  # one bad file never stops the round, and a user's class may raise anything
        problem = f"unreadable: {_shortened(getattr(error, 'strerror', None) or str(error) or repr(error))}"
    return _Verdict(Row("", None, None, problem))


def _judge_replay(replay: Replay, start: Game, by: By) -> _Verdict:
    steps, first, final = record_of(replay).steps, replay[0], replay.final
    problems = [_other_start(first, start) or _garbage(replay), _help_used(replay)]
    if by == "time" and final.status == "won" and not replay.duration_ms:
        cause = "this game has no clock, and only a race times it" if first.due_in is None else "its clock never ran"
        problems.append(f"not timed: {cause}")
    problem, moves = "; ".join(filter(None, problems)) or None, final.moves_made - first.moves_made
    row = Row("", unwrapped(final.score), None, problem, final.status, moves, replay.duration_ms)
    return _Verdict(row, repr([(step.ms, step.change) for step in steps]) if replay.actions else None)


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
    if (played := engine(theirs).house_rules) != (wanted := engine(start).house_rules):
        return f"another start: {_house_rules(played)}, where the round has {_house_rules(wanted)}"
    return "another start: the same seed, but another position or other options"


def _house_rules(rules: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in rules.items()) or "no house rules"


def _garbage(replay: Replay) -> str | None:
    """It is no help, but it makes another game: a harder one, or with the right holes an easier one."""
    rows = sum(step.change.rows for step in record_of(replay).steps if isinstance(step.change, Garbage))
    return f"another start: {rows:,} row{'' if rows == 1 else 's'} of garbage rose in it" if rows else None


def _help_used(replay: Replay) -> str | None:
    """A step that sets up a position could bring any score along, so it counts whatever the file claims."""
    counts = replay.assists or {}
    if edits := sum(step.sets_up for step in record_of(replay).steps):
        counts["edit"] = max(edits, counts.get("edit", 0))
    if counts:
        return _shortened("help used: " + ", ".join(f"{kind} ×{count:,}" for kind, count in counts.items()))
    return "not recorded: the file does not say what help was had" if replay.assists is None else None


def _no_winner(start: Game, rows: list[Row], by: By) -> list[str]:
    """A note, if the ranks are not by what was asked for."""
    if by == "score" or not rows or rows[0].rank is None or rows[0].status == "won":
        return []
    if can_be_won(start):
        return ["No ranked game was won, so the ranks are by score."]
    return [f"This game cannot be won, so the ranks are by score. To rank by {by}, set a round with a goal."]


def _notes(by_name: dict[pupils.Name, _Verdict], strays: list[finding.HandIn]) -> list[str]:
    sound = {name: verdict for name, verdict in by_name.items() if verdict.row.problem is None}
    by_pupil = {name.shown: name.pupil for name in sound}
    notes = [f"Perhaps one player: {pupils.listed(names)}." for names in _alike(by_pupil)]
    by_steps = {name.shown: verdict.steps for name, verdict in sound.items() if verdict.steps}
    notes += [f"The very same game: {pupils.listed(names)}." for names in _alike(by_steps)]
    if strays:
        notes.append(f"Passed over: {pupils.listed([pupils.as_text(stray.place.as_posix()) for stray in strays])}.")
    return notes


def _alike(keys: dict[str, Any]) -> list[list[str]]:
    groups = defaultdict(list)
    for name in sorted(keys):
        groups[keys[name]].append(name)
    return [names for names in groups.values() if len(names) > 1]
