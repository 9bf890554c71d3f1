"""Makes a row's moves. Each is logged, and its harm is applied to the character at once."""

from fractions import Fraction

from ..._core.attempt import Attempt, begin
from ..._core.check import Result
from ..._core.draws import Draw
from ..._core.errors import InputError
from ..._core.links import full_link
from ..._core.scene import BAD_END, GOING, GOOD_END, Move, MoveResult
from ..history import checks
from ..history.entry import Entry
from . import summary
from .editor import SceneEditor
from .live import LiveScene
from .moment import Event, RowChange
from .row import LiveRow
from .saved import NextRoll

MOST_AT_A_TAP = 120


def move_of(row: LiveRow, key: str) -> Move:
    found = [move for move in row.moves if move.key == key and not (row.out or row.paused)]
    if not found:
        raise InputError("The scene has moved on since that button was drawn.")
    if reason := row.rules.blocked(found[0]):
        raise InputError(reason)
    return found[0]


def make(editor: SceneEditor, row: LiveRow, key: str) -> MoveResult:
    """Makes a move with no dice, or with dice that the app rolls."""
    if check := move_of(row, key).check:
        if row.half_entered:
            raise InputError(f"{row.name} has begun with real dice. Enter the rest, or undo them.")
        entered = row.attempt if row.attempt and row.attempt.acts else None
        return roll(editor, row, key, entered or begin(check, boosts=row.inputs.next_roll.boosts))
    made = row.rules.wait(key)
    event = event_for(editor.live, row, key, made)
    entry = editor.new_entry(row.id, event.text)
    entry = entry._replace(link=full_link(row.rules.check))
    editor.log(event, with_its_harm(editor, row, made, entry))
    return made


def roll(editor: SceneEditor, row: LiveRow, key: str, attempt: Attempt) -> MoveResult:
    """Makes a move with an attempt's dice. An incomplete attempt is saved on the row instead."""
    move_of(row, key)
    if attempt.awaited():
        groups = attempt.typed_groups().items()
        entered = tuple((str(test), attempt.acts[n].text) for n, test in groups)
        editor.set_next_roll(row.id, row.inputs.next_roll._replace(entered=entered))
        return MoveResult(row.progress, "")
    logged = checks.new_check(editor.campaign, row.who, attempt, name=row.name, scene=editor.id)
    made = row.rules.roll(key, logged.result)
    entry = with_its_harm(editor, row, made, logged.entry)
    editor.log(event_for(editor.live, row, key, made, logged.result), entry)
    editor.set_next_roll(row.id, NextRoll())
    return made


def make_together(editor: SceneEditor, moves: list[tuple[LiveRow, str]]) -> list[MoveResult]:
    with editor.simultaneously():
        return [make(editor, row, key) for row, key in moves]


def round_of(editor: SceneEditor) -> bool:
    """Makes the usual move for each row in the round. Returns True if all go on unharmed."""
    rows = [row for row in editor.live.round if not row.half_entered]
    made = make_together(editor, [(row, row.moves[0].key) for row in rows])
    return bool(made) and all(each.progress.stage == GOING and not each.harm for each in made)


def until_something_happens(editor: SceneEditor) -> None:
    going, moves = len(editor.live.unfinished), 0
    while moves < MOST_AT_A_TAP:
        moves += len(editor.live.round)
        if not round_of(editor) or len(editor.live.unfinished) < going:
            return


def event_for(
    live: LiveScene, row: LiveRow, key: str, made: MoveResult, result: Result | None = None
) -> Event:
    """Returns the event for a move's result."""
    change = RowChange()
    if live.in_combat:
        made = _on_the_clock(live, row, made)
        if not any(move.at_once for move in row.moves if move.key == key):
            change["acted"] = live.moment.combat
    tests = tuple(map(labelled, result.draws)) if result else ()
    told = summary.told_of(row, made)._replace(tests=tests, missed=bool(result and result.missed))
    change |= {"progress": made.progress, "told": told}
    notable = made.notable or made.progress.stage == BAD_END != row.progress.stage
    text = told.text if notable else told.text + told.more
    return Event(row.id, text, {row.id: change}, key, notable, made.cause, tests)


def _on_the_clock(live: LiveScene, row: LiveRow, made: MoveResult) -> MoveResult:
    """Returns a move's result without its duration, since in combat only the GM moves the clock."""
    before, after, turn = row.progress, made.progress, row.kind.turn
    if (took := after.time - before.time) > turn:
        return row.rules.delayed(made, took)
    progress = after._replace(time=max(before.time, live.time), spent=before.spent)
    if after.stage == GOOD_END != before.stage:
        within_the_turn = (live.moment.combat.number - 1) * took + after.finish - before.time
        share = min(max(within_the_turn, Fraction(0)), Fraction(turn))
        progress = progress._replace(finish=live.time + share)
    return made._replace(progress=progress, notable=made.notable or progress.over > before.over)


def with_its_harm(editor: SceneEditor, row: LiveRow, made: MoveResult, entry: Entry) -> Entry:
    """Returns an entry with its move's harm, replacing any harm that the entry had."""
    # What the scene has of its own is not the character's to change.
    not_theirs = {*row.inputs.setup.inputs, *row.saved.own}
    sets = {name: value for name, value in (made.sets or {}).items() if name not in not_theirs}
    if not (made.harm or sets or entry.damage):
        return entry
    return checks.hurting(editor.campaign, entry, made.harm or {}, sets)


def labelled(draw: Draw) -> str:
    test = draw.test
    against = f", {test.target_name} {test.target}" if test.target else ""
    return f"{test.name}{against}: {draw.summary}"
