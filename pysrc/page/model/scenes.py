"""Starting a scene, and its steps."""

from functools import partial

from athletics._core.attempt import Attempt, begin
from athletics._core.errors import InputError
from athletics._play.character import Character
from athletics._play.saved_scene import outline, scene_kind
from athletics._play.tracker import Tracker

from .actions import LateError, action, repeatable
from .checks import change, end_spell
from .dialog import Dialog
from .model import Model
from .real_dice import complete


class SetScene(Dialog):
    def __init__(self, model: Model) -> None:
        self.who, self.check, self.kind = (
            model.character,
            model.check(),
            scene_kind(model.skill.key),
        )
        # What a link or the obstacle says of the character holds for the whole scene.
        self.fixed = {**model.overrides, **model.draft.obstacle}
        self.asks = {name: self.check.fields[name] for name in self.kind.asks}
        fields = {**self.kind.goals, **self.asks}
        super().__init__(f"Play it out: {self.check.title}", "Start", fields, self.check.values)

    def planned(self, model: Model) -> Tracker:
        if missing := [f.label for name, f in self.asks.items() if self.values[name] is None]:
            raise InputError(f"This scene needs the {missing[0]}.")
        asked = self.check.but(**{name: self.values[name] for name in self.asks})
        goal = {name: self.values[name] for name in self.kind.goals}
        who = model.campaign.party.get(self.who.id) or self.who
        saved = outline(asked, goal, self.fixed, who.id)
        return Tracker(model.campaign, who, saved._replace(spell=model.spell))

    def confirm(self, model: Model) -> None:
        model.expect(self.who.id, self.check.key)
        first = self.planned(model).scene()
        if reason := first.blocked(first.moves()[0]):
            raise InputError(reason)
        replaces = running(model)
        # What the character lacked is kept, so that it is asked for only once.
        change(model, {k: self.values[k] for k in self.asks if self.check.values[k] is None})
        if model.spell and not first.progress.steps:
            end_spell(model)  # With nothing behind it, it is no part of an earlier one.
        self.planned(model).start()
        model.remember()
        model.go("scene")
        if replaces:
            model.tell("The earlier scene has ended.", undo=True)


class WhoHelps(Dialog):
    def __init__(self, tracker: Tracker, move: str) -> None:
        super().__init__("Who helps?")
        self.who, self.moment, self.move = tracker.character.id, tracker.saved.moment, move
        self.others = tracker.helpers(move)


def running(model: Model) -> Tracker | None:
    tracker = model.tracker()
    return tracker if tracker and not tracker.saved.over else None


def _tracker(model: Model, who: str, moment: str) -> Tracker:
    """As it was when the button was drawn."""
    tracker = model.tracker()
    if model.view != "scene" or not tracker:
        raise LateError
    if (tracker.character.id, tracker.saved.moment) != (who, moment):
        raise LateError
    return tracker


def _roll(
    who: str, moment: str, key: str, helper: Character | None, model: Model, attempt: Attempt
) -> None:
    _tracker(model, who, moment).roll(key, attempt, helper and model.member(helper.id))
    model.boosts, model.played = {}, True


@action
def set_scene(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    model.dialog = SetScene(model)


@repeatable
def move(model: Model, who: str, moment: str, key: str, typed: bool, by_keys: bool = False) -> None:
    tracker = _tracker(model, who, moment)
    made = tracker.move(key)
    if not made.check:
        tracker.wait(key)
    elif not made.helper:
        attempt = begin(made.check, typed=typed, boosts=model.boosts)
        complete(model, attempt, partial(_roll, who, moment, key, None), by_keys=by_keys)
    elif (dialog := WhoHelps(tracker, key)).others:
        model.dialog = dialog
    else:
        raise InputError("No one else in the party can try this round.")


@action
def help_out(model: Model, who: str, moment: str, key: str, helper: str) -> None:
    tracker, friend = _tracker(model, who, moment), model.member(helper)
    model.dialog = None
    if check := tracker.move(key).check:
        typed = model.campaign.preferences.own_dice
        attempt = begin(tracker.scene().helped(check, friend.stats), typed=typed)
        complete(model, attempt, partial(_roll, who, moment, key, friend))


@action
def leave(model: Model, who: str, moment: str) -> None:
    tracker = _tracker(model, who, moment)
    tracker.close()
    model.boosts = {}
    if not tracker.saved.over:
        model.tell("Scene abandoned.", undo=True)
    elif tracker.saved.spell:
        end_spell(model, tracker.saved.skill)
    model.go("check")
