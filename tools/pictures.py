"""Draws the app's icons from icon.svg, and takes the screenshots in docs/."""

import re
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from .build import build_site
from .chromium import DESKTOP, PHONE, launch_options, wait_until_ready
from .server import Server
from .setup import ROOT

ICONS, SCREENSHOTS = ROOT / "static/icons", ROOT / "docs/screenshots"
RUNNERS = (
    "id=b&game=sr3&name=Tin+Lantern&metatype=troll&body=10&quickness=4&strength=8&impact_armor=3",
    "id=a&game=sr3&name=Kestrel&body=4&quickness=6&strength=5&athletics=5&karma_pool=3&stun=1",
)
ADEPT = (
    "id=d&game=sr3&name=Heron&quickness=6&athletics=5&great_leap=3&improved_ability=2&freefall=2"
    "&effects=Sprained+ankle:tn:2:jump,run"
)
FACE = "id=e&game=sr3&name=Marigold&quickness=4&athletics=2"
RIDER = "id=c&game=towers&name=Odessa&rank=3&aspect=3&speed=30"


def draw_icons(browser: Browser) -> None:
    for size in (180, 192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")
        page.close()


class Sitting:
    def __init__(self, browser: Browser, url: str, size: dict[str, Any], scheme: Any) -> None:
        self.url = url
        self.page: Page = browser.new_page(
            **size,
            color_scheme=scheme,
            reduced_motion="reduce",
            device_scale_factor=1.5,
            service_workers="block",
        )
        for character in (RIDER, *RUNNERS):
            self.open(f"character?{character}")
            self.page.get_by_role("dialog").get_by_role("button", name="Add").click()

    def open(self, link: str) -> None:
        self.page.goto(f"{self.url}#{link}")
        wait_until_ready(self.page)

    def tap(self, name: str) -> None:
        dialog = self.page.get_by_role("dialog")
        scope = dialog if dialog.is_visible() else self.page
        scope.get_by_role("button", name=name).first.click()

    def enter(self, dice: str) -> None:
        self.tap("Enter real")
        self.page.fill("#dialog-form-faces", dice)
        self.page.keyboard.press("Enter")

    def shoot(self, name: str) -> None:
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur()")
        self.page.wait_for_timeout(600)
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")


def take_screenshots(browser: Browser, url: str) -> None:
    wide = Sitting(browser, url, DESKTOP, "dark")
    for character in (FACE, ADEPT):
        wide.open(f"character?{character}")
        wide.tap("Add")
    wide.open("sr3/climb?surface=broken&height=3&slippery=1")
    wide.shoot("desktop")

    night = Sitting(browser, url, PHONE, "dark")
    night.open("sr3/climb?surface=broken&height=3")
    night.shoot("check")
    night.open("sr3/fall?distance=8")
    night.tap("Enter real")
    night.shoot("dice")
    night.tap("Cancel")
    night.enter("10 3 2 4 1 / 4 5 1 2")
    night.shoot("result")
    night.tap("Apply")
    night.open("log")
    night.page.get_by_role("article").first.click()
    night.shoot("log")

    for character in (ADEPT, FACE):
        night.open(f"character?{character}")
        night.tap("Add")
    night.open("sr3/climb?surface=easy&height=8")
    night.tap("Whole party")
    night.tap("Start")
    for n, hits in ((0, 4), (1, 2), (2, 1), (3, 1), (0, 3), (1, 2)):
        night.page.locator("[data-character]").nth(n).get_by_label(f"{hits} succ").click()
    night.shoot("party")
    night.tap("More for Kestrel")
    night.shoot("row")
    night.open("routes")
    night.tap("Example")
    night.shoot("route")
    night.tap("Marigold, Drainpipe")
    night.shoot("cell")
    night.open("sr3/run")
    night.tap("Whole party")
    for name in ("Heron", "Marigold"):
        night.page.get_by_role("checkbox", name=name).uncheck()
    for button in ("Start", "Add someone", "A guard"):
        night.tap(button)
    night.page.fill("#dialog-form-name", "Guard")
    night.page.get_by_label("Pursuer", exact=True).check()
    night.page.fill("#dialog-form-quickness", "5")
    night.tap("Add")
    night.tap("All: One phase")
    night.page.evaluate("scrollTo(0, 0)")
    night.shoot("chase")

    fight = Sitting(browser, url, PHONE, "dark")
    for character in (ADEPT, FACE):
        fight.open(f"character?{character}")
        fight.tap("Add")
    fight.tap("Start combat")
    links = ("climb?surface=easy&height=8", "rappel?height=90", "fall?distance=130", "breath")
    for n, link in enumerate(links):
        row = fight.page.locator("[data-character]").nth(n)
        row.get_by_role("button", name="Does").click()
        fight.tap("Run")
        fight.open(f"sr3/{link}")
        fight.tap("Begin")
        for move in row.get_by_role("button", name=re.compile("^(2 succ|Down)")).all():
            move.click()
    fight.tap("Next pass")
    fight.page.evaluate("scrollTo(0, 0)")
    fight.shoot("combat")

    adept = Sitting(browser, url, PHONE, "light")
    adept.open(f"character?{ADEPT}")
    adept.tap("Add")
    adept.tap("Edit")
    adept.tap("Add an ability")
    adept.shoot("abilities")
    adept.open("sr3/jump?distance=8")
    adept.shoot("effects")

    day = Sitting(browser, url, PHONE, "light")
    day.page.get_by_label("Game", exact=True).select_option("towers")
    day.open("towers/swim?water=river")
    day.tap("Whole party")
    day.shoot("forecast")
    day.tap("Start")
    day.enter("9H 3C 5S")
    day.enter("QH 4S 7D")
    day.shoot("scene")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as site, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**launch_options())
        draw_icons(chromium)
        build_site(Path(site))
        with Server(Path(site)) as server:
            take_screenshots(chromium, server.url)
