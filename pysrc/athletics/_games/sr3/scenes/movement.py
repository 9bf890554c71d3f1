"""A run and a swim."""

from fractions import Fraction
from math import ceil, floor
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.crossing import LEAD, PURSUER, Crossing
from athletics._core.fields import Amount, Choice, Fields, Option, Switch, Text, Values, Whole
from athletics._core.odds import odds
from athletics._core.scene import CARRIED, CHASED, COUNTS, GOING, Move, MoveResult, Progress
from athletics._core.units import METER
from athletics._core.words import Number

from ..check import TURN_SECONDS
from ..movement import Movement
from .base import PASSENGER
from .fatigue import FATIGUE, TIRING
from .runner import BREATH, CARRYING, RunnerScene

IN_THE_WATER = "Collapses in the water: the GM decides"
_MOST_ROLLS = 10  # For any more, the set-up proposes one roll for the whole way.
_ROLLS = Choice(
    "Rolls",
    {"each": Option("One each phase"), "one": Option("One for the whole way")},
    "each",
).named("rolls")
_UNDERWATER = Switch("Under water").named("underwater")
_PURSUER: Fields = {
    field.name: field
    for field in (
        Text("Pursuer", "", hint="A name, if someone gives chase").named(PURSUER),
        Amount("Pursuer starts behind by", METER, 0, 10_000, 10, step=5, rare=True).named(LEAD),
        Whole("Pursuer's Quickness", 1, 50, 4, rare=True).named("pursuer_quickness"),
        Whole("Pursuer's Athletics", 0, 30, 3, rare=True).named("pursuer_athletics"),
    )
}


def _span(usual: int) -> Fields:
    return {"span": Amount("Distance", METER, 0, 10_000, usual, step=5).named("span")}


class MovementScene(RunnerScene[Movement], Crossing[Movement]):
    ruling = (
        "Each move is one Combat Phase. Its test, if one is made, sets that phase's pace. With one "
        f"roll for the whole way, its pace holds to the end. {TIRING}"
    )
    helps = (CARRYING,)
    only_shown = COUNTS
    for_a_pursuer: ClassVar[Values] = {"extra_dice": 0, _ROLLS.name: "each"}

    @property
    def time_a_roll(self) -> Number:
        return Fraction(TURN_SECONDS, self.check.passes)

    def own_moves(self) -> list[Move]:
        skip = Move("skip", f"Skip to {self.next_event()}", skips=True)
        if self._walks:
            return [Move("steady", "Walk one phase", always=True), skip._replace(always=True)]
        if self.goal[_ROLLS.name] == "each":
            steady = Move("steady", "One phase, no test")
            return [Move("push", "Roll to go faster", self.check), steady, skip]
        if not self.progress.pace:
            return [Move("push", "Roll for the whole way", self.check)]
        steady = Move("steady", "Keep the pace for a phase")
        return [steady] if self._phase_by_phase else [skip, steady]

    def own_roll(self, move: str, result: Result) -> MoveResult:
        if self.goal[_ROLLS.name] == "each":
            return self.go(result.facts["meters_per_phase"], 1)
        paced = self.progress._replace(pace=result.facts["effective_quickness"])
        return self.and_then(MoveResult(paced, ""), "steady" if self._phase_by_phase else "skip")

    @property
    def _phase_by_phase(self) -> bool:
        """Whether no one may run on ahead, since a chase or combat is judged turn by turn."""
        return self.in_combat or bool(self.goal.get(CHASED))

    def own_wait(self, move: str) -> MoveResult:
        return self.go(self.pace, self.phases_to_skip() if move == "skip" else 1)

    def go(self, pace: Fraction, phases: int) -> MoveResult:
        progress = self.progress.after(phases * self.time_a_roll, phases * pace, phases)
        verb = "Walk" if self._walks else self.check.title
        return self.timed(self.moved(progress, f"{verb}s {self.display(phases * pace)}"))

    @property
    def pace(self) -> Fraction:
        """How far they go in a phase in which they make no test."""
        check = self.check
        if self._walks:
            return check.quickness * check.burden.movement / check.passes
        held = self.progress.pace if self.goal[_ROLLS.name] == "one" else 0
        return Fraction(check.speed(held - check.quickness if held else 0)["meters_per_phase"])

    def phases_to_skip(self) -> int:
        """The phases until the next thing happens."""
        if not self.tiring:
            return self.phases_left
        return min(self.phases_left, ceil(self.seconds_to_collapse() / self.time_a_roll))

    @property
    def phases_left(self) -> int:
        return ceil(max(Fraction(0), self.distance - self.progress.covered) / self.pace)

    def next_event(self) -> str:
        return "the collapse" if self.phases_to_skip() < self.phases_left else "the end"

    def proposed_goal(self) -> Values:
        if self.check.refused or self.goal.get(PURSUER):
            return {_ROLLS.name: "each"}
        long_way = self.distance > _MOST_ROLLS * odds(self.check).mean
        return {_ROLLS.name: "one" if long_way else "each"}

    @property
    def goes_roll_by_roll(self) -> bool:
        paced_in_a_chase = bool(self.progress.pace and self.goal.get(CHASED))
        return self.moves()[0].key != BREATH and (
            self.goal[_ROLLS.name] == "each" or paced_in_a_chase
        )

    @property
    def _walks(self) -> bool:
        check = self.check
        able = self.shape == "land" and not (check.overloaded or check.unconscious)
        return able and PASSENGER in check.values and not check.burden.can_run


class RunScene(MovementScene):
    goals: ClassVar[Fields] = {**_span(50), _ROLLS.name: _ROLLS, **FATIGUE}
    prepared_pursuer = _PURSUER
    arrival = "All the way there"


class SwimScene(MovementScene):
    ruling = (
        f"{MovementScene.ruling} Under water, the test for holding their breath comes first. Past "
        "its limit each phase deals a box, and a swimmer who blacks out stops."
    )
    goals: ClassVar[Fields] = {
        **_span(10),
        _ROLLS.name: _ROLLS,
        _UNDERWATER.name: _UNDERWATER,
        **FATIGUE,
    }
    shape = "water"

    @property
    def takes_a_breath(self) -> bool:
        return bool(self.goal[_UNDERWATER.name])

    def blocked(self, move: Move) -> str:
        # No one takes a breath for a swim that they cannot make, unless they are carried on it.
        for_the_swim = move.key == BREATH and self.needs_a_breath and not self.goal.get(CARRIED)
        return super().blocked(move._replace(check=None) if for_the_swim else move)

    def own_wait(self, move: str) -> MoveResult:
        made = super().own_wait(move)
        goes_on = made.progress.stage == GOING and not made.notable
        if move == "skip" and self._phases_of_air == 0 and goes_on:
            return self.and_then(made, move)  # Phase by phase, as each deals a box.
        return made

    def go(self, pace: Fraction, phases: int) -> MoveResult:
        made = super().go(pace, phases)
        if phases == self._phases_of_air and not (made.progress.over or self.in_combat):
            return made._replace(text=f"{made.text}, and is out of breath")
        return made

    def phases_to_skip(self) -> int:
        phases, air = super().phases_to_skip(), self._phases_of_air
        return phases if air is None else min(phases, max(1, air))

    def next_event(self) -> str:
        air = self._phases_of_air
        if air is None or air >= super().phases_to_skip():
            return super().next_event()
        return "the last of the breath" if air else "the end, or blacking out"

    def collapse(self, progress: Progress) -> MoveResult:
        if self.under_water:
            return MoveResult(progress, "Blacks out under water: the GM decides")
        return super().collapse(progress)._replace(text=IN_THE_WATER)

    def knocked_out(self) -> MoveResult | None:
        in_the_water = self.progress.stage == GOING and self.progress.covered > 0
        return self.collapse(self.progress) if in_the_water else None

    def again(self) -> Progress | None:
        afloat = self.progress.breathing() if self.takes_a_breath else self.progress
        return afloat._replace(stage=GOING)

    def count(self) -> str:
        return self.air_told() if self.air > 0 and not self.in_combat else ""

    @property
    def _phases_of_air(self) -> int | None:
        """How many more phases end within their breath. None if they are not holding it."""
        return max(0, floor(self.air / self.time_a_roll)) if self.has_beside else None
