"""Numbers and lists as they read in a sentence."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from unicodedata import combining, normalize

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


def as_noun(title: str) -> str:
    """Turns a title into a noun for the middle of a sentence."""
    return "test" if title == "Other" else title[:1].lower() + title[1:]


@lru_cache(maxsize=512)
def name_order(name: str) -> tuple[str | int, ...]:
    """A sort key that ignores case and accents, and puts "Ganger 2" before "Ganger 10"."""
    letters = "".join(c for c in normalize("NFKD", name.casefold()) if not combining(c))
    return tuple(int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", letters)))


def numbered(names: Mapping[str, str]) -> dict[str, str]:
    """Makes each name unique, by numbering those that are shared."""
    uses, so_far = Counter(names.values()), Counter[str]()
    unique = {}
    for id, name in names.items():
        so_far[name] += 1
        unique[id] = f"{name} {so_far[name]}" if uses[name] > 1 else name
    return unique
