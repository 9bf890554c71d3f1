import pytest

from athletics import InputError
from athletics._core.attempt import Act
from athletics._core.play import WaitingError
from athletics._games import read_link
from athletics._games.sr3 import karma
from athletics._play.campaigns import nights
from athletics._play.history import checks
from athletics._play.history.reversal import toggle_undone
from tests.athletics.play.table import Table, rolled, typed

ATHLETICS, RESISTANCE = "Athletics test", "Damage resistance"


@pytest.fixture
def table():
    return Table(karma_pool=10)


def offered(logged):
    return {use.key: use.cost for use in logged.result.draws[0].uses()}


def helping(attempt, key, index=0):
    result = attempt.result()
    roll = result.draws[index]
    (use,) = (use for use in roll.uses() if use.key == key)
    return karma.chance_of_helping(attempt, result, roll, use)


def test_rerolling_failures_keeps_the_successes_and_costs_1_then_2_then_3(table):
    turn = table.play("sr3/run", "2 5 3")
    for fresh, dice, left in [("1 4", (1, 5, 4), 9), ("2", (2, 5, 4), 7), ("5", (5, 5, 4), 4)]:
        table.spend(turn, "reroll", fresh)
        assert (table.logged(turn).result.draws[0].dice, table.karma) == (dice, (left, 10))
    assert offered(table.logged(turn)) == {"buy": 1}
    (entry,) = table.entries
    assert (entry.account.story[0], entry.effect) == ("Runs 18 m next phase", "+6 Karma spent")


def test_an_open_test_rerolls_its_lowest_die_at_a_rising_cost(table):
    turn = table.play("sr3/jump?quickness=9", "4 2 3")
    table.spend(turn, "reroll", "6+5")
    assert (table.logged(turn).result.draws[0].dice, table.logged(turn).result.facts["meters"]) == (
        (4, 11, 3),
        5.5,
    )
    assert (offered(table.logged(turn)), table.karma) == ({"reroll": 2}, (9, 10))


def test_averting_all_ones_costs_1_and_leaves_a_failure_that_cannot_be_rerolled(table):
    turn = table.play("sr3/climb", "1 1 1")
    assert offered(table.logged(turn)) == {"avert": 1}
    table.spend(turn, "avert")
    assert (table.logged(turn).result.outcome, offered(table.logged(turn)), table.karma) == (
        "failure",
        {},
        (9, 10),
    )


def test_a_bought_success_needs_a_rolled_one_and_never_comes_back(table):
    with pytest.raises(InputError, match="cannot be spent that way"):
        table.spend(table.play("sr3/run", "2 2 2"), "buy")
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    table.spend(turn, "reroll", "4 1")
    assert (table.logged(turn).result.draws[0].successes, table.karma) == (3, (8, 9))
    table.edit(karma_spent=0)
    assert table.karma == (9, 9)


@pytest.mark.parametrize(("dice", "cost"), [(1, 1), (2, 3), (3, 6)])
def test_extra_dice_cost_1_for_the_first_and_2_for_the_second(table, dice, cost):
    turn = table.play("sr3/run", "5 " * (3 + dice), boosts={ATHLETICS: dice})
    assert (table.logged(turn).result.draws[0].successes, table.karma) == (
        3 + dice,
        (10 - cost, 10),
    )


def test_dice_for_a_test_that_is_never_made_cost_nothing(table):
    table.play("sr3/throw?push=1", "2 2 2", boosts={"Range test": 2})
    assert table.karma == (10, 10)


@pytest.mark.parametrize(
    ("link", "first", "key", "outcome", "karma_after"),
    [
        ("sr3/climb?athletics=1", "disaster", "avert", "failure", (9, 10)),
        ("sr3/climb", "success", "buy", "success", (9, 9)),
        ("sr3/jump", "success", "reroll", "success", (9, 10)),
    ],
)
def test_rolled_dice_take_karma_as_typed_ones_do(table, link, first, key, outcome, karma_after):
    attempts = (rolled(read_link(link), seed) for seed in range(100))
    turn = table.record(next(a for a in attempts if a.result().outcome == first))
    table.spend(turn, key)
    assert (table.logged(turn).result.outcome, table.karma) == (outcome, karma_after)
    assert table.entries[0].source == "rolled"


def test_extra_dice_are_rolled_with_the_rest(table):
    attempt = rolled(read_link("sr3/run", table.hero.stats), 1)._replace(boosts={ATHLETICS: 2})
    turn = table.record(attempt)
    assert (len(table.logged(turn).result.draws[0].dice), table.karma) == (5, (7, 10))


def test_karma_that_is_not_there_changes_nothing():
    table = Table(karma_pool=2)
    turn = table.play("sr3/run", "2 2 2")
    table.spend(turn, "reroll", "3 3 3")
    saved = dict(table.storage.texts)
    with pytest.raises(InputError, match="takes 2 Karma, and Wren has 1 left"):
        table.spend(turn, "reroll", "5 5 5")
    with pytest.raises(InputError, match="takes 3 Karma"):
        table.play("sr3/run", "hits=1", boosts={ATHLETICS: 2})
    assert (table.storage.texts, table.logged(turn).result.draws[0].dice) == (saved, (3, 3, 3))


def test_a_typed_reroll_asks_for_just_the_failed_dice():
    attempt = typed(read_link("sr3/run"), "hits=1")
    with pytest.raises(WaitingError) as waiting:
        attempt.do(Act("reroll", ATHLETICS))
    assert str(waiting.value.test) == "2 dice against TN 4"
    assert attempt.do(Act("reroll", ATHLETICS, "hits=2")).result().draws[0].successes == 3


def test_spending_on_an_earlier_test_counts_the_later_dice_again():
    attempt = typed(read_link("sr3/fall"), "11 3 2 / 3 3 2")
    after = attempt.do(Act("buy", ATHLETICS)).result()
    assert (attempt.result().facts["boxes"], after.facts["boxes"]) == (6, 3)
    assert (after.draws[1].dice, after.draws[1].test.target) == ((3, 3, 2), 3)


def test_later_successes_typed_without_dice_are_asked_for_again_at_the_new_tn():
    attempt = typed(read_link("sr3/fall"), "hits=1 / hits=1").do(Act("buy", RESISTANCE))
    attempt = attempt.do(Act("buy", ATHLETICS))
    assert str(attempt.awaited()) == "3 dice against TN 3"
    draws = attempt.enter("hits=3").result().draws
    assert (draws[1].successes, [draw.bought for draw in draws]) == (4, [1, 1])


@pytest.mark.parametrize("seed", range(3))
def test_a_rolled_reroll_keeps_later_dice_and_undoing_it_cannot_fish_for_better(table, seed):
    turn = table.record(rolled(read_link("sr3/fall?athletics=12&body=9"), seed))
    before = table.logged(turn).result.draws
    table.spend(turn, "reroll")
    after = table.logged(turn).result.draws
    assert after[0].dice != before[0].dice
    assert after[1].dice == before[1].dice
    assert table.undo().label == "Wren's Karma"
    assert (table.logged(turn).result.draws, table.karma) == (before, (10, 10))
    table.spend(turn, "reroll")
    assert (table.logged(turn).result.draws, table.karma) == (after, (9, 10))


def test_karma_after_the_damage_was_applied_replaces_that_damage(table):
    turn = table.play("sr3/fall", "2 2 2 / 5 2 2")
    table.apply(turn)
    assert table.wounds == (0, 6)
    table.spend(turn, "buy", test=RESISTANCE)
    assert (table.wounds, table.karma) == ((0, 3), (9, 9))
    table.undo()
    assert (table.wounds, table.karma) == ((0, 6), (10, 10))


@pytest.mark.parametrize(
    ("link", "given", "key", "index", "chance"),
    [
        ("sr3/run", "5 2 2", "reroll", 0, 3 / 4),
        ("sr3/run", "5 2 2", "buy", 0, 1),
        ("sr3/climb", "ones", "avert", 0, 1),
        ("sr3/jump", "4 2 2", "reroll", 0, 1 / 3),
        ("sr3/jump", "7 2 2", "reroll", 0, 0),  # Already at the limit.
        ("sr3/jump?distance=3", "5 2 2", "buy", 0, 0),
        ("sr3/fall", "2 2 2 / 5 2 2", "reroll", 1, 5 / 9),
        ("sr3/fall", "2 2 2 / 5 5 2", "buy", 1, 0),  # It takes two to lower the level.
        ("sr3/fall", "2 2 2 / 4 4 1", "reroll", 0, 1 - (11 / 12) ** 3),
        ("sr3/fall", "hits=0 / hits=1", "buy", 1, 1),
        # Either of the two dice that missed a 5 may be a 4.
        ("sr3/fall?distance=12", "hits=1 / hits=1", "buy", 0, 1 - (3 / 4) ** 2),
        ("sr3/fall", "2 2 2 / 1 1 1", "reroll", 0, 0),
        ("sr3/lift?weight=85", "hits=1", "buy", 0, 1),
        ("sr3/lift?weight=95", "hits=1", "buy", 0, 0),  # Closer, but still on the ground.
        ("sr3/lift?weight=80", "hits=1", "reroll", 0, 0),  # Already lifted.
    ],
)
def test_the_chance_of_helping_is_that_of_a_better_result(link, given, key, index, chance):
    assert helping(typed(read_link(link), given), key, index) == pytest.approx(chance, abs=1e-12)


def test_rolled_rerolls_help_as_often_as_promised():
    check, promised, helped = read_link("sr3/fall?distance=8&athletics=4&body=5"), 0, 0
    for seed in range(1000):
        attempt = rolled(check, seed)
        if attempt.result().draws[0].hits < 4:
            promised += helping(attempt, "reroll")
            after = attempt.do(Act("reroll", ATHLETICS)).result()
            helped += after.facts["boxes"] < attempt.result().facts["boxes"]
    assert helped == pytest.approx(promised, rel=0.15)


def test_costs_go_on_rising_after_dice_were_bought_and_applied_damage_is_replaced(table):
    turn = table.play("sr3/fall", "2 2 2 2 / 5 2 2", boosts={ATHLETICS: 1})
    table.spend(turn, "reroll", "1 1", test=RESISTANCE)
    table.apply(turn)
    assert (table.wounds, table.karma) == ((0, 6), (8, 10))
    table.spend(turn, "reroll", "5 1", test=RESISTANCE)
    assert (table.wounds, table.karma) == ((0, 3), (6, 10))


def test_the_last_point_of_the_pool_can_be_lost():
    table = Table(karma_pool=2)
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    table.spend(turn, "buy")
    assert table.numbers("karma_pool", "karma_spent") == (0, 0)


def test_a_links_karma_pool_counts_but_cannot_be_lost_from_the_characters():
    table = Table(karma_pool=0)
    table.spend(table.play("sr3/climb?karma_pool=2", "9 2 2"), "buy")
    assert table.numbers("karma_pool", "karma_spent") == (0, 1)


def test_time_spent_drowning_is_kept(table):
    turn = table.play("sr3/breath", "2 2 2")
    table.apply(turn, 54)
    table.spend(turn, "reroll", "4 1 1")
    assert table.wounds == (2, 0)


def test_karma_spent_after_a_refresh_is_not_wiped_by_it(table):
    turn = table.play("sr3/run", "2 2 2")
    table.spend(turn, "reroll", "2 2 2")
    table.edit(karma_spent=0)
    table.spend(turn, "reroll", "2 2 2")
    assert table.karma == (8, 10)


def test_replaced_damage_keeps_its_place_before_later_healing(table):
    turn = table.play("sr3/fall", "2 2 2 / 5 2 2")
    table.apply(turn)
    table.edit(physical=0)
    table.spend(turn, "buy", test=RESISTANCE)
    assert table.wounds == (0, 0)


def correct(table, turn, dice, index=0):
    logged = table.logged(turn)
    attempt = logged.attempt.corrected(index, dice)
    checks.revise(table, logged, attempt, "correction", corrected=True)


def refresh(table):
    table.edit(karma_spent=0)


def new_night(table):
    nights.begin(table, "", [table.hero], ["karma_spent"])


def spend_one(table):
    table.edit(karma_spent=table.hero.values["karma_spent"] + 1)


@pytest.fixture
def rerolled(table):
    turn = table.play("sr3/run", "2 2 2")
    table.spend(turn, "reroll", "2 2 2")
    return turn


@pytest.mark.parametrize(
    "since",
    [
        (spend_one,),
        (refresh, spend_one),
        (new_night, spend_one),
    ],
    ids=lambda steps: ", ".join(step.__name__ for step in steps),
)
def test_a_corrected_reroll_comes_back_once_whatever_has_happened_since(table, rerolled, since):
    for step in since:
        step(table)
    correct(table, rerolled, "5 2 2")
    assert (table.karma, table.log.get(rerolled).paid) == ((9, 10), {})
    table.spend(rerolled, "reroll", "2 2")
    assert table.karma == (8, 10)
    toggle_undone(table, table.log.get(rerolled))
    assert table.karma == (9, 10)


def test_a_refund_stands_when_the_refresh_before_it_is_undone(table, rerolled):
    refresh(table)
    refreshed = table.entries[0]
    spend_one(table)
    correct(table, rerolled, "5 2 2")
    toggle_undone(table, refreshed)
    assert table.karma == (9, 10)


def test_undoing_a_correction_does_not_charge_for_what_a_refresh_gave_back(table, rerolled):
    refresh(table)
    correct(table, rerolled, "5 2 2")
    table.undo()
    assert (table.karma, table.log.get(rerolled).paid) == ((10, 10), {"karma_spent": 1})


def test_of_two_rerolls_around_a_refresh_only_the_later_is_still_to_come_back(table, rerolled):
    refresh(table)
    table.spend(rerolled, "reroll", "2 2 2")
    spend_one(table)
    correct(table, rerolled, "5 2 2")
    assert table.karma == (9, 10)


@pytest.mark.parametrize(("index", "left"), [(0, 9), (1, 10)])
def test_a_refund_is_of_the_spend_on_the_test_that_was_corrected(table, index, left):
    turn = table.play("sr3/fall", "2 2 2 / 2 2 2")
    table.spend(turn, "reroll", "2 2 2")
    refresh(table)
    table.spend(turn, "reroll", "2 2 2", test=RESISTANCE)
    correct(table, turn, "11 2 2", index)
    assert (table.karma, table.log.get(turn).paid) == ((left, 10), {"karma_spent": 1})


@pytest.mark.parametrize("since", [(), (refresh,), (new_night,)])
def test_a_corrected_purchase_goes_back_to_the_pool(table, since):
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    spend_one(table)
    for step in since:
        step(table)
    correct(table, turn, "2 2 2")
    assert table.numbers("karma_pool") == (10,)


def test_a_corrected_purchase_adds_nothing_to_a_pool_that_was_set_since(table):
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    table.edit(karma_pool=10)
    correct(table, turn, "2 2 2")
    assert table.karma == (10, 10)
