"""Internal. The one list of games. Each is imported when it is first asked for."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from athletics._core.check import Check, Skill
from athletics._core.errors import InputError
from athletics._core.fields import Values
from athletics._core.game import Game
from athletics._core.links import find_skill, implied, read_query, split_link

MODULES = {"sr3": "athletics._games.sr3.game", "towers": "athletics._games.towers.game"}


class _Games(Mapping[str, Game]):
    def __init__(self) -> None:
        self._loaded: dict[str, Game] = {}

    def __getitem__(self, key: str) -> Game:
        module = MODULES[key]
        if module not in self._loaded:
            self._loaded[module] = import_module(module).GAME
        return self._loaded[module]

    def __iter__(self) -> Iterator[str]:
        return iter(MODULES)

    def __len__(self) -> int:
        return len(MODULES)


class _Skills(Mapping[str, Skill]):
    """Every skill, by the name that starts its link."""

    def __getitem__(self, key: str) -> Skill:
        for skill in GAMES[key.partition("/")[0]].skills:
            if skill.key == key:
                return skill
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (skill.key for game in GAMES.values() for skill in game.skills)

    def __len__(self) -> int:
        return sum(len(game.skills) for game in GAMES.values())


GAMES, SKILLS = _Games(), _Skills()


def importing_game() -> Game:
    """The game whose characters can be read from other tools' files."""
    return next(game for game in GAMES.values() if game.imports)


def as_link(text: str, game: str = next(iter(MODULES))) -> str:
    """Returns a link as it is, and turns words into one. `game` is for words that name none."""
    from athletics._core.in_words.link import is_words, link_of

    return link_of(text, GAMES, game) if is_words(text) else text


def read_link(link: str, character: Values | None = None) -> Check:
    route, query = split_link(link)
    return read_check(find_skill(route, SKILLS), query, character)


def any_skill(key: str) -> Skill:
    """Finds a skill, even one that is made only in a scene. Raises `InputError` if unknown."""
    game = GAMES.get(key.partition("/")[0])
    own = (skill for skill in (*game.scene_checks, game.idle) if skill) if game else ()
    return next((skill for skill in own if skill.key == key), None) or find_skill(key, SKILLS)


def read_logged(link: str) -> Check:
    """Reads an entry's link, however long its effects have made it."""
    route, _, query = link.partition("?")
    return read_check(any_skill(route), query)


def read_check(skill: Skill, query: str, character: Values | None = None) -> Check:
    """Reads a link's query as a check. The link's own fields win over the character's."""
    values = read_query(query, skill.fields).or_raise()
    check = skill({**(character or {}), **implied(skill, values), **values})
    if mistake := check.mistake():
        raise InputError(mistake)
    return check
