"""Restoring a backup: its preview, and the campaigns' arrival."""

from functools import partial

from athletics._core.errors import InputError
from athletics._core.fields import Choice, Fields, Option
from athletics._core.words import listed
from athletics._play.campaigns import restore
from athletics._play.campaigns.backup import read_backup
from athletics._play.campaigns.campaign import Campaign
from athletics._play.pacing import Report

from ..app import jobs
from ..app.actions import Action, action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import notice
from ..app.model import Model
from .restore_preview import arrival_preview

_KEEP, _REPLACE, _SKIP = "keep", "replace", "skip"
_WAYS = {
    _KEEP: Option("Keep both", hint="The file's copy gets a name of its own"),
    _REPLACE: Option("Replace", hint="The one here goes among the deleted"),
}
_WAYS_AMONG_SEVERAL = {**_WAYS, _SKIP: Option("Leave it out", hint="Restore only the others")}


def way_field(number: int) -> str:
    """The name of the field that says what to do with the campaign in this place in the file."""
    return f"way-{number}"


class RestoreBackup(Dialog):
    def __init__(self, arrivals: list[restore.Arrival], *, partial: bool) -> None:
        fields, ways = {}, _WAYS_AMONG_SEVERAL if len(arrivals) > 1 else _WAYS
        for n, (_, _, here) in enumerate(arrivals):
            if here:
                usual = _REPLACE if here.is_outdated else _KEEP
                fields[way_field(n)] = Choice("What to do", ways, usual).named(way_field(n))
        super().__init__("Restore this backup?", "Restore" if arrivals else "", fields)
        self.arrivals, self.partial = arrivals, partial

    def confirm(self, model: Model) -> None:
        ways = [(each, self.values.get(way_field(n))) for n, each in enumerate(self.arrivals)]
        if not (chosen := [(arrival, way) for arrival, way in ways if way != _SKIP]):
            raise InputError("Every campaign is left out, so there is nothing to restore.")
        jobs.start(model, "Restoring the backup", partial(_restore, model, chosen))

    def body(self, model: Model) -> Child:
        if not self.arrivals:
            return h("p", "It has nothing that is not already here, among the deleted.")
        lacking = "This is a partial backup. It was made without the older entries."
        return (
            self.partial and notice(h("p", lacking), tone="bad"),
            (arrival_preview(each, self._choice(n)) for n, each in enumerate(self.arrivals)),
            h("p.hint", "A restore never mixes two campaigns, and deletes nothing for good."),
        )

    def inputs(self) -> Child:
        return None  # Each stands in the body, beside its campaign.

    def _choice(self, number: int) -> Fields:
        return {k: field for k, field in self.form.fields.items() if k == way_field(number)}


async def _restore(
    model: Model, chosen: list[tuple[restore.Arrival, str | None]], report: Report
) -> Action:
    was_open, sample = model.campaign.about.id, model.campaigns.lone_sample()
    arrived: dict[Campaign, restore.Arrival] = {}
    replaced = False
    try:
        for arrival, way in chosen:
            old = arrival.here.campaign if arrival.here and way == _REPLACE else None
            replaced = replaced or bool(old and old is not sample)
            if sample and sample.in_use and not arrival.copy.about.deleted:
                old = old or sample
            new = await restore.restore(model.campaigns, arrival.copy, old, report)
            arrived[new] = arrival
            if not model.campaign.in_use:  # At once, or it would seem another tab's doing.
                _move_to(model, new)
    except (InputError, jobs.StoppedError) as error:
        why = str(error) or "The restore was stopped."
        done = f"{_names(arrived)} did arrive." if arrived else "Nothing here has changed."
        raise InputError(f"{why} {done}") from None
    if not (in_use := [campaign for campaign in arrived if campaign.in_use]):
        return finish("", f"Restored {_names(arrived)}, among the deleted.")
    to_open = max(
        in_use,
        key=lambda new: (arrived[new].copy.about.id == was_open, arrived[new].contents.last_played),
    )
    told = [f"Restored {_names(arrived)}."]
    if to_open.name != _names(arrived):
        told.append(f"Now in {to_open.name}.")
    if replaced:
        told.append("What it replaced is in Settings, under Deleted.")
    return finish(to_open.slot, " ".join(told))


def _names(arrived: dict[Campaign, restore.Arrival]) -> str:
    """Lists them as the file names them. Deleted ones are named only if there are no others."""
    abouts = [arrival.copy.about for arrival in arrived.values()]
    return listed(about.name for about in [each for each in abouts if not each.deleted] or abouts)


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
