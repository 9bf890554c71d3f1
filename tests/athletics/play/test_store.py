"""The disk, transactions, two tabs on one store, and the cache of the archive."""

import asyncio
import json

import pytest

from athletics._core.errors import InputError
from athletics._play.storage.archive import ArchivedSlot, ArchiveError, Borrowed
from athletics._play.storage.damaged import DAMAGED, Damaged
from athletics._play.storage.disk import Disk
from athletics._play.storage.opening import open_disk
from athletics._play.storage.records import FORMAT, Kind, encode
from athletics._play.storage.store import Store
from tests.storage import FakeArchive, FakeStorage


def read_pair(id, record):
    if (pair := (record.whole("a"), record.whole("b"))) == (9, 9):
        raise InputError("Both are 9.")
    return pair


PAIR = Kind("pair", read_pair, lambda pair: {"a": pair[0], "b": pair[1]})


@pytest.fixture
def storage():
    return FakeStorage()


@pytest.fixture
def store(storage):
    return Store(Disk(storage), "s")


def test_a_write_that_does_not_all_fit_changes_nothing():
    storage = FakeStorage({"a": "xxxx", "b": "y"})
    storage.fill_up()
    disk = Disk(storage)
    assert disk.put({"a": None, "b": "yyyy", "c": "zzzz"}) is False
    assert (storage.texts, disk.growth) == ({"a": "xxxx", "b": "y"}, 0)


def test_the_disk_counts_the_characters_that_it_adds_and_removes():
    disk = Disk(FakeStorage({"a": "xx", "b": "y"}))
    disk.put({"a": "xxxxx", "c": "zz"})
    disk.put({"b": None})
    assert (disk.growth, disk.used()) == (4, 9)


def test_reads_are_cached_until_the_outermost_block_ends(storage):
    disk = Disk(storage)
    storage.texts |= {"a": "old", "b": "old"}
    with disk.cached_reads():
        with disk.cached_reads():
            assert (disk.get("a"), disk.keys()) == ("old", {"a", "b"})
        storage.texts |= {"a": "new", "c": "new"}
        disk.put({"b": None, "d": "ours"})
        assert (disk.get("a"), disk.get("d"), disk.keys()) == ("old", "ours", {"a", "d"})
    assert (disk.get("a"), disk.keys()) == ("new", {"a", "c", "d"})
    storage.texts.clear()
    assert disk.keys() == set()


def test_a_transaction_sees_its_own_writes_and_an_error_discards_them(store):
    store.put("k:old", "1")
    with pytest.raises(KeyError), store.transaction():
        store.put("k:old", None)
        store.put("k:new", "2")
        store.put("other", "3")
        assert (store.keys("k:"), store.text("k:old")) == ({"new"}, None)
        assert (store.is_local("k:old"), store.is_local("k:new")) == (False, True)
        assert (store.committed("k:old"), store.committed("k:new")) == ("1", None)
        raise KeyError
    assert store.texts() == {"k:old": "1"}


def test_a_records_size_includes_its_whole_key(store, storage):
    store.put("key", "text")
    assert (store.size("key"), store.size("none")) == (storage.used(), len("3:s/none"))


def test_only_work_counts_as_at_risk_and_only_until_it_is_saved(store, storage):
    storage.fill_up()
    for key in ("place", "last", "index"):
        store.put(key, "x")
    assert (store.trouble, store.changes_at_risk) == ("full", 0)
    store.put("a", "x")
    store.put("b", "x")
    assert (store.changes_at_risk, storage.texts) == (2, {})
    storage.room = None
    store.flush()
    assert (store.trouble, store.changes_at_risk, len(storage.texts)) == ("", 0, 5)


def test_a_removal_does_not_wait_behind_changes_that_have_no_room(store, storage):
    store.put("small", "x")
    storage.fill_up()
    store.put("large", "x" * 50)
    store.put("small", None)
    assert (storage.texts, store.unsaved) == ({}, {"large": "x" * 50})


def test_records_that_grow_are_written_before_all_others(store, storage):
    storage.texts |= {"3:s/shrinks": "xx", "3:s/same": "x", "3:s/grows": "x"}
    order = []
    storage.put = lambda key, text: order.append(key.removeprefix("3:s/"))
    with store.transaction() as batch:
        batch |= {"gone": None, "shrinks": "y", "same": "y", "new": "y", "grows": "yy"}
    assert order == ["new", "grows", "gone", "shrinks", "same"]


def test_a_write_keeps_unknown_fields_and_skips_an_equal_object(store):
    store.put("pair:x", text := json.dumps({"format": FORMAT, "a": "1", "later": [1]}))
    store.write(PAIR, "x", (1, 0))
    assert store.text("pair:x") == text
    store.write(PAIR, "x", (1, 2))
    assert store.data("pair:x") == {"format": FORMAT, "a": "1", "later": [1], "b": 2}
    assert store.data("pair:y") is None


def test_a_key_with_no_id_is_not_listed(store):
    for key in ("pair:b", "pair:", "pair:a", "pair"):
        store.put(key, encode({}))
    assert store.ids(PAIR) == ["a", "b"]


def test_a_record_is_parsed_once_while_it_is_among_the_latest_256(store):
    store.write(PAIR, "x", (1, 2))
    first, text = store.data("pair:x"), store.text("pair:x")
    store.write(PAIR, "x", pair := (3, 4))
    assert store.parsed("pair:x", text) is first
    for n in range(255):
        store.write(PAIR, str(n), (0, 0))
    assert store.read(PAIR, "x") is pair
    store.write(PAIR, "one more", (0, 0))
    assert store.read(PAIR, "x") is not pair
    assert store.parsed("pair:x", text) is not first


def test_a_damaged_record_is_set_aside_and_reported(store):
    store.put("pair:x", "{")
    assert store.set_aside is False
    assert (store.read(PAIR, "x"), store.text("pair:x"), store.set_aside) == (None, None, True)
    assert [store.read(DAMAGED, id) for id in store.ids(DAMAGED)] == [Damaged("pair:x", "{")]


def test_a_damaged_record_in_the_archive_is_reported_only_the_first_time(storage):
    def is_reported():
        store = Store(Disk(storage), "s")
        store.borrowed.follow_move({"pair:x": "{"}, "move")
        assert store.read(PAIR, "x") is None
        return store.set_aside

    assert (is_reported(), is_reported()) == (True, False)


def test_a_damaged_record_is_never_written(store):
    with pytest.raises(InputError), store.transaction():
        store.put("pair:x", "{")
        store.read(PAIR, "x")
    assert store.texts() == {}


def test_a_record_of_a_newer_format_stops_all_saving(store, storage):
    storage.texts |= (newer := {"3:s/pair:x": json.dumps({"format": FORMAT + 1})})
    assert store.read(PAIR, "x") is None
    store.write(PAIR, "y", (1, 2))
    assert (store.trouble, storage.texts) == ("newer", newer)


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "result"),
    [
        ((1, 1), (200, 1), (1, 3), (200, 3)),
        ((1, 1), (200, 1), (3, 1), (200, 1)),
        ((1, 1), (200, 1), None, (200, 1)),
        ((1, 1), None, (1, 3), (1, 3)),
        (None, (2, 2), (3, 3), (2, 2)),
        ((1, 1), (9, 1), (1, 9), (9, 1)),
    ],
    ids=["both", "conflict", "they remove", "we remove", "both new", "nonsense together"],
)
def test_an_unsaved_change_is_merged_with_another_tabs(store, storage, base, ours, theirs, result):
    def save(tab, pair):
        tab.write(PAIR, "x:y", pair) if pair else tab.put("pair:x:y", None)

    save(store, base)
    storage.fill_up()
    with store.transaction() as batch:
        batch["large"] = "x" * 100
        save(store, ours)
    assert store.catch_up() == []
    storage.room = None
    save(Store(Disk(storage), "s"), theirs)
    assert (store.catch_up(), store.catch_up()) == (["large", "pair:x:y"], [])
    assert store.read(PAIR, "x:y") == result


def test_a_second_unsaved_change_still_merges_with_what_another_tab_did_before_it(store, storage):
    store.write(PAIR, "x", (1, 1))
    storage.fill_up()
    store.write(PAIR, "x", (20, 1))
    Store(Disk(storage), "s").write(PAIR, "x", (1, 3))
    store.write(PAIR, "x", (30, 1))
    store.catch_up()
    assert store.read(PAIR, "x") == (30, 3)


@pytest.mark.parametrize("version", [None, "{", '{"format":3}', f'{{"format":{FORMAT - 1}}}'])
def test_opening_marks_the_storage_with_the_current_format(storage, version):
    storage.put("version", version)
    opened = open_disk(storage)
    assert (opened.newer, opened.strays, storage.texts) == (False, (), {"version": encode({})})


def test_opening_a_storage_of_the_current_format_writes_nothing():
    texts = {"version": json.dumps({"format": FORMAT, "later": 1}), "2:place": "{}"}
    assert open_disk(storage := FakeStorage(texts)).strays == ("2:place",)
    assert storage.texts == texts


def test_an_archived_record_is_wanted_until_the_archive_has_answered():
    borrowed = Borrowed(["a", "b", "c"], "move")
    assert [borrowed.get(key) for key in "abcz"] == [None] * 4
    assert (borrowed.wanted, borrowed.misses) == ({"a", "b", "c"}, 3)
    borrowed.take({"a", "b"}, {"a": "text"})
    assert (borrowed.get("a"), borrowed.get("b")) == ("text", None)
    assert (borrowed.wanted, borrowed.misses) == ({"c"}, 3)


def test_a_local_write_outdates_the_archives_copy_even_while_it_is_being_fetched(store):
    store.borrowed = Borrowed(["a", "b"], "move")
    store.borrowed.take({"a"}, {"a": "old"})
    store.put("a", None)
    store.put("b", None)
    store.borrowed.take({"b"}, {"b": "old"})
    assert (store.text("a"), store.text("b"), store.borrowed.wanted) == (None, None, set())


def test_what_was_just_archived_stays_readable_until_another_tab_moves_more():
    borrowed = Borrowed(["a"], "first")
    borrowed.follow_move({"a": "text", "b": "text"}, "second")
    assert (set(borrowed.keys), borrowed.move) == ({"a", "b"}, "second")
    assert (borrowed.get("a"), borrowed.wanted) == ("text", set())
    borrowed.outdate()
    assert (borrowed.get("a"), borrowed.wanted) == (None, {"a"})


def test_an_archive_that_fails_says_what_may_have_happened():
    start = "Older entries are in an archive that cannot be read just now."
    with pytest.raises(ArchiveError) as erased:
        asyncio.run(ArchivedSlot(FakeArchive(), "s").keys())
    assert str(erased.value) == f"{start} The browser may have erased it."
    assert str(ArchiveError()) == f"{start} The browser would not open it. Reloading often helps."
