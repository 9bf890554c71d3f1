"""A GM's table, on a phone, with a reload in the middle."""

import re

from playwright.sync_api import expect

PARTY = ("Ann", "Bob", "Cy", "Dee")


def start(player, link):
    player.open(link).tap("Whole party")
    player.tap("Start")


def test_four_climb_with_a_rope_and_a_fall_and_no_button_moves(player):
    for name in reversed(PARTY):
        player.add(name, stun=int(name == "Bob"))
    start(player, "sr3/climb?height=4&surface=easy")
    rows = player.page.locator("[data-character]")
    places = [rows.nth(n).bounding_box() for n in range(4)]
    dock = player.page.locator(".dock").bounding_box()
    assert places[-1]["y"] + places[-1]["height"] <= dock["y"]

    def call(**buttons):
        for name, button in buttons.items():
            player.on_row(name, button)
            assert [rows.nth(n).bounding_box() for n in range(4)] == places

    call(Ann="3 successes", Bob="3 successes", Cy="1 success", Dee="0 successes")
    player.reload()
    expect(player.row("Bob")).to_contain_text("3 m of 4 m")
    call(Ann="1 success")
    player.on_row("Bob", "Enter", "All ones")
    player.on_row("Bob", "More for")
    player.dialog.get_by_text("What they bring").click()
    player.field("Combat Pool dice").fill("2")
    player.tap("Save")
    call(Bob="0 successes")
    expect(player.row("Bob")).to_contain_text("Damage resistance: 5 dice")
    call(Bob="2 successes", Ann="Fix a rope")
    call(Cy="3 successes", Dee="3 successes")
    player.on_row("Dee", "1 success")  # With no one left to roll, the rows shrink to a line each.
    assert all(rows.nth(n).bounding_box()["height"] < places[n]["height"] for n in range(4))
    assert player.character("Bob") == {"stun": 1, "physical": 1}
    player.tab("Log")
    expect(player.entries.first).to_contain_text("3 at the top, 1 fell · 6 min 3 s")


def test_a_name_stays_whole_beside_a_wound_and_two_buttons(player):
    start(player.add("Marigold").add("Ann"), "sr3/jump?distance=3")
    player.on_row("Marigold", "More for", "Wound", "Light Stun")
    player.on_row("Marigold", "0 successes")
    expect(player.row("Marigold")).to_contain_text(re.compile("Reroll.*Try again"))
    name = player.row("Marigold").locator(".name")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_a_guard_gives_chase_and_catches_the_slower_in_every_tab(new_player):
    gm = new_player().add("Bob", quickness=6).add("Ann")
    start(gm, "sr3/run")
    gm.tap("Add someone")
    gm.tap("A guard")
    gm.field("Name").fill("Guard")
    gm.dialog.get_by_label("Pursuer", exact=True).check()
    gm.field("A pursuer starts behind by").fill("6")
    gm.field("Quickness").fill("4")
    gm.tap("Add", exact=True)
    gm.tap("All: One phase")
    gm.reload()
    expect(gm.row("Ann")).to_contain_text("3 m ahead of Guard")
    display = new_player(beside=gm).open("scene")
    gm.tap("All: One phase")
    expect(display.row("Ann")).to_contain_text("Caught by Guard")
    display.tap("Undo")
    expect(gm.row("Ann")).to_contain_text("9 m of 50 m")


def test_a_friend_pulls_a_swimmer_out_of_a_river_with_real_cards(player):
    player.add("Bob", "towers").add("Ann", "towers").open("towers/swim?water=river")
    player.tap("Whole party")
    player.field("Distance a success").fill("30")
    player.tap("Start")
    for button in ("Enter real cards for all", "2", "King"):
        player.tap(button)
    player.reload()
    expect(player.row("Ann")).to_contain_text("Starts to sink")
    player.on_row("Ann", "Rescue", "Enter real cards: Bob", "Queen")
    expect(player.row("Ann")).to_contain_text("Bob pulls Ann back to the surface")
    expect(player.row("Bob")).to_contain_text("30 ft of 60 ft")


def test_the_screen_stays_on_only_while_a_scene_shows(player):
    player.page.add_init_script(
        """navigator.wakeLock.request = async () =>
             (window.lock = { released: false, async release() { this.released = true } })"""
    )
    start(player.add("Ann"), "sr3/run")
    player.page.wait_for_function("() => window.lock && !lock.released")
    player.tab("Party")
    player.page.wait_for_function("() => lock.released")
    assert player.errors == []
