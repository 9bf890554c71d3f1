"""A flip: turn some cards from a fresh deck, and keep one."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from athletics._core.draws import (
    Demand,
    Draw,
    Fresh,
    Modifier,
    Sum,
    Test,
    in_play,
    negated,
    net,
    spelled_sum,
    spelled_terms,
)
from athletics._core.errors import DoubtError, InputError, quoted
from athletics._core.numbers import plain_keys
from athletics._core.words import counted

from .house import HouseRules

if TYPE_CHECKING:
    from .pasted.line import Line

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
NAMED_RANKS = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SYMBOLS = str.maketrans("♠♥♦♣♤♡♢♧,;[]()", "SHDCSHDC      ", "\ufe0e\ufe0f")
# Cards, or near misses that are more likely slips than words. Then the DTN, if it was not ours.
_PLAIN = r"(?P<kept>KEPT ?= ?)?(?P<cards>(?:(?:\d+|[JQKA])?[A-Z]?(?: |$))*+)(?:DTN (?P<dtn>\d\d?))?"


class Card(NamedTuple):
    rank: str
    suit: str = ""

    def __str__(self) -> str:
        return self.rank + self.suit


DECK = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)


@dataclass(frozen=True)
class CardTest(Test["Flip"]):
    target_name = "DTN"
    pool_name = "Cards"

    name: str
    flips: tuple[Modifier, ...]  # The rank comes first.
    shifts: tuple[Modifier, ...]  # The Aspect comes first.
    difficulty: Modifier | None
    house: HouseRules
    whose: str = ""

    @cached_property
    def keeps_lowest(self) -> bool:
        return net(self.flips) <= 0 and self.house.no_cards == "keep_lowest"

    @cached_property
    def count(self) -> int:
        flips = net(self.flips)
        return min(len(DECK), 2 - flips if self.keeps_lowest else max(1, flips))

    @property
    def target(self) -> int | None:
        return self.difficulty.value if self.difficulty else None

    @cached_property
    def bonus(self) -> int:
        return net(self.shifts)

    def value(self, card: Card) -> int:
        if card.rank == "A" and self.house.ace == "low":
            return 1
        value = RANKS.index(card.rank) + 2
        return value if self.house.faces == "ranked" else min(value, 10) + (card.rank == "A")

    def __str__(self) -> str:
        cards = counted(self.count, "card") + (", lowest kept" if self.keeps_lowest else "")
        return f"{cards} against DTN {self.target}" if self.target else cards

    def sums(self) -> list[Sum]:
        why = "No cards left: keep the lowest" if self.keeps_lowest else "At least one card"
        flips = self.flips + in_play(Modifier(why, self.count - net(self.flips)))
        sums = [
            Sum(self.pool_name, flips, self.count),
            Sum("Added to the card", self.shifts, self.bonus),
        ]
        if self.difficulty:
            return [Sum("DTN", (self.difficulty,), self.difficulty.value), *sums]
        return sums

    def demand(self) -> Demand:
        if not self.difficulty:
            return Demand(
                "Lowest card" if self.keeps_lowest else "Card", spelled_terms(self.shifts)
            )
        needed = self.difficulty.value - self.bonus
        enough = [rank for rank in RANKS if self.value(Card(rank)) >= needed]
        if len(enough) in (0, len(RANKS)):
            what = "Any card will do" if enough else "No card is enough"
        else:
            least = min(enough, key=lambda rank: self.value(Card(rank)))
            name = NAMED_RANKS.get(least, least)
            what = f"Needs {'an' if least in ('8', 'A') else 'a'} {name}"
            what += " or better" if len(enough) > 1 else ""
            what += " on every card" if self.keeps_lowest else ""
        return Demand(what, f"= DTN {spelled_sum((self.difficulty, *negated(self.shifts)))}", True)

    def spread(self) -> list[tuple["Flip", float]]:
        return self._spread

    @cached_property
    def _spread(self) -> list[tuple["Flip", float]]:
        # A value is kept when all the cards lie on its side of the deck, but not all beyond it.
        flips, beyond, hands = [], 0, comb(len(DECK), self.count)
        values = Counter(self.value(Card(rank)) for rank in RANKS)
        for value, ranks in sorted(values.items(), reverse=self.keeps_lowest):
            copies = ranks * len(SUITS)
            if ways := comb(beyond + copies, self.count) - comb(beyond, self.count):
                flips.append((Flip(self, value), ways / hands))
            beyond += copies
        return sorted(flips, key=lambda pair: pair[0].value)

    def turn(self, cards: tuple[Card, ...]) -> "Flip":
        kept = (min if self.keeps_lowest else max)(cards, key=self.value)
        return Flip(self, self.value(kept), cards, cards.index(kept))

    def draw(self, rng: Random) -> "Flip":
        return self.turn(tuple(rng.sample(DECK, self.count)))

    def is_plain(self, text: str) -> bool:
        return bool(re.fullmatch(_PLAIN, _tidied(text)))

    def spelled_out(self, text: str) -> str:
        """Cuts a line down to its cards, so that no later reader can take it otherwise."""
        return text if self.is_plain(text) else self._read_line(text).as_typed()

    def read(self, text: str) -> "Flip":
        if not (plain := re.fullmatch(_PLAIN, _tidied(text))):
            return self._read_line(text)
        flip = self._read_cards(plain["cards"].split(), only_kept=bool(plain["kept"]))
        return flip.flipped_against({int(plain["dtn"] or 0)})

    def _read_line(self, text: str) -> "Flip":
        from .pasted.line import read_line

        line = read_line(text)
        if line.doubt and (question := self._which_cards(line)):
            raise question
        flip, disagreement = self._flip_in(line, line.readings[0])
        if disagreement:
            raise DoubtError(disagreement, {f"Take the cards anyway: {flip}": flip.as_typed()})
        return flip

    def _which_cards(self, line: "Line") -> DoubtError | None:
        """Asks about a list with an unsure end, if this test could take it one way or another."""
        readings, doubts = {}, [line.doubt]
        for words in line.readings:
            with suppress(InputError):
                flip, disagreement = self._flip_in(line, words)
                readings[f"The cards are {flip}"] = flip.as_typed()
                doubts.append(disagreement)
        doubts.append("Put the cards in brackets, or give only the cards.")
        return DoubtError(" ".join(filter(None, doubts)), readings) if readings else None

    def _flip_in(self, line: "Line", words: list[str]) -> tuple["Flip", str]:
        """Scores a line's cards, and says how the line disagrees with them, if it does."""
        flip = self._read_cards(words).flipped_against(line.targets)
        return flip, flip.disagreement(line)

    def _read_cards(self, words: list[str], *, only_kept: bool = False) -> "Flip":
        cards = tuple(map(_read_card, words))
        if only_kept and len(cards) != 1:
            raise InputError("Only one card is kept, as in kept=Q.")
        if not only_kept and len(cards) != self.count:
            raise InputError(f"{self.name} needs {counted(self.count, 'card')}, not {len(cards)}.")
        for card in cards:
            if card.suit and cards.count(card) > 1:
                raise InputError(f"{card} is there twice, and a deck has only one.")
            if sum(other.rank == card.rank for other in cards) > len(SUITS):
                raise InputError(f"A deck has only four cards of rank {card.rank}, not five.")
        return self.turn(cards)


def _tidied(text: str) -> str:
    words = " ".join(plain_keys(text).translate(_SYMBOLS).upper().split()).rstrip(".")
    return re.sub(r" ([SHDC])\b", r"\1", words)


def _read_card(word: str) -> Card:
    card = re.fullmatch(r"([2-9JQKA]|10)([SHDC]?)", word)
    if not card:
        raise InputError(f"{quoted(word)} is not a card. Type cards such as QH 4s 10 A.")
    return Card(card[1], card[2])


@dataclass(frozen=True)
class Flip(Draw):
    choices = ("keep",)

    made_for: CardTest
    value: int
    cards: tuple[Card, ...] = ()
    kept: int = 0
    flipped_for: int = 0  # The DTN in a bot's line, if it was not ours.

    @property
    def test(self) -> CardTest:
        return self.made_for

    @property
    def total(self) -> int:
        return self.value + self.test.bonus

    @property
    def has_choice(self) -> bool:
        return len(self.cards) > 1 and not self.test.keeps_lowest

    def revised(self, kind: str, text: str, fresh: Fresh) -> "Flip":
        """Keeps another card: the one whose place `text` gives."""
        if kind != "keep" or text not in map(str, range(len(self.cards))):
            raise InputError("There is no such card to keep.")
        return replace(self, value=self.test.value(self.cards[int(text)]), kept=int(text))

    def against(self, test: CardTest) -> "Flip":
        return replace(self, made_for=test)

    def flipped_against(self, targets: set[int]) -> "Flip":
        """Notes any DTN but ours that came with the cards."""
        return replace(self, flipped_for=min(targets - {self.test.target}, default=0))

    def disagreement(self, line: "Line") -> str:
        """Says how a pasted line disagrees with these, its own cards. Empty if it does not."""
        if other_pools := line.pools - {len(self.cards)}:
            flipped = counted(min(other_pools), "card")
            return f"The line flipped {flipped}, but it lists {len(self.cards)}."
        if len(line.targets) > 1:
            return f"The line gives both DTN {min(line.targets)} and DTN {max(line.targets)}."
        as_good = [card for card in self.cards if self.test.value(card) == self.value]
        if others := line.kept - {name for card in as_good for name in (str(card), card.rank)}:
            return f"The line keeps {min(others)}, and this test keeps {self.cards[self.kept]}."
        # A bot may not know what is added to the card.
        if other_totals := line.totals - {self.value, self.total}:
            return f"The line's total is {min(other_totals)}, and these cards give {self.summary}."
        return ""

    def data(self) -> dict[str, object]:
        cards = [str(card) for card in self.cards]
        data: dict[str, object] = {"total": self.total, "cards": cards, "kept": cards[self.kept]}
        return {**data, "remark": self.remark} if self.remark else data

    @property
    def remark(self) -> str:
        ours = self.test.target
        if ours is None or self.flipped_for in (0, ours):
            return ""
        return (
            f"The line was flipped against DTN {self.flipped_for}. "
            f"Its cards are counted against DTN {ours}."
        )

    def as_typed(self) -> str:
        """Writes the cards so that `read` gives them back."""
        return f"{self.faces} DTN {self.flipped_for}" if self.flipped_for else self.faces

    @property
    def summary(self) -> str:
        bonus = self.test.bonus
        return f"{self.value} {'−' if bonus < 0 else '+'} {abs(bonus)} = {self.total}"

    @property
    def faces(self) -> str:
        return " ".join(map(str, self.cards))

    def __str__(self) -> str:
        return f"{self.faces} (keeps {self.cards[self.kept]}: {self.summary})"
