"""Log entries: their ids and saved fields, the index, their prices and their waiting damage."""

from datetime import datetime
from fractions import Fraction

import pytest

from athletics._core.account import Account
from athletics._core.attempt import Act
from athletics._core.check import Outcome
from athletics._core.errors import InputError
from athletics._games import read_link
from athletics._play.history import checks, edits, entry, log, prices, unapplied
from athletics._play.history.entry import ENTRY, Change, Entry, Replay
from athletics._play.history.index import INDEX, LogIndex
from athletics._play.party.ledger import Line
from tests.athletics.play.table import Table, rolled

ID = "0000000000005-ab+s~1-mary-jo"
TOLD = Account("Mary", "Long jump", "2 m", "Good", ["Jumps"], ["Dice"], ["Note"])
SAVED = {
    "time": "2027-01-02T03:04:05+01:00",
    **TOLD._asdict(),
    "link": "sr3/jump",
    "outcome": "disaster",
    "source": "rolled",
    "tests": [
        {"dice": 3, "target": 4, "successes": 0, "told": "1 1 1 vs TN 4", "faces": "1 1 1"},
        {"dice": 2, "told": "2 dice"},
    ],
    "harm": {"stun": 2},
    "spell": "run",
    "changes": [
        {
            "who": "mary-jo",
            "game": "sr3",
            "at": 6,
            "op": "shift",
            "values": {"load": "2"},
            "moved": {"load": "3/2"},
            "why": "price",
            "test": "Test",
        }
    ],
    "replay": {
        "seed": "0",
        "boosts": {"Test": 1},
        "acts": [{"kind": "reroll", "test": "Test", "text": "1"}],
        "lent": 2,
        "exposure": 3,
    },
    "in_scene": True,
    "corrected": True,
    "undone": True,
    "event": {"text": "Jumps"},
}


def test_an_entry_is_saved_in_the_documented_fields():
    line = Line(6, ID, "shift", {"load": "2"})
    full = Entry(
        ID,
        datetime.fromisoformat(SAVED["time"]),
        TOLD,
        link="sr3/jump",
        outcome=Outcome.DISASTER,
        source="rolled",
        tests=(
            entry.Tested(3, 4, 0, "1 1 1 vs TN 4", "1 1 1"),
            entry.Tested(2, None, None, "2 dice"),
        ),
        harm={"stun": 2},
        harm_run="run",
        changes=(Change("mary-jo", "sr3", line, {"load": Fraction(3, 2)}, "price", "Test"),),
        replay=Replay(0, {"Test": 1}, (Act("reroll", "Test", "1"),), 2, 3),
        in_scene=True,
        corrected=True,
        undone=True,
        event={"text": "Jumps"},
    )
    assert (ENTRY.write(full), ENTRY.read(ID, SAVED)) == (SAVED, full)


def test_a_plain_note_is_saved_without_the_fields_of_a_check():
    note = edits.note(Table(), None, "New night", ["Begins"])
    data = ENTRY.write(note)
    assert ENTRY.read(note.id, data) == note and data.pop("time")
    assert list(data) == ["title", "story", "outcome", "source", "harm"]
    assert (data["outcome"], data["source"]) == ("automatic", "none")
    assert (note.character, note.label) == ("", "the new night")


def test_a_replay_may_reach_its_limits_and_its_exposure_is_never_negative():
    most = {"boosts": {"Test": 100}, "acts": [{"text": "1" * 2000}] * 500, "exposure": -1}
    replay = ENTRY.read(ID, SAVED | {"replay": most}).replay
    assert (replay.seed, len(replay.acts), replay.exposure) == (None, 500, 0)


TOO_MANY = "A log entry holds more dice than any check has."


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"time": "noon"}, "A log entry's time is not in ISO 8601 form."),
        ({"story": []}, "A log entry does not say what happened."),
        ({"replay": {"acts": [{}] * 501}}, TOO_MANY),
        ({"replay": {"acts": [{"text": "1" * 2001}]}}, TOO_MANY),
        ({"replay": {"boosts": {"T": 101}}}, "A record holds more extra dice than any check has."),
    ],
)
def test_a_damaged_entry_is_refused_with_the_reason(damage, message):
    with pytest.raises(InputError) as caught:
        ENTRY.read(ID, SAVED | damage)
    assert str(caught.value) == message


def test_an_id_holds_its_time_scene_and_character_even_with_hyphens():
    assert entry.entry_id(5, "ab", "s-1", "mary-jo") == ID
    assert (entry.time_of(ID), entry.scene_of(ID), entry.character_of(ID)) == (5, "s-1", "mary-jo")
    assert [entry.time_of(id) for id in ("1" * 13, "a" * 14, "0000000000005.")] == [0, 0, 5]
    assert (entry.is_night("1-nab-"), entry.is_night("1-ab-ned")) == (True, False)


def test_the_index_is_saved_in_the_documented_fields():
    index = LogIndex(7, frozenset({"1-n", "2-n"}), {"2-n": "old"})
    data = {"latest": 7, "nights": ["1-n", "2-n"], "night_names": {"2-n": "old"}}
    assert (INDEX.write(index), INDEX.read("", data), index.night) == (data, index, "old")
    assert (INDEX.write(LogIndex()), LogIndex().night) == ({}, "")


def test_timestamps_count_up_when_the_clock_is_behind_even_in_another_tab(monkeypatch):
    monkeypatch.setattr(log, "now_ms", lambda: 100)
    table = Table()
    unsaved = [table.log.new_entry("", TOLD).id for _ in range(2)]
    assert [*map(entry.time_of, unsaved), table.log.reserve_timestamp()] == [100, 101, 102]
    assert log.Log(table.store, table.party).reserve_timestamp() == 103


def test_a_change_comes_after_every_line_that_the_character_has(monkeypatch):
    monkeypatch.setattr(log, "now_ms", lambda: 100)
    table = Table()
    table.party.save(table.hero._replace(since=500))
    table.edit(body=4, stun=1)
    assert [line.at for line in table.hero.lines] == [501, 502]


def test_a_lost_index_is_made_again_from_entries_characters_and_scenes():
    table = Table()

    def made_again(scenes=(), names=None):
        table.store.put("index", None)
        table.log.reindex(scenes, names or {})
        return table.log.index

    assert (made_again(), made_again(names={"": "old"}).night) == (LogIndex(), "old")
    table.log.save(night := table.log.new_entry("", TOLD, mark=entry.NIGHT))
    table.log.save(last := table.log.new_entry("", TOLD))
    assert made_again() == LogIndex(entry.time_of(last.id), frozenset({night.id}))
    assert made_again(names={night.id: "old"}).night == "old"
    assert made_again(["9000000000000.ab"]).latest == 9 * 10**12
    table.party.save(table.hero._replace(since=8 * 10**12))
    assert made_again().latest == 8 * 10**12


def test_a_group_entry_is_listed_only_for_those_whom_it_changed():
    table = Table()
    other = table.seat("sr3", "Ann")
    group = edits.with_changes(table.log, table.log.new_entry("", TOLD), other, {"body": 4})
    table.log.save(group)
    table.edit(body=4)
    ids = table.log.ids()
    assert table.log.touching(other.id, ids) == [group.id]
    assert table.log.touching(table.hero.id, ids) == table.log.ids(table.hero.id) == ids[:1]


@pytest.mark.parametrize("is_group", [False, True])
def test_a_fold_stops_at_an_undone_entry_so_that_it_can_be_redone(is_group):
    table = Table()
    before = edits.edit(table, table.hero, {"body": 4})
    note = table.log.new_entry("" if is_group else table.hero.id, TOLD)
    table.log.save(note._replace(undone=True))
    later = edits.edit(table, table.hero, {"body": 5})
    for id in (before, later):
        table.store.put(ENTRY.key(id), None)
    table.log.fold_ledgers()
    assert [line.entry for line in table.hero.lines] == [later]


@pytest.mark.parametrize(
    ("refund", "left"),
    [
        (1, [("", 2), ("A", 2), ("B", 2), ("A", 1), ("B", 2)]),
        (3, [("", 2), ("A", 1), ("B", 2), ("B", 2)]),
        (5, [("", 1), ("B", 2), ("B", 2)]),
        (9, [("B", 1)]),
    ],
)
def test_a_refund_comes_off_the_dropped_test_then_bought_dice_then_the_rest(refund, left):
    def payment(test):
        line = Line(1, ID, "shift", {"karma_spent": "2"})
        return Change("mary-jo", "sr3", line, {"karma_spent": 2}, entry.PRICE, test)

    a, b = Act("reroll", "A"), Act("reroll", "B")
    paid = ENTRY.read(ID, SAVED)._replace(
        changes=tuple(map(payment, ["", "A", "B", "A", "B"])), replay=Replay(None, {}, (a, b))
    )
    table = Table()
    changes = prices.pay_difference(
        table.log, paid, table.hero, {"karma_spent": -refund}, [b]
    ).changes
    assert [(each.test, each.line.shift["karma_spent"]) for each in changes] == left
    assert [each.moved for each in changes] == [each.line.shift for each in changes]


def test_a_payment_after_the_roll_names_its_test():
    table = Table(karma_pool=9)
    id = table.play("sr3/run", "2 2 2 2", boosts={"Athletics test": 1})
    table.spend(id, "reroll", "2 2 2 2")
    assert [change.test for change in table.log.get(id).changes] == ["", "Athletics test"]


def test_a_check_is_refused_once_it_is_undone_or_its_character_is_gone():
    table = Table()
    logged = table.log.get(table.play("sr3/run", "2 2 2"))
    with pytest.raises(InputError, match=r"^That check has been undone\.$"):
        checks.roller(table, logged._replace(undone=True))
    with pytest.raises(InputError, match=r"^Wren is gone from the party\.$"):
        checks.roller(table, logged._replace(link="towers/run"))


def hurt(table, stun, harm_run=""):
    """Logs an entry whose damage waits to be applied."""
    new = table.log.new_entry(table.hero.id, TOLD)._replace(harm={"stun": stun}, harm_run=harm_run)
    table.log.save(new)
    unapplied.note(table, new)
    return new


def test_only_the_latest_of_a_harm_run_waits_and_dismissing_it_leaves_the_others():
    table = Table()
    plain, _, latest = hurt(table, 1), hurt(table, 1, "run"), hurt(table, 2, "run")
    assert unapplied.waiting(table, table.hero) == [plain, latest]
    unapplied.dismiss(table, latest)
    assert unapplied.waiting(table, table.hero) == [plain]


def test_a_harm_run_that_has_not_grown_leaves_no_damage_waiting():
    table = Table()
    table.apply(hurt(table, 2, "run").id)
    assert unapplied.harm_due(hurt(table, 3, "run"), table.hero) == {"stun": 1}
    assert unapplied.harm_due(hurt(table, 2, "run"), table.hero) == {}
    assert unapplied.waiting(table, table.hero) == []


def test_damage_is_applied_once_and_waits_again_after_undo():
    table = Table()
    id = hurt(table, 2).id
    added = [checks.apply_damage(table, table.log.get(id)) for _ in range(2)]
    assert (added, unapplied.waiting(table, table.hero)) == ([{"stun": 2}, {}], [])
    assert table.undo().label == "2 Stun to Wren"
    assert [each.id for each in unapplied.waiting(table, table.hero)] == [id]


def test_waiting_damage_is_always_remembered_and_the_rest_only_for_ten_entries():
    table = Table()
    waiting, applied = hurt(table, 1), hurt(table, 1)
    table.apply(applied.id)
    run = [hurt(table, 1, "run").id for _ in range(11)]
    assert table.preferences.place().unapplied[table.hero.id].split() == [waiting.id, *run[1:]]


def test_a_check_records_its_dice_and_where_they_came_from():
    table = Table()
    logged = table.log.get(table.play("sr3/run", "5 3 2"))
    assert logged.tests == (entry.Tested(3, 4, 1, "5 3 2 vs TN 4 (1 success)", "5 3 2"),)
    assert (logged.source, logged.in_scene, logged.corrected) == ("typed", False, False)
    assert logged.time.microsecond == 0 and logged.time.tzinfo
    assert table.history.to_undo.label == "Wren's run"
    assert table.log.get(table.record(rolled(read_link("sr3/run"), 1))).source == "rolled"
    assert table.log.get(table.play("sr3/carry?turns=1&load=1")).source == "none"


def test_a_check_is_reopened_only_if_it_plays_as_it_was_logged():
    table = Table()
    logged = table.log.get(table.play("sr3/run", "5 3 2"))
    (test,) = logged.tests

    def reopens(**changes):
        return checks.reopen(logged._replace(**changes)) is not None

    assert reopens() and reopens(tests=(test._replace(dice=0),))
    assert not reopens(tests=(test._replace(dice=4),))
    assert not (reopens(tests=()) or reopens(outcome=Outcome.DISASTER) or reopens(replay=None))
