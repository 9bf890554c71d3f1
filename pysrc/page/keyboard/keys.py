"""The list of keys, and what pasting on the page does."""

from athletics._play.preferences import SINGLE_KEYS

from ..app.actions import action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import table, tickbox
from ..app.model import Model
from ..check import actions as check_actions
from ..check import chat as check_chat
from ..check.real_dice import RealDice, pasted
from ..check.state import CheckState
from ..scene.state import SceneState

_KEYS = {
    "/": "Say a check in words, such as “climb brick 6m wet +2”",
    "Enter": "After the words, the main button. After a paste, copy what goes to the chat next",
    "Esc": "Put the form back as it was",
    "Ctrl+V": "Answer the test that is waiting, with a bot's line or your dice",
    "Ctrl+Enter": "The main button, from anywhere on a form or in a scene",
    "↑ ↓": "Step the number in a box",
    "?": "This list",
}


class Keys(Dialog):
    def body(self, model: Model) -> Child:
        on = model.campaign.preferences.general()[SINGLE_KEYS.name]
        return (
            table(("Key", "Does"), ((h("kbd", key), does) for key, does in _KEYS.items())),
            h("p.hint", "On a Mac, ⌘ stands for Ctrl."),
            tickbox(SINGLE_KEYS.label, use_single_keys.awaiting(), on),
        )


@action
def show_keys(model: Model) -> None:
    model.dialog = Keys("Keys")


@action
def use_single_keys(model: Model, on: bool) -> None:
    model.campaign.preferences.change({SINGLE_KEYS.name: on})


@action
def paste(model: Model, text: str, focused_row: str) -> None:
    """Answers the test that is waiting: in the open dialog, on the form, or on a scene's row."""
    is_certain = True
    if not text.strip():
        return
    if not model.dialog and model.view == "check" and check_chat.waiting(model):
        check_actions.roll.perform(model, CheckState.of(model).version, True)
    elif not model.dialog and model.view == "scene":
        is_certain = _ask_a_row(model, text, focused_row)
    if isinstance(model.dialog, RealDice):
        pasted.perform(model, model.dialog.version, text, is_certain)
    elif not model.dialog and model.view in ("check", "scene"):
        model.tell("No test is waiting for dice.")


def _ask_a_row(model: Model, text: str, focused_row: str) -> bool:
    """Asks for the dice of the row that a line is likeliest for. Says whether that is certain."""
    from ..scene import actions, chat

    live = SceneState.of(model).live()
    if not (live and (found := chat.row_for_a_line(model, live, text, focused_row))):
        return False
    row, is_certain = found
    actions.enter.perform(model, live.id, [[row.id, row.version]], True)
    return is_certain
