"""Adding, changing and switching a character's effects."""

from itertools import chain, count

from athletics._core.effects import Effect, Effects, by_name, switched
from athletics._core.errors import InputError
from athletics._core.fields import Fields, Values
from athletics._core.game import Game
from athletics._core.words import signed
from athletics._games import GAMES
from athletics._play.history import edits
from athletics._play.party.character import Character

from ..app.actions import StaleActionError, action, still_there
from ..app.dialog import Dialog, finish, open_dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, offer, tickbox
from ..app.model import Model
from ..app.requests import Reveal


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

    def effect_list(self) -> Child:
        if not (field := self.field) or not self.effects:
            return None
        lines = [
            h(
                "div.heading.named",
                tickbox(
                    h(
                        "span",
                        effect.name,
                        " ",
                        h("small", field.does(effect), field.where(effect)),
                    ),
                    switch_effect.awaiting(self.version, effect.name),
                    effect.on,
                ),
                button(
                    h("span.unseen", f"Edit {effect.name}"),
                    edit_effect(self.version, n),
                    "quiet",
                    "pencil",
                ),
            )
            for n, effect in enumerate(self.effects)
        ]
        return h("h3.label", "Effects"), h("div.effects", lines)


class Harmed(WithEffects):
    """Passes a new effect straight to the character. It is never shown."""

    def __init__(self, who: Character) -> None:
        super().__init__(GAMES[who.game], "", "", {}, who.values)
        self.who = who

    def take(self, model: Model, effects: tuple[Effect, ...]) -> None:
        who, new = model.member(self.who.id), effects[len(self.effects) :]
        if self.field:
            values = {self.field.name: self.field.checked((*who.values[self.field.name], *new))}
            self.record(model, values, new[0].name)
            model.tell(f"{who.name} now has “{new[0].name}”.", undo=True)

    def record(self, model: Model, values: Values, name: str) -> None:
        who = model.member(self.who.id)
        edits.edit(model.campaign, who, values, "Effect", f"{who.name}'s effect", name)

    def ask(self, name: str) -> Dialog:
        """Makes the dialog that asks for the effect."""
        dialog = EditEffect(self, still_there(self.field), None, {"name": name, "amount": -1})
        dialog.parent = None
        return dialog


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

    def body(self, model: Model) -> Child:
        if self.index is not None:
            return button_row(
                button("Delete this effect", remove_effect(self.version), glyph="trash")
            )
        field = self.field
        presets = [
            offer(
                name,
                ", ".join(
                    field.changes[what].told.format(signed(by)) for what, by in amounts.items()
                ),
                use_preset(self.version, name),
                "plus",
            )
            for name, amounts in field.presets.items()
        ]
        about = h("p.hint", self.holder.game.about_presets, " It takes the name and skills above.")
        return presets and (
            h("h3.label", "Or a ready-made one"),
            about,
            h("div.stack.tight", presets),
        )


@action
def edit_effect(model: Model, version: str, index: int | None, new: Values | None = None) -> None:
    holder: WithEffects = open_dialog(model, version)
    if not holder.field or (index is not None and index >= len(holder.effects)):
        raise StaleActionError
    read = {name: holder.field.parts[name].read(text) for name, text in (new or {}).items()}
    model.dialog = EditEffect(holder, holder.field, index, read)


@action
def use_preset(model: Model, version: str, preset: str) -> None:
    dialog: EditEffect = open_dialog(model, version)
    taken = by_name(dialog.holder.effects)
    free = (n for n in chain([preset], (f"{preset} ({n})" for n in count(2))) if n not in taken)
    name, skills = dialog.values["name"] or next(free), dialog.values["skills"]
    dialog.put(
        model,
        *(Effect(name, what, by, skills) for what, by in dialog.field.presets[preset].items()),
    )
    finish(model, dialog)


@action
def remove_effect(model: Model, version: str) -> None:
    dialog: EditEffect = open_dialog(model, version)
    dialog.put(model)
    finish(model, dialog)


@action
def switch_effect(model: Model, version: str, name: str, on: bool) -> None:
    holder: WithEffects = open_dialog(model, version)
    holder.effects = switched(holder.effects, name, on)
