"""The server, the baseline page, and browser profiles to measure in."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, Playwright, expect

from ..build import MODULES
from ..chromium import PHONE, launch_options, wait_until_offline_ready, wait_until_ready
from ..server import Server
from . import storage

_WARM_UP_MS = 4000  # For what the page does just after it starts.
_BASELINE = """<!doctype html><link rel="icon" href="data:,">
<script type="module" src="pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.setAttribute("data-ready", "")
</script>"""


class Rig(ExitStack):
    def __init__(self, playwright: Playwright, folder: Path) -> None:
        super().__init__()
        self._playwright, self._folder, self._profiles = playwright, folder, 0
        baseline = folder / "site/baseline"
        shutil.copytree(MODULES / "@pyscript/core/dist", baseline / "pyscript")
        shutil.copytree(MODULES / "pyodide", baseline / "pyodide")
        (baseline / "index.html").write_text(_BASELINE)
        self.server = self.enter_context(Server(folder / "site", max_age=600))
        self.site = f"{self.server.url}foothold/"
        self.baseline = f"{self.server.url}baseline/"

    def profile(self) -> Page:
        """A browser that has seen nothing, with a disk cache as a real one has."""
        self._profiles += 1
        context = self._playwright.chromium.launch_persistent_context(
            self._folder / f"profile-{self._profiles}", **launch_options(), **PHONE
        )
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        return context.pages[0]

    def returning(self, *, entries: int = 0, party: int = 0, load: int = 0) -> Page:
        """A browser that has been to the site before, and has a party or a log of this size."""
        page = self.profile()
        page.goto(self.site)
        wait_until_offline_ready(page)
        if entries:
            self.restore(page, entries)
        page.goto(f"{self.site}LICENSE.txt")
        if party:
            page.evaluate("localStorage.clear(); sessionStorage.clear()")
            page.evaluate(
                "(records) => Object.assign(localStorage, records)", storage.party(party, load)
            )
        page.goto(self.site)
        wait_until_ready(page)
        if entries or party:
            expect(page.locator("#who")).to_contain_text("Runner")
        page.wait_for_timeout(_WARM_UP_MS)
        return page

    def restore(self, page: Page, entries: int) -> dict[str, float]:
        """Restores a backup, and returns what `probe.longWork` measured."""
        file = self._folder / f"backup-{entries}.json"
        file.write_bytes(storage.backup(entries))
        page.evaluate("location.hash = 'settings'")
        page.evaluate("probe.longWork('Restore', 'Restored')")
        page.get_by_label("Restore a backup").set_input_files(file)
        return dict(page.evaluate("probe.work"))


def visit(page: Page, url: str) -> float:
    """Milliseconds until Python is ready, in a new tab, with no other open on the site."""
    page.goto("about:blank")
    tab = page.context.new_page()
    tab.wait_for_timeout(300)
    tab.goto(url, wait_until="commit")
    ready = float(tab.evaluate("probe.readyAt"))
    tab.wait_for_timeout(500)
    tab.close()
    return ready
