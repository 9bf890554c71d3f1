import pytest

from athletics._core.attempt import begin
from athletics._core.odds import odds
from athletics._core.units import AS_WRITTEN
from athletics._games import read_link
from athletics._play.advice import advise, one_more_die


def advice(link, karma_left=0):
    check = read_link(link)
    return advise(begin(check), odds(check), karma_left, AS_WRITTEN)


@pytest.mark.parametrize(
    ("link", "karma", "labels"),
    [
        ("sr3/climb", 0, ["Use climbing gear"]),
        ("sr3/climb?load=20", 1, ["Use climbing gear", "Spend 1 Karma for one more die"]),
        ("sr3/run?load=31", 1, ["Drop the load"]),
        ("sr3/jump?kind=standing&distance=2&load=61", 0, ["Take a run-up and drop the load"]),
        ("sr3/fall", 0, ["Add 2 Combat Pool dice"]),
        ("towers/jump", 5, ["Take a run-up"]),
        ("towers/swim?water=river&encumbered=2", 0, ["Drop the gear"]),
    ],
)
def test_poor_odds_get_what_would_help_best_first(link, karma, labels):
    assert [item.label for item in advice(link, karma)] == labels


@pytest.mark.parametrize(
    "link",
    [
        "sr3/climb?surface=easy&height=1",  # Good odds already.
        "sr3/climb?stun=10&load=61",
        "sr3/climb?mode=down&target=30",  # Gear is for going up.
        "sr3/jump?kind=standing&distance=4",  # Too far even at a run.
        "sr3/lift?weight=500",
        "towers/jump?dtn=30",
        "towers/climb?dtn=30",
    ],
)
def test_nothing_is_offered_that_would_not_help(link):
    assert advice(link, karma_left=5) == []


def test_where_nothing_can_succeed_advice_still_makes_a_disaster_rarer():
    (run_up,) = advice("towers/jump?distance=20")
    assert run_up.odds.chance == 0
    assert run_up.odds.of("disaster") == pytest.approx(40 / 52 * 39 / 51)


def test_advice_comes_with_the_odds_of_taking_it():
    gear, die = advice("sr3/climb", 1)
    assert (gear.values, die.boosts) == ({"mode": "assisted"}, {"Athletics test": 1})
    assert (gear.odds.chance, die.odds.chance) == pytest.approx((215 / 216, 1 - (8 / 9) ** 4))


@pytest.mark.parametrize(
    ("bought", "left", "offers"), [(1, 3, 1), (1, 2, 0), (2, 99, 1), (3, 99, 0)]
)
def test_karma_dice_stop_at_the_pool_and_at_the_rating(bought, left, offers):
    attempt = begin(read_link("sr3/climb?bonus_dice=2"), boosts={"Athletics test": bought})
    assert len(list(one_more_die(attempt, odds(attempt.check, attempt.adjust), left))) == offers
