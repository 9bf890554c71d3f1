"""Runs a check's rule on rolled dice or on typed ones."""

import re
from collections.abc import Callable
from itertools import count
from random import Random
from typing import Any

from .check import Check, Outcome, Result
from .draws import Draw, Test
from .errors import InputError
from .units import AS_WRITTEN
from .words import counted

LONGEST_GIVEN = 2000  # A Discord message. The time to read a line grows faster than its length.


class WaitingError(Exception):
    """Stops a rule at a test whose dice are not known yet."""

    def __init__(self, test: Test[Any]) -> None:
        self.test = test


def play(check: Check, answer: Callable[[Test[Any]], Draw]) -> Result:
    if check.refused:
        return Result(check, Outcome.NOT_ALLOWED, {})
    draws: list[Draw] = []

    def ask(test: Test[Any]) -> Any:
        draws.append(answer(test))
        return draws[-1]

    outcome, facts = check.play(ask)
    return Result(check, outcome, facts, tuple(draws))


def play_rolled(check: Check, rng: Random) -> Result:
    return play(check, lambda test: test.draw(rng))


def split_groups(text: str, test: Test[Any]) -> list[str]:
    """Splits dice at each `/`. Among a bot's words, it must have a space on each side."""
    if len(text) > LONGEST_GIVEN:
        raise InputError(
            f"Dice or cards take at most {LONGEST_GIVEN} characters, and these have {len(text)}. "
            "Give only the line with the roll in it."
        )
    groups = re.split("[/\N{FULLWIDTH SOLIDUS}]", text)
    return groups if all(map(test.is_plain, groups)) else re.split(r"\s/\s", text)


def play_given(check: Check, given: str) -> Result:
    """Plays a check with real dice or cards: a group for each test, with `/` between the groups."""
    groups: list[str] = []
    places = count()

    def answer(test: Test[Any]) -> Any:
        if (n := next(places)) == 0:
            groups.extend(split_groups(given, test))
        # Playing on past the last group finds how many were needed.
        return test.read(groups[n]) if n < len(groups) else test.spread()[0][0]

    result = play(check, answer)
    if not result.draws:
        refusal = check.refusal(AS_WRITTEN)
        why = f" {refusal.reason}" if refusal else ""
        raise InputError(f"This check makes no test, so it needs 0 groups of dice or cards.{why}")
    if len(groups) == len(result.draws):
        return result
    tests = " / ".join(f"{draw.test.name}, {draw.test}" for draw in result.draws)
    needed = counted(len(result.draws), "group")
    raise InputError(f"This check needs {needed}, not {len(groups)}: {tests}.")
