"""A change to a list, as single items added, removed or edited, so that each can be undone."""

from collections.abc import Iterator
from typing import TypeVar

from ..._core.fields import ListField

T = TypeVar("T")
ADD, REMOVE, EDIT = "add", "remove", "edit"
LIST_OPS = (ADD, REMOVE, EDIT)


def list_changes(
    field: ListField[T], old: tuple[T, ...], new: tuple[T, ...]
) -> Iterator[tuple[str, tuple[T, ...]]]:
    """Yields each operation that turns one list into another, with its item.

    An edit has two: the item before, and after.
    """
    added, removed = list(new), []
    for item in old:
        if item in added:
            added.remove(item)
        else:
            removed.append(item)
    for item in removed:
        place, there = _place(field, tuple(added), item), new[old.index(item) :][:1]
        if place is None and there and there[0] in added and field.is_renamed(item, there[0]):
            place = added.index(there[0])
        yield (REMOVE, (item,)) if place is None else (EDIT, (item, added.pop(place)))
    for item in added:
        yield ADD, (item,)


def changed_list(
    field: ListField[T], items: tuple[T, ...], op: str, operands: tuple[T, ...]
) -> tuple[T, ...]:
    """Applies one operation. Removing or editing an item that is not there does nothing."""
    first, last = operands[0], operands[-1]
    if op == ADD:
        return field.with_item(items, first)
    if (place := _place(field, items, first)) is None:
        return items
    instead = (field.edited(items[place], first, last),) if op == EDIT else ()
    return (*items[:place], *instead, *items[place + 1 :])


def _place(field: ListField[T], items: tuple[T, ...], wanted: T) -> int | None:
    """Returns the index of an equal item, else of one with the same identity, else None."""
    if wanted in items:
        return items.index(wanted)
    same = (n for n, item in enumerate(items) if field.identity(item) == field.identity(wanted))
    return next(same, None)
