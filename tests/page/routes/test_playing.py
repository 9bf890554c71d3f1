"""Playing a route with a table that leaves the plan."""

import pytest

from tests.athletics.test_routes import route
from tests.page.histories import exported
from tests.page.scene.test_gms_word import say
from tests.page.scene.test_party_scenes import call, flip, party, up
from tests.page.scene.test_story import add_guard
from tests.page.tab import Tab

GAP = "sr3/jump?title=Gap&distance=3&drop=5"
WALL = "sr3/climb?title=Wall&height=3"
YARD = "sr3/run?title=Yard&span=18"


def play(*steps, **members):
    return party(**members or {"Bob": {}, "Ann": {}}).open(route(*steps)).tap("Play")


def fall_into_the_gap(tab, who):
    return call(call(call(tab, **{who: 0}), **{who: 0}), **{who: 0})


def here(tab):
    return [row.name for row in tab.scene.rows]


def test_one_of_them_carries_the_thing_on_top_of_their_own_load_from_turn_0():
    tab = play(
        "sr3/carry?load=75&turns=10", Cy={}, Bob={"strength": 9, "load": 5, "body": 8}, Ann={}
    )
    assert up(tab) == ["Bob"] and tab.scene.up[0].rules.check.load == 80
    assert "0 of 10 turns" in tab.row_text("Bob") and tab.text("roll") == "Carry it all the way"
    assert "Gets it there" in tab.roll().row_text("Bob")
    assert [tab.numbers(name).get("stun") for name in ("Ann", "Bob", "Cy")] == [None, 3, None]


def test_the_gm_can_send_someone_else_and_everyone_goes_on():
    tab = play("sr3/lift?weight=120", YARD, Bob={"strength": 9}, Ann={})
    assert up(tab) == ["Bob"] and up(tab.on_row("Ann", "Does it instead")) == ["Ann"]
    assert here(call(tab, Ann=3).tap("Next")) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("answer", "title", "people"),
    [
        ("along", "Yard", ["Ann", "Bob"]),
        ("behind", "Yard", ["Ann"]),
        ("again", "Gap", ["Ann", "Bob"]),
    ],
)
def test_next_asks_about_someone_who_is_not_past(answer, title, people):
    tab = fall_into_the_gap(call(play(GAP, YARD), Ann=1), "Bob").tap("Next")
    assert "Bob: Fell 5 m" in tab.text("dialog") and "Ann" not in tab.text("dialog")
    tab.fill("who0", answer).tap("Go on")
    assert title in tab.text("scene-head") and here(tab) == people and tab.scene.up
    assert "Fell 5 m" in tab.tap("Undo going on from Gap").row_text("Bob")


def test_someone_left_behind_can_rejoin():
    tab = fall_into_the_gap(call(play(GAP, YARD, WALL), Ann=1), "Bob")
    tab.tap("Next").fill("who0", "behind").tap("Go on", "Skip this", "Add someone", "Bob")
    assert "Wall" in tab.text("scene-head") and up(tab) == ["Ann", "Bob"]
    story = tab.tap("Copy the story so far").copied
    assert story.index("Bob: Left behind") < story.index("Bob: Joins")


def test_a_prepared_pursuer_gives_chase_and_whoever_is_caught_is_asked_about():
    tab = play(f"{YARD}0&pursuer=Dog&pursuer_quickness=7", WALL, Bob={"quickness": 9}, Ann={})
    assert "10 m behind" in tab.row_text(tab.scene.rows[2].id)
    while tab.scene.up:
        tab.tap("All: One phase")
    assert "Ann: Caught by Dog" in tab.tap("Next").text("dialog")
    assert here(tab.tap("Go on")) == ["Bob"]


def test_nothing_moves_on_while_someone_is_falling():
    tab = call(play(GAP, YARD), Ann=1, Bob=0).tap("Skip this")
    assert "Bob is still falling" in tab.text("toast") and "Gap" in tab.text("scene-head")


def test_the_unconscious_come_only_if_carried_and_stay_carried():
    tab = play(YARD, YARD, WALL, Bob={}, Ann={"strength": 15})
    say(tab, "Bob", "Wound", "Deadly Stun").tap("All: Skip to the end", "Next")
    assert "Carried by Ann" in tab.text("dialog") and "Comes along" not in tab.text("dialog")
    tab.fill("who0", "carrier0").tap("Go on", "All: Skip to the end", "Next")
    assert "Wall" in tab.text("scene-head") and "Carried by Ann" in tab.row_text("Bob")


def test_the_gm_is_told_why_someone_too_heavy_cannot_come():
    tab = say(play(YARD, WALL), "Bob", "Wound", "Deadly Stun").tap("All: Skip to the end", "Next")
    assert "Bob: Unconscious, and no one here can carry them Left behind" in tab.text("dialog")


def test_the_dead_are_left():
    tab = play(YARD, WALL)
    say(say(tab, "Bob", "Wound", "Deadly Physical"), "Bob", "Wound", "Deadly Physical")
    assert here(tab.tap("All: Skip to the end", "Next")) == ["Ann"]


def test_the_clock_is_the_sum_of_the_scenes_whatever_their_order():
    tab = call(play(WALL, YARD, Bob={}, Ann={"strength": 9}), Ann=3, Bob=0)
    tab.tap("Skip this", "All: One phase", "Go back")
    assert "6 s" in tab.text("scene-head")
    tab.on_row("Ann", "More for", "Haul Bob up").tap("Next")
    assert "Yard" in tab.text("scene-head") and "15 s" in tab.text("scene-head")


def test_a_rest_starts_the_time_under_a_load_again():
    def stun(second):
        tab = play(YARD, second, Ann={"load": 30}).tap("Skip to", "Next", "Skip to")
        return tab.numbers("Ann").get("stun", 0)

    assert (stun(YARD), stun(f"{YARD}&rested=1")) == (2, 0)


def test_miles_carry_over_and_a_run_can_be_cut_into_legs():
    tab = party("towers", Ann={"rank": 3, "aspect": 9})
    tab.open(route("towers/run?distance=2mi&stride=1mi", "towers/run")).tap("Play")
    assert "1 mi of 2 mi" in flip(tab, Ann="King").row_text("Ann")
    assert flip(tab, Ann="King").tap("Next").scene.up[0].moves[0].check.miles_run == 2


def test_an_obstacle_is_played_as_edited_and_removing_it_keeps_the_place():
    tab = call(play(GAP, YARD, WALL).tap("Skip this"), Ann=0).tap("Stop for now", "2. Yard")
    assert "9 m of 40 m" in tab.fill("span", 40).tap("Save", "Go on: Yard").row_text("Ann")
    assert up(tab.tap("Stop for now", "2. Yard", "Remove", "Go on: Wall")) == ["Ann", "Bob"]


def test_play_from_here_after_the_end_is_a_new_scene():
    tab = call(play(YARD, WALL).tap("Skip this"), Ann=3, Bob=3).tap("Finish the route")
    assert "0 m of 3 m" in tab.tap("2. Wall", "Play from here").row_text("Ann")


def test_the_log_and_its_exports_name_the_route_and_the_obstacle():
    tab = fall_into_the_gap(play(GAP), "Bob")
    assert "Job · Gap" in tab.articles()[0]
    for export in (exported(tab, "txt"), exported(tab, "csv")):
        assert all(word in export for word in ("Job", "Gap", "Fell 5 m"))


def test_someone_who_joined_later_is_still_there_after_going_back_and_on():
    tab = call(play(GAP, YARD), Ann=1, Bob=1).tap("Next").add("Cy").open("scene")
    assert here(tab.tap("Add someone", "Cy", "Go back", "Next")) == ["Ann", "Bob", "Cy"]


def test_someone_whom_a_guard_has_carried_goes_on_without_them():
    tab = play(YARD, WALL)
    add_guard(tab, strength=15)
    say(tab, "Bob", "Guard carries Bob").tap("All: Skip to the end", "Next")
    assert up(tab) == ["Ann", "Bob"]


def test_an_obstacle_for_one_stays_so_for_a_joiner_and_follows_an_edit():
    tab = play("sr3/carry?title=Box&load=10&turns=3").add("Cy").open("scene")
    assert up(tab.tap("Add someone", "Cy")) == ["Ann"]
    assert len(up(tab.tap("Stop for now", "1. Box").fill("who", "all").tap("Save", "Go on"))) == 3
    assert len(up(tab.tap("Stop for now", "1. Box").fill("who", "one").tap("Save", "Go on"))) == 1


def test_a_rest_that_is_added_after_they_arrive_counts():
    tab = play(YARD, f"{YARD}0", Ann={"load": 30}).tap("Skip to", "Next", "Stop for now", "2. Yard")
    assert tab.fill("rested", 1).tap("Save", "Go on").scene.rows[0].progress.laden == 0


def test_a_roll_cannot_be_corrected_once_they_have_gone_on_from_it():
    tab = call(play(GAP, YARD), Ann=1, Bob=1).tap("Next").tap_entry("Gap", "Open")
    assert not tab.on_row("Bob", "More for").has("Correct")


def test_going_back_costs_a_pursuer_no_turn():
    tab = call(play(GAP, f"{YARD}0&pursuer=Dog").tap("Skip this"), Ann=0, Bob=0)
    assert up(tab.tap("Go back", "Skip this")) == ["Dog"]


def test_a_passenger_and_miles_reach_an_obstacle_that_has_begun():
    tab = play(YARD, f"{YARD}0", Bob={}, Ann={"strength": 15})
    say(tab.tap("Skip this", "All: One phase", "Go back"), "Ann", "Ann carries Bob")
    assert "Carried by Ann" in tab.tap("All: Skip to the end", "Next").row_text("Bob")
    tab = party("towers", Ann={"rank": 9, "aspect": 9})
    tab.open(route("towers/run?distance=6mi", "towers/run?distance=2mi&stride=1mi")).tap("Play")
    flip(flip(tab.tap("Skip this"), Ann="King").tap("Go back"), Ann="King").tap("Next")
    assert tab.scene.up[0].moves[0].check.miles_run == 7


def test_putting_a_passenger_down_ends_the_time_under_the_load():
    tab = play(YARD, "sr3/escape", Bob={}, Ann={"strength": 6})
    say(tab, "Ann", "Ann carries Bob").roll().on_row("Bob", "Put down").tap("Skip this")
    assert tab.scene.rows[0].progress.laden == 0


def test_a_chase_is_over_when_its_pursuer_is_taken_away():
    tab = play(f"{YARD}0&rolls=one&pursuer=Dog").tap("Stop for now", "1. Yard")
    assert tab.fill("pursuer", "").tap("Save", "Go on").roll().scene.over


def test_a_route_is_over_when_no_one_is_left_to_go_on():
    tab = say(play(YARD, WALL, Ann={}), "Ann", "Wound", "Deadly Stun").tap("Next", "Go on")
    assert "How it went" in tab.text("routes-head") and "No one is left" in tab.text("toast")


def test_a_99_towers_run_is_counted_in_flips_and_never_called_a_round():
    tab = party("towers", Ann={"rank": 9, "aspect": 15, "speed": 30})
    tab.open(route("towers/climb?span=30", "towers/run?distance=5000", "towers/climb?span=15"))
    grid = tab.text()
    assert "1 flip" in grid and "4 rounds" not in grid and "3 rounds" not in grid
    assert "Flip 1" in tab.tap("Play").roll().roll().tap("Next").roll().text("scene-head")
    assert "Round 3" in tab.tap("Next").roll().text("scene-head")
    story = tab.tap("Copy the story so far").copied.splitlines()
    assert story[0] == "Job" and story[2].endswith("1 flip")


OUT = {"stun": 10, "body_weight": 50}


def carried_into(obstacle, **ann):
    tab = play("sr3/other", obstacle, Di=OUT, Ann={"strength": 12, "athletics": 9, **ann})
    return call(tab, Ann=1).tap("Next", "Go on")


def test_no_button_skips_ahead_in_a_chase():
    tab = carried_into("sr3/run?span=50&pursuer=Guard&lead=1", strength=3)
    assert not tab.has("Skip to")
    while not tab.scene.over:
        tab.roll()
    assert "0.75 m of 50 m Caught" in tab.row_text("Ann") and "stun" not in tab.numbers("Ann")


@pytest.mark.parametrize(
    "obstacle", ["sr3/swim?span=12&underwater=1&rolls=one", "sr3/breath?span=60"]
)
def test_someone_unconscious_who_is_carried_under_water_drowns_from_45_seconds(obstacle):
    tab = call(carried_into(obstacle), Ann=5)
    call(tab, Ann=0) if "swim" in obstacle else None
    assert tab.scene.over and tab.scene.time == 60 and tab.numbers("Di")["physical"] == 5
    assert "Di: Took 5 Physical from drowning" in tab.tap("Copy the story").copied
    tab.on_row("Ann", "More for", "Correct", "3 successes")
    assert tab.numbers("Di").get("physical", 0) == (0 if "swim" in obstacle else 5)


def test_a_passenger_in_a_breath_is_shown_and_can_be_put_down():
    tab = say(play(YARD, "sr3/breath", Bob={}, Ann={"strength": 9}), "Ann", "Ann carries Bob")
    tab.tap("All: Skip to the end", "Next")
    assert "Carried by Ann" in tab.row_text("Bob") and "Carrying Bob" in tab.row_text("Ann")
    assert "Carrying" not in tab.on_row("Bob", "Put down").row_text("Ann")


def test_a_scene_that_the_party_has_left_is_never_written_again():
    others = [f"sr3/other?title={name}" for name in "ABCD"]
    tab = call(call(play(*others), Ann=1, Bob=1).tap("Next"), Ann=1, Bob=0).tap("Next")
    call(tab.fill("who0", "behind").tap("Go on", "Add someone", "Bob"), Ann=1, Bob=1).tap("Next")
    left = {id: tab.campaign.scenes.get(id) for id in tab.campaign.scenes.ids()[1:]}
    tab.tap("Go back", "Go back", "Next").fill("who0", "behind").tap("Go on")
    assert here(tab) == ["Ann"] == here(tab.tap("Next"))
    assert left == {id: tab.campaign.scenes.get(id) for id in left}
    assert not tab.open(f"scene?{max(left)}").on_row("Bob", "More for").has("Gets past")


def test_whoever_was_left_at_an_obstacle_is_there_on_going_back_and_nowhere_else():
    tab = call(play(WALL, "sr3/other", YARD), Ann=3, Bob=1).on_row("Bob", "More for", "Falls")
    call(call(tab, Bob=0), Bob=3).tap("Next").fill("who0", "behind").tap("Go on")
    assert here(call(tab, Ann=1).tap("Next", "Go back")) == ["Ann"]
    assert here(tab.tap("Go back")) == ["Ann", "Bob"] and "3 m of 3 m" in tab.row_text("Ann")


def test_leaving_a_carrier_behind_names_their_passenger_too():
    tab = play(
        f"{YARD}0&pursuer=Dog&lead=0&pursuer_quickness=5",
        WALL,
        Di=OUT,
        Cy={"quickness": 20},
        Ann={"strength": 9},
    )
    say(tab, "Ann", "Ann carries Di").tap("All: One phase")
    while not tab.scene.over:
        tab.tap("All: One phase")
    assert "Ann, carrying Di: Caught by Dog" in tab.tap("Next").text("dialog")
    assert "Ann: Left behind, Di: Left behind with Ann" in tab.tap("Go on", "Copy the story").copied


def test_two_who_are_unconscious_are_each_proposed_a_carrier_who_can_bear_them():
    tab = play("sr3/other", YARD, Di=OUT, Ed=OUT, Bob={}, Ann={})
    tab = call(tab, Ann=1, Bob=1).tap("Next", "Go on")
    assert {row.name: row.carrier for row in tab.scene.rows if row.carrier} == {
        "Di": "Ann",
        "Ed": "Bob",
    }


def test_a_finisher_keeps_their_place_when_someone_is_picked_up_afterwards():
    tab = call(play(WALL, YARD, Bob={"body_weight": 30}, Ann={}), Bob=3, Ann=1)
    wall = say(call(tab, Ann=2), "Bob", "Wound", "Deadly Stun").scene.id
    assert "2nd" in tab.tap("Next", "Go on").open(f"scene?{wall}").row_text("Ann")


def test_the_players_see_the_same_clock_as_the_gm():
    tab = call(call(play(WALL, YARD, Ann={}), Ann=2), Ann=2).tap("Next")
    assert "6 s" in tab.text("scene-head") and "6 s" in Tab(tab.storage, "players").text(
        "players-view"
    )
