"""The GM's word. The table decides, and each of these only keeps count."""

from fractions import Fraction

from ..._core.crossing import Crossing
from ..._core.effects import Effect
from ..._core.fields import Values
from ..._core.game import Shift
from ..._core.scene import FALLING, MoveResult
from ..._core.words import Number
from ..._games import GAMES
from ..history import checks, edits
from ..history.entry import DAMAGE
from ..party.ledger import SHIFT, Line, exact
from . import helping
from .editor import SceneEditor
from .moment import BREAKS_FREE, Change, Event, Told
from .row import LiveRow


def gets_past(editor: SceneEditor, row: LiveRow, why: str) -> None:
    _put(editor, row, MoveResult(_now(editor, row).rules.got_past(), _with_why("Gets past", why)))


def is_at(editor: SceneEditor, row: LiveRow, covered: Number) -> None:
    """Puts a row at a point of the way, in the unit that the scene is shown in."""
    rules = _now(editor, row).rules
    assert isinstance(rules, Crossing)
    progress = rules.placed(Fraction(rules.shown_in.to(rules.unit, covered)))
    _put(editor, row, MoveResult(progress, f"Is put at {rules.length(progress.covered)}"))


def falls(editor: SceneEditor, row: LiveRow, height: Fraction) -> None:
    _put(editor, row, _now(editor, row).rules.falls(height))


def set_sitting_out(editor: SceneEditor, row: LiveRow, sits_out: bool) -> None:
    """Takes a row out of the obstacle with anyone whom they carry, or puts them back in."""
    live, text = editor.live, "Sits out" if sits_out else "Takes part"
    if row.carried:
        helping.put_down(editor, row)
    riders = [rider for rider in live.passengers(row.id) if rider.carried]
    changes: dict[str, Change] = {
        each.id: {"sits_out": sits_out, "onward": "", "told": Told(text)} for each in (row, *riders)
    }
    editor.campaign.scenes.enter(editor.id, changes)
    editor.log(Event(row.id, text, changes, notable=sits_out))
    editor.look()


def take_over(editor: SceneEditor, row: LiveRow) -> None:
    """Gives an obstacle that takes one of the party to this one, so that the rest sit it out."""
    live = editor.live
    if row.carried:
        helping.put_down(editor, row)
    taking = {row.id, *(rider.id for rider in live.passengers(row.id) if rider.carried)}
    changes: dict[str, Change] = {
        each.id: {"sits_out": each.id not in taking, "told": Told()}
        for each in live.rows
        if each.id in taking or not (each.ended or each.who.extra or each.is_falling)
    }
    editor.campaign.scenes.enter(editor.id, taking)
    editor.log(Event(row.id, "Takes it for the party", changes))
    editor.look()


def set_modifier(editor: SceneEditor, row: LiveRow, modifier: tuple[Effect, ...]) -> None:
    if field := editor.live.skill.effects_field():
        field.checked((*row.who.values[field.name], *modifier))
        text = field.show(modifier) if modifier else "The GM's modifier is cleared"
        editor.log(Event(row.id, text, {row.id: {"modifier": modifier}}))


def hurt(editor: SceneEditor, row: LiveRow, boxes: Shift) -> None:
    """Deals harm, or with numbers below 0 heals it."""
    campaign, game, was_down = editor.campaign, GAMES[row.who.game], row.is_down
    harm = {name: int(n) for name, n in boxes.items() if n > 0}
    healed = {name: min(int(-n), row.who.values[name]) for name, n in boxes.items() if n < 0}
    if harm:
        text = f"Takes {game.tell_harm(harm)}"
        entry = checks.hurting(campaign, editor.new_entry(row.id, text), harm)
    elif any(healed.values()):
        text = f"Is healed of {game.tell_harm(healed)}"
        line = Line(0, "", SHIFT, exact({name: -n for name, n in healed.items()}))
        entry = campaign.log.changing(editor.new_entry(row.id, text), row.who, line, DAMAGE)
    else:
        return
    goes_down = not was_down and game.is_down(
        {**row.who.values, **game.suffer(row.who.values, harm)}
    )
    # Other dice for their last roll could put them back on a wall, unconscious.
    change = {"told": Told(text), "last_roll": ""} if goes_down else {"told": Told(text)}
    editor.log(Event(row.id, text, {row.id: change}, notable=True), entry)
    if goes_down:
        _knocked_out(editor, row, editor.live.passengers(row.id))
    editor.look()


def record_harm(editor: SceneEditor, row: LiveRow, values: Values, name: str) -> None:
    """Records harm that the GM sets, as a change to the character."""
    text = f"Is hurt: {name}"
    entry = editor.new_entry(row.id, text)
    entry = editor.campaign.log.changing(entry, row.who, edits.setting(row.who, values))
    editor.log(Event(row.id, text, notable=True), entry)


def let_go_on(editor: SceneEditor, row: LiveRow) -> None:
    """Frees someone who was caught, with anyone whom they carry or who carries them."""
    live = editor.live
    carrier = live.everyone[row.carrier] if row.carried else row
    freed = [carrier, *live.passengers(carrier.id)]
    changes: dict[str, Change] = {
        each.id: {"onward": "", "told": Told("Breaks free")} for each in freed
    }
    # Other dice for the roll that made the catch would leave nothing to break free from.
    changes.setdefault(row.saved.caught_by, {"last_roll": ""})
    editor.log(Event(row.id, "Breaks free", changes, BREAKS_FREE, notable=True))
    editor.look()


def _knocked_out(editor: SceneEditor, row: LiveRow, riders: list[LiveRow]) -> None:
    """Lets go of whomever they carry, and falls if they are on a wall."""
    in_it = not (row.carried or row.ended or row.out)
    if in_it and (made := _now(editor, row).rules.knocked_out()):
        _put(editor, row, made._replace(text=f"Is knocked out. {made.text}"))
    else:
        for rider in riders:
            helping.put_down(editor, rider)


def _now(editor: SceneEditor, row: LiveRow) -> LiveRow:
    return row.at(row.progress.waiting_until(editor.live.time))


def _put(editor: SceneEditor, row: LiveRow, made: MoveResult) -> None:
    """Puts a row somewhere, whatever held them before. A passenger is put down for it."""
    if row.carried:
        helping.put_down(editor, row)
    free: Change = {"sits_out": False, "caught_by": ""}
    changes: dict[str, Change] = {
        row.id: {**free, "progress": made.progress, "told": Told(made.text)}
    }
    changes |= {rider.id: free for rider in editor.live.passengers(row.id) if rider.carried}
    editor.campaign.scenes.enter(editor.id, changes)
    editor.log(Event(row.id, made.text, changes, notable=made.progress.stage != FALLING))
    editor.look()


def _with_why(text: str, why: str) -> str:
    return f"{text}: {why}" if why else text
