"""Keeps the screen on, where the browser allows it."""

from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window


class WakeLock:
    def __init__(self) -> None:
        self._lock: Any = None
        self._wanted = self._asking = False

    async def set_wanted(self, wanted: bool) -> None:
        """Takes the lock or lets it go. The browser takes it back whenever the tab is hidden."""
        self._wanted = wanted
        if wanted and not (self._is_held or self._asking or document.hidden):
            await self._ask()
        if self._is_held and not self._wanted:
            await self._lock.release()

    @property
    def _is_held(self) -> bool:
        return self._lock is not None and not self._lock.released

    async def _ask(self) -> None:
        if locks := getattr(window.navigator, "wakeLock", None):
            self._asking = True
            with suppress(JsException):  # As on a low battery.
                self._lock = await locks.request("screen")
            self._asking = False
