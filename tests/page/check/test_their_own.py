"""The obstacle is the table's, and what a character brings to it is their own."""

from unittest.mock import Mock

import pytest

from page.check import actions as check_actions
from page.check import links
from page.check.actions import boost
from page.shell import frames
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import call, party
from tests.page.tab import Tab


def test_a_waiver_does_not_pass_to_the_next_character():
    tab = party(Weak={"strength": 2}, Strong={"strength": 11}).open("sr3/throw?weight=200")
    assert "Waived" in tab.tap("Roll anyway").text("result") and tab.text("roll") != "Roll anyway"
    assert "Not allowed" in tab.tap("Weak").text("glance") and tab.shown("weight") == "200 kg"
    assert "Not allowed" not in tab.tap("Strong").text("glance")
    assert "allow" not in tab.tap("Share", "Copy this link").copied


@pytest.mark.parametrize(
    ("skill", "name", "text", "usual"),
    [
        ("sr3/climb", "mode", "assisted", "up"),
        ("sr3/fall", "combat_pool", "5", "0"),
        ("sr3/other", "dice", "7", ""),
        ("sr3/rappel", "push", "1", "0"),
    ],
)
@pytest.mark.parametrize("reloads", [False, True])
def test_each_gets_back_what_they_brought(skill, name, text, usual, reloads):
    tab = party(Bob={}, Ann={}).open(skill).fill(name, text).tap("Bob").fill("modifier", 2)
    if reloads:
        tab.reload()
    assert tab.shown(name) == usual and name not in tab.address
    assert (tab.tap("Ann").shown(name), tab.shown("modifier")) == (text, "2")
    assert tab.tap("Bob", "New obstacle", "Ann").reload().shown(name) == usual


def test_gear_does_not_turn_a_climb_down_into_one_up():
    tab = party(Bob={}, Ann={}).open("sr3/climb").fill("mode", "assisted").tap("Bob")
    assert tab.fill("mode", "down").tap("Ann").shown("mode") == "down"
    assert tab.tap("Bob").fill("mode", "up").tap("Ann").shown("mode") == "assisted"


def test_going_back_to_someone_elses_form_leaves_their_gear_with_them():
    tab = party(Bob={}, Ann={}).open("sr3/climb").fill("mode", "assisted")
    assert tab.open("party").tap("Bob").back().shown("mode") == "up"


def test_a_sample_keeps_what_it_brought_across_a_visit():
    tab = Tab(link="sr3/fall").fill("combat_pool", 4)
    assert Tab(tab.storage).shown("combat_pool") == "4"


def test_a_scene_gives_each_row_what_they_brought_and_bought():
    tab = party(Bob={}, Ann={}).open("sr3/climb?height=9").tap("one more die", "Bob")
    assert "3 dice" in tab.text("roll")
    tab.fill("mode", "assisted").tap("Whole party", "Start")
    assert "4 dice vs TN 9" in tab.row_text("Ann") and "3 dice vs TN 2" in tab.row_text("Bob")


@pytest.mark.parametrize(
    ("link", "test", "more"),
    [
        ("sr3/climb", "Athletics test", "extra_dice=1"),
        ("sr3/fall", "Damage resistance", "combat_pool=1"),
        ("sr3/fall", "Athletics test", "extra_dice=1"),
    ],
)
def test_a_link_has_the_dice_that_were_bought(link, test, more):
    tab = Tab(link=link)
    before = tab.do(boost(tab.form.proposed().version, {test: 1})).tap("Copy link").copied
    assert (
        more in before
        and before.count("=1&") == tab.open(link).tap("Copy link").copied.count("=1&") + 1
    )
    tab.do(boost(tab.form.proposed().version, {test: 1})).roll()
    assert tab.tap("Copy link").copied == before


def test_a_link_says_so_if_no_input_can_hold_a_bought_die():
    tab = Tab(link="sr3/climb?extra_dice=20&modifier=9").tap("one more die")
    tab.model.requests = []
    links.copy_form_link(tab.form.version).perform(tab.model)
    assert tab.model.requests[0].what == "Link, without the Karma dice,"


def test_a_contest_counts_the_specialty_that_it_is_in():
    def cards(link):
        return Tab(link=f"towers/contest?{link}").text("roll")

    assert cards("specialties=running&specialty=running") == cards("specialties=sport")
    assert cards("specialties=sport&specialty=running") == cards("") != cards("specialties=sport")


def test_the_rivals_cards_are_called_theirs():
    tab = Tab(link="towers/contest").enter("9")
    assert tab.model.dialog.title == "The rival's cards"


def test_a_climb_goes_on_from_its_first_roll():
    tab = party(Bob={}, Ann={}).open("sr3/climb?height=6").enter("2")
    assert "Keep climbing 2 m of 6 m" in tab.text("next")
    tab.tap("Keep climbing")
    assert [row.name for row in tab.scene.rows] == ["Ann"] and tab.scene.time == 3
    assert [entry.in_scene for entry in tab.entries if entry.replay] == [True]
    assert "5 m of 6 m" in call(tab, Ann=3).row_text("Ann")


def test_karma_that_was_spent_on_that_roll_is_spent_once():
    tab = party(Ann={"karma_pool": 5}).open("sr3/climb?height=9").enter("0")
    tab.tap("Reroll").say("2").tap("Keep climbing")
    assert "2 m of 9 m" in tab.row_text("Ann") and tab.numbers("Ann")["karma_spent"] == 1
    assert "karma_spent" not in tab.tap("Undo the roll").numbers("Ann")


@pytest.mark.parametrize(("height", "given"), [(2, "2"), (9, "ones"), (0, "1")])
def test_a_climb_that_is_over_does_not_go_on(height, given):
    assert not Tab(link=f"sr3/climb?height={height}").enter(given).has("Keep climbing")


def test_a_waiver_is_for_one_obstacle():
    tab = party(Bob={}, Ann={}).open("sr3/throw?weight=200")
    assert tab.tap("Enter real", "Cancel").text("roll") == "Roll anyway"
    assert tab.roll().tap("Harder").text("roll") != "Roll anyway"
    assert tab.fill("weight", 900).text("roll") == "Roll anyway"
    assert (
        tab.roll().tap("Bob").open("sr3/throw?weight=500").tap("Ann").text("roll") == "Roll anyway"
    )


def test_a_waiver_that_was_saved_for_everyone_is_for_no_one():
    tab = party(Ann={})
    tab.campaign.preferences.remember("sr3/throw", situations={"sr3/throw": "weight=200&allow=1"})
    assert (Tab(tab.storage).text("roll"), Tab(tab.storage).shown("weight")) == (
        "Roll anyway",
        "200 kg",
    )


def test_a_sample_that_has_left_cannot_be_repeated_for_someone_else():
    tab = Tab(link="sr3/throw?weight=200").roll().add("Ann").open("log").tap("Repeat")
    assert tab.model.view == "log" and "Wren is gone" in tab.text("toast")


def test_two_tabs_keep_what_each_character_brought():
    first = party(Bob={}, Ann={}).open("sr3/fall")
    second = Tab(first.storage, "sr3/fall").tap("Bob")
    first.fill("combat_pool", 5)
    second.fill("combat_pool", 2)
    later = Tab(first.storage)
    assert [later.tap(who).shown("combat_pool") for who in ("Ann", "Bob")] == ["5", "2"]


def test_an_amount_that_someone_brings_is_logged_in_its_own_unit():
    tab = Tab(link="towers/run").fill("miles_run", 5, "km").roll()
    assert "5 km" in tab.entries[-1].account.situation


def test_an_obstacle_of_a_route_keeps_its_gear_whoever_edits_it():
    tab = party(Bob={}, Ann={}).open(route("sr3/climb?mode=assisted")).tap("Save", "1.", "Edit it")
    tab.tap("Bob").fill("height", 15).tap("Save the obstacle")
    assert "mode=assisted" in next(iter(tab.campaign.routes.every().values())).steps[0].link(
        notes=False
    )


def test_a_climb_does_not_go_on_where_a_scene_would_differ():
    assert not Tab(link="sr3/climb?height=9&physical=3").enter("1").has("Keep climbing")
    tab = party(Ann={}).open("sr3/fall?distance=40").enter("0 / 0").open("sr3/climb?height=9")
    assert not tab.enter("1").tap("Apply").has("Keep climbing")
    tab = party(Ann={}).open("sr3/climb?height=9").enter("1").open("party").tap("Start combat")
    assert not tab.pick("sr3/climb").has("Keep climbing")
    assert Tab(link="sr3/climb?height=9&passes=3").enter("1").tap("Keep climbing").scene.time == 1


def test_a_tap_on_the_form_is_answered_without_listing_what_is_saved(monkeypatch):
    tab = Tab().add("Ann").add("Bo").open("sr3/climb").roll()
    monkeypatch.setattr(tab.storage, "keys", Mock(side_effect=AssertionError("A scan")))
    for action in (tab.find("Roll"), tab.find("Ann"), check_actions.pick_skill("sr3/jump")):
        tab.model.tap(action)
        assert "Bo" in frames.at_once(tab.model).regions["people"]
        frames.next_frame(tab.model)


def test_someone_whom_another_tab_adds_gets_a_button_on_the_form():
    tab = Tab().add("Ann").add("Bo").open("sr3/climb")
    Tab(tab.storage).add("Cy")
    assert "Cy" in tab.roll().text("people")
