"""Finds the lists of numbers in a line, and the one that is its dice."""

import re
from typing import NamedTuple

from athletics._core.errors import InputError, quoted

_DIE = r"\d++(?:\+\d++)*+!*+(?!\w)"
_SEPARATOR = r"(?:[\s,;]|\band\b)++"
_NUMBERS = rf"(?<![\w+])(?P<numbers>{_DIE}(?:{_SEPARATOR}{_DIE})*+)"
_LIST_BEFORE = re.compile(rf"{_NUMBERS}(?P<separator>{_SEPARATOR})\Z")
_LIST_AFTER = re.compile(rf"(?P<separator>{_SEPARATOR}){_NUMBERS}")
_LIST = re.compile(rf"(?P<opens>[(\[{{]\s?)?{_NUMBERS}(?P<closes>[\s,|]*+[)\]}}])?")
_LAST_WORD = re.compile(r"(?<!\w)(?P<word>[^\W\d]\w*+)(?P<colon> ?:)? \Z")
_LEADS_TO_DICE = ("roll", "rolls", "rolled", "scores", "got")


class Neighbors(NamedTuple):
    """The list that runs up to a number, or on from it."""

    numbers: list[str]
    touches: bool  # False if more divides it from that number than divides its own numbers.
    on_same_line: bool
    is_named: bool = False  # Whether it is one number that belongs to a word, as in "Guard 2".

    @property
    def pool(self) -> int:
        """How many dice it shows. A rerolled 6 and its reroll are one."""
        return len(self.numbers) - self.numbers.count("6!")


def list_before(text: str, place: int) -> Neighbors:
    found = _LIST_BEFORE.search(text, 0, place)
    neighbors = _neighbors(found)
    if found and len(neighbors.numbers) == 1:
        return neighbors._replace(is_named=_follows_a_name(text, found.start()))
    return neighbors


def list_after(text: str, place: int) -> Neighbors:
    return _neighbors(_LIST_AFTER.match(text, place))


def _neighbors(found: re.Match[str] | None) -> Neighbors:
    if not found:
        return Neighbors([], touches=False, on_same_line=False)
    numbers, separator = re.findall(_DIE, found["numbers"]), found["separator"]
    touches = len(numbers) == 1 or _strength(separator) <= _strength(found["numbers"])
    return Neighbors(numbers, touches, on_same_line="\n" not in separator)


def _strength(text: str) -> int:
    """Ranks the strongest separator in a text: a space, a comma, a semicolon or a line break."""
    return max((rank for rank, mark in enumerate(" ,;\n") if mark in text), default=0)


def _follows_a_name(text: str, place: int, *, or_label: bool = False) -> bool:
    """Whether the word before a place, on its line, is one that does not lead to dice."""
    found = _LAST_WORD.search(text, text.rfind("\n", 0, place) + 1, place)
    if not found or found["word"] in _LEADS_TO_DICE:
        return False
    return or_label or not found["colon"]


def the_dice(text: str, pools: set[int], line: str) -> list[str]:
    """Gives the one list in what is left of a line. `line` only words a refusal."""
    enclosed, several, lone = [], [], []
    for found in _LIST.finditer(text):
        if found["opens"] and found["closes"]:
            dice = re.findall(_DIE, found["numbers"])
            if len(dice) > 1 or not _follows_a_name(text, found.start()):  # "Athletics (4)".
                enclosed.append(dice)
            continue
        for dice in _open_lists(found, pools):
            if len(dice) > 1:
                several.append(dice)
            else:
                lone.append(dice)
    # Brackets show where the dice end. Without them, a stray number may be one of the dice.
    lists = several + (enclosed or lone)
    if not lists:
        raise InputError(f"{quoted(line)} has no list of dice. Type totals such as 11 3 2, or 6+5.")
    if len(lists) > 1:
        first, second = (quoted(" ".join(dice)) for dice in lists[:2])
        raise InputError(f"The dice could be {first} or {second}. Give one roll, or only its dice.")
    return lists[0]


def _open_lists(found: re.Match[str], pools: set[int]) -> list[list[str]]:
    """Parts numbers with no brackets at their line breaks, unless they are plainly one list."""
    text, start = found.string, found.start()
    rows = [re.findall(_DIE, row) for row in re.split(r"(?<!,)\n(?!,)", found["numbers"])]
    if len(rows[0]) == 1 and _follows_a_name(text, start):
        del rows[0]
        has_label = False
    else:
        has_label = _follows_a_name(text, start, or_label=True)
    dice = [die for row in rows for die in row]
    has_words_after = re.match(r" \w", text[found.end() :])
    is_column = len(dice) == len(rows) and not (has_label or has_words_after)
    return [dice] if dice and (is_column or len(dice) in pools) else rows
