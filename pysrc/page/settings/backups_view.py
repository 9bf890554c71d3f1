"""The dialogs of long work: its progress, the file that it made, and a restore's preview."""

from collections import Counter

from athletics._core.words import counted, listed
from athletics._play.campaigns.comparing import NOUNS, Contents
from athletics._play.campaigns.restore import Arrival, Namesake

from ..app import dialog as app_dialog
from ..app import jobs
from ..app.drawing.controls import controls
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, day_of, facts, notice, table
from ..app.model import Model
from . import backups
from .restoring import RestoreBackup, way_field

_NAMES_SHOWN = 6


def working(dialog: app_dialog.Working) -> Child:
    """It stays the same while `draw_progress` fills it in, so that Stop can be tapped."""
    return (
        h("label", h("span", id="dialog-doing"), h("progress", id="dialog-progress")),
        button_row(button("Stop", app_dialog.close(dialog.serial))),
    )


def draw_progress(dialog: app_dialog.Working, frame: Frame) -> None:
    frame.put("dialog-doing", f"{dialog.doing}…")
    frame.mark("dialog-progress", "value", round(dialog.share_done, 2))


def file_ready(dialog: jobs.SaveFile) -> Child:
    size = sum(map(len, dialog.file.parts))
    shown = f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{max(1, round(size / 1e3))} kB"
    return h("p", f"It is about {shown}. ", dialog.about)


def archive_unread(dialog: jobs.ArchiveUnread) -> Child:
    return (
        notice(h("p", dialog.why), tone="bad"),
        h("p", "The recent entries can be saved without it. That file says that it is partial."),
        button_row(button("Save the recent part", dialog.without, glyph="download")),
    )


def singly(model: Model) -> Child:
    buttons = (
        button(
            f"Back up {each.name}{'' if each.in_use else ' (deleted)'}",
            backups.make_backup(each.slot),
            "offer",
            "download",
        )
        for each in model.campaigns.every()
    )
    return h("p", "Foothold could not restore so large a file. Back up each campaign."), buttons


def preview(dialog: RestoreBackup) -> Child:
    if not dialog.arrivals:
        return h("p", "It has nothing that is not already here, among the deleted.")
    lacking = "This is a partial backup. It was made without the older entries."
    return (
        dialog.partial and notice(h("p", lacking), tone="bad"),
        (_arrival(dialog, n, arrival) for n, arrival in enumerate(dialog.arrivals)),
        h("p.hint", "A restore never mixes two campaigns, and deletes nothing for good."),
    )


def _arrival(dialog: RestoreBackup, number: int, arrival: Arrival) -> Child:
    about, here = arrival.copy.about, arrival.here
    state = "deleted" if about.deleted else "here already" if here else "new here"
    heading = h("h3", h("span", about.name, translate="no"), " ", h("span.tag", state))
    if not here:
        return h("section.stack.tight", heading, facts(_lines(arrival.contents).items(), "lines"))
    ours, theirs = _lines(here.contents), _lines(arrival.contents)
    if not here.compared_whole:
        ours["Log entries"] += " and more"
    name = way_field(number)
    return h(
        "section.stack.tight",
        heading,
        table(
            (h("span.unseen", "What"), "Here", "In the file"),
            ((label, ours[label], theirs[label]) for label in ours),
        ),
        h("p", _difference(here)),
        controls(app_dialog.FORM, {name: dialog.form.fields[name]}),
    )


def _lines(contents: Contents) -> dict[str, str]:
    names, more = contents.characters[:_NAMES_SHOWN], len(contents.characters) - _NAMES_SHOWN
    played = contents.last_played
    return {
        "Characters": ", ".join(names) + (f" and {more} more" if more > 0 else "") or "None",
        "Routes": str(contents.routes),
        "Log entries": str(contents.entries),
        "Last played": day_of(played, with_time=True) if played else "Never",
    }


def _difference(here: Namesake) -> str:
    if here.only_here:
        extra = _counts(here.only_here)
        return f"The one here has {extra} that the file lacks, or has differently."
    if not here.compared_whole:
        return "The archive cannot be read just now, so the one here may have more than the file."
    if here.only_in_file:
        return f"The file has all that is here, and {_counts(here.only_in_file)} more."
    return "The two are the same."


def _counts(counts: Counter[str]) -> str:
    return listed(counted(counts[kind], *nouns) for kind, nouns in NOUNS.items() if counts[kind])
