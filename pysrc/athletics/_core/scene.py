"""What every kind of scene provides."""

from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar

from .account import situation
from .check import Check, Harm, Result
from .fields import Fields, Values
from .forecast import Forecast
from .units import METER, Display, Unit
from .words import Number

C = TypeVar("C", bound=Check)
GOING, GOOD_END, BAD_END = "going", "good", "bad"


class Progress(NamedTuple):
    stage: str = GOING
    covered: Fraction = Fraction(0)
    steps: int = 0  # Phases, turns, rounds or tries.
    seconds: Fraction = Fraction(0)
    tally: Fraction = Fraction(0)  # A scene's own count: hours swum, rests, seconds of breath.

    @property
    def over(self) -> bool:
        return self.stage in (GOOD_END, BAD_END)

    def after(self, covered: Number = 0, seconds: Number = 0, steps: int = 1) -> "Progress":
        return self._replace(
            covered=self.covered + covered, steps=self.steps + steps, seconds=self.seconds + seconds
        )


class Move(NamedTuple):
    key: str
    label: str
    check: Check | None = None  # What it rolls, if anything.
    helper: bool = False  # Whether someone else makes that check.
    always: bool = False  # Open even to someone who could not make the scene's check.


class Step(NamedTuple):
    progress: Progress
    text: str
    harm: Harm | None = None
    sets: Values | None = None  # Any of the character's fields that it changes outright.


class Gauge(NamedTuple):
    """For the picture."""

    shape: str  # "up", "down", "land", "water", "meter" or "bonds".
    share: float
    label: str


class Scene(Generic[C]):
    """A check, as the character stands now, and how far its obstacle has got."""

    ruling: ClassVar[str]
    asks: ClassVar[tuple[str, ...]] = ()  # Inputs of the check that it cannot start without.
    goals: ClassVar[Fields] = {}  # Its own inputs.
    stages: ClassVar[tuple[str, ...]] = ()  # Any besides going and the two ends.
    mishap: ClassVar[str] = ""  # The bad end that the forecast gives a chance for.

    def __init__(
        self, check: C, goal: Values, progress: Progress, say: Display, dealt: Harm | None = None
    ) -> None:
        """`dealt` is the harm that has landed so far, if the scene is part of a spell."""
        self.check, self.goal, self.progress, self.say = check, goal, progress, say
        self.dealt = dealt

    @classmethod
    def opening(cls, check: C) -> Progress:
        """How far the form says that it has got already."""
        return Progress()

    def moves(self) -> list[Move]:
        """The usual next step comes first."""
        raise NotImplementedError

    def roll(self, move: str, result: Result) -> Step:
        """What a move with a check leads to."""
        raise NotImplementedError

    def wait(self, move: str) -> Step:
        """What a move without one leads to."""
        raise NotImplementedError

    def clock(self) -> str:
        raise NotImplementedError

    def gauge(self) -> Gauge:
        raise NotImplementedError

    def about(self) -> str:
        return situation(self.check, self.say)

    def helped(self, check: Check, stats: Values) -> Check:
        """A helper's move, as someone with these stats would make it."""
        return check.but(**stats)

    def forecast(self) -> Forecast | None:
        return None

    def blocked(self, move: Move) -> str:
        """Why the character, as they are now, cannot make this move. Empty if they can."""
        refusal = None if move.always else (move.check or self.check).refusal(self.say)
        return " ".join(refusal or ())


class Crossing(Scene[C]):
    """A scene with a distance to cover."""

    unit: ClassVar[Unit] = METER
    shape: ClassVar[str] = "land"
    arrival: ClassVar[str] = "Across"

    @property
    def distance(self) -> Fraction:
        return Fraction(self.goal["span"])

    @property
    def way(self) -> str:
        return self.shape

    def arrived(self) -> str:
        return {"up": "At the top", "down": "At the bottom"}.get(self.way, self.arrival)

    def moved(self, progress: Progress, text: str) -> Step:
        if progress.covered < self.distance:
            return Step(progress, text)
        return Step(progress._replace(stage=GOOD_END, covered=self.distance), self.arrived())

    def height_reached(self) -> Fraction:
        covered = self.progress.covered
        return self.distance - covered if self.way == "down" else covered

    def gauge(self) -> Gauge:
        covered, whole = self.progress.covered, self.distance
        label = f"{self.say(covered, self.unit)} of {self.say(whole, self.unit)}"
        share = float(covered / whole) if whole else 1
        if self.progress.stage == BAD_END and self.way in ("up", "down"):
            share = self.way == "down"  # Fallen to the ground.
        return Gauge(self.way, share, label)
