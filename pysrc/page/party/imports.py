"""A character from another tool's file: someone new, or an update of someone in the party."""

from collections.abc import Iterable
from typing import Any

from athletics._core.effects import Effect, by_name
from athletics._core.errors import InputError
from athletics._core.fields import Switch, Values
from athletics._core.game import Imported
from athletics._core.units import Display
from athletics._games import importing_game
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.character_link import query_in_file
from athletics._play.party.ledger import GONE, NAME
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action, still_there
from ..app.dialog import finish, open_dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, fold, notice, offer
from ..app.model import Model
from . import effects, links
from .editor import join, named
from .effects import WithEffects
from .preview import changes, stats


class ImportCharacter(WithEffects):
    def __init__(self, model: Model, file: Imported, values: Values) -> None:
        game, self.file = importing_game(), file
        self.old = old = _namesake(model, file, values[NAME.name])
        resets = {
            name: Switch(
                f"Reset {game.fields[name].label} to {game.fields[name].default}: {why}", True
            ).named(name)
            for name, why in file.resets.items()
            if old and name in old.particulars
        }
        fields = {NAME.name: NAME, **file.questions(old.values if old else {}), **resets}
        title, button = "Import this character?", "Save"
        if old:
            button = "Bring back" if old.gone else "Update"
            title = f"{button} {old.name}?"
        super().__init__(game, title, button, fields, values)

    def as_new(self) -> dict[str, Any]:
        # The answers about losses are of their namesake.
        stated = self.file.stated(self.values) | self.file.kept_count({})
        return {**stated, NAME.name: self.values[NAME.name], **self._effects_beside(())}

    def _effects_beside(self, own: tuple[Effect, ...]) -> Values:
        """Someone's own effects, the file's that they lack, and those that were added here."""
        if not self.field:
            return {}
        stated = self.file.stated(self.values).get(self.field.name, ())
        new = (effect for effect in stated if effect.name not in by_name(own))
        return {self.field.name: self.field.checked((*own, *new, *self.effects))}

    def as_update(self, now: dict[str, Any]) -> dict[str, Any]:
        """The values that update someone.

        Their wounds and spent points stay, as does all that a file cannot state.
        """
        values = {k: v for k, v in self.as_new().items() if k not in self.game.tallies}
        values |= self.file.kept_count(self.values)
        values |= {k: self.game.fields[k].default for k in self.file.resets if self.values.get(k)}
        return {**values, **self._effects_beside(now[self.field.name] if self.field else ())}

    def confirm(self, model: Model) -> None:
        named(self.values)
        if self.old:
            who = still_there(model.campaign.party.find(self.old.id))
            played = self._suggested(who) != self._suggested(self.old)
            if played or who.gone != self.old.gone or who.erased:  # In another tab.
                raise StaleActionError
            edits.update(model.campaign, who, self.as_update(dict(who.values)) | {GONE.name: False})
            model.choose(model.member(who.id))
            model.overrides = {}
            changed = model.member(who.id) != who
            told = f"{who.name} is back." if who.gone else f"Updated {who.name}."
            model.tell(told if changed else "Nothing had changed.", undo=changed)
        elif _namesake(model, self.file, self.values[NAME.name]):  # The name was corrected here.
            model.dialog = ImportCharacter(model, self.file, self.values | {**self.effects_value()})
        else:
            join(model, new_character(new_id(), self.game.key, self.as_new()))

    def body(self, model: Model) -> Child:
        file, old, version, display = self.file, self.old, self.version, model.display
        try:
            applied = self._applied(display)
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
            old
            and old.gone
            and h("p", f"{old.name} was deleted, and can come back with their log."),
            old and button_row(as_new),
            h("h3.label", f"Applied from the {file.source} file"),
            applied,
            old
            and h(
                "p.hint",
                f"Their log, wounds, spent {self.game.points} and own effects stay.",
            ),
            unapplied
            and (h("h3.label", "Not applied, though it bears on these checks"), unapplied),
            self.effect_list(),
            notice(h("b", "Guessed or left out"), _list(file.guesses)),
            file.unused
            and fold(
                "unused", f"Also in the file, and not used ({len(file.unused)})", _list(file.unused)
            ),
        )

    def _applied(self, display: Display) -> Child:
        if not (old := self.old):
            return stats(self.game, self.as_new(), display)
        changed = changes(old, self.as_update(dict(old.values)), display)
        return changed or h(
            "p", "Their stats would not change." if old.gone else "Nothing would change."
        )

    def _suggested(self, who: Character) -> Values:
        """The answers that the file's questions start with, for this character."""
        return {name: field.default for name, field in self.file.questions(who.values).items()}


def _namesake(model: Model, file: Imported, name: str) -> Character | None:
    """Finds who has this name: the active character, another member, or else someone deleted."""
    party, game = model.campaign.party, importing_game().key
    everyone = (*party.members(game), *party.deleted(game)) if file.identifies(name) else ()
    found = [c for c in everyone if c.name.casefold() == name.casefold() and not c.sample]
    return min(found, key=lambda c: c.id != model.character.id, default=None)


@action
def import_file(model: Model, data: bytes) -> None:
    if query := query_in_file(data):
        links.receive(model, query)
        return
    file = importing_game().read_file(data)
    model.dialog = ImportCharacter(model, file, {NAME.name: file.name})


@action
def add_as_new(model: Model, version: str) -> None:
    dialog: ImportCharacter = open_dialog(model, version)
    join(model, new_character(new_id(), dialog.game.key, named(dialog.as_new())))
    finish(model, dialog)


def _list(lines: Iterable[str]) -> Child:
    return h("ul", (h("li", line) for line in lines))
