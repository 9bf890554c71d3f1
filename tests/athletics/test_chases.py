"""A chase's forecast, against plain enumeration if it is short and against play if it is long."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from athletics._core.check import Result
from athletics._core.forecast import chase, course
from athletics._core.forecast.course import State
from athletics._core.forecast.work import finish
from athletics._core.odds import endings
from athletics._core.scene import Progress
from athletics._games.sr3.dice import DiceTest
from athletics._play.routes.chances import FRESH, would_help
from tests.athletics.test_forecasts import approach, forecasts


def run(span, quickness, athletics, lead, more=""):
    dog = f"pursuer=Dog&pursuer_quickness={quickness}&pursuer_athletics={athletics}"
    return f"sr3/run?span={span}&{dog}&lead={lead}{more}"


def after(links, character):
    """The approach to the last of some obstacles."""
    arrivals = [FRESH, *(found.leaving for found in forecasts(links[:-1], character))][-1]
    return approach(links[-1], arrivals, **character)


def moves_of(scene, adjust=None):
    """Returns a function that gives each move that can follow a state, and its chance."""

    @cache
    def moves(progress, toll):
        now = scene.at(progress, scene.check_after(toll))
        if not (move := now.moves()[0]).check:
            made = [(now.wait(move.key), 1)]
        else:
            boosted = adjust and not progress.steps
            ends = endings(move.check, lambda test: (adjust(test) if boosted else test).spread())
            made = [(now.roll(move.key, Result(move.check, *end)), p) for end, p in ends]
        return [
            (each.progress, toll + sum((each.harm or {}).values()), now.is_clean(each), chance)
            for each, chance in made
        ]

    return moves


def enumerated(coming, adjust=None):
    """Makes every move of both sides. Returns how they get past, their time, and the toll."""
    scene, pursuer = coming.scene(), coming.pursuer()
    moves = moves_of(scene, adjust)
    start = pursuer.progress.covered
    strides = [(to.covered - start, p) for to, _, _, p in moves_of(pursuer)(pursuer.progress, 0)]
    going = {state: {start: chance} for state, chance in coming.at_its_start().items()}
    past, time, tolls = Counter(), 0, 0
    while going:
        before, going = going, {}
        for state, behind in before.items():
            for progress, toll, clean, share in moves(*state):
                total = share * sum(behind.values())
                if progress.over or not clean:
                    tolls += total * toll
                    if clean:
                        past[State(scene.at(progress, scene.check).leaving(), toll)] += total
                        time += total * progress.time
                    continue
                for place, chance in behind.items():
                    for stride, weight in [(0, 1)] if progress.time % scene.turn else strides:
                        if place + stride >= progress.covered:
                            tolls += chance * share * weight * toll
                        else:
                            places = going.setdefault((progress, toll), Counter())
                            places[place + stride] += chance * share * weight
    return past, time, tolls - sum(s.toll * p for s, p in coming.at_its_start().items())


WALL = "sr3/climb?height=2&surface=easy"
LADEN = {"load": 20, "athletics": 2, "body": 2, "stun": 3}
SHORT = {
    "close": ([run(70, 3, 3, 5)], {}),
    "far ahead": ([run(150, 2, 2, 7)], {"athletics": 2}),
    "a dwarf": ([run(31.5, 1, 2, 2.5)], {"metatype": "dwarf", "passes": 3, "athletics": 1}),
    "one roll": ([run(90, 4, 2, 9, "&rolls=one")], {"passes": 2}),
    "laden": ([run(60, 2, 2, 4)], LADEN),
    "only a collapse can stop them": ([run(40, 1, 1, 100)], {**LADEN, "stun": 6}),
    "after a laden climb": ([WALL, run(40, 3, 1, 5)], {**LADEN, "passes": 2}),
    "one roll after it": ([WALL, run(40, 3, 1, 5, "&rolls=one")], {**LADEN, "passes": 2}),
    "rested after it": ([WALL, run(40, 3, 1, 5, "&rested=1")], LADEN),
    "a long shot by the load": ([WALL, run(88, 1, 1, 5, "&modifier=1")], {**LADEN, "passes": 2}),
    "a long shot by the pursuer": (
        [WALL, run(70, 5, 2, 2, "&modifier=2")],
        {**LADEN, "passes": 2, "stun": 0},
    ),
}


@pytest.mark.parametrize("name", SHORT)
def test_a_short_chase_is_what_plain_enumeration_gives(name):
    coming = after(*SHORT[name])
    found, (past, time, toll) = coming.passage(), enumerated(coming)
    chance = sum(past.values())
    assert (0 < chance < 1e-7) == ("long shot" in name)
    assert found.chance == pytest.approx(chance, abs=1e-8)
    assert found.leaving == pytest.approx({s: p / chance for s, p in past.items()}, abs=1e-8)
    assert found.toll == pytest.approx(toll, abs=1e-3)
    assert found.time == pytest.approx(time / chance if chance > 0.01 else 0, rel=1e-3)
    assert found.rolls * float(coming.scene().time_a_roll) == pytest.approx(found.time)


def test_a_die_bought_for_the_first_roll_counts_once():
    def adjust(test):
        return DiceTest(test.name, (*test.pool, test.pool[0]), test.modifiers)

    coming = after([WALL, run(40, 3, 1, 5)], LADEN)
    chance = sum(enumerated(coming, adjust)[0].values())
    assert finish(coming.forecast(adjust)).chance == pytest.approx(chance, abs=1e-8)
    assert chance > coming.passage().chance + 0.01


def test_loaded_dice_give_what_fair_ones_do(monkeypatch):
    strong = {"load": 20, "athletics": 8, "body": 6, "passes": 2}
    coming = after(["sr3/climb?height=6", run(170, 4, 5, 30)], strong)
    fair = coming.passage()
    monkeypatch.setattr(chase, "_LONG_SHOT", 1)
    loaded = coming.passage()
    assert 0.01 < fair.chance == pytest.approx(loaded.chance, abs=1e-8)
    assert fair.leaving == pytest.approx(loaded.leaving, abs=1e-7)


def played(coming, dice):
    """Plays an unladen chase with the strides of the scene's own moves. True if they get away."""

    def strides(scene):
        moves = moves_of(scene)(Progress(), 0)
        return [float(to.covered) for to, *_ in moves], [chance for *_, chance in moves]

    scene, pursuer = coming.scene(), coming.pursuer()
    own, theirs = strides(scene), strides(pursuer)
    while True:
        place, behind = 0, float(pursuer.progress.covered)
        while behind < place < coming.step.goal["span"] or not place:
            place += sum(dice.choices(*own, k=scene.passes))
            behind += dice.choices(*theirs)[0]
        yield place >= coming.step.goal["span"]


def test_a_close_chase_of_1000_m_agrees_with_play():
    coming = approach(run(1000, 7, 10, 20), quickness=6, athletics=12, passes=4)
    chance, plays = coming.passage().chance, played(coming, Random(29))
    assert 0.2 < chance < 0.8
    assert sum(next(plays) for _ in range(4000)) / 4000 == pytest.approx(chance, abs=0.025)


def test_a_laden_chase_after_a_climb_is_answered_and_so_is_what_follows():
    runner = {"quickness": 6, "athletics": 6, "strength": 4, "body": 8, "load": 25, "passes": 3}
    links = "sr3/climb?height=12", run(180, 4, 3, 10), "sr3/jump?distance=3", "sr3/lift?rested=1"
    assert all(0 < found.chance <= 1 for found in forecasts(links, runner))


def test_a_chase_of_750_m_is_answered():
    found = approach(run(750, 4, 3, 10), quickness=6, athletics=8, passes=3).passage()
    assert 1 - 1e-6 < found.chance <= 1


def test_a_chance_that_rounds_away_is_not_called_impossible_or_certain():
    best = {"quickness": 3, "athletics": 12, "passes": 4}
    assert 0 < approach(run(1000, 14, 0, 5), **best).passage().chance < 1e-12
    assert approach(run(1000, 16, 0, 5), **best).passage().chance == 0
    assert 1 - 1e-6 < approach(run(1000, 3, 1, 100), **best).passage().chance < 1
    assert approach(run(1000, 2, 1, 1), **best).passage().chance == 1


def test_the_longest_of_shots_still_leads_on():
    runner = {"athletics": 30, "passes": 6, "body": 1, "load": 20, "stun": 8}
    found = after([run(5, 4, 5, 2), run(90, 8, 1, 40, "&modifier=20")], runner).passage()
    assert 0 < found.chance < 1e-100 and sum(found.leaving.values()) == pytest.approx(1)


def most_work_between_pauses(work, monkeypatch):
    stretches, spend = [0], course.Course.spend

    def counted(self, amount):
        stretches[-1] += amount
        spend(self, amount)

    monkeypatch.setattr(course.Course, "spend", counted)
    for _ in work:
        stretches.append(0)
    assert sum(stretches) > 1_000_000
    return max(stretches)


def test_a_chase_and_its_advice_can_be_paused_often(monkeypatch):
    runner = {"quickness": 6, "athletics": 8, "body": 6, "load": 20, "passes": 3}
    coming = after(["sr3/climb?height=6", run(250, 7, 6, 20)], runner)
    advice = would_help(coming, coming.passage(), points=1)
    assert most_work_between_pauses(advice, monkeypatch) < 100_000


def test_those_who_hold_one_pace_share_a_sum_however_tired_they_start(monkeypatch):
    runner = {"quickness": 4, "athletics": 8, "body": 8, "load": 16, "passes": 3}
    coming = after(["sr3/climb?height=12", run(300, 5, 8, 40, "&rolls=one")], runner)
    monkeypatch.setattr(course, "MOST_WORK", 4_000_000)
    assert 0.01 < coming.passage().chance < 0.99
