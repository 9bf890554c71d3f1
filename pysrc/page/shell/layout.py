"""Everything that can be drawn before anything is known of the player."""

from athletics._core.game import Game
from athletics._games import GAMES, SKILLS

from ..app.drawing.html import Html, h, join
from ..app.drawing.icons import icon, skill_icon
from ..app.drawing.widgets import button, wired
from ..check import actions as check_actions
from ..check.form_view import skill_form
from ..party import actions as party_actions
from ..rules.view import rules_view
from ..settings.view import settings_view
from . import check_view, navigation
from .keys import TYPE_WORDS

TABS = {
    "party": "Party",
    "routes": "Routes",
    "log": "Log",
    "rules": "Rules",
    "settings": "Settings",
}


def shell() -> Html:
    """Draws the empty page. The build puts it into index.html; in a plain checkout, Python does."""
    return join(
        _header(),
        h(
            "main",
            h("div.stack", id="notices"),
            _play(),
            # An id that is also an address would make the browser scroll to it.
            h("div.page", id="party-view", data_view="party", hidden=True),
            h(
                "div.page",
                (h("div", id=id) for id in ("routes-head", "grid", "routes-foot")),
                id="routes-view",
                data_view="routes",
                hidden=True,
            ),
            h("div.page", id="players-view", data_view="players", hidden=True),
            h("div.page", id="card-view", data_view="card", hidden=True),
            h("div.page", id="log-view", data_view="log", hidden=True),
            h("div.page", rules_view(), data_view="rules", hidden=True),
            h("div.page", settings_view(), data_view="settings", hidden=True),
            id="main",
        ),
        _dock(),
        h("dialog", id="dialog", aria_labelledby="dialog-title"),
    )


def _header() -> Html:
    games = (h("option", game.title, value=key) for key, game in GAMES.items())
    pick_game = wired(navigation.pick_game.awaiting(), "change")
    who = h("span", "Character", id="who")
    return h(
        "header.top",
        h("h1", icon("logo"), h("span", "Foothold")),
        _words(),
        h("select", games, id="game", aria_label="Game", **pick_game),
        button(who, party_actions.show_switcher(), "who", aria_haspopup="dialog"),
    )


def _words() -> Html:
    box = h(
        "input",
        id="words-text",
        name="text",
        type="text",
        placeholder="/  climb brick 6m wet +2",
        aria_label="A check in words",
        aria_describedby="words-text-error",
        aria_keyshortcuts="/",
        autocapitalize="off",
        spellcheck="false",
    )
    error = h("p.error", id="words-text-error", role="alert")
    return h("form", box, error, id="words", autocomplete="off", **wired(TYPE_WORDS, "input"))


def _skills(game: Game) -> Html:
    links = (
        h(
            "a",
            skill_icon(s.key),
            s.title,
            href=f"#{s.key}",
            **wired(check_actions.pick_skill(s.key)),
        )
        for s in game.skills
    )
    return h("nav.skills", links, data_for=game.key, aria_label=f"{game.title} skills")


def _play() -> Html:
    return h(
        "div.play",
        map(_skills, GAMES.values()),
        h(
            "div.asking",
            h("div.stack", id="people"),
            h("div.stack", id="chat"),
            h("div.stack", id="resume"),
            h("div.stack", id="link-notice"),
            h("div", id="table-tools"),
            map(skill_form, SKILLS.values()),
            h("div.stack", id="borrowed"),
            h(
                "form.stack.tight",
                h("div", id="scene-head"),
                h("div.stack.tight", id="scene-due"),
                h("div", id="scene-picture"),
                h("ul", id="rows"),
                h("div.row.spread", id="scene-moves"),
                id="scene-view",
                data_panel="scene",
                hidden=True,
            ),
        ),
        h(
            "div.answering",
            h(
                "div.outcome",
                h("div", id="result", role="status"),
                h("div", id="next"),
                id="outcome",
            ),
            h("div.stack", id="party-odds"),
            h("div.stack", id="odds"),
        ),
        h("div.stack.options", h("div.stack", id="advice"), h("div", id="tools")),
        id="play-view",
        data_view="play",
        hidden=True,
    )


def _dock() -> Html:
    tabs = (h("a", icon(key), label, href=f"#{key}") for key, label in TABS.items())
    check = h("a", icon("check"), "Check", href="#", **wired(check_view.go_to_check()))
    return h(
        "div.dock",
        h("div", id="toast", aria_live="polite"),
        h(
            "section.bar",
            h("div", id="answer"),
            h("div.glance", id="glance"),
            h(
                "button.button.primary",
                "Roll",
                id="roll",
                type="button",
                aria_keyshortcuts="Control+Enter Meta+Enter",
            ),
            h("button.button", id="app-roll", type="button", hidden=True),
            h("button.button", id="other-roll", type="button", hidden=True),
            data_view="play",
            aria_label="Odds and roll",
            hidden=True,
        ),
        h("nav.tabs", check, tabs, aria_label="Views"),
    )
