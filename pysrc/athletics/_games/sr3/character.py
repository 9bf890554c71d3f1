"""A Shadowrun character, as far as Athletics needs one."""

from functools import cached_property

from athletics._core.fields import Amount, Choice, Inputs, Lever, Option, Switch, Whole
from athletics._core.units import KILOGRAM

from . import wounds
from .encumbrance import BURDENS, MOST_TO_MOVE, Burden

_METATYPES = {key: Option(key.title()) for key in ("human", "elf", "dwarf", "ork", "troll")}
_SPECIALIZATION = "Its own rating; 0 for none"


class Runner(Inputs):
    metatype = Choice("Metatype", _METATYPES, "human", rare=True)
    body = Whole("Body", 1, 50, 3, short="Bod")
    quickness = Whole("Quickness", 1, 50, 3, short="Qui")
    strength = Whole("Strength", 1, 50, 3, short="Str")
    athletics = Whole("Athletics", 0, 30, 3, short="Ath", hint="0 is untrained")
    climbing = Whole("Climbing", 0, 30, 0, hint=_SPECIALIZATION)
    escape_artist = Whole("Escape Artist", 0, 30, 0, hint=_SPECIALIZATION)
    jumping = Whole("Jumping", 0, 30, 0, hint=_SPECIALIZATION)
    running = Whole("Running", 0, 30, 0, hint=_SPECIALIZATION)
    swimming = Whole("Swimming", 0, 30, 0, hint=_SPECIALIZATION)
    bonus_dice = Whole("Bonus dice", 0, 20, 0, hint="From implants and powers", rare=True)
    impact_armor = Whole("Impact armor", 0, 50, 0, short="Armor", hint="Saved with the character")
    passes = Whole("Initiative Passes", 1, 6, 1, short="Passes")
    stun = Whole("Stun boxes", 0, wounds.TRACK, 0, short="Stun", rare=True)
    physical = Whole("Physical boxes", 0, wounds.MOST_PHYSICAL, 0, short="Physical", rare=True)
    karma_pool = Whole("Karma Pool", 0, 100, 1)
    load = Amount("Load", KILOGRAM, 0, 10_000, 0, step=5, lever=Lever("Drop the load", to=0))
    pain_resistance = Whole("Pain Resistance", 0, 10, 0, rare=True)
    muscle_toner = Whole("Muscle Toner", 0, 4, 0, rare=True)
    flexibility = Whole("Flexibility", 0, 2, 0, worth=-1, rare=True)
    hydraulic_jacks = Whole("Hydraulic Jacks", 0, 6, 0, short="Jacks", rare=True)
    elastic_joints = Switch("Elastic Joints", worth=-2, rare=True)
    flex_hands = Switch("Flex Hands", worth=-2, rare=True)

    @property
    def stun_penalty(self) -> int:
        return wounds.penalty(self.stun - self.pain_resistance)

    @property
    def physical_penalty(self) -> int:
        return wounds.penalty(self.physical - self.pain_resistance)

    @property
    def wound_penalty(self) -> int:
        return self.stun_penalty + self.physical_penalty

    @property
    def unconscious(self) -> bool:
        return max(self.stun, self.physical) >= wounds.TRACK

    @property
    def boxes_to_death(self) -> int:
        return wounds.TRACK + self.body + 1 - self.physical

    @property
    def dead(self) -> bool:
        return self.boxes_to_death <= 0

    @property
    def overloaded(self) -> bool:
        return self.load > self.strength * MOST_TO_MOVE

    @cached_property
    def burden(self) -> Burden:
        """The load's row in the table; the last row for a load too heavy to move at all."""
        rows = (row for row in BURDENS if self.load <= self.strength * row.kg_per_strength)
        return next(rows, BURDENS[-1])

    @property
    def run_multiplier(self) -> int:
        return 2 if self.metatype == "dwarf" else 3
