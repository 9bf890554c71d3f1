"""A seeded GM makes any move in scenes, routes and combat, and checks what a GM would."""

from collections import Counter
from random import Random

import pytest

from athletics._core import attempt
from athletics._core.fields import Choice, Switch
from athletics._play.routes import run
from athletics._play.scenes import events, summary
from athletics._play.scenes.live import live_scene
from athletics._play.scenes.moment import ALONG
from page.check.real_dice import RealDice
from tests.athletics.test_routes import route
from tests.page.scene.test_party_scenes import party
from tests.page.tab import Tab
from tests.seeds import seeds

OBSTACLES = {
    "sr3": [
        "sr3/climb?height=5&surface=easy",
        "sr3/climb?height=9&mode=down&drop=2",
        "sr3/jump?distance=3&drop=4",
        "sr3/run?span=40&pursuer=Dog&lead=3",
        "sr3/run?span=90&rolls=one",
        "sr3/swim?span=3&underwater=1",
        "sr3/breath?span=54",
        "sr3/carry?load=30&turns=5",
        "sr3/lift?weight=60",
        "sr3/escape",
        "sr3/rappel?height=50",
    ],
    "towers": [
        "towers/climb?span=30",
        "towers/swim?span=45",
        "towers/run?distance=900&stride=400",
        "towers/jump?drop=20",
    ],
}
PEOPLE = {
    "sr3": {"Cy": {"load": 20}, "Bob": {"passes": 2}, "Ann": {"strength": 14, "karma_pool": 5}},
    "towers": {"Cy": {"speed": 20}, "Bob": {"speed": 30}, "Ann": {"speed": 30, "rank": 2}},
}
MOVES = 60
# These lead out of the scene, or show something and change nothing.
NOT_MOVES = (
    "Copy",
    "Edit ",
    "Stop for now",
    "Abandon",
    "Finish",
    "Go to the",
    "Every roll",
    "Cancel",
)
QUICK_ENDS = ("Drop the load", "happens", "pulls them out", "Surface", "Breathe")
REWRITE_THE_PAST = ("undo_step", "redo", "act", "correct")


def all_scenes(tab):
    return [live_scene(tab.campaign, id) for id in tab.campaign.scenes.ids()]


def picture_of(tab):
    live = tab.scene
    rows = [(row.progress, row.saved.caught_by, row.carrier, row.who.values) for row in live.rows]
    return rows, summary.story(live), summary.clock(live)


def clocks(tab):
    campaign = tab.campaign
    routes = {id: run.time_taken(campaign, saved) for id, saved in campaign.routes.every().items()}
    return routes | {live.id: live.time for live in all_scenes(tab)}


def make_a_move(tab, rng, tried):
    """Taps a button, and goes on through whatever dialogs it opens. Returns the actions."""
    made = []
    while not made or (tab.model.dialog and len(made) < 6):
        fill_in(tab, rng)
        buttons = [pair for pair in tab.controls() if not pair[0].startswith(NOT_MOVES)]
        if made and len(buttons) > 1:
            buttons = [pair for pair in buttons if pair[0] != "Close"]
        _, action = min(buttons, key=lambda pair: (1 + tried[pair[1].name]) * rng.random())
        if not made and action.name.endswith("combat.end") and rng.random() < 0.7:
            continue  # Or no fight would last.
        if not made and rng.random() < 0.3 and not tab.text("roll").startswith("Finish"):
            action = tab.find(tab.text("roll"))
        tried[action.name] += 1
        made.append(action)
        if action.name.endswith("actions.answer"):
            correcting_equals_entering_afresh(tab, action, rng)
        tab.do(action)
    while tab.model.dialog:
        tab.tap("Close")
    if made[-1].name.endswith("open_form"):
        use_the_form(tab, rng)
    return made


def use_the_form(tab, rng):
    """Begins an activity in combat, or makes another check, and goes back to the list."""
    for name in {"height", "distance"} & tab.form.draft.form.fields.keys():
        tab.fill(name, rng.choice([2, 5, 50, 90]))
    for name in {"push", "underwater"} & tab.form.draft.form.fields.keys():
        tab.fill(name, rng.randrange(2))
    tab.roll().open("scene")


def a_pass_and_its_undo_change_nothing(tab):
    other = Tab(tab.storage.copy(), f"scene?{tab.scene.id}")
    if other.text("roll").startswith("Next ") and other.scene.in_combat:
        before = picture_of(other), other.scene.saved
        assert (picture_of(other.roll().tap("Undo the next")), other.scene.saved) == before


def fill_in(tab, rng):
    dialog = tab.model.dialog
    if isinstance(dialog, RealDice):
        tab.fill("faces", dialog.test.draw(rng).faces)
        return
    for name, field in dialog.form.fields.items() if dialog else ():
        if name in ("name", "why"):
            tab.fill(name, "Guard")
        elif isinstance(field, Choice) and (name.startswith(("who", "way")) or rng.random() < 0.05):
            tab.fill(name, rng.choice(list(field.options)))
        elif isinstance(field, Switch) and name == "pursuer" and "name" in dialog.values:
            tab.fill(name, rng.randrange(2))
        elif name in ("place", "height", "span", "amount"):
            tab.fill(name, rng.randrange(1, 4 if name == "place" else 12))


def correcting_equals_entering_afresh(tab, answer, rng):
    scene, who = answer.args[:2]
    corrected, afresh = (Tab(tab.storage.copy(), f"scene?{scene}") for _ in range(2))
    row = corrected.scene.everyone[who]
    if (
        row.half_entered
        or row.test.target == 2
        or not corrected.do(answer).scene.everyone[who].saved.last_roll
    ):
        return
    if corrected.scene.everyone[who].half_entered:
        return
    other = rng.choice(["0 successes", "1 success"])
    corrected.on_row(who, "More for", "Correct", other)
    assert picture_of(corrected) == picture_of(afresh.on_row(who, other))


def wounds_are_those_of_the_story(tab):
    told = Counter()
    for live in all_scenes(tab):
        for line in live.story:
            told.update({(line.row, track): boxes for track, boxes in line.harm.items()})
    for who in tab.campaign.party.members("sr3"):
        for track in ("stun", "physical"):
            assert who.values[track] == told[who.id, track]


def passengers_are_with_their_carriers(live):
    for rider in (row for row in live.rows if row.carried):
        assert rider.progress.covered == live.everyone[rider.carrier].progress.covered


def where_the_party_is(tab):
    routes = tab.campaign.routes.every().values()
    return next((saved.scenes.get(saved.at) for saved in routes), None)


def everyone_got_here(tab, before):
    """Whoever opens a new obstacle was past the last, was carried or sent on, or skipped it."""
    was = live_scene(tab.campaign, before)
    for id in tab.scene.saved.opening.rows.keys() & was.everyone.keys():
        row = was.everyone[id]
        skipped = was.saved.abandoned and row.progress.stage == "going" and not row.saved.caught_by
        sent = row.saved.sits_out or row.saved.onward == ALONG
        assert row.carrier or (not row.is_down and (row.is_past or sent or skipped)), row.saved


def the_cache_is_what_the_log_says(live):
    assert (
        events.unfolded(live.saved, events.every_event(live.campaign.log, live.saved))
        == live.saved.now
    )


def play_to_the_end(tab):
    for _ in range(400):
        if tab.model.view != "scene" or tab.scene.over:
            return
        if not (tab.scene.up or tab.scene.in_combat or tab.text("roll") == "Resume"):
            return
        if tab.scene.in_combat and not any(row.is_falling for row in tab.scene.rows):
            tab.tap("End combat")
        elif isinstance(tab.model.dialog, RealDice):
            tab.say(tab.model.dialog.test.draw(Random(1)).faces)
        elif quick := [name for name, _ in tab.controls() if name.endswith(QUICK_ENDS)]:
            tab.tap(quick[0])
        else:
            tab.roll()
    pytest.fail(f"It never ends: {tab.text('scene-view')}")


def play(seed, tried):
    rng = Random(seed)
    game = "towers" if seed % 4 == 3 else "sr3"
    tab, steps = party(game, **PEOPLE[game]), rng.sample(OBSTACLES[game], 4)
    if seed % 5 == 4:
        tab.open(f"{game}/climb").tap("Whole party", "Start")
    elif seed % 5 == 2:
        tab.open("party").tap("Start combat")
    else:
        tab.open(route(*steps)).tap("Play")
    for _ in range(MOVES):
        before, known, times = where_the_party_is(tab), set(tab.campaign.scenes.ids()), clocks(tab)
        left = {live.id: live.saved for live in all_scenes(tab) if live.saved.left}
        made = make_a_move(tab, rng, tried)
        if tab.model.view != "scene":
            return
        if not any(action.name.endswith(REWRITE_THE_PAST) for action in made):
            assert [id for id, time in clocks(tab).items() if time < times.get(id, 0)] == [], made
            assert left == {id: tab.campaign.scenes.get(id) for id in left}
            went_back = tab.scene.story and tab.scene.story[0].text == "The party goes back"
            if before and tab.scene.id not in known and not went_back:
                everyone_got_here(tab, before)
        wounds_are_those_of_the_story(tab)
        passengers_are_with_their_carriers(tab.scene)
        the_cache_is_what_the_log_says(tab.scene)
        if tab.scene.in_combat:
            a_pass_and_its_undo_change_nothing(tab)
        if rng.random() < 0.05:
            play_to_the_end(Tab(tab.storage.copy(), f"scene?{tab.scene.id}"))
    play_to_the_end(tab)


@pytest.mark.parametrize("seed", seeds([*range(5), 62266]))
def test_no_move_makes_a_scene_or_a_route_untrue(seed, monkeypatch):
    dice = Random(seed)
    monkeypatch.setattr(attempt, "SystemRandom", lambda: dice)
    play(seed, Counter())
