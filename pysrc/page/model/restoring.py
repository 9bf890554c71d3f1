"""Restoring a backup: its preview, and the campaigns' arrival."""

from athletics._core.errors import InputError
from athletics._core.fields import Choice, Option
from athletics._core.words import listed
from athletics._play.campaigns import restore
from athletics._play.campaigns.backup import read_backup
from athletics._play.campaigns.campaign import Campaign
from athletics._play.pacing import Report

from . import jobs
from .actions import Action, action
from .dialog import Dialog
from .model import Model

_KEEP, _REPLACE = "keep", "replace"
_WAYS = {
    _KEEP: Option("Keep both", hint="The file's copy gets a name of its own"),
    _REPLACE: Option("Replace", hint="The one here goes among the deleted"),
}


def way_field(number: int) -> str:
    """The name of the field that says what to do with the campaign in this place in the file."""
    return f"way-{number}"


class RestoreBackup(Dialog):
    places_controls = True

    def __init__(self, arrivals: list[restore.Arrival], *, partial: bool) -> None:
        fields = {}
        for n, (_, _, here) in enumerate(arrivals):
            if here:
                usual = _REPLACE if here.is_outdated else _KEEP
                fields[way_field(n)] = Choice("What to do", _WAYS, usual).named(way_field(n))
        super().__init__("Restore this backup?", "Restore" if arrivals else "", fields)
        self.arrivals, self.partial = arrivals, partial

    def confirm(self, model: Model) -> None:
        was_open, sample = model.campaign.about.id, model.campaigns.lone_sample()

        async def work(report: Report) -> Action:
            arrived: list[Campaign] = []
            to_open, replaced = "", False
            try:
                for n, (copy, _, here) in enumerate(self.arrivals):
                    old = here.campaign if here and self.values[way_field(n)] == _REPLACE else None
                    replaced = replaced or bool(old and old is not sample)
                    if sample and sample.in_use and not copy.about.deleted:
                        old = old or sample
                    arrived.append(new := await restore.restore(model.campaigns, copy, old, report))
                    if new.in_use and (not to_open or copy.about.id == was_open):
                        to_open = new.slot
                    if not model.campaign.in_use:  # At once, or it would seem another tab's doing.
                        _move_to(model, new)
            except (InputError, jobs.StoppedError) as error:
                why = str(error) or "The restore was stopped."
                done = f"{_names(arrived)} did arrive." if arrived else "Nothing here has changed."
                raise InputError(f"{why} {done}") from None
            where = ", among the deleted" if not to_open else ""
            kept = " What it replaced is in Settings, under Deleted." if replaced else ""
            return finish(to_open, f"Restored {_names(arrived)}{where}.{kept}")

        jobs.start(model, "Restoring the backup", work)


def _names(campaigns: list[Campaign]) -> str:
    return listed(each.name for each in [each for each in campaigns if each.in_use] or campaigns)


def _move_to(model: Model, campaign: Campaign) -> None:
    """Opens a campaign under the dialog that shows the work, which goes on."""
    dialog = model.dialog
    model.open(campaign)
    model.dialog = dialog


@action
def preview(model: Model, data: bytes) -> None:
    async def work(report: Report) -> Action:
        backup = await read_backup(data, report)
        arrivals = await restore.plan_restore(model.campaigns, backup, report)
        return jobs.show(RestoreBackup(arrivals, partial=backup.partial))

    jobs.start(model, "Reading the backup", work)


@action
def finish(model: Model, slot: str, told: str) -> None:
    model.open(campaign := model.campaigns.to_open(slot or model.campaign.slot))
    model.campaigns.choose(campaign)
    model.tell("Restored, but not saved." if model.campaigns.trouble else told, "lasting")
