"""Finds the lists of cards in a line, and the one that is its flip."""

import re
from itertools import pairwise
from typing import NamedTuple

from athletics._core.errors import InputError, quoted
from athletics._core.pasted import NEXT_WORD

# It takes any number and a joker, so that a list with one in it is refused and not cut short.
CARD = r"(?<!\w)(?<!\w')(?:(?:\d++|[JQKA])[SHDC]?|jack|queen|king|ace|joker)(?!\w|'\w)"
SEPARATOR = r"(?:[\s,;]|\band\b)++"
FLIPS = r"(?:flip(?:s|ped)?|draws?|drew)"

_CARD = re.compile(CARD, re.IGNORECASE)
_LIST = re.compile(
    rf"(?P<opens>[(\[{{]\s?)?(?P<cards>{CARD}(?:{SEPARATOR}{CARD})*+)(?P<closes>\s?[)\]}}])?",
    re.IGNORECASE,
)
_WORD_BEFORE = re.compile(r"(?<!\w)(?P<word>[^\W\d]\w*+)(?:(?P<colon> ?:\s?)| ?- ?| [(\[]?)\Z")
_LONGEST_WORD = 40
_LEADS_TO_CARDS = re.compile(rf"{FLIPS}|cards?|gets|got|hand|results?", re.IGNORECASE)
_HAS_ITS_OWN_VALUE = re.compile(
    r"\b(?:total|kept|keeps?|keeping|best|high|highest|low|lowest)(?: card)? ?[:=]?\s?\Z",
    re.IGNORECASE,
)
_SUITED = re.compile(r"(?:\d+|[JQKA])[SHDC]", re.IGNORECASE)
_SMALL_WORDS = ("a", "ad", "ah", "as")
_NUMBER_OR_WORD = re.compile(r"\d+|[Aa][dhs]?|(?i:jack|queen|king|ace|joker)")
_TIME = re.compile(r"\d+[dhs]")


class Run(NamedTuple):
    """Words in a row that could each be a card."""

    words: list[str]
    unsure_first: bool = False
    unsure_last: bool = False
    is_enclosed: bool = False

    @property
    def shows_its_ends(self) -> bool:
        """Whether a stray rank elsewhere cannot be one of its cards."""
        suited = sum(bool(_SUITED.fullmatch(word)) for word in self.words)
        return self.is_enclosed or suited > 1


def the_cards(text: str, pools: set[int], line: str) -> tuple[list[list[str]], str]:
    """Gives what the one list in a line may be, and any doubt. `line` only words a refusal."""
    runs = [run for found in _LIST.finditer(text) for run in _runs(found, pools)]
    runs = [run for run in runs if not _is_part_of_the_words(run)]
    if any(run.shows_its_ends for run in runs):
        runs = [run for run in runs if run.is_enclosed or not _is_a_stray(run)]
    if not runs:
        raise InputError(f"{quoted(line)} has no list of cards. Type cards such as QH 4s 10 A.")
    if len(runs) > 1:
        first, second = (quoted(" ".join(run.words)) for run in runs[:2])
        raise InputError(
            f"The cards could be {first} or {second}. Give one flip, or only its cards."
        )
    return _readings(runs[0], pools)


def _runs(found: re.Match[str], pools: set[int]) -> list[Run]:
    """Parts cards with no brackets at their line breaks, unless they are plainly one list."""
    text, (start, end) = found.string, found.span("cards")
    cards = list(_CARD.finditer(text, start, end))
    if found["opens"] and found["closes"]:
        words = [card[0] for card in cards]
        is_rating = found["cards"].isdigit() and _follows_a_name(text, start)  # "Athletics (4)".
        return [] if is_rating else [Run(words, is_enclosed=True)]
    rows = [[cards[0]]]
    for before, card in pairwise(cards):
        if text[before.end() : card.start()] == "\n":
            rows.append([])
        rows[-1].append(card)
    if len(rows) == len(cards) or len(cards) in pools:
        rows = [cards]
    return [_run(text, _without_small_words(row)) for row in rows]


def _without_small_words(cards: list[re.Match[str]]) -> list[re.Match[str]]:
    """Drops the `a` of `a QH`. Among cards that have capitals, an ace would have one too."""
    if not any(card[0] != card[0].lower() for card in cards):
        return cards
    return [card for card in cards if card[0] not in _SMALL_WORDS or _is_listed(card)]


def _is_listed(card: re.Match[str]) -> bool:
    """Whether a comma, a line break or the end of the text follows it, as none does an article."""
    return not card.string.startswith(" ", card.end())


def _run(text: str, cards: list[re.Match[str]]) -> Run:
    words = [card[0] for card in cards]
    return Run(
        words,
        unsure_first=_has_unsure_first(words, text, cards[0].start()),
        unsure_last=_has_unsure_last(words, text, cards[-1].end()),
    )


def _has_unsure_first(words: list[str], text: str, start: int) -> bool:
    first, *rest = words
    before = _just_before(text, start)
    if _HAS_ITS_OWN_VALUE.search(before):
        return True
    if first == str(len(rest)) and _WORD_BEFORE.search(before):  # It may count the others.
        return True
    is_loose = _follows_a_name(text, start) or _is_odd_one_out(first, rest)
    return is_loose and _may_be_no_card(first, rest)


def _has_unsure_last(words: list[str], text: str, end: int) -> bool:
    *rest, last = words
    is_name = last.isalpha() and len(last) > 2
    ends_a_label = not rest and text.startswith((":", ",") if is_name else ":", end)
    is_loose = ends_a_label or bool(NEXT_WORD.match(text, end)) or _is_odd_one_out(last, rest)
    return is_loose and _may_be_no_card(last, rest)


def _may_be_no_card(word: str, others: list[str]) -> bool:
    """Whether it could be a number, a word or a name. By itself, `5s` could also be a time."""
    return bool(_NUMBER_OR_WORD.fullmatch(word) or (not others and _TIME.fullmatch(word)))


def _is_odd_one_out(word: str, others: list[str]) -> bool:
    """Whether a word is no ace, and has no suit where all the others have."""
    is_bare = word != "A" and not _SUITED.fullmatch(word)
    return is_bare and bool(others) and all(map(_SUITED.fullmatch, others))


def _just_before(text: str, place: int) -> str:
    return text[max(0, place - _LONGEST_WORD) : place]


def _follows_a_name(text: str, place: int) -> bool:
    found = _WORD_BEFORE.search(_just_before(text, place))
    return bool(found and not found["colon"] and not _LEADS_TO_CARDS.fullmatch(found["word"]))


def _is_part_of_the_words(run: Run) -> bool:
    """Whether it is one word that belongs to the next or the last, or is a number and no rank."""
    word, *rest = run.words
    if rest or run.is_enclosed:
        return False
    is_no_rank = word.isdigit() and not 2 <= int(word) <= 10
    return is_no_rank or word in _SMALL_WORDS or run.unsure_first or run.unsure_last


def _is_a_stray(run: Run) -> bool:
    return len(run.words) == 1 and bool(_NUMBER_OR_WORD.fullmatch(run.words[0]))


def _readings(run: Run, pools: set[int]) -> tuple[list[list[str]], str]:
    """Lets the line's pool settle whether a word at either end is a card. Else notes the doubt."""
    readings, doubts = [run.words], []
    if run.unsure_first:
        doubts.append(f"The {run.words[0]} may belong to the words before it, or it may be a card.")
        readings.append(run.words[1:])
    if run.unsure_last:
        doubts.append(f"The {run.words[-1]} may belong to the words after it, or it may be a card.")
        readings += [words[:-1] for words in readings if words[:-1]]
    settled = [words for words in readings if len(words) in pools]
    return (settled, "") if len(settled) == 1 else (readings, " ".join(doubts))
