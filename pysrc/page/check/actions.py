"""Filling in a check, and making it."""

from functools import partial

from athletics._core.attempt import Attempt, begin
from athletics._core.check import waived, waiver_for
from athletics._core.effects import switched
from athletics._core.fields import Values
from athletics._games import GAMES, SKILLS
from athletics._play.history import checks, edits

from ..app.actions import action, repeatable, still_there, unchanged
from ..app.form import Edit
from ..app.model import Model
from ..app.requests import Focus, Reveal
from .combat import in_combat
from .draft import Draft
from .real_dice import complete
from .state import CheckState, open_form

CHART = "odds"


def change(model: Model, values: Values) -> None:
    """Gives each value to whatever owns it: the obstacle, the link or the character."""
    state, skill = CheckState.of(model), model.skill
    for name, value in values.items():
        if name in skill.obstacle_fields():
            state.draft.change(model.character.id, {name: value})
            state.remember()
        elif name in model.overrides:
            model.overrides[name] = value
        elif (fight := in_combat(model, model.character.id)) and fight.row_sets(name):
            fight.change({name: value})
        else:
            _edit_stat(model, name, value)
        if name in skill.character_fields:
            state.boosts = {}
    if skill.builds_up and model.game.ends_harm_run(values):
        model.campaign.preferences.end_harm_run(skill.key)


def _edit_stat(model: Model, name: str, value: object) -> None:
    """Saves a stat. Key after key, or step after step, makes one entry in the log."""
    state, who = CheckState.of(model), model.character.id
    earlier = state.last_edit.get((who, name), "")
    state.last_edit = {(who, name): edits.edit_again(model.campaign, who, {name: value}, earlier)}
    model.campaign.preferences.remember(active={model.skill.game: who})


def start_afresh(model: Model) -> None:
    state = CheckState.of(model)
    draft = Draft(model.skill, state.situations)
    draft.brought = {who: {} for who in draft.brought}
    state.show(model.skill, draft)
    state.forget_result()
    state.remember()
    if model.skill.builds_up:
        model.campaign.preferences.end_harm_run(model.skill.key)


def save_stats(model: Model, values: Values) -> None:
    saved = edits.edit(model.campaign, model.character, values)
    model.drop_overrides(values)
    model.tell(f"Saved to {model.character.name}.", undo=bool(saved))


@action
def pick_skill(model: Model, key: str = "") -> None:
    CheckState.of(model).show(SKILLS[key] if key else model.skill)
    model.campaign.preferences.remember(model.skill.key)
    model.go("check")


@action
def enter(model: Model, version: str, edit: Edit) -> None:
    state = open_form(model, version)
    now = state.values()[edit.name]
    value = state.draft.form.enter(edit, now, dots_group=model.device.dots_group)
    change(model, {edit.name: value, **state.draft.form.cleared_by(edit.name)})


@action
def roll(model: Model, version: str, typed: bool, by_keys: bool = False) -> None:
    state = open_form(model, version)
    if mistakes := state.draft.form.mistakes:
        model.requests.append(Focus(f"{state.draft.form.id}-{next(iter(mistakes))}"))
    elif state.link_errors:
        model.requests.append(Reveal("link-notice"))
    elif state.begins:
        begin_activity(model)
    else:
        attempt = begin(waived(state.check(), model.display), typed=typed, boosts=state.boosts)
        complete(model, attempt, partial(_record, version), by_keys=by_keys)


def begin_activity(model: Model) -> None:
    """Makes the form's check what the active character does in combat, and goes back there."""
    from athletics._play.scenes import combat
    from athletics._play.scenes.editor import SceneEditor
    from athletics._play.scenes.saved import NextRoll

    state = CheckState.of(model)
    live, row = still_there(in_combat(model, model.character.id))
    with (editor := SceneEditor(live)).changing(f"{row.name}'s {model.skill.title.lower()}"):
        combat.begin(editor, row, state.check(), state.link_stats)
        editor.set_next_roll(row.id, NextRoll(state.boosts))
    state.boosts = {}
    state.remember()
    model.follow_link(model, f"scene?{live.id}")
    model.go("scene")


def _record(version: str, model: Model, attempt: Attempt) -> None:
    state = open_form(model, version)
    if waiver := waiver_for(state.check(), model.display):
        state.draft.change(model.character.id, {waiver.name: True})
    state.remember()  # First, as the entry takes its units from there.
    logged = checks.record(model.campaign, model.character, attempt, harm_run=state.harm_run)
    state.show_result(logged)
    model.requests.append(Reveal("outcome"))


@action
def count_afresh(model: Model, version: str) -> None:
    """Makes the same check again, as the start of a new running total of harm."""
    open_form(model, version)
    model.campaign.preferences.end_harm_run(model.skill.key)
    roll.perform(model, version, False)


@repeatable
def nudge(model: Model, version: str, harder: int) -> None:
    """Makes the check a step harder, or with -1 a step easier."""
    state = open_form(model, version)
    name, step = still_there(model.skill.nudge)
    field = model.skill.fields[name]
    change(model, {name: field.read(str(state.values()[name] + harder * step))})


@action
def show_chart(model: Model, shown: bool) -> None:
    model.campaign.preferences.remember(unfolded={CHART: "1" if shown else ""})


@action
def take_advice(
    model: Model, version: str, label: str, texts: dict[str, str], boosts: dict[str, int]
) -> None:
    boost.perform(model, version, boosts)
    change(model, {name: model.skill.fields[name].read(text) for name, text in texts.items()})
    CheckState.of(model).boosts = boosts
    model.tell(f"Done: {label[0].lower()}{label[1:]}.")


@action
def boost(model: Model, version: str, boosts: dict[str, int]) -> None:
    state = CheckState.of(model)
    unchanged(state.proposed() if model.view == "check" else None, version)
    state.boosts = boosts


@action
def new_obstacle(model: Model, version: str) -> None:
    open_form(model, version)
    start_afresh(model)
    model.requests.append(Reveal("app", "start"))


@action
def save_borrowed(model: Model, version: str) -> None:
    """Makes the obstacle's load the character's own."""
    state = open_form(model, version)
    obstacle = state.draft.obstacle
    values = {name: obstacle[name] for name in model.skill.borrows if name in obstacle}
    save_stats(model, values)
    for name in values:
        del obstacle[name]
    state.remember()


@action
def switch_effect(model: Model, version: str, name: str, on: bool) -> None:
    state, who = open_form(model, version), model.character
    field = still_there(model.skill.effects_field())
    effects = switched(state.values()[field.name], name, on)
    state.boosts = {}
    if field.name in model.overrides:
        model.overrides[field.name] = effects
        return
    told = f"{name} {'on' if on else 'off'}"
    label = f"switching {told} for {who.name}"
    edits.edit(model.campaign, who, {field.name: effects}, "Effect", label, told)


@action
def set_stat(model: Model, version: str, name: str, value: int) -> None:
    open_form(model, version)
    change(model, {name: value})


@action
def answer_tip(model: Model, game: str, rule: str, text: str) -> None:
    """Notes that a tip was seen, and saves its house rule if `text` gives it a value."""
    preferences = model.campaign.preferences
    preferences.remember(tips={f"{game} {rule}": "told"})
    if text:
        with model.campaign.history.step("the change of house rules"):
            value = GAMES[game].base.house_fields[rule].read(text)
            preferences.change_house_rules(game, {rule: value})
        model.drop_overrides([rule])
        model.tell("House rule saved, for everyone.", undo=True)
