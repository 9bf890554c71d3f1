"""A scene's steps, for one row or for all who are up."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from athletics._core.attempt import Attempt
from athletics._play.history import checks
from athletics._play.history.checks import LoggedCheck
from athletics._play.scenes import helping, roster, steps
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import LiveScene, live_scene
from athletics._play.scenes.row import LiveRow

from ..app import archive
from ..app.actions import StaleActionError, action, repeatable
from ..app.model import Model
from ..check.actions import end_harm_run
from ..check.real_dice import complete
from ..check.results import entry_of


def showing(model: Model, scene: str, count: int | None = None) -> LiveScene:
    """The scene that a button was drawn for: after so many steps, if that matters."""
    live = model.live_scene() if (model.view, model.scene) == ("scene", scene) else None
    if not live or count not in (None, live.saved.last_number):
        raise StaleActionError
    return live


def row_of(model: Model, scene: str, who: str, moment: str) -> tuple[LiveScene, LiveRow]:
    live = showing(model, scene)
    row = live.everyone.get(who)
    if not row or row.moment != moment or live.saved.closed:
        raise StaleActionError
    return live, row


@contextmanager
def changing(model: Model, live: LiveScene, label: str) -> Iterator[SceneEditor]:
    with (editor := SceneEditor(live)).changing(label):
        yield editor
    model.played, skill = True, live.saved.skill
    harm_run = model.campaign.preferences.place().harm_runs.get(skill, "0")
    if any(row.harm_run == harm_run and row.progress.over for row in editor.saved.rows.values()):
        end_harm_run(model, skill)


def revise(
    model: Model, scene: str, logged: LoggedCheck, attempt: Attempt, what: str, *, corrected: bool
) -> None:
    """Other dice for a row's latest step."""
    if not (live := live_scene(model.campaign, scene)):
        raise StaleActionError
    with changing(model, live, f"{logged.entry.account.who}'s {what}") as editor:
        past = steps.rewind(editor, logged.entry)
        logged = checks.revise(model.campaign, logged, attempt, what, corrected=corrected)
        editor.look()
        (helping.outcome if past.helpers else steps.roll_again)(editor, past, logged)


@action
def open_scene(model: Model, scene: str) -> None:
    if not model.campaign.scenes.get(scene):
        raise StaleActionError
    model.show_scene(scene)
    model.go("scene")


@action
def answer(model: Model, scene: str, who: str, moment: str, group: str, spoken: str) -> None:
    """One test's real dice, in one tap."""
    live, row = row_of(model, scene, who, moment)
    if not (row.attempt and row.test):
        raise StaleActionError
    with changing(model, live, f"{row.name}'s {spoken.lower()}") as editor:
        steps.roll(editor, row, row.moves[0].key, row.attempt.enter(group))


@repeatable
def move(model: Model, scene: str, who: str, moment: str, key: str) -> None:
    """The app rolls any dice."""
    live, row = row_of(model, scene, who, moment)
    what = live.skill.verb.lower() if steps.move_of(row, key).check else "step"
    with changing(model, live, f"{row.name}'s {what}") as editor:
        steps.make(editor, row, key)
    model.dialog = None


@action
def enter(model: Model, scene: str, rows: list[list[str]], by_keys: bool = False) -> None:
    """Asks for real dice, row after row. Each of `rows` is an id and its moment."""
    live, row = row_of(model, scene, *rows[0])
    steps.move_of(row, row.moves[0].key)
    if row.attempt:
        whose = row.name if len(live.rows) > 1 else ""
        complete(model, row.attempt, partial(_entered, scene, rows), by_keys=by_keys, whose=whose)


def _entered(scene: str, rows: list[list[str]], model: Model, attempt: Attempt) -> None:
    live, row = row_of(model, scene, *rows[0])
    with changing(model, live, f"{row.name}'s {live.skill.verb.lower()}") as editor:
        steps.roll(editor, row, row.moves[0].key, attempt)
    if rest := [[n.id, n.moment] for n in editor.live.movers if [n.id, n.moment] in rows[1:]]:
        enter.perform(model, scene, rest)


@repeatable
def roll_for_all(model: Model, scene: str, count: int) -> None:
    live = showing(model, scene, count)
    what = live.skill.verb.lower() if any(row.test for row in live.up) else "step"
    with changing(model, live, f"the {what} for all") as editor:
        steps.round_of(editor)


@action
def roll_on(model: Model, scene: str, count: int) -> None:
    live = showing(model, scene, count)
    with changing(model, live, f"the run of {live.skill.verb.lower()}s") as editor:
        steps.until_something_happens(editor)


@repeatable
def move_all(model: Model, scene: str, count: int, label: str) -> None:
    live = showing(model, scene, count)
    with changing(model, live, f"“{label}”") as editor:
        for row, made in live.other_moves().get(label, ()):
            steps.make(editor, row, made.key)


@action
def resume(model: Model, scene: str, who: str) -> None:
    """With no one named, all who are paused."""
    live = showing(model, scene)
    with changing(model, live, f"resuming the {live.skill.title.lower()}") as editor:
        for row in live.unfinished:
            if row.paused and who in ("", row.id):
                roster.join(editor, row.who)
    model.dialog = None


@action
def set_abandoned(model: Model, scene: str, abandoned: bool) -> None:
    live = showing(model, scene)
    verb = "abandoning" if abandoned else "going on with"
    with changing(model, live, f"{verb} the {live.skill.title.lower()}") as editor:
        editor.saved = editor.saved._replace(abandoned=abandoned)
    if abandoned:
        _leave(model)
        model.tell("Scene abandoned.", undo=True)


@action
def finish(model: Model, scene: str) -> None:
    """It can be opened again from the log."""
    if (live := showing(model, scene)).over:
        _leave(model)
    else:  # No one who is left can move.
        set_abandoned.perform(model, live.id, True)
        model.tell("Scene ended.", undo=True)


def _leave(model: Model) -> None:
    model.scene = ""
    model.go("check")


@action
def undo_step(model: Model, scene: str, step: str) -> None:
    showing(model, scene)
    if not (last := model.campaign.history.last_in(scene)) or last.id != step:
        raise StaleActionError
    model.campaign.history.undo(last)
    model.show_scene(scene)  # Or the one before it, if that was its start.
    model.tell(f"Undid {last.label}.", "unseen")


@action
def take_back(model: Model, scene: str, entry: str) -> None:
    live = showing(model, scene)
    if model.campaign.history.last_in(scene) or not live.open_step(entry):
        raise StaleActionError
    steps.take_back(SceneEditor(live), entry_of(model, entry))


@action
def set_taken_back(model: Model, scene: str, taken_back: bool) -> None:
    live = live_scene(model.campaign, scene)
    if not live or bool(live.saved.taken_back) == taken_back:
        raise StaleActionError
    if model.is_archived(scene):
        then = set_taken_back(scene, taken_back)
        model.requests.append(archive.recalling(model, archive.run_of(model, scene), then))
        return
    roster.set_taken_back(live, taken_back)
    model.tell("Undone, for everyone in it." if taken_back else "Redone.")
