"""Backups. Each backup-format-*.json is from a release. Never edit one: later ones must open it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from athletics._play.campaigns import backup
from page.model import data
from tests.page.tab import Tab

SAMPLES = Path(__file__).parents[1] / "athletics/play"
FIRST = (SAMPLES / "backup-format-1.json").read_bytes()
ZOE, BJORN = "a1a1a1a1a1a1", "b2b2b2b2b2b2"


def edited(old, new):
    assert old.encode() in FIRST
    return FIRST.replace(old.encode(), new.encode(), 1)


def opens_whole(tab):
    """Checks, and plays on with, what the first release's sample holds."""
    assert (tab.names(), tab.names("towers")) == (["Zoë Marchand"], ["Björn Ødegård"])
    stats = {
        "metatype": "elf",
        "body": 4,
        "impact_armor": 2,
        "load": Fraction(25, 2),
        "karma_pool": 4,
    }
    assert tab.numbers(ZOE) == {**stats, "physical": 3, "karma_spent": 1}
    assert tab.numbers(BJORN) == {"rank": 2, "speed": 30, "specialties": ("climbing", "sport")}
    preferences = tab.campaign.preferences
    assert preferences.general()["units"] == "metric"
    assert preferences.house_rules("sr3")["zero_power"] == "unhurt"
    assert preferences.house_rules("towers")["ace"] == "low"
    fall, climb = tab.entries
    assert (fall.effect, climb.account.story[0]) == (
        "+1 Karma spent, +3 Physical",
        "Climbs 4.57 m this round",
    )
    assert [test[:3] for test in fall.tests] == [(3, 10, 1), (4, 3, 3)]
    assert tab.open("sr3/fall?zero_power=resist").tap("Last time").has("Reroll 1 failed die")
    assert "9.14 m of 12.19 m" in tab.open("towers/climb").open("scene").enter("K 2 3").text(
        "tracker"
    )
    assert not tab.campaign.store.set_aside


def test_a_backup_from_the_first_release_opens_whole():
    opens_whole(Tab().restore(FIRST).reload())


def test_a_backup_in_format_2_opens_whole_with_its_history():
    tab = Tab().restore((SAMPLES / "backup-format-2.json").read_bytes()).reload()
    assert (tab.names(), tab.names("towers"), tab.open("party").has("Bring back Bob")) == (
        ["Ann"],
        ["Odessa"],
        True,
    )
    assert tab.numbers("Ann") == {
        "body": 4,
        "karma_pool": 3,
        "stun": 3,
        "physical": 4,
        "karma_spent": 1,
    }
    assert tab.tap_entry("Moderate wound", "Undo").numbers("Ann") == {
        "body": 4,
        "karma_pool": 3,
        "stun": 3,
        "physical": 1,
    }
    assert tab.open("sr3/carry?load=40&turns=5").roll().has("Apply 1 more Stun to Ann")
    assert "4.57 m of 12.19 m" in tab.open("towers/climb").open("scene").text("tracker")
    assert tab.campaign.preferences.own_dice and tab.model.say.confirmed == {"ace=high"}


def test_the_preview_warns_of_settings_even_where_there_is_nothing_else():
    backup = Tab().set("units", "imperial").backup()
    preview = Tab().set("zero_power", "unhurt", "sr3").offer(backup).text("dialog-body")
    assert "Replace your settings" in preview


def test_a_whole_table_in_format_2_opens_with_its_route_in_play():
    tab = Tab().restore((SAMPLES / "backup-format-2-table.json").read_bytes()).reload()
    assert tab.names() == ["Ann", "Bob"] and "The docks" in tab.open("log").text()
    assert tab.numbers("Ann")["freefall"] == 2 and tab.open("sr3/jump").has("Jazz")
    assert "Your note: Dogs" in tab.open("routes").tap("Job", "Go on: Wall").text("scene-head")
    assert "2 m of 3 m" in tab.row_text("Ann") and "1 m of 3 m" in tab.row_text("Bob")
    assert tab.open("settings").tap("Seattle").numbers("Cy") == {"body": 6}


def test_a_backup_holds_everything_and_restoring_it_twice_changes_nothing():
    old = Tab().add("Bob").tap("Delete", "Delete").add("Ann").wound().set("units", "metric")
    file = old.open("sr3/climb").tap("Play it out", "Start").enter("9 1 1").backup()
    new = Tab().restore(file)
    assert json.loads(new.backup()) == json.loads(file)
    assert "already here" in new.offer(file).text("dialog-body") and not new.has("Restore")


def test_a_backup_saved_again_by_an_editor_restores_the_same():
    text = json.dumps(json.loads(FIRST), indent=2, sort_keys=True, ensure_ascii=False)
    opens_whole(Tab().restore(text.replace("\n", "\r\n").encode("utf-8-sig")))


def test_a_backup_carries_a_damaged_record_too():
    tab = Tab()
    tab.storage.put("2:character:bad", "{")
    other = Tab().restore(tab.backup()).do(data.download_damaged())
    assert json.loads(other.downloaded) == [{"key": "character:bad", "text": "{"}]


def test_a_restore_shows_what_a_character_loses_and_can_be_undone():
    tab = Tab().add("Ann")
    file = tab.backup()
    tab.wound().fill("body", 5).add("Bob").set("units", "metric")
    assert "Ann Stat Now New Body 5 3 Physical boxes 3 0" in tab.offer(file).text("dialog-body")
    assert (tab.tap("Restore").numbers("Ann"), tab.names()) == ({}, ["Ann", "Bob"])
    tab.reload().open("party").tap("Undo restoring the backup")
    assert tab.numbers("Ann") == {"body": 5, "physical": 3}
    assert tab.tap_entry("Fall", "Undo").numbers("Ann") == {"body": 5}


def test_a_newer_backup_from_another_phone_does_not_hurt_anyone_twice():
    home = Tab().add("Ann").open("sr3/fall").enter("0 / 0")
    away = Tab().restore(home.backup()).tap_entry("Fall", "Apply").wound(2)
    home.restore(away.backup())
    assert (home.numbers("Ann"), "Not applied" in "".join(home.articles())) == (
        {"physical": 7},
        False,
    )
    assert "already here" in home.offer(away.backup()).text("dialog-body")
    home.tap("Close").tap_entry("Serious wound", "Undo")
    assert home.tap("Undo").numbers("Ann") == {"physical": 1}


def test_a_restore_keeps_a_character_of_another_game_with_the_same_id():
    tab = Tab().add(ZOE, "towers", rank=5).restore(FIRST)
    assert (tab.numbers(ZOE), tab.names()) == ({"rank": 5}, ["Zoë Marchand"])
    assert not tab.offer(FIRST).has("Restore")


def test_a_restore_keeps_the_newest_entries_within_the_limit_and_offers_the_rest(monkeypatch):
    monkeypatch.setattr(backup, "LIMIT", 1)
    tab = Tab().restore(FIRST)
    assert [entry.account.title for entry in tab.entries] == ["Climb"]
    assert "Moderate wound" in tab.tap("Download them").downloaded


@pytest.mark.parametrize("same_browser", [True, False])
def test_a_backup_taken_with_the_storage_full_restores_and_offers_what_does_not_fit(same_browser):
    tab = Tab().add("Ann").open("sr3/climb")
    for _ in range(40):
        tab.roll()
    tab.storage.fill_up()
    for _ in range(10):
        tab.roll()
    file, ids = tab.wound().backup(), tab.campaign.log.ids()
    new = Tab(tab.storage if same_browser else None)
    new.storage.room = tab.storage.room
    left_out = new.restore(file).tap("Download them").downloaded.count("Climb")
    kept = [id for id in new.reload().campaign.log.ids() if id.endswith("Ann")]
    assert (new.numbers("Ann"), kept, new.campaign.store.trouble) == (
        {"physical": 3},
        ids[: len(kept)],
        "",
    )
    assert len(kept) > 20 and len(kept) + left_out == len(ids) - 1


@pytest.mark.parametrize("blocked", [True, False])
def test_with_no_room_at_all_a_restore_holds_in_memory_and_says_so(blocked):
    tab = Tab(False if blocked else None)
    blocked or tab.storage.fill_up()
    assert tab.restore(FIRST).text("toast") == "Restored, but not saved."
    assert "Not saving" in tab.text("notices")
    opens_whole(tab)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b'{"edition": "SR3"}', "not a Foothold backup"),
        (b"[]", "not a character or a backup"),
        (FIRST[:-40], "damaged, cut short"),
        (edited('"format":1', '"format":3'), "newer version"),
        (edited('"settings":{"format":1', '"settings":{"format":3'), "newer version"),
        (edited('"units":"metric"', '"units":"cubits"'), 'record "settings" cannot be read'),
        (edited('"stage":"going"', '"stage":"flying"'), '"flying" is not a known stage'),
        (edited('"covered":"15"', '"covered":"-1"'), "further than it can"),
        (edited('"damage":{"physical"', '"damage":{"body"'), "changes a field that it cannot"),
        (
            edited('"reroll"', f'"keep","test":"x","text":"{"9" * 5000}"}},{{"kind":"buy"'),
            "more dice",
        ),
        (edited('"place":', '"palace":'), "no such kind of record"),
        (FIRST.ljust(32 * 1024 * 1024 + 1), "over 32 MB"),
        (b"[" * 41 + b"]" * 41, "nested too deeply"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_a_bad_backup_says_why_and_restores_nothing(file, message):
    tab = Tab().add("Ann").open("settings")
    saved = dict(tab.storage.texts)
    assert message in tab.offer(file).text("toast")
    assert tab.storage.texts == saved


def test_brackets_in_a_name_do_not_count_as_nesting():
    assert Tab().restore(edited("Marchand", "[" * 50)).names() == ["Zoë " + "[" * 50]
