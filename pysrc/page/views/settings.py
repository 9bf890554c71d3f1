"""House rules, units, backups and the app itself."""

from athletics._core.words import counted
from athletics._games import GAMES
from athletics._play.preferences import UNITS

from .controls import controls
from .html import Child, Html, h, join
from .widgets import button, file_picker, row

FORM = "settings-form"
_HOUSE = {
    "sr3": "Where the Denver page is silent or unclear. The first choice of each is the default.",
    "towers": "We do not have the whole rulebook, so each of these defaults is our guess.",
}


def _section(title: str, *body: Child) -> Html:
    return h("section.panel.stack", h("h3", title), body)


def settings_view() -> Html:
    house_rules = (
        _section(
            f"{game.title} house rules",
            h("p.hint", _HOUSE[key]),
            controls(FORM, game.base.house_fields, {}),
        )
        for key, game in GAMES.items()
    )
    return join(
        h("h2", "Settings"),
        h(
            "div.columns",
            h(
                "form.stack",
                _section("Units", controls(FORM, {UNITS.name: UNITS}, {})),
                house_rules,
                id=FORM,
                data_form="settings",
                autocomplete="off",
            ),
            h("div.stack", _data(), _app()),
        ),
    )


def _data() -> Html:
    return _section(
        "Your data",
        h(
            "p",
            "Characters, the log and settings are kept in this browser alone. "
            "A backup holds them all.",
        ),
        row(
            button("Download a backup", "backup", look="primary", glyph="download"),
            file_picker("Restore a backup", "restore"),
            button("Paste link", "paste", glyph="link"),
        ),
        h("div.stack", id="data-state"),
        h(
            "p.hint",
            h("b", "On an iPhone or iPad, "),
            "Safari may erase a site's data after a week away. Tap Share, then Add to Home Screen, "
            "to keep it. The Home Screen app starts empty, so take a backup across.",
        ),
    )


def data_state(persistent: bool, damaged: int) -> Html:
    kept = (
        "This browser has agreed to keep your data."
        if persistent
        else "This browser has not promised to keep your data, so back it up now and then."
    )
    label = f"Download {counted(damaged, 'damaged record')}"
    return join(h("p.hint", kept), damaged > 0 and row(button(label, "damaged", glyph="download")))


def _app() -> Html:
    # static/offline.js fills these in and does the repair, which must work without Python.
    return _section(
        "This app",
        h("p", "Version ", h("b", id="version"), ". ", h("span", id="offline-state")),
        row(h("button.button", "Repair the app", type="button", data_repair=True)),
        h("p.hint", "Repair downloads the app afresh, so it needs a connection. Your data stays."),
        h(
            "p.hint",
            "Foothold is an unofficial fan tool for Shadowrun, with the Shadowrun: Denver wiki's "
            "Athletics rules, and for 99 Towers. Both games belong to their owners.",
        ),
    )
