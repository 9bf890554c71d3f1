"""Campaigns and game nights."""

import json

import pytest

from athletics._play.campaigns import campaign as one
from athletics._play.campaigns import campaigns
from athletics._play.campaigns.nights import nights
from page.model import log
from page.model.navigation import VIEWS
from tests.athletics.test_routes import route
from tests.page.tab import Tab
from tests.page.test_backup import FIRST, opens_whole
from tests.page.test_migration import old_storage


def add_campaign(tab, name):
    tab.open("settings").tap("Add a campaign" if tab.has("Add a campaign") else "Add another group")
    return tab.fill("name", name).tap("Add")


def names(tab):
    return [campaign.name for campaign in tab.model.campaigns.all()]


@pytest.fixture
def tab():
    """In the second of two."""
    tab = Tab().add("Ann").wound().set("zero_power", "unhurt", "sr3").set("units", "imperial")
    return add_campaign(tab.open(route("sr3/run")).tap("Save"), "Seattle").add("Bob")


def test_someone_with_one_campaign_never_sees_the_word():
    tab = Tab().add("Ann").wound()
    assert not any("campaign" in tab.open(view).text().lower() for view in (*VIEWS, "sr3/fall"))


def test_existing_data_is_the_first_campaign():
    tab = add_campaign(Tab(old_storage()), "Seattle")
    assert (tab.names(), tab.entries) == (["Wren"], [])
    opens_whole(tab.tap("My campaign").reload())


def test_each_has_its_own_things_and_each_tab_keeps_its_own(tab):
    assert (tab.names(), len(tab.entries), tab.open("routes").has("Job")) == (["Bob"], 1, False)
    assert tab.campaign.preferences.house_rules("sr3")["zero_power"] != "unhurt"
    assert tab.model.say.system == "imperial"
    other = Tab(tab.storage, "settings").tap("My campaign")
    assert (other.names(), other.open("routes").has("Job")) == (["Ann"], True)
    assert tab.reload().text("who") == "Bob Seattle"
    assert Tab(tab.storage).text("who") == "Ann My campaign"


def test_a_character_is_copied_or_moved_with_their_wounds(tab):
    tab.open("party").tap("Stun box 2", "Copy or move", "Copy to My")
    assert "would be updated" in tab.tap("Stun box 3", "Copy or move").text("dialog-body")
    assert tab.tap("Move to My").names() == ["Wren"] and tab.has("(a copy stays in My campaign)")
    tab.open("settings").tap("My campaign")
    assert (tab.names(), tab.numbers("Bob")) == (["Ann", "Bob"], {"stun": 3})


def test_a_move_with_no_room_loses_no_one(tab):
    tab.storage.fill_up()
    assert "also stays here" in tab.open("party").tap("Copy or move", "Move to My").text("toast")
    assert tab.reload().names() == ["Bob"]


@pytest.mark.parametrize(("name", "left"), [("Seattle", "Ann"), ("My campaign", "Bob")])
def test_deleting_downloads_it_frees_its_room_and_moves_other_tabs_on(tab, name, left):
    other, used = Tab(tab.open("settings").tap(name).storage), tab.storage.used()
    file = tab.tap("Delete", "Download and delete").downloaded.encode()
    assert tab.storage.used() < used and tab.names() == other.draw().names() == [left]
    assert "deleted in another tab" in other.text("toast") and len(names(tab.reload())) == 1
    assert names(tab.restore(file)) == ["My campaign", "Seattle"] and tab.names() != [left]


def test_a_backup_holds_everything_or_one_campaign_for_another_gm(tab):
    whole = Tab().restore(tab.backup())
    assert json.loads(whole.backup()) == json.loads(tab.backup())
    file = tab.open("settings").tap("My campaign", "Back up this campaign").downloaded.encode()
    assert b"Bob" not in file
    gm = Tab().add("Ann", body=9)
    assert "A new campaign: My campaign" in gm.offer(file).text("dialog-body")
    assert (gm.tap("Restore").numbers("Ann"), len(names(gm))) == ({"physical": 3}, 2)
    assert not gm.offer(file).has("Restore")
    assert names(Tab().restore(file)) == ["My campaign"]


def test_any_backup_can_be_kept_apart():
    tab = Tab().add("Ann").offer(FIRST).tap("Keep it apart", "Restore")
    assert "Ann" not in tab.names() and tab.open("settings").tap("My campaign").names() == ["Ann"]


def test_a_busy_log_pushes_out_only_its_own_entries_and_warns_first(tab, monkeypatch):
    monkeypatch.setattr(campaigns, "ALL_LOGS", 8)
    monkeypatch.setattr(campaigns, "LEAST_LOG", 1)
    monkeypatch.setattr(one, "LIMIT", 20)
    assert "of its 6 entries" in tab.open("sr3/lift").text("notices")
    for _ in range(9):
        tab.roll()
    assert (len(tab.entries), tab.names()) == (6, ["Bob"])
    monkeypatch.setattr(campaigns, "ALL_LOGS", 7)
    assert len(tab.open("settings").tap("My campaign").reload().entries) == 2


def test_with_the_storage_full_the_longest_log_is_the_one_to_clear(tab):
    tab.storage.fill_up()
    tab.open("party").tap("Stun box 1", "Export and clear old entries")
    assert "of Seattle" in tab.model.dialog.title
    assert "used of about 5.0 MB" in tab.open("settings").text("data-state")


def test_a_new_night_rests_those_ticked_in_one_step_and_the_log_goes_by_night():
    tired = {"stun": 4, "physical": 1, "karma_spent": 1}
    tab = Tab().add("Bob", **tired).add("Cy", **tired).add("Ann", **tired)
    tab.tap("New game night", "Cy").fill("name", "The docks").tap("Start the night")
    assert [tab.numbers(name) for name in ("Ann", "Bob", "Cy")] == [{"physical": 1}] * 2 + [tired]
    assert tab.tap("Undo the new game night").numbers("Bob") == tired
    tab.tap("Redo").open("sr3/lift").roll().open("party").tap("New game night", "Start the night")
    second, first, earlier = nights(tab.open("sr3/run").roll().campaign)
    assert (second.label[:7], first.label[:9], earlier.label) == ("Night 2", "The docks", "Earlier")
    assert len(tab.do(log.filter_night(first.id)).articles()) == 2
    assert "Lift" in tab.tap("Export CSV").downloaded and "Run" not in tab.downloaded
