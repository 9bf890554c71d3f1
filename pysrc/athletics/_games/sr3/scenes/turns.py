"""What Shadowrun's scenes share: Combat Turns, a load that tires, carrying, and falls."""

from fractions import Fraction
from math import ceil
from typing import Any, ClassVar, TypeVar

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalAmount, Switch
from athletics._core.helping import CARRY, WithCarrying
from athletics._core.scene import BAD_END, GOING, Help, Move, MoveResult, Progress, Scene
from athletics._core.units import METER
from athletics._core.words import Number, duration, figure

from ..character import Runner
from ..check import TURN_SECONDS, Sr3Check
from ..encumbrance import WITHOUT_FATIGUE
from ..skills.fall import Fall
from ..wounds import TRACK

S = TypeVar("S", bound=Sr3Check)
FALLING = "falling"
_LAST_TURN_NAMED = 50
PASSENGER = "passenger"  # Among the values of a check whose load is partly a person.
LOAD: Fields = {"load": Runner.load}
FOR_A_FALL: Fields = {"combat_pool": Fall.combat_pool}
FATIGUE: Fields = {"fatigue": Switch("Loads tire", True, rare=True).named("fatigue")}


def drop_field(hint: str, *, rare: bool) -> Fields:
    field = OptionalAmount("Drop beneath", METER, 0, Fall.distance.high, None, hint=hint, rare=rare)
    return {"drop": field.named("drop")}


TIRING = (
    "A load tires as in Carry, in every step that is counted in Combat Turns, unless the GM "
    "switches that off. If it grows heavier after its fatigue has landed, the difference lands too."
)
CARRYING = Help(
    CARRY,
    "Carry someone",
    "{helper} carries {other}",
    "Their body weight and load add to the carrier's load. The two start from whoever is further "
    "back, and move and fall together until they are put down. A runner who is then too laden "
    "to run walks.",
)


class RunnerScene(Scene[S]):
    """Time counts in seconds."""

    turn = TURN_SECONDS
    personal: ClassVar[Fields] = LOAD
    not_in_a_route = (*FATIGUE,)

    def spent(self, progress: Progress) -> Number:
        return progress.seconds

    def took(self, time: Number | float) -> str:
        return duration(time)

    def briefly(self, time: Number | float) -> str:
        size, unit = (3600, "h") if time >= 3600 else (60, "min") if time >= 60 else (1, "s")
        return f"{figure(time / size, int(time < 10 * size))} {unit}"

    def when(self, time: Number) -> str:
        return (
            f"Turn {max(1, ceil(time / TURN_SECONDS))}" if self._by_turn(time) else duration(time)
        )

    def clock(self, time: Number) -> str:
        if not time:
            return "Not started"
        return (
            f"Combat {self.when(time)} · {duration(time)}"
            if self._by_turn(time)
            else duration(time)
        )

    def _by_turn(self, time: Number) -> bool:
        return self.in_turns and time <= _LAST_TURN_NAMED * TURN_SECONDS

    @property
    def in_turns(self) -> bool:
        return True

    def fall(self, meters: Number) -> Move:
        own = (*Fall.character_fields, *Fall.house_fields, *FOR_A_FALL)
        values = {name: self.check.values[name] for name in own if name in self.check.values}
        return Move(
            "fall",
            "Roll the fall",
            Fall({**values, "distance": min(meters, Fraction(Fall.distance.high))}),
            at_once=True,
        )

    def alarm(self) -> str:
        falling = self.progress.stage == FALLING and self.moves()[0].check
        return f"Falling {self.display(falling.values['distance'])}" if falling else ""

    def fallen(self, result: Result) -> MoveResult:
        height = self.display(result.check.values["distance"])
        text = f"Fell {height}. {story(result, self.display)[0]}"
        return MoveResult(self.progress._replace(stage=BAD_END), text, result.check.harm(result))

    # Fatigue.

    @property
    def tiring(self) -> bool:
        laden = self.check.burden.stun and not self.check.unconscious
        return bool(laden and self.goal.get("fatigue") and self.in_turns)

    def unforeseen(self) -> str:
        return WITHOUT_FATIGUE if self.tiring else ""

    def seconds_to_collapse(self) -> Fraction:
        laden = self.progress.laden
        turn = max(self.check.body, laden // TURN_SECONDS + 1)
        turn += max(0, TRACK - self.check.stun - self.fatigue_due(turn))
        return turn * TURN_SECONDS - laden

    def tired(self, step: MoveResult) -> MoveResult:
        """Adds to a move what the load does meanwhile."""
        check, after = self.check, step.progress
        if not check.burden.stun:
            return step._replace(progress=after._replace(laden=Fraction(0), fatigue=0))
        if not self.tiring:
            return step
        after = after._replace(laden=after.laden + after.seconds - self.progress.seconds)
        if not (stun := self.fatigue_due(after.laden // TURN_SECONDS)):
            return step._replace(progress=after)
        after = after._replace(fatigue=max(after.fatigue, check.burden.stun))
        harm = {"stun": stun + (step.harm or {}).get("stun", 0)}
        if check.stun + harm["stun"] >= TRACK and (collapse := self.collapse(after)):
            return collapse._replace(harm=harm)
        return MoveResult(after, f"{step.text}, and takes {stun} Stun from the load", harm)

    def collapse(self, progress: Progress) -> MoveResult | None:
        if progress.stage != GOING:
            return None
        return MoveResult(progress._replace(stage=BAD_END), "Collapses under the load")

    def fatigue_due(self, turn: int) -> int:
        """What has yet to land by the end of so many turns under the load."""
        body, before = self.check.body, self.progress
        if turn < body or not self.check.burden.stun:
            return 0
        heavier = max(0, self.check.burden.stun - before.fatigue)
        return heavier + turn - max(body, before.laden // TURN_SECONDS)


class CarryingScene(RunnerScene[S], WithCarrying[S]):
    """A scene in which one runner can carry another."""

    helps: ClassVar[tuple[Help, ...]] = (CARRYING,)

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        theirs = other.again() if other.progress.stage == BAD_END else other.progress
        going = theirs and theirs.stage == self.progress.stage == GOING
        return key == CARRY and bool(going) and not self.check.unconscious

    @property
    def weight(self) -> Fraction:
        return self.check.own_weight + self.check.load

    @classmethod
    def carrying(cls, check: S, weight: Fraction) -> S:
        return check.but(load=check.load + weight, **{PASSENGER: True})
