"""Adding a route's steps, and changing them."""

from contextlib import suppress

from athletics._core.errors import InputError
from athletics._core.fields import Choice, Fields, Option, Values
from athletics._core.links import write_query
from athletics._games import SKILLS
from athletics._play.routes import editing
from athletics._play.routes.chances import facing, step_told
from athletics._play.routes.route import NAME, NOTE, TITLE, Obstacle, Route, goal_fields, obstacle
from athletics._play.routes.saved import Removed, SavedRoute

from ..app.actions import action, repeatable, still_there
from ..app.dialog import Dialog, for_good
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button
from ..app.model import Model
from ..check.links import open_obstacle
from ..check.state import CheckState, open_form
from . import play
from .actions import named, open_route, saved_route
from .state import Preparing, RouteState

_NEW = "new"


class _StepForm(Dialog):
    def __init__(self, title: str, button: str, step: Obstacle, first: Fields) -> None:
        goals = goal_fields(step.skill)
        fields = {**first, TITLE.name: TITLE, **goals, NOTE.name: NOTE}
        words = {TITLE.name: step.title, NOTE.name: step.note}
        super().__init__(title, button, fields, {**step.whole_goal, **words})
        self.folded = [name for name, field in goals.items() if field.rare]
        self.step, self.saved = step, dict(self.values)

    def filled(self, step: Obstacle) -> Obstacle:
        return obstacle(SKILLS[step.skill], {**step.values, **self.values})._replace(id=step.id)


class AddStep(_StepForm):
    def __init__(self, model: Model) -> None:
        state = RouteState.of(model)
        self.route = state.preparing.route if state.preparing else ""
        routes, first = model.campaign.routes.of(model.skill.game), {}
        if self.route not in routes:
            options = {id: Option(saved.name) for id, saved in routes.items()} | {
                _NEW: Option("A new one")
            }
            usual = state.id if state.id in routes else next(iter(options))
            choice = {"route": Choice("Route", options, usual).named("route")} if routes else {}
            self.route, first = _NEW, {**choice, NAME.name: _NEW_NAME if routes else NAME}
        step = Obstacle(model.skill.key, _on_the_form(model), {})
        super().__init__(f"Add to route: {model.skill.title}", "Add", step, first)
        self.propose(model)

    def propose(self, model: Model) -> None:
        with suppress(InputError):
            scene = facing(self.filled(self.step), model.character.stats, model.display)
            self.values |= self.untouched(scene.proposed_goal())

    def confirm(self, model: Model) -> None:
        campaign, step = model.campaign, self.filled(self.step)
        # A name that was typed means a new route, whichever is picked.
        id = _NEW if self.values.get(NAME.name) else self.values.get("route", self.route)
        if id == _NEW:
            id = editing.add(
                campaign, Route(named(self.values[NAME.name]), model.skill.game, (step,))
            )
        else:
            saved = saved_route(model, id)
            _save(model, id, saved, [*saved.steps, step], f"adding {step.name}")
        saved, state = saved_route(model, id), RouteState.of(model)
        state.id, state.preparing = id, Preparing(id)
        model.tell(f"Added as obstacle {len(saved.steps)} of {saved.name}.", undo=True)


_NEW_NAME = type(NAME)("Name, if it is a new one", "").named(NAME.name)


class EditStep(_StepForm):
    def __init__(self, route: str, step: Obstacle) -> None:
        super().__init__(step.name, "Save", step, {})
        self.route = route

    @property
    def edited(self) -> bool:
        return self.values != self.saved or bool(self.form.mistakes)

    def confirm(self, model: Model) -> None:
        _replace(model, self.route, self.filled(_step(model, self.route, self.step.id)[1]))

    def body(self, model: Model) -> Child:
        saved = model.campaign.routes.get(self.route)
        if not saved or not (found := saved.step(self.step.id)):
            return h("p", "This obstacle has been removed.")
        at, n = (self.route, found.id), saved.ids.index(found.id)
        return h(
            "fieldset.stack.tight",
            h(
                "p.hint",
                f"Obstacle {n + 1} of {len(saved.steps)}. ",
                step_told(found, facing(found, {}, model.display)),
            ),
            h(
                "div.row.spread",
                button("Edit it on its form", prepare(*at), glyph="pencil"),
                button(
                    "Play from here", play.go_to(self.route, saved.version, found.id), glyph="play"
                ),
            ),
            h(
                "div.row.spread",
                button("Move up", move(*at, -1), disabled=not n),
                button("Move down", move(*at, 1), disabled=n == len(saved.steps) - 1),
            ),
            h(
                "div.row.close",
                button("Duplicate", duplicate(*at), "quiet", "copy"),
                button("Remove", remove(*at), "quiet", "trash"),
            ),
            disabled=self.edited,  # Or what was typed would be lost.
        )


def _on_the_form(model: Model) -> Values:
    return CheckState.of(model).draft.values(model.character.id)


def _step(model: Model, route: str, id: str) -> tuple[SavedRoute, Obstacle]:
    saved = saved_route(model, route)
    return saved, still_there(saved.step(id))


def _save(model: Model, id: str, saved: SavedRoute, steps: list[Obstacle], label: str) -> None:
    editing.save(model.campaign, id, editing.with_steps(saved, steps), label)


def _replace(model: Model, route: str, step: Obstacle) -> None:
    saved = saved_route(model, route)
    steps = [step if old.id == step.id else old for old in saved.steps]
    _save(model, route, saved, steps, f"the change to {step.name}")


@action
def prepare(model: Model, route: str, id: str = "") -> None:
    """Goes to the forms: to change a step's obstacle, or with none to add steps."""
    saved_route(model, route)
    model.dialog = None
    if id:
        step = _step(model, route, id)[1]
        skill = SKILLS[step.skill]
        open_obstacle(model, skill, write_query(skill.fields, step.values))
        # What an obstacle has people bring is everyone's, whoever is active when it is saved.
        draft, members = CheckState.of(model).draft, model.campaign.party.members(skill.game)
        draft.brought |= {who.id: draft.brought[model.character.id] for who in members}
    RouteState.of(model).preparing = Preparing(route, id)
    model.go("check")


@action
def save_obstacle(model: Model, version: str, route: str, id: str) -> None:
    step = _step(model, route, id)[1]
    if open_form(model, version).readable:
        words = {TITLE.name: step.title, NOTE.name: step.note}
        new = obstacle(model.skill, {**_on_the_form(model), **step.goal, **words})
        _replace(model, route, new._replace(id=id))
        open_route.perform(model, route)


@action
def edit(model: Model, route: str, id: str) -> None:
    model.dialog = EditStep(route, _step(model, route, id)[1])


@repeatable
def move(model: Model, route: str, id: str, by: int) -> None:
    saved, step = _step(model, route, id)
    steps = [other for other in saved.steps if other is not step]
    steps.insert(max(0, saved.ids.index(id) + by), step)
    _save(model, route, saved, steps, f"moving {step.name}")


@action
def duplicate(model: Model, route: str, id: str) -> None:
    saved, step = _step(model, route, id)
    steps, model.dialog = list(saved.steps), None
    steps.insert(saved.ids.index(id) + 1, step._replace(id=""))
    _save(model, route, saved, steps, f"copying {step.name}")


@action
def remove(model: Model, route: str, id: str) -> None:
    saved, step = _step(model, route, id)
    model.dialog = None
    _save(model, route, saved, [s for s in saved.steps if s is not step], f"removing {step.name}")
    model.tell(f"Removed {step.name}.", undo=True)


def _removed(model: Model, route: str, id: str) -> tuple[SavedRoute, Removed]:
    saved = saved_route(model, route)
    return saved, still_there(next((each for each in saved.removed if each.step.id == id), None))


@action
def bring_back(model: Model, route: str, id: str) -> None:
    saved, (step, place) = _removed(model, route, id)
    steps = [*saved.steps[:place], step, *saved.steps[place:]]
    _save(model, route, saved, steps, f"bringing back {step.name}")
    model.tell(f"{step.name} is back.")


@action
def ask_to_erase(model: Model, route: str, id: str) -> None:
    name = _removed(model, route, id)[1].step.name
    model.dialog = for_good(name, "The obstacle and its note go.", erase(route, id))


@action
def erase(model: Model, route: str, id: str) -> None:
    saved, removed = _removed(model, route, id)
    editing.erase_step(model.campaign, route, saved, removed)
    model.tell(f"Deleted {removed.step.name} for good.")
