"""backup-format-1.json is from release 1.0.0. Never edit it: later releases must open it."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from athletics import InputError
from athletics._core.documents import read_json
from athletics._play import backup
from athletics._play.backup import make_backup, plan_restore
from athletics._play.store import Store
from athletics._play.tracker import Tracker
from tests.athletics.play.table import Table, typed

FIRST = (Path(__file__).parent / "backup-format-1.json").read_bytes()


def restore(table, data=FIRST):
    plan = plan_restore(table.store, read_json(data))
    table.store.put_all_or_nothing(plan.texts)
    return plan


def restored(data=FIRST):
    table = Table()
    restore(table, data)
    return table


def edited(old, new):
    assert old.encode() in FIRST
    return FIRST.replace(old.encode(), new.encode(), 1)


def test_a_backup_from_the_first_release_opens_whole():
    table = restored()
    (zoe,), (bjorn,) = table.party.members("sr3"), table.party.members("towers")
    assert (zoe.name, bjorn.name) == ("Zoë Marchand", "Björn Ødegård")
    assert zoe.values == (
        {"metatype": "elf", "body": 4, "impact_armor": 2, "load": Fraction(25, 2)}
        | {"physical": 3, "karma_pool": 4, "karma_spent": 1}
    )
    assert bjorn.values == {"rank": 2, "speed": 30, "specialties": ("climbing", "sport")}
    settings = {"units": "metric", "zero_power": "unhurt", "ace": "low"}
    assert settings.items() <= table.preferences.settings().items()
    assert table.preferences.place().active == {"sr3": zoe.id, "towers": bjorn.id}

    climb, fall = table.entries
    assert climb.account.story[0] == "Climbs 4.57 m this round"
    assert fall.changes == "+3 Physical, +1 Karma spent"
    assert table.turn(fall.id).result.draws[1].dice == (3, 4, 5, 1)
    table.undo_entry(fall.id)
    assert not {"physical", "karma_spent"} & table.party.get(zoe.id).values.keys()

    tracker = Tracker(table, bjorn)
    tracker.roll("climb", typed(tracker.move("climb").check, "K 2 3"))
    assert tracker.saved().progress.covered == 30
    assert not table.store.set_aside


def test_a_backup_holds_every_record_and_restoring_it_twice_changes_nothing():
    table = restored()
    assert json.loads(make_backup(table.store)) == json.loads(FIRST)
    assert restore(table).texts == {}


def test_a_backup_saved_again_by_an_editor_restores_the_same():
    text = json.dumps(json.loads(FIRST), indent=2, sort_keys=True, ensure_ascii=False)
    table = restored(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert json.loads(make_backup(table.store)) == json.loads(FIRST)


def test_a_backup_carries_a_damaged_record_too():
    table = Table()
    table.shelf.put("character:bad", "{")
    other = restored(make_backup(table.store).encode())
    (key,) = other.shelf.keys("damaged:")
    assert json.loads(other.shelf.get(key))["text"] == "{"


def test_a_restore_says_whom_it_replaces_and_leaves_everyone_else():
    table = restored().seat(name="Ash")
    table.party.edit("a1a1a1a1a1a1", {"body": 9})
    plan = restore(table)
    assert (plan.added, [character.name for character in plan.replaced]) == ([], ["Zoë Marchand"])
    party = [(member.name, member.value("body")) for member in table.party.members("sr3")]
    assert party == [("Ash", 3), ("Zoë Marchand", 4)]


def test_a_restore_drops_the_sample_character_unless_it_was_played():
    table = Table()
    table.party.anyone("towers")
    table.hero = table.party.anyone("sr3")
    table.play("sr3/lift")
    restore(table)
    assert [len(table.party.members(game)) for game in ("sr3", "towers")] == [2, 1]


def test_a_restore_keeps_the_newest_entries_within_the_limit(monkeypatch):
    monkeypatch.setattr(backup, "LIMIT", 1)
    table = Table()
    assert restore(table).entries_dropped == 1
    assert [entry.account.title for entry in table.entries] == ["Climb"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"edition": "SR3"}', "not a Foothold backup"),
        (b"[]", "not a character or a backup"),
        (FIRST[:-40], "damaged, cut short"),
        (edited('"format":1', '"format":2'), "newer version"),
        (edited('"settings":{"format":1', '"settings":{"format":2'), "newer version"),
        (edited('"units":"metric"', '"units":"cubits"'), 'record "settings" cannot be read'),
        (edited('"stage":"going"', '"stage":"flying"'), '"flying" is not a known stage'),
        (edited('"damage":{"physical"', '"damage":{"body"'), "changes a field that it cannot"),
        (edited('"place":', '"palace":'), "no such kind of record"),
        (FIRST.ljust(5 * 1024 * 1024 + 1), "over 5 MB"),
        (b"[" * 41 + b"]" * 41, "nested too deeply"),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else None,
)
def test_a_bad_backup_says_why_and_restores_nothing(data, message):
    table = Table().seat()
    saved = dict(table.shelf.texts)
    with pytest.raises(InputError, match=message):
        restore(table, data)
    assert table.shelf.texts == saved


def test_brackets_in_a_name_do_not_count_as_nesting():
    table = restored(edited("Marchand", "[" * 50))
    assert table.party.members("sr3")[0].name == "Zoë " + "[" * 50


@pytest.mark.parametrize("spare", [0, 500, 2000])
def test_a_restore_that_runs_out_of_room_changes_nothing(spare):
    table = Table()
    table.party.anyone("sr3")
    saved, table.shelf.room = dict(table.shelf.texts), table.shelf.used + spare
    with pytest.raises(InputError, match="not enough room"):
        restore(table)
    assert (table.shelf.texts, table.store.trouble) == (saved, "")


def test_a_restore_is_refused_where_nothing_can_be_saved():
    store = Store(None)
    with pytest.raises(InputError, match="nothing was restored"):
        store.put_all_or_nothing(plan_restore(store, read_json(FIRST)).texts)
