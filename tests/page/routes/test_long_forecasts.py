"""A grid and its advice when they are slow to work out, or too long, or for too many."""

import pytest

from athletics._core.forecast import course
from page.routes import grid, slices
from page.shell import frames, navigation
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import party

CHASE = "sr3/run?title=Chase&span=250&pursuer=Dog&pursuer_quickness=3&lead=6"


@pytest.fixture(autouse=True)
def nothing_known(monkeypatch):
    monkeypatch.setattr(grid, "_known", {})
    monkeypatch.setattr(grid, "_under_way", {})


def slices_until_done(tab):
    """Draws as the browser does. Returns the regions that each slice drew."""
    drawn = [frames.next_frame(tab.model)]
    while drawn[-1].unfinished:
        drawn.append(frames.next_frame(tab.model))
    return [frame.regions for frame in drawn]


def chances(tab):
    return tab.text(*(id for id in sorted(tab.regions) if id.startswith("grid-")))


def worked_out_afresh(tab):
    grid._known.clear()
    grid._under_way.clear()
    return chances(tab.draw())


def test_one_long_cell_and_then_its_advice_are_worked_out_in_many_slices(monkeypatch):
    monkeypatch.setattr(slices, "_SLICE", 0)
    tab = party(Ann={"stun": 1})
    tab.model.run(navigation.follow_address(route(CHASE.replace("250", "60"))))
    assert "Working out" in frames.at_once(tab.model).regions["grid-weakest"]
    *waiting, last = slices_until_done(tab)
    assert len(waiting) > 20 and not any(waiting) and "Ann at Chase" in last["grid-weakest"]

    tab.model.tap(tab.draw().find("Ann, Chase"))
    assert "Working it out" in frames.at_once(tab.model).regions["dialog-body"]
    drawn = slices_until_done(tab)
    (body,) = (regions["dialog-body"] for regions in drawn if regions)
    assert len(drawn) > 20 and "one more die" in body and "Working" not in body


def test_slices_draw_the_same_grid_as_drawing_it_whole(monkeypatch):
    monkeypatch.setattr(slices, "_SLICE", 0)
    steps = "sr3/climb?height=3", "sr3/lift", "sr3/jump?distance=1", "sr3/jump?distance=1"
    tab = party(Ann={}, Bob={"athletics": 1}).open(route(*steps))
    whole = frames.at_once(tab.model).regions
    assert {id: tab.regions[id] for id in whole} == whole


def test_no_cell_is_the_weakest_link_while_another_is_too_long(monkeypatch):
    monkeypatch.setattr(course, "MOST_WORK", 60_000)
    tab = party(Ann={}).open(route("sr3/climb?height=3", CHASE))
    assert "Ann, Chase: ? too long" in tab.text("grid-1")
    assert tab.text("grid-weakest") == "Too long to work out: Ann at Chase"
    assert "weakest" not in tab.text("grid-0")


def test_advice_that_is_too_long_says_so(monkeypatch):
    tab = party(Ann={"load": 20}).open(route(CHASE))
    monkeypatch.setattr(course, "MOST_WORK", 60_000)
    told = tab.tap("Ann, Chase").text("dialog-body")
    assert "Drop the load too long to work out" in told and "Nothing" not in told


def test_the_best_of_13_is_the_one_that_play_picks():
    people = {f"P{n:02}": {"strength": 3} for n in range(12)} | {"Zed": {"strength": 5}}
    tab = party(**people).open(route("sr3/lift?weight=140"))
    assert "Zed is best" in tab.text("grid-0") and tab.text("grid-0").count("best") == 1
    assert "Zed at Lift" in tab.text("grid-weakest") and "Zed" not in tab.text("grid")
    assert "Send Zed instead" in tab.tap("P00, Lift").text("dialog-body")
    rows = tab.tap("Close", "Play").scene.rows
    assert [row.who.name for row in rows if not row.saved.sits_out] == ["Zed"]


@pytest.mark.parametrize("rolls", ["each", "one"])
def test_play_counts_the_pursuer_when_it_picks_the_best_runner(rolls):
    laden = {"quickness": 6, "athletics": 6, "load": 20, "body": 6}
    chase = f"sr3/run?who=one&span=100&pursuer=Dog&pursuer_quickness=5&lead=5&rolls={rolls}"
    tab = party(Ann=laden, Bob={"quickness": 2, "athletics": 1}).open(route(chase))
    assert "Bob, Run: 0%" in tab.text("grid-0")
    rows = tab.tap("Play").scene.rows
    assert [row.who.name for row in rows if not row.saved.sits_out] == ["Ann", "Dog"]


def test_a_cell_is_not_reused_after_other_obstacles():
    tab = party(Ann={"load": 20}).open(route("sr3/jump?distance=3"))
    assert chances(tab.open(route("sr3/run?span=100", "sr3/jump?distance=3"))) == (
        worked_out_afresh(tab)
    )


def test_a_cell_is_not_reused_once_someone_else_takes_an_earlier_obstacle():
    link = route("sr3/run?span=10", "sr3/run?span=100&who=one", "sr3/jump?distance=3")
    tab = party(Ann={"load": 20}).open(link)
    assert chances(tab.add("Bob").open(link)) == worked_out_afresh(tab)


def test_a_cell_that_was_half_done_is_not_taken_for_another(monkeypatch):
    monkeypatch.setattr(slices, "_SLICE", 0)
    tab = party(Ann={})
    tab.model.run(navigation.follow_address(route(CHASE)))
    assert all(frames.next_frame(tab.model).unfinished for _ in range(5))
    assert chances(tab.open(route("sr3/jump?distance=3"))) == worked_out_afresh(tab)


def test_the_grid_goes_on_once_a_cells_advice_is_done(monkeypatch):
    monkeypatch.setattr(slices, "_SLICE", 0)
    tab = party(Ann={}).open(route("sr3/climb?height=3"))
    tab.model.run(navigation.follow_address(route("sr3/climb?height=3", "sr3/jump?distance=3")))
    tab.model.tap(tab.find("Ann, Climb", frames.at_once(tab.model).regions["grid-0"]))
    assert "Weakest link" in slices_until_done(tab)[-1]["grid-weakest"]


def test_someone_whose_chance_is_too_long_to_work_out_might_do_better(monkeypatch):
    monkeypatch.setattr(course, "MOST_WORK", 60_000)
    tab = party(Ann={}, Bob={"stun": 10}).open(route(CHASE + "&who=one"))
    assert "Send Ann instead too long" in tab.tap("Bob, Chase").text("dialog-body")
