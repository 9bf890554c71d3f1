"""Sets apart what a line says about its roll, and finds the one list of dice that is left.

Nothing here knows how many dice the test needs, so nothing can be made to fit.
"""

import re
from typing import NamedTuple

from athletics._core.errors import InputError, quoted

from . import notation
from .notation import Rerolls

_GAP = " | "  # Stands for whatever was set apart, so that no list runs across it.
_NUMBER = r"(?<![\w+])(\d{1,3})\b"
_ALONE = r"(?![ ,;!]*[\d+])"  # The number before this does not start a list.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"

# Bold, strike-through, code, and the `d` that rpg-dice-roller puts after a die that it drops.
_MARKUP = re.compile(r"[*~`\\\u200b-\u200f\u2060\ufeff]|\b_+|_+\b|(?<=[\d!*])d(?=[,\]])")
_WHEN = re.compile(
    rf"""\b\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?:t|\b)
    | \b{_MONTH}[ ]\d\d?,?[ ](?=\d{{4}}\b|\d\d?:\d\d)
    | \b\d\d?\.?[ ]{_MONTH},?[ ](?=\d{{4}}\b|\d\d?:\d\d)
    | (?<!tn[ ])(?<!tn)(?<![\d=])\d\d?(?::[0-5]\d){{1,2}}(?!,?\d)
    | \b\d\d?[ ]?[ap]m\b""",
    re.VERBOSE,
)
_ASIDE = re.compile(
    r"""\b\d{4,}\b | \#\d+ | (?<![\w.])\d*(?:\.\d+)+  # A year, an id or a decimal.
    | (?<![^ (\[,])[-−–]\d+ | \+\d+[ ](?:dice|die)\b  # A negative number, or a bonus.
    | \bneed(?:s|ed|ing)?[ ]\d+[ ](?:success(?:es)?|hits?)\b
    | \b(?:rerolls|botches|glitches|ones):[ ]?\d+ | \b\d+[ ](?:reroll|botch|glitch)
    | \b\d+[ ](?:k?m|met(?:er|re)s?|ft|feet|miles?|kg|lbs?|(?:second|minute|hour|day)s?)\b""",
    re.VERBOSE,
)
_POOL = re.compile(
    rf"""{_NUMBER}[ ]?(?:dice|die)\b
    | (?<!\S)!(\d{{1,3}})!?(?!\S)  # SR1eGameBot's command.
    | \b(?:pool:?[ ]|dice:[ ](?=\d+[ ]\|))(\d{{1,3}})\b
    | \brolls[ ](\d{{1,3}})(?=[ (]+(?:\||vs|against|for)\W)""",
    re.VERBOSE,
)
_TARGET = re.compile(
    r"""(?: \b(?:tn|target(?:[ ]number)?|difficulty)(?:[ ]of|[ ]?[:=])?[ ]? | \bt | (?:>=|≥)[ ]? )
    (\d{1,3})\b
    | \b(?:vs\.?|against)[ ](\d{1,3})\b(?![ ][a-z])""",
    re.VERBOSE,
)
_OUT_OF = r"(?:(?:/| (?:out )?of )(\d{1,3})\b)?"
_LABELLED_COUNT = re.compile(rf"\b(?:successes|hits) ?[:=] ?{_NUMBER}{_OUT_OF}{_ALONE}")
_COUNT = re.compile(rf"(?<![\w+])(\d{{1,3}}|no){_OUT_OF} ?(?:success(?:es)?|hits?)\b")
_TOTAL = re.compile(
    rf"(?:[=→]|[-=]>|\b(?:total|sum|result) ?:?) ?{_NUMBER}{_ALONE}|{_NUMBER}(?= details\b)"
)
_ARITHMETIC = re.compile(r"[)\]|] ?[-+] ?[\d|]")
_FRACTION = re.compile(r"\d+(?:/\d+)+")
_WITH_PARTS = re.compile(rf"{_NUMBER} ?\[((?:6, ?)+[1-6])\]")

_DIE = r"\d++(?:\+\d++)*+!*+(?!\w)"
_LIST = re.compile(
    rf"""(?P<word>[^\W\d]\w*+[ ])?
    (?P<opens>[(\[{{][ ]?)?
    (?<![\w+])(?P<dice>{_DIE}(?:(?:[ ,;]|\band\b)++{_DIE})*+)
    (?P<closes>[ ,|]*+[)\]}}])?""",
    re.VERBOSE,
)
_LEADS_TO_DICE = ("roll ", "rolls ", "rolled ", "scores ", "got ")


class Line(NamedTuple):
    """All that a line says. It may give its pool, or anything else, more than once."""

    dice: list[str]  # As printed, such as `11`, `6!` or `6+5`.
    rerolls: Rerolls
    pools: set[int]
    targets: set[int]
    counts: set[int]
    totals: set[int]  # Empty if the bot has done sums of its own.


class _Text:
    """A line, from which one thing after another is taken."""

    def __init__(self, text: str) -> None:
        self.left = " ".join(_MARKUP.sub(" ", text.casefold()).split())

    def take(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        found = list(pattern.finditer(self.left))
        self.left = " ".join(pattern.sub(_GAP, self.left).split())
        return found

    def take_numbers(self, pattern: re.Pattern[str]) -> set[int]:
        return {int("".join(found.groups(""))) for found in self.take(pattern)}


def read_line(line: str) -> Line:
    text = _Text(line)
    text.take(_WHEN)
    notations = [notation.read_notation(found) for found in text.take(notation.PATTERN)]
    own_scoring = _ARITHMETIC.search(text.left) or any(each.own_scoring for each in notations)
    text.take(_ASIDE)
    targets = text.take_numbers(_TARGET) | {each.target for each in notations if each.target}
    pools = text.take_numbers(_POOL) | {each.pool for each in notations}
    counts = text.take(_LABELLED_COUNT) + text.take(_COUNT)
    text.take(_FRACTION)
    text.left = _WITH_PARTS.sub(_as_one_die, text.left)
    totals = text.take_numbers(_TOTAL)
    rerolls = {each.rerolls for each in notations} or {Rerolls.TOTALS}
    return Line(
        dice=_the_list(re.sub(r"(?<=\d) ?\+ ?(?=\d)", "+", text.left), line),
        rerolls=rerolls.pop() if len(rerolls) == 1 else Rerolls.MIXED_IN,
        pools=pools | {int(found[2]) for found in counts if found[2]},
        targets=targets,
        counts={0 if found[1] == "no" else int(found[1]) for found in counts},
        totals=set() if own_scoring else totals,
    )


def _as_one_die(found: re.Match[str]) -> str:
    """Rewrites DiceParser's `14 [6,6,2]` as `6+6+2`."""
    parts = re.findall(r"\d", found[2])
    if sum(map(int, parts)) == int(found[1]):
        return "+".join(parts)
    before = found.string[: found.start()]
    if re.search(r"\([\d ,\[\]]*$", before):
        raise InputError(f"In {quoted(found[0])}, the parts do not add up to the die.")
    return found[0]  # A number in a name, and then the dice.


def _the_list(text: str, line: str) -> list[str]:
    enclosed, several, lone = [], [], []
    for found in _LIST.finditer(text):
        dice = re.findall(_DIE, found["dice"])
        if len(dice) == 1 and found["word"] not in (None, *_LEADS_TO_DICE):
            continue  # It belongs to that word, as in "Guard 2" or "Athletics (4)".
        if found["opens"] and found["closes"]:
            enclosed.append(dice)
        elif len(dice) > 1:
            several.append(dice)
        else:
            lone.append(dice)
    # Brackets show where the dice end. Without them, a stray number may be one of the dice.
    lists = several + (enclosed or lone)
    if not lists:
        raise InputError(f"{quoted(line)} has no list of dice. Type totals such as 11 3 2, or 6+5.")
    if len(lists) > 1:
        first, second = (quoted(" ".join(dice)) for dice in lists[:2])
        raise InputError(f"The dice could be {first} or {second}. Give one roll, or only its dice.")
    return lists[0]
