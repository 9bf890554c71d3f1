"""What older releases left in storage. Never edit a storage-format-*.json: a release wrote it."""

import json
from itertools import count

import pytest

from athletics._play.history.checks import reopen
from athletics._play.scenes.events import every_event, unfolded
from page.settings import backups
from tests.page.histories import campaign_names, logged_ids, set_budget
from tests.page.settings.test_backup import BJORN, FIRST, SAMPLES, ZOE, opens_whole, records_in
from tests.page.tab import Tab
from tests.storage import FakeStorage

RECORDS = json.loads(FIRST)["records"]
FORMAT_2 = json.loads((SAMPLES / "storage-format-2.json").read_bytes())
FORMAT_3 = json.loads((SAMPLES / "storage-format-3.json").read_bytes())
FORMAT_4 = json.loads((SAMPLES / "storage-format-4.json").read_bytes())
OLD_RULES = json.loads((SAMPLES / "storage-format-3-rules.json").read_bytes())
FALL = next(key for key in RECORDS if key.startswith("log:"))
SAMPLE = {"format": 1, "game": "sr3", "name": "Wren", "sample": True, "values": {}}


def old_storage(records=RECORDS):
    return FakeStorage({k: json.dumps(r) for k, r in {"version": {"format": 1}, **records}.items()})


def old_keys(storage):
    return [key for key in storage.texts if not key.startswith("3:")]


def with_fall(**changes):
    return Tab(old_storage({**RECORDS, FALL: {**RECORDS[FALL], **changes}}))


def format_2_opens_whole(tab):
    assert campaign_names(tab) == ["My campaign", "Seattle"]
    assert (tab.names(), tab.numbers("Ann")) == (
        ["Ann", "Zoë Marchand"],
        {"physical": 3, "karma_pool": 3},
    )
    assert len(logged_ids(tab)) == 9 and "The docks" in tab.text()
    assert tab.open("party").has("Bring back Bob")
    assert "Guard" in tab.open("routes").tap("Job", "Go on: Wall").text("scene-view")
    assert "2 m of 3 m" in tab.row_text("Ann") and not tab.campaign.damaged()
    assert tab.open("settings").tap("Seattle").numbers("Cy") == {"body": 6}


each_format = pytest.mark.parametrize(
    ("saved", "is_whole"),
    [(old_storage, opens_whole), (lambda: FakeStorage(FORMAT_2), format_2_opens_whole)],
    ids=["format 1", "format 2"],
)


@each_format
def test_it_all_moves_to_keys_that_an_older_release_never_lists(saved, is_whole):
    tab = Tab(saved())
    assert (old_keys(tab.storage), tab.storage.texts["version"]) == (["version"], '{"format":5}')
    is_whole(tab)


@each_format
def test_a_migration_that_is_cut_off_at_any_write_carries_on_later(saved, is_whole):
    for writes in count():
        storage = saved()
        left = iter(range(writes))

        def failing(key, text, storage=storage, left=left):
            if next(left, None) is None:
                raise KeyboardInterrupt
            FakeStorage.put(storage, key, text)

        storage.put = failing
        try:
            Tab(storage)
            break
        except KeyboardInterrupt:
            del storage.put
        is_whole(Tab(storage))
        assert old_keys(storage) == ["version"]
    assert writes > 2 * len(RECORDS)


@each_format
@pytest.mark.parametrize("spare", [0, 400, 1200])
def test_what_cannot_move_for_lack_of_room_is_still_read_and_moves_later(saved, is_whole, spare):
    storage = saved()
    storage.fill_up(spare)
    is_whole(Tab(Tab(storage).storage.copy()))
    assert len(old_keys(storage)) > 1
    is_whole(Tab(storage))
    storage.room = None
    assert old_keys(Tab(storage).storage) == ["version"] and not storage.holding("damaged")


def test_a_record_that_has_not_moved_can_still_be_changed_and_archived(monkeypatch):
    set_budget(monkeypatch, 10**9)
    storage = FakeStorage(FORMAT_2)
    storage.fill_up()
    assert Tab(storage, "party").tap("Stun box 1").text("notices") == ""
    tab = Tab(storage)
    assert (tab.numbers("Ann")["stun"], len(logged_ids(tab))) == (1, 10)
    assert storage.archive.texts and not storage.holding("damaged")


def test_the_steps_of_undo_of_format_2_still_apply():
    tab = Tab(FakeStorage(FORMAT_2), "party").tap("Undo adding Guard", "Undo Ann", "Undo starting")
    assert not (tab.campaign.routes.every() or tab.text("toast").startswith("Too much"))
    assert "Guard" in tab.tap("Redo", "Redo", "Redo").open("scene").text("scene-view")


def test_twins_of_format_2_are_plain_entries():
    tab = Tab(FakeStorage(FORMAT_2))
    assert "too old to redo" in tab.articles()[-1] and "physical" not in tab.numbers(ZOE)
    assert tab.tap_entry("Takes back", "Undo").numbers(ZOE)["physical"] == 3
    assert tab.entries[0].undone


def test_what_a_tab_of_format_1_left_beside_format_2_is_taken_in_but_replaces_nothing():
    late = {"character:late": {**SAMPLE, "name": "Late", "sample": False}, "character:s": SAMPLE}
    late |= {key: RECORDS[key] for key in (f"character:{ZOE}", "place")}
    tab = Tab(FakeStorage(FORMAT_2 | {key: json.dumps(record) for key, record in late.items()}))
    assert tab.names() == ["Ann", "Late", "Zoë Marchand"] and "physical" not in tab.numbers(ZOE)
    assert [damaged.key for damaged in tab.campaign.damaged().values()] == [f"character:{ZOE}"]


def test_what_an_older_tab_writes_later_is_set_aside_at_the_next_start():
    tab = Tab(FakeStorage(FORMAT_2), "party").tap("Stun box 2")
    late = {key: FORMAT_2[key] for key in ("2:character:Ann", "2:place", "2:@/last")}
    late[f"character:{BJORN}"] = json.dumps(RECORDS[f"character:{BJORN}"])
    tab.storage.texts |= late
    assert tab.draw().text("notices") == "" and "set aside" in tab.reload().text("notices")
    aside = json.loads(tab.do(backups.download_damaged()).downloaded)
    assert {each["key"]: each["text"] for each in aside} == {
        key: text for key, text in late.items() if "character" in key
    }
    assert (tab.numbers("Ann")["stun"], old_keys(tab.storage)) == (2, ["version"])


def test_a_change_of_format_1_says_that_it_cannot_be_undone():
    fall = Tab(old_storage()).articles()[-1]
    assert "too old to undo" in fall and "set_undone" not in fall


def test_karma_cannot_change_an_entry_whose_damage_is_folded():
    tab = Tab(old_storage(), "sr3/fall?zero_power=resist").tap("Last time")
    before = tab.numbers(ZOE)
    assert "too old to change" in tab.tap("Buy a success Damage resistance").text("toast")
    assert tab.numbers(ZOE) == before


def test_an_old_entry_is_taken_up_whatever_its_story_as_long_as_its_dice_are_the_same():
    def reopens(dice):
        workings = [line.replace("11 3 2", dice) for line in RECORDS[FALL]["workings"]]
        tab = with_fall(workings=workings, story=["Ouch"], verdict="Bad")
        return tab.open("sr3/fall?zero_power=resist").has("Last time: Ouch")

    assert (reopens("11 3 2"), reopens("1 3 2")) == (True, False)


@pytest.mark.parametrize(
    "replay",
    [
        {"acts": []},
        {"acts": [{"kind": "enter", "test": "Athletics test", "text": "11 3 2"}] * 3},
        {"seed": "1", "acts": [{"kind": "keep", "test": "Athletics test", "text": "9"}]},
        {"seed": "1", "acts": [{"kind": "reroll", "test": "Another", "text": ""}]},
    ],
)
def test_an_entry_that_no_longer_plays_as_logged_is_kept_but_not_reopened(replay):
    tab = with_fall(replay=RECORDS[FALL]["replay"] | replay)
    assert (tab.form.result(), tab.entries[0].account.story[0]) == (
        None,
        "Moderate wound: 3 boxes",
    )


def test_fields_that_we_do_not_know_are_kept_through_migration_and_changes():
    records = {key: {**record, "later": {"x": [None]}} for key, record in RECORDS.items()}
    zoe = records[f"character:{ZOE}"]
    zoe["values"] = {**zoe["values"], "wings": "2"}
    tab = Tab(old_storage(records), "party").tap("Stun box 2").set("units", "imperial")
    tab.tap_entry("Climb", "Undo").open("towers/climb").open("scene").enter("K 2 3")
    saved = records_in(Tab().restore(tab.backup()).backup())
    assert all(saved[key]["later"] == {"x": [None]} for key in records)
    assert saved[f"character:{ZOE}"]["opening"]["wings"] == "2"


def test_an_old_unused_sample_goes_when_the_first_character_is_added():
    tab = Tab(old_storage({"character:s": SAMPLE}))
    assert (tab.model.character.id, tab.add("Ann").names()) == ("s", ["Ann"])
    assert (
        Tab(old_storage({"character:s": {**SAMPLE, "values": {"body": "5"}}})).text("who") == "Wren"
    )


def scene_of_format_3(number):
    tab = Tab(FakeStorage(FORMAT_3))
    return tab.open(f"scene?{sorted(tab.campaign.scenes.ids())[number]}")


def test_a_climb_of_format_3_goes_on_with_its_fall_and_its_rope():
    tab = scene_of_format_3(0)
    assert "Falling 4 m" in tab.row_text("Bob") and "3 dice vs TN 2" in tab.row_text("Cy")
    tab.on_row("Bob", "0 successes").on_row("Bob", "0 successes").on_row("Cy", "3 successes")
    assert tab.numbers("Bob") == {"physical": 3}
    story = tab.tap("Copy the story").copied
    assert "Bob: Falls from 4 m. Fell 4 m. Moderate wound" in story and "2 at the top" in story


def test_a_passenger_and_a_catch_of_format_3_stand():
    assert "Carried by Dee" in (tab := scene_of_format_3(1).roll()).row_text("Eve")
    assert tab.scene.rows[0].progress.covered == tab.scene.rows[1].progress.covered > 12
    tab = scene_of_format_3(2).tap("All: One phase")
    assert "Caught by Guard" in tab.row_text("Flo") and "9 m ahead of Guard" in tab.row_text("Gil")


def test_a_breath_and_a_run_of_format_3_go_on_and_the_run_ends_in_one_leg():
    assert "42 s of breath left" in scene_of_format_3(3).roll().row_text("Hal")
    assert "3 mi of 3 mi" in scene_of_format_3(4).enter("K 2").row_text("Odessa")


def test_a_route_of_format_3_keeps_its_clock_its_fatigue_and_its_lift_for_all():
    tab = (
        Tab(FakeStorage(FORMAT_3), "sr3/run").open("routes").tap("Job", "Go on: Canal", "One phase")
    )
    assert "Combat Turn 5 · 15 s" in tab.text("scene-head") and tab.numbers("Ivy")["stun"] == 3
    (saved,) = tab.campaign.routes.every().values()
    assert [step.is_for_one for step in saved.steps] == [False, False, False, True]


def test_the_last_step_of_a_scene_of_format_3_can_still_be_undone():
    tab = scene_of_format_3(-1).tap("Undo “One phase")
    assert "0 m of 4 m" in tab.row_text("Ivy") and tab.numbers("Ivy")["stun"] == 1


def test_an_entry_and_a_scene_of_format_3_keep_the_rules_that_they_were_made_under():
    tab = Tab(FakeStorage(OLD_RULES), "sr3/rappel?height=44&push=1&rappel_push=book")
    assert "22 m each" in tab.tap("Last time").text("result")
    assert "The link sets" not in tab.tap_entry("Rappel", "Repeat").text("link-notice")
    assert "21 m each" in tab.enter("4 5 1 / 4 2 1").text("result")
    assert "Jumps 1 m" in tab.open("scene").enter("5 2 1").row_text("Ann")


def test_an_old_fall_with_a_combat_pool_that_no_longer_counts_is_not_taken_up():
    fall = next(entry for entry in Tab(FakeStorage(OLD_RULES)).entries if "fall" in entry.link)
    assert fall.tests[0].dice == 9 and reopen(fall) is None


def test_a_carry_of_format_1_keeps_its_turn_and_its_fatigue():
    saved = json.loads((SAMPLES / "storage-format-1-carry.json").read_bytes())
    tab = Tab(FakeStorage(saved), "scene")
    assert "Combat Turn 5" in tab.text("scene-head")
    assert tab.roll().model.character.values["stun"] == 4


def test_those_present_in_the_first_release_with_a_party_are_present_still():
    place = json.loads(FORMAT_2["2:place"]) | {"present": {"sr3": "Ann"}, "absent": {}}
    tab = Tab(FakeStorage(FORMAT_2 | {"2:place": json.dumps(place)}))
    assert [who.name for who in tab.campaign.present("sr3")] == ["Ann"]


def format_4(name, link="scene"):
    return Tab(FakeStorage(FORMAT_4[name]), link)


@pytest.mark.parametrize("name", FORMAT_4)
def test_format_4_opens_whole_and_each_roll_can_be_taken_up(name):
    tab = format_4(name)
    assert len(logged_ids(tab)) == sum("/log:" in key for key in FORMAT_4[name])
    assert all(reopen(entry) for entry in tab.entries if entry.replay)
    assert not tab.campaign.damaged()
    for id in tab.campaign.scenes.ids():
        saved = tab.campaign.scenes.get(id)
        assert unfolded(saved, every_event(tab.campaign.log, saved)) == saved.now


def test_a_climb_of_format_4_keeps_its_falls_its_karma_offer_and_its_undo():
    tab = format_4("climb")
    assert "Falling 3 m" in tab.row_text("Bob") and "Rain" in tab.row_text("Cy")
    assert "Falling" not in tab.on_row("Cy", "Avert").row_text("Cy")
    assert "Falling" not in tab.tap("Undo", "Undo", "Undo", "Undo").row_text("Bob")


def test_a_night_of_format_4_keeps_its_fatigue_in_a_scene_and_on_the_form():
    assert format_4("night").tap("One phase, no test").numbers("Ann")["stun"] == 4
    assert format_4("night", "sr3/carry?turns=6").roll().has("Apply 1 more Stun")
    restored = Tab().restore(format_4("night").backup())
    assert restored.open("sr3/carry?turns=6").roll().has("Apply 1 more Stun")


def test_a_route_of_format_4_goes_on_with_its_passenger_and_its_pursuer():
    tab = format_4("route").on_row("Ann", "1 success")
    assert "12 m of 60 m" in tab.row_text("Di") and "18 m ahead of Guard" in tab.row_text("Bob")
    assert "2 m of 2 m" in tab.tap("Go back").row_text("Bob")


def test_breaths_of_format_4_have_as_much_left():
    tab = format_4("water")
    _, swim, breath = tab.campaign.scenes.ids()
    assert "39 s of breath left" in tab.open(f"scene?{breath}").roll().row_text("Ann")
    assert "45 s of breath" in tab.open(f"scene?{swim}").on_row("Bob", "0 s").row_text("Bob")


def test_the_steps_of_undo_of_format_4_apply_after_their_records_are_written_again():
    tab = format_4("route").on_row("Ann", "1 success").tap(*["Undo"] * 4)
    assert "1/4 Fence" in tab.text("scene-head") and "Undid going to Yard" in tab.text("toast")


def test_a_night_of_format_4_that_is_undone_and_redone_keeps_its_carry():
    tab = format_4("night").tap_entry("New game night", "Undo").tap_entry("New game night", "Redo")
    assert tab.open("sr3/carry?turns=6").roll().has("Apply 1 more Stun")
