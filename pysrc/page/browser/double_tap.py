"""Keeps the second tap of a double tap off a different button that the first one drew."""

from time import monotonic
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from .dom import Element

_CONTROLS = "a, button, summary, label, input, select"
_WAIT_MS = 500
_FINGER = ((0, 0), (-12, 0), (12, 0), (0, -12), (0, 12))


def _identity(control: Element) -> tuple[object, ...]:
    arg = "" if control.hasAttribute("data-repeats") else control.getAttribute("data-arg")
    return control.getAttribute("data-act"), arg, control.textContent


class DoubleTapGuard:
    def __init__(self) -> None:
        self._points: list[tuple[float, float]] = []
        self._before: set[tuple[object, ...]] = set()
        self._until, self._timer = 0.0, 0
        self._lift_proxy = create_proxy(self._lift)

    def before(self, event: Any) -> None:
        """Notes what is under the finger. A key press has no finger."""
        self._points = [(event.clientX + x, event.clientY + y) for x, y in _FINGER if event.detail]
        self._before = set(map(_identity, self._controls()))
        self._until = 0

    def after(self) -> None:
        """Each time that the page is drawn."""
        if self._points and not self._until:
            self._until = monotonic() + _WAIT_MS / 1000
            window.clearTimeout(self._timer)
            self._timer = window.setTimeout(self._lift_proxy, _WAIT_MS)
        if monotonic() < self._until:
            for control in self._controls():
                if _identity(control) not in self._before:
                    control.setAttribute("data-shielded", "")

    def _controls(self) -> list[Element]:
        found = filter(None, (document.elementFromPoint(x, y) for x, y in self._points))
        return list(filter(None, (node.closest(_CONTROLS) for node in found)))

    def _lift(self) -> None:
        self._points = []
        for control in document.querySelectorAll("[data-shielded]"):
            control.removeAttribute("data-shielded")
