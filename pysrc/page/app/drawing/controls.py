"""A form control for each kind of field."""

from itertools import groupby
from typing import Any

from athletics._core.fields import AMOUNTS, WHOLES, Choice, Choices, Field, Fields, Switch
from athletics._core.units import AS_WRITTEN, Unit
from athletics._core.words import signed

from ..amounts import AnyAmount, step_in, unit_choices
from ..form import texts
from .html import Child, Html, h, join


def controls(form: str, fields: Fields) -> Html:
    """Draws a control for each field, at its default. From then on they are only filled in."""
    parts: list[Child] = []
    for are_switches, run in groupby(fields.values(), lambda field: isinstance(field, Switch)):
        made = [_control(form, field) for field in run]
        parts.append(h("div.chips", made) if are_switches else made)
    return join(parts)


def _control(form: str, field: Field[Any]) -> Html:
    value = field.default
    if isinstance(field, Switch):
        box = h("input", type="checkbox", name=field.name, value="1", checked=value)
        return chip(box, field.label, field.cost, field.hint)
    if isinstance(field, Choice | Choices):
        return _options(field, value)
    return _typed(f"{form}-{field.name}", field, texts(field, value, AS_WRITTEN))


def chip(box: Html, label: str, cost: str = "", hint: str = "") -> Html:
    name = h("span.name", label, cost and (" ", h("span.cost", cost)))
    return h("label.chip", box, h("span", name, hint and (" ", h("small", hint))))


def _options(field: Choice | Choices, value: Any) -> Html:
    several = isinstance(field, Choices)
    chips = []
    for key, (label, number, hint) in field.options.items():
        checked = key in value if several else key == value
        kind = "checkbox" if several else "radio"
        box = h("input", type=kind, name=field.name, value=key, checked=checked)
        cost = f"{field.cost} {number}" if field.cost else signed(number or 0)
        chips.append(chip(box, label, cost if number else "", hint))
    wordy = field.cost or any(option.hint for option in field.options.values())
    return h(
        "fieldset", h("legend", field.label), h("div.chips.grid" if wordy else "div.chips", chips)
    )


def _typed(id: str, field: Field[Any], shown: dict[str, str]) -> Html:
    hint = field.cost or field.hint
    numeric = isinstance(field, (*WHOLES, *AMOUNTS))
    box = h(
        "input",
        id=id,
        name=field.name,
        value=shown[field.name],
        type="text",
        autocomplete="off",
        enterkeyhint="done",
        aria_describedby=f"{id}-hint {id}-error" if hint else f"{id}-error",
        **_stepping(field),
    )
    if numeric:
        box = h("div.stepper", _step(field, "Less", -1), box, _step(field, "More", 1))
    picker = None
    if isinstance(field, AMOUNTS):
        name = f"{field.name}.unit"
        units = (_unit(field, unit, shown[name]) for unit in unit_choices(field))
        picker = h(
            "select",
            units,
            name=name,
            aria_label="Unit",
            aria_describedby=f"{id}-label",
            translate="no",
        )
    label = h("label", field.label, for_=id, id=f"{id}-label")
    return h(
        "div.field" if numeric else "div.field.wide",
        h("div.caption", label, hint and h("small", hint, id=f"{id}-hint")),
        h("div.entry", box, picker),
        h("p.error", id=f"{id}-error", role="alert"),
    )


def _unit(field: AnyAmount, unit: Unit, chosen: str) -> Html:
    """Draws one choice of unit, with how far static/start.js should step in it."""
    selected = unit.symbol == chosen
    return h(
        "option", unit.symbol, value=unit.symbol, selected=selected, data_by=step_in(field, unit)
    )


def _stepping(field: Field[Any]) -> dict[str, object]:
    """The attributes with which static/start.js works a stepper, without waiting for Python."""
    if isinstance(field, WHOLES):
        # The iOS number pad has no minus, which is one reason for the steppers.
        limits = {
            "data_min": field.low,
            "data_max": field.high,
            "data_from": field.starts_from or None,
        }
        return {"inputmode": "numeric", **limits, "data_optional": field.optional}
    if isinstance(field, AMOUNTS):
        steps = {"data_min": field.low}
        return {"inputmode": "decimal", **steps, "data_optional": field.optional}
    return {}


def _step(field: Field[Any], word: str, direction: int) -> Html:
    # Out of the tab order: the arrow keys do the same in the field itself.
    return h(
        "button", type="button", title=f"{word}: {field.label}", tabindex=-1, data_step=direction
    )
