"""The Log view."""

from collections.abc import Iterator
from itertools import islice

from athletics._core.words import counted
from athletics._games import SKILLS
from athletics._play.campaigns.nights import nights
from athletics._play.checks import harm_due
from athletics._play.entry import Entry, character_of, is_night, scene_of
from athletics._play.scenes import telling
from athletics._play.scenes.lineup import Lineup, lineup_of
from athletics._play.scenes.tracker import STEPS_KEPT

from ..model import log, scenes, sharing, undo
from ..model.actions import Action
from ..model.model import Model
from .frame import Frame
from .html import Child, Html, h
from .result import apply_button
from .scene_tools import steps_so_far
from .widgets import button, row, undo_bar, verdict, wired

_EXPORT = h("span.unseen", "Export ")
_SOURCES = {"rolled": "Rolled here", "typed": "Typed in", "none": "No roll"}


def draw(model: Model, frame: Frame) -> None:
    entries = model.campaign.log
    everything = entries.ids()
    chosen = log.chosen_filter(model, everything)
    ids, marked = log.chosen_ids(model, chosen, model.log_night), nights(model.campaign)
    by_night = {"": "All nights", **dict(marked)}
    articles = list(islice(_articles(model, ids), model.log_shown + 1))

    def export(label: str, extension: str) -> Html:
        action = log.export(chosen, model.log_night, extension)
        return button((_EXPORT, label), action, "", "download", disabled=not ids)

    frame.put(
        "log-view",
        h("div.heading.undoable", h("h2", "Log"), undo_bar(model.campaign.history)),
        row(
            _filter(model, everything, chosen),
            marked and _select("night", by_night, model.log_night, log.filter_night.awaiting()),
            export("Text", "txt"),
            export("CSV", "csv"),
        ),
        h("div.entries", articles[: model.log_shown])
        if articles
        else h(
            "p.panel", "Nothing yet. Every check, and every change to a character, is kept here."
        ),
        len(articles) > model.log_shown and button("Show older entries", log.show_more()),
        h(
            "p.hint",
            counted(len(ids), "entry", "entries"),
            any(map(scene_of, ids)) and ", counting each step of a scene",
            f". The log keeps the latest {model.log_limit}, and warns you before any go.",
        ),
    )


def _filter(model: Model, ids: list[str], chosen: str) -> Html:
    latest = {character_of(id): id for id in reversed(ids) if character_of(id)}
    names = {e.character: e.account.who for e in model.campaign.log.entries(latest.values())}
    people = {"": "Everyone", **dict(sorted(names.items(), key=lambda item: item[1].casefold()))}
    return _select("character", people, chosen, log.filter_log.awaiting())


def _select(by: str, options: dict[str, str], chosen: str, pick: Action) -> Html:
    return h(
        "select",
        (h("option", name, value=id, selected=id == chosen) for id, name in options.items()),
        id=f"log-{by}",
        aria_label=f"Filter by {by}",
        **wired(pick, "change"),
    )


def _articles(model: Model, ids: list[str]) -> Iterator[Html]:
    """A scene's steps make one entry, which stands where the latest of them does."""
    lineups: dict[str, Lineup | None] = {"": None}
    for id in ids:
        if lineups.get(scene := scene_of(id)) or not (entry := model.campaign.log.get(id)):
            continue
        lineup = lineups.setdefault(scene, lineup_of(model.campaign, scene))
        yield _scene(lineup, entry) if lineup else _entry(model, entry)


def _scene(lineup: Lineup, latest: Entry) -> Html:
    id, undone = lineup.id, bool(lineup.saved.taken_back)
    names = ", ".join(lane.name for lane in lineup.everyone.values())
    word = "Redo" if undone else "Undo"
    body = (
        h("p.hint", telling.about(lineup)),
        (h("p", line) for line in telling.row_lines(lineup)),
        h(
            "div.row.close",
            button("Open the scene", scenes.open_scene(id), "quiet", "play"),
            button("Copy", sharing.copy_scene(id), "quiet", "copy"),
            button(word, scenes.set_taken_back(id, not undone), "quiet", word.lower()),
        ),
        steps_so_far(lineup, STEPS_KEPT),
    )
    tags = _tags({"Scene": True, "Undone": undone}), h("b", f"{lineup.saved.name} · {names}")
    return _article(id, telling.headline(lineup), latest, tags, body, undone=undone)


def _tags(tags: dict[str, object]) -> Child:
    return ((h("span.tag", tag), " ") for tag, on in tags.items() if on)


def _article(
    key: str, answer: str, entry: Entry, line: Child, body: Child, *, undone: bool
) -> Html:
    time = h("time", f"{entry.time:%d %b %H:%M}".lstrip("0"), datetime=entry.time.isoformat())
    summary = h("summary", h("h3", answer), time, h("small", line))
    details = h("details", summary, h("div.stack.tight", body), data_key=key)
    return h("article" + ".undone" * undone + ".night" * is_night(entry.id), details)


def _entry(model: Model, entry: Entry) -> Html:
    told, id, who = entry.account, entry.id, model.campaign.party.get(entry.character)
    answer, *details = told.story
    tags: dict[str, object] = {
        "Scene": entry.in_scene and not entry.replay,
        "Undone": entry.undone,
        "Corrected": entry.corrected,
        "Not applied": who and harm_due(entry, who),
    }
    summary = (
        entry.replay and (verdict(entry.outcome, told.verdict), " "),
        _tags(tags),
        h("b", " · ".join(filter(None, (told.who, told.title)))),
    )
    source = f"{_SOURCES[entry.source]} · " if entry.link else ""
    lines = [told.situation, *details, *told.workings, *told.notes]
    word = "Redo" if entry.undone else "Undo"
    body = (
        (h("p.hint", line) for line in [*lines, f"{source}{entry.time:%Y-%m-%d %H:%M}"] if line),
        entry.effect and h("p.applied", entry.effect),
        apply_button(entry, who),
        h(
            "div.row.close",
            button(word, undo.set_undone(id, not entry.undone), "quiet", word.lower()),
            button("Copy", sharing.copy_line(id), "quiet", "copy"),
            entry.link.partition("?")[0] in SKILLS
            and (
                button("Repeat", log.repeat(id), "quiet", "reset"),
                button("Copy link", sharing.copy_link(id), "quiet", "link"),
                button("Copy the full account", sharing.copy_account(id), "quiet", "copy"),
            ),
        ),
    )
    return _article(id, answer, entry, summary, body, undone=entry.undone)
