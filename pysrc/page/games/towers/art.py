"""Cards on the page."""

from functools import cache
from typing import Any

from athletics._core.check import Result
from athletics._core.draws import Draw, Test
from athletics._core.units import FOOT, Display
from athletics._core.words import counted
from athletics._games.towers.cards import NAMED_RANKS, RANKS, SUITS, CardTest, Flip
from athletics._games.towers.skills.jump import Jump
from athletics._play.history.checks import LoggedCheck
from page.app.drawing.art import Answer, Art, Keypad
from page.app.drawing.html import Child, Html, h, with_classes
from page.app.drawing.icons import drawing
from page.app.drawing.pictures import gap
from page.app.drawing.widgets import wired
from page.check import results

_SUITS = {
    "S": "M12 2C2 10 2 17 7 17q3 0 4-2l-2 7h6l-2-7q1 2 4 2c5 0 5-7-5-15",
    "H": "M12 22C-3 11 3 0 9.5 3.5Q11 4.5 12 7q1-2.5 2.5-3.5C21 0 27 11 12 22",
    "D": "M12 1l8.5 11L12 23 3.5 12z",
    "C": "M9 10a4.8 4.8 0 1 1 6 0 4.6 4.6 0 1 1-2 5.5l2 6.5H9l2-6.5A4.6 4.6 0 1 1 9 10",
}


class TowersArt(Art):
    def pieces(self, draw: Draw, logged: LoggedCheck) -> Child:
        assert isinstance(draw, Flip)
        cards = h("div.cards", (_card(draw, n, logged) for n in range(len(draw.cards))))
        return cards, draw.has_choice and h("p.hint", "Tap another card to keep it.")

    def picture(self, result: Result, display: Display) -> Child:
        check = result.check
        return isinstance(check, Jump) and gap(display(check.distance, FOOT), result.outcome)

    def keypad(self, test: Test[Any]) -> Keypad:
        assert isinstance(test, CardTest)
        ranks = [
            Answer(rank, f"kept={rank}", NAMED_RANKS.get(rank, rank).title()) for rank in RANKS
        ]
        which = (
            "is the lowest" if test.keeps_lowest else "do you keep" if test.count > 1 else "is it"
        )
        label = f"Or type the {counted(test.count, 'card')}" if test.count > 1 else "Or type it"
        hint = "Such as QH 4s 10. Suits are optional."
        return Keypad(label, hint, f"Which card {which}?", ranks, prompt="Real card")


@cache
def _suit_mark(suit: str) -> Html:
    return drawing("suit", _SUITS[suit])


def _card(flip: Flip, n: int, logged: LoggedCheck) -> Html:
    rank, suit = flip.cards[n]
    kept = n == flip.kept and len(flip.cards) > 1
    name = NAMED_RANKS.get(rank, rank) + (f" of {SUITS[suit]}" if suit else "")
    look = with_classes("playing-card", red=suit in ("H", "D"), kept=kept)
    face = h("b", rank), suit and _suit_mark(suit), kept and h("small", "kept")
    if not flip.has_choice:
        return h(f"span.{look}", face, role="img", aria_label=f"{name}, kept" if kept else name)
    entry, version = logged.entry.id, logged.version
    return h(
        f"button.{look}",
        h("span", face, aria_hidden="true"),
        h("span.unseen", f"Keep the {name}"),
        type="button",
        aria_pressed=str(kept).lower(),
        **wired(results.act(entry, version, "keep", flip.test.name, str(n), "choice of card")),
    )


ART = TowersArt()
