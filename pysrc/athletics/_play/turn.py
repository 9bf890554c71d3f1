"""An attempt that is in the log, and can still be changed with Karma or another card."""

from .._core.account import dice_line
from .._core.check import Harm
from .._core.errors import InputError
from .._core.play import WaitingError
from .._games import read_link
from .attempt import Attempt
from .log import Entry
from .party import Character
from .replay import Replay


class Turn:
    def __init__(self, entry: str, character: Character, attempt: Attempt) -> None:
        self.entry, self.character = entry, character
        self.attempt, self.result = attempt, attempt.result()
        self.exposure = 0
        self.karma_lent = character.karma_lent(attempt.check)

    @property
    def harm(self) -> Harm:
        return self.attempt.check.harm(self.result, self.exposure)

    @property
    def replay(self) -> Replay:
        attempt = self.attempt
        return Replay(
            attempt.seed, attempt.karma_dice, attempt.acts, self.karma_lent, self.exposure
        )


def reopen(entry: Entry, character: Character) -> Turn | None:
    """None unless it comes out as logged: a later release may have corrected the rule."""
    if not (replay := entry.replay):
        return None
    try:
        turn = Turn(entry.id, character, replay.attempt(read_link(entry.link)))
    except (InputError, WaitingError):
        return None
    turn.karma_lent, turn.exposure = replay.karma_lent, replay.exposure
    same_dice = list(map(dice_line, turn.result.draws)) == entry.account.dice_lines()
    return turn if same_dice and turn.result.outcome is entry.outcome else None
