"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable
from fractions import Fraction

Number = int | Fraction

_PLAIN = str.maketrans({"−": "-", "–": "-", "×": "x", "÷": "/", "·": "-", "→": "->"})


def figure(value: Number | float, places: int = 2) -> str:
    """Writes a number to at most `places` decimals. A thousands mark could not be typed back."""
    text = f"{float(value):.{places}f}"
    text = text.rstrip("0").rstrip(".") if places else text
    return "0" if text == "-0" else text.replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(value: Number | float, one: str, many: str = "") -> str:
    text = figure(value)
    return f"{text} {one if text == '1' else many or one + 's'}"


def ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(number % 10) if number % 100 // 10 != 1 else None
    return f"{number}{ending or 'th'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = items
    return f"{', '.join(first)} {joiner} {last}" if first else last


def duration(seconds: Number | float) -> str:
    hours, rest = divmod(round(seconds), 3600)
    if seconds < 120 and seconds != 60:
        return f"{figure(seconds, 1)} s"
    parts = zip((hours, *divmod(rest, 60)), ("h", "min", "s"), strict=True)
    return " ".join(f"{value} {unit}" for value, unit in parts if value)


def percent(chance: float) -> str:
    """Writes a chance, never as 0% for what is possible, nor as 100% for what is not certain."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance + 1e-9:.0%}"  # So that 87.5% rounds one way, however it was summed.


def plain_marks(text: str) -> str:
    """Turns our own marks into ASCII, which is all that a MUSH may show. Names stay as they are."""
    return text.translate(_PLAIN)
