"""Undo and Redo of the last step, and their buttons."""

from collections.abc import Collection

from athletics._play.history.undo import History

from .actions import Action, action, unchanged
from .drawing.html import Child, Html, h, join
from .drawing.widgets import button
from .model import Model


@action
def undo(model: Model, version: str) -> None:
    last = unchanged(model.campaign.history.to_undo, version)
    model.campaign.history.undo(last)
    model.tell(f"Undid {last.label}.")


@action
def redo(model: Model, version: str, quietly: bool = False) -> None:
    last = unchanged(model.campaign.history.to_redo, version)
    model.campaign.history.redo(last)
    model.tell(f"Redid {last.label}.", "unseen" if quietly else "")


def undo_buttons(history: History, entries: Collection[str]) -> Html:
    """Draws Undo and Redo, provided that they are about one of these entries."""
    back, on = (
        s if s and any(map(s.touches, entries)) else None
        for s in (history.to_undo, history.to_redo)
    )
    return join(
        back and button(f"Undo {back.label}", undo(back.version), "quiet", "undo"),
        on and button(f"Redo {on.label}", redo(on.version), "quiet", "redo"),
    )


def undo_bar(history: History) -> Child:
    back, on = history.to_undo, history.to_redo
    pair = undo_pair(back and (back.label, undo(back.version)), on and (on.label, redo(on.version)))
    return (back or on) and pair


def undo_pair(back: tuple[str, Action] | None, on: tuple[str, Action] | None) -> Child:
    """Each keeps its place, so that tap after tap goes the same way."""
    undone = h("span", "Undo", back and (" ", h("small", back[0])))
    redone, idle = f"Redo {on[0]}" if on else "Redo", undo("")
    return (
        button(
            undone,
            back[1] if back else idle,
            "quiet.undo",
            "undo",
            disabled=not back,
            title=back and f"Undo {back[0]}",
        ),
        button(
            h("span.unseen", redone),
            on[1] if on else idle,
            "quiet.redo",
            "redo",
            disabled=not on,
            title=redone,
        ),
    )
