"""What a player does with a result: Karma, another card, damage, the fall, undo."""

from collections.abc import Awaitable

from athletics._core.account import account
from athletics._core.errors import InputError
from athletics._core.fields import Values
from athletics._core.play import WaitingError
from athletics._games import SKILLS
from athletics._play.attempt import Attempt
from athletics._play.turn import Turn

from ...views.html import h
from ..app import App, on
from .real_dice import as_group, ask, complete


def _turn(app: App) -> Turn:
    if not (turn := app.desk.tracker.turn() if app.view == "scene" else app.desk.turn):
        raise InputError("There is no result to act on.")
    return turn


def _revise(app: App, attempt: Attempt, label: str) -> None:
    turn = _turn(app)

    def settle(done: Attempt) -> None:
        if app.view == "scene":
            app.desk.tracker.revise(turn, done, label)
            return
        with app.desk.keeping_result():
            app.campaign.revise(turn, done, label)
        app.reveal = "result"

    complete(app, attempt, settle)


@on("reopen")
def reopen(app: App, _: str) -> None:
    app.desk.turn_open, app.reveal = True, "outcome"


@on("karma")
def spend_karma(app: App, arg: str) -> None:
    use, _, test = arg.partition(" ")
    attempt = _turn(app).attempt
    try:
        _revise(app, attempt.spend(test, use), "the Karma")
    except WaitingError as waiting:
        fresh = waiting.test
        ask(
            app,
            fresh,
            lambda typed: _revise(
                app, attempt.spend(test, use, as_group(fresh, "/".join(typed))), "the Karma"
            ),
        )


@on("keep")
def keep_card(app: App, arg: str) -> None:
    card, _, test = arg.partition(" ")
    _revise(app, _turn(app).attempt.keep(test, int(card)), "the choice of card")


@on("apply")
def apply_damage(app: App, _: str) -> None:
    turn = _turn(app)
    check = turn.attempt.check

    def apply(values: Values) -> None:
        with app.desk.keeping_result():
            app.campaign.apply_damage(turn, values.get("exposure", 0))
            # From here on the character's real wounds count, and not a link's.
            for track in ("stun", "physical"):
                app.desk.overrides.pop(track, None)
        app.close()
        app.announce(f"{turn.character.name} took {turn.harm}.")

    if not (exposure := check.exposure(turn.result)):
        apply({})
        return
    form = app.show(
        "How long were they under?",
        fields={exposure.name: exposure},
        confirm="Apply",
        done=apply,
        live=lambda: h("p", f"That is {check.harm(turn.result, form.values['exposure'])}."),
    )


@on("follow-up")
def follow_up(app: App, _: str) -> None:
    turn = _turn(app)
    if not (step := turn.attempt.check.follow_up(turn.result)):
        return
    skill = SKILLS[step.skill]

    def open_it(values: Values) -> None:
        app.desk.pick(skill)
        app.desk.new_obstacle()
        app.desk.set(values)
        app.go("check")

    if not step.asks:
        open_it(step.values)
        return
    fields = {step.asks: skill.fields[step.asks]}
    app.show(
        "How far down is it?",
        fields=fields,
        values=step.values,
        confirm="Go to the fall",
        done=open_it,
    )


@on("copy-result")
def copy_result(app: App, _: str) -> Awaitable[None]:
    turn = _turn(app)
    told = account(turn.result, app.campaign.preferences.display(), turn.character.name)
    return app.copy(told.plain(), "Result")


@on("undo")
def undo(app: App, _: str) -> None:
    if app.campaign.history:
        with app.desk.keeping_result():
            label = app.campaign.undo()
        app.say(f"Undid {label}.")
