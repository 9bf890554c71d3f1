"""A scene's record: what is kept, and what is refused as damaged."""

from fractions import Fraction

import pytest

from athletics import InputError
from athletics._core.scene import Progress
from athletics._play.scenes import codec, combat, gm_actions, roster
from athletics._play.scenes.events import every_event, unfolded
from athletics._play.scenes.moment import StoryLine
from athletics._play.scenes.saved import SCENE, NextRoll
from athletics._play.storage.records import Record
from tests.athletics.play.group import Group

TOO_FAR = r"^A scene has got further than it can\.$"


def read(clock="0", **progress):
    return codec.read_moment(
        "sr3/run", Record({"clock": clock, "rows": {"ann": {"progress": progress}}})
    )


def test_a_scene_with_no_rows_is_refused():
    with pytest.raises(InputError, match=r"^A scene has no one in it\.$"):
        codec.read_moment("sr3/run", Record({}))


@pytest.mark.parametrize("name", ["clock", "time", "fall"])
def test_a_time_or_a_fall_is_from_0_to_below_a_trillion(name):
    assert read(**{name: str(10**12 - 1)})
    for number in (-1, 10**12):
        with pytest.raises(InputError, match=TOO_FAR):
            read(**{name: str(number)})


def test_only_a_place_and_a_score_can_be_below_0():
    progress = read(covered="-3", score="-2").rows["ann"].progress
    assert progress == Progress(covered=Fraction(-3), score=Fraction(-2))
    with pytest.raises(InputError, match=TOO_FAR):
        read(covered=str(-(10**12)))


def test_an_unknown_stage_is_refused_and_an_empty_one_is_going():
    assert read(stage="").rows["ann"].progress.stage == "going"
    with pytest.raises(InputError):
        read(stage="flying")


def test_a_story_is_read_in_the_order_of_its_numbers():
    story = tuple(StoryLine("ann", f"Line {n}") for n in range(12))
    assert codec.read_story(Record(dict(sorted(codec.write_story(story).items())))) == story


@pytest.fixture
def fight():
    group = Group("sr3/run", {"span": Fraction(90)}, Ann={}, Bob={}).chased_by("Cop", 3)
    group.roll(Ann=0, Bob=3, Cop=1).on("Ann", gm_actions.let_go_on).do(combat.start)
    group.on("Bob", gm_actions.hurt, {"stun": 1}).on("Bob", roster.bring, {"passes": 2})
    return group.begin("Bob", "sr3/escape").roll(Bob=1).begin("Ann", "sr3/breath").next_pass()


def test_every_field_of_a_scene_is_read_back_as_it_was_saved(fight):
    saved = fight.live.saved
    saved = saved._replace(
        now=saved.now._replace(setup=saved.now.setup._replace(title="Yard", prepared="sr3/run")),
        ended=True,
        next_rolls={"Ann": NextRoll({"Athletics test": 1}, (("3 dice", "hits=1"),))},
        earlier=(StoryLine("Ann", "Slips", minor=True),),
        abandoned=True,
        left=True,
        revisit=True,
        taken_back=("e1",),
        route="r1",
        route_name="Heist",
        opened=7,
    )
    fight.table.store.put(SCENE.key("copy"), SCENE.text(saved))
    assert fight.table.scenes.get("copy") == saved


def test_the_logged_events_lead_to_the_saved_scene(fight):
    saved = fight.live.saved
    assert unfolded(saved, every_event(fight.table.log, saved)) == saved.now
