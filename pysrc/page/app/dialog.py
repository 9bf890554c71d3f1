"""The one dialog, and the simple kinds of it. Each kind draws itself."""

from itertools import count
from typing import Any

from athletics._core.errors import InputError
from athletics._core.fields import Field, Fields, Values
from athletics._core.units import Unit

from .actions import Action, StaleActionError, action, unchanged
from .drawing.controls import controls
from .drawing.frame import Frame
from .drawing.html import Child, h
from .drawing.widgets import button, button_row, fold, submit, wired
from .form import Edit, Form
from .model import Model
from .requests import Focus

FORM = "dialog-form"
_versions = count(1)


class FreeText(Field[str]):
    """Text that is read only when the dialog is confirmed."""

    def _read(self, text: str, bare: Unit | None) -> str:
        return text


class Dialog:
    reads_log = False  # Whether it needs the archive's part of the log too.

    def __init__(
        self,
        title: str,
        button: str = "",
        fields: Fields | None = None,
        values: Values | None = None,
    ) -> None:
        self.version = str(next(_versions))
        self.title, self.button = title, button
        self.parent: Dialog | None = None  # The one that closing this goes back to.
        self.folded: list[str] = []  # Fields that are seldom needed.
        self.fold_title = "GM adjustments"
        self.form = Form(FORM, fields or {})
        self.values: dict[str, Any] = {
            name: (values or {}).get(name, field.default)
            for name, field in self.form.fields.items()
        }

    def confirm(self, model: Model) -> None:
        """Does what its main button says. It then closes, unless this raises or opens another."""

    def unsaved(self) -> str:
        """What has been typed, if that should outlast a reload."""
        return self.parent.unsaved() if self.parent else ""

    def untouched(self, values: Values) -> Values:
        """Keeps those of some values whose fields the player has not edited."""
        return {k: v for k, v in values.items() if k in self.values and k not in self.form.typed}

    def propose(self, model: Model) -> None:
        """Fills in any field that follows the others until it is touched."""

    def lead(self, model: Model) -> Child:
        """Draws what comes before its fields, afresh after every action."""
        return None

    def inputs(self) -> Child:
        """Draws its fields. This is done once, so that an edit keeps the focus and the caret."""
        usual = {name: field for name, field in self.form.fields.items() if name not in self.folded}
        folded = {name: self.form.fields[name] for name in self.folded}
        more = folded and fold("more", self.fold_title, controls(FORM, folded))
        return controls(FORM, usual), more

    def body(self, model: Model) -> Child:
        """Draws what follows its fields, afresh after every action."""
        return None

    def draw(self, model: Model, frame: Frame) -> None:
        cancel = close(self.version)
        frame.put(
            "dialog",
            h(
                "form",
                h(
                    "div.heading",
                    h("h2", self.title, id="dialog-title", tabindex=-1),
                    button(h("span.unseen", "Close"), cancel, "quiet", "close"),
                ),
                h(
                    "div.stack.scrolling",
                    h("div.stack", id="dialog-lead"),
                    self.inputs(),
                    h("div.stack", id="dialog-body"),
                    tabindex=0,
                ),
                h(
                    "div.closing",
                    h("div", id="dialog-note", role="alert"),
                    self.button and button_row(button("Cancel", cancel), submit(self.button)),
                ),
                id=FORM,
                autocomplete="off",
                data_submit=confirm.name,
                **wired(enter.awaiting(self.version), "input"),
            ),
        )
        frame.fill(self.form, self.values, model.display)
        frame.put("dialog-lead", self.lead(model))
        frame.put("dialog-body", self.body(model))


class Confirm(Dialog):
    def __init__(self, title: str, lines: list[str], button: str, then: Action) -> None:
        super().__init__(title, button)
        self.lines, self.then = lines, then

    def confirm(self, model: Model) -> None:
        self.then.perform(model)

    def body(self, model: Model) -> Child:
        return [h("p", line) for line in self.lines]


def for_good(name: str, what_goes: str, then: Action) -> Confirm:
    """The one question that comes before anything is destroyed."""
    lines = [what_goes, "This cannot be undone."]
    return Confirm(f"Delete {name} for good?", lines, "Delete for good", then)


class Ask(Dialog):
    """Asks for one value, which becomes the last argument of `then`."""

    def __init__(
        self, title: str, field: Field[Any], value: Any, button: str, then: Action
    ) -> None:
        super().__init__(title, button, {field.name: field}, {field.name: value})
        self.then = then

    @property
    def answer(self) -> Any:
        return next(iter(self.values.values()))

    def confirm(self, model: Model) -> None:
        self.then.given(self.answer).perform(model)


def open_dialog(model: Model, version: str) -> Any:
    """The dialog that a button was drawn in, of whichever kind the caller knows it to be."""
    return unchanged(model.dialog, version)


def finish(model: Model, dialog: Dialog) -> None:
    if model.dialog is dialog:  # Unless it led on to another.
        model.dialog = dialog.parent


@action
def enter(model: Model, version: str, edit: Edit) -> None:
    dialog: Dialog = open_dialog(model, version)
    now = dialog.values[edit.name]
    dialog.values[edit.name] = dialog.form.enter(edit, now, dots_group=model.device.dots_group)
    dialog.values |= dialog.form.cleared_by(edit.name)
    dialog.propose(model)


@action
def confirm(model: Model, version: str) -> None:
    dialog: Dialog = open_dialog(model, version)
    if mistakes := dialog.form.mistakes:
        model.requests.append(Focus(f"{FORM}-{next(iter(mistakes))}"))
        return
    try:
        dialog.confirm(model)
    except StaleActionError:
        raise InputError("That has changed since this was opened, so nothing was done.") from None
    finish(model, dialog)


@action
def close(model: Model, version: str) -> None:
    finish(model, open_dialog(model, version))
