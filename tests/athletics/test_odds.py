"""The odds, against an independent dice library and against our own roller."""

from collections import Counter
from random import Random

import pytest
from icepool import Deck, d6

from athletics import odds
from athletics._core.play import play_rolled
from athletics._core.words import percent
from athletics._games import read_link

DIE = d6.explode(depth=8)  # Exact for every total up to 54.
RANKED, TENS = range(2, 15), [*range(2, 11), 10, 10, 10, 11]


def hits(count, target):
    return count @ DIE.map(lambda total: int(total >= target))


def hand(count, values=RANKED):
    return Deck(values, times=4).deal(count)


def exactly(value):
    return pytest.approx(value, abs=1e-12)


def spread(die):
    return exactly({value: float(die.probability(value)) for value in die if die.quantity(value)})


@pytest.mark.parametrize("count", [1, 3, 12])
@pytest.mark.parametrize("target", [2, 4, 6, 7, 8, 12, 13, 30])
def test_dice_agree_with_icepool(count, target):
    found = odds(f"sr3/climb?height=1&athletics={count}&target={target}")
    assert found.spread == spread(hits(count, target))
    assert found.chance == exactly(float(hits(count, target).probability(">", 0)))
    assert found.disaster == exactly(6**-count)


@pytest.mark.parametrize("count", [1, 5])
@pytest.mark.parametrize("modifier", [-20, -3, 0, 2, 4])
def test_an_open_test_agrees_with_icepool(count, modifier):
    def meters(high):
        return 0 if high == 1 else min(7, max(0, high - modifier) / 2)

    found = odds(f"sr3/jump?quickness=7&athletics={count}&modifier={modifier}")
    assert found.spread == spread(DIE.highest(count).map(meters))


def test_a_fall_with_both_its_tests_agrees_with_icepool():
    resisted = hits(5, 8).map(lambda softened: hits(7, max(2, 4 - softened)))
    boxes = resisted.map(lambda successes: (6, 3, 1, 0)[successes // 2])
    assert odds("sr3/fall?distance=8&athletics=5&body=4&combat_pool=3").spread == spread(boxes)


def test_a_pushed_throw_agrees_with_icepool():
    meters = hits(6, 4).map(lambda raised: 5 + hits(6, 6) // 2 if raised else 0)
    assert odds("sr3/throw?strength=6&weight=60&push=1").spread == spread(meters)


def test_a_lift_that_takes_two_successes_agrees_with_icepool():
    chance = hits(3, 9).probability(">=", 2)
    assert odds("sr3/lift?weight=85").chance == exactly(float(chance))


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("rank=1", hand(1).highest(1)),
        ("rank=4", hand(4).highest(1)),
        ("rank=3&faces=ten", hand(3, TENS).highest(1)),
        ("rank=2&ace=low", hand(2, range(1, 14)).highest(1)),
        ("rank=0&flips=-1", hand(3).lowest(1)),
        ("rank=0&no_cards=one_card", hand(1).highest(1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_cards_agree_with_icepool(query, kept):
    found, margin = odds(f"towers/sport?{query}"), kept.sum() + 2 - 12
    assert found.spread == spread(margin)
    assert found.disaster == exactly(float(margin.probability("<=", -5)))


@pytest.mark.parametrize(("started", "wins"), [(1, ">="), (0, ">")])
def test_a_contest_agrees_with_icepool(started, wins):
    margin = hand(3).highest(1).sum() - hand(2).highest(1).sum()
    found = odds(f"towers/contest?rank=3&rival_rank=2&started={started}")
    assert found.chance == exactly(float(margin.probability(wins, 0)))


@pytest.mark.parametrize(
    "link",
    [
        "sr3/climb?athletics=2",
        "sr3/jump?quickness=6&stun=1",
        "sr3/fall?distance=6&body=5",
        "sr3/throw?push=1",
        "towers/climb?rank=3",
        "towers/contest?rank=0",
    ],
)
def test_the_roller_lands_as_often_as_the_odds_say(link):
    check, rng, expected, rolls = read_link(link), Random(1), odds(link), 4000
    seen = Counter(float(play_rolled(check, rng).facts[expected.fact]) for _ in range(rolls))
    assert seen.keys() <= expected.spread.keys()
    assert {v: seen[v] / rolls for v in expected.spread} == pytest.approx(
        expected.spread, abs=0.025
    )


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("sr3/run?athletics=30&bonus_dice=20&modifier=-2", ">99%"),
        ("sr3/climb?target=30&modifier=20", "<1%"),
        ("towers/run?dtn=1", "100%"),
        ("towers/run?dtn=50", "0%"),
    ],
)
def test_only_a_certainty_shows_as_one(link, shown):
    assert percent(odds(link).chance) == shown
