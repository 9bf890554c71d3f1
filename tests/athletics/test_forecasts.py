"""The forecast is the play: shortcuts against plain enumeration, and routes against play."""

from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from athletics._core import attempt
from athletics._core.check import Result
from athletics._core.forecast import steady
from athletics._core.forecast.passage import passage, within
from athletics._core.forecast.work import finish
from athletics._core.odds import endings
from athletics._core.scene import BAD_END, FALLING, GOOD_END, Move, MoveResult, Progress, Scene
from athletics._core.units import AS_WRITTEN
from athletics._games import GAMES, read_link
from athletics._play.routes import editing, playing
from athletics._play.routes.chances import FRESH, Approach, facing, would_help
from athletics._play.routes.route import Route, read_step
from athletics._play.scenes import moves
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import live_scene
from tests.athletics.play.table import Table

_UNSEEN = 1e-11


def approach(link, arrivals=FRESH, **character):
    return Approach(read_step(link), character, arrivals, AS_WRITTEN)


def forecasts(links, character):
    arrivals = FRESH
    for link in links:
        coming = approach(link, arrivals, **character)
        yield (found := coming.passage())
        arrivals = coming.after(found)


def enumerated(scene):
    """Makes every move with every result, and takes no shortcut. Yields each way of ending."""
    going = {(scene.progress, 0, True): 1.0}
    while sum(going.values()) > _UNSEEN:
        after = Counter()
        for (progress, toll, clean), chance in going.items():
            now = scene.at(progress, scene.check_after(toll))
            if now.blocked(move := now.moves()[0]):
                yield None, toll, chance
                continue
            for ending, share in endings(move.check) if move.check else [(None, 1)]:
                made = (
                    now.roll(move.key, Result(move.check, *ending))
                    if ending
                    else now.wait(move.key)
                )
                hurt = toll + sum((made.harm or {}).values())
                still_clean, stage = clean and now.is_clean(made), made.progress.stage
                awake = scene.at(made.progress, scene.check_after(hurt)).is_conscious
                if stage == FALLING or made.progress.over or not awake:
                    yield made.progress if still_clean else None, hurt, chance * share
                else:
                    after[made.progress._replace(score=0), hurt, still_clean] += chance * share
        going = after


SHORTCUTS = [
    ("sr3/climb?height=3&surface=easy", {"athletics": 2}),
    ("sr3/climb?height=5&mode=assisted", {"load": 20, "failed_climb": "base_rate"}),
    ("sr3/climb?height=4&surface=easy", {"load": 20, "passes": 2, "stun": 1}),
    ("sr3/climb?height=1.5&surface=broken", {"load": 40, "athletics": 0, "body": 2}),
    ("sr3/run?span=100", {"load": 20}),
    ("sr3/run?span=70&modifier=1", {"load": 20, "athletics": 0, "passes": 2}),
    ("sr3/run?span=100&rolls=one", {"load": 20}),
    ("sr3/swim?span=17&underwater=1", {"quickness": 4, "athletics": 2}),
    ("sr3/swim?span=9&underwater=1&rolls=one", {"load": 20, "body": 9}),
    ("sr3/breath?span=50", {"load": 20, "body": 9}),
    ("sr3/carry?load=30&turns=6", {}),
    ("sr3/escape", {"athletics": 2}),
    ("towers/climb?span=25&stride=10&tools=2", {}),
    ("towers/swim?span=50&stride=20&water=river", {"rank": 2, "aspect": 5}),
    ("towers/run?distance=3.1mi&stride=700", {"rank": 3, "aspect": 5}),
]
NEEDS = {
    "sr3/fall": "distance=2",
    "sr3/breath": "span=50",
    "sr3/carry": "turns=2",
    "towers/climb": "span=30",
    "towers/swim": "span=30",
}
# Each scene at its usual inputs too, so that a new one is tested without being listed.
USUAL = [
    (f"{skill}?{NEEDS.get(skill, '')}", {"speed": 30, "aspect": 9} if key == "towers" else {})
    for key, game in GAMES.items()
    for skill in game.scenes
    if skill != game.idle.key
]


@pytest.mark.parametrize(("link", "character"), SHORTCUTS + USUAL)
def test_each_shortcut_gives_what_plain_enumeration_does(link, character):
    coming = approach(link, **character)
    found, ends = coming.passage(), list(enumerated(coming.scene()))
    past = [(progress, toll, chance) for progress, toll, chance in ends if progress]
    assert found.chance == pytest.approx(sum(chance for *_, chance in past), abs=1e-9)
    toll = sum(toll * chance for _, toll, chance in ends) if coming.scene().check.lasts else 0
    assert found.toll == pytest.approx(toll, abs=1e-8)  # A fall's wound is no toll.
    time = sum(progress.time * chance for progress, _, chance in past) / found.chance
    assert found.time == pytest.approx(time, rel=0.2)
    leaving = Counter()
    for progress, toll, chance in past:
        scene = coming.scene()
        leaving[scene.at(progress, scene.check).leaving(), toll] += chance / found.chance
    assert dict(found.leaving) == pytest.approx(dict(leaving), abs=1e-8)


class Ordeal(Scene):
    """Three tests, one after another. It ends on the time spent, and only all ones stops it."""

    def moves(self):
        return [Move("endure", "Endure", self.check)]

    def roll(self, move, result):
        progress = self.progress.after(1, steps=0)
        if result.outcome == "disaster":
            return MoveResult(progress._replace(stage=BAD_END), "")
        return MoveResult(
            progress._replace(stage=GOOD_END) if progress.spent == 3 else progress, ""
        )


def test_a_scene_that_ends_on_the_time_spent_is_forecast_as_it_plays():
    scene = Ordeal(read_link("sr3/escape?athletics=1"), {}, Progress(), AS_WRITTEN)
    assert passage(scene).chance == pytest.approx((5 / 6) ** 3)


def test_a_climbs_first_20_rolls_count_its_fatigue():
    scene = facing(read_step("sr3/climb?height=6&surface=easy"), {"load": 20}, AS_WRITTEN)
    past = [(progress.steps, chance) for progress, _, chance in enumerated(scene) if progress]
    sums = [sum(chance for steps, chance in past if steps <= n) for n in range(1, 21)]
    assert within(scene, 20) == pytest.approx(sums, abs=1e-9)


def test_a_very_long_climb_has_the_chance_of_summing_every_meter(monkeypatch):
    coming = approach("sr3/climb?height=3000&surface=easy", athletics=5)
    quick = coming.passage()
    monkeypatch.setattr(steady, "_steady", lambda *_: False)
    assert quick.chance == pytest.approx(coming.passage().chance, rel=1e-6)
    assert 0.1 < quick.chance < 0.9


def test_a_chance_is_0_or_1_only_when_nothing_else_can_happen():
    slow, quick = (f"sr3/run?span=40&pursuer=Dog&pursuer_quickness={n}" for n in (1, 50))
    assert approach(slow, quickness=5).passage().chance == 1
    assert approach(quick).passage().chance == 0
    assert 0.999 < approach("sr3/climb?height=1", athletics=30, load=20).passage().chance < 1


def test_a_pursuer_who_draws_level_has_caught_them():
    # Two alike, with three dice each: it takes more successes in the first turn.
    level = approach("sr3/run?span=19&pursuer=Dog&pursuer_quickness=3&lead=0")
    assert level.passage().chance == pytest.approx(11 / 32)


def test_the_unconscious_get_past_nothing():
    assert approach("sr3/fall?distance=2", stun=10).passage().chance == 0


def test_a_long_swim_under_water_is_worked_out():
    quick = {"quickness": 6, "passes": 4, "athletics": 10}
    assert 0 < approach("sr3/swim?span=40&underwater=1", **quick).passage().chance < 1
    assert approach("sr3/swim?span=10000&underwater=1", **quick).passage().chance == 0


def test_an_obstacle_with_no_chance_to_give_keeps_the_miles_before_it():
    links = "towers/run?miles_run=8", "towers/climb?span=10", "towers/run?distance=1600"
    without, with_speed = ([*forecasts(links, stats)][2] for stats in ({}, {"speed": 30}))
    assert without.chance == with_speed.chance < 0.01


def advice(*links, **character):
    coming = approach(links[0], **character)
    for link in links[1:]:
        coming = approach(link, coming.after(coming.passage()), **character)
    return [better.label for better in finish(would_help(coming, coming.passage(), points=1))]


def test_what_would_help_knows_of_the_load_a_rest_and_a_karma_die():
    assert advice("sr3/run?span=70", "sr3/climb?height=3", load=20, athletics=5)[:3] == [
        "Use climbing gear",
        "Drop the load",
        "Rest first",
    ]
    assert advice("sr3/breath?span=45", load=20) == ["Drop the load"]
    assert advice("sr3/jump?distance=3", stun=3) == ["Spend 1 Karma for one more die"]


OBSTACLES = [
    "sr3/climb?surface=easy&height=3",
    "sr3/climb?surface=easy&height=8&mode=down",
    "sr3/run?span=30",
    "sr3/run?span=45&pursuer=Dog&lead=4",
    "sr3/run?span=45&pursuer=Dog&lead=2&rolls=one&extra_dice=1",
    "sr3/run?span=60&rolls=one",
    "sr3/swim?span=4&fins=1",
    "sr3/swim?span=16&underwater=1&rolls=one",
    "sr3/jump?distance=3&drop=4",
    "sr3/carry?load=15&turns=4",
    "sr3/breath?span=9",
    "sr3/other?target=5",
]
RUNNERS = st.fixed_dictionaries(
    {
        "body": st.integers(2, 6),
        "quickness": st.integers(3, 5),
        "athletics": st.integers(2, 5),
        "passes": st.integers(1, 3),
        "load": st.sampled_from([20, 20, 25, 0]),
    }
)
STEPS = st.builds(str.__add__, st.sampled_from(OBSTACLES), st.sampled_from(["", "", "&rested=1"]))
PLAYS = 60


def obstacles_passed(links, character):
    """Plays a route with the real scenes, and counts the obstacles up to the first mishap."""
    table = Table(**character)
    id = editing.add(table, Route("Job", "sr3", tuple(map(read_step, links))))
    for passed, step in enumerate(table.routes.get(id).steps):
        scene = playing.go_to(table, id, table.routes.get(id), step, [table.hero])
        with (editor := SceneEditor(live_scene(table, scene))).changing("it all"):
            while editor.live.up and not editor.live.rows[0].is_falling:
                moves.round_of(editor)

        hero, causes = editor.live.rows[0], {line.cause for line in editor.live.story}
        if not hero.is_past or hero.is_down or "drowning" in " ".join(causes):
            return passed
    return len(links)


@seed(19)
@settings(
    max_examples=6,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(links=st.lists(STEPS, min_size=3, max_size=3), character=RUNNERS)
def test_each_steps_chance_agrees_with_playing_the_route(monkeypatch, links, character):
    dice = Random(1)
    monkeypatch.setattr(attempt, "SystemRandom", lambda: dice)
    passed = [obstacles_passed(links, character) for _ in range(PLAYS)]
    for n, found in enumerate(forecasts(links, character)):
        came, got_past = sum(p >= n for p in passed), sum(p > n for p in passed)
        spread = (came * found.chance * (1 - found.chance)) ** 0.5
        assert abs(got_past - came * found.chance) <= 3.5 * spread + (0 < found.chance < 1)
