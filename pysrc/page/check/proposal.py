"""The check that the main button would make, and its odds."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from athletics._core.attempt import Attempt, Boosts
from athletics._core.check import Check, Outlook
from athletics._core.fields import Values
from athletics._core.odds import Odds, odds
from athletics._core.units import Display


class Proposal(NamedTuple):
    """All that the odds depend on, in a form that can be compared and hashed."""

    skill: Callable[[Values], Check]
    values: tuple[tuple[str, object], ...]
    boosts: tuple[tuple[str, int], ...]

    @property
    def version(self) -> str:
        return str(hash(self))


def proposal(check: Check, boosts: Boosts) -> Proposal:
    return Proposal(type(check), tuple(check.values.items()), tuple(boosts.items()))


@lru_cache(maxsize=96)
def weighed(proposed: Proposal) -> tuple[Attempt, Odds]:
    check = proposed.skill(dict(proposed.values))
    attempt = Attempt(check, None, dict(proposed.boosts), {})
    return attempt, odds(check, attempt.adjust)


@lru_cache(maxsize=4)
def outlook(proposed: Proposal, display: Display) -> Outlook | None:
    """How the whole obstacle is likely to go, without any dice bought for this one roll."""
    attempt, now = weighed(proposed)
    return attempt.check.outlook(display) if now.tests else None
