"""A skill is a subclass of `Check`. An instance is one situation, ready to be played."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple, Self

from .draws import Ask, Draw
from .effects import Effect, Effects
from .fields import Field, Fields, Inputs, Values, changed, declared
from .rulings import CONFIRMED, RULING, WAIVED, Note, Ruling
from .units import AS_WRITTEN, Display, Unit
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
Harm = Mapping[str, int]  # By the name of the character's number that takes it.


class Limit(NamedTuple):
    label: str
    value: str
    rolled: bool = False  # Whether it takes a roll to reach.


Limits = list[Limit]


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

    def show(self, value: Number, display: Display) -> str:
        if isinstance(self.unit, Unit):
            return display(value, self.unit)
        return counted(value, *self.unit) if self.unit else figure(value)


class Question(NamedTuple):
    """Something that only the player knows."""

    title: str
    field: Field[Any]
    button: str


class FollowUp(NamedTuple):
    """A check that this result leads to."""

    label: str
    skill: str
    values: Values
    asks: Question | None = None


class Aid(NamedTuple):
    """An ability or an effect that changes a check."""

    name: str
    does: str
    ruling: str = ""


class Tip(NamedTuple):
    """A house rule that the player should hear of, once."""

    text: str
    button: str
    rule: str
    value: Any


class Outlook(NamedTuple):
    goal: str  # "to the top"
    chance: float
    time: str  # Empty if it is too unlikely to have a usual time.
    caution: str = ""


class RuleTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


class Check(Inputs):
    game: ClassVar[str]
    key: ClassVar[str]  # As in a link: the game, a slash and the skill.
    title: ClassVar[str]
    headline: ClassVar[Headline]
    # The character's fields and house rules that its link always names. A link that names all the
    # character's is a whole character, so this list never grows: `also_reads` does.
    reads: ClassVar[tuple[str, ...]]
    waiver: ClassVar[str] = ""  # The switch with which the GM allows what the rules bar.
    asks_for: ClassVar[tuple[str, ...]] = ()  # Character's fields that the form asks for in place.
    borrows: ClassVar[tuple[str, ...]] = ()  # Character's fields that are the obstacle's here.
    lasts: ClassVar[bool] = False  # Whether it is played out over time, in a scene.
    builds_up: ClassVar[bool] = False  # Whether its harm is a running total, from check to check.
    asks_exposure: ClassVar[bool] = False  # Whether `exposure` ever has a question.
    character_fields: ClassVar[Fields]
    house_fields: ClassVar[Fields]
    verb: ClassVar[str]
    verdicts: ClassVar[Mapping[Outcome, str]] = {}  # Where an outcome's plain name would mislead.

    @property
    def name(self) -> str:
        return self.key.partition("/")[2]

    @cached_property
    def in_effect(self) -> tuple[Effect, ...]:
        """The character's effects that are switched on, and bear on this skill."""
        return tuple(effect for effect in self.bearing_effects() if effect.on)

    def bearing_effects(self) -> list[Effect]:
        field = self.effects_field()
        if not field or field.name not in self.also_reads():
            return []
        return [effect for effect in self.values[field.name] if field.bears(effect, self.name)]

    def bears(self, name: str) -> bool:
        """Whether one of `also_reads` counts here."""
        return bool(self.values[name] != self.defaults[name])

    def inputs(self) -> dict[str, Any]:
        """All that the result depends on."""
        own = (k for k, f in self.situation_fields().items() if not f.sparse or self.values[k])
        names = (*own, *self.reads, *filter(self.bears, self.also_reads()))
        found = {name: self.values[name] for name in names}
        if (field := self.effects_field()) and found.pop(field.name, None) and self.in_effect:
            found[field.name] = self.in_effect
        return found

    def aids(self) -> list[Aid]:
        if not (field := self.effects_field()):
            return []
        felt = (e for e in self.in_effect if self.tested or field.changes[e.what].skills)
        return [Aid(effect.name, field.does(effect)) for effect in felt]

    @property
    def tested(self) -> bool:
        """Whether it comes to a test at all."""
        return True

    def brought(self) -> dict[str, Any]:
        """What this person brings to the obstacle."""
        return changed(self.personal_fields(), self.values)

    def bare(self) -> Self:
        """The obstacle as anyone else meets it."""
        return self.but(**{name: self.defaults[name] for name in self.brought()})

    def mistake(self) -> str:
        """Why inputs that each read well cannot go together, if they cannot."""
        return ""

    def waived(self, display: Display) -> list[str]:
        """What would bar this check, if the GM had not allowed it."""
        return []

    def waivable(self, display: Display) -> bool:
        """Whether it is refused only for what the GM can allow."""
        refused = self.waiver and self.refusal(display)
        return bool(refused) and not self.but(**{self.waiver: True}).refusal(display)

    def tip(self) -> Tip | None:
        return None

    def rule(self, display: Display) -> list[str]:
        """The rule in our words, for the reference."""
        return []

    def tables(self, display: Display) -> list[RuleTable]:
        """Those that its fields do not already give."""
        return []

    def refusal(self, display: Display) -> Refusal | None:
        """Why this check cannot be made, if it cannot."""
        return None

    @cached_property
    def refused(self) -> bool:
        return bool(self.refusal(AS_WRITTEN))

    def play(self, ask: Ask) -> Ending:
        """The rule. It runs once for every possible roll, so it builds no sentences."""
        raise NotImplementedError

    def tell(self, result: Result, display: Display) -> list[str]:
        """What happened: the answer first, then any detail."""
        raise NotImplementedError

    def limits(self, display: Display) -> Limits:
        """What the character can do, as they are now."""
        return []

    def cautions(self, display: Display) -> list[str]:
        """What the player should know before rolling."""
        return []

    def outlook(self, display: Display) -> Outlook | None:
        """For an obstacle that takes several rolls, how the whole of it is likely to go."""
        return None

    def tone(self, value: Number) -> Outcome | None:
        """The outcome that a value of the headline fact stands for, if it decides one."""
        return None

    def as_rival(self) -> Values:
        """This character's numbers for the other side of the check, if it has one."""
        return {}

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        """Orders this skill's results from worst to best."""
        sign = 1 if self.headline.more_is_better else -1
        return tuple(Outcome).index(outcome), sign * facts.get(self.headline.fact, 0)

    def exposure(self, result: Result) -> Question | None:
        """What to ask the player before the harm can be known, if anything."""
        return None

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        return {}

    def follow_up(self, result: Result) -> FollowUp | None:
        return None

    def injury(self, result: Result) -> str:
        """Where the GM sets the harm, a name for the effect that records it."""
        return ""

    def notes(self, result: Result, display: Display) -> list[Note]:
        """The rulings that bear on this result."""
        rulings = (ruling for ruling in type(self).rulings() if ruling.matters(self, result))
        notes = (ruling.note(self.values, display) for ruling in rulings)
        waived = [Note(WAIVED, reason) for reason in self.waived(display)] * result.allowed
        aided = dict.fromkeys(Note(RULING, aid.ruling) for aid in self.aids() if aid.ruling)
        return [*waived, *(note for note in notes if note.kind != CONFIRMED), *aided]

    @classmethod
    def also_reads(cls) -> tuple[str, ...]:
        """Abilities, effects and what goes with them. Its link names them only when they count."""
        return (field.name,) if (field := cls.effects_field()) else ()

    @classmethod
    @cache
    def effects_field(cls) -> Effects | None:
        return next((f for f in cls.character_fields.values() if isinstance(f, Effects)), None)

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
    def personal_fields(cls) -> Fields:
        return {name: field for name, field in cls.fields.items() if field.personal}

    @classmethod
    @cache
    def obstacle_fields(cls) -> Fields:
        return {**{name: cls.fields[name] for name in cls.borrows}, **cls.situation_fields()}

    @classmethod
    @cache
    def stat_fields(cls) -> Fields:
        own = {*cls.reads, *cls.also_reads()} - set(cls.borrows)
        return {name: field for name, field in cls.character_fields.items() if name in own}

    @classmethod
    def outcome_name(cls, outcome: Outcome) -> str:
        usual = "No test needed" if outcome is Outcome.AUTOMATIC else outcome.replace("_", " ")
        return cls.verdicts.get(outcome, usual.capitalize())


Skill = type[Check]


def has_control(field: Field[Any]) -> bool:
    """Abilities and effects have none until the character has them."""
    return not (field.trait or isinstance(field, Effects))
