"""Implants, powers and edges. Each is declared here once, and nowhere else."""

from typing import TypedDict, Unpack

from athletics._core.fields import Inputs, OptionalAmount, OptionalWhole, Switch, Whole
from athletics._core.units import KILOGRAM
from athletics._core.words import signed

from . import boons as does
from . import wounds
from .boons import Ability, Boon, describe

CYBERWARE, BIOWARE, POWER, EDGE = "Cyberware", "Bioware", "Adept powers", "Edges and flaws"
BUILD = "Build"
DENVER = "Denver page"
SOURCES = (
    "Abilities with a page number are the books' rules, as fan digests and open-source tools "
    "report them. MM is Man & Machine, MitS is Magic in the Shadows, SRC is the Shadowrun "
    "Companion and S63 is State of the Art 2063. Denver does not use them all, and Foothold does "
    "not police what may be combined. Attributes and Impact armor are entered with their implants "
    "counted."
)
_HIGHEST = (
    "Of Pain Resistance, High Pain Tolerance and a Damage Compensator, only the highest counts. "
    "It comes off each track's boxes before the wound modifier is read."
)
_BALANCE = "Balance implants help in Climb, and in no other skill."
_TONER = {2: -1, 3: -1, 4: -2}
_ONE_BALANCE, _BOTH_BALANCES = -2, -3


class _More(TypedDict, total=False):
    names: tuple[str, ...]  # What character files call it, besides its label.
    ruling: str
    needs_athletics: bool


def _ability(
    label: str, group: str, source: str, boons: tuple[Boon, ...], rated: bool, more: _More
) -> Ability:
    names, chosen = (label, *more.get("names", ())), more.get("needs_athletics", False)
    about = describe(boons, None if rated else 1)
    return Ability(group, about, source, more.get("ruling", ""), names, boons, chosen)


def rated(
    label: str, group: str, source: str, *, highest: int, boons: list[Boon], **more: Unpack[_More]
) -> Whole:
    return Whole(
        label, 0, highest, 0, trait=_ability(label, group, source, tuple(boons), True, more)
    )


def single(
    label: str, group: str, source: str, *, boons: list[Boon], **more: Unpack[_More]
) -> Switch:
    return Switch(label, trait=_ability(label, group, source, tuple(boons), False, more))


class Abilities(Inputs):
    hydraulic_jacks = rated(
        "Hydraulic Jacks",
        CYBERWARE,
        f"{DENVER}; MM 29",
        highest=6,
        boons=[
            Boon(does.JUMP_PERCENT, 20, ("jump",)),
            Boon(does.DICE, 1, ("jump", "run"), by_the_book=True),
            Boon(does.LANDING, 1, ("fall",), by_the_book=True),
        ],
        names=("Hydraulic Jack",),
    )
    elastic_joints = single(
        "Elastic Joints", BIOWARE, DENVER, boons=[Boon(does.TN, -2, ("escape",))]
    )
    flex_hands = single("Flex Hands", CYBERWARE, DENVER, boons=[Boon(does.TN, -2, ("escape",))])
    muscle_toner = rated(
        "Muscle Toner",
        BIOWARE,
        DENVER,
        highest=4,
        boons=[
            Boon(
                does.TN,
                lambda runner: _TONER.get(runner.muscle_toner, 0),
                ("escape",),
                told=", ".join(f"{signed(tn)} TN at level {level}" for level, tn in _TONER.items()),
            )
        ],
    )
    flexibility = rated(
        "Flexibility", POWER, DENVER, highest=2, boons=[Boon(does.TN, -1, ("escape",))]
    )
    pain_resistance = rated(
        "Pain Resistance",
        POWER,
        DENVER,
        highest=10,
        boons=[
            Boon(does.PAIN),
            Boon(
                does.TN,
                lambda runner: (
                    -wounds.penalty(runner.pain_resistance - max(runner.stun, runner.physical))
                ),
                ("escape",),
                told="levels beyond the wounds lower the TN as that many boxes would raise it,",
                label="Spare Pain Resistance",
            ),
        ],
    )

    move_by_wire = rated(
        "Move-by-Wire", CYBERWARE, "MM 30", highest=4, boons=[Boon(does.ATHLETICS_DICE)]
    )
    climbing_claws = single(
        "Climbing Claws",
        CYBERWARE,
        "MM 31",
        boons=[Boon(does.TN, -2, ("climb",))],
        names=("Retract. Climbing Claws", "Retractable Climbing Claws"),
    )
    balance_augmenter = single(
        "Balance Augmenter",
        CYBERWARE,
        "MM 13",
        boons=[Boon(does.TN, _ONE_BALANCE, ("climb",))],
        names=("Balance Augmentor",),
        ruling=_BALANCE,
    )
    balance_tail = single(
        "Balance Tail",
        CYBERWARE,
        "MM 25",
        boons=[
            Boon(
                does.TN,
                lambda runner: (
                    _BOTH_BALANCES - _ONE_BALANCE if runner.balance_augmenter else _ONE_BALANCE
                ),
                ("climb",),
                told=f"{signed(_ONE_BALANCE)} TN, or {signed(_BOTH_BALANCES)} with an augmenter,",
            )
        ],
        ruling=_BALANCE,
    )
    kid_stealth_legs = single(
        "Kid Stealth Legs",
        CYBERWARE,
        "MM 37",
        boons=[Boon(does.DICE, 1, ("jump",)), Boon(does.MORE_MULTIPLIER)],
        names=("Kid Stealth Leg", "Pair Kid Stealth Legs"),
    )
    cyberfins = single("Cyberfins", CYBERWARE, "MM 27", boons=[Boon(does.FINS)])

    synthacardium = rated(
        "Synthacardium", BIOWARE, "MM 70", highest=2, boons=[Boon(does.ATHLETICS_DICE)]
    )
    enhanced_articulation = single(
        "Enhanced Articulation", BIOWARE, "MM 66", boons=[Boon(does.ATHLETICS_DICE)]
    )
    reflex_recorder = single(
        "Reflex Recorder",
        BIOWARE,
        "MM 74",
        boons=[Boon(does.ATHLETICS_DICE)],
        names=("Reflex Rec.",),
        needs_athletics=True,
    )
    erythropoietin = single(
        "Erythropoietin",
        BIOWARE,
        "S63 28",
        boons=[Boon(does.ATHLETICS_DICE, 2)],
        names=("Erythropoitin",),
    )
    extended_volume = rated(
        "Extended Volume", BIOWARE, "MM 66", highest=3, boons=[Boon(does.BREATH, 45)]
    )
    damage_compensator = rated(
        "Damage Compensator",
        BIOWARE,
        "MM 72",
        highest=9,
        boons=[Boon(does.PAIN)],
        names=("Damage Comp.",),
        ruling=_HIGHEST,
    )
    pain_editor = single(
        "Pain Editor",
        BIOWARE,
        "MM 73",
        boons=[Boon(does.NO_STUN_PENALTY)],
        ruling="A full Stun track still knocks out someone with a Pain Editor.",
    )

    improved_ability = rated(
        "Improved Ability",
        POWER,
        "SR3 169",
        highest=20,
        boons=[Boon(does.ATHLETICS_DICE)],
        names=("Imp Abl Phys Skl", "Imp Abl"),
        needs_athletics=True,
    )
    great_leap = rated(
        "Great Leap",
        POWER,
        "MitS 150",
        highest=12,
        boons=[Boon(does.DICE, 1, ("jump",)), Boon(does.JUMP_QUICKNESS)],
        ruling="Great Leap adds to Quickness before any percentage from jacks.",
    )
    freefall = rated("Freefall", POWER, "MitS 150", highest=20, boons=[Boon(does.SHORTER_FALL, 2)])
    mystic_armor = rated("Mystic Armor", POWER, "SR3 170", highest=20, boons=[Boon(does.ARMOR)])

    aptitude = single(
        "Aptitude", EDGE, "SRC 18", boons=[Boon(does.ATHLETICS_TN, -1)], needs_athletics=True
    )
    incompetence = single(
        "Incompetence", EDGE, "SRC 18", boons=[Boon(does.ATHLETICS_TN)], needs_athletics=True
    )
    double_jointed = single(
        "Double Jointed", EDGE, "SRC 20", boons=[Boon(does.TN, -1, ("escape",))]
    )
    toughness = single(
        "Toughness", EDGE, "SRC 21", boons=[Boon(does.RESISTANCE_DICE, 1, ("fall",))]
    )
    high_pain_tolerance = rated(
        "High Pain Tolerance",
        EDGE,
        "SRC 20",
        highest=5,
        boons=[Boon(does.PAIN)],
        names=("High Pain Tol.",),
        ruling=_HIGHEST,
    )
    will_to_live = rated(
        "Will to Live",
        EDGE,
        "SRC 19–22",
        highest=3,
        boons=[Boon(does.OVERFLOW)],
        names=("Will To Live Lev",),
    )

    run_multiplier = OptionalWhole(
        "Running multiplier",
        low=1,
        high=10,
        default=None,
        trait=Ability(
            BUILD,
            "In place of the metatype's, as for a satyr",
            "SRC 38, 42",
            boons=(Boon(does.MULTIPLIER),),
        ),
    )
    body_weight = OptionalAmount(
        "Body weight",
        KILOGRAM,
        low=1,
        high=1000,
        default=None,
        step=5,
        trait=Ability(BUILD, "What they weigh to whoever carries them", "Your own figure"),
    )


ABILITIES = {n: f.trait for n, f in Abilities.fields.items() if isinstance(f.trait, Ability)}
