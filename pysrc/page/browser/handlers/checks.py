"""Filling in a check, and making it."""

from pyscript import window

from athletics._play.attempt import Attempt

from .. import dom
from ..app import App, on
from . import scenes
from .real_dice import complete


@on("check:input")
def edit(app: App, control: dom.Element) -> None:
    app.desk.enter(*dom.read_control(control))


def roll(app: App, *, typed: bool = False) -> None:
    desk, character = app.desk, app.desk.character
    if desk.form.mistakes:
        dom.focus_mistake(desk.form)
    elif desk.link_errors:
        app.reveal = "link-notice"
    else:

        def record(attempt: Attempt) -> None:
            desk.show(app.campaign.record(character, attempt))
            app.reveal = "outcome"

        complete(app, desk.attempt(desk.check(), typed=typed), record)


@on("roll")
def main_button(app: App, _: str, *, typed: bool = False) -> None:
    """Handled as a click, since a real submission makes the browser scan the form for autofill."""
    app.played = True
    (scenes.next_step if app.view == "scene" else roll)(app, typed=typed)


@on("type")
def type_dice(app: App, _: str) -> None:
    main_button(app, "", typed=True)


@on("see-odds")
def see_odds(app: App, _: str) -> None:
    dom.element("odds").scrollIntoView(block="start")


@on("advice")
def take_advice(app: App, index: str) -> None:
    for advice in app.prospects.advice[int(index) :][:1]:
        app.desk.set(advice.values)
        app.desk.karma_dice = advice.karma_dice
        app.say(f"Done: {advice.label[0].lower()}{advice.label[1:]}.")


@on("karma-die")
def add_karma_die(app: App, index: str) -> None:
    for offer in app.prospects.karma_offers[int(index) :][:1]:
        app.desk.karma_dice = offer.karma_dice


@on("no-karma-dice")
def clear_karma_dice(app: App, _: str) -> None:
    app.desk.karma_dice = {}


@on("new-obstacle")
def new_obstacle(app: App, _: str) -> None:
    app.desk.new_obstacle()
    window.scrollTo(0, 0)


@on("dismiss-link")
def dismiss_link_errors(app: App, _: str) -> None:
    app.desk.link_errors = []


@on("drop-overrides")
def drop_overrides(app: App, _: str) -> None:
    app.desk.overrides = {}


@on("save-overrides")
def save_overrides(app: App, _: str) -> None:
    app.desk.save_overrides()
    app.say("Saved.")
