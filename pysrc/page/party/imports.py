"""A character from another tool's file: someone new, or an update of someone in the party."""

from collections.abc import Iterable
from typing import Any

from athletics._core.effects import by_name
from athletics._core.errors import InputError
from athletics._core.fields import Switch, Values
from athletics._core.game import Imported
from athletics._games import importing_game
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.ledger import NAME
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action
from ..app.dialog import finish, open_dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice, offer
from ..app.model import Model
from . import effects
from .editor import join, named
from .effects import WithEffects
from .preview import changes, stats


class ImportCharacter(WithEffects):
    def __init__(self, model: Model, file: Imported, values: Values) -> None:
        game, self.file = importing_game(), file
        self.old = old = _namesake(model, values[NAME.name])
        resets = {
            name: Switch(
                f"Reset {game.fields[name].label} to {game.fields[name].default}: {why}", True
            ).named(name)
            for name, why in file.resets.items()
            if old and name in old.particulars
        }
        fields = {NAME.name: NAME, **file.questions(old.values if old else {}), **resets}
        title, button = (
            (f"Update {old.name}?", "Update") if old else ("Import this character?", "Save")
        )
        super().__init__(game, title, button, fields, values)

    def as_new(self) -> dict[str, Any]:
        # The answers about losses are of their namesake.
        stated = self.file.stated(self.values) | self.file.kept_count({})
        return {**stated, NAME.name: self.values[NAME.name], **self.effects_value()}

    def as_update(self, now: dict[str, Any]) -> dict[str, Any]:
        """The values that update someone.

        Their wounds and spent points stay, as does all that a file cannot state.
        """
        values = {k: v for k, v in self.as_new().items() if k not in self.game.tallies}
        values |= self.file.kept_count(self.values)
        values |= {k: self.game.fields[k].default for k in self.file.resets if self.values.get(k)}
        if self.field:
            values[self.field.name] = self.field.checked((*now[self.field.name], *self.effects))
        return values

    def confirm(self, model: Model) -> None:
        named(self.values)
        if self.old:
            who = model.member(self.old.id)
            if self._suggested(who) != self._suggested(self.old):  # Another tab has played them.
                raise StaleActionError
            edits.update(model.campaign, who, self.as_update(dict(who.values)))
            model.choose(model.member(who.id))
            model.overrides = {}
            changed = model.member(who.id) != who
            model.tell(f"Updated {who.name}." if changed else "Nothing had changed.", undo=changed)
        elif _namesake(model, self.values[NAME.name]):  # The name was corrected here.
            model.dialog = ImportCharacter(model, self.file, self.values | {**self.effects_value()})
        else:
            join(model, new_character(new_id(), self.game.key, self.as_new()))

    def body(self, model: Model) -> Child:
        file, old, version, display = self.file, self.old, self.version, model.display
        if not old:
            applied: Child = stats(self.game, self.as_new(), display)
        else:
            try:
                applied = changes(old, self.as_update(dict(old.values)), display) or h(
                    "p", "Nothing would change."
                )
            except InputError as error:
                applied = h("p.caution", str(error))
        covered = by_name(
            (*self.effects, *(old.values[self.field.name] if old and self.field else ()))
        )
        unapplied = [
            h("p.hint", f"{name} has an effect.")
            if name in covered
            else offer(
                name,
                "Add an effect for it",
                effects.edit_effect(version, None, {"name": name, "skills": ",".join(skills)}),
                "plus",
            )
            for name, skills in file.unapplied.items()
        ]
        as_new = button("Add as a new character instead", add_as_new(version), glyph="plus")
        return (
            old and button_row(as_new),
            h("h3.label", f"Applied from the {file.source} file"),
            applied,
            old
            and h(
                "p.hint",
                f"Their log, wounds, spent {art_of(self.game.key).points} and own effects stay.",
            ),
            unapplied
            and (h("h3.label", "Not applied, though it bears on these checks"), unapplied),
            self.effect_list(),
            notice(h("b", "Guessed or left out"), _list(file.guesses)),
        )

    def _suggested(self, who: Character) -> Values:
        """The answers that the file's questions start with, for this character."""
        return {name: field.default for name, field in self.file.questions(who.values).items()}


def _namesake(model: Model, name: str) -> Character | None:
    members = model.campaign.party.members(importing_game().key)
    found = [c for c in members if c.name.casefold() == name.casefold() and not c.sample]
    return min(found, key=lambda c: c.id != model.character.id, default=None)


@action
def import_file(model: Model, data: bytes) -> None:
    file = importing_game().read_file(data)
    model.dialog = ImportCharacter(model, file, {NAME.name: file.name})


@action
def add_as_new(model: Model, version: str) -> None:
    dialog: ImportCharacter = open_dialog(model, version)
    join(model, new_character(new_id(), dialog.game.key, named(dialog.as_new())))
    finish(model, dialog)


def _list(lines: Iterable[str]) -> Child:
    return h("ul", (h("li", line) for line in lines))
