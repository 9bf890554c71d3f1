"""Decides who goes on to the next obstacle, and what to ask the GM about the rest."""

from collections.abc import Container, Mapping
from fractions import Fraction

from ..._core.errors import InputError
from ..._core.scene import GOING
from ..._games import GAMES
from ..scenes import combat, gm_actions, roster
from ..scenes.editor import SceneEditor
from ..scenes.live import LiveScene
from ..scenes.moment import ALONG, BEHIND
from ..scenes.row import LiveRow

AGAIN = "again"
# An answer is ALONG, AGAIN or BEHIND, or else the id of whoever carries them.
Answers = Mapping[str, str]


def in_question(live: LiveScene, *, skipping: bool) -> list[LiveRow]:
    """Returns the rows that the GM must be asked about before the party moves on.

    When the obstacle is being skipped, whoever was simply still at it comes along unasked.
    """
    return [row for row in party_of(live) if _comes(live, row, skipping=skipping) is None]


def travellers(live: LiveScene) -> list[LiveRow]:
    """Returns the rows that go on. Call it once `in_question` is empty."""
    return [row for row in party_of(live) if _comes(live, row, skipping=True)]


def choices(live: LiveScene, row: LiveRow) -> dict[str, str]:
    """Returns the GM's possible answers about a row, with their labels, the likeliest first."""
    if row.is_down:
        bearers = (other for other in party_of(live) if not other.carrier and other is not row)
        able = (other for other in bearers if other.can_bear(row.weight))
        return {**{other.id: f"Carried by {other.name}" for other in able}, BEHIND: "Left behind"}
    found = {ALONG: "Comes along", AGAIN: "Tries again", BEHIND: "Left behind"}
    if row.progress.over and not (row.saved.caught_by or row.saved.activity or row.rules.again()):
        del found[AGAIN]
    return found


def proposed_carriers(live: LiveScene, rows: list[LiveRow], staying: Container[str]) -> Answers:
    """Proposes a carrier for each unconscious row, or BEHIND if all would be overloaded."""
    taken, found = dict[str, Fraction](), {}
    for row in sorted((row for row in rows if row.is_down), key=lambda row: -row.weight):
        offered = (
            live.everyone[id] for id in choices(live, row) if id != BEHIND and id not in staying
        )
        able = [each for each in offered if each.can_bear(taken.get(each.id, 0) + row.weight)]
        carrier = min(able, key=lambda each: each.id in taken, default=None)
        found[row.id] = carrier.id if carrier else BEHIND
        if carrier:
            taken[carrier.id] = taken.get(carrier.id, 0) + row.weight
    return found


def try_again(editor: SceneEditor, answers: Answers) -> None:
    for id in (id for id, answer in answers.items() if answer == AGAIN):
        row = editor.live.everyone[id]
        if row.saved.caught_by:
            gm_actions.let_go_on(editor, row)
        elif row.saved.activity:
            combat.return_to_the_obstacle(editor, row)
        elif row.ended:
            roster.try_again(editor, row)


def record(editor: SceneEditor, answers: Answers) -> None:
    """Logs who comes along, who is carried and who is left behind."""
    for id, answer in answers.items():
        row = editor.live.everyone[id]
        if answer in (ALONG, BEHIND):
            text = "Comes along" if answer == ALONG else "Left behind"
            riders = editor.live.passengers(id) if answer == BEHIND else ()
            editor.note(row, text, notable=True, onward=answer, carrier="")
            for rider in riders:
                editor.note(rider, f"Left behind with {row.name}", notable=True, onward=BEHIND)
            continue
        carrier = editor.live.everyone[answer]
        if answers.get(answer) == BEHIND or carrier.saved.onward == BEHIND:
            raise InputError(f"{carrier.name} is left behind, and so cannot carry {row.name}.")
        if not carrier.can_bear(row.weight):
            raise InputError(f"{carrier.name} cannot bear {row.name} as well.")
        text = f"{carrier.name} carries {row.name}"
        editor.note(row, text, notable=True, onward=ALONG, carrier=carrier.id)


def party_of(live: LiveScene) -> list[LiveRow]:
    """Returns the rows that could go on, which excludes extras and the uncarried dead."""
    dead = GAMES[live.saved.game].is_dead
    here = (row for row in live.rows if not (row.out or row.who.extra))
    return [row for row in here if row.carrier or not dead(row.who.values)]


def _comes(live: LiveScene, row: LiveRow, *, skipping: bool) -> bool | None:
    """Returns whether a row goes on with the party, or None if the GM must decide."""
    saved = row.saved
    if saved.onward == BEHIND:
        return False
    if row.carrier and (row.carried or row.is_down):
        carrier = live.everyone[row.carrier]
        if not carrier.who.extra:  # An extra stays with the obstacle, and so puts them down.
            return carrier.saved.onward != BEHIND
    if row.is_down:
        return None
    if saved.onward == ALONG or row.is_past or (saved.sits_out and not saved.caught_by):
        return True
    unhindered = row.progress.stage == GOING and not (saved.caught_by or saved.activity)
    return True if skipping and unhindered else None
