"""Playing by chat: the command goes out, and the answer comes back."""

import json

import pytest

from athletics._play.history.checks import reopen
from tests.page.tab import Tab


def by_chat(link, bot="AwakeMUD"):
    return Tab().add("Ann").open("settings").tap("Play by chat", bot).open(link)


def test_no_button_shows_until_a_template_is_set_or_after_it_is_cleared():
    tab = Tab(link="sr3/climb")
    assert not (tab.has("Copy the r") or tab.tap("Enter real").has("Paste"))
    tab = by_chat("settings").tap("Play by chat", "Stop playing").open("sr3/climb")
    assert not (tab.has("Copy the r") or tab.tap("Whole party", "Start").has("Copy the r"))
    assert not by_chat("towers/jump").has("Copy the r")


def test_the_command_takes_one_tap_and_the_answer_one_more():
    tab = by_chat("sr3/climb").reload()
    assert tab.tap("Copy the roll").copied == "dice 3 9"
    tab.paste("3 dice are rolled by Ann against a TN of 9 and scores: 11 3 2. 1 successes.")
    assert (tab.outcome, tab.model.dialog) == ("success", None)
    assert [act.text for act in tab.entries[-1].replay.acts] == ["11 3 2"]
    assert tab.tap("Copy the reasons").copied.startswith("Ann, climb: 3 dice vs TN 9 (5 ")


def test_a_template_of_ones_own_is_checked_and_travels_in_a_backup():
    tab = Tab(link="settings").tap("Play by chat").fill("template", "+roll {pool}").tap("Save")
    assert "Unknown blank" in tab.text("dialog-note")
    tab.fill("template", "+roll {dice}={tn}").tap("Save")
    assert Tab().restore(tab.backup()).open("sr3/run").tap("Copy the roll").copied == "+roll 3=4"


def test_a_fall_goes_test_by_test_and_takes_no_line_twice():
    line = "Kit rolled [11, 3, 2] Hits: 1/3"
    tab = by_chat("sr3/fall").paste(line)
    assert "Damage resistance: 3 dice against TN 4" in tab.text("dialog")
    assert "nothing new" in tab.paste(line).text("dialog-note")
    assert tab.tap("Copy the roll").copied == "dice 3 4"
    assert "Moderate wound" in tab.paste("[4, 4, 1]").text("result")


def test_our_own_command_is_never_taken_for_the_answer():
    tab = by_chat("sr3/run?athletics=2").tap("Copy the roll", "Paste the answer")
    assert "nothing new" in tab.text("dialog-note")


def test_our_own_command_is_known_after_a_reload():
    tab = by_chat("sr3/run?athletics=2").tap("Copy the roll").reload().tap("Paste the answer")
    assert "nothing new" in tab.text("dialog-note")
    assert "nothing new" in tab.paste("dice 2 5").text("dialog-note")  # The TN has moved since.


def test_a_refused_line_can_be_pasted_again_once_the_pool_is_put_right():
    tab = by_chat("sr3/run?athletics=2").paste("[5, 4, 1]")
    assert "lists 3 dice" in tab.text("dialog-note")
    tab.open("sr3/run?athletics=3").paste("[5, 4, 1]")
    assert tab.entries[-1].replay.acts[0].text == "5 4 1"


def test_a_line_that_was_taken_anyway_is_not_taken_twice():
    line = "[11, 3, 2] 2 hits"
    tab = by_chat("sr3/fall").paste(line).tap("Take the dice anyway")
    assert "nothing new" in tab.paste(line).text("dialog-note")


def test_a_pasted_answer_keeps_its_line_breaks():
    tab = by_chat("sr3/run?athletics=3").paste("Kit rolled 5 2 1\nSuccess!")
    assert tab.entries[-1].replay.acts[0].text == "5 2 1"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("", "Paste the line into the box"),
        ("2", "Reads as 2 successes"),
        ("[5, 4]", "The line lists 2 dice"),
        (
            "[11, 3, 2] rope / 2",
            "Athletics test: 11 3 2 (1 success) Damage resistance: 2 successes",
        ),
        ("[5, 4, 1] = 3 successes", "The line says 3 successes, and these dice give 0"),
    ],
)
def test_what_is_not_plainly_one_roll_waits_to_be_looked_at(line, shown):
    tab = by_chat("sr3/fall").paste(line)
    assert shown in tab.text("dialog-body", "dialog-note")
    assert not tab.model.dialog.attempt.acts


def test_a_line_that_disagrees_with_itself_is_taken_only_on_a_tap_that_says_so():
    tab = Tab(link="sr3/run").enter("Kit rolled [5, 4, 1] = 3 successes")
    assert not tab.entries
    tab.tap("Take the dice anyway: 5 4 1 (2 successes)").reload().tap("Last time")
    assert "2 successes" in tab.text("result")


def test_a_number_that_may_be_part_of_a_name_is_a_die_only_on_a_tap_that_says_so():
    tab = Tab(link="sr3/run?athletics=4").enter("Guard 2 5 4 1")
    assert not tab.entries
    assert tab.tap("The dice are 2 5 4 1").entries[-1].replay.acts[0].text == "2 5 4 1"


def test_only_the_cards_of_a_line_are_kept_with_any_other_target():
    tab = Tab(link="towers/jump?rank=2").enter("Wren flips Q♥ and 4♠ vs DTN 9 w/ a rope")
    assert tab.entries[-1].replay.acts[0].text == "QH 4S DTN 9"
    assert "flipped against DTN 9" in tab.reload().tap("Last time").text("result")


def test_each_of_two_doubtful_lines_is_asked_about():
    tab = Tab(link="sr3/fall").enter("[11, 3, 2] 2 hits / [4, 4, 1] 3 hits").tap("Take the dice")
    assert not tab.entries
    assert tab.tap("Take the dice anyway: 4 4 1").outcome == "failure"


def test_a_scene_copies_a_line_for_all_who_are_up_and_asks_whose_each_answer_is():
    tab = by_chat("sr3/run", "A MUSH").add("Bob", athletics=2).open("sr3/run")
    tab.tap("Whole party", "Start", "Copy the rolls")
    assert tab.copied == "+roll 3/4\n+roll 2/4"
    assert tab.tap("Copy the reasons").copied.splitlines()[1].startswith("Bob, run: 2 dice vs TN 4")
    assert "Ann's dice" in tab.paste("3d6e6 (6!, 2, 1, 3)").text("dialog")
    assert tab.tap("Paste the answer", "Copy the roll").copied == "+roll 2/4"
    tab.paste("2d6e6 (5, 4)")
    assert [entry.replay.acts[0].text for entry in tab.entries[-2:]] == ["9 2 1", "5 4"]


def test_someone_alone_in_a_scene_pastes_in_one_tap_and_a_reroll_has_its_own_command():
    tab = by_chat("sr3/climb").tap("Whole party", "Start").paste("[5, 3, 2]")
    assert tab.tap("Reroll 3", "Copy the roll").copied == "dice 3 9"
    assert "1 m of 5 m" in tab.paste("[9, 3, 2]").text("scene-view")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("sr3/carry?load=60", ["speed, no running", "Stun lands at the end of turn 3"]),
        ("sr3/carry?load=60&turns=99", ["Collapses", "speed, no running", "boxes of Stun"]),
        ("sr3/fall", ["5S from the fall", "| Athletics test ", "| Damage resistance "]),
        ("towers/run?distance=3 miles", ["Distance 3 mi"]),
        ("sr3/fall?distance=10yd", ["Distance fallen 10 yd"]),
    ],
)
def test_copy_has_the_rules_answer_in_the_units_that_were_typed(link, words):
    line = Tab(link=link).roll().tap("Copy").copied
    assert [each for each in words if each not in line] == []


def test_a_typed_unit_outlasts_a_correction_and_reaches_a_scene():
    tab = Tab(link="towers/run").fill("distance", "3 miles").enter("2").tap("Correct").say("K")
    assert "Distance 3 mi" in tab.tap("Copy").copied
    assert "Distance 3 mi" in tab.tap("Whole party", "Start").roll().entries[-1].brief()


@pytest.mark.parametrize(
    ("first", "reroll"),
    [
        ("Kit rolled [5, 3, 1] = 3 successes", "floors 1, 2, 3, 4: [2, 2] 2 hits"),
        ("3d6 (5, 3, 1) over floors 2, 3", "2d6!: 2! 2"),
    ],
)
def test_an_older_entry_opens_with_the_dice_that_were_read_from_its_line(first, reroll):
    tab = Tab(link="sr3/run").enter("5 3 1").tap("Reroll 2").say("2 2")
    key = tab.key(f"log:{tab.entries[-1].id}")
    record = json.loads(tab.storage.texts[key]) | {"format": 3}
    for act, text in zip(record["replay"]["acts"], (first, reroll), strict=True):
        act["text"] = text
    tab.storage.texts[key] = json.dumps(record)
    assert reopen(tab.reload().entries[-1]).result.draws[0].dice == (5, 2, 2)
