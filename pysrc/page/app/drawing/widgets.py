"""Small parts that every view uses."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from athletics._core.check import Check, Outcome
from athletics._core.documents import LARGEST
from athletics._core.draws import Sum, Test
from athletics._core.rulings import Note
from athletics._core.words import figure, signed
from athletics._play.history.undo import History
from athletics._play.storage.records import compact

from .. import undo
from ..actions import Action
from .html import Child, Html, h, join
from .icons import icon

_LATEST = 2**32  # Seconds. A damaged record's time may be past any that can be shown.
_OUTCOME_ICONS = {
    Outcome.SUCCESS: "tick",
    Outcome.AUTOMATIC: "tick",
    Outcome.FAILURE: "close",
    Outcome.DISASTER: "warning",
    Outcome.NOT_ALLOWED: "ban",
}


def wired(action: Action, event: str = "act") -> dict[str, object]:
    """The attributes that make an element perform an action: on a tap, `change` or `input`."""
    args = compact(action.args) if action.args else None
    return {f"data-{event}": action.name, "data-arg": args, "data-repeats": action.repeats}


def button(label: Child, action: Action, look: str = "", glyph: str = "", **more: object) -> Html:
    element = f"button.button.{look}" if look else "button.button"
    return h(element, glyph and icon(glyph), label, type="button", **wired(action), **more)


def offer(label: str, detail: Child, action: Action, glyph: str) -> Html:
    """A button with a second line that says what it costs or gains."""
    return button(h("span", h("b", label), " ", h("small", detail)), action, "offer", glyph)


def tickbox(label: Child, action: Action, ticked: bool) -> Html:
    box = h("input", type="checkbox", checked=ticked, **wired(action, "change"))
    return h("label.tickbox", box, label)


def submit(label: str) -> Html:
    return h("button.button.primary", label, type="submit")


def button_row(*buttons: Child) -> Html:
    return h("div.row", buttons)


def fold(key: str, summary: Child, *body: Child, **more: object) -> Html:
    """`key` keeps it open across a redraw."""
    return h("details.fold", h("summary", summary), h("div.stack", body), data_key=key, **more)


def day_of(time: int, *, with_time: bool = False) -> str:
    """A time in milliseconds, as in "9 Dec 2026" or "9 Dec 2026, 21:40"."""
    when = datetime.fromtimestamp(min(max(time / 1000, 0), _LATEST))
    return when.strftime("%d %b %Y, %H:%M" if with_time else "%d %b %Y").lstrip("0")


def notice(*body: Child, tone: str = "info") -> Html:
    return h(f"div.notice.{tone}", body)


def verdict(outcome: Outcome, name: str) -> Html:
    return h(f"span.verdict.is-{outcome}", icon(_OUTCOME_ICONS[outcome]), name)


def facts(rows: Iterable[tuple[str, Child]], look: str = "facts") -> Html:
    items = [h("div", h("dt", label), h("dd", value)) for label, value in rows]
    return h(f"dl.{look}", items) if items else Html()


def test_line(test: Test[Any], *more: Child) -> Html:
    return h("p.test", h("span", h("b", test.name), " ", str(test)), more)


def breakdown(total: Sum) -> Html:
    """One named term for each modifier."""
    terms = (
        h("span.term", h("b", signed(part.value) if n else figure(part.value)), " ", part.label)
        for n, part in enumerate(total.parts)
    )
    return h(
        "p.sum", h("span.total", f"{total.label} {figure(total.total)}"), [(" ", t) for t in terms]
    )


def aids(check: Check) -> Html:
    return rulings(Note(aid.name, aid.does) for aid in check.aids())


def rulings(notes: Iterable[Note]) -> Html:
    items = [h("li", h("b", f"{kind}: "), text) for kind, text in notes]
    return h("ul.notes", items) if items else Html()


def table(columns: Sequence[Child], rows: Iterable[Iterable[Child]]) -> Html:
    def line(first: Child, *rest: Child) -> Html:
        if not rest:  # It runs on from the row above, at full width.
            return h("tr", h("td", first, colspan=len(columns)))
        return h("tr", h("th", first, scope="row"), (h("td", cell) for cell in rest))

    return h(
        "table",
        h("thead", h("tr", (h("th", column, scope="col") for column in columns))),
        h("tbody", (line(*cells) for cells in rows)),
    )


class Deleted(NamedTuple):
    name: str
    about: str
    bring_back: Action
    ask_to_erase: Action


def deleted_fold(items: Sequence[Deleted]) -> Child:
    """What has been deleted, each with its way back and its way out."""

    def line(item: Deleted) -> Html:
        name = h("span.unseen", f" {item.name}")
        return h(
            "li",
            h("span", h("b", item.name, translate="no"), " ", h("small", item.about)),
            h(
                "div.row.close",
                button(("Bring back", name), item.bring_back, "quiet", "undo"),
                button(h("span", "Delete", name, " for good"), item.ask_to_erase, "quiet", "trash"),
            ),
        )

    return bool(items) and fold(
        "deleted", f"Deleted ({len(items)})", h("ul.deleted", map(line, items))
    )


def file_picker(label: str, action: Action, largest: int = LARGEST) -> Html:
    """`largest` lets a file that is too large be refused before it is read."""
    # No `accept`: iOS greys out files whose extension it does not know.
    box = h("input.unseen", type="file", data_largest=largest, **wired(action, "change"))
    return h("label.button", icon("upload"), label, box)


def undo_buttons(history: History, entries: Collection[str]) -> Html:
    """Undo and Redo, provided that they are about one of these entries."""
    back, on = (
        s if s and any(map(s.touches, entries)) else None
        for s in (history.to_undo, history.to_redo)
    )
    return join(
        back and button(f"Undo {back.label}", undo.undo(back.id), "quiet", "undo"),
        on and button(f"Redo {on.label}", undo.redo(on.id), "quiet", "redo"),
    )


def undo_bar(history: History) -> Child:
    back, on = history.to_undo, history.to_redo
    pair = undo_pair(back and (back.label, undo.undo(back.id)), on and (on.label, undo.redo(on.id)))
    return (back or on) and pair


def undo_pair(back: tuple[str, Action] | None, on: tuple[str, Action] | None) -> Child:
    """Each keeps its place, so that tap after tap goes the same way."""
    undone = h("span.clamped", f"Undo {back[0]}" if back else "Undo")
    redone, idle = f"Redo {on[0]}" if on else "Redo", undo.undo("")
    return (
        button(undone, back[1] if back else idle, "quiet", "undo", disabled=not back),
        button(
            h("span.unseen", redone),
            on[1] if on else idle,
            "quiet",
            "redo",
            disabled=not on,
            title=redone,
        ),
    )
