"""Implants, powers and edges, as character files name them."""

import re
from typing import NamedTuple

from ..abilities import ABILITIES

# These bear on the checks, but we have no rule for them.
_UNAPPLIED = {
    **dict.fromkeys(("Adrenal Pump", "Trauma Damper", "Attribute Boost"), ()),
    **dict.fromkeys(("Low Pain Tolerance", "Paraplegic", "Quadriplegic"), ()),
    **dict.fromkeys(("Internal Air Tank", "Oxy-rush", "Iron Lungs", "Low Oxygen"), ("breath",)),
    **dict.fromkeys(("Cybergill", "Water Sprite"), ("swim", "breath")),
    **dict.fromkeys(("Cyberskates", "Sprint"), ("run",)),
    **dict.fromkeys(("Enhanced Balance", "Wall Running", "Foot, Grip"), ("climb",)),
    **dict.fromkeys(("Foot, Web", "Hands, Web"), ("swim",)),
    **dict.fromkeys(("Leg Boosters", "Extending Legs", "Corvette CyberLegs"), ("jump", "run")),
    "Hand, Spike": ("climb",),
    "PACESETTER": (),
}
_FOR_A_SPECIALIZATION = re.compile(r"\(\s*spec\.?\s*skill\s*\)", re.IGNORECASE)
_GRADE = re.compile(r"\(\s*(?:[a-du]|cyb|alpha|beta|delta|used|base skill)\s*\)", re.IGNORECASE)


class Mention(NamedTuple):
    title: str
    key: str  # The letters before any rating or skill.
    level: int
    skill: str
    specialized: bool  # Whether it is for one specialization of that skill.


def squashed(name: str) -> str:
    return re.sub(r"[\s_*]", "", name.casefold())


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.casefold())


def read_mention(text: str) -> Mention:
    text = _GRADE.sub("", text[:200].replace("_", " "))
    title = " ".join(re.sub(r"\*|->", " ", text).split())
    text, specialized = _FOR_A_SPECIALIZATION.subn("", text)
    name = re.split(r"[\d\[(/]|->", text)[0]
    level = re.search(r"\d{1,3}", title)
    skill = re.search(r"(?:[(/]|->)\s*([a-z][^\d\[()]*)", text, re.IGNORECASE)
    return Mention(
        title=title,
        key=_letters(name),
        level=int(level[0]) if level else 0,
        # A specialization may stand in brackets after its skill.
        skill=text[skill.start(1) :] if skill else "",
        specialized=bool(specialized),
    )


_FIELDS = {_letters(n): field for field, ability in ABILITIES.items() for n in ability.file_names}


def field_named(mention: Mention) -> str:
    return _FIELDS.get(mention.key, "")


def unapplied_skills(mention: Mention) -> tuple[str, ...] | None:
    """The skills that something with no rule here bears on.

    Empty for any of them, and None for none.
    """
    named = (skills for n, skills in _UNAPPLIED.items() if mention.key.startswith(_letters(n)))
    return next(named, () if mention.title.upper().startswith("SRG:") else None)
