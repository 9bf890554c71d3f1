"""Each character's chance at each obstacle of a route."""

from typing import Any

from athletics._core.forecast.passage import Passage
from athletics._core.scene import Scene
from athletics._core.words import percent
from athletics._games import SKILLS
from athletics._play.routes.chances import clean_run, facing, step_told
from athletics._play.routes.route import Obstacle
from athletics._play.routes.saved import SavedRoute

from ..app.drawing.forecasts import toll_told
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, with_classes
from ..app.drawing.icons import icon, skill_icon
from ..app.drawing.widgets import wired
from ..party import openers as party_openers
from . import cell as routes_cell
from . import obstacles, verdict
from .grid import MOST_COLUMNS, Grid, Line
from .state import ShownRoute

_LIKELY, _UNLIKELY = 0.9, 0.5


def draw(frame: Frame, grid: Grid, shown: ShownRoute) -> None:
    steps = grid.route.steps
    if not (steps and grid.columns):
        frame.put(
            "grid", steps and h("p.panel", "Tick someone under “Who is here” to see their chances.")
        )
        return
    people = (own.who for own in grid.columns[: grid.shown])
    names = (h("th", who.name, scope="col", translate="no") for who in people)
    frame.put(
        "grid",
        h("p.weakest", id="grid-weakest"),
        h(
            "table.grid",
            h("thead", h("tr", h("th.unseen", "Obstacle", scope="col"), names)),
            h("tbody", (h("tr", id=f"grid-{n}") for n in range(len(steps)))),
            h("tfoot", h("tr", id="grid-whole")),
        ),
        h(
            "p.hint",
            "Each chance is of getting past after a clean run so far, however many rolls that "
            "takes, with nothing spent and no help. That is our ruling.",
            bool(grid.left_out)
            and f" The grid holds {MOST_COLUMNS}, so {grid.left_out} more are left out.",
        ),
    )
    _draw_lines(frame, grid, shown, range(len(steps)))


def draw_what_is_new(frame: Frame, grid: Grid, shown: ShownRoute) -> None:
    """Adds to a grid that is on the screen the cells that have just been worked out."""
    frame.unfinished = grid.unfinished
    if grid.first_new is not None:
        begun = sum(bool(line.cells) for line in grid.lines)
        _draw_lines(frame, grid, shown, range(grid.first_new, begun))


def _draw_lines(frame: Frame, grid: Grid, shown: ShownRoute, numbers: range) -> None:
    """Draws some lines, and all that depends on the whole grid."""
    weakest = verdict.weakest(grid)
    version = shown.version  # It takes a while to work out.
    for n in sorted({*numbers, weakest.line} if weakest else numbers):
        step, line = grid.route.steps[n], grid.lines[n]
        scene = facing(step, {}, grid.display)
        cells = [
            _cell(grid, version, scene, n, m, weakest)
            for m in range(min(len(line.cells), grid.shown))
        ]
        waiting = [h("span.cell", "…")] * (grid.shown - len(cells))
        about = step_told(step, scene) + _best_if_left_out(grid, line)
        heading = _heading(n, step, about, shown.id, shown.saved)
        frame.put(f"grid-{n}", heading, (h("td", cell) for cell in (*cells, *waiting)))
    frame.put("grid-weakest", verdict.told(grid, weakest))
    frame.put("grid-whole", not grid.unfinished and _whole(grid))


def _best_if_left_out(grid: Grid, line: Line) -> str:
    if line.taken_by is None or line.taken_by < grid.shown:
        return ""
    chance = line.cells[line.taken_by].passage.chance
    return f": {grid.columns[line.taken_by].who.name} is best, at {_figure(chance)}"


def _figure(chance: float | None) -> str:
    return "?" if chance is None else percent(chance)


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
    grid: Grid,
    version: str,
    scene: Scene[Any],
    n: int,
    column: int,
    weakest: verdict.Weakest | None,
) -> Html:
    step, line, who = grid.route.steps[n], grid.lines[n], grid.columns[column].who
    found = line.cells[column].passage
    is_weakest = weakest == (found.chance, n, column)
    whose = h(
        "span.unseen", f"{who.name}, {step.name}{', the weakest link' if is_weakest else ''}: "
    )
    if found.lacks:
        label = SKILLS[step.skill].fields[found.lacks[0]].label
        ask = wired(party_openers.ask_for_stat(who.id, found.lacks[0]))
        return h("button.cell.is-plain", whose, h("small", f"Set {label}"), type="button", **ask)
    notes = _notes(scene, found)
    if line.taken_by is not None:
        notes.insert(0, "best" if line.counts_for(column) else "")
    look = f"button.cell.is-{_tone(found.chance if line.counts_for(column) else None)}"
    return h(
        with_classes(look, weakest=is_weakest),
        whose,
        h("b", _figure(found.chance)),
        ((" ", h("small", note)) for note in notes if note),
        type="button",
        **wired(routes_cell.open_cell(version, n, who.id)),
    )


def _notes(scene: Scene[Any], found: Passage) -> list[str]:
    if found.reason:
        return ["too long" if found.chance is None else "cannot try"]
    return [
        scene.clock.briefly(round(found.time)) if round(found.time) else "",
        toll_told(scene, found),
    ]


def _tone(chance: float | None) -> str:
    if chance is None:
        return "idle"
    return "success" if chance >= _LIKELY else "failure" if chance >= _UNLIKELY else "disaster"


def _whole(grid: Grid) -> Child:
    runs = [grid.run_of(column) for column in range(len(grid.columns))]
    chances = [clean_run([found.chance for _, found in run]) for run in runs]
    together = clean_run(chances) if len(runs) > 1 else None
    everyone = together is not None and h("small", f"Everyone clean: {percent(together)}")
    heading = h("div.step-name", icon("tick"), h("span", h("b", "A clean run"), " ", everyone))

    def total(run: list[tuple[int, Passage]], chance: float | None) -> Html:
        figure = h("b", _figure(chance))
        return h(
            "td", h("span.cell", figure, " ", h("small", _time_of(grid, run) if chance else ""))
        )

    return h("th", heading, scope="row"), map(total, runs[: grid.shown], chances)


def _time_of(grid: Grid, run: list[tuple[int, Passage]]) -> str:
    """The usual time of a whole run, if each of its obstacles has one."""
    timed = [
        (grid.route.steps[n], found) for n, found in run if SKILLS[grid.route.steps[n].skill].lasts
    ]
    time = sum(found.time for _, found in timed)
    if not (time and all(found.time or found.chance == 1 for _, found in timed)):
        return ""
    if not all(step.kind.keeps_time for step, _ in timed):
        return ""
    return facing(timed[0][0], {}, grid.display).clock.briefly(round(time))
