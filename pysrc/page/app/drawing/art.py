"""What a game may draw for itself, in `page.games`. One that draws nothing gets plain text."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from athletics._core.attempt import Boosts
from athletics._core.check import Result
from athletics._core.draws import Draw, Test
from athletics._core.fields import Values
from athletics._core.game import Shift
from athletics._core.units import Display
from athletics._play.history.checks import LoggedCheck
from athletics._play.party.character import Character

from ..actions import Action
from .html import Child, Html


class Answer(NamedTuple):
    label: str
    group: str  # As it would be typed.
    spoken: str
    note: str = ""


class Keypad(NamedTuple):
    """How real dice or cards are asked for."""

    label: str
    hint: str = ""
    question: str = ""
    answers: Sequence[Answer] = ()  # Each takes one tap.
    keys: Mapping[str, str] | None = None  # If given, they stand beside a number pad.
    quick: Sequence[Answer] = ()  # For a row of a scene.
    prompt: str = "Enter the result"  # On a row, if it has none of those.


class Art:
    on_monitor: ClassVar[tuple[str, ...]] = ()  # Fields that `monitor` shows.

    def pieces(self, draw: Draw, logged: LoggedCheck) -> Child:
        return draw.faces

    def picture(self, result: Result, display: Display) -> Child:
        return None

    def keypad(self, test: Test[Any]) -> Keypad:
        return Keypad("Your result")

    def offers(self, logged: LoggedCheck, points: int) -> Child:
        """What the player may do to the roll."""
        return None

    def second_chance(self, logged: LoggedCheck, points: int) -> Html | None:
        """Draws a small button for the likeliest way to mend a miss, if there is one."""
        return None

    def boosts_told(self, boosts: Boosts) -> str:
        return ""

    def status(self, values: Values) -> Child:
        """Draws a short mark beside a character who is hurt."""
        return None

    def condition(self, values: Values) -> str:
        return ""

    def monitor(self, who: Character) -> Child:
        """Draws a character's wounds and points, to be marked by hand."""
        return None

    def glance(self, who: Character) -> Child:
        """Draws the same in a line, only to be read."""
        return None

    def wound_levels(self, values: Values, pick: Callable[[str, int], Action]) -> Child:
        """Draws a button for each level of wound, which sets a field of the character."""
        return None

    def wounds(self, who: Character, hurt: Callable[[Shift], Action], healing: bool) -> Child:
        """Draws a button for each wound that the GM can deal or heal, in a game with a monitor."""
        return None


@cache
def art_of(game: str) -> Art:
    package = f"page.games.{game}"
    try:
        art: Art = import_module(f"{package}.art").ART
    except ModuleNotFoundError as error:
        if error.name != package:
            raise
        art = Art()
    return art
