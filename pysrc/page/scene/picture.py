"""Everyone on the wall, in the water or on the road."""

import re
from collections.abc import Callable
from typing import NamedTuple

from athletics._core.scene import BAD_END, GOING, GOOD_END
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.drawing.html import Child, h, with_classes
from ..app.drawing.pictures import svg

_HEIGHT = 68
_MOST_BEHIND = 0.3  # Of the picture's width.
_TONES = {GOING: "plain", GOOD_END: "success", BAD_END: "disaster"}
# A flag is two characters. An emoji may have modifiers, and be joined to others.
_SYMBOL = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}|.(?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d.)*"
)


class _Figure(NamedTuple):
    share: float
    row: LiveRow


def initials(name: str) -> str:
    """Picks two letters of a name. One with no letters gives its first symbol, whole."""
    words = [letters for word in name.split() if (letters := list(filter(str.isalnum, word)))]
    if not words:
        return next(iter(_SYMBOL.findall(name)), "")
    first, *rest = words
    return "".join(first[:1] + (rest[-1][:1] if rest else first[1:2]))


def tone(row: LiveRow) -> str:
    return "disaster" if row.saved.caught_by else _TONES.get(row.progress.stage, "failure")


def scene_picture(live: LiveScene, shown: Callable[[LiveRow], bool] | None = None) -> Child:
    rows = filter(shown, live.rows)
    there = (row for row in rows if not (row.out or row.saved.sits_out or row.saved.activity))
    gauges = [(gauge, row) for row in there if (gauge := row.rules.gauge()).shape]
    if not (shape := gauges[0][0].shape if gauges else ""):
        return None
    figures = [_Figure(gauge.share, row) for gauge, row in gauges]
    height = max(_HEIGHT, min(14 * len(figures), 140))
    draw = _wall if shape in ("up", "down") else _bonds if shape == "bonds" else _track
    label = "; ".join(f"{row.name}: {gauge.label}" for gauge, row in gauges)
    return svg(label, height, draw(figures, shape, height))


def _figure(row: LiveRow, x: float, y: float, size: float, trail: str) -> Child:
    pursuer = row.saved.pursuer
    return h(
        with_classes(f"g.is-{tone(row)}", pursuer=pursuer),
        trail and h("path.trail", d=trail),
        h(
            "rect.figure",
            x=x - size,
            y=y - size,
            width=2 * size,
            height=2 * size,
            rx=2.0 if pursuer else size,
        ),
        size >= 7 and h("text.initials", initials(row.name), x=x, y=y + 3),
    )


def _wall(figures: list[_Figure], shape: str, height: int) -> Child:
    slot = min(56.0, 280 / len(figures))
    size, top, foot = max(2.0, min(9.0, slot / 2 - 1)), 9, height - 13
    start, end = (foot, top) if shape == "up" else (top, foot)
    left = 160 - slot * len(figures) / 2
    courses = "".join(f"M10 {y}h300" for y in range(top + 21, foot + 9, 12))
    spots = [
        (left + slot * (n + 0.5), start + (end - start) * max(f.share, 0))
        for n, f in enumerate(figures)
    ]
    return (
        h("path.ground", d=f"M10 {top + 9}h300V{foot + 9}h10v4H0v-4h10z"),
        h("path.mortar", d=courses),
        (
            _figure(f.row, x, y, size, f"M{x:.0f} {start}V{y:.0f}")
            for f, (x, y) in zip(figures, spots, strict=True)
        ),
    )


def _track(figures: list[_Figure], shape: str, height: int) -> Child:
    slot = min(24.0, (height - 4) / len(figures))
    size, top = max(2.0, min(9.0, slot / 2 + 0.5)), (height - slot * len(figures)) / 2
    waves = "".join(f"M28 {y}q11-6 22 0" + "t22 0" * 11 for y in range(12, height, 22))
    # The line moves in, to make room for anyone who has yet to reach it.
    behind = min(0.0, *(f.share for f in figures))
    line = 20 + 280 * min(-behind / (1 - behind), _MOST_BEHIND)

    def across(share: float) -> float:
        return line + (300 - line) * share if share >= 0 else line - (line - 20) * share / behind

    ground = {
        "water": (
            h("path.ground", d=f"M0 0h28v{height}H0zM292 0h28v{height}h-28z"),
            h("path.rule.waves", d=waves),
        ),
        "land": (
            h("rect.ground", x=0, y=0, width=320, height=height, rx=6),
            h("path.rule", d=f"M{line:.0f} 4V{height - 4}"),
            h("path.rule.faint", d=f"M300 4V{height - 4}"),
        ),
    }
    spots = [(across(f.share), top + slot * (n + 0.5)) for n, f in enumerate(figures)]
    rails = h("path.rail", d="".join(f"M20 {y:.0f}H300" for _, y in spots))
    return ground.get(shape, rails), (
        _figure(f.row, x, y, size, f"M{min(x, line):.0f} {y:.0f}H{x:.0f}")
        for f, (x, y) in zip(figures, spots, strict=True)
    )


def _bonds(figures: list[_Figure], shape: str, height: int) -> Child:
    slot, y = min(90.0, 320 / len(figures)), height / 2
    size, left = max(2.0, min(11.0, slot / 7)), 160 - slot * len(figures) / 2

    def cuffed(x: float, free: float) -> str:
        apart = size * (1.9 + 0.5 * free)
        ring = f"a{size * 0.7:.1f} {size * 0.7:.1f} 0 1 0 {'4 0' if free else '.01 0'}"
        return "".join(
            f"M{x + side * apart - 2 * free:.1f} {y - size * 0.7:.1f}{ring}" for side in (-1, 1)
        )

    spots = (left + slot * (n + 0.5) for n in range(len(figures)))
    return (
        (h("path.rule", d=cuffed(x, f.share)), _figure(f.row, x, y, size, ""))
        for f, x in zip(figures, spots, strict=True)
    )
