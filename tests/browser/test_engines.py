"""A smoke test in WebKit and Firefox, which `tools test --all-browsers` turns on."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tools import browsers, setup


@contextmanager
def webkit():
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
            options.add_argument("--automation")
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = browsers.firefox()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(setup.conda_program("geckodriver")))


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_it_starts_rolls_in_each_game_and_survives_a_reload(launch, site):
    if launch.__name__ not in os.environ.get("FOOTHOLD_ENGINES", ""):
        pytest.skip("needs --all-browsers")
    with launch() as driver:

        def find(selector):
            return WebDriverWait(driver, 90).until(
                lambda _: driver.find_elements("css selector", selector)
            )

        def tap(selector):
            # Selenium does not wait for the shield against double taps to lift.
            find(f"html[data-ready] {selector}:not([data-shielded])")[0].click()

        for link, words in {"sr3/climb": "3 dice against TN 9", "towers/swim": "DTN 9"}.items():
            driver.get(f"{site.url}#{link}")
            find(f"html[data-ready] [data-panel='{link}']:not([hidden])")
            tap("#roll")
            assert words in find("[role=status][data-outcome]")[0].text
        find("html[data-offline]")
        driver.refresh()
        tap("a[href='#log']")
        assert len(find("article")) == 2
