"""A skill's form, as it is drawn once. `check` fills it in."""

from athletics._core.check import Skill
from athletics._core.fields import Fields
from athletics._games import GAMES

from ..app.drawing.controls import controls
from ..app.drawing.html import Html, h, join
from ..app.drawing.icons import icon
from .draft import form_id, stat_controls


def skill_form(skill: Skill) -> Html:
    return h(
        "form.stack",
        # Until the form is first shown. The browser's autofill inspects every control at start-up.
        h("template", _contents(skill)),
        id=form_id(skill),
        data_panel=skill.key,
        data_verb=skill.verb,
        autocomplete="off",  # Or the browser saves every control at each change of address.
        aria_label=skill.title,
        hidden=True,
    )


def _contents(skill: Skill) -> Html:
    id, stats = form_id(skill), stat_controls(skill)
    usual = {name: field for name, field in skill.obstacle_fields().items() if not field.rare}
    usual |= {name: stats.pop(name) for name in skill.asks_for}
    main = GAMES[skill.game].main_stats
    first = {k: field for k, field in stats.items() if k in main or field.starts_from}
    rest = {k: field for k, field in stats.items() if k not in first}
    return join(
        h("h2.unseen", skill.title),
        h(
            "details.stats",
            h(
                "summary",
                h("span.strip", "Character stats", id=f"{id}-strip"),
                h("b.if-sample", "Type your own numbers"),
                icon("pencil"),
            ),
            h(
                "div.stack",
                h("div.stack.tight.first", controls(id, first)),
                h("div.stack.tight", id=f"{id}-wounds"),
                h(
                    "details.fold.rest",
                    h("summary", "More", h("span.unseen", " stats")),
                    h("div.stack", controls(id, rest), h("div.stack", id=f"{id}-more")),
                    open=True,
                ),
            ),
            id=f"{id}-stats",
        ),
        h("div.stack.tight", id=f"{id}-due"),
        h("div.stack", id=f"{id}-effects"),
        controls(id, usual),
        bool(rare(skill))
        and h(
            "details.fold",
            h("summary", "GM adjustments ", h("span.set", id=f"{id}-set")),
            h("div.stack", controls(id, rare(skill))),
        ),
    )


def rare(skill: Skill) -> Fields:
    return {name: field for name, field in skill.situation_fields().items() if field.rare}
