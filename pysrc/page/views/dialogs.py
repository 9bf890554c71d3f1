"""The frame of the one dialog, and the simple things shown in it."""

from typing import Any

from athletics._core.tests import Test
from athletics._core.words import counted
from athletics._games.sr3.dice import LOWEST_TARGET, DiceTest

from .html import Child, Html, h, join
from .widgets import button, row, submit

_MOST_BUTTONS = 8


def frame(title: str, body: Child, confirm: str) -> Html:
    close = button(h("span.unseen", "Close"), "close", look="quiet", glyph="close")
    return h(
        "form",
        h("div.heading", h("h2", title, id="sheet-title", tabindex=-1), close),
        h("div.stack.scrolling", body, h("div.stack", id="sheet-live"), tabindex=0),
        h(
            "div.closing",
            h("div", id="sheet-note", role="alert"),
            confirm and row(button("Cancel", "close"), submit(confirm)),
        ),
        id="sheet-form",
        data_form="sheet",
    )


def text_box(label: str, hint: str, **more: object) -> Html:
    """Free text, which the dialog's own handler reads."""
    return h(
        "div.field.wide",
        h("div.caption", h("label", label, for_="sheet-text"), h("small", hint, id="sheet-hint")),
        h(
            "input",
            id="sheet-text",
            type="text",
            autocomplete="off",
            autocapitalize="off",
            spellcheck="false",
            aria_describedby="sheet-hint sheet-note",
            **more,
        ),
    )


def real_dice(test: Test[Any], *, recount: bool) -> Html:
    again = recount and "The target has changed, so count the same dice again. "
    lead = h("p", again, h("b", test.name), f": {test}.")
    if not isinstance(test, DiceTest):
        hint = "Such as QH 4s 10. Suits are optional."
        return join(lead, text_box(f"Your {counted(test.count, 'card')}", hint, autofocus=True))
    if test.target is None:
        return join(
            lead, text_box("Your dice", "Such as 11 3 2, or just the highest", autofocus=True)
        )
    # Only a 1 misses TN 2, so there no successes is all ones.
    counts = range(test.target == LOWEST_TARGET, min(test.count, _MOST_BUTTONS) + 1)
    return join(
        lead,
        h(
            "fieldset",
            h("legend", "How many successes?"),
            row(
                (
                    button(n, "dice", f"hits={n}", aria_label=counted(n, "success", "successes"))
                    for n in counts
                ),
                button("All ones", "dice", "ones"),
            ),
        ),
        text_box("Or your dice", "Such as 11 3 2. A 6 and then a 5 is 6+5, or 11."),
    )


def copy_by_hand(text: str) -> Html:
    return join(
        h("label", "This browser would not copy it. Select the text and copy it.", for_="by-hand"),
        h("textarea", text, id="by-hand", rows=8, readonly=True, autofocus=True),
    )


def share(address: str, modules: list[list[bool]], about: str, *, can_share: bool) -> Html:
    size = len(modules)
    dark = "".join(
        f"M{x} {y}h1v1h-1z" for y, line in enumerate(modules) for x, on in enumerate(line) if on
    )
    code = h(
        "svg.qr",
        h("rect", width=size, height=size, fill="#fff"),
        h("path", d=dark, fill="#000"),
        viewBox=f"0 0 {size} {size}",
        shape_rendering="crispEdges",
        role="img",
        aria_label="QR code of the link",
    )
    return join(
        code,
        h("p.hint", about),
        row(
            can_share and button("Send", "send", address, "primary", "upload"),
            button("Copy this link", "copy", address, glyph="link"),
        ),
    )
