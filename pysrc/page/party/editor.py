"""The character editor, with its list of abilities and its effects."""

from itertools import chain, count
from typing import Any

from athletics._core.check import has_control
from athletics._core.effects import Effect, Effects, by_name, switched
from athletics._core.errors import InputError
from athletics._core.fields import Field, Fields, Switch, Values, Whole
from athletics._core.game import Game
from athletics._games import GAMES
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.ledger import NAME
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action
from ..app.dialog import FORM, Dialog, FreeText, finish, open_dialog
from ..app.model import Model
from ..app.requests import Focus, Reveal
from ..rules.reference import word_patterns

SEARCH = FreeText("Search", "").named("search")


def named(values: Values) -> Values:
    if not values[NAME.name]:
        raise InputError("Give the character a name.")
    return values


def join(model: Model, new: Character) -> None:
    edits.add(model.campaign, new)
    model.choose(model.member(new.id))


class WithEffects(Dialog):
    """A dialog that holds a character's effects until it is confirmed."""

    def __init__(self, game: Game, title: str, button: str, fields: Fields, values: Values) -> None:
        super().__init__(title, button, fields, values)
        self.game, self.field = game, game.base.effects_field()
        self.effects: tuple[Effect, ...] = values.get(self.field.name, ()) if self.field else ()

    def take(self, model: Model, effects: tuple[Effect, ...]) -> None:
        self.effects = effects
        model.requests.append(Reveal("dialog-body", "end"))

    def effects_value(self) -> Values:
        return {self.field.name: self.effects} if self.field else {}


class Editor(WithEffects):
    def __init__(self, game: Game, who: Character | None) -> None:
        values, has = (who.values, who.particulars) if who else ({}, {})
        fields = game.base.character_fields
        shown = {k: f for k, f in fields.items() if has_control(f) or (f.trait and k in has)}
        title = f"Edit {who.name}" if who else "New character"
        super().__init__(game, title, "Save", {NAME.name: NAME, **shown}, values)
        self.who = who

    def lacking(self) -> list[Field[Any]]:
        fields = self.game.base.character_fields.values()
        return [field for field in fields if field.trait and field.name not in self.values]

    def confirm(self, model: Model) -> None:
        campaign, values = model.campaign, {**named(self.values), **self.effects_value()}
        if not self.who or not (who := campaign.party.find(self.who.id)):
            join(model, new_character(new_id(), self.game.key, values))
            return
        # Only what was edited here is written: another tab may have changed the rest.
        edited = edits.differences(self.who, values)
        with campaign.history.step(f"the edit for {who.name}"):
            if who.gone and edited:
                edits.bring_back(campaign, who)
            edits.edit(campaign, campaign.party.find(who.id) or who, edited)
        if who.id == model.character.id:
            model.overrides = {k: v for k, v in model.overrides.items() if k not in edited}


class Harmed(WithEffects):
    """It is never shown: an effect that is added to it goes straight to the character."""

    def __init__(self, who: Character) -> None:
        super().__init__(GAMES[who.game], "", "", {}, who.values)
        self.who = who

    def take(self, model: Model, effects: tuple[Effect, ...]) -> None:
        who, new = model.member(self.who.id), effects[len(self.effects) :]
        if self.field:
            values = {self.field.name: self.field.checked((*who.values[self.field.name], *new))}
            edits.edit(model.campaign, who, values, "Effect", f"{who.name}'s effect", new[0].name)
            model.tell(f"{who.name} now has “{new[0].name}”.", undo=True)


class PickAbility(Dialog):
    def __init__(self, editor: Editor) -> None:
        super().__init__("Add an ability", "", {SEARCH.name: SEARCH})
        self.parent = self.editor = editor

    def found(self) -> list[Field[Any]]:
        """Those that the character has already are among them."""
        patterns = word_patterns(self.values[SEARCH.name].replace("-", " "))
        fields = self.editor.game.fields.values() if patterns else self.editor.lacking()
        texts = {
            field: " ".join((field.label, trait.group, trait.about, *trait.file_names))
            for field in fields
            if (trait := field.trait)
        }
        return [field for field, text in texts.items() if all(p.search(text) for p in patterns)]


class EditEffect(Dialog):
    """The one at `index`, or else a new one."""

    def __init__(self, holder: WithEffects, field: Effects, index: int | None, new: Values) -> None:
        self.old = old = None if index is None else holder.effects[index]
        title, values = ("Edit the effect", old._asdict()) if old else ("New effect", new)
        super().__init__(title, "Done", field.parts, values)
        self.parent = self.holder = holder
        self.field, self.index, self.on = field, index, old.on if old else True

    def confirm(self, model: Model) -> None:
        new, old = Effect(**self.values, on=self.on), self.old
        if new.skills and not any(self.field.bears(new, skill) for skill in new.skills):
            label = self.field.changes[new.what].label
            raise InputError(f"“{label}” changes nothing{self.field.where(new)}.")
        if old:  # The other parts of the same thing go with it.
            self.field.checked((new,))
            self.holder.effects = tuple(
                e._replace(name=new.name, skills=new.skills)
                if (e.name, e.skills) == (old.name, old.skills)
                else e
                for e in self.holder.effects
            )
        self.put(model, new)

    def put(self, model: Model, *new: Effect) -> None:
        effects = list(self.holder.effects)
        start = len(effects) if self.index is None else self.index
        effects[start : start + 1] = new
        self.holder.take(model, self.field.checked(tuple(effects)))


@action
def add(model: Model, game: str) -> None:
    model.dialog = Editor(GAMES[game], None)


@action
def edit(model: Model, who: str, at_abilities: bool = False) -> None:
    character = model.member(who)
    model.dialog = Editor(GAMES[character.game], character)
    model.requests += [Reveal("dialog-body", "end")] * at_abilities


@action
def list_abilities(model: Model, serial: int) -> None:
    model.dialog = PickAbility(open_dialog(model, serial))


@action
def add_ability(model: Model, serial: int, name: str) -> None:
    editor: Editor = open_dialog(model, serial).editor
    field = editor.game.fields[name]
    editor.form.fields = {**editor.form.fields, name: field}
    editor.values[name] = (
        True if isinstance(field, Switch) else 1 if isinstance(field, Whole) else None
    )
    model.dialog = editor
    model.requests.append(Reveal("dialog-body", "end"))
    if editor.values[name] is None:
        model.requests.append(Focus(f"{FORM}-{name}"))


@action
def edit_effect(model: Model, serial: int, index: int | None, new: Values | None = None) -> None:
    holder: WithEffects = open_dialog(model, serial)
    if not holder.field or (index is not None and index >= len(holder.effects)):
        raise StaleActionError
    read = {name: holder.field.parts[name].read(text) for name, text in (new or {}).items()}
    model.dialog = EditEffect(holder, holder.field, index, read)


@action
def use_preset(model: Model, serial: int, preset: str) -> None:
    dialog: EditEffect = open_dialog(model, serial)
    taken = by_name(dialog.holder.effects)
    free = (n for n in chain([preset], (f"{preset} ({n})" for n in count(2))) if n not in taken)
    name, skills = dialog.values["name"] or next(free), dialog.values["skills"]
    dialog.put(
        model,
        *(Effect(name, what, by, skills) for what, by in dialog.field.presets[preset].items()),
    )
    finish(model, dialog)


@action
def remove_effect(model: Model, serial: int) -> None:
    dialog: EditEffect = open_dialog(model, serial)
    dialog.put(model)
    finish(model, dialog)


@action
def switch_effect(model: Model, serial: int, name: str, on: bool) -> None:
    holder: WithEffects = open_dialog(model, serial)
    holder.effects = switched(holder.effects, name, on)
