"""The rules as implemented, gathered from the rules package for the Rules view and the docs."""

from collections import Counter
from typing import NamedTuple

from athletics._core.check import Game, Outcome, RuleTable, Skill
from athletics._core.fields import Choice
from athletics._core.rulings import Note
from athletics._games.towers.check import DtnCheck
from athletics._play.tracker import SCENES

SCENE = "Our ruling, in a scene"


class Topic(NamedTuple):
    title: str
    skill: Skill
    rule: tuple[str, ...]
    tables: list[RuleTable]
    notes: list[Note]


def topics(game: Game) -> list[Topic]:
    uses = Counter(note for skill in game.skills for note in _notes(skill))
    shared = [note for note, count in uses.items() if count > len(game.skills) / 2]
    basics = Topic(game.base.title, game.base, game.base.rule, list(game.base.tables), shared)
    return [basics, *(_topic(skill, shared) for skill in game.skills)]


def _topic(skill: Skill, shared: list[Note]) -> Topic:
    notes = [note for note in _notes(skill) if note not in shared]
    if scene := SCENES.get(skill.key):
        notes.append(Note(SCENE, scene.ruling))
    return Topic(skill.title, skill, skill.rule, _tables(skill), notes)


def _notes(skill: Skill) -> list[Note]:
    return [ruling.note(skill.defaults) for ruling in skill.rulings()]


def _tables(skill: Skill) -> list[RuleTable]:
    tables, modifiers = [], []
    for field in skill.situation_fields().values():
        if isinstance(field, Choice) and field.cost:
            rows: list[tuple[str, ...]] = [
                (f"{label} ({hint[0].lower()}{hint[1:]})" if hint else label, str(number))
                for label, number, hint in field.options.values()
            ]
            tables.append(RuleTable(field.label, ("Kind", field.cost), rows))
        elif field.cost:
            modifiers.append((field.label, field.cost))
    tables += vars(skill).get("tables", ())
    if modifiers:
        tables.append(RuleTable("Modifiers", ("Circumstance", "Effect"), list(modifiers)))
    if issubclass(skill, DtnCheck):
        names = ("Success", "Failure", skill.outcome_name(Outcome.DISASTER))
        endings = [(n, ". ".join(e).rstrip(".")) for n, e in zip(names, skill.endings, strict=True)]
        tables.append(RuleTable("Results", ("Result", "What happens"), list(endings)))
    return tables
