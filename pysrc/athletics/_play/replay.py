"""What a log entry keeps so that its check can be taken up again, in any tab or visit."""

from collections.abc import Mapping
from typing import NamedTuple

from .._core.check import Check
from .._core.fields import Whole
from .attempt import Act, Attempt
from .records import Data, Record

_KARMA_DICE = Whole("Karma dice", 0, 100, 0)


class Replay(NamedTuple):
    seed: int | None
    karma_dice: Mapping[str, int]
    acts: tuple[Act, ...]
    karma_lent: int
    exposure: int

    def attempt(self, check: Check) -> Attempt:
        attempt = Attempt(check, self.seed, self.karma_dice, {})
        for act in self.acts:
            attempt = attempt.redo(act)
        return attempt

    def data(self) -> Data:
        # As text, since other JSON readers round so large a number.
        seed = None if self.seed is None else str(self.seed)
        return {**self._asdict(), "seed": seed, "acts": [act._asdict() for act in self.acts]}


def read_replay(record: Record) -> Replay:
    return Replay(
        None if record.data.get("seed") is None else record.whole("seed"),
        {test: _KARMA_DICE.read(dice) for test, dice in record.part("karma_dice").texts().items()},
        tuple(Act(*map(act.text, Act._fields)) for act in record.parts("acts")),
        record.whole("karma_lent"),
        max(0, record.whole("exposure")),
    )
