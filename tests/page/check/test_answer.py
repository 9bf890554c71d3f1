"""The rule's answer comes first."""

import pytest

from page.check import actions
from tests.page.scene.test_party_scenes import party, start
from tests.page.tab import Tab


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        (
            "sr3/climb?surface=flat&height=3&slippery=1&stun=1",
            "TN 13 = 8 Flat surface + 2 Height + 2 Wet or slippery + 1 Stun wounds",
        ),
        ("sr3/climb?mode=assisted", "TN 2 = 5 Broken surface + 4 Height − 10 Climbing gear + 3"),
        ("sr3/fall?impact_armor=2", "5S, 4S after armor Athletics test: TN 10 = 10 Meters fallen"),
        ("sr3/escape?restraint=handcuffs", "30 minutes"),
        ("sr3/rappel?height=44", "3 Simple Actions, +4 TN on the rope"),
        ("sr3/carry?load=60", "1/4 speed, no running. 6 Stun in turn 3, collapse in turn 7"),
        ("sr3/jump?distance=9", "Too far: the limit is 3 m."),
        ("sr3/lift", "Lifts 50 kg Anything up to 75 kg needs no test."),
        ("towers/climb?aspect=6", "Needs a 6 or better = DTN 12 Steep hill (Average) − 6 Aspect"),
        ("towers/climb?aspect=1", "Needs a jack or better"),
        ("towers/climb?aspect=0&dtn=14", "Needs an ace = DTN 14"),
        ("towers/climb?aspect=20", "Any card will do"),
        ("towers/climb?surface=cliff", "No card is enough"),
    ],
)
def test_a_form_says_what_its_rule_gives_and_why_before_any_roll(link, answer):
    assert answer in Tab(link=link).text("answer")


def test_a_row_has_the_short_form():
    assert "vs TN 10 · 5S, 4S after armor" in start(
        party(Ann={"impact_armor": 2}), "sr3/fall"
    ).row_text("Ann")
    assert "needs a 10 or better" in start(party("towers", Ann={}), "towers/jump").row_text("Ann")


def test_the_gm_nudges_the_target_either_way_and_even_back_from_a_bar():
    tab = Tab(link="sr3/climb?athletics=0&height=3").tap("Harder")
    assert "Too hard" in tab.text("answer") and "modifier=1" in tab.address
    assert "TN 10" in tab.tap("Easier", "Easier").text("answer")
    assert "Needs a jack" in Tab(link="towers/climb").tap("Harder").text("answer")


def test_no_surface_looks_chosen_while_a_base_tn_is_set_and_choosing_one_clears_it():
    tab = Tab(link="sr3/climb").fill("target", 7)
    assert (tab.shown("surface"), "7 Base TN" in tab.text("answer")) == ("", True)
    assert "Surface" not in tab.roll().entries[-1].account.situation
    assert (tab.fill("surface", "flat").shown("target"), tab.shown("surface")) == ("", "flat")


def test_the_chart_is_folded_until_asked_for_and_stays_as_it_was_left():
    tab = Tab(link="sr3/climb")
    assert "<figure" not in tab.regions["odds"]
    assert "<figure" in tab.do(actions.show_chart(True)).pick("sr3/run").reload().regions["odds"]
    assert "<figure" not in tab.do(actions.show_chart(False)).regions["odds"]


def due(tab):
    return tab.text(f"{tab.form.draft.form.id}-due")


def test_damage_that_is_not_applied_shows_on_every_form_until_it_is_applied_or_dismissed():
    tab = Tab().add("Bob").add("Ann").open("sr3/fall").enter("0 / 0")
    assert due(tab) == ""  # The result has its own button.
    assert "6 Physical from Ann's fall is not applied" in due(tab.pick("sr3/climb").reload())
    assert due(tab.tap("Apply 6")) == "" and tab.numbers("Ann") == {"physical": 6}
    assert "6 Physical" in due(tab.tap("Undo"))
    assert due(tab.tap("Dismiss").reload()) == "" and tab.numbers("Ann") == {}


def test_a_running_total_waits_once_and_damage_from_a_correction_waits_too():
    tab = Tab().add("Ann").open("sr3/carry?load=40&turns=3").roll().fill("turns", 5).roll()
    assert due(tab.pick("sr3/run")).count("not applied") == 1 and "5 Stun" in due(tab)
    tab.tap("Dismiss").open("sr3/fall?distance=2").enter("1 / 3")
    assert "1 Physical" in due(tab.tap("Correct").say("1 / 1").pick("sr3/run"))


def test_a_specialization_shows_only_once_they_have_it():
    assert "Climbing" not in Tab(link="sr3/climb").text("sr3-climb-strip")
    assert "Climbing 5" in Tab(link="sr3/climb?climbing=5").text("sr3-climb-strip")
    assert "Specialties" not in Tab(link="towers/swim").text("towers-swim-strip")
    assert "Specialties" in Tab(link="towers/swim?specialties=swimming").text("towers-swim-strip")


@pytest.mark.parametrize(
    ("link", "answer"),
    [
        ("sr3/jump?modifier=2&stun=3", "The highest die − 2 Stun wounds − 2 GM's modifier"),
        ("sr3/jump?modifier=-1", "The highest die + 1 GM's modifier"),
        ("sr3/fall?athletics=0", "Damage resistance: TN 5 = 5 Power of the fall"),
        ("sr3/climb?mode=down", "4 m for a success, +1 m for each more"),
        ("sr3/climb?mode=down&failed_climb=base_rate", "3 m each phase, +1 m a success"),
        ("towers/climb?rank=0&aspect=6", "Needs a 6 or better on every card"),
        ("towers/contest?rival_rank=0", "The rival has 2 cards, lowest kept"),
    ],
)
def test_the_answer_says_what_the_roll_will_do(link, answer):
    assert answer in Tab(link=link).text("answer")


@pytest.mark.parametrize("skill", ["run", "swim", "breath"])
def test_a_test_that_is_skipped_promises_nothing_for_successes(skill):
    assert "success" not in Tab(link=f"sr3/{skill}?athletics=0&modifier=6").text("answer")


@pytest.mark.parametrize(
    ("link", "offered"),
    [
        ("sr3/fall?athletics=0", False),
        ("sr3/fall?stun=10", False),
        ("sr3/lift?weight=1", False),
        ("sr3/jump?distance=30", False),
        ("sr3/fall?athletics=0&distance=8", True),
        ("sr3/run?athletics=0&modifier=9", True),
    ],
)
def test_nudges_are_offered_only_where_they_move_the_test_or_can_be_taken_back(link, offered):
    assert ("Harder by 1" in Tab(link=link).regions["answer"]) is offered


def test_a_running_total_that_is_brought_down_to_nothing_no_longer_waits():
    tab = Tab().add("Ann").open("sr3/carry?load=40&turns=5").roll().fill("turns", 1).roll()
    assert due(tab.pick("sr3/run")) == ""


def test_undoing_the_latest_of_a_running_total_brings_back_the_one_before():
    tab = Tab().add("Ann").open("sr3/carry?load=40&turns=4").roll().fill("turns", 5).roll()
    assert "4 Stun" in due(tab.tap("Undo").pick("sr3/run"))


def test_damage_waits_however_many_checks_come_after_it():
    tab = Tab().add("Ann").open("sr3/fall").enter("0 / 0").open("sr3/carry?load=1")
    for _ in range(12):
        tab.roll()
    assert "6 Physical" in due(tab.pick("sr3/run"))


@pytest.mark.parametrize("view", ["party", "routes"])
def test_damage_that_is_not_applied_shows_above_the_partys_wounds_and_chances(view):
    tab = Tab().add("Ann").open("sr3/fall?distance=10").enter("hits=0 / 1 1 1").open(view)
    assert "6 Physical from Ann's fall is not applied" in tab.text("notices")
    assert tab.tap("Apply").text("notices") == ""
    assert tab.numbers("Ann") == {"physical": 6} and tab.address == view
