"""A scene's story, its catches and its passengers stay true, whatever the table does."""

import pytest

from athletics._play.scenes import summary
from tests.athletics.test_routes import route
from tests.page.histories import exported
from tests.page.scene.test_gms_word import say, story
from tests.page.scene.test_party_scenes import bring, call, flip, party, start
from tests.page.tab import Tab


def add_guard(tab, **values):
    tab.tap("Add someone", "A guard").fill("name", "Guard")
    for name, value in values.items():
        tab.fill(name, value)
    return tab.tap("Add").scene.rows[-1].id


def test_an_early_fall_is_still_told_many_rolls_later():
    tab = call(start(party(Bob={}, Ann={}), "sr3/climb?height=12"), Ann=3, Bob=0)
    call(call(call(tab, Ann="ones"), Ann=0), Ann=0).on_row("Ann", "Try again")
    for _ in range(20):
        call(tab, Ann=0, Bob=0)
    fall = "Fell 3 m. Moderate wound"
    assert fall in story(tab) and fall in tab.articles()[0]
    assert fall in exported(tab, "txt") and fall in exported(tab, "csv")
    assert tab.tap("Every roll").text("dialog-body").count("Athletics test") == 44


def test_a_fall_is_still_told_after_they_are_hauled_up():
    tab = call(start(party(Bob={}, Ann={"strength": 9}), "sr3/climb?height=3"), Ann=3, Bob=2)
    call(call(call(tab, Bob="ones"), Bob=0), Bob=0)
    tab.on_row("Ann", "More for", "Haul Bob up")
    assert "Bob: Fell 2 m. Light wound: 1 box. Bob is hauled up by Ann" in story(tab).replace(
        "2nd. ", ""
    )


def test_drowning_is_told_with_its_boxes():
    tab = call(start(party(Ann={}), "sr3/breath", span=60), Ann=0)
    assert tab.scene.over and tab.numbers("Ann") == {"stun": 5}
    assert "Took 5 Stun from drowning" in story(tab)


def test_a_swimmer_under_water_holds_their_breath_first_and_drowns_past_its_limit():
    tab = start(party(Ann={}), "sr3/swim", span=50, underwater=1)
    assert "Holds for 45 seconds" in call(tab, Ann=0).row_text("Ann")
    assert "breath left" in tab.row_text("Ann")
    while not tab.scene.rows[0].is_down:
        tab.roll()
    assert "Blacks out under water" in story(tab) and tab.numbers("Ann") == {"stun": 10}
    assert tab.roll().tap("Someone pulls them out").scene.over
    assert tab.numbers("Ann") == {"stun": 10, "physical": 1}


def test_one_roll_is_proposed_for_a_long_way_and_its_pace_holds():
    tab = Tab().add("Ann").open("sr3/run").tap("Whole party")
    assert tab.model.dialog.values["rolls"] == "each"
    assert tab.fill("span", 300).model.dialog.values["rolls"] == "one"
    assert "All the way there" in call(tab.tap("Start"), Ann=2).row_text("Ann")
    assert "1 min" in tab.text("scene-head")


def test_a_proposal_never_replaces_what_the_gm_chose():
    tab = Tab().open("sr3/run").tap("Whole party").fill("rolls", "each").fill("span", 300)
    assert tab.model.dialog.values["rolls"] == "each"


def test_only_this_character_is_one_tap_and_leaves_the_table_as_it_was():
    tab = party().open("sr3/run").tap("Whole party", "Only Ann", "Start")
    assert [row.name for row in tab.scene.rows] == ["Ann"]
    assert len(start(tab, "sr3/swim").scene.rows) == 4


def test_a_pursuer_with_the_usual_start_catches_a_carrier_and_their_passenger():
    tab = start(party(Bob={"stun": 10}, Ann={"strength": 15}), "sr3/run")
    tab.on_row("Ann", "More for", "Ann carries Bob")
    guard = add_guard(tab, pursuer=1, quickness=7)
    assert "10 m behind" in tab.row_text(guard)
    tab.tap("All: One phase")
    assert "Caught by Guard" in tab.row_text("Ann") and "Caught by Guard" in tab.row_text("Bob")
    assert (
        tab.text("glance").startswith("2 caught")
        and "Abandoned" not in tab.tap("Finish").articles()[0]
    )


def test_correcting_a_roll_in_a_chase_gives_what_entering_it_would():
    def chase(*corrections):
        tab = start(party(Ann={}), "sr3/run")
        guard = add_guard(tab, pursuer=1, quickness=3, lead=0)
        tab.tap("All: One phase").on_row("Ann", "Let the chase go on")
        call(tab, **{guard: 0}, Ann=1 if corrections else 0)
        return (say(tab, "Ann", *corrections) if corrections else tab).row_text("Ann")

    assert chase("Correct", "0 successes") == chase() and "Level with Guard" in chase()


def test_someone_at_the_top_of_a_wall_that_is_raised_is_where_they_were():
    tab = call(start(party(Bob={}, Ann={"athletics": 6}), "sr3/climb?height=5"), Ann=4, Bob=0)
    call(tab, Ann=1).tap("Change the obstacle").fill("height", 20).tap("Save")
    assert "5 m of 20 m" in tab.row_text("Ann") and not tab.scene.rows[0].ended


def test_a_second_passenger_who_is_further_back_brings_all_three_together():
    tab = start(party(Cy={}, Bob={}, Ann={"strength": 30}), "sr3/run")
    say(say(tab, "Ann", "Is at", place=18), "Bob", "Is at", place=18)
    say(say(tab, "Bob", "Ann carries Bob"), "Cy", "Ann carries Cy")
    assert [row.progress.covered for row in tab.scene.rows] == [0, 0, 0]


def test_guards_of_one_name_are_numbered():
    tab = start(party(Ann={}), "sr3/run")
    for _ in range(3):
        add_guard(tab)
    assert [row.name for row in tab.scene.rows] == ["Ann", "Guard 1", "Guard 2", "Guard 3"]


def test_undo_says_whom_a_roll_for_all_touches():
    assert (
        call(start(party(), "sr3/run", span=99), Bob=1)
        .roll()
        .has("Undo the roll for Ann, Cy and Dee")
    )


def test_the_partys_rope_does_not_help_a_pursuer():
    tab = start(party(Cy={}, Bob={}, Ann={}), "sr3/climb?height=3")
    call(bring(tab, "Cy", pursuer=1), Ann=3).on_row("Ann", "Fix a rope")
    assert [row.rules.check.mode for row in tab.scene.rows[1:]] == ["assisted", "up"]


def test_an_hour_passes_for_a_sinking_swimmer_too():
    tab = start(party("towers", Bob={"speed": 30}, Ann={"speed": 30}), "towers/swim")
    flip(tab, Ann="2").tap("All: An hour passes")
    assert [row.progress.hours for row in tab.scene.rows] == [1, 1]


def test_a_passengers_row_has_none_of_the_carriers_stun_and_outlasts_the_carrier():
    tab = start(party(Bob={}, Ann={"strength": 6, "body": 1}), "sr3/climb?height=12")
    call(say(tab, "Ann", "Ann carries Bob"), Ann=1)
    assert "Stun" in tab.row_text("Ann") and "Stun" not in tab.row_text("Bob")
    tab.open("party").tap("Delete", "Delete").open("scene")
    assert "Ann" not in tab.row_text("Bob") and [row.name for row in tab.scene.up] == ["Bob"]


def test_a_catch_stands_when_the_chase_is_paused():
    tab = start(party(Bob={"quickness": 9}, Ann={}), "sr3/run")
    add_guard(tab, pursuer=1, quickness=7)
    chase = tab.tap("All: One phase").scene.id
    assert "Caught by Guard" in start(tab, "sr3/lift").open(f"scene?{chase}").row_text("Ann")


def test_a_passenger_who_is_conscious_makes_the_test_for_their_breath():
    tab = party(Bob={}, Ann={"strength": 18, "athletics": 9})
    say(start(tab, "sr3/swim", span=150, underwater=1), "Ann", "Ann carries Bob")
    call(call(call(tab, Bob=2), Ann=4), Ann=0)
    assert "Drowning" in tab.row_text("Bob") and tab.numbers("Bob") == {"stun": 2}


def test_a_carrier_who_is_healed_does_not_get_their_passenger_back():
    tab = say(start(party(Bob={}, Ann={"strength": 15}), "sr3/run"), "Ann", "Ann carries Bob")
    tab.open("party").tap("Physical box 10").open("scene").roll()
    assert "Carried" not in tab.open("party").tap("Physical box 1").open("scene").row_text("Bob")


@pytest.mark.parametrize(
    ("link", "name", "short"), [("sr3/breath", "span", 30), ("sr3/carry", "turns", 5)]
)
def test_a_time_that_is_lengthened_after_the_end_leaves_further_to_go(link, name, short):
    tab = start(party(Ann={}), link, **{name: short}).roll()
    assert tab.scene.over
    assert not tab.tap("Change the obstacle").fill(name, 40).tap("Save").scene.over


def test_the_last_roll_of_someone_who_was_knocked_out_since_stands():
    tab = call(start(party(Bob={}, Ann={}), "sr3/climb?height=3"), Ann=3)
    assert not say(tab, "Ann", "Wound", "Deadly Stun").on_row("Ann", "More for").has("Correct")


def test_the_story_tells_each_thing_once_and_in_order():
    tab = (
        party(Bob={}, Ann={"load": 20}).open(route("sr3/carry?turns=4&load=0&who=all")).tap("Play")
    )
    (ann, _) = summary.row_lines(tab.roll().scene)
    assert ann == "Ann: Took 2 Stun from the load. Gets it there"
    call(start(tab, "sr3/climb?height=1"), Bob=1).on_row("Bob", "Fix a rope")
    assert story(tab).count("fixes a rope") == 1


def test_the_set_up_of_a_cliff_asks_for_each_speed():
    tab = party("towers", Cy={"speed": 10}, Bob={}, Ann={}).open("towers/climb").tap("Whole party")
    fields = {field.label: name for name, field in tab.model.dialog.form.fields.items()}
    tab.fill(fields["Ann's Speed"], 20).fill(fields["Bob's Speed"], 30).tap("Start")
    assert [row.rules.stride for row in tab.scene.up] == [10, 15, 5]
    assert "needs the Speed" in start(party("towers", Bob={}, Ann={}), "towers/climb").text()


def test_healing_is_labelled_with_the_boxes_that_it_clears():
    tab = say(start(party(Ann={"stun": 2}), "sr3/run"), "Ann", "Wound").fill("way", "heal")
    assert tab.tap("Serious Stun, 2").has("Undo healing Ann's 2 Stun")


def test_is_at_shows_the_place_in_the_unit_of_its_hint():
    tab = say(start(party(Ann={}), "sr3/climb?height=30ft"), "Ann", "Gets past", "Gets past")
    shown = say(tab, "Ann", "Is at").forms["dialog-form"].texts
    assert shown == {"place": "9.14", "place.unit": "m"} and "Of 9.14 m" in tab.text("dialog")


def test_a_run_in_miles_is_set_up_in_miles():
    tab = party("towers", Ann={}).open("towers/run?distance=3mi").tap("Whole party")
    assert "Distance 3 mi" in tab.text("dialog-body")


def test_the_main_button_names_the_one_who_is_up():
    assert call(start(party(Bob={}, Ann={}), "sr3/climb"), Ann=1).text("roll") == "Roll for Bob"
