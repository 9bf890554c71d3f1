"""A row's steps. Each is logged, and what it does to the character is applied at once."""

from ..._core.account import Account, situation
from ..._core.attempt import Attempt, begin
from ..._core.check import Result
from ..._core.errors import InputError
from ..._core.links import full_link
from ..._core.scene import BAD_END, CARRIED, GOING, Move, Progress, Step
from ..._core.tests import Draw
from .. import checks
from ..checks import LoggedCheck
from ..entry import Entry, total
from ..reversal import toggle_undone
from . import chase
from .lane import Lane
from .saved import Past
from .tracker import Tracker

MOST_AT_A_TAP = 120


def move_of(lane: Lane, key: str) -> Move:
    found = [move for move in lane.moves if move.key == key and lane.in_play]
    if not found:
        raise InputError("The scene has moved on since that button was drawn.")
    if reason := lane.scene.blocked(found[0]):
        raise InputError(reason)
    return found[0]


def make(tracker: Tracker, lane: Lane, key: str) -> Step:
    """A move with no dice, or with dice that the app rolls."""
    if check := move_of(lane, key).check:
        entered = lane.attempt if lane.attempt and lane.attempt.acts else None
        if lane.half_entered:
            raise InputError(f"{lane.name} has begun with real dice. Enter the rest, or undo them.")
        return roll(tracker, lane, key, entered or begin(check, boosts=lane.row.boosts))
    scene = lane.scene
    step = scene.wait(key)
    story = [step.text, f"{scene.clock(scene.time(step.progress))}."]
    about = situation(scene.check, scene.say)
    told = Account(lane.name, scene.check.title, about, "Scene", story, [], [])
    entry = tracker.campaign.log.new_entry(lane.id, told, tracker.id)
    advance(tracker, lane, key, step, entry._replace(link=full_link(scene.check)))
    return step


def roll(tracker: Tracker, lane: Lane, key: str, attempt: Attempt) -> Step:
    """With real dice that are not yet all known, they wait on the row."""
    move_of(lane, key)
    if attempt.awaited():
        groups = attempt.typed_groups().items()
        entered = tuple((str(test), attempt.acts[n].text) for n, test in groups)
        tracker.saved = tracker.saved.with_row(lane.id, entered=entered)
        return Step(lane.progress, "")
    logged = checks.record(tracker.campaign, lane.who, attempt, scene=tracker.id)
    step = lane.scene.roll(key, logged.result)
    tracker.saved = tracker.saved.with_row(lane.id, entered=(), boosts={})
    advance(tracker, lane, key, step, logged.entry, logged.result)
    return step


def round_of(tracker: Tracker) -> bool:
    """One step for each who is up. Says whether the scene simply goes on as before."""
    lanes = [lane for lane in tracker.lineup.round if not lane.half_entered]
    steps = [make(tracker, lane, lane.moves[0].key) for lane in lanes]
    return bool(steps) and all(s.progress.stage == GOING and not s.harm for s in steps)


def until_something_happens(tracker: Tracker) -> None:
    going, start = len(tracker.lineup.unfinished), tracker.saved.last_number
    while round_of(tracker) and tracker.saved.last_number - start < MOST_AT_A_TAP:
        tracker.settle()
        if len(tracker.lineup.unfinished) < going:
            return


def advance(
    tracker: Tracker, lane: Lane, key: str, step: Step, entry: Entry, result: Result | None = None
) -> None:
    campaign, saved = tracker.campaign, tracker.saved
    # What the scene has of its own is not the character's to change.
    sets = {k: v for k, v in (step.sets or {}).items() if k not in {*saved.inputs, *lane.row.own}}
    if step.harm or sets or entry.damage:
        harm = total([lane.scene.dealt or {}, step.harm or {}])
        entry = entry._replace(spell=lane.row.spell)
        entry = checks.hurting(campaign, entry, {k: int(n) for k, n in harm.items()}, sets)
    campaign.log.save(entry)
    record(tracker, lane, step, Past(lane.id, step.text, move=key, entry=entry.id), result)


def record(tracker: Tracker, lane: Lane, step: Step, past: Past, result: Result | None) -> None:
    """Moves a row and those whom they carry. `past` has any others that the step changed."""
    before, scene = {lane.id: lane.progress, **past.before}, lane.scene
    tracker.set_progress(lane, step.progress)
    for id in tracker.lineup.passengers(lane.id):
        before[id] = tracker.saved.rows[id].progress
        tracker.saved = tracker.saved.with_row(id, progress=_carried(lane, step.progress))
    when = scene.when(scene.time(step.progress) or 1) if scene.timed else ""
    tests = tuple(map(labelled, result.draws)) if result else ()
    tracker.saved = tracker.saved.with_past(past._replace(when=when, before=before, tests=tests))


def rewind(tracker: Tracker, entry: Entry) -> Past:
    """Puts the rows of an entry's step back as they were before it."""
    lineup, saved = tracker.lineup, tracker.saved
    if saved.taken_back or not (number := lineup.open_step(entry.id)):
        raise InputError("That scene has moved on. Go back through it with Undo.")
    step = saved.past[number]
    for id, progress in step.before.items():
        saved = saved.with_row(id, progress=progress, entered=())
    if step.row not in lineup.everyone:
        raise InputError("Someone in that step is gone for good.")
    saved = chase.rewound(saved, lineup.everyone[step.row].scene.time(step.before[step.row]))
    tracker.saved = saved._replace(past={n: p for n, p in saved.past.items() if n != number})
    tracker.look()
    return step


def roll_again(tracker: Tracker, past: Past, logged: LoggedCheck) -> None:
    """A step that has been rewound, with other dice. It meets what it met the first time."""
    setting, check = tracker.lineup.everyone[past.row].setting, logged.attempt.check
    who, damage = setting.who, logged.entry.damage
    rolled = check.inputs() if check.key == setting.skill else {}
    kept = {k: v for k, v in rolled.items() if v is not None}
    lane = Lane(
        setting._replace(
            who=who._replace(now=who.before(damage.line)) if damage else who,
            row=setting.row._replace(own={**setting.row.own, **kept}),
            passengers=setting.passengers * (not rolled),  # The logged load has them in it.
        )
    )
    step = lane.scene.roll(past.move, logged.result)
    advance(tracker, lane, past.move, step, logged.entry, logged.result)


def take_back(tracker: Tracker, entry: Entry) -> None:
    """For a step that is older than Undo remembers."""
    with (
        tracker.campaign.history.taking_back(entry.id, f"{entry.account.who}'s step"),
        tracker.changing(""),
    ):
        rewind(tracker, entry)
        if not entry.undone:
            toggle_undone(tracker.campaign, entry)


def _carried(carrier: Lane, progress: Progress) -> Progress:
    """Where a passenger is. If the carrier only stops, they can go on by themselves."""
    progress = progress._replace(laden=Progress().laden, fatigue=0)
    if progress.stage == BAD_END:
        return carrier.at(progress).scene.again() or progress
    return progress._replace(stage=CARRIED) if progress.stage == GOING else progress


def labelled(draw: Draw) -> str:
    test = draw.test
    against = f", {test.target_name} {test.target}" if test.target else ""
    return f"{test.name}{against}: {draw.summary}"
