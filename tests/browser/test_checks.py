import re

from playwright.sync_api import expect

from athletics._games import GAMES
from athletics._games.sr3.abilities import ABILITIES
from tools.chromium import DESKTOP


def test_every_skill_rolls_with_its_answer_in_view_and_no_request_elsewhere(new_player, site):
    player, requests = new_player(), []
    player.page.on("request", lambda request: requests.append(request.url))
    player.open()
    for game in GAMES.values():
        player.page.get_by_label("Game", exact=True).select_option(label=game.title)
        for skill in game.skills:
            player.tab(skill.title)
            expect(player.roll_button).to_have_text(re.compile("^(Roll|Flip|Resolve)"))
            expect(player.button("Whole party")).to_be_in_viewport(ratio=1)
            expect(player.page.locator("#answer b")).to_be_in_viewport(ratio=1)
            player.roll()
            expect(player.result).to_have_attribute("data-outcome", re.compile("."))
            answer = player.result.get_by_role("heading").bounding_box()
            assert 0 <= answer["y"] < player.roll_button.bounding_box()["y"] - answer["height"]
            assert not re.search(r"[a-z]_[a-z]", player.main.inner_text())
    assert all(url.startswith(site.url) for url in requests)


def test_the_form_and_the_result_sit_side_by_side_on_a_wide_screen(player):
    player.page.set_viewport_size(DESKTOP["viewport"])
    player.open("sr3/climb").roll()
    form, result = player.form.bounding_box(), player.result.bounding_box()
    assert result["x"] > form["x"] + form["width"]


def test_an_edit_updates_the_odds_and_keeps_the_caret(player):
    player.open("sr3/jump?distance=2")
    box = player.field("Distance")
    box.press("End")
    box.press_sequentially(".5")
    expect(player.roll_button).to_have_text("Roll 3 dice vs TN 3")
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
    expect(player.roll_button).to_have_text("Roll 3 dice vs TN 9")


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


def test_back_returns_to_the_previous_skill_as_it_was(player):
    player.open("sr3/fall").field("Distance fallen").fill("4")
    player.tab("Jump")
    player.page.go_back()
    expect(player.field("Distance fallen")).to_have_value("4")


def test_advice_is_one_tap_to_apply_and_absent_under_good_odds(player):
    player.open("sr3/jump?kind=standing&distance=2").sees("Too far: the limit is 1 m")
    player.tap("Take a run-up")
    expect(player.roll_button).to_have_text("Roll 3 dice vs TN 2")
    player.sees("Karma dice before the roll")
    expect(player.main.get_by_text("What would help")).to_have_count(0)


def test_a_stepper_leaves_unread_text_alone_and_steps_by_the_unit(player):
    box = player.open("towers/run").field("Distance")
    for typed, unit, stepped in [("1,600", "m", "1,600"), ("3", "mi", "4"), ("3 mi", "m", "4 mi")]:
        player.form.locator("[name='distance.unit']").select_option(unit)
        box.fill(typed)
        player.tap("More: Distance")
        expect(box).to_have_value(stepped)
        expect(player.main.get_by_text("could be 1600")).to_have_count(int(typed == stepped))
    player.reload()
    expect(box).to_have_value("4")
    expect(player.form.locator("[name='distance.unit']")).to_have_value("mi")


def test_a_translated_page_in_a_language_that_writes_1_000_gives_no_wrong_number(new_player):
    player = new_player(locale="es-ES").open("sr3/lift")
    player.form.locator("option[value=lb]").evaluate("unit => { unit.textContent = 'libras' }")
    player.form.get_by_label("Unit").select_option(label="libras")
    player.field("Weight").fill("220")
    player.roll()
    expect(player.result).to_contain_text("99.79 kg")
    player.field("Weight").fill("1.600")
    player.sees("could be 1600 or 1.6")


def test_enter_finishes_an_edit_and_control_enter_rolls(player):
    player.open("sr3/fall").edit_stat("Body", 7)
    player.field("Body").press("Enter")
    player.field("Distance fallen").press("Enter")
    expect(player.field("Distance fallen")).not_to_be_focused()
    assert not any("Fall" in entry for entry in player.storage("log:").values())
    player.field("Distance fallen").press("Control+Enter")
    expect(player.result).to_contain_text("7 dice against")


def test_back_closes_a_dialog_and_does_nothing_more(player):
    player.open("sr3/fall").tab("Climb")
    player.roll()
    for _ in range(2):
        player.tap("Share")
        player.page.go_back()
        expect(player.dialog).to_be_hidden()
        expect(player.result).to_contain_text("Athletics test")
    player.tap("Share")
    player.tap("Close")
    player.page.go_back()
    expect(player.field("Distance fallen")).to_be_visible()


def test_back_does_not_give_a_links_stats_to_someone_else(player):
    player.add("Bob", body=4).add("Ann").open("sr3/fall?body=9").reload()
    player.sees("The link sets Body 9")
    player.tab("Party")
    player.tap("Bob Bod")
    player.page.go_back()
    expect(player.form).to_contain_text("Bod 4")


def test_with_my_own_dice_the_main_button_asks_and_typing_gets_the_focus(player):
    player.open("sr3/climb").tap("Enter real dice")
    expect(player.field("Or your dice")).to_be_focused()
    player.page.keyboard.type("11")
    player.tap("Next die")
    player.page.keyboard.type("3 2")
    player.sees("Reads as 11 3 2")
    player.dialog.get_by_label("I roll my own").check()
    player.tap("Cancel")
    player.reload()
    player.roll()
    player.tap("2 successes")
    expect(player.result).to_contain_text("Up 2 m")


def test_a_dozen_abilities_still_roll_in_three_taps_with_the_answer_in_view(player):
    names = [name for name in ABILITIES if name != "incompetence"][:24]
    player.add("Kit", **dict.fromkeys(names, 1), effects="Jazz:dice:1", stun=3).open("sr3/run")
    player.tap("Leave it")
    for skill in ("Climb", "Jump", "Fall", "Escape"):
        player.tab(skill)
        player.form.get_by_role("checkbox", name="Jazz").click()
        player.roll()
        answer = player.result.get_by_role("heading").bounding_box()
        assert 0 <= answer["y"] < player.roll_button.bounding_box()["y"] - answer["height"]
