from functools import cached_property

from athletics._core.check import Ending, Headline, Refusal, Result
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import OptionalWhole, Text, Whole
from athletics._core.units import Display
from athletics._core.words import counted

from .. import boons as does
from ..boons import Boon
from ..check import ANY_TEST, ATHLETICS, USUAL_TN, TestedCheck, barred
from ..dice import DiceTest


class Other(TestedCheck):
    key = "sr3/other"
    title = "Other"
    headline = Headline("successes", "Successes", ("success", "successes"))
    reads = ATHLETICS

    what = Text("What for?", "", hint="Such as “Balance” or “Stealth”")
    target = Whole("Target number", 2, 30, USUAL_TN, short="TN")
    needed = Whole("Successes needed", 1, 20, 1)
    dice = OptionalWhole("Dice", 1, 50, None, hint="Empty: their Athletics", personal=True)

    def rule(self, display: Display) -> list[str]:
        return [
            "Any test that has no form of its own. It is the core book's plain success test, and "
            "is not on the Denver page.",
            "With no dice given, it is an Athletics test with no specialization. Otherwise it "
            "rolls that many, and nothing that is only for Athletics counts.",
        ]

    def boons(self, name: str) -> list[Boon]:
        kinds = (*ANY_TEST, does.OVERFLOW) if self.dice else self.uses
        return [boon for boon in super().boons(name) if boon.kind in kinds]

    @property
    def plain_pool(self) -> Modifier | None:
        return Modifier(self.what or "Dice", self.dice) if self.dice else None

    @cached_property
    def test(self) -> DiceTest:
        base = Modifier("Base TN", self.target)
        if self.dice:
            return self.plain_test(base, name="Test")
        return self.athletics_test(base)

    def bars(self, display: Display) -> list[Refusal | None]:
        return [barred(self.test)]

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        return roll.outcome(roll.successes >= self.needed), {"successes": roll.successes}

    @property
    def doing(self) -> str:
        return self.what or "Athletics"

    def gives(self, display: Display) -> str:
        return f"Takes {self.needed} successes" if self.needed > 1 else ""

    def tell(self, result: Result, display: Display) -> list[str]:
        answer = "Fails" if result.missed else "Succeeds"
        successes = counted(result.facts["successes"], "success", "successes")
        needed = f", of {self.needed} needed" if self.needed > 1 else ""
        return [f"{answer} at {self.what}" if self.what else answer, f"{successes}{needed}."]

    def cautions(self, display: Display) -> list[str]:
        if self.needed > self.test.count:
            return [f"It takes {self.needed} successes, which is more than there are dice."]
        return []
