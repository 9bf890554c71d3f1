"""What the page needs of the archive. It is asked for after a view is drawn, never before."""

from collections.abc import Awaitable, Callable
from functools import partial

from athletics._core.errors import InputError
from athletics._play.campaigns import recall

from .actions import Action, action
from .drawing.html import Child, h
from .drawing.widgets import button, button_row, notice
from .model import FeatureState, Model
from .requests import Job, Pause


class ArchiveReading(FeatureState):
    """How the page's reading of one campaign's archive stands."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.busy = False
        self.trouble = ""  # Why the last try failed. No other is made until this is cleared.
        self.scenes_lacking: set[str] = set()  # Those that were looked for, and not all found.
        self._view = model.view

    def refresh(self) -> None:
        if self._view != self.model.view:  # Each visit to a view gets a try of its own.
            self._view, self.trouble = self.model.view, ""

    def is_archived(self, scene: str) -> bool:
        """Whether a scene has to be looked for in the archive."""
        campaign = self.model.campaign
        if not (scene and campaign.last_move) or scene in self.scenes_lacking:
            return False
        return not campaign.scenes.local(scene)

    def borrowing(self) -> Job:
        """The job of fetching the log entries that a view has asked for."""
        model = self.model
        return self._job(
            partial(recall.borrow, model.campaign, model.campaigns.open_archive), redraw()
        )

    def recalling(self, scenes: list[str], then: Action) -> Job:
        """The job of bringing scenes back from the archive."""
        campaign, open_archive = self.model.campaign, self.model.campaigns.open_archive

        async def work() -> None:
            await recall.recall_scenes(campaign, scenes, open_archive)
            self.scenes_lacking |= {id for id in scenes if not campaign.has_all_of(id)}

        return self._job(work, then)

    def _job(self, work: Callable[[], Awaitable[None]], then: Action) -> Job:
        async def run(pause: Pause) -> Action:
            try:
                await work()
            except InputError as error:
                self.trouble = str(error)
                return redraw()
            finally:
                self.busy = False
            return then

        self.busy = True
        return Job(run)


def tidying(model: Model) -> Job | None:
    """The job of moving old records out of localStorage, if it is due."""

    async def run(pause: Pause) -> Action:
        await model.archivist.tidy(lambda *_: pause())
        return redraw()

    return Job(run) if model.archivist.is_due() else None


def from_the_archive(model: Model, what: str) -> Child:
    """Stands in for something that is on its way from the archive, or says why it is not."""
    if not (trouble := ArchiveReading.of(model).trouble):
        return h("p.hint", f"Fetching {what} from the archive…", aria_busy="true")
    again = button("Try again", try_again(), glyph="reset")
    return notice(h("p", trouble, role="alert"), button_row(again), tone="bad")


@action
def redraw(model: Model) -> None:
    """Does nothing, after which the page is drawn as after any action."""


@action
def try_again(model: Model) -> None:
    ArchiveReading.of(model).trouble = ""
