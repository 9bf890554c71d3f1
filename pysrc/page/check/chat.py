"""The form's buttons for a table that plays by chat."""

from athletics._core.chat import call_for

from ..app.actions import action
from ..app.drawing.html import Child
from ..app.model import Model
from . import actions
from .clipboard import chat_buttons, plays_by_chat
from .proposal import weighed
from .real_dice import ask_for_the_clipboard
from .state import CheckState


def buttons(model: Model) -> Child:
    if not plays_by_chat(model):
        return None
    state, calls = CheckState.of(model), []
    if not state.begins and (proposed := state.proposed()):
        attempt = weighed(proposed)[0]
        if test := attempt.awaited():
            calls.append(call_for(attempt, test, model.character.name))
    return chat_buttons(model, calls, paste_answer(state.version))


@action
def paste_answer(model: Model, version: str) -> None:
    actions.roll.perform(model, version, True)
    ask_for_the_clipboard(model)
