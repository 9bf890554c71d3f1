"""Finds the dice in a line, which may be pasted from a dice bot or a MUSH."""

import re

from athletics._core.errors import InputError, quoted
from athletics._core.words import counted

_TOKEN = re.compile(
    r"""(?P<gap>[\s,;*~!]+)
    | [-−–]?\d*\.\d+ | [-−–]\d+  # A decimal or a negative number.
    | (?P<die>\d++(?:\+\d++)*+(?!\w))
    | \w+(?:\+\d+)* | .""",
    re.VERBOSE,
)
_SUCCESSES = re.compile(r"\b(?:success(?:es)?|hits)[ *]*[:=][ *]*(\d{1,3})\b(?![ ,;]+\d)")
_COUNTED = re.compile(r"\b(\d{1,3}|no)[ *]*(?:success(?:es)?|hits?)\b")


def dice(line: str, count: int, test: str) -> list[str]:
    """The one run of exactly `count` numbers."""
    runs: list[list[str]] = [[]]
    for token in _TOKEN.finditer(line):
        if token["die"]:
            runs[-1].append(token["die"])
        elif not token["gap"]:
            runs.append([])
    fitting = [run for run in runs if len(run) == count]
    needs = f"{test} needs {counted(count, 'die', 'dice')}"
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        first, second = (quoted(" ".join(run)) for run in fitting[:2])
        raise InputError(f"{needs}, which could be {first} or {second}. Type only the dice.")
    if len(runs) == 1:
        raise InputError(f"{needs}, not {len(runs[0])}.")
    raise InputError(
        f"{needs}, and {quoted(line)} has no run of {counted(count, 'number')}. "
        "Type totals such as 11 3 2, or 6+5."
    )


def successes(line: str) -> int | None:
    """The line's own count, if it gives one."""
    found = _SUCCESSES.search(line) or _COUNTED.search(line)
    return int(found[1].replace("no", "0")) if found else None
