"""The condition monitor: two tracks of ten boxes."""

from athletics._core.check import Harm

TRACK = 10
MOST_PHYSICAL = 64  # One past what anyone can survive.
LEVELS = ("No", "Light", "Moderate", "Serious", "Deadly")
BOXES = (0, 1, 3, 6, 10)


def penalty(boxes: int) -> int:
    """A track's wound modifier: 1 from a Light wound's boxes, 2 from Moderate, 3 from Serious."""
    return sum(boxes >= threshold for threshold in BOXES[1:4])


def after(stun: int, physical: int, harm: Harm) -> tuple[int, int]:
    """Both tracks once the harm is taken. Stun past the tenth box becomes Physical."""
    stun, physical = stun + harm.get("stun", 0), physical + harm.get("physical", 0)
    overflow = max(0, stun - TRACK)
    return stun - overflow, min(physical + overflow, MOST_PHYSICAL)
