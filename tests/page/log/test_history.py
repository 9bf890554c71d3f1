"""Damage, undo, redo and deletion. Ann and Bob are Shadowrun characters."""

import pytest

from athletics._play.storage import records
from page.app import undo
from tests.athletics.test_routes import route
from tests.page.tab import Tab


@pytest.fixture
def tab():
    return Tab().add("Bob").add("Ann")


def test_damage_waits_to_be_applied_and_lands_only_once(tab):
    apply = tab.open("sr3/fall").enter("0 / 0").find("Apply 6 Physical to Ann")
    assert tab.numbers("Ann") == {}
    tab.do(apply).do(apply)
    assert (tab.numbers("Ann"), tab.outcome) == ({"physical": 6}, "failure")
    assert "+ 3 Physical wounds" in tab.pick("sr3/climb").text("answer")


def test_stun_past_ten_boxes_becomes_physical_and_undo_takes_back_both():
    tab = Tab().add("Ann", stun=7, physical=1).open("sr3/carry?load=60&turns=3").roll()
    assert tab.tap("Apply 6 Stun to Ann (unconscious)").numbers("Ann") == {
        "stun": 10,
        "physical": 4,
    }
    assert tab.tap("Undo 6 Stun to Ann").numbers("Ann") == {"stun": 7, "physical": 1}


@pytest.mark.parametrize(
    ("seconds", "wounds"), [(47, {}), (48, {"stun": 2}), (3600, {"stun": 10, "physical": 14})]
)
def test_time_under_water_deals_a_box_a_pass_until_death(seconds, wounds):
    tab = Tab().add("Ann", passes=2).open("sr3/breath").enter("0").tap("Apply drowning damage")
    assert tab.fill("exposure", seconds).tap("Apply").numbers("Ann") == {"passes": 2, **wounds}


def test_undoing_a_wound_that_was_healed_leaves_a_later_one(tab):
    tab.wound().open("party").tap("Physical box 1", "Physical box 1").wound(10)
    assert tab.tap_entry("Fall", "Undo").numbers("Ann") == {"physical": 6}


def test_undoing_an_old_entry_works_later_overflow_out_again():
    tab = Tab().add("Ann").open("party").tap("Stun box 7")
    tab.open("sr3/carry?load=60&turns=3").roll().tap("Apply")
    assert tab.tap_entry("Stun boxes 0 → 7", "Undo").numbers("Ann") == {"stun": 6}


def test_an_entry_undone_while_its_character_is_deleted_stays_undone(tab):
    tab.wound().open("party").tap("Delete", "Delete").tap_entry("Fall", "Undo")
    assert tab.open("party").tap("Bring back Ann").numbers("Ann") == {}


def test_undo_names_what_and_whom_and_survives_a_reload(tab):
    tab.wound().open("party").tap("Bob").reload()
    assert tab.tap("Undo 3 Physical to Ann").numbers("Ann") == {}
    assert tab.reload().tap("Redo 3 Physical to Ann").numbers("Ann") == {"physical": 3}


def test_an_entry_undone_in_the_log_can_be_redone_there_or_with_redo(tab):
    tab.wound().tap_entry("Fall", "Undo")
    assert (tab.numbers("Ann"), tab.text("toast")) == ({}, "Undone. Ann: −3 Physical.")
    assert tab.tap("Redo Ann's fall (+3 Physical)").numbers("Ann") == {"physical": 3}
    tab.tap_entry("Fall", "Undo").wound(2).tap_entry("Fall", "Redo")
    assert tab.numbers("Ann") == {"physical": 4}


def test_a_late_undo_does_not_undo_something_else(tab):
    step = tab.wound().campaign.history.to_undo.id
    assert tab.do(undo.undo(step)).do(undo.undo(step)).entries[-1].undone is False


def test_tapping_delete_twice_deletes_one_who_can_be_brought_back(tab):
    ask = tab.open("party").find("Delete")
    confirm = tab.do(ask).find("Delete")
    tab.do(confirm).do(confirm).do(ask).reload()
    assert tab.names() == ["Bob"]
    assert tab.tap("Bring back Ann").names() == ["Ann", "Bob"]


def test_a_deleted_character_is_kept_until_deleted_for_good(tab, monkeypatch):
    tab.wound().open("party").tap("Delete", "Delete")
    monkeypatch.setattr(records.time, "time_ns", lambda: 4 * 10**18)
    assert tab.reload().has("Bring back Ann")
    assert Tab().restore(tab.backup()).open("party").tap("Bring back Ann").numbers("Ann")
    tab.tap("Delete Ann for good", "Delete for good")
    assert tab.numbers("Ann") == {} and not tab.has("Undo deleting")
    assert "Ann is gone for good" in tab.articles()[1]
    assert "too old to undo" in tab.add("Ann").articles()[2]


def test_a_deleted_route_is_kept_until_deleted_for_good(tab):
    tab.open(route("sr3/run")).tap("Save", "Delete").campaign.store.put("undo", None)
    assert tab.reload().tap("Bring back Job", "Job 1 obstacle").has("Play")
    tab.tap("Delete", "Delete Job for good", "Delete for good")
    assert not tab.storage.holding("route:") and not tab.has("Undo deleting")


def test_repeat_is_for_the_same_character_as_they_are_now_or_says_that_they_are_gone(tab):
    tab.open("sr3/fall?distance=7&body=9").roll().open("party").tap("Bob")
    tab.tap_entry("Fall", "Repeat")
    assert (tab.model.character.name, tab.address) == ("Ann", "sr3/fall?distance=7")
    tab.open("party").tap("Delete", "Delete").tap_entry("Fall", "Repeat")
    assert (tab.model.view, tab.text("toast")[:27]) == ("log", "Ann is gone from the party.")


def test_the_log_has_the_same_apply_as_the_result():
    tab = Tab().add("Ann", physical=8).open("sr3/fall").enter("0 / 0").open("sr3/breath").enter("0")
    tab.tap_entry("Breath", "Apply drowning damage").fill("exposure", 54)
    assert "That is 3 Stun." in tab.text("dialog-body")
    tab.tap("Apply").tap_entry("Fall", "Apply 6 Physical to Ann (dies)")
    assert tab.numbers("Ann") == {"stun": 3, "physical": 14}


def test_spending_a_point_twice_spends_two_and_never_more_than_there_are():
    tab = Tab().add("Ann", karma_pool=2)
    spend = tab.find("Spend 1")
    assert tab.do(spend).do(spend).do(spend).numbers("Ann")["karma_spent"] == 2
    assert tab.tap("Refresh").numbers("Ann") == {"karma_pool": 2}
    assert tab.tap("Undo Ann's refresh").numbers("Ann")["karma_spent"] == 2


def test_typing_a_stat_is_one_entry_and_a_bad_one_is_none(tab):
    before = len(tab.open("sr3/fall").entries)
    assert (tab.type("body", "99").numbers("Ann"), len(tab.entries)) == ({}, before)
    assert (tab.type("body", "12").numbers("Ann"), len(tab.entries)) == ({"body": 12}, before + 1)
    assert tab.open("party").tap("Undo Body 3 → 12 for Ann").numbers("Ann") == {}


def test_an_entry_reads_the_same_whatever_changes(tab):
    (before, *_) = tab.open("sr3/climb?height=3").enter("8 2 1").articles()
    assert all(text in before for text in ("Ann", "Up 1 m", "8 2 1", "Typed in", "Height 3 m"))
    tab.set("units", "imperial").open("party").tap("Delete", "Delete").reload()
    assert tab.articles()[1] == before


def test_undo_leaves_a_record_that_has_changed_since():
    tab = Tab(link="sr3/climb?failed_climb=base_rate").tap("Save house rules")
    tab.set("failed_climb", "no_progress", "sr3").set("zero_power", "unhurt", "sr3")
    assert "Too much has changed" in tab.open("log").tap("Undo the change").text("toast")
    assert tab.campaign.preferences.house_rules("sr3")["zero_power"] == "unhurt"
