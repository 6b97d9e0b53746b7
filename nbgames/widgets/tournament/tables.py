"""A tournament as HTML, which needs no kernel. static/contest/tournament.js makes its pairings open."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from nbgames.agents.outcomes import Fault
from nbgames.agents.tournaments.result import Tournament
from nbgames.agents.tournaments.table import Standing
from nbgames.rules.notes import encodable
from nbgames.widgets import podium
from nbgames.widgets.tournament import words

STYLES = podium.STYLE, "contest/tables.css"

_FEW, _SOME = 6, 16  # entries, up to which the cells are wide, or large
_KINDS_OF_FAULT = 3  # that are listed for one entry
_TOTALS = "Points", "Won", "Tied", "Lost"


class _Forfeit(NamedTuple):
    """A fault, the opponent's row, and the game's number among those of the two."""

    fault: Fault
    opponent: int
    game: int


def html(result: Tournament) -> str:
    """Two sections, between which the page puts the games of a pairing."""
    rows = result.rows
    summary = f"{words.counted(len(rows), 'entry', 'entries')}, {words.counted(result.games, 'game')} a pair"
    placed = [podium.Placed(row.rank, row.name, words.points(row.points)) for row in rows if row.points]
    notes = (f'<p class="nbg-caveat">{escape(note)}</p>' for note in result.notes)
    tables = podium.section(podium.heading(result.title, summary), podium.steps(placed), _cross_table(result), *notes)
    return encodable(tables + podium.section(_errors(result), _left_out(result)))


def _cross_table(result: Tournament) -> str:
    """It is the ranking too: each row has an entry's totals, and then its points against each other entry."""
    rows = result.rows
    size = "few" if len(rows) <= _FEW else "some" if len(rows) <= _SOME else "many"
    totals = "".join(f'<th scope="col" class="nbg-{word.lower()}">{word}</th>' for word in _TOTALS)
    opponents = "".join(f'<th scope="col" class="nbg-opponent">{podium.name(row.name)}</th>' for row in rows)
    blanks = "".join(f'<td class="nbg-{word.lower()}"></td>' for word in ("entry", *_TOTALS))
    foot = f"<tfoot><tr>{blanks}{opponents}</tr></tfoot>" if size == "many" else ""  # the head may be out of sight
    forfeit = '<span><i class="nbg-forfeit"></i>forfeited a game</span>' if any(row.forfeits for row in rows) else ""
    return (
        f'<div class="nbg-cross nbg-{size}"><table aria-label="The ranking and the cross-table">'
        f'<thead><tr><th scope="col" class="nbg-entry">Entry</th>{totals}{opponents}</tr></thead>'
        f"<tbody>{''.join(_row(result, row) for row in rows)}</tbody>{foot}</table></div>"
        '<div class="nbg-legend"><span class="nbg-pointed">A cell has the points of its row against its column.</span>'
        '<span><i class="nbg-share-4"></i>ahead</span><span><i class="nbg-share-2"></i>even</span>'
        f'<span><i class="nbg-share-0"></i>behind</span>{forfeit}</div>'
    )


def _row(result: Tournament, row: Standing) -> str:
    figures = words.points(row.points), f"{row.wins:,}", f"{row.ties:,}", f"{row.losses:,}"
    totals = "".join(f'<td class="nbg-{word.lower()}">{text}</td>' for word, text in zip(_TOTALS, figures, strict=True))
    medal = f' class="nbg-medal-{row.rank}"' if row.rank <= 3 and row.points else ""
    return (
        f'<tr><th scope="row" class="nbg-entry"><div><b{medal}>{row.rank}</b> {podium.name(row.name)}</div></th>'
        f"{totals}{''.join(_cell(result, row.name, other.name) for other in result.rows)}</tr>"
    )


def _cell(result: Tournament, name: str, other: str) -> str:
    if name == other:
        return '<td class="nbg-self"></td>'
    matches = result.matches[name, other]
    own, theirs = words.score(name, matches), words.score(other, matches)
    share = 0 if not own else 4 if not theirs else 2 + (own > theirs) - (own < theirs)
    forfeits = sum(fault.name == name for match in matches for fault in match.faults)
    # Beside a name that is written from right to left, the two numbers would change places.
    left, right = (each if each.isascii() else f"\u2068{each}\u2069" for each in (name, other))
    title = f"{left} {words.points(own)} – {words.points(theirs)} {right}"
    title += f", {words.counted(forfeits, 'game')} forfeited by {left}" if forfeits else ""
    classes = f"nbg-pairing nbg-share-{share}{' nbg-forfeit' if forfeits else ''}"
    return f'<td class="{classes}" title="{escape(title)}">{words.points(own)}</td>'


def _errors(result: Tournament) -> str:
    lines = [line for number, row in enumerate(result.rows) if row.forfeits for line in _errors_of(result, number)]
    return f'<table class="nbg-errors"><caption>Errors</caption>{"".join(lines)}</table>' if lines else ""


def _errors_of(result: Tournament, number: int) -> Iterator[str]:
    """A line for each kind of error at each place. Its message is the first one's, since they may all differ."""
    name, kinds = result.rows[number].name, dict[tuple[str, str], list[_Forfeit]]()
    for forfeit in _forfeits(result, name):
        kinds.setdefault((forfeit.fault.place, forfeit.fault.message.partition(":")[0]), []).append(forfeit)
    commonest = sorted(kinds.values(), key=len, reverse=True)
    for position, alike in enumerate(commonest[:_KINDS_OF_FAULT]):
        yield _error(number, alike, podium.name(name) if position == 0 else "")
    if rest := sum(map(len, commonest[_KINDS_OF_FAULT:])):
        yield f"<tr><th></th><td>Other errors</td><td>{words.counted(rest, 'game')}</td></tr>"


def _forfeits(result: Tournament, name: str) -> Iterator[_Forfeit]:
    for opponent, other in enumerate(result.rows):
        for game, match in enumerate(result.matches[name, other.name] if other.name != name else ()):
            yield from (_Forfeit(fault, opponent, game) for fault in match.faults if fault.name == name)


def _error(number: int, alike: Sequence[_Forfeit], heading: str) -> str:
    fault, opponent, game = alike[0]
    games = words.counted(len(alike), "game")
    first = f"{number} {opponent} {game}"
    cost = "<td>did not load</td>" if fault.move is None else f'<td data-first="{first}">{games}</td>'
    return f"<tr><th>{heading}</th>{_message(fault.message, fault.place)}{cost}</tr>"


def _message(text: str, place: str) -> str:
    where = f" <small>{podium.name(place)}</small>" if place else ""
    return f'<td><span dir="auto">{escape(words.shortened(text))}</span>{where}</td>'


def _left_out(result: Tournament) -> str:
    lines = [
        f"<tr><th>{'' if position else podium.name(name)}</th>{_message(cause, place)}<td></td></tr>"
        for name, statements in result.left_out.items()
        for position, (place, cause) in enumerate(statements)
    ]
    summary = f"Left out: {words.counted(len(lines), 'statement')} of {words.counted(len(result.left_out), 'hand-in')}"
    table = f'<table class="nbg-errors">{"".join(lines)}</table>'
    return f'<details class="nbg-left-out"><summary>{summary}</summary>{table}</details>' if lines else ""
