"""Plays a character's row of a scene: each step is saved, logged, and applied to them."""

from itertools import takewhile
from typing import Any

from .._core.account import Account, situation
from .._core.attempt import Attempt
from .._core.check import Harm
from .._core.errors import InputError
from .._core.links import full_link
from .._core.scene import Move, Progress, Scene, Step
from . import checks
from .campaign import Campaign
from .character import Character
from .checks import LoggedCheck
from .entry import Entry, character_of, total
from .reversal import flip
from .saved_scene import SCENE, Past, SavedScene

UNDOABLE_STEPS = 30


class Tracker:
    """A scene as it is saved at this moment, seen from one character's row."""

    def __init__(self, campaign: Campaign, character: Character, saved: SavedScene) -> None:
        self._campaign, self.character, self.saved = campaign, character, saved
        self._row = [row.character for row in saved.rows].index(character.id)

    @property
    def key(self) -> str:
        return SCENE.key(self.character.id)

    @property
    def progress(self) -> Progress:
        return self.saved.rows[self._row].progress

    def scene(self, progress: Progress | None = None) -> Scene[Any]:
        say = self._campaign.preferences.display(self.character.game)
        return self.saved.scene(self.character.stats, progress or self.progress, say, self._dealt)

    def start(self) -> None:
        with self._campaign.history.step(f"the start of {self._label}"):
            self._campaign.party.save(self.character)
            self._save(self.saved)

    def close(self) -> None:
        verb = "finishing" if self.saved.over else "abandoning"
        with self._campaign.history.step(f"{verb} {self._label}"):
            self._campaign.store.put(self.key, None)

    def move(self, key: str) -> Move:
        scene = self.scene()
        found = [move for move in scene.moves() if move.key == key and not self.progress.over]
        if not found:
            raise InputError("The scene has moved on since that button was drawn.")
        if reason := scene.blocked(found[0]):
            raise InputError(reason)
        return found[0]

    def roll(self, key: str, attempt: Attempt, helper: Character | None = None) -> None:
        self.move(key)
        with self._campaign.history.step(f"a step of {self._label}"):
            logged = checks.record(self._campaign, helper or self.character, attempt, in_scene=True)
            self._advance(self.saved, key, self.scene().roll(key, logged.result), logged.entry)

    def wait(self, key: str) -> None:
        self.move(key)
        scene, who = self.scene(), self.character
        step = scene.wait(key)
        story = [step.text, f"{self.scene(step.progress).clock()}."]
        about = situation(scene.check, scene.say)
        told = Account(who.name, scene.check.title, about, "Scene", story, [], [])
        entry = self._campaign.log.new_entry(who.id, told)
        entry = entry._replace(link=full_link(scene.check), in_scene=True)
        with self._campaign.history.step(f"a step of {self._label}"):
            self._advance(self.saved, key, step, entry)

    def revise(self, logged: LoggedCheck, attempt: Attempt, what: str, *, corrected: bool) -> None:
        """Other dice for the latest step."""
        last = self._latest(logged.entry)
        with self._campaign.history.step(f"{logged.entry.account.who}'s {what}"):
            logged = checks.revise(self._campaign, logged, attempt, what, corrected=corrected)
            step = self.scene(last.before).roll(last.move, logged.result)
            self._advance(self._rewound(last), last.move, step, logged.entry)

    def undo(self, entry: Entry) -> None:
        last = self._latest(entry)
        with self._campaign.history.taking_back(entry.id, f"a step of {self._label}"):
            if not entry.undone:
                flip(self._campaign, entry)
            self._save(self._rewound(last))

    def holds(self, entry: str) -> bool:
        return any(step.entry == entry for step in self.saved.past.values())

    def helpers(self, key: str) -> list[Character]:
        """Those of the party who have not yet tried this move in this round."""
        latest_first = (self.saved.past[n] for n in sorted(self.saved.past, reverse=True))
        tries = takewhile(lambda step: step.move == key, latest_first)
        tried = {self.character.id, *(character_of(step.entry) for step in tries)}
        return [c for c in self._campaign.party.members(self.character.game) if c.id not in tried]

    def logged(self) -> LoggedCheck | None:
        """The latest step's roll, if it made one."""
        last = self.saved.last
        return checks.reopen(self._campaign.log.get(last.entry)) if last else None

    @property
    def _dealt(self) -> Harm | None:
        return self.character.now.dealt.get(self.saved.spell, {}) if self.saved.spell else None

    @property
    def _label(self) -> str:
        return f"{self.character.name}'s {self.scene().check.title.lower()}"

    def _latest(self, entry: Entry) -> Past:
        if not (last := self.saved.last) or last.entry != entry.id:
            raise InputError("That scene has moved on. Go back through it with Undo step.")
        return last

    def _rewound(self, last: Past) -> SavedScene:
        earlier = {n: step for n, step in self.saved.past.items() if step is not last}
        return self.saved.with_progress(last.row, last.before)._replace(past=earlier)

    def _advance(self, saved: SavedScene, move: str, step: Step, entry: Entry) -> None:
        # An input that the scene has of its own is not the character's to change.
        sets = {k: v for k, v in (step.sets or {}).items() if k not in saved.inputs}
        if step.harm or sets:
            harm = {k: int(n) for k, n in total([self._dealt or {}, step.harm or {}]).items()}
            entry = checks.hurting(self._campaign, entry._replace(spell=saved.spell), harm, sets)
        self._campaign.log.save(entry)
        number = max(saved.past, default=0) + 1
        past = {n: old for n, old in saved.past.items() if n > number - UNDOABLE_STEPS}
        past[number] = Past(self._row, saved.rows[self._row].progress, move, step.text, entry.id)
        self._save(saved.with_progress(self._row, step.progress)._replace(past=past))

    def _save(self, saved: SavedScene) -> None:
        self._campaign.store.write(SCENE, self.character.id, saved)


def tracker_of(campaign: Campaign, character: Character) -> Tracker | None:
    saved = campaign.store.read(SCENE, character.id)
    if not saved or not saved.skill.startswith(f"{character.game}/"):
        return None
    on_it = any(row.character == character.id for row in saved.rows)
    return Tracker(campaign, character, saved) if on_it else None


def tracker_holding(campaign: Campaign, entry: str) -> Tracker | None:
    """The open scene that an entry is a step of. A helper's step is in someone else's."""
    starters = filter(None, map(campaign.party.saved, campaign.store.ids(SCENE)))
    trackers = filter(None, (tracker_of(campaign, who) for who in starters))
    return next((tracker for tracker in trackers if tracker.holds(entry)), None)
