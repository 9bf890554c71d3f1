"""Joins each 6 in a line to its rerolls."""

from athletics._core.errors import InputError

from .line import Line
from .notation import Rerolls

_REROLLED = "6!"


def joined(line: Line, pool: int) -> list[str]:
    """Gives each die as it would be typed, such as `6+5`. `pool` only words the remedy."""
    dice = None
    if _REROLLED not in line.dice and not _has_unmarked_rerolls(line):
        dice = line.dice
    elif line.rerolls is Rerolls.UNMARKED_AT_THE_END:
        dice = _at_the_end([_REROLLED if face == "6" else face for face in line.dice])
    elif "6" not in line.dice and line.rerolls is Rerolls.AFTER_EACH:
        dice = _after_each(line.dice)
    elif "6" not in line.dice and line.rerolls is Rerolls.AT_THE_END:
        dice = _at_the_end(line.dice)
    if dice is None:
        raise InputError(
            "The line does not show which reroll belongs to which 6. Use a command that does, such "
            f'as "/roll ul {pool}d6 ie6" for Dice Maiden, or "!r {pool}d6e6" for Avrae.'
        )
    return [die.replace("!", "") for die in dice]


def _has_unmarked_rerolls(line: Line) -> bool:
    too_many = any(pool < len(line.dice) for pool in line.pools)
    return "6" in line.dice and (too_many or line.rerolls is not Rerolls.TOTALS)


def _after_each(faces: list[str]) -> list[str] | None:
    dice: list[str] = []
    for face in faces:
        if dice and dice[-1].endswith(_REROLLED):
            dice[-1] += f"+{face}"
        else:
            dice.append(face)
    return None if dice[-1].endswith(_REROLLED) else dice


def _at_the_end(faces: list[str]) -> list[str] | None:
    """Each 6 adds one face at the end, in its turn, and so does a reroll that is a 6."""
    pool = len(faces) - faces.count(_REROLLED)
    dice = faces[:pool]
    waiting = [n for n, die in enumerate(dice) if die == _REROLLED]
    for face in faces[pool:]:
        if not waiting:
            return None
        n = waiting.pop(0)
        dice[n] += f"+{face}"
        if face == _REROLLED:
            waiting.append(n)
    return dice
