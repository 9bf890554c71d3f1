"""What the GM can say of a row, and what a miss offers."""

import pytest

from tests.page.scene.test_party_scenes import call, flip, party, start, up


@pytest.fixture
def wall():
    return call(start(party(Bob={}, Ann={}), "sr3/climb?height=12"), Ann=3, Bob=1)


def say(tab, who, *names, **answers):
    tab.on_row(who, "More for", *names)
    for name, value in answers.items():
        tab.fill(name, value)
    return tab.tap(tab.model.dialog.button) if answers else tab


def story(tab):
    return tab.tap("Copy the story").copied


def test_someone_gets_past_with_no_test_and_the_story_says_how(wall):
    assert "12 m of 12 m" in say(wall, "Bob", "Gets past", why="levitates").row_text("Bob")
    assert "Gets past: levitates" in story(wall) and up(wall) == ["Ann"]
    assert "1 m of 12 m" in wall.tap("Undo Bob's getting past").row_text("Bob")


def test_someone_who_sits_out_holds_no_one_up_and_can_take_part_again(wall):
    assert up(say(wall, "Bob", "Sits out")) == ["Ann"]
    call(wall, Ann=1).on_row("Bob", "Takes part")
    assert up(wall) == ["Ann", "Bob"] and "Turn 2" in wall.text("scene-head")


@pytest.mark.parametrize(("place", "told"), [(7, "7 m of 12 m"), (12, "1st"), ("10ft", "3.05 m")])
def test_a_row_can_be_put_anywhere_on_the_way(wall, place, told):
    say(wall, "Bob", "Is at", place=place)
    assert told in call(wall, Ann=0).row_text("Bob")


def test_someone_falls_from_where_they_are_or_from_a_height_that_is_asked_for(wall):
    assert "Falling 3 m" in say(wall, "Ann", "Falls").row_text("Ann")
    tab = say(start(party(Bob={}, Ann={}), "sr3/run"), "Ann", "Falls", height=8)
    assert call(call(tab, Ann=0), Ann=0).numbers("Ann") == {"physical": 6}


def test_a_modifier_is_for_one_row_until_it_is_cleared(wall):
    say(wall, "Bob", "Modifier", amount=2, name="under fire")
    assert "TN 11" in wall.row_text("Bob") and "under fire" in wall.row_text("Bob")
    assert "vs TN 9" in wall.row_text("Ann") and "vs TN 11" in call(wall, Bob=1).row_text("Bob")
    assert "vs TN 9" in say(wall, "Bob", "Modifier", "Clear it").row_text("Bob")


def test_a_gunshot_is_three_taps_and_leaves_the_gm_in_the_scene(wall):
    wall.on_row("Bob", "More for", "Wound", "Moderate Physical")
    assert (wall.model.view, wall.model.dialog, wall.numbers("Bob")) == (
        "scene",
        None,
        {"physical": 3},
    )
    say(wall, "Bob", "Wound", "Stun box 2")
    say(wall, "Bob", "Wound").fill("way", "heal").tap("Light Physical")
    assert wall.numbers("Bob") == {"physical": 2, "stun": 2}
    assert "Takes 3 Physical. Takes 2 Stun. Is healed of 1 Physical" in story(wall)


def test_someone_knocked_out_on_a_wall_falls(wall):
    assert "Falling 3 m" in say(wall, "Ann", "Wound", "Deadly Stun").row_text("Ann")
    assert "3 m of 12 m" in wall.tap("Undo 10 Stun to Ann").row_text("Ann")


def test_harm_in_99_towers_is_an_effect_that_the_story_tells():
    tab = start(party("towers", Ann={"speed": 30}), "towers/climb")
    flip(flip(tab, Ann="King"), Ann="2").on_row("Ann", "Record harm", "Done")
    assert "Is hurt: Hurt in a fall" in story(tab) and tab.numbers("Ann")["effects"]


def test_a_miss_offers_its_reroll_on_the_row_before_the_fall_is_rolled():
    tab = call(start(party(Bob={}, Ann={}), "sr3/jump?distance=3", drop=12), Ann=0, Bob=1)
    assert "Falling 12 m" in tab.row_text("Ann") and "Karma" not in tab.row_text("Bob")
    tab.on_row("Ann", "Reroll 1 Karma", "1 success")
    assert (tab.numbers("Ann"), tab.text("glance")) == ({"karma_spent": 1}, "2 made it")


def test_a_disaster_offers_to_avert_it_and_no_one_is_offered_what_they_cannot_pay():
    tab = call(start(party(Bob={"karma_pool": 0}, Ann={}), "sr3/climb"), Ann=1, Bob=1)
    call(tab, Ann="ones", Bob="ones")
    assert "Karma" not in tab.row_text("Bob")
    assert "Falling" not in tab.on_row("Ann", "Avert 1 Karma").row_text("Ann")


def test_a_scene_cannot_be_abandoned_in_the_middle_of_a_fall(wall):
    assert "still falling" in say(wall, "Ann", "Falls").tap("Abandon").text("toast")
