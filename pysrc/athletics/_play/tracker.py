"""A scene in progress: saved after every step, logged, and applied to the character."""

from itertools import takewhile
from typing import Any, NamedTuple

from .._core.check import Check
from .._core.errors import InputError
from .._core.fields import Values, write_values
from .._core.scene import BAD_END, GOING, GOOD_END, Move, Progress, Scene, Step
from .._games import SKILLS
from .._games.sr3 import scenes as sr3
from .._games.towers import scenes as towers
from .attempt import Attempt
from .campaign import Campaign
from .log import character_of
from .party import Character
from .records import Data, Record
from .store import encode
from .turn import Turn

SCENES: dict[str, type[Scene[Any]]] = {
    "sr3/climb": sr3.ClimbScene,
    "sr3/run": sr3.RunScene,
    "sr3/swim": sr3.SwimScene,
    "sr3/carry": sr3.CarryScene,
    "sr3/breath": sr3.BreathScene,
    "sr3/escape": sr3.EscapeScene,
    "towers/climb": towers.ClimbScene,
    "towers/swim": towers.SwimScene,
    "towers/run": towers.RunScene,
}
UNDOABLE_STEPS = 30


class Past(NamedTuple):
    before: Progress
    move: str
    text: str
    entry: str


class SavedScene(NamedTuple):
    skill: str
    inputs: Values  # All of the check that does not come from the character.
    goal: Values
    progress: Progress = Progress()
    past: tuple[Past, ...] = ()

    def data(self) -> Data:
        return {
            "skill": self.skill,
            "inputs": write_values(SKILLS[self.skill].fields, self.inputs),
            "goal": write_values(SCENES[self.skill].goals, self.goal),
            "progress": _write_progress(self.progress),
            "past": [{**p._asdict(), "before": _write_progress(p.before)} for p in self.past],
        }


def _write_progress(progress: Progress) -> Data:
    return {name: str(value) for name, value in progress._asdict().items()}


def read_scene(id: str, record: Record) -> SavedScene:
    skill = record.one_of("skill", SCENES)
    kind = SCENES[skill]

    def progress(part: Record) -> Progress:
        stage = part.one_of("stage", (GOING, GOOD_END, BAD_END, *kind.stages))
        number = part.number
        return Progress(
            stage, number("covered"), part.whole("steps"), number("seconds"), number("tally")
        )

    inputs = record.part("inputs").values(SKILLS[skill].fields)
    goal = record.part("goal").values(kind.goals)
    if goal.keys() != kind.goals.keys() or any(inputs.get(name) is None for name in kind.asks):
        raise InputError("A scene lacks something that it started with.")
    past = tuple(
        Past(progress(p.part("before")), p.text("move"), p.text("text"), p.text("entry"))
        for p in record.parts("past")
    )
    return SavedScene(skill, inputs, goal, progress(record.part("progress")), past)


def outline(check: Check, goal: Values, inputs: Values) -> SavedScene:
    """A scene about to start. Wounds always come from the character, as the scene deals them."""
    kind = SCENES[check.key]
    fixed = {*check.situation_fields(), *check.house_fields, *kind.asks, *inputs}
    kept = {
        name: check.values[name] for name in check.fields if name in fixed - {"stun", "physical"}
    }
    return SavedScene(check.key, kept, goal)


class Tracker:
    """Holds no state of its own, so another tab's steps show up at once."""

    def __init__(self, campaign: Campaign, character: Character) -> None:
        self._campaign, self.character = campaign, character
        self._key = f"scene:{character.id}"

    def saved(self) -> SavedScene | None:
        saved = self._campaign.store.read(self._key, read_scene)
        return saved if saved and SKILLS[saved.skill].game == self.character.game else None

    def running(self) -> SavedScene | None:
        saved = self.saved()
        return saved if saved and not saved.progress.over else None

    def scene(self, saved: SavedScene) -> Scene[Any]:
        character = self._campaign.party.get(self.character.id) or self.character
        check = SKILLS[saved.skill]({**character.stats, **saved.inputs})
        say = self._campaign.preferences.display()
        return SCENES[saved.skill](check, saved.goal, saved.progress, say)

    def start(self, saved: SavedScene) -> None:
        if self.running():
            self._campaign.replace_records({self._key: encode(saved.data())}, "the new scene")
        else:
            self._save(saved)

    def close(self) -> None:
        if self._current().progress.over:
            self._campaign.store.put_texts({self._key: None})
        else:
            self._campaign.replace_records({self._key: None}, "abandoning the scene")

    def move(self, key: str) -> Move:
        saved = self._current()
        scene = self.scene(saved)
        found = [move for move in scene.moves() if move.key == key and not saved.progress.over]
        if not found:
            raise InputError("The scene has moved on since that button was drawn.")
        if reason := scene.blocked(found[0]):
            raise InputError(reason)
        return found[0]

    def roll(self, key: str, attempt: Attempt, helper: Character | None = None) -> Turn:
        self.move(key)
        turn = self._campaign.record(helper or self.character, attempt, in_scene=True)
        saved = self._current()
        self._advance(saved, key, self.scene(saved).roll(key, turn.result), turn.entry)
        return turn

    def revise(self, turn: Turn, attempt: Attempt, label: str) -> None:
        """Karma, or another card, on the latest step."""
        saved = self._current()
        if not saved.past or saved.past[-1].entry != turn.entry:
            raise InputError("The scene has moved on since that roll.")
        self._campaign.revise(turn, attempt, label)
        last, earlier = saved.past[-1], _rewound(saved)
        self._advance(
            earlier, last.move, self.scene(earlier).roll(last.move, turn.result), last.entry
        )

    def wait(self, key: str) -> None:
        self.move(key)
        saved = self._current()
        scene = self.scene(saved)
        step = scene.wait(key)
        clock = self.scene(saved._replace(progress=step.progress)).clock()
        entry = self._campaign.note(self.character, scene.check, [step.text, f"{clock}."])
        self._advance(saved, key, step, entry)

    def helpers(self) -> list[Character]:
        """Those of the party who have not yet tried to help in this round."""
        tries = takewhile(lambda step: step.move == "help", reversed(self._current().past))
        tried = {self.character.id, *(character_of(step.entry) for step in tries)}
        members = self._campaign.party.members(self.character.game)
        return [member for member in members if member.id not in tried]

    def undo(self) -> None:
        saved = self._current()
        if saved.past:
            self._campaign.undo_entry(saved.past[-1].entry)
            self._save(_rewound(saved))

    def turn(self) -> Turn | None:
        """The latest step's roll, if it made one."""
        saved = self.saved()
        return self._campaign.turn(saved.past[-1].entry) if saved and saved.past else None

    def _save(self, saved: SavedScene) -> None:
        self._campaign.store.write(self._key, saved.data())

    def _current(self) -> SavedScene:
        if not (saved := self.saved()):
            raise InputError("That scene is over.")
        return saved

    def _advance(self, saved: SavedScene, move: str, step: Step, entry: str) -> None:
        if any(step.harm) or step.drops_load:
            self._campaign.hurt(entry, step.harm, drops_load=step.drops_load)
        past = (*saved.past, Past(saved.progress, move, step.text, entry))[-UNDOABLE_STEPS:]
        self._save(saved._replace(progress=step.progress, past=past))


def _rewound(saved: SavedScene) -> SavedScene:
    return saved._replace(progress=saved.past[-1].before, past=saved.past[:-1])
