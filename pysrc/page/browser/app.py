"""The page's state, and the table of handlers that change it."""

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, TypeVar

from pyodide.ffi import JsException
from pyscript import window

from athletics._core.fields import Fields, Values
from athletics._play.campaign import Campaign
from athletics._play.store import Store

from ..desk import Desk
from ..form import Form
from ..views import dialogs, notices
from ..views.controls import controls
from ..views.html import Child, Html, h
from . import device, dom
from .prospects import Prospects
from .shelf import TabMemory

# Given the app and a button's `data-arg`, or the control that changed.
Handler = Callable[["App", Any], Awaitable[None] | None]
H = TypeVar("H", bound=Handler)
HANDLERS: dict[str, Handler] = {}
LOG_PAGE = 12


def on(name: str) -> Callable[[H], H]:
    """Names a handler, for `data-act`, `data-change`, `data-input` or `data-form`."""

    def register(handler: H) -> H:
        HANDLERS[name] = handler
        return handler

    return register


class Dialog(NamedTuple):
    form: Form
    done: Callable[[Values], object] | None
    live: Callable[[], Html] | None


class App:
    def __init__(self, store: Store) -> None:
        self.campaign = Campaign(store)
        self.tab = TabMemory()
        self.desk = Desk(self.campaign, self.tab.active)
        self.view = "check"
        self.dialog: Dialog | None = None
        self.group_obstacle = ""
        self.group_entries: dict[str, str] = {}  # By character.
        self.prospects = Prospects()
        self.log_filter, self.log_shown, self.log_size = "", LOG_PAGE, 0
        self.log_warning_seen = False
        self.played = self.persistent = False
        self.reveal = ""  # An element to scroll to once the page is drawn.

    def go(self, view: str) -> None:
        """A step that Back can retrace."""
        self.view = view
        device.go(self.desk.address() if view == "check" else view, new_entry=True)

    def say(self, text: str, *, undo: bool = False, lasting: bool = False) -> None:
        # A modal dialog would cover the toast.
        if self.dialog:
            dom.put("sheet-note", text)
        else:
            dom.forget("toast")
            dom.put("toast", notices.toast(text, undo=undo, lasting=lasting))

    def announce(self, text: str) -> None:
        """For a screen reader, when the screen already shows it."""
        dom.put("sheet-note" if self.dialog else "toast", h("span.unseen", text))

    def hush(self) -> None:
        """A message is about the last thing done, so the next thing clears it."""
        dom.put("sheet-note" if self.dialog else "toast")

    def undo_label(self, entry: str | None = None) -> str:
        """What Undo would take back, provided that it belongs to `entry` if one is given."""
        history = self.campaign.history
        return history[-1].label if history and entry in (None, history[-1].entry) else ""

    def show(
        self,
        title: str,
        body: Child = None,
        *,
        fields: Fields | None = None,
        values: Values | None = None,
        confirm: str = "",
        done: Callable[[Values], object] | None = None,
        live: Callable[[], Html] | None = None,
    ) -> Form:
        """Opens the dialog. `done` gets the fields' values, and `live` is drawn after each edit."""
        fields = fields or {}
        start = {name: (values or {}).get(name, field.default) for name, field in fields.items()}
        form = Form("sheet-form", fields, start)
        inputs = controls(form.id, fields, start, self.campaign.preferences.display())
        self.dialog = Dialog(form, done, live)
        dom.forget("sheet", "sheet-live", "sheet-note", form.id)
        dom.put("sheet", dialogs.frame(title, (inputs, body), confirm))
        sheet = dom.element("sheet")
        if not sheet.open:
            sheet.showModal()
        (sheet.querySelector("[autofocus]") or dom.element("sheet-title")).focus()
        return form

    def confirm(self, values: Values) -> None:
        if (dialog := self.dialog) and dialog.done:
            dialog.done(values)
            if self.dialog is dialog:  # Unless it led on to another.
                self.close()

    def close(self) -> None:
        self.dialog = None
        dom.element("sheet").close()
        dom.put("sheet")

    def copy(self, text: str, what: str) -> Awaitable[None]:
        # Asked for at once, since Safari allows it only during the tap.
        clipboard = getattr(window.navigator, "clipboard", None)
        return self._copied(clipboard.writeText(text) if clipboard else None, text, what)

    async def _copied(self, writing: Awaitable[None] | None, text: str, what: str) -> None:
        try:
            if writing is not None:
                await writing
                self.say(f"{what} copied.")
                return
        except JsException:
            pass
        self.show("Copy", dialogs.copy_by_hand(text))
