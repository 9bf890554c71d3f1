"""What a route adds to the scene of one of its obstacles."""

from fractions import Fraction
from typing import NamedTuple

from ..app.actions import Action
from ..app.drawing.html import Child


class Stage(NamedTuple):
    route_name: str
    number: int  # From 1.
    out_of: int
    began: Fraction  # The time that the rest of the route has taken.
    takes_one: bool  # Whether one of the party takes it for them all.
    note: str
    prints_note: bool
    onward: tuple[str, Action]  # The button that leads on from it.
    tools: Child
