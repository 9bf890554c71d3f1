import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import builds, warm
from tests.browser.player import Player
from tools.chromium import PHONE, launch_options
from tools.server import Server

expect.set_options(timeout=15_000)

SETTINGS = {
    **PHONE,
    "reduced_motion": "reduce",
    "permissions": ["clipboard-read", "clipboard-write"],
}
# A test is over before optimized WebAssembly or an emulated GPU would repay its cost.
THRIFTY = ("--js-flags=--liftoff-only", "--disable-gpu")


@pytest.fixture(scope="session")
def shared(tmp_path_factory, worker_id):
    """A folder that all the workers of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def dist(shared):
    return builds.this_version(shared)


@pytest.fixture(scope="session")
def next_dist(shared):
    return builds.next_version(shared)


@pytest.fixture(scope="session")
def site(dist):
    with Server(dist, base="/some/repo/", max_age=600) as server:
        yield server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(**launch_options(*THRIFTY))


@pytest.fixture(scope="session")
def warm_browser(playwright, site, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    options = launch_options(*THRIFTY, warm.FLAG) | SETTINGS
    with playwright.chromium.launch_persistent_context(profile, **options) as context:
        yield warm.WarmBrowser(context, site.url)


@pytest.fixture
def player(warm_browser, site):
    """A player whose phone has the site installed, and no saved data. No error may be logged."""
    player = Player(warm_browser.empty_tab(), site.url)
    yield player
    warm_browser.close_tabs()
    assert player.errors == []


@pytest.fixture
def new_player(browser, site):
    """Makes players, each on a first visit unless `beside` another. None may log an error.

    It is slower than `player`, and is for a test of starting, of the network or of several tabs.
    """
    players = []

    def make(url=site.url, beside=None, **options):
        settings = {**SETTINGS, "service_workers": "block", **options}
        context = beside.page.context if beside else browser.new_context(**settings)
        players.append(Player(context.new_page(), url))
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []
