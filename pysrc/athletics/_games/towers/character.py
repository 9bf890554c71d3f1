"""A 99 Towers character, as far as Athletics needs one."""

from athletics._core.effects import Changeable, Effects
from athletics._core.fields import Choices, Inputs, Option, OptionalAmount, Whole
from athletics._core.units import FOOT

SPECIALTIES = {
    key: Option(key.title()) for key in ("climbing", "swimming", "jumping", "running", "sport")
}

_RANKS = {1: ("shifts",), 2: ("flips",), 3: ("shifts", "flips")}
STANDARD_RANKS = {
    f"{kind} rank {rank}": dict.fromkeys(changes, sign)
    for kind, sign in (("Advantage", 1), ("Disadvantage", -1))
    for rank, changes in _RANKS.items()
}


class Adventurer(Inputs):
    rank = Whole("Athletics rank", 0, 10, 1, short="Rank")
    aspect = Whole("Aspect", -5, 20, 2, hint="1 is average; humans stop at 6")
    speed = OptionalAmount(
        "Speed", FOOT, 1, 1000, None, step=5, hint="A round; saved with the character"
    )
    specialties = Choices("Specialties", SPECIALTIES, ())
    effects = Effects(
        {"flips": Changeable("Flips", "flip {}"), "shifts": Changeable("Shifts", "shift {}")},
        STANDARD_RANKS,
    )
