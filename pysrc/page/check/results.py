"""What a player does with a result: change its dice, apply its damage, or follow it up."""

from functools import partial
from typing import Any

from athletics._core.attempt import Act, Attempt
from athletics._core.check import Harm, Question
from athletics._core.play import WaitingError
from athletics._games import GAMES, SKILLS
from athletics._play.history import checks, unapplied
from athletics._play.history.checks import LoggedCheck
from athletics._play.history.entry import Entry

from ..app.actions import StaleActionError, action, still_there, unchanged
from ..app.dialog import Ask
from ..app.drawing.characters import fate_told
from ..app.drawing.html import Child, h
from ..app.model import Model
from ..app.requests import Copy, Reveal
from ..app.sharing import page_address
from . import real_dice
from .actions import begin_activity, change, start_afresh
from .links import copy_check
from .real_dice import RealDice, Then, complete
from .state import CheckState, form_version, open_form


class Exposure(Ask):
    def __init__(self, logged: LoggedCheck, asks: Question) -> None:
        then = apply_for.awaiting(logged.entry.id)
        super().__init__(
            asks.title, asks.field, logged.exposure or asks.field.default, "Apply", then
        )
        self.logged = logged

    @property
    def harm(self) -> Harm:
        return self.logged.attempt.check.harm(self.logged.result, self.answer)

    def body(self, model: Model) -> Child:
        if not (who := model.campaign.party.get(self.logged.entry.character)):
            return None
        return h("p", f"That is {GAMES[who.game].tell_harm(self.harm)}{fate_told(who, self.harm)}.")


def entry_of(model: Model, id: str) -> Entry:
    return still_there(model.campaign.log.get(id))


def _logged(model: Model, id: str, version: str) -> LoggedCheck:
    """The result that a button was drawn for, unless it has been changed or undone since."""
    entry = entry_of(model, id)
    return unchanged(None if entry.undone else checks.reopen(entry), version)


def _revising(logged: LoggedCheck, what: str, *, corrected: bool = False) -> Then:
    return partial(_revise, logged.entry.id, logged.version, what, corrected)


def _revise(
    id: str, version: str, what: str, corrected: bool, model: Model, attempt: Attempt
) -> None:
    logged = _logged(model, id, version)
    points = _points_left(model, logged.entry)
    if logged.entry.in_scene:
        from athletics._play.scenes import revising

        revising.revise(model.campaign, logged, attempt, what, corrected=corrected)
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
def reopen(model: Model, version: str) -> None:
    open_form(model, version).result_open = True
    model.requests.append(Reveal("outcome"))


@action
def act(model: Model, entry: str, version: str, kind: str, test: str, text: str, what: str) -> None:
    """Does something that the game allows after a roll. `what` names it for Undo."""
    logged, done = _logged(model, entry, version), Act(kind, test, text)
    then = _revising(logged, what)
    whose = "" if logged.entry.character == model.character.id else logged.entry.account.who
    try:
        complete(model, logged.attempt.do(done), then, whose=whose)
    except WaitingError as waiting:
        model.dialog = RealDice(
            logged.attempt, waiting.test, then, by_keys=False, act=done, whose=whose
        )


@action
def correct(model: Model, entry: str, version: str) -> None:
    logged = _logged(model, entry, version)
    real_dice.correct(model, logged.attempt, 0, _revising(logged, "correction", corrected=True))


@action
def apply(model: Model, entry: str) -> None:
    found = entry_of(model, entry)
    logged = checks.reopen(found)
    if logged and not found.damage and (asks := logged.exposure_question()):
        checks.roller(model.campaign, found)
        model.dialog = Exposure(logged, asks)
    else:
        apply_for.perform(model, entry, 0)


@action
def apply_for(model: Model, entry: str, exposure: int) -> None:
    found = entry_of(model, entry)
    if found.damage or found.undone:
        raise StaleActionError
    state = CheckState.of(model)
    shown = state.open_result(state.check()) if model.view == "check" else None
    state.kept_open = shown.entry.id if shown else ""
    harm = checks.apply_damage(model.campaign, found, exposure)
    who = model.member(found.character)
    game = GAMES[who.game]
    if who.id == model.character.id:  # From here on their real wounds count, and not a link's.
        model.drop_overrides(game.tallies)
    told = f"{who.name} took {game.tell_harm(harm)}."
    if state.kept_open == entry:  # The result shows it, and has an Undo of its own.
        model.tell(told, "unseen")
    else:
        model.tell(told, undo=True)


@action
def dismiss(model: Model, entries: list[str]) -> None:
    for entry in model.campaign.log.entries(entries):
        unapplied.dismiss(model.campaign, entry)
    model.tell(f"Dismissed. {'They' if entries[1:] else 'It'} can still be applied from the Log.")


@action
def follow_up(model: Model, entry: str) -> None:
    logged = still_there(checks.reopen(entry_of(model, entry)))
    step = still_there(logged.attempt.check.follow_up(logged.result))
    state = open_form(model, form_version(logged.entry.character, logged.attempt.check.key))
    if asks := step.asks:
        start = step.values.get(asks.field.name, asks.field.default)
        then = go_on.awaiting(state.version, step.skill, asks.field.name)
        model.dialog = Ask(asks.title, asks.field, start, asks.button, then)
    else:
        _open(model, step.skill, dict(step.values))


@action
def go_on(model: Model, version: str, skill: str, name: str, value: Any) -> None:
    open_form(model, version)
    _open(model, skill, {name: value})


def _open(model: Model, skill: str, values: dict[str, Any]) -> None:
    CheckState.of(model).show(SKILLS[skill])
    start_afresh(model)
    change(model, values)
    if CheckState.of(model).begins:
        begin_activity(model)
    else:
        model.go("check")


@action
def copy_link(model: Model, entry: str) -> None:
    """Copies the link that an entry was rolled with."""
    found = entry_of(model, entry)
    if found.replay and found.replay.boosts and (logged := checks.reopen(found)):
        copy_check(model, logged.attempt.check, logged.attempt.boosts)
    else:
        model.requests.append(Copy(page_address(model, found.link), "Link"))


@action
def copy_line(model: Model, entry: str) -> None:
    model.requests.append(Copy(entry_of(model, entry).brief(), "Result"))


@action
def copy_account(model: Model, entry: str) -> None:
    model.requests.append(Copy(entry_of(model, entry).account.plain(), "Details"))
