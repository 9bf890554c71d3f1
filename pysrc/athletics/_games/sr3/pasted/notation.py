"""What a bot's notation, such as `4d6e6` or `4d6!!=6>=4`, says of how the dice were rolled."""

import re
from enum import Enum, auto
from typing import NamedTuple

from athletics._core.errors import InputError, quoted

PATTERN = re.compile(
    r"""(?P<unsorted> (?<!\[)(?<!\[[ ])\bul[ ] )?  # The old Dice Maiden, with brackets, shuffles.
    \b(?P<pool>\d{1,3})d(?P<sides>\d{1,3})
    (?P<options>
        (?: [a-z!]++(?:=?\d++)? | [<>]=?\d++ | \[[<>=]++\d++\] )*+
        (?: [ ](?: i?e\d* | (?:i?r|kl?|[dfbt])\d+ )\b )*+  # Dice Maiden's stand apart.
    )""",
    re.VERBOSE,
)
# Roll20 puts `rolling` before its notation, and takes a target after braces.
ROLL20 = re.compile(
    r"\{ ?(?P<group>\d+d\d+[^\s{}]*) ?\}(?P<target>>=?\d+)?|(?<=\brolling )\d+d\d+\S*"
)
_ON_A_SIX = r"(?:>=6|=6|>5)"
_OPTION = re.compile(
    rf"""(?: (?P<totals> !!(?:{_ON_A_SIX}|(?![<>=p])) )
    | (?P<after_each> !(?:{_ON_A_SIX}|(?![<>=p!])) )
    | (?P<at_the_end> e(?:6|{_ON_A_SIX}|\[{_ON_A_SIX}\]) )
    | (?P<without_limit> [ ]?ie6? )
    | (?P<mixed_in> [ ]?e6? | s[adl]? )
    | (?P<foundry> x(?:6|{_ON_A_SIX}|(?![<>=o])) )
    | (?: >= | c\[>= | [ ]?tn? )(?P<reach>\d{{1,3}})\]?
    | (?: > | c\[> )(?P<beat>\d{{1,3}})\]?
    | (?P<scoring> [ ]?(?:k[hl]?|d[hl]?|p[hl]?|c[sf]|f|b)[<>=]*\d+ )
    )(?!\d)""",
    re.VERBOSE,
)


class Rerolls(Enum):
    """Where a bot prints the reroll of a 6."""

    TOTALS = auto()  # Added to its die already, or never made.
    AFTER_EACH = auto()
    AT_THE_END = auto()
    UNMARKED_AT_THE_END = auto()  # With no `!` on the 6s.
    MIXED_IN = auto()  # Sorted in among the dice.


class Notation(NamedTuple):
    pool: int
    rerolls: Rerolls
    target: int | None
    own_scoring: bool  # Whether it keeps, drops or cancels dice, so that its total is not ours.


def from_roll20(found: re.Match[str]) -> str:
    """Rewrites a match of `ROLL20` as other bots write it. Its `>8` includes 8."""
    written = found["group"] or found[0]
    if found["target"]:
        # Outside the braces it is a target, and not what to roll again.
        written += ("=6" if written.endswith("!") else "") + found["target"]
    return re.sub(">(?!=)", ">=", written)


def read_notation(found: re.Match[str]) -> Notation:
    """Reads a match of `PATTERN`. It refuses any option that may have changed the dice."""
    if found["sides"] != "6":
        raise InputError(f"The line rolled {found['pool']}d{found['sides']}, not six-sided dice.")
    options: dict[str, str] = {}
    rest = found["options"]
    while rest:
        if not (option := _OPTION.match(rest)):
            raise InputError(
                f"{quoted(found[0])} does not roll by the Rule of Six, in which only a 6 is rolled "
                "again, and is added."
            )
        options |= {name: text for name, text in option.groupdict().items() if text}
        rest = rest[option.end() :]
    if "foundry" in options:
        raise InputError(
            f"{quoted(found[0])} is Foundry's, and Foothold does not know in what order its card "
            "lists the dice, rerolls and totals. Type each die with its rerolls, as in 6+5 3 2."
        )
    rerolls = _rerolls(options, is_unsorted=bool(found["unsorted"]))
    return Notation(int(found["pool"]), rerolls, _target(options), "scoring" in options)


def _rerolls(options: dict[str, str], *, is_unsorted: bool) -> Rerolls:
    if "totals" in options:
        return Rerolls.TOTALS
    if "mixed_in" in options:
        return Rerolls.MIXED_IN
    if "without_limit" in options:
        in_order = is_unsorted and "scoring" not in options
        return Rerolls.UNMARKED_AT_THE_END if in_order else Rerolls.MIXED_IN
    if "after_each" in options:
        return Rerolls.AFTER_EACH
    return Rerolls.AT_THE_END if "at_the_end" in options else Rerolls.TOTALS


def _target(options: dict[str, str]) -> int | None:
    if "beat" in options:
        return int(options["beat"]) + 1
    return int(options["reach"]) if "reach" in options else None
