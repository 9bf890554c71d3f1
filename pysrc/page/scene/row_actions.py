"""One row of a scene: what they bring, and help."""

from functools import partial

from athletics._core.attempt import Attempt, begin
from athletics._core.errors import InputError
from athletics._core.rulings import RULING
from athletics._core.words import as_noun
from athletics._play.scenes import combat, helping, roster
from athletics._play.scenes.live import LiveScene

from ..app.actions import StaleActionError, action
from ..app.model import Model
from ..check.real_dice import complete
from .actions import changing, open_row_of, row_of, showing


def _offer(live: LiveScene, who: str, key: str) -> helping.Offer:
    found = [offer for offer in helping.offers(live, open_row_of(live, who)) if offer.key == key]
    if not found:
        raise StaleActionError
    return found[0]


@action
def boost(model: Model, scene: str, who: str, version: str, boosts: dict[str, int]) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"the change to {row.name}'s dice") as editor:
        editor.set_next_roll(who, row.inputs.next_roll._replace(boosts=boosts))


@action
def allow(model: Model, scene: str, who: str, version: str, waiver: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"allowing it for {row.name}") as editor:
        roster.bring(editor, row, {waiver: True})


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
def put_down(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"putting {row.name} down") as editor:
        helping.put_down(editor, row)
    model.dialog = None


@action
def try_again(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"{row.name}'s new try") as editor:
        roster.try_again(editor, row)
    model.dialog = None


@action
def leave(model: Model, scene: str, who: str) -> None:
    live = showing(model, scene)
    row, model.dialog = open_row_of(live, who), None
    with changing(model, live, f"{row.name}'s leaving") as editor:
        roster.leave(editor, row)


@action
def return_to_the_obstacle(model: Model, scene: str, who: str, version: str) -> None:
    live, row = row_of(model, scene, who, version)
    with changing(model, live, f"{row.name}'s return to the {as_noun(live.skill.title)}") as editor:
        combat.return_to_the_obstacle(editor, row)
    model.dialog = None
