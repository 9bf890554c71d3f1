import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tools.build import MODULES
from tools.chromium import launch_options, wait_until_ready
from tools.server import Server
from tools.setup import ROOT


@pytest.fixture
def player(new_player):
    """On a first visit, with no service worker between the page and the network."""
    return new_player()


def hold_python(player):
    """Keeps the runtime from arriving until the function returned is called."""
    held = []
    player.page.route("**/*.wasm.xz", lambda route: held.append(route))

    def release():
        while not held:
            player.page.wait_for_timeout(50)
        held.pop().continue_()
        wait_until_ready(player.page)

    return release


def test_the_form_works_before_python_and_an_early_roll_happens_once(player):
    release = hold_python(player)
    player.open("sr3/climb?surface=flat&height=1&slippery=1", wait=False)
    expect(player.form.get_by_role("radio", name="Flat")).to_be_checked()
    expect(player.field("Height")).to_have_value("1")
    expect(player.page.get_by_role("progressbar")).to_be_visible()
    player.tap("More: Height")
    player.form.get_by_role("checkbox", name="Wet").uncheck()
    player.edit_stat("Athletics", 6)
    player.roll()
    player.roll()
    release()
    expect(player.result).to_contain_text("6 dice against TN 10")
    assert sum("Climb" in entry for entry in player.storage("log:").values()) == 1
    expect(player.page.get_by_role("progressbar")).to_be_hidden()


def test_a_unit_typed_before_python_reaches_the_picker(player):
    release = hold_python(player)
    player.open("sr3/climb", wait=False).field("Height").fill("30 ft")
    release()
    expect(player.form.locator("[name='height.unit']")).to_have_value("ft")


def test_edits_in_several_forms_and_the_rules_work_before_python(player):
    release = hold_python(player)
    player.open(wait=False).tab("Fall")
    player.field("Distance fallen").fill("oops")
    player.tab("Lift")
    player.field("Weight").fill("90")
    player.tab("Rules")
    player.sees("Damage Level")
    release()
    player.tab("Check")
    expect(player.roll_button).to_have_text("Roll 3 dice vs TN 9")
    player.tab("Fall")
    expect(player.field("Distance fallen")).to_have_value("oops")


def test_a_returning_player_sees_their_own_form_before_python(player):
    player.add("Kit", body=7).open("sr3/fall").field("Distance fallen").fill("12")
    player.page.goto("about:blank")
    release = hold_python(player)
    player.open(wait=False)
    expect(player.field("Distance fallen")).to_have_value("12")
    expect(player.form.locator("[name=body]")).to_have_value("7")
    player.sees("Kit")
    release()


def test_the_players_own_units_show_before_python(player):
    player.open("settings").main.get_by_role("radio", name="Imperial").check()
    player.page.goto("about:blank")
    release = hold_python(player)
    player.open("sr3/fall", wait=False)
    expect(player.field("Distance fallen")).to_have_value("32.81")
    player.field("Distance fallen").fill("20")
    release()
    expect(player.roll_button).to_have_text("Roll 3 dice vs TN 6")


def test_two_fresh_loads_roll_different_dice(new_player):
    rolls = set()
    for _ in range(2):
        player = new_player().open("sr3/climb?athletics=30")
        player.roll()
        rolls.add(player.copied("Copy"))
    assert len(rolls) == 2


def test_it_starts_while_chromium_samples_its_heap(playwright, site):
    always = "stable-probability/1/nonstable-probability/1/renderer-prob-pct/100"
    sampler = f"--enable-features=HeapProfilerReporting:{always}/renderer-sampling-rate-bytes/20000"
    with playwright.chromium.launch(**launch_options(sampler)) as browser:
        player = Player(browser.new_page(), site.url).open("sr3/climb")
        player.roll()
        expect(player.result).to_contain_text("against TN")


def test_a_failed_start_offers_a_retry(player):
    for broken in ("**/*.wasm.xz", "**/core.js", "**/pyodide.asm.js"):
        player.page.goto("about:blank")
        player.page.route(broken, lambda route: route.abort())
        player.open(wait=False).sees("Foothold could not start")
        expect(player.page.locator("#roll")).to_be_disabled()
        player.page.unroute(broken)
    player.tap("Try again")
    wait_until_ready(player.page)
    player.errors.clear()


def test_a_browser_without_webassembly_is_told_so_and_downloads_no_runtime(player):
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))
    player.page.add_init_script("delete window.WebAssembly")
    player.open(wait=False).sees("This browser is too old")
    expect(player.page.get_by_role("button")).to_have_count(0)
    player.page.wait_for_load_state("networkidle")
    assert [url for url in asked if "runtime-" in url] == []


def test_a_browser_that_cannot_read_our_script_is_told_that_it_is_too_old(player):
    player.page.route(
        "**/start.js", lambda route: route.fulfill(body="a ?? ?", content_type="text/javascript")
    )
    player.open(wait=False).sees("This browser is too old")
    player.errors.clear()


def test_a_stuck_start_is_noticed(player):
    player.page.clock.install()
    hold_python(player)
    player.open(wait=False).sees("Downloading")
    player.page.wait_for_timeout(1500)
    player.page.clock.fast_forward(60_000)
    player.sees("taking too long")


def test_opening_the_file_from_disk_says_what_to_do(player, dist):
    for folder in (ROOT, dist):
        player.page.goto((folder / "index.html").as_uri())
        player.sees("python3 -m tools serve")
    player.errors.clear()


def test_the_checkout_is_a_working_site_with_the_pinned_runtime(new_player):
    pinned = json.loads((ROOT / "package.json").read_text("utf-8"))["dependencies"]

    def from_npm(route):
        name, version, path = re.search(r"/npm/(.+)@([\d.]+)/(.+)", route.request.url).groups()
        assert pinned[name] == version
        kind = {"wasm": "application/wasm", "mjs": "text/javascript"}.get(path.rpartition(".")[2])
        route.fulfill(path=MODULES / name / path, content_type=kind)

    with Server(ROOT, base="/repo/") as server:
        player = new_player(server.url)
        player.page.route("https://cdn.jsdelivr.net/**", from_npm)
        player.open("sr3/fall?distance=10&impact_armor=2&body=4").enter("11 3 2 / 3 4 5 1")
        expect(player.result).to_contain_text("Moderate wound")
        player.tap("Share")
        expect(player.dialog.get_by_role("img", name="QR code")).to_be_visible()


def test_the_policy_allows_only_our_own_origin(player, dist):
    policy = player.open(wait=False).page.locator("meta[http-equiv]").get_attribute("content")
    assert set(re.findall(r"'[^']+'", policy)) == {"'self'", "'none'", "'wasm-unsafe-eval'"}
    assert policy.startswith("default-src 'self'")
    assert not re.search(r"[:*]", policy)
    licences = (dist / "THIRD-PARTY-LICENSES.txt").read_text("utf-8")
    for notice in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "@pyscript/core", "uqr"):
        assert notice in licences
