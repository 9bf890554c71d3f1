"""Drawn dice and cards."""

from athletics._core.tests import Draw
from athletics._games.sr3.dice import Roll
from athletics._games.towers.cards import NAMED_RANKS, SUITS, Flip

from .html import Html, h
from .icons import die_face, icon, suit_mark
from .widgets import test_line


def pieces(draw: Draw) -> Html:
    assert isinstance(draw, Roll | Flip)
    heading = test_line(draw.test, " ", h("b", draw.summary))
    if isinstance(draw, Flip):
        choice = draw.has_choice
        cards = h("div.cards", (_card(draw, n, choice) for n in range(len(draw.cards))))
        return h("div.draw", heading, cards, choice and h("p.hint", "Tap another card to keep it."))
    target = draw.test.target or draw.highest
    dice = [_die(total, total >= target and not draw.all_ones) for total in draw.dice]
    bought = [h("span.die.hit", icon("karma"), role="img", aria_label="Bought")] * draw.bought
    return h("div.draw", heading, (dice or bought) and h("div.dice", dice, bought))


def _die(total: int, hit: bool) -> Html:
    """A die that exploded is still one die, with one total."""
    sixes, last = divmod(total - 1, 6)
    faces = [die_face(face) for face in [6] * min(sixes, 2) + [last + 1]]
    return h(
        "span.die.hit" if hit else "span.die",
        faces,
        sixes > 0 and h("b", total),
        role="img",
        aria_label=f"{total}, counts" if hit else total,
    )


def _card(flip: Flip, n: int, choice: bool) -> Html:
    rank, suit = flip.cards[n]
    kept = n == flip.kept and len(flip.cards) > 1
    name = NAMED_RANKS.get(rank, rank) + (f" of {SUITS[suit]}" if suit else "")
    look = "playing-card" + ".red" * (suit in ("H", "D")) + ".kept" * kept
    face = h("b", rank), suit and suit_mark(suit), kept and h("small", "kept")
    if not choice:
        return h(f"span.{look}", face, role="img", aria_label=f"{name}, kept" if kept else name)
    return h(
        f"button.{look}",
        h("span", face, aria_hidden="true"),
        h("span.unseen", f"Keep the {name}"),
        type="button",
        data_act="keep",
        data_arg=f"{n} {flip.test.name}",
        aria_pressed=str(kept).lower(),
    )
