"""Preparing a route, sharing it and playing it."""

import pytest

from athletics._games import GAMES
from page.routes import sharing
from page.routes.state import RouteState
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import bring, call, party
from tests.page.tab import Tab

WALL, GAP = "sr3/climb?title=Wall&height=3&note=Dogs", "sr3/jump?title=Gap&distance=3&drop=5"


def steps(tab):
    return [step.name for step in RouteState.of(tab.model).shown().route.steps]


@pytest.fixture
def tab():
    return party(Bob={"athletics": 1}, Ann={}).open(route(WALL, GAP)).tap("Save")


def test_a_route_is_made_from_the_forms():
    tab = Tab().open("sr3/swim?fins=1&body=9").tap("Add to route", "Add")
    assert tab.text("dialog-note") == "Give the route a name."
    tab.fill("name", "Job").fill("title", "Canal").fill("span", "0").tap("Add")
    assert "above 0" in tab.text("dialog-note") and tab.model.dialog.values["title"] == "Canal"
    tab.fill("span", 25).tap("Add").pick("sr3/lift").tap("Add to route", "Add", "Back to the route")
    assert tab.reload().text("routes-head").count("Job") and steps(tab) == ["Canal", "Lift"]
    assert (
        RouteState.of(tab.model).shown().route.steps[0].link()
        == "sr3/swim?title=Canal&fins=1&span=25&rolls=one"
    )


def test_steps_and_routes_are_changed_with_undo(tab):
    tab.tap("2. Gap", "Move up", "Duplicate", "3. Wall", "Remove", "1. Gap").fill("title", "Pit")
    assert steps(tab.tap("Save")) == ["Pit", "Gap"]
    assert steps(tab.tap(*["Undo"] * 4)) == ["Wall", "Gap"]
    tab.tap("1. Wall", "Edit it on its form").fill("height", 9).tap("Save the obstacle")
    assert "Height 9 m Dogs" in tab.text("grid-0")
    tab.tap("Duplicate", "Delete")
    assert not tab.has("Job (copy) 2 obstacles") and tab.tap("Undo").has("Job (copy) 2 obstacles")


def test_the_grid_has_each_chance_the_clean_run_and_the_weakest_link(tab):
    assert "Ann, Wall: 97% 18 s" in tab.text("grid-0")
    assert "Bob, Wall, the weakest link: 13%" in tab.text("grid-0")
    assert tab.text("grid-weakest") == "Weakest link: Bob at Wall, 13%"
    assert "94%" in tab.text("grid-whole")
    assert "Use climbing gear 58%" in tab.tap("Bob, Wall").text("dialog-body").replace(
        "gear", "gear "
    ).replace("  ", " ")
    assert "Bob" not in tab.tap("Close", "Bob").text("grid", "grid-0")


def test_a_player_sees_their_own_chances_and_gets_notes_only_if_the_gm_asks(tab):
    link = tab.set("failed_climb", "base_rate", "sr3").tap("Share").model.dialog.address
    player = Tab().add("Cy", athletics=6)
    saved = dict(player.storage.texts)
    assert "Cy, Wall" in player.open(link + ").").text("grid-0") and player.storage.texts == saved
    assert "A failed climb Base rate" in player.text("routes-head") and "Dogs" not in link
    assert not player.tap("Save").open(link).has("Save")
    player.tap("Routes")
    assert player.text("routes-head").count("Job 2 obstacles") == 1
    assert "Dogs" in tab.tap("Include my private notes").model.dialog.address


def test_a_long_route_has_no_code_and_then_goes_as_a_file(tab):
    for _ in range(18):
        tab.tap("1. Wall", "Duplicate")
    assert "too long for a QR code" in tab.tap("Share", "Include my").text("dialog-body")
    tab.tap("Close")
    for n in range(1, 9):
        tab.tap(f"{n}. Wall").fill("note", "x" * 500).tap("Save")
    assert "too long for a link" in tab.tap("Share", "Include my private").text("dialog-body")
    other = Tab().do(sharing.open_file(tab.tap("Download as a file").downloaded.encode()))
    assert len(steps(other.tap("Save"))) == 20 and "x" * 500 in other.text("grid-0")
    assert "20 obstacles at most" in other.tap("1. Wall", "Duplicate").text("toast")


def test_a_bad_link_names_its_step_and_can_be_corrected():
    link = route(WALL, "sr3/jump?distance=far")
    tab = Tab(link=link).reload()
    assert "Obstacle 2: distance" in tab.text("routes-head") and tab.address == link
    assert tab.tap("Correct the link").model.dialog.values["link"] == link
    assert steps(tab.fill("link", link.replace("far", "2")).tap("Open")) == ["Wall", "Jump"]


def test_play_takes_the_party_through_and_can_stop_skip_and_go_back(tab):
    call(tab.tap("Play"), Ann=3, Bob=1)
    assert "1/2 Wall" in tab.text("scene-head") and "Your note: Dogs" in tab.text("scene-head")
    tab = Tab(tab.tap("Stop for now").storage, "routes").tap("Job", "Go on: Wall")
    assert "1/2 Wall" in tab.tap("Skip this obstacle", "Undo going to Gap").text("scene-head")
    assert "1 m of 3 m" in tab.tap("Skip this obstacle", "Go back").row_text("Bob")
    call(call(tab, Bob=1), Bob=1).tap("Next: Gap")
    for calls in ({"Ann": 1, "Bob": 0}, {"Bob": 0}, {"Bob": 0}):
        call(tab, **calls)
    assert tab.tap("Finish the route", "Go on", "Copy the story").copied.splitlines() == [
        "Job - 9 s",
        "1. Wall: Abandoned: 1 at the top - 3 s",
        "2. Gap: Skipped",
        "1. Wall: 2 at the top - 6 s (The party goes back)",
        "2. Gap: 1 made it, 1 did not (Bob: Fell 5 m. Moderate wound: 3 boxes, Bob: Comes along)",
    ]
    assert "+2 TN" in tab.tap("Play again").row_text("Bob")


def test_fatigue_and_the_clock_carry_over_until_the_load_is_put_down():
    legs = [
        "sr3/run?span=18",
        "sr3/lift",
        "sr3/run?span=18",
        "sr3/carry?turns=6",
        "sr3/run?span=18",
    ]
    tab, stun = Tab().add("Ann", load=30).open(route(*legs)).tap("Play"), []
    for button in ("Skip to", "Resolve", "Skip to", "Carry it all", "Skip to"):
        stun.append(tab.tap(button).numbers("Ann").get("stun", 0))
        clock = tab.text("scene-head")
        tab.roll()
    assert stun == [0, 0, 2, 8, 8]
    assert "Combat Turn 12 · 36 s" in clock


@pytest.mark.parametrize("game", list(GAMES))
def test_a_newcomer_can_play_each_games_example_at_once(game):
    tab = Tab(link=f"{game}/jump").open("routes").tap("Example")
    assert "barred" not in tab.text()
    tab.tap("Play")
    for _ in range(200):
        if (tab.tap("Go on") if tab.model.dialog else tab.roll()).model.view == "routes":
            break
    assert "How it went" in tab.text("routes-head")


def prints_notes(tab, region="grid"):
    return tab.marks[region, "data-print-notes"] is not None


def test_notes_are_marked_for_print_only_in_the_route_that_is_ticked(tab):
    assert not prints_notes(tab) and prints_notes(tab.tap("Print my private notes"))
    assert prints_notes(tab.tap("Play"), "scene-head")
    assert not prints_notes(tab.tap("Stop for now", "Duplicate"))
    assert not prints_notes(tab.tap("Play"), "scene-head")
    assert not prints_notes(tab.tap("Stop for now", "Print my private notes").reload())


def test_printing_notes_is_offered_only_with_notes_and_stays_ticked_through_a_save():
    assert not Tab(link=route(GAP)).has("Print my private notes")
    tab = Tab(link=route(WALL)).tap("Print my private notes", "Save")
    assert prints_notes(tab) and not prints_notes(tab.tap("Print my private notes"))


def test_the_party_sets_out_on_each_obstacle_at_the_start_of_a_turn():
    tab = Tab().add("Ann", passes=2).open(route("sr3/run?span=4", "sr3/run?span=40")).tap("Play")
    assert "1.5 s" in tab.tap("One phase").text("scene-head")
    assert "4.5 s" in tab.tap("Next", "One phase").text("scene-head")


def test_a_stat_that_was_set_on_a_row_comes_along_to_the_next_obstacle():
    tab = party(Ann={}, Bob={}).open(route("sr3/run?span=3", "sr3/swim")).tap("Play")
    bring(tab, "Ann", load=12).tap("All: One phase", "Next")
    assert [row.rules.check.load for row in tab.scene.rows] == [12, 0]


def test_the_grid_counts_a_load_from_step_to_step_and_shows_its_stun():
    tab = party(Ann={"load": 20}, Bob={}).open(route("sr3/run?span=40", "sr3/swim?span=50"))
    assert "Ann, Run: 100% 11 s 2 Stun" in tab.text("grid-0")
    assert "Ann, Swim, the weakest link: 0% 8 Stun" in tab.text("grid-1")
    assert "Drop the load 100%" in tab.tap("Ann, Swim").text("dialog-body")


def test_an_obstacle_for_one_marks_the_best_and_is_in_no_one_elses_run():
    steps = "sr3/carry?load=40&turns=9", "sr3/jump?distance=3"
    tab = party(Bob={"strength": 4, "body": 6}, Ann={}).open(route(*steps))
    assert "Bob, Carry: 100% best 27 s 4 Stun" in tab.text("grid-0")
    assert "Ann, Jump: 96%" in tab.text(
        "grid-1"
    ) and "Bob, Jump, the weakest link: 70%" in tab.text("grid-1")
    tab = party(Bob={"strength": 6}, Ann={}).open(route("sr3/lift?weight=140"))
    assert tab.text("grid-weakest") == "Everyone is sure to get through."
    assert "Send Bob instead 100%" in tab.tap("Ann, Lift").text("dialog-body")


def test_a_cell_asks_for_a_missing_speed_and_is_not_the_weakest_link():
    tab = party("towers", Ann={}).open(route("towers/climb?span=15"))
    assert tab.text("grid-weakest") == "Some of the chances are not known."
    assert "56%" in tab.tap("Set Speed").fill("speed", 30).tap("Save").text("grid-0")


def test_the_form_and_a_set_up_forecast_a_climb_with_its_fatigue():
    tab = Tab().add("Ann", load=20, athletics=6).open("sr3/climb?height=12")
    assert "<1% to the top" in tab.text("glance")
    assert "Gets past <1% Expect about 10 Stun" in tab.tap("Whole party").text("dialog-body")
    assert "Gets past >99%" in tab.fill("fatigue", 0).text("dialog-body")


def test_a_removed_obstacle_waits_among_the_deleted_with_its_note():
    tab = Tab().open(route("sr3/climb", "sr3/lift?title=Gate&note=Dogs", "sr3/run")).tap("Save")
    tab.tap("2.", "Remove")
    assert b"Dogs" in tab.backup() and "Dogs" not in tab.address
    other = Tab().restore(tab.backup()).open("routes").tap("Job", "Bring back Gate")
    (saved,) = other.campaign.routes.every().values()
    assert ([step.note for step in saved.steps], saved.removed) == (["", "Dogs", ""], ())
    tab.tap("Delete Gate for good", "Delete for good")
    assert "Dogs" not in "".join(tab.storage.texts.values())
