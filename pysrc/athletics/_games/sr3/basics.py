"""The rules that every Shadowrun check shares, in our words."""

from athletics._core.check import RuleTable

from .check import DEFAULTING, DEFAULTING_BARRED_FROM
from .dice import LOWEST_TARGET
from .wounds import BOXES, LEVELS, TRACK, penalty

RULE = [
    "These basics are the core book's, as fan digests and open-source tools report them.",
    "Roll a die for each point. A 6 is rolled again and added (the Rule of Six). Every die that "
    f"reaches the target number (TN) is a success, and a TN is never below {LOWEST_TARGET}. "
    "If every die shows 1, the check is a disaster (the Rule of One). An open test has no TN and "
    "keeps its highest die.",
    "An Athletics test rolls the specialization, or else Athletics, plus bonus dice. Someone with "
    f"neither defaults to Body at +{DEFAULTING} TN, or by the Companion to Quickness for a jump. "
    f"No one can default when the TN is already {DEFAULTING_BARRED_FROM} or more. A Strength test "
    "rolls Strength.",
    "With Allow anyway, which is ours, the GM waives the bar on defaulting, a jump's limit or the "
    "heaviest weight overhead. It does not waive unconsciousness or a load.",
    "Stun and Physical wounds each raise the TN of every test but damage resistance. "
    f"{TRACK} boxes on either track is unconscious. Stun past {TRACK} becomes Physical, and "
    f"Physical past {TRACK} + Body is death. Past {TRACK} Physical they bleed out: another box "
    "every Body Combat Turns, until they are treated.",
]
TABLES = [
    RuleTable(
        "Wounds",
        ("Level", "Boxes", "Effect"),
        [
            (level, str(n), f"+{penalty(n)} TN" if n < TRACK else "Unconscious")
            for level, n in zip(LEVELS[1:], BOXES[1:], strict=True)
        ],
    ),
    RuleTable(
        "Karma Pool",
        ("Use", "Cost"),
        [
            ("Reroll a test's failed dice", "1, then 2, then 3"),
            ("Reroll one die of an open test", "1, then 2, then 3"),
            ("Make all ones a plain failure, with no reroll", "1"),
            ("Buy a success, once one was rolled", "1, for good"),
            ("Add dice before the roll, up to the rating", "1, then 2, then 3"),
        ],
    ),
]
