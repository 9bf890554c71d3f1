"""The log as text and as a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from ..._core.words import plain_marks
from ..pacing import Report, in_batches
from .entry import Entry
from .log import Log

_TIME = "%Y-%m-%d %H:%M:%S"  # With no zone, or a spreadsheet takes it for text.
_COLUMNS = (
    "Time",
    "Character",
    "Skill",
    "Situation",
    "Outcome",
    "Result",
    "Target",
    "Dice",
    "Successes",
    "Second target",
    "Second dice",
    "Second successes",
    "Boxes",
    "Workings",
    "Source",
    "Changes",
    "Undone",
    "Link",
)


async def export(log: Log, ids: Sequence[str], extension: str, report: Report) -> list[str]:
    """These entries as the parts of a "csv" or a "txt" file."""
    parts = [as_csv((), heading=True)] if extension == "csv" else []
    async for batch in in_batches(ids, "Writing the file", report):
        entries = log.entries(batch)
        if extension == "csv":
            parts.append(as_csv(entries, heading=False))
        else:
            parts.append(("\n" if parts else "") + as_text(entries))
    return parts


def _source(entry: Entry) -> str:
    return f"{entry.source}, corrected" if entry.corrected else entry.source


def as_text(entries: Iterable[Entry]) -> str:
    blocks = []
    for entry in entries:
        source = "" if entry.source == "none" else _source(entry)
        marks = [
            f"{entry.time:{_TIME}}",
            source,
            plain_marks(entry.effect),
            "UNDONE" if entry.undone else "",
        ]
        lines = [", ".join(filter(None, marks)), entry.account.plain(), entry.link]
        blocks.append("\n".join(filter(None, lines)) + "\n")
    return "\n".join(blocks)


def as_csv(entries: Iterable[Entry], *, heading: bool) -> str:
    out = io.StringIO()
    table = csv.writer(out)
    if heading:
        table.writerow(_COLUMNS)
    for entry in entries:
        table.writerow(map(_as_typed, _cells(entry)))
    return out.getvalue()


def _cells(entry: Entry) -> list[str | int | None]:
    told = entry.account
    numbers = [n for test in entry.tests[:2] for n in (test.target, test.dice, test.successes)]
    numbers += [None] * (6 - len(numbers))
    return [
        f"{entry.time:{_TIME}}",
        told.who,
        told.title,
        told.situation,
        told.verdict,
        told.in_a_line(),
        *numbers,
        sum(entry.harm.values()),
        "; ".join(line.strip() for line in told.workings),
        _source(entry),
        entry.effect,
        "yes" if entry.undone else "no",
        entry.link,
    ]


def _as_typed(cell: str | int | None) -> str | int | None:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
