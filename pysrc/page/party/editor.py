"""The character editor, with its list of abilities and its effects."""

import json
from itertools import groupby
from typing import Any

from athletics._core.check import has_control
from athletics._core.errors import InputError
from athletics._core.fields import Field, Switch, Values, Whole
from athletics._core.game import Game
from athletics._games import GAMES
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.ledger import NAME
from athletics._play.storage.records import new_id

from ..app.actions import action
from ..app.dialog import FORM, Dialog, FreeText, open_dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, offer
from ..app.form import Edit
from ..app.model import Model
from ..app.requests import Focus, Reveal
from ..app.search import word_patterns
from . import effects
from .effects import WithEffects

SEARCH = FreeText("Search", "").named("search")


def named(values: Values) -> Values:
    if not values[NAME.name]:
        raise InputError("Give the character a name.")
    return values


def join(model: Model, new: Character) -> None:
    model.campaign.add_character(new)
    model.choose(model.member(new.id))


class Editor(WithEffects):
    def __init__(self, game: Game, who: Character | None) -> None:
        values, has = (who.values, who.particulars) if who else ({}, {})
        fields = game.base.character_fields
        shown = {k: f for k, f in fields.items() if has_control(f) or (f.trait and k in has)}
        title = f"Edit {who.name}" if who else "New character"
        super().__init__(game, title, "Save", {NAME.name: NAME, **shown}, values)
        self.who, self.fold_title = who, "More stats"
        if game.first_asked:
            self.folded = [k for k in shown if k not in game.first_asked and k not in has]

    def lacking(self) -> list[Field[Any]]:
        fields = self.game.base.character_fields.values()
        return [field for field in fields if field.trait and field.name not in self.values]

    def unsaved(self) -> str:
        fields, typed = {NAME.name: NAME, **self.game.fields}, self.form.typed
        edited = {
            name: fields[name].write(value)
            for name, value in {**self.values, **self.effects_value()}.items()
            if value != (self.who.values[name] if self.who else fields[name].default)
        }
        edited |= {name: typed[name].text for name in self.form.mistakes}
        return json.dumps([self.game.key, self.who and self.who.id, edited]) if edited else ""

    def confirm(self, model: Model) -> None:
        campaign, values = model.campaign, {**named(self.values), **self.effects_value()}
        if not self.who or not (who := campaign.party.find(self.who.id)):
            join(model, new_character(new_id(), self.game.key, values))
            return
        # Only what was edited here is written: another tab may have changed the rest.
        edited = edits.rebased(values, self.who, who)
        with campaign.history.step(f"the edit for {who.name}"):
            if who.gone and edited:
                edits.bring_back(campaign, who)
            edits.edit(campaign, campaign.party.find(who.id) or who, edited)

    def body(self, model: Model) -> Child:
        version = self.version
        return (
            self.effect_list(),
            button_row(
                bool(self.lacking())
                and button("Add an ability", list_abilities(version), "", "plus"),
                bool(self.field)
                and button("Add an effect", effects.edit_effect(version, None), "", "plus"),
            ),
        )


class PickAbility(Dialog):
    def __init__(self, editor: Editor) -> None:
        super().__init__("Add an ability", "", {SEARCH.name: SEARCH})
        self.parent = self.editor = editor

    def found(self) -> list[Field[Any]]:
        """Lists the abilities that match the search, even those that the character has already."""
        patterns = word_patterns(self.values[SEARCH.name].replace("-", " "))
        fields = self.editor.game.fields.values() if patterns else self.editor.lacking()
        texts = {
            field: " ".join((field.label, trait.group, trait.about, *trait.file_names))
            for field in fields
            if (trait := field.trait)
        }
        return [field for field, text in texts.items() if all(p.search(text) for p in patterns)]

    def body(self, model: Model) -> Child:
        found = [(field.trait, field) for field in self.found() if field.trait]
        order = [field.trait.group for field in self.editor.game.fields.values() if field.trait]
        found.sort(key=lambda pair: (order.index(pair[0].group), pair[1].label))
        groups = [
            (
                h("h3.label", group),
                [
                    h("p", h("b", f.label), " is already added.")
                    if f.name in self.editor.values
                    else offer(
                        f.label,
                        f"{t.about} ({t.source})",
                        add_ability(self.version, f.name),
                        "plus",
                    )
                    for t, f in members
                ],
            )
            for group, members in groupby(found, lambda pair: pair[0].group)
        ]
        none = h("p", "No ability has those words. Go back and add an effect for it.")
        return h("div.stack.tight.tall", groups or none)


def reopen(model: Model, unsaved: str) -> None:
    """Opens the editor as it was before a reload."""
    game, id, edited = json.loads(unsaved)
    who = model.campaign.party.get(id or "")
    if id and not who and (active := model.active_in(game)).sample:  # Unsaved, so with a new id.
        who = active
    editor = Editor(GAMES[game], who)
    for name, text in edited.items():
        if editor.field and name == editor.field.name:
            editor.effects = editor.field.read(text)
        elif field := {NAME.name: NAME, **editor.game.fields}.get(name):
            editor.form.fields = {**editor.form.fields, name: field}
            old = editor.values.get(name, field.default)
            editor.values[name] = editor.form.enter(Edit(name, text), old, dots_group=False)
    editor.form.typed = {k: typed for k, typed in editor.form.typed.items() if typed.mistake}
    model.dialog = editor


@action
def add(model: Model, game: str) -> None:
    model.dialog = Editor(GAMES[game], None)


@action
def edit(model: Model, who: str, at_abilities: bool = False) -> None:
    character = model.member(who)
    model.dialog = Editor(GAMES[character.game], character)
    if at_abilities:
        model.requests.append(Reveal("dialog-body", "end"))


@action
def list_abilities(model: Model, version: str) -> None:
    model.dialog = PickAbility(open_dialog(model, version))


@action
def add_ability(model: Model, version: str, name: str) -> None:
    editor: Editor = open_dialog(model, version).editor
    field = editor.game.fields[name]
    editor.form.fields = {**editor.form.fields, name: field}
    editor.values[name] = (
        True if isinstance(field, Switch) else 1 if isinstance(field, Whole) else None
    )
    model.dialog = editor
    model.requests.append(Reveal("dialog-body", "end"))
    if editor.values[name] is None:
        model.requests.append(Focus(f"{FORM}-{name}"))
