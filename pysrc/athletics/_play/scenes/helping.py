"""What one character can do for another in a scene."""

from itertools import takewhile
from typing import NamedTuple

from ..._core.attempt import Attempt
from ..._core.check import Check
from ..._core.rulings import RULING
from ..._core.scene import BAD_END, CARRIED, CARRY, GOING, ROPE, Help, Progress
from ..._core.words import listed
from .. import checks
from ..checks import LoggedCheck
from . import steps
from .lane import Lane
from .lineup import Lineup
from .saved import Past
from .tracker import Tracker, waiting


class Offer(NamedTuple):
    help: Help
    team: tuple[Lane, ...]
    other: Lane

    @property
    def label(self) -> str:
        return self.help.label.format(helper=self.team[0].name, other=self.other.name)

    @property
    def key(self) -> str:
        return f"{self.help.key} {self.team[0].id} {self.other.id} {self.other.moment}"

    def carrying(self) -> Lane:
        """The carrier, as they would then stand."""
        (helper,), other = self.team, self.other
        covered = min(helper.progress.covered, _place(other).covered)
        setting = helper.at(waiting(helper, other.time)._replace(covered=covered)).setting
        return Lane(setting._replace(passengers=setting.passengers + other.scene.weight))

    def test(self) -> tuple[Lane, Check] | None:
        """Who makes the check, and the check, if it takes one."""
        if self.help.key in (CARRY, ROPE):
            return None
        n, check = self.other.scene.helping(self.help.key, [lane.scene for lane in self.team])
        return self.team[n], check


def offers(lineup: Lineup, lane: Lane, only: str = "") -> list[Offer]:
    """The help that a row can give or get."""
    if lineup.saved.closed:
        return []
    here = [
        n for n in lineup.lanes if not (n.out or n.paused or n.carried or n.row.chase.caught_by)
    ]
    found: list[Offer] = []
    for help in (h for h in lineup.saved.kind.helps if lane in here and only in ("", h.key)):
        helpers = [*here, *_outsiders(lineup)] if help.from_outside else here
        own = []
        for other in here:
            near = helpers if help.together or other is lane else [lane]
            able = [n for n in near if _can(lineup, help, n, other)]
            teams = [tuple(able)] if help.together and able else [(n,) for n in able]
            own += [Offer(help, team, other) for team in teams if lane is other or lane in team]
        found += own[:1] if help.key == ROPE else own  # One rope serves everyone.
    return found


def give(tracker: Tracker, offer: Offer) -> None:
    """Help that takes no test."""
    (helper,), other = offer.team, offer.other
    if offer.help.key == ROPE:
        tracker.saved = tracker.saved._replace(roped=True)
        for lane in tracker.lineup.lanes:
            if lane is not helper:
                own = {**lane.row.own, **lane.scene.roped()}
                tracker.saved = tracker.saved.with_row(lane.id, own=own)
        tracker.note(f"{offer.label} ({RULING.lower()})", helper.id)
        return
    tracker.note(offer.label, other.id, helper.id)
    together = offer.carrying().progress
    tracker.set_progress(helper, together)
    carried = together._replace(stage=CARRIED, laden=Progress().laden, fatigue=0)
    tracker.saved = tracker.saved.with_row(other.id, progress=carried, carrier=helper.id)


def put_down(tracker: Tracker, lane: Lane) -> None:
    carrier = [id for id in [lane.row.carrier] if id in tracker.saved.rows]
    tracker.note(f"{lane.name} is put down", lane.id, *carrier)
    tracker.set_progress(lane, lane.progress._replace(stage=GOING))


def roll(tracker: Tracker, offer: Offer, roller: Lane, attempt: Attempt) -> None:
    logged = checks.record(tracker.campaign, roller.who, attempt, scene=tracker.id)
    team = tuple(lane.id for lane in offer.team)
    outcome(tracker, Past(offer.other.id, "", move=offer.help.key, helpers=team), logged)


def outcome(tracker: Tracker, past: Past, logged: LoggedCheck) -> None:
    """Of help that was just rolled, or that has been rewound and has other dice."""
    lineup, entry = tracker.lineup, logged.entry
    help = next(help for help in lineup.saved.kind.helps if help.key == past.move)
    other = lineup.everyone[past.row]
    busy = [lineup.everyone[id] for id in past.helpers if help.takes and id in lineup.everyone]
    end = max(lane.time for lane in (other, *busy)) + help.takes
    for lane in busy:
        tracker.set_progress(lane, waiting(lane, end))
    names = listed(map(lineup.name, past.helpers))
    step = other.at(waiting(other, end)).scene.helped(help.key, logged.result, names, other.name)
    told = entry.account._replace(story=[step.text, *entry.account.story[1:]])
    tracker.campaign.log.save(entry._replace(account=told))
    before = {lane.id: lane.progress for lane in busy}
    past = past._replace(text=step.text, entry=entry.id, before=before)
    steps.record(tracker, other, step, past, logged.result)


def _place(lane: Lane) -> Progress:
    return (lane.progress.stage == BAD_END and lane.scene.again()) or lane.progress


def _can(lineup: Lineup, help: Help, helper: Lane, other: Lane) -> bool:
    if helper.id == other.id or helper.row.chase.pursuer != other.row.chase.pursuer:
        return False
    if (help.key == ROPE and lineup.saved.roped) or (
        help.key == CARRY and lineup.passengers(other.id)
    ):
        return False
    return helper.scene.can_help(help.key, other.scene) and not _has_tried(
        lineup, help, helper, other
    )


def _has_tried(lineup: Lineup, help: Help, helper: Lane, other: Lane) -> bool:
    """Help that costs no time can be tried only once between their own steps."""
    theirs = (s for _, s in sorted(lineup.saved.past.items(), reverse=True) if s.row == other.id)
    tries = takewhile(lambda step: step.move == help.key, theirs)
    return not help.takes and any(helper.id in step.helpers for step in tries)


def _outsiders(lineup: Lineup) -> list[Lane]:
    inside = {lane.id for lane in lineup.lanes}
    members = lineup.campaign.party.members(lineup.saved.game)
    return [lineup.visitor(who) for who in members if who.id not in inside]
