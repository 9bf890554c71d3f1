"""The Rules view: every table and ruling in force."""

import re
from collections.abc import Iterable

from athletics._core.game import Game
from athletics._core.words import counted
from athletics._games import GAMES, SKILLS

from ..app import sharing
from ..app.actions import action
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.icons import skill_icon
from ..app.drawing.widgets import button, fold, table, wired
from ..app.model import Model
from ..app.search import word_patterns
from ..app.view import View
from .reference import Topic, topics
from .state import RulesState

Patterns = list[re.Pattern[str]]


def rules_view() -> Html:
    """Draws the view with the default rules, so that it can be read before Python starts."""
    return join(
        h("div.heading", h("h2", "Rules"), button("Print", sharing.print_view(), glyph="print")),
        h(
            "input.filter",
            id="rules-filter",
            type="search",
            placeholder="Filter by word or number",
            aria_label="Filter the rules",
            **wired(filter_rules.awaiting(), "input"),
        ),
        h("p.hint", id="rules-found", aria_live="polite"),
        h(
            "div.stack",
            (_rulebook(game, topics(game), []) for game in GAMES.values()),
            id="rulebooks",
        ),
    )


def draw(model: Model, frame: Frame) -> None:
    state, preferences = RulesState.of(model), model.campaign.preferences
    patterns, first = word_patterns(state.words), state.first
    found = {}
    leading = SKILLS.get(first, model.skill).game
    for game in sorted(GAMES.values(), key=lambda game: game.key != leading):
        every = topics(game, preferences.house_rules(game.key), preferences.display(game.key))
        wanted = (t for t in every if t.is_for(first) or _matches(patterns, game, t))
        found[game] = sorted(wanted, key=lambda t: (not t.is_for(first), -_in_title(patterns, t)))
    books = (_rulebook(game, own, patterns, first) for game, own in found.items() if own)
    frame.put("rulebooks", books)
    count = sum(map(len, found.values()))
    frame.put("rules-found", bool(patterns) and f"{counted(count, 'topic')} found.")


def _matches(patterns: Patterns, game: Game, topic: Topic) -> bool:
    text = "\n".join((game.title, *topic.texts())) if patterns else ""
    return all(pattern.search(text) for pattern in patterns)


def _in_title(patterns: Patterns, topic: Topic) -> int:
    """Counts the words of a search that name a topic."""
    return sum(bool(pattern.search(f"{topic.title} {topic.other_words}")) for pattern in patterns)


def _rulebook(game: Game, found: Iterable[Topic], patterns: Patterns, first: str = "") -> Html:
    any_word = re.compile(f"({'|'.join(p.pattern for p in patterns)})", re.IGNORECASE)

    def marked(text: str) -> Child:
        parts = any_word.split(text) if patterns else [text]
        return [h("mark", part) if n % 2 else part for n, part in enumerate(parts)]

    def section(topic: Topic) -> Html:
        notes = [h("li", h("b", marked(kind), ": "), marked(text)) for kind, text in topic.notes]
        tables = [
            (
                h("h5.label", marked(title)),
                table(list(map(marked, columns)), (map(marked, cells) for cells in rows)),
            )
            for title, columns, rows in topic.tables
        ]
        text = [h("p", marked(line)) for line in topic.rule], notes and h("ul.notes", notes)
        shown, folded = (None, (tables, text)) if topic.is_long else (tables, text)
        is_open = bool(patterns) or topic.is_for(first)
        return h(
            "section.panel.stack.topic",
            h("h4", skill_icon(topic.skill), " ", marked(topic.title)),
            shown,
            folded if is_open else fold(f"{game.key} {topic.title}", "The rule in full", folded),
        )

    return h(
        "div.stack.rulebook", h("h3", marked(game.title)), h("div.topics", map(section, found))
    )


@action
def filter_rules(model: Model, words: str) -> None:
    state = RulesState.of(model)
    state.words, state.first = words, ""


VIEW = View(draw)
