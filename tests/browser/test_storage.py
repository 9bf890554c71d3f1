"""Nothing is lost."""

import json

from playwright.sync_api import expect

from athletics._core.documents import LARGEST_BACKUP
from tests.browser.player import Player
from tests.page.histories import long_backup
from tools.chromium import launch_options
from tools.setup import ROOT

# The localStorage that a release wrote, less each key's prefix. Never edit it.
FORMAT_1 = json.loads((ROOT / "tests/athletics/play/storage-format-1.json").read_bytes())
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, n = 0; size >= 1; ) {
        try { localStorage.setItem(`other${n++}`, "x".repeat(size)) } catch { size >>= 1 }
    }
}"""


def test_two_tabs_see_each_other_and_overwrite_nothing(new_player):
    one = new_player().add("Kit")
    two = new_player(beside=one).open("sr3/climb")
    one.tap("Edit")
    one.field("Body").fill("8")
    two.edit_stat("Athletics", 6)
    two.roll()
    one.tap("Save")
    assert one.character("Kit") == {"body": 8, "athletics": 6}
    expect(two.field("Body")).to_have_value("8")
    one.tab("Log")
    two.roll()
    expect(one.entries.filter(has_text="Climb")).to_have_count(2)


def test_with_storage_full_it_still_rolls_and_saves_once_there_is_room(player):
    player.open("sr3/climb").page.evaluate(FILL_STORAGE)
    player.roll()
    expect(player.result).to_contain_text("Athletics test")
    player.sees("Not saving")
    assert b"Athletics test" in player.download("Back up")
    player.page.evaluate("localStorage.removeItem('other0')")
    player.roll()
    expect(player.main.get_by_text("Not saving")).to_have_count(0)
    assert len(player.storage("log:")) == 2


def test_with_site_data_blocked_it_still_rolls(playwright, site, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(blocked))
    options = {**launch_options(), "channel": "chromium"}
    with playwright.chromium.launch_persistent_context(tmp_path, **options) as context:
        player = Player(context.pages[0], site.url).open("sr3/climb")
        player.sees("Not saving", "blocks storage")
        player.roll()
        expect(player.result).to_contain_text("Athletics test")
        assert player.errors == []


def test_a_backup_moves_everything_to_another_browser(player, new_player):
    old = player.add("Kit", body=6).open("sr3/climb")
    old.tap("Whole party")
    old.tap("Start")
    old.enter("9 1 1")
    old.open("settings").main.get_by_role("radio", name="Imperial").check()
    backup = old.download("Download a backup")

    new = new_player().open("settings")
    new.upload("Restore a backup", b"\xef\xbb\xbf" + backup)
    new.sees("new here", "Kit")
    assert not new.storage("character:")
    new.tap("Restore", exact=True)
    new.sees("Restored My campaign")
    assert all(new.storage(kind) == old.storage(kind) for kind in ("character", "log", "scene"))
    new.open("scene").sees("3.28 ft of 16.4 ft")


def write_storage(player, records):
    prefixed = {f"foothold:{key}": text for key, text in records.items()}
    player.page.evaluate("(records) => { Object.assign(localStorage, records) }", prefixed)


def test_storage_in_format_1_opens_whole_and_what_an_old_tab_adds_is_set_aside(player):
    player.page.goto(f"{player.url}static/icons/icon.svg")  # Of our origin, with no script.
    write_storage(player, FORMAT_1)
    player.open("sr3/fall?distance=30")
    assert player.storage()["character:Ann"] == FORMAT_1["character:Ann"]
    assert FORMAT_1.keys() - {"version"} <= player.storage().keys()
    player.tap("Last time")
    assert player.dice() == ["3", "4", "3", "3", "5", "8"]
    player.sees("Ann took", "Spend Karma (3 left)")
    expect(player.open("settings").main.get_by_role("radio", name="Unhurt")).to_be_checked()
    player.open("towers/swim").open("scene").sees("15 ft of 60 ft")

    write_storage(player, {"log:1798544900000-0000-Ann": FORMAT_1["log:1798544833072-d74f-Ann"]})
    player.open("log").reload()
    player.sees("set aside")
    expect(player.entries).to_have_count(2)


def test_huge_and_absurd_files_are_refused(player, tmp_path):
    player.open("settings")
    for data, message in {
        b"[" * 2_000_000: "nested too deeply",
        b'{"app": "foothold", "format": 6}': "newer version",
    }.items():
        (tmp_path / "file").write_bytes(data)
        player.main.get_by_label("Restore a backup").set_input_files(tmp_path / "file")
        player.sees(message)
    with (tmp_path / "file").open("wb") as file:
        file.truncate(LARGEST_BACKUP + 1)
    player.main.get_by_label("Restore a backup").set_input_files(tmp_path / "file")
    player.sees("over 200 MB")


def test_it_asks_for_persistent_storage_and_mentions_the_home_screen(player):
    player.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    player.open("sr3/climb").roll()
    player.tab("Settings")
    player.sees("has agreed to keep your data", "Add to Home Screen")


def test_a_tab_keeps_its_own_character_through_a_reload(new_player):
    one = new_player().add("Kit")
    new_player(beside=one).add("Ash")
    one.reload()
    expect(one.page.locator("#who")).to_have_text("Kit")


def test_unsaved_work_keeps_its_warning_in_view_and_leaving_asks_first(player):
    player.add("Kit").page.evaluate(FILL_STORAGE)
    player.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    player.tap("Physical box 3")
    assert player.page.evaluate("scrollY") > 0
    expect(player.main.get_by_text("Not saving")).to_be_in_viewport(ratio=1)
    with player.page.expect_event("dialog") as asked:
        player.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()


def restored(player, entries):
    player.open("settings").upload("Restore a backup", long_backup(entries))
    player.tap("Restore", exact=True)
    player.sees("Restored My campaign")
    return player


def test_a_full_storage_makes_room_in_the_archive_and_the_log_is_still_one(player):
    restored(player, 60).open("sr3/climb").page.evaluate(FILL_STORAGE)
    player.roll()
    player.page.wait_for_function("() => Object.keys(localStorage).join().includes('/archive')")
    expect(player.main.get_by_text("Not saving")).to_have_count(0)
    player.reload()
    player.open("log").sees("61 entries")
    for _ in range(2):
        player.tap("Show older entries")
    expect(player.entries).to_have_count(61)
    player.tap("Export CSV")
    assert player.download("Save").count(b"\r\n") == 62 and len(player.storage("log:")) == 20

    player.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('No') }")
    player.reload()
    player.sees("cannot be read")
    expect(player.entries).to_have_count(20)
    player.open("settings").tap("Download a backup")
    player.sees("The file would not be whole")


def test_an_installed_iphone_app_hands_a_file_to_the_share_sheet_with_its_type(player):
    player.page.add_init_script(
        """navigator.standalone = true;
        navigator.canShare = () => true;
        window.shared = [];
        navigator.share = async ({ files: [file] }) => {
            if (shared.push(file.type) === 1) throw new DOMException("Late", "NotAllowedError");
        };"""
    )
    player.add("Kit").open("settings").tap("Download a backup")
    player.sees("has not been saved yet")
    player.tap("Save")
    player.open("log").tap("Export CSV")
    player.page.wait_for_function("() => shared.length === 3")
    assert player.page.evaluate("shared") == ["application/json", "application/json", "text/csv"]
