"""Shapes that any game's pictures can use."""

from athletics._core.check import Outcome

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
