import re
from urllib.parse import parse_qs

from playwright.sync_api import expect

from athletics._games import GAMES
from tools.chromium import DESKTOP


def test_every_skill_rolls_with_its_answer_in_view_and_no_request_elsewhere(player, site):
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    player.open()
    for game in GAMES.values():
        player.page.get_by_label("Game", exact=True).select_option(label=game.title)
        for skill in game.skills:
            player.tab(skill.title)
            expect(player.roll_button).to_have_text(re.compile("^(Roll|Flip|Resolve)"))
            player.roll()
            expect(player.result).to_have_attribute("data-outcome", re.compile("."))
            answer = player.result.get_by_role("heading").bounding_box()
            assert 0 <= answer["y"] < player.roll_button.bounding_box()["y"] - answer["height"]
            assert not re.search(r"[a-z]_[a-z]", player.main.inner_text())
    assert all(url.startswith(site.url) for url in requests)


def test_the_form_and_the_result_sit_side_by_side_on_a_wide_screen(new_player):
    player = new_player(**DESKTOP).open("sr3/climb")
    player.roll()
    form, result = player.form.bounding_box(), player.result.bounding_box()
    assert result["x"] > form["x"] + form["width"]


def test_an_edit_updates_the_odds_and_keeps_the_caret(player):
    player.open("sr3/jump?distance=2")
    box = player.field("Distance")
    box.press("End")
    box.press_sequentially(".5")
    expect(player.roll_button).to_have_text("Roll 3 vs 3")
    player.sees("96%", "Meters to jump", "Longest running jump")
    expect(box).to_be_focused()
    assert box.evaluate("box => box.selectionStart") == 3
    assert player.page.url.endswith("#sr3/jump?distance=2.5")


def test_bad_input_is_kept_and_explained_and_outdates_the_result(player):
    player.open("sr3/fall").roll()
    player.field("Distance fallen").fill("1,600")
    player.sees("could be 1600 or 1.6")
    player.roll()
    expect(player.field("Distance fallen")).to_be_focused()
    expect(player.result).not_to_have_attribute("data-outcome", re.compile("."))
    player.tab("Climb")
    player.tab("Fall")
    expect(player.field("Distance fallen")).to_have_value("1,600")
    player.field("Distance fallen").fill("30’")
    expect(player.roll_button).to_have_text("Roll 3 vs 9")


def test_a_bad_stat_does_not_cost_the_good_one(player):
    player.add("Kit", body=5).open("sr3/fall")
    player.edit_stat("Body", 5)
    player.field("Body").blur()
    player.field("Body").select_text()
    player.field("Body").press_sequentially("99")
    player.sees("Body takes a whole number from 1 to 50")
    assert player.character("Kit") == {"body": "5"}


def test_steppers_reach_negative_numbers_and_stop_at_the_range(player):
    player.open("sr3/climb?modifier=-19")
    player.sees("TN modifier −19")
    player.unfold("GM adjustments")
    for _ in range(2):
        player.tap("Less: TN modifier")
    expect(player.field("TN modifier")).to_have_value("-20")
    player.field("TN modifier").press("ArrowUp")
    expect(player.field("TN modifier")).to_have_value("-19")
    player.tap("New obstacle")
    expect(player.field("TN modifier")).to_have_value("0")


def test_imperial_display_rounds_what_is_shown_but_not_what_is_used(player):
    player.open("settings").main.get_by_role("radio", name="Imperial").check()
    player.open("sr3/climb?height=2")
    expect(player.field("Height")).to_have_value("6.56")
    player.form.get_by_role("checkbox", name="Wet").check()
    expect(player.roll_button).to_have_text("Roll 3 vs 9")
    player.field("Height").fill("6")
    expect(player.roll_button).to_have_text("Roll 3 vs 7")
    player.enter("8 1 1")
    expect(player.result).to_contain_text("Up 3.28 ft")


def test_a_link_overrides_without_changing_anything_until_it_is_saved(player):
    player.add("Kit", athletics=5).open("sr3/climb?athletics=2&failed_climb=base_rate")
    player.sees("Athletics 2, A failed climb Base rate")
    player.reload()
    expect(player.roll_button).to_have_text("Roll 2 vs 9")
    assert player.character("Kit") == {"athletics": "5"}
    player.tap("Drop these")
    expect(player.roll_button).to_have_text("Roll 5 vs 9")
    player.open("sr3/climb?athletics=7").tap("Save to Kit")
    assert player.character("Kit") == {"athletics": "7"}


def test_copy_link_writes_every_input_that_the_skill_reads(player):
    link = player.open("sr3/jump?kind=standing").copied("Copy link")
    inputs = parse_qs(link.removeprefix(f"{player.url}#sr3/jump?"), keep_blank_values=True)
    assert {"kind": ["standing"], "distance": [""], "quickness": ["3"]}.items() <= inputs.items()


def test_a_bad_link_says_what_is_wrong_and_does_not_roll(player):
    for link, message in {
        "sr3/clmb": 'Did you mean "sr3/climb"?',
        "sr3/climb?surface=flatt": 'Did you mean "flat"?',
        "sr3/climb?height=2&height=3": "given twice",
        "sr3/climb?height=5kg": "Height takes a length",
    }.items():
        player.open(link).sees(message)
        player.roll()
    assert not player.storage("log:")


def test_back_returns_to_the_previous_skill_as_it_was(player):
    player.open("sr3/fall").field("Distance fallen").fill("4")
    player.tab("Jump")
    player.page.go_back()
    expect(player.field("Distance fallen")).to_have_value("4")


def test_real_dice_are_asked_for_test_by_test_and_mistakes_lose_nothing(player):
    player.open("sr3/fall?distance=10").tap("Enter real dice")
    player.type("6 3 2")
    player.sees("unfinished")
    expect(player.page.locator("#sheet-text")).to_have_value("6 3 2")
    player.tap("1 success")
    player.sees("Damage resistance: 3 dice against TN 4")
    player.type("2")
    expect(player.result).to_contain_text("Moderate wound: 3 boxes")


def test_another_card_can_be_kept(player):
    player.open("towers/climb?rank=2").enter("KS 4♦")
    player.outcome_is("success")
    player.tap("Keep the 4 of diamonds")
    player.outcome_is("disaster")
    expect(player.result).to_contain_text("Assumed:")


def test_a_failed_rappel_opens_the_fall_filled_in(player):
    player.open("sr3/rappel?height=30").enter("1 2 3")
    player.tap("Take the fall")
    expect(player.field("Distance fallen")).to_have_value("4")


def test_a_climbing_disaster_and_a_missed_jump_ask_how_far_down_it_is(player):
    for link, dice in {"sr3/climb": "ones", "sr3/jump?distance=3": "1 2 2"}.items():
        player.open(link).enter(dice)
        player.tap("Take the fall")
        player.field("Distance fallen").fill("7")
        player.tap("Go to the fall")
        expect(player.roll_button).to_have_text("Roll 3 vs 7")


def test_what_a_user_types_stays_text(player):
    markup = '<img src=x onerror=alert(1)>"&'
    player.open("towers/sport").field("Name of the sport").fill(markup)
    player.roll()
    player.tab("Log")
    expect(player.entries).to_contain_text(markup)
    expect(player.page.locator("img")).to_have_count(0)


def test_advice_is_one_tap_to_apply_and_absent_under_good_odds(player):
    player.open("sr3/jump?kind=standing&distance=2").sees("Too far: the limit is 1 m")
    player.tap("Take a run-up")
    expect(player.roll_button).to_have_text("Roll 3 vs 2")
    player.sees("Karma dice before the roll")
    expect(player.main.get_by_text("What would help")).to_have_count(0)
