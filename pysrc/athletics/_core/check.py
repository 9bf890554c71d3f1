"""A skill is a subclass of `Check`. An instance is one situation, ready to be played."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, NamedTuple

from .fields import Fields, Inputs, Values, Whole, declared
from .rulings import Note, Ruling
from .tests import Ask, Draw
from .units import Display, Unit
from .words import Number, counted, figure


class Outcome(StrEnum):
    """From worst to best."""

    NOT_ALLOWED = "not_allowed"
    DISASTER = "disaster"
    FAILURE = "failure"
    SUCCESS = "success"
    AUTOMATIC = "automatic"


Facts = Mapping[str, Any]
Ending = tuple[Outcome, Facts]
Limits = list[tuple[str, str]]


class Result(NamedTuple):
    check: "Check"
    outcome: Outcome
    facts: Facts
    draws: tuple[Draw, ...] = ()

    @property
    def allowed(self) -> bool:
        return self.outcome is not Outcome.NOT_ALLOWED

    @property
    def missed(self) -> bool:
        return self.outcome in (Outcome.FAILURE, Outcome.DISASTER)


class Refusal(NamedTuple):
    reason: str
    remedy: str


class Headline(NamedTuple):
    """The fact that matters most in a skill's result."""

    fact: str
    label: str
    unit: Unit | tuple[str, str] | None = None  # A unit, or a noun and its plural.
    more_is_better: bool = True
    leads: bool = False  # Whether it says more than the chance of success does.

    def show(self, value: Number, say: Display) -> str:
        if isinstance(self.unit, Unit):
            return say(value, self.unit)
        return counted(value, *self.unit) if self.unit else figure(value)


class Harm(NamedTuple):
    stun: int = 0
    physical: int = 0

    def __str__(self) -> str:
        tracks = ((self.physical, "Physical"), (self.stun, "Stun"))
        return " and ".join(f"{boxes} {track}" for boxes, track in tracks if boxes) or "no damage"


class FollowUp(NamedTuple):
    """A check that this result leads to, and the input to ask for if we cannot know it."""

    label: str
    skill: str
    values: Values
    asks: str = ""


class RuleTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


class Check(Inputs):
    game: ClassVar[str]
    key: ClassVar[str]  # As in a link: "sr3/climb".
    title: ClassVar[str]
    rule: ClassVar[tuple[str, ...]]  # The rule in our words, for the reference.
    tables: ClassVar[tuple[RuleTable, ...]] = ()
    headline: ClassVar[Headline]
    reads: ClassVar[tuple[str, ...]]  # The character's fields and house rules that it uses.
    on_form: ClassVar[tuple[str, ...]] = ()  # Character's fields shown with the situation.
    character_fields: ClassVar[Fields]
    house_fields: ClassVar[Fields]
    verb: ClassVar[str]
    verdicts: ClassVar[Mapping[Outcome, str]] = {}  # Where an outcome's plain name would mislead.

    def refusal(self, say: Display) -> Refusal | None:
        """Why this check cannot be made, if it cannot."""
        return None

    def play(self, ask: Ask) -> Ending:
        """The rule. It runs once for every possible roll, so it builds no sentences."""
        raise NotImplementedError

    def tell(self, result: Result, say: Display) -> list[str]:
        """What happened: the answer first, then any detail."""
        raise NotImplementedError

    def limits(self, say: Display) -> Limits:
        """What the character can do without a roll."""
        return []

    def cautions(self, say: Display) -> list[str]:
        """What the player should know before rolling."""
        return []

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        """Orders this skill's results from worst to best."""
        sign = 1 if self.headline.more_is_better else -1
        return tuple(Outcome).index(outcome), sign * facts.get(self.headline.fact, 0)

    def exposure(self, result: Result) -> Whole | None:
        """What to ask the player before the harm can be known, if anything."""
        return None

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        return Harm()

    def follow_up(self, result: Result) -> FollowUp | None:
        return None

    def notes(self, result: Result) -> list[Note]:
        """The rulings that bear on this result."""
        rulings = type(self).rulings()
        return [ruling.note(self.values) for ruling in rulings if ruling.matters(self, result)]

    @classmethod
    @cache
    def rulings(cls) -> tuple[Ruling, ...]:
        return tuple(declared(cls, Ruling).values())

    @classmethod
    @cache
    def situation_fields(cls) -> Fields:
        shared = {*cls.character_fields, *cls.house_fields}
        return {name: field for name, field in cls.fields.items() if name not in shared}

    @classmethod
    @cache
    def stat_fields(cls) -> Fields:
        return {name: field for name, field in cls.character_fields.items() if name in cls.reads}

    @classmethod
    def outcome_name(cls, outcome: Outcome) -> str:
        usual = "No test needed" if outcome is Outcome.AUTOMATIC else outcome.replace("_", " ")
        return cls.verdicts.get(outcome, usual.capitalize())


Skill = type[Check]


class Game(NamedTuple):
    key: str
    title: str
    base: Skill  # What all its skills share: the character, house rules and basic rule.
    skills: tuple[Skill, ...]
