"""A Shadowrun character, as far as Athletics needs one."""

from fractions import Fraction
from functools import cached_property

from athletics._core.draws import Modifier, net
from athletics._core.effects import Changeable, Effects
from athletics._core.fields import Amount, Choice, Lever, Option, Whole
from athletics._core.units import KILOGRAM

from . import boons as does
from . import wounds
from .abilities import ABILITIES, Abilities
from .boons import Boon, Kind
from .encumbrance import BURDENS, MOST_TO_MOVE, Burden

_AVERAGE_KG = {"human": 70, "elf": 72, "dwarf": 54, "ork": 95, "troll": 225}  # From fan tables.
_METATYPES = {key: Option(key.title()) for key in _AVERAGE_KG}


def _specialization(label: str) -> Whole:
    hint = "Its own rating; 0 for none"
    return Whole(label, 0, 30, 0, hint=hint, rare=True, starts_from="athletics")


class Runner(Abilities):
    metatype = Choice("Metatype", _METATYPES, "human", rare=True)
    body = Whole("Body", 1, 50, 3, short="Bod")
    quickness = Whole("Quickness", 1, 50, 3, short="Qui")
    strength = Whole("Strength", 1, 50, 3, short="Str")
    athletics = Whole("Athletics", 0, 30, 3, short="Ath", hint="0 is untrained")
    climbing = _specialization("Climbing")
    escape_artist = _specialization("Escape Artist")
    jumping = _specialization("Jumping")
    running = _specialization("Running")
    swimming = _specialization("Swimming")
    bonus_dice = Whole("Bonus dice", 0, 20, 0, hint="Any not listed as an ability", rare=True)
    impact_armor = Whole("Impact armor", 0, 50, 0, short="Armor", hint="Saved with the character")
    passes = Whole("Initiative Passes", 1, 6, 1, short="Passes")
    stun = Whole("Stun boxes", 0, wounds.TRACK, 0, short="Stun", rare=True)
    physical = Whole("Physical boxes", 0, wounds.MOST_PHYSICAL, 0, short="Physical", rare=True)
    karma_pool = Whole("Karma Pool", 0, 100, 1)
    load = Amount("Load", KILOGRAM, 0, 10_000, 0, step=5, lever=Lever("Drop the load", to=0))
    effects = Effects(
        {
            "dice": Changeable("Dice", "{} to the dice"),
            "tn": Changeable("Target number", "{} TN"),
            "jump_limit": Changeable("Longest jump (m)", "{} meters to the limit", ("jump",)),
            "fall_meters": Changeable("Meters off a fall", "{} meters off the fall", ("fall",)),
        },
        usual="tn",
    )

    def boons(self, name: str) -> list[Boon]:
        """Lists the boons of an ability that count.

        Outside a check, only those that hold everywhere do.
        """
        return [boon for boon in ABILITIES[name].boons if not boon.skills]

    @cached_property
    def gains(self) -> list[tuple[str, Boon, int]]:
        """Each boon that counts: its ability's field, itself, and how much it gives."""
        return [
            (name, boon, boon.amount(self) if callable(boon.amount) else boon.amount * level)
            for name in ABILITIES
            if (level := self.values[name])
            for boon in self.boons(name)
        ]

    def terms(self, kind: Kind) -> tuple[Modifier, ...]:
        found = ((name, boon, n) for name, boon, n in self.gains if boon.kind is kind and n)
        return tuple(Modifier(boon.label or self.fields[name].label, n) for name, boon, n in found)

    def gain(self, kind: Kind) -> int:
        return net(self.terms(kind))

    @cached_property
    def boxes_ignored(self) -> int:
        return max((term.value for term in self.terms(does.PAIN)), default=0)

    @property
    def stun_penalty(self) -> int:
        felt = 0 if self.gain(does.NO_STUN_PENALTY) else self.stun - self.boxes_ignored
        return wounds.penalty(felt)

    @property
    def physical_penalty(self) -> int:
        return wounds.penalty(self.physical - self.boxes_ignored)

    @property
    def wound_penalty(self) -> int:
        return self.stun_penalty + self.physical_penalty

    @property
    def unconscious(self) -> bool:
        return max(self.stun, self.physical) >= wounds.TRACK

    @property
    def overflow(self) -> int:
        """The boxes past the track that they can survive."""
        return self.body + self.gain(does.OVERFLOW)

    @property
    def boxes_to_death(self) -> int:
        return wounds.TRACK + self.overflow + 1 - self.physical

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
    def running_multiplier(self) -> int:
        own = self.gain(does.MULTIPLIER) or (2 if self.metatype == "dwarf" else 3)
        return own + self.gain(does.MORE_MULTIPLIER)

    @property
    def own_weight(self) -> Fraction:
        return self.body_weight or Fraction(_AVERAGE_KG[self.metatype])
