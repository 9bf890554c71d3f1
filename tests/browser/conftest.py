import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import Player
from tools.build import build_site
from tools.chromium import PHONE, launch_options
from tools.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    build_site(folder)
    return folder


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
    return playwright.chromium.launch(**launch_options())


@pytest.fixture
def new_player(browser, site):
    """Makes players, each on their own phone unless `beside` another. None may log an error."""
    players = []

    def make(url=site.url, beside=None, **options):
        settings = {
            **PHONE,
            "service_workers": "block",
            "reduced_motion": "reduce",
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = beside.page.context if beside else browser.new_context(**settings | options)
        players.append(Player(context.new_page(), url))
        return players[-1]

    yield make
    for player in players:
        player.page.context.close()
    assert [error for player in players for error in player.errors] == []


@pytest.fixture
def player(new_player):
    return new_player()
