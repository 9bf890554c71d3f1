"""The GM's word, and changes to who is in a scene and what they face."""

from fractions import Fraction

import pytest

from athletics import InputError
from athletics._core.effects import Effect
from athletics._play.history.entry import ENTRY
from athletics._play.history.reversal import toggle_undone
from athletics._play.routes import onward
from athletics._play.scenes import gm_actions, helping, moves, roster, summary
from athletics._play.scenes.moment import ALONG, BEHIND
from athletics._play.scenes.saved import MOST_ROWS, read_outline
from athletics._play.storage.records import Record
from tests.athletics.play.group import Group

STRONG = {"strength": 20}


@pytest.fixture
def wall():
    return Group("sr3/climb?height=10", Ann=STRONG, Bob={}, Cy={})


@pytest.fixture
def carried(wall):
    return wall.carry("Ann", "Bob")


def latest(group):
    return next(summary.roll_by_roll(group.live)).text


def test_someone_who_sits_out_on_a_wall_does_not_fall_when_knocked_out(wall):
    wall.roll(Bob=3).on("Bob", gm_actions.set_sitting_out, True).edit("Bob", stun=10)
    assert (wall["Bob"].progress.stage, wall["Bob"].progress.covered) == ("going", 3)
    assert (wall.story, wall.wounds("Bob")) == (["Bob: Sits out"], (10, 0))


def test_someone_who_takes_part_again_unconscious_on_a_wall_falls(wall):
    wall.roll(Bob=3).on("Bob", gm_actions.set_sitting_out, True).edit("Bob", stun=10)
    assert wall.on("Bob", gm_actions.set_sitting_out, False)["Bob"].progress.fall == 3


def test_the_story_tells_of_sitting_out_and_only_the_rolls_tell_of_taking_part(wall):
    wall.on("Bob", gm_actions.set_sitting_out, True)
    assert (wall.standing("Bob"), wall.last_step("Bob")) == ("Sits out", "")
    assert summary.row_lines(wall.live)[1] == "Bob: Sits out"
    wall.on("Bob", gm_actions.set_sitting_out, False)
    assert (wall.story, latest(wall)) == (["Bob: Sits out"], "Bob: Takes part")
    assert wall.last_step("Bob") == "Takes part"


def test_a_passenger_sits_out_with_their_carrier(carried):
    carried.on("Ann", gm_actions.set_sitting_out, True)
    assert [row.saved.sits_out for row in carried.live.rows] == [True, True, False]
    assert carried["Bob"].carrier == "Ann"


def test_sitting_out_ends_a_held_breath():
    pool = Group("sr3/swim", {"span": 50, "underwater": True}, Ann={}, Bob={}).roll(Ann=0, Bob=0)
    pool.on("Ann", gm_actions.set_sitting_out, True)
    assert [row.progress.breath for row in pool.live.rows] == [0, 45]


@pytest.mark.parametrize(
    ("who", "action", "args"),
    [
        ("Bob", gm_actions.set_sitting_out, [True]),
        ("Bob", gm_actions.take_over, []),
        ("Bob", gm_actions.gets_past, [""]),
        ("Bob", gm_actions.is_at, [4]),
        ("Bob", roster.take_sides, [True]),
        ("Ann", roster.take_sides, [True]),
        ("Ann", roster.leave, []),
    ],
)
def test_a_ruling_that_parts_a_passenger_from_their_carrier_puts_them_down(
    carried, who, action, args
):
    carried.on(who, action, *args)
    assert carried["Bob"].saved.carrier == ""
    assert carried.story[:2] == ["Ann carries Bob", "Ann puts Bob down"]


def test_a_passenger_who_leaves_is_no_longer_a_load_even_when_they_come_back(carried):
    carried.on("Bob", roster.leave)
    assert latest(carried) == "Bob: Leaves"
    carried.do(roster.join, carried["Bob"].who)
    assert (latest(carried), carried["Ann"].rules.check.load) == ("Bob: Is back", 0)


def test_whoever_takes_an_obstacle_for_the_party_brings_their_passenger(carried):
    carried.on("Ann", gm_actions.take_over)
    assert [row.saved.sits_out for row in carried.live.rows] == [False, False, True]
    assert latest(carried) == "Ann: Takes it for the party"


def test_taking_an_obstacle_over_leaves_alone_those_who_are_past_or_falling(wall):
    wall.on("Bob", gm_actions.gets_past, "").on("Cy", gm_actions.falls, Fraction(5))
    assert not any(row.saved.sits_out for row in wall.on("Ann", gm_actions.take_over).live.rows)


def test_getting_past_ends_sitting_out_for_a_passenger_too_and_takes_the_clocks_time(carried):
    carried.on("Ann", gm_actions.set_sitting_out, True).roll(Cy=1)
    carried.on("Ann", gm_actions.gets_past, "levitates")
    ends = [(row.is_past, row.saved.sits_out, row.progress.finish) for row in carried.live.rows]
    assert ends[:2] == [(True, False, 3)] * 2
    assert carried.story[-1] == "Ann: Gets past: levitates"


def test_the_gm_can_leave_someone_unconscious_on_a_wall(wall):
    wall.edit("Bob", stun=10)
    progress = wall.on("Bob", gm_actions.is_at, 4).roll(Ann=1)["Bob"].progress
    assert (progress.stage, progress.covered) == ("going", 4)


def test_healing_clears_no_more_boxes_than_there_are_and_logs_nothing_if_there_are_none(wall):
    assert wall.on("Bob", gm_actions.hurt, {"stun": -3}).live.saved.is_untouched
    wall.on("Bob", gm_actions.hurt, {"stun": 1}).on("Bob", gm_actions.hurt, {"physical": 3})
    wall.on("Bob", gm_actions.hurt, {"stun": -3}).on("Bob", gm_actions.hurt, {"physical": -1})
    assert (wall.wounds("Bob"), wall.last_step("Bob")) == ((0, 2), "Is healed of 1 Physical")
    assert wall.story[:3] == [
        "Bob: Takes 1 Stun",
        "Bob: Takes 3 Physical",
        "Bob: Is healed of 1 Stun",
    ]


def test_a_modifier_leaves_the_last_roll_open_and_its_clearing_is_logged(wall):
    roll = wall.roll(Bob=1)["Bob"].saved.last_roll
    wall.on("Bob", gm_actions.set_modifier, (Effect("Under fire", "tn", 2),))
    assert wall["Bob"].test.target == wall["Cy"].test.target + 2
    assert (
        latest(wall.on("Bob", gm_actions.set_modifier, ())) == "Bob: The GM's modifier is cleared"
    )
    assert wall.on("Bob", roster.bring, {"combat_pool": 2}).live.open_result(roll)


def test_undoing_the_wound_that_knocked_someone_out_puts_them_back_on_the_wall(wall):
    wound = wall.roll(Bob=3, Cy=2).edit("Bob", stun=10)
    assert wall.last_step("Bob") == "Is knocked out. Falls from 3 m"
    wall.edit("Cy", stun=10)
    toggle_undone(wall.table, wound)
    assert [row.is_falling for row in wall.live.rows] == [False, False, True]


def test_undoing_that_wound_leaves_a_fall_that_has_been_ruled_on_since(wall):
    wound = wall.roll(Bob=3).edit("Bob", stun=10)
    wall.on("Bob", gm_actions.gets_past, "")
    toggle_undone(wall.table, wound)
    told = [each.text for each in summary.roll_by_roll(wall.live)]
    assert told[:2] == ["Bob: Gets past", "Bob: Is knocked out. Falls from 3 m"]


def test_undoing_a_wound_from_before_the_scene_logs_nothing_in_it(wall):
    wound = wall.edit("Bob", stun=10)
    wall.id = wall.start("sr3/run", "Bob", "Cy")
    toggle_undone(wall.table, wound)
    assert wall.live.saved.is_untouched and wall.up == ["Bob", "Cy"]


def test_a_joiner_is_last_in_the_order_and_starts_at_the_clock(wall):
    wall.roll(Ann=1, Bob=1, Cy=1).do(roster.join, wall.seat("Abe"))
    joiner = wall.live.rows[-1]
    assert (joiner.id, joiner.time, latest(wall), wall.story) == ("Abe", 3, "Abe: Joins", [])


def test_a_paused_row_holds_no_one_up_and_goes_on_from_the_clock(wall):
    wall.start("sr3/run", "Cy")
    wall.roll(Ann=1, Bob=1)
    assert ([row.id for row in wall.live.paused], wall.live.time) == (["Cy"], 3)
    wall.do(roster.join, wall["Cy"].who)
    assert (wall.live.paused, wall["Cy"].time, latest(wall)) == ([], 3, "Cy: Goes on")


def test_a_passenger_whose_carrier_is_paused_does_not_hold_the_clock(carried):
    carried.start("sr3/run", "Ann")
    assert carried.roll(Cy=1).live.time == 3


def test_a_full_scene_refuses_one_more():
    crowd = Group("sr3/jump", **{f"n{n}": {} for n in range(MOST_ROWS - 1)})
    crowd.do(roster.join, crowd.seat("Last"))
    with pytest.raises(InputError, match=f"{MOST_ROWS} at most, and that makes {MOST_ROWS + 1}"):
        crowd.do(roster.join, crowd.seat("Late"))


def test_no_one_leaves_in_the_middle_of_a_fall(wall):
    wall.on("Ann", gm_actions.falls, Fraction(5)).on("Bob", gm_actions.falls, Fraction(5))
    with pytest.raises(InputError, match=r"^Ann is still falling\. Roll the fall first\.$"):
        wall.on("Ann", roster.leave)
    with pytest.raises(InputError, match=r"^Ann and Bob are still falling"):
        roster.finish_falls(wall.live.rows)


def test_a_changed_obstacle_says_what_changed_and_who_is_now_at_its_end(wall):
    def change(**inputs):
        setup = wall.live.setup
        wall.do(roster.change_obstacle, setup._replace(inputs={**setup.inputs, **inputs}))
        return latest(wall), wall.last_step("Ann"), wall["Ann"].is_past

    wall.roll(Ann=3)
    assert change(height=Fraction(3)) == ("Height is now 3 m", "Is at the end", True)
    assert change(height=Fraction(8)) == ("Height is now 8 m", "Has further to go", False)
    assert change()[0] == "Renamed"


def test_what_someone_brings_is_saved_only_where_it_differs_from_the_usual(wall):
    wall.on("Bob", roster.bring, {"combat_pool": 2, "load": Fraction(0)})
    assert wall["Bob"].saved.own == {"combat_pool": 2}
    assert wall.on("Bob", roster.bring, {"load": Fraction(5)})["Bob"].rules.check.load == 5
    assert wall.on("Bob", roster.bring, {"load": Fraction(0)})["Bob"].saved.own == {
        "combat_pool": 2
    }


def test_a_roll_of_someone_who_is_erased_can_be_neither_changed_nor_undone(wall):
    roll = wall.on("Bob", gm_actions.hurt, {"stun": 1}).roll(Bob=1)["Bob"].saved.last_roll
    wall.table.erase_character(wall["Bob"].who)
    assert wall.last_step("Bob") == "Gone from the party"
    with pytest.raises(InputError, match=r"^Bob is gone for good\.$"):
        roster.set_taken_back(wall.live, True)
    wall.table.store.put("character:Bob", None)
    with pytest.raises(InputError, match=r"^Someone in that move is gone for good\.$"):
        wall.buy_a_success(roll)
    assert wall.live.name("Bob") == "Someone"


def test_the_app_does_not_roll_the_rest_of_a_move_that_real_dice_began(wall):
    wall.on("Bob", gm_actions.falls, Fraction(5)).roll(Bob=0)
    with pytest.raises(InputError, match=r"^Bob has begun with real dice"):
        wall.on("Bob", moves.make, "fall")
    assert not wall.on("Bob", gm_actions.falls, Fraction(15))["Bob"].half_entered


def test_a_scene_in_which_only_those_who_cannot_try_are_left_is_no_longer_in_progress(wall):
    wall.edit("Cy", stun=10)
    assert not wall.on("Ann", gm_actions.gets_past, "").live.stuck
    assert wall.headline == "In progress: 1 at the top, 1 could not try"
    assert wall.on("Bob", gm_actions.set_sitting_out, True).live.stuck
    assert wall.headline == "1 at the top, 1 sat out, 1 could not try"
    assert (wall.story[-1], summary.how_far(wall["Cy"])) == ("Cy: Unconscious", "Unconscious")


def test_a_row_more_than_a_turn_ahead_of_the_clock_says_when_it_is(wall):
    assert wall.roll(Ann=1).standing("Ann") == ""
    assert wall.roll(Ann=1).standing("Ann") == "At turn 2"
    assert wall.up == ["Bob", "Cy"]


def test_a_scene_of_one_roll_counts_who_is_done_and_has_no_time():
    gap = Group("sr3/jump?distance=1", Ann={}, Bob={}, Cy={}).roll(Ann=3)
    assert summary.clock(gap.live) == "1 of 3 done"
    assert summary.clock(gap.on("Cy", gm_actions.set_sitting_out, True).live) == "1 of 2 done"
    assert summary.clock(gap.on("Bob", gm_actions.set_sitting_out, True).live) == ""
    assert gap.headline == f"Ann: {gap.last_step('Ann')}"


def test_an_outline_has_the_people_now_in_a_scene_and_the_entries_of_its_earlier_story():
    saved = {
        "opening": {"rows": {"ann": {}}},
        "now": {"rows": {"ann": {}, "bob": {}}},
        "earlier": {"0": {"entry": "e1"}, "1": {"entry": "e2"}},
        "opened": 7,
    }
    assert read_outline(Record(saved)) == (["ann", "bob"], False, 7, ["e1", "e2"])
    assert read_outline(Record({"opening": saved["opening"]})).people == ["ann"]
    for end in ({"ended": True}, {"abandoned": True}, {"taken_back": ["e1"]}):
        assert read_outline(Record(saved | end)).over


def test_no_one_carries_a_carrier_or_is_offered_a_passenger_who_is_taken(wall):
    wall.edit("Cy", strength=20)
    assert wall.offers("Cy", "carry") == ["Cy carries Ann", "Cy carries Bob", "Ann carries Cy"]
    assert wall.carry("Ann", "Bob").offers("Cy", "carry") == ["Ann carries Cy"]
    assert wall.offers("Bob") == []


def test_a_carrier_goes_back_for_a_passenger_and_waits_for_their_time(wall):
    wall.roll(Ann=3, Bob=1).roll(Bob=1).carry("Ann", "Bob")
    assert [(row.progress.covered, row.time) for row in wall.live.rows[:2]] == [(2, 6)] * 2
    assert summary.carrying(wall.live, wall["Ann"]) == "Carrying Bob"
    assert wall.last_step("Bob") == "Carried by Ann"


def test_a_passenger_falls_with_their_carrier_and_lands_by_themselves(carried):
    bob = carried.on("Ann", gm_actions.falls, Fraction(6))["Bob"]
    assert (bob.progress.fall, bob.carrier, carried.last_step("Bob")) == (6, "", "Falls with Ann")


def test_a_carrier_who_is_knocked_out_on_the_ground_drops_their_passenger(carried):
    carried.edit("Ann", stun=10)
    assert (carried["Bob"].saved.carrier, carried.last_step("Bob")) == ("", "Ann drops Bob")
    assert "Ann: Is knocked out" in carried.story


def test_putting_a_passenger_down_makes_the_carriers_last_roll_final(carried):
    roll = carried.roll(Ann=1)["Ann"].saved.last_roll
    assert carried.live.open_result(roll)
    assert carried.on("Bob", helping.put_down)["Ann"].saved.last_roll == ""


def test_one_rope_serves_everyone_and_is_offered_once(wall):
    assert wall.on("Ann", gm_actions.gets_past, "").offers("Ann", "rope") == ["Ann fixes a rope"]
    wall.help("Ann", "rope")
    assert [row.rules.check.mode for row in wall.live.rows] == ["up", "assisted", "assisted"]
    assert (wall.offers("Ann", "rope"), wall.story[-1]) == ([], "Ann fixes a rope")


def test_a_haul_that_misses_costs_the_team_a_turn_a_meter_and_can_be_tried_again():
    wall = Group("sr3/climb?height=4", Ann={"strength": 2}, Bob={}, Cy={})
    wall.roll(Bob=2).on("Ann", gm_actions.gets_past, "").help("Bob", "haul", 0)
    assert [row.time for row in wall.live.rows] == [9, 9, 0]
    assert (wall.story[-1], wall.offers("Bob", "haul")) == (
        "Ann cannot haul Bob up",
        ["Haul Bob up"],
    )


def test_a_roll_for_all_is_first_for_a_passenger_who_owes_the_test_for_their_breath():
    pool = Group("sr3/swim", {"span": 50, "underwater": True}, Ann=STRONG, Bob={})
    assert [row.id for row in pool.carry("Ann", "Bob").live.round] == ["Bob"]
    assert [row.id for row in pool.roll(Bob=1).live.round] == ["Ann"]


def test_undo_reaches_a_scenes_last_step_after_the_log_has_withdrawn_its_end():
    wall = Group("sr3/climb", Ann={}, Bob={}).on("Bob", gm_actions.is_at, Fraction(1, 2))
    wound = wall.edit("Bob", stun=10)
    assert wall.on("Ann", gm_actions.gets_past, "").live.saved.ended
    toggle_undone(wall.table, wound)
    assert not wall.live.saved.ended
    wall.table.undo()
    assert [row.progress.stage for row in wall.live.rows] == ["going", "going"]


def test_a_late_change_of_dice_or_a_late_move_is_refused_with_the_reason(wall):
    first = wall.roll(Bob=1)["Bob"].saved.last_roll
    with pytest.raises(InputError, match=r"^That scene has moved on\. Go back .* with Undo\.$"):
        wall.roll(Bob=1).buy_a_success(first)
    with pytest.raises(InputError, match=r"^The scene has moved on since that button was drawn\.$"):
        wall.on("Bob", moves.make, "fall")


def test_a_scene_that_is_partly_in_the_archive_cannot_be_taken_back(wall):
    first = wall.roll(Bob=1)["Bob"].saved.last_roll
    wall.roll(Bob=1).table.store.put(ENTRY.key(first), None)
    with pytest.raises(InputError, match=r"^This scene is so long .* archive, so it stays\.$"):
        roster.set_taken_back(wall.live, True)


def test_those_who_are_not_past_are_counted_by_what_the_gm_said_of_them(wall):
    wall.on("Ann", gm_actions.gets_past, "").do(onward.record, {"Bob": ALONG, "Cy": BEHIND})
    assert wall.headline == "1 at the top, 1 came along, 1 left behind"
    assert (wall.standing("Bob"), wall.standing("Cy")) == ("Comes along", "Left behind")
    assert summary.row_lines(wall.live)[1:] == ["Bob: Comes along", "Cy: Left behind"]


def test_someone_who_was_left_behind_is_back_in_play_once_they_are_moved(wall):
    wall.do(onward.record, {"Cy": BEHIND}).on("Cy", gm_actions.is_at, 4)
    assert wall["Cy"].in_play


def test_a_faller_is_counted_as_in_trouble_and_an_abandoned_scene_says_so(wall):
    assert wall.on("Bob", gm_actions.falls, Fraction(5)).headline == "In progress: 1 in trouble"
    wall.table.scenes.save(wall.id, wall.live.saved._replace(abandoned=True))
    assert (wall.headline, wall.up, wall.offers("Ann")) == ("Abandoned: 1 in trouble", [], [])
