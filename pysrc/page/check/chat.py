"""The form's buttons for a table that plays by chat."""

from functools import partial

from athletics._core.chat import Call, call_for
from athletics._core.check import waived

from ..app.actions import Action, action
from ..app.drawing.frame import Frame
from ..app.model import Model
from . import actions
from .clipboard import chat_buttons, copy_rolls, draw_bar, plays_by_chat
from .proposal import proposal, weighed
from .real_dice import ask_for_the_clipboard
from .state import CheckState, open_form


def draw(model: Model, frame: Frame) -> None:
    if not plays_by_chat(model):
        frame.put("chat")
        return
    state, calls = CheckState.of(model), waiting(model)
    frame.put("chat", chat_buttons(model, calls, paste_answer(state.version)))
    if calls:
        roll = partial(actions.roll, state.version)
        asked = "anyway" if state.check().refused else str(calls[0].test).replace("against", "vs")
        buttons = roll_in_chat(state.version), roll(True, True), roll(False, False)
        draw_bar(model, frame, asked, buttons)


def waiting(model: Model) -> list[Call]:
    """The form's first test, if it has one that can be rolled now."""
    state = CheckState.of(model)
    if state.begins or not state.readable:
        return []
    attempt = weighed(proposal(waived(state.check(), model.display), state.boosts))[0]
    test = attempt.awaited()
    return [call_for(attempt, test, model.character.name)] if test else []


def main_action(model: Model) -> Action:
    """What the form's main button does."""
    version, calls = CheckState.of(model).version, waiting(model)
    if calls and plays_by_chat(model):
        return roll_in_chat(version)
    return actions.roll(version, bool(calls) and model.campaign.preferences.own_dice, False)


@action
def roll_in_chat(model: Model, version: str) -> None:
    open_form(model, version).remember()
    if calls := waiting(model):
        copy_rolls(model, calls).perform(model)


@action
def paste_answer(model: Model, version: str) -> None:
    actions.roll.perform(model, version, True)
    ask_for_the_clipboard(model)
