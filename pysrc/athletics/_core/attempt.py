"""One go at a check: its dice or cards, and what the player has done to them."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random, SystemRandom
from typing import Any, NamedTuple

from .check import Check, Result
from .draws import Draw, Test
from .errors import InputError
from .play import WaitingError, play

ENTER = "enter"
Boosts = Mapping[str, int]  # Extra dice bought before the roll, by the test's name.


class Act(NamedTuple):
    """Something that the player did to a test."""

    kind: str  # ENTER, or one of the game's own.
    test: str
    text: str = ""  # The dice or cards typed, or what was chosen.


class Attempt(NamedTuple):
    check: Check
    # All rolled dice derive from this, so undoing a reroll and buying it again changes nothing.
    # None when the player types in real dice.
    seed: int | None
    boosts: Boosts
    draws: Mapping[str, Draw]
    acts: tuple[Act, ...] = ()

    @property
    def typed(self) -> bool:
        return self.seed is None

    def adjust(self, test: Test[Any]) -> Test[Any]:
        extra = self.boosts.get(test.name)
        return test.boosted(extra) if extra else test

    def result(self) -> Result:
        """Plays the check.

        Raises `WaitingError` at a test whose real dice have yet to be entered.
        """

        def answer(asked: Test[Any]) -> Any:
            test = self.adjust(asked)
            if test.name in self.draws:
                if kept := self.draws[test.name].against(test):
                    return kept
            elif not self.typed:
                return test.draw(Random(f"{self.seed} {test.name}"))
            raise WaitingError(test)

        return play(self.check, answer)

    def awaited(self) -> Test[Any] | None:
        """The test whose real dice come next, if any."""
        if not (self.typed or self.draws):
            return None
        try:
            self.result()
        except WaitingError as waiting:
            return waiting.test
        return None

    def all_draws(self) -> dict[str, Draw]:
        """Every draw, even one that the result no longer needs, as it may have been paid for."""
        return {**self.draws, **{draw.test.name: draw for draw in self.result().draws}}

    def enter(self, text: str) -> "Attempt":
        if not (test := self.awaited()):
            raise InputError("That is more groups than this check has tests.")
        draw = test.read(text)
        if old := self.draws.get(test.name):
            draw = draw.recounting(old)
        acts = (*self.acts, Act(ENTER, test.name, " ".join(text.split())))
        return self._replace(draws={**self.draws, test.name: draw}, acts=acts)

    def do(self, act: Act) -> "Attempt":
        """Applies an act. Raises `WaitingError` if it needs real dice, and its text has none."""
        if act.kind == ENTER:
            return self.enter(act.text)
        draws = self.all_draws()
        if not (draw := draws.get(act.test)):
            raise InputError("This check has no such test.")

        def fresh(test: Test[Any], number: int) -> Any:
            if not self.typed:
                return test.draw(Random(f"{self.seed} {act.test} {number}"))
            if not act.text:
                raise WaitingError(test)
            return test.read(act.text)

        draws[act.test] = draw.revised(act.kind, act.text, fresh)
        # Only the last choice counts, so tapping to and fro does not grow the log.
        earlier = self.acts
        if act.kind in draw.choices:
            earlier = tuple(a for a in earlier if (a.kind, a.test) != (act.kind, act.test))
        return self._replace(draws=draws, acts=(*earlier, act))

    def before(self, index: int) -> "Attempt":
        """The attempt as it stood before one of its acts."""
        return replay(self._replace(draws={}, acts=()), self.acts[:index])

    def asked_for(self, act: Act) -> Test[Any] | None:
        """The test whose real dice this act would take, if it takes any."""
        if act.kind == ENTER:
            return self.awaited()
        try:
            self.do(act._replace(text=""))
        except WaitingError as waiting:
            return waiting.test
        except InputError:
            pass
        return None

    def typed_groups(self) -> dict[int, Test[Any]]:
        """Finds the tests for which real dice were given, by their place among the acts."""
        acts = enumerate(self.acts if self.typed else ())
        asked = {n: self.before(n).asked_for(act) for n, act in acts if act.text}
        return {n: test for n, test in asked.items() if test}

    def entered_after(self, index: int) -> int | None:
        """Finds the next act that gives a test its real dice."""
        later = (n for n in self.typed_groups() if n > index and self.acts[n].kind == ENTER)
        return next(later, None)

    def first_draws(self) -> dict[str, Draw]:
        """The real dice that were given for each test, before anything was done to them."""
        groups = ((self.acts[n], test) for n, test in self.typed_groups().items())
        return {test.name: test.read(act.text) for act, test in groups if act.kind == ENTER}

    def corrected(self, index: int, text: str) -> "Attempt":
        """Gives one act other dice. Later acts stand as far as they still make sense."""
        groups = self.typed_groups()
        if index not in groups:
            raise InputError("Only dice or cards that were typed in can be corrected.")
        attempt = self.before(index).do(self.acts[index]._replace(text=text))
        test = self.acts[index].test
        for n, act in enumerate(self.acts[index + 1 :], index + 1):
            if act.test == test and act.kind in attempt.draws[test].choices:
                continue  # It was a choice among the old dice or cards.
            with suppress(InputError, WaitingError):
                then, now = groups.get(n), attempt.asked_for(act)
                # A bare count of successes says nothing once the target has moved.
                if not then or (now and _answers(then, act.text, now)):
                    attempt = attempt.do(act)
        return attempt


def _answers(then: Test[Any], text: str, now: Test[Any]) -> bool:
    same = (then.name, then.count) == (now.name, now.count)
    return same and bool(then.read(text).against(now))


def replay(attempt: Attempt, acts: tuple[Act, ...]) -> Attempt:
    for act in acts:
        attempt = attempt.do(act)
    return attempt


def begin(check: Check, *, typed: bool = False, boosts: Boosts | None = None) -> Attempt:
    seed = None if typed else SystemRandom().getrandbits(128)
    return Attempt(check, seed, dict(boosts or {}), {})
