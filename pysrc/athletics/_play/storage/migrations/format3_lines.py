"""Cuts the bots' lines in a log entry of format 3 down to the dice that were read from them.

The rule then took the one run of as many numbers as the test needed. Today's might refuse the line.
"""

import re

from ..records import Data, Record

_TOKEN = r"""(?x) (?P<gap>[\s,;*~!]+) | [-−–]?\d*\.\d+ | [-−–]\d+
    | (?P<die>\d++(?:\+\d++)*+(?!\w)) | \w+(?:\+\d+)* | ."""


def with_plain_dice(entry: Record) -> Data:
    replay = entry.part("replay")
    if not (entry.text("link").startswith("sr3/") and replay.parts("acts")):
        return entry.data
    acts = [_plain_act(act, entry.lines("workings")) for act in replay.parts("acts")]
    return {**entry.data, "replay": {**replay.data, "acts": acts}}


def _plain_act(act: Record, workings: list[str]) -> Data:
    text = re.sub(r" ?([+=]) ?", r"\1", act.text("text").casefold()).rstrip(".")
    if re.fullmatch(r"[\d +]*|(all )?ones|(hits|high)=\d+", text):
        return act.data
    tests = (re.match(r"(.*?), (\d{1,3}) di", line) for line in workings)
    pools = [int(test[2]) for test in tests if test and test[1] == act.text("test")]
    # A reroll's size was not saved, but it was no larger than its test.
    runs = [run for run in _runs(text) if run and pools and len(run) <= pools[0]]
    longest = max(runs, key=len, default=[])
    return {**act.data, "text": " ".join(longest) or text}


def _runs(text: str) -> list[list[str]]:
    runs: list[list[str]] = [[]]
    for token in re.finditer(_TOKEN, text):
        if token["die"]:
            runs[-1].append(token["die"])
        elif not token["gap"]:
            runs.append([])
    return runs
