"""What a column's heading, or a line's label, says of what follows it."""

import re

_WORDS = re.compile(
    r"(?:.* )?(?:(?:head|key)?words?|terms?|spellings?|vocab|vocabulary|(?:lern)?w(?:ort|örter)|vokabeln?|mots?"
    r"|palabras?|palavras?|parol[ae]|woord|woorden|ord|słow[oa]|slov[oa]|слов[оа]|λέξη|kelime)(?: ?list)?"
)
_OTHER = re.compile(
    r"(?:meaning|definition|description|translation|clue|hint|example|sentence|note|front|back|question|answer"
    r"|no|number|name|date|count|frequency|english|french|german|spanish|latin|bedeutung|deutsch|englisch|définition|français"
    r"|anglais|significado|español|inglés|(?:word )?(?:class|type)|category|topic|part of speech|pos|plural|synonym)s?"
)
_GROUP = re.compile(r"(?:.* )?(?:group|set|list|week|unit|level)")


def names_words(heading: str) -> bool:
    """As "Word" and "Key terms" do."""
    return _WORDS.fullmatch(_name(heading)) is not None


def names_other(heading: str) -> bool:
    """As "Meaning" and "French" do."""
    return _OTHER.fullmatch(_name(heading)) is not None


def names_list(heading: str) -> bool:
    """As "Spelling words", "Red group" and "Week 3" do. A lone "word" or "set" is a word."""
    return (names_words(heading) or sort(heading) == "group") and not (heading.isalpha() and heading.islower())


def are_known(row: list[str]) -> bool:
    """As "Word, Meaning" are: the one names the words, and all the rest something else."""
    names = [cell for cell in row if cell.strip()]
    return sum(map(names_words, names)) == 1 and 0 < sum(map(names_other, names)) == len(names) - 1


def sort(heading: str) -> str:
    """What headings have in common if their columns are one list: "Word 1" and "Word 2", or "Set A" and "Red group"."""
    return "group" if _GROUP.fullmatch(name := _name(heading)) else name


def _name(heading: str) -> str:
    """Without its number or its letter."""
    return " ".join(re.findall(r"[^\W\d_]{2,}", heading[:200].lower()))
