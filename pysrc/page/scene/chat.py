"""A scene's buttons for a table that plays by chat."""

from athletics._core.chat import Call, call_for
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.actions import action
from ..app.drawing.frame import Frame
from ..app.model import Model
from ..check.clipboard import chat_buttons, copy_rolls, draw_bar, named_in, plays_by_chat, to_send
from ..check.real_dice import ask_for_the_clipboard
from . import actions
from .state import SceneState


def draw(model: Model, frame: Frame, live: LiveScene | None) -> None:
    """Draws them for all who are up. In a party, each answer is pasted under its owner's name."""
    if not (live and plays_by_chat(model)):
        frame.put("chat")
        return
    up = [row for row in live.round if row.test]
    calls, rows = _calls(up), [[row.id, row.version] for row in up]
    answering = rows[: len(to_send(model, calls))]
    last = None if calls else live.campaign.log.get(live.moment.last)
    result = last.brief() if last and last.tests else ""
    paste = paste_answer(live.id, answering)
    frame.put("chat", chat_buttons(model, calls, paste, "copy-next", result))
    if calls and not live.in_combat:  # There, the main button moves the clock.
        asked = str(calls[0].test).replace("against", "vs")
        if len(live.rows) > 1:
            asked = f"for {calls[0].who if len(answering) == 1 else 'all'}"
        real, here = actions.enter(live.id, rows), actions.roll_for_all(live.id, live.version)
        draw_bar(model, frame, asked, (copy_rolls(model, calls), real, here))


def _calls(rows: list[LiveRow]) -> list[Call]:
    return [call_for(row.attempt, row.test, row.name) for row in rows if row.attempt and row.test]


def copy_their_roll(model: Model, who: str) -> None:
    """Copies the command for a row's test, if it has one and the table plays by chat."""
    live = SceneState.of(model).live()
    if live and plays_by_chat(model) and (calls := _calls([live.everyone[who]])):
        copy_rolls(model, calls).perform(model)


def row_for_a_line(
    model: Model, live: LiveScene, text: str, focused: str
) -> tuple[LiveRow, bool] | None:
    """Finds the row that a pasted line answers, and says whether that is certain."""
    able = [row for row in live.movers if row.test]
    up = [row for row in live.round if row.test] or able
    names = named_in(text, [row.name for row in live.rows])
    named = [row for row in able if row.name in names]
    if found := [row for row in named or able if row.id == focused] or named:
        return found[0], len(found) == 1
    sent = to_send(model, _calls(up)) if plays_by_chat(model) else _calls(up)
    return (up[0], len(sent) == 1) if up else None


@action
def paste_answer(model: Model, scene: str, rows: list[list[str]]) -> None:
    actions.enter.perform(model, scene, rows)
    if len(rows) == 1:  # Of several, only the GM can say whose line is on the clipboard.
        ask_for_the_clipboard(model)
