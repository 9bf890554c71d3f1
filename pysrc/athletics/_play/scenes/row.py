"""One row of a scene, as it stands now."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..._core.attempt import Attempt
from ..._core.draws import Test
from ..._core.errors import InputError
from ..._core.fields import Values
from ..._core.helping import WithCarrying, WithHelp, WithRope
from ..._core.scene import CARRIED, Move, Progress, Scene
from ..._core.units import Display
from ..._games import SKILLS
from ..party.character import Character
from .saved import SavedRow, scene_kind

WEIGHTLESS = Fraction(0)


class RowInputs(NamedTuple):
    """All that a row is worked out from."""

    skill: str
    shared: Values  # The obstacle and the house rules.
    goal: Values
    who: Character
    saved: SavedRow
    display: Display
    paused: bool = False
    passengers: Fraction = WEIGHTLESS  # What they weigh.


class LiveRow:
    def __init__(self, inputs: RowInputs) -> None:
        skill, shared, goal, who, saved, display, self.paused, passengers = self.inputs = inputs
        self.who, self.saved, self.id, self.name = who, saved, who.id, who.name
        self.progress = saved.progress
        kind, check = scene_kind(skill), SKILLS[skill]({**who.stats, **shared, **saved.own})
        dealt = who.now.dealt.get(saved.harm_run, {}) if saved.harm_run else None
        if passengers and issubclass(kind, WithCarrying):
            check = kind.carrying(check, passengers)
        self.rules: Scene[Any] = kind(check, goal, saved.progress, display, dealt)
        self.time = self.rules.time()
        self.out = saved.left or who.gone
        self.ended = saved.progress.over or bool(saved.chase.caught_by)
        self.carried = saved.progress.stage == CARRIED and not self.ended
        self.in_play = not (self.out or self.paused or self.ended or self.carried)

    def at(self, progress: Progress) -> "LiveRow":
        return LiveRow(self.inputs._replace(saved=self.saved._replace(progress=progress)))

    @cached_property
    def moves(self) -> list[Move]:
        return self.rules.moves()

    @cached_property
    def blocked(self) -> str:
        """Why they cannot make the usual next step."""
        return self.rules.blocked(self.moves[0])

    @property
    def able(self) -> bool:
        return self.in_play and not self.blocked

    @cached_property
    def attempt(self) -> Attempt | None:
        """The usual next step, with those of its real dice that still answer the same tests."""
        if not (self.able and (check := self.moves[0].check)):
            return None
        attempt = Attempt(check, None, self.saved.boosts, {})
        with suppress(InputError):
            for test, dice in self.saved.entered:
                if str(attempt.awaited()) != test:
                    break
                attempt = attempt.enter(dice)
        return attempt

    @cached_property
    def test(self) -> Test[Any] | None:
        """The one whose dice come next."""
        return self.attempt and self.attempt.awaited()

    @property
    def half_entered(self) -> bool:
        """Real dice have begun the step, so the app may not roll the rest."""
        return bool(self.attempt and self.attempt.acts and self.test)

    @property
    def awaits_rescue(self) -> bool:
        return any(help.from_outside for help in self.rules.helps) and bool(self.rules.alarm())

    @cached_property
    def version(self) -> str:
        """Changes with each of their moves, so that a button that was drawn earlier can tell."""
        progress = self.progress
        counts = f"{progress.steps} {progress.seconds} {progress.tally} {len(self.saved.entered)}"
        return f"{progress.stage} {counts} {self.test}"

    @property
    def weight(self) -> Fraction:
        """What they add to the load of whoever carries them."""
        return self.rules.weight if isinstance(self.rules, WithCarrying) else WEIGHTLESS

    def roped(self) -> Values:
        """What a rope changes for them."""
        return self.rules.roped() if isinstance(self.rules, WithRope) else {}

    def can_help(self, key: str, other: "LiveRow") -> bool:
        return isinstance(self.rules, WithHelp) and self.rules.can_help(key, other.rules)


@lru_cache(maxsize=256)
def _slot(scene: str, character: str) -> list[LiveRow]:
    return []


def live_row(scene: str, inputs: RowInputs) -> LiveRow:
    """The same object for as long as nothing changes, so that a tap redraws only its own row."""
    slot = _slot(scene, inputs.who.id)
    if not slot or slot[0].inputs != inputs:
        slot[:] = [LiveRow(inputs)]
    return slot[0]
