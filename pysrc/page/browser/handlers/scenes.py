"""Starting a scene, and its steps."""

from athletics._core.errors import InputError
from athletics._core.fields import Values
from athletics._play.attempt import Attempt, begin
from athletics._play.party import Character
from athletics._play.tracker import SCENES, SavedScene, outline

from ...views import party, scene
from ...views.html import Html, h, join
from ..app import App, on
from .real_dice import complete


@on("set-scene")
def set_scene(app: App, _: str) -> None:
    desk = app.desk
    check, tracker = desk.check(), desk.tracker
    kind = SCENES[check.key]
    asks = {name: check.fields[name] for name in kind.asks}
    replaces = bool(tracker.running())

    def planned(values: Values) -> SavedScene:
        if missing := [field.label for name, field in asks.items() if values[name] is None]:
            raise InputError(f"This scene needs the {missing[0]}.")
        asked = check.but(**{name: values[name] for name in asks})
        return outline(asked, {name: values[name] for name in kind.goals}, desk.overrides)

    def preview() -> Html:
        try:
            forecast = scene.forecast_view(tracker.scene(planned(form.values)))
        except InputError as error:
            forecast = h("p.hint", str(error))
        warning = replaces and h("p.caution", "Starting ends the scene in progress.")
        return join(None if form.mistakes else forecast, warning)

    def start(values: Values) -> None:
        saved = planned(values)
        first = tracker.scene(saved)
        if reason := first.blocked(first.moves()[0]):
            raise InputError(reason)
        # A Speed is kept, so that it is asked for only once.
        desk.set({name: values[name] for name in asks if check.values[name] is None})
        tracker.start(saved)
        app.go("scene")
        if replaces:
            app.close()
            app.say("The earlier scene has ended.", undo=True)

    fields = {**kind.goals, **asks}
    title = f"Play it out: {check.title}"
    form = app.show(
        title, fields=fields, values=check.values, confirm="Start", done=start, live=preview
    )


def next_step(app: App, *, typed: bool = False) -> None:
    tracker = app.desk.tracker
    if saved := tracker.running():
        make_move(app, tracker.scene(saved).moves()[0].key, typed=typed)
    else:
        leave(app, "")


@on("move")
def make_move(app: App, key: str, *, typed: bool = False) -> None:
    tracker = app.desk.tracker
    move = tracker.move(key)
    if not move.check:
        tracker.wait(key)
    elif move.helper:
        _ask_who_helps(app)
    else:
        _roll(app, key, app.desk.attempt(move.check, typed=typed))


def _roll(app: App, key: str, attempt: Attempt, helper: Character | None = None) -> None:
    tracker = app.desk.tracker

    def record(done: Attempt) -> None:
        tracker.roll(key, done, helper)
        app.desk.karma_dice = {}

    complete(app, attempt, record)


def _ask_who_helps(app: App) -> None:
    if not (others := app.desk.tracker.helpers()):
        raise InputError("No one else in the party can try this round.")
    app.show("Who helps?", party.roster(others, "", "helper"))


@on("helper")
def help_swimmer(app: App, id: str) -> None:
    app.close()
    check = app.desk.tracker.move("help").check
    if check and (helper := app.campaign.party.get(id)):
        _roll(app, "help", begin(check.but(**{**helper.stats, "speed": None})), helper)


@on("undo-step")
def undo_step(app: App, _: str) -> None:
    app.desk.tracker.undo()


@on("leave-scene")
def leave(app: App, _: str) -> None:
    tracker = app.desk.tracker
    if saved := tracker.saved():
        tracker.close()
        if not saved.progress.over:
            app.say("Scene abandoned.", undo=True)
    app.go("check")
