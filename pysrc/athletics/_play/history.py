"""Undo and redo. A step is saved as the patches that it made to entries, scenes and settings."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NamedTuple

from .._core.documents import parse_json
from .._core.errors import InputError
from .entry import ENTRY, scene_of
from .log import Log
from .patches import difference, patched
from .preferences import SETTINGS
from .records import Data, Kind, Record, encode, new_id
from .scenes.saved import PLAYING, SCENE
from .store import Store

MOST_STEPS = 30
_MOST_SIZE = 120_000  # Characters. Only the rounds of a very large scene come to so much.
# Characters are not among them: their numbers follow from the entries.
_KINDS: dict[str, Kind[Any]] = {kind.name: kind for kind in (ENTRY, SCENE, PLAYING, SETTINGS)}


class Step(NamedTuple):
    id: str
    label: str
    forward: Data  # By the record's key.
    back: Data
    size: int = 0

    def touches(self, entry: str) -> bool:
        return ENTRY.key(entry) in self.forward

    def is_in(self, scene: str) -> bool:
        return SCENE.key(scene) in self.forward or scene in map(scene_of, self.forward)

    def only(self, keys: Collection[str]) -> "Step":
        forward, back = ({k: v for k, v in patch.items() if k in keys} for patch in self[2:4])
        return self._replace(forward=forward, back=back)


class Steps(NamedTuple):
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()


def _read_step(record: Record) -> Step:
    forward, back = record.part("forward").data, record.part("back").data
    if forward.keys() != back.keys() or any(k.partition(":")[0] not in _KINDS for k in forward):
        raise InputError("A step of Undo changes something that it cannot.")
    if not all(isinstance(patch, dict | None) for patch in (*forward.values(), *back.values())):
        raise InputError("A step of Undo is not made of records.")
    return Step(record.text("id"), record.text("label"), forward, back, record.whole("size"))


def _latest(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    sizes = accumulate(step.size for step in reversed(steps[-MOST_STEPS:]))
    return steps[-max(1, sum(size <= _MOST_SIZE for size in sizes)) :]


STEPS = Kind(
    "undo",
    lambda id, r: Steps(*(tuple(map(_read_step, r.parts(name))) for name in Steps._fields)),
    lambda steps: {k: [step._asdict() for step in part] for k, part in steps._asdict().items()},
)


class History:
    def __init__(self, store: Store, log: Log) -> None:
        self._store, self._log = store, log
        self._in_step = False

    @property
    def to_undo(self) -> Step | None:
        return next(reversed(self._steps.done), None)

    @property
    def to_redo(self) -> Step | None:
        return next(reversed(self._steps.undone), None)

    def last_in(self, scene: str) -> Step | None:
        """Whatever has happened elsewhere since."""
        return next((step for step in reversed(self._steps.done) if step.is_in(scene)), None)

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Makes all that is saved inside one step, even if it is made of smaller ones."""
        with self._store.transaction(), self._recording(label) as made:
            yield
            if step := made():
                self._save(Steps((*self._steps.done, step)))

    @contextmanager
    def taking_back(self, entry: str, label: str) -> Iterator[None]:
        """What is saved inside undoes an entry out of turn, so it is Redo that reverses it."""
        with self._store.transaction(), self._recording(label) as made:
            yield
            if step := made():
                self.forget([entry])
                done, undone = self._steps
                self._save(
                    Steps(done, (*undone, step._replace(forward=step.back, back=step.forward)))
                )

    def undo(self, step: Step | None = None) -> Step:
        done, undone = self._steps
        step = step or done[-1]
        rest = tuple(other for other in done if other.id != step.id)
        self._save(Steps(rest, undone))
        with self._store.transaction():
            step = self._apply(step, step.forward, step.back)
            self._save(Steps(rest, (*undone, step)))
        return step

    def redo(self) -> Step:
        done, undone = self._steps
        self._save(Steps(done, undone[:-1]))
        with self._store.transaction():
            step = self._apply(undone[-1], undone[-1].back, undone[-1].forward)
            self._save(Steps((*done, step), undone[:-1]))
        return step

    def retract(self, entry_id: str) -> None:
        """Erases an entry that is about to be replaced, if nothing has happened since."""
        step, entry = self.to_undo, self._log.get(entry_id)
        if step and entry and step.touches(entry_id) and not entry.undone:
            self._log.post(entry._replace(undone=True))
            self._store.put(ENTRY.key(entry_id), None)
            self.forget([entry_id])

    def forget(self, entries: Collection[str]) -> None:
        """Takes these entries out of every step, and drops a step that has no other."""
        keys = set(map(ENTRY.key, entries))

        def kept(steps: tuple[Step, ...]) -> Iterator[Step]:
            for step in steps:
                others = step.forward.keys() - keys
                if others == step.forward.keys() or any(k.startswith(ENTRY.name) for k in others):
                    yield step.only(others)

        self._save(Steps(*(tuple(kept(steps)) for steps in self._steps)))

    @property
    def _steps(self) -> Steps:
        return self._store.read(STEPS) or Steps()

    def _save(self, steps: Steps) -> None:
        if steps != self._steps:
            self._store.write(STEPS, "", Steps(*map(_latest, steps)))

    @contextmanager
    def _recording(self, label: str) -> Iterator[Any]:
        """Gives a function that makes a step of what has been saved so far."""
        nested, self._in_step = self._in_step, True
        with self._store.transaction() as batch:
            earlier = dict(batch)
            try:
                yield lambda: None if nested else self._made(label, earlier, batch)
            finally:
                self._in_step = nested

    def _made(
        self, label: str, earlier: dict[str, str | None], batch: dict[str, str | None]
    ) -> Step | None:
        before, after = {}, {}
        for key, text in batch.items():
            kind = key.partition(":")[0]
            old = earlier[key] if key in earlier else self._store.committed(key)
            if kind not in _KINDS or text == old:
                continue
            if text:
                after[key] = parse_json(text)
            if old:
                before[key] = parse_json(old)
            elif kind == ENTRY.name:  # An entry never leaves the log, but is marked.
                before[key] = {**after[key], "undone": True}
        forward, back = difference(before, after), difference(after, before)
        size = len(encode(forward)) + len(encode(back))
        return Step(new_id(), label, forward, back, size) if forward else None

    def _apply(self, step: Step, made: Data, reverse: Data) -> Step:
        """A record that has changed since the step is newer work, and stays."""
        applied = []
        for key, patch in reverse.items():
            name, _, id = key.partition(":")
            old = self._store.read(_KINDS[name], id)
            data = None if old is None else self._store.data(key)
            if patched(data, made[key]) == data:
                applied.append(key)
                self._store.put(key, None if patch is None else encode(patched(data, patch)))
                new = self._store.read(_KINDS[name], id)
                if new and name == ENTRY.name:
                    self._log.post(new, old)
        # A scene's steps make no sense without its rows.
        if not applied or any(k.startswith(SCENE.name) for k in reverse.keys() - applied):
            raise InputError(f"Too much has changed since {step.label}.")
        return step.only(applied)
