"""Long work that the player waits for, and the file that it may end in."""

from collections.abc import Awaitable, Callable
from time import monotonic

from athletics._core.errors import InputError
from athletics._play.pacing import Report
from athletics._play.storage.archive import ArchiveError

from . import dialog as app_dialog
from . import upkeep
from .actions import Action, action
from .dialog import Dialog
from .drawing.frame import Frame
from .drawing.html import Child, h
from .drawing.widgets import button, button_row, notice
from .model import Model
from .requests import Download, Job, Pause

ERASED = "The browser has erased some older entries. Only a backup from before then has them."
_SHOWN_AFTER = 0.3  # Seconds.


class StoppedError(Exception):
    """The player has closed the dialog that showed the work."""


class SaveFile(Dialog):
    """Asks for a fresh tap, since a phone lets a file be saved only during one."""

    def __init__(self, file: Download, about: str) -> None:
        super().__init__("The file is ready", "Save")
        self.file, self.about = file, about

    def confirm(self, model: Model) -> None:
        model.requests.append(self.file)

    def body(self, model: Model) -> Child:
        size = sum(map(len, self.file.parts))
        shown = f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{max(1, round(size / 1e3))} kB"
        return h("p", f"It is about {shown}. ", self.about)


class ArchiveUnread(Dialog):
    def __init__(self, title: str, why: str, again: Action, without: Action) -> None:
        super().__init__(title, "Try again")
        self.why, self.again, self.without = why, again, without

    def confirm(self, model: Model) -> None:
        self.again.perform(model)

    def body(self, model: Model) -> Child:
        return (
            notice(h("p", self.why), tone="bad"),
            h(
                "p",
                "The recent entries can be saved without it. That file says that it is partial.",
            ),
            button_row(button("Save the recent part", self.without, glyph="download")),
        )


def start(model: Model, title: str, work: Callable[[Report], Awaitable[Action]]) -> None:
    """Runs work that ends in an action. If it takes a while, a dialog shows it and can stop it."""
    dialog, started = Working(title), monotonic()

    async def run(pause: Pause) -> Action | None:
        async def report(doing: str, done: int, total: int) -> None:
            if dialog.doing and model.dialog is not dialog:
                raise StoppedError
            # With no total it is waiting for the archive, which may never answer.
            if not total or dialog.doing or monotonic() > started + _SHOWN_AFTER:
                dialog.doing, dialog.share_done = doing, done / total if total else 0
                model.dialog = dialog
            await pause()

        try:
            return await work(report)
        except InputError as error:
            return upkeep.report(str(error))
        except StoppedError:
            return upkeep.report("Stopped before it was finished.")
        finally:
            if model.dialog is dialog:
                model.dialog = None

    model.dialog = None
    model.requests.append(Job(run))


def start_file(
    model: Model,
    title: str,
    work: Callable[[Report], Awaitable[Action]],
    retry: Callable[[bool], Action],
) -> None:
    """Starts work on a file that needs the archive. `retry` takes whether to do without that."""

    async def or_say_why(report: Report) -> Action:
        try:
            return await work(report)
        except ArchiveError as error:
            why = str(error)
            return show(
                ArchiveUnread("The file would not be whole", why, retry(False), retry(True))
            )

    start(model, title, or_say_why)


def hand_over(model: Model, file: Download, about: str) -> Action:
    """The action that ends a file's work: saving it at once, or after long work, offering to."""
    if isinstance(model.dialog, Working):
        return show(SaveFile(file, about))
    return save(file, about)


@action
def show(model: Model, dialog: Dialog) -> None:
    model.dialog = dialog


@action
def save(model: Model, file: Download, about: str) -> None:
    model.requests.append(file)
    if about:
        model.tell(about)


class Working(Dialog):
    """Shows how far long work has got. Closing it stops the work."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.doing, self.share_done = "", 0.0

    def body(self, model: Model) -> Child:
        """Draws the bar and Stop.

        They stay while `draw_progress` fills them in, so Stop can be tapped.
        """
        return (
            h("label", h("span", id="dialog-doing"), h("progress", id="dialog-progress")),
            button_row(button("Stop", app_dialog.close(self.version))),
        )

    def draw_progress(self, frame: Frame) -> None:
        frame.put("dialog-doing", f"{self.doing}…")
        frame.mark("dialog-progress", "value", round(self.share_done, 2))

    def draw(self, model: Model, frame: Frame) -> None:
        super().draw(model, frame)
        self.draw_progress(frame)
