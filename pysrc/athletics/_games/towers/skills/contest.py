from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from athletics._core.check import Ending, Headline, Opposed, Outcome, Result
from athletics._core.draws import Ask, Modifier, in_play, net
from athletics._core.fields import Choice, Switch, Values, Whole
from athletics._core.rulings import assumed
from athletics._core.units import Display
from athletics._core.words import figure, signed

from ..cards import CardTest
from ..character import SPECIALTIES
from ..check import FLIP, TowersCheck, out_of_reach
from .sport import ANY_SPORT


class _InASpecialty(TowersCheck):
    specialty = Choice("Contest of", SPECIALTIES, "sport")


class Contest(_InASpecialty, Opposed):
    key = "towers/contest"
    title = "Contest"
    reads = FLIP

    specialty = _InASpecialty.specialty  # Declared again, to come first on the form.
    rival_rank = Whole("Rival's rank", 0, 10, 1)
    rival_aspect = Whole("Rival's Aspect", -5, 20, 2)
    started = Switch("You started it", default=True, cost="wins a full tie")
    rival_flips = Whole("Rival's flip modifier", -20, 20, 0, rare=True)
    rival_shifts = Whole("Rival's shift modifier", -20, 20, 0, rare=True)

    def rule(self, display: Display) -> list[str]:
        return [
            "An opposed flip, from the reference guide: a race, a bout. The character flips, then "
            "the rival, and the higher total wins.",
            "A tie goes to the higher Aspect, and after that to whoever started it.",
        ]

    @cached_property
    def test(self) -> CardTest:
        return self.own_test(None)

    @cached_property
    def rival_test(self) -> CardTest:
        flips = in_play(Modifier("Rival's flips", self.rival_flips))
        shifts = in_play(Modifier("Rival's shifts", self.rival_shifts))
        return CardTest(
            "Rival's flip",
            (Modifier("Rival's rank", self.rival_rank), *flips),
            (Modifier("Rival's Aspect", self.rival_aspect), *shifts),
            None,
            self,
            whose="the rival",
        )

    @cached_property
    def wins_ties(self) -> bool:
        return self.started if self.aspect == self.rival_aspect else self.aspect > self.rival_aspect

    def as_rival(self) -> Values:
        return {
            "rival_rank": self.rank,
            "rival_aspect": self.aspect,
            "rival_flips": Contest.rival_flips.read(str(net(self.own_bonuses("flip")))),
            "rival_shifts": Contest.rival_shifts.read(str(net(self.own_bonuses("shift")))),
        }

    def play(self, ask: Ask) -> Ending:
        margin = ask(self.test).total - ask(self.rival_test).total
        won = margin > 0 if margin else self.wins_ties
        return Outcome.SUCCESS if won else Outcome.FAILURE, {"margin": margin}

    def tell(self, result: Result, display: Display) -> list[str]:
        verdict = "Loses" if result.missed else "Wins"
        if margin := result.facts["margin"]:
            return [f"{verdict} by {abs(margin)}", *self.cautions(display)]
        level = self.aspect == self.rival_aspect
        winner = "whoever started it" if level else "the higher Aspect"
        return [f"{verdict} on a tie", f"Equal totals go to {winner}.", *self.cautions(display)]

    def gives(self, display: Display) -> str:
        rival = self.rival_test
        return f"The higher total wins. The rival has {rival}, {signed(rival.bonus)}"

    def cautions(self, display: Display) -> list[str]:
        (best, _), (rivals_worst, _) = self.test.spread()[-1], self.rival_test.spread()[0]
        return out_of_reach(rivals_worst.total + (not self.wins_ties) - best.total)

    @assumed("The rival flips from a deck of their own.")
    def _own_deck(self, result: Result) -> bool:
        return True

    @assumed(ANY_SPORT)
    def _any_sport(self, result: Result) -> bool:
        return self.specialty == "sport" and self.specialty in self.specialties


class Placing(_InASpecialty):
    """One flip in a contest of several."""

    key = "towers/placing"
    title = Contest.title
    reads = FLIP
    headline = Headline("total", "Total", leads=True)
    verdicts: ClassVar[Mapping[Outcome, str]] = {Outcome.SUCCESS: "Flipped"}

    @property
    def name(self) -> str:
        return "contest"  # For the effects that hold in one.

    def play(self, ask: Ask) -> Ending:
        return Outcome.SUCCESS, {"total": ask(self.own_test(None)).total}

    def tell(self, result: Result, display: Display) -> list[str]:
        return [f"A total of {figure(result.facts['total'])}"]
