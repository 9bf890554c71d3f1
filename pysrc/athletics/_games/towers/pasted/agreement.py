"""Checks what a line says about its flip against its own cards."""

from athletics._core.words import counted

from ..cards import Flip
from .line import Line


def disagreement(line: Line, flip: Flip) -> str:
    """Says how a line disagrees with its cards. Empty if it does not."""
    if other_pools := line.pools - {len(flip.cards)}:
        flipped = counted(min(other_pools), "card")
        return f"The line flipped {flipped}, but it lists {len(flip.cards)}."
    if len(line.targets) > 1:
        return f"The line gives both DTN {min(line.targets)} and DTN {max(line.targets)}."
    as_good = [card for card in flip.cards if flip.test.value(card) == flip.value]
    if others := line.kept - {name for card in as_good for name in (str(card), card.rank)}:
        return f"The line keeps {min(others)}, and this test keeps {flip.cards[flip.kept]}."
    # A bot may not know what is added to the card.
    if other_totals := line.totals - {flip.value, flip.total}:
        return f"The line's total is {min(other_totals)}, and these cards give {flip.summary}."
    return ""
