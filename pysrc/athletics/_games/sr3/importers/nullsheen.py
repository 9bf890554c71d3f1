"""The NullSheen character generator's SRCharacter.json."""

from typing import Any

from athletics._core.errors import InputError, quoted

from .runner import ATTRIBUTES, ImportedRunner, squashed, whole

_LAYERS = ("attributes", "raceBonuses", "cyberAttributeBonuses", "magicalAttributeBonuses")


def read_nullsheen(file: dict[str, Any]) -> ImportedRunner:
    edition = _text(file, "edition")
    if not edition:
        raise InputError('This JSON file is not a NullSheen character: it has no "edition".')
    if edition.upper() != "SR3":
        raise InputError(f"This is a character for {quoted(edition)}. Foothold reads only SR3.")
    runner = ImportedRunner("NullSheen", _text(file, "street_name") or _text(file, "name"))
    runner.set_metatype(_text(file, "race"))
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

    for implant in (*_rows(file, "cyberware"), *_rows(file, "bioware")):
        runner.add_ability(_text(implant, "Name"))
    for power in _rows(file, "powers"):
        rated = _text(power, "Rating").removesuffix(".0")
        level = int(rated) if rated.isdecimal() and len(rated) < 4 else 0
        runner.add_ability(_text(power, "Name"), level, _text(power, "LinkedSkill"))

    implanted = whole(_table(file, "cyberAttributeBonuses").get("Impact"), "Implanted armor")
    runner.set_armor([_text(item, "Impact") for item in _rows(file, "gear")], implanted)
    _read_state(file, runner)
    return runner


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
