"""localStorage. Other sites may share the origin, so every key of ours has a prefix."""

import json
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from athletics._games import GAMES

from ..app.model import CAMPAIGN, UNSAVED

PREFIX = "foothold:"
_REMEMBERED = (*GAMES, CAMPAIGN, UNSAVED)
_SNAPSHOT = "foothold.forms"  # No record, so it is outside the prefix. static/start.js reads it.


class LocalStorage:
    def __init__(self) -> None:
        self._storage = window.localStorage
        self._get_item = self._storage.getItem  # Looking a method up costs more than calling it.

    def get(self, key: str) -> str | None:
        text = self._get_item(PREFIX + key)
        return text if isinstance(text, str) else None

    def put(self, key: str, text: str | None) -> None:
        try:
            if text is None:
                self._storage.removeItem(PREFIX + key)
            else:
                self._storage.setItem(PREFIX + key, text)
        except JsException as error:
            raise OSError(str(error)) from None

    def keys(self) -> list[str]:
        # One string crosses from JavaScript far sooner than thousands do.
        keys: list[str] = window.Object.keys(self._storage).join("\0").split("\0")
        return [key[len(PREFIX) :] for key in keys if key.startswith(PREFIX)]

    def used(self) -> int:
        """How much every site on this origin has stored, as they share the room."""
        parts = window.Object.keys(self._storage).concat(window.Object.values(self._storage))
        return int(window.Blob.new(parts).size)


def open_storage() -> LocalStorage | None:
    """Opens localStorage. None where the browser blocks site data."""
    try:
        return LocalStorage() if window.localStorage else None
    except (JsException, AttributeError):
        return None


def keep_snapshot(snapshot: object) -> None:
    """Saves it for a reload of this tab, and for a new one. Without it the forms start blank."""
    for place in ("sessionStorage", "localStorage"):
        with suppress(JsException, AttributeError):
            getattr(window, place).setItem(_SNAPSHOT, json.dumps(snapshot))


class TabMemory:
    """This tab's campaign, active characters and half-typed character, for after a reload."""

    def __init__(self) -> None:
        self.active: dict[str, str] = {}
        with suppress(JsException, AttributeError):
            saved = {key: window.sessionStorage.getItem(PREFIX + key) for key in _REMEMBERED}
            self.active = {key: text for key, text in saved.items() if text}

    def keep(self, active: dict[str, str]) -> None:
        if active != self.active:
            self.active = dict(active)
            with suppress(JsException, AttributeError):
                for key in _REMEMBERED:
                    window.sessionStorage.setItem(PREFIX + key, active.get(key, ""))
