"""A scene for one."""

from fractions import Fraction

import pytest

from athletics import InputError
from athletics._core.attempt import Act
from athletics._core.scene import Progress
from athletics._core.units import AS_WRITTEN, MILE
from athletics._games import read_link
from athletics._play.scenes import moves, revising, roster, summary
from athletics._play.scenes.codec import scene_kind
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import live_scene
from athletics._play.scenes.moment import Setup
from tests.athletics.play.table import Table, typed


def goal_of(check, **goal):
    return {name: goal.get(name, f.default) for name, f in scene_kind(check.key).goals.items()}


class Playing:
    def __init__(self, link, goal=None, **character):
        self.table = Table(link.partition("/")[0], **character)
        check, hero = read_link(link, self.table.hero.stats), self.table.hero
        stats = {name: check.values[name] for name in hero.stats}
        rows = {hero.id: roster.row_for(check, stats, hero.stats)}
        saved = roster.outline(
            check.key,
            Setup(roster.shared_inputs(check.bare(), {}), goal_of(check, **goal or {})),
            rows,
        )
        self.id = roster.start(self.table, saved)

    live = property(lambda self: live_scene(self.table, self.id))
    row = property(lambda self: self.live.rows[0])
    saved = property(lambda self: self.live.saved)
    progress = property(lambda self: self.row.progress)

    def move(self, key):
        return moves.move_of(self.row, key)

    def go(self, script):
        """Moves with `;` between them. One that rolls is followed by its dice or cards."""
        for step in script.split(";"):
            key, _, given = step.strip().partition(" ")
            with (editor := SceneEditor(self.live)).changing("a step"):
                if check := self.move(key).check:
                    moves.roll(editor, self.row, key, typed(check, given))
                else:
                    moves.make(editor, self.row, key)
        return self

    def logged(self):
        return self.live.open_result(self.row.saved.last_roll)

    def spend(self, logged, use, test):
        attempt = logged.attempt.do(Act(use, test))
        revising.revise(self.table, logged, attempt, "Karma", corrected=False)

    def undo_step(self):
        self.table.undo()

    @property
    def told(self):
        live = self.live
        return self.progress.stage, summary.last_step(live, self.row), summary.clock(live)


# The link, the moves, then how it ends: the stage, the last words and the clock.
ENDINGS = [
    ("sr3/climb", "climb hits=3; climb hits=0; climb hits=3", "good", "At the top", "Turn 3 · 9 s"),
    ("sr3/climb?mode=down", "climb hits=2", "good", "At the bottom", "Turn 1 · 3 s"),
    (
        "sr3/climb?mode=assisted",
        "climb hits=3; climb hits=2",
        "good",
        "top",
        "6 min · 2 rolls made",
    ),
    ("sr3/climb", "climb ones", "bad", "too low to be hurt", "Turn 1 · 3 s"),
    ("sr3/climb", "climb hits=3; climb ones; fall 2 2 2 / 2 2 2", "bad", "Fell 3 m", "6 s"),
    ("sr3/run", "push hits=3; steady; skip", "good", "All the way there", "Turn 5 · 15 s"),
    ("sr3/swim?fins=1", "push hits=1; skip", "good", "Across", "Turn 7 · 21 s"),
    ("sr3/breath", "breath hits=1; next; surface", "good", "Breathing again", "Turn 1 · 3 s"),
    (
        "sr3/breath?underwater=0",
        "breath hits=1; skip_breath",
        "bad",
        "Has to breathe",
        "Turn 16 · 48 s",
    ),
    ("sr3/escape", "try hits=0; try hits=2", "good", "Free after 30 min", "30 min · 2 tries made"),
    ("sr3/escape", "try ones; quit", "bad", "Gives up", "20 min · 1 try made"),
    ("towers/climb?speed=40", "climb K; climb 9; climb K", "good", "At the top", "Round 3"),
    ("towers/climb?speed=40", "climb K; climb 2", "bad", "Falls 20 ft", "Round 2"),
    ("towers/swim?speed=60", "swim K; swim 2; surface K; swim K", "good", "Across", "Round 4"),
    ("towers/swim?speed=60", "swim 2; rescued; swim K; swim K", "good", "Across", "Round 4"),
    ("towers/swim?speed=60", "swim 2; surface 6", "bad", "the GM decides", "Round 2"),
    ("towers/run?distance=1.5mi", "leg Q; leg K", "good", "there", "Flip 2 · 1 rest"),
    ("towers/run?distance=1.5mi", "leg 2", "bad", "Exhausted", "Flip 1"),
]


@pytest.mark.parametrize(("link", "script", "end", "words", "time"), ENDINGS)
def test_a_scene_plays_to_its_end_and_logs_every_step(link, script, end, words, time):
    scene = Playing(link).go(script)
    stage, text, clock = scene.told
    assert stage == end
    assert words in text
    assert clock.endswith(time)
    assert [entry.in_scene for entry in scene.table.entries] == [True] * len(script.split(";"))
    with pytest.raises(InputError, match="moved on"):
        scene.go(script)


@pytest.mark.parametrize(("link", "script"), [ending[:2] for ending in ENDINGS])
def test_a_scene_can_be_undone_back_to_its_start(link, script):
    scene = Playing(link)
    start = scene.saved, scene.table.hero
    scene.go(script)
    for _ in script.split(";"):
        scene.undo_step()
    assert (scene.saved, scene.table.hero) == start
    for _ in script.split(";"):
        scene.table.redo()
    assert scene.progress.over


@pytest.mark.parametrize(("mode", "fallen", "boxes"), [("up", 1, 1), ("down", 16, 6)])
def test_a_climber_falls_from_where_they_are_and_takes_the_damage(mode, fallen, boxes):
    scene = Playing(f"sr3/climb?height=20&mode={mode}").go("climb hits=1; climb ones")
    assert scene.move("fall").check.distance == fallen
    assert scene.go("fall 2 2 2 / 2 1 1").table.wounds == (0, boxes)


def test_a_towers_climber_going_down_falls_the_rest_of_the_way():
    scene = Playing("towers/climb?speed=20", {"down": True}).go("climb K; climb 2")
    assert scene.told[:2] == ("bad", "Falls 30 ft")


def test_karma_changes_only_the_latest_step():
    scene = Playing("sr3/climb", karma_pool=2).go("climb hits=3; climb ones")
    averted = scene.logged()
    scene.spend(averted, "avert", "Athletics test")
    assert (scene.progress.stage, scene.progress.covered, scene.table.karma) == ("going", 3, (1, 2))
    scene.go("climb hits=1")
    with pytest.raises(InputError, match="moved on"):
        scene.spend(averted, "avert", "Athletics test")


def test_karma_on_the_fall_replaces_its_damage():
    scene = Playing("sr3/climb").go("climb hits=2; climb ones; fall 1 1 1 / 2 1 1")
    assert scene.table.wounds == (0, 1)
    scene.spend(scene.logged(), "buy", "Damage resistance")
    assert (scene.table.wounds, scene.told[1]) == ((0, 0), "Fell 2 m. Lands unhurt")


def test_each_step_takes_the_character_as_they_are_now():
    scene = Playing("sr3/escape")
    scene.table.edit(stun=3)
    assert scene.move("try").check.test.target == 6
    scene.table.edit(stun=10)
    with pytest.raises(InputError, match="Unconscious"):
        scene.move("try")
    assert scene.go("quit").progress.over


@pytest.mark.parametrize("script", ["skip; skip", ";".join(["turn"] * 8)])
def test_a_carrier_collapses_in_the_turn_that_the_check_says(script):
    scene = Playing("sr3/carry", load=Fraction(40), stun=2).go(script)
    assert scene.told == ("bad", "Collapses under the load", "Combat Turn 8 · 24 s")
    assert scene.table.wounds == (10, 0)


def test_dropping_the_load_ends_the_carry_and_undo_picks_it_up():
    scene = Playing("sr3/carry", load=Fraction(40)).go("skip; turn; drop")
    assert (scene.progress.stage, scene.table.numbers("stun", "load")) == ("good", (4, 0))
    scene.undo_step()
    assert (scene.progress.stage, scene.table.numbers("stun", "load")) == ("going", (4, 40))


@pytest.mark.parametrize(
    ("to_black_out", "to_die"), [(["skip_breath"],) * 2, (["next"] * 9, ["next"] * 14)]
)
def test_drowning_keeps_the_times_that_the_check_gives(to_black_out, to_die):
    scene = Playing("sr3/breath", passes=2, stun=1).go("breath hits=2")
    facts = scene.logged().result.facts
    scene.go("skip_breath")
    assert scene.progress.time == facts["limit_seconds"] == 51
    scene.go(";".join(to_black_out))
    assert scene.progress.time == facts["unconscious_seconds"] == 66
    assert (scene.told[1], scene.table.wounds) == ("Blacks out", (10, 0))
    scene.go(";".join(to_die))
    assert scene.progress.time == facts["death_seconds"] == 87
    assert (scene.told[:2], scene.table.wounds) == (("bad", "Drowned"), (10, 14))


LADEN = {"load": Fraction(30)}


@pytest.mark.parametrize("script", ["skip", ";".join(["steady"] * 12), "push hits=2; skip"])
def test_a_load_tires_a_runner_until_they_collapse_in_the_turn_that_carry_says(script):
    scene = Playing("sr3/run", {"span": 200}, **LADEN).go(script)
    assert scene.told == ("bad", "Collapses under the load", "Combat Turn 12 · 36 s")
    assert scene.table.wounds == (10, 0)


def test_fatigue_counts_turns_and_not_phases_and_can_be_switched_off():
    quick = Playing("sr3/run", {"span": 200}, passes=2, **LADEN)
    assert [quick.go("steady").table.wounds[0] for _ in range(8)] == [0] * 5 + [1, 1, 2]
    fresh = Playing("sr3/run", {"span": 200, "fatigue": False}, **LADEN).go("skip")
    assert (fresh.told[2], fresh.table.wounds) == ("Combat Turn 23 · 69 s", (0, 0))


@pytest.mark.parametrize(
    ("link", "script"), [("sr3/climb?mode=assisted", "climb hits=1"), ("sr3/escape", "try hits=0")]
)
def test_three_minute_steps_and_escapes_do_not_tire(link, script):
    assert Playing(link, **LADEN).go(f"{script}; {script}").table.wounds == (0, 0)


@pytest.mark.parametrize(("link", "step"), [("sr3/swim", "steady"), ("sr3/carry", "turn")])
def test_a_heavier_load_adds_the_difference_and_one_put_down_ends_the_count(link, step):
    scene, stun = Playing(link, {"span": 100}, **LADEN), []
    for load in (30, 30, 30, 40, 30, 0, 30, 30, 30):
        scene.table.edit(load=Fraction(load))
        stun.append(scene.go(step).table.wounds[0])
    assert stun == [0, 0, 1, 4, 5, 5, 5, 5, 6]


def test_a_collapse_is_a_fall_on_a_wall_and_the_gms_to_decide_in_water():
    wall = Playing("sr3/climb?height=20", body=1, stun=9, **LADEN).go("climb hits=2")
    assert wall.told[:2] == ("falling", "Collapses under the load. Falls from 2 m")
    water = Playing("sr3/swim", **LADEN).go("skip")
    assert water.told == ("bad", "Collapses in the water: the GM decides", "Combat Turn 12 · 36 s")


def test_someone_who_collapses_under_water_keeps_the_breath_that_they_had_left():
    scene = Playing("sr3/breath", **LADEN).go("breath hits=1; skip_breath")
    assert scene.told == ("going", "Blacks out", "Combat Turn 12 · 36 s")
    assert scene.go("skip_breath; next").table.wounds == (10, 1) and scene.progress.time == 51


def test_karma_on_a_tiring_step_does_not_tire_twice():
    scene = Playing("sr3/run", body=1, **LADEN).go("push 5 1 1")
    scene.spend(scene.logged(), "buy", "Athletics test")
    assert (scene.progress.covered, scene.table.wounds) == (15, (1, 0))


def test_a_stride_sets_how_far_a_success_carries_and_needs_no_speed():
    scene = Playing("towers/swim", {"span": 300, "stride": 100}).go("swim K; swim K")
    assert scene.told[1] == "Swims 100 ft this round"
    assert scene.go("swim K").told[:2] == ("good", "Across")


@pytest.mark.parametrize(
    ("distance", "label"),
    [("100", "0 m of 100 m"), ("5km", "0 m of 5000 m"), ("3mi", "0 mi of 3 mi")],
)
def test_a_run_is_told_in_a_unit_that_fits_it(distance, label):
    assert scene_of(f"towers/run?distance={distance}").gauge().label == label


def test_hours_and_miles_behind_cost_cards():
    swim = Playing("towers/swim?speed=20", rank=3).go("hour; hour").move("swim").check.test
    run = (
        Playing("towers/run?distance=3mi", {"stride": MILE.size}, rank=2)
        .go("leg K 2; leg K 2")
        .move("leg")
        .check.test
    )
    assert (str(swim), str(run)) == ("2 cards against DTN 9", "1 card against DTN 15")


def scene_of(link, progress=None, **goal):
    check = read_link(link)
    return scene_kind(check.key)(check, goal_of(check, **goal), progress or Progress(), AS_WRITTEN)
