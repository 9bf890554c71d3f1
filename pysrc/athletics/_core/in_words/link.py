"""Reads the game and the skill at the start of some words, and makes the link."""

import re
from collections.abc import Mapping
from urllib.parse import urlencode

from ..check import Skill
from ..errors import InputError, UnfinishedError, quoted, unknown
from ..game import Game
from ..links import check_length
from .inputs import read_inputs
from .tokens import Token, tokens
from .vocabulary import phrase_of, skill_words


def is_words(text: str) -> bool:
    """Whether a text is words. A link has a `/` or a `?` in its first word."""
    return bool(text.split()) and not re.search("[/?]", text.split(maxsplit=1)[0])


def link_of(text: str, games: Mapping[str, Game], usual_game: str) -> str:
    """Returns the link that some words stand for. Raises `InputError` if they are not clear."""
    words = tokens(check_length(text))
    game, words = _game_named(words, games) or (games[usual_game], words)
    if not words:
        raise UnfinishedError(f'Say a skill, such as "{_name(game.skills[0])}".')
    skill = _skill_named(words[0], game, games)
    query = urlencode(read_inputs(skill, words[1:]), safe=",:")
    return f"{skill.key}?{query}" if query else skill.key


def _game_named(words: list[Token], games: Mapping[str, Game]) -> tuple[Game, list[Token]] | None:
    keys = tuple(word.key for word in words)
    for key, game in games.items():
        for name in map(phrase_of, (key, game.title)):
            if keys[: len(name)] == name:
                return game, words[len(name) :]
    return None


def _skill_named(word: Token, game: Game, games: Mapping[str, Game]) -> Skill:
    for each in (game, *games.values()):
        for skill in (skill for skill in each.skills if word.key in skill_words(skill)):
            if each is game:
                return skill
            there = f'Did you mean "{each.key} {_name(skill)}"?'
            raise InputError(f"{game.title} has no skill {quoted(word.text)}. {there}")
    raise unknown("skill", word.text, [*map(_name, game.skills), *games])


def _name(skill: Skill) -> str:
    return skill.key.partition("/")[2]
