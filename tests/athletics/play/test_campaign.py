"""Damage, undo, the log and character links."""

import csv
import io
from fractions import Fraction

import pytest

from athletics import InputError
from athletics._core.links import split_link
from athletics._play import log
from athletics._play.party import character_from_link
from tests.athletics.play.table import Table

BAD_FALL = "sr3/fall", "hits=0 / hits=0"  # Six boxes.


def test_damage_waits_to_be_applied_and_lands_only_once():
    table = Table().seat()
    turn = table.play(*BAD_FALL)
    assert table.wounds == (0, 0)
    table.apply_damage(turn)
    table.apply_damage(turn)
    assert (table.wounds, table.entries[0].changes) == ((0, 6), "+6 Physical")


def test_stun_past_ten_boxes_becomes_physical_and_undo_takes_back_both():
    table = Table().seat(stun=7, physical=1)
    table.apply_damage(table.play("sr3/carry?load=60&turns=3"))
    assert table.wounds == (10, 4)
    assert table.undo() == "the damage"
    assert table.wounds == (7, 1)


@pytest.mark.parametrize(("physical", "dead"), [(7, False), (8, True)])
def test_death_comes_past_ten_boxes_plus_body(physical, dead):
    table = Table().seat(physical=physical)
    table.apply_damage(table.play(*BAD_FALL))
    assert table.party.get(table.hero.id).runner.dead is dead


@pytest.mark.parametrize(("seconds", "wounds"), [(47, (0, 0)), (48, (2, 0)), (3600, (10, 14))])
def test_time_under_water_deals_a_box_a_pass_until_death(seconds, wounds):
    table = Table().seat(passes=2)
    table.apply_damage(table.play("sr3/breath", "hits=0"), seconds)
    assert table.wounds == wounds


def test_undoing_an_old_check_gives_back_only_its_own_damage_and_karma_once():
    table = Table().seat(karma_pool=3)
    first = table.play(*BAD_FALL)
    table.spend(first, "reroll", "hits=0")
    table.apply_damage(first)
    table.apply_damage(table.play("sr3/fall?distance=2", "hits=0 / hits=1"))
    assert (table.wounds, table.karma) == ((0, 7), (2, 3))
    table.undo_entry(first.entry)
    table.undo_entry(first.entry)
    assert (table.wounds, table.karma) == ((0, 1), (3, 3))
    assert [entry.undone for entry in table.entries] == [False, True]
    assert [undo.label for undo in table.history] == ["the check", "the damage"]
    with pytest.raises(InputError, match="has been undone"):
        table.apply_damage(first)


def test_keeping_another_card_changes_the_result_and_can_be_undone():
    table = Table().seat("towers", rank=2)
    turn = table.play("towers/jump", "KH 8S")
    table.revise(turn, turn.attempt.keep("Athletics flip", 1), "the card")
    assert (turn.result.facts["margin"], table.entries[0].outcome) == (-2, "failure")
    table.undo()
    assert (turn.result.facts["margin"], table.entries[0].outcome) == (3, "success")


def test_a_deletion_and_a_change_by_hand_can_be_undone():
    table = Table().seat(stun=1)
    table.set_numbers(table.hero, {"stun": 4}, "the wounds")
    table.delete(table.hero)
    assert table.party.members("sr3") == []
    assert (table.undo(), table.wounds) == ("deleting Wren", (4, 0))
    assert (table.undo(), table.wounds) == ("the wounds", (1, 0))


def test_an_empty_party_gets_one_sample_character():
    party = Table().party
    sample = party.anyone("towers")
    assert sample.sample
    assert party.members("towers") == [party.anyone("towers")] == [sample]


def test_the_log_is_newest_first_and_filters_by_character():
    table = Table()
    first = table.seat(name="Ash").play("sr3/lift")
    second = table.seat(name="Birch").play("sr3/lift")
    assert table.log.ids() == [second.entry, first.entry]
    assert table.log.ids(first.character.id) == [first.entry]


def test_the_log_keeps_its_newest_2000_entries():
    table = Table().seat()
    turn = table.play("sr3/lift")
    ids = [turn.entry, *(table.log.new_id(table.hero.id) for _ in range(2002))]
    table.shelf.texts |= {f"log:{id}": table.shelf.get(f"log:{turn.entry}") for id in ids}
    assert table.log.trim() == 2000
    assert table.log.ids() == ids[:2:-1]


def test_the_text_export_is_plain_ascii_with_what_each_check_did():
    table = Table().seat(name="Zoë")
    turn = table.play("sr3/run", "5 2 2")
    table.spend(turn, "buy")
    table.undo_entry(turn.entry)
    heading, *lines = log.as_text(table.entries).splitlines()
    assert heading.endswith(", typed, -1 Karma Pool, UNDONE")
    assert lines == [
        "Zoe: Run",
        "Faster: Runs 15 m next phase. Quickness counts as 5: 15 m a Combat Turn.",
        "Athletics test, 3 dice against TN 4: 5 2 2 (2 successes, 1 bought)",
        table.entries[0].link,
    ]


@pytest.mark.parametrize(
    ("name", "cell"),
    [('Zoë "Z", Jr', 'Zoë "Z", Jr'), ("=1+1", "'=1+1"), ("@home", "'@home"), ("-x-", "'-x-")],
)
def test_the_csv_export_keeps_a_name_as_text(name, cell):
    table = Table().seat(name=name)
    table.apply_damage(table.play(*BAD_FALL))
    (row,) = csv.DictReader(io.StringIO(log.as_csv(table.entries)))
    assert (row["Character"], row["Skill"], row["Outcome"]) == (cell, "Fall", "Hurt")
    assert (row["Source"], row["Changes"], row["Undone"]) == ("typed", "'+6 Physical", "no")


@pytest.mark.parametrize(
    ("game", "values"),
    [
        ("sr3", {"metatype": "ork", "load": Fraction(25, 2), "flex_hands": True, "karma_spent": 1}),
        ("towers", {"aspect": -1, "speed": 10 / Fraction("0.3048"), "specialties": ("sport",)}),
    ],
)
def test_a_character_link_carries_the_whole_character(game, values):
    hero = Table().seat(game, "Zoë & #1 + 100%?", **values).hero
    route, query = split_link(f"https://example.org/#{hero.link()}")
    assert (route, character_from_link(query)) == ("character", hero)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("id=a1&game=sr3", "may be cut short"),
        ("id=a1&game=sr3&name=Ash&body=0", "Body takes a whole number"),
        ("id=a1&game=sr3&name=Ash&rank=2", 'Unknown input "rank"'),
        ("id=a:1&game=sr3&name=Ash", "not an id"),
    ],
)
def test_a_broken_character_link_says_why(query, message):
    with pytest.raises(InputError, match=message):
        character_from_link(query)
