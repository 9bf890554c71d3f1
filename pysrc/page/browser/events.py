"""Turns each event into the action that its element names."""

from collections.abc import Callable
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from athletics._play.preferences import PLACE

from ..app import dialog, upkeep
from ..app.actions import Action
from ..shell import keys, navigation
from . import device, dom
from .storage import PREFIX, keep_snapshot
from .tab import Tab

_TEXT_BOX = "textarea, input:not([type=checkbox], [type=radio], [type=file])"


def action_of(node: dom.Element, event: str) -> Action | None:
    name = node.getAttribute(f"data-{event}")
    return Action.parse(name, node.getAttribute("data-arg") or None) if name else None


class Events:
    """A handful of listeners, attached once, since each one holds a proxy."""

    def __init__(self, tab: Tab) -> None:
        self.tab = tab

    def listen(self) -> None:
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (document, "click", self._click),
            (document, "keydown", self._key),
            (document, "paste", self._paste),
            (document, "input", self._input),
            (document, "change", self._change),
            (document, "submit", self._submit),
            (document, "focusout", self._left_field),
            (document, "visibilitychange", self._shown_or_hidden),
            (window, "pagehide", self._hidden),
            (device.WIDE, "change", self._resized),
            (window, "popstate", self._moved),
            (window, "storage", self._storage),
            (window, "beforeunload", self._leaving),
            (dom.element("dialog"), "close", self._closed),
        ]
        for target, kind, listener in listeners:
            target.addEventListener(kind, create_proxy(listener))

    def _click(self, event: Any) -> None:
        target = event.target.closest("[data-act], [type=submit]")
        # A link may be opened in a new tab.
        if not target or ((event.ctrlKey or event.metaKey) and target.localName == "a"):
            return
        event.preventDefault()
        if event.detail < 2 or target.hasAttribute("data-repeats"):
            self.tab.guard.before(event)
            self.tab.model.by_keyboard = not event.detail
            if action := action_of(target, "act") or action_of(target.form, "submit"):
                self.tab.tap(action)

    def _key(self, event: Any) -> None:
        # An autofill's keydown has no key.
        if (key := getattr(event, "key", "")) not in keys.KEYS or event.isComposing:
            return
        is_a_shortcut = event.metaKey or event.ctrlKey != event.altKey  # Both make AltGr.
        in_a_box = event.target.id if event.target.matches(_TEXT_BOX) else None
        action = keys.action_for(self.tab.model, key, in_a_box=in_a_box)
        if action and (key == "Enter" or not is_a_shortcut):
            event.preventDefault()
            self.tab.model.by_keyboard = True
            self.tab.tap(action)

    def _paste(self, event: Any) -> None:
        focused = document.activeElement
        if not focused.matches(_TEXT_BOX):
            event.preventDefault()
            row = focused.closest("[data-character]")
            who = row.getAttribute("data-character") if row else ""
            self.tab.model.by_keyboard = True
            self.tab.tap(keys.PASTE.given(event.clipboardData.getData("text/plain"), who))

    def _input(self, event: Any) -> None:
        control = event.target
        if action := action_of(control, "input"):
            self.tab.run(action.given(control.value))
        elif control.name and control.form and (action := action_of(control.form, "input")):
            typing = control.type == "text" and event.isTrusted
            self.tab.run(action.given(dom.read_control(control, typing=typing)))

    def _change(self, event: Any) -> None:
        control = event.target
        if not (action := action_of(control, "change")):
            return
        if control.type == "file":
            self.tab.later(device.with_file(action, control), as_tap=True)
        else:
            self.tab.tap(
                action.given(control.checked if control.type == "checkbox" else control.value)
            )

    def _submit(self, event: Any) -> None:
        event.preventDefault()  # Enter in a dialog clicks its button, which `_click` has handled.

    def _left_field(self, event: Any) -> None:
        upkeep.finish_editing().perform(self.tab.model)

    def _shown_or_hidden(self, event: Any) -> None:
        if document.hidden:
            self._hidden(event)
        else:
            self.tab.run()

    def _hidden(self, event: Any) -> None:
        from ..shell.snapshot import snapshot

        self.tab.model.campaigns.flush()  # The last chance on an iPhone, which skips `_leaving`.
        with self.tab.model.campaigns.cached_reads():
            keep_snapshot(snapshot(self.tab.model))

    def _resized(self, event: Any) -> None:
        self.tab.run(upkeep.note_width(event.matches))

    def _leaving(self, event: Any) -> None:
        campaigns = self.tab.model.campaigns
        campaigns.flush()  # There may be room by now.
        if campaigns.changes_at_risk:
            event.preventDefault()
            event.returnValue = True  # Chrome before 119 asks only then.

    def _moved(self, event: Any) -> None:
        tab, shown = self.tab, self.tab.model.dialog
        if not tab.address.arrive():
            tab.tap(navigation.follow_address(tab.address.link, tab.address.owner))
        elif shown:
            tab.tap(dialog.close(shown.version))
        else:
            window.history.back()

    def _storage(self, event: Any) -> None:
        key = event.key or PREFIX  # No key means that everything was cleared.
        if key.startswith(PREFIX) and not key.endswith(PLACE.key()):
            self.tab.catch_up_soon()

    def _closed(self, event: Any) -> None:
        if (shown := self.tab.model.dialog) and not event.target.open:
            self.tab.tap(dialog.close(shown.version))
