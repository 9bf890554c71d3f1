"""The root of Shadowrun's scenes: a character, their Stun so far, and whom they can carry."""

from fractions import Fraction
from typing import Any, TypeVar

from athletics._core.clock import Clock
from athletics._core.fields import Values
from athletics._core.helping import CARRY, WithCarrying
from athletics._core.scene import BAD_END, GOING, MoveResult, Scene

from .. import wounds
from ..check import TURN_SECONDS, Sr3Check
from ..encumbrance import MOST_TO_MOVE
from .clock import CombatTurns, Seconds

S = TypeVar("S", bound=Sr3Check)
PASSENGER = "passenger"  # Among the values of a check whose load is partly a person.


def stun_of(move: MoveResult) -> int:
    return (move.harm or {}).get("stun", 0)


def with_stun(move: MoveResult, boxes: int, cause: str) -> MoveResult:
    """Adds Stun that comes by the way to a move."""
    if not boxes:
        return move
    causes = sorted({*move.cause.split(" and "), *cause.split(" and ")} - {""})
    return move._replace(harm={"stun": stun_of(move) + boxes}, cause=" and ".join(causes))


class Sr3Scene(WithCarrying[S]):
    turn = TURN_SECONDS
    toll = "Stun"

    @property
    def in_turns(self) -> bool:
        """Whether its moves are counted in Combat Turns, and not in minutes."""
        return True

    @property
    def clock(self) -> Clock:
        return CombatTurns() if self.in_turns else Seconds()

    @property
    def passes(self) -> int:
        return self.check.passes

    @property
    def is_conscious(self) -> bool:
        return not self.check.unconscious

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
        return with_stun(second, stun_of(first), first.cause)

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        assert isinstance(other, Sr3Scene)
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
