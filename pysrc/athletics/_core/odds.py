"""Exact odds: the rule itself, run over every result that its tests can have."""

import sys
from collections.abc import Callable, Iterable, Sequence
from math import nextafter, prod
from typing import Any, NamedTuple, TypeVar

from .check import Check, Ending, Outcome
from .draws import Draw, Test
from .play import WaitingError
from .words import Number

K = TypeVar("K")
Spread = Callable[[Test[Any]], Sequence[tuple[Draw, float]]]


class Odds(NamedTuple):
    outcomes: dict[Outcome, float]
    spread: dict[Number, float]  # Of the headline fact, lowest first.
    tests: tuple[Test[Any], ...]  # Each that may be made, at its hardest.

    @property
    def chance(self) -> float:
        return self.of(Outcome.SUCCESS) + self.of(Outcome.AUTOMATIC)

    @property
    def allowed(self) -> bool:
        return Outcome.NOT_ALLOWED not in self.outcomes

    @property
    def mean(self) -> float:
        return sum(float(value) * chance for value, chance in self.spread.items())

    def of(self, outcome: Outcome) -> float:
        return self.outcomes.get(outcome, 0.0)


def endings(
    check: Check, spread: Spread = lambda test: test.spread()
) -> list[tuple[Ending, float]]:
    """Every way that an allowed check can end, with its chance."""
    found: list[tuple[Ending, float]] = []

    def walk(draws: tuple[Draw, ...], weight: float) -> None:
        left = iter(draws)

        def ask(test: Test[Any]) -> Any:
            if (draw := next(left, None)) is None:
                raise WaitingError(test)
            return draw

        try:
            found.append((check.play(ask), weight))
            return
        except WaitingError as waiting:
            test = waiting.test
        for draw, chance in spread(test):
            walk((*draws, draw), weight * chance)

    walk((), 1.0)
    return found


def odds(check: Check, adjust: Callable[[Test[Any]], Test[Any]] = lambda test: test) -> Odds:
    """Works out a check's odds.

    `adjust` changes a test just before it is made, as bought dice do.
    """
    if check.refused:
        return Odds({Outcome.NOT_ALLOWED: 1.0}, {}, ())
    tests: dict[str, Test[Any]] = {}

    def spread(asked: Test[Any]) -> Sequence[tuple[Draw, float]]:
        test = adjust(asked)
        tests.setdefault(test.name, test)
        return test.spread()

    outcomes: dict[Outcome, float] = {}
    values: dict[Number, float] = {}
    for (outcome, facts), chance in endings(check, spread):
        outcomes[outcome] = outcomes.get(outcome, 0) + chance
        if (value := facts.get(check.headline.fact)) is not None:
            values[value] = values.get(value, 0) + chance
    return Odds(honest(outcomes), honest(dict(sorted(values.items()))), tuple(tests.values()))


def honest(chances: dict[K, float]) -> dict[K, float]:
    """Floats round long shots to 0 and near certainties to 1. Those two must mean what they say."""
    if len(chances) == 1:
        return dict.fromkeys(chances, 1.0)
    return {key: min(max(p, sys.float_info.min), nextafter(1, 0)) for key, p in chances.items()}


def all_of(chances: Iterable[float]) -> float:
    """The chance that several things all happen. It is exactly 0 or 1 only if it really is."""
    found = list(chances)
    sure = min(found, default=1) in (0, 1)
    return prod(found, start=1.0) if sure else honest({True: prod(found), False: 0})[True]
