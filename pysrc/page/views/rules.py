"""The Rules view: every table and ruling."""

from athletics._games import GAMES

from ..reference import Topic, topics
from .html import Html, h, join
from .icons import icon
from .widgets import button, rulings, table


def rules_view() -> Html:
    games = (
        h(
            f"div.stack.rulebook.{key}",
            h("h3", game.title),
            h("div.topics", map(_topic, topics(game))),
        )
        for key, game in GAMES.items()
    )
    return join(
        h("div.heading", h("h2", "Rules"), button("Print", "print", glyph="print")),
        h(
            "input.filter",
            id="rules-filter",
            type="search",
            placeholder="Filter: wet, armor, ace…",
            aria_label="Filter the rules",
            data_input="filter-rules",
        ),
        h("p.hint", id="rules-found", aria_live="polite"),
        games,
    )


def _topic(topic: Topic) -> Html:
    name = getattr(topic.skill, "key", "/check").partition("/")[2]
    return h(
        "section.panel.stack.topic",
        h("h4", icon(name), " ", topic.title),
        (h("p", line) for line in topic.rule),
        ((h("h5.label", title), table(columns, rows)) for title, columns, rows in topic.tables),
        rulings(topic.notes),
    )
