"""WebKit and Firefox, under Selenium. `tools test --webkit` and `--all-browsers` turn them on."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tools import browsers, setup

# A test is over before optimized WebAssembly or an emulated GPU would repay its cost.
_THRIFTY = {"JSC_useOMGJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def _need(engine):
    if engine not in os.environ.get("FOOTHOLD_ENGINES", ""):
        pytest.skip("needs --all-browsers")


@contextmanager
def webkit():
    _need("webkit")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
            options.add_argument("--automation")
            env = {**os.environ, **_THRIFTY, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options=options, service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def firefox():
    _need("firefox")
    options = webdriver.FirefoxOptions()
    options.binary_location = browsers.firefox()
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(setup.conda_program("geckodriver")))
