"""A real build of the first release, updated through its own service worker."""

from playwright.sync_api import expect

from tools import first_release
from tools.chromium import wait_until_offline_ready, wait_until_ready
from tools.server import Server


def test_everything_played_in_the_first_release_is_there_after_the_update(
    new_player, dist, tmp_path
):
    with Server(first_release.build(tmp_path), base="/repo/", max_age=600) as host:
        player = new_player(host.url, service_workers="allow").open()
        wait_until_offline_ready(player.page)
        player.add("Odessa", "towers", speed=30).open("towers/swim").tap("Play it out")
        player.tap("Start")
        player.enter("K")
        player.open("settings").main.get_by_role("radio", name="Unhurt").check()
        player.add("Ann", karma_pool=3).open("sr3/fall?distance=30").roll()
        dice = player.result.locator(".die").evaluate_all("all => all.map((d) => d.ariaLabel)")
        player.tap("Apply")
        old_tab = new_player(host.url, beside=player).open("sr3/lift")
        before = player.page.evaluate("({ ...localStorage })")

        host.root = dist
        player.page.bring_to_front()
        player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        with player.page.expect_navigation():
            player.tap("Update now")
        wait_until_ready(player.page)

        assert player.storage()["character:Ann"] == before["foothold:character:Ann"]
        moved = {key.removeprefix("foothold:") for key in before} - {"version"}
        assert moved <= player.storage().keys()
        player.tap("Last time")
        assert (
            player.result.locator(".die").evaluate_all("all => all.map((d) => d.ariaLabel)") == dice
        )
        player.sees("Ann took", "Spend Karma (3 left)")
        expect(player.open("settings").main.get_by_role("radio", name="Unhurt")).to_be_checked()
        player.open("towers/swim").open("scene").sees("15 ft of 60 ft")

        old_tab.roll()
        player.open("log").reload()
        player.sees("set aside")
        expect(player.entries).to_have_count(2)
