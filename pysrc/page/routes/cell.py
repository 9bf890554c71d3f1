"""One character at one of a route's obstacles, in full."""

from athletics._core.odds import odds
from athletics._core.words import percent
from athletics._play.routes.chances import facing, passage, would_help
from athletics._play.routes.route import Route
from athletics._play.scenes.summary import obstacle_told

from ..app.actions import StaleActionError, action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import facts, notice
from ..app.drawing.workings import aids, breakdown, test_line
from ..app.model import Model
from .grid import column
from .state import shown_route


class Cell(Dialog):
    """One character at one step."""

    def __init__(self, model: Model, route: Route, step: int, who: str) -> None:
        self.route, self.step, self.who = route, route.steps[step], who
        super().__init__(f"{model.member(who).name}: {self.step.name}")

    def body(self, model: Model) -> Child:
        if not (who := model.campaign.party.get(self.who)):
            return h("p", "They are gone from the party.")
        scene = facing(self.step, column(model, self.route, who).values, model.display)
        now, check = passage(scene), scene.moves()[0].check or scene.check
        one_roll = odds(check)
        figures = [("Gets past", percent(now.chance))]
        if now.time:
            figures.append(("Usually takes", scene.clock.took(now.time)))
        if scene.mishap and one_roll.tests:
            figures.append(("One roll succeeds", percent(one_roll.chance)))
        cautions = check.cautions(model.display) if one_roll.allowed else []
        better = [(label, percent(after.chance)) for label, after in would_help(scene, now)]
        none = "Nothing that they can change would help."
        if scene.helps:
            none += " A friend could: see Help on their row, in play."
        return (
            h("p.hint", obstacle_told(scene)),
            now.reason and notice(h("p", now.reason), tone="bad"),
            facts(figures, "facts.big"),
            (h("p.caution", text) for text in (scene.unforeseen(), *cautions) if text),
            (
                h("div.draw", test_line(test), map(breakdown, test.sums()))
                for test in one_roll.tests
            ),
            aids(check),
            now.chance < 1
            and (h("h3.label", "What would help"), facts(better, "lines") or h("p.hint", none)),
        )


@action
def open_cell(model: Model, version: str, step: int, who: str) -> None:
    if step >= len((route := shown_route(model, version).route).steps):
        raise StaleActionError
    model.dialog = Cell(model, route, step, who)
