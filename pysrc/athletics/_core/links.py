"""A check as text: `game/skill?input=value`."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from .check import Check, Skill
from .errors import InputError, quoted, unknown
from .fields import AMOUNTS, Field, Fields, Text, Values, write_values
from .numbers import unit_typed
from .units import Display, Unit

LONGEST = 4000
MOST_MISTAKES = 5
_SHORTEST_LINE = 70  # A MUSH wraps at 72 to 80 characters.
PUNCTUATION = ")]}>.,!?;:…\"'”“’‘»«*_~`。、」"
_TRACKING = re.compile(r"[?&](?:fbclid|utm_\w*)(?:=[^&?#]*)?(?![^&?#])", re.IGNORECASE)


class Mistake(NamedTuple):
    name: str
    text: str
    message: str


class Query(NamedTuple):
    """What could be read, and what could not."""

    values: dict[str, Any]
    mistakes: list[Mistake]

    def or_raise(self) -> dict[str, Any]:
        if self.mistakes:
            name, _, message = self.mistakes[0]
            raise InputError(f"{name}: {message}" if name else message)
        return self.values


def check_length(link: str) -> str:
    if len(link) > LONGEST:
        raise InputError(f"A link is at most {LONGEST} characters, and this one has {len(link)}.")
    return link


def split_link(link: str) -> tuple[str, str]:
    """The route and the query. The page's own address may stand in front."""
    before, mark, after = link.strip().partition("#")
    in_address = mark and ("://" in before.partition("?")[0] or "?" not in before)
    link = after if in_address else link.strip()
    route, _, query = check_length(link).partition("?")
    return unquote(route).strip().strip("/").casefold(), query


def split_chat_link(link: str) -> tuple[str, str]:
    """Splits a link, without the tracking that a chat app adds or the sentence's last mark."""
    address, mark, link = link.rpartition("#") if "://" in link[:10] else ("", "", link)
    link = _TRACKING.sub("", link)
    route, query = split_link(address + mark + (link if "?" in link else link.replace("&", "?", 1)))
    return route.rstrip(PUNCTUATION), query


def rejoined(link: str, text_inputs: Container[str]) -> str:
    """Removes the gaps from a link that was wrapped over lines.

    One in a text stays, unless it ends a whole line. So does that of "1 1/2".
    """
    joined, *pieces = link.split() or [""]
    line = joined
    for piece in pieces:
        name = re.split("[?&]", joined)[-1].partition("=")[0]
        is_typed = name in text_inputs and len(line) < _SHORTEST_LINE
        joined += f" {piece}" if is_typed or re.match(r"\d+/\d", piece) else piece
        line = piece
    return joined


def find_skill(route: str, skills: Mapping[str, Skill]) -> Skill:
    if route not in skills:
        raise unknown("skill", route, skills)
    return skills[route]


def read_query(query: str, fields: Fields, *, from_chat: bool = False) -> Query:
    """Reads each input, and notes the mistakes.

    An unknown or repeated input is noted only among the first `MOST_MISTAKES`, since guessing
    what was meant is slow. `from_chat` forgives punctuation after a last number or choice.
    """
    found = Query({}, [])
    seen = set()
    pairs = [(key.strip().casefold(), text) for key, text in parse_qsl(query, True)]
    if from_chat and pairs and not isinstance(fields.get(pairs[-1][0]), Text):
        name, text = pairs.pop()
        if name := name.rstrip(PUNCTUATION):
            pairs.append((name, _unpunctuated(text, fields.get(name))))
    for name, text in pairs:
        if name in fields and name not in seen:
            seen.add(name)
            try:
                found.values[name] = fields[name].read(text)
            except InputError as error:
                found.mistakes.append(Mistake(name, text, str(error)))
        elif len(found.mistakes) < MOST_MISTAKES:
            found.mistakes.append(Mistake("", text, _why_unwanted(name, fields)))
    return found


def _unpunctuated(text: str, field: Field[Any] | None) -> str:
    """Drops the marks that end a sentence. In `height=30'` the mark is feet, and so stays."""
    is_length = isinstance(field, AMOUNTS) and field.unit.kind == "length"
    feet = re.match(r"[\d., ]*\d['’]", text) if is_length else None
    return max(text.rstrip(PUNCTUATION), feet[0] if feet else "", key=len)


def typed_units(query: str, fields: Fields) -> dict[str, Unit]:
    """Finds the unit of each amount that a link gives one."""
    units = {}
    for key, text in parse_qsl(query):
        field = fields.get(name := key.strip().casefold())
        if isinstance(field, AMOUNTS) and (unit := unit_typed(_unpunctuated(text, field))):
            units[name] = unit
    return units


def as_typed(display: Display, skill: Skill, query: str) -> Display:
    """Makes a display that shows a link's own amounts in the units that it gives them."""
    values, units = read_query(query, skill.fields).values, typed_units(query, skill.fields)
    typed = (
        (values[name], field.unit, units[name])
        for name, field in skill.fields.items()
        if isinstance(field, AMOUNTS) and name in units and values.get(name)
    )
    return display._replace(typed=tuple(typed))


def _why_unwanted(name: str, fields: Fields) -> str:
    if name in fields:
        return f"The input {quoted(name)} is given twice."
    return str(unknown("input", name, fields))


def write_query(fields: Fields, values: Values) -> str:
    return "&".join(map(_write_pair, write_values(fields, values).items()))


@lru_cache(maxsize=256)
def _write_pair(pair: tuple[str, str]) -> str:
    return urlencode([pair], safe=",:")


def write_link(skill: Skill, values: Values) -> str:
    return f"{skill.key}?{write_query(skill.fields, values)}" if values else skill.key


def full_link(check: Check) -> str:
    """Every input that counts, so that the link means the same on any phone."""
    return write_link(type(check), check.inputs())


def obstacle_link(check: Check) -> str:
    """The situation and the house rules, with nothing of the character or of what they bring."""
    theirs = {*check.stat_fields(), *check.personal_fields()}
    values = {k: v for k, v in check.bare().inputs().items() if k not in theirs}
    house = {k: check.values[k] for k in check.reads if k in check.house_fields}
    return write_link(type(check), values | house)


def implied(skill: Skill, values: Values) -> dict[str, Any]:
    """What a link says by leaving it out.

    One that names all the character's fields that count, abilities and effects aside, is a whole
    character. It then switches off the abilities, effects and rules for them that it does not name.
    """
    fields = skill.fields
    needed = (name for name in skill(values).inputs() if name in skill.character_fields)
    if any(name not in values for name in needed):
        return {}
    return {name: fields[name].default for name in skill.reads if fields[name].sparse}
