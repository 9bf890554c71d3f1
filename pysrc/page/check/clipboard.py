"""Copies a roll's lines for a chat, and remembers what last went through the clipboard."""

import re
from collections.abc import Sequence

from athletics._core.chat import Call

from ..app.actions import Action, action
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button
from ..app.model import FeatureState, Model
from ..app.requests import Copy


class ClipboardState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.last = ""  # What was last copied, or pasted and used, on one line.


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def is_our_own(model: Model, call: Call, text: str) -> bool:
    """Whether a text is what a button copies for this test, though its numbers may have changed."""
    template = model.campaign.preferences.template(model.skill.game)
    return _wording(text) in (_wording(call.roll(template)), _wording(call.reasons()))


def _wording(text: str) -> str:
    return re.sub(r"\d+", "0", on_one_line(text))


def chat_buttons(model: Model, calls: Sequence[Call], paste: Action | None) -> Child:
    """Draws the buttons for these tests. With none they are off, so that nothing moves."""
    template = model.campaign.preferences.template(model.skill.game)
    rolls = "\n".join(call.roll(template) for call in calls)
    reasons = "\n".join(call.reasons() for call in calls)
    roll, off = "Rolls" if len(calls) > 1 else "Roll", not calls
    return h(
        "div.chat",
        button(f"Copy the {roll.lower()}", copy(rolls, roll), disabled=off),
        paste and button("Paste the answer", paste, disabled=off),
        button("Copy the reasons", copy(reasons, "Reasons"), disabled=off),
        role="group",
        aria_label="Play by chat",
    )


def plays_by_chat(model: Model) -> bool:
    return bool(model.campaign.preferences.template(model.skill.game))


@action
def copy(model: Model, text: str, what: str) -> None:
    ClipboardState.of(model).last = on_one_line(text)
    model.requests.append(Copy(text, what))
