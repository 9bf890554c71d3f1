"""A new player's first minute, and what must fit or keep its place on a real screen."""

from playwright.sync_api import expect


def test_the_wet_brick_wall_takes_nine_taps_at_most(player):
    page = player.open().page
    expect(page.locator("#answer")).to_contain_text("Sample")
    player.field("Quickness").click()
    for number in "544":  # Typing replaces each, and Enter goes to the next.
        page.keyboard.type(number)
        page.keyboard.press("Enter")
    player.tap("More: Climbing")
    expect(player.field("Climbing")).to_have_value("5")
    player.tap("More: Climbing")
    player.tap("Light")
    player.form.get_by_label("Flat").check()
    player.field("Height").fill("2")
    player.form.get_by_role("combobox").select_option("storeys")
    player.form.get_by_label("Wet").check()
    expect(player.roll_button).to_have_text("Roll 6 dice vs TN 15")
    expect(page.locator("#answer")).not_to_contain_text("Sample")
    player.tab("Jump")
    player.tab("Climb")
    expect(player.field("Quickness")).to_be_hidden()


def test_a_half_typed_character_outlasts_a_reload(player):
    player.open("party").tap("Add a character")
    player.field("Name").fill("Zed")
    player.reload()
    expect(player.field("Name")).to_have_value("Zed")


def test_enter_on_start_leaves_the_focus_in_the_scene(player):
    player.open("sr3/climb").tap("Whole party")
    player.button("Start").press("Enter")
    expect(player.page.locator("#scene-view :focus")).to_have_count(1)


def test_the_box_for_real_dice_shows_whole_above_a_keyboard(player):
    player.open("sr3/climb").tap("Enter real")
    box = player.dialog.get_by_role("textbox")
    box.click()
    player.page.set_viewport_size({"width": 360, "height": 150})
    expect(box).to_be_in_viewport(ratio=1)


def test_back_from_repeat_returns_to_the_entry(player):
    player.open("sr3/lift")
    for _ in range(14):
        player.roll()
        player.page.wait_for_timeout(350)
    player.tab("Log")
    player.entries.last.locator("summary").click()
    player.entries.last.get_by_role("button", name="Repeat").click()
    player.page.go_back()
    expect(player.entries.last).to_be_in_viewport()


def test_four_rows_fit_with_a_reroll_showing(player):
    for name in ("Ann", "Bob", "Cy", "Dee"):
        player.add(name)
    player.open("sr3/climb?height=12").tap("Whole party")
    player.tap("Start")
    for name in ("Ann", "Bob", "Cy", "Dee"):
        player.on_row(name, "0 successes")
    expect(player.page.get_by_role("button", name="Reroll")).to_have_count(4)
    player.page.evaluate("scrollTo(0, 0)")
    last, dock = player.row("Dee").bounding_box(), player.page.locator(".dock").bounding_box()
    assert last["y"] + last["height"] <= dock["y"]


def test_four_characters_fit_a_laptop(player):
    for name in ("Ann", "Bob", "Cy", "Dee"):
        player.add(name, stun=2)
    player.page.set_viewport_size({"width": 1280, "height": 800})
    expect(player.page.get_by_role("button", name="Spend 1")).to_have_count(4)
    cards, dock = player.page.locator("ul.party"), player.page.locator(".dock")
    assert cards.bounding_box()["y"] + cards.bounding_box()["height"] <= dock.bounding_box()["y"]
