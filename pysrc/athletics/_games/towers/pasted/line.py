"""Sets apart what a line says about its flip, and finds the one list of cards that is left.

Nothing here knows how many cards the test needs, so nothing can be made to fit.
"""

import re
from typing import NamedTuple

from athletics._core.numbers import plain_keys
from athletics._core.pasted import GAP, MARKUP, WHEN, tidied

from .lists import CARD, FLIPS, SEPARATOR, the_cards
from .spelling import as_card, with_short_cards


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.VERBOSE | re.IGNORECASE)


_NUMBER = r"\b(\d{1,3})\b"
_ENDS_THERE = rf"(?!{SEPARATOR}{CARD})"  # A label with more cards after it may head the list.
_ENDS_ITS_ROW = rf"(?!(?:[ ,;]|and\b)++{CARD})"

_NAME = _pattern(
    rf"""(?<!\w)@\w+ | \#\d+
    | \b(?:jack|queen|king|ace|joker)(?=[ ]{FLIPS}\b)
    | (?<![\w:,]\s)\b\w++(?=[ ]{FLIPS}\b)  # Initials such as JD, unless they may end a list."""
)
_ASIDE = _pattern(
    r"""\b\d{4,}\b | (?<![\w.])\d*(?:\.\d+)+ | \b\d+(?:/\d+)+  # A year, a decimal or a fraction.
    | (?<![^\s(\[,])-\d+\b | (?:\b\d\d?[ ]?)?\+[ ]?\d+\b(?=[ ]?=) | \+[ ]?\d+\b  # A shift.
    | \b\d+[ ]cards?[ ](?:left|remain)"""
)
_TARGET = _pattern(
    rf"(?: \b(?:d?tn|target|difficulty)(?:[ ]of|[ ]?[:=])? | \b(?:vs\.?|against) )[ ]?{_NUMBER}"
)
_POOL = _pattern(rf"{_NUMBER}[ ]cards?\b | \b{FLIPS}[ ]{_NUMBER}{_ENDS_ITS_ROW}(?:[ ]cards?\b)?")
_KEPT = _pattern(
    rf"""\b(?:keeps?|keeping|kept|best|high(?:est)?|low(?:est)?)(?:[ ]card)?
    (?:[ ]?[:=][ ]?|[ ](?:is[ ])?(?:the[ ])?) ({CARD}){_ENDS_THERE}"""
)
_TOTAL = _pattern(rf"(?:\btotal(?:[ ]of|[ ]?[:=])?|=)[ ]?{_NUMBER}{_ENDS_THERE}")


class Line(NamedTuple):
    """All that a line says. It may give its pool, or anything else, more than once."""

    readings: list[list[str]]  # The cards. With a `doubt`, each list that they may be.
    doubt: str
    pools: set[int]
    targets: set[int]
    kept: set[str]
    totals: set[int]


def read_line(line: str) -> Line:
    text = tidied(with_short_cards(tidied(re.sub(MARKUP, " ", plain_keys(line)))))
    text, targets = _taken(_TARGET, text)  # Before the times, so that `vs 9:10 4` has none.
    for pattern in (WHEN, _NAME, _ASIDE):
        text = tidied(pattern.sub(GAP, text))
    text, stated = _taken(_POOL, text)
    text, kept = _taken(_KEPT, text)
    text, totals = _taken(_TOTAL, text)
    pools = set(map(int, stated))
    readings, doubt = the_cards(text, pools, line)
    return Line(
        readings=[[as_card(word) for word in words] for words in readings],
        doubt=doubt,
        pools=pools,
        targets=set(map(int, targets)),
        kept=set(map(as_card, kept)),
        totals=set(map(int, totals)),
    )


def _taken(pattern: re.Pattern[str], text: str) -> tuple[str, list[str]]:
    """Gives the text with a gap for each match, and what the matches captured."""
    captured = ["".join(found.groups("")) for found in pattern.finditer(text)]
    return tidied(pattern.sub(GAP, text)), captured
