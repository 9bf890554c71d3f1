"""Importing: an empty file, and a character whom play has cost Karma for good."""

from math import inf

import pytest

from athletics._play.history.reversal import toggle_undone
from page.party import imports
from page.routes import sharing
from page.settings import restoring
from tests.athletics.importers.test_importers import NSRCG, bare
from tests.page.tab import Tab

QUESTION = "Karma lost for good that the file does not record"


def offer(tab, pool=5, burned=1):
    file = bare(street_name="Ann", karmaPool=pool, karmaPoolBurned=burned)
    return tab.open("party").do(imports.import_file(file))


def buy(tab):
    return tab.open("sr3/run").enter("hits=1").tap("Buy")


def pool_of(tab):
    return tab.model.character.values["karma_pool"]


@pytest.fixture
def tab():
    """Ann came with 5 less 1 lost, and has bought a success."""
    tab = buy(offer(Tab()).tap("Save"))
    assert pool_of(tab) == 3
    return tab


@pytest.mark.parametrize(
    ("pool", "burned", "after"),
    [
        pytest.param(5, 1, 3, id="the same file"),
        pytest.param(7, 1, 5, id="grown"),
        pytest.param(5, 2, 3, id="records the loss"),
        pytest.param(7, 2, 5, id="grown, and records the loss"),
        pytest.param(4, 1, 3, id="records the loss as a smaller pool"),
        pytest.param(5, 3, 2, id="records another loss too"),
        pytest.param(5, 0, 3, id="an older file"),
    ],
)
def test_a_point_lost_for_good_is_counted_once_as_the_preview_says(tab, pool, burned, after):
    preview = offer(tab, pool, burned).text("dialog-body")
    assert f"Karma Pool 3 {after}" in preview if after != 3 else "Karma Pool 3" not in preview
    assert pool_of(tab.tap("Update")) == after
    assert "Nothing would change" in offer(tab, pool, burned).text("dialog-body")
    assert pool_of(offer(tab, pool + 1, burned).tap("Update")) == after + 1


def test_the_loss_is_kept_without_the_log_or_the_ledgers_lines(tab):
    for id in tab.campaign.log.ids():
        tab.campaign.store.put(f"log:{id}", None)
    tab.campaign.party.save(tab.model.character.folded(inf))
    assert pool_of(offer(tab.reload()).tap("Update")) == 3


def test_the_loss_travels_with_a_link_and_a_backup(tab):
    link = tab.open("party").tap("Send as a link").model.dialog.address.partition("#")[2]
    for other in (Tab().open(link).tap("Add"), Tab().restore(tab.backup())):
        assert pool_of(offer(other).tap("Update")) == 3


def test_a_purchase_that_is_undone_is_no_loss(tab):
    toggle_undone(tab.campaign, tab.entries[-1])
    assert "Nothing would change" in offer(tab).text("dialog-body")


def test_a_purchase_that_is_corrected_away_is_no_loss(tab):
    tab.tap("Correct", "0 successes")
    assert "Nothing would change" in offer(tab).text("dialog-body")


def test_the_preview_lets_the_player_say_that_the_file_has_allowed_for_the_loss(tab):
    assert QUESTION in offer(tab).text("dialog")
    assert "Karma Pool 3 4" in tab.fill("unrecorded", 0).text("dialog-body")
    assert pool_of(offer(tab.tap("Update")).tap("Update")) == 4


def test_someone_new_has_the_files_own_pool(tab):
    assert pool_of(offer(tab).tap("Add as a new character")) == 4


def test_a_loss_in_another_tab_is_not_wiped_by_a_preview_that_was_open(tab):
    offer(tab)
    buy(Tab(tab.storage))
    assert pool_of(tab.tap("Update")) == 2


def test_a_character_from_before_losses_were_counted_keeps_those_since():
    tab = buy(Tab().add("Ann", karma_pool=4))
    assert pool_of(offer(tab).tap("Update")) == 3
    assert pool_of(offer(tab, pool=6).tap("Update")) == 4


def test_a_character_from_before_losses_were_counted_is_asked_about_earlier_ones():
    tab = offer(Tab().add("Ann", karma_pool=3))
    assert QUESTION in tab.text("dialog") and "Karma Pool 3 4" in tab.text("dialog-body")
    assert pool_of(tab.fill("unrecorded", 1).tap("Update")) == 3
    assert pool_of(offer(tab).tap("Update")) == 3


def test_nothing_is_asked_where_nothing_was_lost():
    tab = Tab(link="party").do(imports.import_file(NSRCG))
    assert QUESTION not in tab.text("dialog")
    assert QUESTION not in tab.tap("Save").do(imports.import_file(NSRCG)).text("dialog")


@pytest.mark.parametrize("read", [imports.import_file, restoring.preview, sharing.open_file])
def test_an_empty_file_is_called_empty(read):
    assert "This file is empty" in Tab().do(read(b"")).text("toast")
