"""Routes every event to its handler, then redraws."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from athletics._core.errors import InputError

from . import device, dom
from .app import HANDLERS, App
from .screen import draw, draw_notices, draw_title
from .shelf import PREFIX

_SCENE_STEPS = ("roll", "move", "undo-step")
_FRAME_MS = 20
_PAUSE_MS = 150


class Events:
    """A handful of listeners on the document, attached once, since each one holds a proxy."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._tasks: set[asyncio.Future[None]] = set()
        self._timer = 0
        self._asked_to_persist = False
        self._idle_proxy = create_proxy(self._idle)
        chart = create_proxy(lambda time: app.prospects.draw_chart())
        self._chart_after_paint = window.setTimeout.bind(window, chart, _FRAME_MS)
        self._redraw_proxy = create_proxy(self.redraw)

    def listen(self) -> None:
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (document, "click", self._click),
            (document, "input", self._input),
            (document, "change", self._change),
            (document, "submit", self._submit),
            (document, "focusout", lambda event: self.app.desk.finish_editing()),
            (window, "hashchange", lambda event: self.run("address", window.location.hash)),
            (window, "storage", self._storage),
            (dom.element("sheet"), "close", self._closed),
        ]
        for target, kind, listener in listeners:
            target.addEventListener(kind, create_proxy(listener))

    def run(self, name: str, arg: Any = "") -> None:
        with self._reporting():
            if waiting := HANDLERS[name](self.app, arg):
                self._finish_later(waiting)

    def edit(self, control: dom.Element) -> None:
        if handler := control.getAttribute("data-input"):
            self.run(handler, control)
        elif control.name and control.form:
            self.run(f"{control.form.getAttribute('data-form')}:input", control)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.app.say(str(error), lasting=True)
        except Exception:
            self.app.say("Something went wrong in Foothold. Reloading may help.", lasting=True)
            raise
        finally:
            self.redraw()

    def redraw(self) -> None:
        draw(self.app)
        window.requestAnimationFrame(self._chart_after_paint)
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._idle_proxy, _PAUSE_MS)

    def _idle(self) -> None:
        self.app.prospects.draw_chart()  # A hidden tab has no frames.
        self.app.prospects.draw_advice()
        self.app.log_size = self.app.campaign.log.trim()
        draw_notices(self.app)
        draw_title(self.app)
        # Firefox puts this to the user, so it waits until there is something worth keeping.
        if self.app.played and not self._asked_to_persist:
            self._asked_to_persist = True
            self.check_persistence(ask=True)

    def _finish_later(self, waiting: Awaitable[None]) -> None:
        async def finish() -> None:
            with self._reporting():
                await waiting

        task = asyncio.ensure_future(finish())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _click(self, event: Any) -> None:
        target = event.target.closest("[data-act]")
        # A link may be opened in a new tab.
        if target and not ((event.ctrlKey or event.metaKey) and target.localName == "a"):
            event.preventDefault()
            act = target.getAttribute("data-act")
            # The second tap of a double tap would land on whatever the first one drew.
            if event.detail < 2 or (self.app.view == "scene" and act in _SCENE_STEPS):
                self.app.hush()
                self.run(act, target.getAttribute("data-arg") or "")

    def _input(self, event: Any) -> None:
        control = event.target
        self.edit(control)
        if control.type != "text" or not event.isTrusted:
            self.app.desk.finish_editing()

    def _change(self, event: Any) -> None:
        if handler := event.target.getAttribute("data-change"):
            self.run(handler, event.target)

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        self.app.hush()
        self.app.played = True
        if (name := event.target.getAttribute("data-form")) in HANDLERS:
            self.run(name)

    def check_persistence(self, *, ask: bool) -> None:
        async def check() -> None:
            self.app.persistent = await device.storage_is_persistent(ask=ask)

        self._finish_later(check())

    def _storage(self, event: Any) -> None:
        key = event.key or PREFIX  # No key means that everything was cleared.
        if key == PREFIX + "settings":
            self.app.desk.redraw_forms()
        if key.startswith(PREFIX) and key != PREFIX + "place":
            # A restore in another tab sends thousands of these at once.
            window.clearTimeout(self._timer)
            self._timer = window.setTimeout(self._redraw_proxy, 30)

    def _closed(self, event: Any) -> None:
        if self.app.dialog and not event.target.open:
            self.run("close")
