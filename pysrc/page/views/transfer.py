"""What a file or a link would change, shown before anything is saved."""

from athletics._core.fields import Values
from athletics._core.units import Display
from athletics._core.words import counted
from athletics._games import GAMES
from athletics._games.sr3.importers.runner import ATTRIBUTES, ImportedRunner
from athletics._play.backup import Restore
from athletics._play.log import LIMIT
from athletics._play.party import SHEETS, Character

from .html import Html, h, join
from .widgets import facts, notice, table


def imported(sheet: ImportedRunner, say: Display) -> Html:
    return join(
        h("h3.label", f"Read from the {sheet.source} file"),
        _stats("sr3", sheet.values, say),
        notice(h("b", "Guessed or left out"), h("ul", (h("li", guess) for guess in sheet.guesses))),
    )


def _stats(game: str, values: Values, say: Display) -> Html:
    main = (*ATTRIBUTES, "athletics", "rank", "aspect")
    return facts(
        (field.label, field.show(value, say))
        for name, field in SHEETS[game].items()
        if (value := values.get(name, field.default)) != field.default or name in main
    )


def received(new: Character, old: Character | None, say: Display) -> Html:
    if not old or old.game != new.game:
        replaces = f"It replaces {old.name}." if old else "It is new to this party."
        return join(
            h("p", f"A {GAMES[new.game].title} character. {replaces}"),
            _stats(new.game, new.values, say),
        )
    rows = [("Name", old.name, new.name)] * (old.name != new.name) + [
        (field.label, field.show(old.value(name), say), field.show(new.value(name), say))
        for name, field in SHEETS[new.game].items()
        if old.value(name) != new.value(name)
    ]
    if not rows:
        return h("p", "You already have this character, just as they are.")
    return join(
        h("p", "You already have this character. This would change:"),
        table(("Stat", "Now", "New"), rows),
    )


def restoring(plan: Restore) -> Html:
    def names(verb: str, characters: list[Character]) -> str:
        listed = ", ".join(character.name for character in characters)
        return f"{verb} {counted(len(characters), 'character')}: {listed}" if characters else ""

    def some(kind: str, text: str, one: str, many: str = "") -> str:
        return text.format(counted(plan.written(kind), one, many)) if plan.written(kind) else ""

    removed = [key for key, text in plan.texts.items() if not text and key.startswith("character:")]
    lines = [
        names("Add", plan.added),
        names("Replace", plan.replaced),
        some("log", "Add or replace {}", "log entry", "log entries"),
        some("scene", "Add or replace {} in progress", "scene"),
        some("damaged", "Add {} that had been set aside", "damaged record"),
        "Replace your settings" * plan.written("settings"),
        "Replace the active characters and last situations" * plan.written("place"),
        "Remove the unused sample character" * bool(removed),
    ]
    if plan.entries_dropped:
        oldest = counted(plan.entries_dropped, "oldest log entry", "oldest log entries")
        lines.append(f"Drop the {oldest}, as the log holds {LIMIT}")
    items = [h("li", line) for line in lines if line]
    if not items:
        return h("p", "Everything in this backup is already here.")
    return join(
        h("p", "Restoring this backup will:"),
        h("ul.bullets", items),
        h("p.hint", "The rest stays as it is."),
    )
