"""The check of someone in combat who has no activity. It is never made."""

from .check import Sr3Check


class Standing(Sr3Check):
    key = "sr3/combat"
    title = "Combat"
    lasts = True
    reads = ()
