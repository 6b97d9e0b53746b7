"""A record as JSON text, and back. Reading plays every step, so a text that is accepted is a possible game."""

import json
from contextlib import suppress
from typing import Any

from nbgames import registry
from nbgames.history import ends
from nbgames.history.assists import Assists, as_field, read_field
from nbgames.history.record import Garbage, NewBoard, Record, Step, Unrepeatable
from nbgames.history.saved_actions import read_action, written_action
from nbgames.history.saved_notes import notes_by_step, read_note, written_notes
from nbgames.rules.actions import Action
from nbgames.rules.engine import engine
from nbgames.rules.errors import FormatError, RulesError, short_repr
from nbgames.rules.fields import MAX_JSON_CHARACTERS, Field, check_size
from nbgames.rules.game import Game, same_rules
from nbgames.rules.letters.wordlists import Dictionary, restore_words
from nbgames.rules.own.moves import read_move
from nbgames.rules.saving import from_document, to_document
from nbgames.running import muted

FORMAT = "nbgames-replay"
VERSION = 7  # docs/formats.md says what each version has added
_WITHOUT_HOUSE_RULES = 6  # a replay that needs no more stays readable by a release that knows no more

MAX_STEPS = 500_000
MAX_HOURS = 100
_MS_AN_HOUR = 3_600_000


class _WordLists:
    """A replay's own word lists, numbered as they first appear. A later game with one holds only its number."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}
        self._read: list[Dictionary] = []

    def write(self, document: dict[str, Any]) -> dict[str, Any]:
        text = document.get("dictionary", {}).get("words")
        if text in self._numbers:
            document["dictionary"] = {"repeat": self._numbers[text]}
        elif text is not None:
            self._numbers[text] = len(self._numbers)
        return document

    def read(self, saved: Field) -> Game:
        words = saved.value.get("dictionary") if type(saved.value) is dict else None
        if type(words) is dict and words.keys() & {"words", "repeat"}:
            saved = Field({**saved.value, "dictionary": self._dictionary(saved["dictionary"])}, saved.path)
        return from_document(saved)

    def _dictionary(self, saved: Field) -> Dictionary:
        if "repeat" in saved.value:
            number = saved["repeat"].integer()
            if number >= len(self._read):
                saved["repeat"].fail(f"no word list with the number {number} comes before this one")
        else:  # version 1 spells a list out each time
            number = self._numbers.setdefault(saved["words"].text(), len(self._read))
            if number == len(self._read):
                self._read.append(restore_words(saved))
        return self._read[number]


def write(record: Record, assists: Assists, first: int = 0) -> str:
    """The record from position `first` on as JSON, or a `FormatError` if that could not be read back."""
    try:
        return _write(record, assists, first)
    except RulesError as error:
        raise FormatError(f"replay: {error}") from None


def _write(record: Record, assists: Assists, first: int) -> str:
    chosen = list(record.steps)[first:]
    _check_limits(Field([[step.ms] for step in chosen], "replay.steps"))
    lists = _WordLists()
    game = record.position(first)
    start, own = lists.write(to_document(game, as_dealt=True)), engine(game).has_plain_moves
    games, steps, characters = [Field(start, "replay.start")], [], 0
    for index, (ms, change, _) in enumerate(chosen):
        if not isinstance(change, Game | Unrepeatable):
            steps.append([ms, *_written(change, own)])
            continue
        loaded = lists.write(to_document(change if isinstance(change, Game) else change.game))
        if isinstance(change, Game):
            steps.append([ms, "load", loaded])
        else:
            steps.append([ms, "played", loaded, *([] if change.action is None else [change.action])])
        games.append(Field(loaded, f"replay.steps[{index}][2]"))
        characters += len(_as_json(loaded))
        if characters > MAX_JSON_CHARACTERS:  # the whole text might not even fit into memory
            raise FormatError(f"replay: its loaded games pass the limit of {MAX_JSON_CHARACTERS:,} characters")
    has_garbage = any(isinstance(step.change, Garbage) for step in chosen)
    version = VERSION if has_garbage or any("house_rules" in saved.value for saved in games) else _WITHOUT_HOUSE_RULES
    document = {"format": FORMAT, "version": version, **as_field(assists), "start": start, "steps": steps}
    if notes := written_notes(chosen, game):
        document["notes"] = notes
    if (end := ends.end_of(record.position(len(record.steps)))) is not None:
        document["end"] = end._asdict()
        record.play_again(game, range(first, len(record.steps)))  # or `read` would refuse the file
    text = _as_json(document)
    check_size(text, "replay")
    reader = _WordLists()
    for saved in games:  # each field has a limit of its own, which only its reader knows
        with muted():
            reader.read(saved)
    return text


def last_part(record: Record, assists: Assists, most: int) -> int:
    """A number of last positions, up to `most`, that `write` takes; 0 if there is none.

    Each try is slow, so this settles for a fifth less than a number that failed.
    """
    count = min(most, MAX_STEPS + 1)
    while count:
        with suppress(FormatError):
            write(record, assists, len(record.steps) + 1 - count)
            break
        count = count * 4 // 5
    return count


def _as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))  # all ASCII, so the limit on characters is one on bytes too


def read(text: str | bytes) -> tuple[Record, Assists]:
    """What `write` wrote, or a `FormatError` that says where the fault is."""
    saved = Field.parse(text, "replay")
    saved.check_format(FORMAT, VERSION)
    _check_limits(saved["steps"])
    assists = read_field(saved)
    with muted():  # what a user's class prints was shown when it was played
        return _read_record(saved), assists


def _read_record(saved: Field) -> Record:
    lists, end = _WordLists(), ends.read_end(saved["end"]) if "end" in saved.value else None
    game = lists.read(saved["start"] if end is None else _with_new_attributes(saved["start"]))
    record = Record.starting_at(game)
    notes, note = notes_by_step(saved), None
    for index, entry in enumerate(saved["steps"].each()):
        if (noted := notes.get(index)) is not notes.get(index - 1):
            note = None if noted is None else read_note(noted, game)
        with entry.blame():
            step = _step(entry, game, lists)._replace(note=note)
        try:
            with entry.blame(Exception):  # a user's class may raise anything
                for part in _parts(step, game):
                    game = part.apply(game.copy())
                    record = record.plus(part, game)
        except FormatError as error:
            if end is None:
                raise
            raise ends.other_end(game, end, f"now it stops at {error}") from error.__cause__
    if end is not None:
        ends.require_end(game, end)
    return record


def _written(change: Action | Garbage | NewBoard | None, own: bool) -> list[Any]:
    if change is None:
        return []
    if isinstance(change, Garbage):
        return ["garbage", change.rows, change.hole]
    return ["board", change.text] if isinstance(change, NewBoard) else written_action(change, own)


def _parts(step: Step, game: Game) -> list[Step]:
    """A step as it would have been recorded, as far as whole moves go. Only another program writes such long waits."""
    due = game.due_in
    if due is None or step.ms < due or isinstance(step.change, Game | Unrepeatable):
        return [step]
    if step.change is not None:
        return [*_parts(Step(step.ms), game), step._replace(ms=0)]
    if step.ms == due or not engine(game).has_gravity:
        return [step]
    game, waits, left = game.copy(), [0], step.ms
    while (due := game.due_in) is not None and due <= left:
        made = game.moves_made
        game.advance(due)
        waits[-1], left = waits[-1] + due, left - due
        if game.moves_made != made:
            waits.append(0)
    waits[-1] += left
    return [step._replace(ms=ms) for ms in waits if ms]


def _with_new_attributes(start: Field) -> Field:
    """The start as its class deals it now, if that has only gained or renamed attributes. Otherwise as it was saved."""
    if start["game"].value == registry.OWN.base and type(state := start["state"].value) is dict:
        with suppress(FormatError):
            dealt = to_document(from_document(Field({**start.value, "state": None}, start.path)))["state"]
            dealt = json.loads(_as_json(dealt))
            if dealt.keys() - state.keys() and not ends.changed_names(state, dealt):
                return Field({**start.value, "state": dealt}, start.path)
    return start


def _check_limits(steps: Field) -> None:
    """Refuse too many steps, or too much time, before any of it is played."""
    if type(steps.value) is not list:
        steps.fail(f"expected a list, found {short_repr(steps.value)}")
    if len(steps.value) > MAX_STEPS:
        steps.fail(f"there are {len(steps.value):,} steps; the limit is {MAX_STEPS:,}")
    left = MAX_HOURS * _MS_AN_HOUR
    for index, step in enumerate(steps.value):
        if type(step) is not list or not step or type(step[0]) is not int or step[0] < 0:
            reason = f"expected a list that starts with whole milliseconds, found {short_repr(step)}"
        elif (left := left - step[0]) < 0:
            reason = f"the game's time passes the limit of {MAX_HOURS} hours"
        else:
            continue
        raise FormatError(f"{steps.path}[{index}]: {reason}")


def _step(entry: Field, game: Game, lists: _WordLists) -> Step:
    ms, *change = entry.value
    if not change:
        return Step(ms)
    head, own = entry.items(2, 6)[1], engine(game).has_plain_moves
    name = head.one_of(("move", "load", "played")) if own else head.text()
    if name == "board":
        return Step(ms, NewBoard(entry.items(3, 3)[2].text()))
    if name == "garbage" and len(change) > 1:  # alone, the word may be an action that a user's subclass has added
        _, _, rows, hole = entry.items(4, 4)
        return Step(ms, Garbage(rows.integer(1), hole.integer()))
    if name == "load":
        return Step(ms, _loaded(entry.items(3, 3)[2], game, lists))
    if name == "played" and own:
        return Step(ms, _unrepeatable(entry, game, lists))
    return Step(ms, read_action(entry, 1, game))


def _loaded(saved: Field, game: Game, lists: _WordLists) -> Game:
    saved["game"].one_of([registry.find(type(game)).base])
    if not same_rules(game, other := lists.read(saved)):
        saved["class"].fail(f"expected {type(game).__name__}, found {type(other).__name__}")
    return other


def _unrepeatable(entry: Field, game: Game, lists: _WordLists) -> Unrepeatable:
    _, _, saved, *moves = entry.items(3, 4)
    after = _loaded(saved, game, lists)
    if after.moves_made != (made := game.moves_made + len(moves)):
        saved["moves_made"].fail(f"expected {made:,}, found {after.moves_made:,}")
    if not moves:
        return Unrepeatable(after)
    with moves[0].blame():
        return Unrepeatable(after, read_move(moves[0].value, lists=True))
