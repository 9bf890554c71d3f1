"""A scene's steps, for one row or for all who are up."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from athletics._core.attempt import Attempt
from athletics._play import checks
from athletics._play.checks import LoggedCheck
from athletics._play.scenes import casting, helping, steps
from athletics._play.scenes.lane import Lane
from athletics._play.scenes.lineup import Lineup, lineup_of
from athletics._play.scenes.tracker import Tracker

from . import archive
from .actions import LateError, action, repeatable
from .checks import end_spell
from .model import Model
from .real_dice import complete
from .results import entry_of


def showing(model: Model, scene: str, count: int | None = None) -> Lineup:
    """The scene that a button was drawn for: after so many steps, if that matters."""
    lineup = model.lineup() if (model.view, model.scene) == ("scene", scene) else None
    if not lineup or count not in (None, lineup.saved.last_number):
        raise LateError
    return lineup


def row_of(model: Model, scene: str, who: str, moment: str) -> tuple[Lineup, Lane]:
    lineup = showing(model, scene)
    lane = lineup.everyone.get(who)
    if not lane or lane.moment != moment or lineup.saved.closed:
        raise LateError
    return lineup, lane


@contextmanager
def changing(model: Model, lineup: Lineup, label: str) -> Iterator[Tracker]:
    with (tracker := Tracker(lineup)).changing(label):
        yield tracker
    model.played, skill = True, lineup.saved.skill
    spell = model.campaign.preferences.place().spells.get(skill, "0")
    if any(row.spell == spell and row.progress.over for row in tracker.saved.rows.values()):
        end_spell(model, skill)


def revise(
    model: Model, scene: str, logged: LoggedCheck, attempt: Attempt, what: str, *, corrected: bool
) -> None:
    """Other dice for a row's latest step."""
    if not (lineup := lineup_of(model.campaign, scene)):
        raise LateError
    with changing(model, lineup, f"{logged.entry.account.who}'s {what}") as tracker:
        past = steps.rewind(tracker, logged.entry)
        logged = checks.revise(model.campaign, logged, attempt, what, corrected=corrected)
        tracker.look()
        (helping.outcome if past.helpers else steps.roll_again)(tracker, past, logged)


@action
def open_scene(model: Model, scene: str) -> None:
    if not model.campaign.scenes.get(scene):
        raise LateError
    model.show_scene(scene)
    model.go("scene")


@action
def answer(model: Model, scene: str, who: str, moment: str, group: str, spoken: str) -> None:
    """One test's real dice, in one tap."""
    lineup, lane = row_of(model, scene, who, moment)
    if not (lane.attempt and lane.test):
        raise LateError
    with changing(model, lineup, f"{lane.name}'s {spoken.lower()}") as tracker:
        steps.roll(tracker, lane, lane.moves[0].key, lane.attempt.enter(group))


@repeatable
def move(model: Model, scene: str, who: str, moment: str, key: str) -> None:
    """The app rolls any dice."""
    lineup, lane = row_of(model, scene, who, moment)
    what = lineup.skill.verb.lower() if steps.move_of(lane, key).check else "step"
    with changing(model, lineup, f"{lane.name}'s {what}") as tracker:
        steps.make(tracker, lane, key)
    model.dialog = None


@action
def enter(model: Model, scene: str, rows: list[list[str]], by_keys: bool = False) -> None:
    """Asks for real dice, row after row. Each of `rows` is an id and its moment."""
    lineup, lane = row_of(model, scene, *rows[0])
    steps.move_of(lane, lane.moves[0].key)
    if lane.attempt:
        whose = lane.name if len(lineup.lanes) > 1 else ""
        complete(model, lane.attempt, partial(_entered, scene, rows), by_keys=by_keys, whose=whose)


def _entered(scene: str, rows: list[list[str]], model: Model, attempt: Attempt) -> None:
    lineup, lane = row_of(model, scene, *rows[0])
    with changing(model, lineup, f"{lane.name}'s {lineup.skill.verb.lower()}") as tracker:
        steps.roll(tracker, lane, lane.moves[0].key, attempt)
    if rest := [[n.id, n.moment] for n in tracker.lineup.movers if [n.id, n.moment] in rows[1:]]:
        enter.perform(model, scene, rest)


@repeatable
def roll_for_all(model: Model, scene: str, count: int) -> None:
    lineup = showing(model, scene, count)
    what = lineup.skill.verb.lower() if any(lane.test for lane in lineup.up) else "step"
    with changing(model, lineup, f"the {what} for all") as tracker:
        steps.round_of(tracker)


@action
def roll_on(model: Model, scene: str, count: int) -> None:
    lineup = showing(model, scene, count)
    with changing(model, lineup, f"the run of {lineup.skill.verb.lower()}s") as tracker:
        steps.until_something_happens(tracker)


@repeatable
def move_all(model: Model, scene: str, count: int, label: str) -> None:
    lineup = showing(model, scene, count)
    with changing(model, lineup, f"“{label}”") as tracker:
        for lane, made in lineup.other_moves().get(label, ()):
            steps.make(tracker, lane, made.key)


@action
def resume(model: Model, scene: str, who: str) -> None:
    """With no one named, all who are paused."""
    lineup = showing(model, scene)
    with changing(model, lineup, f"resuming the {lineup.skill.title.lower()}") as tracker:
        for lane in lineup.unfinished:
            if lane.paused and who in ("", lane.id):
                casting.join(tracker, lane.who)
    model.dialog = None


@action
def set_abandoned(model: Model, scene: str, abandoned: bool) -> None:
    lineup = showing(model, scene)
    verb = "abandoning" if abandoned else "going on with"
    with changing(model, lineup, f"{verb} the {lineup.skill.title.lower()}") as tracker:
        tracker.saved = tracker.saved._replace(abandoned=abandoned)
    if abandoned:
        _leave(model)
        model.tell("Scene abandoned.", undo=True)


@action
def finish(model: Model, scene: str) -> None:
    """It can be opened again from the log."""
    if (lineup := showing(model, scene)).over:
        _leave(model)
    else:  # No one who is left can move.
        set_abandoned.perform(model, lineup.id, True)
        model.tell("Scene ended.", undo=True)


def _leave(model: Model) -> None:
    model.scene = ""
    model.go("check")


@action
def undo_step(model: Model, scene: str, step: str) -> None:
    showing(model, scene)
    if not (last := model.campaign.history.last_in(scene)) or last.id != step:
        raise LateError
    model.campaign.history.undo(last)
    model.show_scene(scene)  # Or the one before it, if that was its start.
    model.tell(f"Undid {last.label}.", "unseen")


@action
def take_back(model: Model, scene: str, entry: str) -> None:
    lineup = showing(model, scene)
    if model.campaign.history.last_in(scene) or not lineup.open_step(entry):
        raise LateError
    steps.take_back(Tracker(lineup), entry_of(model, entry))


@action
def set_taken_back(model: Model, scene: str, taken_back: bool) -> None:
    lineup = lineup_of(model.campaign, scene)
    if not lineup or bool(lineup.saved.taken_back) == taken_back:
        raise LateError
    if model.is_archived(scene):
        then = set_taken_back(scene, taken_back)
        model.requests.append(archive.recalling(model, archive.run_of(model, scene), then))
        return
    casting.set_taken_back(lineup, taken_back)
    model.tell("Undone, for everyone in it." if taken_back else "Redone.")
