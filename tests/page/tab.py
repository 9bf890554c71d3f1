"""The page with no browser: a model, driven through the buttons that its views draw."""

import json
from html.parser import HTMLParser

from athletics._core.fields import AMOUNTS
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.storage.slots import local_prefix
from page.app import archive, dialog, upkeep
from page.app.actions import Action
from page.app.form import Edit
from page.app.jobs import SaveFile
from page.app.model import Device
from page.app.requests import Copy, Download, Job, NewAddress, Paste
from page.check import actions as check_actions
from page.check.state import CheckState
from page.scene.state import SceneState
from page.settings import actions as settings_actions
from page.settings import backups, restoring
from page.shell import frames as shell_frames
from page.shell import navigation
from tests.storage import FakeStorage, turn

ADDRESS = "https://example.org/"
_CUT_OFF = []  # The jobs of closed tabs. Collecting one would run its `finally` blocks.


class _Reader(HTMLParser):
    """The text of some markup, and each control's name and action."""

    def __init__(self, html):
        super().__init__()
        self.text, self.controls, self._open = "", [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag in ("p", "div", "li", "td", "th", "dd", "small", "h2", "h3", "summary"):
            self.text += " "
        name = found.get("data-act") or found.get("data-change")
        if name and "disabled" not in found:
            action = Action.parse(name, found.get("data-arg"))
            if found.get("type") == "checkbox":
                action = action.given("checked" not in found)
            if tag == "button" or found.get("type") == "checkbox":
                self._open = found.get("aria-label"), action, len(self.text)

    def handle_endtag(self, tag):
        if tag in ("button", "label") and self._open:
            (name, action, start), self._open = self._open, None
            self.controls.append((name or " ".join(self.text[start:].split()), action))

    def handle_data(self, text):
        self.text += text


class Tab:
    """Jobs run to their end after each tap, unless `in_slow_motion` leaves that to `step`."""

    def __init__(self, storage=None, link="", **device):
        self.storage = FakeStorage() if storage is None else storage
        self.device = Device(ADDRESS, **device)
        self.history, self.active = [(link, "")], {}
        self.copied = self.downloaded = self.file_name = None
        self.jobs, self.in_slow_motion = [], False
        self.reload()

    def reload(self):
        _CUT_OFF.extend(self.jobs)
        self.jobs = []
        campaigns = Campaigns(self.storage, self.storage.archive.open) if self.storage else None
        self.model = navigation.new_model(campaigns or Campaigns(None), self.active, self.device)
        return self.do(navigation.follow_address(*self.history[-1]))

    def do(self, action, tap=True):
        (self.model.tap if tap else self.model.run)(action)
        return self.draw()

    def draw(self):
        self._draw_once()
        for _ in range(10_000):
            if self.in_slow_motion or not self.jobs:
                return self
            self.step()
        raise AssertionError("The page never comes to rest.")

    def step(self, n=0):
        """Takes one of the jobs as far as its next wait."""
        try:
            self.jobs[n].send(None)
        except StopIteration as finished:
            del self.jobs[n]
            if finished.value:
                self.model.run(finished.value)
            self._draw_once()
        return self

    def slowly(self, on=True):
        self.in_slow_motion = on
        return self.draw()

    def _start(self, job):
        async def run():
            await turn()
            return await job.run(turn)

        if job:
            self.jobs.append(run())
            self.jobs[-1].send(None)

    def _draw_once(self):
        model = self.model
        model.run(upkeep.count_campaigns())
        self.regions, self.marks, self.forms = {}, {}, {}
        frames = [shell_frames.at_once(model), shell_frames.next_frame(model)]
        while frames[-1].unfinished:
            frames.append(shell_frames.next_frame(model))
        for frame in (*frames, shell_frames.at_a_pause(model)):
            self.regions |= frame.regions
            self.marks |= frame.marks
            self.forms |= frame.forms
        requests, model.requests, self.active = model.requests, [], model.memory
        place = (
            navigation.address(model, notes=True) or self.history[-1][0],
            navigation.owner(model),
        )
        pushes = any(isinstance(request, NewAddress) for request in requests)
        if not pushes or place[0] == self.history[-1][0]:
            self.history.pop()
        self.history.append(place)
        for request in requests:
            if isinstance(request, Copy):
                self.copied = request.text
            elif isinstance(request, Paste):
                self.do(request.then.given(self.copied or ""), tap=False)
            elif isinstance(request, Download):
                self.downloaded, self.file_name = "".join(request.parts), request.name
            elif isinstance(request, Job):
                self._start(request)
        self._start(shell_frames.fetching(model))
        self._start(archive.tidying(model))

    def open(self, link):
        self.history.append((link, ""))
        return self.do(navigation.follow_address(link))

    def back(self):
        self.history.pop()
        return self.do(navigation.follow_address(*self.history[-1]))

    def pick(self, skill):
        return self.do(check_actions.pick_skill(skill))

    @property
    def campaign(self):
        return self.model.campaign

    @property
    def form(self):
        return CheckState.of(self.model)

    @property
    def scene(self):
        return SceneState.of(self.model).live()

    @property
    def address(self):
        return self.history[-1][0]

    def row(self, id):
        return self.regions[f"rows-{[row.id for row in self.scene.rows].index(id)}"]

    def row_text(self, id):
        return " ".join(_Reader(self.row(id)).text.split())

    def on_row(self, id, *names):
        """The first is on the row itself, and any more are wherever that leads."""
        return self.do(self.find(names[0], self.row(id))).tap(*names[1:])

    def text(self, *regions):
        if regions == ("scene-view",):
            regions = [id for id in self.regions if id.startswith(("scene-", "rows"))]
        html = " ".join(self.regions[id] for id in regions or self.regions)
        return " ".join(_Reader(html).text.split())

    def controls(self, within=None):
        """Those that can be reached: an open dialog covers the rest."""
        shown = bool(self.model.dialog)
        regions = [html for id, html in self.regions.items() if id.startswith("dialog") == shown]
        found = _Reader(within or " ".join(regions)).controls
        if shown and self.model.dialog.button:
            found.append((self.model.dialog.button, dialog.confirm(self.model.dialog.version)))
        for id in ("roll", "other-roll", "app-roll") if not shown and not within else ():
            if (id, "data-act") in self.marks and self.marks.get((id, "hidden")) is None:
                action = Action.parse(self.marks[id, "data-act"], self.marks[id, "data-arg"])
                found.append((self.text(id), action))
        return found

    def find(self, name, within=None):
        controls = self.controls(within)
        found = [a for n, a in controls if n == name] or [a for n, a in controls if name in n]
        assert found, f"No {name!r} among {[n for n, _ in controls]}"
        return found[0]

    def has(self, name):
        return any(name in found for found, _ in self.controls())

    def tap(self, *names):
        for name in names:
            self.do(self.find(name))
        return self

    def articles(self):
        return self.open("log").regions["log-view"].split("<article")[1:]

    def tap_entry(self, words, name, nth=0):
        """In the log, counting from the oldest entry that has these words."""
        article = [a for a in reversed(self.articles()) if words in _Reader(a).text][nth]
        return self.do(self.find(name, "<article" + article))

    def fill(self, name, text, unit=None, typing=False):
        model = self.model
        form = model.dialog.form if model.dialog else self.form.draft.form
        if unit is None and isinstance(form.fields[name], AMOUNTS):
            unit = self.forms[form.id].texts[f"{name}.unit"]
        edit = Edit(name, str(text), unit or "", typing)
        if model.dialog:
            return self.do(dialog.enter(model.dialog.version, edit), tap=False)
        return self.do(check_actions.enter(self.form.version, edit), tap=False)

    def type(self, name, text):
        for end in range(len(text)):
            self.fill(name, text[: end + 1], typing=True)
        return self.do(upkeep.finish_editing(), tap=False)

    def set(self, name, text, game="", typing=False):
        return self.do(settings_actions.enter(game, Edit(name, text, "", typing)), tap=False)

    def shown(self, name):
        texts = self.forms[self.form.draft.form.id].texts
        return " ".join(texts[key] for key in (name, f"{name}.unit") if key in texts)

    def roll(self):
        return self.do(Action.parse(self.marks["roll", "data-act"], self.marks["roll", "data-arg"]))

    def say(self, dice):
        return self.fill("faces", dice).tap("Use these")

    def paste(self, line):
        """Copies a line in the chat, and taps the button that reads it."""
        self.copied = line
        return self.tap("Paste the answer")

    def enter(self, dice):
        return self.tap("Enter real").say(dice)

    def add(self, name, game="sr3", **stats):
        query = "".join(f"&{key}={value}" for key, value in stats.items())
        return self.open(f"character?id={name}&game={game}&name={name}{query}").tap("Add")

    def wound(self, meters=5):
        """A fall with its damage applied: 3 boxes from 5 m, and 6 from 10 m."""
        return self.open(f"sr3/fall?distance={meters}").enter("hits=0 / 1 1 1").tap("Apply")

    def numbers(self, id):
        return self.campaign.party.saved(id).particulars

    def names(self, game="sr3"):
        return [member.name for member in self.campaign.party.members(game)]

    @property
    def entries(self):
        """Oldest first."""
        return list(self.campaign.log.entries(reversed(self.campaign.log.ids())))

    @property
    def outcome(self):
        return self.marks["result", "data-outcome"]

    def key(self, own=""):
        """A key of the open campaign, as localStorage has it."""
        return local_prefix(self.campaign.slot) + own

    def saved_file(self, action):
        """What an action downloads, whether at once or through a Save button."""
        self.downloaded = None
        if isinstance(self.do(action).model.dialog, SaveFile):
            self.tap("Save")
        return self.downloaded

    def backup(self):
        return self.saved_file(backups.make_backup()).encode()

    def offer(self, backup):
        backup = backup if isinstance(backup, bytes) else json.dumps(backup).encode()
        return self.open("settings").do(restoring.preview(backup))

    def restore(self, backup, way=None):
        """`way` is "keep" or "replace", for each campaign that is here already."""
        self.offer(backup)
        for name in self.model.dialog.form.fields if way else ():
            self.fill(name, way)
        return self.tap("Restore")
