"""A logged check can be taken up again, in another tab or after a reload."""

import json

import pytest

from athletics._games import SKILLS, read_link
from tests.athletics.play.table import Table, rolled, typed
from tests.cases import CASES, name

RESISTANCE = "Damage resistance"


@pytest.fixture
def table():
    return Table().seat(karma_pool=10)


def reloaded(table):
    later = Table(table.shelf)
    later.hero = table.hero
    return later


def told(turn):
    return turn.result.outcome, turn.result.facts, list(map(str, turn.result.draws)), turn.harm


@pytest.mark.parametrize("case", CASES, ids=name)
def test_every_worked_check_comes_back_as_it_was(case):
    check = read_link(case["link"])
    table = Table().seat(check.game)
    turn = table.record(table.hero, typed(check, case.get("given", "")))
    assert told(reloaded(table).turn(turn.entry)) == told(turn)


@pytest.mark.parametrize("key", SKILLS)
def test_rolled_dice_and_cards_come_back_the_same(key):
    table = Table().seat(SKILLS[key].game)
    turn = table.record(table.hero, rolled(read_link(key), 2**127 + 1))
    assert told(reloaded(table).turn(turn.entry)) == told(turn)


def test_karma_costs_go_on_rising_and_applied_damage_is_replaced(table):
    first = table.play("sr3/fall", "2 2 2 2 / 5 2 2", karma_dice={"Athletics test": 1})
    table.spend(first, "reroll", "1 1", test=RESISTANCE)
    table.apply_damage(first)
    assert (table.wounds, table.karma) == ((0, 6), (8, 10))
    later = reloaded(table)
    later.spend(later.turn(first.entry), "reroll", "5 1", test=RESISTANCE)
    assert (later.wounds, later.karma) == ((0, 3), (6, 10))


def test_a_reload_gives_no_fresh_dice_for_a_reroll(table):
    turn = table.record(table.hero, rolled(read_link("sr3/run?athletics=20"), 1))
    table.spend(turn, "reroll")
    first = told(turn)
    table.undo()
    later = reloaded(table)
    later.spend(again := later.turn(turn.entry), "reroll")
    assert told(again) == first


def test_the_last_point_of_the_pool_can_be_lost_after_a_reload():
    table = Table().seat(karma_pool=2)
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    later = reloaded(table)
    later.spend(later.turn(turn.entry), "buy")
    assert later.numbers("karma_pool", "karma_spent") == (0, 0)


def test_time_spent_drowning_is_kept(table):
    turn = table.play("sr3/breath", "2 2 2")
    table.apply_damage(turn, 54)
    later = reloaded(table)
    later.spend(later.turn(turn.entry), "reroll", "4 1 1")
    assert later.wounds == (2, 0)


def test_only_the_last_card_chosen_is_kept():
    table = Table().seat("towers", rank=3)
    turn = table.play("towers/climb", "K 9 3")
    for card in (1, 2, 0, 1):
        table.revise(turn, turn.attempt.keep(turn.result.draws[0].test.name, card), "the card")
    again = reloaded(table).turn(turn.entry)
    assert (again.result.draws[0].value, len(again.attempt.acts)) == (9, 2)


def test_each_tab_sees_the_karma_that_the_other_spent(table):
    id, other = table.play("sr3/fall", "2 2 2 / 5 2 2").entry, reloaded(table)
    other.spend(other.turn(id), "buy", test=RESISTANCE)
    table.apply_damage(table.turn(id))
    assert (table.wounds, table.karma) == ((0, 3), (9, 9))


@pytest.mark.parametrize(
    "change",
    [
        {"acts": []},
        {"acts": [{"kind": "enter", "test": "Athletics test", "text": "5 5 5"}]},
        {"acts": [{"kind": "enter", "test": "Athletics test", "text": "5 2 2"}] * 2},
        {"seed": "1", "acts": [{"kind": "keep", "test": "Athletics test", "text": "9"}]},
        {"seed": "1", "acts": [{"kind": "reroll", "test": "Another", "text": ""}]},
    ],
)
def test_an_entry_that_no_longer_plays_as_logged_is_kept_but_not_reopened(table, change):
    id = table.play("sr3/run", "5 2 2").entry
    record = json.loads(table.shelf.get(f"log:{id}"))
    record["replay"] |= change
    table.shelf.put(f"log:{id}", json.dumps(record))
    later = reloaded(table)
    assert later.turn(id) is None
    assert later.entries[0].account.story[0] == "Runs 12 m next phase"
