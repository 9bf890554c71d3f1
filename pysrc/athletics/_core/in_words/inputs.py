"""Reads the words that follow a skill into a link's inputs."""

from difflib import get_close_matches
from typing import Any, NamedTuple

from ..check import Skill
from ..errors import InputError, UnfinishedError, quoted, unknown
from ..fields import AMOUNTS, WHOLES, Choice, Choices, Field, Switch, Text
from ..numbers import unit_typed
from ..words import listed
from .tokens import NUMBER, PAIR, QUOTED, WORD, Token
from .vocabulary import JOINING, NEGATING, Meaning, Phrase, phrase_of, vocabulary

_LONGEST_PHRASE = 6


class Said(NamedTuple):
    text: str  # As a link writes it.
    words: str  # As it was typed.


def read_inputs(skill: Skill, words: list[Token]) -> dict[str, str]:
    """Returns each input's text, by name. Raises `InputError` unless every word is read."""
    reader = _Reader(skill, words)
    while reader.at < len(words):
        reader.read_next()
    for name, typed in reader.mentioned.items():
        if name not in reader.said:
            field = skill.fields[name]
            raise UnfinishedError(f"{quoted(typed)} takes {field.takes()}.")
    return {name: reader.said[name].text for name in skill.fields if name in reader.said}


class _Reader:
    def __init__(self, skill: Skill, words: list[Token]) -> None:
        self.skill, self.words, self.at = skill, words, 0
        self.known = vocabulary(skill)
        self.said: dict[str, Said] = {}
        self.mentioned: dict[str, str] = {}  # Choices that were named with no option after them.

    def read_next(self) -> None:
        token = self.words[self.at]
        if token.kind == PAIR:
            name, text = token.pair()
            if name not in self.skill.fields:
                raise unknown("input", name, self.skill.fields)
            self._set(name, text, self._take(1))
        elif token.kind == NUMBER:
            self._set(self._owner_of(token), token.text, self._take(1))
        elif found := self._match(self.known.phrases, self.at):
            self._read_phrase(*found)
        elif token.key in NEGATING:
            self._read_negation()
        elif self._only_joins(token):
            self.at += 1
        else:
            raise self._unknown(token.text)

    def _unknown(self, word: str) -> InputError:
        unknown = f"Unknown word {quoted(word)} for {self.skill.title}."
        if near := get_close_matches(word[:40].casefold(), self.known.spellings, 2, cutoff=0.7):
            return InputError(f"{unknown} Did you mean {_either(near)}?")
        fields = self.skill.obstacle_fields().values()
        usual = [field.label for field in fields if not field.rare]
        return InputError(f"{unknown} It takes {listed(usual)}." if usual else unknown)

    def _take(self, count: int) -> str:
        """Moves past some tokens, and returns them as they were typed."""
        self.at += count
        return " ".join(token.text for token in self.words[self.at - count : self.at])

    def _token(self, at: int) -> Token:
        return self.words[at] if 0 <= at < len(self.words) else Token("", "")

    def _only_joins(self, token: Token) -> bool:
        # Beside a bare number, a short one may be a unit, or a slip for one or for "tn".
        beside = (self._token(self.at - 1), self._token(self.at + 1))
        is_doubtful = len(token.text) < 3 and any(t.is_bare and not t.is_signed for t in beside)
        if token.key in JOINING and is_doubtful:
            raise InputError(f"{quoted(token.text)} is unclear beside a number. Leave it out.")
        return token.kind == WORD and token.key in JOINING

    def _match(
        self, phrases: dict[Phrase, list[Meaning]], at: int
    ) -> tuple[int, list[Meaning]] | None:
        """Finds the longest phrase that starts at a token. Returns its length and its meanings."""
        keys = tuple(token.key for token in self.words[at : at + _LONGEST_PHRASE])
        lengths = range(len(keys), 0, -1)
        return next(((n, phrases[keys[:n]]) for n in lengths if keys[:n] in phrases), None)

    def _read_phrase(self, length: int, meanings: list[Meaning]) -> None:
        following = self._token(self.at + length)
        typed = self._take(length)
        fitting = [each for each in meanings if self._fits(each, following)]
        error = InputError if following.kind else UnfinishedError  # More words may settle it.
        meaning = _the_one(fitting or meanings, typed, error)
        field = self.skill.fields[meaning.field]
        if isinstance(field, Switch):
            self._read_switch(field.name, typed, following)
        elif meaning.value is not None:
            self._set(field.name, meaning.value, typed)
        elif isinstance(field, Choice | Choices):
            self._read_option(field.name, typed)
        elif not fitting:
            raise error(f"{quoted(typed)} needs its value after it: {field.takes()}.")
        elif following.is_signed and isinstance(field, (*WHOLES, *AMOUNTS)) and field.low >= 0:
            # "TN +2" is not a TN of 2.
            plain = f"{typed} {following.text.lstrip('+- ')}"
            raise InputError(
                f"{quoted(f'{typed} {following.text}')} could be {quoted(plain)}, or a modifier, "
                f"which is {quoted(following.text)} alone. Say which."
            )
        else:
            self._set(field.name, following.text, f"{typed} {self._take(1)}")

    def _read_switch(self, name: str, typed: str, following: Token) -> None:
        if following.text in ("0", "1"):
            raise InputError(
                f'"{typed} {following.text}" could be "{name}={following.text}", '
                "or an amount, which needs its unit here. Say which."
            )
        if following.key == "off":
            self._set(name, "0", f"{typed} {self._take(1)}")
        else:
            self._set(name, "1", typed)

    def _fits(self, meaning: Meaning, following: Token) -> bool:
        field = self.skill.fields[meaning.field]
        if meaning.value is not None:
            return True
        if isinstance(field, Choice | Choices):
            return bool(self._match(self.known.options[field.name], self.at))
        return following.kind in ((WORD, QUOTED) if isinstance(field, Text) else (NUMBER,))

    def _read_option(self, name: str, lead: str) -> None:
        if not (found := self._match(self.known.options[name], self.at)):
            self.mentioned[name] = lead  # As in "flat surface".
            return
        typed = self._take(found[0])
        self._set(name, _the_one(found[1], typed).value or "", f"{lead} {typed}")

    def _read_negation(self) -> None:
        length, meanings = self._match(self.known.phrases, self.at + 1) or (0, [])
        switches = [each for each in meanings if isinstance(self.skill.fields[each.field], Switch)]
        error = InputError if self._token(self.at + 1).kind else UnfinishedError
        typed = self._take(1 + length)
        if not switches:
            raise error(f"{quoted(typed)} must go with something that is on or off.")
        self._set(_the_one(switches, typed).field, "0", typed)

    def _owner_of(self, number: Token) -> str:
        """Finds the field for a number that stands alone."""
        fields = self.skill.obstacle_fields()
        if number.is_signed and number.is_bare:
            names = [name for name, field in fields.items() if field.takes_signed]
            if len(names) == 1:
                return names[0]
            readings = _either([f"{name.removesuffix('s')}{number.text}" for name in names])
            raise InputError(f"{quoted(number.text)} could be {readings}. Say which.")
        unit = unit_typed(number.text)
        for name, field in sorted(fields.items(), key=lambda item: item[1].personal):
            if isinstance(field, AMOUNTS) and (
                unit.kind == field.unit.kind if unit else not field.personal
            ):
                return name
        what = unit.kind if unit else "length or weight"
        raise InputError(
            f"{self.skill.title} has no {what} of its own. Leave {quoted(number.text)} out, "
            "or put a field's name before it."
        )

    def _set(self, name: str, text: str, typed: str) -> None:
        field, earlier = self.skill.fields[name], self.said.get(name)
        value = field.read(text)
        if earlier and isinstance(field, Choices):
            text = f"{earlier.text},{text}"
        elif earlier and field.takes_signed:  # Two that are equal may be meant to add up.
            raise _contradiction(earlier.words, typed, field)
        elif earlier and _is_a_kind_of(field, field.read(earlier.text), value):
            return
        elif earlier and not _is_a_kind_of(field, value, field.read(earlier.text)):
            raise _contradiction(earlier.words, typed, field)
        self.said[name] = Said(text, typed)


def _the_one(meanings: list[Meaning], typed: str, error: type[InputError] = InputError) -> Meaning:
    best = min(each.tier for each in meanings)
    found = {(each.field, each.value): each for each in meanings if each.tier == best}
    if len(found) > 1:
        readings = _either([each.source for each in found.values()])
        raise error(f"{quoted(typed)} could be {readings}. Say which.")
    return next(iter(found.values()))


def _is_a_kind_of(field: Field[Any], value: Any, other: Any) -> bool:
    """Whether a value says all that another does, as "Up with gear" does of "Up"."""
    if not isinstance(field, Choice):
        return bool(value == other)
    narrow, wide = (set(phrase_of(field.options[key].label)) for key in (value, other))
    return bool(value == other) or wide < narrow


def _contradiction(first: str, second: str, field: Field[Any]) -> InputError:
    return InputError(f"{quoted(first)} and {quoted(second)} both set {field.label}. Keep one.")


def _either(readings: list[str]) -> str:
    return listed([f'"{reading}"' for reading in readings], "or")
