"""A log entry: the text of what happened, and its changes to characters."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from ..._core.account import Account
from ..._core.attempt import Act, Boosts
from ..._core.check import Harm, Outcome
from ..._core.errors import InputError
from ..._core.game import Shift
from ..._core.words import Number, as_noun, counted
from ..._games import GAMES
from ..party.ledger import Line, exact, read_line
from ..storage.records import Data, Kind, Record, sparse

SOURCES = ("rolled", "typed", "none")
PRICE, DAMAGE = "price", "damage"
NIGHT = "n"  # Starts the random part of the id of an entry that starts a game night.
LONGEST_ACT = 2000
_MOST_ACTS, _MOST_BOOST = 500, 100


class Change(NamedTuple):
    who: str
    game: str
    line: Line
    moved: Shift  # What it did to their numbers when it was made.
    why: str = ""  # PRICE or DAMAGE, in a check.
    test: str = ""  # The one that a price was paid for, if that was after the roll.


class Tested(NamedTuple):
    """One test of a check, for a spreadsheet's columns and for a line of chat."""

    dice: int
    target: int | None
    successes: int | None
    told: str
    faces: str = ""  # Its dice or cards. Empty if only the score is known.


class Replay(NamedTuple):
    """The seed and the player's acts, from which any tab can play the check again."""

    seed: int | None
    boosts: Boosts
    acts: tuple[Act, ...]
    lent: int = 0  # Points that a link gave.
    exposure: int = 0


class Entry(NamedTuple):
    id: str  # Time, a random part, any scene and the character: the log sorts and groups on keys.
    time: datetime
    account: Account
    link: str = ""  # Empty for a change that was no check.
    outcome: Outcome = Outcome.AUTOMATIC
    source: str = "none"
    tests: tuple[Tested, ...] = ()
    harm: Harm = {}  # What the result deals.  # noqa: RUF012
    harm_run: str = ""
    changes: tuple[Change, ...] = ()
    replay: Replay | None = None
    in_scene: bool = False
    corrected: bool = False
    undone: bool = False
    event: Data = {}  # What it did to its scene, which only `scenes` reads.  # noqa: RUF012

    @property
    def local_time(self) -> datetime:
        """The entry's time in this device's time zone."""
        try:
            return self.time.astimezone()
        except (OverflowError, ValueError):  # Only a damaged record is that far from today.
            return self.time

    @property
    def character(self) -> str:
        return character_of(self.id)

    @property
    def damage(self) -> Change | None:
        """The change that applied the entry's damage. None until it is applied."""
        return self.damage_to(self.character)

    def damage_to(self, who: str) -> Change | None:
        return next((c for c in reversed(self.changes) if (c.why, c.who) == (DAMAGE, who)), None)

    @property
    def paid(self) -> Shift:
        return total(change.line.shift for change in self.changes if change.why == PRICE)

    @property
    def effect(self) -> str:
        """Describes the entry's changes to its own character's numbers."""
        own = [change for change in self.changes if change.who == self.character]
        return GAMES[own[0].game].tell_shift(total(c.moved for c in own)) if own else ""

    @property
    def label(self) -> str:
        """The entry's name on the Undo button."""
        whose = f"{self.account.who}'s" if self.account.who else "the"
        effect = f" ({self.effect})" if self.effect else ""
        return f"{whose} {self.noun}{effect}"

    @property
    def noun(self) -> str:
        return as_noun(self.account.title)

    def brief(self) -> str:
        game = GAMES.get(self.link.partition("/")[0])
        extra = sum(self.replay.boosts.values()) if self.replay else 0
        bought = (
            f"{counted(extra, 'die', 'dice')} bought with {game.points}" if game and extra else ""
        )
        rolls = (test.told for test in self.tests)
        return self.account.brief(rolls, bought, game.usual_assumptions if game else ())


def character_of(entry_id: str) -> str:
    """The character that an entry is about. Empty if it is about no one in particular."""
    return entry_id.split("-", 2)[-1]


def entry_id(time: int, random: str, scene: str, character: str) -> str:
    return f"{time:013}-{random}{scene and '+'}{scene.replace('-', '~')}-{character}"


def time_of(id: str) -> int:
    """The time, in milliseconds, that starts an entry's or a scene's id. 0 if there is none."""
    return int(id[:13]) if len(id) > 13 and id[:13].isdecimal() else 0


def is_night(entry_id: str) -> bool:
    return entry_id.partition("-")[2].startswith(NIGHT)


def scene_of(entry_id: str) -> str:
    return entry_id.partition("-")[2].partition("-")[0].partition("+")[2].replace("~", "-")


def total(shifts: Iterable[Shift]) -> dict[str, Number]:
    sums: dict[str, Number] = {}
    for shift in shifts:
        sums |= {name: sums.get(name, 0) + amount for name, amount in shift.items()}
    return {name: amount for name, amount in sums.items() if amount}


def _read(id: str, record: Record) -> Entry:
    try:
        when = datetime.fromisoformat(record.text("time"))
    except ValueError:
        raise InputError("A log entry's time is not in ISO 8601 form.") from None
    if not record.lines("story"):
        raise InputError("A log entry does not say what happened.")
    account = Account(
        who=record.text("who"),
        title=record.text("title"),
        situation=record.text("situation"),
        verdict=record.text("verdict"),
        story=record.lines("story"),
        workings=record.lines("workings"),
        notes=record.lines("notes"),
    )
    return Entry(
        id,
        when,
        account,
        record.text("link"),
        Outcome(record.one_of("outcome", tuple(Outcome))),
        record.one_of("source", SOURCES),
        tuple(map(_read_test, record.parts("tests"))),
        record.part("harm").counts(),
        record.text("spell"),
        tuple(_read_change(id, change) for change in record.parts("changes")),
        _read_replay(record.part("replay")) if record.has("replay") else None,
        record.flag("in_scene"),
        record.flag("corrected"),
        record.flag("undone"),
        record.part("event").data,
    )


def _read_test(record: Record) -> Tested:
    target, hits = (record.whole(k) if record.has(k) else None for k in ("target", "successes"))
    return Tested(record.whole("dice"), target, hits, record.text("told"), record.text("faces"))


def _read_change(entry: str, record: Record) -> Change:
    moved = record.part("moved")
    return Change(
        record.text("who"),
        record.one_of("game", GAMES),
        read_line(record.whole("at"), entry, record),
        {name: moved.number(name) for name in moved.data},
        record.text("why"),
        record.text("test"),
    )


def read_boosts(record: Record) -> Boosts:
    boosts = record.part("boosts").counts()
    if max(boosts.values(), default=0) > _MOST_BOOST:
        raise InputError("A record holds more extra dice than any check has.")
    return boosts


def _read_replay(record: Record) -> Replay:
    acts = tuple(Act(*map(act.text, Act._fields)) for act in record.parts("acts"))
    if len(acts) > _MOST_ACTS or any(len(act.text) > LONGEST_ACT for act in acts):
        raise InputError("A log entry holds more dice than any check has.")
    seed = record.whole("seed") if record.has("seed") else None
    return Replay(
        seed, read_boosts(record), acts, record.whole("lent"), max(0, record.whole("exposure"))
    )


def _present(fields: Mapping[str, object]) -> Data:
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _write(entry: Entry) -> Data:
    changes = [
        sparse(
            who=c.who,
            game=c.game,
            at=c.line.at,
            **c.line.data(),
            moved=exact(c.moved),
            why=c.why,
            test=c.test,
        )
        for c in entry.changes
    ]
    replay = entry.replay and sparse(
        # As text, since other JSON readers round so large a number.
        seed="" if entry.replay.seed is None else str(entry.replay.seed),
        boosts=dict(entry.replay.boosts),
        acts=[act._asdict() for act in entry.replay.acts],
        lent=entry.replay.lent,
        exposure=entry.replay.exposure,
    )
    return sparse(
        time=entry.time.isoformat(timespec="seconds"),
        **entry.account._asdict(),
        link=entry.link,
        outcome=entry.outcome.value,
        source=entry.source,
        tests=[_present(test._asdict()) for test in entry.tests],
        harm=dict(entry.harm),
        spell=entry.harm_run,
        changes=changes,
        replay=replay,
        in_scene=entry.in_scene,
        corrected=entry.corrected,
        undone=entry.undone,
        event=entry.event or None,
    )


ENTRY = Kind("log", _read, _write)
