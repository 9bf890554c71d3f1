"""One row of a scene, as it stands now."""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..._core.attempt import Attempt
from ..._core.check import Check
from ..._core.crossing import Crossing
from ..._core.draws import Test
from ..._core.errors import InputError
from ..._core.fields import Values
from ..._core.helping import WithCarrying, WithHelp, WithRope
from ..._core.idle import Idle
from ..._core.scene import (
    BESIDE,
    CARRIED,
    CHASED,
    FALLING,
    GOOD_END,
    IN_COMBAT,
    Move,
    Progress,
    Scene,
)
from ..._core.units import Display
from ..._games import GAMES, any_skill
from ..party.character import Character
from .codec import scene_kind
from .moment import SavedRow, Setup
from .saved import NextRoll

WEIGHTLESS = Fraction(0)


class RowInputs(NamedTuple):
    """The values that a `LiveRow` is computed from."""

    skill: str  # With `setup`, their activity.
    setup: Setup
    who: Character
    name: str  # With a number, if another row has the same.
    saved: SavedRow
    display: Display
    night: str
    next_roll: NextRoll = NextRoll()
    paused: bool = False
    in_a_chase: bool = False
    in_combat: bool = False
    roped: bool = False  # Whether someone on their side has fixed a rope.
    carrier: str = ""  # Only if that one is still there to carry them.
    passengers: Fraction = WEIGHTLESS  # What they weigh.


class LiveRow:
    def __init__(self, inputs: RowInputs) -> None:
        self.inputs, self.who, self.saved = inputs, inputs.who, inputs.saved
        self.id, self.name, self.paused = inputs.who.id, inputs.name, inputs.paused
        self.progress = self.saved.progress
        if self.saved.night != inputs.night:
            self.progress = self.progress.unladen()
        self.time = self.progress.time
        self.skill, self.kind = any_skill(inputs.skill), scene_kind(inputs.skill)
        self.out = self.saved.left or self.who.gone
        self.ended = self.saved.ended
        self.carrier = inputs.carrier
        self.carried = bool(self.carrier) and self._rides()  # Whether they move with the carrier.
        self.in_play = not (self.out or self.paused or self.ended or self.carried)

    def at(self, progress: Progress) -> "LiveRow":
        saved = self.saved._replace(progress=progress, night=self.inputs.night)
        return LiveRow(self.inputs._replace(saved=saved))

    @cached_property
    def usual(self) -> Values:
        """The check's values, without those that the row itself sets."""
        inputs = self.inputs
        values = {**self.skill.defaults, **self.who.stats, **inputs.setup.inputs}
        values |= self._for_a_pursuer
        if inputs.roped and not self.ended:
            unroped = self._rules_for(self.skill(values))
            values |= unroped.roped() if isinstance(unroped, WithRope) else {}
        return values

    @cached_property
    def rules(self) -> Scene[Any]:
        skill, values = self.skill, {**self.usual, **self.saved.own}
        if self.saved.modifier and (field := skill.effects_field()):
            values[field.name] = (*values[field.name], *self.saved.modifier)
        check = self.kind.facing(skill(values), self.inputs.setup.goal)
        if self.inputs.passengers and issubclass(self.kind, WithCarrying):
            check = self.kind.carrying(check, self.inputs.passengers)
        return self._rules_for(check)

    @cached_property
    def moves(self) -> list[Move]:
        """The row's moves, the usual one first. There may be none."""
        return [move for move in self.rules.moves() if self._has(move)]

    def _has(self, move: Move) -> bool:
        in_combat = self.inputs.in_combat
        if self.carried:  # A passenger's only moves are for a breath.
            return move.beside and bool(move.check or (in_combat and self.saved.beside))
        if self.ended:
            return move.beside and in_combat
        if in_combat:
            return not (move.skips or move.waits)
        return not (move.skips and self.inputs.in_a_chase)  # A chase is judged turn by turn.

    @cached_property
    def blocked(self) -> str:
        """The reason that the row cannot make its usual move, or an empty string."""
        return self.rules.blocked(self.moves[0]) if self.moves else ""

    @property
    def able(self) -> bool:
        return not (self.out or self.paused) and bool(self.moves) and not self.blocked

    @property
    def is_past(self) -> bool:
        """Whether the row is past the scene's obstacle."""
        if self.saved.activity:
            return self.saved.was_past
        return self.is_through

    @property
    def is_through(self) -> bool:
        """Whether the row has reached the good end of its activity, uncaught."""
        return self.progress.stage == GOOD_END and not self.saved.caught_by

    @property
    def fresh_progress(self) -> Progress:
        """The progress for starting another activity, keeping time, fatigue and any held breath."""
        old = self.progress if self.rules.has_beside else self.progress.breathing()
        fresh = old.carried_on()._replace(time=old.time, spent=old.spent)
        return fresh._replace(breath=old.breath, untested=old.untested)

    @property
    def is_idle(self) -> bool:
        return issubclass(self.kind, Idle)

    @property
    def is_falling(self) -> bool:
        return self.progress.stage == FALLING and not (self.out or self.ended)

    @property
    def is_down(self) -> bool:
        return GAMES[self.who.game].is_down(self.who.values)

    def shares_with(self, other: "LiveRow") -> bool:
        """Whether two rows are at the same obstacle."""
        return self.saved.activity == other.saved.activity

    @cached_property
    def attempt(self) -> Attempt | None:
        """The attempt for the usual move, with any entered dice that still match its tests."""
        if not (self.able and (check := self.moves[0].check)):
            return None
        boosts, entered = self.inputs.next_roll
        attempt = Attempt(check, None, boosts, {})
        with suppress(InputError):
            for test, dice in entered:
                if str(attempt.awaited()) != test:
                    break
                attempt = attempt.enter(dice)
        return attempt

    @cached_property
    def test(self) -> Test[Any] | None:
        """The test whose dice come next."""
        return self.attempt and self.attempt.awaited()

    @property
    def half_entered(self) -> bool:
        """Whether only some of a move's real dice are entered. The app may not roll the rest."""
        return bool(self.attempt and self.attempt.acts and self.test)

    @property
    def awaits_rescue(self) -> bool:
        return any(help.from_outside for help in self.kind.helps) and bool(self.rules.alarm())

    @cached_property
    def version(self) -> str:
        """A token that changes with each of the row's moves, to detect a stale button."""
        saved, entered = self.saved, len(self.inputs.next_roll.entered)
        return f"{hash((self.progress, saved.ended, saved.last_roll)):x} {entered} {self.test}"

    @property
    def weight(self) -> Fraction:
        """The load that the character adds to a carrier."""
        return self.rules.weight if isinstance(self.rules, WithCarrying) else WEIGHTLESS

    def can_bear(self, weight: Fraction) -> bool:
        return isinstance(self.rules, WithCarrying) and self.rules.can_bear(weight)

    def can_help(self, key: str, other: "LiveRow") -> bool:
        return isinstance(self.rules, WithHelp) and self.rules.can_help(key, other.rules)

    @property
    def _for_a_pursuer(self) -> Values:
        if self.saved.pursuer and issubclass(self.kind, Crossing):
            return self.kind.for_a_pursuer
        return {}

    def _rides(self) -> bool:
        kind = self.kind
        if not issubclass(kind, WithCarrying):
            return False
        return kind.passengers_ride or (kind.the_unconscious_ride and self.is_down)

    def _rules_for(self, check: Check) -> Scene[Any]:
        inputs, beside = self.inputs, self.saved.beside
        goal = {
            **inputs.setup.goal,
            **self._for_a_pursuer,
            CHASED: inputs.in_a_chase,
            IN_COMBAT: inputs.in_combat,
            CARRIED: self.carried,
            BESIDE: beside.setup.inputs if beside else {},
        }
        return self.kind(check, goal, self.progress, inputs.display)


@lru_cache(maxsize=256)
def _recent(scene: str, character: str) -> list[LiveRow]:
    return []


def live_row(scene: str, inputs: RowInputs) -> LiveRow:
    """Returns a cached row while its inputs are unchanged, so a tap redraws only changed rows."""
    recent = _recent(scene, inputs.who.id)
    found = next((row for row in recent if row.inputs == inputs), None)
    if not found:
        recent[:] = [found := LiveRow(inputs), *recent[:1]]
    return found
