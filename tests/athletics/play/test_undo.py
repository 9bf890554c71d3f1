"""The steps of Undo: their labels, their limits, and what they refuse."""

import pytest

from athletics._core.errors import InputError
from athletics._play.history import edits, undo
from athletics._play.history.campaign import CampaignHistory
from athletics._play.history.reversal import toggle_undone, why_fixed
from athletics._play.party.character import new_character
from athletics._play.storage.damaged import DAMAGED
from athletics._play.storage.disk import Disk
from athletics._play.storage.records import Kind, encode
from athletics._play.storage.store import Store
from tests.athletics.play.table import Table
from tests.storage import FakeStorage


def text_kind(name, **options):
    return Kind(name, lambda id, r: r.text("text"), lambda text: {"text": text}, **options)


LOOSE, BINDING = text_kind("loose"), text_kind("binding", binds_undo=True)


@pytest.fixture
def campaign():
    return CampaignHistory(Store(Disk(FakeStorage()), "s"), [LOOSE, BINDING])


def write(campaign, label, *records):
    with campaign.history.step(label):
        for kind, id, text in records:
            campaign.store.write(kind, id, text)
    return campaign.history.to_undo


def labels(history):
    """Undoes every step, and returns their labels."""
    found = []
    while step := history.to_undo:
        history.undo(step)
        found.append(step.label)
    return found


def test_undo_leaves_a_record_that_has_changed_since_and_so_does_redo(campaign):
    history, store = campaign.history, campaign.store
    step = write(campaign, "both", (LOOSE, "a", "1"), (LOOSE, "b", "1"))
    store.write(LOOSE, "b", "2")
    history.undo(step)
    assert (store.read(LOOSE, "a"), store.read(LOOSE, "b")) == (None, "2")
    assert history.keys_touched() == history.to_redo.back.keys() == {"loose:a"}
    history.redo(history.to_redo)
    assert (store.read(LOOSE, "a"), store.read(LOOSE, "b")) == ("1", "2")


def test_nothing_is_undone_if_a_binding_record_has_changed_and_the_step_is_dropped(campaign):
    step = write(campaign, "both", (LOOSE, "a", "1"), (BINDING, "b:c", "1"))
    campaign.store.write(BINDING, "b:c", "2")
    with pytest.raises(InputError, match=r"^Too much has changed since both\.$"):
        campaign.history.undo(step)
    assert (campaign.store.read(LOOSE, "a"), campaign.history.to_undo) == ("1", None)


def test_nested_steps_are_one_and_a_step_that_changes_nothing_is_none(campaign):
    with campaign.history.step("outer"):
        write(campaign, "inner", (LOOSE, "a", "1"))
    write(campaign, "idle", (LOOSE, "a", "2"), (LOOSE, "a", "1"))
    assert labels(campaign.history) == ["outer"]


def test_a_step_leaves_out_what_its_transaction_wrote_before_it(campaign):
    with campaign.store.transaction():
        campaign.store.write(LOOSE, "a", "before")
        campaign.store.write(LOOSE, "b", "before")
        step = write(campaign, "a", (LOOSE, "a", "after"))
    assert step.back == {"loose:a": {"text": "before"}}


def test_a_new_step_ends_redo_and_only_the_latest_thirty_are_stored(campaign):
    for n in range(32):
        step = write(campaign, str(n), (LOOSE, str(n), "x"))
    campaign.history.undo(step)
    write(campaign, "new", (LOOSE, "new", "x"))
    assert (campaign.history.to_redo, len(campaign.store.keys("step:"))) == (None, 30)
    assert labels(campaign.history) == ["new", *map(str, range(30, 1, -1))]


@pytest.mark.parametrize(("steps_that_fit", "kept"), [(2, 2), (1.99, 1), (0.5, 1)])
def test_large_steps_push_out_the_oldest_but_the_latest_always_stays(
    campaign, monkeypatch, steps_that_fit, kept
):
    first = write(campaign, "0", (LOOSE, "0", "x"))
    size = len(campaign.store.text(f"step:{first.id}"))
    monkeypatch.setattr(undo, "_MOST_SIZE", size * steps_that_fit)
    for name in "123":
        write(campaign, name, (LOOSE, name, "x"))
    assert labels(campaign.history) == ["3", "2"][:kept]


def test_only_the_steps_on_a_lost_record_are_dropped(campaign):
    for name in "abc":
        step = write(campaign, name, (LOOSE, name, "x"))
    campaign.history.undo(step)
    assert (campaign.history.last_in("a").label, campaign.history.last_in("c")) == ("a", None)
    campaign.history.drop_steps_on(["loose:a", "loose:c"])
    assert (campaign.history.to_redo, labels(campaign.history)) == (None, ["b"])


@pytest.mark.parametrize(
    "step",
    [
        {"forward": {"character:a": {}}, "back": {"character:a": {}}},
        {"forward": {"loose:a": {}}, "back": {}},
        {"forward": {"loose:a": {}}, "back": {"loose:a": 1}},
    ],
)
def test_a_damaged_step_is_set_aside_and_blocks_no_other(campaign, step):
    write(campaign, "sound", (LOOSE, "a", "x"))
    id = write(campaign, "damaged", (LOOSE, "b", "x")).id
    campaign.store.put(f"step:{id}", encode(step))
    assert (labels(campaign.history), len(campaign.store.ids(DAMAGED))) == (["sound"], 1)


def test_each_kind_of_edit_has_a_title_a_story_and_a_label():
    table, ann = Table(), new_character("ann", "sr3", {"name": "Ann"})
    edits.add(table, ann)
    for change in (
        lambda who: edits.edit(table, who, {"body": 4, "strength": 3}),
        lambda who: edits.edit(table, who, {"body": 5, "strength": 4}),
        lambda who: edits.edit(table, who, {"body": 6}, "Title", "label", "Story"),
        lambda who: edits.delete(table, who),
        lambda who: edits.bring_back(table, who),
        lambda who: edits.delete(table, who),
        lambda who: edits.update(table, who, {**who.values, "gone": False, "body": 3}),
    ):
        change(table.party.saved("ann"))
    told = [(entry.account.title, *entry.account.story) for entry in table.entries]
    assert list(zip(told, labels(table.history), strict=True))[::-1] == [
        (("Arrival", "Joins the party"), "adding Ann"),
        (("Edit", "Body 3 → 4"), "Body 3 → 4 for Ann"),
        (("Edit", "Body 4 → 5, Strength 3 → 4"), "the edit for Ann"),
        (("Title", "Story"), "label"),
        (("Deletion", "Deleted"), "deleting Ann"),
        (("Return", "Brought back"), "bringing back Ann"),
        (("Deletion", "Deleted"), "deleting Ann"),
        (("Update", "Brought back, Body 6 → 3"), "updating Ann"),
    ]
    assert table.party.get("ann") is None


def test_an_edit_replaces_an_earlier_one_only_if_that_was_the_last_step():
    table = Table()
    first = edits.edit(table, table.hero, {"body": 4})
    second = edits.edit_again(table, table.hero.id, {"body": 5}, first)
    assert table.log.ids() == [second]
    table.edit(stun=1)
    edits.edit_again(table, table.hero.id, {"body": 6}, second)
    assert (len(table.entries), table.numbers("body", "stun")) == (3, (6, 1))
    assert edits.edit(table, table.hero, {"body": 6}) == edits.edit_again(table, "no", {}, "") == ""


def test_an_entry_undone_out_of_turn_leaves_undo_and_waits_under_redo():
    table = Table()
    with table.history.step("both"):
        table.edit(stun=1)
        table.edit(stun=3)
    toggle_undone(table, table.entries[-1])
    assert (table.wounds, table.history.to_redo.label) == ((2, 0), "Wren's edit (+1 Stun)")
    assert table.history.to_undo.entry_keys == {f"log:{table.entries[0].id}"}
    table.redo()
    assert table.wounds == (3, 0)


def test_an_entry_says_why_it_can_no_longer_be_undone():
    table = Table()
    table.edit(stun=1)
    (entry,) = table.entries
    assert why_fixed(table, entry) == ""
    table.party.save(table.hero.folded(before=table.hero.latest + 1))
    assert why_fixed(table, entry) == "This is too old to undo. Edit Wren in Party instead."
    with pytest.raises(InputError, match="too old to redo"):
        toggle_undone(table, entry._replace(undone=True))
    table.erase_character(table.hero)
    assert why_fixed(table, entry) == "Wren is gone for good."
    nameless = entry._replace(account=entry.account._replace(who=""))
    assert why_fixed(table, nameless) == "Someone that it changed is gone for good."


def test_a_check_is_not_redone_if_its_karma_has_been_spent_since():
    table = Table(karma_pool=1)
    first = table.play("sr3/run", "2 2 2")
    table.spend(first, "reroll", "2 2 2")
    toggle_undone(table, table.log.get(first))
    table.spend(table.play("sr3/run", "2 2 2"), "reroll", "2 2 2")
    with pytest.raises(InputError, match="Wren"):
        toggle_undone(table, table.log.get(first))
    assert table.log.get(first).undone


def test_an_entry_redone_out_of_turn_is_the_next_step_to_undo():
    table = Table()
    table.edit(stun=1)
    table.undo()
    toggle_undone(table, table.entries[0])
    assert (table.wounds, table.history.to_redo) == ((1, 0), None)
    assert (table.undo().label, table.wounds) == ("Wren's edit (+1 Stun)", (0, 0))
