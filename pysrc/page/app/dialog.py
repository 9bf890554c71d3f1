"""The one dialog, and the simple kinds of it."""

from itertools import count
from typing import TYPE_CHECKING, Any

from athletics._core.errors import InputError
from athletics._core.fields import Field, Fields, Values
from athletics._core.units import Unit

from .actions import Action, StaleActionError, action
from .form import Edit, Form
from .requests import Focus

if TYPE_CHECKING:
    from .model import Model

FORM = "dialog-form"
_serials = count(1)


class FreeText(Field[str]):
    """Text that is read only when the dialog is confirmed."""

    def _read(self, text: str, bare: Unit | None) -> str:
        return text


class Dialog:
    reads_log = False  # Whether it needs the archive's part of the log too.
    places_controls = False  # Whether its body draws its fields, which otherwise come first.

    def __init__(
        self,
        title: str,
        button: str = "",
        fields: Fields | None = None,
        values: Values | None = None,
    ) -> None:
        self.serial, self.title, self.button = next(_serials), title, button
        self.parent: Dialog | None = None  # The one that closing this goes back to.
        self.folded: list[str] = []  # Fields that are seldom needed.
        self.fold_title = "GM adjustments"
        self.form = Form(FORM, fields or {})
        self.values: dict[str, Any] = {
            name: (values or {}).get(name, field.default)
            for name, field in self.form.fields.items()
        }

    def confirm(self, model: "Model") -> None:
        """The dialog then closes, unless this raises `InputError` or opens another."""


class Confirm(Dialog):
    def __init__(self, title: str, lines: list[str], button: str, then: Action) -> None:
        super().__init__(title, button)
        self.lines, self.then = lines, then

    def confirm(self, model: "Model") -> None:
        self.then.perform(model)


class Working(Dialog):
    """Shows how far long work has got. Closing it stops the work."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.doing, self.share_done = "", 0.0


def for_good(name: str, what_goes: str, then: Action) -> Confirm:
    """The one question that comes before anything is destroyed."""
    lines = [what_goes, "This cannot be undone."]
    return Confirm(f"Delete {name} for good?", lines, "Delete for good", then)


class Ask(Dialog):
    """For one value, which becomes the last argument of `then`."""

    def __init__(
        self, title: str, field: Field[Any], value: Any, button: str, then: Action
    ) -> None:
        super().__init__(title, button, {field.name: field}, {field.name: value})
        self.then = then

    @property
    def answer(self) -> Any:
        return next(iter(self.values.values()))

    def confirm(self, model: "Model") -> None:
        self.then.given(self.answer).perform(model)


def open_dialog(model: "Model", serial: int) -> Any:
    if not model.dialog or model.dialog.serial != serial:
        raise StaleActionError
    return model.dialog


def finish(model: "Model", dialog: Dialog) -> None:
    if model.dialog is dialog:  # Unless it led on to another.
        model.dialog = dialog.parent


@action
def enter(model: "Model", serial: int, edit: Edit) -> None:
    dialog: Dialog = open_dialog(model, serial)
    now = dialog.values[edit.name]
    dialog.values[edit.name] = dialog.form.enter(edit, now, dots_group=model.device.dots_group)


@action
def confirm(model: "Model", serial: int) -> None:
    dialog: Dialog = open_dialog(model, serial)
    if mistakes := dialog.form.mistakes:
        model.requests.append(Focus(f"{FORM}-{next(iter(mistakes))}"))
        return
    try:
        dialog.confirm(model)
    except StaleActionError:
        raise InputError("That has changed since this was opened, so nothing was done.") from None
    finish(model, dialog)


@action
def close(model: "Model", serial: int) -> None:
    finish(model, open_dialog(model, serial))
