"""The conversions that need several of a campaign's records. They run when it gets its index."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from ...._core.documents import parse_json
from ...._core.errors import InputError
from ..records import FORMAT, Data, Record, encode
from ..transactions import TextStore
from .formats import upgraded


def upgrade(store: TextStore, characters: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """Converts a campaign whose `characters` are these, by game. Returns its nights' names."""
    with suppress(InputError):  # A damaged record is set aside by whoever reads it next.
        _list_the_absent(store, characters)
    with suppress(InputError):
        _enter_own_scenes(store, {id for ids in characters.values() for id in ids})
    with suppress(InputError):
        return _night_names(store)
    return {}


def _night_names(store: TextStore) -> dict[str, str]:
    """Finds the random names of format 4, which its rows and its totals of harm refer to.

    Only the current one was saved, but a night's step of Undo has its name and the one before.
    """
    marks = sorted(id for id in store.keys("log:") if id.partition("-")[2].startswith("n"))
    standing = [id for id in marks if not _record(store, f"log:{id}").flag("undone")]
    names = {}
    for step in (_record(store, f"step:{id}") for id in store.keys("step:") if marks):
        forward, back = step.part("forward"), step.part("back")
        for mark in (id for id in marks if forward.has(f"log:{id}")):
            names[mark] = forward.part("playing").text("night")
            earlier = max((id for id in standing if id < mark), default="")
            names[earlier] = back.part("playing").text("night")
    names[max(standing, default="")] = _record(store, "playing").text("night")
    return {id: name for id, name in names.items() if name}


def _record(store: TextStore, key: str) -> Record:
    text = store.text(key)
    return Record(upgraded(key, parse_json(text), FORMAT) if text else {})


def _update(store: TextStore, key: str, fields: Data) -> None:
    store.put(key, encode({**_record(store, key).data, **fields}))


def _list_the_absent(store: TextStore, characters: Mapping[str, Sequence[str]]) -> None:
    """Converts an old list of `present` characters to a list of `absent` ones."""
    place = _record(store, "place")
    absent = {
        game: " ".join(id for id in characters.get(game, ()) if id not in present.split())
        for game, present in place.part("present").texts().items()
        if not place.part("absent").has(game)
    }
    if absent:
        _update(store, "place", {"absent": absent | place.part("absent").data})


def _enter_own_scenes(store: TextStore, characters: set[str]) -> None:
    """Puts each character in the scene that has their id, as scenes of format 1 do."""
    active = _record(store, "playing").part("characters").data
    if own := {id: id for id in (store.keys("scene:") & characters) - active.keys()}:
        _update(store, "playing", {"characters": own | active})
