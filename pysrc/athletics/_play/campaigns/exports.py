"""The log as text and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..._core.account import Account
from ..._core.words import plain_marks
from ..history.entry import Entry, scene_of
from ..pacing import Report, in_batches
from ..scenes import summary
from ..scenes.live import live_scene
from .campaign import Campaign

_TIME = "%Y-%m-%d %H:%M:%S"  # With no zone, or a spreadsheet takes it for text.
_HEADING = (
    "Time,Character,Skill,Situation,Outcome,Result,Target,Dice,Successes,Second target,"
    "Second dice,Second successes,Boxes,Workings,Source,Changes,Undone,Link,Route,Obstacle\r\n"
)


class Exported(NamedTuple):
    """An entry, with where it happened if that was in a scene."""

    entry: Entry
    route: str = ""
    obstacle: str = ""


class _Place(NamedTuple):
    route: str
    obstacle: str
    catches: dict[str, list[tuple[str, str]]]  # Who was caught and how, by the entry before.
    undone: bool


async def export(
    campaign: Campaign, ids: Sequence[str], extension: str, report: Report
) -> list[str]:
    """Writes these entries as the parts of a "csv" or a "txt" file."""
    parts = [_HEADING] if extension == "csv" else []
    places: dict[str, _Place] = {}
    async for batch in in_batches(ids, "Writing the file", report):
        lines = [
            line
            for entry in campaign.log.entries(batch)
            for line in _lines(campaign, entry, places)
        ]
        if extension == "csv":
            parts.append(as_csv(lines))
        else:
            parts.append(("\n" if parts else "") + as_text(lines))
    return parts


def as_text(lines: Iterable[Exported]) -> str:
    blocks = []
    for entry, route, obstacle in lines:
        marks = [
            f"{entry.local_time:{_TIME}}",
            ": ".join(filter(None, (route, obstacle))),
            "" if entry.source == "none" else _source(entry),
            plain_marks(entry.effect),
            "UNDONE" if entry.undone else "",
        ]
        told = map(plain_marks, entry.account.as_lines())
        texts = [", ".join(filter(None, marks)), *told, entry.link]
        blocks.append("\n".join(filter(None, texts)) + "\n")
    return "\n".join(blocks)


def as_csv(lines: Iterable[Exported]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(_as_typed, _cells(line)) for line in lines)
    return out.getvalue()


def _lines(campaign: Campaign, entry: Entry, places: dict[str, _Place]) -> Iterator[Exported]:
    """Yields an entry as its scene tells it, and then any catches that came of it."""
    if not (scene := scene_of(entry.id)):
        yield Exported(entry)
        return
    if scene not in places:
        places[scene] = _place(campaign, scene)
    route, obstacle, catches, undone = places[scene]
    entry = entry._replace(undone=entry.undone or undone)
    told, happened = entry.account, str(entry.event.get("text", ""))
    if happened and happened != told.story[0]:
        details = told.story[1:] if told.story[0] in happened else told.story
        entry = entry._replace(
            account=told._replace(story=[happened, *(f"{d.rstrip('.')}." for d in details)])
        )
    yield Exported(entry, route, obstacle)
    for who, text in catches.get(entry.id, ()):
        catch = Account(who, told.title, "", "Scene", [text], [], [])
        yield Exported(Entry(entry.id, entry.time, catch, undone=entry.undone), route, obstacle)


def _place(campaign: Campaign, scene: str) -> _Place:
    if not (live := live_scene(campaign, scene)):
        return _Place("", "", {}, False)
    saved, catches = live.saved, dict[str, list[tuple[str, str]]]()
    # An older scene's catch has no entry of its own, and goes after the last that it had.
    last = next((line.entry for line in reversed(saved.earlier) if line.entry), "")
    for line in (line for line in live.story if line.caught_by):
        catch = live.name(line.row), summary.line_told(live, line)
        catches.setdefault(line.entry or last, []).append(catch)
    route = campaign.routes.every().get(saved.route) if saved.route else None
    route_name = route.name if route else saved.route_name
    return _Place(route_name, saved.name, catches, bool(saved.taken_back))


def _source(entry: Entry) -> str:
    return f"{entry.source}, corrected" if entry.corrected else entry.source


def _cells(line: Exported) -> list[str | int | None]:
    entry, told = line.entry, line.entry.account
    numbers = [n for test in entry.tests[:2] for n in (test.target, test.dice, test.successes)]
    numbers += [None] * (6 - len(numbers))
    return [
        f"{entry.local_time:{_TIME}}",
        told.who,
        told.title,
        told.situation,
        told.verdict,
        told.in_a_line(),
        *numbers,
        sum(entry.harm.values()),
        "; ".join(text.strip() for text in told.workings),
        _source(entry),
        entry.effect,
        "yes" if entry.undone else "no",
        entry.link,
        line.route,
        line.obstacle,
    ]


def _as_typed(cell: str | int | None) -> str | int | None:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
