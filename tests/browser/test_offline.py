"""The service worker, with two real builds."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.builds import NEW_WORDS
from tools.chromium import wait_until_offline_ready
from tools.server import Server


@pytest.fixture
def host(dist):
    with Server(dist, base="/repo/", max_age=600) as server:
        yield server


@pytest.fixture
def installed(new_player, host):
    player = new_player(host.url, service_workers="allow").open("sr3/climb")
    wait_until_offline_ready(player.page)
    return player


def version(player):
    return player.page.locator("#version").text_content()


def cache_names(player):
    return player.page.evaluate("caches.keys()")


def look_for_update(player):
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_after_one_visit_everything_works_with_the_server_gone(installed, host, new_player):
    installed.sees("ready for offline use")
    assert max(Counter(path for path, size in host.sent if size).values()) == 1
    assert sum(size for _, size in host.sent) <= 4_400_000
    installed.page.context.new_cdp_session(installed.page).send("Network.clearBrowserCache")
    host.__exit__()

    cold = new_player(f"{host.url}?from=chat", beside=installed).open("towers/jump?distance=12")
    expect(cold.roll_button).to_have_text("Flip 1 card vs DTN 15")
    cold.tap("Share")
    expect(cold.dialog.get_by_role("img", name="QR code")).to_be_visible()
    cold.open("sr3/clmb").sees("Did you mean")
    cold.open("settings").tap("Repair the app")
    cold.sees("Repair needs a connection")
    assert cache_names(cold)
    cold.errors.clear()


def delete_caches(player, only=""):
    """As another site on the origin may. With `only`, just the files whose address has that."""
    player.page.evaluate(
        """async (only) => {
            for (const name of await caches.keys()) {
                const cache = await caches.open(name);
                const files = (await cache.keys()).filter(({ url }) => url.includes(only));
                await (only ? Promise.all(files.map((f) => cache.delete(f))) : caches.delete(name));
            }
        }""",
        only,
    )
    clear_browser_cache(player)


def clear_browser_cache(player):
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")


def works_with_the_server_gone(player, host):
    wait_until_offline_ready(player.page)
    clear_browser_cache(player)
    host.__exit__()
    player.reload()
    player.roll()
    expect(player.result).to_contain_text("Athletics test")
    wait_until_offline_ready(player.page)
    player.errors.clear()


@pytest.mark.parametrize("only", ["", "/app-"], ids=["all", "some"])
@pytest.mark.parametrize("newer", [False, True], ids=["same version", "newer version"])
def test_a_deleted_cache_is_filled_again_at_the_next_visit(installed, host, next_dist, only, newer):
    old = version(installed)
    delete_caches(installed, only)
    if newer:
        host.root = next_dist
    installed.reload()
    works_with_the_server_gone(installed, host)
    assert (version(installed) != old) == newer
    expect(installed.page.locator("#update")).to_be_hidden()


def test_an_open_page_is_not_ready_until_its_deleted_cache_can_be_filled(
    installed, host, dist, tmp_path
):
    # The worker has stopped by then, and must load the unpacker again.
    devtools = installed.page.context.new_cdp_session(installed.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    delete_caches(installed)
    host.root = tmp_path
    look_for_update(installed)
    expect(installed.page.locator("#offline-state")).to_contain_text("Not ready for offline use")
    host.root = dist
    look_for_update(installed)
    works_with_the_server_gone(installed, host)


def test_an_open_page_whose_cache_and_version_are_both_gone_keeps_the_newer_one(
    installed, host, next_dist
):
    old = version(installed)
    delete_caches(installed)
    host.root = next_dist
    look_for_update(installed)
    installed.sees("A new version of Foothold is ready")
    wait_until_offline_ready(installed.page)
    expect(installed.page.locator("#offline-state")).to_have_text("Ready for offline use.")
    assert version(installed) == old
    works_with_the_server_gone(installed, host)
    assert version(installed) != old


def test_the_app_is_installable(installed):
    devtools = installed.page.context.new_cdp_session(installed.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert [error["errorId"] for error in errors if error["errorId"] != "in-incognito"] == []


def test_a_new_version_is_offered_and_never_forced(installed, host, next_dist, new_player):
    # A browser that has just started puts off looking for updates until its first tab is idle.
    installed.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
    other_tab = new_player(host.url, beside=installed).open("sr3/fall")
    old = version(installed)
    installed.page.bring_to_front()
    installed.roll()
    host.root = next_dist
    host.sent.clear()
    look_for_update(installed)
    installed.sees("A new version of Foothold is ready")
    assert not any("runtime-" in path for path, _ in host.sent)
    expect(installed.result).to_contain_text("Athletics test")
    installed.reload()
    assert version(installed) == old

    host.__exit__()
    installed.tap("Update now")
    installed.sees(NEW_WORDS)
    assert version(installed) != old
    assert len(installed.storage("log:")) == len(cache_names(installed)) == 1
    other_tab.roll()
    assert version(other_tab) == old
    installed.errors.clear()


def test_everything_played_in_one_version_is_there_after_the_update(installed, host, next_dist):
    installed.add("Odessa", "towers", speed=30).open("towers/swim").tap("Whole party")
    installed.tap("Start")
    installed.enter("K")
    installed.open("settings").main.get_by_role("radio", name="Unhurt").check()
    installed.add("Ann", karma_pool=3).open("sr3/fall?distance=30").roll()
    dice = installed.dice()
    installed.tap("Apply")
    before = installed.storage()

    host.root = next_dist
    look_for_update(installed)
    with installed.page.expect_navigation():
        installed.tap("Update now")
    installed.sees(NEW_WORDS)
    assert installed.storage() == before
    installed.tap("Last time")
    assert installed.dice() == dice
    installed.sees("Ann took", "Spend Karma (3 left)")
    expect(installed.open("settings").main.get_by_role("radio", name="Unhurt")).to_be_checked()
    installed.open("towers/swim").open("scene").sees("15 ft of 60 ft")


@pytest.mark.parametrize("damage", ["missing", "cut short"])
def test_an_update_that_breaks_off_leaves_the_old_version(
    installed, host, next_dist, tmp_path, damage
):
    old = version(installed)
    host.root = shutil.copytree(next_dist, tmp_path / "site")
    app = next(host.root.glob("app-*/app.zip.xz"))
    if damage == "missing":
        app.unlink()
    else:
        app.write_bytes(app.read_bytes()[:1000])
    state = installed.page.evaluate(
        """async () => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            await new Promise((changed) => { installing.onstatechange = changed });
            return installing.state;
        }"""
    )
    assert state == "redundant"
    host.__exit__()
    installed.reload()
    installed.roll()
    expect(installed.result).to_contain_text("Athletics test")
    assert version(installed) == old
    expect(installed.page.locator("#update")).to_be_hidden()
    installed.errors.clear()


def test_repair_mends_a_broken_cache_and_spares_data_and_other_sites(installed):
    installed.add("Kit", body=6)
    installed.page.evaluate(
        """async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const app = (await cache.keys()).find(({ url }) => url.endsWith("app.zip"));
            await cache.put(app, new Response("broken"));
            await caches.open("a neighbour");
        }"""
    )
    installed.page.reload()
    installed.sees("Foothold could not start")
    installed.tap("Repair the app")
    wait_until_offline_ready(installed.page)
    assert installed.character("Kit") == {"body": 6}
    assert "a neighbour" in cache_names(installed)
    installed.errors.clear()


@pytest.mark.parametrize("pattern", ["app-*/app.zip.xz", "runtime-*/pyodide.asm.js"])
def test_repair_gets_past_a_bad_copy_in_the_browsers_own_cache(
    new_player, host, dist, tmp_path, pattern
):
    host.root = shutil.copytree(dist, tmp_path / "site")
    file = next(host.root.glob(pattern))
    file.write_bytes(file.read_bytes()[:1000])
    player = new_player(host.url, service_workers="allow").open(wait=False)
    player.sees("Foothold could not start")
    host.root = dist
    player.page.reload()
    player.sees("Foothold could not start")
    player.tap("Repair the app")
    wait_until_offline_ready(player.page)
    player.errors.clear()


def test_a_host_that_changes_a_file_is_named_as_the_cause(new_player, host, dist, tmp_path):
    host.root = shutil.copytree(dist, tmp_path / "site")
    with (host.root / "index.html").open("a") as page:
        page.write("<!-- Served by a proud host -->")
    player = new_player(host.url, service_workers="allow").open("settings")
    expect(player.page.locator("#offline-state")).to_contain_text("host changed index.html")
    player.errors.clear()
