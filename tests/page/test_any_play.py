"""Two tabs tap whatever they are shown, through reloads, full storage and a failing archive."""

import pkgutil
import re
from collections import Counter
from contextlib import contextmanager, suppress
from functools import reduce
from importlib import import_module
from itertools import count
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import page
from athletics._core import attempt
from athletics._core.fields import Choice, Choices, Switch
from athletics._games import GAMES, SKILLS
from athletics._play.campaigns import archiving, bundles
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.history.entry import scene_of
from athletics._play.history.undo import History
from athletics._play.party.ledger import Balance
from athletics._play.scenes import summary
from athletics._play.scenes.live import live_scene
from athletics._play.scenes.saved import SCENE
from athletics._play.storage import records
from page.app import dialog, sharing, undo, upkeep
from page.app.actions import ActionMaker
from page.app.form import Edit
from page.check import actions as check_actions
from page.check import real_dice
from page.check.real_dice import RealDice
from page.check.state import CheckState
from page.games.sr3 import actions as sr3_actions
from page.keyboard import keys, words
from page.log import actions as log_actions
from page.log.actions import go_to_day
from page.log.state import LogState
from page.party import actions as party_actions
from page.party import editor, imports
from page.routes import sharing as routes_sharing
from page.rules import view as rules_view
from page.scene import gm_controls
from page.scene.changes import NewExtra
from page.settings import backups, campaigns
from page.shell import check_view, navigation
from tests.page.app.test_migration import old_storage
from tests.page.check.test_checks import NSRCG
from tests.page.histories import set_budget
from tests.page.settings.test_backup import FIRST
from tests.page.tab import Tab
from tests.seeds import seeds

LINKS = [
    *SKILLS,
    *navigation.VIEWS,
    *["party", "log", "scene", "sr3/fall?distance=6&body=5&zero_power=unhurt"] * 3,
    *["sr3/carry?load=40&turns=4", "sr3/climb?athletics=1", "sr3/climb?oops=1", "towers/contest"]
    * 2,
    *["towers/swim?speed=9&water=stormy", "sr3/breath", "sr3/jump?distance=3&athletics=1"] * 2,
    *(f"character?id={id}&game={game}&name={id}" for id in ("Ann", "Bob") for game in GAMES),
    "character?id=Ann&game=sr3&name=Ann&karma_pool=9&stun=2",
    "route?step=sr3/climb&step=sr3/carry?load=40&step=sr3/breath",
    "route?step=sr3/clim",
]
# A link and the buttons that lead from it to a corner which chance seldom finds.
WORDS = ["bob climb brick 9m", "fall 20 stun 3", "towers swim", "climb stone ", "carry 50", ""]
ERRANDS = [
    "party; Spend 1; Refresh; Delete; Delete; Bring back; Stun box 3; Duplicate",
    "party; Duplicate; Delete; Delete; for good; Delete for good",
    "sr3/fall?distance=30; Whole party; Start; 0 s; Roll for all; Karma; Reroll; Close; Finish",
    "sr3/climb?height=1; Whole party; Start; 1 s; Fix a; Haul; Haul; Undo; Copy the sto; Abandon",
    "sr3/jump?distance=40; Whole party; Start; Allow; Change the obstacle; Save; More; Spend 1 K",
    "sr3/climb?height=9; Whole party; Start; Enter; All ones; More; Try ag; More; carries; Put d",
    "sr3/run; Whole party; Start; Add someone; A guard; Chase; Add; All: One; Let the; More; Leave",
    "sr3/run; Bob; Whole party; Cy; Start; Add someone; Cy; Enter real; 0 s; Close; Roll until",
    "sr3/run; Whole party; Start; One ph; Check; Whole party; Start; Go to the; Resume; Undo",
    "sr3/climb; Whole party; Start; More; Is at; Put them; More; Falls; Falls; More; Gets; Gets",
    "sr3/run; Whole party; Start; More; Modif; Name; Save; More; Modif; Clear; More; Wound; Light",
    "sr3/run; Whole party; Start; More; Sits out; Takes part; Log; Every roll",
    "route?step=sr3/lift; Bob; Play; Does it instead",
    "sr3/jump; Strong; Whole party; Start; More; carries; Put down",
    "towers/climb; Whole party; Start; Set Speed; Save; Check; Enter real; 2; Record the; Done",
    "sr3/fall?body=5&zero_power=resist; Save to; Save house",
    "sr3/fall; Enter real; 1 s; Correct; 0 s; 0 s; Correct",
    "sr3/carry?load=41&turns=9; Save as; Resolve; Apply; Resolve; Count as; New obs; Copy link",
    "sr3/climb?oops=1&body=7; Carry on; Drop these; one more die",
    "sr3/climb; Enter real; All ones; Take the fall; Go to",
    "sr3/breath; Enter real; 0 s; Apply drowning; Apply; Copy the details",
    "sr3/run; Whole party; Only; Start; One phase; Undo; Redo; Abandon; Log; Undo; Redo; Open the",
    "towers/swim?speed=9&water=stormy; Whole party; Only; Start; Enter real; 2; Rescue; flips to",
    "party; Start combat; Does; Swim; Begin; 1 s; Next pass; More; Nothing; End combat; Start comb",
    "sr3/climb; Whole party; Start; Start combat; More; Nothing; More; Back to the climb",
    "sr3/climb?height=20; Moderate; Enter real; 1 s; Keep climbing",
    "sr3/fall; Enter real; 0 s; 0 s; Enter real; 0 s; 0 s; Harder; Dismiss all",
    "towers/contest; Rival from; Rank; Share; Send",
    "settings; Download it; Dismiss; An ace; Delete for good; Delete for good",
    "sr3/lift; Resolve; Reload; Last time",
    "party; Edit; Add an ability; Hydraulic; Save; Edit; Add an effect; Cancel; Cancel",
    "towers/jump; Effects; Add an effect; rank 3; Adv; Edit Adv; Delete; Save; Adv",
    "sr3/jump?distance=40&hydraulic_jacks=1&jacks=page; Leave it; Roll anyway",
    "party; Import; Save; Import; Add as a new",
    "card; Print",
    "sr3/fall; Enter real; 0 s; 0 s; Harder; Dismiss",
    "sr3/run; Bob; Wide; Whole party; Start; Show the players",
    "route?step=sr3/lift?note=Dogs; Print my; Print",
    "sr3/escape; Enter real; Cancel; Whole party; Only; Start; Give up; Finish",
    "routes; Example; Cy, ; Close; Share; Include; a file; Close; Save; Play; Skip; Go back; Stop",
    "routes; Example; Save; 2.; Move up; Duplicate; 1.; Edit it; Save the; 3.; Remove; Duplicate",
    "routes; Example; Save; 1.; Remove; Bring back; 2.; Remove; for good; Delete for good",
    "routes; New route; Name; Add; Add an o; Add to; Add; Back; Ren; Save; Play; Skip; Copy the",
    "route?step=sr3/lift&body=9; Drop these; Save; Delete; Bring back; File",
    "route?step=sr3/lift; Save; Delete; for good; Delete for good",
    "party; New game night; Cy; Start the night",
    "routes; Example; Bob; Cy, ; Close; Zoë",
    "settings; Add a; Name; Add; Rename; Save; Back up this; Party; Copy or; Move; Settings; My c",
    "settings; Restore; Restore; Delete; Delete; Bring back; Delete; Delete; for good; for good",
    "settings; Add a; Name; Add; Link; Add to",
    "sr3/run; Whole party; Only; Start; Abandon; Roll; Archive; Jam; Log; Mend; Try again; Scene",
    "party; Add a character; Cancel; Paste link; Cancel; Send as a link; Copy this link",
    "sr3/climb; Roll; Copy; Copy link; Undo Cy; Dismiss; Whole party; Only; Start; Roll for Cy",
    "settings; Play by chat; Avrae; Run; in chat; Copy the roll; Paste the; Paste the; Cancel; "
    "Whole party; Start; Paste the; Cancel; Abandon; Settings; Play by chat; Stop playing",
    "party; Wordy; Send as a link; Download as",
    "log; Repeat; Log; Export CSV; Undo; Undo; Redo",
]
TEXTS = ["0", "1", "2", "3", "7", "12", "40", "2.5", "1,600", "x", ""]
TABS, CHANCE = st.integers(0, 1), st.integers(0, 2**32).map(Random)
performed = Counter()
destroyed = set()  # The slots that were deleted for good, and the entries that typing replaced.


def every_action():
    modules = (m.name for m in pkgutil.walk_packages(page.__path__, "page."))
    found = (vars(import_module(name)).values() for name in modules if "browser" not in name)
    return {item for items in found for item in items if isinstance(item, ActionMaker)}


def unlisted(tab, rng):
    """Actions of the page's fixed parts, and of the browser, which no view's button has."""
    model = tab.model
    version = model.dialog.version if model.dialog else 0
    if isinstance(model.dialog, sharing.Share):
        return [
            sharing.show_code(version, [[True]]),
            sharing.copy_by_hand("x"),
            sharing.copied("Link"),
        ]
    if model.dialog:
        return [dialog.close(version)]
    return [
        *(
            check_actions.pick_skill(rng.choice(list(SKILLS))),
            navigation.pick_game(rng.choice(list(GAMES))),
        ),
        *(words.open_box(), words.type_words(Edit("text", rng.choice(WORDS))), words.confirm()),
        *(words.cancel(), keys.paste(rng.choice(["5 4 1", "QH", "Bob rolled 2 3 4"]), "")),
        *(rules_view.filter_rules(rng.choice(TEXTS)), log_actions.filter_log(model.character.id)),
        *(
            party_actions.show_switcher(),
            imports.import_file(NSRCG),
            backups.make_backup(),
            check_actions.show_chart(True),
            check_view.go_to_check(),
            upkeep.note_width(rng.random() < 0.5),
        ),
        *(upkeep.report("Oh"), upkeep.note_persistence(True), log_actions.show_more()),
        log_actions.filter_night(rng.choice(["", "0"])),
        party_actions.choose(model.character.id),
    ]


def state(tab):
    campaign = tab.campaign
    return (
        {c.id: c.values for c in campaign.party.everyone()},
        [(entry.id, entry.undone, entry.changes, entry.replay) for entry in tab.entries],
        campaign.preferences.house_rules("sr3"),
        campaign.routes.every(),
        [campaign.scenes.get(id) for id in campaign.scenes.ids()],
    )


def table_of(tab):
    """What anyone at the table can see: the characters, the night, the rows and the stories."""
    campaign = tab.campaign
    scenes = [live for id in campaign.scenes.ids() if (live := live_scene(campaign, id))]
    return (
        {who.id: who.values for who in campaign.party.everyone()},
        campaign.log.night,
        [[(row.progress, row.carrier) for row in live.rows] for live in scenes],
        [summary.story(live) for live in scenes],
    )


def onlooker(storage):
    """A new tab, with none of what an older tab has written to set aside."""
    if storage.texts["version"] == '{"format":5}':
        storage.texts = storage.holding("3:") | storage.holding("version")
    return Tab(storage)


def slots_of(tab):
    return {campaign.slot for campaign in tab.model.campaigns.every()}


def whole_log(tab, campaign):
    if not campaign.in_use:
        tab.model.campaigns.bring_back(campaign)
    LogState.of(tab.do(campaigns.switch(campaign.slot)).open("log").model).shown = 10**6
    return tab.draw().regions["log-view"]


def all_views(tab):
    """What each campaign shows, but for the Undo button, which a backup leaves behind."""
    found = []
    for campaign in tab.model.campaigns.in_use():
        views = [whole_log(tab, campaign)]
        views += [
            tab.open("party").regions["party-view"],
            tab.open("routes").regions["routes-head"],
        ]
        # The sample's id is new at each visit.
        text = re.sub(r'<div class="heading undoable">.*?</div>|data-arg=".*?"', "", "".join(views))
        found.append((campaign.about.id, text))
    return sorted(found)


# For copies that are compared, of which one might just have moved a scene to the archive.
NO_ARCHIVING = patch.multiple(archiving, BUDGET=10**9)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        destroyed.clear()
        self.storage = old_storage()
        self.storage.put("character:torn", "{")
        self.tabs = [Tab(self.storage, "party", can_share=True) for _ in range(2)]
        self.seen, self.backups = [], [FIRST]
        self.made = set()  # Each entry that there has ever been, by its key in the archive.

    @rule(n=TABS, link=st.sampled_from(LINKS), rng=CHANCE)
    def open_and_play(self, n, link, rng):
        self.tabs[n].open(link)
        self.play(n, rng)

    @rule(n=TABS, rng=CHANCE)
    def play(self, n, rng, taps=6):
        tab = self.tabs[n]
        for _ in range(taps):
            if rng.random() < 0.2:
                self._fill(tab, rng)
            offered = [action for _, action in tab.controls()]
            offered += unlisted(tab, rng) if rng.random() < 0.2 or not offered else []
            # The least tried comes first, or the rare buttons would never get their turn.
            rng.shuffle(offered)
            action = min(offered, key=lambda a: performed[a.name] * rng.random())
            self.seen.append(rng.choice(offered))
            tab.do(action)
            self.numbers_are_what_the_history_says()

    @rule(n=TABS, rng=CHANCE)
    def run_errands(self, n, rng):
        for errand in rng.sample(ERRANDS, 2):
            self.run_an_errand(n, errand)

    def run_an_errand(self, n, errand):
        link, *names = errand.split("; ")
        tab = self.tabs[n].open(
            f"character?id=Cy&game={'towers' if 'towers' in link else 'sr3'}&name=Cy"
        )
        tab.tap(tab.model.dialog.button).open(link)
        for name in names:
            if name == "Reload":
                self.reload(n)
            elif name in ("Log", "Check", "Party", "Settings"):
                tab.open(name.lower().replace("check", link))
            elif name == "Name" and tab.model.dialog:
                tab.fill("name", f"Job {len(tab.storage.texts)}")
            elif name == "File":
                tab.do(
                    routes_sharing.open_file(
                        b'{"format":2,"app":"foothold","route":"?step=sr3/run"}'
                    )
                )
            elif name == "Restore" and not tab.model.dialog:
                tab.offer(FIRST)
            elif name in ("Bob", "Strong"):
                here = tab.address
                strength = 20 if name == "Strong" else 3
                tab.open(f"character?id=Bob&game=sr3&name=Bob&strength={strength}")
                tab.tap(tab.model.dialog.button).open(here)
            elif name == "Chase" and isinstance(tab.model.dialog, NewExtra):
                tab.fill("name", "Guard").fill("pursuer", 1).fill("quickness", 20)
                tab.fill("lead", 1)
            elif name == "Run":
                tab.open("sr3/run")
            elif name == "Wordy":
                notes = ";".join(f"{'Ж' * 70}{n}:dice:0" for n in range(10))
                tab.open(f"character?id=Dee&game=sr3&name=Dee&effects={notes}")
                tab.tap(tab.model.dialog.button)
            elif name == "Wide":
                tab.do(upkeep.note_width(True))
            elif name == "Link":
                tab.open("character?id=Cy&game=sr3&name=Cy")
            elif name == "Archive":
                with patch.multiple(archiving, BUDGET=0), patch.multiple(bundles, NEWEST_KEPT=1):
                    self.reload(n)
            elif name in ("Jam", "Mend"):
                self.storage.archive.trouble = "blocked" if name == "Jam" else ""
            elif name == "Scene":
                tab.open(f"scene?{tab.campaign.scenes.of('Cy')}")
            elif name == "Import":
                tab.do(imports.import_file(NSRCG))
            elif tab.has(name):
                tab.tap(name)
            self.numbers_are_what_the_history_says()

    @rule(n=TABS, rng=CHANCE)
    def tap_late(self, n, rng):
        if self.seen:
            self.tabs[n].do(rng.choice(self.seen[-20:]))

    @rule(n=TABS, rng=CHANCE)
    def change_a_setting(self, n, rng):
        game, name, text = rng.choice(
            [("", "units", "imperial"), ("", "own_dice", "1"), ("towers", "large_margin", "25")]
        )
        self.tabs[n].set(name, text, game).do(real_dice.roll_my_own(rng.random() < 0.5))

    @rule(n=TABS)
    def reload(self, n):
        """In the middle of any job. With unsaved work the browser asks, and the player stays."""
        if not self.tabs[n].model.campaigns.changes_at_risk:
            self.tabs[n].reload()

    @rule(spare=st.sampled_from([None, None, 0, 2000]))
    def change_the_room(self, spare):
        self.storage.room = None if spare is None else self.storage.used() + spare

    @rule(trouble=st.sampled_from(["", "", "", "blocked", "full", "cut off"]))
    def change_the_archive(self, trouble):
        self.storage.archive.trouble = trouble

    @rule(n=TABS, rng=CHANCE)
    def play_while_jobs_are_under_way(self, n, rng):
        tab = self.tabs[n].slowly()
        if rng.random() < 0.5 and tab.offer(rng.choice(self.backups)).jobs:
            tab.slowly(False).slowly()
            if tab.has("Restore"):
                tab.tap("Restore")
        for _ in range(3):
            self.play(1 - n if tab.model.dialog else rng.randrange(2), rng, taps=2)
            for _ in range(rng.randrange(4)):
                if tab.jobs:
                    tab.step(rng.randrange(len(tab.jobs)))
        if rng.random() < 0.5:
            self.reload(n)
        tab.slowly(False)

    @rule(n=TABS, rng=CHANCE)
    def back_up_and_restore(self, n, rng):
        tab = self.tabs[n].open("settings")
        if file := tab.saved_file(backups.make_backup()):
            self.backups.append(file.encode())
        else:
            assert "cannot be read" in tab.text("dialog-body")
        tab.restore(rng.choice(self.backups), rng.choice(["keep", "replace"]))

    @rule(n=TABS, name=st.sampled_from(["Delete", "Delete", "Bring back", "for good"]))
    def delete_or_bring_back_a_campaign(self, n, name):
        tab = self.tabs[n].open("settings")
        found = [act for label, act in tab.controls(tab.regions["groups"]) if name in label]
        if found and (shown := tab.do(found[0]).model.dialog):
            tab.tap(shown.button)

    @rule(n=TABS, rng=CHANCE)
    def an_old_tab_writes(self, n, rng):
        key, text = rng.choice(list(old_storage().texts.items())[1:])
        with suppress(OSError):  # No room.
            self.storage.put(key, text)
        self.reload(n)

    @invariant()
    def every_entry_ever_made_is_stored_and_is_shown_once(self):
        saved = {key.removeprefix("3:") for key in self.storage.holding("/log:")}
        waiting = {
            f"{campaign.slot}/{key}"
            for tab in self.tabs
            for campaign in tab.model.campaigns.every()
            for key, text in campaign.store.unsaved.items()
            if text and key.startswith("log:")
        }
        self.made |= saved | waiting
        saved |= {key for key in self.storage.archive.texts if "/log:" in key}
        viewer = onlooker(self.storage.copy())
        filling = {key.partition("/")[0] for key in saved} - slots_of(viewer)
        kept = {key for key in self.made if not destroyed & {key, key.partition("/")[0]}}
        assert kept <= saved | waiting and not {key.partition("/")[0] for key in kept} & filling
        for campaign in viewer.model.campaigns.every():
            own = {
                key.partition("log:")[2] for key in kept & saved if key.startswith(campaign.slot)
            }
            shown = Counter(re.findall(r'<details data-key="(.+?)"', whole_log(viewer, campaign)))
            assert all(shown[id] + shown[scene_of(id)] == 1 for id in own)

    @invariant()
    @NO_ARCHIVING
    def a_backup_restored_into_an_empty_browser_gives_the_same_views(self):
        source = onlooker(self.storage.copy())
        assert all_views(Tab().restore(source.backup())) == all_views(source)

    @invariant()
    def numbers_are_what_the_history_says(self):
        for tab in self.tabs:
            tab.model.run()
            entries = tab.entries
            for who in tab.campaign.party.everyone():
                live = (c for entry in entries if not entry.undone for c in entry.changes)
                lines = {c.line.id: c.line for c in live if (c.who, c.game) == (who.id, who.game)}
                lines = {id: line for id, line in lines.items() if not who.has_folded(line)}
                ids = {entry.id for entry in entries}
                lines |= {line.id: line for line in who.lines if line.entry not in ids}
                replayed = reduce(Balance.after, map(lines.get, sorted(lines)), who.opening)
                assert replayed.values == who.values

    @invariant()
    def undo_then_redo_changes_nothing(self):
        tab = self.tabs[0]
        if step := tab.draw().campaign.history.to_undo:
            before = state(tab)
            tab.model.run(undo.undo(step.id), undo.redo(step.id))
            assert state(tab) == before
            tab.draw()

    @invariant()
    @NO_ARCHIVING
    def the_undo_button_and_the_logs_undo_leave_the_same_state(self):
        by_button, by_log = (onlooker(self.storage.copy()) for _ in range(2))
        step = by_button.campaign.history.to_undo
        made = (
            [key for key in step.entry_keys if step.back[key] == {"undone": True}] if step else []
        )
        own = [key.partition(":")[2] for key in made if not scene_of(key)]
        if len(own) == 1 and len(made) == len(step.entry_keys):
            by_log.do(log_actions.set_undone(own[0], True))
            if not by_button.do(undo.undo(step.id)).text("toast").startswith("Too much"):
                assert table_of(by_button) == table_of(by_log)

    @rule(rng=CHANCE)
    @NO_ARCHIVING
    def a_wound_does_the_same_from_every_view(self, rng):
        tabs = [onlooker(self.storage.copy()).open("scene") for _ in range(3)]
        live = tabs[0].scene
        rows = [] if not live or live.over or live.saved.game != "sr3" else live.rows
        if rows := [row for row in rows if not (row.out or row.paused or row.is_down or row.ended)]:
            who = rng.choice(rows).who
            tabs[0].do(gm_controls.hurt(live.id, who.id, {"stun": 10 - who.values["stun"]}))
            tabs[1].do(sr3_actions.tap_box(who.id, "stun", 10))
            tabs[2].do(editor.edit(who.id)).fill("stun", 10).tap("Save")
            assert table_of(tabs[0])[:3] == table_of(tabs[1])[:3] == table_of(tabs[2])[:3]

    @invariant()
    def no_one_is_active_in_two_scenes_and_every_row_reads_as_it_was_saved(self):
        campaign = self.tabs[0].draw().campaign
        lineups = [live_scene(campaign, id) for id in campaign.scenes.ids()]
        active = [row.id for live in filter(None, lineups) for row in live.movers]
        assert len(active) == len(set(active))
        for live in filter(None, lineups):
            assert SCENE.read(live.id, campaign.store.data(SCENE.key(live.id))) == live.saved

    @invariant()
    def every_view_draws_and_all_that_is_saved_reads_back(self):
        tab = onlooker(self.storage.copy())
        assert all(tab.open(view).text() for view in ("party", "log", "scene", "card", "routes"))
        assert not tab.campaign.store.set_aside

    def _fill(self, tab, rng):
        model = tab.model
        model.run()  # What the other tab did may close this one's dialog.
        if isinstance(model.dialog, RealDice):
            tab.fill("faces", model.dialog.test.draw(rng).faces)
        elif (
            form := model.dialog.form
            if model.dialog
            else model.view == "check" and CheckState.of(model).draft.form
        ):
            for field in rng.sample(list(form.fields.values()), min(2, len(form.fields))):
                options = list(field.options) if isinstance(field, Choice | Choices) else TEXTS
                text = rng.choice(["0", "1"] if isinstance(field, Switch) else options)
                tab.type(field.name, text) if options is TEXTS else tab.fill(field.name, text)


@contextmanager
def same_on_every_run(monkeypatch, number):
    """Seeds the dice and the ids, and gives a clock that ticks only when it is read."""
    dice, clock = Random(number), count(1_800_000_000_000_000_000, 1_000_000)
    for module in (attempt, records):
        monkeypatch.setattr(module, "SystemRandom", lambda: dice)
    with patch.object(records, "time", type("Clock", (), {"time_ns": clock.__next__})):
        yield dice


@pytest.fixture(autouse=True)
def actions(monkeypatch):
    """Every action, each of which counts itself in `performed`."""

    def counting(maker, perform):
        def counted(*args):
            performed[maker.name] += 1
            perform(*args)

        return counted

    performed.clear()
    for maker in (found := every_action()):
        monkeypatch.setattr(maker, "perform", counting(maker, maker.perform))
    return found


def test_the_errands_reach_every_action(monkeypatch, actions):
    with same_on_every_run(monkeypatch, 1) as dice:
        for errand in ERRANDS:  # Each on a clean slate, where nothing gets in its way.
            Evening().run_an_errand(0, errand)
        tab = Tab().open("sr3/lift").type("weight", "9").set("units", "metric").roll()
        for action in unlisted(tab, dice):
            tab.do(action)
        tab.open("sr3/lift").tap("Share")
        for action in (
            *unlisted(tab, dice),
            real_dice.roll_my_own(True),
            go_to_day("2027-01-01"),
            keys.use_single_keys(True),
            keys.show_keys(),
        ):
            tab.do(action)
    assert " ".join(sorted(maker.name for maker in actions if not performed[maker.name])) == ""


@pytest.mark.parametrize("number", seeds(range(3)))
def test_no_evening_of_play_crashes_or_loses_count(monkeypatch, number):
    erase, retract = Campaigns.erase, History.retract

    def noting_erase(self, campaign):
        if campaign.about.deleted:
            destroyed.add(campaign.slot)
        erase(self, campaign)

    def noting_retract(self, entry):
        keys = self.to_undo.entry_keys if self.to_undo and self.to_undo.touches(entry) else ()
        destroyed.update(f"{self._store.slot}/{key}" for key in keys)
        retract(self, entry)

    monkeypatch.setattr(Campaigns, "erase", noting_erase)
    monkeypatch.setattr(History, "retract", noting_retract)
    set_budget(monkeypatch, 25_000, newest=4)
    monkeypatch.setattr(archiving, "_RETRY_MS", 50)
    limits = settings(
        max_examples=3,
        stateful_step_count=25,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    with same_on_every_run(monkeypatch, number):
        run_state_machine_as_test(seed(number)(Evening), settings=limits)
