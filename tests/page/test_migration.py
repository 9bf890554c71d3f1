"""What the first release left in storage."""

import json

import pytest

from page.model import data, upkeep
from tests.page.tab import Tab
from tests.page.test_backup import BJORN, FIRST, ZOE, opens_whole
from tests.storage import FakeStorage

RECORDS = json.loads(FIRST)["records"]
FALL = next(key for key in RECORDS if key.startswith("log:"))
SAMPLE = {"format": 1, "game": "sr3", "name": "Wren", "sample": True, "values": {}}


def old_storage(records=RECORDS):
    return FakeStorage({k: json.dumps(r) for k, r in {"version": {"format": 1}, **records}.items()})


def old_keys(storage):
    return [key for key in storage.texts if not key.startswith("2:")]


def with_fall(**changes):
    return Tab(old_storage({**RECORDS, FALL: {**RECORDS[FALL], **changes}}))


def test_it_all_moves_to_keys_that_the_first_release_never_lists():
    tab = Tab(old_storage())
    assert (old_keys(tab.storage), tab.storage.texts["version"]) == (["version"], '{"format":2}')
    opens_whole(tab)


@pytest.mark.parametrize("writes", range(14))
def test_a_migration_that_is_cut_off_carries_on_later(writes):
    storage = old_storage()
    put, left = storage.put, iter(range(writes))

    def failing(key, text):
        if next(left, None) is None:
            raise KeyboardInterrupt
        put(key, text)

    storage.put = failing
    with pytest.raises(KeyboardInterrupt):
        Tab(storage)
    storage.put = put
    opens_whole(Tab(storage))
    assert old_keys(storage) == ["version"]


@pytest.mark.parametrize("spare", [0, 400, 1200])
def test_what_cannot_move_for_lack_of_room_is_still_read_and_moves_later(spare):
    storage = old_storage()
    storage.fill_up(spare)
    assert not Tab(storage).campaign.store.trouble and FALL in storage.texts
    opens_whole(Tab(FakeStorage(storage.texts)))
    opens_whole(Tab(storage))
    storage.room = None
    assert old_keys(Tab(storage).storage) == ["version"]


def test_a_record_that_has_not_moved_can_still_be_changed_and_cleared():
    storage = old_storage()
    storage.fill_up()
    tab = Tab(storage, "party").tap("Stun box 1")
    assert "Not saving" in tab.text("notices")
    tab.tap("Export and clear old entries", "Export and clear")
    assert (Tab(storage).numbers(ZOE)["stun"], tab.text("notices")) == (1, "")
    assert not Tab(storage).campaign.store.set_aside


def test_later_records_of_an_old_tab_are_taken_in_but_never_replace_a_newer_one():
    tab = Tab(old_storage(), "party").tap("Stun box 2")
    late = {"character:late": {**SAMPLE, "name": "Late", "sample": False}, "character:s": SAMPLE}
    late |= {key: RECORDS[key] for key in (f"character:{ZOE}", f"character:{BJORN}", "place")}
    tab.storage.texts |= {key: json.dumps(record) for key, record in late.items()}
    tab.do(upkeep.take_in_older_records())
    assert (tab.names(), tab.numbers(ZOE)["stun"]) == (["Late", "Zoë Marchand"], 2)
    (aside,) = json.loads(tab.do(data.download_damaged()).downloaded)
    assert json.loads(aside["text"]) == RECORDS[aside["key"]] == RECORDS[f"character:{ZOE}"]
    assert old_keys(tab.storage) == ["version", "character:s"]


def test_undoing_an_old_entry_shows_the_change_first_and_takes_it_back_as_a_new_entry():
    tab = Tab(old_storage(), "party").tap("Physical box 1").tap_entry("Fall", "Undo")
    assert "Zoë Marchand: −1 Physical, −1 Karma spent." in tab.text("dialog-body")
    assert tab.numbers(ZOE)["physical"] == 1
    assert not {"physical", "karma_spent"} & tab.tap("Undo").numbers(ZOE).keys()
    assert (tab.entries[0].undone, tab.entries[-1].account.title) == (True, "Adjustment")
    assert tab.tap_entry("Takes back", "Undo").numbers(ZOE)["physical"] == 1
    assert not tab.entries[0].undone


def test_karma_on_an_old_entry_replaces_its_damage():
    tab = Tab(old_storage(), "sr3/fall?zero_power=resist").tap("Last time")
    assert tab.tap("Buy a success Damage resistance").numbers(ZOE)["physical"] == 1
    tab.tap_entry("Fall", "Undo").tap("Undo")
    assert (tab.numbers(ZOE)["karma_pool"], "physical" in tab.numbers(ZOE)) == (4, False)


def test_an_old_entry_is_taken_up_whatever_its_wording_as_long_as_its_dice_are_the_same():
    def reopens(first):
        tab = with_fall(workings=[first, "To resist [3, 4, 5, 1]"], story=["Ouch"], verdict="Bad")
        return tab.open("sr3/fall?zero_power=resist").has("Last time: Ouch")

    assert (reopens("They rolled 11 3 2!"), reopens("They rolled 1 3 2!")) == (True, False)


@pytest.mark.parametrize(
    "replay",
    [
        {"acts": []},
        {"acts": [{"kind": "enter", "test": "Athletics test", "text": "11 3 2"}] * 3},
        {"seed": "1", "acts": [{"kind": "keep", "test": "Athletics test", "text": "9"}]},
        {"seed": "1", "acts": [{"kind": "reroll", "test": "Another", "text": ""}]},
    ],
)
def test_an_entry_that_no_longer_plays_as_logged_is_kept_but_not_reopened(replay):
    tab = with_fall(replay=RECORDS[FALL]["replay"] | replay)
    assert (tab.model.result(), tab.entries[0].account.story[0]) == (
        None,
        "Moderate wound: 3 boxes",
    )


def test_fields_that_we_do_not_know_are_kept_through_migration_and_changes():
    records = {key: {**record, "later": {"x": [None]}} for key, record in RECORDS.items()}
    zoe = records[f"character:{ZOE}"]
    zoe["values"] = {**zoe["values"], "wings": "2"}
    tab = Tab(old_storage(records), "party").tap("Stun box 2").set("units", "imperial")
    tab.tap_entry("Fall", "Undo").tap("Undo").open("towers/climb").open("scene").enter("K 2 3")
    saved = json.loads(Tab().restore(tab.backup()).backup())["records"]
    assert all(saved[key]["later"] == {"x": [None]} for key in records)
    assert saved[f"character:{ZOE}"]["opening"]["wings"] == "2"


def test_an_old_unused_sample_goes_when_the_first_character_is_added():
    tab = Tab(old_storage({"character:s": SAMPLE}))
    assert (tab.model.character.id, tab.add("Ann").names()) == ("s", ["Ann"])
    assert (
        Tab(old_storage({"character:s": {**SAMPLE, "values": {"body": "5"}}})).text("who") == "Wren"
    )
