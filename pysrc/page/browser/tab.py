"""Runs actions on the model, and keeps the page showing it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from pyscript import document, window
from pyscript.ffi import create_proxy

from athletics._core.errors import InputError

from ..app import archive, upkeep
from ..app.actions import Action
from ..app.drawing.frame import Frame
from ..app.jobs import Working
from ..app.model import Model
from ..app.requests import Focus, Job, NewAddress
from ..shell import frames, navigation
from . import device, dom
from .address import AddressBar
from .double_tap import DoubleTapGuard
from .storage import TabMemory
from .wake_lock import WakeLock

_WENT_WRONG = "Something went wrong in Foothold. Reloading may help."
_FRAME_MS = 2  # After the frame that paints the answer.
_PAUSE_MS = 150
_LONGEST_STRETCH = 0.08  # Seconds of a job's work before the page gets a turn.
_REST = 0.003  # Any shorter, and Pyodide comes straight back without waiting on a timer.


class Tab:
    def __init__(self, model: Model, memory: TabMemory) -> None:
        self.model, self._memory = model, memory
        self.address, self.guard = AddressBar(), DoubleTapGuard()
        self._screen = WakeLock()
        self._tasks: set[asyncio.Future[None]] = set()
        self._timer = self._more = 0
        self._showing: tuple[str, str, str] | None = None
        self._advised: str | None = None
        self._asked_to_persist = False
        self._rested_at = 0.0
        self._working: Working | None = None  # The latest that has been drawn.
        self._idle_proxy = create_proxy(self._idle)
        self._run_proxy = create_proxy(self.run)
        self._next_frame = create_proxy(lambda *_: self.draw_next_frame())
        self._after_paint = window.setTimeout.bind(window, self._next_frame, _FRAME_MS)

    def run(self, *actions: Action) -> None:
        with self._drawing():
            self.model.run(*actions)

    def tap(self, action: Action) -> None:
        with self._drawing():
            self.model.tap(action)

    def catch_up_soon(self) -> None:
        """A restore in another tab sends thousands of events at once."""
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._run_proxy, 30)

    def later(self, waiting: device.Later, *, as_tap: bool = False) -> None:
        async def finish() -> None:
            try:
                action = await waiting
            except InputError as error:
                action = upkeep.report(str(error))
            except Exception:
                self.run(upkeep.report(_WENT_WRONG))
                raise
            if action:
                (self.tap if as_tap else self.run)(action)

        task = asyncio.ensure_future(finish())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def start(self, job: Job | None) -> None:
        if job:
            self.later(job.run(self._pause))

    def draw_next_frame(self) -> None:
        dom.show(frame := frames.next_frame(self.model))
        self.start(frames.fetching(self.model))
        if frame.unfinished:
            window.clearTimeout(self._more)
            self._more = window.setTimeout(self._next_frame, 0)
        self.guard.after()

    async def _pause(self) -> None:
        dialog = self.model.dialog
        if isinstance(dialog, Working) and dialog is not self._working:
            self._working = dialog
            self.run()
        if monotonic() > self._rested_at + _LONGEST_STRETCH:
            if isinstance(dialog, Working):  # Drawing the rest would slow the work.
                dialog.draw_progress(frame := Frame())
                dom.show(frame)
            await asyncio.sleep(_REST)
            self._rested_at = monotonic()

    @contextmanager
    def _drawing(self) -> Iterator[None]:
        with self.model.campaigns.cached_reads():
            try:
                yield
            except Exception:
                self.model.tell(_WENT_WRONG, "lasting")
                raise
            finally:
                self._draw()

    def _draw(self) -> None:
        model = self.model
        requests, model.requests = model.requests, []
        self._memory.keep(model.memory)
        new = any(isinstance(request, NewAddress) for request in requests)
        self.address.show(
            navigation.address(model),
            navigation.address_with_notes(model),
            navigation.owner(model),
            new=new,
            dialog=bool(model.dialog),
        )
        panel, game = navigation.panel(model), model.skill.game
        if self._showing != (showing := (panel, game, navigation.subject(model))):
            if self._showing and panel == "scene" and not model.dialog:
                requests.insert(0, Focus("scene-head"))  # The button that led here is hidden now.
            if self._showing:
                window.scrollTo(0, 0)
            self._showing = showing
            window.foothold.show(panel, game)
        dom.show(frames.at_once(model))
        self._mark_advice()
        for request in requests:
            if isinstance(request, Job):
                self.start(request)
            elif waiting := device.carry_out(request):
                self.later(waiting)
        self.guard.after()
        window.requestAnimationFrame(self._after_paint)
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._idle_proxy, _PAUSE_MS)

    def _mark_advice(self) -> None:
        stale = dom.marked("advice", "data-wanted") != self._advised
        dom.mark("advice", "aria-busy", "true" if stale else None)

    def _idle(self) -> None:
        model = self.model
        with model.campaigns.cached_reads():
            model.run(upkeep.count_campaigns())
            self.start(archive.tidying(model))
            dom.show(frames.at_a_pause(model))
            self._advised = dom.marked("advice", "data-wanted")
            self._mark_advice()
            self.draw_next_frame()  # A hidden tab has no frames.
        if document.title != (title := navigation.title(model)):
            document.title = title
        self.later(self._screen.set_wanted(model.view in ("scene", "players")))
        # Firefox puts this to the user, so it waits until there is something worth keeping.
        if model.played and not self._asked_to_persist:
            self._asked_to_persist = True
            self.later(device.persistence(ask=True))
