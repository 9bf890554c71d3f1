"""Filling in a check, and making it."""

from functools import partial

from athletics._core.attempt import Attempt, begin
from athletics._core.effects import by_name, switched
from athletics._core.fields import Values
from athletics._games import GAMES
from athletics._play.history import checks, edits
from athletics._play.storage.records import new_id, now_ms

from ..app.actions import StaleActionError, action
from ..app.form import Edit
from ..app.model import Model
from ..app.requests import Focus, Reveal
from .draft import Draft
from .real_dice import complete


def change(model: Model, values: Values) -> None:
    """Each value goes to whatever owns it: the obstacle, the link or the character."""
    for name, value in values.items():
        if name in model.skill.obstacle_fields():
            model.draft.obstacle[name] = value
            model.remember()
        elif name in model.overrides:
            model.overrides[name] = value
        else:
            _edit_stat(model, name, value)
        if name in model.skill.character_fields:
            model.boosts = {}
    if model.skill.builds_up and model.game.ends_harm_run(values):
        end_harm_run(model)


def _edit_stat(model: Model, name: str, value: object) -> None:
    """Key after key, or step after step, is one entry."""
    campaign, who = model.campaign, model.character.id
    with campaign.store.transaction():
        if model.last_edit[:2] == (who, name):
            campaign.history.retract(model.last_edit[2])
        model.last_edit = who, name, edits.edit(campaign, model.member(who), {name: value})
    campaign.preferences.remember(active={model.skill.game: who})


def end_harm_run(model: Model, skill: str = "") -> None:
    harm_run = f"{now_ms()}{new_id()[:4]}"
    model.campaign.preferences.remember(harm_runs={skill or model.skill.key: harm_run})


def start_afresh(model: Model) -> None:
    model.show(model.skill, Draft(model.skill))
    model.forget_result()
    model.remember()
    if model.skill.builds_up:
        end_harm_run(model)


@action
def enter(model: Model, who: str, skill: str, edit: Edit) -> None:
    model.expect(who, skill)
    now = model.values()[edit.name]
    value = model.draft.form.enter(edit, now, dots_group=model.device.dots_group)
    change(model, {edit.name: value})


@action
def finish_editing(model: Model) -> None:
    in_dialog = [model.dialog.form] if model.dialog else []
    for form in (model.draft.form, *model.settings_forms.values(), *in_dialog):
        form.finish_editing()


@action
def roll(model: Model, who: str, skill: str, typed: bool, by_keys: bool = False) -> None:
    model.expect(who, skill)
    if mistakes := model.draft.form.mistakes:
        model.requests.append(Focus(f"{model.draft.form.id}-{next(iter(mistakes))}"))
    elif model.link_errors:
        model.requests.append(Reveal("link-notice"))
    else:
        attempt = begin(model.check(), typed=typed, boosts=model.boosts)
        complete(model, attempt, partial(_record, who), by_keys=by_keys)


def _record(who: str, model: Model, attempt: Attempt) -> None:
    model.expect(who, attempt.check.key)
    model.show_result(
        checks.record(model.campaign, model.character, attempt, harm_run=model.harm_run)
    )
    model.remember()
    model.requests.append(Reveal("outcome"))


@action
def count_afresh(model: Model, who: str, skill: str) -> None:
    """The same obstacle, as the start of a new spell."""
    model.expect(who, skill)
    end_harm_run(model)
    roll.perform(model, who, skill, False)


@action
def see_odds(model: Model) -> None:
    model.requests.append(Reveal("odds", "start"))


@action
def take_advice(
    model: Model, stamp: str, label: str, texts: dict[str, str], boosts: dict[str, int]
) -> None:
    boost.perform(model, stamp, boosts)
    change(model, {name: model.skill.fields[name].read(text) for name, text in texts.items()})
    model.boosts = boosts
    model.tell(f"Done: {label[0].lower()}{label[1:]}.")


@action
def boost(model: Model, stamp: str, boosts: dict[str, int]) -> None:
    if not (proposed := model.proposed()) or proposed.stamp != stamp:
        raise StaleActionError
    model.boosts = boosts


@action
def new_obstacle(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    start_afresh(model)
    model.requests.append(Reveal("app", "start"))


@action
def save_borrowed(model: Model, who: str, skill: str) -> None:
    """The obstacle's load becomes the character's own."""
    model.expect(who, skill)
    obstacle = model.draft.obstacle
    values = {name: obstacle[name] for name in model.skill.borrows if name in obstacle}
    _save_stats(model, values)
    for name in values:
        del obstacle[name]
    model.remember()


@action
def dismiss_link_errors(model: Model) -> None:
    model.link_errors = []


@action
def drop_overrides(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    model.overrides = {}


@action
def save_link_stats(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    values = {k: v for k, v in model.overrides.items() if k in model.game.fields}
    if (field := model.skill.effects_field()) and field.name in values:
        # A link has only the effects in force, so none of the character's own is deleted.
        linked, name = values[field.name], model.check().name
        own = (e for e in model.character.values[field.name] if e.name not in by_name(linked))
        kept = (e._replace(on=False) if field.bears(e, name) else e for e in own)
        values[field.name] = field.checked((*kept, *linked))
    _save_stats(model, values)


@action
def save_link_rules(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    rules = {k: model.overrides.pop(k) for k in model.skill.house_fields if k in model.overrides}
    with model.campaign.history.step("the change of house rules"):
        model.campaign.preferences.change_house_rules(model.skill.game, rules)
    model.tell("House rules saved, for everyone.", undo=True)


def _save_stats(model: Model, values: Values) -> None:
    saved = edits.edit(model.campaign, model.character, values)
    model.overrides = {k: v for k, v in model.overrides.items() if k not in values}
    model.tell(f"Saved to {model.character.name}.", undo=bool(saved))


@action
def switch_effect(model: Model, who: str, skill: str, name: str, on: bool) -> None:
    model.expect(who, skill)
    if not (field := model.skill.effects_field()):
        raise StaleActionError
    effects = switched(model.values()[field.name], name, on)
    model.boosts = {}
    if field.name in model.overrides:
        model.overrides[field.name] = effects
    else:
        word = "on" if on else "off"
        label = f"switching {name} {word} for {model.character.name}"
        edits.edit(
            model.campaign,
            model.character,
            {field.name: effects},
            "Effect",
            label,
            f"{name} {word}",
        )


@action
def allow(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    change(model, {model.skill.waiver: True})


@action
def answer_tip(model: Model, game: str, rule: str, text: str) -> None:
    """With no text, the house rule stays as it is."""
    preferences = model.campaign.preferences
    preferences.remember(tips={f"{game} {rule}": "told"})
    if text:
        with model.campaign.history.step("the change of house rules"):
            value = GAMES[game].base.house_fields[rule].read(text)
            preferences.change_house_rules(game, {rule: value})
        model.overrides.pop(rule, None)
        model.tell("House rule saved, for everyone.", undo=True)
