"""One character at one of a route's obstacles, in full."""

from athletics._core.forecast.course import Course, State
from athletics._core.odds import odds
from athletics._core.words import percent
from athletics._play.routes.chances import Better, step_told, would_help

from ..app.actions import StaleActionError, action
from ..app.dialog import Dialog
from ..app.drawing.forecasts import figures
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import facts, notice
from ..app.drawing.workings import aids, breakdown, test_line
from ..app.model import Model
from .grid import Grid
from .slices import Slice, Sliced
from .state import shown_route


class CellDetails(Dialog):
    def __init__(self, model: Model, grid: Grid, step: int, column: int) -> None:
        who, line = grid.columns[column].who, grid.lines[step]
        self.step, self.cell = grid.route.steps[step], line.cells[column]
        super().__init__(f"{who.name}: {self.step.name}")
        found, points = self.cell.passage, model.game.points_left(who.values)
        self._advice = Sliced(would_help(self.cell.approach, found, points))
        self._someone_else = _someone_else(grid, step, found.chance or 0)

    @property
    def _has_advice(self) -> bool:
        return self.cell.passage.chance not in (None, 1)

    @property
    def unfinished(self) -> bool:
        return self._has_advice and self._advice.result is None

    def draw_more(self, model: Model, frame: Frame) -> None:
        """Works on its advice for a slice of time, and draws it once it is all known."""
        self._advice.go_on(Slice())
        if not self.unfinished:
            frame.put("dialog-body", self.body(model))

    def body(self, model: Model) -> Child:
        approach, found = self.cell.approach, self.cell.passage
        arrivals = approach.at_its_start() or {State(): 1.0}
        likeliest = max(arrivals, key=arrivals.__getitem__)
        scene = Course(approach.scene()).at(likeliest)
        check = scene.moves()[0].check or scene.check
        one_roll = odds(check)
        tired = f"They usually come to it with {likeliest.toll} more {scene.toll}."
        return (
            h("p.hint", step_told(self.step, scene)),
            found.is_forbidden and notice(h("p", found.reason), tone="bad"),
            figures("Gets past", scene, found),
            bool(likeliest.toll) and h("p.caution", tired),
            one_roll.allowed and [h("p.caution", text) for text in check.cautions(model.display)],
            (
                h("div.draw", test_line(test), map(breakdown, test.sums()))
                for test in one_roll.tests
            ),
            aids(check),
            self._has_advice and self._what_would_help(bool(scene.helps)),
        )

    def _what_would_help(self, friends_can: bool) -> Child:
        heading = h("h3.label", "What would help")
        if self._advice.result is None:
            return heading, h("p.hint", "Working it out…")
        lines = [
            (label, "too long to work out" if chance is None else percent(chance))
            for label, chance in (*self._advice.result, *self._someone_else)
        ]
        nothing = "Nothing that they can change would help."
        if friends_can:
            nothing += " A friend could: tap their row, in play."
        return heading, facts(lines, "lines") or h("p.hint", nothing)


def _someone_else(grid: Grid, step: int, chance: float) -> list[Better]:
    """Finds who would do better at an obstacle for one, or else someone who might."""
    if not grid.route.steps[step].is_for_one:
        return []
    others = [
        Better(f"Send {own.who.name} instead", cell.passage.chance)
        for own, cell in zip(grid.columns, grid.lines[step].cells, strict=False)
        if cell.passage.is_too_long or (cell.passage.chance or 0) > chance
    ]
    return [max(others, key=lambda better: better.chance or 0)] if others else []


@action
def open_cell(model: Model, version: str, step: int, who: str) -> None:
    grid = Grid(model, shown_route(model, version).route)
    known = grid.columns[: len(grid.lines[step].cells)] if step < len(grid.lines) else []
    if who not in (people := [own.who.id for own in known]):
        raise StaleActionError
    model.dialog = CellDetails(model, grid, step, people.index(who))
