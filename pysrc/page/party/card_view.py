"""What a character can do as they are now, on one printable card."""

from athletics._core.check import Check, Limits, has_control
from athletics._core.fields import Values
from athletics._core.game import Game
from athletics._core.rulings import Note

from ..app import sharing
from ..app.drawing.art import art_of
from ..app.drawing.characters import strip
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.icons import skill_icon
from ..app.drawing.widgets import button, facts, notice
from ..app.drawing.workings import rulings
from ..app.model import Model
from ..app.view import View


def draw(model: Model, frame: Frame) -> None:
    game, who, display, art = model.game, model.character, model.display, art_of(model.skill.game)
    values = {**who.stats, **model.campaign.preferences.house_rules(game.key)}
    checks = [skill(values) for skill in game.skills]
    limits = {check: check.limits(display) for check in checks}
    plain = {k: field for k, field in game.base.character_fields.items() if has_control(field)}
    stats = strip(plain, values, display, game.main_stats)
    frame.put(
        "card-view",
        h(
            "div.heading",
            h("h2", "What they can do"),
            button("Print", sharing.print_view(), glyph="print"),
        ),
        h("h3", who.name),
        h("p.strip", stats, art.status(values)),
        game.fate(values)
        and notice(
            h("p", f"{art.condition(values)} {who.name} can do none of this now."), tone="bad"
        ),
        _section("Free: no roll needed", limits, rolled=False),
        _section("Limits: these take a roll", limits, rolled=True),
        _abilities(game, values),
        h("p.hint", game.about_limits),
    )


def _abilities(game: Game, values: Values) -> Child:
    rows = [
        Note(
            field.label if values[name] is True else f"{field.label} {field.show(values[name])}",
            f"{trait.at(values[name])} ({trait.source})",
        )
        for name, field in game.base.character_fields.items()
        if (trait := field.trait) and values[name]
    ]
    if effects := game.base.effects_field():
        on = (effect for effect in values[effects.name] if effect.on)
        rows += [Note(effect.name, effects.does(effect) + effects.where(effect)) for effect in on]
    return rows and (h("h3.label", "Abilities and effects"), h("section.panel", rulings(rows)))


def _section(title: str, limits: dict[Check, Limits], *, rolled: bool) -> Child:
    tiles = []
    for check, found in limits.items():
        if rows := [(limit.label, limit.value) for limit in found if limit.rolled is rolled]:
            heading = h("h4", skill_icon(check.key), " ", check.title)
            tiles.append(h("section.panel.stack.tight", heading, facts(rows, "lines")))
    return tiles and (h("h3.label", title), h("div.tiles", tiles))


VIEW = View(draw)
