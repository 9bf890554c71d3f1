"""What has been typed into a form. The values themselves belong to whatever the form edits."""

from typing import Any, NamedTuple

from athletics._core.errors import InputError
from athletics._core.fields import AMOUNTS, WHOLES, Field, Fields, Values
from athletics._core.numbers import refuse_thousands, unit_typed
from athletics._core.units import SPELLINGS, Display, Unit

from .amounts import shown, unit_choices, unrounded


class Edit(NamedTuple):
    name: str
    text: str
    unit: str = ""  # The one picked beside it.
    typing: bool = False  # More keys may follow.


class Typed(NamedTuple):
    text: str
    unit: str
    value: Any  # What stands while this shows.
    mistake: str = ""


def texts(
    field: Field[Any], value: Any, display: Display, kept: Unit | None = None
) -> dict[str, str]:
    """What a field's controls show for a value, by control name."""
    if not isinstance(field, AMOUNTS):
        return {field.name: field.write(value)}
    text, unit = shown(field, value, display, kept)
    return {field.name: text, f"{field.name}.unit": unit.symbol}


class Form:
    def __init__(self, id: str, fields: Fields) -> None:
        self.id, self.fields = id, fields
        self.typed: dict[str, Typed] = {}
        self.units: dict[str, Unit] = {}  # The unit that each amount was given in.
        self._editing: tuple[str, Any] | None = None

    @property
    def mistakes(self) -> dict[str, str]:
        return {name: typed.mistake for name, typed in self.typed.items() if typed.mistake}

    def enter(self, edit: Edit, now: Any, *, dots_group: bool) -> Any:
        """The field's new value. `dots_group` is for a language that writes a thousand as 1.000."""
        # On the way to a bad "99", a good "9" was taken. That must not cost the old value.
        before = self._editing[1] if self._editing and self._editing[0] == edit.name else now
        self._editing = (edit.name, before) if edit.typing else None
        try:
            value, mistake = self._read(edit, before, dots_group), ""
        except InputError as error:
            value, mistake = before, str(error)
        field, written = self.fields[edit.name], unit_typed(edit.text)
        listed = isinstance(field, AMOUNTS) and written in unit_choices(field)
        unit = written.symbol if written and listed and not mistake else edit.unit
        self.typed[edit.name] = Typed(edit.text, unit, value, mistake)
        return value

    def cleared_by(self, name: str) -> dict[str, None]:
        """Clears any field that was counting in place of the one that has just been edited."""
        other = self.fields[name].replaced_by
        self.typed.pop(other, None)
        return {other: None} if other in self.fields else {}

    def finish_editing(self) -> None:
        self._editing = None

    def follow(self, values: Values) -> None:
        """Forgets what was typed for a value that has since been changed elsewhere."""
        self.typed = {k: typed for k, typed in self.typed.items() if typed.value == values[k]}

    def texts(self, values: Values, display: Display) -> dict[str, str]:
        found: dict[str, str] = {}
        for name, field in self.fields.items():
            if field.is_replaced(values):
                found[name] = ""
            elif typed := self.typed.get(name):
                found |= {name: typed.text} | ({f"{name}.unit": typed.unit} if typed.unit else {})
            else:
                found |= texts(field, values[name], display, self.units.get(name))
        return found

    def _read(self, edit: Edit, before: Any, dots_group: bool) -> Any:
        field, picked = self.fields[edit.name], SPELLINGS.get(edit.unit)
        if dots_group and isinstance(field, (*WHOLES, *AMOUNTS)):
            try:
                refuse_thousands(edit.text, ",.")
            except InputError as error:
                raise InputError(f"{field.label}: {error}") from None
        value = field.read(edit.text, picked)
        if not isinstance(field, AMOUNTS):
            return value
        if unit := unit_typed(edit.text) or picked:
            self.units[edit.name] = unit
        return value and unrounded(field, value, before)
