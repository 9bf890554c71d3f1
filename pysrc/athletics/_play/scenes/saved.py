"""A saved scene: its opening moment, and a cache of its current one."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..._core.attempt import Boosts
from ..._core.scene import Scene
from ..._games import any_skill
from ..history.entry import LONGEST_ACT, read_boosts
from ..storage.records import Data, Kind, Record, sparse
from .codec import read_moment, read_story, scene_kind, write_moment, write_story
from .moment import Moment, SavedRow, StoryLine

MOST_ROWS = 60


class NextRoll(NamedTuple):
    """The boosts and real dice that are ready for a row's next roll. They are not yet an event."""

    boosts: Boosts = {}  # noqa: RUF012
    entered: tuple[tuple[str, str], ...] = ()  # Of the move's tests so far, each and its real dice.


class SavedScene(NamedTuple):
    skill: str
    opening: Moment
    now: Moment  # A cache, which `unfolding.after` fills.
    ended: bool = False  # Also a cache, for those who need no more than this.
    next_rolls: Mapping[str, NextRoll] = {}  # By row.
    earlier: tuple[StoryLine, ...] = ()  # Its story from before events were logged.
    abandoned: bool = False
    left: bool = False  # Whether the party has gone on from it in a route. It is then final.
    revisit: bool = False  # Whether they had been at its obstacle before.
    taken_back: tuple[str, ...] = ()  # If it was undone, the entries that were marked so.
    route: str = ""  # If it is an obstacle of one.
    route_name: str = ""  # For when that route is gone.
    opened: int = 0  # When it last came back from the archive.

    @property
    def rows(self) -> Mapping[str, SavedRow]:
        return self.now.rows

    @property
    def closed(self) -> bool:
        return self.abandoned or self.left or bool(self.taken_back)

    @property
    def over(self) -> bool:
        return self.ended or self.closed

    @property
    def title(self) -> str:
        return any_skill(self.skill).title

    @property
    def name(self) -> str:
        return self.now.setup.title or self.title

    @property
    def game(self) -> str:
        return self.skill.partition("/")[0]

    @property
    def kind(self) -> type[Scene[Any]]:
        return scene_kind(self.skill)

    @property
    def is_untouched(self) -> bool:
        return not (self.now.last or self.earlier)


def _read(id: str, record: Record) -> SavedScene:
    skill = any_skill(record.text("skill")).key
    opening = read_moment(skill, record.part("opening"))
    next_rolls = record.part("next_rolls").named_parts()
    return SavedScene(
        skill=skill,
        opening=opening,
        now=read_moment(skill, record.part("now")) if record.has("now") else opening,
        ended=record.flag("ended"),
        next_rolls={id: _read_next_roll(part) for id, part in next_rolls.items()},
        earlier=read_story(record.part("earlier")),
        abandoned=record.flag("abandoned"),
        left=record.flag("left"),
        revisit=record.flag("revisit"),
        taken_back=tuple(record.lines("taken_back")),
        route=record.text("route"),
        route_name=record.text("route_name"),
        opened=record.whole("opened"),
    )


def _read_next_roll(record: Record) -> NextRoll:
    entered = ((e.text("test"), e.text("dice")[:LONGEST_ACT]) for e in record.parts("entered"))
    return NextRoll(read_boosts(record), tuple(entered))


def _write_next_roll(roll: NextRoll) -> Data:
    entered = [{"test": test, "dice": dice} for test, dice in roll.entered]
    return sparse(boosts=dict(roll.boosts), entered=entered)


def _write(saved: SavedScene) -> Data:
    return sparse(
        skill=saved.skill,
        opening=write_moment(saved.skill, saved.opening),
        now=saved.now.last and write_moment(saved.skill, saved.now),
        ended=saved.ended,
        next_rolls={id: _write_next_roll(roll) for id, roll in saved.next_rolls.items()},
        earlier=write_story(saved.earlier),
        abandoned=saved.abandoned,
        left=saved.left,
        revisit=saved.revisit,
        taken_back=list(saved.taken_back),
        route=saved.route,
        route_name=saved.route_name,
        opened=saved.opened,
    )


class Outline(NamedTuple):
    """The fields of a scene that archiving needs. They are far quicker to read than the scene."""

    people: list[str]
    over: bool
    opened: int
    entries: list[str]  # Of its earlier story, whose ids may not name the scene.


def read_outline(record: Record) -> Outline:
    over = record.flag("ended") or record.flag("abandoned") or bool(record.lines("taken_back"))
    rows = record.part("now" if record.has("now") else "opening").part("rows")
    entries = [line.text("entry") for line in record.part("earlier").named_parts().values()]
    return Outline(list(rows.data), over, record.whole("opened"), entries)


class Playing(NamedTuple):
    """The scene that each character is active in, and each game's latest scene."""

    characters: dict[str, str]  # By id, the scene that each is active in.
    latest: dict[str, str]  # By game.


def _read_playing(id: str, record: Record) -> Playing:
    characters, latest = record.part("characters").texts(), record.part("latest").texts()
    return Playing(characters, latest)


# It binds Undo since its entries make no sense without it.
SCENE = Kind("scene", _read, _write, binds_undo=True, cache_fields=("now", "ended"))
PLAYING = Kind("playing", _read_playing, lambda playing: sparse(**playing._asdict()))
