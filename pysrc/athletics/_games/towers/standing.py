"""The check of someone in combat who has no activity. It is never made."""

from .check import TowersCheck


class Standing(TowersCheck):
    key = "towers/combat"
    title = "Combat"
    lasts = True
    reads = ()
