"""A scene as it is saved."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..._core.attempt import Boosts
from ..._core.errors import InputError
from ..._core.fields import Fields, Values, write_values
from ..._core.one_step import OneStep
from ..._core.scene import BAD_END, CARRIED, GOING, GOOD_END, Progress, Scene
from ..._games import GAMES, SKILLS
from ..history.entry import LONGEST_ACT, read_boosts
from ..storage.records import Data, Kind, Record, sparse

MOST_ROWS = 60
_MOST = 10**12
_NUMBERS = {name: type(value) for name, value in Progress()._asdict().items() if value == 0}


class Chased(NamedTuple):
    """One row's part in a chase."""

    pursuer: bool = False
    # For a quarry, those who started behind, and whether drawing level would now be a catch.
    behind: Mapping[str, bool] = {}
    caught_by: str = ""
    caught_at: Fraction = Fraction(0)
    trail: Mapping[Fraction, Fraction] = {}  # How far they were, by time.


class SavedRow(NamedTuple):
    progress: Progress = Progress()
    own: Values = {}  # What they bring, and whatever else differs for them.  # noqa: RUF012
    order: int = 0
    left: bool = False
    head_start: Fraction = Fraction(0)
    carrier: str = ""  # Who carries them, while their stage is CARRIED.
    harm_run: str = ""  # The running total of harm that they add to, if any.
    boosts: Boosts = {}  # noqa: RUF012
    entered: tuple[tuple[str, str], ...] = ()  # Of a step's tests so far, each and its real dice.
    chase: Chased = Chased()


class PastMove(NamedTuple):
    row: str  # Empty for a change of the obstacle.
    text: str
    when: str = ""
    before: Mapping[str, Progress] = {}  # Of every row that it changed.
    move: str = ""
    entry: str = ""
    tests: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()


class SavedScene(NamedTuple):
    skill: str
    inputs: Values  # The obstacle and the house rules.
    goal: Values
    rows: Mapping[str, SavedRow]  # By the character's id.
    past: Mapping[int, PastMove] = {}  # The latest steps, by their number.
    roped: bool = False
    judged: Fraction = Fraction(0)  # In a chase, the time up to which catches are known.
    ended: bool = False  # A copy of what the rows say, for those who need no more.
    abandoned: bool = False
    taken_back: tuple[str, ...] = ()  # The entries that were undone with it, in the log.
    route: str = ""  # If it is a step of one.
    title: str = ""
    began: Fraction = Fraction(0)  # On the route's clock.
    opened: int = 0  # When it last came back from the archive.

    @property
    def closed(self) -> bool:
        return self.abandoned or bool(self.taken_back)

    @property
    def over(self) -> bool:
        return self.ended or self.closed

    @property
    def name(self) -> str:
        return self.title or SKILLS[self.skill].title

    @property
    def game(self) -> str:
        return self.skill.partition("/")[0]

    @property
    def kind(self) -> type[Scene[Any]]:
        return scene_kind(self.skill)

    @property
    def last_number(self) -> int:
        return max(self.past, default=0)

    def with_row(self, id: str, **changes: Any) -> "SavedScene":
        return self._replace(rows={**self.rows, id: self.rows[id]._replace(**changes)})

    def with_chase(self, id: str, **changes: Any) -> "SavedScene":
        return self.with_row(id, chase=self.rows[id].chase._replace(**changes))

    def with_past(self, step: PastMove) -> "SavedScene":
        return self._replace(past={**self.past, self.last_number + 1: step})


def scene_kind(skill: str) -> type[Scene[Any]]:
    return GAMES[SKILLS[skill].game].scenes.get(skill, OneStep)


@cache
def row_fields(skill: str) -> Fields:
    return {**scene_kind(skill).personal, **SKILLS[skill].fields}


def _read(id: str, record: Record) -> SavedScene:
    skill = record.one_of("skill", SKILLS)
    kind = scene_kind(skill)

    def progress(part: Record) -> Progress:
        stage = part.one_of("stage", (GOING, GOOD_END, BAD_END, CARRIED, *kind.stages))
        numbers = {k: _NUMBERS[k](part.number(k)) for k in part.data if k in _NUMBERS}
        sizes = (abs(n) if name == "score" else n for name, n in numbers.items())
        if not all(0 <= size < _MOST for size in sizes):
            raise InputError("A scene has got further than it can.")
        return Progress(stage, **numbers)

    def row(part: Record) -> SavedRow:
        return SavedRow(
            progress(part.part("progress")),
            part.part("own").values(row_fields(skill)),
            part.whole("order"),
            part.flag("left"),
            part.number("head_start"),
            part.text("carrier"),
            part.text("spell"),
            read_boosts(part),
            tuple((e.text("test"), e.text("dice")[:LONGEST_ACT]) for e in part.parts("entered")),
            _read_chase(part.part("chase")),
        )

    def past(part: Record) -> PastMove:
        before = {row: progress(p) for row, p in part.part("before").named_parts().items()}
        texts: Data = {name: part.text(name) for name in ("row", "text", "when", "move", "entry")}
        lists: Data = {name: tuple(part.lines(name)) for name in ("tests", "helpers")}
        if not {*before, texts["row"]} <= {*rows, ""}:
            raise InputError("A scene lacks one of its characters.")
        return PastMove(before=before, **texts, **lists)

    rows = {who: row(part) for who, part in record.part("rows").named_parts().items()}
    goal = {name: field.default for name, field in kind.goals.items()}
    if not rows:
        raise InputError("A scene has no one in it.")
    return SavedScene(
        skill,
        record.part("inputs").values(SKILLS[skill].fields),
        goal | record.part("goal").values(kind.goals),
        rows,
        {int(n): past(part) for n, part in record.part("past").named_parts().items()},
        record.flag("roped"),
        record.number("judged"),
        record.flag("ended"),
        record.flag("abandoned"),
        tuple(record.lines("taken_back")),
        record.text("route"),
        record.text("title"),
        record.number("began"),
        record.whole("opened"),
    )


def _read_chase(record: Record) -> Chased:
    behind, trail = record.part("behind"), record.part("trail")
    return Chased(
        record.flag("pursuer"),
        {who: behind.flag(who) for who in behind.data},
        record.text("caught_by"),
        record.number("caught_at"),
        {Record({"time": time}).number("time"): trail.number(time) for time in trail.data},
    )


def _written(item: Any) -> Data:
    """A named tuple, without what is empty, and with its exact numbers as text."""
    plain: dict[type, Any] = {Fraction: str, tuple: list}
    found = zip(item._fields, item, strict=True)
    return {name: plain[type(v)](v) if type(v) in plain else v for name, v in found if v}


class _Same:
    """Hashes a value by identity. A step leaves most of a scene the very same objects."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value


@lru_cache(maxsize=2 * MOST_ROWS)
def _write_row(skill: str, same: _Same) -> Data:
    row: SavedRow = same.value
    trail = {str(time): str(covered) for time, covered in row.chase.trail.items()}
    parts = {
        "progress": _written(row.progress),
        "own": write_values(row_fields(skill), row.own),
        "spell": row.harm_run,
        "entered": [{"test": test, "dice": dice} for test, dice in row.entered],
        "chase": _written(row.chase) | ({"trail": trail} if trail else {}),
    }
    return sparse(**_written(row._replace(harm_run="")) | parts)


@lru_cache(maxsize=3 * MOST_ROWS)
def _write_past(same: _Same) -> Data:
    step: PastMove = same.value
    return _written(step) | {"before": {id: _written(p) for id, p in step.before.items()}}


def _write(saved: SavedScene) -> Data:
    return _written(saved) | {
        "inputs": write_values(SKILLS[saved.skill].fields, saved.inputs),
        "goal": write_values(saved.kind.goals, saved.goal),
        "rows": {id: _write_row(saved.skill, _Same(row)) for id, row in saved.rows.items()},
        "past": {str(n): _write_past(_Same(step)) for n, step in saved.past.items()},
    }


class Outline(NamedTuple):
    """What archiving needs to know of a scene. It is far quicker to read than the whole."""

    people: list[str]
    over: bool
    opened: int
    entries: list[str]  # Of its latest steps.


def read_outline(record: Record) -> Outline:
    over = record.flag("ended") or record.flag("abandoned") or bool(record.lines("taken_back"))
    entries = [step.text("entry") for step in record.part("past").named_parts().values()]
    return Outline(list(record.part("rows").data), over, record.whole("opened"), entries)


class Playing(NamedTuple):
    """Which scene is whose."""

    characters: dict[str, str]  # By id, the scene that each is active in.
    latest: dict[str, str]  # By game.


SCENE = Kind("scene", _read, _write, binds_undo=True)  # Its entries make no sense without it.
PLAYING = Kind(
    "playing",
    lambda id, record: Playing(*(record.part(name).texts() for name in Playing._fields)),
    Playing._asdict,
)
