"""Campaigns and game nights."""

import json

import pytest

from athletics._play.campaigns.nights import nights
from page.log import actions as log_actions
from page.shell.views import VIEWS
from tests.athletics.test_routes import route
from tests.page.app.test_migration import old_storage
from tests.page.histories import add_campaign, campaign_names
from tests.page.settings.test_backup import opens_whole
from tests.page.tab import Tab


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
    assert tab.model.display.system == "imperial"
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


def test_a_copy_with_no_room_does_not_claim_to_be_saved(tab):
    tab.storage.fill_up()
    tab.open("party").tap("Copy or move", "Copy to My")
    assert tab.text("toast") == "Done for now, but not saved."
    assert "Not saving" in tab.text("notices") and tab.model.campaigns.changes_at_risk
    tab.storage.room = None
    assert not tab.tap("Edit").model.campaigns.changes_at_risk
    assert tab.reload().open("settings").tap("My campaign").names() == ["Ann", "Bob"]


@pytest.mark.parametrize(("name", "left"), [("Seattle", "Ann"), ("My campaign", "Bob")])
def test_a_deleted_campaign_moves_other_tabs_on_and_can_be_brought_back(tab, name, left):
    other, file = Tab(tab.open("settings").tap(name).storage), tab.backup()
    assert tab.tap("Delete", "Delete").names() == other.draw().names() == [left]
    assert "in another tab" in other.text("toast") and len(campaign_names(tab.reload())) == 1
    assert json.loads(tab.tap(f"Bring back {name}").backup()) == json.loads(file)


def test_deleting_for_good_removes_every_key_and_another_tabs_unsaved_work(tab):
    other, slot = Tab(tab.storage), tab.campaign.slot
    tab.storage.fill_up()
    other.wound().storage.room = None
    tab.open("settings").tap("Delete", "Delete", "Delete Seattle for good", "Delete for good")
    assert not other.pick("sr3/run").storage.holding(slot) and other.text("notices") == ""


def test_every_campaign_has_an_id_from_the_start_even_after_its_record_is_damaged():
    tab = Tab().add("Ann")
    assert Tab(tab.storage).campaign.about.id == tab.campaign.about.id != ""
    tab.storage.put(tab.key("campaign"), "{")
    assert (tab.draw().names(), Tab(tab.storage).names()) == (["Ann"], ["Ann"])


def test_one_campaign_can_be_backed_up_for_another_gm(tab):
    file = tab.open("settings").tap("My campaign", "Back up this campaign").downloaded.encode()
    assert b"Bob" not in file
    gm = Tab().add("Ann", body=9)
    assert "My campaign new here Characters Ann Routes 1" in gm.offer(file).text("dialog-body")
    assert gm.tap("Restore").numbers("Ann") == {"physical": 3}
    assert gm.open("settings").tap("My campaign").numbers("Ann") == {"body": 9}


def test_a_link_updates_a_character_in_the_campaign_where_they_are(tab):
    link = "character?id=Ann&game=sr3&name=Ann&body=7"
    assert tab.open(link).model.dialog.title == "Update Ann in My campaign?"
    assert "Body 3 7" in tab.text("dialog-body")
    assert (tab.tap("Update").text("toast"), tab.names()) == (
        "Updated Ann in My campaign.",
        ["Bob"],
    )
    assert tab.open(link).tap("Add to Seattle instead").names() == ["Ann", "Bob"]
    assert tab.open(link).model.dialog.title == "Update Ann?" and tab.has("Update in My campaign")
    assert tab.open("settings").tap("My campaign").numbers("Ann") == {"body": 7}


def test_a_new_night_rests_those_ticked_in_one_step_and_the_log_goes_by_night():
    tired = {"stun": 4, "physical": 1, "karma_spent": 1}
    tab = Tab().add("Bob", **tired).add("Cy", **tired).add("Ann", **tired)
    tab.tap("New game night", "Cy").fill("name", "The docks").tap("Start the night")
    assert [tab.numbers(name) for name in ("Ann", "Bob", "Cy")] == [{"physical": 1}] * 2 + [tired]
    assert tab.tap("Undo the new game night").numbers("Bob") == tired
    tab.tap("Redo").open("sr3/lift").roll().open("party").tap("New game night", "Start the night")
    second, first, earlier = nights(tab.open("sr3/run").roll().campaign, tab.campaign.log.ids())
    assert (second.label[:7], first.label[:9], earlier.label) == ("Night 2", "The docks", "Earlier")
    assert len(tab.do(log_actions.filter_night(first.id)).articles()) == 2
    assert "Lift" in tab.tap("Export CSV").downloaded and "Run" not in tab.downloaded


def test_deleting_someone_for_good_leaves_their_scenes_as_they_were_told():
    tab = Tab().add("Ann").add("Bob", body=9).open("sr3/climb?height=2").tap("Whole party", "Start")
    tab.on_row("Bob", "2 successes").on_row("Ann", "1 success").on_row("Ann", "1 success")
    told = tab.open("party").tap("Delete", "Delete").tap_entry("Climb", "Copy").copied
    tab.open("party").tap("Delete Bob for good", "Delete for good")
    assert not tab.has("Bring back") and tab.numbers("Bob") == {}
    assert tab.tap_entry("Climb", "Copy").copied == told and "Bob: 1st" in told


def test_a_link_for_someone_deleted_shows_what_it_would_change():
    tab = Tab().add("Bob").wound().open("party").tap("Delete", "Delete")
    assert "Physical boxes 3 0" in tab.open("character?id=Bob&game=sr3&name=Bob").text()
    assert tab.tap("Add").entries[-1].account.story == ["Brought back, Physical boxes 3 → 0"]
