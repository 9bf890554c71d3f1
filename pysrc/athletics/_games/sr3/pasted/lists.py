"""Finds the lists of numbers in a line, and the one that is its dice."""

import re
from typing import NamedTuple

from athletics._core.errors import InputError, quoted
from athletics._core.pasted import NEXT_WORD

_DIE = r"\d++(?:\+\d++)*+!*+(?!\w|/\d)"
_SEPARATOR = r"(?:[\s,;]|\band\b)++"
_NUMBERS = rf"(?<![\w+])(?P<numbers>{_DIE}(?:{_SEPARATOR}{_DIE})*+)"
_LIST_BEFORE = re.compile(rf"{_NUMBERS}(?P<separator>{_SEPARATOR})\Z")
_LIST_AFTER = re.compile(rf"(?P<separator>{_SEPARATOR}){_NUMBERS}")
_LIST = re.compile(rf"(?P<opens>[(\[{{]\s?)?{_NUMBERS}(?P<closes>[\s,|]*+[)\]}}])?")
_LAST_WORD = re.compile(r"(?<!\w)(?P<word>[^\W\d]\w*+)(?:(?P<colon> ?:)? | [-+] |-)\Z")
_LEADS_TO_DICE = ("roll", "rolls", "rolled", "scores", "scored", "gets", "got", "result", "results")


class Dice(NamedTuple):
    """A list that may be a line's dice."""

    numbers: list[str]
    doubt: str = ""  # Why its first or last number may be no die.
    others: tuple[list[str], ...] = ()  # What the dice would be then.


class Neighbors(NamedTuple):
    """The list that runs up to a number, or on from it."""

    numbers: list[str]
    touches: bool  # False if more divides it from that number than divides its own numbers.
    on_same_line: bool
    is_named: bool = False  # Whether it is one number that belongs to a word, as in "Guard 2".

    @property
    def pool(self) -> int:
        return _pool_of(self.numbers)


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


def the_dice(text: str, pools: set[int], line: str) -> Dice:
    """Gives the one list in what is left of a line. `line` only words a refusal."""
    enclosed, several, lone = [], [], []
    for found in _LIST.finditer(text):
        if found["opens"] and found["closes"]:
            numbers = re.findall(_DIE, found["numbers"])
            is_rating = found["numbers"].isdigit() and _follows_a_name(text, found.start())
            if not is_rating:  # "Athletics (4)".
                enclosed.append(Dice(numbers))
            continue
        for dice in _open_lists(found, pools):
            if len(dice.numbers) > 1:
                several.append(dice)
            else:
                lone.append(dice)
    # Brackets show where the dice end. Without them, a stray number may be one of the dice.
    lists = several + (enclosed or lone)
    if not lists:
        raise InputError(f"{quoted(line)} has no list of dice. Type totals such as 11 3 2, or 6+5.")
    if len(lists) > 1:
        first, second = (quoted(" ".join(dice.numbers)) for dice in lists[:2])
        raise InputError(f"The dice could be {first} or {second}. Give one roll, or only its dice.")
    return lists[0]._replace(numbers=_terms_of_a_sum(lists[0].numbers, pools))


def _terms_of_a_sum(numbers: list[str], pools: set[int]) -> list[str]:
    """Parts a list that is one sum, such as `11+3+2`, into its dice. Any other stays as it is."""
    terms = numbers[0].split("+")
    if len(numbers) > 1 or len(terms) == 1:
        return numbers
    if len(terms) in pools:
        return terms
    if all(int(term) % 6 == 0 for term in terms[:-1]):  # One die, with its rerolls.
        return numbers
    if pools:
        return terms
    raise InputError(
        f"{quoted(numbers[0])} is a sum, and the line does not say how many of its terms are dice. "
        "Type totals such as 11 3 2."
    )


def _open_lists(found: re.Match[str], pools: set[int]) -> list[Dice]:
    """Parts numbers with no brackets at their line breaks, unless they are plainly one list."""
    text, start = found.string, found.start()
    numbers = found["numbers"]
    after_name = _follows_a_name(text, start)
    has_label = _follows_a_name(text, start, or_label=True)
    if after_name and _stands_apart(found, pools):
        numbers = re.sub(rf"\A{_DIE}(?:{_SEPARATOR})?", "", numbers)
        after_name = has_label = False
    if not numbers:
        return []
    rows = [re.findall(_DIE, row) for row in re.split(r"(?<!,)\n(?!,)", numbers)]
    dice = [die for row in rows for die in row]
    has_words_after = re.match(r" \w", text[found.end() :])
    is_column = len(dice) == len(rows) and not (has_label or has_words_after)
    if len(rows) > 1 and not (is_column or len(dice) in pools):
        return [Dice(row) for row in rows]
    before_word = bool(NEXT_WORD.match(text, found.end("numbers")))
    return [_with_sure_ends(dice, pools, after_name=after_name, before_word=before_word)]


def _stands_apart(found: re.Match[str], pools: set[int]) -> bool:
    """Whether the first number of a list is alone, or parted from the rest as they are not."""
    first = re.findall(_DIE, found["numbers"])[0]
    rest = list_after(found.string, found.start("numbers") + len(first))
    if not rest.numbers:
        is_sum_of_pool = "+" in first and len(first.split("+")) in pools
        return not is_sum_of_pool
    if not rest.on_same_line and not found["numbers"].startswith(f"{first},"):
        return True
    return not rest.touches and rest.pool + 1 not in pools


def _with_sure_ends(
    numbers: list[str], pools: set[int], *, after_name: bool, before_word: bool
) -> Dice:
    """Lets the line's pool settle whether a number at either end is a die. Else notes the doubt."""
    first, last = numbers[0], numbers[-1]
    doubts, others = [], []
    if after_name and first.isdigit():
        doubts.append(f"The {first} may be part of the name before it, or it may be a die.")
        others.append(numbers[1:])
    if before_word and last.isdigit():
        doubts.append(f"The {last} may belong to the word after it, or it may be a die.")
        others += [each[:-1] for each in (numbers, *others)]
    if _pool_of(numbers) in pools or (pools and "6" in numbers):  # One more may be a reroll.
        return Dice(numbers)
    settled = [each for each in others if each and _pool_of(each) in pools]
    if len(settled) == 1:
        return Dice(settled[0])
    return Dice(numbers, " ".join(doubts), tuple(filter(None, others)))


def _pool_of(numbers: list[str]) -> int:
    """Counts dice. A rerolled 6 and its reroll are one."""
    return len(numbers) - numbers.count("6!")
