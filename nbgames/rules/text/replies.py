"""Which move a reply gives: the one that it announces or ends with, or its only one."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nbgames.rules.actions import Action
from nbgames.rules.errors import IllegalActionError, short_repr

MOVE = "\ufffc"  # stands for a move that has been found
SEVERAL = 'the reply has several moves; give one move, on a last line that starts with "Answer:"'

_VERB = r"(?:choose|select|prefer|recommend|pick|play|go|going|move|press|click|take|slide|swipe|turn|drop|place|put)"
_VERB += r"(?: (?:it|with|for|in|on|to|the|my|piece|go|play)\b)*"
_START = r"(?:[.!?\n;—]|\b(?:so|but|therefore|thus|hence|now|instead|no(?=[,:]))[,:]?) ?"
_I = rf"(?:{_START}|[,-] |think )(?:i|we)(?:'ll|'m| will| am)?"
_ANSWER = rf"(?:(?:{_START}|[,-] |<)(?:the )?|\b(?:my|my next|final|best|better) )"
_ANSWER += r"(?:answer|move|action|choice|option|direction)"
_DECORATION = re.compile(r"""```\w*|[*`"“”$#)\[\]{}]|\((?=\ufffc\)|\Z)|(?<!\w)'|'(?!\w)|</\w+>|<\|\w+\|>""")

# Before a move: it is announced, it stands alone, it is denied, or it is for another turn.
_ANNOUNCED = re.compile(rf"(?:{_ANSWER}(?: ?[:>\n]| is| would be)|boxed|{_I}(?: {_VERB})?)[:>\s]*\Z")
_ALONE = re.compile(rf"(?:(?:{_START}(?:let's )?|{_I}(?:'d| would| should) )(?:{_VERB})?|be(?:tter|st)(?::| is))\s*\Z")
_DENIED = re.compile(
    r"(?:(?:n't|\b(?:not|cannot|never|than|instead of|if))\b(?:(?! so | but )[^.!?,;\n])*|(?:avoid|rejected)\W*)\Z"
)
_PUT_OFF = re.compile(r"\b(?:if|unless|otherwise|then|later|afterwards|second|(?<!my )next)\b[^.!?\n]*\Z")
# After a move: it is called bad, it is one of a list, or second thoughts follow.
_DISOWNED = re.compile(r"\W*(?:no[.,!]|(?:is|would)(?:n't| not|(?: be)? (?:bad|worse|illegal|blocked|a mistake)))")
_LISTED = re.compile(r"(?:[\s,;/+>→-]|and|or|then)*+(?:(?<!\n)\ufffc|\ufffc(?! \w))")
_DOUBTED = re.compile(r"(?s).*\b(wait|actually|no[.,!]|thought,|is better(?! than| for)|(?:but|however)\b.{,99}\ufffc)")
# After the last move: an answer follows that cannot be read.
_REPLACED = re.compile(rf"{_ANSWER} ?[:>]|boxed|\binstead\b(?! of)|\bwait,|\bno\W*\Z")
_CHOOSES = re.compile(rf"{_I} (?>{_VERB})\b(?! this| that| because)|\d (?:is|would be) be(?:tter|st)")
# Around a word that is a move, as in "I go left." but not in "on the left side".
_BEFORE_WORD = re.compile(rf"(?:[.!?\n,;:>—-]|\b(?:{_VERB}|\w+ing|so|but|or|is|be|than|boxed))\s*\Z")
_PHRASE_ENDS = re.compile(r"(?![-/]\w) *(?:[^\w ]|\Z|(?:because|since|so|to|and|as|for|over|which|instead|rather)\b)")


class Found(NamedTuple):
    """A move in a text, or why it is not legal. It is not `clear` if it may be just a word or a number."""

    start: int
    end: int
    clear: bool
    move: Action | IllegalActionError


def _words(text: str) -> str:
    """In lower case, without what only decorates it."""
    text = _DECORATION.sub("", text.replace("’", "'"))
    return re.sub(r"(?<=:)\s+|[^\S\n]+", " ", text.lower())


def given_move(text: str, found: Iterable[Found], reply: str) -> Action:
    """The one that a text gives, of the moves found in it. Of two that overlap, the first and longest counts."""
    named, gaps, done = list[Found](), [], 0
    for each in sorted(found, key=lambda each: (each.start, -each.end, not each.clear)):
        before = f"\n{text[max(0, each.start - 60) : each.start]}"
        if each.start >= done and (each.clear or _BEFORE_WORD.search(_words(before))):
            gaps.append(text[done : each.start])
            named.append(each)
            done = each.end
    words = f"\n{_words(MOVE.join([*gaps, text[done:]]))}"
    gaps, doubted = words.split(MOVE), words.count(MOVE, 0, doubt.start(1) if (doubt := _DOUBTED.match(words)) else 0)
    listed = {index for index in range(1, len(named)) if _LISTED.match(MOVE.join(gaps[index : index + 2]))}
    before, stated, given = "", [], list[Found]()
    for index, (each, after) in enumerate(zip(named, gaps[1:], strict=True)):
        before = f"{before}{MOVE * (index > 0)}{gaps[index]}"[-150:]
        if _DENIED.search(before) or _DISOWNED.match(after):
            continue
        stated += [each] * each.clear
        if not listed & {index, index + 1} and not _PUT_OFF.search(before) and _PHRASE_ENDS.match(after):
            ends = each is named[-1] and not re.search(r"[\w?,:]", after)
            if index >= doubted and _ANNOUNCED.search(before):
                given = [each] if ends else [*given, each]
            elif ends and _ALONE.search(before):
                given.append(each)
    if len({repr(each.move) for each in given or named}) > 1:
        raise IllegalActionError(SEVERAL)
    if _REPLACED.search(gaps[-1]) or not (given or (stated and not _CHOOSES.search(gaps[-1]))):
        raise IllegalActionError(f"there is no move in {short_repr(reply)}")
    if isinstance(move := (given or stated)[0].move, IllegalActionError):
        raise move
    return move
