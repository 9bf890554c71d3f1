"""Rewrites the ways that a bot may spell a card as one way: `QH`."""

import re

_NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {name: str(number) for number, name in enumerate(_NUMBER_NAMES, 2)}
_RANKS |= {"jack": "J", "queen": "Q", "king": "K", "ace": "A"}
_SUITS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC")

_RANK = rf"(?P<rank>\d+|[JQKA]|{'|'.join(_RANKS)})"
_SYMBOL = "(?P<suit>[♠♥♦♣♤♡♢♧])"
_SUIT_NAME = "(?P<suit>spade|heart|diamond|club)s?"
_SPELLINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<!\w){_SYMBOL}{_RANK}\b",
        rf"\b{_RANK} ?{_SYMBOL}",
        rf"\b{_RANK} (?:of )?{_SUIT_NAME}\b",
        rf"\b{_RANK} ?:{_SUIT_NAME}:",  # Discord copies an emoji as its name.
    )
]


def with_short_cards(text: str) -> str:
    """Shortens each card that has a suit. A rank alone stays, since it may be a name."""
    text = text.replace("\ufe0e", "").replace("\ufe0f", "")
    for spelling in _SPELLINGS:
        text = spelling.sub(_shortened, text)
    return text


def as_card(word: str) -> str:
    """Gives `Q` for `queen`, and `QH` for `Qh`."""
    return _RANKS.get(word.casefold(), word.upper())


def _shortened(found: re.Match[str]) -> str:
    return f"{as_card(found['rank'])}{found['suit'][0].translate(_SUITS).upper()} "
