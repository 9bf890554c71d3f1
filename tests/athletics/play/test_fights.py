"""Combat: activities, the clock that only the GM moves, and chases."""

from fractions import Fraction

import pytest

from athletics import InputError
from athletics._games import read_link
from athletics._play.history import checks
from athletics._play.history.reversal import toggle_undone
from athletics._play.scenes import combat, gm_actions, moves, passes, roster, summary
from tests.athletics.play.group import Group
from tests.athletics.play.table import typed

STRONG = {"strength": 20}


def happenings(group):
    return [(each.when, each.text) for each in summary.roll_by_roll(group.live)]


def test_a_held_breath_goes_on_when_another_activity_begins():
    fight = Group(Ann={}).begin("Ann", "sr3/breath").begin("Ann", "sr3/run")
    assert fight["Ann"].progress.untested
    fight.roll(Ann=1).next_pass(2).begin("Ann", "sr3/escape")
    assert (fight["Ann"].rules.air, fight["Ann"].progress.untested) == (42, False)


def test_a_breath_and_its_test_take_no_action():
    fight = Group(Ann={}).begin("Ann", "sr3/run").begin("Ann", "sr3/breath").roll(Ann=1)
    assert (fight.up, fight.story[1]) == (["Ann"], "Ann: Holds their breath")
    assert fight.roll(Ann=1).up == []


def test_a_loads_count_goes_on_when_another_activity_begins():
    fight = Group(Ann={"strength": 4, "load": Fraction(50)}).next_pass(2)
    assert fight.begin("Ann", "sr3/escape").next_pass().wounds("Ann") == (3, 0)
    assert fight.next_pass().story[-1] == "Ann: Took 4 Stun from the load"
    assert happenings(fight)[:2] == [
        ("Turn 5, pass 1", "Takes 1 Stun from the load"),
        ("Turn 5, pass 1", "Next pass"),
    ]


def test_a_new_activity_keeps_a_rows_passes_and_drops_what_was_for_the_old_one():
    fight = Group(Ann={}).begin("Ann", "sr3/swim?fins=1").on("Ann", roster.bring, {"passes": 2})
    assert fight["Ann"].saved.own == {"fins": True, "passes": 2}
    fight.begin("Ann", "sr3/run").on("Ann", combat.stop)
    assert (fight["Ann"].saved.own, fight["Ann"].is_idle) == ({"passes": 2}, True)
    assert fight.story[1:] == ["Ann: Begins: Run", "Ann: Stops"]


@pytest.mark.parametrize("link", ["sr3/rappel?height=90", "sr3/fall?distance=90", "sr3/breath"])
def test_a_joiner_enters_combat_as_those_who_were_there_did(link):
    fight = Group(link, Ann={}).do(combat.start)
    fight.do(roster.join, fight.seat("Bob"))
    assert fight["Bob"].progress == fight["Ann"].progress


def test_combat_starts_at_the_start_of_a_turn_and_makes_earlier_rolls_final():
    wall = Group("sr3/climb?height=20", Ann={"passes": 2}).roll(Ann=1)
    roll = wall["Ann"].saved.last_roll
    live = wall.do(combat.start).live
    assert (live.time, live.moment.combat, live.open_result(roll)) == (3, (1, 1), None)
    assert wall.do(combat.end).story == ["Combat starts", "Combat ends"]


def test_whoever_acted_in_an_earlier_fight_is_up_when_another_starts():
    wall = Group("sr3/climb?height=20", Ann={}, Bob={}).do(combat.start).roll(Ann=1)
    assert wall.up == ["Bob"]
    assert wall.roll(Bob=1).do(combat.end).do(combat.start).up == ["Ann", "Bob"]


def test_someone_who_sits_out_a_fall_does_not_fall_when_combat_starts():
    pit = Group("sr3/fall?distance=90", Ann={}, Bob={}).on("Bob", gm_actions.set_sitting_out, True)
    assert [row.progress.stage for row in pit.do(combat.start).live.rows] == ["falling", "going"]


def test_the_clock_waits_for_a_fall_that_has_landed():
    fight = Group(Ann={}).begin("Ann", "sr3/fall?distance=40")
    with pytest.raises(InputError, match=r"^Roll the fall for Ann first\.$"):
        fight.next_pass()
    with pytest.raises(InputError, match="still falling"):
        fight.on("Ann", combat.stop)


def test_the_dead_add_no_passes_to_a_turn_and_the_unconscious_do_not_act():
    fight = Group(Ann={}, Bob={"passes": 2, "stun": 10}, Cy={"passes": 3, "physical": 20})
    assert fight.up == ["Ann"]
    assert [fight.next_pass().live.moment.combat for _ in range(2)] == [(1, 2), (2, 1)]


def test_going_on_until_something_happens_is_one_event():
    fight = Group(Ann={}).begin("Ann", "sr3/escape").roll(Ann=2)
    fight.do(passes.next_pass, until_something_happens=True)
    assert happenings(fight)[1] == ("Turn 201, pass 1", "Time passes")
    assert (fight["Ann"].progress.finish, fight["Ann"].time, fight.live.time) == (600, 600, 600)


def test_going_on_when_nothing_will_happen_is_one_pass():
    fight = Group(Ann={"passes": 2})
    assert not passes.something_will_happen(fight.live)
    assert fight.do(passes.next_pass, until_something_happens=True).live.moment.combat == (1, 2)


def test_an_event_of_the_whole_scene_is_in_no_characters_log():
    wall = Group("sr3/climb", Ann={}).do(combat.start).next_pass().do(combat.end)
    wall.do(roster.change_obstacle, wall.live.setup._replace(title="Back wall"))
    assert [(entry.character, entry.account.who) for entry in wall.table.entries] == [("", "")] * 4


def test_someone_who_passed_an_obstacle_on_one_breath_starts_a_whole_new_one():
    pipe = Group("sr3/breath", {"span": 30}, Ann={}).roll(Ann=0).do(combat.start)
    ann = pipe.begin("Ann", "sr3/breath").roll(Ann=1)["Ann"]
    assert (ann.is_past, ann.is_idle, ann.rules.air) == (True, True, 48)


def test_a_passenger_holds_their_breath_with_their_carrier():
    fight = Group(Ann=STRONG, Bob={}, Cy={}).carry("Ann", "Bob").begin("Ann", "sr3/breath")
    assert [row.rules.has_beside for row in fight.live.rows] == [True, True, False]


def test_those_who_finish_in_one_turn_are_placed_by_the_part_that_they_needed():
    race = Group("sr3/climb?height=3", Ann={"passes": 2}, Bob={}).do(combat.start).next_pass(2)
    race.roll(Ann=2, Bob=3).next_pass().roll(Ann=2)
    assert [row.progress.finish for row in race.live.rows] == [Fraction(21, 4), 6]
    assert race.next_pass().live.places == {"Ann": 1, "Bob": 2}


def test_a_passenger_who_begins_an_activity_is_put_down():
    fight = Group(Ann=STRONG, Bob={}).carry("Ann", "Bob").begin("Bob", "sr3/run")
    assert (fight["Bob"].carrier, fight.story[1]) == ("", "Ann puts Bob down")


def test_a_passenger_is_idle_while_their_carrier_escapes_and_falls_when_they_do():
    fight = Group(Ann=STRONG, Bob={}).carry("Ann", "Bob").begin("Ann", "sr3/escape")
    assert fight["Bob"].is_idle
    bob = fight.begin("Ann", "sr3/fall?distance=90")["Bob"]
    assert (bob.is_falling, bob.progress.fall) == (True, 90)


def test_in_combat_anyone_can_be_picked_up_from_another_activity_unless_falling():
    fight = Group(Ann=STRONG, Bob={}, Cy={}).begin("Ann", "sr3/run").roll(Ann=1)
    fight.begin("Bob", "sr3/climb").roll(Bob=2).begin("Cy", "sr3/fall?distance=90")
    assert fight.offers("Ann") == ["Ann carries Bob"]
    covered = fight["Ann"].progress.covered
    bob = fight.help("Ann", "carry")["Bob"]
    assert (bob.skill.key, bob.progress.covered, bob.carried) == ("sr3/run", covered, True)


def test_someone_who_gave_the_obstacle_up_is_not_past_it_and_goes_back_to_its_start():
    wall = Group("sr3/climb?height=3", Ann={}, Bob={}).roll(Ann=3, Bob=1).do(combat.start)
    wall.begin("Ann", "sr3/run").begin("Bob", "sr3/run").do(combat.end)
    assert wall.headline == "1 at the top, 1 did something else · 3 s"
    assert summary.how_far(wall["Bob"]) == "Gave it up"
    bob = wall.on("Bob", combat.return_to_the_obstacle)["Bob"]
    assert (bob.saved.activity, bob.progress.covered, wall.up) == (None, 0, ["Bob"])


def test_a_breath_outlasts_combat_for_someone_who_has_finished_their_activity():
    fight = Group(Ann={}).begin("Ann", "sr3/climb?height=2").begin("Ann", "sr3/breath")
    fight.roll(Ann=1).roll(Ann=2).next_pass().do(combat.end)
    assert (fight.live.ended, fight["Ann"].rules.air) == (False, 45)
    assert fight.on("Ann", moves.make, "surface").headline == "Combat · 3 s"


def test_a_rope_stays_on_an_activity_whose_wall_is_changed():
    fight = Group(Ann={}, Bob={}).begin("Ann", "sr3/climb?height=2")
    fight.begin("Bob", "sr3/climb?height=2").roll(Ann=2).help("Ann", "rope")
    activity = fight["Bob"].saved.activity
    lower = activity.setup._replace(inputs={**activity.setup.inputs, "height": Fraction(1)})
    check = fight.do(roster.change_obstacle, lower, activity)["Bob"].rules.check
    assert (check.height, check.mode, fight.live.has_obstacle) == (1, "assisted", False)


def shoot(fight, who):
    attempt = typed(read_link("sr3/other?what=Shot"), "hits=1")
    return checks.record(fight.table, fight[who].who, attempt).entry.id


def test_undo_reopens_a_fight_whose_story_has_changed_since_it_ended():
    fight = Group("sr3/climb?height=2", Ann={}).do(combat.start).roll(Ann=2)
    shot = shoot(fight, "Ann")
    assert fight.do(combat.end).live.saved.ended
    toggle_undone(fight.table, fight.table.log.get(shot))
    fight.table.undo()
    assert (fight.live.saved.ended, fight.story) == (False, ["Combat starts", "Ann: At the top"])
    assert fight.table.scenes.in_combat("Ann") == fight.id


def test_a_check_outside_combat_is_no_part_of_a_scenes_story():
    shoot(wall := Group("sr3/climb", Ann={}), "Ann")
    assert wall.live.saved.is_untouched


def test_another_check_leaves_the_story_when_it_is_undone_and_is_back_when_it_is_redone():
    id = shoot(fight := Group(Ann={}), "Ann")
    for story in ([], ["Ann: Other: Succeeds at Shot"]):
        toggle_undone(fight.table, fight.table.log.get(id))
        assert fight.story == story


# Each of these runs 9 m in a turn, and 3 m more for a success.


def chase(lead, span=100):
    return Group("sr3/run", {"span": Fraction(span)}, Ann={}).chased_by("Cop", lead)


def test_a_chase_gives_each_row_its_gap():
    run = chase(6)
    assert (run.standing("Ann"), run.standing("Cop")) == ("6 m ahead of Cop", "6 m behind Ann")
    assert (chase(0).standing("Ann"), happenings(run)[0][1]) == (
        "Level with Cop",
        "Cop: Gives chase",
    )


def test_a_pursuer_is_placed_behind_the_hindmost_quarry_whatever_other_pursuers_do():
    run = chase(20).do(roster.join, chase(0).seat("Bob")).roll(Ann=2, Bob=1)
    assert run.chased_by("Dog", 10)["Dog"].progress.covered == 2


def test_someone_who_turns_pursuer_while_ahead_must_drop_behind_before_they_can_catch():
    run = Group("sr3/run", {"span": Fraction(100)}, Ann={}, Bob={}).roll(Ann=0, Bob=1)
    run.on("Bob", roster.take_sides, True).roll(Ann=0, Bob=0)
    assert run["Ann"].saved.caught_by == ""
    assert run.roll(Ann=2, Bob=0).roll(Ann=0, Bob=1)["Ann"].saved.caught_by == "Bob"


@pytest.mark.parametrize("sits_out", [False, True])
def test_a_pursuer_who_comes_back_ahead_of_the_quarry_does_not_catch_them(sits_out):
    run = chase(1).roll(Cop=1)
    if sits_out:
        run.on("Cop", gm_actions.set_sitting_out, True).on("Cop", gm_actions.set_sitting_out, False)
    else:
        run.on("Cop", roster.leave).do(roster.join, run["Cop"].who)
    assert run.roll(Ann=0)["Ann"].saved.caught_by == ""


def test_the_pursuer_who_is_furthest_ahead_makes_the_catch():
    run = chase(3).chased_by("Dog", 3).roll(Ann=0, Cop=1, Dog=2)
    assert (run.story, run.headline) == (["Ann: Caught by Dog"], "1 caught · 3 s")
    assert happenings(run)[0] == ("", "Ann: Caught by Dog")
    assert summary.row_lines(run.live)[0].count("Caught by Dog") == 1


def test_a_quarry_who_breaks_free_is_not_caught_again_until_they_have_been_ahead():
    run = chase(3).roll(Ann=0, Cop=1)
    catch = run["Cop"].saved.last_roll
    run.on("Ann", gm_actions.let_go_on)
    assert (run.last_step("Ann"), run.live.open_result(catch)) == ("Breaks free", None)
    assert run.roll(Ann=0, Cop=0).story == ["Ann: Caught by Cop", "Ann: Breaks free"]
    assert run.roll(Ann=1, Cop=0).roll(Ann=0, Cop=1)["Ann"].saved.caught_by == "Cop"


def test_a_quarry_who_has_finished_by_the_end_of_the_turn_has_escaped():
    run = chase(1, span=9).roll(Cop=3, Ann=0)
    assert (run.standing("Ann"), run.standing("Cop")) == ("Escaped", "Pursuer")
    assert (run.headline, run.live.places) == ("1 escaped · 3 s", {})


def test_giving_up_the_chase_ends_it():
    run = chase(6).on("Cop", roster.take_sides, False)
    assert (run.live.is_chase, run.last_step("Cop")) == (False, "Gives up the chase")
