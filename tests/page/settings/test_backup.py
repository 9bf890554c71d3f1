"""Backups. Each backup-format-*.json is from a release. Never edit one: later ones must open it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from athletics._play.campaigns import backup
from page.settings import backups
from tests.athletics.test_routes import route
from tests.page.histories import add_campaign, long_backup
from tests.page.tab import Tab

SAMPLES = Path(__file__).parents[2] / "athletics/play"
FIRST = (SAMPLES / "backup-format-1.json").read_bytes()
ZOE, BJORN = "a1a1a1a1a1a1", "b2b2b2b2b2b2"


def edited(old, new):
    assert old.encode() in FIRST
    return FIRST.replace(old.encode(), new.encode(), 1)


def records_in(backup):
    """By their key within the campaign, for a backup of one."""
    return {key.partition("/")[2]: data for key, data in json.loads(backup)["records"].items()}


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
        "scene-view"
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
    assert "4.57 m of 12.19 m" in tab.open("towers/climb").open("scene").text("scene-view")
    assert tab.campaign.preferences.own_dice and tab.model.display.confirmed == {"ace=high"}


def test_a_whole_table_in_format_2_opens_with_its_route_in_play():
    tab = Tab().restore((SAMPLES / "backup-format-2-table.json").read_bytes()).reload()
    tab.open("settings").tap("My campaign")
    assert tab.names() == ["Ann", "Bob"] and "The docks" in tab.open("log").text()
    assert tab.numbers("Ann")["freefall"] == 2 and tab.open("sr3/jump").has("Jazz")
    assert "Your note: Dogs" in tab.open("routes").tap("Job", "Go on: Wall").text("scene-head")
    assert "2 m of 3 m" in tab.row_text("Ann") and "1 m of 3 m" in tab.row_text("Bob")
    assert tab.open("settings").tap("Seattle").numbers("Cy") == {"body": 6}


def test_a_backup_in_format_3_opens_with_all_that_was_deleted():
    tab = Tab().restore((SAMPLES / "backup-format-3.json").read_bytes()).reload()
    assert "2 m of 8 m" in tab.open("scene").text("scene-view")
    assert tab.open("party").tap("Bring back Bob").numbers("Bob") == {"physical": 3}
    assert tab.open("routes").has("Bring back The warehouse job")
    assert tab.open("settings").tap("Bring back Seattle").numbers("Cy") == {"body": 6}


def test_a_backup_holds_everything():
    old = Tab().add("Bob").tap("Delete", "Delete").add("Ann").wound().set("units", "metric")
    file = old.open("sr3/climb").tap("Whole party", "Start").enter("9 1 1").backup()
    assert records_in(Tab().restore(file).backup()) == records_in(file)


def test_a_backup_saved_again_by_an_editor_restores_the_same():
    text = json.dumps(json.loads(FIRST), indent=2, sort_keys=True, ensure_ascii=False)
    opens_whole(Tab().restore(text.replace("\n", "\r\n").encode("utf-8-sig")))


def test_a_backup_carries_a_damaged_record_too():
    tab = Tab()
    tab.storage.put(tab.key("character:bad"), "{")
    other = Tab().restore(tab.backup()).do(backups.download_damaged())
    assert json.loads(other.downloaded) == [{"key": "character:bad", "text": "{"}]


def test_a_backup_says_that_it_holds_private_notes():
    tab = Tab().open(route("sr3/run?note=Dogs")).tap("Save")
    assert b"Dogs" in tab.backup() and "private notes" in tab.text("toast")
    assert "private notes" not in Tab().add("Ann").do(backups.make_backup()).text("toast")


def test_a_backup_that_is_too_large_to_restore_is_offered_campaign_by_campaign(monkeypatch):
    tab = add_campaign(Tab().add("Ann").wound(), "Seattle").add("Bob").wound()
    monkeypatch.setattr(backup, "LARGEST_BACKUP", len(tab.backup()) - 1)
    assert tab.saved_file(backups.make_backup()) is None
    file = tab.saved_file(tab.find("Back up Seattle"))
    assert Tab().restore(file.encode()).names() == ["Bob"]


def test_one_campaign_that_is_too_large_to_restore_says_so_and_is_still_saved(monkeypatch):
    monkeypatch.setattr(backup, "LARGEST_BACKUP", 10)
    tab = Tab().add("Ann").do(backups.make_backup())
    assert "too large" in tab.text("dialog-body") and "Ann" in tab.tap("Save").downloaded


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(backup, "LARGEST_BACKUP", 1 << 20)
    assert "over 1 MB" in Tab().offer(FIRST.ljust((1 << 20) + 1)).text("toast")


def test_a_long_backup_shows_its_progress_can_be_stopped_and_ends_in_a_save_button():
    tab = Tab().restore(long_backup(450)).slowly().do(backups.make_backup()).step().draw()
    assert "Writing the file" in tab.text("dialog-doing")
    assert 0 < float(tab.marks["dialog-progress", "value"]) < 1
    assert "Stopped" in tab.tap("Stop").slowly(False).text("toast") and not tab.downloaded
    assert not tab.do(backups.make_backup()).downloaded
    assert len(records_in(tab.tap("Save").downloaded)) > 450


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b'{"edition": "SR3"}', "not a Foothold backup"),
        (b"[]", "not a character or a backup"),
        (FIRST[:-40], "damaged, cut short"),
        (edited('"format":1', '"format":6'), "newer version"),
        (edited('"settings":{"format":1', '"settings":{"format":6'), "newer version"),
        (edited('"units":"metric"', '"units":"cubits"'), 'record "settings" cannot be read'),
        (edited('"stage":"going"', '"stage":"flying"'), '"flying" is not a known stage'),
        (edited('"covered":"15"', '"covered":"1000000000000"'), "further than it can"),
        (edited('"damage":{"physical"', '"damage":{"body"'), "changes a field that it cannot"),
        (
            edited('"reroll"', f'"keep","test":"x","text":"{"9" * 5000}"}},{{"kind":"buy"'),
            "more dice",
        ),
        (edited('"place":', '"palace":'), "no such kind of record"),
        (FIRST + b"}", "damaged, cut short"),
        (edited('"units":"metric"', '"units":metric'), 'record "settings" cannot be read'),
        (edited('"units":"metric"', '"units":' + "[" * 99 + "]" * 99), "nested too deeply"),
        (b'{"format": 3, "app": "foothold", "records": {}}', "holds nothing"),
        (b'{"format": 3, "app": "foothold", "route": "route?step=sr3/run"}', "is a route"),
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
