"""A 99 Towers character, as far as Athletics needs one."""

from athletics._core.fields import Choices, Inputs, Option, OptionalAmount, Whole
from athletics._core.units import FOOT

SPECIALTIES = {
    key: Option(key.title()) for key in ("climbing", "swimming", "jumping", "running", "sport")
}


class Adventurer(Inputs):
    rank = Whole("Athletics rank", 0, 10, 1, short="Rank")
    aspect = Whole("Aspect", -5, 20, 2, hint="Added to the card")
    speed = OptionalAmount(
        "Speed", FOOT, 1, 1000, None, step=5, hint="A round; saved with the character"
    )
    specialties = Choices("Specialties", SPECIALTIES, ())
