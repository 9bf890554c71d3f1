"""The shape of saved data. docs/data.md describes each kind of record."""

import re
from collections.abc import Mapping
from fractions import Fraction
from random import SystemRandom
from typing import Any

from .._core.errors import InputError, quoted
from .._core.fields import Fields

FORMAT = 1
Data = dict[str, Any]


class NewerFormatError(InputError):
    def __init__(self) -> None:
        super().__init__("This was saved by a newer version of Foothold. Update to open it.")


def new_id() -> str:
    return f"{SystemRandom().getrandbits(48):012x}"


def check_id(text: str) -> str:
    if not re.fullmatch(r"[\w-]{1,64}", text, re.ASCII):
        raise InputError(f"{quoted(text)} is not an id that Foothold made.")
    return text


class Record:
    """Typed access to stored JSON, which anything may have edited. Raises only `InputError`."""

    def __init__(self, data: object) -> None:
        if not isinstance(data, dict):
            raise InputError("A record is not a JSON object.")
        self.data = data

    def versioned(self) -> "Record":
        if self.whole("format") > FORMAT:
            raise NewerFormatError
        return self

    def _get(self, key: str, kind: type) -> Any:
        if not isinstance(self.data.get(key), kind):
            raise InputError(f"{quoted(key)} is missing, or is the wrong kind of value.")
        return self.data[key]

    def text(self, key: str) -> str:
        value = self.data.get(key)
        return str(value if type(value) in (int, float) else self._get(key, str))

    def one_of(self, key: str, allowed: Mapping[str, object] | tuple[str, ...]) -> str:
        if self.text(key) not in allowed:
            raise InputError(f"{quoted(self.text(key))} is not a known {key}.")
        return self.text(key)

    def number(self, key: str) -> Fraction:
        text = self.text(key).strip()
        if not re.fullmatch(r"-?\d{1,200}(\.\d{1,60}|/[1-9]\d{0,200})?", text):
            raise InputError(f"{quoted(key)} is not a number.")
        return Fraction(text)

    def whole(self, key: str) -> int:
        return int(self.number(key))

    def flag(self, key: str) -> bool:
        return bool(self._get(key, bool))

    def part(self, key: str) -> "Record":
        return Record(self._get(key, dict))

    def parts(self, key: str) -> list["Record"]:
        return [Record(item) for item in self._get(key, list)]

    def lines(self, key: str) -> list[str]:
        items = Record({f"{key} {n}": item for n, item in enumerate(self._get(key, list))})
        return list(items.texts().values())

    def texts(self) -> dict[str, str]:
        return {key: self.text(key) for key in self.data}

    def values(self, fields: Fields) -> dict[str, Any]:
        if strangers := self.data.keys() - fields.keys():
            raise InputError(f"{quoted(min(strangers))} is not a known field.")
        return {name: fields[name].read(text) for name, text in self.texts().items()}
