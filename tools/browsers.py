"""Finds or installs the browsers that the tests drive."""

import os
import shutil
import sys
from pathlib import Path

from . import setup

CHROMIUM_SETTING = "FOOTHOLD_CHROMIUM"
_CHROMIUM_NAMES = ("chromium", "google-chrome", "chromium-browser", "chrome")


def find_chromium() -> str:
    if chosen := os.environ.get(CHROMIUM_SETTING):
        return shutil.which(chosen) or sys.exit(f"{CHROMIUM_SETTING}={chosen} is not a program.")
    return next(filter(None, map(shutil.which, _CHROMIUM_NAMES)), "")


def chromium() -> str:
    """Installs Chromium if need be, and returns its path, or "" for Playwright's own build."""
    # Ubuntu's package is only a pointer to a snap, so this is for Debian itself.
    release = Path("/etc/os-release")
    on_debian = release.exists() and "ID=debian" in release.read_text().split()
    if not find_chromium() and not (on_debian and setup.debian("chromium")):
        hint = f"Install Chromium, or set {CHROMIUM_SETTING} to its path."
        setup.run(setup.python(), "-m", "playwright", "install", "chromium", hint=hint)
    return find_chromium()


def firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def prepare(engine: str) -> None:
    if engine == "webkit":
        found = shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
        if not found and not setup.debian("webkit2gtk-driver", "xvfb"):
            sys.exit("WebKit tests need Linux, with the packages webkit2gtk-driver and xvfb.")
    elif not firefox() and not setup.debian("firefox-esr"):
        sys.exit("Firefox is missing. Install it, and put it on PATH.")
    elif not setup.conda_program("geckodriver"):
        sys.exit("geckodriver is missing. Put it on PATH, or install micromamba to fetch it.")
