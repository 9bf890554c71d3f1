"""Checks a line's dice against all else that it says."""

from athletics._core.words import counted

from .line import Line


def disagreement(line: Line, dice: tuple[int, ...], our_target: int | None) -> str:
    """Says how a line contradicts its own dice, if it does."""
    if other_pools := line.pools - {len(dice)}:
        rolled = counted(min(other_pools), "die", "dice")
        return f"The line rolled {rolled}, but it lists {len(dice)}."
    if len(line.targets) > 1:
        return f"The line gives both TN {min(line.targets)} and TN {max(line.targets)}."
    sums = {sum(dice), max(dice)}
    if target := min(line.targets, default=our_target):
        hits = sum(die >= target for die in dice)
        if other_counts := line.counts - {hits}:
            said = counted(min(other_counts), "success", "successes")
            return f"The line says {said}, and these dice give {hits} against TN {target}."
        # A bot's bare total may be its count, and some count each reroll as a die of its own.
        sums |= {hits, sum(face >= target for die in dice for face in _faces(die))}
    if other_totals := line.totals - sums:
        return f"The line's total is {min(other_totals)}, and these dice add up to {sum(dice)}."
    return ""


def _faces(die: int) -> list[int]:
    sixes, last = divmod(die - 1, 6)
    return [6] * sixes + [last + 1]
