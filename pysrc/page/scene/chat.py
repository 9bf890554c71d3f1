"""A scene's buttons for a table that plays by chat."""

from athletics._core.chat import call_for
from athletics._play.scenes.live import LiveScene

from ..app.actions import action
from ..app.drawing.html import Child
from ..app.model import Model
from ..check.clipboard import chat_buttons, plays_by_chat
from ..check.real_dice import ask_for_the_clipboard
from . import actions


def buttons(model: Model, live: LiveScene | None) -> Child:
    """Draws them for all who are up. In a party, each answer is pasted under its owner's name."""
    if not (live and plays_by_chat(model)):
        return None
    calls = [
        call_for(row.attempt, row.test, row.name) for row in live.round if row.attempt and row.test
    ]
    rows = [[row.id, row.version] for row in live.round if row.test]
    return chat_buttons(model, calls, paste_answer(live.id, rows))


@action
def paste_answer(model: Model, scene: str, rows: list[list[str]]) -> None:
    actions.enter.perform(model, scene, rows)
    if len(rows) == 1:  # Of several, only the GM can say whose line is on the clipboard.
        ask_for_the_clipboard(model)
