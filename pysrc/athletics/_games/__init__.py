"""Internal. Both games, and their skills by link name."""

from athletics._core.check import Check
from athletics._core.fields import Values
from athletics._core.links import find_skill, read_query, split_link

from .sr3.skills import SR3
from .towers.skills import TOWERS

GAMES = {game.key: game for game in (SR3, TOWERS)}
SKILLS = {skill.key: skill for game in GAMES.values() for skill in game.skills}


def read_link(link: str, character: Values | None = None) -> Check:
    """The link's own fields win over the character's."""
    route, query = split_link(link)
    skill = find_skill(route, SKILLS)
    return skill({**(character or {}), **read_query(query, skill.fields).or_raise()})
