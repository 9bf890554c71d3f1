"""Shapes that any game's pictures can use, and the picture of a scene."""

from athletics._core.check import Outcome
from athletics._core.scene import Gauge

from .html import Child, Html, h

GROUND = 50


def svg(label: str, height: int, *shapes: Child) -> Html:
    return h("svg.picture", shapes, viewBox=f"0 0 320 {height}", role="img", aria_label=label)


def flight(path: str, x: float, y: float) -> Child:
    return h("path.flight", d=path), h("circle.figure", cx=x, cy=y, r=5)


def arc(x: float, y: float) -> Child:
    return flight(f"M70 {GROUND - 5}Q{(70 + x) / 2:.0f} -28 {x:.0f} {y}", x, y)


def gap(width: str, outcome: Outcome) -> Html:
    landing = {Outcome.SUCCESS: (262, GROUND - 5), Outcome.FAILURE: (228, 60)}
    return svg(
        f"A jump that {'clears' if outcome is Outcome.SUCCESS else 'misses'} a gap of {width}",
        74,
        h("path.ground", d=f"M0 {GROUND}h80v24H0zM240 {GROUND}h80v24h-80z"),
        h("path.rule", d="M84 64h46M84 60v8"),
        h("path.rule", d="M236 64h-46M236 60v8"),
        h("text", width, x=160, y=68),
        arc(*landing.get(outcome, (204, 66))),
    )


def gauge_picture(gauge: Gauge) -> Html:
    shapes: Child
    if gauge.shape in ("up", "down"):
        start, end = (84, 12) if gauge.shape == "up" else (12, 84)
        y = start + (end - start) * gauge.share
        courses = "".join(f"M170 {n}h150" for n in range(32, 90, 14))
        shapes = (
            h("path.ground", d="M0 90h170V18h150v78H0z"),
            h("path.mortar", d=courses),
            h("path.rule.faint", d=f"M158 {start}V{end}"),
            h("path.trail", d=f"M158 {start}V{y:.0f}"),
            h("circle.figure", cx=158, cy=y, r=6),
        )
        return svg(gauge.label, 96, shapes)
    x = 28 + 264 * gauge.share
    if gauge.shape == "bonds":
        gap = 24 * gauge.share
        cuffs = (h("circle.trail", cx=160 + side * (42 + gap), cy=26, r=18) for side in (-1, 1))
        shapes = cuffs, h("path.trail", d=f"M{136 - gap:.0f} 26h24M{184 + gap:.0f} 26h-24")
    elif gauge.shape == "meter":
        shapes = (
            h("rect.step.off", x=0, y=14, width=320, height=24, rx=4),
            h("rect.figure", x=0, y=14, width=320 * gauge.share, height=24, rx=4),
        )
    else:
        water = gauge.shape == "water"
        shapes = (
            h("path.ground", d="M0 32h28v20H0zM292 32h28v20h-28z" if water else "M0 32h320v8H0z"),
            water and h("path.rule", d="M28 40q11-7 22 0" + "t22 0" * 11),
            h("path.rule", d="M300 32V6l14 5-14 5"),
            h("path.trail", d=f"M28 25H{x:.0f}"),
            h("circle.figure", cx=x, cy=25, r=6),
        )
    return svg(gauge.label, 52, shapes)
