"""What a rule asks for (a test) and what it gets back (a roll of dice, or a flip of cards)."""

from abc import ABC, abstractmethod
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from .words import figure, signed


class Modifier(NamedTuple):
    label: str
    value: int


class Sum(NamedTuple):
    """A number and the named parts that make it."""

    label: str
    parts: tuple[Modifier, ...]
    total: int

    def __str__(self) -> str:
        terms = (f"{signed(part.value)} {part.label}" for part in self.parts)
        return f"{self.label} {figure(self.total)}: " + ", ".join(terms).removeprefix("+")


def in_play(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple(modifier for modifier in modifiers if modifier.value)


def net(modifiers: tuple[Modifier, ...]) -> int:
    return sum(modifier.value for modifier in modifiers)


class Draw(ABC):
    """The dice or cards of one test. `str` gives them in a line."""

    @property
    @abstractmethod
    def test(self) -> "Test[Any]": ...

    @abstractmethod
    def data(self) -> dict[str, object]:
        """Its share of the command line's JSON."""

    @abstractmethod
    def against(self, test: Any) -> Self | None:
        """The same dice or cards for a test whose target has moved; None if they are unknown."""


D = TypeVar("D", bound=Draw)


class Test(ABC, Generic[D]):
    """`str` says what to roll or flip: "4 dice against TN 8"."""

    name: str  # Unique within a check.

    @property
    @abstractmethod
    def count(self) -> int: ...

    @property
    @abstractmethod
    def target(self) -> int | None: ...

    @abstractmethod
    def sums(self) -> list[Sum]:
        """The reason for every number."""

    @abstractmethod
    def spread(self) -> list[tuple[D, float]]:
        """Each result that a rule can tell apart, worst first, with its chance."""

    @abstractmethod
    def draw(self, rng: Random) -> D: ...

    @abstractmethod
    def read(self, text: str) -> D:
        """Dice or cards typed in from the table."""


class Ask(Protocol):
    def __call__(self, test: Test[D]) -> D: ...
