"""A restore never merges, and loses nothing."""

import json

import pytest

from athletics._play.campaigns import campaigns, restore
from athletics._play.campaigns.names import free_name, is_same_name
from athletics._play.storage import records
from tests.athletics.test_routes import route
from tests.page.histories import add_campaign, campaign_names, logged_ids, long_backup, set_budget
from tests.page.settings.test_backup import FIRST, ZOE, opens_whole
from tests.page.tab import Tab


def deleted_names(tab):
    return [campaign.name for campaign in tab.model.campaigns.deleted()]


def way(tab):
    return tab.model.dialog.values["way-0"]


def test_it_takes_the_place_of_an_untouched_sample():
    tab = (
        Tab(link="sr3/jump")
        .pick("sr3/run")
        .restore(add_campaign(Tab().add("Ann"), "Seattle").backup())
    )
    assert (campaign_names(tab), deleted_names(tab)) == (["My campaign", "Seattle"], [])


def test_an_untouched_campaign_in_the_file_arrives_like_any_other():
    file = add_campaign(Tab(), "Seattle").add("Bob").backup()
    assert campaign_names(Tab().restore(file)) == ["My campaign", "Seattle"]


def test_a_sample_that_another_tab_had_unsaved_work_for_can_be_brought_back():
    tab = Tab()
    other = Tab(tab.storage)
    tab.storage.fill_up()
    other.add("Ann").wound()
    tab.storage.room = None
    tab.restore(Tab().add("Bob").backup())
    assert other.roll().open("settings").tap("Bring back").numbers("Ann") == {"physical": 3}


@pytest.mark.parametrize(
    "touch",
    [
        lambda tab: tab.roll(),
        lambda tab: tab.fill("body", 5),
        lambda tab: tab.set("zero_power", "unhurt", "sr3"),
        lambda tab: tab.open(route("sr3/run")).tap("Save"),
    ],
)
def test_it_stands_beside_a_sample_that_has_been_touched(touch):
    tab = touch(Tab(link="sr3/fall")).restore(FIRST)
    assert campaign_names(tab) == ["My campaign", "My campaign (restored)"]


def test_an_older_backup_that_names_no_campaign_is_a_new_one_each_time():
    tab = Tab().add(ZOE, "towers", rank=5).restore(FIRST).restore(FIRST)
    assert campaign_names(tab)[1:] == ["My campaign (restored 2)", "My campaign (restored)"]
    opens_whole(tab)
    assert tab.open("settings").tap("My campaign").numbers(ZOE) == {"rank": 5}


@pytest.mark.parametrize(("here", "in_file"), [(1800, 1800), (500, 1800)])
def test_every_entry_of_both_sides_is_kept(here, in_file):
    tab = Tab().restore(long_backup(here, "Ann"))
    tab.restore(long_backup(in_file, "Bob", since=1_750_000_000_000))
    assert len(logged_ids(tab)) == in_file
    assert len(logged_ids(tab.open("settings").tap("My campaign"))) == here


@pytest.mark.parametrize(
    ("work", "told"),
    [
        (lambda tab: tab.wound(), "1 log entry"),
        (lambda tab: tab.add("Bob"), "1 character and 1 log entry"),
        (lambda tab: tab.tap_entry("Fall", "Apply"), "1 log entry"),
        (lambda tab: tab.tap_entry("Fall", "Undo"), "1 log entry"),
        (
            lambda tab: tab.open("routes").tap("Job", "Rename").fill("name", "J").tap("Save"),
            "route",
        ),
        (lambda tab: tab.set("units", "imperial"), "1 change of settings"),
    ],
)
def test_keep_both_is_the_default_when_the_file_lacks_anything(work, told):
    tab = Tab().add("Ann").open(route("sr3/run")).tap("Save").open("sr3/fall").enter("0 / 0")
    file = tab.backup()
    assert way(tab.offer(file)) == "replace" and "are the same" in tab.text("dialog-body")
    assert way(work(tab.tap("Close")).offer(file)) == "keep"
    assert f"{told} that the file lacks" in tab.text("dialog-body")


def in_a_scene():
    return (
        Tab()
        .add("Bob")
        .add("Ann")
        .open("sr3/climb?height=9")
        .tap("Whole party", "Only Ann", "Start")
    )


def with_a_route():
    return Tab().add("Ann").open(route("sr3/run", "sr3/jump")).tap("Save")


@pytest.mark.parametrize(
    ("start", "work"),
    [
        (in_a_scene, lambda tab: tab.tap("Add someone", "Bob")),
        (in_a_scene, lambda tab: tab.tap("Abandon")),
        (
            lambda: Tab().add("Ann").wound().tap_entry("Fall", "Undo"),
            lambda tab: tab.tap_entry("Fall", "Redo"),
        ),
        (lambda: with_a_route().tap("Delete"), lambda tab: tab.tap("Bring back")),
        (with_a_route, lambda tab: tab.tap("2. Jump", "Remove")),
        (
            lambda: Tab().add("Ann").set("units", "imperial"),
            lambda tab: tab.set("units", "rules"),
        ),
        (
            lambda: add_campaign(Tab().add("Ann"), "Seattle").open("settings").tap("My campaign"),
            lambda tab: tab.tap("Rename").fill("name", "Denver").tap("Save"),
        ),
    ],
)
def test_taking_something_away_or_changing_it_is_work_too(start, work):
    tab = start()
    file = tab.backup()
    assert way(work(tab).offer(file)) == "keep"


def test_replace_is_the_default_for_a_backup_of_later_play_on_another_phone():
    home = Tab().add("Ann").open(route("sr3/run")).tap("Save").open("sr3/fall").enter("0 / 0")
    away = Tab().restore(home.backup()).tap_entry("Fall", "Apply").wound(2)
    away.open("routes").tap("Job", "Play")
    assert way(home.offer(away.backup())) == "replace"
    assert "Here In the file Characters Ann Ann Routes 1 1 Log entries 2 3" in home.text()
    assert (home.tap("Restore").numbers("Ann"), campaign_names(home)) == (
        {"physical": 7},
        ["My campaign"],
    )


def test_the_comparison_counts_the_archive_and_says_when_it_cannot(monkeypatch):
    set_budget(monkeypatch, 0)
    tab = Tab().add("Ann").open("sr3/fall").enter("0 / 0").open("sr3/lift").roll()
    file = tab.backup()
    tab.storage.archive.trouble = "blocked"
    assert way(tab.offer(file)) == "keep" and "may have more" in tab.text("dialog-body")
    tab.storage.archive.trouble = ""
    assert way(tab.offer(file)) == "replace"
    assert way(tab.tap_entry("Fall", "Undo").offer(file)) == "keep"


def test_keeping_both_gives_the_copy_an_id_and_a_name_of_its_own():
    tab = Tab().add("Ann")
    file = tab.backup()
    assert tab.wound().restore(file).numbers("Ann") == {}
    old, new = tab.model.campaigns.in_use()
    assert (new.name, new.about.id != old.about.id) == ("My campaign (restored)", True)
    assert tab.open("settings").tap("My campaign").numbers("Ann") == {"physical": 3}


def test_what_was_replaced_comes_back_whole_with_an_id_and_a_name_of_its_own():
    tab = Tab().add("Ann").open(route("sr3/run")).tap("Save")
    file = tab.backup()
    tab.tap("Rename").fill("name", "Heist").tap("Save").wound().restore(file, "replace")
    assert (tab.open("routes").has("Job"), tab.numbers("Ann")) == (True, {})
    tab.reload().open("settings").tap("Bring back My campaign")
    assert (tab.open("routes").has("Heist"), tab.numbers("Ann")) == (True, {"physical": 3})
    assert campaign_names(tab) == ["My campaign", "My campaign (brought back)"]
    assert len({campaign.about.id for campaign in tab.model.campaigns.in_use()}) == 2


def test_two_campaigns_are_replaced_apart_and_each_can_be_put_back():
    tab = add_campaign(Tab().add("Ann"), "Seattle").add("Bob")
    file = tab.backup()
    tab.wound().open("settings").tap("My campaign").wound(2).restore(file, "replace")
    assert (tab.names(), tab.numbers("Ann")) == (["Ann"], {})
    tab.open("settings").tap("Bring back Seattle")
    assert (tab.names(), tab.numbers("Bob")) == (["Bob"], {"physical": 3})
    assert tab.tap("Bring back My").numbers("Ann") == {"physical": 1}


def test_another_tabs_late_writes_stay_with_the_campaign_that_was_replaced():
    tab = Tab().add("Ann")
    file, other = tab.backup(), Tab(tab.storage)
    tab.storage.fill_up()
    late_roll = other.wound().find("Roll")
    tab.storage.room = None
    tab.restore(file, "replace")
    assert "replaced in another tab" in other.do(late_roll).text("toast")
    assert (other.numbers("Ann"), len(other.entries)) == ({}, 1)
    assert tab.open("settings").tap("Bring back").numbers("Ann") == {"physical": 3}


def test_deleted_campaigns_travel_in_a_backup_and_do_not_pile_up():
    tab = add_campaign(Tab().add("Ann"), "Seattle").add("Bob")
    file = tab.open("settings").tap("Delete", "Delete").backup()
    new = Tab().restore(file)
    assert (campaign_names(new), deleted_names(new)) == (["My campaign"], ["Seattle"])
    assert deleted_names(new.restore(file)) == ["My campaign", "Seattle"]
    assert new.open("settings").tap("Bring back Seattle").names() == ["Bob"]


def test_the_limit_on_campaigns_binds_only_add(monkeypatch):
    monkeypatch.setattr(campaigns, "MOST_CAMPAIGNS", 2)
    tab = add_campaign(Tab().add("Ann"), "Seattle").open("settings").tap("Delete", "Delete")
    tab.restore(FIRST).open("settings").tap("Bring back Seattle").restore(FIRST)
    assert len(campaign_names(tab)) == 4
    assert "at most" in add_campaign(tab, "Denver").text("dialog-note")


def test_a_backup_taken_with_the_storage_full_restores_whole_in_the_same_browser():
    tab = Tab().restore(long_backup(300))
    tab.storage.archive.trouble = "full"
    tab.storage.fill_up()
    file = tab.wound().backup()
    tab.storage.archive.trouble = ""
    tab.reload().restore(file).reload()
    assert (tab.numbers("Ann"), len(logged_ids(tab))) == ({"physical": 3}, 301)


@pytest.mark.parametrize("spare", [0, 2000])
def test_with_no_room_anywhere_nothing_arrives_and_nothing_changes(spare):
    tab = Tab().add("Bob")
    tab.storage.fill_up(spare)
    before = dict(tab.storage.texts)
    assert "was not restored" in tab.restore(long_backup(100)).text("toast")
    assert (tab.storage.texts, tab.storage.archive.texts) == (before, {})


def test_with_no_archive_a_backup_that_fits_still_restores(monkeypatch):
    set_budget(monkeypatch, 0)
    tab = Tab()
    tab.storage.archive.trouble = "blocked"
    assert len(tab.restore(long_backup(100)).reload().entries) == 100


def test_with_site_data_blocked_it_holds_in_memory_and_says_so():
    tab = Tab(False).restore(FIRST)
    assert (tab.text("toast"), tab.model.campaigns.changes_at_risk > 0) == (
        "Restored, but not saved.",
        True,
    )
    opens_whole(tab)


def test_a_tab_that_is_closed_at_any_point_restores_all_or_nothing(monkeypatch):
    set_budget(monkeypatch, 100_000)
    file, outcomes = long_backup(1200), set()
    tab = Tab().add("Bob").offer(file).slowly().tap("Restore")
    while tab.jobs:
        after = Tab(tab.step().storage.copy())
        arrived = len(campaign_names(after)) == 2
        outcomes.add(arrived)
        if arrived:
            assert len(logged_ids(after.open("settings").tap("(restored)"))) == 1200
    assert outcomes == {False, True}


def test_a_crash_among_the_last_writes_shows_no_campaign_and_is_cleared_up_later(monkeypatch):
    set_budget(monkeypatch, 100_000)
    tab = Tab().add("Bob").offer(long_backup(300))
    storage, before = tab.storage, set(tab.storage.texts)
    put = storage.put

    def crashing(key, text):
        if len(storage.texts) > len(before) + 10:
            raise KeyboardInterrupt
        put(key, text)

    monkeypatch.setattr(storage, "put", crashing)
    with pytest.raises(KeyboardInterrupt):
        tab.tap("Restore")
    monkeypatch.setattr(storage, "put", put)
    assert campaign_names(Tab(storage)) == ["My campaign"] and storage.archive.texts
    monkeypatch.setattr(campaigns, "now_ms", lambda: records.now_ms() + 2 * 3600 * 1000)
    assert (set(Tab(storage).storage.texts), storage.archive.texts) == (before, {})


def test_a_restore_that_outlasts_its_slot_does_not_arrive(monkeypatch):
    set_budget(monkeypatch, 100_000)
    tab = Tab().add("Bob").offer(long_backup(300)).slowly().tap("Restore").step()
    monkeypatch.setattr(restore, "now_ms", lambda: records.now_ms() + 2 * 3600 * 1000)
    assert "cut off" in tab.slowly(False).text("toast") and len(campaign_names(tab)) == 1


def test_stopping_a_restore_leaves_nothing_behind(monkeypatch):
    set_budget(monkeypatch, 100_000)
    tab = Tab().add("Bob").offer(long_backup(1200)).slowly().tap("Restore")
    while not tab.storage.archive.texts:
        tab.step()
    assert "Nothing here has changed" in tab.draw().tap("Stop").slowly(False).text("toast")
    assert (len(tab.storage.holding("/campaign")), tab.storage.archive.texts) == (1, {})


def test_fields_of_a_campaign_that_we_do_not_know_arrive_too():
    file = json.loads(Tab().add("Ann").backup())
    next(data for key, data in file["records"].items() if key.endswith("/campaign"))["x"] = 1
    assert b'"x":1' in Tab().restore(file).backup()


def test_one_campaign_of_several_can_be_restored_alone():
    tab = add_campaign(Tab().add("Ann"), "Seattle").add("Bob")
    file = tab.backup()
    tab.wound().offer(file).fill("way-0", "skip").fill("way-1", "replace").tap("Restore")
    assert (campaign_names(tab), deleted_names(tab)) == (["My campaign", "Seattle"], ["Seattle"])


def test_a_restore_opens_the_campaign_that_was_last_played():
    tab = add_campaign(Tab().add("Ann"), "Seattle").add("Bob")
    assert "Now in Seattle" in Tab().restore(tab.backup()).text("toast")


def test_damage_that_was_undone_after_the_backup_is_a_difference():
    tab = Tab().add("Ann").wound()
    backup = tab.backup()
    assert tab.open("party").tap("Undo").offer(backup).model.dialog.values == {"way-0": "keep"}


def test_a_name_that_a_restore_made_up_is_no_difference():
    gm, phone = Tab().add("Ann"), Tab().open("sr3/lift").roll()
    assert phone.restore(gm.backup()).campaign.name == "My campaign (restored)"
    assert phone.offer(gm.wound().backup()).model.dialog.values == {"way-0": "replace"}
    phone.tap("Cancel").campaign.set_about(phone.campaign.about._replace(name="Mine (restored)"))
    assert phone.offer(gm.backup()).model.dialog.values == {"way-0": "keep"}


def test_a_long_name_that_was_cut_to_fit_its_ending_is_the_same_name():
    long = "x" * 79 + "y"
    assert is_same_name(long, free_name(long, "restored", {long}))
    assert not is_same_name("x" * 69, "x" * 70)
