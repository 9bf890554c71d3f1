"""What an ability can do. A skill asks for the kinds that it uses, and never for an ability."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from athletics._core.fields import Trait
from athletics._core.words import listed, signed

Runner = Any  # A character, or a check of theirs.


class Kind(NamedTuple):
    told: str  # `{signed}` and `{amount}` stand for how much.
    matters: Callable[[Runner], object] = lambda check: True


def _tested(check: Runner) -> object:
    return check.tested


def _trained(check: Runner) -> object:
    return check.tested and check.trained


def _wounded(check: Runner) -> object:
    return check.tested and (check.stun or check.physical)


ATHLETICS_DICE = Kind("{signed} to Athletics dice", _trained)
ATHLETICS_TN = Kind("{signed} to Athletics TNs", _trained)
DICE = Kind("{signed} to the dice", _tested)  # These two are kept when defaulting.
TN = Kind("{signed} TN", _tested)
PAIN = Kind("ignores {amount} of each track's boxes", _wounded)
NO_STUN_PENALTY = Kind("no wound modifier from Stun", lambda check: check.tested and check.stun)
OVERFLOW = Kind("{signed} to the boxes before death", lambda check: check.near_death)
JUMP_QUICKNESS = Kind("{signed} to Quickness for the limit")
JUMP_PERCENT = Kind("{signed}% to the limit")
MULTIPLIER = Kind("runs at Quickness × {amount}", lambda check: check.at_a_run)
MORE_MULTIPLIER = Kind("{signed} to the running multiplier", lambda check: check.at_a_run)
FINS = Kind("swims as with fins")
BREATH = Kind("{signed} seconds of breath")
SHORTER_FALL = Kind("{amount} meters off the fall")
ARMOR = Kind("{signed} Impact armor", _tested)
RESISTANCE_DICE = Kind("{signed} to the dice that resist", _tested)
LANDING = Kind("a landing test for {amount} off the Power", _tested)


class Boon(NamedTuple):
    kind: Kind
    amount: int | Callable[[Runner], int] = 1  # For each level, or else in all.
    skills: tuple[str, ...] = ()  # Empty for all that use its kind.
    told: str = ""  # For an amount that is worked out.
    label: str = ""  # In the workings, if not the ability's own.
    by_the_book: bool = False  # Only under the house rule `jacks=book`.

    def holds_in(self, skill: str) -> bool:
        return skill in (self.skills or (skill,))

    def tell(self, amount: int) -> str:
        return self.kind.told.format(signed=signed(amount), amount=amount)


@dataclass(frozen=True)
class Ability(Trait):
    boons: tuple[Boon, ...] = ()
    needs_athletics: bool = False  # Whether it is taken for one skill, which a file may name.

    def at(self, value: Any) -> str:
        return describe(self.boons, int(value)) if self.boons else self.about


def describe(boons: tuple[Boon, ...], level: int | None) -> str:
    """Says what boons do at a level, or with no level what each level gives."""

    def told(boon: Boon) -> str:
        each = " a level" if level is None and not callable(boon.amount) else ""
        what = boon.told if callable(boon.amount) else boon.tell(boon.amount * (level or 1))
        where = f" in {listed(map(str.title, boon.skills))}" if boon.skills else ""
        under = "by the book, " if boon.by_the_book else ""
        return f"{under}{what}{each}{where}"

    text = "; ".join(map(told, boons))
    return text[:1].upper() + text[1:]
