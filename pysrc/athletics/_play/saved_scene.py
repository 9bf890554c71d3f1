"""A scene in progress, as it is saved: one obstacle, and a row for each character on it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .._core.check import Check, Harm
from .._core.errors import InputError
from .._core.fields import Values, write_values
from .._core.scene import BAD_END, GOING, GOOD_END, Progress, Scene
from .._core.units import AS_WRITTEN, Display
from .._games import GAMES, SKILLS
from .records import Data, Kind, Record

_MOST = 10**12


class Row(NamedTuple):
    character: str
    progress: Progress = Progress()


class Past(NamedTuple):
    row: int
    before: Progress
    move: str
    text: str
    entry: str


class SavedScene(NamedTuple):
    skill: str
    inputs: Values  # All of the check that does not come from the character.
    goal: Values
    rows: tuple[Row, ...]
    past: Mapping[int, Past]  # The latest steps, by their number.
    spell: str = ""  # The running total of harm that it adds to, if any.

    @property
    def over(self) -> bool:
        return all(row.progress.over for row in self.rows)

    @property
    def last(self) -> Past | None:
        return self.past[max(self.past)] if self.past else None

    @property
    def moment(self) -> str:
        """Differs after every step, so that a button drawn earlier can tell."""
        return f"{self.skill} {self.last.entry if self.last else ''}"

    def scene(
        self, stats: Values, progress: Progress, say: Display, dealt: Harm | None = None
    ) -> Scene[Any]:
        check = SKILLS[self.skill]({**stats, **self.inputs})
        return scene_kind(self.skill)(check, self.goal, progress, say, dealt)

    def with_progress(self, row: int, progress: Progress) -> "SavedScene":
        rows = (r._replace(progress=progress) if n == row else r for n, r in enumerate(self.rows))
        return self._replace(rows=tuple(rows))


def scene_kind(skill: str) -> type[Scene[Any]]:
    return GAMES[SKILLS[skill].game].scenes[skill]


def outline(check: Check, goal: Values, fixed: Values, character: str) -> SavedScene:
    """A scene about to start. Tallies always come from the character, as the scene moves them."""
    names = {*check.situation_fields(), *check.house_fields, *scene_kind(check.key).asks, *fixed}
    names -= set(GAMES[check.game].tallies)
    inputs = {name: check.values[name] for name in check.fields if name in names}
    row = Row(character, scene_kind(check.key).opening(check))
    return SavedScene(check.key, inputs, goal, (row,), {})


def _read(id: str, record: Record) -> SavedScene:
    skill = record.one_of("skill", SKILLS)
    kind = scene_kind(skill)
    inputs = record.part("inputs").values(SKILLS[skill].fields)
    goal = record.part("goal").values(kind.goals)
    if goal.keys() != kind.goals.keys() or any(inputs.get(name) is None for name in kind.asks):
        raise InputError("A scene lacks something that it started with.")
    blank = SavedScene(skill, inputs, goal, (), {}, record.text("spell"))

    def progress(part: Record) -> Progress:
        stage = part.one_of("stage", (GOING, GOOD_END, BAD_END, *kind.stages))
        covered, seconds, tally = map(part.number, ("covered", "seconds", "tally"))
        found = Progress(stage, covered, part.whole("steps"), seconds, tally)
        in_range = all(0 <= number < _MOST for number in found[1:])
        if not (in_range and 0 <= blank.scene({}, found, AS_WRITTEN).gauge().share <= 1):
            raise InputError("A scene has got further than it can.")
        return found

    rows = tuple(
        Row(r.text("character"), progress(r.part("progress"))) for r in record.parts("rows")
    )
    past = {
        int(n): Past(p.whole("row"), progress(p.part("before")), *map(p.text, Past._fields[2:]))
        for n, p in record.part("past").named_parts().items()
    }
    if not rows or not all(0 <= step.row < len(rows) for step in past.values()):
        raise InputError("A scene lacks one of its characters.")
    return blank._replace(rows=rows, past=past)


def _write(saved: SavedScene) -> Data:
    def progress(found: Progress) -> Data:
        return {name: str(value) for name, value in found._asdict().items()}

    return {
        "skill": saved.skill,
        "spell": saved.spell,
        "inputs": write_values(SKILLS[saved.skill].fields, saved.inputs),
        "goal": write_values(scene_kind(saved.skill).goals, saved.goal),
        "rows": [{"character": r.character, "progress": progress(r.progress)} for r in saved.rows],
        "past": {
            str(n): {**p._asdict(), "before": progress(p.before)} for n, p in saved.past.items()
        },
    }


SCENE = Kind("scene", _read, _write)  # Its id is that of the character who started it.
