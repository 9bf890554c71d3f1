"""The Check view: the form, the last result and the roll bar."""

from functools import lru_cache

from athletics._core.check import Check
from athletics._core.effects import by_name
from athletics._core.fields import Values, changed
from athletics._core.units import Display
from athletics._games import GAMES, SKILLS

from ..app import sharing
from ..app.drawing.art import art_of
from ..app.drawing.characters import in_line, strip
from ..app.drawing.controls import chip
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button, button_row, notice, wired
from ..app.model import Model
from ..shell import openers
from . import actions, odds_view, result_view
from .form_view import rare


def draw(model: Model, frame: Frame) -> None:
    skill, display, form, values = model.skill, model.display, model.draft.form, model.values()
    target = model.character.id, skill.key
    frame.wire(form.id, actions.enter.awaiting(*target), "input")
    frame.fill(form, values, display)
    check, logged = model.check(), model.result()
    frame.put(f"{form.id}-strip", _strip(check, values, display), art_of(skill.game).status(values))
    frame.put(f"{form.id}-more", _edit_abilities(*target))
    frame.put(f"{form.id}-effects", _effects(check, target[0]))
    if folded := rare(skill):
        frame.put(f"{form.id}-set", in_line(folded, changed(folded, values), display))
    frame.put("link-notice", _link_notice(model), _tip(model, check))
    frame.put("borrowed", _borrowed(model))
    frame.put("resume", _preparing(model) or _resume(model))
    frame.put("table-tools", _table_tools(*target, check.lasts, not model.readable))
    if (
        logged
        and model.result_open
        and not logged.entry.undone
        and model.answers_form(logged, check)
    ):
        result_view.draw(model, frame, logged)
    else:
        result_view.draw_none(frame, earlier=logged and result_view.earlier(model, logged, check))
    odds_view.draw_bar(model, frame, None, lambda typed, keys: actions.roll(*target, typed, keys))


def _strip(check: Check, values: Values, display: Display) -> Child:
    stats = {
        name: field
        for name, field in check.stat_fields().items()
        if name in check.reads or (check.bears(name) and field is not check.effects_field())
    }
    return strip(stats, values, display, [name for name, field in stats.items() if not field.rare])


@lru_cache(maxsize=32)
def _edit_abilities(who: str, key: str) -> Child:
    skill = SKILLS[key]
    has_abilities = any(field.trait for field in GAMES[skill.game].fields.values())
    label = "Abilities and effects" if has_abilities else "Effects"
    edit = button(label, openers.edit_abilities(who), "quiet", "plus")
    return bool(skill.effects_field()) and button_row(edit)


def _effects(check: Check, who: str) -> Child:
    """One switch for each name."""
    field, chips = check.effects_field(), []
    for name, effects in by_name(check.bearing_effects()).items():
        switch = wired(actions.switch_effect.awaiting(who, check.key, name), "change")
        box = h("input", type="checkbox", checked=any(e.on for e in effects), **switch)
        chips.append(chip(box, name, ", ".join(field.does(e) for e in effects if field)))
    return chips and h("div.chips", chips, role="group", aria_label="Effects")


def _tip(model: Model, check: Check) -> Child:
    tip, told = check.tip(), model.campaign.preferences.place().tips
    if not tip or f"{check.game} {tip.rule}" in told:
        return None
    take = actions.answer_tip(check.game, tip.rule, check.fields[tip.rule].write(tip.value))
    leave = actions.answer_tip(check.game, tip.rule, "")
    return notice(h("p", tip.text), button_row(button(tip.button, take), button("Leave it", leave)))


@lru_cache(maxsize=32)
def _table_tools(who: str, skill: str, lasts: bool, off: bool) -> Html:
    target = who, skill
    return join(
        lasts
        and button("Play it out", openers.set_scene(*target, False), "quiet", "play", disabled=off),
        button("Whole party", openers.set_scene(*target, True), "quiet", "party", disabled=off),
        button("Share", sharing.share_check(*target), "quiet", "share", disabled=off),
    )


def _preparing(model: Model) -> Child:
    """While a route is being made, or one of its steps changed."""
    id, step_id = model.preparing or ("", "")
    if not id or not (saved := model.campaign.routes.get(id)):
        return None
    from ..routes import actions as routes_actions
    from ..routes import obstacles

    step, who, off = saved.step(step_id), model.character.id, not model.readable
    if step and step.skill == model.skill.key:
        doing = f"Changing {step.name}, in "
        done = button(
            "Save the step", obstacles.save_obstacle(who, id, step.id), "primary", disabled=off
        )
    else:
        doing = f"Step {len(saved.steps) + 1} of "
        done = button(
            "Add to route", openers.add_to_route(who, model.skill.key), "primary", disabled=off
        )
    back = button("Back to the route", routes_actions.open_route(id))
    return notice(h("p", doing, h("b", saved.name)), h("div.row.spread", done, back))


def _resume(model: Model) -> Child:
    """A scene that is over stays at hand on its own form, until it is finished with."""
    scenes, usual = model.campaign.scenes, model.usual_scene
    for id in (model.scene, usual):
        saved = scenes.get(id)
        if saved and (not saved.over or (id, saved.skill) == (model.scene, model.skill.key)):
            label = f"Back to the {SKILLS[saved.skill].title.lower()}" + " in progress" * (
                not saved.over
            )
            link = "#scene" + f"?{id}" * (id != usual)
            return h("a.button" + ".primary" * (not saved.over), icon("play"), label, href=link)
    return None


def _borrowed(model: Model) -> Child:
    who, obstacle, fields = model.character, model.draft.obstacle, model.skill.fields
    differing = [k for k in model.skill.borrows if obstacle.get(k, who.values[k]) != who.values[k]]
    label = f"Save as {who.name}'s " + " and ".join(fields[k].label.lower() for k in differing)
    save = actions.save_borrowed(who.id, model.skill.key)
    return (
        bool(differing) and model.readable and button_row(button(label, save, "quiet", "download"))
    )


def _link_notice(model: Model) -> Child:
    skill, overrides, who = model.skill, model.overrides, model.character
    target = who.id, skill.key
    return (
        model.link_errors
        and notice(
            h("p", h("b", "This link has a mistake. "), " ".join(model.link_errors), role="alert"),
            button_row(button("Carry on without it", actions.dismiss_link_errors())),
            tone="bad",
        ),
        bool(overrides)
        and notice(
            h("p", h("b", "The link sets "), in_line(skill.fields, overrides, model.display), "."),
            button_row(
                button("Drop these", actions.drop_overrides(*target)),
                bool(overrides.keys() & skill.character_fields)
                and button(f"Save to {who.name}", actions.save_link_stats(*target)),
                bool(overrides.keys() & skill.house_fields)
                and button("Save house rules", actions.save_link_rules(*target)),
            ),
        ),
    )
