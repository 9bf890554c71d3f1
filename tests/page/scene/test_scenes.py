"""A scene for one, through its buttons."""

from athletics._core.effects import Effect
from tests.page.tab import Tab


def start(tab, link):
    return tab.open(link).tap("Whole party", "Start")


def test_a_scene_asks_for_what_it_lacks_and_keeps_it():
    tab = start(Tab().add("Ann", "towers"), "towers/climb")
    assert tab.text("dialog-note") == "This scene needs the Speed."
    assert "Gets past 56%" in tab.fill("speed", 80).text("dialog-body")
    assert tab.tap("Start").numbers("Ann") == {"speed": 80}


def test_karma_saves_a_climber_who_was_about_to_fall_even_after_a_reload():
    tab = start(Tab(), "sr3/climb?mode=down").enter("1 1 1").reload()
    assert tab.text("roll") == "Roll the fall"
    assert tab.tap("Avert the disaster").text("roll") == "Roll to climb"


def test_karma_dice_are_bought_for_one_step():
    tab = start(Tab().add("Ann"), "sr3/climb").tap("Spend 1 Karma").reload()
    assert "4 dice" in tab.row_text("Ann")
    assert "3 dice" in tab.tap("1 success").row_text("Ann")
    assert tab.numbers("Ann") == {"karma_spent": 1}


def test_a_step_drawn_before_another_tab_moved_on_does_nothing():
    tab = start(Tab(), "sr3/run")
    late = [tab.find(name) for name in ("One phase", "2 successes", "Roll to go")]
    Tab(tab.storage, "scene").tap("One phase")
    assert all("9 m of 50 m" in tab.do(step).text("scene-view") for step in late)


def test_a_step_can_be_undone_and_redone_with_its_damage_whatever_came_between():
    tab = start(Tab().add("Ann"), "sr3/carry?load=40").tap("Skip to the fatigue")
    tab.open("sr3/lift").roll().open("scene").tap("Undo “Skip to the fatigue”")
    assert (tab.numbers("Ann"), "Not started" in tab.text("scene-view")) == ({}, True)
    assert (tab.tap("Redo").numbers("Ann"), "Turn 3" in tab.text("scene-view")) == (
        {"stun": 3},
        True,
    )


def test_dropping_an_obstacles_load_leaves_the_characters_own():
    tab = start(Tab().add("Ann", load=5), "sr3/carry?load=40").tap("Drop the load")
    assert (tab.numbers("Ann"), tab.text("roll")) == ({"load": 5}, "Finish")


def test_a_carry_scene_is_for_the_turns_on_the_form_and_starts_at_none():
    tab = start(Tab().add("Ann"), "sr3/carry?load=40&turns=5")
    assert "0 of 5 turns" in tab.row_text("Ann")
    assert "Gets it there" in tab.roll().row_text("Ann") and tab.numbers("Ann") == {"stun": 5}


def test_a_carry_of_another_night_is_a_new_one():
    tab = Tab().add("Ann").open("sr3/carry?load=40&turns=5").roll().tap("Apply")
    tab.open("party").tap("New game night", "Start the night").open("sr3/carry?load=40&turns=5")
    assert "already taken" not in tab.roll().text()
    assert tab.tap("Apply 5 Stun").numbers("Ann") == {"stun": 5}


def test_a_carry_scene_from_no_turns_is_a_new_carry():
    tab = start(Tab().add("Ann"), "sr3/carry?load=40").tap("Skip to the fatigue", "Abandon")
    assert start(tab, "sr3/carry?load=40").tap("Skip to the fatigue").numbers("Ann") == {"stun": 6}


def test_a_finished_or_abandoned_scene_can_be_opened_again():
    tab = start(Tab().add("Ann"), "sr3/climb?height=3").tap("3 successes")
    assert "Back to the climb" in tab.open("party").pick("").text("resume")
    assert tab.open("scene").tap("Finish").text("resume") == ""
    start(tab, "sr3/run").tap("One phase", "Abandon").tap_entry("At the top", "Open the scene")
    assert "3 m of 3 m" in tab.reload().text("scene-view")
    tab.tap_entry("Abandoned: 9 m of 50 m", "Open the scene").tap("Go on with it", "One phase")
    assert "18 m of 50 m" in tab.text("scene-view")


def test_steps_keep_their_real_round_numbers():
    tab = Tab().add("Ann", "towers", speed=30, aspect=20).open("towers/swim").tap("Whole party")
    tab.fill("span", 930).tap("Start", "Flip until something happens")
    assert "Round 62Across" in tab.text("tools").replace("62 ", "62")
    assert "Across · 62 rounds" in tab.articles()[0]
    assert "0 ft of 930 ft" in tab.open("scene").tap("Undo the flips for Ann").text("scene-view")


def test_harm_that_the_gm_sets_can_be_recorded_as_an_effect():
    tab = Tab().add("Ann", "towers").open("towers/climb").enter("2").tap("Record the harm", "Done")
    assert tab.numbers("Ann") == {"effects": (Effect("Hurt in a fall", "flips", -1),)}
    assert not tab.model.dialog
