"""Splits words into tokens: a word, a number with its unit, or a whole `name=value`."""

import re
from typing import NamedTuple
from urllib.parse import unquote_plus

from ..errors import InputError, quoted
from ..numbers import plain_keys
from ..units import INCH, SPELLINGS

WORD, NUMBER, PAIR, QUOTED = "word", "number", "pair", "quoted"
_DIGITS = r"(?:\d+\s+\d+/\d+|\d+(?:[.,/]\d+)*|\.\d+)"
# "In" is too common a word to be taken for inches, but after feet.
_UNITS = "|".join(w for w in sorted(SPELLINGS, key=len, reverse=True) if w.isalpha() and w != "in")
_INCHES = "|".join(word for word, unit in SPELLINGS.items() if unit is INCH and word.isalpha())
_TOKEN = re.compile(
    rf"""[\s,;:.]+(?<!\.(?=\d))
    | (?P<{PAIR}> \w+\s*=\s*(?:"[^"]*"|\S*) )
    | (?P<{NUMBER}> (?:(?<!\d)(?:\+\s?|-))?{_DIGITS}
        (?: (?:\s*(?:ft|foot|feet)|') \s*{_DIGITS} (?:\s*(?:{_INCHES})\b|"|'')
          | '\d+ | '' | ['"] | in\b | [\s-]*(?:{_UNITS})\b
        )? )
    | (?P<{WORD}> [^\W\d_]+(?:'[^\W\d_]+)? ) (?:[-_](?=[^\W\d_]))?
    | "(?P<{QUOTED}>[^"]*)"
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Token(NamedTuple):
    kind: str
    text: str  # As it was typed.

    @property
    def key(self) -> str:
        """The form in which words are compared: lower case, and singular."""
        word = self.text.casefold().removesuffix("'s")
        is_plural = self.kind == WORD and len(word) > 3 and not word.endswith("ss")
        return word.removesuffix("s") if is_plural else word

    @property
    def is_signed(self) -> bool:
        return self.kind == NUMBER and self.text[0] in "+-"

    @property
    def is_bare(self) -> bool:
        """Whether it is a number with no unit."""
        return self.kind == NUMBER and bool(re.fullmatch(r"[-+\d\s.,/]+", self.text))

    def pair(self) -> tuple[str, str]:
        """The name and the value of a `name=value`. A value in quotes is taken as it stands."""
        name, _, value = (part.strip() for part in self.text.partition("="))
        in_quotes = re.fullmatch(r'"(.*)"', value, re.DOTALL)
        return name.casefold(), in_quotes[1] if in_quotes else unquote_plus(value.rstrip(","))


def tokens(text: str) -> list[Token]:
    """Splits a text. Raises `InputError` for a mark that means nothing."""
    text, found, at = plain_keys(text), [], 0
    while at < len(text):
        if not (match := _TOKEN.match(text, at)):
            raise InputError(
                f"{quoted(text[at:].split()[0])} cannot be read as a word or a number."
            )
        if kind := match.lastgroup:
            typed = match[kind]
            found.append(Token(kind, re.sub(r"(?<=\d)-", " ", typed) if kind == NUMBER else typed))
        at = match.end()
    return found
