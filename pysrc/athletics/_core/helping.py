"""The ways in which one character can help another. A scene inherits those that it has."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .check import Check, Result
from .fields import Values
from .scene import C, MoveResult, Scene

CARRY, ROPE = "carry", "rope"  # The keys of the two kinds of help that take no test.


class WithHelp(Scene[C]):
    def can_help(self, key: str, other: Scene[Any]) -> bool:
        raise NotImplementedError


class WithTestedHelp(WithHelp[C]):
    """A scene in which help may take a test, such as hauling someone up."""

    def helping(self, key: str, team: Sequence[Scene[Any]]) -> tuple[int, Check]:
        """Which of those who help this character makes the check, and the check."""
        raise NotImplementedError

    def helped(self, key: str, result: Result, helpers: str, name: str) -> MoveResult:
        raise NotImplementedError


class WithRope(WithHelp[C]):
    def roped(self) -> Values:
        """What a rope changes for them."""
        raise NotImplementedError


class WithCarrying(WithHelp[C]):
    @property
    def weight(self) -> Fraction:
        """What they add to the load of whoever carries them."""
        raise NotImplementedError

    @classmethod
    def carrying(cls, check: C, weight: Fraction) -> C:
        """The check of someone who carries passengers of this weight."""
        raise NotImplementedError
