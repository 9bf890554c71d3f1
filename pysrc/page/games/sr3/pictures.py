"""A small picture, for the skills where one says it faster than words."""

from athletics._core.check import Outcome, Result
from athletics._core.units import KILOGRAM, Display
from athletics._games.sr3.encumbrance import BURDENS
from athletics._games.sr3.skills.carry import Carry
from athletics._games.sr3.skills.fall import Fall
from athletics._games.sr3.skills.jump import Jump
from athletics._games.sr3.wounds import BOXES, LEVELS
from page.app.drawing.html import Child, Html, h
from page.app.drawing.pictures import GROUND, arc, flight, gap, svg


def picture(result: Result, display: Display) -> Html:
    check = result.check
    if isinstance(check, Carry):
        return _load(check, display)
    if not result.allowed:
        return Html()
    if isinstance(check, Fall) and check.level:
        return _damage(check.level, BOXES.index(result.facts["boxes"]))
    if not isinstance(check, Jump):
        return Html()
    upward = check.kind == "vertical"
    if check.distance is not None:
        return (_ledge if upward else gap)(display(check.distance), result.outcome)
    meters = result.facts["meters"]
    return _leap(
        float(meters and meters / check.limit), display(meters), display.limit(check.limit), upward
    )


def _ledge(height: str, outcome: Outcome) -> Html:
    made = outcome is Outcome.SUCCESS
    return svg(
        f"A jump that {'reaches' if made else 'misses'} a ledge {height} up",
        74,
        h("path.ground", d="M0 68h190V22h130v52H0z"),
        h("text", height, x=255, y=52),
        flight("M140 63Q160 -20 210 17", 210, 17)
        if made
        else flight("M140 63Q160 10 184 44", 184, 44),
    )


def _leap(share: float, reached: str, limit: str, upward: bool) -> Html:
    label = f"A jump of {reached}, against a limit of {limit}"
    if upward:
        y = 62 - 52 * share
        return svg(
            label,
            74,
            h("path.ground", d="M0 68h320v6H0z"),
            h("path.rule", d="M130 10h60"),
            h("text", f"limit {limit}", x=236, y=14),
            h("text.strong", reached, x=100, y=y + 4),
            flight(f"M160 66V{y:.0f}", 160, y),
        )
    x = 70 + 200 * share
    return svg(
        label,
        74,
        h("path.ground", d=f"M0 {GROUND}h320v6H0z"),
        h("path.rule", d=f"M270 16V{GROUND}"),
        h("text", f"limit {limit}", x=270, y=11),
        h("text.strong", reached, x=x, y=70),
        arc(x, GROUND - 5) if share else h("circle.figure", cx=x, cy=GROUND - 5, r=5),
    )


def _damage(start: int, end: int) -> Html:
    steps: list[Child] = []
    for column, level in enumerate(range(len(LEVELS) - 1, -1, -1)):
        x, y = column * 64, 12 + column * 7
        look = "on" if level == end else "passed" if end < level <= start else "off"
        steps.append(h(f"rect.step.{look}", x=x + 1, y=y, width=62, height=46 - y, rx=2))
        name = LEVELS[level] if level else "Unhurt"
        steps.append(h("text.strong" if level == end else "text", name, x=x + 32, y=59))
        if look == "passed":
            steps.append(h("path.flight", d=f"M{x + 32} {y - 3}q40-12 58 3"))
        elif look == "on":
            steps.append(h("circle.figure", cx=x + 32, cy=y - 6, r=5))
    ending = LEVELS[end] if end else "nothing"
    return svg(f"Damage starts at {LEVELS[start]} and ends at {ending}", 64, steps)


def _load(check: Carry, display: Display) -> Html:
    limits = [check.strength * burden.kg_per_strength for burden in BURDENS]
    x = 4 + min(float(check.load / limits[-1]) * 288, 308)
    zones = [
        (
            h(
                "rect.step.passed"
                if burden is check.burden and not check.overloaded
                else "rect.step.off",
                x=4 + 72 * n,
                y=22,
                width=71,
                height=20,
                rx=2,
            ),
            h("text", burden.fatigue.title() if burden.stun else "Easy", x=40 + 72 * n, y=36),
            h("text", display.limit(limit, KILOGRAM), x=76 + 72 * n, y=56),
        )
        for n, (burden, limit) in enumerate(zip(BURDENS, limits, strict=True))
    ]
    load = display(check.load, KILOGRAM)
    return svg(
        f"A load of {load}, against a most of {display.limit(limits[-1], KILOGRAM)}",
        60,
        zones,
        h("path.figure", d=f"M{x:.0f} 23l-4-9h8z"),
        h("text.strong", load, x=min(max(x, 24.0), 290.0), y=10),
    )
