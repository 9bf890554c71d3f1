"""A row's steps. Each is logged, and what it does to the character is applied at once."""

from ..._core.account import Account, situation
from ..._core.attempt import Attempt, begin
from ..._core.check import Result
from ..._core.draws import Draw
from ..._core.errors import InputError
from ..._core.links import full_link
from ..._core.scene import BAD_END, CARRIED, GOING, Move, MoveResult, Progress
from ..history import checks
from ..history.checks import LoggedCheck
from ..history.entry import Entry, total
from ..history.reversal import toggle_undone
from . import chase
from .editor import SceneEditor
from .row import WEIGHTLESS, LiveRow
from .saved import PastMove

MOST_AT_A_TAP = 120


def move_of(row: LiveRow, key: str) -> Move:
    found = [move for move in row.moves if move.key == key and row.in_play]
    if not found:
        raise InputError("The scene has moved on since that button was drawn.")
    if reason := row.rules.blocked(found[0]):
        raise InputError(reason)
    return found[0]


def make(editor: SceneEditor, row: LiveRow, key: str) -> MoveResult:
    """A move with no dice, or with dice that the app rolls."""
    if check := move_of(row, key).check:
        entered = row.attempt if row.attempt and row.attempt.acts else None
        if row.half_entered:
            raise InputError(f"{row.name} has begun with real dice. Enter the rest, or undo them.")
        return roll(editor, row, key, entered or begin(check, boosts=row.saved.boosts))
    rules = row.rules
    step = rules.wait(key)
    story = [step.text, f"{rules.clock(rules.time(step.progress))}."]
    about = situation(rules.check, rules.display)
    told = Account(row.name, rules.check.title, about, "Scene", story, [], [])
    entry = editor.campaign.log.new_entry(row.id, told, editor.id)
    advance(editor, row, key, step, entry._replace(link=full_link(rules.check)))
    return step


def roll(editor: SceneEditor, row: LiveRow, key: str, attempt: Attempt) -> MoveResult:
    """Makes a move with these dice. Real dice that are not yet all known wait on the row."""
    move_of(row, key)
    if attempt.awaited():
        groups = attempt.typed_groups().items()
        entered = tuple((str(test), attempt.acts[n].text) for n, test in groups)
        editor.saved = editor.saved.with_row(row.id, entered=entered)
        return MoveResult(row.progress, "")
    logged = checks.record(editor.campaign, row.who, attempt, scene=editor.id)
    step = row.rules.roll(key, logged.result)
    editor.saved = editor.saved.with_row(row.id, entered=(), boosts={})
    advance(editor, row, key, step, logged.entry, logged.result)
    return step


def round_of(editor: SceneEditor) -> bool:
    """One step for each who is up. Says whether the scene simply goes on as before."""
    rows = [row for row in editor.live.round if not row.half_entered]
    steps = [make(editor, row, row.moves[0].key) for row in rows]
    return bool(steps) and all(s.progress.stage == GOING and not s.harm for s in steps)


def until_something_happens(editor: SceneEditor) -> None:
    going, start = len(editor.live.unfinished), editor.saved.last_number
    while round_of(editor) and editor.saved.last_number - start < MOST_AT_A_TAP:
        editor.update_clock()
        if len(editor.live.unfinished) < going:
            return


def advance(
    editor: SceneEditor,
    row: LiveRow,
    key: str,
    step: MoveResult,
    entry: Entry,
    result: Result | None = None,
) -> None:
    campaign, saved = editor.campaign, editor.saved
    # What the scene has of its own is not the character's to change.
    sets = {k: v for k, v in (step.sets or {}).items() if k not in {*saved.inputs, *row.saved.own}}
    if step.harm or sets or entry.damage:
        harm = total([row.rules.dealt or {}, step.harm or {}])
        entry = entry._replace(harm_run=row.saved.harm_run)
        entry = checks.hurting(campaign, entry, {k: int(n) for k, n in harm.items()}, sets)
    campaign.log.save(entry)
    record(editor, row, step, PastMove(row.id, step.text, move=key, entry=entry.id), result)


def record(
    editor: SceneEditor, row: LiveRow, step: MoveResult, past: PastMove, result: Result | None
) -> None:
    """Moves a row and those whom they carry. `past` has any others that the step changed."""
    before, rules = {row.id: row.progress, **past.before}, row.rules
    editor.set_progress(row, step.progress)
    for id in editor.live.passengers(row.id):
        before[id] = editor.saved.rows[id].progress
        editor.saved = editor.saved.with_row(id, progress=_carried(row, step.progress))
    when = rules.when(rules.time(step.progress) or 1) if rules.timed else ""
    tests = tuple(map(labelled, result.draws)) if result else ()
    editor.saved = editor.saved.with_past(past._replace(when=when, before=before, tests=tests))


def rewind(editor: SceneEditor, entry: Entry) -> PastMove:
    """Puts the rows of an entry's step back as they were before it."""
    live, saved = editor.live, editor.saved
    if saved.taken_back or not (number := live.open_step(entry.id)):
        raise InputError("That scene has moved on. Go back through it with Undo.")
    step = saved.past[number]
    for id, progress in step.before.items():
        saved = saved.with_row(id, progress=progress, entered=())
    if step.row not in live.everyone:
        raise InputError("Someone in that step is gone for good.")
    saved = chase.rewound(saved, live.everyone[step.row].rules.time(step.before[step.row]))
    editor.saved = saved._replace(past={n: p for n, p in saved.past.items() if n != number})
    editor.look()
    return step


def roll_again(editor: SceneEditor, past: PastMove, logged: LoggedCheck) -> None:
    """A step that has been rewound, with other dice. It meets what it met the first time."""
    inputs, check = editor.live.everyone[past.row].inputs, logged.attempt.check
    who, damage = inputs.who, logged.entry.damage
    rolled = check.inputs() if check.key == inputs.skill else {}
    kept = {k: v for k, v in rolled.items() if v is not None}
    row = LiveRow(
        inputs._replace(
            who=who._replace(now=who.before(damage.line)) if damage else who,
            saved=inputs.saved._replace(own={**inputs.saved.own, **kept}),
            passengers=WEIGHTLESS if rolled else inputs.passengers,  # The logged load has them.
        )
    )
    step = row.rules.roll(past.move, logged.result)
    advance(editor, row, past.move, step, logged.entry, logged.result)


def take_back(editor: SceneEditor, entry: Entry) -> None:
    """Takes back a step that is older than Undo remembers."""
    with (
        editor.campaign.history.taking_back(entry.id, f"{entry.account.who}'s step"),
        editor.changing(""),
    ):
        rewind(editor, entry)
        if not entry.undone:
            toggle_undone(editor.campaign, entry)


def _carried(carrier: LiveRow, progress: Progress) -> Progress:
    """Where a passenger is. If the carrier only stops, they can go on by themselves."""
    progress = progress._replace(laden=Progress().laden, fatigue=0)
    if progress.stage == BAD_END:
        return carrier.at(progress).rules.again() or progress
    return progress._replace(stage=CARRIED) if progress.stage == GOING else progress


def labelled(draw: Draw) -> str:
    test = draw.test
    against = f", {test.target_name} {test.target}" if test.target else ""
    return f"{test.name}{against}: {draw.summary}"
