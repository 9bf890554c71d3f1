"""What a route adds to the scene of one of its obstacles."""

from typing import NamedTuple

from ..app.actions import Action
from ..app.drawing.html import Child


class Stage(NamedTuple):
    route_name: str
    number: int  # From 1.
    out_of: int
    note: str
    prints_note: bool
    onward: tuple[str, Action]  # The button that leads on from it.
    tools: Child
