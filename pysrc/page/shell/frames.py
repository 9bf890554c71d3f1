"""Draws the whole page from the model, in the goes that a `View` has."""

from athletics._play.campaigns import recall

from ..app.archive import ArchiveReading
from ..app.drawing.characters import name_tag
from ..app.drawing.frame import Frame
from ..app.model import Model
from ..app.requests import Job
from . import notices
from .views import view_named


def at_once(model: Model) -> Frame:
    frame = Frame()
    with model.campaigns.cached_reads():
        campaign = model.campaign.name if model.several_campaigns else ""
        frame.put("who", name_tag(model.character, campaign))
        view_named(model.view).draw(model, frame)
        for state in list(model.states.values()):
            state.draw(frame)
        if model.dialog:
            model.dialog.draw(model, frame)
        else:
            frame.put("dialog")
        notices.draw(model, frame)
    return frame


def next_frame(model: Model) -> Frame:
    frame = Frame()
    if draw := view_named(model.view).draw_next_frame:
        with model.campaigns.cached_reads():
            draw(model, frame)
    return frame


def at_a_pause(model: Model) -> Frame:
    frame = Frame()
    with model.campaigns.cached_reads():
        if draw := view_named(model.view).draw_at_a_pause:
            draw(model, frame)
        notices.draw(model, frame)
    return frame


def fetching(model: Model) -> Job | None:
    """The job of fetching from the archive what the page lacks, if it lacks anything."""
    view, reading = view_named(model.view), ArchiveReading.of(model)
    reads_log = view.reads_log or bool(model.dialog and model.dialog.reads_log)
    if not reads_log:
        recall.give_back(model.campaign)
    if reading.busy or reading.trouble:
        return None
    if reads_log and recall.borrowing_is_due(model.campaign):
        return reading.borrowing()
    return view.recall(model) if view.recall else None
