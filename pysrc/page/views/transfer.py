"""What a file or a link would change, shown before anything is saved."""

from typing import Any

from athletics._core.fields import Values
from athletics._core.game import Game
from athletics._core.units import Display
from athletics._core.words import counted
from athletics._games import GAMES
from athletics._play.campaigns.backup import Restore
from athletics._play.character import Character
from athletics._play.edits import compared
from athletics._play.entry import ENTRY
from athletics._play.log import LIMIT
from athletics._play.preferences import PLACE, SETTINGS
from athletics._play.routes.saved import ROUTES
from athletics._play.scenes.saved import SCENE
from athletics._play.storage.records import Kind
from athletics._play.storage.store import DAMAGED

from .html import Child, Html, h
from .widgets import facts, table


def stats(game: Game, values: Values, say: Display) -> Html:
    return facts(
        (field.label, field.show(value, say))
        for name, field in game.fields.items()
        if (value := values.get(name, field.default)) != field.default or name in game.main_stats
    )


def changes(old: Character, new: Values, say: Display) -> Child:
    rows = compared(old, new, say)
    return rows and table(("Stat", "Now", "New"), rows)


def received(new: Character, old: Character | None, say: Display) -> Child:
    game = GAMES[new.game]
    if not old or old.gone:
        about = f"{old.name} was deleted, and comes back as this." if old else "New to this party."
        return h("p", f"A {game.title} character. {about}"), stats(game, new.values, say)
    if not (changed := changes(old, new.values, say)):
        return h("p", "You already have this character, just as they are.")
    return h("p", "You already have this character. This would change:"), changed


def restoring(plan: Restore, say: Display, *, new: bool) -> Child:
    """`new` is for a campaign that holds nothing yet, so nothing is replaced."""
    add = "Add {}" if new else "Add or replace {}"

    def some(kind: Kind[Any], text: str, one: str, many: str = "") -> str:
        return text.format(counted(plan.written(kind), one, many)) if plan.written(kind) else ""

    added, deleted = (
        [c.name for c in plan.added if c.gone is gone and not c.extra] for gone in (False, True)
    )
    oldest = counted(plan.over_limit, "oldest log entry", "oldest log entries")
    lines = [
        added and f"Add {counted(len(added), 'character')}: {', '.join(added)}",
        deleted and f"Add to the deleted characters: {', '.join(deleted)}",
        plan.changed and f"Change {counted(len(plan.changed), 'character')}, as shown below",
        some(ENTRY, add, "log entry", "log entries"),
        some(ROUTES, add, "route"),
        some(SCENE, add, "scene"),
        some(DAMAGED, "Add {} that had been set aside", "damaged record"),
        "Replace your settings" * plan.written(SETTINGS) * (not new),
        "Replace the active characters and last situations" * plan.written(PLACE) * (not new),
        f"Offer the {oldest} as a download, as the log holds {LIMIT}" * bool(plan.over_limit),
    ]
    if not (items := [h("li", line) for line in lines if line]):
        return h("p.hint", "No change.")
    return (
        h("ul.bullets", items),
        ((h("h3.label", old.name), changes(old, new.values, say)) for old, new in plan.changed),
    )


def left_out(count: int) -> Child:
    entries = counted(count, "oldest log entry", "oldest log entries")
    return h("p", f"All else is restored, but there is no room for the {entries}. Keep a copy?")
