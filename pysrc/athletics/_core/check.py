"""A skill is a subclass of `Check`. An instance is one situation, ready to be played."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cache, cached_property
from typing import Any, ClassVar, NamedTuple

from .draws import Ask, Draw
from .effects import Effects
from .fields import Field, Values, declared
from .rulings import CONFIRMED, RULING, WAIVED, Note, Ruling
from .situation import Situation
from .units import AS_WRITTEN, Display, Unit
from .words import Number, counted, figure


class Outcome(StrEnum):
    """How a check ends, from worst to best."""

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


class RuleTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]


class Check(Situation):
    game: ClassVar[str]
    title: ClassVar[str]
    headline: ClassVar[Headline]
    lasts: ClassVar[bool] = False  # Whether it is played out over time, in a scene.
    builds_up: ClassVar[bool] = False  # Whether its harm is a running total, from check to check.
    verb: ClassVar[str]
    nudge: ClassVar[tuple[str, int] | None] = None  # The GM's field, and the step that is harder.
    keep_going: ClassVar[str] = ""  # Offers the `whole_way`, after a roll that falls short of it.
    dice_inputs: ClassVar[tuple[str, ...]] = ()  # Inputs that each add dice to a test.
    other_words: ClassVar[str] = ""  # That someone might look it up by.
    verdicts: ClassVar[Mapping[Outcome, str]] = {}  # Where an outcome's plain name would mislead.

    def aids(self) -> list[Aid]:
        if not (field := self.effects_field()):
            return []
        felt = (e for e in self.in_effect if self.tested or field.changes[e.what].skills)
        return [Aid(effect.name, field.does(effect)) for effect in felt]

    @property
    def doing(self) -> str:
        """What the check is, in the middle of a sentence."""
        return self.title.lower()

    @property
    def tested(self) -> bool:
        """Whether it comes to a test at all."""
        return True

    def tip(self) -> Tip | None:
        return None

    def rule(self, display: Display) -> list[str]:
        """The rule in our words, for the reference."""
        return []

    def tables(self, display: Display) -> list[RuleTable]:
        """The rule's tables, besides those that its fields already give."""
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

    def gives(self, display: Display) -> str:
        """What the rule gives before any roll, besides its test. Only for one that is allowed."""
        return ""

    def costs(self, display: Display) -> str:
        """What it takes in combat, where the published rule says and `gives` does not."""
        return ""

    def limits(self, display: Display) -> Limits:
        """What the character can do, as they are now."""
        return []

    def cautions(self, display: Display) -> list[str]:
        """What the player should know before rolling."""
        return []

    @property
    def whole_way(self) -> str:
        """Names the end of an obstacle of several rolls, if the form is to forecast it."""
        return ""

    def tone(self, value: Number) -> Outcome | None:
        """The outcome that a value of the headline fact stands for, if it decides one."""
        return None

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        """Orders this skill's results from worst to best."""
        sign = 1 if self.headline.more_is_better else -1
        return tuple(Outcome).index(outcome), sign * facts.get(self.headline.fact, 0)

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
        aided = dict.fromkeys(Note(RULING, aid.ruling) for aid in self.aids() if aid.ruling)
        return [*(note for note in notes if note.kind != CONFIRMED), *aided]

    @classmethod
    @cache
    def rulings(cls) -> tuple[Ruling, ...]:
        return tuple(declared(cls, Ruling).values())

    @classmethod
    def outcome_name(cls, outcome: Outcome) -> str:
        usual = "No test needed" if outcome is Outcome.AUTOMATIC else outcome.replace("_", " ")
        return cls.verdicts.get(outcome, usual.capitalize())


class Waivable(Check):
    """A check that the rules may bar, and that the GM can allow anyway."""

    waiver: ClassVar[str]  # The switch that allows it.

    def waived(self, display: Display) -> list[str]:
        """What would bar this check, if the GM had not allowed it."""
        raise NotImplementedError

    def notes(self, result: Result, display: Display) -> list[Note]:
        reasons = self.waived(display) if result.allowed else []
        return [*(Note(WAIVED, reason) for reason in reasons), *super().notes(result, display)]


class Opposed(Check):
    """A check against a rival."""

    def as_rival(self) -> Values:
        """This character's numbers, as the inputs for the other side of the check."""
        raise NotImplementedError


class Exposed(Check):
    """A check whose harm depends on how long the character was exposed to it."""

    def exposure(self, result: Result) -> Question | None:
        """What to ask the player before the harm can be known, if anything."""
        raise NotImplementedError


Skill = type[Check]


def waiver_for(check: Check, display: Display) -> Field[Any] | None:
    """The switch that would allow a check, if it is refused only for what the GM can allow."""
    if not isinstance(check, Waivable) or not check.refused:
        return None
    allowed = check.but(**{check.waiver: True})
    return None if allowed.refusal(display) else check.fields[check.waiver]


def waived(check: Check, display: Display) -> Check:
    """The check with the GM's waiver, if that is all that it lacks."""
    waiver = waiver_for(check, display)
    return check.but(**{waiver.name: True}) if waiver else check


def has_control(field: Field[Any]) -> bool:
    """Abilities and effects have none until the character has them."""
    return not (field.trait or isinstance(field, Effects))
