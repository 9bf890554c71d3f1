"""One go at a check: its dice or cards, and any Karma spent on them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any, NamedTuple

from .._core.check import Check, Result
from .._core.errors import InputError
from .._core.odds import endings, honest
from .._core.play import WaitingError, play
from .._core.tests import Draw, Test
from .._games.sr3 import karma
from .._games.sr3.dice import DiceTest, Roll
from .._games.towers.cards import Flip


class Act(NamedTuple):
    """Something that the player did to a test."""

    kind: str  # "enter", "keep", or the key of a use of Karma.
    test: str
    text: str  # The dice or cards typed, or the place of the card kept.


class Attempt(NamedTuple):
    check: Check
    # All rolled dice derive from this, so undoing a reroll and buying it again changes nothing.
    # None when the player types in real dice.
    seed: int | None
    karma_dice: Mapping[str, int]  # By test name, like `draws`.
    draws: Mapping[str, Draw]
    acts: tuple[Act, ...] = ()

    @property
    def typed(self) -> bool:
        return self.seed is None

    def adjust(self, test: Test[Any]) -> Test[Any]:
        if isinstance(test, DiceTest):
            return karma.with_dice(test, self.karma_dice.get(test.name, 0))
        return test

    def result(self) -> Result:
        """Raises `WaitingError` at a test whose real dice have yet to be entered."""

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
        try:
            self.result()
        except WaitingError as waiting:
            return waiting.test
        return None

    def enter(self, test: Test[Any], text: str) -> "Attempt":
        draw = test.read(text)
        if isinstance(old := self.draws.get(test.name), Roll):
            # The same dice, counted again for a new TN. What Karma did to them stands.
            draw = replace(draw, rerolls=old.rerolls, bought=old.bought)
        acts = (*self.acts, Act("enter", test.name, " ".join(text.split())))
        return self._replace(draws={**self.draws, test.name: draw}, acts=acts)

    def keep(self, name: str, card: int) -> "Attempt":
        flip = self._all_draws().get(name)
        if not isinstance(flip, Flip) or card >= len(flip.cards):
            raise InputError("There is no such card to keep.")
        # Only the last choice counts, so tapping to and fro does not grow the log.
        others = tuple(act for act in self.acts if (act.kind, act.test) != ("keep", name))
        return self._replace(acts=others)._with(flip.keeping(card), "keep", str(card))

    def spend(self, name: str, key: str, typed: str | None = None) -> "Attempt":
        """Karma on a test already rolled. Raises `WaitingError` if it needs `typed` dice."""
        roll = self._all_draws().get(name)
        if not isinstance(roll, Roll):
            raise InputError("There is no such test to spend Karma on.")
        use = next((use for use in karma.uses(roll) if use.key == key), None)
        if not use:
            raise InputError("Karma cannot be spent that way on this test.")
        if not use.fresh:
            fresh = None
        elif not self.typed:
            fresh = use.fresh.draw(Random(f"{self.seed} {name} {roll.rerolls}"))
        elif typed is None:
            raise WaitingError(use.fresh)
        else:
            fresh = use.fresh.read(typed)
        return self._with(karma.spend(roll, use, fresh), key, typed or "")

    def redo(self, act: Act) -> "Attempt":
        if act.kind == "keep" and act.text.isdecimal():
            return self.keep(act.test, int(act.text))
        if act.kind != "enter":
            return self.spend(act.test, act.kind, act.text)
        if not (test := self.awaited()):
            raise InputError("That is more groups than this check has tests.")
        return self.enter(test, act.text)

    def karma_paid(self) -> tuple[int, int]:
        """The points spent until a refresh, and those lost for good."""
        rolls = [draw for draw in self._all_draws().values() if isinstance(draw, Roll)]
        return sum(map(karma.spent_on, rolls)), sum(roll.bought for roll in rolls)

    def chance_of_helping(self, result: Result, roll: Roll, use: karma.Use) -> float:
        """That the result gets better, with every other die staying as it is."""
        fresh = use.fresh.spread() if use.fresh else [(None, 1.0)]
        kept = {**self.draws, **{draw.test.name: draw for draw in result.draws}}

        def spread(asked: Test[Any]) -> Sequence[tuple[Draw, float]]:
            test = self.adjust(asked)
            if test.name == roll.test.name:
                return [(karma.spend(roll, use, dice), chance) for dice, chance in fresh]
            if old := kept.get(test.name):
                # With only its successes known, a test does at least as well at a lower TN.
                return [(old.against(test) or old, 1.0)]
            return test.spread()

        now = self.check.merit(result.outcome, result.facts)
        chances: dict[bool, float] = {}
        for ending, chance in endings(self.check, spread):
            better = self.check.merit(*ending) > now
            chances[better] = chances.get(better, 0) + chance
        return honest(chances).get(True, 0.0)

    def _all_draws(self) -> dict[str, Draw]:
        return {**self.draws, **{draw.test.name: draw for draw in self.result().draws}}

    def _with(self, draw: Draw, kind: str, text: str) -> "Attempt":
        acts = (*self.acts, Act(kind, draw.test.name, " ".join(text.split())))
        return self._replace(draws={**self._all_draws(), draw.test.name: draw}, acts=acts)


def begin(
    check: Check, *, typed: bool = False, karma_dice: Mapping[str, int] | None = None
) -> Attempt:
    seed = None if typed else SystemRandom().getrandbits(128)
    return Attempt(check, seed, dict(karma_dice or {}), {})
