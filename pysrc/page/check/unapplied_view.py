"""Notices of damage that is waiting, wherever its character's numbers are shown."""

from collections.abc import Iterable

from athletics._play.history import unapplied
from athletics._play.history.entry import Entry
from athletics._play.party.character import Character

from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice
from ..app.model import Model
from . import results


def notices(model: Model, people: Iterable[Character], besides: str = "") -> Child:
    """`besides` is an entry that is showing, with a button of its own."""
    return [
        _notice(model, who, entry)
        for who in people
        for entry in unapplied.waiting(model.campaign, who)
        if entry.id != besides
    ]


def _notice(model: Model, who: Character, entry: Entry) -> Child:
    harm = model.game.tell_harm(unapplied.harm_due(entry, who))
    source = f" from {who.name}'s {entry.account.title.lower()} is not applied."
    return notice(
        h("p", h("b", harm), source),
        button_row(
            button(("Apply", h("span.unseen", f" {harm}")), results.apply(entry.id)),
            button("Dismiss", results.dismiss(entry.id), "quiet"),
        ),
        tone="bad.due",
    )
