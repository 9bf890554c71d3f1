"""Internal. Gives bots plain data, so that the classes behind it stay free to change."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random, SystemRandom
from typing import Any

from ._core import odds as exact
from ._core.account import account
from ._core.attempt import begin
from ._core.chat import call_for, read_template
from ._core.check import Check, Outcome
from ._core.draws import Draw
from ._core.errors import InputError, unknown
from ._core.links import as_typed, full_link, split_link
from ._core.play import play_given, play_rolled, split_groups
from ._core.units import AS_WRITTEN
from ._core.words import plain_marks
from ._games import GAMES, SKILLS, as_link, read_link


@dataclass(frozen=True, kw_only=True)
class Odds:
    """The chances before any dice, computed exactly."""

    chance: float
    disaster: float
    fact: str  # The fact that matters most in this skill.
    spread: dict[float, float]  # Each value that the fact can take, with its chance.


@dataclass(frozen=True, kw_only=True)
class Result:
    """One resolved check. The fields are the keys of the command line's JSON."""

    link: str
    outcome: str
    reason: str | None
    chance: float
    tests: list[dict[str, Any]]
    facts: dict[str, Any]
    rulings: list[str]
    text: str


@dataclass(frozen=True, kw_only=True)
class Chat:
    """The lines to send to a chat before a test is rolled."""

    roll: str
    reasons: str


def skills() -> list[str]:
    """Every skill's name, as it starts a link."""
    return list(SKILLS)


def odds(link: str) -> Odds:
    """The odds of a link or of words. Raises `InputError` for bad input."""
    return odds_of(read_link(as_link(link)))


def resolve(link: str, *, given: str | None = None, seed: int | None = None) -> Result:
    """Rolls a check, or reads the `given` dice or cards. Raises `InputError` for bad input."""
    link = as_link(link)
    return result_of(read_link(link), link, given, seed)


def chat(link: str, *, template: str = "", who: str = "", given: str | None = None) -> Chat:
    """The roll command and the reasons for a check's first test, or the next after those `given`.

    `template` is the name of a ready one, or a text with `{dice}` in it. Raises `InputError` for
    bad input, and if there is no test to roll.
    """
    return chat_of(read_link(as_link(link)), template, who, given)


def chat_of(check: Check, template: str, who: str, given: str | None) -> Chat:
    ready = GAMES[check.game].templates
    name = template.strip().casefold() or next(iter(ready))
    if "{" not in name and name not in ready:
        raise unknown("template", name, ready)
    text = ready[name].text if name in ready else read_template(template)
    attempt = begin(check, typed=True)
    if given and given.strip() and (first := attempt.awaited()):
        for group in split_groups(given, first):
            attempt = attempt.enter(group)
    if not (test := attempt.awaited()):
        told = account(attempt.result(), AS_WRITTEN).in_a_line()
        raise InputError(f"There is no test to roll. {plain_marks(told)}")
    call = call_for(attempt, test, " ".join(who.split()) or "Someone")
    return Chat(roll=call.roll(text), reasons=call.reasons())


def odds_of(check: Check) -> Odds:
    found = exact.odds(check)
    return Odds(
        chance=found.chance,
        disaster=found.of(Outcome.DISASTER),
        fact=check.headline.fact,
        spread={_plain(value): chance for value, chance in found.spread.items()},
    )


def result_of(
    check: Check, link: str, given: str | None, seed: int | None, who: str = ""
) -> Result:
    if given and given.strip():
        result = play_given(check, given)
    else:
        result = play_rolled(check, SystemRandom() if seed is None else Random(seed))
    told = account(result, as_typed(AS_WRITTEN, type(check), split_link(link)[1]), who)
    return Result(
        link=full_link(check),
        outcome=result.outcome.value,
        reason=None if result.allowed else " ".join(told.story),
        chance=exact.odds(check).chance,
        tests=[_test(draw) for draw in result.draws],
        facts={name: _plain(value) for name, value in result.facts.items()},
        rulings=told.notes,
        text=told.plain(),
    )


def _test(draw: Draw) -> dict[str, Any]:
    test = draw.test
    modifiers = {total.label: [part._asdict() for part in total.parts] for total in test.sums()}
    named = {"name": test.name, "count": test.count, "target": test.target}
    return {**named, **draw.data(), "modifiers": modifiers}


def _plain(value: Any) -> Any:
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value
