"""Notices of damage that is waiting, wherever its character's numbers are shown."""

from collections.abc import Iterable

from athletics._play.history import unapplied
from athletics._play.history.entry import Entry
from athletics._play.party.character import Character

from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, fold, notice
from ..app.model import Model
from . import results


def notices(model: Model, people: Iterable[Character], besides: str = "") -> Child:
    """Draws one line for all of it. `besides` is an entry that is showing, with its own button."""
    due = [
        (who, entry)
        for who in people
        for entry in unapplied.waiting(model.campaign, who)
        if entry.id != besides
    ]
    lines = [_line(model, who, entry) for who, entry in due]
    if len(lines) < 2:
        return lines and notice(lines, tone="bad.due")
    summary = h("b", f"{len(lines)} injuries not applied")
    dismiss_all = button("Dismiss all", results.dismiss([entry.id for _, entry in due]), "quiet")
    return notice(fold("unapplied", summary, lines), dismiss_all, tone="bad.due.several")


def _line(model: Model, who: Character, entry: Entry) -> Child:
    harm = model.game.tell_harm(unapplied.harm_due(entry, who))
    return h(
        "div.waiting",
        h("p", h("b", harm), f" from {who.name}'s {entry.noun} is not applied."),
        button_row(
            button(("Apply", h("span.unseen", f" {harm}")), results.apply(entry.id)),
            button("Dismiss", results.dismiss([entry.id]), "quiet"),
        ),
    )
