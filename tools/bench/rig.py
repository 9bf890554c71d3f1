"""The server, the baseline page, and browser profiles to measure in."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Page, Playwright

from athletics._core.attempt import begin
from athletics._games import GAMES
from athletics._play import checks
from athletics._play.campaign import Campaign
from athletics._play.character import CHARACTER, new_character
from athletics._play.entry import ENTRY
from athletics._play.log import LIMIT
from athletics._play.storage import Disk, NoStorage
from athletics._play.store import PREFIX, Store

from ..build import MODULES
from ..chromium import PHONE, launch_options, wait_until_offline_ready, wait_until_ready
from ..server import Server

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
        self.site, self.baseline = (
            f"{self.server.url}{name}/" for name in ("foothold", "baseline")
        )

    def profile(self) -> Page:
        """A browser that has seen nothing, with a disk cache as a real one has."""
        self._profiles += 1
        context = self._playwright.chromium.launch_persistent_context(
            self._folder / f"profile-{self._profiles}", **launch_options(), **PHONE
        )
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        return context.pages[0]

    def returning(self, *, full: bool = False, party: int = 0) -> Page:
        """A browser that has been to the site before. `full` gives it a great deal of data."""
        page = self.profile()
        page.goto(self.site)
        wait_until_offline_ready(page)
        records = _storage(200, LIMIT) if full else _storage(party, 0)
        page.evaluate("(records) => Object.assign(localStorage, records)", records)
        visit(page, self.site)
        return page


def visit(page: Page, url: str) -> float:
    """Milliseconds from the start of navigation until Python is ready."""
    page.goto("about:blank")
    page.goto(url)
    wait_until_ready(page)
    page.wait_for_timeout(500)
    return float(page.evaluate("probe.readyAt"))


def _storage(characters: int, entries: int) -> dict[str, str]:
    store = Store(Disk(NoStorage()), blocked=True)
    campaign, skills = Campaign(store), GAMES["sr3"].skills
    # No two of a table are alike, or their odds would be worked out only once.
    stats = [{"name": f"Runner {n}", "body": 5, "athletics": 6 + n % 6} for n in range(characters)]
    party = [new_character(f"{n:012}", "sr3", values) for n, values in enumerate(stats)]
    for runner in party:
        campaign.party.save(runner)
    for n in range(entries):
        checks.record(campaign, party[n % len(party)], begin(skills[n % len(skills)]()))
    keys = [kind.key(id) for kind in (CHARACTER, ENTRY) for id in store.ids(kind)]
    return {f"foothold:{PREFIX}{key}": store.text(key) or "" for key in keys}
