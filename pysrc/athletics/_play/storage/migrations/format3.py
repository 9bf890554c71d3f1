"""Turns records of format 3 into format 4. Fields that it does not know pass through."""

import re
from collections.abc import Callable
from fractions import Fraction

from ...._core.fields import Amount
from ...._core.units import FOOT, METER, MILE
from ..records import Data, Record, sparse
from .format3_lines import with_plain_dice

_FURTHEST = 10**6
_SCENE_FIELDS = ("inputs", "goal", "title", "rows", "past", "roped", "judged", "began")
_ROW_FIELDS = ("progress", "head_start", "carrier", "spell", "boosts", "entered", "chase")
_EVENTFUL = re.compile("Stun|Physical|Fall|Fell|Slips|Collapses|Drown|Blacks|sink|Exhausted")
# By skill, the house rule that gives what was the only result in format 3.
_RULES_THEN = {"sr3/jump": ("open_jump", "third"), "sr3/rappel": ("rappel_push", "book")}
# What each scene kept in the one field `tally`.
_TALLIES = {
    "sr3/breath": "breath",
    "sr3/jump": "fall",
    "sr3/rappel": "fall",
    "towers/swim": "hours",
    "towers/run": "rests",
}


def convert(key: str, data: Data) -> Data:
    kind = key.partition(":")[0]
    converted = _CONVERTERS[kind](Record(data)) if kind in _CONVERTERS else data
    return {**converted, "format": 4}


def _step(record: Record) -> Data:
    """Marks an Undo step's patches as applying to records of format 3."""
    return {**record.data, "made_in": 3}


def _entry(record: Record) -> Data:
    """Keeps a check's dice as they were read, and names any rule whose default has changed."""
    link, data = record.text("link"), with_plain_dice(record)
    rule = _RULES_THEN.get(link.partition("?")[0])
    return {**data, "link": f"{link}&{'='.join(rule)}"} if rule and "?" in link else data


def _route(record: Record) -> Data:
    """Adds `who=all` to lifts and throws, which everyone made in format 3."""

    def for_all(step: Record) -> Data:
        skill, _, query = step.text("link").partition("?")
        if skill not in ("sr3/lift", "sr3/throw"):
            return step.data
        return {**step.data, "link": f"{skill}?{query}{'&' if query else ''}who=all"}

    return {**record.data, "steps": [for_all(step) for step in record.parts("steps")]}


def _scene(record: Record) -> Data:
    """Converts a scene: its rows become `opening`, and its past steps become `earlier`."""
    old_rows = record.part("rows").named_parts()
    past = record.part("past").named_parts()
    steps = [past[number] for number in sorted(past, key=int)]
    rows = {id: _row(record, row, _last_told(id, steps)) for id, row in old_rows.items()}
    if record.flag("roped"):
        _fix_a_rope(record.text("skill"), rows)
    pursuers = [id for id, row in rows.items() if row.get("pursuer")]
    for id, row in old_rows.items():
        behind = row.part("chase").part("behind")
        rows[id]["clear_of"] = [
            who for who in pursuers if id not in pursuers and not behind.flag(who)
        ]
    catches = [
        {"row": id, "caught_by": row["caught_by"]}
        for id, row in rows.items()
        if row.get("caught_by")
    ]
    judged = max(Fraction(0), record.number("judged") - record.number("began"))
    opening = {name: record.data[name] for name in ("inputs", "goal", "title") if record.has(name)}
    if rule := _RULES_THEN.get(record.text("skill")):
        opening["inputs"] = {**record.part("inputs").data, **dict([rule])}
    return {
        **{name: value for name, value in record.data.items() if name not in _SCENE_FIELDS},
        "opening": {**opening, "rows": rows, "clock": str(judged)},
        "earlier": {str(n): line for n, line in enumerate([*map(_story_line, steps), *catches])},
        "next_rolls": {
            id: {name: row.data[name] for name in ("boosts", "entered") if row.has(name)}
            for id, row in old_rows.items()
        },
    }


def _row(scene: Record, row: Record, told: Data) -> Data:
    chase, carried = row.part("chase"), row.part("progress").text("stage") == "carried"
    own = dict(row.part("own").data)
    if scene.text("skill") == "sr3/carry":
        own.pop("turns", None)
    return sparse(
        **{name: value for name, value in row.data.items() if name not in (*_ROW_FIELDS, "own")},
        own=own,
        progress=_progress(scene, row.part("progress")),
        pursuer=chase.flag("pursuer"),
        caught_by=chase.text("caught_by"),
        carrier=row.text("carrier") if carried else "",
        told=told,
    )


def _progress(scene: Record, old: Record) -> Data:
    skill, began = scene.text("skill"), scene.number("began")
    spent = old.number("seconds" if skill.startswith("sr3/") else "steps")
    numbers = {name: old.number(name) for name in ("covered", "steps", "score", "laden", "fatigue")}
    numbers |= {
        "spent": spent,
        "time": max(Fraction(0), old.number("waited") + spent - began),
        "finish": max(Fraction(0), old.number("finish") - began),
    }
    if skill in _TALLIES:
        numbers[_TALLIES[skill]] = old.number("tally")
    if skill == "towers/run":  # It was counted in miles.
        numbers |= {"miles": numbers["covered"], "covered": numbers["covered"] * MILE.size}
    if skill == "sr3/carry" and old.number("tally"):
        numbers |= _uncounted_turns(scene, spent)
    stage = old.text("stage")
    if skill.endswith("/climb"):
        numbers |= _on_a_wall(scene, stage, numbers["covered"])
    written = {name: str(number) for name, number in numbers.items() if number}
    return {"stage": "going" if stage == "carried" else stage, **written}


def _uncounted_turns(scene: Record, spent: Fraction) -> dict[str, Fraction]:
    """Converts a carry whose turns were not yet counted as time under a load.

    With steps, it was played in format 1. Without, the turns came from the form.
    """
    past = scene.part("past")
    texts = [past.part(number).text("text") for number in sorted(past.data, key=int)]
    if not texts:
        return dict.fromkeys(("steps", "spent", "time"), Fraction(0))
    landed = (re.match(r"Takes (\d{1,2}) Stun", text) for text in texts)
    fatigue = next((Fraction(found[1]) for found in landed if found), Fraction(0))
    return {"laden": spent, "fatigue": fatigue}


def _on_a_wall(scene: Record, stage: str, covered: Fraction) -> dict[str, Fraction]:
    """Returns a falling climber's `fall`, or a fallen climber's position on the ground."""
    inputs, goal = scene.part("inputs"), scene.part("goal")
    down = inputs.text("mode") == "down" or goal.text("down") == "1"
    whole = _length(goal, "span") or _length(inputs, "height")
    if stage == "falling":
        return {"fall": (whole - covered if down else covered) + _length(goal, "drop")}
    return {"covered": whole if down else Fraction(0)} if stage == "bad" else {}


def _length(record: Record, name: str) -> Fraction:
    """Reads a length in its rule's own unit, or 0 if there is none."""
    field = Amount(name, FOOT if name == "span" else METER, 0, _FURTHEST, 0)
    return field.read(record.text(name) or "0")


def _fix_a_rope(skill: str, rows: dict[str, Data]) -> None:
    """Gives the rope to the first row that is on top, or else to the first row."""
    on_top = [row for row in rows.values() if row["progress"]["stage"] == "good"]
    for row in rows.values() if skill == "sr3/climb" else ():
        row["own"].setdefault("mode", "up")
    for row in (on_top or list(rows.values()))[:1]:
        row["has_rope"] = True


def _last_told(id: str, steps: list[Record]) -> Data:
    own = [step for step in steps if step.text("row") == id]
    return sparse(text=own[-1].text("text"), tests=own[-1].lines("tests")) if own else {}


def _story_line(step: Record) -> Data:
    text = step.text("text")
    eventful = step.lines("helpers") or _EVENTFUL.search(text)
    return sparse(
        row=step.text("row"),
        text=text,
        when=step.text("when"),
        entry=step.text("entry"),
        minor=not eventful,
    )


_CONVERTERS: dict[str, Callable[[Record], Data]] = {
    "log": _entry,
    "scene": _scene,
    "route": _route,
    "step": _step,
}
