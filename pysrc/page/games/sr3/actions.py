"""Marking wounds and Karma by hand."""

from athletics._games import GAMES
from athletics._games.sr3 import karma
from athletics._play.history import edits
from page.app.actions import StaleActionError, action, repeatable
from page.app.model import Model
from page.check.state import CheckState


def boxes_after(filled: int, tapped: int) -> int:
    """A tap fills a track up to its box. Tapping the last filled box clears it."""
    return tapped - 1 if tapped == filled else tapped


@action
def tap_box(model: Model, who: str, track: str, box: int) -> None:
    runner = model.member(who)
    boxes = boxes_after(runner.values[track], box)
    more = boxes - runner.values[track]
    harm = GAMES[runner.game].tell_harm({track: abs(more)})
    label = f"{harm} to {runner.name}" if more > 0 else f"healing {runner.name}'s {harm}"
    edits.edit(model.campaign, runner, {track: boxes}, "Wound" if more > 0 else "Healing", label)


@repeatable
def spend_karma(model: Model, who: str) -> None:
    runner = model.member(who)
    if not karma.left(runner.values):
        raise StaleActionError
    spent = {"karma_spent": runner.values["karma_spent"] + 1}
    edits.edit(model.campaign, runner, spent, "Use of Karma", f"1 Karma spent by {runner.name}")
    CheckState.of(model).boosts = {}


@action
def refresh_karma(model: Model, who: str) -> None:
    runner = model.member(who)
    edits.edit(model.campaign, runner, {"karma_spent": 0}, "Refresh", f"{runner.name}'s refresh")
