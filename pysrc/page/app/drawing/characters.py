"""A character in a few words: their name, their stats, and their line in a list."""

from collections.abc import Callable, Container
from typing import Any

from athletics._core.check import Harm
from athletics._core.effects import Effects, by_name
from athletics._core.fields import Field, Fields, Switch, Values
from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.party.character import Character

from ..actions import Action
from .art import art_of
from .html import Child, Html, h, join
from .icons import icon
from .widgets import button


def name_tag(character: Character, campaign: str = "") -> Html:
    name = h("span.name", character.name, translate="no")
    tag = " · ".join(filter(None, ("sample" if character.sample else "", campaign)))
    return join(name, tag and (" ", h("span.tag", tag)))


def in_line(fields: Fields, values: Values, display: Display) -> str:
    return ", ".join(f"{fields[k].label} {fields[k].show(v, display)}" for k, v in values.items())


def strip(stats: Fields, values: Values, display: Display, always: Container[str]) -> Html:
    """Draws the stats that are `always` shown, and any other that is not at its default."""
    shown = (f for name, f in stats.items() if name in always or values[name] != f.default)
    return join(_stat(field, values[field.name], display) for field in shown)


def _stat(field: Field[Any], value: Any, display: Display) -> Child:
    if isinstance(field, Switch):
        return h("span.stat", field.label), " "
    if isinstance(field, Effects):
        names = (name if own[0].on else f"{name} (off)" for name, own in by_name(value).items())
        return h("span.stat", field.short, " ", h("b", ", ".join(names))), " "
    return h("span.stat", field.short, " ", h("b", field.show(value, display))), " "


def character_button(who: Character, pick: Action, *, chosen: bool, below: Child = None) -> Html:
    game = GAMES[who.game]
    stats = " · ".join(f"{game.fields[k].short} {who.values[k]}" for k in game.main_stats)
    label = h("span", h("b", name_tag(who)), " ", h("small", stats), below)
    content = label, art_of(who.game).status(who.values), chosen and icon("tick")
    return button(content, pick, "offer", aria_current=chosen and "true")


def character_list(members: list[Character], active: str, pick: Callable[[str], Action]) -> Html:
    buttons = (character_button(who, pick(who.id), chosen=who.id == active) for who in members)
    return h("ul.roster", (h("li", each) for each in buttons))


def fate_told(who: Character, harm: Harm) -> str:
    game = GAMES[who.game]
    fate = game.fate({**who.values, **game.suffer(who.values, harm)})
    return f" ({fate})" if fate else ""
