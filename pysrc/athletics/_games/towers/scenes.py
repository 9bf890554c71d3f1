"""The scenes of 99 Towers."""

from fractions import Fraction
from typing import Any, ClassVar

from athletics._core.account import situation, story
from athletics._core.check import Check, Outcome, Result
from athletics._core.fields import Amount, Fields, Switch, Values
from athletics._core.forecast import Forecast, forecast, strides
from athletics._core.odds import odds
from athletics._core.scene import BAD_END, GOING, Crossing, Move, Progress, Scene, Step
from athletics._core.units import FOOT, HOUR, METER, MILE
from athletics._core.words import counted

from .skills.climb import Climb
from .skills.run import Run
from .skills.swim import Swim

SINKING = "sinking"


def _rounds(progress: Progress) -> str:
    return f"Round {progress.steps}" if progress.steps else "Not started"


class ClimbScene(Crossing[Climb]):
    ruling = "Each flip is one round. A miss by a large margin falls from the height reached."
    asks = ("speed",)
    goals: ClassVar[Fields] = {
        "span": Amount("Height", FOOT, 0, 30_000, 40, step=5).named("span"),
        "down": Switch("Going down").named("down"),
    }
    unit = FOOT
    mishap = "a fall"

    @property
    def way(self) -> str:
        return "down" if self.goal["down"] else "up"

    @property
    def here(self) -> Climb:
        return self.check.but(current_height=self.height_reached())

    def about(self) -> str:
        return situation(self.here, self.say)

    def moves(self) -> list[Move]:
        return [Move("climb", "Flip to climb", self.here)]

    def roll(self, move: str, result: Result) -> Step:
        progress = self.progress.after(result.facts["progress"])
        answer = story(result, self.say)[0]
        if result.outcome is Outcome.DISASTER:
            return Step(progress._replace(stage=BAD_END), answer)
        return self.moved(progress, answer)

    def clock(self) -> str:
        return _rounds(self.progress)

    def forecast(self) -> Forecast:
        return forecast(self.distance, *strides(self.check, "progress", falls=True))


class SwimScene(Crossing[Swim]):
    ruling = (
        "Each flip is one round, and the GM says when an hour has passed. A sinking swimmer needs "
        "a success in the next round, their own or a helper's at the same DTN, and makes no "
        "progress in it. Helpers flip first."
    )
    asks = ("speed",)
    goals: ClassVar[Fields] = {
        "span": Amount("Distance", FOOT, 0, 30_000, 60, step=5).named("span")
    }
    stages = (SINKING,)
    unit = FOOT
    shape = "water"
    mishap = "sinking, if unaided"

    @property
    def hours(self) -> Fraction:
        return min(self.check.hours_swum + self.progress.tally, Fraction(Swim.hours_swum.high))

    def moves(self) -> list[Move]:
        swim = self.check.but(hours_swum=self.hours)
        if self.progress.stage == GOING:
            return [Move("swim", "Flip to swim", swim), Move("hour", "An hour passes")]
        # The water and the weather are the helper's too; the gear and the fatigue are not.
        rescue = swim.but(encumbered=0, hours_swum=Fraction(0), speed=None, flips=0, shifts=0)
        return [
            Move("surface", "Flip to stay afloat", swim.but(speed=None)),
            Move("help", "A friend flips to help", rescue, helper=True),
            Move("rescued", "Someone else saves them"),
        ]

    def helped(self, check: Check, stats: Values) -> Check:
        return check.but(**{**stats, "speed": None})

    def roll(self, move: str, result: Result) -> Step:
        progress = self.progress.after(result.facts.get("progress", 0))
        if move == "swim":
            answer = story(result, self.say)[0]
            if result.outcome is Outcome.DISASTER:
                return Step(progress._replace(stage=SINKING), answer)
            return self.moved(progress, answer)
        if not result.missed:
            return Step(progress._replace(stage=GOING), "Back at the surface")
        if move == "help":
            return Step(self.progress, "The helper cannot reach them")
        return Step(progress._replace(stage=BAD_END), "Drowning: the GM decides")

    def wait(self, move: str) -> Step:
        if move == "hour":
            return Step(self.progress._replace(tally=self.progress.tally + 1), "An hour passes")
        return Step(self.progress.after()._replace(stage=GOING), "Helped back to the surface")

    def clock(self) -> str:
        swum = f" · {self.say(self.hours, HOUR)} in the water" if self.hours else ""
        return _rounds(self.progress) + swum

    def forecast(self) -> Forecast:
        moves, sinks = strides(self.check, "progress", falls=True)
        return forecast(self.distance, moves, sinks, rescue=odds(self.check).chance)


class RunScene(Crossing[Run]):
    ruling = (
        "One flip a mile, at the DTN of the whole distance, with the miles behind adding to the "
        "fatigue. A miss costs a rest and makes no progress; a large one ends the run."
    )
    asks = ("distance",)
    unit = MILE
    arrival = "All the way there"

    @property
    def distance(self) -> Fraction:
        return Fraction(METER.to(MILE, self.check.distance))

    def moves(self) -> list[Move]:
        miles = min(self.check.miles_run + self.progress.covered, Fraction(Run.miles_run.high))
        return [Move("mile", "Flip for the next mile", self.check.but(miles_run=miles))]

    def roll(self, move: str, result: Result) -> Step:
        if result.outcome is Outcome.DISASTER:
            return Step(self.progress.after()._replace(stage=BAD_END), "Exhausted")
        if result.missed:
            rested = self.progress.after()._replace(tally=self.progress.tally + 1)
            return Step(rested, "Stops to rest")
        return self.moved(self.progress.after(1), "Another mile done")

    def clock(self) -> str:
        if not self.progress.steps:
            return "Not started"
        return f"{counted(self.progress.steps, 'flip')} · {counted(self.progress.tally, 'rest')}"


SCENES: dict[str, type[Scene[Any]]] = {
    "towers/climb": ClimbScene,
    "towers/swim": SwimScene,
    "towers/run": RunScene,
}
