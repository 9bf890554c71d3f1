"""The list of keys, and what pasting on the page does."""

from athletics._core.errors import InputError
from athletics._play.preferences import SINGLE_KEYS

from ..app.actions import action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import table, tickbox
from ..app.model import Model
from ..check import actions as check_actions
from ..check import chat as check_chat
from ..check.real_dice import RealDice, focus_what_goes_out_next, pasted
from ..check.state import CheckState
from ..scene.state import SceneState

_NONE_WAITING = "No test is waiting for dice."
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
    if not text.strip():
        return
    if not model.dialog and model.view == "scene":
        _answer_a_row(model, text, focused_row)
        return
    if not model.dialog and model.view == "check":
        if not check_chat.waiting(model):
            raise InputError(_NONE_WAITING)
        check_actions.roll.perform(model, CheckState.of(model).version, True)
    if isinstance(model.dialog, RealDice):
        pasted.perform(model, model.dialog.version, text)


def _answer_a_row(model: Model, text: str, focused_row: str) -> None:
    """Gives a line to the row that it is for. If that is not certain, it waits to be confirmed."""
    from ..scene import actions, chat

    live = SceneState.of(model).live()
    if not (live and (found := chat.row_for_a_line(model, live, text, focused_row))):
        raise InputError(_NONE_WAITING)
    row, is_certain = found
    actions.enter.perform(model, live.id, [[row.id, row.version]], True)
    if isinstance(first := model.dialog, RealDice):
        pasted.perform(model, first.version, text, is_certain)
    if isinstance(second := model.dialog, RealDice) and second is not first and live.rows[1:]:
        # The next line may be someone else's, so their second test waits on their row.
        second.then(model, second.attempt)
        focus_what_goes_out_next(model, second)
        model.dialog = None
