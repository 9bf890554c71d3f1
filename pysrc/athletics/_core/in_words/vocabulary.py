"""The words of each skill, which come from its fields' own declarations."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..check import Skill
from ..fields import AMOUNTS, WHOLES, Choice, Choices, Field, Switch, Text
from .tokens import WORD, tokens

Phrase = tuple[str, ...]
# They are passed over, unless one is the whole name of a choice, as "wall" can be.
JOINING = frozenset(
    ("a", "an", "the", "and", "with", "from", "of", "on", "in", "off", "over", "across", "using")
) | {"for", "wall"}
NEGATING = frozenset(("no", "not", "without"))
_TOO_COMMON = JOINING | NEGATING | {"or", "it", "you", "by", "to", "so", "far"}
# Where a phrase means several things, the lowest tier wins.
_NAME, _UNREAD_NAME, _PART = range(3)


class Meaning(NamedTuple):
    field: str
    value: str | None  # As a link writes it. None if the value is said next.
    tier: int
    source: str  # The declared text that it comes from, to offer as a reading.


class Vocabulary(NamedTuple):
    phrases: dict[Phrase, list[Meaning]]
    options: dict[str, dict[Phrase, list[Meaning]]]  # By field, for after its name.
    spellings: list[str]  # To suggest.


_vocabularies: dict[str, Vocabulary] = {}


def phrase_of(text: str) -> Phrase:
    return tuple(token.key for token in tokens(_plain(text)))


def skill_words(skill: Skill) -> set[str]:
    """A skill's name, and each way that English could give it an -ing."""
    name = skill.key.partition("/")[2]
    return {name, *(stem + "ing" for stem in (name, name + name[-1], name.removesuffix("e")))}


def vocabulary(skill: Skill) -> Vocabulary:
    if skill.key not in _vocabularies:
        _vocabularies[skill.key] = _gathered(skill)
    return _vocabularies[skill.key]


def _gathered(skill: Skill) -> Vocabulary:
    found = Vocabulary({}, {}, [])
    spellings = set()
    for name, field in skill.fields.items():
        is_read = name in skill.situation_fields() or name in skill.reads
        for text, meaning in _names(field, is_read=is_read):
            found.phrases.setdefault(phrase_of(text), []).append(meaning)
            spellings |= {text} if is_read else set()
        stands_alone = is_read and _stands_alone(skill, field)
        for text, meaning in _options(field):
            found.options.setdefault(name, {}).setdefault(phrase_of(text), []).append(meaning)
            if stands_alone:
                found.phrases.setdefault(phrase_of(text), []).append(meaning)
                spellings.add(text)
    return found._replace(spellings=sorted(spellings - _TOO_COMMON))


def own_words(skill: Skill) -> str:
    """All the words for a skill and its own fields, for a search to find it by."""
    fields = skill.situation_fields().values()
    said = (text for field in fields for text, _ in (*_names(field), *_options(field)))
    return " ".join(sorted({*skill_words(skill), *said}))


def _stands_alone(skill: Skill, field: Field[Any]) -> bool:
    """Whether a choice's options can be said without its name."""
    return isinstance(field, Choice) and not (field.needs_name or field.name in skill.house_fields)


def _names(field: Field[Any], *, is_read: bool = True) -> Iterator[tuple[str, Meaning]]:
    if not isinstance(field, (*WHOLES, *AMOUNTS, Switch, Choice, Choices, Text)):
        return  # Only `name=value` can give it.
    value = "1" if isinstance(field, Switch) else None
    names = [field.name, field.label, field.short, *field.words.get("", "").split(", ")]
    # Either side of an "or" turns a switch on. Less would not do: "weather" is not "rough weather".
    names += field.label.split(" or ") if isinstance(field, Switch) else []
    names = [_plain(name) for name in names if name]
    for name in names:
        yield name, Meaning(field.name, value, _NAME if is_read else _UNREAD_NAME, names[1])
    # Not a part of its label, which may name another number, as "TN" does in "TN modifier".
    if is_read and isinstance(field, (*WHOLES, *AMOUNTS)):
        for word in _parts(names[:1]):
            yield word, Meaning(field.name, None, _PART, names[1])


def _options(field: Field[Any]) -> Iterator[tuple[str, Meaning]]:
    if not isinstance(field, Choice | Choices):
        return
    own_name = set(_parts([_plain(field.name), _plain(field.label)]))
    for key, option in field.options.items():
        # A hint lists kinds of thing, unless it is a sentence.
        kinds = [] if option.hint.endswith(".") else re.split(r", | or ", option.hint)
        texts = [key, option.label, *kinds, *field.words.get(key, "").split(", ")]
        for text in filter(None, map(_plain, texts)):
            yield text, Meaning(field.name, key, _NAME, text)
            for word in set(_parts([text])) - own_name:
                yield word, Meaning(field.name, key, _PART, text)


def _parts(texts: list[str]) -> list[str]:
    words = (token.text for text in texts for token in tokens(text) if token.kind == WORD)
    return [word for word in words if word not in _TOO_COMMON]


def _plain(text: str) -> str:
    """Reduces a declared text to what someone would say."""
    words = re.sub(r"\(.*\)|[^\w\s'−+-]|_", " ", text.casefold()).replace("−", "-")
    return re.sub(r"^(?:or )?(?:an? )?", "", " ".join(words.split()))
