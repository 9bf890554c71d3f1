"""What running and swimming share: a test that adds to Quickness for one phase."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

from athletics._core.check import Ending, Facts, Headline, Outcome, Refusal, Result
from athletics._core.draws import Ask, Modifier
from athletics._core.rulings import ruling
from athletics._core.units import METER, Display

from . import boons as does
from .boons import Kind
from .check import ATHLETICS_TEST, COMPLEX_ACTION, SKIPPED, USUAL_TN, TestedCheck, barred
from .dice import DiceTest


class Movement(TestedCheck):
    verdicts: ClassVar[Mapping[Outcome, str]] = {
        Outcome.SUCCESS: "Faster",
        Outcome.FAILURE: "Usual speed",
        Outcome.DISASTER: "All ones",
    }
    headline = Headline("meters_per_phase", "Distance in the phase", METER, leads=True)
    uses: ClassVar[tuple[Kind, ...]] = (*ATHLETICS_TEST, does.MULTIPLIER, does.MORE_MULTIPLIER)

    @property
    def at_a_run(self) -> bool:
        return True

    @property
    def meters_per_quickness(self) -> Fraction:
        """How far each point of Quickness carries them in a Combat Turn."""
        raise NotImplementedError

    @cached_property
    def _test(self) -> DiceTest:
        return self.athletics_test(Modifier(self.specialization.title(), USUAL_TN))

    @cached_property
    def test(self) -> DiceTest | None:
        return self.optional(self._test)

    def skipped(self) -> Refusal | None:
        return barred(self._test)

    def speed(self, successes: int) -> Facts:
        quickness = self.quickness + successes
        per_turn = quickness * self.meters_per_quickness
        return {
            "effective_quickness": quickness,
            "meters_per_turn": per_turn,
            "meters_per_phase": per_turn / self.passes,
        }

    def play(self, ask: Ask) -> Ending:
        if not self.test:
            return Outcome.FAILURE, self.speed(0)
        roll = ask(self.test)
        return roll.outcome(roll.successes), self.speed(roll.successes)

    def gives(self, display: Display) -> str:
        usual, each = self.speed(0)["meters_per_phase"], self.meters_per_quickness / self.passes
        more = f", +{display(each)} a success" if self.test else ""
        return f"{display(usual)} a phase{more}"

    def costs(self, display: Display) -> str:
        return COMPLEX_ACTION if self.test else ""

    def pace_told(self, result: Result, display: Display) -> str:
        quickness = result.facts["effective_quickness"]
        how = "No faster than usual" if result.missed else f"Quickness counts as {quickness}"
        return f"{how}: {display(result.facts['meters_per_turn'])} a Combat Turn."

    def cautions(self, display: Display) -> list[str]:
        return [] if self.test else [SKIPPED]

    @ruling("A turn's movement is shared evenly among its phases, and not rounded.")
    def _even_phases(self, result: Result) -> bool:
        return result.allowed and self.passes > 1
