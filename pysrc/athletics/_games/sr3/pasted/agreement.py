"""Checks a line's dice against all else that it says."""

from athletics._core.words import counted

from .line import Line
from .notation import Rerolls


def disagreement(line: Line, dice: tuple[int, ...], our_target: int | None) -> str:
    """Says how a line contradicts its own dice, if it does."""
    if other_pools := line.pools - {len(dice)}:
        rolled = counted(min(other_pools), "die", "dice")
        return f"The line rolled {rolled}, but it lists {len(dice)}."
    if len(line.targets) > 1:
        return f"The line gives both TN {min(line.targets)} and TN {max(line.targets)}."
    if other_highs := line.highs - {max(dice)}:
        return f"The line's highest die is {min(other_highs)}, and of these it is {max(dice)}."
    sums = {sum(dice), max(dice)}
    if target := min(line.targets, default=our_target):
        hits = sum(die >= target for die in dice)
        # Some bots count each reroll as a die of its own.
        by_face = sum(face >= target for die in dice for face in _faces(die))
        counts = {hits, by_face} if line.rerolls is Rerolls.UNMARKED_AT_THE_END else {hits}
        if other_counts := line.counts - counts:
            said = counted(min(other_counts), "success", "successes")
            return f"The line says {said}, and these dice give {hits} against TN {target}."
        sums |= {hits, by_face}  # A bot's bare total may be its count.
    if other_totals := line.totals - sums:
        return f"The line's total is {min(other_totals)}, and these dice add up to {sum(dice)}."
    return ""


def _faces(die: int) -> list[int]:
    sixes, last = divmod(die - 1, 6)
    return [6] * sixes + [last + 1]
