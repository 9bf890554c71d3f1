"""Reads and writes the parts of a scene, for its own record and for its events in the log."""

from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any, cast

from ..._core.errors import InputError
from ..._core.fields import Field, Values, write_values
from ..._core.game import Game
from ..._core.one_step import OneStep
from ..._core.scene import BAD_END, FALLING, GOING, GOOD_END, Pending, Progress, Scene
from ..._games import GAMES, any_skill
from ..party.ledger import exact
from ..storage.records import Data, Record, sparse
from ..storage.tuples import FieldCodec, TupleCodec
from .moment import (
    Activity,
    Combat,
    Event,
    Meanwhile,
    Moment,
    RowChange,
    SavedRow,
    Setup,
    StoryLine,
    Told,
    Waiting,
)

_MOST = 10**12
_NUMBERS = [k for k, kind in Progress.__annotations__.items() if kind in (int, Fraction)]
_SIGNED = ("covered", "score")

_PROGRESS = TupleCodec(Progress, pending=TupleCodec(Pending).nested())
_TOLD, _WAITING, _COMBAT = TupleCodec(Told), TupleCodec(Waiting), TupleCodec(Combat)
_MEANWHILE = TupleCodec(Meanwhile)
_LINE = TupleCodec(
    StoryLine,
    harm=FieldCodec(
        lambda record, name: {k: record.part(name).number(k) for k in record.part(name).data}, exact
    ),
)


def scene_kind(skill: str) -> type[Scene[Any]]:
    return GAMES[skill.partition("/")[0]].scenes.get(skill, OneStep)


def read_moment(skill: str, record: Record) -> Moment:
    rows = {id: _row(skill).read(row) for id, row in record.part("rows").named_parts().items()}
    if not rows:
        raise InputError("A scene has no one in it.")
    setup, clock = _read_setup(skill, record), record.number("clock")
    if not 0 <= clock < _MOST:
        raise InputError("A scene has got further than it can.")
    story, combat = read_story(record.part("story")), _COMBAT.read(record.part("combat"))
    return Moment(setup, rows, clock, story, record.text("last"), combat)


def write_moment(skill: str, moment: Moment) -> Data:
    return sparse(
        **_write_setup(skill, moment.setup),
        rows={id: _written(_row(skill), _Same(row)) for id, row in moment.rows.items()},
        clock=moment.clock and str(moment.clock),
        story=write_story(moment.story),
        last=moment.last,
        combat=_COMBAT.write(moment.combat) or None,
    )


def read_story(record: Record) -> tuple[StoryLine, ...]:
    return tuple(_LINE.read(record.part(number)) for number in sorted(record.data, key=int))


def write_story(story: tuple[StoryLine, ...]) -> Data:
    """Writes the lines keyed by number, so that an Undo patch holds only the new ones."""
    return {str(n): _written(_LINE, _Same(line)) for n, line in enumerate(story)}


def read_event(skill: str, data: Data) -> Event:
    record = Record(data)
    return _event(skill).read(record)._replace(waiting=_WAITING.read(record))


def write_event(skill: str, event: Event) -> Data:
    return _event(skill).write(event._replace(waiting=Waiting())) | _WAITING.write(event.waiting)


@cache
def _event(skill: str) -> TupleCodec[Event]:
    def read_changes(record: Record, name: str) -> dict[str, RowChange]:
        return {id: _read_change(skill, c) for id, c in record.part(name).named_parts().items()}

    def write_changes(changes: dict[str, RowChange]) -> Data:
        return {
            id: {"changed": list(change), **_row(skill).write(SavedRow(**change))}
            for id, change in changes.items()
        }

    return TupleCodec(
        Event,
        changes=FieldCodec(read_changes, write_changes),
        setup=FieldCodec(
            lambda record, name: _read_setup(skill, record.part(name)), partial(_write_setup, skill)
        ),
        waiting=_WAITING.nested(),
        combat=_COMBAT.nested(),
        meanwhile=_MEANWHILE.by_name(),
    )


def _read_change(skill: str, record: Record) -> RowChange:
    row = _row(skill).read(record)._asdict()
    return cast(RowChange, {name: row[name] for name in record.lines("changed") if name in row})


@cache
def _row(skill: str) -> TupleCodec[SavedRow]:
    game, own = GAMES[any_skill(skill).game], dict[str, Field[Any]]()
    for each in (*game.skills, any_skill(skill)):  # In combat, a row may be at any of them.
        own |= {**scene_kind(each.key).personal, **each.fields}
    activity = FieldCodec(partial(_read_activity, game.key), _write_activity)
    effects = any_skill(skill).effects_field()
    return TupleCodec(
        SavedRow,
        progress=FieldCodec(partial(_read_progress, game), _PROGRESS.write),
        own=FieldCodec(lambda r, name: r.part(name).values(own), partial(write_values, own)),
        modifier=FieldCodec(
            lambda record, name: effects.read(record.text(name)) if effects else (),
            lambda modifier: effects.write(modifier) if effects else "",
        ),
        told=_TOLD.nested(),
        activity=activity,
        beside=activity,
        rope_on=activity,
        acted=_COMBAT.nested(),
        trail=FieldCodec(_read_trail, lambda trail: [str(n) for point in trail for n in point]),
    )


def _read_trail(record: Record, name: str) -> tuple[tuple[Fraction, Fraction], ...]:
    numbers = (Record({name: text}).number(name) for text in record.lines(name))
    return tuple(zip(numbers, numbers, strict=False))


def _read_activity(game: str, record: Record, name: str) -> Activity:
    skill = record.part(name).one_of("skill", GAMES[game].scenes)
    return Activity(skill, _read_setup(skill, record.part(name), scene_kind(skill).as_an_activity))


def _write_activity(activity: Activity) -> Data:
    return {"skill": activity.skill, **_write_setup(*activity)}


def _read_progress(game: Game, record: Record, name: str) -> Progress:
    part = record.part(name)
    if part.text("stage") not in ("", GOING, FALLING, GOOD_END, BAD_END):
        part.one_of("stage", {stage for kind in game.scenes.values() for stage in kind.stages})
    progress = _PROGRESS.read(part)
    numbers = {k: part.number(k) for k in _NUMBERS if k in part.data}
    if not all(0 <= (abs(n) if k in _SIGNED else n) < _MOST for k, n in numbers.items()):
        raise InputError("A scene has got further than it can.")
    return progress if progress.stage else progress._replace(stage=GOING)


def _read_setup(skill: str, record: Record, usual: Values | None = None) -> Setup:
    goals = scene_kind(skill).goals
    defaults = {name: field.default for name, field in goals.items()}
    return Setup(
        record.part("inputs").values(any_skill(skill).fields),
        {**defaults, **(usual or {}), **record.part("goal").values(goals)},
        record.text("title"),
        record.text("prepared"),
    )


def _write_setup(skill: str, setup: Setup) -> Data:
    given = {name: value for name, value in setup.goal.items() if value is not None}
    return sparse(
        inputs=write_values(any_skill(skill).fields, setup.inputs),
        goal=write_values(scene_kind(skill).goals, given),
        title=setup.title,
        prepared=setup.prepared,
    )


class _Same:
    """A cache key that compares by identity, as an event reuses most of a scene's objects."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


@lru_cache(maxsize=512)
def _written(codec: TupleCodec[Any], same: _Same) -> Data:
    return codec.write(same.value)
