"""Small parts that every view uses."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from athletics._core.documents import LARGEST
from athletics._play.storage.records import compact

from ..actions import Action
from .html import Child, Html, h
from .icons import icon

_LATEST = 2**32  # Seconds. A damaged record's time may be past any that can be shown.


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
    """Draws a fold. `key` keeps it open across a redraw."""
    return h("details.fold", h("summary", summary), h("div.stack", body), data_key=key, **more)


def day_of(time: int, *, with_time: bool = False) -> str:
    """A time in milliseconds, as in "9 Dec 2026" or "9 Dec 2026, 21:40"."""
    when = datetime.fromtimestamp(min(max(time / 1000, 0), _LATEST))
    return when.strftime("%d %b %Y, %H:%M" if with_time else "%d %b %Y").lstrip("0")


def notice(*body: Child, tone: str = "info") -> Html:
    return h(f"div.notice.{tone}", body)


def facts(rows: Iterable[tuple[str, Child]], look: str = "facts") -> Html:
    items = [h("div", h("dt", label), h("dd", value)) for label, value in rows]
    return h(f"dl.{look}", items) if items else Html()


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
    """Lists deleted items, with buttons to restore or erase each."""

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
    """Draws a button that picks a file. One over `largest` bytes is refused before it is read."""
    # No `accept`: iOS greys out files whose extension it does not know.
    box = h("input.unseen", type="file", data_largest=largest, **wired(action, "change"))
    return h("label.button", icon("upload"), label, box)
