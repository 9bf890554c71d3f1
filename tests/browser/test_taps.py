"""Quick taps, and what only a real page shows of the party and the log."""

import csv
import io

from playwright.sync_api import expect

from tests.page.check.test_checks import NSRCG


def test_a_second_tap_repeats_its_own_button_and_never_lands_on_a_new_one(player):
    player.open("character?id=Ann&game=sr3&name=Ann&karma_pool=5").double_tap("Add", exact=True)
    assert player.page.url.endswith("#party")
    player.double_tap("Spend 1", gap=300)
    player.sees("3 of 5")
    player.button("Spend 1").dblclick()
    player.sees("1 of 5")

    player.open("sr3/breath").tap("Whole party")
    player.tap("Start")
    player.enter("0")
    player.tap("Skip to the last")
    player.double_tap("Skip to blacking out")
    expect(player.page.locator("[data-character]")).to_contain_text("Blacks out")

    player.add("Bob").open("sr3/escape?target=2&athletics=30").tap("Whole party")
    player.tap("Only Bob")
    player.tap("Start")
    player.double_tap("Roll to get free")
    expect(player.roll_button).to_have_text("Finish")


def test_delete_tapped_twice_deletes_one_at_most_who_can_be_brought_back(player):
    player.add("Ash").add("Zed").double_tap("Delete", gap=650)
    if player.dialog.is_visible():
        player.tap("Delete")
    player.reload()
    player.unfold("Deleted (1)")
    player.tap("Bring back Zed")
    expect(player.main.get_by_role("listitem")).to_have_count(2)


def test_characters_are_added_edited_imported_and_sent(player, new_player):
    player.open("party")
    player.tap("Add a character")
    player.field("Name").fill("Zoë")
    player.tap("More: Body")
    player.page.keyboard.press("Escape")
    player.upload("Import", NSRCG, "runner.sr3")
    expect(player.dialog).to_contain_text("Applied from the NSRCG file")
    expect(player.field("Name")).to_have_value("Señor Grün")
    player.field("Name").press("Enter")
    player.tap("Edit")
    player.field("Swimming").fill("8")
    player.tap("Save")
    player.tap("Send as a link")
    link = player.copied("Copy this link")
    other = new_player().open("party")
    other.tap("Paste link")
    other.type(link)
    other.tap("Add", exact=True)
    expect(other.open("sr3/swim").roll_button).to_have_text("Roll 8 dice vs TN 4")


def test_a_log_entry_is_two_lines_that_open_and_the_log_filters_and_exports(player):
    markup = '<img src=x onerror=alert(1)>"&'
    player.add("Kit").open("sr3/fall?distance=30").roll()
    player.open("towers/sport").field("Name of the sport").fill(markup)
    player.roll()
    player.tab("Log")
    assert all(entry.bounding_box()["height"] < 70 for entry in player.entries.all())
    expect(player.entries.first).to_contain_text(markup)
    expect(player.page.locator("img")).to_have_count(0)
    player.main.get_by_label("Filter by character").select_option(label="Kit")
    rows = csv.DictReader(io.StringIO(player.download("Export CSV").decode("utf-8-sig")))
    assert [row["Target"] for row in rows] == ["", "30"]
    player.entries.first.click()
    player.tap("Apply")
    player.entries.first.get_by_role("button", name="Undo").click()
    expect(player.entries.first.get_by_role("button", name="Redo")).to_be_visible()
    assert player.character("Kit") == {}


def test_picking_an_empty_file_says_so(player):
    pickers = {"party": "Import", "settings": "Restore a backup", "routes": "Open a file"}
    for view, picker in pickers.items():
        player.open(view).upload(picker, b"")
        player.sees("This file is empty")
        player.reload()
