"""A route and its steps, and their link format."""

from functools import cache
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlencode

from ..._core.check import Skill
from ..._core.crossing import PURSUER, Crossing
from ..._core.errors import InputError
from ..._core.fields import Choice, Fields, Option, Switch, Text, Values, changed, write_values
from ..._core.links import LONGEST, PUNCTUATION, find_skill, read_query, write_query
from ..._core.scene import Scene
from ..._games import GAMES, SKILLS
from ..scenes.codec import scene_kind

ROUTE = "route"
MOST_STEPS = 20
# A file is not held to a link's length. No route that can be played reaches either of these.
MOST_INPUTS = 500
LONGEST_ROUTE = 300_000


class _Note(Text):
    LONGEST = 500


NAME = Text("Name of the route", "").named("name")
TITLE = Text("Title", "", hint="Such as “Back wall”").named("title")
NOTE = _Note("Private note", "", hint="Players get it only if you choose").named("note")
WHO, ONE = "who", "one"
RESTED = Switch("They rest first", rare=True, hint="Fatigue starts again").named("rested")
_WHO_OPTIONS = {"all": Option("Everyone"), ONE: Option("One of them")}


class Obstacle(NamedTuple):
    """One step of a route."""

    skill: str
    values: Values  # Those that are given, of the situation and of what a person brings.
    goal: Values  # Those that are given, of the scene's own inputs.
    title: str = ""
    note: str = ""
    id: str = ""  # Once it is saved. It stays with the step as that is moved.

    @property
    def name(self) -> str:
        return self.title or SKILLS[self.skill].title

    @property
    def kind(self) -> type[Scene[Any]]:
        return scene_kind(self.skill)

    @property
    def whole_goal(self) -> dict[str, Any]:
        """The obstacle's inputs other than the check's, with defaults filled in."""
        fields = {**self.kind.goals, **goal_fields(self.skill)}
        defaults = {name: field.default for name, field in fields.items()}
        return {**defaults, **self.kind.in_a_route, **self.goal}

    @property
    def is_for_one(self) -> bool:
        return bool(self.whole_goal[WHO] == ONE)

    def for_a_scene(self) -> tuple[Values, Values]:
        """Returns the obstacle's inputs as two mappings: the check's and the scene's."""
        return self.kind.from_route(self.values, self.whole_goal)

    def pursuer(self) -> dict[str, Any]:
        """Returns the prepared pursuer's name and stats, or an empty dict."""
        goal, start = self.whole_goal, f"{PURSUER}_"
        stats = {k.removeprefix(start): value for k, value in goal.items() if k.startswith(start)}
        return {"name": goal[PURSUER], **stats} if goal.get(PURSUER) else {}

    def link(self, *, notes: bool = True) -> str:
        # Words come first, where a chat app's full stop cannot be taken for part of them.
        words = {TITLE.name: self.title, NOTE.name: self.note if notes else ""}
        values = {**{k: v for k, v in words.items() if v}, **self.values, **self.goal}
        return f"{self.skill}?{write_query(step_fields(self.skill), values)}".rstrip("?")


class Route(NamedTuple):
    name: str
    game: str
    steps: tuple[Obstacle, ...] = ()
    beside: Values = {}  # Character's fields and house rules, for every step.  # noqa: RUF012

    @property
    def has_notes(self) -> bool:
        return any(step.note for step in self.steps)

    def link(self, *, notes: bool = False) -> str:
        steps = [("step", step.link(notes=notes)) for step in self.steps]
        beside = write_values(_beside_fields(self.game), self.beside)
        return f"{ROUTE}?{urlencode([(NAME.name, self.name), *steps, *beside.items()])}"


@cache
def goal_fields(skill: str) -> Fields:
    """Returns the fields that a route has for an obstacle, besides the check's."""
    kind = scene_kind(skill)
    who = Choice(
        "Who takes it", _WHO_OPTIONS, ONE if kind.takes_one else "all", rare=not kind.takes_one
    )
    return {
        **{name: field for name, field in kind.goals.items() if name not in kind.not_in_a_route},
        **(kind.prepared_pursuer if issubclass(kind, Crossing) else {}),
        WHO: who.named(WHO),
        RESTED.name: RESTED,
    }


@cache
def step_fields(skill: str) -> Fields:
    return {
        TITLE.name: TITLE,
        NOTE.name: NOTE,
        **SKILLS[skill].obstacle_fields(),
        **goal_fields(skill),
    }


def obstacle(skill: Skill, values: Values) -> Obstacle:
    """Makes an obstacle from its fields. Raises `InputError` if it could not be played."""
    kind, goals = scene_kind(skill.key), goal_fields(skill.key)
    own = changed(skill.situation_fields(), values) | {
        k: values[k] for k in skill.borrows if k in values
    }
    goal = {
        k: values[k]
        for k, f in goals.items()
        if k in values and (k == "span" or values[k] != f.default)
    }
    goal = {name: value for name, value in goal.items() if value is not None}
    if goal.get("span") == 0:
        raise InputError(f"{goals['span'].label} (span) must be above 0.")
    if lacking := [name for name in kind.route_needs if name not in goal]:
        raise InputError(f"It needs its {goals[lacking[0]].label.lower()}, as in {lacking[0]}=40.")
    return Obstacle(skill.key, own, goal, values.get(TITLE.name, ""), values.get(NOTE.name, ""))


def read_step(link: str, *, from_chat: bool = False) -> Obstacle:
    key, _, query = link.strip().lstrip("#").partition("?")
    skill = find_skill(key.strip("/ ").rstrip(PUNCTUATION if from_chat else "").casefold(), SKILLS)
    fields = step_fields(skill.key)
    for name, _ in _inputs(query):
        if (name := name.strip().casefold()) in skill.fields and name not in fields:
            raise InputError(f"{name} holds for the whole route, so it goes beside the name.")
    return obstacle(skill, read_query(query, fields, from_chat=from_chat).or_raise())


def read_route(query: str, *, from_chat: bool = False) -> Route:
    pairs = _inputs(query)
    links = [text for name, text in pairs if name.strip().casefold() == "step"]
    if not links:
        raise InputError("A route needs at least one obstacle, as in step=GAME%2FSKILL.")
    if len(links) > MOST_STEPS:
        raise InputError(
            f"A route has {MOST_STEPS} obstacles at most, and this one has {len(links)}."
        )
    ends_in_step = pairs[-1][0].strip().casefold() == "step"
    steps: list[Obstacle] = []
    for n, link in enumerate(links, 1):
        try:
            steps.append(read_step(link, from_chat=from_chat and ends_in_step and n == len(links)))
            if (game := SKILLS[steps[-1].skill].game) != SKILLS[steps[0].skill].game:
                raise InputError(f"It is for {GAMES[game].title}, and a route is for one game.")
        except InputError as error:
            title = dict(parse_qsl(link[:LONGEST].partition("?")[2])).get(TITLE.name, "")
            raise in_step(n, title[: Text.LONGEST], error) from None
    rest = urlencode([pair for pair in pairs if pair[0].strip().casefold() != "step"])
    fields = {NAME.name: NAME, **_beside_fields(game)}
    beside = read_query(rest, fields, from_chat=from_chat and not ends_in_step).or_raise()
    return Route(beside.pop(NAME.name, "") or "Route", game, tuple(steps), beside)


def in_step(number: int, title: str, trouble: object) -> InputError:
    return InputError(f"Obstacle {number}{title and f' ({title})'}: {trouble}")


def _inputs(query: str) -> list[tuple[str, str]]:
    """Splits a route's or a step's query. Raises `InputError` if it is far too large."""
    if (count := query.count("&") + 1) > MOST_INPUTS:
        raise InputError(f"There can be {MOST_INPUTS} inputs at most, and this has {count}.")
    if len(query) > LONGEST_ROUTE:
        raise InputError(
            f"A route is at most {LONGEST_ROUTE} characters, and this one has {len(query)}."
        )
    return parse_qsl(query, True)


def _beside_fields(game: str) -> Fields:
    return {**GAMES[game].base.character_fields, **GAMES[game].base.house_fields}
