"""Undo and redo. A step is saved as the patches that it made to entries, scenes and settings."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import accumulate, chain
from typing import Any, NamedTuple

from ..._core.errors import InputError
from ..storage.patches import difference, patched
from ..storage.records import FORMAT, Data, Kind, Record, encode, new_id
from ..storage.store import Store
from .entry import ENTRY, Entry, scene_of
from .log import Log, Saved

MOST_STEPS = 30
_MOST_SIZE = 120_000  # Characters. Only the rounds of a very large scene come to so much.


class UndoStep(NamedTuple):
    id: str
    label: str
    forward: Data  # By the record's key.
    back: Data
    format: int = FORMAT  # Of the records that its patches are for.

    @property
    def version(self) -> str:
        return self.id

    @property
    def entry_keys(self) -> set[str]:
        return {key for key in self.forward if key.startswith(ENTRY.name)}

    def touches(self, entry: str) -> bool:
        return ENTRY.key(entry) in self.forward

    def is_in(self, scene: str) -> bool:
        """Whether it changed a scene's own record, or one of the scene's entries."""
        return any(scene in (key.partition(":")[2], scene_of(key)) for key in self.forward)

    def only(self, keys: Collection[str]) -> "UndoStep":
        return self._replace(
            forward={key: patch for key, patch in self.forward.items() if key in keys},
            back={key: patch for key, patch in self.back.items() if key in keys},
        )


class Stacks(NamedTuple):
    """Each step is a record of its own, so that a tap writes only the new one."""

    done: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()


def _read_step(undoable: Collection[str], id: str, record: Record) -> UndoStep:
    forward, back = record.part("forward").data, record.part("back").data
    if forward.keys() != back.keys() or any(k.partition(":")[0] not in undoable for k in forward):
        raise InputError("A step of Undo changes something that it cannot.")
    if not all(isinstance(patch, dict | None) for patch in (*forward.values(), *back.values())):
        raise InputError("A step of Undo is not made of records.")
    return UndoStep(id, record.text("label"), forward, back, record.whole("made_in") or FORMAT)


def _write_step(step: UndoStep) -> Data:
    return {"label": step.label, "forward": step.forward, "back": step.back, "made_in": step.format}


STACKS = Kind(
    "undo",
    lambda id, record: Stacks(*(tuple(record.lines(name)) for name in Stacks._fields)),
    lambda stacks: {name: list(ids) for name, ids in stacks._asdict().items()},
)


class History:
    def __init__(
        self,
        store: Store,
        log: Log,
        undoable: Iterable[Kind[Any]],
        follow_up: Callable[[list[Saved]], None],
        refill_cache: Callable[[str, Collection[str]], None],
    ) -> None:
        """Undo covers entries and the `undoable` kinds. Characters follow from the entries.

        `follow_up` is called at the end of each step, to add the consequences of its entries.
        `refill_cache` is called for a record whose cache has changed since the step.
        """
        self._store, self._log = store, log
        self._follow_up, self._refill_cache = follow_up, refill_cache
        self._kinds = {kind.name: kind for kind in (ENTRY, *undoable)}
        self._steps = Kind("step", partial(_read_step, self._kinds), _write_step)
        self._in_step = False

    @property
    def to_undo(self) -> UndoStep | None:
        return next(self._latest_first(self._stacks.done), None)

    @property
    def to_redo(self) -> UndoStep | None:
        return next(self._latest_first(self._stacks.undone), None)

    def last_in(self, scene: str) -> UndoStep | None:
        """The latest step that changed this scene, even if others came after it."""
        return next((s for s in self._latest_first(self._stacks.done) if s.is_in(scene)), None)

    @contextmanager
    def step(self, label: str) -> Iterator[None]:
        """Records everything saved inside the block as one Undo step. Nested steps join it."""
        with self._recording(label, self._push_done):
            yield

    @contextmanager
    def taking_back(self, label: str) -> Iterator[None]:
        """Records a block that undoes entries out of turn. Its step goes on the Redo stack."""
        with self._recording(label, self._push_undone):
            yield

    def undo(self, step: UndoStep) -> None:
        done, undone = self._drop(step)
        with self._store.transaction():
            self._save(Stacks(done, self._with(undone, self._apply(step, step.forward, step.back))))

    def redo(self, step: UndoStep) -> None:
        done, undone = self._drop(step)
        with self._store.transaction():
            self._save(Stacks(self._with(done, self._apply(step, step.back, step.forward)), undone))

    def retract(self, entry_id: str) -> None:
        """Erases an entry and its consequences, if its step is still the last one."""
        step, entry = self.to_undo, self._log.get(entry_id)
        if not (step and entry and step.touches(entry_id)) or entry.undone:
            return
        self._drop(step)
        with suppress(InputError):
            for key in self._apply(step, step.forward, step.back).entry_keys:
                self._store.put(key, None)

    def keys_touched(self) -> set[str]:
        """The keys of all the records that Undo or Redo could change."""
        done, undone = self._stacks
        return {key for step in self._latest_first(done + undone) for key in step.forward}

    def drop_steps_on(self, keys: Iterable[str]) -> None:
        """Drops each step that changes one of these records."""
        gone, (done, undone) = set(keys), self._stacks
        for step in self._latest_first(done + undone):
            if not gone.isdisjoint(step.forward):
                self._drop(step)

    @property
    def _stacks(self) -> Stacks:
        return self._store.read(STACKS) or Stacks()

    def _latest_first(self, ids: tuple[str, ...]) -> Iterator[UndoStep]:
        return filter(None, (self._store.read(self._steps, id) for id in reversed(ids)))

    def _with(self, ids: tuple[str, ...], step: UndoStep) -> tuple[str, ...]:
        self._store.write(self._steps, step.id, step)
        ids = (*ids, step.id)[-MOST_STEPS:]
        if self._size(step.id) * MOST_STEPS <= _MOST_SIZE:
            return ids
        sizes = accumulate(map(self._size, reversed(ids)))
        return ids[-max(1, sum(size <= _MOST_SIZE for size in sizes)) :]

    def _size(self, id: str) -> int:
        return len(self._store.text(self._steps.key(id)) or "")

    def _drop(self, step: UndoStep) -> Stacks:
        """Removes a step from the stacks. Call it first, or a failing step blocks the rest."""
        self._save(left := Stacks(*(tuple(n for n in ids if n != step.id) for ids in self._stacks)))
        return left

    def _save(self, stacks: Stacks) -> None:
        with self._store.transaction() as batch:
            gone = set(chain(*self._stacks)) - set(chain(*stacks))
            batch |= {self._steps.key(id): None for id in gone}
            self._store.write(STACKS, "", stacks)

    def _push_done(self, step: UndoStep) -> None:
        self._save(Stacks(self._with(self._stacks.done, step)))

    def _push_undone(self, step: UndoStep) -> None:
        self._forget(step.entry_keys)
        done, undone = self._stacks
        reverse = step._replace(forward=step.back, back=step.forward)
        self._save(Stacks(done, self._with(undone, reverse)))

    def _forget(self, entry_keys: set[str]) -> None:
        """Takes entries out of every step, and drops any step that has no other entry."""
        done, undone = self._stacks
        for step in self._latest_first(done + undone):
            if step.entry_keys.isdisjoint(entry_keys):
                continue
            if step.entry_keys <= entry_keys:
                self._drop(step)
            else:
                rest = step.only(step.forward.keys() - entry_keys)
                self._store.write(self._steps, step.id, rest)

    @contextmanager
    def _recording(self, label: str, push: Callable[[UndoStep], None]) -> Iterator[None]:
        """Passes `push` a step of everything saved inside, unless a step is already open."""
        if self._in_step:
            yield
            return
        with self._store.transaction() as batch:
            earlier, self._in_step = dict(batch), True
            try:
                with self._log.watching() as saved:
                    yield
                self._follow_up(saved)
            finally:
                self._in_step = False
            if step := self._made(label, earlier, batch):
                push(step)

    def _made(
        self, label: str, earlier: dict[str, str | None], batch: dict[str, str | None]
    ) -> UndoStep | None:
        before, after = {}, {}
        for key, text in batch.items():
            kind = key.partition(":")[0]
            old = earlier[key] if key in earlier else self._store.committed(key)
            if kind not in self._kinds or text == old:
                continue
            if text:
                after[key] = self._store.parsed(key, text)
            if old:
                before[key] = self._store.parsed(key, old)
            elif kind == ENTRY.name:  # An entry never leaves the log, but is marked.
                before[key] = {**after[key], "undone": True}
        forward, back = difference(before, after), difference(after, before)
        return UndoStep(new_id(), label, forward, back) if forward else None

    def _apply(self, step: UndoStep, made: Data, reverse: Data) -> UndoStep:
        """Applies the `reverse` patches, and returns the part of the step that was applied.

        Skips records that changed after `made`. Raises `InputError` if it skips them all, or one
        whose kind has `binds_undo`.
        """
        texts, stale = {}, []
        for key, patch in reverse.items():
            data = self._store.data_as_of(key, step.format) if self._read(key) else None
            left, cache = made[key], self._kind(key).cache_fields
            if cache and data and left and patch and data != patched(data, left):
                left, patch = ({k: p[k] for k in p if k not in cache} for p in (left, patch))
                stale.append(key)
            if data == (left if patch is None else patched(data, left)):
                texts[key] = None if patch is None else encode(patched(data, patch))
        too_late = InputError(f"Too much has changed since {step.label}.")
        if not texts or any(self._kind(key).binds_undo for key in reverse.keys() - texts.keys()):
            raise too_late
        for key, text in texts.items():
            old = self._read(key)
            self._store.put(key, text)
            if isinstance(new := self._read(key), Entry):
                self._log.post(new, old)
        try:
            for key in stale:
                self._refill_cache(key, [each.partition(":")[2] for each in step.entry_keys])
        except InputError:
            raise too_late from None
        return step.only(texts)

    def _kind(self, key: str) -> Kind[Any]:
        return self._kinds[key.partition(":")[0]]

    def _read(self, key: str) -> Any:
        return self._store.read(self._kind(key), key.partition(":")[2])
