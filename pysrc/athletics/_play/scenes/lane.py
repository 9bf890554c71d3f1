"""One row of a scene, as it stands now."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..._core.attempt import Attempt
from ..._core.errors import InputError
from ..._core.fields import Values
from ..._core.scene import CARRIED, Move, Progress, Scene
from ..._core.tests import Test
from ..._core.units import Display
from ..._games import SKILLS
from ..character import Character
from .saved import Row, scene_kind

WEIGHTLESS = Fraction(0)


class Setting(NamedTuple):
    """All that a lane is worked out from."""

    skill: str
    inputs: Values
    goal: Values
    who: Character
    row: Row
    say: Display
    paused: bool = False
    passengers: Fraction = WEIGHTLESS  # What they weigh.


class Lane:
    def __init__(self, setting: Setting) -> None:
        skill, inputs, goal, who, row, say, self.paused, passengers = self.setting = setting
        self.who, self.row, self.id, self.name = who, row, who.id, who.name
        self.progress = row.progress
        kind, check = scene_kind(skill), SKILLS[skill]({**who.stats, **inputs, **row.own})
        dealt = who.now.dealt.get(row.spell, {}) if row.spell else None
        check = kind.carrying(check, passengers) if passengers else check
        self.scene: Scene[Any] = kind(check, goal, row.progress, say, dealt)
        self.time = self.scene.time()
        self.out = row.left or who.gone
        self.ended = row.progress.over or bool(row.chase.caught_by)
        self.carried = row.progress.stage == CARRIED and not self.ended
        self.in_play = not (self.out or self.paused or self.ended or self.carried)

    def at(self, progress: Progress) -> "Lane":
        return Lane(self.setting._replace(row=self.row._replace(progress=progress)))

    @cached_property
    def moves(self) -> list[Move]:
        return self.scene.moves()

    @cached_property
    def blocked(self) -> str:
        """Why they cannot make the usual next step."""
        return self.scene.blocked(self.moves[0])

    @property
    def able(self) -> bool:
        return self.in_play and not self.blocked

    @cached_property
    def attempt(self) -> Attempt | None:
        """The usual next step, with those of its real dice that still answer the same tests."""
        if not (self.able and (check := self.moves[0].check)):
            return None
        attempt = Attempt(check, None, self.row.boosts, {})
        with suppress(InputError):
            for test, dice in self.row.entered:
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
        return any(help.from_outside for help in self.scene.helps) and bool(self.scene.alarm())

    @cached_property
    def moment(self) -> str:
        """Differs after each step, so that a button that was drawn earlier can tell."""
        stage, _, steps, seconds, tally = self.progress[:5]
        return f"{stage} {steps} {seconds} {tally} {len(self.row.entered)} {self.test}"


@lru_cache(maxsize=256)
def _slot(scene: str, character: str) -> list[Lane]:
    return []


def lane_for(scene: str, setting: Setting) -> Lane:
    """The same object for as long as nothing changes, so that a tap redraws only its own row."""
    slot = _slot(scene, setting.who.id)
    if not slot or slot[0].setting != setting:
        slot[:] = [Lane(setting)]
    return slot[0]
