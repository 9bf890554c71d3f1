"""The shape of saved data. docs/data.md describes each kind of record."""

import json
import re
import time
from collections.abc import Callable, Container
from fractions import Fraction
from functools import lru_cache
from random import SystemRandom
from typing import Any, Generic, TypeVar

from ..._core.errors import InputError, quoted
from ..._core.fields import Fields

FORMAT = 5
Data = dict[str, Any]
T = TypeVar("T")
_NUMBER = re.compile(r"-?\d{1,200}(\.\d{1,60}|/[1-9]\d{0,200})?")


class NewerFormatError(InputError):
    def __init__(self) -> None:
        super().__init__("This was saved by a newer version of Foothold. Update to open it.")


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def new_id() -> str:
    return f"{SystemRandom().getrandbits(48):012x}"


def check_id(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", text, re.ASCII):
        raise InputError(f"{quoted(text)} is not an id that Foothold made.")
    return text


compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def encode(data: Data) -> str:
    return compact({"format": FORMAT, **data})


def sparse(**fields: object) -> Data:
    """Returns the fields that are not empty. A dict stays, as it may hold unknown fields."""
    return {name: value for name, value in fields.items() if value or isinstance(value, dict)}


@lru_cache(maxsize=512)
def _exact(text: str) -> Fraction | None:
    """Parses a number, or returns None. Cached, since a long scene repeats its numbers."""
    text = text.strip() or "0"
    return Fraction(text) if _NUMBER.fullmatch(text) else None


class Record:
    """Typed access to untrusted JSON. An absent field reads as its type's empty value."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise InputError("A record is not a JSON object.")
        self.data: Data = data

    @property
    def format(self) -> int:
        if (found := self.whole("format")) > FORMAT:
            raise NewerFormatError
        if found < 1:
            raise InputError("A record does not say which format it is in.")
        return found

    def _get(self, key: str, empty: Any) -> Any:
        if (value := self.data.get(key)) is None:
            return empty
        if not isinstance(value, type(empty)):
            raise InputError(f"{quoted(key)} is the wrong kind of value.")
        return value

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def text(self, key: str) -> str:
        if type(value := self.data.get(key, "")) is str:
            return value
        return str(value if type(value) in (int, float) else self._get(key, ""))

    def one_of(self, key: str, allowed: Container[str]) -> str:
        if (text := self.text(key)) not in allowed:
            raise InputError(f"{quoted(text)} is not a known {key}.")
        return text

    def number(self, key: str) -> Fraction:
        if (number := _exact(self.text(key))) is None:
            raise InputError(f"{quoted(key)} is not a number.")
        return number

    def whole(self, key: str) -> int:
        value = self.data.get(key, 0)
        return value if type(value) is int and value.bit_length() < 64 else int(self.number(key))

    def flag(self, key: str) -> bool:
        return bool(self._get(key, False))

    def part(self, key: str) -> "Record":
        return Record(self._get(key, {}))

    def parts(self, key: str) -> list["Record"]:
        return [Record(item) for item in self._get(key, [])]

    def named_parts(self) -> dict[str, "Record"]:
        return {key: self.part(key) for key in self.data}

    def lines(self, key: str) -> list[str]:
        items = self._get(key, [])
        return [item if type(item) is str else Record({key: item}).text(key) for item in items]

    def texts(self) -> dict[str, str]:
        return {key: self.text(key) for key in self.data}

    def counts(self) -> dict[str, int]:
        return {key: count for key in self.data if (count := self.whole(key)) > 0}

    def values(self, fields: Fields) -> dict[str, Any]:
        return {name: fields[name].read(self.text(name)) for name in self.data if name in fields}


class Kind(Generic[T]):
    """One kind of record, and how it becomes an object and back."""

    def __init__(
        self,
        name: str,
        read: Callable[[str, Record], T],
        write: Callable[[T], Data],
        mergeable: Callable[[Data, Data], Data] = lambda base, theirs: theirs,
        *,
        binds_undo: bool = False,
        cache_fields: tuple[str, ...] = (),
    ) -> None:
        """`mergeable` prepares another tab's record for merging with changes made to `base`.

        With `binds_undo`, no part of a step is undone unless its change to this record can be.
        `cache_fields` follow from the log, so Undo can work them out in place of patching them.
        """
        self.binds_undo, self.cache_fields = binds_undo, cache_fields
        self.name, self._read, self.write, self.mergeable = name, read, write, mergeable

    def key(self, id: str = "") -> str:
        return f"{self.name}:{id}" if id else self.name

    def text(self, item: T) -> str:
        return encode(self.write(item))

    def read(self, id: str, data: object) -> T:
        """Reads data in the current format. Raises `InputError`, and no other, if it is damaged."""
        try:
            return self._read(id, Record(data))
        except InputError:
            raise
        except Exception as error:
            raise InputError(f"Its values make no sense ({type(error).__name__}).") from error
