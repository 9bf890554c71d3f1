"""The dialog that asks for real dice or cards."""

from athletics._play.preferences import OWN_DICE

from ..app.dialog import FORM
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, offer, tickbox
from ..app.model import Model
from ..settings import actions as settings_actions
from . import real_dice
from .real_dice import FACES, RealDice

_BOX = f"{FORM}-{FACES.name}"


def box(dialog: RealDice) -> Child:
    test, attempt, serial = dialog.test, dialog.attempt, dialog.serial
    keypad = art_of(attempt.check.game).keypad(test)
    was = dialog.recounted
    answers = [
        button(label, real_dice.answer(serial, group), aria_label=spoken)
        for label, group, spoken, _ in keypad.answers
        if dialog.takes(group)
    ]
    keys = [button(k, real_dice.press(serial, key)) for k, key in (keypad.keys or {}).items()]
    return (
        h(
            "p",
            f"The target has changed, so count the same dice again. They gave {was}. "
            if was
            else None,
            h("b", test.name),
            f": {test}.",
        ),
        answers and h("fieldset", h("legend", keypad.question), h("div.answers", answers)),
        h(
            "div.field.wide",
            h(
                "div.caption",
                h("label", keypad.label, for_=_BOX),
                h("small", keypad.hint, id=f"{_BOX}-hint"),
            ),
            h(
                "div.entry.keyed",
                h(
                    "input",
                    id=_BOX,
                    name=FACES.name,
                    type="text",
                    inputmode="numeric" if keys else None,
                    autocapitalize="off",
                    spellcheck="false",
                    autofocus=dialog.by_keys or not answers,
                    aria_describedby=f"{_BOX}-hint dialog-note",
                ),
                keys,
            ),
        ),
    )


def body(model: Model, dialog: RealDice) -> Child:
    draw, acts = dialog.preview(), dialog.attempt.acts
    others = {n: test for n, test in dialog.attempt.typed_groups().items() if n != dialog.index}
    own = model.campaign.preferences.own_dice
    return (
        # The line keeps its height, so that the buttons do not move while dice are typed.
        h("p.reading", ("Reads as ", h("b", str(draw))) if draw else None),
        h("p.caution", draw.remark) if draw and draw.remark else None,
        (
            offer(
                f"Correct {test.name}:",
                str(test.read(acts[n].text)),
                real_dice.correct_other(dialog.serial, n),
                "pencil",
            )
            for n, test in others.items()
        ),
        not acts
        and tickbox(f"{OWN_DICE.label}: always ask", settings_actions.roll_my_own.awaiting(), own),
    )
