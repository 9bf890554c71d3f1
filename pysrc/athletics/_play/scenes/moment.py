"""A scene at one moment, and the events that lead from one moment to the next."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypedDict, Unpack

from ..._core.effects import Effect
from ..._core.fields import Values
from ..._core.game import Shift
from ..._core.scene import Progress

ALONG, BEHIND = "along", "behind"
# The `move` of an event that is none of a row's own:
BREAKS_FREE = "free"  # The GM lets a chase go on.
NEXT_PASS = "pass"  # The GM moves the clock in combat.
OTHER_CHECK = "other"  # A check that someone in combat made on its form.


class Told(NamedTuple):
    """The text of the last thing that happened to a row."""

    text: str = ""
    tests: tuple[str, ...] = ()
    missed: bool = False
    more: str = ""  # Follows the text on the row. The story leaves it out, or has its own line.


class Setup(NamedTuple):
    """The inputs of an obstacle."""

    inputs: Values  # The check's, with the house rules.
    goal: Values  # The scene's own.
    title: str = ""
    prepared: str = ""  # The link of the route's obstacle that it is played as.


class Activity(NamedTuple):
    """A skill and its inputs. Rows with equal activities share an obstacle."""

    skill: str
    setup: Setup


class Combat(NamedTuple):
    """The combat clock. Both fields are 0 outside combat."""

    turn: int = 0
    number: int = 0  # Of the Initiative Pass, from 1.


class SavedRow(NamedTuple):
    progress: Progress = Progress()
    own: Values = {}  # What they bring, and whatever else differs for them.  # noqa: RUF012
    order: int = 0
    left: bool = False
    sits_out: bool = False
    pursuer: bool = False
    carrier: str = ""
    has_rope: bool = False  # Whether they have fixed one for their side.
    modifier: tuple[Effect, ...] = ()  # The GM's, for this row alone.
    onward: str = ""  # In a route, what the GM said of someone not past: ALONG or BEHIND.
    night: str = ""  # The game night in which their time under a load was counted.
    tried_by: tuple[str, ...] = ()  # Those who have failed to help since their own last move.
    told: Told = Told()
    last_roll: str = ""  # Its entry, for as long as it can be given other dice.
    activity: Activity | None = None  # Their own, in place of the scene's obstacle.
    beside: Activity | None = None  # The check of a breath that they began in combat.
    was_past: bool = False  # Whether they were past the obstacle when they began their own.
    sat_out: bool = False  # Whether they were sitting it out then.
    acted: Combat = Combat()  # The pass of their last move in combat.
    rope_on: Activity | None = None  # Their own activity at the time that they fixed a rope.
    caught_by: str = ""  # A catch sets it, and the GM's word clears it.
    # Only unfolding sets these:
    trail: tuple[tuple[Fraction, Fraction], ...] = ()  # Earlier times, and how far they were.
    clear_of: tuple[str, ...] = ()  # Pursuers who must drop behind before they can catch them.

    @property
    def ended(self) -> bool:
        return self.progress.over or self.sits_out or bool(self.caught_by or self.onward)


class RowChange(TypedDict, total=False):
    """Some of a `SavedRow`'s fields, with their new values."""

    progress: Progress
    own: Values
    order: int
    left: bool
    sits_out: bool
    pursuer: bool
    carrier: str
    has_rope: bool
    modifier: tuple[Effect, ...]
    onward: str
    night: str
    tried_by: tuple[str, ...]
    told: Told
    last_roll: str
    activity: Activity | None
    beside: Activity | None
    was_past: bool
    sat_out: bool
    acted: Combat
    rope_on: Activity | None
    caught_by: str
    trail: tuple[tuple[Fraction, Fraction], ...]
    clear_of: tuple[str, ...]


class StoryLine(NamedTuple):
    """One line of a scene's story, such as a fall, a wound or a catch."""

    row: str
    text: str  # Empty for harm that came by the way, which has one line for each `cause`.
    when: str = ""
    harm: Shift = {}  # noqa: RUF012
    cause: str = ""
    caught_by: str = ""
    entry: str = ""  # The one that it happened in, or for a catch, after.
    minor: bool = False  # An ordinary move from before events were logged.


class Waiting(NamedTuple):
    """The rows that could not move at the time of an event, and so did not hold up the clock."""

    stuck: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()  # In another scene, or gone from the party.


class Meanwhile(NamedTuple):
    """An event's effect on a row other than its own."""

    text: str = ""  # If the story tells it.
    cause: str = ""  # Of any harm.


class Event(NamedTuple):
    """One thing that happened, with its result. It is logged once, and never resolved again."""

    row: str  # Whom it is about. Empty if that is the whole scene.
    text: str
    changes: Mapping[str, RowChange] = {}  # By row.
    move: str = ""  # The key of the move or the help that it was, if it was one.
    notable: bool = False  # Whether the story tells it.
    cause: str = ""  # Of harm that came by the way.
    tests: tuple[str, ...] = ()
    helpers: tuple[str, ...] = ()
    setup: Setup | None = None  # If it changed the obstacle.
    combat: Combat | None = None  # If it started combat, moved its clock or ended it.
    meanwhile: Mapping[str, Meanwhile] = {}  # By row.
    not_before: Fraction = Fraction(0)  # If it moved the clock on.
    when: str = ""
    waiting: Waiting = Waiting()
    because: str = ""  # The entry whose consequence it is, if that is another.
    previous: str = ""  # The entry of the event before it.


class Moment(NamedTuple):
    setup: Setup
    rows: Mapping[str, SavedRow]  # By the character's id.
    clock: Fraction = Fraction(0)  # No one moves earlier, and catches are known this far.
    story: tuple[StoryLine, ...] = ()
    last: str = ""  # The entry of the latest event.
    combat: Combat = Combat()

    @property
    def in_combat(self) -> bool:
        return bool(self.combat.turn)

    @property
    def is_chase(self) -> bool:
        return len({row.pursuer for row in self.rows.values() if not row.left}) > 1

    @property
    def taken(self) -> Fraction:
        """The latest time that the clock or any row has reached."""
        return max(self.clock, *(row.progress.time for row in self.rows.values()))

    def with_row(self, id: str, **change: Unpack[RowChange]) -> "Moment":
        return self._replace(rows={**self.rows, id: self.rows[id]._replace(**change)})
