"""The smaller buttons beside the main one."""

from ..app.actions import Action
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.model import Model


def real_dice_label(model: Model, more: str = "") -> Child:
    seen = h("span.real", f"real {model.game.piece[1]}")
    return h("span.unseen", "Enter "), seen, h("span.unseen", more)


def draw_other_roll(frame: Frame, label: Child, action: Action | None) -> None:
    frame.mark("app-roll", "hidden", True)  # Only a table that plays by chat has it.
    frame.mark("other-roll", "hidden", not action)
    if action:
        frame.wire("other-roll", action)
        frame.put("other-roll", label)
