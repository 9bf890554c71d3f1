import pytest

from athletics._play.campaign import Campaign
from athletics._play.store import Store, damaged_record
from tests.athletics.play.table import Shelf, Table


def names(campaign):
    return [member.name for member in campaign.party.members("sr3")]


def test_two_tabs_keep_each_others_work():
    one = Table().seat(name="Ash")
    two = Table(one.shelf).seat(name="Birch")
    turn = one.play("sr3/fall", "hits=0 / hits=0")
    two.play("sr3/lift")
    two.party.edit(one.hero.id, {"body": 5})
    one.apply_damage(turn)
    one.preferences.change({"units": "imperial"})
    two.preferences.change({"ace": "low"})
    one.preferences.remember(situations={"sr3/fall": "distance=3"})
    two.preferences.remember(situations={"sr3/lift": "weight=9"})
    for tab in (one, two):
        assert (names(tab), len(tab.entries)) == (["Ash", "Birch"], 2)
        assert tab.party.get(one.hero.id).values == {"body": 5, "physical": 6}
        assert {"units": "imperial", "ace": "low"}.items() <= tab.preferences.settings().items()
        assert list(tab.preferences.place().situations) == ["sr3/fall", "sr3/lift"]


@pytest.mark.parametrize(
    "text",
    [
        '{"format":1,"game":"sr',
        "[]",
        '{"format":1}',
        '{"format":1,"game":"sr3","name":"B","sample":false,"values":{"body":"0"}}',
    ],
)
def test_a_damaged_record_is_set_aside_and_the_rest_still_open(text):
    table = Table().seat()
    table.shelf.put("character:bad", text)
    assert (names(table), table.store.set_aside, table.store.trouble) == (["Wren"], True, "")
    (key,) = table.shelf.keys("damaged:")
    assert table.store.read(key, damaged_record) == ("character:bad", text)
    assert table.shelf.get("character:bad") is None


def test_a_damaged_record_stays_until_there_is_room_for_its_copy():
    table = Table().seat()
    table.shelf.put("character:bad", "{")
    table.shelf.room = table.shelf.used
    assert (names(table), table.shelf.get("character:bad")) == (["Wren"], "{")


@pytest.mark.parametrize("key", ["version", "character:new"])
def test_data_from_a_newer_version_is_never_written_over(key):
    shelf = Shelf()
    shelf.texts = {"version": '{"format":1}', key: '{"format":2}'}
    saved = dict(shelf.texts)
    table = Table(shelf)
    table.party.anyone("sr3")
    assert (names(table), table.store.trouble, shelf.texts) == (["Wren"], "newer", saved)


def test_a_full_shelf_keeps_changes_in_memory_until_a_deletion_makes_room():
    table = Table().seat(name="Ash with a long name")
    first, table.shelf.room = table.hero, table.shelf.used
    table.seat(name="Birch")
    assert (len(names(table)), table.store.trouble) == (2, "full")
    assert names(Table(table.shelf)) == [first.name]
    table.delete(first)
    assert (names(Table(table.shelf)), table.store.trouble) == (["Birch"], "")


def test_blocked_storage_still_plays_from_memory():
    campaign = Campaign(Store(None))
    hero = campaign.party.anyone("sr3")
    assert (names(campaign), campaign.store.trouble) == (["Wren"], "blocked")
    campaign.delete(hero)
    assert names(campaign) == []
