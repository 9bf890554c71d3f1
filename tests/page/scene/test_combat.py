"""A fight: each does their own thing, on one clock."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from athletics import resolve
from athletics._play.scenes import summary
from page.games.sr3 import actions as sr3_actions
from page.log import actions as log_actions
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import bring, call, flip, party, start, up
from tests.page.scene.test_story import add_guard
from tests.page.tab import Tab

drawn = settings(max_examples=12, deadline=None, derandomize=True, database=None)


def fight(game="sr3", **members):
    return party(game, **members).open("party").tap("Start combat")


def on_form(tab, who, skill, **inputs):
    tab.on_row(who, "More for", skill)
    for name, value in inputs.items():
        tab.fill(name, value)
    return tab


def begin(tab, who, skill, **inputs):
    return on_form(tab, who, skill, **inputs).tap("Begin")


def clock(tab):
    return summary.clock(tab.scene)


def until(tab, done):
    for _ in range(400):
        if done():
            return tab
        tab.tap("Until something happens")
    pytest.fail(tab.text("scene-view"))


def land(tab, who):
    while tab.scene.everyone[who].is_falling:
        call(tab, **{who: 0})
    return tab


def stun(tab, who):
    return tab.numbers(who).get("stun", 0)


def test_the_worked_fight():
    tab = fight(Brick={"strength": 4, "load": 50}, Moth={}, Dace={}, Kestrel={"passes": 2})
    begin(tab, "Kestrel", "Rappel", height=90).on_row("Kestrel", "Down 20 m")
    call(begin(tab, "Dace", "Breath"), Dace=1)
    begin(tab, "Moth", "Fall", distance=90)
    assert clock(tab) == "Turn 1, pass 1" and "70 m up" in tab.row_text("Kestrel")
    assert "50 m up" in tab.row_text("Moth") and "Acts at 30" in tab.row_text("Moth")
    assert "16 turns of air" in tab.row_text("Dace")

    assert (clock(tab.tap("Next pass")), up(tab)) == ("Turn 1, pass 2", ["Kestrel", "Moth"])
    assert "TN 8 = 4 Base TN + 4 On the rope" in on_form(tab, "Kestrel", "Other").text("answer")
    tab.enter("hits=1").open("scene").on_row("Kestrel", "Down 20 m")
    assert "50 m up" in tab.row_text("Kestrel") and "10 m up" in tab.row_text("Moth")

    assert clock(tab.tap("Next pass")) == "Turn 2, pass 1" and "45 s" in tab.row_text("Dace")
    assert "45D" in tab.row_text("Moth") and not tab.has("Next pass")
    land(tab, "Moth").on_row("Kestrel", "More for", "Falls")
    assert "10 m up" in tab.row_text("Kestrel")

    assert clock(tab.tap("Next pass")) == "Turn 2, pass 2" and "25D" in tab.row_text("Kestrel")
    land(tab, "Kestrel").tap("Next pass", "Next pass")
    assert (clock(tab), stun(tab, "Brick")) == ("Turn 3, pass 2", 0)
    assert stun(tab.tap("Next pass"), "Brick") == 3
    assert stun(tab.tap("Next pass", "Next pass"), "Brick") == 4

    assert clock(until(tab, lambda: stun(tab, "Dace"))) == "Turn 17, pass 1"
    assert clock(until(tab, lambda: stun(tab, "Dace") == 10)) == "Turn 26, pass 1"
    story = tab.tap("Copy the story").copied
    assert "Other: Succeeds" in story and "Took 10 Stun from drowning. Blacks out" in story


@drawn
@given(st.integers(2, 700).map(lambda halves: halves / 2), st.integers(1, 3))
def test_a_fall_lands_in_the_pass_that_the_check_gives(meters, passes):
    tab, count = begin(fight(Ann={"passes": passes}), "Ann", "Fall", distance=meters), 1
    while tab.has("Next pass"):
        tab.tap("Next pass")
        count += 1
    assert count == resolve(f"sr3/fall?distance={meters}").facts["impact_pass"]


@drawn
@given(st.integers(1, 4), st.integers(0, 9), st.integers(0, 3), st.integers(1, 6), st.booleans())
def test_a_breath_ends_when_the_check_says(passes, boxes, successes, body, long):
    stats = {"passes": passes, "stun": boxes, "body": body, "extended_volume": int(long)}
    query = "&".join(f"{name}={value}" for name, value in stats.items())
    facts = resolve(f"sr3/breath?{query}", given=f"hits={successes}").facts
    tab = call(begin(fight(Bob={"passes": 2}, Ann=stats), "Ann", "Breath"), Ann=successes)
    until(tab, lambda: stun(tab, "Ann") == 10)
    assert tab.scene.moment.combat.turn == -(-facts["unconscious_seconds"] // 3)
    until(tab, lambda: "Drowned" in tab.row_text("Ann"))
    assert tab.scene.moment.combat.turn == -(-facts["death_seconds"] // 3)
    assert not tab.has("Until something happens")


@drawn
@given(st.integers(16, 60), st.integers(1, 8), st.integers(0, 9), st.sampled_from(["", "Escape"]))
def test_a_load_collapses_in_the_turn_that_the_check_gives(load, body, boxes, activity):
    tab = fight(Ann={"load": load, "body": body, "stun": boxes, "passes": 2})
    until(begin(tab, "Ann", activity) if activity else tab, lambda: stun(tab, "Ann") == 10)
    facts = resolve(f"sr3/carry?load={load}&body={body}&stun={boxes}").facts
    assert tab.scene.moment.combat == (facts["collapse_turn"] + 1, 1)


def test_an_activity_is_two_taps_and_its_form_and_comes_back_to_the_list():
    tab = fight(Bob={}, Ann={}).on_row("Bob", "Does…", "Run")
    assert tab.text("roll") == "Begin the run" and tab.roll().model.view == "scene"
    assert "12 m so far" in call(tab, Bob=1).row_text("Bob")
    assert (up(tab), clock(tab)) == (["Ann"], "Turn 1, pass 1")
    assert "24 m so far" in call(tab, Bob=1).row_text("Bob")  # Out of turn.


def test_an_escape_lands_when_its_minutes_have_passed_while_the_breath_runs_out():
    tab = call(begin(fight(Bob={}, Ann={}), "Ann", "Escape"), Ann=2)
    assert "Free in 10 min (200 turns)" in tab.row_text("Ann") and clock(tab) == "Turn 1, pass 1"
    assert "(199 turns)" in tab.tap("Next pass").row_text("Ann")
    assert clock(tab.tap("Until something")) == "Turn 201, pass 1"
    assert tab.scene.everyone["Ann"].is_through
    call(begin(call(begin(tab, "Bob", "Escape"), Bob=2), "Bob", "Breath"), Bob=0)
    assert "Free in 10 min" in tab.row_text("Bob") and "15 turns of air" in tab.row_text("Bob")
    assert "Free in" not in until(tab, lambda: stun(tab, "Bob") == 10).row_text("Bob")


def test_a_failed_escape_waits_and_is_tried_again():
    tab = call(begin(fight(Ann={}), "Ann", "Escape"), Ann=0)
    assert "Can try again in 20 min (400 turns)" in tab.row_text("Ann")
    assert tab.tap("Until something").has("1 success")


def test_a_climb_with_gear_lands_later_and_after_combat_can_be_waited_out():
    tab = call(begin(fight(Ann={}), "Ann", "Climb", mode="assisted"), Ann=2)
    assert "0 m of 5 m" in tab.row_text("Ann") and "Up 2 m in 3 min" in tab.row_text("Ann")
    assert "2 m of 5 m" in tab.tap("Next pass", "End combat", "Wait it out").row_text("Ann")
    assert tab.scene.time == 180


def test_a_pushed_rappel_rolls_for_speed_once_and_ends_in_the_last_test():
    tab = call(begin(fight(Ann={"stun": 1}), "Ann", "Rappel", height=30, push=1), Ann=1)
    assert "9 m up" in tab.row_text("Ann")
    tab.on_row("Ann", "More for", "Correct", "0 successes")
    assert "10 m up" in tab.row_text("Ann")
    assert "3 dice vs TN 5" in tab.on_row("Ann", "Down 20 m").row_text("Ann")
    assert "Fell 4 m" in call(tab, Ann=0).row_text("Ann")


def test_the_rope_hinders_a_breath_but_not_a_new_activity_and_a_knock_out_drops_them():
    tab = begin(fight(Ann={}), "Ann", "Rappel", height=90)
    assert "On the rope" not in on_form(tab, "Ann", "Climb").text("answer")
    assert "vs TN 8" in begin(tab.open("scene"), "Ann", "Breath").row_text("Ann")
    assert "50 m up" in tab.open("party").tap("Stun box 10").open("scene").row_text("Ann")


def test_gets_past_catches_a_faller_and_combat_cannot_end_before():
    tab = begin(fight(Ann={}), "Ann", "Fall", distance=100).tap("End combat")
    assert "Ann is still falling" in tab.text("toast")
    tab.on_row("Ann", "More for", "Gets past", "Gets past").tap("End combat")
    assert tab.scene.over and tab.numbers("Ann") == {}


def test_a_missed_jump_makes_the_fall_their_activity():
    tab = on_form(fight(Ann={}), "Ann", "Jump", distance=2).enter("hits=0").tap("Take the fall")
    assert "20 m up" in tab.fill("distance", 60).tap("Go to the fall").row_text("Ann")


def test_another_check_is_in_the_story_as_it_is_rerolled_and_undone():
    tab = on_form(begin(fight(Ann={}), "Ann", "Run"), "Ann", "Other", what="Shot").enter("2 2 2")
    assert summary.story(tab.tap("Reroll").say("5 2 2").scene)[-1] == "Ann: Other: Succeeds at Shot"
    assert "Fails at Shot" in tab.tap("Undo").open("scene").row_text("Ann")
    assert "Shot" not in tab.tap_entry("Typed in", "Undo").open("scene").text("rows-0", "tools")
    assert "0 m so far" in tab.row_text("Ann")


def test_passes_and_a_modifier_are_set_on_the_row_and_count_on_the_forms():
    tab = bring(fight(Bob={}, Ann={}), "Ann", passes=3).tap("Next pass", "Next pass")
    assert (clock(tab), up(tab)) == ("Turn 1, pass 3", ["Ann"])
    tab.on_row("Ann", "More for", "Modifier").fill("amount", 2).tap("Save")
    assert "3 m a phase" in on_form(tab, "Ann", "Run").text("answer")
    assert "vs TN 6" in tab.tap("Begin").row_text("Ann") and tab.numbers("Ann") == {}


def test_a_guard_gets_an_activity_on_the_form_and_catches_only_at_the_same_obstacle():
    guard = add_guard(tab := fight(Bob={}, Ann={}), quickness=9)
    begin(begin(begin(tab, "Ann", "Run"), "Bob", "Swim"), guard, "Run")
    call(bring(tab, guard, pursuer=1), Ann=0, **{guard: 0})
    assert "Caught" not in tab.row_text("Ann")
    assert "Caught by Guard" in tab.tap("Next pass").row_text("Ann")
    assert (
        "Caught" not in tab.row_text("Bob") and tab.tap("End combat").model.character.name == "Ann"
    )


def test_a_passenger_goes_with_their_carrier_into_any_activity_and_under_water():
    tab = fight(Bob={"stun": 10}, Ann={"strength": 15}).on_row("Ann", "More for", "Ann carries Bob")
    call(begin(call(begin(tab, "Ann", "Swim", fins=1), Ann=1), "Ann", "Breath"), Ann=3)
    assert "2 m so far" in tab.row_text("Bob") and "Carrying Bob" in tab.row_text("Ann")
    assert tab.tap("Until something").numbers("Bob")["physical"] == 1
    assert not tab.on_row("Ann", "More for", "Surface").has("Until something")


def test_a_rope_and_hauling_hold_among_those_at_one_wall():
    tab = fight(Cy={}, Bob={}, Ann={"strength": 9})
    for who, height in (("Ann", 2), ("Bob", 2), ("Cy", 3)):
        begin(tab, who, "Climb", height=height)
    call(tab, Ann=1).on_row("Ann", "Fix a rope")
    assert ("vs TN 2" in tab.row_text("Bob"), "vs TN 7" in tab.row_text("Cy")) == (True, True)
    assert not tab.on_row("Ann", "Haul").has("Haul Cy")
    assert "by Ann in 6 s (2 turns)" in tab.tap("Haul Bob").row_text("Bob")
    assert "2 m of 2 m" in begin(tab, "Ann", "Run").tap("Next pass", "Next pass").row_text("Bob")


def test_an_activity_can_be_given_an_end():
    tab = begin(fight(Ann={}), "Ann", "Run").on_row("Ann", "More for", "Change the run")
    assert "9 m of 9 m" in call(tab.fill("span", 9).tap("Save"), Ann=0).reload().row_text("Ann")


def test_after_combat_each_keeps_their_own_time_and_a_breath_goes_on():
    tab = begin(begin(fight(Cy={}, Bob={}, Ann={}), "Ann", "Climb"), "Cy", "Run")
    call(begin(tab, "Bob", "Breath"), Bob=0).tap("Next pass", "End combat")
    assert up(tab) == ["Ann", "Bob"] and "Combat Turn 1" in clock(tab)
    call(call(tab, Ann=3), Ann=3).on_row("Bob", "Surface")
    assert tab.scene.over


def test_combat_starts_in_a_route_with_everyone_where_they_are():
    tab = party(Cy={}, Bob={}, Ann={}).open(route("sr3/climb?height=3", "sr3/run")).tap("Play")
    call(tab, Ann=3, Bob=1, Cy=2).tap("Start combat")
    assert clock(tab) == "Turn 1, pass 1" and "1 m of 3 m" in tab.row_text("Bob")
    call(begin(begin(tab, "Ann", "Run"), "Bob", "Run"), Cy=1).tap("Next pass", "End combat")
    assert "Bob: Gave it up" in tab.tap("Next: Run").text("dialog") and "Ann" not in tab.text(
        "dialog"
    )
    assert "Combat Turn 2 · 6 s" in tab.tap("Go on").text("scene-head")


@pytest.mark.parametrize(
    ("link", "turns", "words"),
    [("sr3/breath?span=9", 3, "Through"), ("sr3/carry?load=5&turns=4", 4, "Gets it there")],
)
def test_an_obstacle_that_is_only_time_ends_by_the_clock(link, turns, words):
    tab = party(Ann={}).open(route(link)).tap("Play", "Start combat")
    until(tab, lambda: tab.scene.rows[0].is_past)
    assert tab.scene.moment.combat.turn == turns + 1 and words in tab.row_text("Ann")


def test_99_towers_has_rounds():
    tab = begin(fight("towers", Bob={"speed": 30}, Ann={"speed": 30}), "Ann", "Swim")
    assert "15 ft so far" in flip(tab, Ann="K").row_text("Ann") and up(tab) == ["Bob"]
    assert (clock(tab.tap("Next round")), up(tab)) == ("Round 2", ["Ann", "Bob"])


def test_a_pass_and_its_undo_change_nothing():
    tab = begin(fight(Bob={"load": 40, "body": 1}, Ann={}), "Ann", "Fall", distance=100)
    before = tab.scene.saved, tab.numbers("Bob")
    assert (tab.tap("Next pass", "Undo").scene.saved, tab.numbers("Bob")) == before


def test_the_players_window_and_chat_follow_the_fight():
    tab = begin(begin(fight(Bob={}, Ann={}), "Ann", "Rappel", height=90), "Bob", "Run")
    seen = Tab(tab.storage, "players").text("players-view")
    assert "Turn 1, pass 1" in seen and "On the rope, +4 · 90 m up" in seen
    tab.open("settings").tap("Play by chat", "Avrae").open("scene").tap("Copy the roll")
    assert tab.copied == "!r 3d6e6 run for Bob vs TN 4"
    assert "12 m so far" in tab.paste("3d6e6 (5, 2, 1) = 8").row_text("Bob")


def test_a_karma_die_from_the_form_goes_to_the_activity_or_the_scene():
    tab = on_form(fight(Ann={}), "Ann", "Run").tap("one more die", "Begin")
    assert "4 dice" in tab.row_text("Ann")
    tab = party(Bob={}, Ann={})
    tab.model.device = tab.model.device._replace(is_wide=True)
    assert "Ann 4 TN 4" in tab.open("sr3/run").tap("one more die").text("party-odds")
    assert "4 dice" in tab.tap("Whole party", "Start").row_text("Ann")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("sr3/climb", "Complex Action"),
        ("sr3/swim", "Complex Action"),
        ("sr3/rappel", "1 Simple Action"),
        ("sr3/fall?distance=90", "Acts at 30 when 50 m and 10 m up, and lands in pass 3"),
    ],
)
def test_the_answer_line_says_what_an_action_costs(link, words):
    assert words in Tab(link=link).text("answer")


def test_outside_combat_a_rappeller_has_a_height_and_falls_from_it():
    tab = start(party(Ann={}), "sr3/rappel?height=90").on_row("Ann", "More for", "Is at")
    assert "50 m up" in tab.fill("place", 50).tap("Put them there").row_text("Ann")
    assert "Falling 50 m" in tab.on_row("Ann", "More for", "Falls").row_text("Ann")


def play(*steps, **members):
    return party(**members).open(route(*steps)).tap("Play")


@pytest.mark.parametrize("height", [10, 100])
def test_a_faller_cannot_begin_anything_else(height):
    tab = begin(fight(Bob={}, Ann={}), "Ann", "Fall", distance=height)
    tab.pick("sr3/climb").tap("Begin")
    assert "still falling" in tab.text("toast")
    assert tab.open("scene").scene.everyone["Ann"].is_falling


def drowning_passenger():
    tab = call(begin(fight(Bob={}, Ann={"strength": 15}), "Bob", "Breath"), Bob=0)
    return until(tab, lambda: stun(tab, "Bob") == 10).on_row("Ann", "More for", "Ann carries Bob")


def test_a_passenger_can_be_pulled_out():
    tab = drowning_passenger().on_row("Bob", "More for", "Someone pulls them out")
    tab.tap("Next pass", "Next pass")
    assert "physical" not in tab.numbers("Bob") and tab.scene.everyone["Bob"].carried


def test_a_passenger_drowns_on_after_combat():
    tab = drowning_passenger().tap("End combat")
    assert not tab.scene.over and tab.has("Someone pulls them out")


def test_beginning_what_they_are_at_keeps_their_place():
    tab = call(play("sr3/climb?height=12", Bob={}, Ann={}), Ann=3, Bob=3).tap("Start combat")
    assert "3 m of 12 m" in begin(tab, "Ann", "Climb", height=12).row_text("Ann")


@pytest.mark.parametrize("taps", [(), ("End combat",)])
def test_someone_who_gave_the_obstacle_up_can_go_back_to_it(taps):
    tab = play("sr3/climb?height=12", Bob={}, Ann={}).tap("Start combat")
    tab.on_row("Ann", "More for", "Nothing").tap(*taps)
    tab.on_row("Ann", "More for", "Back to the climb")
    assert "2 m of 12 m" in call(tab, Ann=2).row_text("Ann")


def chase():
    tab = play("sr3/run?span=90&pursuer=Cop&pursuer_quickness=9", Ann={})
    return tab, tab.scene.rows[-1].id


def test_ending_combat_in_mid_turn_keeps_the_moves_of_that_turn():
    tab, cop = chase()
    call(tab.tap("Start combat"), Ann=0, **{cop: 0}).tap("End combat")
    assert "Caught by Cop" in tab.row_text("Ann") and tab.scene.time == 3


def test_someone_who_has_moved_this_turn_is_not_up_again_when_combat_starts():
    tab, cop = chase()
    assert up(call(tab, **{cop: 0}).tap("Start combat")) == ["Ann"]


@pytest.mark.parametrize("rolls_in_combat", [True, False])
def test_after_combat_a_long_move_stops_at_the_last_of_the_breath(rolls_in_combat):
    tab = begin(call(begin(fight(Ann={}), "Ann", "Breath"), Ann=0), "Ann", "Escape")
    if rolls_in_combat:
        call(tab, Ann=2).tap("End combat")
    else:
        call(tab.tap("End combat"), Ann=2)
    assert "Free in 10 min" in tab.row_text("Ann") and "45 s of breath" in tab.row_text("Ann")
    tab.tap("Skip to the last of the breath")
    assert not stun(tab, "Ann")
    tab.tap("Surface", "Wait it out")
    assert tab.scene.rows[0].is_through and tab.scene.time == 600 and not stun(tab, "Ann")


def test_someone_who_sat_out_does_so_again_after_combat():
    tab = play("sr3/lift?weight=50", "sr3/swim", Bob={}, Ann={}).tap("Start combat")
    begin(tab, "Bob", "Run").on_row("Ann", "Resolve").tap("End combat", "Next")
    assert not tab.model.dialog and tab.scene.skill.key == "sr3/swim"


def test_the_form_shows_and_changes_what_the_row_has_set():
    tab = on_form(bring(fight(Bob={}, Ann={}), "Ann", load=40, passes=3), "Ann", "Run")
    assert (tab.shown("load"), tab.shown("passes")) == ("40 kg", "3")
    row = tab.fill("load", 0).fill("load", 5).tap("Begin").scene.everyone["Ann"]
    assert row.rules.check.load == 5 and "load" not in tab.numbers("Ann")


def test_a_sinking_swimmer_still_sinks_after_combat_and_stops_once_safe():
    tab = flip(begin(fight("towers", Bob={"speed": 30}), "Bob", "Swim"), Bob="2")
    assert "Sinking" in tab.tap("End combat").row_text("Bob") and not tab.scene.over
    assert flip(tab, Bob="K").scene.over


@pytest.mark.parametrize("passes", [1, 2, 3, 4])
@pytest.mark.parametrize("body", [2, 3, 5])
def test_death_on_an_underwater_obstacle_comes_when_the_single_check_says(passes, body):
    tab = call(play("sr3/breath?span=300", Ann={"passes": passes, "body": body}), Ann=0)
    facts = resolve(f"sr3/breath?passes={passes}&body={body}", given="hits=0").facts
    assert tab.tap("Skip to death").scene.time == facts["death_seconds"]


def test_a_run_with_no_end_cannot_be_taken_up_again_after_combat():
    tab = begin(fight(Bob={}, Ann={}), "Ann", "Run").tap("End combat")
    tab.on_row("Ann", "More for", "Is at").fill("place", 30).tap("Put them there")
    assert tab.scene.over
    land(tab.on_row("Ann", "More for", "Falls").fill("height", 3).tap("Falls"), "Ann")
    assert not tab.on_row("Ann", "More for").has("Try again")


def test_a_knock_out_ends_a_countdown():
    tab = call(begin(fight(Bob={}, Ann={}), "Ann", "Escape"), Ann=2)
    tab.open("party").tap("Stun box 10").open("scene")
    assert "Free in" not in tab.row_text("Ann") and "Unconscious" in tab.row_text("Ann")


def test_gear_comes_off_when_the_same_climb_is_begun_without_it():
    tab = begin(fight(Ann={}), "Ann", "Climb", mode="assisted")
    assert "TN 9" in begin(tab, "Ann", "Climb", mode="up").row_text("Ann")


def test_undoing_a_healing_in_the_log_does_not_tell_of_a_second_knock_out():
    tab = party(Bob={}, Ann={"stun": 10}).open("party").tap("Start combat")
    story = tab.scene.story
    tab.do(sr3_actions.tap_box("Ann", "stun", 3))
    tab.do(log_actions.set_undone(tab.entries[-1].id, True))
    assert tab.numbers("Ann") == {"stun": 10} and tab.scene.story == story
