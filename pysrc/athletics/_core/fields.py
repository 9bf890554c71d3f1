"""Typed inputs. Forms, links, validation and the reference all derive from these."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypedDict, TypeVar, Unpack, overload

from .draws import Modifier
from .errors import InputError, quoted, unknown
from .numbers import UnreadableError, read_number, write_number
from .units import AS_WRITTEN, Display, Unit
from .words import Number, figure, signed

T = TypeVar("T")
Values = Mapping[str, Any]


class Lever(NamedTuple):
    """A change that is in the player's own power: set the input `to` a value, or move it `by`."""

    label: str
    to: object = None
    by: int = 0
    only_from: object = None


@dataclass(frozen=True)
class Trait:
    """Marks a field as an ability: few characters have it, so it shows only on those who do."""

    group: str
    about: str
    source: str
    ruling: str = ""
    file_names: tuple[str, ...] = ()  # What character files call it.

    def at(self, value: Any) -> str:
        """What it does for someone who has this much of it."""
        return self.about


class Extras(TypedDict, total=False):
    hint: str
    short: str  # For the strip of stats above a form.
    worth: int  # What each point of it adds to the test.
    cost: str  # What it does to the test, shown on the control. `{}` stands for its worth.
    rare: bool  # Stays out of sight until it is set.
    edges: tuple[Number, ...]  # Where the rows of its table meet.
    lever: Lever
    sparse: bool  # Stays out of a link until it is set.
    above_zero: bool
    upright: bool  # A height, which may be picked in storeys.
    personal: bool  # What a person brings or chooses, and so no part of the obstacle.
    trait: Trait
    words: Mapping[str, str]  # More ways to say it, with commas between: by option, or under "".
    needs_name: bool  # In words, its options are said only after its name.
    takes_signed: bool  # In words, a lone number with a sign may be for it.
    starts_from: str  # The field whose value it steps up from, while it is 0.
    replaced_by: str  # The field that counts in its place, whenever that is set.


class Field(Generic[T]):
    """Declared on an `Inputs` class; reads as its value on an instance."""

    def __init__(self, label: str, default: T, **extras: Unpack[Extras]) -> None:
        self.label = label
        self.default = default
        self.trait = extras.get("trait")
        self.hint = extras.get("hint", self.trait.about if self.trait else "")
        self.short = extras.get("short", label)
        self.worth = extras.get("worth", 0)
        self.cost = extras.get("cost", "{}" if self.worth else "").format(signed(self.worth))
        self.edges = extras.get("edges", ())
        self.rare = extras.get("rare", bool(self.trait))
        self.sparse = extras.get("sparse", bool(self.trait))
        self.above_zero = extras.get("above_zero", False)
        self.upright = extras.get("upright", False)
        self.personal = extras.get("personal", False)
        self.lever = extras.get("lever")
        self.words = extras.get("words", {})
        self.needs_name = extras.get("needs_name", False)
        self.takes_signed = extras.get("takes_signed", False)
        self.starts_from = extras.get("starts_from", "")
        self.replaced_by = extras.get("replaced_by", "")

    def is_replaced(self, values: Values) -> bool:
        return values.get(self.replaced_by) is not None

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def named(self, name: str) -> Self:
        """Names a field that stands alone, outside any class."""
        self.name = name
        return self

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Self | T:
        return self if instance is None else self.default

    def term(self, inputs: "Inputs", label: str = "") -> Modifier:
        """The modifier that this field adds to a test."""
        return Modifier(label or self.label, self.worth * inputs.values[self.name])

    def read(self, text: str, bare: Unit | None = None) -> T:
        """Reads a value, or raises `InputError`. `bare` is the unit shown beside a form's field."""
        try:
            return self._read(text.strip(), bare)
        except UnreadableError:
            typed = f", not {quoted(text)}" if text.strip() else ""
            raise InputError(f"{self.label} takes {self.takes(bare)}{typed}.") from None
        except InputError as error:
            raise InputError(f"{self.label}: {error}") from None

    def _read(self, text: str, bare: Unit | None) -> T:
        raise NotImplementedError

    def takes(self, bare: Unit | None = None) -> str:
        raise NotImplementedError

    def write(self, value: T) -> str:
        """Writes a value for a link or a saved record, so that `read` gives it back."""
        return "" if value is None else str(value)

    def show(self, value: T, display: Display = AS_WRITTEN) -> str:
        return self.write(value).replace("-", "−") or "none"


A = TypeVar("A", Fraction, Fraction | None)


class _Whole(Field[T]):
    optional: ClassVar[bool] = False

    def __init__(
        self, label: str, low: int, high: int, default: T, **extras: Unpack[Extras]
    ) -> None:
        super().__init__(label, default, **extras)
        self.low, self.high = low, high

    def _read(self, text: str, bare: Unit | None) -> Any:
        if self.optional and not text:
            return None
        value = read_number(text)
        if value.denominator != 1 or not self.low <= value <= self.high:
            raise UnreadableError
        return int(value)

    def takes(self, bare: Unit | None = None) -> str:
        return f"a whole number from {self.low} to {self.high}"


class Whole(_Whole[int]):
    pass


class OptionalWhole(_Whole[int | None]):
    optional = True


class _Amount(Field[A]):
    optional: ClassVar[bool] = False

    def __init__(
        self,
        label: str,
        unit: Unit,
        low: int,
        high: int,
        default: int | None,
        step: int = 1,
        **extras: Unpack[Extras],
    ) -> None:
        start: Any = None if default is None else Fraction(default)
        super().__init__(label, start, **extras)
        self.unit, self.low, self.high, self.step = unit, low, high, step

    def _read(self, text: str, bare: Unit | None) -> Any:
        if self.optional and not text:
            return None
        value = read_number(text, self.unit, bare)
        if not self.low <= value <= self.high or (self.above_zero and not value):
            raise UnreadableError
        return value

    def takes(self, bare: Unit | None = None) -> str:
        shown = bare or self.unit
        low, high = (figure(self.unit.to(shown, end)) for end in (self.low, self.high))
        start = "above 0, up" if self.above_zero else f"from {low}"
        return f"a {shown.kind} {start} to {high} {shown.symbol}"

    def write(self, value: A) -> str:
        return "" if value is None else write_number(Fraction(value), self.unit)

    def show(self, value: A, display: Display = AS_WRITTEN) -> str:
        return "not set" if value is None else display(value, self.unit)


class Amount(_Amount[Fraction]):
    """A length, weight or time, held exactly in the rule's own unit."""


class OptionalAmount(_Amount[Fraction | None]):
    optional = True


class Switch(Field[bool]):
    def __init__(self, label: str, default: bool = False, **extras: Unpack[Extras]) -> None:
        super().__init__(label, default, **extras)

    def _read(self, text: str, bare: Unit | None) -> bool:
        if text not in ("0", "1"):
            raise UnreadableError
        return text == "1"

    def takes(self, bare: Unit | None = None) -> str:
        return "1 (on) or 0 (off)"

    def write(self, value: bool) -> str:
        return str(int(value))

    def show(self, value: bool, display: Display = AS_WRITTEN) -> str:
        return "yes" if value else "no"


class Option(NamedTuple):
    label: str
    number: int | None = None  # Its row's number in the game's table.
    hint: str = ""


class _Options(Field[T]):
    def __init__(
        self, label: str, options: dict[str, Option], default: T, **extras: Unpack[Extras]
    ) -> None:
        super().__init__(label, default, **extras)
        self.options = options

    def _key(self, text: str) -> str:
        key = text.strip().casefold()
        if key not in self.options:
            raise unknown("choice", key, self.options)
        return key


class Choice(_Options[str]):
    def _read(self, text: str, bare: Unit | None) -> str:
        if not text:
            raise UnreadableError
        return self._key(text)

    def takes(self, bare: Unit | None = None) -> str:
        return "one of " + ", ".join(self.options)

    def show(self, value: str, display: Display = AS_WRITTEN) -> str:
        return self.options[value].label


class ListField(Field[tuple[T, ...]]):
    """A field of several items, which are added, removed and edited one at a time."""

    def identity(self, item: T) -> object:
        """What stays the same when an item is edited."""
        return item

    def is_renamed(self, old: T, new: T) -> bool:
        """Whether two items differ only in their name."""
        return False

    def with_item(self, items: tuple[T, ...], item: T) -> tuple[T, ...]:
        raise NotImplementedError

    def edited(self, item: T, old: T, new: T) -> T:
        """Returns an item with the edit that turned `old` into `new`."""
        return new


class Choices(_Options[tuple[str, ...]], ListField[str]):
    def with_item(self, items: tuple[str, ...], item: str) -> tuple[str, ...]:
        return tuple(key for key in self.options if key in (*items, item))

    def _read(self, text: str, bare: Unit | None) -> tuple[str, ...]:
        chosen = {self._key(part) for part in text.split(",") if part.strip()}
        return tuple(key for key in self.options if key in chosen)

    def takes(self, bare: Unit | None = None) -> str:
        return "a comma-separated list from " + ", ".join(self.options)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value)

    def show(self, value: tuple[str, ...], display: Display = AS_WRITTEN) -> str:
        return ", ".join(self.options[key].label for key in value) or "none"


class Text(Field[str]):
    LONGEST = 80

    def _read(self, text: str, bare: Unit | None) -> str:
        # Joiners stay: emoji and several scripts need them.
        kept = (c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)
        line = " ".join("".join(kept).split())
        if len(line) > self.LONGEST:
            raise UnreadableError
        return line

    def takes(self, bare: Unit | None = None) -> str:
        return f"up to {self.LONGEST} characters"

    def show(self, value: str, display: Display = AS_WRITTEN) -> str:
        return value or "none"


Fields = Mapping[str, Field[Any]]
WHOLES = (Whole, OptionalWhole)
AMOUNTS = (Amount, OptionalAmount)


def declared(cls: type, kind: type[T]) -> dict[str, T]:
    """A class's attributes of one kind: its own first, then those it inherits."""
    found: dict[str, T] = {}
    for owner in cls.__mro__:
        found |= {k: v for k, v in vars(owner).items() if isinstance(v, kind) and k not in found}
    return found


def write_values(fields: Fields, values: Values) -> dict[str, str]:
    return {name: fields[name].write(value) for name, value in values.items()}


def changed(fields: Fields, values: Values) -> dict[str, Any]:
    """Picks the values that are not their field's default."""
    return {k: values[k] for k, f in fields.items() if values.get(k, f.default) != f.default}


class Inputs:
    """A set of declared fields and, on an instance, their values."""

    fields: ClassVar[Fields] = {}
    defaults: ClassVar[Values] = {}

    def __init_subclass__(cls) -> None:
        cls.fields = declared(cls, Field)
        cls.defaults = {name: field.default for name, field in cls.fields.items()}

    def __init__(self, values: Values | None = None) -> None:
        self.values: Values = {**self.defaults, **(values or {})}
        vars(self).update(self.values)

    def but(self, **changes: object) -> Self:
        return type(self)({**self.values, **changes})
