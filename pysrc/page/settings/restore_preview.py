"""What a restore would bring, shown before anything is saved."""

from collections import Counter

from athletics._core.fields import Fields
from athletics._core.words import counted, listed
from athletics._play.campaigns.comparing import NOUNS, Contents
from athletics._play.campaigns.restore import Arrival, Namesake

from ..app import dialog as app_dialog
from ..app.drawing.controls import controls
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import day_of, facts, table

_NAMES_SHOWN = 6


def arrival_preview(arrival: Arrival, choice: Fields) -> Child:
    """Compares a campaign in the file with its namesake here. `choice` asks what to do."""
    about, here = arrival.copy.about, arrival.here
    state = "deleted" if about.deleted else "here already" if here else "new here"
    heading = h("h3", h("span", about.name, translate="no"), " ", h("span.tag", state))
    if not here:
        return h(
            "section.stack.tight", heading, facts(_at_a_glance(arrival.contents).items(), "lines")
        )
    ours, theirs = _at_a_glance(here.contents), _at_a_glance(arrival.contents)
    if not here.compared_whole:
        ours["Log entries"] += " and more"
    return h(
        "section.stack.tight",
        heading,
        table(
            (h("span.unseen", "What"), "Here", "In the file"),
            ((label, ours[label], theirs[label]) for label in ours),
        ),
        h("p", _difference(here)),
        controls(app_dialog.FORM, choice),
    )


def _at_a_glance(contents: Contents) -> dict[str, str]:
    names, more = contents.characters[:_NAMES_SHOWN], len(contents.characters) - _NAMES_SHOWN
    played = contents.last_played
    return {
        "Characters": ", ".join(names) + (f" and {more} more" if more > 0 else "") or "None",
        "Routes": str(contents.routes),
        "Log entries": str(contents.entries),
        "Last played": day_of(played, with_time=True) if played else "Never",
    }


def _difference(here: Namesake) -> str:
    if here.only_here:
        extra = _counts(here.only_here)
        return f"The one here has {extra} that the file lacks, or has differently."
    if not here.compared_whole:
        return "The archive cannot be read just now, so the one here may have more than the file."
    if here.only_in_file:
        return f"The file has all that is here, and {_counts(here.only_in_file)} more."
    return "The two are the same."


def _counts(counts: Counter[str]) -> str:
    return listed(counted(counts[kind], *nouns) for kind, nouns in NOUNS.items() if counts[kind])
