"""The Check view: the form, the last result and the roll bar."""

from collections.abc import Container
from functools import lru_cache, partial

from athletics._core.check import Check, Opposed
from athletics._core.effects import by_name
from athletics._core.fields import Values, Whole, changed
from athletics._core.units import Display
from athletics._games import GAMES, SKILLS

from ..app.drawing.art import art_of
from ..app.drawing.characters import in_line, strip
from ..app.drawing.controls import chip
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h, join
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button, button_row, notice, wired
from ..app.model import Model
from ..party import openers as party_openers
from . import actions, answer_view, links, odds_view, result_view, rivals, roll_bar, unapplied_view
from .form_view import rare
from .proposal import proposal, weighed
from .state import CheckState


def draw(model: Model, frame: Frame) -> None:
    state, skill, display = CheckState.of(model), model.skill, model.display
    form, values, check = state.draft.form, state.values(), state.check()
    frame.wire(form.id, actions.enter.awaiting(state.version), "input")
    frame.fill(form, values, display)
    status = art_of(skill.game).status(values)
    told = model.game.tallies if status else ()  # The wound modifier stands for the boxes.
    frame.put(f"{form.id}-strip", _strip(check, values, display, told), status)
    frame.mark(f"{form.id}-stats", "data-sample", state.asks_for_numbers)
    tallies = tuple((name, values[name]) for name in model.game.tallies if name in skill.reads)
    frame.put(f"{form.id}-wounds", tallies and _wound_levels(skill.game, tallies, state.version))
    frame.put(f"{form.id}-more", _edit_abilities(model.character.id, skill.key))
    frame.put(f"{form.id}-effects", _effects(skill(values), state.version))
    if folded := rare(skill):
        frame.put(f"{form.id}-set", in_line(folded, changed(folded, values), display))
    frame.put("link-notice", links.link_notice(model), _tip(model, check))
    frame.put("borrowed", _borrowed(model))
    if answer := state.open_result(check):
        result_view.draw(model, frame, answer)
    else:
        logged = state.result()
        result_view.draw_none(frame, earlier=logged and result_view.earlier(model, logged, check))
    showing = answer.entry.id if answer else ""
    frame.put(f"{form.id}-due", unapplied_view.notices(model, [model.character], showing))
    said = answer and not answer.result.allowed  # The result has the refusal.
    proposed = proposal(check, state.boosts) if state.readable else None
    line = answer_view.answer(proposed, display, state.version, model.character.sample)
    frame.put("answer", not said and line)
    label = f"Begin the {skill.title.lower()}" if state.begins else None
    odds_view.draw_bar(model, frame, proposed, label, partial(actions.roll, state.version))
    if state.begins:  # Any dice are taken on their row.
        roll_bar.draw_other_roll(frame, None, None)


def draw_odds(model: Model, frame: Frame, more_tools: Child) -> None:
    """Draws the odds, and the tools below them."""
    state = CheckState.of(model)
    check, version = state.check(), state.version
    answered = bool(state.open_result(check))
    new_obstacle = button("New obstacle", actions.new_obstacle(version), glyph="reset")
    if not (proposed := state.proposed()):
        frame.put(
            "odds", h("p.panel.hint", "The odds will be back once the marked input is fixed.")
        )
        frame.put("tools", button_row(new_obstacle))
        return
    foretold = answered and not weighed(proposed)[1].tests
    frame.put(
        "odds",
        odds_view.odds_panel(proposed, model.display, True, foretold, odds_view.shows_chart(model)),
    )
    tools = button_row(
        isinstance(check, Opposed)
        and button("Rival from the party", rivals.show_rivals(version), glyph="contest"),
        # A result has its own.
        not answered and button("Copy link", links.copy_form_link(version), glyph="link"),
        button("Share", links.share_check(version), glyph="share"),
        more_tools,
        h("a.button", icon("rules"), f"{model.skill.title} rules", href=f"#rules?{check.key}"),
        new_obstacle,
    )
    frame.put("tools", tools)


def draw_advice(model: Model, frame: Frame) -> None:
    if not (proposed := CheckState.of(model).proposed()):
        frame.put("advice")
        return
    game, values, check = model.game, model.character.values, weighed(proposed)[0].check
    points = game.points_left(values, game.points_lent(values, check))
    frame.put("advice", odds_view.advice_panel(proposed, points, model.display))


def _strip(check: Check, values: Values, display: Display, told: Container[str]) -> Child:
    """Draws the stats that count here. Effects have switches of their own."""
    stats = {
        name: field
        for name, field in check.stat_fields().items()
        if check.counts(name) and field is not check.effects_field() and name not in told
    }
    # An empty list or amount is not worth its room.
    usual = [k for k, f in stats.items() if not f.rare and (values[k] or isinstance(f, Whole))]
    return strip(stats, values, display, usual)


@lru_cache(maxsize=32)
def _wound_levels(game: str, tallies: tuple[tuple[str, int], ...], version: str) -> Child:
    return join(art_of(game).wound_levels(dict(tallies), partial(actions.set_stat, version)))


@lru_cache(maxsize=32)
def _edit_abilities(who: str, key: str) -> Child:
    skill = SKILLS[key]
    has_abilities = any(field.trait for field in GAMES[skill.game].fields.values())
    label = "Abilities and effects" if has_abilities else "Effects"
    edit = button(label, party_openers.edit_abilities(who), "quiet", "plus")
    return bool(skill.effects_field()) and button_row(edit)


def _effects(check: Check, version: str) -> Child:
    """Draws a switch for each effect that bears on the check, or one for those of one name."""
    field, chips = check.effects_field(), []
    for name, effects in by_name(check.bearing_effects()).items():
        switch = wired(actions.switch_effect.awaiting(version, name), "change")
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


def _borrowed(model: Model) -> Child:
    """Offers to save the obstacle's load to the character, if theirs differs."""
    state = CheckState.of(model)
    who, obstacle, fields = model.character, state.draft.obstacle, model.skill.fields
    differing = [k for k in model.skill.borrows if obstacle.get(k, who.values[k]) != who.values[k]]
    label = f"Save as {who.name}'s " + " and ".join(fields[k].label.lower() for k in differing)
    save = actions.save_borrowed(state.version)
    return (
        bool(differing) and state.readable and button_row(button(label, save, "quiet", "download"))
    )
