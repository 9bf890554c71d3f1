"""One row of a scene: what they bring, their part in a chase, and help."""

from functools import partial
from typing import Any

from athletics._core.attempt import Attempt, begin
from athletics._core.crossing import Crossing
from athletics._core.errors import InputError
from athletics._core.fields import Amount, Field, Fields, Switch
from athletics._core.rulings import RULING
from athletics._play.history import edits
from athletics._play.scenes import helping, roster
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import WEIGHTLESS, LiveRow

from ..app.actions import StaleActionError, action
from ..app.dialog import Ask, Dialog
from ..app.model import Model
from ..check.real_dice import complete
from .actions import changing, row_of, showing

PURSUER = Switch("Pursuer").named("pursuer")
HEAD_START = "head_start"


def head_start(scene: Crossing[Any], label: str) -> Field[Any]:
    return Amount(label, scene.shown_in, 0, 100_000, 0, step=5).named(HEAD_START)


class RowDialog(Dialog):
    def __init__(self, live: LiveScene, row: LiveRow, *, for_help: bool) -> None:
        self.scene, self.who = live.id, row.id
        own = row.rules.brings() if not (row.ended or for_help) else {}
        alone = LiveRow(row.inputs._replace(passengers=WEIGHTLESS)).rules
        values, race = dict(alone.check.values), {} if for_help else _race_fields(live, row)
        if isinstance(alone, Crossing):
            start = alone.unit.to(alone.shown_in, row.saved.head_start)
            values |= {PURSUER.name: row.saved.chase.pursuer, HEAD_START: start}
        super().__init__(row.name, "Save" if own or race else "", {**own, **race}, values)
        self.folded, self.fold_title = list(race), "Race or chase"
        self.saved = dict(self.values)

    @property
    def edited(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if value != self.saved[name]}

    def confirm(self, model: Model) -> None:
        live, edited = showing(model, self.scene), self.edited
        row = _live_row(live, self.who)
        pursuer, start = edited.pop(PURSUER.name, None), edited.pop(HEAD_START, None)
        with changing(model, live, f"the change to {row.name}'s row") as editor:
            roster.bring(editor, row, edited)
            if start is not None:
                roster.give_head_start(editor, row.id, start)
            if pursuer is not None:
                roster.take_sides(editor, row.id, pursuer)


def _race_fields(live: LiveScene, row: LiveRow) -> Fields:
    if not isinstance(row.rules, Crossing) or row.ended or row.carried:
        return {}
    fields = [head_start(row.rules, "Head start")] * (not row.progress.steps)
    return {field.name: field for field in (*fields, *[PURSUER] * (len(live.rows) > 1))}


def _live_row(live: LiveScene, who: str) -> LiveRow:
    if who not in live.everyone or live.saved.closed:
        raise StaleActionError
    return live.everyone[who]


def _offer(live: LiveScene, who: str, key: str) -> helping.Offer:
    found = [offer for offer in helping.offers(live, _live_row(live, who)) if offer.key == key]
    if not found:
        raise StaleActionError
    return found[0]


@action
def open_row(model: Model, scene: str, who: str, for_help: bool = False) -> None:
    live = showing(model, scene)
    if who not in live.everyone:
        raise StaleActionError
    model.dialog = RowDialog(live, live.everyone[who], for_help=for_help)


@action
def boost(model: Model, scene: str, who: str, moment: str, boosts: dict[str, int]) -> None:
    live, row = row_of(model, scene, who, moment)
    with changing(model, live, f"the change to {row.name}'s dice") as editor:
        editor.saved = editor.saved.with_row(who, boosts=boosts)


@action
def allow(model: Model, scene: str, who: str, moment: str) -> None:
    live, row = row_of(model, scene, who, moment)
    with changing(model, live, f"allowing it for {row.name}") as editor:
        roster.bring(editor, row, {live.skill.waiver: True})


@action
def ask_for(model: Model, scene: str, who: str, name: str) -> None:
    live = showing(model, scene)
    field = live.skill.fields[name]
    title = f"{live.name(who)}'s {field.label}"
    model.dialog = Ask(title, field, field.default, "Save", save_stat.awaiting(who, name))


@action
def save_stat(model: Model, who: str, name: str, value: Any) -> None:
    edits.edit(model.campaign, model.member(who), {name: value})


@action
def help_out(model: Model, scene: str, who: str, key: str, typed: bool) -> None:
    live = showing(model, scene)
    offer, model.dialog = _offer(live, who, key), None
    if test := offer.test():
        if refusal := test[1].refusal(live.display):
            raise InputError(" ".join(refusal))
        then = partial(_helped, scene, who, key)
        complete(model, begin(test[1], typed=typed), then, whose=test[0].name)
        return
    with changing(model, live, f"“{offer.label}”") as editor:
        helping.give(editor, offer)
    model.tell(f"{RULING}: {offer.help.ruling}", "unseen")


def _helped(scene: str, who: str, key: str, model: Model, attempt: Attempt) -> None:
    live = showing(model, scene)
    offer = _offer(live, who, key)
    if test := offer.test():
        with changing(model, live, f"“{offer.label}”") as editor:
            helping.roll(editor, offer, test[0], attempt)


@action
def put_down(model: Model, scene: str, who: str, moment: str) -> None:
    live, row = row_of(model, scene, who, moment)
    with changing(model, live, f"putting {row.name} down") as editor:
        helping.put_down(editor, row)
    model.dialog = None


@action
def try_again(model: Model, scene: str, who: str, moment: str) -> None:
    live, row = row_of(model, scene, who, moment)
    with changing(model, live, f"{row.name}'s new try") as editor:
        roster.try_again(editor, row)
    model.dialog = None


@action
def let_go_on(model: Model, scene: str, who: str, moment: str) -> None:
    live, row = row_of(model, scene, who, moment)
    if not row.saved.chase.caught_by:
        raise StaleActionError
    with changing(model, live, f"{row.name}'s breaking free") as editor:
        roster.let_go_on(editor, row)
    model.dialog = None


@action
def leave(model: Model, scene: str, who: str) -> None:
    live = showing(model, scene)
    row, model.dialog = _live_row(live, who), None
    with changing(model, live, f"{row.name}'s leaving") as editor:
        roster.leave(editor, row)
