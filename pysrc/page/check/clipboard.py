"""Copies a roll's lines for a chat."""

import re
from collections.abc import Collection, Sequence

from athletics._core.chat import Call, takes_several

from ..app.actions import Action, action
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button
from ..app.model import Model
from ..app.requests import Copy
from .roll_bar import draw_other_roll, real_dice_label


def on_one_line(text: str) -> str:
    return " ".join(text.split())


def is_our_own(model: Model, call: Call, text: str) -> bool:
    """Whether a text is what a button copies for this test, though its numbers may have changed."""
    template = model.campaign.preferences.template(model.skill.game)
    return _wording(text) in (_wording(call.roll(template)), _wording(call.reasons()))


def _wording(text: str) -> str:
    return re.sub(r"\d+", "0", on_one_line(text))


def named_in(text: str, names: Collection[str]) -> list[str]:
    """Finds the names that a line has in full, or else those that it has the first word of."""

    def has(words: str) -> bool:
        return bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE))

    whole = [name for name in names if has(name)]
    # In "Ann Lee", "Ann" is not named too.
    whole = [name for name in whole if not any(name in other != name for other in whole)]
    return whole or [name for name in names if has(name.partition(" ")[0])]


def copy_rolls(model: Model, calls: Sequence[Call]) -> Action:
    """Copies the command for each test, or for the first if the chat takes one at a time."""
    template = model.campaign.preferences.template(model.skill.game)
    sent = to_send(model, calls)
    what = "Rolls" if len(sent) > 1 else f"{sent[0].who}'s roll" if len(calls) > 1 else "Roll"
    return copy("\n".join(call.roll(template) for call in sent), what)


def to_send(model: Model, calls: Sequence[Call]) -> Sequence[Call]:
    template = model.campaign.preferences.template(model.skill.game)
    return calls if takes_several(template) else calls[:1]


def chat_buttons(
    model: Model, calls: Sequence[Call], paste: Action | None, id: str = "", result: str = ""
) -> Child:
    """Draws the buttons for these tests. With none they are off, so that nothing moves.

    The first then copies the line of any last `result`.
    """
    reasons, off = "\n".join(call.reasons() for call in calls), not calls
    label = "Copy the rolls" if len(to_send(model, calls)) > 1 else "Copy the roll"
    first = button(label, copy_rolls(model, calls), disabled=off, id=id or None)
    if off and result:
        first = button("Copy the result", copy(result, "Result"), id=id)
    return h(
        "div.chat",
        first,
        paste and button("Paste the answer", paste, disabled=off),
        button("Copy the reasons", copy(reasons, "Reasons"), disabled=off),
        role="group",
        aria_label="Play by chat",
    )


def draw_bar(
    model: Model, frame: Frame, asked: str, buttons: tuple[Action, Action, Action]
) -> None:
    """Makes the roll bar's buttons: the chat's command, real dice, and Foothold's own."""
    in_chat, real, here = buttons
    verb = model.skill.verb
    frame.put("roll", f"{verb} in chat", asked and (" ", h("small", asked)))
    frame.wire("roll", in_chat)
    draw_other_roll(frame, real_dice_label(model), real)
    frame.mark("app-roll", "hidden", None)
    frame.put("app-roll", icon("check"), h("span.unseen", f"Let Foothold {verb.lower()}"))
    frame.wire("app-roll", here)


def plays_by_chat(model: Model) -> bool:
    return bool(model.campaign.preferences.template(model.skill.game))


@action
def copy(model: Model, text: str, what: str) -> None:
    model.requests.append(Copy(text, what))
