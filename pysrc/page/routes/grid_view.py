"""Each character's chance at each step of a route."""

from athletics._core.odds import all_of
from athletics._core.scene import Passage
from athletics._core.units import Display
from athletics._core.words import Number, percent
from athletics._games import SKILLS
from athletics._play.routes.chances import facing
from athletics._play.routes.route import Obstacle
from athletics._play.routes.saved import SavedRoute
from athletics._play.scenes.summary import obstacle_told

from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, with_classes
from ..app.drawing.icons import icon, skill_icon
from ..app.drawing.widgets import wired
from . import cell as routes_cell
from . import obstacles
from .grid import MOST_COLUMNS, Grid
from .state import ShownRoute

_LIKELY, _UNLIKELY = 0.9, 0.5


def draw(frame: Frame, grid: Grid, shown: ShownRoute) -> None:
    steps, cells = grid.route.steps, grid.cells()
    if not (steps and grid.columns):
        frame.put(
            "grid", steps and h("p.panel", "Tick someone under “Who is here” to see their chances.")
        )
        return
    known = [[cell for cell in line if cell] for line in cells]
    frame.unfinished = any(None in line for line in cells)
    chances = [(cell.chance, n, m) for n, line in enumerate(known) for m, cell in enumerate(line)]
    weakest = None if frame.unfinished or min(chances)[0] == 1 else min(chances)
    names = (h("th", own.who.name, scope="col", translate="no") for own in grid.columns)
    frame.put(
        "grid",
        h("p.weakest", id="grid-weakest"),
        h(
            "table.grid",
            h("thead", h("tr", h("th.unseen", "Step", scope="col"), names)),
            h("tbody", (h("tr", id=f"grid-{n}") for n in range(len(steps)))),
            h("tfoot", h("tr", id="grid-whole")),
        ),
        h(
            "p.hint",
            "Each chance is of getting past the step, however many rolls that takes, with nothing "
            "spent, no help and no fatigue from a load. That is our ruling. Below it is the usual "
            "time.",
            bool(grid.left_out)
            and f" The grid holds {MOST_COLUMNS}, so {grid.left_out} more are left out.",
        ),
    )
    for n, (step, line) in enumerate(zip(steps, cells, strict=True)):
        scene = facing(step, {}, grid.display)
        chances_shown = (
            h(
                "td",
                _cell(
                    cell,
                    scene.clock.briefly(cell.time) if cell.time else "",
                    own.who.name,
                    step,
                    (shown.version, n, own.who.id),
                    weakest == (cell.chance, n, m),
                )
                if cell
                else h("span.cell", "…"),
            )
            for m, (own, cell) in enumerate(zip(grid.columns, line, strict=True))
        )
        frame.put(
            f"grid-{n}",
            _heading(n, step, obstacle_told(scene), shown.id, shown.saved),
            chances_shown,
        )
    frame.put("grid-weakest", _weakest(grid, weakest, frame.unfinished))
    frame.put("grid-whole", not frame.unfinished and _whole(grid, known, grid.display))


def _heading(n: int, step: Obstacle, about: str, id: str, saved: SavedRoute | None) -> Html:
    here = saved and saved.at == step.id and (" ", h("span.tag", "here"))
    kind = f"{SKILLS[step.skill].title} · " if step.title else ""
    words = h(
        "span",
        h("b", f"{n + 1}. {step.name}", here),
        " ",
        h("small", (kind + about).rstrip(" ·")),
        step.note and h("small.note", step.note),
    )
    if not saved:
        return h("th", h("div.step-name", skill_icon(step.skill), words), scope="row")
    edit = wired(obstacles.edit(id, step.id))
    return h(
        "th",
        h("button.step-name", skill_icon(step.skill), words, icon("pencil"), type="button", **edit),
        scope="row",
    )


def _cell(
    cell: Passage, time: str, name: str, step: Obstacle, at: tuple[str, int, str], weakest: bool
) -> Html:
    tone = (
        "success"
        if cell.chance >= _LIKELY
        else "failure"
        if cell.chance >= _UNLIKELY
        else "disaster"
    )
    return h(
        with_classes(f"button.cell.is-{tone}", weakest=weakest),
        h("span.unseen", f"{name}, {step.name}{', the weakest link' if weakest else ''}: "),
        h("b", percent(cell.chance)),
        " ",
        h("small", "barred" if cell.reason else time),
        type="button",
        **wired(routes_cell.open_cell(*at)),
    )


def _weakest(grid: Grid, weakest: tuple[float, int, int] | None, unfinished: bool) -> Child:
    if not weakest:
        return "Working out the chances…" if unfinished else "Everyone is sure to get through."
    chance, step, who = weakest
    where = f"{grid.columns[who].who.name} at {grid.route.steps[step].name}, {percent(chance)}"
    return icon("warning"), h("span", h("b", "Weakest link: "), where)


def _whole(grid: Grid, cells: list[list[Passage]], display: Display) -> Child:
    timed = next((facing(s, {}, display) for s in grid.route.steps if SKILLS[s.skill].lasts), None)
    runs = [all_of(cell.chance for cell in own) for own in zip(*cells, strict=True)]

    def took(own: tuple[Passage, ...]) -> str:
        time: Number | float = sum(cell.time for cell in own)
        known = all(
            cell.time or not SKILLS[s.skill].lasts or cell.chance == 1
            for cell, s in zip(own, grid.route.steps, strict=True)
        )
        return (
            timed.clock.briefly(time)
            if timed and time and known and all(c.chance for c in own)
            else ""
        )

    everyone = len(runs) > 1 and h("small", f"Everyone clean: {percent(all_of(runs))}")
    return h(
        "th",
        h("div.step-name", icon("tick"), h("span", h("b", "A clean run"), " ", everyone)),
        scope="row",
    ), (
        h("td", h("span.cell", h("b", percent(run)), " ", h("small", took(own))))
        for run, own in zip(runs, zip(*cells, strict=True), strict=True)
    )
