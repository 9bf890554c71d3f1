"""What a game provides. The defaults suit one with no harm, no scenes and nothing to spend."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from .attempt import Boosts
from .chat import Template
from .check import Check, Harm, RuleTable, Skill
from .draws import Draw, Test
from .fields import Field, Fields, Values
from .units import Display
from .words import Number, figure

if TYPE_CHECKING:
    from .scene import Scene

Shift = Mapping[str, Number]  # How far each of a character's numbers moves.


class Imported(Protocol):
    """A character read from another tool's file."""

    source: str
    name: str
    values: dict[str, Any]
    guesses: list[str]
    unapplied: dict[str, tuple[str, ...]]  # What has no rule here, and any skills that it is for.
    unused: list[str]  # Every other implant, power or the like that it names.
    resets: dict[str, str]  # Fields that an earlier import filled and this one does not, and why.

    def identifies(self, name: str) -> bool:
        """Whether a name is someone's own, and not what a tool calls anyone who has none."""

    def questions(self, known: Values) -> dict[str, Field[Any]]:
        """What the file leaves open. `known` is the character as they are, if they are here."""

    def stated(self, answers: Values) -> dict[str, Any]:
        """Every field that such a file speaks for, including what they lack, and its effects."""

    def kept_count(self, answers: Values) -> dict[str, Any]:
        """What a saved character has on top of that, so that no import undoes a lasting loss."""


class Game:
    title: ClassVar[str]
    base: ClassVar[Skill]  # What all its skills share: the character and the house rules.
    skills: ClassVar[tuple[Skill, ...]]
    scene_checks: ClassVar[tuple[Skill, ...]] = ()  # Made only in a scene, so they have no form.
    idle: ClassVar[Skill | None] = None  # Stands for no activity. A game without it has no combat.
    sample_name: ClassVar[str]
    points: ClassVar[str] = "points"  # What a player spends on a roll.
    usual_assumptions: ClassVar[tuple[str, ...]] = ()  # They bear on every result.
    main_stats: ClassVar[tuple[str, ...]]  # These stand for a character in a list.
    first_asked: ClassVar[tuple[str, ...]] = ()  # If any, the editor folds the other fields.
    piece: ClassVar[tuple[str, str]] = ("die", "dice")

    counters: ClassVar[Fields] = {}  # Saved with a character, though no check reads them.
    tallies: ClassVar[tuple[str, ...]] = ()  # Numbers that play moves up and down.
    shift_names: ClassVar[Mapping[str, str]] = {}  # All that a check can move, as the log says it.

    rests: ClassVar[Mapping[str, str]] = {}  # Tallies that a new game night offers to clear.

    example: ClassVar[tuple[str, ...]] = ()  # A route: its name, and then each step's link.
    basics_title: ClassVar[str] = "Basics"
    credit: ClassVar[str] = ""
    about_house_rules: ClassVar[str] = ""
    about_abilities: ClassVar[str] = ""
    about_presets: ClassVar[str] = ""  # Its ready-made effects.
    about_combat: ClassVar[tuple[str, ...]] = ()  # Our rulings on it.
    about_limits: ClassVar[str] = ""
    imports: ClassVar[str] = ""  # The kinds of file that `read_file` takes.
    # Roll commands for a chat. The first, in plain words, is the command line's default.
    templates: ClassVar[Mapping[str, Template]] = {
        "plain": Template("Plain words", "{who}, {what}: {dice} vs {tn}")
    }

    def __init__(self) -> None:
        if field := self.base.effects_field():
            field.skills = {skill.key.partition("/")[2]: skill.title for skill in self.skills}

    @property
    def key(self) -> str:
        return self.base.game

    @cached_property
    def fields(self) -> Fields:
        """All that is saved of a character."""
        return {**self.base.character_fields, **self.counters}

    @cached_property
    def scenes(self) -> Mapping[str, "type[Scene[Any]]"]:
        """Each skill's kind of scene, by the skill's key.

        Any other skill is a scene of one step.
        """
        return {}

    def basics(self, display: Display) -> tuple[list[str], list[RuleTable]]:
        """The rules that all its skills share."""
        return [], []

    def read_file(self, data: bytes) -> Imported:
        raise NotImplementedError

    def more_json(self, check: Check) -> dict[str, object]:
        """The game's own keys in the command line's JSON."""
        return {}

    def suffer(self, values: Values, harm: Harm) -> Values:
        """The numbers that this harm changes, as they are after it."""
        return {name: values[name] + amount for name, amount in harm.items()}

    def fate(self, values: Values) -> str:
        """A word of warning, if these numbers put a character out of play."""
        return ""

    def is_down(self, values: Values) -> bool:
        """Whether a character with these numbers can go nowhere unless they are carried."""
        return False

    def is_dead(self, values: Values) -> bool:
        return False

    def ends_harm_run(self, values: Values) -> bool:
        """Whether setting these values ends an obstacle whose harm builds up."""
        return False

    def tell_harm(self, harm: Harm) -> str:
        names = self.shift_names
        return " and ".join(f"{harm[k]} {names[k]}" for k in names if harm.get(k)) or "no damage"

    def tell_shift(self, shift: Shift) -> str:
        names = self.shift_names
        moves = ((n, names[name]) for name, n in shift.items() if n and name in names)
        return ", ".join(f"{'+' if n > 0 else ''}{figure(n)} {name}" for n, name in moves)

    # Points are whatever a player spends to better a roll.

    def points_left(self, values: Values, lent: int = 0) -> int:
        return 0

    def points_lent(self, values: Values, check: Check) -> int:
        """How many more points a link gives than the character has."""
        return 0

    def bill(
        self, draws: Iterable[Draw], paid: Shift, values: Values, lent: int, who: str
    ) -> Shift:
        """What is still owed for these draws. Raises `InputError` if it cannot be paid."""
        return {}

    def check_price(self, price: Shift, values: Values, lent: int, who: str) -> None:
        """Raises `InputError` if a character lacks the points to pay a price."""

    def boost_offers(
        self, tests: tuple[Test[Any], ...], boosts: Boosts, points: int
    ) -> Iterator[tuple[str, Boosts]]:
        """Each way to buy one more die before the roll: its label, and the boosts after it."""
        return iter(())
