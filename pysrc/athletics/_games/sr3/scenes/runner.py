"""What Shadowrun's scenes share: falls, a load that tires, and carrying."""

from fractions import Fraction
from typing import Any, ClassVar, TypeVar

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.clock import Clock
from athletics._core.fields import Fields, OptionalAmount, Switch, Values
from athletics._core.helping import CARRY, WithCarrying
from athletics._core.scene import BAD_END, FALLING, GOING, Help, Move, MoveResult, Progress, Scene
from athletics._core.units import METER

from .. import wounds
from ..character import Runner
from ..check import TURN_SECONDS, Sr3Check
from ..encumbrance import MOST_TO_MOVE
from ..skills.fall import Fall
from ..wounds import TRACK
from .clock import CombatTurns, Seconds

S = TypeVar("S", bound=Sr3Check)
PASSENGER = "passenger"  # Among the values of a check whose load is partly a person.
THE_LOAD, DROWNING = "the load", "drowning"  # Two causes of harm.
LOAD: Fields = {"load": Runner.load}
FOR_A_FALL: Fields = {"combat_pool": Fall.combat_pool}
FATIGUE: Fields = {"fatigue": Switch("Loads tire", True, rare=True).named("fatigue")}
TIRING = (
    "A load tires as in Carry, in every move that is counted in Combat Turns, unless the GM "
    "switches that off. If it grows heavier after its fatigue has landed, the difference lands "
    "with the next turn's box."
)
CARRYING = Help(
    CARRY,
    "Carry someone",
    "{helper} carries {other}",
    "Their body weight and load add to the carrier's load. The two start from whoever is further "
    "back, and move and fall together until they are put down. A runner who is then too laden "
    "to run walks.",
)


def drop_field(hint: str, *, rare: bool) -> Fields:
    field = OptionalAmount("Drop beneath", METER, 0, Fall.distance.high, None, hint=hint, rare=rare)
    return {"drop": field.named("drop")}


def stun_of(move: MoveResult) -> int:
    return (move.harm or {}).get("stun", 0)


def with_stun(move: MoveResult, boxes: int, cause: str) -> MoveResult:
    """Adds Stun that comes by the way to a move."""
    causes = sorted({*move.cause.split(" and "), *cause.split(" and ")} - {""})
    return move._replace(harm={"stun": stun_of(move) + boxes}, cause=" and ".join(causes))


class RunnerScene(WithCarrying[S]):
    """Anyone can fall in it. A subclass gives the rest, in `own_moves` and `own_roll`."""

    turn = TURN_SECONDS
    toll = "Stun"
    personal: ClassVar[Fields] = LOAD
    not_in_a_route: ClassVar[tuple[str, ...]] = (*FATIGUE,)

    def own_moves(self) -> list[Move]:
        raise NotImplementedError

    def own_roll(self, move: str, result: Result) -> MoveResult:
        raise NotImplementedError

    @property
    def in_turns(self) -> bool:
        return True

    @property
    def clock(self) -> Clock:
        return CombatTurns() if self.in_turns else Seconds()

    def their_own(self, *more: str) -> Values:
        """The character and the house rules, for a check of another skill."""
        values = self.check.values
        names = (*self.check.character_fields, *self.check.house_fields, *more)
        return {name: values[name] for name in names if name in values}

    def check_after(self, toll: int) -> S:
        stun, physical = wounds.after(self.check.stun, self.check.physical, {"stun": toll})
        return self.check.but(stun=stun, physical=physical) if toll else self.check

    def and_then(self, first: MoveResult, move: str) -> MoveResult:
        """Follows one move with another that takes no roll, as a single move."""
        second = self.at(first.progress, self.check_after(stun_of(first))).wait(move)
        return with_stun(second, stun_of(first), first.cause) if first.harm else second

    # Falls.

    def moves(self) -> list[Move]:
        if self.progress.stage != FALLING:
            return self.own_moves()
        distance = min(self.progress.fall, Fraction(Fall.distance.high))
        fall = Fall({**self.their_own(*FOR_A_FALL), "distance": distance})
        return [Move("fall", "Roll the fall", fall, at_once=True)]

    def roll(self, move: str, result: Result) -> MoveResult:
        if move != "fall":
            return self.own_roll(move, result)
        text = f"Fell {self.display(self.progress.fall)}. {story(result, self.display)[0]}"
        return MoveResult(self.landed(self.progress), text, result.check.harm(result))

    def falls(self, height: Fraction, progress: Progress | None = None) -> MoveResult:
        progress = progress or self.progress
        if height < 1:
            return MoveResult(self.landed(progress), "Slips, too low to be hurt")
        falling = progress._replace(stage=FALLING, fall=height)
        return MoveResult(falling, f"Falls from {self.display(height)}")

    def alarm(self) -> str:
        falling = self.progress.stage == FALLING
        return f"Falling {self.display(self.progress.fall)}" if falling else ""

    # Carrying.

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        assert isinstance(other, RunnerScene)
        theirs = other.again() if other.progress.stage == BAD_END else other.progress
        going = theirs is not None and theirs.stage == self.progress.stage == GOING
        return key == CARRY and going and self.can_bear(other.weight)

    def can_bear(self, weight: Fraction) -> bool:
        check = self.check
        return not check.unconscious and check.load + weight <= check.strength * MOST_TO_MOVE

    @property
    def weight(self) -> Fraction:
        return self.check.own_weight + self.check.load

    @classmethod
    def carrying(cls, check: S, weight: Fraction) -> S:
        return check.but(load=check.load + weight, **{PASSENGER: True})

    # Fatigue.

    @property
    def tiring(self) -> bool:
        laden = self.check.burden.stun and not self.check.unconscious
        return bool(laden and self.goal.get("fatigue", True) and self.in_turns)

    @property
    def is_conscious(self) -> bool:
        return not self.check.unconscious

    @property
    def is_wearing(self) -> bool:
        return self.tiring or bool(self.progress.breath)

    def is_clean(self, move: MoveResult) -> bool:
        only_tired = move.cause == THE_LOAD and self.check.stun + stun_of(move) < TRACK
        return super().is_clean(move._replace(harm=None) if only_tired else move)

    def leaving(self) -> Progress:
        return super().leaving() if self.check.burden.stun else super().leaving().unladen()

    def tired(self, move: MoveResult) -> MoveResult:
        """Adds to a move what the load does meanwhile."""
        check, after = self.check, move.progress
        if not check.burden.stun:
            return move._replace(progress=after.unladen())
        if not self.tiring:
            return move
        after = after._replace(laden=after.laden + after.spent - self.progress.spent)
        if not (stun := self.fatigue_due(after.laden // TURN_SECONDS)):
            return move._replace(progress=after)
        after = after._replace(fatigue=max(after.fatigue, check.burden.stun))
        move = with_stun(move._replace(progress=after), stun, THE_LOAD)
        if check.stun + stun_of(move) < TRACK:
            return move
        if after.over or after.stage == FALLING:
            collapse = MoveResult(after, f"{move.text}, and collapses")
        else:
            collapse = self.collapse(after)
        return collapse._replace(harm=move.harm, cause=move.cause, notable=True)

    def collapse(self, progress: Progress) -> MoveResult:
        """What comes of collapsing on the way."""
        return MoveResult(progress._replace(stage=BAD_END), "Collapses under the load")

    def fatigue_due(self, turns: int) -> int:
        """The Stun that has yet to land by the end of so many whole turns under the load."""
        body, counted = self.check.body, self.progress.laden // TURN_SECONDS
        if turns < body or turns <= counted or not self.check.burden.stun:
            return 0
        heavier = max(0, self.check.burden.stun - self.progress.fatigue)
        return heavier + turns - max(body, counted)

    def seconds_to_collapse(self) -> Fraction:
        laden = self.progress.laden
        turn = max(self.check.body, laden // TURN_SECONDS + 1)
        turn += max(0, TRACK - self.check.stun - self.fatigue_due(turn))
        return turn * TURN_SECONDS - laden
