"""Drives the page as a player would: by what is on screen."""

from pathlib import Path

from playwright.sync_api import expect

from tests.page.tab import Tab
from tests.storage import FakeStorage
from tools.chromium import wait_until_ready


class Player:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors = []
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.result = page.get_by_role("status")
        self.dialog = page.get_by_role("dialog")
        self.main = page.get_by_role("main")
        self.form = page.locator("form[data-panel]:visible")
        self.roll_button = page.locator("#roll")
        self.entries = page.get_by_role("article")

    def open(self, link="", wait=True):
        self.page.goto(f"{self.url}#{link}", wait_until="load" if wait else "commit")
        if wait:
            wait_until_ready(self.page)
            self.page.evaluate("new Promise(requestAnimationFrame)")
        return self

    def reload(self):
        self.page.reload()
        wait_until_ready(self.page)

    def button(self, name, exact=False):
        scope = self.dialog if self.dialog.is_visible() else self.page
        return scope.get_by_role("button", name=name, exact=exact).first

    def tap(self, name, exact=False):
        self.button(name, exact).click()

    def tab(self, name):
        self.page.get_by_role("link", name=name, exact=True).click()

    def double_tap(self, name, gap=200, exact=False):
        """Two touches at one spot, whatever is there by the second."""
        button = self.button(name, exact)
        button.click(trial=True)
        box = button.bounding_box()
        for _ in range(2):
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.page.wait_for_timeout(gap)

    def unfold(self, text):
        summary = self.main.locator("summary:visible", has_text=text).first
        if not summary.evaluate("summary => summary.parentNode.open"):
            summary.click()

    def field(self, label):
        scope = self.dialog if self.dialog.is_visible() else self.main
        return scope.get_by_role("textbox", name=label, exact=True)

    def edit_stat(self, label, value):
        folds = self.form.locator(".stats, .rest")
        folds.evaluate_all("folds => { for (const fold of folds) fold.open = true }")
        self.field(label).fill(str(value))

    def roll(self):
        self.roll_button.click()

    def type(self, text):
        self.dialog.get_by_role("textbox").fill(text)
        self.page.keyboard.press("Enter")

    def enter(self, *groups):
        """Real dice or cards, test by test."""
        self.tap("Enter real")
        for group in groups:
            self.type(group)
        expect(self.dialog).to_be_hidden()

    def add(self, name, game="sr3", **stats):
        query = "".join(f"&{key}={value}" for key, value in stats.items())
        self.open(f"character?id={name}&game={game}&name={name}{query}")
        self.tap("Add", exact=True)
        return self

    def row(self, id):
        return self.page.locator(f'[data-character="{id}"]')

    def on_row(self, id, *names):
        """The first is on the row itself, and any more are wherever that leads."""
        self.row(id).get_by_role("button", name=names[0]).first.click()
        for name in names[1:]:
            self.tap(name)

    def sees(self, *texts):
        for text in texts:
            expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def dice(self):
        return self.result.locator(".die").evaluate_all("all => all.map((die) => die.ariaLabel)")

    def outcome_is(self, outcome):
        expect(self.result).to_have_attribute("data-outcome", outcome)

    def copied(self, button, exact=True):
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.tap(button, exact)
        self.sees("copied.")
        return self.page.evaluate("navigator.clipboard.readText()")

    def download(self, button):
        with self.page.expect_download() as download:
            self.tap(button)
        return Path(download.value.path()).read_bytes()

    def upload(self, label, data, name="file.json"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.main.get_by_label(label, exact=True).set_input_files(file)

    def storage(self, start=""):
        """The records whose key within their campaign starts so."""
        everything = self.page.evaluate("({ ...localStorage })")
        own = {key.partition("/")[2]: text for key, text in everything.items() if "/" in key}
        return {key: text for key, text in own.items() if key.startswith(start)}

    def character(self, id):
        """Whatever is saved of them that is not at its default."""
        saved = self.page.evaluate("({ ...localStorage })")
        texts = {key.removeprefix("foothold:"): text for key, text in saved.items() if ":" in key}
        return Tab(FakeStorage(texts)).numbers(id)
