"""The archive: nothing is lost by moving there, and to a player it is one log."""

import json

import pytest

from athletics._play.campaigns import archiving, bundles, recall
from athletics._play.campaigns.nights import nights
from athletics._play.storage import records
from page.log import actions as log_actions
from page.settings import backups
from tests.athletics.test_routes import route
from tests.page.histories import add_campaign, exported, logged_ids, long_backup, set_budget
from tests.page.tab import Tab

DAY = 24 * 3600 * 1000


@pytest.fixture
def tight(monkeypatch):
    """Everything that can move does, but for each campaign's newest entry."""
    set_budget(monkeypatch, 0)


def lift(tab, times=1):
    for _ in range(times):
        tab.open("sr3/lift").roll()
    return tab


def archived(tab, part="/log:"):
    return [key for key in tab.storage.archive.texts if part in key]


def let_time_pass(monkeypatch, ms):
    for module in (archiving, bundles, recall):
        monkeypatch.setattr(module, "now_ms", lambda: records.now_ms() + ms)


def climb(tab):
    """A scene that is over after one roll."""
    tab.open("sr3/climb?height=1").tap("Whole party")
    if tab.has("Only Ann"):
        tab.tap("Only Ann")
    tab.tap("Start").on_row("Ann", "1 success")
    return tab.tap("Finish")


def test_a_long_run_on_a_long_log_loses_no_entry():
    tab = Tab().restore(long_backup(1895)).open("sr3/run").tap("Whole party").fill("span", 2000)
    tab.fill("rolls", "each")
    assert len(logged_ids(tab.tap("Start", "Roll until").reload())) > 2000


def test_within_the_budget_the_archive_is_never_opened():
    tab = Tab()
    tab.storage.archive.open = None
    assert len(lift(tab.reload().add("Ann"), 3).articles()) == 4 and tab.backup()


def test_past_the_budget_the_oldest_move_whichever_campaign_they_are_in(monkeypatch):
    tab = Tab().restore(long_backup(100, "Ann", since=1_750_000_000_000))
    tab.restore(long_backup(100, "Bob")).restore(long_backup(100, "Cy", since=1_760_000_000_000))
    set_budget(monkeypatch, budget := tab.storage.used() + 5000)
    assert not archived(tab.reload())
    assert {key.rpartition("-")[2] for key in archived(lift(tab, 12))} == {"Bob"}
    assert 0.85 * budget < tab.storage.used() <= budget


def test_a_deleted_campaign_moves_first_and_comes_back_whole(monkeypatch):
    tab = lift(add_campaign(Tab().restore(long_backup(50)), "Seattle").add("Bob").wound(), 20)
    set_budget(monkeypatch, tab.open("settings").tap("Delete", "Delete").storage.used() - 500)
    assert {key.rpartition("-")[2] for key in archived(tab.reload())} == {"Bob"}
    tab.tap("Bring back Seattle")
    assert (tab.numbers("Bob"), len(logged_ids(tab))) == ({"physical": 3}, 22)


def test_deleting_a_campaign_for_good_empties_its_part_of_the_archive_once_it_can(
    tight, monkeypatch
):
    tab = lift(add_campaign(lift(Tab().add("Ann"), 2), "Seattle").add("Bob"), 2)
    tab.open("settings").tap("Delete", "Delete").storage.archive.trouble = "blocked"
    tab.tap("Delete Seattle for good", "Delete for good")
    assert not tab.storage.holding("Bob") and archived(tab, "Bob") and b"Bob" not in partial(tab)
    tab.storage.archive.trouble = ""
    let_time_pass(monkeypatch, 60_000)
    assert (archived(tab.draw(), "Bob"), len(archived(tab, "Ann"))) == ([], 2)
    assert len(tab.storage.holding("/campaign")) == 1


def test_a_write_that_fails_makes_room_for_itself():
    tab = Tab().restore(long_backup(100))
    tab.storage.fill_up()
    assert (tab.wound().text("notices"), tab.model.campaigns.changes_at_risk) == ("", 0)
    assert (tab.reload().numbers("Ann"), len(logged_ids(tab))) == ({"physical": 3}, 101)


@pytest.mark.parametrize("trouble", ["blocked", "full", "cut off"])
def test_when_the_archive_fails_play_goes_on_and_the_move_is_tried_later(
    trouble, tight, monkeypatch
):
    tab = Tab()
    tab.storage.archive.trouble = trouble
    assert (len(lift(tab.add("Ann"), 3).entries), tab.text("notices")) == (4, "")
    tab.storage.archive.trouble = ""
    assert len(tab.draw().entries) == 4
    let_time_pass(monkeypatch, 60_000)
    assert (len(tab.draw().entries), len(tab.articles())) == (1, 4)


def test_an_entry_that_changes_while_it_is_being_copied_stays_and_wins(monkeypatch):
    tab = lift(Tab().add("Ann").open("sr3/fall").enter("0 / 0"))
    other = Tab(tab.storage, "log")
    apply = other.find("Apply")
    set_budget(monkeypatch, 0)
    tab.in_slow_motion = True
    tab.reload()
    while not archived(tab):
        tab.step()
    other.model.tap(apply)
    set_budget(monkeypatch, 10**9)
    assert [entry.effect for entry in tab.slowly(False).entries] == ["+6 Physical", ""]
    assert "+6 Physical" in exported(tab) and len(tab.articles()) == 3


def test_a_tab_that_is_closed_at_any_point_of_a_move_loses_nothing(monkeypatch):
    tab = climb(Tab().restore(long_backup(700)).wound())
    whole = exported(lift(tab))
    set_budget(monkeypatch, 0)
    tab.in_slow_motion = True
    tab.reload()
    while tab.jobs and len(tab.entries) > 1:
        with monkeypatch.context() as roomy:
            set_budget(roomy, 10**9)
            after = Tab(tab.storage.copy())
            assert (exported(after), after.numbers("Ann")) == (whole, {"physical": 3})
        tab.step()
    assert len(archived(tab)) == 702


def test_the_log_reads_pages_filters_and_exports_the_same_from_the_archive(monkeypatch):
    tab = lift(Tab().add("Bob"), 12).add("Ann", stun=2).open("party").tap("New game night")
    lift(climb(lift(tab.tap("Start the night"), 12)))

    def seen():
        night = nights(tab.open("log").campaign, logged_ids(tab))[0].id
        views = [tab.open("log").tap("Show older").text("log-view")]
        for who, when in (("Bob", ""), ("Ann", ""), ("Ann", night), ("", "0"), ("", "")):
            tab.do(log_actions.filter_log(who)).do(log_actions.filter_night(when))
            views += [tab.text("log-view"), exported(tab, "txt", who, when)]
        return views

    before = seen()
    set_budget(monkeypatch, 0)
    monkeypatch.setattr(type(tab.campaign.log), "fold_ledgers", lambda log: None)
    tab.campaign.store.put("undo", None)
    assert len(tab.reload().entries) == 1
    assert [view.partition("Everyone")[2] or view for view in seen()] == [
        view.partition("Everyone")[2] or view for view in before
    ]


def test_the_first_page_of_the_log_does_not_wait_for_the_archive(tight):
    tab = lift(Tab().add("Ann"), 3).slowly().open("log")
    assert len(tab.articles()) == 1 and "Fetching older entries" in tab.text("log-view")
    assert "4 entries" in tab.slowly(False).text("log-view")


def test_the_log_says_when_it_cannot_read_the_archive_and_tries_again(tight):
    tab = lift(Tab().add("Ann"), 3)
    tab.storage.archive.trouble = "blocked"
    assert "cannot be read" in tab.open("log").text("log-view") and len(tab.articles()) == 1
    tab.storage.archive.trouble = ""
    assert "4 entries" in tab.tap("Try again").text("log-view")


def test_an_archived_entry_is_copied_repeated_and_applied(tight):
    tab = lift(Tab().add("Ann").open("sr3/fall?distance=7").enter("0 / 0"))
    assert "Fall" in tab.tap_entry("Fall", "Copy").copied
    assert tab.tap_entry("Fall", "Repeat").address == "sr3/fall?distance=7"
    assert tab.tap_entry("Fall", "Apply").numbers("Ann") == {"physical": 6}
    assert "Not applied" not in "".join(tab.reload().articles())


def test_another_tabs_log_sees_a_change_to_an_entry_that_has_gone_back_to_the_archive(tight):
    tab = lift(Tab().add("Ann").open("sr3/run").roll())
    other = Tab(tab.storage, "log")
    assert len(tab.tap_entry("Run", "Undo").entries) == 1
    assert "Undone" in other.draw().text("log-view")


def test_a_folded_change_keeps_its_effect_and_says_that_it_cannot_be_undone(tight):
    tab = Tab().add("Ann").wound().wound(2)
    ann = tab.campaign.party.saved("Ann")
    assert (ann.opening.values["physical"], len(ann.lines)) == (3, 1)
    assert "too old to undo" in tab.articles()[1] and "set_undone" not in tab.articles()[1]
    assert "too old" in tab.do(log_actions.set_undone(logged_ids(tab)[1], True)).text("toast")
    assert tab.tap_entry("Fall", "Undo", nth=1).numbers("Ann") == {"physical": 3}


def test_each_ledger_folds_only_up_to_its_own_oldest_line_that_can_be_undone(monkeypatch):
    tab = Tab().add("Ann").open("sr3/carry?load=60").tap("Whole party", "Start", "Skip to the fat")
    lift(tab.wound().add("Bob").wound())
    tab.campaign.store.put("undo", None)
    kept = sum(map(tab.campaign.store.size, tab.campaign.store.keys()))
    moving = [f"log:{entry.id}" for entry in tab.entries[:-1] if not entry.in_scene]
    monkeypatch.setattr(archiving, "_HEADROOM", 10**9)
    set_budget(monkeypatch, kept - sum(map(tab.campaign.store.size, moving)))
    ann, bob = map(tab.reload().campaign.party.saved, ("Ann", "Bob"))
    assert (len(archived(tab)), len(ann.lines), len(bob.lines)) == (4, 2, 0)
    assert tab.tap_entry("Carry", "Undo").numbers("Ann") == {"physical": 3}


def test_an_entry_that_is_undone_can_still_be_redone_after_a_fold(monkeypatch):
    tab = Tab().add("Ann").open("sr3/carry?load=60&turns=3").tap("Whole party", "Start").roll()
    stun = tab.numbers("Ann")["stun"]
    lift(tab.tap_entry("Carry", "Undo").wound())
    tab.campaign.store.put(f"log:{tab.entries[2].id}", None)
    tab.campaign.log.fold_ledgers()
    assert tab.tap_entry("Carry", "Redo").numbers("Ann") == {"stun": stun, "physical": 3}


def test_a_carry_counts_right_however_much_of_it_is_archived(monkeypatch):
    def carry():
        tab = Tab().add("Ann").open("sr3/carry?load=60&turns=0").tap("Whole party", "Start")
        return tab.roll().roll().roll().roll()

    whole = carry().numbers("Ann")
    set_budget(monkeypatch, 0)
    assert (tab := carry()).numbers("Ann") == whole != {} and archived(tab, "+")
    assert "too old to undo" in tab.articles()[0] and "set_taken_back" not in tab.articles()[0]


def test_a_finished_scene_moves_whole_with_its_guard_and_comes_back_when_it_is_opened(tight):
    tab = Tab().add("Ann").open("sr3/climb?height=1").tap("Whole party", "Start", "Add someone")
    tab.tap("A guard").fill("name", "Guard").tap("Add")
    story = tab.on_row("Ann", "1 success").tap("Abandon").articles()[0]
    assert not lift(tab).storage.holding("scene:") and len(archived(tab, "character:")) == 1
    assert tab.articles()[1] == story
    assert "Guard" in tab.tap_entry("Scene", "Open the scene").text("scene-view")
    tab.storage.archive.trouble = "blocked"
    assert "Guard" in tab.reload().tap("Go on with it").text("scene-view")


def test_a_scene_in_play_stays_until_it_has_been_idle_for_long(tight, monkeypatch):
    tab = Tab().add("Ann").open("sr3/climb?height=9").tap("Whole party", "Start")
    assert lift(tab.on_row("Ann", "2 successes")).storage.holding("scene:")
    let_time_pass(monkeypatch, 31 * DAY)
    assert not tab.reload().storage.holding("scene:")
    tab.storage.archive.trouble = "blocked"
    assert "cannot be read" in tab.open("scene").text("scene-head")
    tab.storage.archive.trouble = ""
    assert "2 m of 9 m" in tab.tap("Try again").row_text("Ann")


def test_a_scene_that_is_nowhere_gives_way_to_the_latest(tight):
    tab = lift(Tab().add("Ann")).open("sr3/climb").tap("Whole party", "Start")
    assert "0 m of 5 m" in tab.open("scene?nothing").row_text("Ann")


def test_an_archived_scene_that_is_not_folded_can_be_undone_from_the_log(tight):
    tab = lift(climb(Tab().add("Ann"))).tap_entry("Scene", "Undo")
    assert "Undone" in tab.articles()[1] and ",yes," in exported(tab)


def test_a_routes_run_moves_whole_and_its_story_stays_right(tight, monkeypatch):
    tab = Tab().add("Ann").open(route("sr3/climb?height=1", "sr3/climb?height=2")).tap("Play")
    lift(tab.on_row("Ann", "1 success").tap("Next").on_row("Ann", "1 success"))
    assert len(tab.storage.holding("scene:")) == 2
    story = tab.open("routes").tap("Job", "Copy the story").copied
    let_time_pass(monkeypatch, 31 * DAY)
    assert not tab.open("party").reload().storage.holding("scene:")
    tab.storage.archive.trouble = "blocked"
    assert "Skipped" not in tab.open("routes").tap("Job").text() and tab.has("Try again")
    assert "cannot be read" in tab.tap("Go on").text("toast")
    tab.storage.archive.trouble = ""
    assert tab.tap("Try again", "Copy the story").copied == story
    assert "1 m of 2 m" in tab.tap("Go on").row_text("Ann")


def test_a_night_is_numbered_after_those_in_the_archive(tight):
    tab = lift(Tab().add("Ann").tap("New game night", "Start the night")).open("party")
    assert tab.tap("New game night", "Start the night").entries[-1].account.story == ["Night 2"]
    tab.storage.archive.trouble = "blocked"
    assert tab.tap("New game night", "Start the night").entries[-1].account.story == ["Game night"]


def partial(tab):
    return tab.saved_file(backups.make_backup("", True)).encode()


@pytest.mark.parametrize("trouble", ["blocked", "erased"])
def test_a_backup_or_an_export_without_the_archive_never_passes_for_a_whole_one(trouble, tight):
    tab = lift(Tab().add("Ann"), 3)
    tab.storage.archive.trouble = trouble
    if trouble == "erased":
        tab.storage.archive.texts = {}
    for action in (log_actions.export("", "", "csv"), backups.make_backup()):
        assert tab.saved_file(action) is None and "cannot be read" in tab.text("dialog-body")
        file = tab.saved_file(tab.find("Save the recent part"))
        assert tab.file_name.startswith("partial")
    assert "partial backup" in Tab().offer(file.encode()).text("dialog-body")


def test_archived_records_keep_their_format_and_a_damaged_one_does_not_spoil_a_backup(tight):
    tab = lift(Tab().add("Ann"), 3)
    texts, (_, old, bad) = tab.storage.archive.texts, sorted(archived(tab))
    texts[old], texts[bad] = json.dumps(json.loads(texts[old]) | {"format": 2}), "{"
    new = Tab().restore(tab.backup())
    assert (len(new.articles()), len(new.campaign.damaged())) == (3, 1)
    assert len(tab.articles()) == 3 and "set aside" in tab.text("notices")


def test_an_archive_that_the_browser_erased_is_not_forgotten_at_the_next_move(tight):
    tab = lift(Tab().add("Ann"), 3)
    tab.storage.archive.texts.clear()
    assert "has erased some" in lift(tab.reload(), 2).do(backups.make_backup()).text("dialog-body")
    assert json.loads(tab.tap("Save").downloaded)["partial"]
    assert "has erased some older entries" in tab.open("log").text("log-view")


def test_damage_to_the_note_of_the_last_move_hides_nothing(tight):
    tab = lift(Tab().add("Ann"), 5)
    tab.storage.texts[tab.key("archive")] = "{"
    assert tab.reload().backup().count(b"/log:") == 6


def test_a_copy_from_before_a_later_move_is_not_acted_on(tight):
    tab = lift(Tab().add("Ann").open("sr3/fall?distance=5").enter("hits=0 / 1 1 1"))
    other = Tab(tab.storage, "log")
    apply = other.find("Apply")
    lift(tab.tap_entry("Fall", "Apply")).storage.archive.trouble = "blocked"
    assert other.do(apply).numbers("Ann") == {"physical": 3}


def archive_from_another_tab(storage, monkeypatch):
    storage.room, storage.archive.trouble = None, ""
    with monkeypatch.context() as patch:
        set_budget(patch, 0)
        Tab(storage)


def test_an_undo_that_waited_for_room_counts_after_another_tab_has_folded(monkeypatch):
    tab = lift(Tab().add("Ann").wound(), 2)
    tab.storage.fill_up()
    tab.storage.archive.trouble = "blocked"
    tab.tap_entry("Fall", "Undo")
    archive_from_another_tab(tab.storage, monkeypatch)
    assert lift(tab).reload().numbers("Ann") == {}


def test_a_guard_follows_a_scene_that_a_late_write_brought_back(monkeypatch):
    tab = Tab().add("Ann").open("sr3/climb?height=9").tap("Whole party", "Start", "Add someone")
    tab.tap("A guard").fill("name", "Guard").tap("Add").on_row("Ann", "1 success").tap("Abandon")
    lift(tab, 2).storage.fill_up()
    tab.storage.archive.trouble = "blocked"
    tab.open("scene").tap("Go on with it")
    archive_from_another_tab(tab.storage, monkeypatch)
    assert "Guard" in tab.open("scene").reload().text("scene-view")


def test_an_open_log_stays_whole_during_this_tabs_own_move(monkeypatch):
    tab = lift(Tab().add("Ann"), 5).open("log").slowly()
    set_budget(monkeypatch, 0)
    tab.reload()
    while tab.jobs:
        assert tab.step().draw().regions["log-view"].count("<article") == 6
    assert len(archived(tab)) == 5


def test_deleting_an_older_tabs_copy_of_an_archived_entry_keeps_the_entry(tight):
    tab = lift(Tab().add("Ann"), 3)
    key = archived(tab)[0]
    tab.storage.texts[key.partition("/")[2]] = tab.storage.archive.texts[key]
    tab.reload().open("settings").tap("Delete for good", "Delete for good")
    assert key in tab.storage.archive.texts and not tab.campaign.damaged()


def test_a_damaged_record_in_the_archive_is_told_of_once_and_can_be_deleted_for_good(tight):
    tab = lift(Tab().add("Ann"), 3)
    tab.storage.archive.texts[torn := archived(tab)[0]] = "{"
    assert "set aside" in tab.reload().open("log").text("notices")
    assert tab.reload().text("notices") == ""
    tab.open("settings").tap("Delete for good", "Delete for good")
    assert len(logged_ids(tab.reload())) == 3 and not tab.campaign.damaged()
    assert torn not in tab.storage.archive.texts and b"damaged" not in tab.backup()
