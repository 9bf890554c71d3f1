"""A worked case for every row of every rules table, with the numbers of the published pages."""

import pytest

from athletics import odds, resolve
from athletics._core.units import AS_WRITTEN
from athletics._games import GAMES, read_link
from page.rules.reference import topics

TN = "climb?height=1&surface=easy"  # TN 3.
CUFFS = "escape?restraint=manacles"  # TN 10.
CARDS = "rank=5"

# By topic and table, one case to a row, in order. A case is a link and what it must give: the first
# test's `target` or `count`, `bonus` for what is added to a card, or a fact. `|` gives the dice.
TABLES = {
    "sr3/Tests and wounds/Wounds": [
        (f"{TN}&stun=1", {"target": 4}),
        (f"{TN}&physical=3", {"target": 5}),
        (f"{TN}&stun=6", {"target": 6}),
        (f"{TN}&physical=10", {"outcome": "not_allowed"}),
    ],
    "sr3/Climb/Surface": [
        (f"climb?height=1&surface={surface}", {"target": tn})
        for surface, tn in {"easy": 3, "broken": 5, "flat": 8, "sheer": 14}.items()
    ],
    "sr3/Climb/Modifiers": [(f"{TN}&slippery=1", {"target": 5}), (f"{TN}&gel=1", {"target": 7})],
    "sr3/Climb/Height of the obstacle": [
        ("climb?surface=easy&height={}", {"target": tn}, heights)
        for tn, heights in {3: (0, 1.99), 5: (2, 4), 7: (4.01, 500)}.items()
    ],
    "sr3/Fall/Damage Level": [
        ("fall?distance={} | 1 1 1 / 1 1 1", {"boxes": boxes}, meters)
        for boxes, meters in {1: (1, 2.9), 3: (3, 6.9), 6: (7, 20.9), 10: (21, 500)}.items()
    ],
    "sr3/Swim/Modifiers": [("swim?quickness=10&fins=1 | hits=0", {"meters_per_turn": 5})],
    "sr3/Rappel/Modifiers": [("rappel?push=1 | hits=2 / hits=1", {"meters_per_action": 21})],
    "sr3/Escape/Restraint": [
        (f"escape?restraint={name} | hits=1", {"target": tn, "base_minutes": 5 * tn})
        for name, tn in {"ropes": 4, "handcuffs": 6, "straitjacket": 8, "manacles": 10}.items()
    ],
    "sr3/Abilities/Cyberware": [
        ("jump?quickness=10&hydraulic_jacks=3", {"limit": 16, "count": 3}),
        (f"{CUFFS}&flex_hands=1", {"target": 8}),
        ("run?move_by_wire=4", {"count": 7}),
        ("climb?climbing_claws=1", {"target": 7}),
        ("climb?balance_augmenter=1", {"target": 7}),
        ("climb?balance_tail=1", {"target": 7}),
        ("jump?kid_stealth_legs=1&athletics=0", {"count": 4}),
        ("swim?quickness=10&cyberfins=1&fins={} | hits=0", {"meters_per_turn": 5}, (0, 1)),
    ],
    "sr3/Abilities/Bioware": [
        (f"{CUFFS}&elastic_joints=1", {"target": 8}),
        (f"{CUFFS}&muscle_toner={{}}", {"target": 9}, (2, 3)),
        ("swim?synthacardium=2", {"count": 5}),
        ("fall?enhanced_articulation=1", {"count": 4}),
        ("breath?reflex_recorder=1", {"count": 4}),
        ("rappel?erythropoietin=1", {"count": 5}),
        ("breath?extended_volume=3 | hits=0", {"limit_seconds": 180}),
        ("lift?weight=80&stun=9&physical=9&damage_compensator=9", {"target": 8}),
        ("throw?stun=9&physical=3&pain_editor=1", {"target": 6}),
    ],
    "sr3/Abilities/Adept powers": [
        (f"{CUFFS}&flexibility=2", {"target": 8}),
        (f"{CUFFS}&pain_resistance={{}}", {"target": 8}, (3, 5)),
        ("escape?improved_ability=20", {"count": 23}),
        ("jump?great_leap=6&kind=standing&distance=1", {"count": 9, "limit": 3}),
        ("fall?distance=50&freefall=20", {"target": 10, "damage": "5S", "impact_pass": 2}),
        ("fall?mystic_armor=3&impact_armor=3", {"after_armor": "2S"}),
    ],
    "sr3/Abilities/Edges and flaws": [
        ("climb?aptitude=1", {"target": 8}),
        ("climb?incompetence=1", {"target": 10}),
        (f"{CUFFS}&double_jointed=1", {"target": 9}),
        ("fall?toughness=1&stun=10", {"count": 4}),
        (f"{CUFFS}&high_pain_tolerance=5&physical={{}}", {"target": 10}, (0, 5)),
        ("run?will_to_live=3&physical=16", {"says": "Unconscious. They"}),
    ],
    "sr3/Abilities/Build": [
        ("swim?quickness=5&pace=running&run_multiplier=4 | hits=0", {"meters_per_turn": 4}),
        ("carry?body_weight=200lb", {"movement": 1}),
    ],
    "sr3/Throw/Modifiers": [("throw?strength=5&push=1 | hits=1 / hits=5", {"meters": 7})],
    "sr3/Carry/Load": [
        ("carry?turns=3&load={}", {"stun_boxes": stun, "movement": pace, "can_run": runs}, loads)
        for stun, pace, runs, loads in [
            (0, 1, True, (0, 15)),
            (1, 1, True, (15.1, 30)),
            (3, 0.5, False, (30.1, 45)),
            (6, 0.25, False, (45.1, 60)),
        ]
    ],
    "towers/Flips/Difficulty": [
        (f"climb?surface={surface}", {"says": f"({name})", "target": dtn})
        for surface, name, dtn in [
            ("ladder", "Extremely Easy", 5),
            ("rope", "Easy", 9),
            ("hill", "Average", 12),
            ("wall", "Hard", 15),
            ("cliff", "Very Hard", 18),
        ]
    ],
    "towers/Climb/Surface": [
        (f"climb?surface={name}", {"target": dtn})
        for name, dtn in {"ladder": 5, "rope": 9, "hill": 12, "wall": 15, "cliff": 18}.items()
    ],
    "towers/Climb/Modifiers": [
        (f"climb?{CARDS}&wet=1", {"count": 4, "bonus": 2}),
        (f"climb?{CARDS}&tools=2", {"count": 5, "bonus": 4}),
    ],
    "towers/Swim/Water": [
        (f"swim?water={name}", {"target": dtn})
        for name, dtn in {"calm": 9, "river": 12, "choppy": 15, "stormy": 18}.items()
    ],
    "towers/Swim/Modifiers": [
        (f"swim?{CARDS}&rough_weather=1", {"count": 4, "bonus": 2}),
        (f"swim?{CARDS}&encumbered=2", {"count": 3, "bonus": 2}),
        (f"swim?{CARDS}&hours_swum={{}}", {"count": 3}, (3, 3.9)),
    ],
    "towers/Jump/Modifiers": [
        (f"jump?{CARDS}&running_start=1", {"count": 6, "bonus": 2}),
        (f"jump?{CARDS}&slippery=1", {"count": 4, "bonus": 2}),
    ],
    "towers/Jump/Distance": [
        ("jump?distance={}", {"target": dtn}, feet)
        for dtn, feet in {5: (0, 4.99), 12: (5, 10), 15: (10.01, 15), 18: (15.01, 99)}.items()
    ],
    "towers/Run/Modifiers": [
        (f"run?{CARDS}&rough_terrain=1", {"count": 4, "bonus": 2}),
        (f"run?{CARDS}&heavy_load=2", {"count": 3, "bonus": 2}),
        (f"run?{CARDS}&miles_run={{}}", {"count": 3}, (3, 3.9)),
    ],
    "towers/Run/Distance": [
        ("run?distance={}", {"target": dtn}, lengths)
        for dtn, lengths in {
            5: (0, 100),
            9: (101, 400),
            12: (401, 1600),
            15: (1601, "25.99mi"),
            18: ("26mi", "99mi"),
        }.items()
    ],
    "towers/Sport/Level": [
        (f"sport?level={name}", {"target": dtn})
        for name, dtn in {"drills": 9, "standard": 12, "high": 15, "world": 18}.items()
    ],
    "towers/Sport/Modifiers": [
        (f"sport?{CARDS}&training=2", {"count": 7, "bonus": 2}),
        (f"sport?{CARDS}&poor_conditions=2", {"count": 3, "bonus": 2}),
    ],
    "towers/Contest/Modifiers": [("contest?started=0 | 9 / 9", {"outcome": "failure"})],
    **{
        f"towers/{skill.title()}/Results": [
            (f"{skill}?dtn=12 | {card}", {"outcome": outcome, "says": says})
            for (card, outcome), says in zip(
                {"10": "success", "6": "failure", "5": "disaster"}.items(), words, strict=True
            )
        ]
        for skill, words in {
            "climb": ("half speed", "No progress", "Falls 10 ft"),
            "swim": ("half speed", "No progress", "sink"),
            "jump": ("Clears it", "Falls short", "into the gap"),
            "run": ("Keeps up", "Slows", "Exhausted"),
            "sport": ("as intended", "below the standard", "badly wrong"),
        }.items()
    },
}
# play/test_karma.py has a case for each row of this one.
KARMA = "sr3/Tests and wounds/Karma Pool"
ROWS = [
    (f"{table[: table.index('/')]}/{link}", *rest)
    for table in TABLES
    for link, *rest in TABLES[table]
]


def gives(case):
    link, _, given = case.partition(" | ")
    result = resolve(link, given=given, seed=1)
    test = result.tests[0] if result.tests else {}
    parts = test.get("modifiers", {})
    bonus = sum(part["value"] for part in parts.get("Added to the card", ()))
    says = f"{result.text} {parts}"
    return {**test, **result.facts, "outcome": result.outcome, "bonus": bonus, "says": says}


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_a_row_gives_its_published_number(row):
    link, expected, *amounts = row
    for amount in amounts[0] if amounts else [None]:
        found = gives(link.format(amount))
        assert expected.get("says", "") in found["says"]
        assert {k: found[k] for k in expected if k != "says"} == {
            k: v for k, v in expected.items() if k != "says"
        }


def test_every_row_of_every_table_has_a_case():
    tables = {
        f"{key}/{topic.title}/{table.title}": len(table.rows)
        for key, game in GAMES.items()
        for topic in topics(game)
        for table in topic.tables
    }
    assert tables == {KARMA: 5, **{table: len(rows) for table, rows in TABLES.items()}}


@pytest.mark.parametrize(
    ("wind", "cards", "bonus"), [("none", 5, 2), ("shift", 5, 1), ("flip", 4, 2), ("both", 4, 1)]
)
def test_wind_costs_a_shift_a_flip_or_both(wind, cards, bonus):
    found = gives(f"towers/climb?{CARDS}&wind={wind}")
    assert (found["count"], found["bonus"]) == (cards, bonus)


@pytest.mark.parametrize(
    ("kilograms", "needed"), [(82, 1), (83, 2), (90, 2), (91, 3), (97, 3), (98, 4)]
)
def test_a_lift_says_how_many_successes_it_needs_and_needs_no_fewer(kilograms, needed):
    link = f"sr3/lift?weight={kilograms}&extra_dice=2"
    assert f"it takes {needed} success" in read_link(link).gives(AS_WRITTEN)
    outcomes = [resolve(link, given=f"hits={hits}").outcome for hits in (needed - 1, needed)]
    assert outcomes == ["failure", "success"]


def test_a_breath_lasts_45_seconds_and_3_more_a_success():
    assert list(odds("sr3/breath").spread) == [45, 48, 51, 54]
