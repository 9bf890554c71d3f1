"""The NullSheen character generator's SRCharacter.json."""

from collections import Counter
from typing import Any

from athletics._core.errors import InputError, quoted

from .names import squashed
from .runner import ATTRIBUTES, ImportedRunner, whole

_LAYERS = ("attributes", "raceBonuses", "cyberAttributeBonuses", "magicalAttributeBonuses")


def read_nullsheen(file: dict[str, Any]) -> ImportedRunner:
    edition = _text(file, "edition")
    if file.get("app") == "foothold":
        raise InputError("This is a Foothold backup. Restore it in Settings.")
    if not edition:
        raise InputError('This JSON file is not a NullSheen character: it has no "edition".')
    if edition.upper() != "SR3":
        raise InputError(f"This is a character for {quoted(edition)}. Foothold reads only SR3.")
    names = [name for key in ("street_name", "name") if (name := _text(file, key))]
    runner = ImportedRunner("NullSheen", max(names, key=ImportedRunner.identifies, default=""))
    is_variant = str(file.get("isMetaVariant")).casefold() in ("true", "1")
    runner.set_metatype(_text(file, "metaVariantType") if is_variant else "", _text(file, "race"))
    runner.note_dermal_armor(counted=False)
    for name in ATTRIBUTES:
        key = name.title()
        if not any(key in _table(file, layer) for layer in _LAYERS):
            raise InputError(f"This NullSheen file has no {key}.")
        if _table(file, "attributes").get(key) in (None, ""):
            runner.guesses.append(f"The file has no base {key}, so only its bonuses are counted.")
        runner.set(name, sum(whole(_table(file, layer).get(key), key) for layer in _LAYERS))

    runner.set_athletics(0)
    for skill in _rows(file, "skills"):
        if squashed(_text(skill, "name")) == "athletics":
            rating = whole(skill.get("rating"), "The Athletics rating")
            specialization = _text(skill, "specialization")
            runner.set_athletics(rating - bool(specialization), specialization, rating + 1)

    _read_abilities(file, runner)
    implanted = whole(_table(file, "cyberAttributeBonuses").get("Impact"), "Implanted armor")
    worn = [(_text(item, "Name"), _text(item, "Impact")) for item in _rows(file, "gear")]
    runner.set_armor(worn, implanted)
    _read_state(file, runner)
    return runner


def _read_abilities(file: dict[str, Any], runner: ImportedRunner) -> None:
    for implant in (*_rows(file, "cyberware"), *_rows(file, "bioware")):
        runner.add_ability(_text(implant, "Name"), skill=_text(implant, "LinkedSkill"))
    for power in _rows(file, "powers"):
        name, skill = _text(power, "Name"), _text(power, "LinkedSkill")
        runner.add_ability(name, _rating(_text(power, "Rating")), skill)
    # An edge with levels is there once for each, but for this one, whose level is its cost.
    edges: Counter[tuple[str, str]] = Counter()
    for edge in (*_rows(file, "edges"), *_rows(file, "flaws")):
        name = _text(edge, "name")
        by_cost = squashed(name) == "willtolive"
        edges[name, _text(edge, "note")] += _rating(_text(edge, "cost")) if by_cost else 1
    for (name, skill), level in edges.items():
        runner.add_ability(name, level, skill)


def _rating(text: str) -> int:
    text = text.removesuffix(".0").removeprefix("+")
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _read_state(file: dict[str, Any], runner: ImportedRunner) -> None:
    runner.set("stun", whole(file.get("stunDamage"), "Stun damage"))
    runner.set("physical", whole(file.get("physicalDamage"), "Physical damage"))
    pool = whole(file.get("karmaPool", 1), "The Karma Pool")
    runner.set_karma(pool, whole(file.get("karmaPoolBurned"), "Burned Karma"))


def _text(row: dict[str, Any], key: str) -> str:
    value = row.get(key)
    return str(value).strip() if type(value) in (str, int, float) else ""


def _table(file: dict[str, Any], key: str) -> dict[str, Any]:
    table = file.get(key) or {}
    if not isinstance(table, dict):
        raise InputError(f'In this NullSheen file, "{key}" is not a set of named values.')
    return table


def _rows(file: dict[str, Any], key: str) -> list[dict[str, Any]]:
    rows = file.get(key) or []
    if not isinstance(rows, list):
        raise InputError(f'In this NullSheen file, "{key}" is not a list.')
    return [row for row in rows if isinstance(row, dict)]
