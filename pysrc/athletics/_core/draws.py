"""What a rule asks for (a test) and what it gets back (a roll of dice, or a flip of cards)."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from .errors import InputError
from .words import figure, signed


class Modifier(NamedTuple):
    label: str
    value: int


class Sum(NamedTuple):
    """A number and the named parts that make it."""

    label: str
    parts: tuple[Modifier, ...]
    total: int

    @property
    def terms(self) -> str:
        terms = (f"{signed(part.value)} {part.label}" for part in self.parts)
        return ", ".join(terms).removeprefix("+")

    def __str__(self) -> str:
        return f"{self.label} {figure(self.total)}: {self.terms}"


class Demand(NamedTuple):
    what: str  # "TN 9"
    why: str = ""  # "= 5 Broken surface + 4 Height"
    beyond_the_target: bool = False  # Whether `what` says more than the test's own words do.


def spelled_sum(parts: tuple[Modifier, ...]) -> str:
    """Writes modifiers out as a sum: "5 Broken surface + 4 Height − 2 Gloves"."""
    return spelled_terms(parts).removeprefix("+ ")


def spelled_terms(parts: tuple[Modifier, ...]) -> str:
    """Writes modifiers out to follow a number: "+ 4 Height − 2 Gloves"."""
    terms = (f"{'−' if part.value < 0 else '+'} {abs(part.value)} {part.label}" for part in parts)
    return " ".join(terms)


def negated(parts: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    return tuple(Modifier(part.label, -part.value) for part in parts)


def in_play(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


def net(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in modifiers)


# Rolls a test, or reads the player's dice for it. The number tells one reroll from the next.
Fresh = Callable[["Test[Any]", int], Any]


class Draw(ABC):
    """The dice or cards of one test. `str` gives them in a line."""

    choices: ClassVar[tuple[str, ...]] = ()  # Acts that replace an earlier one of their kind.

    @property
    @abstractmethod
    def faces(self) -> str:
        """The dice or cards alone. Empty if only the score is known."""

    @property
    @abstractmethod
    def summary(self) -> str:
        """The score, in words."""

    @property
    def remark(self) -> str:
        """Anything that the player should know about how typed text was read."""
        return ""

    @property
    @abstractmethod
    def test(self) -> "Test[Any]": ...

    @abstractmethod
    def data(self) -> dict[str, object]:
        """Its share of the command line's JSON."""

    @abstractmethod
    def against(self, test: Any) -> Self | None:
        """The same dice or cards for a test whose target has moved; None if they are unknown."""

    def revised(self, kind: str, text: str, fresh: Fresh) -> Self:
        """Applies something that the game lets a player do to a test once it is made."""
        raise InputError("That cannot be done to this test.")

    def recounting(self, old: Self) -> Self:
        """Takes these as `old`'s dice, counted for a new target. What was done to them stands."""
        return self

    def __str__(self) -> str:
        return f"{self.faces} ({self.summary})" if self.faces else self.summary


D = TypeVar("D", bound=Draw)


class Test(ABC, Generic[D]):
    """What a rule asks for. `str` says what to roll or flip: "4 dice against TN 8"."""

    name: str  # Unique within a check. Rolled dice derive from it, so it never changes.
    whose: str = ""  # Who makes it, if that is not the character.
    target_name: ClassVar[str]  # "TN"
    pool_name: ClassVar[str] = "Dice"  # The label of the sum that gives its `count`.

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def target(self) -> int | None: ...

    @abstractmethod
    def sums(self) -> list[Sum]:
        """The reason for every number."""

    def demand(self) -> Demand:
        """What it asks of the player, and why."""
        return Demand(f"{self.target_name} {self.target}" if self.target else "")

    @abstractmethod
    def spread(self) -> list[tuple[D, float]]:
        """Each result that a rule can tell apart, worst first, with its chance."""

    @abstractmethod
    def draw(self, rng: Random) -> D: ...

    @abstractmethod
    def read(self, text: str) -> D:
        """Reads dice or cards that were typed in from the table."""

    def is_plain(self, text: str) -> bool:
        """Whether a text is only dice or cards, and no line from a bot."""
        return True

    def spelled_out(self, text: str) -> str:
        """Gives the plain text to keep for what was typed or pasted in the page.

        The page, which shows the test, takes some shorthand that `read` does not.
        """
        return text

    def boosted(self, extra: int) -> Self:
        """Adds extra dice that were bought before the roll."""
        return self


class Ask(Protocol):
    def __call__(self, test: Test[D]) -> D: ...
