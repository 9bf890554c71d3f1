"""Writes dice that were bought before a roll into a check's inputs, so that a link has them."""

from .attempt import Attempt, Boosts
from .check import Check
from .fields import Whole
from .odds import odds


def with_bought_dice(check: Check, boosts: Boosts) -> Check | None:
    """Returns the check with the same dice in every test. None if no input gives them."""
    for test, extra in boosts.items():
        wanted = _dice(check, {test: extra})
        tries = (
            check.but(**{name: more})
            for name in check.dice_inputs
            if isinstance(field := check.fields[name], Whole)
            and (more := check.values[name] + extra) <= field.high
        )
        if not (same := next((each for each in tries if _dice(each, {}) == wanted), None)):
            return None
        check = same
    return check


def _dice(check: Check, boosts: Boosts) -> list[int]:
    return [test.count for test in odds(check, Attempt(check, None, boosts, {}).adjust).tests]
