"""Sets apart what a line says about its roll, and finds the one list of dice that is left.

Nothing here knows how many dice the test needs, so nothing can be made to fit.
"""

import re
from typing import NamedTuple

from athletics._core.errors import InputError, quoted
from athletics._core.pasted import MARKUP, WHEN

from . import notation
from .lists import the_dice
from .notation import Rerolls
from .text import Text

_NUMBER = r"(?<![\w+])(?P<number>\d{1,3})\b"
_VALUE = rf"{_NUMBER}(?![!+]| \+ ?\d)"  # A label's number, which has no reroll.
# What parts a label from its number: a space, or a line break if the number stands alone.
_THEN = r"(?:[ ]|(?<!the[ ]pool)(?<!the[ ]target)\n(?=\d+(?:\n|\Z)))"
_DAY = r"(?<![\w+])(?P<number>[12]\d|3[01]|0?[1-9])\b(?!/\d)"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)

# With the `d` that rpg-dice-roller puts after a die that it drops.
_MARKUP = re.compile(rf"{MARKUP}|(?<=[\d!*])d(?=[,\]])")
_NAME = re.compile(
    r"""(?<!\w)@[^\W\d]\w*
    | (?<![dDeE]6[ ])\bT\d+\b  # A command's `t4` is in lower case, or follows its notation.
    | (?:(?<=\bfor[ ])|(?<=\bby[ ]))t\d+\b | \bt\d+(?=[ ]roll(?:ed|s)\b)""",
    re.VERBOSE,
)
# SR1eGameBot repeats its command after the dice, with no `!` in front: `(11,4,2) (3! tn4)`.
_REPEATED_COMMAND = re.compile(
    r"""(?P<dice>
        \byou[ ]rolled[ ][^()]*\([\d, ]+\)\s\(
        | \([\d, ]+\)\s\( (?=\d+(?:!|[ ]tn))
    )
    (?P<pool>\d{1,3})!?(?=[ )])
    (?![\d ,!]+\) | [ ](?:success|hit))  # Not a second list, or a count.""",
    re.VERBOSE,
)
_MONTH_AND_DAY = re.compile(rf"\b{_MONTH}\.? {_DAY}")
_ASIDE = re.compile(
    r"""\b\d{4,}\b | \#\d+ | (?<![\w.])\d*(?:\.\d+)+  # A year, an id or a decimal.
    | (?<![^\s(\[,])[-−–]\d+ | \+\d+[ ](?:dice|die)\b  # A negative number, or a bonus.
    | \bneed(?:s|ed|ing)?[ ]\d+[ ](?:success(?:es)?|hits?)\b
    | \b(?:rerolls|botches|glitches|ones|1s):\s?\d+
    | (?:\bwave[ ]\d+[ ]\W[ ])?\b\d+[ ](?:dice|die)[ ]explod(?:ed|ing)\b""",
    re.VERBOSE,
)
_STILL_ROLLING = re.compile(r"\d★|\bsuccesses so far:")  # The 2nd Chumming, between its waves.
_AMOUNT = re.compile(
    rf"""(?<![\w+])(?P<number>\d{{1,3}})
    (?: [ ]?[ap]m\b | \.?[ ]{_MONTH} | [ ](?:reroll|botch|glitch|ones\b(?!:))
    | [ ](?:k?m|met(?:er|re)s?|ft|feet|miles?|kg|lbs?|(?:second|minute|hour|day)s?)\b )""",
    re.VERBOSE,
)
_TARGET = re.compile(
    rf"""(?: \b(?:tn|target(?:[ ]number)?|difficulty)(?:[ ]of|[ ]?[:=])?{_THEN}?
        | \bt | (?:>=|≥)[ ]? )
    (\d{{1,3}})\b(?!\.\d)
    | \b(?:vs\.?|against)[ ](\d{{1,3}})\b(?!\.\d|[ ][a-z])""",
    re.VERBOSE,
)
_POOL = re.compile(
    rf"""(?<!\S)!(\d{{1,3}})!?(?!\S)  # SR1eGameBot's command.
    | \b(?:dice[ ])?pool(?:[ ]?[:=]{_THEN}?|{_THEN})(\d{{1,3}})\b
    | \brolls[ ](\d{{1,3}})(?=[ (]+(?:\||vs|against|for)\W)""",
    re.VERBOSE,
)
_PART_OF_POOL = re.compile(
    rf"""(?: \b(?:astral|combat|control|hacking|karma|magic|spell|task) | \+[ ]?[^\W\d]+ )
    [ ]pool(?:[ ]?[:=]{_THEN}?|{_THEN}){_VALUE}""",
    re.VERBOSE,
)
_POOL_OR_HEADING = re.compile(rf"\bdice ?:\s?{_VALUE}")
_POOL_BEFORE_WORD = re.compile(rf"{_NUMBER} (?:dice|die)\b")

_OUT_OF = r"(?:(?:/| (?:out )?of )(?P<pool>\d{1,3})\b)?"
_COUNT_WORD = r"(?:success(?:es)?|hits?)\b"
_LABELLED_COUNT = re.compile(rf"\b(?:successes|hits) ?[:=]{_THEN}?{_VALUE}{_OUT_OF}")
_COUNT_OR_HEADING = re.compile(
    rf"\b(?:{_COUNT_WORD} ?(?:[:=]\s?|\((?=[\d/]+\)))|(?:successes|hits)\s|success )"
    rf"{_VALUE}{_OUT_OF}"
)
# A plural is never a verdict, as `Success!` is, so the number before it is surely its own.
_PLURAL_COUNT = re.compile(rf"(?!1 (?!of|out)){_NUMBER}{_OUT_OF} (?:successes|hits)\b")
_COUNT = re.compile(rf"(?<![\w+])(?P<number>\d{{1,3}}|no){_OUT_OF} ?{_COUNT_WORD}")

_HIGH = re.compile(rf"\b(?:high(?:est)?(?: die| roll)? ?[:=]{_THEN}?|highest(?: die)? ){_VALUE}")
_LABELLED_TOTAL = re.compile(rf"\b(?:total|sum) ?[:=]?{_THEN}?{_VALUE}")
_TOTAL_OR_HEADING = re.compile(rf"(?:[=→]|[-=]>|\bresult ?:?)\s?{_VALUE}")
_TOTAL_BEFORE_WORD = re.compile(rf"{_NUMBER}(?=\sdetails\b)")
_ARITHMETIC = re.compile(r"[)\]|] ?[-+] ?[\d|]")
_FRACTION = re.compile(r"\d+(?:/\d+)+")
_WITH_PARTS = re.compile(rf"{_NUMBER} ?\[((?:6(?:, ?| ))+[1-6])\]")
_SPACED_PLUS = re.compile(r"(?<=\d) ?\+ ?(?=\d)")
_ENCLOSED_SUM = re.compile(r"\(\s?\d+(?:\s?\+\s?\d+)+\s?\)")  # It may have a line for each term.


class Line(NamedTuple):
    """All that a line says. It may give its pool, or anything else, more than once."""

    dice: list[str]  # As printed, such as `11`, `6!` or `6+5`.
    doubt: str  # Why the first or the last of them may be no die.
    others: tuple[list[str], ...]  # What the dice would be then.
    rerolls: Rerolls
    pools: set[int]
    targets: set[int]
    counts: set[int]
    highs: set[int]
    totals: set[int]  # Empty if the bot has done sums of its own.


def read_line(line: str) -> Line:
    text = Text(_NAME.sub("someone", _MARKUP.sub(" ", line)).casefold())
    if _STILL_ROLLING.search(text.left):
        raise InputError("This roll has 6s still to roll again. Roll them, and give the last card.")
    text.rewrite(notation.ROLL20, notation.from_roll20)
    text.rewrite(_ENCLOSED_SUM, lambda found: "".join(found[0].split()))
    text.rewrite(_REPEATED_COMMAND, r"\g<dice> !\g<pool>! ")
    notations = [notation.read_notation(found) for found in text.take(notation.PATTERN)]
    # These come before the times, so that `vs 4:11 3 1` has none.
    targets = _numbers(text.take(_TARGET)) | {each.target for each in notations if each.target}
    text.pools |= {each.pool for each in notations}
    text.take_labelled(_PART_OF_POOL, _could_be_anything)
    text.pools |= _numbers(text.take(_POOL))
    own_scoring = _ARITHMETIC.search(WHEN.sub("time", text.left))
    text.take(WHEN)
    text.take(_ASIDE)
    text.pools |= _numbers(text.take_labelled(_POOL_OR_HEADING, _could_be_pool))
    text.pools |= _numbers(text.take_before_word(_POOL_BEFORE_WORD))
    text.rewrite(_WITH_PARTS, _as_one_die)
    text.take_labelled(_MONTH_AND_DAY, _could_be_anything)
    text.take_before_word(_AMOUNT)
    counts = _take_counts(text)
    highs = _numbers(text.take_labelled(_HIGH, _could_be_high))
    totals = _take_totals(text)
    text.rewrite(_SPACED_PLUS, "+")
    rerolls = {each.rerolls for each in notations} or {Rerolls.TOTALS}
    dice, doubt, others = the_dice(text.left, text.pools, line)
    return Line(
        dice=dice,
        doubt=doubt,
        others=others,
        rerolls=rerolls.pop() if len(rerolls) == 1 else Rerolls.MIXED_IN,
        pools=text.pools,
        targets=targets,
        counts=counts,
        highs=highs,
        totals=set() if own_scoring or any(each.own_scoring for each in notations) else totals,
    )


def _take_counts(text: Text) -> set[int]:
    """Takes each count of successes. The 3 of `1/3` is noted as a pool."""
    counts = text.take_labelled(_LABELLED_COUNT, _could_be_count)
    counts += text.take_labelled(_COUNT_OR_HEADING, _could_be_count)
    counts += text.take(_PLURAL_COUNT)
    counts += text.take_before_word(_COUNT)
    text.pools |= {int(found["pool"]) for found in counts if found["pool"]}
    return {0 if found["number"] == "no" else int(found["number"]) for found in counts}


def _take_totals(text: Text) -> set[int]:
    text.take(_FRACTION)
    totals = text.take_labelled(_LABELLED_TOTAL, _could_be_anything)
    totals += text.take_labelled(_TOTAL_OR_HEADING, _could_be_total)
    totals += text.take_before_word(_TOTAL_BEFORE_WORD)
    return _numbers(totals)


def _numbers(matches: list[re.Match[str]]) -> set[int]:
    """Gives the number in each match, whichever of its groups has it."""
    return {int("".join(found.groups(""))) for found in matches}


def _could_be_pool(number: int, dice: list[str]) -> bool:
    return number == len(dice)


def _could_be_count(number: int, dice: list[str]) -> bool:
    return number <= len(dice)


def _could_be_total(number: int, dice: list[str]) -> bool:
    """Whether a number is the dice's sum. A small one often is by chance, as in `5 4 1`."""
    return number > 6 and number == sum(map(int, re.findall(r"\d+", " ".join(dice))))


def _could_be_high(number: int, dice: list[str]) -> bool:
    return str(number) in dice


def _could_be_anything(_number: int, _dice: list[str]) -> bool:
    """Says yes, for a number that the dice cannot rule out: `May 5 4 1` may begin with a date."""
    return True


def _as_one_die(found: re.Match[str]) -> str:
    """Rewrites DiceParser's `14 [6,6,2]` as `6+6+2`."""
    parts = re.findall(r"\d", found[2])
    if sum(map(int, parts)) == int(found[1]):
        return "+".join(parts)
    before = found.string[: found.start()]
    if re.search(r"\([\d ,\[\]]*$", before):
        raise InputError(f"In {quoted(found[0])}, the parts do not add up to the die.")
    return found[0]  # A number in a name, and then the dice.
