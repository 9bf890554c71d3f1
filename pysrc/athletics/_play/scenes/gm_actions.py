"""The GM's rulings about a row. Each is logged as an event, with no test."""

from fractions import Fraction

from ..._core.effects import Effect
from ..._core.fields import Values
from ..._core.game import Shift
from ..._core.scene import FALLING, MoveResult
from ..._core.words import Number
from ..._games import GAMES
from ..history import checks, edits
from ..history.entry import DAMAGE
from . import helping
from .editor import SceneEditor
from .moment import BREAKS_FREE, Event, RowChange, Told
from .row import LiveRow


def gets_past(editor: SceneEditor, row: LiveRow, why: str) -> None:
    _put(editor, row, MoveResult(_now(editor, row).rules.got_past(), _with_why("Gets past", why)))


def is_at(editor: SceneEditor, row: LiveRow, place: Number) -> None:
    """Puts a row at a position on its obstacle, given in the unit of the `place` field."""
    editor.left_hanging.add(row.id)
    _put(editor, row, _now(editor, row).rules.put_at(Fraction(place)))


def falls(editor: SceneEditor, row: LiveRow, height: Fraction) -> None:
    _put(editor, row, _now(editor, row).rules.falls(height))


def set_sitting_out(editor: SceneEditor, row: LiveRow, sits_out: bool) -> None:
    """Takes a row and its passengers out of the obstacle, or puts them back in."""
    live, text = editor.live, "Sits out" if sits_out else "Takes part"
    if row.carried:
        helping.put_down(editor, row)
    riders = [rider for rider in live.passengers(row.id) if rider.carried]
    changes: dict[str, RowChange] = {
        each.id: {"sits_out": sits_out, "onward": "", "told": Told(text)} for each in (row, *riders)
    }
    for each in (row, *riders):
        if sits_out and (each.rules.has_beside or each.progress.pending):  # It does them no harm.
            changes[each.id]["progress"] = each.progress.breathing()._replace(pending=None)
    editor.campaign.scenes.enter(editor.id, changes)
    editor.log(Event(row.id, text, changes, notable=sits_out))


def take_over(editor: SceneEditor, row: LiveRow) -> None:
    """Makes a row take a one-person obstacle for the party. The rest sit out."""
    live = editor.live
    if row.carried:
        helping.put_down(editor, row)
    taking = {row.id, *(rider.id for rider in live.passengers(row.id) if rider.carried)}
    changes: dict[str, RowChange] = {
        each.id: {"sits_out": each.id not in taking, "told": Told()}
        for each in live.rows
        if each.id in taking or not (each.ended or each.who.extra or each.is_falling)
    }
    editor.campaign.scenes.enter(editor.id, taking)
    editor.log(Event(row.id, "Takes it for the party", changes))


def set_modifier(editor: SceneEditor, row: LiveRow, modifier: tuple[Effect, ...]) -> None:
    if field := row.skill.effects_field():
        field.checked((*row.who.values[field.name], *modifier))
        text = field.show(modifier) if modifier else "The GM's modifier is cleared"
        editor.log(Event(row.id, text, {row.id: {"modifier": modifier}}))


def hurt(editor: SceneEditor, row: LiveRow, boxes: Shift) -> None:
    """Deals harm for positive `boxes`, or else heals for negative ones."""
    campaign, game, values = editor.campaign, GAMES[row.who.game], row.who.values
    harm = {name: int(n) for name, n in boxes.items() if n > 0}
    healed = {name: min(int(-n), values[name]) for name, n in boxes.items() if n < 0}
    if harm:
        text = f"Takes {game.tell_harm(harm)}"
        entry = checks.hurting(campaign, editor.new_entry(row.id, text), harm)
    elif any(healed.values()):
        text = f"Is healed of {game.tell_harm(healed)}"
        left = {name: values[name] - n for name, n in healed.items() if n}
        entry = editor.new_entry(row.id, text)
        entry = edits.with_changes(campaign.log, entry, row.who, left, DAMAGE)
    else:
        return
    editor.log(Event(row.id, text, {row.id: {"told": Told(text)}}, notable=True), entry)


def record_harm(editor: SceneEditor, row: LiveRow, values: Values, name: str) -> None:
    """Records harm that the GM sets, as a change to the character."""
    text = f"Is hurt: {name}"
    entry = edits.with_changes(editor.campaign.log, editor.new_entry(row.id, text), row.who, values)
    editor.log(Event(row.id, text, notable=True), entry)


def let_go_on(editor: SceneEditor, row: LiveRow) -> None:
    """Frees a caught row, together with its carrier and passengers."""
    live = editor.live
    carrier = live.everyone[row.carrier] if row.carried else row
    freed = [carrier, *live.passengers(carrier.id)]
    changes: dict[str, RowChange] = {
        each.id: {"onward": "", "told": Told("Breaks free")} for each in freed
    }
    editor.log(Event(row.id, "Breaks free", changes, BREAKS_FREE, notable=True))


def _now(editor: SceneEditor, row: LiveRow) -> LiveRow:
    """Returns a row as taking part, at the scene's clock, with no pending move."""
    progress = row.progress.waiting_until(editor.live.time)._replace(pending=None)
    return editor.live.taking_part(row).at(progress)


def _put(editor: SceneEditor, row: LiveRow, made: MoveResult) -> None:
    """Sets a row's progress, ending any catch or sitting out. A passenger is put down first."""
    if row.carried:
        helping.put_down(editor, row)
    free: RowChange = {"sits_out": False, "caught_by": ""}
    changes: dict[str, RowChange] = {
        row.id: free | {"progress": made.progress, "told": Told(made.text)}
    }
    changes |= {rider.id: free for rider in editor.live.passengers(row.id) if rider.carried}
    editor.campaign.scenes.enter(editor.id, changes)
    editor.log(Event(row.id, made.text, changes, notable=made.progress.stage != FALLING))


def _with_why(text: str, why: str) -> str:
    return f"{text}: {why}" if why else text
