"""What one character can do for another in a scene."""

from itertools import takewhile
from typing import NamedTuple

from ..._core.attempt import Attempt
from ..._core.check import Check
from ..._core.helping import CARRY, ROPE, WithTestedHelp
from ..._core.rulings import RULING
from ..._core.scene import BAD_END, CARRIED, GOING, Help, Progress
from ..._core.words import listed
from ..history import checks
from ..history.checks import LoggedCheck
from . import steps
from .editor import SceneEditor, waiting
from .live import LiveScene
from .row import LiveRow
from .saved import PastMove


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
        """The carrier, as they would then stand."""
        (helper,), other = self.team, self.other
        covered = min(helper.progress.covered, _place(other).covered)
        inputs = helper.at(waiting(helper, other.time)._replace(covered=covered)).inputs
        return LiveRow(inputs._replace(passengers=inputs.passengers + other.weight))

    def test(self) -> tuple[LiveRow, Check] | None:
        """Who makes the check, and the check, if it takes one."""
        if self.help.key in (CARRY, ROPE) or not isinstance(self.other.rules, WithTestedHelp):
            return None
        n, check = self.other.rules.helping(self.help.key, [row.rules for row in self.team])
        return self.team[n], check


def offers(live: LiveScene, row: LiveRow, only: str = "") -> list[Offer]:
    """The help that a row can give or get."""
    if live.saved.closed:
        return []
    here = [n for n in live.rows if not (n.out or n.paused or n.carried or n.saved.chase.caught_by)]
    found: list[Offer] = []
    for help in (h for h in live.saved.kind.helps if row in here and only in ("", h.key)):
        helpers = [*here, *_outsiders(live)] if help.from_outside else here
        own = []
        for other in here:
            near = helpers if help.together or other is row else [row]
            able = [n for n in near if _can(live, help, n, other)]
            teams = [tuple(able)] if help.together and able else [(n,) for n in able]
            own += [Offer(help, team, other) for team in teams if row is other or row in team]
        found += own[:1] if help.key == ROPE else own  # One rope serves everyone.
    return found


def give(editor: SceneEditor, offer: Offer) -> None:
    """Gives help that takes no test."""
    (helper,), other = offer.team, offer.other
    if offer.help.key == ROPE:
        editor.saved = editor.saved._replace(roped=True)
        for row in editor.live.rows:
            if row is not helper:
                own = {**row.saved.own, **row.roped()}
                editor.saved = editor.saved.with_row(row.id, own=own)
        editor.note(f"{offer.label} ({RULING.lower()})", helper.id)
        return
    editor.note(offer.label, other.id, helper.id)
    together = offer.carrying().progress
    editor.set_progress(helper, together)
    carried = together._replace(stage=CARRIED, laden=Progress().laden, fatigue=0)
    editor.saved = editor.saved.with_row(other.id, progress=carried, carrier=helper.id)


def put_down(editor: SceneEditor, row: LiveRow) -> None:
    carrier = [id for id in [row.saved.carrier] if id in editor.saved.rows]
    editor.note(f"{row.name} is put down", row.id, *carrier)
    editor.set_progress(row, row.progress._replace(stage=GOING))


def roll(editor: SceneEditor, offer: Offer, roller: LiveRow, attempt: Attempt) -> None:
    logged = checks.record(editor.campaign, roller.who, attempt, scene=editor.id)
    team = tuple(row.id for row in offer.team)
    outcome(editor, PastMove(offer.other.id, "", move=offer.help.key, helpers=team), logged)


def outcome(editor: SceneEditor, past: PastMove, logged: LoggedCheck) -> None:
    """Applies help that was just rolled, or that has been rewound and has other dice."""
    live, entry = editor.live, logged.entry
    help = next(help for help in live.saved.kind.helps if help.key == past.move)
    other = live.everyone[past.row]
    busy = [live.everyone[id] for id in past.helpers if help.takes and id in live.everyone]
    end = max(row.time for row in (other, *busy)) + help.takes
    for row in busy:
        editor.set_progress(row, waiting(row, end))
    names = listed(map(live.name, past.helpers))
    rules = other.at(waiting(other, end)).rules
    assert isinstance(rules, WithTestedHelp)
    step = rules.helped(help.key, logged.result, names, other.name)
    told = entry.account._replace(story=[step.text, *entry.account.story[1:]])
    editor.campaign.log.save(entry._replace(account=told))
    before = {row.id: row.progress for row in busy}
    past = past._replace(text=step.text, entry=entry.id, before=before)
    steps.record(editor, other, step, past, logged.result)


def _place(row: LiveRow) -> Progress:
    return (row.progress.stage == BAD_END and row.rules.again()) or row.progress


def _can(live: LiveScene, help: Help, helper: LiveRow, other: LiveRow) -> bool:
    if helper.id == other.id or helper.saved.chase.pursuer != other.saved.chase.pursuer:
        return False
    if (help.key == ROPE and live.saved.roped) or (help.key == CARRY and live.passengers(other.id)):
        return False
    return helper.can_help(help.key, other) and not _has_tried(live, help, helper, other)


def _has_tried(live: LiveScene, help: Help, helper: LiveRow, other: LiveRow) -> bool:
    """Whether help that costs no time has been tried since the other's last step."""
    theirs = (s for _, s in sorted(live.saved.past.items(), reverse=True) if s.row == other.id)
    tries = takewhile(lambda step: step.move == help.key, theirs)
    return not help.takes and any(helper.id in step.helpers for step in tries)


def _outsiders(live: LiveScene) -> list[LiveRow]:
    inside = {row.id for row in live.rows}
    members = live.campaign.party.members(live.saved.game)
    return [live.visitor(who) for who in members if who.id not in inside]
