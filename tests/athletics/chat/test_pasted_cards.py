"""Cards among a bot's words are read exactly, or refused with the cause."""

import random

import pytest

from athletics import InputError, chat, resolve
from athletics._core.errors import DoubtError
from athletics._games.towers.cards import DECK, NAMED_RANKS, SUITS
from tests.athletics.chat import bots

SYMBOLS = dict(zip(SUITS, "♠♥♦♣", strict=True))
# No 99 Towers bot is known, so these spellings and sentences are no one tool's.
SPELLINGS = [
    str,
    lambda card: f"**{card.rank}{SYMBOLS[card.suit]}\ufe0f**",
    lambda card: f"{SYMBOLS[card.suit]}{card.rank}",
    lambda card: f"{card.rank} :{SUITS[card.suit]}:",
    lambda card: f"{NAMED_RANKS.get(card.rank, card.rank).title()} of {SUITS[card.suit]}",
]
SENTENCES = [
    "{name} flips {cards}",
    "{name} flips {pool} cards vs DTN 12: {cards}",
    "@{name} drew [{cards}] {remark}",
    "{name}, {remark}\nCards: {cards}\nWhat a fine flip, as ever",
    "{name} draws {pool}: {cards} (49 cards left)",
]


def reading(line, pool):
    """The cards, or the cause of a refusal."""
    try:
        return resolve(f"towers/jump?rank=1&flips={pool - 1}", given=line).tests[0]["cards"]
    except InputError as error:
        return str(error)


def test_every_line_is_read_exactly_by_a_test_of_its_size_and_refused_by_any_other():
    rng = random.Random(28)
    for _ in range(400):
        pool = rng.randint(1, 5)
        cards = rng.sample(DECK, pool)
        line = rng.choice(bots.STAMPS) + rng.choice(SENTENCES).format(
            name=rng.choice([*bots.NAMES, "Jack"]),
            remark=rng.choice(bots.REMARKS),
            pool=pool,
            cards=rng.choice([" ", ", ", "\n"]).join(map(rng.choice(SPELLINGS), cards)),
        )
        assert reading(line, pool) == [str(card) for card in cards], line
        for size in {pool - 1, pool + 1} - {0}:
            assert isinstance(reading(line, size), str), line


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("Wren flips QH 4s 10♦ A", "QH 4S 10D A"),
        ("Wren flips 9, 4 and K for the wall", "9 4 K"),
        ("Wren: Kh Qs As", "KH QS AS"),
        ("wren drew 4 k a", "4 K A"),
        ("Wren draws a Queen of Hearts and a two of clubs", "QH 2C"),
        ("Wren flips Queen, Jack, 4", "Q J 4"),
        ("JD flips QH 4S", "QH 4S"),
        ("9D\nQH flipped by Wren", "9D QH"),
        ("Round: 3. Wren flips QH 4S", "QH 4S"),
        ("Guard 2 flips 9 4", "9 4"),
        ("Guard 2\n9 4", "9 4"),
        ("Guard 2 9 4 (2 cards)", "9 4"),
        ("Guard 2 9 4 (3 cards)", "2 9 4"),
        ("Wren flips Athletics (3): 9 4 K", "9 4 K"),
        ("Wren flips 3 vs DTN 12: 9 4 K", "9 4 K"),
        ("Wren flips QH 4S, keeps QH: 12 + 2 = 14. A success!", "QH 4S"),
        ("Wren flips QH 4S as a last try", "QH 4S"),
        ("Wren's flip w/ rope: [9, 4] Highest: 9 Total: 11", "9 4"),
        ("Wren flips K after 5s", "K"),
    ],
)
def test_a_line_is_read_at_its_own_size_and_no_other(line, cards):
    for size in range(1, 6):
        found = reading(line, size)
        assert found == cards.split() if size == len(cards.split()) else isinstance(found, str)


@pytest.mark.parametrize(
    ("line", "pool", "cause"),
    [
        ("Wren makes a jump", 1, "no list of cards"),
        ("Wren flips 3", 1, "no list of cards"),
        ("Wren flips QH 4S, Kit flips 9D 2C", 2, 'could be "QH 4S" or "9D 2C"'),
        ("Wren flips\nQH 4S\n9D 2C", 4, 'could be "QH 4S" or "9D 2C"'),
        ("Wren flips 9 4 | K", 2, 'could be "9 4" or "K"'),
        ("Wren flips QH Joker 4S", 2, '"JOKER" is not a card'),
        ("Wren flips QH QH", 2, "QH is there twice"),
        ("QX 4S", 1, '"QX" is not a card'),
        ("Wren flips 3 cards: QH 4S", 2, "flipped 3 cards, but it lists 2"),
        ("Wren flips QH 4S, keeps KD", 2, "keeps KD, and this test keeps QH"),
        ("Wren flips QH 4S = 19", 2, "total is 19"),
        ("DTN 9 or DTN 12: QH 4S", 2, "both DTN 9 and DTN 12"),
        ("Guard 2 9 4", 3, "The 2 may belong to the words before it"),
        ("Guard 2 9 4", 2, "The 2 may belong to the words before it"),
        ("Wren flips 2 9 K", 3, "The 2 may belong"),
        ("Wren flips 4 QH 9S", 3, "The 4 may belong"),
        ("Total: 9 4 K", 3, "The 9 may belong"),
        ("Kept: QH\n4S\n9D", 3, "The QH may belong"),
        ("Wren flips 9 4 A fine try", 3, "The A may belong to the words after it"),
        ("Wren flips QH 4S 9", 3, "The 9 may belong"),
    ],
)
def test_a_refusal_names_its_cause(line, pool, cause):
    assert cause in reading(line, pool)


def test_a_doubt_offers_each_reading_that_the_test_could_take():
    with pytest.raises(DoubtError) as doubt:
        resolve("towers/jump?rank=3", given="Guard 2 9 4 7 boxes")
    assert list(doubt.value.readings.values()) == ["9 4 7", "2 9 4"]


@pytest.mark.parametrize("link", ["towers/jump?rank=1", "towers/jump?rank=3"])
def test_our_own_request_is_no_flip(link):
    lines = chat(link, who="Wren")
    for line in (lines.roll, lines.reasons):
        with pytest.raises(InputError):
            resolve(link, given=line)


def test_a_line_with_another_target_is_counted_at_ours_and_the_result_says_so():
    result = resolve("towers/jump?rank=2", given="Wren flips 9H 4S vs DTN 9")
    assert result.outcome == "failure"
    assert "flipped against DTN 9. Its cards are counted against DTN 12" in result.text
    assert "remark" not in resolve("towers/jump?rank=2", given="9H 4S vs DTN 12").tests[0]
