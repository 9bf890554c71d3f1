"""Bar charts of chances."""

from math import ceil
from typing import NamedTuple

from athletics._core.check import Check, Outcome
from athletics._core.odds import Odds
from athletics._core.units import Display, Unit
from athletics._core.words import Number, figure, percent

from ..app.drawing.html import Html, h

MOST_BARS = 10
_SLIVER, _ALIKE = 0.06, 0.01
_WIDTH, _TOP, _FLOOR = 320, 16, 74


class Bar(NamedTuple):
    label: str
    chance: float
    tone: str = "plain"


def bars(check: Check, odds: Odds, display: Display) -> tuple[str, list[Bar]]:
    """A title, and the spread of the fact that matters or else of the outcomes."""
    headline = check.headline
    if len(odds.spread) < 2:
        shown = (outcome for outcome in Outcome if outcome in odds.outcomes)
        return "Outcome", [Bar(o.title(), odds.of(o), o) for o in shown]
    unit = headline.unit
    scale = float(unit.to(display.unit(unit), 1)) if isinstance(unit, Unit) else 1

    def label(value: Number) -> str:
        shown = float(value) * scale
        return figure(shown, 2 if abs(shown) < 1 else 1)

    title = (
        f"{headline.label} ({display.unit(unit).symbol})"
        if isinstance(unit, Unit)
        else headline.label
    )
    found = []
    for group in _groups(odds.spread):
        low, high = label(group[0]), label(group[-1])
        tones = {check.tone(value) or "plain" for value in group}
        found.append(
            Bar(
                low if low == high else f"{low}…{high}",
                min(sum(odds.spread[value] for value in group), 1 - 1e-9),
                tones.pop() if len(tones) == 1 else "plain",
            )
        )
    return title, found


def is_telling(series: list[Bar]) -> bool:
    """Whether a chart is worth showing.

    One bar and slivers is not, nor are bars that are all alike.
    """
    *rest, tallest = sorted(bar.chance for bar in series)
    return bool(rest) and rest[-1] >= _SLIVER * tallest and tallest - rest[0] >= _ALIKE


def _groups(spread: dict[Number, float]) -> list[list[Number]]:
    """Groups values into few enough bars to label. The unlikely ends share one each."""
    values = list(spread)
    if len(values) <= 13:
        return [[value] for value in values]
    likely = [n for n, value in enumerate(values) if spread[value] >= 0.01] or [0, len(values) - 1]
    first, last = likely[0], likely[-1] + 1
    size = 1 if last - first <= MOST_BARS - 2 else ceil((last - first) / 5)
    middle = [values[n : min(n + size, last)] for n in range(first, last, size)]
    return [group for group in (values[:first], *middle, values[last:]) if group]


def chart(title: str, series: list[Bar]) -> Html:
    tallest = max(bar.chance for bar in series)
    slot = min(_WIDTH / len(series), 80)
    left = (_WIDTH - slot * len(series)) / 2
    shapes = []
    for n, bar in enumerate(series):
        height = max((_FLOOR - _TOP) * bar.chance / tallest, 1.0 if bar.chance else 0.0)
        x, y = left + slot * (n + 0.5), _FLOOR - height
        shapes.append(
            h(f"rect.is-{bar.tone}", x=x - slot * 0.4, y=y, width=slot * 0.8, height=height, rx=2)
        )
        shapes.append(h("text.chance", percent(bar.chance), x=x, y=y - 4))
        shapes.append(h("text", bar.label, x=x, y=_FLOOR + 13))
    spoken = "; ".join(f"{bar.label}: {percent(bar.chance)}" for bar in series)
    crowded = len(series) > 8
    picture = h(
        "svg.chart.crowded" if crowded else "svg.chart",
        shapes,
        viewBox=f"0 0 {_WIDTH} {_FLOOR + 18}",
        role="img",
        aria_label=f"{title}. {spoken}",
    )
    return h("figure", picture, h("figcaption", title))
