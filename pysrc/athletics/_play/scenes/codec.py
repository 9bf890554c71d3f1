"""Reads and writes the parts of a scene, for its own record and for its events in the log."""

from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from ..._core.errors import InputError
from ..._core.fields import Fields, write_values
from ..._core.one_step import OneStep
from ..._core.scene import BAD_END, FALLING, GOING, GOOD_END, Progress, Scene
from ..._games import GAMES, SKILLS
from ..party.ledger import exact
from ..storage.records import Data, Record, sparse
from .moment import ALONG, BEHIND, Change, Event, Moment, SavedRow, Setup, StoryLine, Told, Waiting

_MOST = 10**12
_NUMBERS = {name: type(value) for name, value in Progress()._asdict().items() if value == 0}
_SIGNED = ("covered", "score")


def scene_kind(skill: str) -> type[Scene[Any]]:
    return GAMES[SKILLS[skill].game].scenes.get(skill, OneStep)


@cache
def row_fields(skill: str) -> Fields:
    return {**scene_kind(skill).personal, **SKILLS[skill].fields}


def read_moment(skill: str, record: Record) -> Moment:
    rows = {id: _read_row(skill, row) for id, row in record.part("rows").named_parts().items()}
    if not rows:
        raise InputError("A scene has no one in it.")
    setup, clock = _read_setup(skill, record), record.number("clock")
    if not 0 <= clock < _MOST:
        raise InputError("A scene has got further than it can.")
    return Moment(setup, rows, clock, read_story(record.part("story")), record.text("last"))


def write_moment(skill: str, moment: Moment) -> Data:
    return sparse(
        **_write_setup(skill, moment.setup),
        rows={id: _write_row(skill, _Same(row)) for id, row in moment.rows.items()},
        clock=moment.clock and str(moment.clock),
        story=write_story(moment.story),
        last=moment.last,
    )


def read_story(record: Record) -> tuple[StoryLine, ...]:
    def line(part: Record) -> StoryLine:
        harm = part.part("harm")
        return StoryLine(
            row=part.text("row"),
            text=part.text("text"),
            when=part.text("when"),
            harm={name: harm.number(name) for name in harm.data},
            cause=part.text("cause"),
            caught_by=part.text("caught_by"),
            entry=part.text("entry"),
            minor=part.flag("minor"),
        )

    return tuple(line(record.part(number)) for number in sorted(record.data, key=int))


def write_story(story: tuple[StoryLine, ...]) -> Data:
    """Writes the lines by number, so that Undo need save only those that are new."""
    return {str(n): _write_line(_Same(line)) for n, line in enumerate(story)}


def read_event(skill: str, data: Data) -> Event:
    record = Record(data)

    def change(part: Record) -> Change:
        row = _read_row(skill, part)._asdict()
        return {name: row[name] for name in part.lines("changed") if name in row}

    return Event(
        row=record.text("row"),
        text=record.text("text"),
        changes={id: change(part) for id, part in record.part("changes").named_parts().items()},
        move=record.text("move"),
        notable=record.flag("notable"),
        cause=record.text("cause"),
        tests=tuple(record.lines("tests")),
        helpers=tuple(record.lines("helpers")),
        setup=_read_setup(skill, record.part("setup")) if record.has("setup") else None,
        not_before=record.number("not_before"),
        when=record.text("when"),
        waiting=Waiting(frozenset(record.lines("stuck")), frozenset(record.lines("away"))),
        previous=record.text("previous"),
    )


def write_event(skill: str, event: Event) -> Data:
    changes = {
        id: {"changed": list(change), **_write_row(skill, _Same(SavedRow(**change)))}
        for id, change in event.changes.items()
    }
    return sparse(
        **_written(event._replace(changes={}, setup=None), but="waiting"),
        changes=changes,
        setup=event.setup and _write_setup(skill, event.setup),
        stuck=sorted(event.waiting.stuck),
        away=sorted(event.waiting.away),
    )


def _read_setup(skill: str, record: Record) -> Setup:
    goals = scene_kind(skill).goals
    return Setup(
        record.part("inputs").values(SKILLS[skill].fields),
        {name: field.default for name, field in goals.items()} | record.part("goal").values(goals),
        record.text("title"),
        record.text("prepared"),
    )


def _write_setup(skill: str, setup: Setup) -> Data:
    return sparse(
        inputs=write_values(SKILLS[skill].fields, setup.inputs),
        goal=write_values(scene_kind(skill).goals, setup.goal),
        title=setup.title,
        prepared=setup.prepared,
    )


def _read_progress(skill: str, record: Record) -> Progress:
    stages = ("", GOING, FALLING, GOOD_END, BAD_END, *scene_kind(skill).stages)
    numbers = {k: _NUMBERS[k](record.number(k)) for k in record.data if k in _NUMBERS}
    sizes = (abs(n) if name in _SIGNED else n for name, n in numbers.items())
    if not all(0 <= size < _MOST for size in sizes):
        raise InputError("A scene has got further than it can.")
    return Progress(record.one_of("stage", stages) or GOING, **numbers)


def _read_row(skill: str, record: Record) -> SavedRow:
    told, effects = record.part("told"), SKILLS[skill].effects_field()
    trail = (Record({"n": text}).number("n") for text in record.lines("trail"))
    return SavedRow(
        progress=_read_progress(skill, record.part("progress")),
        own=record.part("own").values(row_fields(skill)),
        order=record.whole("order"),
        left=record.flag("left"),
        sits_out=record.flag("sits_out"),
        pursuer=record.flag("pursuer"),
        carrier=record.text("carrier"),
        has_rope=record.flag("has_rope"),
        modifier=effects.read(record.text("modifier")) if effects else (),
        onward=record.one_of("onward", ("", ALONG, BEHIND)),
        night=record.text("night"),
        tried_by=tuple(record.lines("tried_by")),
        told=Told(told.text("text"), tuple(told.lines("tests")), told.flag("missed")),
        last_roll=record.text("last_roll"),
        trail=tuple(zip(trail, trail, strict=False)),
        caught_by=record.text("caught_by"),
        clear_of=tuple(record.lines("clear_of")),
    )


def _written(item: Any, but: str = "") -> Data:
    """Writes a named tuple without what is empty, and with its exact numbers as text."""
    plain: dict[type, Any] = {Fraction: str, tuple: list}
    found = zip(item._fields, item, strict=True)
    return {k: plain[type(v)](v) if type(v) in plain else v for k, v in found if v and k != but}


class _Same:
    """Hashes a value by identity. An event leaves most of a scene the very same objects."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


@lru_cache(maxsize=256)
def _write_row(skill: str, same: _Same) -> Data:
    row: SavedRow = same.value
    effects = SKILLS[skill].effects_field()
    parts = {
        "progress": _written(row.progress),
        "own": write_values(row_fields(skill), row.own),
        "modifier": effects.write(row.modifier) if effects else "",
        "told": _written(row.told),
        "trail": [str(number) for point in row.trail for number in point],
    }
    return {name: value for name, value in (_written(row) | parts).items() if value}


@lru_cache(maxsize=256)
def _write_line(same: _Same) -> Data:
    line: StoryLine = same.value
    return _written(line) | ({"harm": exact(line.harm)} if line.harm else {})
