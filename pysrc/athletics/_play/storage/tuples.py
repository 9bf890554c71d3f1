"""Reads and writes a named tuple from its own fields, so that none can be forgotten."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar

from .records import Data, Record

T = TypeVar("T", bound=NamedTuple)


class FieldCodec(NamedTuple):
    read: Callable[[Record, str], Any]  # Takes the record and the field's name.
    write: Callable[[Any], Any] = lambda value: value


_BY_TYPE: dict[object, FieldCodec] = {
    bool: FieldCodec(Record.flag),
    int: FieldCodec(Record.whole),
    str: FieldCodec(Record.text),
    Fraction: FieldCodec(Record.number, str),
    tuple[str, ...]: FieldCodec(lambda record, name: tuple(record.lines(name)), list),
    frozenset[str]: FieldCodec(lambda record, name: frozenset(record.lines(name)), sorted),
}


class TupleCodec(Generic[T]):
    def __init__(self, kind: type[T], **special: FieldCodec) -> None:
        """`special` covers the fields whose type is not plain. A missing one raises `KeyError`."""
        self._make: Callable[..., T] = kind
        self._defaults = kind._field_defaults
        self._required = [name for name in kind._fields if name not in self._defaults]
        self._fields: Mapping[str, FieldCodec] = {
            name: special.get(name) or _BY_TYPE[annotation]
            for name, annotation in kind.__annotations__.items()
        }

    def read(self, record: Record) -> T:
        """Reads a tuple. An absent field has its default, or else is empty."""
        given = (name for name, value in record.data.items() if value is not None)
        names = self._fields.keys() & chain(given, self._required)
        return self._make(**{name: self._fields[name].read(record, name) for name in names})

    def write(self, item: T) -> Data:
        """Writes the fields that are not at their default."""
        return {
            name: codec.write(value)
            for (name, codec), value in zip(self._fields.items(), item, strict=True)
            if value != self._defaults.get(name, "")
        }

    def nested(self) -> FieldCodec:
        """Returns the codec for this tuple as a field of another."""
        return FieldCodec(lambda record, name: self.read(record.part(name)), self.write)

    def by_name(self) -> FieldCodec:
        """Returns the codec for a field that maps names to this tuple."""
        return FieldCodec(
            lambda record, name: {
                k: self.read(v) for k, v in record.part(name).named_parts().items()
            },
            lambda items: {k: self.write(item) for k, item in items.items()},
        )
