"""Asks for real dice or cards, test by test."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from athletics._core.errors import InputError
from athletics._core.tests import Test
from athletics._games.sr3.dice import DiceTest
from athletics._play.attempt import Attempt

from ...views import dialogs
from .. import dom
from ..app import App, on


def complete(
    app: App, attempt: Attempt, then: Callable[[Attempt], object], groups: Sequence[str] = ()
) -> None:
    """Calls `then` once every test has its dice. `groups` were typed ahead, after a `/`."""
    if not (test := attempt.awaited()):
        if groups:
            raise InputError("That is more groups than this check has tests.")
        then(attempt)
        return

    def take(typed: Sequence[str]) -> None:
        complete(app, attempt.enter(test, as_group(test, typed[0])), then, typed[1:])

    if groups:
        take(groups)
    else:
        ask(app, test, take, recount=test.name in attempt.draws)


def ask(
    app: App, test: Test[Any], take: Callable[[Sequence[str]], object], *, recount: bool = False
) -> None:
    title = "Your dice" if isinstance(test, DiceTest) else "Your cards"

    def done(values: Any) -> None:
        take((values.get("tapped") or dom.element("sheet-text").value).split("/"))

    app.show(title, dialogs.real_dice(test, recount=recount), confirm="Use these", done=done)


def as_group(test: Test[Any], text: str) -> str:
    """For several dice, a lone number can only be the successes, or an open test's high die."""
    if isinstance(test, DiceTest) and test.count > 1 and re.fullmatch(r"\d\d?", text.strip()):
        return f"hits={text}" if test.target else f"high={text}"
    return text


@on("dice")
def tap_successes(app: App, group: str) -> None:
    app.confirm({"tapped": group})
