"""Chromium under Playwright, for the tests, the benchmark and the screenshots."""

from typing import Any

from playwright.sync_api import Page

from .browsers import find_chromium

PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}}


def launch_options(*flags: str) -> dict[str, Any]:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    return {"executable_path": find_chromium() or None, "args": [*quiet, *flags]}


def wait_until_ready(page: Page) -> None:
    page.locator("html[data-ready]").wait_for(state="attached", timeout=60_000)


def wait_until_offline_ready(page: Page) -> None:
    page.locator("html[data-offline]").wait_for(state="attached", timeout=60_000)
