"""From a word list's lines to its entries: without numbers, bullets, titles, labels, meanings and counts.

A line alone seldom shows what it is: "Week 3" looks like "river 912". So a layout counts only if the lines that have
it outnumber the bare words. A line that no layout explains stays whole, and is then reported as no word.
"""

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from nbgames.rules.errors import short_repr
from nbgames.rules.letters import headings
from nbgames.rules.letters.notes import HEADING, MEANING, Notes

_COMMENT = re.compile(r"\s(?:#|//)\s.*")
_MARK = r"\(?\d{1,6}(?:\.\)|[.)](?!\d))|#\d{1,6}[.)]?|\(?(?:[^\W\d_]|[ivx]{2,5})\)|[•◦‣▪■□●○☐✓✔➢►★·\uf000-\uf0ff]"
_FIRST_MARK = re.compile(rf"(?:{_MARK}|\d+(?::| [-–—])|(?:[^\W\d_]|(?i:[ivx]{{2,5}}))\.\s|[-–—*+>](?: \[[ x]\])?)\s?")
_LATER_MARK = re.compile(rf"\s(?={_MARK})")
_NUMBER = re.compile(r"(?::?(?:^|\s)|[:=])\(?\d[\d.]*(?:[eE][-+]?\d+)?%?\)?(?=\s|$)")
_INNER_NUMBER = re.compile(r"[^\W\d_]+ \d+\t\D+$")  # as in the row "Week 3, pond, nest"
_TWO_PARTS = re.compile(r"([^\t]{1,100}?)(:\s| [-–=] (?!.* [-–=] )| ?— ?)(.*[^\W\d_].*)")  # not "cat - dog - pig"
_WORD = re.compile(r"[^\W\d_]+(?:/[^\W\d_]+)*(?: ?\([^()\d]*\))?")
_WORDS = re.compile(rf"{_WORD.pattern}(?:\t(?:and )?{_WORD.pattern})+\.?")
_TITLE = re.compile(r"(?:^| )\d+(?: |$)|:|__")
_SPACE = re.compile(r" (?![^()]{0,99}\))(?!\()")  # outside brackets, and not before them
_AROUND = "\"'“”‘’„«»*_ "
_LONGEST_LINE = 1000  # of those that may hold a meaning or a count
_UNMARKED = "the other lines have a number or a bullet"


def entries(lines: Sequence[str], notes: Notes, *, by_spaces: bool) -> list[str]:
    """The entries, in order. A line has a tab between its cells."""
    if "".join(lines).replace("\t", "").isalpha():
        return "\t".join(lines).split("\t")
    lines = [line if line.isalpha() else _COMMENT.sub("", line) for line in lines]
    items = _items(lines, notes)
    lines = _without_counts(_without_labels_and_meanings(items or lines, notes, sure=bool(items)), notes)
    if by_spaces and not items:
        lines = _parted_by_spaces(lines, notes)
    return [cell.strip(_AROUND).removesuffix(".") for line in lines for cell in line.split("\t")]


def _odd(lines: Sequence[str]) -> list[tuple[int, str]]:
    return [(at, line) for at, line in enumerate(lines) if not line.isalpha() and len(line) < _LONGEST_LINE]


def _bare(lines: Sequence[str], found: Container[int]) -> int:
    """How many words stand alone in the other lines."""
    return sum(map(str.isalpha, "\t".join(line for at, line in enumerate(lines) if at not in found).split("\t")))


def _items(lines: Sequence[str], notes: Notes) -> list[str]:
    """The numbered or bulleted items, if that is the layout. What is above the first is a title."""
    parts: list[str] = []
    for line in lines:
        row = [line] if line.isalpha() else _LATER_MARK.split(line)
        parts += row if len(row) > 2 or (len(row) > 1 and _FIRST_MARK.match(line)) else [line]
    found = {at: part[mark.end() :] for at, part in enumerate(parts) if (mark := _FIRST_MARK.match(part))}
    order = [at for at, item in found.items() if item.strip("-*_")]  # not a blank to fill in, or a rule
    if not order or len(order) < _bare(parts, found):
        return []
    if len(order) == 1 < len(parts) and not parts[order[0]].startswith("1"):  # such as the "-ing" above its words
        return []
    notes.leave_out(HEADING, parts[: order[0]])
    notes.leave_out(_UNMARKED, (part for at, part in enumerate(parts) if at > order[0] and at not in found))
    numbers = {int(number[1]): at for at in order if (number := re.match(r"\W?(\d{1,6})", parts[at]))}
    if len(parts) > len(lines) and len(numbers) == len(order):  # they may run down two columns
        order = [numbers[number] for number in sorted(numbers)]
    return [found[at] for at in order]


def _without_labels_and_meanings(lines: list[str], notes: Notes, *, sure: bool) -> list[str]:
    """The words of "Red group: cat, dog", and only the word of "pond - a small lake" and "pond: a small lake"."""
    found = {at: parts for at, line in _odd(lines) if (parts := _TWO_PARTS.fullmatch(line))}
    labels = {at for at, parts in found.items() if any(map(str.isdigit, parts[1])) or headings.names_list(parts[1])}
    heads = {at for at, parts in found.items() if at not in labels and _WORD.fullmatch(parts[1])}
    lists = {at for at, parts in found.items() if (at in labels or ":" in parts[2]) and _WORDS.fullmatch(parts[3])}
    has_phrases = any(" " in found[at][3] or ":" not in found[at][2] for at in heads - lists)
    bare = _bare(lines, found)
    has_meanings = (sure or len(heads) > bare) and 2 * len(heads) >= len(found) and (has_phrases or not lists)
    # Words that only spaces part may be a title, as in "Week 3: the long vowels", if a list of another layout follows.
    plain = (at for at, line in enumerate(lines) if at not in found and not _TITLE.search(line))
    last, kept = len(lines) if has_meanings or bare > 1 else max(plain, default=-1), list(lines)
    for at, parts in found.items():
        head, _, rest = parts.groups()
        if has_meanings and at not in labels:
            kept[at] = head
            notes.leave_out(MEANING, [rest.replace("\t", ", ")])
        elif at in lists or (
            at in labels and ("\t" in rest or (at > last and (rest.islower() or rest.count(" ") > 1)))
        ):
            kept[at] = rest if "\t" in rest else _SPACE.sub("\t", rest)
            notes.leave_out(HEADING, [head])
    if unsure := [at for at in heads if ":" in found[at][2] and kept[at] != lines[at]]:
        line, side = short_repr(lines[min(unsure)].replace("\t", ", ")), "before" if has_meanings else "after"
        notes.doubts.append(f"in lines such as {line}, only what is {side} the colon was read")
    return kept


def _without_counts(lines: list[str], notes: Notes) -> list[str]:
    """Only the word of "river 912" and "912 river". What is above the first is a title."""
    cut = ((at, line, _NUMBER.sub("", line)) for at, line in _odd(lines))
    either = {at: rest.strip() for at, line, rest in cut if rest and rest != line and not _INNER_NUMBER.match(line)}
    leading = {at: rest for at, rest in either.items() if lines[at][0].isdecimal()}
    found = leading if 2 * len(leading) > len(either) else either
    first = min(found, default=0)
    # One row of headings is no reason for doubt, but "Week 1" and "Week 2" are no layout.
    if len({*found.values()}) < min(2, len(lines)) or len(found) <= _bare(lines, {*found, first - 1}):
        return lines
    if found is either:  # a word alone may only lack its count
        notes.leave_out(_UNMARKED, filter(str.isalpha, lines[:first]))
    notes.leave_out(HEADING, (line for line in lines[:first] if found is leading or not line.isalpha()))
    return [found.get(at, line) for at, line in enumerate(lines) if at >= first]


def _parted_by_spaces(lines: list[str], notes: Notes) -> list[str]:
    """Spaces part words where nothing else does: in a list of one word a line, "ice cream" is one entry."""
    titles = dict.fromkeys(line for line, below in pairwise(lines) if _is_title(line, below))
    listed = [line for line in lines if line not in titles and not _TITLE.search(line)]
    parted = {line: _SPACE.sub("\t", line) for line in listed if " " in line}
    spaces = [parted.get(line, "").count("\t") for line in listed]
    if not any(spaces) or any("\t" in line for line in listed):
        return lines
    long = 2 * sum(count > 1 for count in spaces) > len(spaces)
    if not long and not (all(spaces[:-1]) and (len(spaces) > 2 or spaces[-1] or spaces[0] > 1)):
        return lines
    if min(spaces[:-1], default=2) < 2 or len({line[:1].isupper() for line in listed}) > 1:
        notes.doubts.append(
            f"lines such as {short_repr(next(iter(parted)))} were read as several words; "
            "take them out if they are titles or phrases, or else separate their words with commas"
        )
    notes.leave_out(HEADING, titles)
    return [parted.get(line, line) for line in lines if line not in titles]


def _is_title(line: str, below: str) -> bool:
    """As "Red group" is, above a line of words that is longer or has no capital."""
    stands_out = " " in below and line[:1].isupper() and (below[0].islower() or below.count(" ") > line.count(" "))
    return stands_out and headings.names_list(line)
