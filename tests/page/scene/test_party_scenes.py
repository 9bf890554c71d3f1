"""Several characters on one obstacle."""

import csv
import io
from unittest.mock import Mock

import pytest

from athletics._games import SKILLS
from athletics._play.scenes import helping
from athletics._play.scenes.saved import MOST_ROWS
from page.party import actions as party_actions
from tests.page.tab import Tab


def party(game="sr3", **members):
    """The last of them is the active character."""
    tab = Tab()
    for name, stats in (members or {name: {} for name in ("Dee", "Cy", "Bob", "Ann")}).items():
        tab.add(name, game, **stats)
    return tab


def start(tab, link, **goal):
    tab.open(link).tap("Whole party")
    for name, value in goal.items():
        tab.fill(name, value)
    return tab.tap("Start")


def call(tab, **successes):
    for name, count in successes.items():
        tab.on_row(name, *(("Enter", "All ones") if count == "ones" else (f"{count} success",)))
    return tab


def flip(tab, **cards):
    for name, card in cards.items():
        tab.on_row(name, "Real card", card)
    return tab


def bring(tab, who, **values):
    tab.on_row(who, "More for")
    for name, value in values.items():
        tab.fill(name, value)
    return tab.tap("Save")


def up(tab):
    return [row.name for row in tab.scene.up]


def test_the_bar_counts_those_who_are_up_since_their_names_may_not_fit():
    tab = call(start(party(), "sr3/climb"), Ann=1, Bob=1)
    assert "2 up next" in tab.text("glance") and "Cy, Dee" in tab.text("glance")


@pytest.mark.parametrize("skill", list(SKILLS))
def test_every_form_starts_a_scene_that_one_button_plays_and_one_undo_takes_back(skill):
    game = SKILLS[skill].game
    stats = {"speed": 30} if game == "towers" else {}
    tab = start(party(game, Bob=stats, Ann=stats), skill)
    before = [tab.row_text(name) for name in ("Ann", "Bob")]
    assert [entry.character for entry in tab.roll().reload().entries[2:]] == ["Ann", "Bob"]
    assert len(tab.articles()) == 3
    tab.open("scene").tap("for Ann and Bob")
    assert [tab.row_text(name) for name in ("Ann", "Bob")] == before


@pytest.mark.parametrize(
    ("link", "hers", "theirs"),
    [
        ("sr3/fall?distance=8&combat_pool=4", "combat_pool=4", "combat_pool=0"),
        ("sr3/climb?mode=assisted", "mode=assisted", "mode=up"),
        ("sr3/swim?fins=1&pace=running", "pace=running&fins=1", "pace=walking&fins=0"),
        ("sr3/fall?body=9", "body=9", "body=3"),
        ("towers/swim?encumbered=2&hours_swum=3", "encumbered=2&hours_swum=3", "ed=0&hours_swum=0"),
    ],
)
def test_what_a_person_brings_is_theirs_alone_and_is_not_shared(link, hers, theirs):
    game = link.partition("/")[0]
    stats = {"speed": 30} if game == "towers" else {}
    tab = party(game, Bob=stats, Ann=stats).open(link)
    shared = tab.tap("Share").model.dialog.address
    assert not any(part in shared for part in hers.split("&"))
    ann, bob = start(tab, link).roll().entries[-2:]
    assert hers in ann.link and theirs in bob.link


def test_results_stay_and_each_is_hurt_once_with_every_test_labelled_as_it_was_rolled():
    tab = party(Cy={}, Bob={"athletics": 0}, Ann={}).open("sr3/fall?distance=8")
    call(tab.tap("Whole party", "Cy", "Start"), Ann=1, Bob=0).reload()
    assert "Damage resistance: 3 dice vs TN 3" in tab.row_text("Ann")
    call(tab, Ann=2).open("sr3/fall?distance=30").open("scene").tap("Add someone", "Cy").roll()
    assert [tab.numbers(name)["physical"] for name in ("Ann", "Bob")] == [3, 6]
    assert "Athletics test, TN 8: 1 success · Damage resistance, TN 3: 2" in tab.row_text("Ann")
    assert "Damage resistance, TN 4: 0 successes" in tab.row_text("Bob")
    assert tab.text("roll") == "Finish" and not tab.open("log").has("Apply")


def test_a_round_is_one_tap_each_and_those_furthest_behind_are_up():
    tab = start(party(Bob={}, Ann={"passes": 2}), "sr3/climb?height=12")
    assert up(call(tab, Ann=2, Bob=1)) == ["Ann"]
    assert "Combat Turn 1 · 1.5 s" in tab.text("scene-head")
    assert up(call(tab, Ann=1)) == ["Ann", "Bob"]
    assert "3 m of 12 m" in tab.row_text("Ann") and tab.has("Undo Ann's 1 success")


def test_a_fall_has_its_own_combat_pool_while_the_others_go_on():
    tab = call(start(party(Bob={}, Ann={}), "sr3/climb?height=12"), Ann=3, Bob=1)
    call(call(tab, Ann="ones", Bob=1), Ann=0)
    assert up(tab) == ["Ann", "Bob"]
    assert "Damage resistance: 7 dice" in bring(tab, "Ann", combat_pool=4).row_text("Ann")
    assert "Fell 3 m. Light wound" in call(tab, Ann=2, Bob=2).row_text("Ann")
    assert "0 m of 12 m" in tab.on_row("Ann", "More for", "Try again").row_text("Ann")
    assert up(tab) == ["Ann", "Bob"]


def test_someone_whom_a_fall_knocks_out_is_not_asked_to_try_again():
    tab = start(party(Ann={"physical": 9}, Bob={}), "sr3/climb?height=12&surface=easy")
    call(call(call(call(tab, Ann=3), Ann="ones"), Ann=0), Ann=0)
    assert "Fell 3 m" in tab.row_text("Ann") and not tab.has("Try again")


@pytest.mark.parametrize(
    ("link", "goal", "fallen"), [("sr3/jump?distance=3", {"drop": 12}, 12), ("sr3/rappel", {}, 4)]
)
def test_a_miss_over_a_drop_leads_to_that_characters_fall(link, goal, fallen):
    tab = call(start(party(Bob={}, Ann={}), link, **goal), Ann=0, Bob=1)
    assert f"Falling {fallen} m" in tab.row_text("Ann") and up(tab) == ["Ann"]
    assert call(call(tab, Ann=0), Ann=0).numbers("Ann")["physical"] == (6 if fallen > 6 else 3)


def test_karma_and_corrections_work_on_any_row_after_the_others_have_rolled():
    tab = call(start(party(), "sr3/climb?height=12"), Bob=0, Cy=1, Ann=1, Dee=1)
    tab.on_row("Bob", "More for", "Reroll", "2 successes")
    tab.on_row("Cy", "More for", "Correct", "3 successes")
    assert "2 m of 12 m" in tab.row_text("Bob") and "3 m of 12 m" in tab.row_text("Cy")
    assert (tab.numbers("Bob"), tab.model.character.id) == ({"karma_spent": 1}, "Ann")
    assert "1 m of 12 m" in tab.tap("Undo Cy's correction").row_text("Cy")


def test_correcting_a_row_does_not_give_back_what_a_refresh_already_has():
    tab = call(start(party(Bob={}, Ann={}), "sr3/climb?height=12"), Ann=0, Bob=1)
    tab.on_row("Ann", "More for", "Reroll", "2 successes")
    tab.open("party").tap("Refresh", "Spend 1").open("scene")
    tab.on_row("Ann", "More for", "Correct", "3 successes")
    assert "3 m of 12 m" in tab.row_text("Ann")
    assert tab.numbers("Ann") == {"karma_spent": 1}


def test_the_app_does_not_roll_over_real_dice_that_have_been_given():
    tab = call(start(party(Bob={}, Ann={}), "sr3/fall"), Ann=2).roll()
    assert up(tab) == ["Ann"] and not tab.has("Roll for Ann")


def test_real_cards_for_all_take_one_tap_each_and_another_card_can_be_kept():
    both = {"rank": 2, "speed": 20}
    tab = start(party("towers", Bob=both, Ann=both), "towers/climb").tap("Enter real cards for all")
    assert tab.model.dialog.title == "Ann's cards"
    tab.say("K 7").tap("Queen")
    assert all("10 ft of 40 ft" in tab.row_text(name) for name in ("Ann", "Bob"))
    assert "0 ft of 40 ft No progress" in tab.on_row(
        "Ann", "More for", "Keep the 7", "Close"
    ).row_text("Ann")


def test_someone_who_cannot_move_holds_no_one_up_and_a_rope_lets_them_start_from_the_clock():
    tab = start(party(Cy={}, Bob={"athletics": 0}, Ann={}), "sr3/climb?height=3&surface=flat")
    assert "Too hard for the untrained" in tab.row_text("Bob")
    call(call(tab, Ann=1, Cy=1), Ann=2, Cy=1).on_row("Ann", "Fix a rope")
    assert "fixes a rope (our ruling)" in tab.row_text("Ann") and "TN 4" in tab.row_text("Bob")
    assert "TN 10" in bring(tab, "Cy", mode="up").row_text("Cy")
    assert "3 at the top · 3 min 6 s" in call(tab, Bob=3, Cy=1).text("glance")


def test_those_at_the_top_haul_with_their_strength_added_and_a_miss_costs_a_turn_a_meter():
    people = {
        "Troll": {"metatype": "troll", "load": 25},
        "Bob": {"strength": 4},
        "Ann": {"strength": 5},
    }
    tab = call(start(party(**people), "sr3/climb?height=2"), Ann=1, Bob=2)
    assert "Ann: 9 dice vs TN 25" in tab.on_row("Troll", "More for").text("dialog-body")
    tab.tap("Enter real dice: Haul Troll up", "1 success")
    assert "Ann and Bob cannot haul Troll up" in tab.row_text("Troll")
    tab.on_row("Bob", "More for", "Enter real dice: Haul", "1 success")
    tab.on_row("Ann", "More for", "Buy a success", "Close")
    assert "3rd Troll is hauled up by Ann and Bob" in tab.row_text("Troll")
    assert "1st At the top" in tab.row_text("Bob") and "15 s" in tab.text("glance")


def test_someone_carried_adds_to_the_load_and_moves_and_falls_with_the_carrier():
    tab = party(Bob={"stun": 10, "load": 5}, Ann={"strength": 6, "body": 1, "athletics": 6})
    start(tab, "sr3/climb?height=12").on_row("Ann", "More for", "Ann carries Bob")
    assert "4 m of 12 m Carried by Ann" in call(tab, Ann=3).row_text("Bob")
    assert "load=75" in tab.entries[-1].link and "load" not in tab.numbers("Ann")
    assert tab.numbers("Ann")["stun"] == 3
    assert up(tab.on_row("Ann", "Enter Ann's", "All ones")) == ["Ann", "Bob"]
    assert "Fell 4 m" in call(tab, Bob=0).row_text("Bob")


def test_someone_put_down_goes_on_from_there():
    tab = start(party(Bob={}, Ann={"strength": 15}), "sr3/run")
    call(tab.on_row("Bob", "More for", "Ann carries Bob"), Ann=0).on_row("Bob", "Put down")
    assert "18 m of 50 m" in call(tab, Bob=0).row_text("Bob") and up(tab) == ["Ann"]


def test_a_rescue_says_who_pulled_out_whom_and_takes_real_cards_once_from_each():
    tab = party("towers", Dee={}, Cy={}, Bob={"speed": 30}, Ann={"speed": 30})
    tab.open("towers/swim").tap("Whole party", "Dee", "Only Ann", "Bob", "Start")
    assert not flip(tab, Ann="2").on_row("Ann", "Rescue").has("Dee flips")  # She is away.
    tab.tap("Close")
    tab.on_row("Ann", "Rescue", "Enter real cards: Bob flips to save Ann", "3")
    assert not tab.on_row("Ann", "Rescue").has("Bob flips")
    tab.tap("Enter real cards: Cy flips", "King")
    assert "Cy pulls Ann back to the surface" in tab.row_text("Ann")
    assert "Cy pulls Ann back" in tab.entries[-1].brief()


def test_a_race_is_placed_by_the_part_of_the_last_step_needed_once_no_one_can_do_better():
    tab = call(start(party(Cy={}, Bob={}, Ann={}), "sr3/run", span=10), Ann=1)
    assert "1st" not in tab.row_text("Ann")
    call(call(tab, Bob=2, Cy=0), Cy=3).tap("Copy the story")
    assert tab.copied == (
        "Run (Distance 10 m) | 3 all the way there - 6 s | Bob: 1st. All the way there | "
        "Ann: 2nd. All the way there | Cy: 3rd. All the way there"
    )


@pytest.mark.parametrize("link", ["towers/run", "towers/contest"])
def test_cards_place_by_margin_or_total_and_then_by_aspect(link):
    tab = start(party("towers", Cy={}, Bob={"aspect": 3}, Ann={}), link)
    flip(tab, Ann="9", Bob="8", Cy="10").reload()
    assert tab.scene.places == {"Cy": 1, "Bob": 2, "Ann": 3}


@pytest.fixture
def chased():
    tab = start(party(Bob={"quickness": 5}, Ann={}), "sr3/run").tap("Add someone", "A guard")
    return (
        tab.fill("name", "Guard").fill("pursuer", 1).fill("lead", 6).fill("quickness", 4).tap("Add")
    )


def test_a_pursuer_who_draws_level_at_the_end_of_a_turn_has_caught_the_quarry(chased):
    tab, guard = chased, chased.scene.rows[2].id
    assert tab.names() == ["Ann", "Bob"] and "6 m behind Ann" in tab.row_text(guard)
    assert not tab.has("Skip")
    assert "Caught" not in call(tab, **{guard: 1}).row_text("Ann")
    assert "Caught by Guard" in call(tab, Ann=0, Bob=0).reload().row_text("Ann")
    tab.tap(*["All: One phase"] * 3)
    assert "Escaped" in tab.row_text("Bob") and "1 caught, 1 escaped" in tab.text("glance")


def test_karma_or_the_gm_can_undo_a_catch(chased):
    tab, guard = chased, chased.scene.rows[2].id
    call(tab, Ann=0, Bob=0, **{guard: 1}).on_row("Ann", "More for", "Reroll", "1 success")
    assert "3 m ahead of Guard" in tab.row_text("Ann")
    tab.tap("All: One phase").on_row("Ann", "Let the chase go on")
    assert "3 m behind Guard" in tab.tap("All: One phase").row_text("Ann")


def test_a_pursuer_who_starts_level_is_behind():
    tab = bring(start(party(Bob={}, Ann={}), "sr3/run"), "Bob", pursuer=1)
    assert "Caught by Bob" in tab.tap("All: One phase").row_text("Ann")


def test_people_join_at_the_clock_and_leave_and_the_obstacle_changes_from_that_step_on():
    tab = party().open("sr3/climb?height=12").tap("Whole party", "Dee", "Start")
    call(tab, Ann=3, Bob=1, Cy=1).tap("Add someone", "Dee").on_row("Cy", "More for", "Leave")
    assert up(tab) == ["Ann", "Bob", "Dee"]
    late = tab.find("2 successes", tab.row("Ann"))
    assert "TN 11" in tab.tap("Change the obstacle").fill("slippery", 1).tap("Save").row_text("Dee")
    assert "3 m of 12 m Up 3 m · TN 9" in tab.do(late).row_text("Ann")
    tab.tap("Change the obstacle").fill("height", 3).tap("Save")
    assert "Is at the end" in tab.row_text("Ann")
    assert "1 m of 3 m" in tab.tap("Add someone", "Cy").row_text("Cy")


def test_another_scene_pauses_a_row_which_can_be_resumed():
    tab = call(start(party(Bob={}, Ann={}), "sr3/climb"), Ann=1).open("sr3/run")
    tab.tap("Whole party", "Only Ann")
    assert "Starting pauses Ann in the climb" in tab.text("dialog-body")
    assert "Paused" in tab.tap("Start", "Go to the climb").reload().row_text("Ann")
    assert "Run" in Tab(tab.storage, "scene").text("scene-head")
    assert up(call(tab, Bob=1).on_row("Ann", "Resume")) == ["Ann", "Bob"]
    assert "Climb" in Tab(tab.storage, "scene").text("scene-head")


def test_the_log_has_one_entry_for_a_scene_and_can_undo_all_that_it_did():
    tab = start(party(Bob={}, Ann={}), "sr3/fall?distance=5")
    call(call(tab, Ann=0, Bob=2), Ann=0, Bob=3)
    assert "Ann: Moderate wound" in tab.articles()[0] and len(tab.articles()) == 3
    assert tab.tap_entry("2 hurt", "Undo").numbers("Ann") == tab.numbers("Bob") == {}
    assert tab.tap_entry("2 hurt", "Redo").numbers("Ann") == {"physical": 3}


def test_an_export_has_every_roll_of_an_undone_scene_as_undone():
    def undone():
        lines = csv.DictReader(io.StringIO(tab.open("log").tap("Export CSV").downloaded))
        return [line["Undone"] for line in lines if "Climb" in line.values()]

    tab = start(party(Bob={}, Ann={}), "sr3/climb?height=9")
    call(call(tab, Ann=1, Bob=2), Ann=1, Bob=1)
    tab.tap_entry("Scene", "Undo")
    assert undone() == ["yes"] * 4
    tab.tap_entry("Scene", "Redo")
    assert undone() == ["no"] * 4


def test_those_at_the_top_look_only_for_their_first_offer_of_help(monkeypatch):
    tab = start(party(**{f"R{n}": {} for n in range(24)}), "sr3/climb?height=2")
    call(tab, **{f"R{n}": 2 for n in range(12)})
    monkeypatch.setattr(helping, "_can", can_help := Mock(wraps=helping._can))
    assert "Fix a rope" in call(tab, R23=1).row_text("R0")
    assert can_help.call_count < 24 * 24


def test_a_scene_holds_so_many_and_its_undo_stays_small():
    tab = party(**{f"R{n}": {} for n in range(MOST_ROWS + 1)}).open("sr3/run").tap("Whole party")
    assert f"holds {MOST_ROWS} at most" in tab.tap("Start").text("dialog-note")
    tab.tap("R0", "Start", *["All: One phase"] * 4)
    assert sum(map(len, tab.storage.holding("step").values())) < 150_000
    assert "27 m of 50 m" in tab.tap("Undo").row_text("R1")


def test_a_roll_for_all_leaves_a_sinking_swimmer_to_be_rescued_first():
    tab = start(party("towers", Bob={"speed": 30, "aspect": 20}, Ann={"speed": 30}), "towers/swim")
    flip(tab, Ann="2", Bob="King").roll()
    assert "Sinking" in tab.row_text("Ann") and "30 ft of 60 ft" in tab.row_text("Bob")
    assert tab.text("roll") == "Flip to stay afloat"


def test_an_offer_to_carry_says_what_comes_of_it_and_a_laden_runner_walks():
    tab = call(start(party(Bob={"strength": 6}, Ann={}), "sr3/run"), Ann=0)
    offers = tab.on_row("Bob", "More for").text("dialog-body")
    assert "Ann carries Bob" not in offers  # She cannot bear him.
    assert "Bob carries Ann From 0 m of 50 m. Walk one phase" in offers
    assert "1.5 m of 50 m" in tab.tap("Bob carries Ann").roll().row_text("Ann")


def test_a_scene_can_be_finished_without_someone_who_cannot_try():
    tab = call(start(party(Bob={"quickness": 1}, Ann={}), "sr3/jump?distance=3"), Ann=1)
    assert tab.tap("Finish").text("resume") == ""
    assert all(t in tab.articles()[0] for t in ("1 made it, 1 could not try", "Bob: Too far"))


def test_a_climbs_drop_is_added_to_the_fall_in_both_games():
    tab = call(start(party(Ann={}, Bob={}), "sr3/climb?surface=easy", drop=7), Ann=2)
    assert "Falling 9 m" in call(tab, Ann="ones").row_text("Ann")
    tab = party("towers", Ann={"speed": 30}, Bob={"speed": 30})
    flip(start(tab, "towers/climb", drop=20), Ann="Ace")
    assert "Falls 35 ft" in flip(tab, Ann="2").row_text("Ann")


@pytest.mark.parametrize(("successes", "caught"), [(3, False), (4, True)])
def test_a_chase_takes_someone_to_move_evenly_within_a_long_step(successes, caught):
    tab = start(party(Ann={"athletics": 6}), "sr3/climb?surface=easy&height=20&mode=assisted")
    tab.tap("Add someone", "A guard").fill("name", "Guard").fill("pursuer", 1)
    guard = tab.fill("lead", 3).fill("athletics", 6).tap("Add").scene.rows[1].id
    call(tab, Ann=4, **{guard: successes})
    assert ("Caught" in tab.row_text("Ann")) == caught


def test_a_scene_of_the_other_game_opens_from_the_log():
    tab = call(start(party(Ann={}, Bob={}), "sr3/climb"), Ann=1).pick("towers/jump")
    assert "1 m of 5 m" in tab.tap_entry("Climb", "Open the scene").row_text("Ann")


@pytest.mark.parametrize("skill", ["sr3/fall", "towers/jump"])
def test_a_guard_is_asked_only_for_the_plain_stats_that_count(skill):
    tab = start(party(skill.partition("/")[0]), skill).tap("Add someone", "A guard")
    assert not tab.model.dialog.values.keys() & {"effects", "quickness", "freefall"}


def test_picking_the_active_character_again_goes_to_their_scene():
    tab = party(Bob={}, Ann={}).open("sr3/climb").tap("Whole party", "Start")
    climb = tab.scene.id
    tab.open("sr3/run").tap("Whole party", "Bob", "Start").open(f"scene?{climb}")
    assert "Run" in tab.do(party_actions.choose("Ann")).text("scene-head")
