"""A first visit, the odds, and what follows a result."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

from athletics._games import SKILLS
from page.check import actions as check_actions
from page.log import actions as log_actions
from page.party import actions as party_actions
from page.party import imports
from page.rules import view as rules_view
from page.settings import actions as settings_actions
from tests.page.tab import Tab

NSRCG = (Path(__file__).parents[2] / "athletics/importers/nsrcg.sr3").read_bytes()


@pytest.mark.parametrize("key", SKILLS)
def test_every_skill_rolls_names_its_character_and_comes_back_the_same(key):
    tab = Tab(link=key)
    assert re.match("Roll|Flip|Resolve", tab.text("roll"))
    shown = tab.roll().text("result")
    assert tab.model.character.name in shown
    assert not re.search(r"[a-z]_[a-z]", tab.text())
    assert Tab(tab.storage).tap("Last time").text("result") == shown


def test_a_first_character_replaces_an_unused_sample():
    tab = Tab(link="party")
    assert (tab.text("who"), tab.add("Ann").names()) == ("Wren sample", ["Ann"])
    assert tab.tap("Undo adding Ann").names() == ["Wren"]


def test_a_sample_that_was_only_tried_gives_way_and_one_that_was_edited_stays():
    used, edited = Tab().roll(), Tab().fill("athletics", 5)
    assert (used.text("who"), edited.text("who")) == ("Wren sample", "Wren")
    assert (used.add("Ann").names(), edited.add("Ann").names()) == (["Ann"], ["Ann", "Wren"])
    assert "Wren · Climb" in used.open("log").text()


def test_characters_are_added_copied_edited_and_switched():
    tab = Tab(link="party").tap("Add a character").fill("body", 6).tap("Save")
    assert tab.text("dialog-note") == "Give the character a name."
    tab.fill("name", "Zoë").tap("Save", "Duplicate", "Edit").fill("athletics", 7).tap("Save")
    assert (tab.names(), Tab(tab.storage).text("roll")) == (
        ["Zoë", "Zoë (copy)"],
        "Roll 7 dice vs TN 9",
    )
    assert (
        tab.do(party_actions.show_switcher()).tap("Zoë Bod 6").pick("").text("roll")
        == "Roll 3 dice vs TN 9"
    )


def test_an_import_shows_what_it_read_and_guessed_before_saving():
    tab = Tab(link="party").do(imports.import_file(json.dumps({"edition": "SR2"}).encode()))
    assert 'a character for "SR2"' in tab.text("toast")
    tab.do(imports.import_file(NSRCG))
    assert ("Impact armor is a guess" in tab.text("dialog-body"), tab.names()) == (True, ["Wren"])
    assert tab.tap("Save").pick("sr3/swim").text("who", "roll") == "Señor Grün Roll 6 dice vs TN 4"


def test_a_climb_shows_the_chance_of_reaching_the_top_and_the_usual_time():
    tab = Tab(link="sr3/climb?height=20")
    assert tab.text("glance") == "30% a roll 76% to the top in ~59 rolls"
    assert "All the way to the top 76% Usually takes 59 rolls, 2 min 57 s" in tab.text("odds")


@pytest.mark.parametrize(
    ("link", "charted"),
    [
        ("sr3/climb", True),
        ("sr3/climb?surface=sheer", False),
        ("towers/jump", False),
        ("towers/jump?rank=2", True),
    ],
)
def test_a_chart_that_says_nothing_is_left_out(link, charted):
    assert (
        "<figure" in Tab(link=link).do(check_actions.show_chart(True)).regions["odds"]
    ) is charted


def test_advice_is_one_tap_and_says_what_it_gains():
    tab = Tab(link="sr3/jump?kind=standing&distance=2")
    assert tab.tap("Take a run-up").text("roll") == "Roll 3 dice vs TN 2"
    assert "What would help" not in tab.text()
    assert "5 boxes → 5 boxes" not in tab.open("sr3/fall").text("advice")
    safer = "Only makes failure by a large margin less likely: 77% → 59%"
    assert safer in tab.open("towers/jump?distance=20").text("advice")


def test_a_failed_rappel_opens_the_fall_and_other_misses_ask_how_far_down_it_is():
    assert (
        Tab(link="sr3/rappel?height=30").enter("0").tap("Take the fall").shown("distance") == "4 m"
    )
    for link, dice in {"sr3/climb": "ones", "sr3/jump?distance=3": "0"}.items():
        tab = Tab(link=link).enter(dice).tap("Take the fall").fill("distance", 7)
        assert tab.tap("Go to the fall").text("roll") == "Roll 3 dice vs TN 7"


def test_a_result_waits_for_its_skill_and_its_damage_waits_in_the_log():
    tab = Tab().add("Ann").open("sr3/fall").enter("0 / 0").pick("sr3/jump").roll().pick("sr3/fall")
    assert tab.tap("Last time: Serious wound").has("Apply 6 Physical")
    assert tab.reload().tap_entry("Not applied", "Apply").numbers("Ann") == {"physical": 6}


def test_a_contest_takes_its_rival_from_the_party():
    tab = Tab().add("Ash", "towers", rank=4, aspect=5, specialties="sport").add("Kit", "towers")
    tab.open("towers/contest").tap("Rival from the party", "Ash")
    assert (tab.shown("rival_aspect"), "The rival has 5 cards" in tab.text("answer")) == ("5", True)


def test_the_card_sets_free_feats_apart_from_limits_that_take_a_roll():
    free, _, rolled = (
        Tab().add("Ann", quickness=6).open("card").text("card-view").partition("Limits:")
    )
    assert all(text in free for text in ("Running 18 m a turn", "75 kg", "45 seconds"))
    assert all(text in rolled for text in ("Longest running jump 6 m", "Heaviest overhead 36 kg"))


def test_the_card_shows_only_what_they_can_do_now():
    laden = Tab().add("Ann", load=70).open("card").text("card-view")
    assert "Longest running jump Too laden" in laden and "a turn" not in laden
    out = Tab().add("Ann", stun=10).open("card").text("card-view")
    assert "Unconscious. Ann can do none of this now." in out and " m " not in out


def test_the_rules_are_those_in_force_in_the_tables_units():
    tab = Tab().set("units", "imperial").set("failed_climb", "base_rate", "sr3")
    text = tab.set("ace", "low", "towers").open("rules").text("rulebooks")
    for words in ("House rule: A plain failure still moves", "An ace is 1.", "Under 6.56 ft"):
        assert words in text
    assert "gets nowhere" not in text and not re.search(r"\d (m|kg)\b", text)


@pytest.mark.parametrize(
    ("words", "found", "missing"),
    [
        ("ace", "<mark>ace</mark>", "Chain-link"),
        ("-1", "<mark>−1</mark>", "Rappel"),
        ("3-6", "<mark>3–6</mark>", "Climb"),
        ("shadowrun", "<mark>Shadowrun</mark>", "99 Towers"),
        ("WET icy", "<mark>Wet</mark> or <mark>icy</mark>", "Rappel"),
    ],
)
def test_the_rules_filter_matches_words_and_marks_them(words, found, missing):
    html = Tab(link="rules").do(rules_view.filter_rules(words)).regions["rulebooks"]
    assert found in html and missing not in html


def test_a_table_with_the_book_can_confirm_a_guess_even_the_default():
    tab = Tab(link="settings").tap("An ace is one more than a king.", "Each flip is from")
    result = tab.open("towers/jump").enter("A").text("result")
    assert (
        "Assumed: 1 rule A jack is 11" in result and "An ace" not in result and "deck" not in result
    )
    assert "Confirmed by your table: An ace is one" in tab.open("rules").text()
    assert "House rule: An ace is 1." in tab.open("towers/jump?ace=low").enter("A").text("result")
    tab.do(settings_actions.confirm_guess("towers", "ace=high", False)).open("towers/jump").enter(
        "A"
    )
    assert "An ace" in tab.text("result")


@pytest.mark.parametrize(
    ("name", "cell"),
    [('Zoë "Z", Jr', 'Zoë "Z", Jr'), ("=1+1", "'=1+1"), ("@home", "'@home"), ("-x-", "'-x-")],
)
def test_the_csv_has_numbers_a_plain_time_and_names_as_text(name, cell):
    tab = Tab(link="party").tap("Edit").fill("name", name).tap("Save")
    tab.open("sr3/fall").enter("11 3 2 / 2").tap("Apply").open("log").tap("Export CSV")
    *_, row = csv.DictReader(io.StringIO(tab.downloaded))
    assert (row["Character"], row["Outcome"], row["Changes"]) == (cell, "Hurt", "'+3 Physical")
    columns = ("Target", "Dice", "Successes", "Second target", "Second successes", "Boxes")
    assert [row[column] for column in columns] == ["10", "3", "1", "4", "2", "3"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", row["Time"])


def test_the_log_filters_by_character_and_what_a_user_types_stays_text():
    tab = Tab().add("Ann").wound().add("Bob", "towers").open("towers/sport")
    tab.fill("sport", '<img src=x>"&').roll().do(log_actions.filter_log("Bob"))
    assert len(tab.articles()) == 2
    assert "<img" not in tab.regions["log-view"] and '<img src=x>"&' in tab.text("log-view")


def test_any_other_test_counts_wounds_and_karma_and_its_dice_are_one_persons():
    tab = Tab().add("Bob").add("Ann", stun=3).open("sr3/other?what=Stealth&dice=6&needed=2")
    assert tab.text("roll").endswith("6 dice vs TN 6")
    tab.enter("7 1 1 2 3 4").tap("Reroll").say("8 1 1 1 1")
    assert "Succeeds at Stealth" in tab.text("result") and tab.numbers("Ann")["karma_spent"] == 1
    tab.tap("Whole party", "Start")
    assert "6 dice vs TN 6" in tab.row_text("Ann") and "3 dice vs TN 4" in tab.row_text("Bob")


def test_past_ten_physical_the_monitor_says_that_they_are_bleeding_out():
    assert "bleeding" not in Tab().add("Ann", physical=10).text("party-view")
    assert "box every 4 Combat Turns" in Tab().add("Ann", physical=11, body=4).text("party-view")


def test_a_jump_far_past_the_table_gets_a_caution_and_a_rappel_of_nothing_cannot_fall():
    assert "rule this one out" in Tab(link="towers/jump?distance=60").text("odds")
    assert "rule this one out" not in Tab(link="towers/jump?distance=18").text("odds")
    assert Tab(link="sr3/rappel?height=0").roll().outcome == "automatic"
