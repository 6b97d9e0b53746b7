"""From a word list's lines to its entries: without numbers, bullets, titles, meanings and counts.

A line alone seldom shows what it is: "Week 3" looks like "river 912". So a layout counts only if the lines that have
it outnumber the bare words. A line that no layout explains stays whole, and is then reported as no word.
"""

import re
from collections.abc import Container, Sequence

from nbgames.rules.errors import short_repr

_COMMENT = re.compile(r"(?:^#(?!\d)|^//|\s(?:#|//)\s).*")
_FLAGS = re.compile(r"[/\t].*| \w\w:.*")
_LABEL = r"\(?\d{1,6}(?:\.\)|[.)](?!\d))|#\d{1,6}[.)]?|\(?(?:[^\W\d_]|[ivx]{2,5})\)|[•◦‣▪■□●○☐✓✔➢►★·\uf000-\uf0ff]"
_FIRST_LABEL = re.compile(rf"(?:{_LABEL}|\d+(?::| [-–—])|(?:[^\W\d_]|(?i:[ivx]{{2,5}}))\.\s|[-–—*+>](?: \[[ x]\])?)\s?")
_LATER_LABEL = re.compile(rf"\s(?={_LABEL})")
_NUMBER = re.compile(r"(?::?(?:^|\s)|[:=])\(?\d[\d.]*(?:[eE][-+]?\d+)?%?\)?(?=\s|$)")
_HEAD = r"((?:(?! [-–=] )[^\t:—]){0,99}?[^\s\d:])"
_DASH = re.compile(rf"{_HEAD}(?: \([^()]*\))?(?: [-–=] | ?— ?)(?!.* [-–=] )(.*[^\W\d_].*)")  # not "cat - dog - pig"
_COLON = re.compile(rf"{_HEAD}(?: \([^()]*\))? ?: (.*[^\W\d_].*)")
_ASIDE = re.compile(rf"{_HEAD} (\([^()]*\)|_{{2,}})")
_TITLE = re.compile(r"(?:^| )\d+(?: |$)|:|__")
_QUOTES = "\"'“”‘’„«» "
_LONGEST_LINE = 1000  # of those that may hold a meaning or a count


def entries(lines: Sequence[str], strays: list[str], doubts: list[str], *, by_spaces: bool) -> list[str]:
    """The entries, in order. `strays` gains the lines that lack the number or bullet of those around them."""
    if "".join(lines).replace("\t", "").isalpha():
        return "\t".join(lines).split("\t")
    lines = [kept for line in lines if (kept := line if line.isalpha() else _COMMENT.sub("", line))]
    if lines and lines[0].isdecimal() and any("/" in line for line in lines):  # hunspell's .dic
        return [_FLAGS.sub("", line) for line in lines[1:]]
    items = _items(lines, strays)
    lines = _without_counts(_without_meanings(items or lines, doubts, sure=bool(items)), strays)
    if by_spaces and not items:
        lines = _parted_by_spaces(lines, doubts)
    return [cell.strip(_QUOTES).removesuffix(".") for line in lines for cell in line.split("\t")]


def _odd(lines: Sequence[str]) -> list[tuple[int, str]]:
    return [(at, line) for at, line in enumerate(lines) if not line.isalpha()]


def _bare(lines: Sequence[str], found: Container[int]) -> int:
    """How many words stand alone in the other lines."""
    return sum(map(str.isalpha, "\t".join(line for at, line in enumerate(lines) if at not in found).split("\t")))


def _items(lines: Sequence[str], strays: list[str]) -> list[str]:
    """The numbered or bulleted items, if that is the layout. What is above the first is a title."""
    parts: list[str] = []
    for line in lines:
        row = [line] if line.isalpha() else _LATER_LABEL.split(line)
        parts += row if len(row) > 2 or (len(row) > 1 and _FIRST_LABEL.match(line)) else [line]
    found = {at: part[label.end() :] for at, part in _odd(parts) if (label := _FIRST_LABEL.match(part))}
    order = [at for at, item in found.items() if item.strip("-*_")]  # not a blank to fill in, or a rule
    if not order or len(order) < _bare(parts, found):
        return []
    if len(order) == 1 < len(parts) and not parts[order[0]].startswith("1"):  # such as the "-ing" above its words
        return []
    strays += [part.replace("\t", ", ") for at, part in enumerate(parts) if at > order[0] and at not in found]
    numbers = {int(number[1]): at for at in order if (number := re.match(r"\W?(\d{1,6})", parts[at]))}
    if len(parts) > len(lines) and len(numbers) == len(order):  # they may run down two columns
        order = [numbers[number] for number in sorted(numbers)]
    return [found[at] for at in order]


def _without_meanings(lines: list[str], doubts: list[str], *, sure: bool) -> list[str]:
    """Only the word of "pond - a small lake", "pond: a small lake" and "pond (noun)"."""
    spaced = [(at, line) for at, line in _odd(lines) if len(line) < _LONGEST_LINE and (" " in line or "—" in line)]
    dashes, colons, asides = (
        {at: match for at, line in spaced if (match := form.fullmatch(line))} for form in (_DASH, _COLON, _ASIDE)
    )
    found = asides | colons | dashes if sure else max(dashes, colons, asides, key=len)
    if all("\t" in match[2] and " " not in match[2] for match in found.values()):  # "Animals: cat, dog"
        return lines
    if not sure and len(found) <= _bare(lines, found):
        return lines
    if found is colons:
        doubts.append(
            f"in lines such as {short_repr(lines[min(found)])}, only what is before the colon was read; "
            "put a dash before a meaning, or take a label out"
        )
    return [found[at][1] if at in found else line for at, line in enumerate(lines)]


def _without_counts(lines: list[str], strays: list[str]) -> list[str]:
    """Only the word of "river 912" and "912 river". What is above the first is a title, or the headings."""
    cut = ((at, line, _NUMBER.sub("", line)) for at, line in _odd(lines) if len(line) < _LONGEST_LINE)
    either = {at: rest.strip() for at, line, rest in cut if rest and rest != line}
    leading = {at: rest for at, rest in either.items() if lines[at][0].isdecimal()}
    found = leading if 2 * len(leading) > len(either) else either
    first = min(found, default=0)
    # One row of headings is no reason for doubt, but "Week 1" and "Week 2" are no layout.
    if len({*found.values()}) < min(2, len(lines)) or len(found) <= _bare(lines, {*found, first - 1}):
        return lines
    if found is either:  # a word alone may only lack its count
        strays += filter(str.isalpha, lines[:first])
    return [found.get(at, line) for at, line in enumerate(lines) if at >= first]


def _parted_by_spaces(lines: list[str], doubts: list[str]) -> list[str]:
    """Spaces part words where nothing else does: in a list of one word a line, "ice cream" is one entry."""
    listed = [line for line in lines if line.isalpha() or not _TITLE.search(line)]
    spaces = [line.count(" ") for line in listed]
    if not any(spaces) or any("\t" in line for line in listed):
        return lines
    long = 2 * sum(count > 1 for count in spaces) >= len(spaces)
    if not long and not all(spaces if len(spaces) < 3 else spaces[:-1]):
        return lines
    if len(spaces) > 1 and not (long and all(spaces[:-1])):
        doubts.append(
            f"lines such as {short_repr(next(line for line in listed if ' ' in line))} were read as several words; "
            "take them out if they are phrases, or else separate their words with commas"
        )
    return [line if _TITLE.search(line) else line.replace(" ", "\t") for line in lines]
