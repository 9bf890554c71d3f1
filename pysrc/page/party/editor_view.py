"""The character editor's abilities and effects, and the import's preview."""

from collections.abc import Iterable
from itertools import groupby

from athletics._core.effects import by_name
from athletics._core.errors import InputError
from athletics._core.units import Display
from athletics._core.words import signed

from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice, offer, tickbox
from . import editor, imports
from .editor import EditEffect, Editor, PickAbility, WithEffects
from .imports import ImportCharacter
from .preview import changes, stats


def additions(dialog: Editor) -> Child:
    serial = dialog.serial
    return (
        _effects(dialog),
        button_row(
            bool(dialog.lacking())
            and button("Add an ability", editor.list_abilities(serial), "", "plus"),
            bool(dialog.field)
            and button("Add an effect", editor.edit_effect(serial, None), "", "plus"),
        ),
    )


def ability_list(dialog: PickAbility) -> Child:
    found = [(field.trait, field) for field in dialog.found() if field.trait]
    order = [field.trait.group for field in dialog.editor.game.fields.values() if field.trait]
    found.sort(key=lambda pair: (order.index(pair[0].group), pair[1].label))
    groups = [
        (
            h("h3.label", group),
            [
                h("p", h("b", f.label), " is already added.")
                if f.name in dialog.editor.values
                else offer(
                    f.label,
                    f"{t.about} ({t.source})",
                    editor.add_ability(dialog.serial, f.name),
                    "plus",
                )
                for t, f in members
            ],
        )
        for group, members in groupby(found, lambda pair: pair[0].group)
    ]
    none = h("p", "No ability has those words. Go back and add an effect for it.")
    return h("div.stack.tight.tall", groups or none)


def effect_extras(dialog: EditEffect) -> Child:
    if dialog.index is not None:
        return button_row(
            button("Delete this effect", editor.remove_effect(dialog.serial), glyph="trash")
        )
    field = dialog.field
    presets = [
        offer(
            name,
            ", ".join(field.changes[what].told.format(signed(by)) for what, by in amounts.items()),
            editor.use_preset(dialog.serial, name),
            "plus",
        )
        for name, amounts in field.presets.items()
    ]
    about = h("p.hint", dialog.holder.game.about_presets, " It takes the name and skills above.")
    return presets and (h("h3.label", "Or a ready-made one"), about, h("div.stack.tight", presets))


def imported(dialog: ImportCharacter, display: Display) -> Child:
    file, old, serial = dialog.file, dialog.old, dialog.serial
    if not old:
        applied: Child = stats(dialog.game, dialog.as_new(), display)
    else:
        try:
            applied = changes(old, dialog.as_update(dict(old.values)), display) or h(
                "p", "Nothing would change."
            )
        except InputError as error:
            applied = h("p.caution", str(error))
    covered = by_name(
        (*dialog.effects, *(old.values[dialog.field.name] if old and dialog.field else ()))
    )
    unapplied = [
        h("p.hint", f"{name} has an effect.")
        if name in covered
        else offer(
            name,
            "Add an effect for it",
            editor.edit_effect(serial, None, {"name": name, "skills": ",".join(skills)}),
            "plus",
        )
        for name, skills in file.unapplied.items()
    ]
    as_new = button("Add as a new character instead", imports.add_as_new(serial), glyph="plus")
    return (
        old and button_row(as_new),
        h("h3.label", f"Applied from the {file.source} file"),
        applied,
        old
        and h(
            "p.hint",
            f"Their log, wounds, spent {art_of(dialog.game.key).points} and own effects stay.",
        ),
        unapplied and (h("h3.label", "Not applied, though it bears on these checks"), unapplied),
        _effects(dialog),
        notice(h("b", "Guessed or left out"), _list(file.guesses)),
    )


def _list(lines: Iterable[str]) -> Child:
    return h("ul", (h("li", line) for line in lines))


def _effects(dialog: WithEffects) -> Child:
    if not (field := dialog.field) or not dialog.effects:
        return None
    lines = [
        h(
            "div.heading.named",
            tickbox(
                h("span", effect.name, " ", h("small", field.does(effect), field.where(effect))),
                editor.switch_effect.awaiting(dialog.serial, effect.name),
                effect.on,
            ),
            button(
                h("span.unseen", f"Edit {effect.name}"),
                editor.edit_effect(dialog.serial, n),
                "quiet",
                "pencil",
            ),
        )
        for n, effect in enumerate(dialog.effects)
    ]
    return h("h3.label", "Effects"), h("div.effects", lines)
