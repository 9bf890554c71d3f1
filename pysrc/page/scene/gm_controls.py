"""The GM's word on one row: where they are, what hinders them, and their wounds."""

from fractions import Fraction
from functools import partial
from math import ceil

from athletics._core.effects import Effect, Effects
from athletics._core.fields import Amount, Choice, Fields, Option, Text, Values, Whole
from athletics._core.game import Shift
from athletics._play.scenes import gm_actions
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.actions import StaleActionError, action, still_there
from ..app.dialog import Ask, Dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row
from ..app.model import Model
from ..party.effects import Harmed
from .actions import changing, open_row_of, row_of, showing

_WHY = Text("How?", "", hint="If you like, such as “levitates”").named("why")
_HEALING = "heal"
_WAY = Choice("They are", {"hurt": Option("Hurt"), _HEALING: Option("Healed")}, "hurt").named("way")
_FURTHEST = 10_000
_MOST = 20
_UNNAMED = "The GM's modifier"


def buttons(live: LiveScene, row: LiveRow) -> Child:
    """Draws a button for each thing that the GM can say of a row."""
    if row.out or live.saved.closed:
        return None
    who, at, saved = (live.id, row.id), (live.id, row.id, row.version), row.saved
    at_it = live.taking_part(row)
    can_get_past = row.is_falling or not (at_it.is_idle or (row.is_through and not saved.sits_out))
    return h(
        "div.word",
        button("Gets past", ask_how(*at), disabled=not can_get_past),
        live.has_obstacle
        and button(
            "Takes part" if saved.sits_out else "Sits out",
            set_sitting_out(*at, not saved.sits_out),
            disabled=row.is_falling,
        ),
        at_it.rules.place() and button("Is at…", ask_where(*at)),
        button("Falls", falls(*at), disabled=row.is_falling),
        bool(live.skill.effects_field()) and button("Modifier", ask_for_modifier(*who)),
        button("Wound", ask_for_wound(*who), glyph="wound"),
        role="group",
        aria_label="The GM says",
    )


@action
def ask_how(model: Model, scene: str, who: str, version: str) -> None:
    _, row = row_of(model, scene, who, version)
    then = gets_past.awaiting(scene, who, version)
    model.dialog = Ask(f"{row.name} gets past", _WHY, "", "Gets past", then)


@action
def gets_past(model: Model, scene: str, who: str, version: str, why: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"{row.name}'s getting past") as editor:
        gm_actions.gets_past(editor, row, why)


@action
def set_sitting_out(model: Model, scene: str, who: str, version: str, sits_out: bool) -> None:
    live, row = row_of(model, scene, who, version)
    doing = "sitting out" if sits_out else "taking part"
    with changing(model, live, f"{row.name}'s {doing}") as editor:
        gm_actions.set_sitting_out(editor, row, sits_out)
    model.dialog = None


@action
def take_over(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"{row.name}'s taking over") as editor:
        gm_actions.take_over(editor, row)


@action
def ask_where(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    label, unit, now, whole = still_there(live.taking_part(row).rules.place())
    shown = model.display.unit(unit)
    hint = "" if whole is None else f"Of {model.display(whole, unit)}"
    field = Amount(label, unit, 0, ceil(whole or _FURTHEST), 0, hint=hint).named("place")
    # Rounded as the row shows it, or the box would pick whichever unit is exact.
    start = shown.to(unit, round(Fraction(unit.to(shown, now)), 2))
    then = is_at.awaiting(scene, who, version)
    model.dialog = Ask(
        f"Where is {row.name}?", field, min(start, field.high), "Put them there", then
    )


@action
def is_at(model: Model, scene: str, who: str, version: str, place: Fraction) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"moving {row.name}") as editor:
        gm_actions.is_at(editor, row, place)


@action
def falls(model: Model, scene: str, who: str, version: str) -> None:
    """Drops someone from where they are. Where there is no height beneath them, it asks for one."""
    live, row = row_of(model, scene, who, version)
    if height := live.taking_part(row).rules.height():
        falls_from.perform(model, scene, who, version, height)
        model.dialog = None
        return
    field = Amount("How far?", row.kind.height_unit, 0, _FURTHEST, 0).named("height")
    then = falls_from.awaiting(scene, who, version)
    model.dialog = Ask(f"{row.name} falls", field, 0, "Falls", then)


@action
def falls_from(model: Model, scene: str, who: str, version: str, height: Fraction) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"{row.name}'s fall") as editor:
        gm_actions.falls(editor, row, Fraction(height))


@action
def let_go_on(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    if not row.saved.caught_by:
        raise StaleActionError
    with changing(model, live, f"{row.name}'s breaking free") as editor:
        gm_actions.let_go_on(editor, row)
    model.dialog = None


class Modifier(Dialog):
    """A row's own modifier, which holds until it is cleared."""

    def __init__(self, live: LiveScene, row: LiveRow, field: Effects) -> None:
        self.scene, self.who, self.is_set = live.id, row.id, bool(row.saved.modifier)
        changes = field.changes.items()
        options = {key: Option(change.label) for key, change in changes if not change.skills}
        fields: Fields = {
            "amount": Whole("By how much", -_MOST, _MOST, 0).named("amount"),
            "name": Text("Why?", "", hint="Such as “under fire”").named("name"),
            "what": Choice("It changes", options, field.usual).named("what"),
        }
        values = row.saved.modifier[0]._asdict() if self.is_set else {}
        super().__init__(f"Modifier for {row.name}", "Save", fields, values)

    def confirm(self, model: Model) -> None:
        name, amount = self.values["name"], self.values["amount"]
        effect = Effect(name or _UNNAMED, self.values["what"], amount)
        _set_modifier(model, self.scene, self.who, (effect,) if name or amount else ())

    def body(self, model: Model) -> Child:
        return (
            h("p.hint", "It counts in this scene, until it is cleared."),
            self.is_set and button_row(button("Clear it", clear_modifier(self.scene, self.who))),
        )


@action
def ask_for_modifier(model: Model, scene: str, who: str) -> None:
    live = showing(model, scene)
    model.dialog = Modifier(live, open_row_of(live, who), still_there(live.skill.effects_field()))


@action
def clear_modifier(model: Model, scene: str, who: str) -> None:
    _set_modifier(model, scene, who, ())
    model.dialog = None


def _set_modifier(model: Model, scene: str, who: str, modifier: tuple[Effect, ...]) -> None:
    row = open_row_of(live := showing(model, scene), who)
    if modifier != row.saved.modifier:
        with changing(model, live, f"{row.name}'s modifier") as editor:
            gm_actions.set_modifier(editor, row, modifier)


class Wounds(Dialog):
    """The condition monitor, on which one tap deals or heals a wound."""

    def __init__(self, live: LiveScene, row: LiveRow) -> None:
        super().__init__(f"{row.name}'s wounds", fields={_WAY.name: _WAY})
        self.scene, self.who = live.id, row.id

    def body(self, model: Model) -> Child:
        if not (who := model.campaign.party.get(self.who)):
            return h("p", "They are gone from the party.")
        art, healing = art_of(who.game), self.values[_WAY.name] == _HEALING
        return (
            art.wounds(who, partial(hurt, self.scene, self.who), healing),
            h("p.applied", art.condition(who.stats)),
        )


class _HarmedInAScene(Harmed):
    def __init__(self, live: LiveScene, row: LiveRow) -> None:
        super().__init__(row.who)
        self.scene = live.id

    def record(self, model: Model, values: Values, name: str) -> None:
        row = open_row_of(live := showing(model, self.scene), self.who.id)
        with changing(model, live, f"{row.name}'s effect") as editor:
            gm_actions.record_harm(editor, row, values, name)


@action
def ask_for_wound(model: Model, scene: str, who: str, name: str = "") -> None:
    """Opens the monitor. In a game without one, harm is an effect, for which `name` is proposed."""
    row = open_row_of(live := showing(model, scene), who)
    if art_of(row.who.game).on_monitor:
        model.dialog = Wounds(live, row)
    else:
        model.dialog = _HarmedInAScene(live, row).ask(name)


@action
def hurt(model: Model, scene: str, who: str, boxes: Shift) -> None:
    row = open_row_of(live := showing(model, scene), who)
    counted = {k: int(n if n > 0 else min(-n, row.who.values[k])) for k, n in boxes.items()}
    harm = model.game.tell_harm(counted)
    healing = sum(boxes.values()) < 0
    label = f"healing {row.name}'s {harm}" if healing else f"{harm} to {row.name}"
    with changing(model, live, label) as editor:
        gm_actions.hurt(editor, row, boxes)
    model.dialog = None
