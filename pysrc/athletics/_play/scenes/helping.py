"""What one character can do for another in a scene."""

from typing import NamedTuple

from ..._core.attempt import Attempt
from ..._core.check import Check
from ..._core.helping import CARRY, ROPE, WithTestedHelp
from ..._core.rulings import RULING
from ..._core.scene import BAD_END, GOING, Help, Progress
from ..._core.words import listed
from ..history import checks
from ..history.checks import LoggedCheck
from ..history.entry import Entry
from .editor import SceneEditor
from .live import LiveScene
from .moment import Event, RowChange, Told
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
        """Who makes the check, and the check, if it takes one."""
        if self.help.key in (CARRY, ROPE) or not isinstance(self.other.rules, WithTestedHelp):
            return None
        n, check = self.other.rules.helping(self.help.key, [row.rules for row in self.team])
        return self.team[n], check


def offers(live: LiveScene, row: LiveRow, only: str = "") -> list[Offer]:
    """The help that a row can give or get."""
    if live.saved.closed:
        return []
    here = [other for other in live.rows if _is_at_hand(other)]
    found: list[Offer] = []
    for help in (h for h in live.kind.helps if row in here and only in ("", h.key)):
        helpers = [*here, *_outsiders(live)] if help.from_outside else here
        own = []
        for other in here:
            near = helpers if help.together or other is row else [row]
            able = [helper for helper in near if _can(live, help, helper, other)]
            teams = [tuple(able)] if help.together and able else [(helper,) for helper in able]
            own += [Offer(help, team, other) for team in teams if row is other or row in team]
        found += own[:1] if help.key == ROPE else own  # One rope serves everyone.
    return found


def give(editor: SceneEditor, offer: Offer) -> None:
    """Gives help that takes no test."""
    (helper,) = offer.team
    if offer.help.key == CARRY:
        pick_up(editor, helper, offer.other)
        return
    change: RowChange = {"has_rope": True, "told": Told(f"{offer.label} ({RULING.lower()})")}
    editor.log(
        Event(helper.id, offer.label, {helper.id: change}, notable=True, helpers=(helper.id,))
    )


def pick_up(editor: SceneEditor, carrier: LiveRow, other: LiveRow) -> None:
    together = _carrying(carrier, other).progress
    beside = _place(other)._replace(stage=GOING, covered=together.covered, time=together.time)
    changes: dict[str, RowChange] = {
        carrier.id: {"progress": together},
        other.id: {"progress": beside.unladen(), "carrier": carrier.id},
    }
    text = f"{carrier.name} carries {other.name}"
    editor.log(Event(carrier.id, text, changes, notable=True, helpers=(carrier.id,)))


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
    """Works out what comes of help that was rolled for."""
    assert isinstance(other.rules, WithTestedHelp)
    takes = other.rules.help_takes(key)
    busy = [live.everyone[id] for id in team if takes and id in live.everyone]
    end = max(live.time, *(row.time for row in (other, *busy))) + takes
    rules = other.at(other.progress.waiting_until(end)).rules
    assert isinstance(rules, WithTestedHelp)
    made = rules.helped(key, logged.result, listed(map(live.name, team)), other.name)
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
    """A carrier as they would stand, having gone back for someone if need be."""
    covered = min(carrier.progress.covered, _place(other).covered)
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
    if help.key == ROPE and any(
        r.has_rope and r.pursuer == side for r in live.moment.rows.values()
    ):
        return False
    if help.key == CARRY and (live.passengers(other.id) or helper.ended):
        return False
    return helper.can_help(help.key, other)


def _outsiders(live: LiveScene) -> list[LiveRow]:
    """Those at the table who are not in the scene, or are sitting it out."""
    inside = {row.id for row in live.rows if not row.saved.sits_out}
    scenes, present = live.campaign.scenes, live.campaign.present(live.saved.game)
    free = (who for who in present if scenes.of(who.id) == live.id or not scenes.holding(who.id))
    return [live.visitor(who) for who in free if who.id not in inside]
