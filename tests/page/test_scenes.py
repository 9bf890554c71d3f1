"""Scenes, through their buttons."""

import pytest

from tests.page.tab import Tab


def start(tab, link):
    return tab.open(link).tap("Play it out", "Start")


def test_a_scene_asks_for_what_it_lacks_and_keeps_it():
    tab = start(Tab().add("Ann", "towers"), "towers/climb")
    assert tab.text("dialog-note") == "This scene needs the Speed."
    assert "Ends in a fall 44%" in tab.fill("speed", 80).text("dialog-body")
    assert tab.tap("Start").numbers("Ann") == {"speed": 80}


def test_karma_saves_a_climber_who_was_about_to_fall_even_after_a_reload():
    tab = start(Tab(), "sr3/climb?mode=down").enter("1 1 1").reload()
    assert tab.text("roll") == "Roll the fall"
    assert tab.tap("Avert the disaster").text("roll") == "Roll to climb"


def test_a_step_drawn_before_another_tab_moved_on_does_nothing():
    tab = start(Tab(), "sr3/run")
    step = tab.find("One phase")
    Tab(tab.storage, "scene").tap("One phase")
    assert "9 m of 50 m" in tab.do(step).text("tracker")


def test_a_scene_started_over_another_can_be_undone():
    tab = start(Tab(), "sr3/climb").enter("9 2 2").open("sr3/escape").tap("Play it out")
    assert "Starting ends the scene in progress" in tab.text("dialog-body")
    assert "1 m of 5 m" in tab.tap("Start", "Undo").text("tracker")


def test_a_step_can_be_undone_and_redone_with_its_damage():
    tab = start(Tab().add("Ann"), "sr3/carry?load=40").tap("Skip to the fatigue", "Undo step")
    assert (tab.numbers("Ann"), "Not started" in tab.text("tracker")) == ({}, True)
    assert (tab.tap("Redo").numbers("Ann"), "Turn 3" in tab.text("tracker")) == ({"stun": 3}, True)
    tab.roll().tap_entry("Takes 3 Stun", "Undo")
    assert "That scene has moved on" in tab.text("toast")
    assert "Turn 3" in tab.tap_entry("Takes 1 Stun", "Undo").open("scene").text("tracker")


def test_dropping_an_obstacles_load_leaves_the_characters_own():
    tab = start(Tab().add("Ann", load=5), "sr3/carry?load=40").tap("Drop the load")
    assert (tab.numbers("Ann"), tab.text("roll")) == ({"load": 5}, "Finish")


def test_a_friend_can_save_a_sinking_swimmer_with_real_cards():
    tab = Tab().set("own_dice", "1").add("Ash", "towers").add("Kit", "towers", speed=30)
    start(tab, "towers/swim").roll().tap("2", "A friend flips to help", "Ash", "King")
    assert "Back at the surface" in tab.text("tracker")
    assert tab.tap("Undo step").has("A friend flips")


@pytest.mark.parametrize("applied", [True, False])
@pytest.mark.parametrize(
    ("move", "stun"), [("one more turn", 6), ("Drop the load", 5), ("Skip", 10)]
)
def test_a_carry_scene_goes_on_from_the_turns_carried_and_their_stun_lands_once(
    applied, move, stun
):
    tab = Tab().add("Ann").open("sr3/carry?load=40&turns=5")
    if applied:
        tab.roll().tap("Apply")
    assert "Combat Turn 5" in tab.tap("Play it out", "Start").text("tracker")
    assert tab.tap(move).numbers("Ann") == {"stun": stun}


def test_a_carry_scene_from_no_turns_is_a_new_carry():
    tab = start(Tab().add("Ann"), "sr3/carry?load=40").tap("Skip to the fatigue", "Abandon")
    assert start(tab, "sr3/carry?load=40").tap("Skip to the fatigue").numbers("Ann") == {"stun": 6}
