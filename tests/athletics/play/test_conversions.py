"""Each older format's records, converted one at a time and compared field by field."""

import json
from fractions import Fraction

import pytest

from athletics._core.errors import InputError
from athletics._play.storage.disk import Disk
from athletics._play.storage.migrations import whole_campaign
from athletics._play.storage.migrations.formats import upgraded
from athletics._play.storage.migrations.keys import (
    PartlyMoved,
    holds_no_work,
    move_keys,
    older_keys,
)
from athletics._play.storage.records import FORMAT, encode
from athletics._play.storage.store import Store
from tests.storage import FakeStorage

ENTRY = "log:1-ab-mary-jo"
SAMPLE = json.dumps({"format": 1, "sample": True, "values": {}})


def converted(format, key, /, **data):
    """Converts a record by one format, and checks that it keeps a field that we do not know."""
    new = upgraded(key, {"format": format, "later": 1, **data}, format + 1)
    assert (new.pop("format"), new.pop("later")) == (format + 1, 1)
    return new


@pytest.mark.parametrize("format", range(1, FORMAT))
def test_a_kind_with_no_converter_passes_through(format):
    assert converted(format, "place", skill="sr3/run") == {"skill": "sr3/run"}


# Format 1


def test_a_characters_numbers_become_the_opening_balance():
    assert converted(1, "character:a", game="sr3", name="", sample=False, values={"body": "5"}) == {
        "game": "sr3",
        "opening": {"body": "5", "name": "Unnamed"},
        "lines": {},
        "dealt": {},
    }


@pytest.mark.parametrize(
    ("field", "mark"), [("stun", "1"), ("physical", "1"), ("karma_spent", "1"), ("body", None)]
)
def test_a_sample_stays_one_if_it_was_only_played_and_not_edited(field, mark):
    new = converted(1, "character:a", name="Wren", sample=True, values={field: "1"})
    assert new["opening"].get("sample") == mark


def test_an_entrys_karma_and_damage_become_changes():
    def change(moved, why):
        who = {"who": "mary-jo", "game": "sr3"}
        return {**who, "op": "shift", "values": moved, "moved": moved, "why": why}

    karma = {"karma_spent": "1", "karma_pool": "-1"}
    damage = {"stun": "1", "physical": "2", "load": "-3"}
    assert converted(1, ENTRY, karma=karma, damage=damage) == {
        "tests": [],
        "changes": [change(karma, "price"), change(damage, "damage")],
    }
    assert converted(1, ENTRY, karma={}, damage={})["changes"] == [change({}, "damage")]
    assert converted(1, ENTRY, karma={})["changes"] == []
    with pytest.raises(InputError, match=r"^A log entry changes a field that it cannot\.$"):
        converted(1, ENTRY, damage={"body": "1"})


def test_a_replays_karma_gets_the_names_that_any_game_uses():
    new = converted(1, ENTRY, replay={"seed": "7", "karma_dice": {"Test": 2}, "karma_lent": 3})
    assert new["replay"] == {"seed": "7", "boosts": {"Test": 2}, "lent": 3}


@pytest.mark.parametrize(
    ("told", "numbers"),
    [
        ("3 dice against TN 10: 11 3 2 (1 success)", {"dice": 3, "target": 10, "successes": 1}),
        ("1 die against TN 4: 1 (all ones)", {"dice": 1, "target": 4, "successes": 0}),
        ("2 dice, open: 1 1 (all ones)", {"dice": 2}),
        ("2 cards against DTN 15: K 2", {"dice": 2, "target": 15}),
    ],
)
def test_a_tests_numbers_are_read_from_its_line(told, numbers):
    new = converted(1, ENTRY, workings=[f"Athletics test, {told}", "  A reason", "No test"])
    assert new["tests"] == [{**numbers, "told": told}, {"told": "No test"}]


def test_a_scenes_character_gets_a_row_and_its_steps():
    before, progress = {"stage": "going"}, {"stage": "falling", "steps": "2"}
    climb = {"move": "climb", "before": before}
    helped = {"move": "help", "entry": "1-ab-bob", "before": before}
    row = {"row": "ann", "before": {"ann": before}}
    assert converted(
        1,
        "scene:ann",
        skill="sr3/climb",
        inputs={"mode": "assisted", "height": "4", "body": "5"},
        goal={"drop": "2"},
        progress=progress,
        past=[climb, helped],
    ) == {
        "skill": "sr3/climb",
        "inputs": {"mode": "up", "height": "4"},
        "goal": {"drop": "2", "fatigue": "0"},
        "rows": {"ann": {"progress": progress, "own": {"body": "5", "mode": "assisted"}}},
        "past": {"1": climb | row, "2": helped | row | {"move": "rescue", "helpers": ["bob"]}},
        "ended": False,
    }


@pytest.mark.parametrize("stage", ["good", "bad"])
def test_a_finished_carry_keeps_its_load_shared_and_counts_its_steps(stage):
    progress = {"stage": stage, "steps": "3"}
    inputs = {"load": "20", "turns": "2"}
    new = converted(1, "scene:ann", skill="sr3/carry", inputs=inputs, progress=progress)
    assert (new["inputs"], new["ended"]) == ({"load": "20"}, True)
    assert new["rows"] == {"ann": {"progress": {**progress, "tally": "3"}, "own": {"turns": "2"}}}


def test_house_rules_move_to_their_game():
    sr3 = ("failed_climb", "zero_power", "breath_seconds", "overhead_target", "throw_rounding")
    towers = ("faces", "ace", "no_cards", "specialty_gain", "large_margin")
    assert converted(1, "settings", values={name: name for name in ("units", *sr3, *towers)}) == {
        "values": {"units": "units"},
        "house": {"sr3": {name: name for name in sr3}, "towers": {name: name for name in towers}},
        "confirmed": {},
    }
    assert converted(1, "settings", values={"ace": "low"})["house"] == {"towers": {"ace": "low"}}


# Format 2


def test_a_whole_record_in_an_undo_step_is_marked_as_format_3():
    patches = {"whole": {"format": 2, "a": 1}, "part": {"a": 1}, "gone": None}
    marked = {**patches, "whole": {"format": 3, "a": 1}}
    new = converted(2, "step:a", forward=patches, back=patches)
    assert new == {"forward": marked, "back": marked}


# Format 3


def test_an_undo_step_says_which_format_its_patches_are_for():
    assert converted(3, "step:a", label="x") == {"label": "x", "made_in": 3}


@pytest.mark.parametrize(
    ("link", "added"),
    [
        ("sr3/jump?gap=2", "&open_jump=third"),
        ("sr3/rappel?height=9", "&rappel_push=book"),
        ("sr3/jump", ""),
        ("towers/jump?gap=2", ""),
    ],
)
def test_an_entry_names_the_rule_that_it_was_played_by(link, added):
    assert converted(3, ENTRY, link=link) == {"link": link + added}


def test_everyone_still_makes_a_routes_lifts_and_throws():
    def steps(*links):
        return [{"id": str(n), "link": link} for n, link in enumerate(links)]

    new = converted(3, "route:a", steps=steps("sr3/lift?title=Up?", "sr3/throw", "sr3/run"))
    assert new == {"steps": steps("sr3/lift?title=Up?&who=all", "sr3/throw?who=all", "sr3/run")}


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("Ann rolls 3d6: 11, 3; *2* = 1 hit", "11 3 2"),
        ("rolled 6 + 5 3 2.", "6+5 3 2"),
        ("tn 4 got 5 3 2 at 1 2 3 4", "5 3 2"),
        ("got -1 5 3 2 0.5", "5 3 2"),
        ("Too many 1 2 3 4.", "too many 1 2 3 4"),
        *((plain, plain) for plain in ("6 + 5 3 2 1", "All ones", "Hits = 2", "High=7.")),
    ],
)
def test_a_bots_line_is_cut_down_to_the_dice_that_were_read(line, dice):
    def replay(link):
        workings = ["Other, 4 dice", "  A reason", "Test, 3 dice", "Test, 4 dice"]
        old = {"seed": "", "acts": [{"test": "Test", "text": line}]}
        return converted(3, ENTRY, link=link, workings=workings, replay=old)["replay"]

    assert replay("sr3/run") == {"seed": "", "acts": [{"test": "Test", "text": dice}]}
    assert replay("towers/run")["acts"][0]["text"] == line


def scene(skill, rows, **data):
    return converted(3, "scene:a", skill=skill, rows=rows, **data)


def progress_of(skill, old, **data):
    return scene(skill, {"ann": {"progress": old}}, **data)["opening"]["rows"]["ann"]["progress"]


def test_a_scenes_rows_become_its_opening_and_its_steps_its_story():
    rolls = {"boosts": {"Test": 1}, "entered": ["5 5"]}
    dropped = {"head_start": "6", "carrier": "bob", "spell": "x", "chase": {}}
    row = {"progress": {"stage": "going"}, "own": {"turns": "2"}, "order": 1, **rolls, **dropped}
    past = {
        "10": {"row": "ann", "text": "Last", "when": "Turn 2", "entry": "e", "tests": ["TN 4"]},
        "9": {"row": "ann", "text": "Lifts", "helpers": ["bob"]},
        "8": {"row": "ann", "text": "First"},
        "11": {"row": "bob", "text": "Fell"},
    }
    shared = {"inputs": {"gap": "2"}, "goal": {"drop": "3"}, "title": "Roof"}
    ann = {"order": 1, "own": {"turns": "2"}, "progress": {"stage": "going"}, "clear_of": []}
    assert scene("sr3/jump", {"ann": row}, past=past, roped=False, judged=9, began=3, **shared) == {
        "skill": "sr3/jump",
        "opening": {
            **shared,
            "inputs": {"gap": "2", "open_jump": "third"},
            "rows": {"ann": {**ann, "told": {"text": "Last", "tests": ["TN 4"]}}},
            "clock": "6",
        },
        "earlier": {
            "0": {"row": "ann", "text": "First", "minor": True},
            "1": {"row": "ann", "text": "Lifts"},
            "2": {"row": "ann", "text": "Last", "when": "Turn 2", "entry": "e", "minor": True},
            "3": {"row": "bob", "text": "Fell"},
        },
        "next_rolls": {"ann": rolls},
    }


@pytest.mark.parametrize(
    "text", ["Stun", "Physical", "Falls", "Slips", "Collapses", "Drowns", "sinks", "Exhausted"]
)
def test_a_mishap_is_not_a_minor_line_of_the_story(text):
    assert scene("sr3/run", {}, past={"1": {"text": text}})["earlier"] == {"0": {"text": text}}


def test_a_chase_keeps_who_is_caught_and_who_is_clear():
    rows = {
        "ann": {"chase": {"behind": {"dog": True}, "caught_by": "dog"}},
        "bob": {"progress": {"stage": "carried"}, "carrier": "ann"},
        "dog": {"chase": {"pursuer": True}},
    }
    new = scene("sr3/run", rows, began=3)
    ann, bob, dog = new["opening"]["rows"].values()
    assert (ann["caught_by"], ann["clear_of"], bob["clear_of"]) == ("dog", [], ["dog"])
    assert (dog["pursuer"], dog["clear_of"]) == (True, [])
    assert (bob["carrier"], bob["progress"]) == ("ann", {"stage": "going"})
    assert new["earlier"] == {"0": {"row": "ann", "caught_by": "dog"}}
    assert new["opening"]["clock"] == "0"


def test_a_rows_times_are_counted_from_the_start_of_its_scene():
    kept = {"stage": "good", "covered": "5", "steps": "2", "score": "4", "laden": "3"}
    kept |= {"fatigue": "1"}
    old = {**kept, "seconds": "6", "waited": "12", "finish": "17", "tally": "8"}
    assert progress_of("sr3/run", old, began=10) == kept | {
        "spent": "6",
        "time": "8",
        "finish": "7",
    }
    assert progress_of("towers/jump", old, began=20) == kept | {"spent": "2"}


@pytest.mark.parametrize(
    ("skill", "field"),
    [
        ("sr3/breath", "breath"),
        ("sr3/jump", "fall"),
        ("sr3/rappel", "fall"),
        ("towers/swim", "hours"),
        ("towers/run", "rests"),
    ],
)
def test_a_tally_goes_to_the_field_that_it_stood_for(skill, field):
    assert progress_of(skill, {"stage": "going", "tally": "2"}) == {"stage": "going", field: "2"}


def test_a_run_in_miles_is_counted_in_metres_too():
    new = progress_of("towers/run", {"covered": "2"})
    assert (new["miles"], Fraction(new["covered"])) == ("2", Fraction("3218.688"))


def test_a_carrys_turns_become_time_under_the_load():
    old = {"stage": "going", "steps": "2", "seconds": "6", "tally": "2"}
    counted = {"stage": "going", "steps": "2", "spent": "6", "time": "6"}

    def after(past):
        return progress_of("sr3/carry", old, past={n: {"text": past[n]} for n in past})

    assert after({}) == {"stage": "going"}
    assert after({"1": "Carries"}) == counted | {"laden": "6"}
    assert after({"10": "Takes 1 Stun", "9": "Takes 3 Stun"})["fatigue"] == "3"
    assert progress_of("sr3/carry", old | {"tally": "0"}) == counted


def test_a_carrys_row_no_longer_has_turns_of_its_own():
    new = scene("sr3/carry", {"ann": {"own": {"turns": "2", "body": "5"}}, "bob": {}})
    assert [row["own"] for row in new["opening"]["rows"].values()] == [{"body": "5"}, {}]


@pytest.mark.parametrize(
    ("skill", "inputs", "goal", "stage", "numbers"),
    [
        ("sr3", {"height": "10"}, {}, "going", {"covered": "3"}),
        ("sr3", {"height": "10"}, {"drop": "2"}, "falling", {"covered": "3", "fall": "5"}),
        ("sr3", {"height": "10", "mode": "down"}, {}, "falling", {"covered": "3", "fall": "7"}),
        ("sr3", {"height": "10"}, {}, "bad", {}),
        ("sr3", {"height": "1000cm", "mode": "down"}, {}, "bad", {"covered": "10"}),
        ("towers", {}, {"span": "10yd", "down": "1"}, "falling", {"covered": "3", "fall": "27"}),
    ],
)
def test_a_falling_climber_gets_a_height_and_a_fallen_one_is_on_the_ground(
    skill, inputs, goal, stage, numbers
):
    old = {"stage": stage, "covered": "3"}
    assert (
        progress_of(f"{skill}/climb", old, inputs=inputs, goal=goal) == {"stage": stage} | numbers
    )


def test_a_rope_goes_to_the_first_on_top_or_else_to_the_first_row():
    def roped(skill, stage):
        other = {"progress": {"stage": stage}, "own": {"mode": "assisted"}}
        rows = scene(skill, {"ann": {}, "bob": other, "cy": other}, roped=True)["opening"]["rows"]
        holders = [id for id, row in rows.items() if row.get("has_rope") is True]
        return holders, [row["own"].get("mode") for row in rows.values()]

    assert roped("sr3/climb", "good") == (["bob"], ["up", "assisted", "assisted"])
    assert roped("towers/climb", "going") == (["ann"], [None, "assisted", "assisted"])


# Format 4


def test_each_test_gets_the_dice_or_cards_in_its_line():
    workings = [
        "Test, 3 dice against TN 10: 11 3 2 (1 success)",
        "  A reason: 4 (of 5)",
        "Test, 3 dice against TN 4: 2 successes",
        "Flip, 3 cards: KS 10H A (19)",
        "No test: 1 (none)",
    ]
    new = converted(4, ENTRY, workings=workings, tests=[{"dice": 3}] * 3)
    faces = [{"dice": 3, "faces": "11 3 2"}, {"dice": 3}, {"dice": 3, "faces": "KS 10H A"}]
    assert new == {"workings": workings, "tests": faces}
    assert converted(4, ENTRY) == {}


# Keys, and whole campaigns


def test_old_keys_map_to_current_ones_and_other_keys_are_left_alone():
    first = ["character:a", "damaged:a\nb", "log:a", "place", "scene:a", "settings"]
    assert list(older_keys([*first, "2:place", "2:@s/log:a", "3:s/x", "other"]).items()) == [
        ("2:@s/log:a", "3:s/log:a"),
        ("2:place", "3:first/place"),
        *((key, f"3:first/{key}") for key in first),
    ]


@pytest.mark.parametrize(
    ("key", "text", "others", "is_work"),
    [
        ("place", "{}", [], False),
        ("2:@s/place", "{}", [], False),
        ("2:@/last", "{}", [], False),
        ("character:a", SAMPLE, ["log:1-ab-b"], False),
        ("character:a", SAMPLE, ["log:1-ab-a"], True),
        ("character:a", SAMPLE, ["scene:a"], True),
        ("character:a", '{"sample":true,"values":{"stun":"1"}}', [], True),
        ("character:a", "{}", [], True),
        ("character:a", "{", [], True),
        ("settings", SAMPLE, [], True),
    ],
)
def test_only_a_place_or_an_unused_sample_holds_no_work(key, text, others, is_work):
    assert holds_no_work(key, text, [key, *others]) is not is_work


def test_a_move_goes_on_past_the_records_that_it_leaves():
    left = {"2:log:b": "old", "3:first/log:b": "new", "character:a": SAMPLE}
    storage = FakeStorage({**left, "2:place": "p", "3:first/place": "p", "settings": "s"})
    assert move_keys(Disk(storage), found_format=2) == {}
    assert storage.texts == {**left, "3:first/place": "p", "3:first/settings": "s"}


def test_with_no_room_the_newer_formats_record_is_the_one_that_is_read():
    storage = FakeStorage({"2:place": "2", "place": "1", "settings": "1"})
    storage.fill_up()
    assert move_keys(Disk(storage), found_format=1) == {
        "3:first/place": "2:place",
        "3:first/settings": "settings",
    }


def test_a_record_that_could_not_move_does_so_when_it_is_written():
    storage = FakeStorage({"old": "1", "other": "2"})
    moved = PartlyMoved(storage, {"new": "old"})
    assert (moved.get("new"), moved.keys(), moved.used()) == ("1", ["new", "other"], 10)
    moved.put("new", "3")
    assert storage.texts == {"other": "2", "new": "3"}


def campaign_of(**records):
    store = Store(Disk(FakeStorage()), "s")
    for key, data in records.items():
        store.put(key, encode(data))
    return store


def test_a_list_of_those_present_becomes_a_list_of_the_absent():
    present = {"sr3": "ann", "towers": "", "empty": ""}
    store = campaign_of(place={"present": present, "absent": {"towers": "dee"}})
    characters = {"sr3": ["ann", "an", "bob"], "towers": ["cy", "dee"]}
    assert whole_campaign.upgrade(store, characters) == {}
    assert store.data("place")["absent"] == {"sr3": "an bob", "towers": "dee", "empty": ""}
    assert store.keys() == {"place"}


def test_a_character_enters_the_scene_with_their_id_unless_they_are_in_another():
    store = campaign_of(playing={"night": "n1", "characters": {"bob": "later"}})
    for id in ("ann", "bob", "later"):
        store.put(f"scene:{id}", encode({}))
    store.put("place", "{")
    assert whole_campaign.upgrade(store, {"sr3": ["ann", "bob", "cy"]}) == {"": "n1"}
    assert store.data("playing")["characters"] == {"ann": "ann", "bob": "later"}
    store.put("playing", "{")
    assert whole_campaign.upgrade(store, {}) == {}
