"""Two tabs, odd records, and storage that is full or blocked."""

import json
from copy import deepcopy

import pytest

from page.settings import backups
from page.shell import navigation
from tests.page.app.test_migration import RECORDS, old_storage
from tests.page.histories import add_campaign
from tests.page.tab import Tab
from tests.storage import FakeStorage

ODD = [None, -1, 1e300, "", "9" * 5000, "1/0", "-7", "\ud800", [], [[]], {}, {"a": 1}, True]


def test_two_tabs_keep_each_others_work():
    one = Tab().add("Ann").open("sr3/fall").enter("0 / 0")
    two = Tab(one.storage, "party").tap("Edit").fill("body", 5)
    one.tap("Apply").fill("athletics", 6).set("units", "imperial")
    two.tap("Save").add("Bob").set("ace", "low", "towers").open("sr3/lift").roll()
    for tab in (one.draw(), two):
        assert (tab.names(), tab.numbers("Ann")) == (
            ["Ann", "Bob"],
            {"body": 5, "athletics": 6, "physical": 6},
        )
        assert (
            tab.model.display.system,
            tab.campaign.preferences.house_rules("towers")["ace"],
        ) == (
            "imperial",
            "low",
        )
    assert (one.reload().text("who"), two.reload().text("who")) == ("Ann", "Bob")


def test_each_tab_sees_the_karma_that_the_other_spent():
    one = Tab().add("Ann", karma_pool=3).open("sr3/fall").enter("2 2 2 / 5 2 2").tap("Apply")
    buy = one.find("Buy a success")
    Tab(one.storage).tap("Last time", "Buy a success")
    assert "Moderate wound" in one.do(buy).text("result")
    assert one.numbers("Ann") == {"physical": 3, "karma_pool": 2, "karma_lost": 1}


@pytest.mark.parametrize(
    "text",
    [
        '{"format":1,"game":"sr',
        "[]",
        '{"format":1}',
        '{"format":1,"game":"sr3","name":"B","values":{"body":"0"}}',
    ],
)
def test_a_damaged_record_is_set_aside_and_the_rest_still_open(text):
    tab = Tab().add("Ann")
    tab.storage.put(tab.key("character:bad"), text)
    assert (tab.reload().names(), tab.storage.holding("character:bad")) == (["Ann"], {})
    assert json.loads(tab.tap("Download it").downloaded) == [{"key": "character:bad", "text": text}]
    tab.open("settings").tap("Delete for good", "Delete for good")
    assert (tab.storage.holding("damaged"), tab.text("notices")) == ({}, "")


def test_a_damaged_record_stays_until_there_is_room_for_its_copy():
    tab = Tab().add("Ann")
    tab.storage.put(tab.key("character:bad"), "{")
    tab.storage.fill_up()
    assert (tab.reload().names(), tab.storage.get(tab.key("character:bad"))) == (["Ann"], "{")
    assert "character:bad" in tab.do(backups.download_damaged()).downloaded


def places(value, path=()):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for key, child in children:
        yield (*path, key)
        yield from places(child, (*path, key))


def todays_records():
    tab = Tab().open("sr3/carry?load=40&turns=3").roll().tap("Apply")
    tab.open("sr3/climb").tap("Whole party", "Start").enter("1 2 3").tap("Reroll").say("9 1 1")
    tab.tap("Add someone", "A guard").fill("name", "G").fill("pursuer", 1).tap("Add").roll()
    tab.set("zero_power", "unhurt", "sr3")
    found = {key: json.loads(text) for key, text in tab.storage.texts.items()}
    old = {tab.key(f"step:{id}") for id in found[tab.key("undo")]["done"][:-1]}
    del found[tab.key("undo")]["done"][:-1]
    return {key: record for key, record in found.items() if key not in old}


@pytest.mark.parametrize("records", [lambda: RECORDS, todays_records], ids=["format 1", "format 3"])
def test_no_record_however_odd_stops_the_start_or_a_view(records):
    records = records()
    for n, (*path, last) in enumerate(places(records)):
        odd = part = deepcopy(records)
        for key in path:
            part = part[key]
        part[last] = ODD[n % len(ODD)]
        tab = Tab(old_storage(odd))
        for view in ("log", "party", "scene"):
            tab.do(navigation.follow_address(view))
        for name in ("Roll for all", "Undo"):
            if tab.has(name):
                tab.tap(name)
        assert tab.names()


@pytest.mark.parametrize("key", ["version", "3:a/character:new"])
def test_data_from_a_newer_version_is_never_written_over(key):
    storage = FakeStorage(
        {
            "version": '{"format":5}',
            "3:/last": '{"format":3,"campaign":"a"}',
            "3:a/campaign": '{"format":3,"name":"A","id":"a"}',
            key: '{"format":6}',
        }
    )
    saved = dict(storage.texts)
    tab = Tab(storage).roll()
    assert ("newer version" in tab.text("notices"), bool(tab.outcome), storage.texts) == (
        True,
        True,
        saved,
    )


def test_with_no_room_anywhere_it_says_so_and_a_backup_holds_the_unsaved_work():
    tab = Tab().add("Ann").wound()
    tab.storage.fill_up()
    assert "Not saving" in tab.wound(2).text("notices")
    assert Tab(tab.storage).numbers("Ann") == {"physical": 3}
    assert Tab().restore(tab.tap("Back up").downloaded.encode()).numbers("Ann") == {"physical": 4}
    assert "Not saving" in tab.open("party").tap("Edit").text("dialog-note")


@pytest.mark.parametrize("blocked", [True, False])
def test_only_looking_around_puts_no_work_at_risk(blocked):
    tab = Tab(False) if blocked else Tab()
    if not blocked:
        tab.storage.fill_up()
    assert not tab.pick("sr3/run").open("log").model.campaigns.changes_at_risk
    assert tab.open("sr3/run").roll().model.campaigns.changes_at_risk


@pytest.mark.parametrize("answer", ["2 successes", "0 successes"])
def test_a_scene_survives_an_unsaved_roll_for_a_guard_whom_another_tab_takes_out(answer):
    one = Tab().add("Ann").open("sr3/climb").tap("Whole party", "Start", "Add someone", "A guard")
    guard = one.fill("name", "Guard").tap("Add").scene.rows[1].id
    two = Tab(one.storage, "scene")
    one.storage.fill_up()
    one.on_row(guard, answer).storage.room = None
    two.tap("Undo adding Guard")
    after = Tab(one.pick("sr3/run").storage, "scene")
    assert [row.name for row in after.scene.rows] == ["Ann", "Guard"]
    assert not (after.campaign.damaged() or after.text("notices"))


def test_unsaved_work_in_another_campaign_does_not_overwrite_another_tabs():
    one = add_campaign(Tab().add("Ann"), "Seattle").open("settings").tap("My campaign")
    two = Tab(one.storage, "party")
    one.storage.fill_up()
    one.wound().open("settings").tap("Seattle").storage.room = None
    two.tap("Stun box 2")
    assert not one.pick("sr3/run").text("notices")
    assert two.reload().numbers("Ann") == {"stun": 2, "physical": 3}


def test_unsaved_changes_are_merged_with_another_tabs_once_there_is_room():
    one = Tab().add("Ann")
    two = Tab(one.storage)
    one.storage.fill_up()
    one.wound()
    one.storage.room = None
    two.open("party").tap("Stun box 2")
    assert one.pick("sr3/run").text("notices") == ""
    assert Tab(one.storage).numbers("Ann") == {"stun": 2, "physical": 3}


def test_blocked_storage_still_plays_from_memory():
    tab = Tab(False).add("Ann").wound()
    assert ("blocks storage" in tab.text("notices"), tab.numbers("Ann")) == (True, {"physical": 3})
    assert tab.open("party").tap("Undo").numbers("Ann") == {}
