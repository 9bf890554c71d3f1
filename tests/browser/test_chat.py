"""What only a browser can show of typed and pasted dice: the caret and the clipboard."""

from playwright.sync_api import expect


def test_the_keys_beside_the_box_type_at_the_caret(player):
    player.open("sr3/run?athletics=3").tap("Enter real")
    box = player.dialog.get_by_role("textbox")
    box.fill("9 2")
    box.evaluate("box => box.setSelectionRange(0, 1)")
    for digit, key in (("6", "+"), ("4", "Next die")):
        player.page.keyboard.type(digit)
        player.tap(key, exact=True)
    player.page.keyboard.type("1")
    expect(box).to_have_value("6+4 1 2")
    player.sees("10 1 2 (1 success)")


def test_the_roll_is_copied_and_its_answer_pasted_by_the_button_or_by_hand(player):
    player.open("settings").tap("Play by chat")
    player.tap("AwakeMUD")
    assert player.open("sr3/fall").copied("Copy the roll") == "dice 3 10"
    write = "text => navigator.clipboard.writeText(text)"
    player.page.evaluate(write, "Result: 3d6e6 (**6!**, 3, 2, 5)\nTotal: 16")
    player.tap("Paste the answer")
    player.sees("3 dice against TN 4")
    player.page.evaluate(write, "Athletics\n3 dice vs TN 4\n4\n5\n1\nSuccesses: 2")
    player.dialog.get_by_role("textbox").press("Control+V")
    player.page.keyboard.press("Enter")
    player.sees("Moderate wound")
