"""What every kind of scene provides, for one of the characters in it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from .account import situation
from .check import Check, Harm, Result
from .clock import Clock
from .effects import Effect
from .fields import Fields, Values
from .units import METER, Display, Unit
from .words import Number

C = TypeVar("C", bound=Check)
GOING, FALLING, GOOD_END, BAD_END = "going", "falling", "good", "bad"
COUNTS = ("steps", "time", "spent", "rests")  # The fields of `Progress` that only ever grow.
# The engine sets these among a scene's own inputs, to say how the character stands in it.
IN_COMBAT, CHASED, CARRIED = "in_combat", "chased", "carried"
BESIDE = "beside"  # The inputs of a check that goes on beside their activity.
SURFACE = "surface"  # The move that ends a held breath, for any passengers too.
_NONE = Fraction(0)


class Pending(NamedTuple):
    """The result of a long move in combat. It lands when its time has passed."""

    time: Fraction = _NONE  # What is left of it.
    text: str = ""
    stage: str = GOING
    covered: Fraction = _NONE
    fall: Fraction = _NONE


class Progress(NamedTuple):
    """How far one character has got. Each scene uses the fields that it needs."""

    stage: str = GOING
    covered: Fraction = _NONE  # Below 0 for a pursuer who starts behind the line.
    steps: int = 0  # Phases, turns, rounds, tries or boxes.
    time: Fraction = _NONE  # On the scene's clock, with any waiting.
    spent: Fraction = _NONE  # The part of it spent moving, being carried or in combat.
    finish: Fraction = _NONE  # When they arrived, within their last move.
    score: Fraction = _NONE  # Of their last test, to break a tie.
    fall: Fraction = _NONE  # How far they are falling.
    passes_fallen: int = 0  # In combat, since the one in which the fall began.
    pending: Pending | None = None
    pace: int = 0  # What one roll has set for the whole way.
    breath: Fraction = _NONE  # What `spent` will be when a held breath runs out. 0 for none.
    untested: bool = False  # Whether the test for that breath is still to be made.
    rests: int = 0
    # These go on from one obstacle to the next:
    laden: Fraction = _NONE  # Time under a load that tires.
    fatigue: int = 0  # That of the heaviest load whose fatigue has landed.
    hours: Fraction = _NONE  # In the water.
    miles: Fraction = _NONE  # At a run.

    @property
    def over(self) -> bool:
        return self.stage in (GOOD_END, BAD_END)

    def after(self, time: Number, covered: Number = 0, steps: int = 1) -> "Progress":
        return self._replace(
            covered=self.covered + covered,
            steps=self.steps + steps,
            time=self.time + time,
            spent=self.spent + time,
        )

    def waiting_until(self, time: Fraction) -> "Progress":
        return self._replace(time=time) if time > self.time else self

    def unladen(self) -> "Progress":
        """The same, with the count of time under a load ended."""
        return self._replace(laden=_NONE, fatigue=0)

    def breathing(self) -> "Progress":
        return self._replace(breath=_NONE, untested=False)

    def carried_on(self) -> "Progress":
        """The start of the next obstacle, for someone who leaves this one so."""
        return Progress().as_tired_as(self)

    def as_tired_as(self, other: "Progress") -> "Progress":
        return self._replace(
            laden=other.laden, fatigue=other.fatigue, hours=other.hours, miles=other.miles
        )


class Move(NamedTuple):
    key: str
    label: str
    check: Check | None = None  # What it rolls, if anything.
    always: bool = False  # Open even to someone who could not make the scene's check.
    skips: bool = False  # Whether it passes over several steps.
    at_once: bool = False  # Whether it takes no action, and so waits for no one's turn.
    waits: bool = False  # Whether it only lets time pass, which in combat the clock does.
    beside: bool = False  # Whether it is no part of their activity, and so outlasts it.


class MoveResult(NamedTuple):
    progress: Progress
    text: str
    harm: Harm | None = None
    cause: str = ""  # Of harm that comes by the way, which `text` then does not tell of.
    sets: Values | None = None  # Any of the character's fields that it changes outright.
    notable: bool = False  # Whether the scene's story tells it, as it does any bad end.


class Help(NamedTuple):
    """Something that one character can do for another."""

    key: str
    title: str
    label: str  # `{helper}` and `{other}` stand for their names.
    ruling: str
    together: bool = False  # Whether all who can take part do.
    from_outside: bool = False  # Whether it is open to those who are not in the scene.


class Gauge(NamedTuple):
    """How far someone has got, for the picture."""

    shape: str  # "up", "down", "land", "water", "meter", "bonds", or empty for no picture.
    share: float  # Below 0 for a pursuer behind the line.
    label: str


class Place(NamedTuple):
    """How far along someone is, as the GM would say it."""

    label: str
    unit: Unit
    now: Fraction
    whole: Fraction | None  # None for a way with no end.


class Scene(Generic[C]):
    """A check, as one character stands now, and how far they have got.

    A forecast makes the scene's own moves, and assumes that:

    - they always make the first of `moves()`, and it depends only on the check and the progress;
    - a move's only harm is its `toll`, and `check_after` gives the check with that harm taken;
    - no move depends on `score`, or on a count in `only_shown`;
    - in a `Crossing` that `goes_roll_by_roll` and has all of `COUNTS` there, a result's stride
      does not depend on the place, and a move's time and toll depend on neither its result
      nor the `pace`.
    """

    ruling: ClassVar[str]
    asks: ClassVar[tuple[str, ...]] = ()  # Inputs of the check that it cannot do without.
    goals: ClassVar[Fields] = {}  # Its own inputs.
    personal: ClassVar[Fields] = {}  # What a row sets, besides the check's personal fields.
    fixed_inputs: ClassVar[tuple[str, ...]] = ()  # Those that cannot change once it has begun.
    in_a_route: ClassVar[Values] = {}  # Goals that start out otherwise there.
    not_in_a_route: ClassVar[tuple[str, ...]] = ()  # Goals that a route cannot set.
    route_needs: ClassVar[tuple[str, ...]] = ()  # And those that it must.
    is_activity: ClassVar[bool] = False  # Whether someone in combat can begin it.
    goes_beside: ClassVar[bool] = False  # Whether it then goes on beside their activity.
    as_an_activity: ClassVar[Values] = {}  # Goals that start out otherwise then.
    for_everyone: ClassVar[tuple[str, ...]] = ()  # Goals that hold for other activities too.
    takes_one: ClassVar[bool] = False  # Whether one of a party usually does it for them all.
    stages: ClassVar[tuple[str, ...]] = ()  # Any of its own.
    helps: ClassVar[tuple[Help, ...]] = ()
    toll: ClassVar[str] = ""  # The name of the harm that comes by the way, if any does.
    turn: ClassVar[int] = 1  # How much time a turn is.
    keeps_time: ClassVar[bool] = True  # If not, its clock counts moves, apart from a route's.
    height_unit: ClassVar[Unit] = METER
    # The counts of `Progress` that no move depends on. A forecast can then add up retries at once.
    only_shown: ClassVar[tuple[str, ...]] = ()

    def __init__(self, check: C, goal: Values, progress: Progress, display: Display) -> None:
        self.check, self.goal, self.progress, self.display = check, goal, progress, display

    @classmethod
    def goals_for(cls, check: C) -> Fields:
        """The scene's own inputs that are worth asking for."""
        return cls.goals

    @classmethod
    def from_route(cls, values: Values, goal: Values) -> tuple[Values, Values]:
        """Turns the inputs of a route's obstacle into the check's, and the scene's own."""
        return values, goal

    @classmethod
    def facing(cls, check: C, goal: Values) -> C:
        """A character's check, with anything that the scene's own inputs add to it."""
        return check

    def moves(self) -> list[Move]:
        """What they can do next. The usual move comes first. In combat there may be none."""
        raise NotImplementedError

    def roll(self, move: str, result: Result) -> MoveResult:
        """What a move with a check leads to."""
        raise NotImplementedError

    def wait(self, move: str) -> MoveResult:
        """What a move without one leads to."""
        raise NotImplementedError

    def blocked(self, move: Move) -> str:
        """Why the character, as they are now, cannot make this move. Empty if they can."""
        if lacking := self.lacks():
            return f"This scene needs the {self.check.fields[lacking[0]].label}."
        refusal = None if move.always else (move.check or self.check).refusal(self.display)
        return " ".join(filter(None, refusal or ()))

    def lacks(self) -> list[str]:
        return [name for name in self.asks if self.check.values[name] is None]

    def brings(self) -> Fields:
        """What the character's row can set."""
        fields = {**self.check.personal_fields(), **self.personal}
        shared = {*self.fixed_inputs, *self.goals}
        return {name: field for name, field in fields.items() if name not in shared}

    def proposed_goal(self) -> Values:
        """Any of the scene's own inputs that the set-up should suggest, given the rest."""
        return {}

    def again(self) -> Progress | None:
        """Where someone who came to a bad end can go on from, if they can."""
        return self.progress._replace(stage=GOING)

    def leaving(self) -> Progress:
        """What they take to the next obstacle of a route, having taken part in this one."""
        return self.progress.carried_on()

    def standing(self) -> tuple[Number, ...] | None:
        """Orders those who have finished, best first, if there are places."""
        return None

    # Time that passes without a move of theirs.

    def elapse(self, time: Number) -> MoveResult:
        """Returns what comes of so much time passing. Its text is empty if nothing happens."""
        progress = self.progress.after(time, steps=0)
        if not (pending := progress.pending):
            return MoveResult(progress, "")
        if not self.is_conscious:
            return MoveResult(progress._replace(pending=None), "")
        if time < pending.time:
            left = pending._replace(time=pending.time - time)
            return MoveResult(progress._replace(pending=left), "")
        landed = progress._replace(
            stage=pending.stage, covered=pending.covered, fall=pending.fall, pending=None
        )
        return MoveResult(landed._replace(finish=progress.time), pending.text, notable=True)

    # In combat.

    @property
    def in_combat(self) -> bool:
        return bool(self.goal.get(IN_COMBAT))

    @property
    def passes(self) -> int:
        """How many times they act in a turn."""
        return 1

    def entering_combat(self) -> Progress:
        """Their progress when combat starts, or when they begin this activity in it."""
        return self.progress

    def leaving_combat(self) -> Progress:
        """Their progress when combat ends. An activity with no end of its own stops."""
        return self.progress

    def next_pass(self, elapsed: Number, number: int) -> MoveResult:
        """Returns what comes of the clock's moving on to a pass, after any whole turns."""
        return self.elapse(elapsed)

    def quiet_time(self) -> Number | None:
        """How long before the clock brings them anything. None if it never will."""
        return self.progress.pending.time if self.progress.pending else None

    def delayed(self, move: MoveResult, time: Number) -> MoveResult:
        """Turns a move into one whose result lands once so much time has passed."""
        after = move.progress
        pending = Pending(Fraction(time), move.text, after.stage, after.covered, after.fall)
        progress = self.progress._replace(steps=after.steps, pending=pending)
        return MoveResult(progress, self.at(progress, self.check).doing())

    def with_beside(self) -> Progress:
        """Their progress once they begin the check that `goal[BESIDE]` describes."""
        raise NotImplementedError

    @property
    def has_beside(self) -> bool:
        """Whether something goes on beside their activity, such as a held breath."""
        return False

    def hindrances(self) -> tuple[Effect, ...]:
        """What their activity does to their other tests."""
        return ()

    def doing(self) -> str:
        """Says what they are doing, in a list where each does something else."""
        if pending := self.progress.pending:
            return f"{pending.text} in {self.clock.countdown(pending.time)}"
        return "" if self.progress.over else self.check.title

    def beside(self) -> str:
        """Says what else the clock is counting for them."""
        return ""

    # What the GM can rule.

    def place(self) -> Place | None:
        """Where they are, if the GM can put them elsewhere."""
        return None

    def put_at(self, value: Fraction) -> MoveResult:
        """Returns what comes of putting them at a value of their `place`."""
        raise NotImplementedError

    def got_past(self) -> Progress:
        return self.progress._replace(stage=GOOD_END, finish=self.progress.time, fall=_NONE)

    def refitted(self) -> Progress:
        """Their progress once the obstacle has changed. It may be the end now, or no longer."""
        return self.progress

    def height(self) -> Fraction:
        """How far they would fall from where they are."""
        return Fraction(self.goal.get("drop") or 0)

    def falls(self, height: Fraction) -> MoveResult:
        text = f"Falls {self.display(height, self.height_unit)}: the GM sets the damage"
        return MoveResult(self.landed(self.progress), text)

    def landed(self, progress: Progress) -> Progress:
        return progress._replace(stage=BAD_END, fall=_NONE, passes_fallen=0)

    def knocked_out(self) -> MoveResult | None:
        """What comes of their passing out where they are, if it is more than that they stop."""
        return None

    # In words.

    @property
    def clock(self) -> Clock:
        return Clock()

    def gauge(self) -> Gauge:
        raise NotImplementedError

    def about(self) -> str:
        return situation(self.check, self.display)

    def endings(self) -> Mapping[str, str]:
        """How a count of those who have ended each way goes on: "3 at the top"."""
        return {GOOD_END: "made it", BAD_END: "did not"}

    def alarm(self) -> str:
        """Trouble that they are in, which must not be overlooked."""
        return ""

    def count(self) -> str:
        """Anything else that is counted for them, such as tries or hours."""
        return ""

    # For a forecast.

    def at(self, progress: Progress, check: C) -> Self:
        return type(self)(check, self.goal, progress, self.display)

    def check_after(self, toll: int) -> C:
        """The check of the same character, once the way has cost them so many boxes."""
        return self.check

    def is_clean(self, move: MoveResult) -> bool:
        """Whether a move leaves them conscious, with no fall and no wound but fatigue."""
        return move.progress.stage not in (FALLING, BAD_END) and not move.harm

    @property
    def is_conscious(self) -> bool:
        return True

    @property
    def has_an_end(self) -> bool:
        """False for one that goes on until the character chooses to stop."""
        return True

    @property
    def is_wearing(self) -> bool:
        """Whether each move, whatever comes of it, leaves them worse off for the next."""
        return False

    def skipping_like_moves(self) -> tuple[int, Progress]:
        """How many moves in a row are the same as the one after them, and where they lead."""
        return 0, self.progress
