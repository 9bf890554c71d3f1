"""A scene's moves, for one row or for all who are up."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from athletics._core.attempt import Attempt
from athletics._core.words import as_noun, listed
from athletics._play.scenes import moves, roster, summary
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import LiveScene, live_scene
from athletics._play.scenes.row import LiveRow

from ..app.actions import StaleActionError, action, repeatable, still_there, unchanged
from ..app.archive import ArchiveReading
from ..app.model import Model
from ..app.requests import Copy, Job
from ..check.real_dice import complete
from .state import SceneState


def showing(model: Model, scene: str) -> LiveScene:
    """The scene that a button was drawn for, if it is still the one on the screen."""
    state = SceneState.of(model)
    return still_there(state.live() if (model.view, state.id) == ("scene", scene) else None)


def open_row_of(live: LiveScene, who: str) -> LiveRow:
    """Someone's row, if the scene can still be changed."""
    return still_there(None if live.saved.closed else live.everyone.get(who))


def row_of(model: Model, scene: str, who: str, version: str) -> tuple[LiveScene, LiveRow]:
    live = showing(model, scene)
    return live, unchanged(open_row_of(live, who), version)


@contextmanager
def changing(model: Model, live: LiveScene, label: str) -> Iterator[SceneEditor]:
    with (editor := SceneEditor(live)).changing(label):
        yield editor
    SceneState.of(model).held_open |= {row.id for row in live.unfinished}
    model.played = True


def recall(model: Model) -> Job | None:
    """The job of bringing the scene on the screen back from the archive, if any of it is there."""
    campaign, scene, reading = model.campaign, SceneState.of(model).id, ArchiveReading.of(model)
    if not (scene and campaign.last_move) or scene in reading.scenes_lacking:
        return None
    if campaign.has_all_of(scene):
        return None
    return reading.recalling(campaign.routes.played_with(scene), show_recalled())


@action
def show_recalled(model: Model) -> None:
    if model.view == "scene":
        state = SceneState.of(model)
        state.show(state.id)


@action
def open_scene(model: Model, scene: str) -> None:
    still_there(model.campaign.scenes.get(scene))
    SceneState.of(model).show(scene)
    model.go("scene")


@action
def answer(model: Model, scene: str, who: str, version: str, group: str, spoken: str) -> None:
    """One test's real dice, in one tap."""
    live, row = row_of(model, scene, who, version)
    if not (row.attempt and row.test):
        raise StaleActionError
    with changing(model, live, f"{row.name}'s {spoken.lower()}") as editor:
        moves.roll(editor, row, row.moves[0].key, row.attempt.enter(group))


@repeatable
def move(model: Model, scene: str, who: str, version: str, key: str) -> None:
    """The app rolls any dice."""
    live, row = row_of(model, scene, who, version)
    what = live.skill.verb.lower() if moves.move_of(row, key).check else "move"
    with changing(model, live, f"{row.name}'s {what}") as editor:
        moves.make(editor, row, key)
    model.dialog = None


@action
def enter(model: Model, scene: str, rows: list[list[str]], by_keys: bool = False) -> None:
    """Asks for real dice, row after row. Each of `rows` is an id and its version."""
    live, row = row_of(model, scene, *rows[0])
    moves.move_of(row, row.moves[0].key)
    if row.attempt:
        whose = "" if len(live.rows) == 1 and row.id == model.character.id else row.name
        complete(model, row.attempt, partial(_entered, scene, rows), by_keys=by_keys, whose=whose)


def _entered(scene: str, rows: list[list[str]], model: Model, attempt: Attempt) -> None:
    live, row = row_of(model, scene, *rows[0])
    with changing(model, live, f"{row.name}'s {live.skill.verb.lower()}") as editor:
        moves.roll(editor, row, row.moves[0].key, attempt)
    if rest := [[n.id, n.version] for n in editor.live.movers if [n.id, n.version] in rows[1:]]:
        enter.perform(model, scene, rest)


@repeatable
def roll_for_all(model: Model, scene: str, version: str) -> None:
    live = unchanged(showing(model, scene), version)
    what = live.skill.verb.lower() if any(row.test for row in live.up) else "move"
    with changing(model, live, f"the {what} for {_names(live.round)}") as editor:
        moves.round_of(editor)
    SceneState.of(model).held_open = set()  # The thumb is on the main button, which stays put.


@action
def roll_on(model: Model, scene: str, version: str) -> None:
    live = unchanged(showing(model, scene), version)
    with changing(
        model, live, f"the {live.skill.verb.lower()}s for {_names(live.movers)}"
    ) as editor:
        moves.until_something_happens(editor)


@repeatable
def move_all(model: Model, scene: str, version: str, label: str) -> None:
    live = unchanged(showing(model, scene), version)
    chosen = still_there(live.other_moves().get(label))
    with changing(model, live, f"“{label}” for {_names(row for row, _ in chosen)}") as editor:
        moves.make_together(editor, [(row, made.key) for row, made in chosen])


def _names(rows: Iterable[LiveRow]) -> str:
    return listed(row.name for row in rows)


@action
def resume(model: Model, scene: str, who: str) -> None:
    """Resumes someone's row, or with no one named all that are paused."""
    live = showing(model, scene)
    with changing(model, live, f"resuming the {as_noun(live.skill.title)}") as editor:
        for row in live.paused:
            if who in ("", row.id):
                roster.join(editor, row.who)
    model.dialog = None


@action
def set_abandoned(model: Model, scene: str, abandoned: bool) -> None:
    live = showing(model, scene)
    if abandoned:
        roster.finish_falls(live.rows)
    verb = "abandoning" if abandoned else "going on with"
    with changing(model, live, f"{verb} the {as_noun(live.skill.title)}") as editor:
        editor.saved = editor.saved._replace(abandoned=abandoned)
    if abandoned:
        _leave(model)
        model.tell("Scene abandoned.", undo=True)


@action
def finish(model: Model, scene: str) -> None:
    """Leaves a scene, which can be opened again from the log."""
    if (live := showing(model, scene)).over:
        _leave(model)
    else:  # No one who is left can move.
        set_abandoned.perform(model, live.id, True)
        model.tell("Scene ended.", undo=True)


def _leave(model: Model) -> None:
    SceneState.of(model).id = ""
    model.go("check")


@action
def undo_step(model: Model, scene: str, version: str) -> None:
    showing(model, scene)
    last = unchanged(model.campaign.history.last_in(scene), version)
    model.campaign.history.undo(last)
    SceneState.of(model).show(scene)  # Or the one before it, if that was its start.
    model.tell(f"Undid {last.label}.")


@action
def set_taken_back(model: Model, scene: str, taken_back: bool) -> None:
    live = live_scene(model.campaign, scene)
    if not live or bool(live.saved.taken_back) == taken_back:
        raise StaleActionError
    if (reading := ArchiveReading.of(model)).is_archived(scene):
        run = model.campaign.routes.played_with(scene)
        model.requests.append(reading.recalling(run, set_taken_back(scene, taken_back)))
        return
    roster.set_taken_back(live, taken_back)
    model.tell("Undone, for everyone in it." if taken_back else "Redone.")


@action
def copy_scene(model: Model, scene: str) -> None:
    found = still_there(live_scene(model.campaign, scene))
    model.requests.append(Copy(summary.brief(found), "Story"))
