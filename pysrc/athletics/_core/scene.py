"""What every kind of scene provides, for one of the characters in it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, TypeVar

from .account import situation
from .check import Check, Harm, Result
from .fields import Fields, Values
from .forecast import Strides, arrival
from .odds import odds
from .units import Display
from .words import Number, counted

C = TypeVar("C", bound=Check)
GOING, GOOD_END, BAD_END, CARRIED = "going", "good", "bad", "carried"
_NONE = Fraction(0)


class Progress(NamedTuple):
    stage: str = GOING
    covered: Fraction = _NONE
    steps: int = 0  # Phases, turns, rounds or tries.
    seconds: Fraction = _NONE
    tally: Fraction = _NONE  # A scene's own count: hours swum, rests, seconds of breath.
    waited: Fraction = _NONE  # Time that passed outside their own steps.
    finish: Fraction = _NONE  # When they arrived, within their last step.
    score: Fraction = _NONE  # Of their last test, to break a tie.
    laden: Fraction = _NONE  # Seconds under a load that tires.
    fatigue: int = 0  # That of the heaviest load whose fatigue has landed.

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
    always: bool = False  # Open even to someone who could not make the scene's check.
    skips: bool = False  # Whether it passes over several steps.
    at_once: bool = False  # Whether it waits for no one's turn.


class MoveResult(NamedTuple):
    progress: Progress
    text: str
    harm: Harm | None = None
    sets: Values | None = None  # Any of the character's fields that it changes outright.


class Help(NamedTuple):
    """Something that one character can do for another."""

    key: str
    title: str
    label: str  # `{helper}` and `{other}` stand for their names.
    ruling: str
    together: bool = False  # Whether all who can take part do.
    takes: int = 0  # Time, from them all.
    from_outside: bool = False  # Whether it is open to those who are not in the scene.


class Passage(NamedTuple):
    """The whole of an obstacle, with no points spent, no help and no fatigue from a load."""

    chance: float
    time: Number | float = 0  # What it usually takes those who get past. 0 if there is no saying.
    reason: str = ""  # Why it cannot be tried, if it cannot.


class Gauge(NamedTuple):
    """How far someone has got, for the picture."""

    shape: str  # "up", "down", "land", "water", "meter", "bonds", or empty for no picture.
    share: float
    label: str


class Scene(Generic[C]):
    """A check, as one character stands now, and how far they have got. Time counts in rounds."""

    ruling: ClassVar[str]
    asks: ClassVar[tuple[str, ...]] = ()  # Inputs of the check that it cannot do without.
    goals: ClassVar[Fields] = {}  # Its own inputs.
    personal: ClassVar[Fields] = {}  # What a row sets, besides the check's personal fields.
    fixed_inputs: ClassVar[tuple[str, ...]] = ()  # Inputs that cannot change once it has begun.
    in_a_route: ClassVar[Values] = {}  # Goals that start out otherwise there.
    not_in_a_route: ClassVar[tuple[str, ...]] = ()  # Goals that a step cannot set.
    route_needs: ClassVar[tuple[str, ...]] = ()  # And those that it must.
    stages: ClassVar[tuple[str, ...]] = ()  # Any of its own.
    helps: ClassVar[tuple[Help, ...]] = ()
    mishap: ClassVar[str] = ""  # The bad end that the forecast gives a chance for.
    turn: ClassVar[int] = 1  # How much time a turn is.

    def __init__(
        self,
        check: C,
        goal: Values,
        progress: Progress,
        display: Display,
        dealt: Harm | None = None,
    ) -> None:
        """`dealt` is the harm that has landed so far, if the scene adds to a running total."""
        self.check, self.goal, self.progress, self.display = check, goal, progress, display
        self.dealt = dealt

    @classmethod
    def opening(cls, check: C, before: Progress) -> Progress:
        """Where someone starts, who ended the obstacle before this one as `before` says."""
        return Progress(laden=before.laden, fatigue=before.fatigue)

    @classmethod
    def goals_for(cls, check: C) -> Fields:
        """The scene's own inputs that are worth asking for."""
        return cls.goals

    def moves(self) -> list[Move]:
        """The usual next step comes first."""
        raise NotImplementedError

    def roll(self, move: str, result: Result) -> MoveResult:
        """What a move with a check leads to."""
        raise NotImplementedError

    def wait(self, move: str) -> MoveResult:
        """What a move without one leads to."""
        raise NotImplementedError

    def gauge(self) -> Gauge:
        raise NotImplementedError

    def blocked(self, move: Move) -> str:
        """Why the character, as they are now, cannot make this move. Empty if they can."""
        if lacking := self.lacks():
            return f"This scene needs the {self.check.fields[lacking[0]].label}."
        refusal = None if move.always else (move.check or self.check).refusal(self.display)
        return " ".join(refusal or ())

    def lacks(self) -> list[str]:
        return [name for name in self.asks if self.check.values[name] is None]

    def brings(self) -> Fields:
        """What the character's row can set."""
        fields = {**self.check.personal_fields(), **self.personal}
        return {name: field for name, field in fields.items() if name not in self.fixed_inputs}

    def about(self) -> str:
        return situation(self.check, self.display)

    def endings(self) -> Mapping[str, str]:
        """How a count of those who have ended each way goes on: "3 at the top"."""
        return {GOOD_END: "made it", BAD_END: "did not"}

    def alarm(self) -> str:
        """Trouble that they are in, which must not be overlooked."""
        return ""

    def again(self) -> Progress | None:
        """Where someone who came to a bad end can go on from, if they can."""
        return None

    def standing(self) -> tuple[Number, ...] | None:
        """Orders those who have finished, best first, if there are places."""
        return None

    def strides(self) -> Strides | None:
        """What one roll does about the distance, if there is one to forecast."""
        return None

    def passage(self) -> Passage:
        """Forecasts the whole obstacle, for someone who is not blocked."""
        if not (way := self.strides()):
            return Passage(odds(self.check).chance)
        chance, rolls = arrival(way)
        return Passage(chance, round(rolls) * self.time_a_roll)

    @property
    def time_a_roll(self) -> Number:
        return 1

    def unforeseen(self) -> str:
        """What a forecast leaves out, that matters to this character."""
        return ""

    # The clock.

    @property
    def timed(self) -> bool:
        return self.check.lasts

    def spent(self, progress: Progress) -> Number:
        return progress.steps

    def time(self, progress: Progress | None = None) -> Fraction:
        progress = progress or self.progress
        return progress.waited + self.spent(progress)

    def took(self, time: Number | float) -> str:
        return counted(time, "round")

    def briefly(self, time: Number | float) -> str:
        return counted(time, "rd")

    def when(self, time: Number) -> str:
        """Names a step that ended at this time."""
        return f"Round {time}"

    def clock(self, time: Number) -> str:
        return self.when(time) if time else "Not started"

    def count(self) -> str:
        """Anything else that is counted for them, such as tries or hours."""
        return ""
