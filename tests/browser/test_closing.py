"""A tab is closed in the middle of the migration, a move to the archive and a restore."""

import json
import time

import pytest

from tests.browser.engines import webkit
from tests.page.histories import long_backup
from tests.page.settings.test_backup import records_in

ENTRIES = 7000  # Over the budget, and within what localStorage takes.
# From the nth call of one method on, the tab can write nothing more, as if it had been killed.
CUT_OFF = """
    const [owner, method, calls] = args;
    const real = window[owner].prototype[method];
    let made = 0;
    window[owner].prototype[method] = function (...rest) {
        if (++made === calls) {
            window.cutOff = true;
            const fail = () => { throw new Error("cut off") };
            Storage.prototype.setItem = Storage.prototype.removeItem = fail;
            IDBDatabase.prototype.transaction = fail;
        }
        return real.apply(this, rest);
    };
"""
PICK_FILE = """
    const picked = new DataTransfer();
    picked.items.add(new File([args[0]], "backup.json"));
    const picker = document.querySelector("[data-view=settings] [type=file]");
    picker.files = picked.files;
    picker.dispatchEvent(new Event("change", { bubbles: true }));
"""
CATCH_DOWNLOAD = """
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (file) => { file.text().then((text) => { window.saved = text }) };
"""


class PlaywrightTabs:
    def __init__(self, context):
        self.context = context

    def open(self, url):
        self.page = self.context.new_page()
        self.page.goto(url, wait_until="commit")

    def run(self, script, *args):
        return self.page.evaluate(f"(args) => {{ {script} }}", list(args))

    def close(self):
        self.page.close()


class SeleniumTabs:
    def __init__(self, driver):
        self.driver, self.first = driver, driver.current_window_handle

    def open(self, url):
        self.driver.switch_to.new_window("tab")
        self.driver.get(url)

    def run(self, script, *args):
        return self.driver.execute_script(f"const args = arguments; {script}", *args)

    def close(self):
        self.driver.close()
        self.driver.switch_to.window(self.first)


@pytest.fixture(params=["chromium", "webkit"])
def tabs(request):
    if request.param == "webkit":
        with webkit() as driver:
            yield SeleniumTabs(driver)
    else:
        with request.getfixturevalue("browser").new_context(service_workers="block") as context:
            yield PlaywrightTabs(context)


def wait_for(tabs, expression):
    deadline = time.monotonic() + 60
    while not (found := tabs.run(f"return {expression}")):
        assert time.monotonic() < deadline, f"Still not {expression}"
        time.sleep(0.02)
    return found


def tap(tabs, name):
    buttons = "[...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button')]"
    button = f"{buttons}.find((b) => b.textContent === '{name}')"
    wait_for(tabs, f"document.documentElement.hasAttribute('data-ready') && !!{button}")
    tabs.run(f"{button}.click()")


def start_doomed(tabs, url, *when):
    tabs.open(url)
    wait_for(tabs, "!!window.foothold")  # Python takes a good while longer.
    tabs.run(CUT_OFF, *when)


def close_when_cut_off(tabs):
    wait_for(tabs, "window.cutOff")
    keys = tabs.run("return Object.keys(localStorage)")
    tabs.close()
    return keys


def backup(tabs):
    tabs.run(f"window.saved = ''; {CATCH_DOWNLOAD}")
    tap(tabs, "Download a backup")
    tap(tabs, "Save")
    return wait_for(tabs, "window.saved")


def entries_in(file):
    return {key: data for key, data in records_in(file).items() if key.startswith("log:")}


def test_closing_the_tab_half_way_loses_nothing(tabs, site):
    url, file = f"{site.url}#settings", json.loads(long_backup(ENTRIES))
    for record in file["records"].values():
        record["format"] = 2
    whole = json.dumps(file)
    stored = {f"foothold:2:{key}": json.dumps(data) for key, data in records_in(whole).items()}
    tabs.open(f"{site.url}LICENSE.txt")
    wait_for(tabs, "location.href.endsWith('.txt')")
    tabs.run("Object.assign(localStorage, args[0])", {**stored, "foothold:version": '{"format":2}'})
    tabs.open(f"{site.url}LICENSE.txt")  # Another tab sees so many writes only after a while.
    wait_for(tabs, f"localStorage.length > {len(stored)}")
    tabs.close()

    start_doomed(tabs, url, "Storage", "removeItem", ENTRIES // 2)
    formats = {key.split(":")[1] for key in close_when_cut_off(tabs)}
    assert formats == {"2", "3", "version"}

    start_doomed(tabs, url, "IDBTransaction", "commit", 2)
    assert ENTRIES / 2 < len(close_when_cut_off(tabs)) < ENTRIES

    tabs.open(url)
    assert entries_in(backup(tabs)) == entries_in(whole)
    wait_for(tabs, "Object.entries(localStorage).flat().join('').length < 2_900_000")
    tabs.run(CUT_OFF, "IDBObjectStore", "put", 700)
    tabs.run(PICK_FILE, whole)
    tap(tabs, "Restore")
    close_when_cut_off(tabs)

    tabs.open(url)
    after = backup(tabs)
    assert len(json.loads(after)["records"]) == len(records_in(after))  # Only one campaign.
    assert entries_in(after) == entries_in(whole)
    tabs.run(PICK_FILE, whole)
    tap(tabs, "Restore")
    wait_for(tabs, "document.body.textContent.includes('Restored My campaign')")
    assert backup(tabs).count("/log:") == 2 * ENTRIES
