"""Reads numbers as people type them, and writes them back exactly."""

import re
from fractions import Fraction
from unicodedata import category, normalize

from .errors import InputError
from .units import FOOT, INCH, SPELLINGS, UNITS, Unit

_LONGEST = 60
# What Unicode's normalization leaves as it is.
_KEYBOARD = str.maketrans(
    {"−": "-", "–": "-", "’": "'", "‘": "'", "′": "'", "”": '"', "“": '"', "⁄": "/"}
    | {"ー": "-", "、": ",", "。": "."}
)
_TERM = r"([\d.,][\d.,/ ]*)([a-z]+\.?|''|['\"])? ?"


class UnreadableError(Exception):
    """Not a number of the kind wanted. The field that asked words the message."""


def plain_keys(text: str) -> str:
    """Turns any keyboard's digits and marks, such as full-width ones, into ASCII."""
    return text if text.isascii() else "".join(map(_normalized, text)).translate(_KEYBOARD)


def _normalized(character: str) -> str:
    plain = normalize("NFKC", character)
    if category(character) != "No":
        return plain
    # These must not run into the digit before them: 1½ is not 11/2, and 5² is not 52.
    return f" {plain}" if "⁄" in plain else character


def read_number(text: str, unit: Unit | None = None, bare: Unit | None = None) -> Fraction:
    """The value in `unit`. A number typed without a unit is in `bare`, if that differs."""
    text = " ".join(plain_keys(text).casefold().split())
    match = re.fullmatch(rf"([+-]?) ?{_TERM}(?:(?<![\d.,/]){_TERM})?", text[: 2 * _LONGEST])
    if not match or len(text) > 2 * _LONGEST:
        raise UnreadableError
    sign, digits, word, inches, inch_word = match.groups()
    typed = SPELLINGS.get(word.rstrip(".")) if word else bare or unit
    if word and not (unit and typed and typed.kind == unit.kind):
        raise UnreadableError
    value = _read_digits(digits.strip())
    if inches:
        if not word or typed is not FOOT or SPELLINGS.get((inch_word or "in").rstrip(".")) != INCH:
            raise UnreadableError
        value += _read_digits(inches.strip()) / 12
    if unit and typed:
        value = Fraction(typed.to(unit, value))
    return -value if sign == "-" else value


def refuse_thousands(text: str, marks: str) -> None:
    """Asks about a number in which one of these marks may part thousands, or decimals."""
    if found := re.fullmatch(rf"\s*\+?(([1-9]\d{{0,2}})[{marks}](\d{{3}}))(\D*)", text):
        typed, whole, rest, _ = found.groups()
        decimal = f"{whole}.{rest}".rstrip("0").rstrip(".")
        if "." in marks and rest[-1] != "0":
            decimal += "0"  # Or it would be asked about again.
        raise InputError(f'"{typed}" could be {whole}{rest} or {decimal}. Type the one you mean.')


def unit_typed(text: str) -> Unit | None:
    """The unit that a number was typed with, if it was. Of feet and inches, that is feet."""
    found = re.search(r"[a-z]+|''|['\"]", plain_keys(text).casefold())
    return SPELLINGS.get(found[0]) if found else None


def _read_digits(text: str) -> Fraction:
    if len(text) > _LONGEST:
        raise UnreadableError
    if text.isdecimal():
        return Fraction(int(text))
    refuse_thousands(text, ",")
    if re.fullmatch(r"\d+[.,]\d*|[.,]\d+", text):
        return Fraction(text.replace(",", "."))
    if grouped := re.fullmatch(r"([1-9]\d{0,2}([,. ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if (mixed := re.fullmatch(r"(?:(\d+) )?(\d+)/(\d+)", text)) and int(mixed[3]):
        return int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
    raise UnreadableError


def write_number(value: Fraction, unit: Unit) -> str:
    """Writes a number so that it reads back exactly.

    10 m has no exact decimal in feet, so is `10m`.
    """
    if bare := _decimal(value):
        return bare
    forms = [
        digits + other.symbol
        for other in UNITS
        if other.kind == unit.kind and (digits := _decimal(Fraction(unit.to(other, value))))
    ]
    return min(forms, key=len, default=str(value))


def _decimal(value: Fraction) -> str | None:
    if 10**_LONGEST % value.denominator:
        return None
    whole, rest = divmod(value.numerator * 10**_LONGEST // value.denominator, 10**_LONGEST)
    text = f"{whole}.{rest:0{_LONGEST}}".rstrip("0").rstrip(".")
    return text if len(text) <= _LONGEST else None
