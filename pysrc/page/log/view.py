"""The Log view."""

from collections.abc import Iterator
from itertools import islice, takewhile

from athletics._core.words import counted, name_order, numbered
from athletics._games import SKILLS
from athletics._play.campaigns.nights import chosen_ids, nights
from athletics._play.campaigns.recall import borrowing_is_due
from athletics._play.history.entry import Entry, character_of, is_night, scene_of
from athletics._play.history.reversal import why_fixed
from athletics._play.history.unapplied import harm_due
from athletics._play.scenes import roster
from athletics._play.scenes import summary as scenes_summary
from athletics._play.scenes.live import LiveScene, live_scene

from ..app import jobs
from ..app.actions import Action
from ..app.archive import from_the_archive
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, with_classes
from ..app.drawing.widgets import button, button_row, wired
from ..app.drawing.workings import verdict
from ..app.model import Model
from ..app.undo import undo_bar
from ..app.view import View
from ..check import results
from ..check.result_view import apply_button
from ..scene import actions as scene_actions
from ..scene.tools_view import show_every_roll
from . import actions
from .state import LogState, element_id

_EXPORT = h("span.unseen", "Export ")
_SOURCES = {"rolled": "Rolled here", "typed": "Typed in", "none": "No roll"}


def draw(model: Model, frame: Frame) -> None:
    campaign, state = model.campaign, LogState.of(model)
    everything = campaign.log.all_ids()
    chosen, names = actions.chosen_filter(model, everything), _names(model, everything)
    ids = chosen_ids(campaign, everything, chosen, state.night)
    shown = actions.up_to(state.day, ids)
    marked = nights(campaign, everything)
    by_night = {"": "All nights", **dict(marked)}
    found = list(islice(_articles(model, shown, names), state.shown + 1))
    articles = list(takewhile(bool, found[: state.shown]))
    people = _select("character", {"": "Everyone", **names}, chosen, actions.filter_log.awaiting())
    whole = not borrowing_is_due(campaign)

    def export(label: str, extension: str) -> Html:
        action = actions.export(chosen, state.night, extension)
        return button((_EXPORT, label), action, "", "download", disabled=whole and not ids)

    nothing = "Nothing yet. Every check, and every change to a character, is kept here."
    nothing = "No entry matches this filter." if everything else nothing
    day = wired(actions.go_to_day.awaiting(), "change")
    more = len(found) > len(articles) == state.shown
    frame.put(
        "log-view",
        h("div.heading.undoable", h("h2", "Log"), undo_bar(campaign.history)),
        button_row(
            people,
            marked and _select("night", by_night, state.night, actions.filter_night.awaiting()),
            h("input", type="date", id="log-day", value=state.day, aria_label="Go to date", **day),
            export("Text", "txt"),
            export("CSV", "csv"),
        ),
        h("div.entries", articles) if articles else whole and h("p.panel", nothing),
        more and button("Show older entries", actions.show_more()),
        _count(shown) if whole else from_the_archive(model, "older entries"),
        campaign.archive_was_erased and h("p.caution", jobs.ERASED),
    )


def _count(ids: list[str]) -> Html:
    steps = ", counting each roll of a scene" if any(map(scene_of, ids)) else ""
    return h("p.hint", counted(len(ids), "entry", "entries"), steps, ".")


def _names(model: Model, ids: list[str]) -> dict[str, str]:
    """Names everyone in the log, in order, with a number for each of those who share a name."""
    first = {character_of(id): id for id in ids}  # The ids run from the newest to the oldest.
    latest = {character_of(id): id for id in reversed(ids)}
    entries = model.campaign.log.entries(
        latest[who] for who in sorted(first, key=first.__getitem__) if who
    )
    names = numbered({entry.character: _name_now(model, entry) for entry in entries})
    return dict(sorted(names.items(), key=lambda item: name_order(item[1])))


def _name_now(model: Model, entry: Entry) -> str:
    who = model.campaign.party.saved(entry.character)
    return who.name if who and not who.extra else entry.account.who


def _select(by: str, options: dict[str, str], chosen: str, pick: Action) -> Html:
    return h(
        "select",
        (h("option", name, value=id, selected=id == chosen) for id, name in options.items()),
        id=f"log-{by}",
        aria_label=f"Filter by {by}",
        **wired(pick, "change"),
    )


def _articles(model: Model, ids: list[str], names: dict[str, str]) -> Iterator[Html]:
    """Yields each entry, or an empty one where it waits for the archive.

    A scene's steps make one entry, which stands where the latest of them does.
    """
    campaign, told = model.campaign, set()
    for id in ids:
        if (scene := scene_of(id)) in told:
            continue
        misses = campaign.archive_misses
        entry, live = campaign.log.get(id), live_scene(campaign, scene)
        article = entry and (_scene(live, entry) if live else _entry(model, entry, names))
        waiting = campaign.archive_misses > misses
        if scene and (waiting or (entry and live)):
            told.add(scene)
        if waiting or article:
            yield article if article and not waiting else Html()


def _undo(action: Action, *, undone: bool) -> Html:
    word = "Redo" if undone else "Undo"
    return button(word, action, "quiet", word.lower())


def _scene(live: LiveScene, latest: Entry) -> Html:
    id, undone = live.id, bool(live.saved.taken_back)
    names = ", ".join(row.name for row in live.everyone.values())
    fixed = roster.why_fixed(live)
    body = (
        h("p.hint", scenes_summary.about(live)),
        (h("p", line) for line in scenes_summary.row_lines(live)),
        h(
            "div.row.close",
            button("Open the scene", scene_actions.open_scene(id), "quiet", "play"),
            button("Every roll", show_every_roll(id), "quiet", "log"),
            button("Copy", scene_actions.copy_scene(id), "quiet", "copy"),
            not fixed and _undo(scene_actions.set_taken_back(id, not undone), undone=undone),
        ),
        fixed and h("p.hint", fixed),
    )
    tags = (
        _tags({"Scene": True, "Undone": undone}),
        h("b", " · ".join(filter(None, (live.saved.route_name, live.saved.name, names)))),
    )
    return _article(id, scenes_summary.headline(live), latest, tags, body, undone=undone)


def _tags(tags: dict[str, object]) -> Child:
    return ((h("span.tag", tag), " ") for tag, on in tags.items() if on)


def _article(
    key: str, answer: str, entry: Entry, line: Child, body: Child, *, undone: bool
) -> Html:
    time = h("time", f"{entry.local_time:%d %b %H:%M}".lstrip("0"), datetime=entry.time.isoformat())
    summary = h("summary", h("h3", answer), time, h("small", line))
    details = h("details", summary, h("div.stack.tight", body), data_key=key)
    look = with_classes("article", undone=undone, night=is_night(entry.id))
    return h(look, details, id=element_id(key))


def _entry(model: Model, entry: Entry, names: dict[str, str]) -> Html:
    told, id, who = entry.account, entry.id, model.campaign.party.get(entry.character)
    answer, *details = told.story
    tags: dict[str, object] = {
        "Scene": entry.in_scene and not entry.replay,
        "Undone": entry.undone,
        "Corrected": entry.corrected,
        "Not applied": who and harm_due(entry, who),
    }
    # An entry keeps the name of its day, unless a namesake makes that unclear.
    now = names.get(entry.character, "")
    name = now if now.rpartition(" ")[0] == told.who == _name_now(model, entry) else told.who
    summary = (
        entry.replay and (verdict(entry.outcome, told.verdict), " "),
        _tags(tags),
        h("b", " · ".join(filter(None, (name, told.title)))),
    )
    source = f"{_SOURCES[entry.source]} · " if entry.link else ""
    lines = [told.situation, *details, *told.workings, *told.notes]
    fixed = why_fixed(model.campaign, entry)
    body = (
        (
            h("p.hint", line)
            for line in [*lines, f"{source}{entry.local_time:%Y-%m-%d %H:%M}"]
            if line
        ),
        entry.effect and h("p.applied", entry.effect),
        apply_button(entry, who),
        h(
            "div.row.close",
            not fixed and _undo(actions.set_undone(id, not entry.undone), undone=entry.undone),
            button("Copy", results.copy_line(id), "quiet", "copy"),
            entry.link.partition("?")[0] in SKILLS
            and (
                button("Repeat", actions.repeat(id), "quiet", "reset"),
                button("Copy link", results.copy_link(id), "quiet", "link"),
                button("Copy the details", results.copy_account(id), "quiet", "copy"),
            ),
        ),
        fixed and h("p.hint", fixed),
    )
    return _article(id, answer, entry, summary, body, undone=entry.undone)


VIEW = View(draw, reads_log=True)
