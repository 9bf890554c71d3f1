"""The ways in which one character can help another. A scene inherits those that it has."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from .check import Check, Result
from .fields import Values
from .scene import C, MoveResult, Scene
from .words import Number

CARRY, ROPE = "carry", "rope"  # The keys of the two kinds of help that take no test.


class WithHelp(Scene[C]):
    def can_help(self, key: str, other: Scene[Any]) -> bool:
        raise NotImplementedError


class WithTestedHelp(WithHelp[C]):
    """A scene in which help may take a test, such as hauling someone up."""

    def helping(self, key: str, team: Sequence[Scene[Any]]) -> tuple[int, Check]:
        """Which of those who help this character makes the check, and the check."""
        raise NotImplementedError

    def help_takes(self, key: str) -> Number:
        """How long one try takes all who are in it."""
        return 0

    def helped(self, key: str, result: Result, helpers: str, name: str) -> MoveResult:
        raise NotImplementedError


class WithRope(WithHelp[C]):
    def roped(self) -> Values:
        """What a rope changes for them."""
        raise NotImplementedError


class WithCarrying(WithHelp[C]):
    """A scene in which someone may be carrying others."""

    passengers_ride: ClassVar[bool] = True  # Otherwise each takes it too, as with a held breath.
    the_unconscious_ride: ClassVar[bool] = False  # Even so.

    def can_bear(self, weight: Fraction) -> bool:
        """Whether they could still move with this on top of their load."""
        raise NotImplementedError

    @property
    def weight(self) -> Fraction:
        """What they add to the load of whoever carries them."""
        raise NotImplementedError

    @classmethod
    def carrying(cls, check: C, weight: Fraction) -> C:
        """The check of someone who carries passengers of this weight."""
        raise NotImplementedError
