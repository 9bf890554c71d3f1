"""A night that is prepared, shared and played."""

import re

from playwright.sync_api import expect

from tests.athletics.test_routes import route


def test_a_route_is_prepared_shared_and_played_through_a_reload(player, new_player):
    gm = player.add("Bob", athletics=1).add("Ann").open("sr3/climb?height=2")
    gm.tap("Add to route")
    gm.field("Name of the route").fill("Job")
    gm.field("Private note").fill("Dogs")
    gm.tap("Add", exact=True)
    gm.open("sr3/jump?distance=3").tap("Add to route")
    gm.field("Drop beneath").fill("5")
    gm.tap("Add", exact=True)
    gm.tap("Back to the route")
    gm.sees("Weakest link: Bob at Climb")
    gm.tap("Share")
    expect(gm.dialog.get_by_role("img", name="QR code")).to_be_visible()
    guest = new_player().open(gm.copied("Copy this link").partition("#")[2])
    expect(guest.button("Wren, Jump")).to_contain_text("96%")
    expect(guest.main).not_to_contain_text("Dogs")

    gm.tap("Close")
    gm.tap("Play")
    gm.on_row("Ann", "2 successes")
    gm.reload()
    gm.unfold("More")
    gm.tap("Skip this obstacle")
    for name in ("Ann", "Bob"):
        gm.on_row(name, "1 success")
    gm.tap("Finish the route")
    gm.sees("2. Jump: 2 made it")


def test_the_largest_grid_is_read_on_a_phone_and_prints_on_one_page(player):
    for n in range(6):
        player.add(f"Runner{n}", athletics=n + 1)
    player.open(route(*(f"sr3/climb?title=Wall&note=Dogs&height={n + 1}" for n in range(20))))
    player.sees("Weakest link")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    assert len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format="Letter"))) == 1


def printed(player, words):
    """Whether the browser's own Print would put these words on paper."""
    player.page.emulate_media(media="print")
    shown = words in player.page.locator("body").inner_text()
    player.page.emulate_media(media="screen")
    return shown


def test_private_notes_are_printed_only_if_they_are_ticked(player):
    player.open(route("sr3/climb?title=Wall&note=Dogs")).sees("Dogs")
    assert printed(player, "Wall") and not printed(player, "Dogs")
    assert "Dogs" not in player.page.url  # A browser prints it in the footer.
    player.reload()
    player.sees("Dogs")
    player.tap("Play")
    player.sees("Your note")
    assert printed(player, "Wall") and not printed(player, "Dogs")

    player.unfold("More")
    player.tap("Stop for now")
    player.page.get_by_label("Print my private notes").check()
    assert printed(player, "Dogs")
    player.tap("1. Wall")
    player.page.emulate_media(media="print")
    expect(player.page.get_by_label("Private note", exact=True)).to_be_hidden()
    player.page.emulate_media(media="screen")
    player.tap("Play from here")
    player.sees("Your note")
    assert printed(player, "Dogs")


def test_each_tab_keeps_its_campaign_through_a_reload(new_player):
    first = new_player().add("Ann").open("settings")
    second = new_player(beside=first).open("settings")
    second.tap("Add another group")
    second.type("Seattle")
    second.add("Bob")
    for tab, who in ((first, "Ann My campaign"), (second, "Bob Seattle")):
        tab.reload()
        expect(tab.page.locator("#who")).to_have_text(who)
