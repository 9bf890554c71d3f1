"""A skill's form, and the parts of it that change as it is filled in."""

from typing import Any

from athletics._core.check import Check, Skill
from athletics._core.fields import Field, Fields, Switch, Values, changed
from athletics._core.units import Display
from athletics._games.sr3.character import Runner

from ..desk import form_id
from .controls import controls
from .html import Child, Html, h, join
from .icons import icon
from .widgets import button, notice, row

MAIN_STATS = ("body", "quickness", "strength", "athletics", "rank", "aspect")


def skill_form(skill: Skill) -> Html:
    id, own = form_id(skill), skill.situation_fields()
    stats = dict(skill.stat_fields())
    usual = {name: stats.pop(name) for name in skill.on_form}
    usual |= {name: field for name, field in own.items() if not field.rare}
    return h(
        "form.stack",
        h("h2.unseen", skill.title),
        h(
            "details.stats",
            h("summary", h("span.strip", "Character stats", id=f"{id}-strip"), icon("pencil")),
            h("div.stack", controls(id, stats, {})),
        ),
        controls(id, usual, {}),
        bool(rare(skill))
        and h(
            "details.fold",
            h("summary", "GM adjustments ", h("span.set", id=f"{id}-set")),
            h("div.stack", controls(id, rare(skill), {})),
        ),
        id=id,
        data_panel=skill.key,
        data_verb=skill.verb,
        data_form="check",
        autocomplete="off",  # Or the browser saves every control at each change of address.
        aria_label=skill.title,
        hidden=True,
    )


def rare(skill: Skill) -> Fields:
    return {name: field for name, field in skill.situation_fields().items() if field.rare}


def strip(stats: Fields, values: Values, say: Display) -> Html:
    """The main stats, and any other that is not at its default."""
    chips = [
        _stat(field, values[name], say)
        for name, field in stats.items()
        if name in MAIN_STATS or values[name] != field.default
    ]
    return join(chips, wound_chip(Runner(values)) if "stun" in stats else None)


def _stat(field: Field[Any], value: Any, say: Display) -> Child:
    if isinstance(field, Switch):
        return h("span.stat", field.label), " "
    return h("span.stat", field.short, " ", h("b", field.show(value, say))), " "


def wound_chip(runner: Runner) -> Html:
    penalty = runner.wound_penalty
    if not (penalty or runner.unconscious):
        return Html()
    state = "Dead" if runner.dead else "Unconscious" if runner.unconscious else f"+{penalty} TN"
    return h("span.stat.hurt", icon("wound"), h("span.unseen", "Wounds: "), state)


def settings_in_line(fields: Fields, values: Values, say: Display) -> str:
    return ", ".join(f"{fields[k].label} {fields[k].show(v, say)}" for k, v in values.items())


def adjustments(check: Check, say: Display) -> Html:
    """What is set inside the folded section."""
    fields = rare(type(check))
    return join(settings_in_line(fields, changed(fields, check.values), say))


def link_notice(
    skill: Skill, overrides: Values, errors: list[str], name: str, say: Display
) -> Html:
    return join(
        errors
        and notice(
            h("p", h("b", "This link has a mistake. "), " ".join(errors), role="alert"),
            row(button("Carry on without it", "dismiss-link")),
            tone="bad",
        ),
        bool(overrides)
        and notice(
            h("p", h("b", "The link sets "), settings_in_line(skill.fields, overrides, say), "."),
            row(
                button("Drop these", "drop-overrides"),
                button(
                    f"Save to {name}"
                    if overrides.keys() & skill.character_fields
                    else "Save these",
                    "save-overrides",
                ),
            ),
        ),
    )
