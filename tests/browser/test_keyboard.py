"""Playing by chat with no mouse."""

from playwright.sync_api import expect


def clipboard(player):
    player.sees("copied.")
    return player.page.evaluate("navigator.clipboard.readText()")


def say(player, words):
    player.page.keyboard.press("/")
    player.page.keyboard.type(words)
    player.page.keyboard.press("Enter")


def paste(player, line):
    player.page.evaluate("line => navigator.clipboard.writeText(line)", line)
    player.page.keyboard.press("Control+V")


def test_three_checks_take_five_keys_each_at_most(player):
    player.add("Kit").open("settings").tap("Play by chat")
    player.tap("A MUSH")
    keyboard = player.open("log").page.keyboard

    say(player, "climb brick 6m wet")
    assert clipboard(player) == "+roll 3/14"
    paste(player, "Kit rolled 15 2 1")
    keyboard.press("Enter")
    player.sees("Result copied.")
    assert "Up 1 m" in clipboard(player)

    say(player, "fall 4 storeys armor 2")
    paste(player, "Kit rolled 5 2 1")
    keyboard.press("Enter")
    assert clipboard(player) == "+roll 3/5"
    paste(player, "Kit rolled 5 5 1")
    expect(player.result).to_contain_text("Moderate wound")

    say(player, "escape cuffs")
    paste(player, "Kit rolled 7 8 1")
    keyboard.press("Enter")
    player.sees("Result copied.")
    assert "Free in 15 min" in clipboard(player)


def test_a_phone_has_the_box_only_from_its_key_until_escape(player):
    page, box = player.open("sr3/run").page, player.page.get_by_label("A check in words")
    expect(box).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.type("climb brick brikc ")
    expect(box).to_be_focused()
    expect(box).to_have_value("climb brick brikc ")
    expect(page.locator("#answer")).to_contain_text("TN 12")
    player.sees('Did you mean "brick"')
    page.keyboard.press("Escape")
    expect(box).to_be_hidden()
    expect(player.form).to_have_attribute("aria-label", "Run")
    page.keyboard.press("?")
    expect(player.dialog).to_contain_text("Ctrl+V")
