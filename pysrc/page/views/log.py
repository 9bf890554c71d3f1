"""The Log view."""

from itertools import islice

from athletics._core.words import counted
from athletics._play.checks import harm_due
from athletics._play.entry import Entry, character_of
from athletics._play.log import LIMIT

from ..model import log, sharing, undo
from ..model.model import Model
from .frame import Frame
from .html import Html, h
from .result import apply_button
from .widgets import button, row, undo_bar, verdict, wired

_EXPORT = h("span.unseen", "Export ")
_SOURCES = {"rolled": "Rolled here", "typed": "Typed in", "none": "No roll"}


def draw(model: Model, frame: Frame) -> None:
    entries = model.campaign.log
    everything = entries.ids()
    chosen = log.chosen_filter(model, everything)
    ids = entries.ids(chosen) if chosen else everything
    articles = [_entry(model, entry) for entry in islice(entries.entries(ids), model.log_shown)]
    frame.put(
        "log-view",
        h("div.heading.undoable", h("h2", "Log"), undo_bar(model.campaign.history)),
        row(
            _filter(model, everything, chosen),
            button((_EXPORT, "Text"), log.export(chosen, "txt"), "", "download", disabled=not ids),
            button((_EXPORT, "CSV"), log.export(chosen, "csv"), "", "download", disabled=not ids),
        ),
        h("div.entries", articles)
        if articles
        else h(
            "p.panel", "Nothing yet. Every check, and every change to a character, is kept here."
        ),
        len(articles) < len(ids) and button("Show older entries", log.show_more()),
        h(
            "p.hint",
            f"{counted(len(ids), 'entry', 'entries')}. The log keeps the latest {LIMIT}, and warns "
            "you before any go.",
        ),
    )


def _filter(model: Model, ids: list[str], chosen: str) -> Html:
    latest = {character_of(id): id for id in reversed(ids) if character_of(id)}
    names = {e.character: e.account.who for e in model.campaign.log.entries(latest.values())}
    people = {"": "Everyone", **dict(sorted(names.items(), key=lambda item: item[1].casefold()))}
    return h(
        "select",
        (h("option", name, value=id, selected=id == chosen) for id, name in people.items()),
        id="log-filter",
        aria_label="Filter by character",
        **wired(log.filter_log.awaiting(), "change"),
    )


def _entry(model: Model, entry: Entry) -> Html:
    told, id, who = entry.account, entry.id, model.campaign.party.get(entry.character)
    answer, *details = told.story
    tags = {
        "Scene": entry.in_scene and not entry.replay,
        "Undone": entry.undone,
        "Corrected": entry.corrected,
        "Not applied": who and harm_due(entry, who),
    }
    summary = h(
        "summary",
        h("h3", answer),
        h("time", f"{entry.time:%d %b %H:%M}".lstrip("0"), datetime=entry.time.isoformat()),
        h(
            "small",
            entry.replay and (verdict(entry.outcome, told.verdict), " "),
            ((h("span.tag", tag), " ") for tag, on in tags.items() if on),
            h("b", " · ".join(filter(None, (told.who, told.title)))),
        ),
    )
    source = f"{_SOURCES[entry.source]} · " if entry.link else ""
    lines = [told.situation, *details, *told.workings, *told.notes]
    word = "Redo" if entry.undone else "Undo"
    body = h(
        "div.stack.tight",
        (h("p.hint", line) for line in [*lines, f"{source}{entry.time:%Y-%m-%d %H:%M}"] if line),
        entry.effect and h("p.applied", entry.effect),
        apply_button(entry, who),
        h(
            "div.row.close",
            button(word, undo.set_undone(id, not entry.undone), "quiet", word.lower()),
            button("Copy", sharing.copy_line(id), "quiet", "copy"),
            entry.link
            and (
                button("Repeat", log.repeat(id), "quiet", "reset"),
                button("Copy link", sharing.copy_link(id), "quiet", "link"),
                button("Copy the full account", sharing.copy_account(id), "quiet", "copy"),
            ),
        ),
    )
    return h("article" + ".undone" * entry.undone, h("details", summary, body, data_key=id))
