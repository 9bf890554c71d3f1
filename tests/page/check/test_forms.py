"""What is typed into a form gives the right number, or a question."""

from fractions import Fraction

import pytest

from athletics._core.units import FOOT, METER, MILE
from athletics._games import SKILLS
from page.app.amounts import step_in
from page.check.draft import form_id
from page.shell.layout import shell
from tests.page.tab import Tab


def mistakes(tab):
    return tab.forms[form_id(tab.model.skill)].mistakes


def test_a_bad_setting_leaves_the_good_one():
    tab = Tab(link="settings")
    tab.set("large_margin", "2", "towers", typing=True).set("large_margin", "25", "towers", True)
    assert "from 1 to 20" in tab.forms["house-towers"].mistakes["large_margin"]
    assert tab.reload().campaign.preferences.house_rules("towers")["large_margin"] == 5


def test_bad_input_is_kept_and_explained_and_outdates_the_result():
    tab = Tab(link="sr3/fall").roll().fill("distance", "1,600").roll()
    assert "could be 1600 or 1.6" in mistakes(tab)["distance"]
    assert (tab.outcome, len(tab.entries)) == (None, 1)
    assert tab.pick("sr3/climb").pick("sr3/fall").shown("distance") == "1,600 m"
    assert tab.fill("distance", "30’").text("roll") == "Roll 3 dice vs TN 9"


def test_a_fix_made_elsewhere_clears_a_stats_mistake():
    tab = Tab(link="sr3/fall").fill("body", "x").open("party").tap("Edit")
    tab.fill("body", 6).tap("Save").pick("")
    assert (mistakes(tab), tab.shown("body")) == ({}, "6")


def test_a_units_value_is_not_its_text():
    assert 'value="lb"' in shell()
    assert "99.79 kg" in Tab(link="sr3/lift").fill("weight", 220, "lb").roll().text("result")


def test_where_a_dot_parts_thousands_a_form_asks_and_a_link_keeps_its_meaning():
    tab = Tab(link="towers/run", dots_group=True).type("distance", "1.600")
    assert '"1.600" could be 1600 or 1.6.' in mistakes(tab)["distance"]
    assert "or 1.5240." in mistakes(tab.fill("distance", "1.524 km"))["distance"]
    assert tab.fill("distance", "1.5240 km").form.check().distance == 1524
    assert tab.open("towers/run?distance=1.600").form.check().distance == Fraction("1.6")
    assert Tab(link="towers/run").fill("distance", "1.600").form.check().distance == Fraction("1.6")


@pytest.mark.parametrize(
    ("link", "name", "system"),
    [
        ("sr3/fall?distance=4", "distance", "imperial"),
        ("sr3/fall?distance=21", "distance", "imperial"),
        ("sr3/climb?height=2", "height", "imperial"),
        ("sr3/lift?weight=75", "weight", "imperial"),
        ("sr3/jump?distance=6.5", "distance", "imperial"),
        ("towers/run?distance=400", "distance", "imperial"),
        ("towers/jump?distance=5", "distance", "metric"),
        ("towers/jump?distance=10", "distance", "metric"),
        ("towers/run?miles_run=2", "miles_run", "metric"),
    ],
)
def test_a_figure_that_we_show_is_the_same_amount_when_typed_back(link, name, system):
    tab = Tab().set("units", system).open(link)
    value, (figure, unit) = tab.form.values()[name], tab.shown(name).split()
    assert unit != tab.model.skill.fields[name].unit.symbol
    assert tab.fill(name, 1).type(name, figure).form.values()[name] == value


def test_other_figures_are_taken_as_typed():
    tab = Tab(link="sr3/fall").fill("distance", "13.11", "ft")
    assert tab.form.check().distance == Fraction("13.11") * FOOT.size
    tab.open("towers/run").fill("distance", "0.25", "mi")
    assert tab.form.check().distance == MILE.size / 4
    assert tab.fill("distance", "41842.94", "m").text("roll") == "Flip 1 card vs DTN 18"


@pytest.mark.parametrize("system", ["rules", "imperial"])
@pytest.mark.parametrize(("text", "unit"), [("26.2", "mi"), ("26.2 miles", "m")])
def test_the_unit_is_kept_through_a_reload(system, text, unit):
    tab = Tab().set("units", system).pick("towers/run").fill("distance", text, unit)
    assert tab.reload().shown("distance") == Tab(tab.storage).shown("distance") == "26.2 mi"
    assert tab.set("units", "metric").shown("distance") == "42164.8128 m"


def test_a_step_suits_its_unit():
    distance = SKILLS["towers/run"].distance
    assert (step_in(distance, METER), step_in(distance, MILE)) == (100, 1)


def test_imperial_display_rounds_what_is_shown_but_not_what_is_used():
    tab = Tab().set("units", "imperial").open("sr3/climb?height=2")
    assert (tab.shown("height"), tab.fill("slippery", 1).text("roll")) == (
        "6.56 ft",
        "Roll 3 dice vs TN 9",
    )
    assert "Up 3.28 ft" in tab.fill("height", 6).enter("8 1 1").text("result")


def carry(tab, turns):
    return tab.fill("turns", turns).roll()


def test_a_carry_adds_only_the_difference_and_says_so():
    tab = carry(Tab().add("Ann").open("sr3/carry?load=40"), 3).tap("Apply 3 Stun to Ann")
    assert "already taken 3 Stun from this" in carry(tab.reload(), 4).text("next")
    assert tab.tap("Apply 1 more Stun to Ann").numbers("Ann") == {"stun": 4}
    assert "took 1 more Stun, 4 Stun in all" in tab.text("next")
    assert not carry(tab, 2).has("Apply")
    assert "Collapses in turn 10" in carry(tab, 12).text("result")
    assert tab.tap("Apply 6 more Stun").numbers("Ann") == {"stun": 10}
    assert tab.tap_entry("Carry", "Undo").numbers("Ann") == {"stun": 10}


@pytest.mark.parametrize("end", ["new obstacle", "no load"])
def test_a_carry_ends_with_a_new_obstacle_or_when_the_load_is_dropped(end):
    tab = carry(Tab().add("Ann").open("sr3/carry?load=40"), 3).tap("Apply")
    tab.tap("New obstacle") if end == "new obstacle" else tab.fill("load", 0)
    assert carry(tab.fill("load", 40), 3).tap("Apply 3 Stun to Ann").numbers("Ann") == {"stun": 6}


def test_a_load_on_the_carry_form_is_the_obstacles_until_it_is_saved():
    tab = Tab().add("Ann", load=5).pick("sr3/carry")
    assert tab.shown("load") == "5 kg"
    assert "load=70" in tab.fill("load", 70).tap("Share").model.dialog.address
    assert tab.tap("Close").pick("sr3/run").text("roll") == "Roll 3 dice vs TN 4"
    assert tab.pick("sr3/carry").tap("Save as Ann's load").numbers("Ann") == {"load": 70}


@pytest.mark.parametrize(
    ("link", "shown"),
    [("sr3/fall", "Bod 3 Ath 3 Armor 0"), ("towers/swim", "Rank 1 Aspect 2")],
)
def test_a_form_shows_the_stats_that_it_reads_but_for_empty_amounts(link, shown):
    assert shown == Tab(link=link).text(f"{link.replace('/', '-')}-strip")


@pytest.mark.parametrize(
    ("link", "name"),
    [("sr3/fall", "impact_armor"), ("towers/climb", "speed"), ("towers/swim", "speed")],
)
def test_a_form_asks_in_place_for_a_stat_that_it_lacks(link, name):
    form = shell().partition(f'data-panel="{link}"')[2].partition("</form>")[0]
    assert f'name="{name}"' in form.partition("</details>")[2].partition("<details")[0]
    assert Tab(link=link).fill(name, 4).model.character.particulars == {name: 4}


def test_a_carry_can_be_counted_afresh_without_losing_its_load():
    tab = carry(Tab().add("Ann").open("sr3/carry?load=40"), 3).tap("Apply").roll()
    assert tab.tap("Count as a new carry", "Apply 3 Stun").numbers("Ann") == {"stun": 6}


def test_the_unit_menu_follows_a_typed_unit_and_a_limit_reads_as_the_amount_does():
    assert Tab(link="towers/run").type("distance", "3 mi").shown("distance") == "3 mi mi"
    odds = Tab().set("units", "imperial").open("sr3/lift?weight=75").text("odds")
    assert "Lifts 165.35 lb Anything up to 165.35 lb" in odds
