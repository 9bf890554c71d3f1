"""Promises of the ledger, the prices, the store and Undo that no view shows by itself."""

from typing import get_type_hints

import pytest

from athletics._core.errors import InputError
from athletics._games import read_link
from athletics._play.history import checks
from athletics._play.scenes import gm_actions, roster
from athletics._play.scenes.codec import read_event, write_event
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import live_scene
from athletics._play.scenes.moment import Event, RowChange, SavedRow, Setup
from athletics._play.scenes.saved import NextRoll
from athletics._play.storage.disk import Disk
from athletics._play.storage.store import Store
from tests.athletics.play.table import Table, typed
from tests.storage import FakeStorage


def test_putting_the_load_down_ends_its_running_total_of_harm():
    table = Table(load=20)

    def carry():
        check = read_link("sr3/carry?turns=4&load=20")
        logged = checks.record(table, table.hero, typed(check, ""), harm_run="run")
        table.apply(logged.entry.id)
        return table.wounds[0]

    assert (carry(), carry()) == (2, 2)
    table.edit(load=0)
    assert carry() == 4


def test_a_refund_comes_off_the_latest_payment_so_that_a_refresh_between_them_counts():
    table = Table(karma_pool=9)
    id = table.play("sr3/run", "2 2 2")
    table.spend(id, "reroll", "2 2 2")
    table.edit(karma_spent=0)
    table.spend(id, "reroll", "2 2 2")
    logged = table.logged(id)
    checks.revise(table, logged, logged.attempt.corrected(1, "5 5 5"), "correction")
    assert table.karma == (9, 9)


def steps_on_a_wall(table, *edits):
    setup = Setup({}, {"drop": None, "fatigue": True})
    id = roster.start(table, roster.outline("sr3/climb", setup, {table.hero.id: SavedRow()}))
    for edit in edits:
        with (editor := SceneEditor(live_scene(table, id))).changing("a step"):
            gm_actions.hurt(editor, editor.live.rows[0], {"stun": 1})
            edit(editor, editor.live.rows[0])
        yield table.history.to_undo


def buying(dice):
    return lambda editor, row: editor.set_next_roll(row.id, NextRoll({"Athletics test": dice}))


def moving(meters):
    return lambda editor, row: gm_actions.is_at(editor, row, meters)


@pytest.mark.parametrize("edit", [buying, moving])
def test_no_part_of_a_step_is_undone_if_its_scene_has_changed_since(edit):
    first, _ = steps_on_a_wall(table := Table(), edit(1), edit(2))
    with pytest.raises(InputError, match="Too much has changed"):
        table.history.undo(first)
    assert table.wounds == (2, 0)


def test_a_transaction_writes_what_grows_before_what_goes():
    storage, order = FakeStorage({"3:s/old": "x"}), []
    storage.put = lambda key, text: order.append(key)
    with Store(Disk(storage), "s").transaction() as batch:
        batch |= {"old": None, "one": "1", "two": "2"}
    assert order == ["3:s/one", "3:s/two", "3:s/old"]


def test_a_change_can_set_every_field_of_a_row():
    assert get_type_hints(RowChange) == get_type_hints(SavedRow)


def test_a_change_to_a_default_is_read_back_as_a_change():
    event = Event("a", "Text", {"a": {"carrier": "", "tried_by": ("b",), "left": False}})
    assert read_event("sr3/run", write_event("sr3/run", event)) == event
