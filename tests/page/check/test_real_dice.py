"""Real dice and cards, corrections, and what is copied to a chat."""

import pytest

import athletics
from athletics._play.history.checks import reopen
from page.check import results
from tests.cases import CASES, name
from tests.page.tab import Tab


def own_dice(link):
    return Tab().set("own_dice", "1").reload().open(link)


@pytest.mark.parametrize(
    ("link", "answer", "words"),
    [
        ("sr3/climb", "2 successes", "Up 2 m"),
        ("sr3/climb", "All ones", "Loses their grip"),
        ("sr3/jump", "Highest die 5", "Jumps 2.5 m"),
        ("towers/jump?rank=3", "Queen", "Clears it"),
    ],
)
def test_with_my_own_dice_a_check_takes_one_tap_more(link, answer, words):
    tab = own_dice(link).roll().tap(answer)
    assert (words in tab.text("result"), tab.entries[0].source) == (True, "typed")


def test_rolling_for_the_player_stays_one_tap_and_cannot_be_corrected():
    tab = own_dice("sr3/climb").tap("Let Foothold roll")
    assert (tab.entries[0].source, tab.has("Correct")) == ("rolled", False)


def test_typing_faces_gets_a_focused_box_and_a_number_pad():
    tab = Tab(link="sr3/climb").tap("Enter real dice")
    assert 'inputmode="numeric"' in tab.regions["dialog"] and "autofocus" in tab.regions["dialog"]


def test_dice_are_asked_for_test_by_test_and_a_mistake_loses_nothing():
    tab = Tab(link="sr3/fall").enter("6 3 2")
    assert ("unfinished" in tab.text("dialog-note"), tab.forms["dialog-form"].texts) == (
        True,
        {"faces": "6 3 2"},
    )
    assert "Damage resistance: 3 dice against TN 4" in tab.tap("1 success").text("dialog")
    assert "Moderate wound: 3 boxes" in tab.say("2").text("result")


def test_an_earlier_test_can_be_corrected_before_the_last_is_given():
    tab = Tab(link="sr3/fall").enter("1 3 2").tap("Correct Athletics test: 1 3 2").say("11 3 2")
    assert "against TN 4" in tab.text("dialog")
    assert (tab.say("4 4 1").outcome, len(tab.entries)) == ("failure", 1)


def test_a_correction_keeps_later_dice_replaces_the_damage_and_is_logged():
    tab = Tab().add("Ann").open("sr3/fall").enter("1 3 2 / 4 4 1").tap("Apply 6 Physical")
    assert tab.tap("Correct").forms["dialog-form"].texts == {"faces": "1 3 2"}
    assert tab.say("11 3 2").numbers("Ann") == {"physical": 3}
    assert tab.tap("Undo Ann's correction").numbers("Ann") == {"physical": 6}
    tab.reload().tap("Last time", "Correct", "Correct Damage resistance").say("5 5 1")
    assert tab.numbers("Ann") == {"physical": 3}
    assert "Corrected" in tab.articles()[0]
    assert "typed, corrected" in tab.tap("Export Text").downloaded


def test_a_correction_that_moves_a_later_target_asks_for_its_bare_count_again():
    tab = Tab(link="sr3/fall").enter("0 / 1").tap("Correct", "1 success")
    assert "They gave 1 success. Damage resistance: 3 dice against TN 4" in tab.text("dialog")
    assert "Moderate wound" in tab.tap("2 successes").text("result")


def test_a_correction_gives_back_karma_that_no_longer_fits_the_dice():
    tab = Tab().add("Ann").open("sr3/climb").enter("1 3 2").tap("Reroll 3").say("2 2 2")
    assert tab.numbers("Ann") == {"karma_spent": 1}
    tab.tap("Correct").say("11 3 2")
    assert (tab.numbers("Ann"), "given back" in tab.text("toast")) == ({}, True)


def test_a_correction_does_not_give_back_what_a_refresh_already_has():
    tab = Tab().add("Ann").open("sr3/climb").enter("1 3 2").tap("Reroll 3").say("2 2 2")
    tab.open("party").tap("Refresh", "Spend 1").pick("sr3/climb").tap("Correct").say("11 3 2")
    assert (tab.numbers("Ann"), tab.text("toast")) == ({"karma_spent": 1}, "Corrected.")


@pytest.mark.parametrize(("refreshed", "spent"), [(False, 0), (True, 1)])
def test_a_price_that_came_with_a_backup_is_given_back_once(refreshed, spent):
    tab = Tab().add("Ann").open("sr3/climb").enter("1 3 2").tap("Reroll 3").say("2 2 2")
    if refreshed:
        tab.open("party").tap("Refresh", "Spend 1")
    other = Tab().add("Ann").restore(tab.backup())
    rolled = next(entry for entry in other.entries if entry.link)
    other.do(results.correct(rolled.id, reopen(rolled).version)).say("11 3 2")
    assert other.numbers("Ann").get("karma_spent", 0) == spent


def test_a_mistyped_card_or_reroll_can_be_corrected_and_in_a_scene_too():
    assert Tab(link="towers/jump").enter("2").tap("Correct").say("K").outcome == "success"
    tab = Tab(link="sr3/climb").enter("1 3 2").tap("Reroll 3").say("2 2 2")
    assert "Up 1 m" in tab.tap("Correct", "Correct Karma reroll").say("9 2 2").text("result")
    tab.tap("Whole party", "Start").enter("1 1 1").tap("Correct").say("11 11 1")
    assert "2 m of 5 m" in tab.text("scene-view")


def test_the_page_shows_what_it_read_and_when_the_line_had_another_target():
    tab = Tab(link="sr3/climb").tap("Enter real")
    tab.fill("faces", "Kit rolls 3 dice vs TN 4: 5 3 11 = 2 Successes.")
    doubt = "The line was rolled against TN 4. Its dice are counted against TN 9."
    assert f"Reads as 5 3 11 (1 success) {doubt}" in tab.text("dialog-body")
    assert doubt in tab.tap("Use these").reload().tap("Last time").text("result")


def test_another_card_can_be_kept_and_that_can_be_undone():
    tab = Tab(link="towers/climb?rank=2").enter("KS 4♦")
    assert tab.tap("Keep the 4 of diamonds").outcome == "disaster"
    assert tab.tap("Undo Juniper's choice of card").outcome == "success"
    tab.tap("Keep the 4", "Keep the king", "Keep the 4")
    assert len(tab.entries[0].replay.acts) == 2


def test_copy_gives_one_short_line_and_keeps_the_name_whole():
    tab = Tab(link="party")
    tab.tap("Edit").fill("name", "Иван 影").tap("Save").open("sr3/fall").enter("11 3 2 / 4 5 1")
    assert tab.tap("Copy").copied == (
        "Иван 影: Fall (Distance fallen 10 m) | Athletics test 11 3 2 vs TN 10 (1 success) | "
        "Damage resistance 4 5 1 vs TN 4 (2 successes) | Hurt - Moderate wound: 3 boxes. 5S from "
        "the fall, 5S after armor, 4S to resist. Hits the ground in Initiative Pass 1."
    )
    assert "Иван 影" in tab.text("result")
    text = tab.open("log").tap("Export Text").downloaded
    assert "Иван 影: Fall" in text and text.replace("Иван 影", "").isascii()


@pytest.mark.parametrize("case", CASES, ids=name)
def test_a_worked_check_reads_the_same_in_the_page_and_after_a_reload(case):
    tab = Tab(link=case["link"])
    if tab.text("roll") == "Roll anyway":
        assert case["expect"]["outcome"] == "not_allowed" and "Not allowed" in tab.text("glance")
        return
    tab.enter(case["given"]) if case["given"] else tab.roll()
    assert tab.outcome == case["expect"]["outcome"]
    words, shown = athletics.resolve(case["link"], given=case["given"]).text, tab.text("result")
    assert tab.tap("Copy the details").copied.partition(": ")[2] == words
    line = tab.tap("Copy").copied
    assert line.isascii() and "\n" not in line and len(line) < 500
    assert tab.reload().tap("Last time").text("result") == shown


def test_a_recount_at_a_lower_target_cannot_have_fewer_successes():
    tab = Tab(link="sr3/fall").enter("0 / 2").tap("Reroll 3 failed dice", "1 success")
    assert [name for name, _ in tab.controls() if name[0].isdigit()] == [
        "2 successes",
        "3 successes",
    ]
    assert "no fewer now" in tab.say("1").text("dialog-note")


def test_an_edit_to_one_test_is_kept_on_going_to_correct_the_other():
    tab = Tab(link="sr3/fall").enter("1 3 2 / 4 4 1").tap("Correct").fill("faces", "11 3 2")
    tab.tap("Correct Damage resistance").fill("faces", "5 5 5").tap("Correct Athletics test: 11")
    assert [act.text for act in tab.tap("Use these").entries[0].replay.acts] == ["11 3 2", "5 5 5"]


def test_a_count_that_an_edit_has_outdated_can_be_corrected_freely():
    tab = Tab(link="sr3/fall").enter("0 / 2").tap("Correct").fill("faces", "1")
    tab.tap("Correct Damage resistance", "1 success")
    assert [act.text for act in tab.entries[0].replay.acts] == ["hits=1", "hits=1"]


@pytest.mark.parametrize(
    ("first", "corrected", "impossible", "possible", "why"),
    [("1", "2", "1", "3", "no fewer now"), ("2", "1", "3", "1", "no more now")],
)
def test_a_correction_takes_no_count_that_the_same_dice_could_not_give(
    first, corrected, impossible, possible, why
):
    tab = Tab(link="sr3/fall").enter(f"{first} / 2").tap("Correct").say(corrected)
    assert not tab.has(f"{impossible} success")
    assert why in tab.say(impossible).text("dialog-note")
    assert tab.say(possible).text("toast") == "Corrected."


@pytest.mark.parametrize(
    ("meant", "highest"), [("Two dice, 3 and 5", 5), ("A highest die of 35", 35)]
)
def test_two_digits_for_two_dice_in_an_open_test_are_asked_about(meant, highest):
    tab = Tab(link="sr3/jump?athletics=2").enter("35")
    assert not tab.entries
    assert f"highest {highest}" in tab.tap(meant).text("result")
    assert "highest 11" in Tab(link="sr3/jump").enter("11").text("result")


def test_a_contests_line_says_whose_card_is_whose():
    line = Tab(link="towers/contest").enter("9C / 4H").tap("Copy").copied
    assert "| Athletics flip 9C (9 + 2 = 11) | Rival's flip 4H (4 + 2 = 6) |" in line
