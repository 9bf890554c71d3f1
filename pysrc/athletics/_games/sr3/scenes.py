"""Shadowrun's scenes."""

from fractions import Fraction
from math import ceil
from typing import Any, ClassVar

from athletics._core.account import situation, story
from athletics._core.check import Outcome, Result
from athletics._core.fields import Amount, Fields
from athletics._core.forecast import ROLLS, Forecast, forecast, strides
from athletics._core.scene import (
    BAD_END,
    GOING,
    GOOD_END,
    Crossing,
    Gauge,
    Move,
    Progress,
    Scene,
    Step,
)
from athletics._core.units import METER
from athletics._core.words import counted, duration

from . import wounds
from .check import TURN_SECONDS
from .movement import Movement
from .skills.breath import Breath
from .skills.carry import Carry
from .skills.climb import ASSISTED_MINUTES, Climb
from .skills.escape import Escape
from .skills.fall import Fall

FALLING, HOLDING, DROWNING = "falling", "holding", "drowning"


def _combat_clock(progress: Progress) -> str:
    turn = ceil(progress.seconds / TURN_SECONDS)
    return f"Combat Turn {turn} · {duration(progress.seconds)}" if turn else "Not started"


class ClimbScene(Crossing[Climb]):
    ruling = (
        f"Each roll is a Combat Phase, or {ASSISTED_MINUTES} minutes with gear. The TN keeps the "
        "whole obstacle's height, and a disaster falls from the height reached."
    )
    asks = ("height",)
    stages = (FALLING,)
    mishap = "a fall"

    @property
    def distance(self) -> Fraction:
        return self.check.height

    @property
    def way(self) -> str:
        return "down" if self.check.mode == "down" else "up"

    def moves(self) -> list[Move]:
        if self.progress.stage == GOING:
            return [Move("climb", "Roll to climb", self.check)]
        climber = {
            name: self.check.values[name] for name in (*Fall.character_fields, *Fall.house_fields)
        }
        fall = Fall({**climber, "distance": self.height_reached()})
        return [Move("fall", "Roll the fall", fall)]

    def roll(self, move: str, result: Result) -> Step:
        answer = story(result, self.say)[0]
        if move == "fall":
            text = f"Fell {self.say(self.height_reached())}. {answer}"
            return Step(self.progress._replace(stage=BAD_END), text, result.check.harm(result))
        progress = self.progress.after(result.facts["meters"], self.check.seconds_a_roll)
        if result.outcome is not Outcome.DISASTER:
            return self.moved(progress, answer)
        if self.height_reached() < 1:
            return Step(progress._replace(stage=BAD_END), "Slips off, too low to be hurt")
        return Step(
            progress._replace(stage=FALLING), f"Falls from {self.say(self.height_reached())}"
        )

    def clock(self) -> str:
        if self.check.mode == "assisted" and self.progress.steps:
            return f"{counted(self.progress.steps, 'roll')} · {duration(self.progress.seconds)}"
        return _combat_clock(self.progress)

    def forecast(self) -> Forecast:
        if self.check.refusal(self.say):
            return Forecast([0.0] * ROLLS, 0.0)
        return forecast(self.distance, *strides(self.check, "meters", falls=True))


class RunScene(Crossing[Movement]):
    ruling = "Each step is one Combat Phase. Its test, if one is made, sets that phase's pace."
    goals: ClassVar[Fields] = {
        "span": Amount("Distance", METER, 0, 10_000, 50, step=5).named("span")
    }
    arrival = "All the way there"

    def moves(self) -> list[Move]:
        return [
            Move("push", "Roll to go faster", self.check),
            Move("steady", "One phase, no test"),
            Move("skip", "Skip to the end"),
        ]

    def roll(self, move: str, result: Result) -> Step:
        return self._go(result.facts["meters_per_phase"], 1)

    def wait(self, move: str) -> Step:
        pace = self.check.speed(0)["meters_per_phase"]
        phases = ceil((self.distance - self.progress.covered) / pace) if move == "skip" else 1
        return self._go(pace, phases)

    def _go(self, pace: Fraction, phases: int) -> Step:
        seconds = Fraction(TURN_SECONDS * phases, self.check.passes)
        progress = self.progress.after(pace * phases, seconds, phases)
        return self.moved(progress, f"{self.check.title}s {self.say(pace)}")

    def clock(self) -> str:
        return _combat_clock(self.progress)


class SwimScene(RunScene):
    goals: ClassVar[Fields] = {
        "span": Amount("Distance", METER, 0, 10_000, 10, step=5).named("span")
    }
    shape = "water"
    arrival = "Across"

    def forecast(self) -> Forecast | None:
        if self.check.refusal(self.say):
            return None
        return forecast(self.distance, *strides(self.check, "meters_per_phase", falls=False))


class CarryScene(Scene[Carry]):
    ruling = "Each step is one Combat Turn, until the load is dropped or its carrier collapses."

    @classmethod
    def opening(cls, check: Carry) -> Progress:
        turns = min(check.turns, check.collapse_turn - 1) if check.burden.stun else check.turns
        return Progress().after(seconds=TURN_SECONDS * turns, steps=turns)

    def about(self) -> str:
        return situation(self.check.but(turns=0), self.say)

    def moves(self) -> list[Move]:
        moves = [Move("turn", "Carry it one more turn"), Move("drop", "Drop the load", always=True)]
        if not self.check.burden.stun:
            return moves
        event = "the fatigue" if self.progress.steps < self.check.body else "the collapse"
        return [*moves, Move("skip", f"Skip to {event}")]

    def wait(self, move: str) -> Step:
        check, done = self.check, self.progress.steps
        landed = check.fatigue_by(done) if self.dealt is None else self.dealt.get("stun", 0)
        owed = max(0, check.fatigue_by(done) - landed)  # From turns before the scene.
        if move == "drop":
            ended = self.progress._replace(stage=GOOD_END)
            return Step(ended, "Drops the load", {"stun": owed} if owed else None, {"load": 0})
        to_collapse = wounds.TRACK - check.stun - owed
        to_event = check.body - done if done < check.body else max(1, to_collapse)
        turns = to_event if move == "skip" else 1
        stun = max(0, check.fatigue_by(done + turns) - landed)
        progress = self.progress.after(seconds=TURN_SECONDS * turns, steps=turns)
        harm = {"stun": stun} if stun else None
        if check.stun + stun >= wounds.TRACK:
            return Step(progress._replace(stage=BAD_END), "Collapses under the load", harm)
        return Step(progress, f"Takes {stun} Stun" if stun else "Keeps going", harm)

    def clock(self) -> str:
        return _combat_clock(self.progress)

    def gauge(self) -> Gauge:
        stun = self.check.stun
        return Gauge("meter", stun / wounds.TRACK, f"{stun} of {wounds.TRACK} Stun boxes")


class BreathScene(Scene[Breath]):
    ruling = "One test, then Combat Turns until the breath runs out, then one box at a time."
    stages = (HOLDING, DROWNING)

    def moves(self) -> list[Move]:
        check = self.check
        if self.progress.stage == GOING:
            return [Move("test", "Roll to hold it", check)]
        if self.progress.stage == HOLDING:
            step, event = "Hold it one more turn", "the last of the breath"
        else:
            step, event = "Take the next box", "death" if check.unconscious else "blacking out"
        surface = "Someone pulls them out" if check.unconscious else "Surface"
        return [
            Move("next", step, always=True),
            Move("surface", surface if check.underwater else "Breathe", always=True),
            Move("skip", f"Skip to {event}", always=True),
        ]

    def roll(self, move: str, result: Result) -> Step:
        limit = Fraction(result.facts["limit_seconds"])
        return Step(self.progress._replace(stage=HOLDING, tally=limit), story(result, self.say)[0])

    def wait(self, move: str) -> Step:
        if move == "surface":
            return Step(self.progress._replace(stage=GOOD_END), "Breathing again")
        return (self._hold if self.progress.stage == HOLDING else self._drown)(move == "skip")

    def _hold(self, skip: bool) -> Step:
        left = self.progress.tally - self.progress.seconds
        seconds = left if skip else TURN_SECONDS
        progress = self.progress.after(seconds=seconds, steps=0)
        if seconds < left:
            return Step(progress, f"{duration(left - seconds)} of breath left")
        if self.check.underwater:
            return Step(progress._replace(stage=DROWNING), "Out of breath")
        return Step(progress._replace(stage=BAD_END), "Has to breathe")

    def _drown(self, skip: bool) -> Step:
        check = self.check
        to_event = check.boxes_to_drown if check.unconscious else wounds.TRACK - check.stun
        boxes = max(1, to_event) if skip else 1
        taken = self.progress.steps + boxes
        seconds = self.progress.tally + check.seconds_to_take(taken)
        progress = self.progress._replace(steps=taken, seconds=seconds)
        if boxes >= check.boxes_to_drown:
            return Step(progress._replace(stage=BAD_END), "Drowned", {"stun": boxes})
        blacks_out = not check.unconscious and boxes >= to_event
        track = "Physical" if check.stun == wounds.TRACK else "Stun"
        return Step(progress, "Blacks out" if blacks_out else f"Takes 1 {track}", {"stun": boxes})

    def clock(self) -> str:
        return _combat_clock(self.progress)

    def gauge(self) -> Gauge:
        limit = self.progress.tally
        left = max(limit - self.progress.seconds, Fraction(0))
        label = f"{duration(left)} of breath left" if limit else "A full breath"
        return Gauge("meter", float(left / limit) if limit else 1, label)


class EscapeScene(Scene[Escape]):
    ruling = "Each step is one try, and adds its minutes: all of the base time, if it fails."

    def moves(self) -> list[Move]:
        label = "Roll to try again" if self.progress.steps else "Roll to get free"
        return [Move("try", label, self.check), Move("quit", "Give up", always=True)]

    def roll(self, move: str, result: Result) -> Step:
        seconds = result.facts["minutes"] * 60
        progress = self.progress.after(seconds=seconds)
        if result.missed:
            return Step(progress, f"Still bound, and {duration(seconds)} lost")
        return Step(progress._replace(stage=GOOD_END), f"Free after {duration(progress.seconds)}")

    def wait(self, move: str) -> Step:
        return Step(self.progress._replace(stage=BAD_END), "Gives up")

    def clock(self) -> str:
        if not self.progress.steps:
            return "Not started"
        return f"{counted(self.progress.steps, 'try', 'tries')} · {duration(self.progress.seconds)}"

    def gauge(self) -> Gauge:
        free = self.progress.stage == GOOD_END
        return Gauge("bonds", float(free), "Free" if free else "Bound")


SCENES: dict[str, type[Scene[Any]]] = {
    "sr3/climb": ClimbScene,
    "sr3/run": RunScene,
    "sr3/swim": SwimScene,
    "sr3/carry": CarryScene,
    "sr3/breath": BreathScene,
    "sr3/escape": EscapeScene,
}
