"""The help that one character can give another in a scene."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from ..._core.attempt import Attempt
from ..._core.check import Check
from ..._core.helping import CARRY, ROPE, WithCarrying, WithTestedHelp
from ..._core.rulings import RULING
from ..._core.scene import BAD_END, GOING, Help, Progress, Scene
from ..._core.words import listed
from ..history import checks
from ..history.checks import LoggedCheck
from ..history.entry import Entry
from .codec import scene_kind
from .editor import SceneEditor
from .live import LiveScene
from .moment import Activity, Event, RowChange, SavedRow, Told
from .moves import labelled
from .row import LiveRow


class Offer(NamedTuple):
    help: Help
    team: tuple[LiveRow, ...]
    other: LiveRow

    @property
    def label(self) -> str:
        return self.help.label.format(helper=self.team[0].name, other=self.other.name)

    @property
    def key(self) -> str:
        return f"{self.help.key} {self.team[0].id} {self.other.id} {self.other.version}"

    def carrying(self) -> LiveRow:
        return _carrying(self.team[0], self.other)

    def test(self) -> tuple[LiveRow, Check] | None:
        """Returns the row that rolls and its check, or None if the help needs no test."""
        if self.help.key in (CARRY, ROPE) or not isinstance(self.other.rules, WithTestedHelp):
            return None
        n, check = self.other.rules.helping(self.help.key, [row.rules for row in self.team])
        return self.team[n], check


def offers(live: LiveScene, row: LiveRow, only: str = "") -> Iterator[Offer]:
    """Yields the help that a row can give or get."""
    if live.saved.closed or not _is_at_hand(row):
        return
    for help in (h for h in _helps(live, row) if only in ("", h.key)):
        # One rope serves everyone.
        yield from islice(_offers_of(live, row, help), 1 if help.key == ROPE else None)


def _offers_of(live: LiveScene, row: LiveRow, help: Help) -> Iterator[Offer]:
    anyone = help.key == CARRY and live.in_combat

    def here() -> Iterator[LiveRow]:
        at_hand = filter(_is_at_hand, live.rows)
        return (each for each in at_hand if anyone or each.shares_with(row))

    for other in here():
        if other is not row and not _can(live, help, row, other):
            continue
        near: Iterable[LiveRow] = [row]
        if help.together or other is row:
            near = chain(here(), _outsiders(live, row) if help.from_outside else ())
        able = tuple(helper for helper in near if _can(live, help, helper, other))
        teams = [able] if help.together and able else [(helper,) for helper in able]
        yield from (Offer(help, team, other) for team in teams)


def _helps(live: LiveScene, row: LiveRow) -> list[Help]:
    """Returns the kinds of help in a row's activity, plus in combat those that need no activity."""
    anywhere = scene_kind(live.no_activity().skill).helps if live.in_combat else ()
    return list(dict.fromkeys((*row.kind.helps, *anywhere)))


def give(editor: SceneEditor, offer: Offer) -> None:
    """Gives help that takes no test."""
    (helper,) = offer.team
    if offer.help.key == CARRY:
        pick_up(editor, helper, offer.other)
        return
    told = Told(offer.label, more=f" ({RULING.lower()})")
    change: RowChange = {"has_rope": True, "rope_on": helper.saved.activity, "told": told}
    editor.log(
        Event(helper.id, offer.label, {helper.id: change}, notable=True, helpers=(helper.id,))
    )


def pick_up(editor: SceneEditor, carrier: LiveRow, other: LiveRow) -> None:
    together = _carrying(carrier, other).progress
    place = _place(other) if other.shares_with(carrier) else other.fresh_progress
    beside = place._replace(stage=GOING, covered=together.covered, time=together.time, pending=None)
    changes: dict[str, RowChange] = {
        carrier.id: {"progress": together},
        other.id: {"progress": beside.unladen(), "carrier": carrier.id},
    }
    if editor.live.in_combat:
        changes[other.id] |= as_a_passenger(
            editor.live, other, carrier.saved.activity, carrier.kind
        )
    text = f"{carrier.name} carries {other.name}"
    editor.log(Event(carrier.id, text, changes, notable=True, helpers=(carrier.id,)))


def as_a_passenger(
    live: LiveScene, row: LiveRow, activity: Activity | None, kind: type[Scene[Any]]
) -> RowChange:
    """Returns the change that gives a passenger the carrier's activity, if it takes riders."""
    rides = issubclass(kind, WithCarrying) and kind.passengers_ride
    activity = activity if rides else live.own_activity(live.no_activity())
    return {"activity": activity, "was_past": bool(activity) and row.is_past}


def put_down(editor: SceneEditor, row: LiveRow) -> None:
    text = f"{editor.live.name(row.carrier)} puts {row.name} down"
    editor.note(row, text, notable=True, carrier="")


def roll(editor: SceneEditor, offer: Offer, roller: LiveRow, attempt: Attempt) -> None:
    logged = checks.new_check(
        editor.campaign, roller.who, attempt, name=roller.name, scene=editor.id
    )
    team = tuple(row.id for row in offer.team)
    editor.log(*outcome(editor.live, offer.other, offer.help.key, team, logged))


def outcome(
    live: LiveScene, other: LiveRow, key: str, team: tuple[str, ...], logged: LoggedCheck
) -> tuple[Event, Entry]:
    """Returns the event and the entry for help that was rolled."""
    assert isinstance(other.rules, WithTestedHelp)
    takes = other.rules.help_takes(key)
    at_once = 0 if live.in_combat else takes  # In combat its time runs on the clock.
    busy = [live.everyone[id] for id in team if at_once and id in live.everyone]
    end = max(live.time, *(row.time for row in (other, *busy))) + at_once
    rules = other.at(other.progress.waiting_until(end)).rules
    assert isinstance(rules, WithTestedHelp)
    made = rules.helped(key, logged.result, listed(map(live.name, team)), other.name)
    if live.in_combat and takes and not logged.result.missed:
        made = rules.at(_place(other), rules.check).delayed(made, takes)
    tests = tuple(map(labelled, logged.result.draws))
    changes: dict[str, RowChange] = {
        row.id: {"progress": row.progress.waiting_until(end)} for row in busy
    }
    changes[other.id] = {"progress": made.progress, "told": Told(made.text, tests)}
    if logged.result.missed and not takes:  # Help that is free can be tried only once.
        changes[other.id]["tried_by"] = (*other.saved.tried_by, *team)
    account = logged.entry.account
    entry = logged.entry._replace(account=account._replace(story=[made.text, *account.story[1:]]))
    return Event(other.id, made.text, changes, key, True, tests=tests, helpers=team), entry


def _carrying(carrier: LiveRow, other: LiveRow) -> LiveRow:
    """Returns the carrier's row with the passenger's weight, at the rearmost of their places."""
    places = (carrier.progress, _place(other) if other.shares_with(carrier) else carrier.progress)
    covered = min(place.covered for place in places)
    inputs = carrier.at(carrier.progress.waiting_until(other.time)._replace(covered=covered)).inputs
    return LiveRow(inputs._replace(passengers=inputs.passengers + other.weight))


def _place(row: LiveRow) -> Progress:
    return (row.progress.stage == BAD_END and row.rules.again()) or row.progress


def _is_at_hand(row: LiveRow) -> bool:
    return not (row.out or row.paused or row.carried or row.saved.caught_by or row.saved.sits_out)


def _can(live: LiveScene, help: Help, helper: LiveRow, other: LiveRow) -> bool:
    side = helper.saved.pursuer
    if helper.id in (other.id, *other.saved.tried_by) or side != other.saved.pursuer:
        return False
    if help.key == ROPE and (side, helper.saved.activity) in live.ropes:
        return False
    if help.key == CARRY and (live.passengers(other.id) or helper.carrier):
        return False
    if help.key == CARRY and (helper.ended or not helper.shares_with(other)):
        both_stand = not (helper.is_falling or other.is_falling or helper.shares_with(other))
        return both_stand and helper.can_bear(other.weight)
    return helper.can_help(help.key, other)


def _outsiders(live: LiveScene, row: LiveRow) -> list[LiveRow]:
    """Returns visitor rows for the free characters at the table who are not at a row's obstacle."""
    inside = {each.id for each in live.rows if each.shares_with(row) and not each.saved.sits_out}
    scenes, present = live.campaign.scenes, live.campaign.present(live.saved.game)
    free = (who for who in present if scenes.of(who.id) == live.id or not scenes.holding(who.id))
    there = SavedRow(activity=row.saved.activity)
    return [live.visitor(who, there) for who in free if who.id not in inside]
