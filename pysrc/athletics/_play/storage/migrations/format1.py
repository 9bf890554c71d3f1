"""Turns records of format 1 into format 2. Fields that it does not know pass through."""

import re
from collections.abc import Callable
from typing import Any

from ...._core.errors import InputError
from ...._games import SKILLS
from ..records import Data, Record, check_id

_HOUSE_RULES = {
    "sr3": ("failed_climb", "zero_power", "breath_seconds", "overhead_target", "throw_rounding"),
    "towers": ("faces", "ace", "no_cards", "specialty_gain", "large_margin"),
}
_MOVABLE = {"stun", "physical", "load", "karma_spent", "karma_pool"}


def convert(key: str, data: object) -> Data:
    kind, _, id = key.partition(":")
    record = Record(data)
    converted = _CONVERTERS[kind](id, record) if kind in _CONVERTERS else record.data
    return {**converted, "format": 2}


def is_unused_sample(data: Data) -> bool:
    return data.get("sample") is True and not data.get("values")


def _character_of(entry_id: str) -> str:
    return entry_id.split("-", 2)[-1]


def _without(record: Record, *names: str) -> Data:
    return {name: value for name, value in record.data.items() if name not in names}


def _character(id: str, record: Record) -> Data:
    """Makes the saved numbers the opening balance, since the log lacks healing and edits."""
    # A sample that had been edited still bore the mark.
    edited = record.part("values").data.keys() - {"stun", "physical", "karma_spent"}
    sample = {"sample": "1"} if record.flag("sample") and not edited else {}
    values = {**record.part("values").data, "name": record.text("name") or "Unnamed", **sample}
    rest = _without(record, "name", "sample", "values")
    return {**rest, "opening": values, "lines": {}, "dealt": {}}


def _entry(id: str, record: Record) -> Data:
    changes = []
    for name, why in (("karma", "price"), ("damage", "damage")):
        moved = record.part(name).texts()
        if not moved.keys() <= _MOVABLE:
            raise InputError("A log entry changes a field that it cannot.")
        if moved or (why == "damage" and record.has(name)):
            who = {"who": check_id(_character_of(id)), "game": "sr3"}
            changes.append({**who, "op": "shift", "values": moved, "moved": moved, "why": why})
    tests = [_test(line) for line in record.lines("workings") if not line.startswith(" ")]
    data = {**_without(record, "karma", "damage", "replay"), "tests": tests, "changes": changes}
    if record.has("replay"):
        replay = record.part("replay")
        renamed = {"boosts": replay.part("karma_dice").data, "lent": replay.whole("karma_lent")}
        data["replay"] = {**_without(replay, "karma_dice", "karma_lent"), **renamed}
    return data


def _test(line: str) -> Data:
    """Reads a line such as `Athletics test, 3 dice against TN 10: 11 3 2 (1 success)`."""
    patterns = {
        "dice": r", (\d{1,4}) (?:di[ce]|card)",
        "target": r"TN (\d{1,6}):",
        "successes": r"(\d{1,4}) success",
    }
    found = {name: re.search(pattern, line) for name, pattern in patterns.items()}
    numbers: dict[str, Any] = {name: int(match[1]) for name, match in found.items() if match}
    if "all ones" in line and "target" in numbers:
        numbers["successes"] = 0
    return {**numbers, "told": line.partition(", ")[2] or line}


def _scene(id: str, record: Record) -> Data:
    """Gives a scene's one character a row, with their personal inputs. Fatigue is turned off."""
    skill, inputs = SKILLS[record.one_of("skill", SKILLS)], record.part("inputs").texts()
    theirs = {*skill.personal_fields(), *skill.character_fields} - {*skill.borrows}
    own = {name: inputs.pop(name) for name in list(inputs) if name in theirs}
    if inputs.get("mode") == "assisted":
        own["mode"], inputs["mode"] = "assisted", "up"
    progress, past = record.part("progress"), {}

    def counted(found: Record) -> Data:
        return {**found.data, "tally": found.text("steps")} if skill.builds_up else found.data

    for n, step in enumerate(record.parts("past"), 1):
        past[str(n)] = {**step.data, "row": id, "before": {id: counted(step.part("before"))}}
        if step.text("move") == "help":
            helper = _character_of(step.text("entry"))
            past[str(n)] |= {"move": "rescue", "helpers": [helper]}
    return {
        **_without(record, "progress"),
        "inputs": inputs,
        "goal": {**record.part("goal").data, "fatigue": "0"},
        "rows": {id: {"progress": counted(progress), "own": own}},
        "past": past,
        "ended": progress.text("stage") in ("good", "bad"),
    }


def _settings(id: str, record: Record) -> Data:
    values = dict(record.part("values").data)
    house = {
        game: {name: values.pop(name) for name in names if name in values}
        for game, names in _HOUSE_RULES.items()
        if values.keys() & set(names)
    }
    return {**record.data, "values": values, "house": house, "confirmed": {}}


_CONVERTERS: dict[str, Callable[[str, Record], Data]] = {
    "character": _character,
    "log": _entry,
    "scene": _scene,
    "settings": _settings,
}
