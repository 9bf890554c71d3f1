"""One screen for the whole table, and another for the players."""

import re
from datetime import UTC, datetime, timedelta, timezone

import pytest

from athletics._play.storage.records import now_ms
from page.app import upkeep
from page.rules.view import filter_rules
from page.shell import check_view
from tests.athletics.test_routes import route
from tests.page.histories import exported
from tests.page.scene.test_party_scenes import call, party, start
from tests.page.scene.test_story import add_guard
from tests.page.tab import Tab


def wide(tab):
    return tab.do(upkeep.note_width(True))


def test_a_wide_form_shows_the_party_as_it_is_edited():
    tab = party(Bob={"stun": 3, "karma_pool": 4}, Ann={}).open("sr3/climb?mode=assisted")
    assert tab.text("party-odds") == ""
    shown = wide(tab).fill("surface", "easy").text("party-odds")
    assert "Ann 3 TN 2 >99%" in shown and "+2 TN 3 TN 9 30%" in shown and shown.endswith(" 4")
    assert [row.name for row in tab.tap("Whole party", "Start").scene.rows] == ["Ann", "Bob"]


def test_party_has_every_monitor_whole_on_a_wide_screen_and_in_a_line_on_a_phone():
    tab = party(Bob={"stun": 3}, Ann={}).open("party")
    assert "Stun 3" in tab.text("party-view")
    assert tab.text().count("Stun box 10") == 1 and wide(tab).text().count("Stun box 10") == 2


def test_the_players_window_follows_the_gm_and_shows_nothing_private():
    steps = (
        "sr3/run?title=Yard&note=Dogs&pursuer=Guard&pursuer_athletics=9",
        "sr3/climb?title=Vault",
    )
    gm = party(Bob={}, Ann={})
    players = Tab(gm.storage, "players")
    assert players.text("players-view") == "Waiting for the GM"
    call(gm.open(route(*steps)).tap("Play"), Ann=1)
    shown = players.draw().text("players-view")
    assert "Bob Up next 3 dice vs TN 4" in shown and "Ann Up next" not in shown and "Guard" in shown
    assert not any(
        secret in players.regions["players-view"] for secret in ("Dogs", "Vault", "9 dice")
    )
    assert not players.controls(players.regions["players-view"])
    gm.tap("Skip this")
    assert "Vault" in players.draw().text("players-view")
    gm.tap("Undo")
    assert "Yard" in players.draw().text("players-view")


def test_the_players_window_opens_on_another_campaigns_scene_and_a_link_leaves_it():
    gm = party(Ann={})
    other = Tab(gm.storage, "party")
    gm.open("settings").tap("Add another group").fill("name", "Tuesday")
    gm.tap(gm.model.dialog.button).add("Odessa", "towers", speed=30)
    start(gm, "towers/climb")
    assert "Odessa" in other.open("players").text("players-view")
    assert other.open("sr3/breath").model.skill.key == "sr3/breath"


def test_a_guards_wounds_stay_off_the_players_window():
    gm = start(party(Ann={}), "sr3/climb")
    gm.on_row(add_guard(gm), "More for", "Wound", "Serious Physical")
    shown = Tab(gm.storage, "players").text("players-view")
    assert "+3 TN" not in shown and "Physical" not in shown


def test_check_returns_to_the_scene_in_play_and_from_there_to_the_form():
    tab = party(Ann={}).open(route("sr3/run?span=3", "sr3/swim")).tap("Play", "One phase")
    views = [tab.open("log").do(check_view.go_to_check()).model.view]
    views.append(tab.do(check_view.go_to_check()).model.view)
    tab.open("scene").tap("Next", "Skip this").open("log")
    assert [*views, tab.do(check_view.go_to_check()).model.view] == ["scene", "check", "check"]


def test_a_finished_row_keeps_its_room_while_there_are_buttons_below_it():
    tab = call(start(party(Cy={}, Bob={}, Ann={}), "sr3/jump?distance=2"), Ann=1, Cy=1)
    assert [tab.marks[f"rows-{n}", "data-held"] for n in (0, 2)] == ["", None]
    assert "scene-row is-success done" in tab.row("Ann")
    assert tab.open("scene").marks["rows-0", "data-held"] is None


def test_a_new_character_needs_a_name_and_five_numbers():
    editor = Tab(link="party").tap("Add").model.dialog
    assert len(editor.form.fields) - len(editor.folded) == 6


@pytest.mark.parametrize(
    ("word", "topic"),
    [
        ("lifting", "Lift"),
        ("throwing", "Throw"),
        ("rappelling", "Rappel"),
        ("encumbrance", "Carry"),
        ("carrying", "Carry"),
        ("straightjacket", "Escape"),
        ("Falling", "Fall"),
        ("drown", "Breath"),
        ("Holding Your Breath", "Breath"),
        ("Lifting and Throwing", "Throw"),
    ],
)
def test_the_rules_are_found_by_the_published_pages_own_words(word, topic):
    found = Tab(link="rules").do(filter_rules(word)).regions["rulebooks"]
    assert re.search(f"</svg> (<mark>)?{topic}(</mark>)?</h4>", found)


def test_undoing_a_joining_says_what_became_of_them():
    assert "Ann is out of the party" in Tab().add("Ann").tap_entry("Joins", "Undo").text("toast")


def test_the_logs_filter_has_each_characters_name_as_it_is_now():
    tab = Tab().add("Ann").open("sr3/lift").roll().open("party").tap("Edit").fill("name", "Zoe")
    assert ">Zoe</option>" in tab.tap("Save").open("log").regions["log-view"]


def test_a_log_from_two_time_zones_is_told_by_one_clock():
    tab, moment = Tab().add("Ann").open("sr3/lift").roll(), datetime(2026, 3, 1, 12, tzinfo=UTC)
    for entry, hours in zip(tab.entries, (9, -7), strict=True):
        tab.campaign.log.save(
            entry._replace(time=moment.astimezone(timezone(timedelta(hours=hours))))
        )
    here = f"{moment.astimezone():%Y-%m-%d %H:%M}"
    assert exported(tab).count(here) == 2 and tab.open("log").text().count(here) == 2


@pytest.mark.parametrize("link", ["sr3/carry?load=40", "sr3/breath"])
def test_how_much_a_guard_has_left_stays_off_the_players_window(link):
    gm = start(party(Ann={}), link)
    gm.on_row(add_guard(gm), "More for", "Wound", "Serious Stun").roll()
    players = Tab(gm.storage, "players")
    assert "Guard:" not in players.regions["players-view"]
    assert not any(map(str.isdigit, players.text("players-view").rpartition("Guard")[2]))


def test_the_players_window_follows_the_gm_to_another_scene_and_another_campaign():
    gm = party(Bob={}, Ann={}).open("sr3/climb").tap("Whole party", "Only Ann", "Start").roll()
    players = Tab(gm.storage, "players")
    gm.open("party").tap("Bob").open("sr3/swim").tap("Whole party", "Only Bob", "Start").roll()
    assert players.draw().text("players-view").startswith("Swim")
    gm.tap("Go to the climb")
    assert players.draw().text("players-view").startswith("Climb")
    gm.model.open(other := gm.model.campaigns.add("Fridays"))
    gm.model.campaigns.choose(other)
    assert players.draw().text("players-view") == "Waiting for the GM"
    start(gm.add("Zed"), "sr3/run")
    assert "Zed" in players.draw().text("players-view")


def test_two_tabs_with_a_scene_each_leave_the_players_window_on_the_one_last_played():
    one = party(Bob={}, Ann={}).open("sr3/climb?height=30").tap("Whole party", "Only Ann", "Start")
    two = Tab(one.storage, "party").tap("Bob").open("sr3/swim")
    two.tap("Whole party", "Only Bob", "Start")
    players = Tab(one.storage, "players")
    one.draw()
    assert players.draw().text("players-view").startswith("Swim")
    one.roll()
    two.draw()
    assert players.draw().text("players-view").startswith("Climb")


def test_the_partys_table_gives_everyone_the_turns_that_the_scene_will():
    tab = wide(party(Bob={}, Ann={})).open("sr3/carry?load=40&turns=5")
    assert tab.text("party-odds").count("5 boxes") == 2
    assert tab.tap("Whole party", "Start").roll().numbers("Bob") == {"stun": 5}


def test_the_partys_table_says_what_card_each_needs_and_whom_a_contest_is_against():
    tab = wide(party("towers", Bob={"aspect": 5, "rank": 1}, Ann={"aspect": 6, "rank": 1}))
    shown = tab.open("towers/climb").text("party-odds")
    assert "Ann 1 Needs a 6 or better" in shown and "Bob 1 Needs a 7 or better" in shown
    assert "Against the rival" in tab.open("towers/contest").text("party-odds")


def test_someone_elses_waiting_damage_shows_in_the_partys_table_and_in_their_scene():
    tab = wide(party(Bob={}, Ann={})).open("sr3/fall").enter("0 / 0")
    tab.open("party").tap("Bob").open("sr3/climb")
    assert "6 Physical from Ann's fall" in tab.text("party-odds")
    assert "6 Physical from Ann's fall" in tab.tap("Whole party", "Start").text("scene-due")
    assert tab.tap("Apply 6").text("scene-due") == "" and "TN 12" in tab.row("Ann")


def test_check_returns_to_the_main_scene_once_a_side_scene_is_over():
    tab = start(party(Bob={}, Ann={}), "sr3/climb?height=30")
    climb = tab.scene.id
    tab.open("sr3/jump?distance=1").tap("Whole party", "Only Ann", "Start")
    assert call(tab, Ann=1).scene.over
    tab.open("log").do(check_view.go_to_check())
    assert (tab.model.view, tab.scene.id) == ("scene", climb)


def test_check_goes_to_the_form_when_the_scene_was_left_on_another_night(monkeypatch):
    tab = start(party(Ann={}), "sr3/climb").open("log")
    tomorrow = now_ms() + 24 * 3600 * 1000
    monkeypatch.setattr("page.scene.state.now_ms", lambda: tomorrow)
    assert tab.do(check_view.go_to_check()).model.view == "check"
