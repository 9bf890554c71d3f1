"""A smoke test in WebKit and Firefox, which `tools test --all-browsers` turns on."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.engines import firefox, webkit


@pytest.mark.parametrize("launch", [webkit, firefox])
def test_it_starts_rolls_in_each_game_and_survives_a_reload(launch, site):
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
