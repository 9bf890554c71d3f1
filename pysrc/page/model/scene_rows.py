"""One row of a scene: what they bring, their part in a chase, and help."""

from functools import partial
from typing import Any

from athletics._core.attempt import Attempt, begin
from athletics._core.crossing import Crossing
from athletics._core.errors import InputError
from athletics._core.fields import Amount, Field, Fields, Switch
from athletics._core.rulings import RULING
from athletics._play import edits
from athletics._play.scenes import casting, helping
from athletics._play.scenes.lane import WEIGHTLESS, Lane
from athletics._play.scenes.lineup import Lineup

from .actions import LateError, action
from .dialog import Ask, Dialog
from .model import Model
from .real_dice import complete
from .scenes import changing, row_of, showing

PURSUER = Switch("Pursuer").named("pursuer")
HEAD_START = "head_start"


def head_start(scene: Crossing[Any], label: str) -> Field[Any]:
    return Amount(label, scene.shown_in, 0, 100_000, 0, step=5).named(HEAD_START)


class RowDialog(Dialog):
    def __init__(self, lineup: Lineup, lane: Lane, *, for_help: bool) -> None:
        self.scene, self.who = lineup.id, lane.id
        own = lane.scene.brings() if not (lane.ended or for_help) else {}
        alone = Lane(lane.setting._replace(passengers=WEIGHTLESS)).scene
        values, race = dict(alone.check.values), {} if for_help else _race_fields(lineup, lane)
        if isinstance(alone, Crossing):
            start = alone.unit.to(alone.shown_in, lane.row.head_start)
            values |= {PURSUER.name: lane.row.chase.pursuer, HEAD_START: start}
        super().__init__(lane.name, "Save" if own or race else "", {**own, **race}, values)
        self.folded, self.fold_title = list(race), "Race or chase"
        self.saved = dict(self.values)

    @property
    def edited(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if value != self.saved[name]}

    def confirm(self, model: Model) -> None:
        lineup, edited = showing(model, self.scene), self.edited
        lane = _lane(lineup, self.who)
        pursuer, start = edited.pop(PURSUER.name, None), edited.pop(HEAD_START, None)
        with changing(model, lineup, f"the change to {lane.name}'s row") as tracker:
            casting.bring(tracker, lane, edited)
            if start is not None:
                casting.give_head_start(tracker, lane.id, start)
            if pursuer is not None:
                casting.take_sides(tracker, lane.id, pursuer)


def _race_fields(lineup: Lineup, lane: Lane) -> Fields:
    if not isinstance(lane.scene, Crossing) or lane.ended or lane.carried:
        return {}
    fields = [head_start(lane.scene, "Head start")] * (not lane.progress.steps)
    return {field.name: field for field in (*fields, *[PURSUER] * (len(lineup.lanes) > 1))}


def _lane(lineup: Lineup, who: str) -> Lane:
    if who not in lineup.everyone or lineup.saved.closed:
        raise LateError
    return lineup.everyone[who]


def _offer(lineup: Lineup, who: str, key: str) -> helping.Offer:
    found = [offer for offer in helping.offers(lineup, _lane(lineup, who)) if offer.key == key]
    if not found:
        raise LateError
    return found[0]


@action
def open_row(model: Model, scene: str, who: str, for_help: bool = False) -> None:
    lineup = showing(model, scene)
    if who not in lineup.everyone:
        raise LateError
    model.dialog = RowDialog(lineup, lineup.everyone[who], for_help=for_help)


@action
def boost(model: Model, scene: str, who: str, moment: str, boosts: dict[str, int]) -> None:
    lineup, lane = row_of(model, scene, who, moment)
    with changing(model, lineup, f"the change to {lane.name}'s dice") as tracker:
        tracker.saved = tracker.saved.with_row(who, boosts=boosts)


@action
def allow(model: Model, scene: str, who: str, moment: str) -> None:
    lineup, lane = row_of(model, scene, who, moment)
    with changing(model, lineup, f"allowing it for {lane.name}") as tracker:
        casting.bring(tracker, lane, {lineup.skill.waiver: True})


@action
def ask_for(model: Model, scene: str, who: str, name: str) -> None:
    lineup = showing(model, scene)
    field = lineup.skill.fields[name]
    title = f"{lineup.name(who)}'s {field.label}"
    model.dialog = Ask(title, field, field.default, "Save", save_stat.awaiting(who, name))


@action
def save_stat(model: Model, who: str, name: str, value: Any) -> None:
    edits.edit(model.campaign, model.member(who), {name: value})


@action
def help_out(model: Model, scene: str, who: str, key: str, typed: bool) -> None:
    lineup = showing(model, scene)
    offer, model.dialog = _offer(lineup, who, key), None
    if test := offer.test():
        if refusal := test[1].refusal(lineup.say):
            raise InputError(" ".join(refusal))
        then = partial(_helped, scene, who, key)
        complete(model, begin(test[1], typed=typed), then, whose=test[0].name)
        return
    with changing(model, lineup, f"“{offer.label}”") as tracker:
        helping.give(tracker, offer)
    model.tell(f"{RULING}: {offer.help.ruling}", "unseen")


def _helped(scene: str, who: str, key: str, model: Model, attempt: Attempt) -> None:
    lineup = showing(model, scene)
    offer = _offer(lineup, who, key)
    if test := offer.test():
        with changing(model, lineup, f"“{offer.label}”") as tracker:
            helping.roll(tracker, offer, test[0], attempt)


@action
def put_down(model: Model, scene: str, who: str, moment: str) -> None:
    lineup, lane = row_of(model, scene, who, moment)
    with changing(model, lineup, f"putting {lane.name} down") as tracker:
        helping.put_down(tracker, lane)
    model.dialog = None


@action
def try_again(model: Model, scene: str, who: str, moment: str) -> None:
    lineup, lane = row_of(model, scene, who, moment)
    with changing(model, lineup, f"{lane.name}'s new try") as tracker:
        casting.try_again(tracker, lane)
    model.dialog = None


@action
def let_go_on(model: Model, scene: str, who: str, moment: str) -> None:
    lineup, lane = row_of(model, scene, who, moment)
    if not lane.row.chase.caught_by:
        raise LateError
    with changing(model, lineup, f"{lane.name}'s breaking free") as tracker:
        casting.let_go_on(tracker, lane)
    model.dialog = None


@action
def leave(model: Model, scene: str, who: str) -> None:
    lineup = showing(model, scene)
    lane, model.dialog = _lane(lineup, who), None
    with changing(model, lineup, f"{lane.name}'s leaving") as tracker:
        casting.leave(tracker, lane)
