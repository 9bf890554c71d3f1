"""What a player does with a result: change its dice, apply its damage, or follow it up."""

from functools import partial
from typing import Any

from athletics._core.attempt import Act, Attempt
from athletics._core.check import Harm, Question
from athletics._core.play import WaitingError
from athletics._games import GAMES, SKILLS
from athletics._play.history import checks
from athletics._play.history.checks import LoggedCheck
from athletics._play.history.entry import Entry, scene_of

from ..app.actions import StaleActionError, action
from ..app.dialog import Ask
from ..app.model import Model
from ..app.requests import Reveal
from . import real_dice
from .actions import change, start_afresh
from .real_dice import RealDice, Then, complete


class Exposure(Ask):
    def __init__(self, logged: LoggedCheck, asks: Question) -> None:
        then = apply_for.awaiting(logged.entry.id)
        super().__init__(asks.title, asks.field, asks.field.default, "Apply", then)
        self.logged = logged

    @property
    def harm(self) -> Harm:
        return self.logged.attempt.check.harm(self.logged.result, self.answer)


def entry_of(model: Model, id: str) -> Entry:
    if not (entry := model.campaign.log.get(id)):
        raise StaleActionError
    return entry


def _logged(model: Model, id: str, acts: int) -> LoggedCheck:
    """As it was when the button was drawn: with so many acts."""
    logged = checks.reopen(entry_of(model, id))
    if not logged or logged.entry.undone or len(logged.attempt.acts) != acts:
        raise StaleActionError
    return logged


def _revising(logged: LoggedCheck, what: str, *, corrected: bool = False) -> Then:
    return partial(_revise, logged.entry.id, len(logged.attempt.acts), what, corrected)


def _revise(id: str, acts: int, what: str, corrected: bool, model: Model, attempt: Attempt) -> None:
    logged = _logged(model, id, acts)
    points = _points_left(model, logged.entry)
    if logged.entry.in_scene:
        from ..scene import actions as scene_actions

        scene_actions.revise(
            model, scene_of(id) or model.scene, logged, attempt, what, corrected=corrected
        )
    else:
        checks.revise(model.campaign, logged, attempt, what, corrected=corrected)
        model.requests.append(Reveal("result"))
    if corrected:
        if _points_left(model, logged.entry) > points:
            model.tell("Corrected. What was spent on the old dice is given back.")
        else:
            model.tell("Corrected.")


def _points_left(model: Model, entry: Entry) -> int:
    who = checks.roller(model.campaign, entry)
    return GAMES[who.game].points_left(who.values, entry.replay.lent if entry.replay else 0)


@action
def reopen(model: Model, entry: str) -> None:
    if not (logged := model.result()) or logged.entry.id != entry:
        raise StaleActionError
    model.result_open = True
    model.requests.append(Reveal("outcome"))


@action
def act(model: Model, entry: str, acts: int, kind: str, test: str, text: str, what: str) -> None:
    """One of the things that the game allows after a roll. `what` names it for Undo."""
    logged, done = _logged(model, entry, acts), Act(kind, test, text)
    then = _revising(logged, what)
    try:
        complete(model, logged.attempt.do(done), then)
    except WaitingError as waiting:
        model.dialog = RealDice(logged.attempt, waiting.test, then, by_keys=False, act=done)


@action
def correct(model: Model, entry: str, acts: int) -> None:
    logged = _logged(model, entry, acts)
    real_dice.correct(model, logged.attempt, 0, _revising(logged, "correction", corrected=True))


@action
def apply(model: Model, entry: str) -> None:
    found = entry_of(model, entry)
    logged = checks.reopen(found)
    if logged and not found.damage and (asks := logged.attempt.check.exposure(logged.result)):
        checks.roller(model.campaign, found)
        model.dialog = Exposure(logged, asks)
    else:
        apply_for.perform(model, entry, 0)


@action
def apply_for(model: Model, entry: str, exposure: int) -> None:
    found = entry_of(model, entry)
    if found.damage or found.undone:
        raise StaleActionError
    harm = checks.apply_damage(model.campaign, found, exposure)
    who = model.member(found.character)
    game = GAMES[who.game]
    if who.id == model.character.id:  # From here on their real wounds count, and not a link's.
        model.overrides = {k: v for k, v in model.overrides.items() if k not in game.tallies}
    on_form = model.view == "check"
    model.tell(f"{who.name} took {game.tell_harm(harm)}.", "unseen" * on_form, undo=not on_form)


@action
def follow_up(model: Model, entry: str) -> None:
    logged = checks.reopen(entry_of(model, entry))
    if not logged or not (step := logged.attempt.check.follow_up(logged.result)):
        raise StaleActionError
    model.expect(logged.entry.character, logged.attempt.check.key)
    if asks := step.asks:
        start = step.values.get(asks.field.name, asks.field.default)
        then = go_on.awaiting(logged.entry.character, step.skill, asks.field.name)
        model.dialog = Ask(asks.title, asks.field, start, asks.button, then)
    else:
        _open(model, step.skill, dict(step.values))


@action
def go_on(model: Model, who: str, skill: str, name: str, value: Any) -> None:
    model.expect(who, model.skill.key)
    _open(model, skill, {name: value})


def _open(model: Model, skill: str, values: dict[str, Any]) -> None:
    model.show(SKILLS[skill])
    start_afresh(model)
    change(model, values)
    model.go("check")
