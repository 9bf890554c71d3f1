"""The log."""

from collections.abc import Iterable

from athletics._core.words import counted
from athletics._play.log import LIMIT, Entry

from .html import Html, h, join
from .widgets import button, fold, row, undo_button, verdict

_EXPORT = h("span.unseen", "Export ")
_SOURCES = {"rolled": "Rolled here", "typed": "Typed in", "none": "No roll"}


def log_view(
    entries: Iterable[Entry], total: int, names: dict[str, str], chosen: str, undo: str
) -> Html:
    articles = [_entry(entry) for entry in entries]
    people = {"": "Everyone", **dict(sorted(names.items(), key=lambda item: item[1].casefold()))}
    options = (h("option", name, value=id, selected=id == chosen) for id, name in people.items())
    return join(
        h("div.heading", h("h2", "Log"), undo_button(undo)),
        row(
            h(
                "select",
                options,
                id="log-filter",
                data_change="filter-log",
                aria_label="Filter by character",
            ),
            button((_EXPORT, "Text"), "export", "txt", glyph="download", disabled=not total),
            button((_EXPORT, "CSV"), "export", "csv", glyph="download", disabled=not total),
        ),
        h("div.tiles.roomy", articles)
        if articles
        else h("p.panel", "Nothing yet. Every check that you make is kept here."),
        len(articles) < total and button("Show older entries", "more-log"),
        h(
            "p.hint",
            f"{counted(total, 'entry', 'entries')}. The log keeps the latest {LIMIT}, and warns "
            "you before any go.",
        ),
    )


def _entry(entry: Entry) -> Html:
    told = entry.account
    answer, *details = told.story
    when = h("time", f"{entry.time:%Y-%m-%d %H:%M}", datetime=entry.time.isoformat())
    tests = told.dice_lines()
    more = [*details, *(line for line in told.workings if line not in tests), *told.notes]
    return h(
        "article.panel.stack.tight" + ".undone" * entry.undone,
        h(
            "div.heading",
            h(
                "span",
                verdict(entry.outcome, told.verdict),
                entry.undone and (" ", h("span.tag", "Undone")),
            ),
            h("small", when),
        ),
        h("h3", answer),
        h("p", h("b", f"{told.who} · {told.title}"), told.situation and f" · {told.situation}"),
        h("p.hint", [(line, h("br")) for line in tests], _SOURCES[entry.source]),
        entry.changes and h("p.applied", entry.changes),
        entry.harm_due
        and button(f"Apply {entry.harm} to {told.who}", "apply-entry", entry.id, glyph="wound"),
        more and fold(entry.id, "Details", (h("p.hint", line) for line in more)),
        row(
            button("Repeat", "repeat", entry.id, "quiet", "reset"),
            button("Copy", "copy-entry", entry.id, "quiet", "copy"),
            not entry.undone and button("Undo", "undo-entry", entry.id, "quiet", "undo"),
        ),
    )
