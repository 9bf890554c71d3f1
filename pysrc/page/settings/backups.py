"""Making a backup, and the records that were set aside."""

import json
from functools import partial

from athletics._core.words import counted
from athletics._play.campaigns import erasing
from athletics._play.campaigns.backup import is_too_large, write_backup
from athletics._play.campaigns.campaign import Campaign
from athletics._play.pacing import Report

from ..app import archive, jobs
from ..app.actions import Action, StaleActionError, action
from ..app.dialog import Dialog, for_good
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button
from ..app.model import Model
from ..app.requests import Download

_TOO_LARGE = "It is too large for Foothold to restore. Export the log too."


class BackUpSingly(Dialog):
    def __init__(self) -> None:
        super().__init__("Too large for one file")

    def body(self, model: Model) -> Child:
        buttons = (
            button(
                f"Back up {each.name}{'' if each.in_use else ' (deleted)'}",
                make_backup(each.slot),
                "offer",
                "download",
            )
            for each in model.campaigns.every()
        )
        return h("p", "Foothold could not restore so large a file. Back up each campaign."), buttons


def _about(campaigns: list[Campaign], *, recent_only: bool) -> str:
    """What to know of a backup before relying on it, or handing it on."""
    routes = (route for campaign in campaigns for route in campaign.routes.every().values())
    lines = []
    if recent_only:
        lines.append("This is not a whole backup: it lacks the older entries.")
    elif any(campaign.archive_was_erased for campaign in campaigns):
        lines.append(jobs.ERASED)
    if any(route.has_notes for route in routes):
        lines.append("The backup holds your routes' private notes.")
    return " ".join(lines)


@action
def make_backup(model: Model, slot: str = "", recent_only: bool = False) -> None:
    """Backs up one campaign, or else everything."""
    chosen = [each for each in model.campaigns.every() if slot in ("", each.slot)]
    if not chosen:
        raise StaleActionError
    open_archive = None if recent_only else model.campaigns.open_archive
    name = ("partial " if recent_only else "") + (chosen[0].name if slot else "backup")
    about = _about(chosen, recent_only=recent_only)

    async def work(report: Report) -> Action:
        file = Download(name, "json", await write_backup(chosen, open_archive, report))
        if not is_too_large(file.parts):
            return jobs.hand_over(model, file, about)
        if len(chosen) > 1:
            return jobs.show(BackUpSingly())
        return jobs.show(jobs.SaveFile(file, f"{_TOO_LARGE} {about}"))

    jobs.start_file(model, "Making a backup", work, partial(make_backup, slot))


@action
def download_damaged(model: Model) -> None:
    found = [damaged._asdict() for damaged in model.campaign.damaged().values()]
    model.requests.append(Download("damaged", "json", [json.dumps(found, indent=2)]))


@action
def ask_to_erase_damaged(model: Model) -> None:
    ids = list(model.campaign.damaged())
    what_goes = "Download them first if you may want them."
    model.dialog = for_good(counted(len(ids), "damaged record"), what_goes, erase_damaged(ids))


@action
def erase_damaged(model: Model, ids: list[str]) -> None:
    campaign = model.campaign

    async def work(report: Report) -> Action:
        await erasing.erase_damaged(campaign, ids, model.campaigns.open_archive)
        return archive.redraw()

    jobs.start(model, "Deleting the damaged records", work)
