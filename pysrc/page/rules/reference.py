"""The rules in force, gathered from the rules package for the Rules view and the docs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from athletics._core.check import Check, RuleTable
from athletics._core.fields import Choice, Values, Whole
from athletics._core.game import Game
from athletics._core.rulings import RULING, Note
from athletics._core.units import AS_WRITTEN, STOREY, Display
from athletics._core.words import listed
from athletics._games import SKILLS

SCENE = "Our ruling, in a scene"
_MOST_ROWS_SHOWN = 24
_TOGETHER = [
    Note(RULING, text)
    for text in (
        "Each character in a scene keeps their own time. Those furthest behind are up next, and "
        "the scene's clock is theirs. Anyone who joins starts from that clock.",
        "In a race, those who finish are placed by their time, counting only the part of the last "
        "move that they needed.",
        "A route gives each character's chance of getting past each obstacle conscious, with no "
        "fall and no wound but fatigue, after a clean run so far. Every test is rolled, with "
        "nothing spent and no help. In play, the party sets out on each obstacle together.",
        "In a chase, a pursuer who has drawn level at the end of a turn or a round has caught the "
        "quarry, and anyone whom they carry. Starting level counts as behind. A quarry who has "
        "finished has escaped. A pursuer gets none of the party's help.",
        "The GM's word needs no test: anyone can get past, sit out, be put anywhere, fall, or take "
        "a modifier or a wound. Someone knocked out on a wall falls.",
    )
]


class Topic(NamedTuple):
    title: str
    skill: str  # Empty for a game's basics.
    rule: list[str]
    tables: list[RuleTable]
    notes: list[Note]
    other_words: str = ""  # That it can be found by, though they are not shown.

    @property
    def said(self) -> str:
        """The words in which its check can be said."""
        from athletics._core.in_words.vocabulary import own_words  # Only a search needs them.

        return own_words(SKILLS[self.skill]) if self.skill else ""

    @property
    def is_long(self) -> bool:
        """Whether its tables would fill several screens."""
        return sum(len(table.rows) for table in self.tables) > _MOST_ROWS_SHOWN

    def is_for(self, skill: str) -> bool:
        return bool(skill) and skill == self.skill

    def texts(self) -> Iterator[str]:
        yield from (self.title, self.other_words, self.said, *self.rule, *map(str, self.notes))
        for title, columns, rows in self.tables:
            yield from ("tables", title, *columns, *(cell for row in rows for cell in row))


def topics(game: Game, house: Values | None = None, display: Display = AS_WRITTEN) -> list[Topic]:
    checks = [skill(house) for skill in game.skills]
    notes = [[ruling.note(check.values, display) for ruling in check.rulings()] for check in checks]
    uses = Counter(note for own in notes for note in own)
    shared = [note for note, count in uses.items() if count > max(1, len(checks) / 2)]
    storey = Note(RULING, f"A storey or a floor is {display(STOREY.size)} high.")
    found = [Topic(game.basics_title, "", *game.basics(display), [*shared, storey])]
    for check, own in zip(checks, notes, strict=True):
        scene = game.scenes.get(check.key)
        own = [n for n in own if n not in shared] + (
            [Note(SCENE, scene.ruling)] if scene and scene.ruling else []
        )
        own += (
            [Note(f"{RULING}, {h.title.lower()}", h.ruling) for h in scene.helps] if scene else []
        )
        found.append(
            Topic(
                check.title,
                check.key,
                check.rule(display),
                _tables(check, display),
                own,
                check.other_words,
            )
        )
    return [
        *found,
        Topic("Scenes and routes", "", [], [], _TOGETHER),
        *_combat(game),
        *_abilities(game),
        *_effects(game),
    ]


def _combat(game: Game) -> list[Topic]:
    notes = [Note(RULING, text) for text in game.about_combat]
    return [Topic("Combat", "", [], [], notes, "fight initiative")] if notes else []


def _abilities(game: Game) -> list[Topic]:
    groups: dict[str, list[tuple[str, ...]]] = {}
    rulings = {}
    for field in game.fields.values():
        if trait := field.trait:
            levels = f" (to {field.high})" if isinstance(field, Whole) else ""
            groups.setdefault(trait.group, []).append(
                (field.label + levels, trait.about, trait.source)
            )
            rulings[trait.ruling] = Note(RULING, trait.ruling)
    tables = [RuleTable(group, ("Ability", "Does", "From"), rows) for group, rows in groups.items()]
    notes = [note for note in rulings.values() if note.text]
    return [Topic("Abilities", "", [game.about_abilities], tables, notes)] if tables else []


def _effects(game: Game) -> list[Topic]:
    if not (field := game.base.effects_field()):
        return []
    changes = listed((change.label.lower() for change in field.changes.values()), "or")
    ours = Note(
        RULING, f"An effect of the table's own changes the {changes}, as the GM would by hand."
    )
    about = "Effects stand in for gear, spells, injuries and any book that Foothold lacks."
    return [Topic("Effects", "", list(filter(None, (about, game.about_presets))), [], [ours])]


def _tables(check: Check, display: Display) -> list[RuleTable]:
    tables, modifiers = [], []
    for field in check.situation_fields().values():
        if isinstance(field, Choice) and field.cost:
            rows = [
                (f"{label} ({hint[0].lower()}{hint[1:]})" if hint else label, str(number))
                for label, number, hint in field.options.values()
            ]
            tables.append(RuleTable(field.label, ("Kind", field.cost), rows))
        elif field.cost:
            modifiers.append((field.label, field.cost))
    if modifiers:
        tables.append(RuleTable("Modifiers", ("Circumstance", "Effect"), modifiers))
    return tables + check.tables(display)
