import csv
import io

from playwright.sync_api import expect

from athletics._play.log import LIMIT


def test_an_entry_reads_the_same_whatever_changes_and_stays_when_undone(player):
    player.add("Kit").open("sr3/climb?height=3").enter("8 2 1")
    player.tab("Log")
    before = player.entries.text_content()
    assert all(text in before for text in ("Kit", "Up 1 m", "8 2 1", "Typed in", "Height 3 m"))
    player.open("settings").main.get_by_role("radio", name="Imperial").check()
    player.open("party").tap("Delete")
    player.open("log").reload()
    assert player.entries.text_content() == before
    assert "8 2 1 (1 success)" in player.copied("Copy")
    player.tap("Undo", exact=True)
    expect(player.entries).to_contain_text("Undone")


def test_the_log_filters_repeats_and_exports(player):
    player.add("Kit").open("sr3/fall?distance=7").roll()
    player.open("character?id=x&game=sr3&name=%3D1%2B1").tap("Add", exact=True)
    player.open("sr3/lift").roll()
    player.tab("Log")
    rows = list(csv.DictReader(io.StringIO(player.download("Export CSV").decode("utf-8-sig"))))
    assert [(row["Character"], row["Source"]) for row in rows] == [
        ("Kit", "rolled"),
        ("'=1+1", "none"),
    ]
    assert b"Kit: Fall (Distance fallen 7 m)" in player.download("Export Text")
    player.main.get_by_label("Filter by character").select_option(label="Kit")
    expect(player.entries).to_have_count(1)
    player.tap("Repeat")
    expect(player.field("Distance fallen")).to_have_value("7")
    player.sees("Kit")


def test_the_player_is_told_before_old_entries_go(player):
    player.open("sr3/lift").roll()
    (entry,) = player.storage("log:").values()
    older = {f"foothold:log:{n:013}-0000-someone": entry for n in range(LIMIT - 1)}
    player.page.evaluate("(records) => { Object.assign(localStorage, records) }", older)
    player.reload()
    player.sees("pushes out the oldest")
    assert older.keys() < player.storage("log:").keys()
    player.roll()
    player.page.wait_for_timeout(1000)
    assert older.keys() - player.storage("log:").keys() == {min(older)}
    player.tap("Clear the oldest 500")
    assert len(player.storage("log:")) == LIMIT - 500
