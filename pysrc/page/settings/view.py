"""The Settings view: dice, units, house rules, backups and the app itself."""

from athletics._core.documents import LARGEST_BACKUP
from athletics._core.fields import Values
from athletics._core.game import Game
from athletics._core.rulings import ASSUMED
from athletics._core.units import Display
from athletics._core.words import counted, listed
from athletics._games import GAMES
from athletics._play.preferences import OWN_DICE, UNITS

from ..app import paste_link
from ..app.actions import Action
from ..app.drawing.controls import controls
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.widgets import button, button_row, file_picker, fold, tickbox, wired
from ..app.model import Model
from ..app.view import View
from . import actions, backups, campaigns_view, restoring, roll_command
from .state import SettingsState, new_form


def settings_view() -> Html:
    id = new_form("").id
    general = _form(
        id,
        "",
        h("h3", "Dice and units"),
        controls(id, {OWN_DICE.name: OWN_DICE}),
        h("p.hint", "The main button then asks what your own dice or cards came to."),
        controls(id, {UNITS.name: UNITS}),
        h("div.stack", id="roll-command"),
        button_row(button("Keys", Action("keyboard.keys.show_keys"), "quiet", "keys")),
    )
    return join(
        h("h2", "Settings"),
        h(
            "div.columns",
            h("div.stack", general, map(_house_rules, GAMES.values())),
            h("div.stack", _data(), h("section.panel.stack", id="groups"), _app()),
        ),
    )


def draw(model: Model, frame: Frame) -> None:
    state = SettingsState.of(model)
    for key, form in state.by_game.items():
        frame.fill(form, state.values(key), model.display)
    for key, game in GAMES.items():
        frame.put(f"guesses-{key}", _guesses(model, game))
    kept = (
        "This browser has agreed to keep your data."
        if model.device.persistent
        else "This browser has not promised to keep your data, so back it up now and then."
    )
    aside = len(model.campaign.damaged())
    frame.put("roll-command", roll_command.in_settings(model))
    frame.put("groups", campaigns_view.in_settings(model))
    frame.put(
        "data-state",
        h("p.hint", kept),
        aside > 0
        and button_row(
            button(
                f"Download {counted(aside, 'damaged record')}",
                backups.download_damaged(),
                "",
                "download",
            ),
            button("Delete for good", backups.ask_to_erase_damaged(), glyph="trash"),
        ),
    )


def _form(id: str, game: str, *body: Child) -> Html:
    enter = wired(actions.enter.awaiting(game), "input")
    return h("form.panel.stack", body, id=id, autocomplete="off", **enter)


def _house_rules(game: Game) -> Html:
    form = new_form(game.key)
    return _form(
        form.id,
        game.key,
        h("h3", f"{game.title} house rules"),
        h("p.hint", game.about_house_rules),
        controls(form.id, form.fields),
        h("div.stack", id=f"guesses-{game.key}"),
    )


def _guesses(model: Model, game: Game) -> Child:
    preferences = model.campaign.preferences
    display = preferences.display(game.key)
    boxes = [
        tickbox(text, actions.confirm_guess.awaiting(game.key, claim), claim in display.confirmed)
        for claim, text in guesses(game, preferences.house_rules(game.key), display).items()
    ]
    hint = h("p.hint", "Tick what your book confirms. Results then no longer mark it as assumed.")
    return boxes and fold("guesses", "Own the book? Confirm our guesses", hint, boxes)


def _section(title: str, *body: Child) -> Html:
    return h("section.panel.stack", h("h3", title), body)


def _data() -> Html:
    return _section(
        "Your data",
        h(
            "p",
            "Characters, routes, the log and settings are kept in this browser alone. "
            "A backup holds them all, with your private notes and whatever you have deleted.",
        ),
        button_row(
            button("Download a backup", backups.make_backup(), "primary", "download"),
            file_picker("Restore a backup", restoring.preview.awaiting(), LARGEST_BACKUP),
            button("Paste link", paste_link.paste(), glyph="link"),
        ),
        h("div.stack", id="data-state"),
        h(
            "p.hint",
            h("b", "On an iPhone or iPad, "),
            "Safari may erase a site's data after a week away. Tap Share, then Add to Home Screen, "
            "to keep it. The Home Screen app starts empty, so take a backup across.",
        ),
    )


def _app() -> Html:
    games = listed(f"for {game.credit or game.title}," for game in GAMES.values()).rstrip(",")
    # static/offline.js fills these in and does the repair, which must work without Python.
    return _section(
        "This app",
        h("p", "Version ", h("b", id="version"), ". ", h("span", id="offline-state")),
        button_row(h("button.button", "Repair the app", type="button", data_repair=True)),
        h("p.hint", "Repair downloads the app afresh, so it needs a connection. Your data stays."),
        h(
            "p.hint",
            f"Foothold is an unofficial fan tool {games}. The games belong to their owners.",
        ),
    )


def guesses(game: Game, house: Values, display: Display) -> dict[str, str]:
    """Each guess of ours that is in force, by the claim that confirms it."""
    values = {**game.base.defaults, **house}
    rulings = (ruling for skill in game.skills for ruling in skill.rulings())
    return {r.claim(values): r.note(values, display).text for r in rulings if r.kind == ASSUMED}


VIEW = View(draw)
