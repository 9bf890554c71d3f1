"""What a view gives the browser to show."""

from typing import NamedTuple

from athletics._core.fields import Values
from athletics._core.units import Display

from ..actions import Action
from ..form import Form
from .html import Child, Html, join
from .widgets import wired


class Filling(NamedTuple):
    texts: dict[str, str]  # By control.
    mistakes: dict[str, str]  # By field.


class Frame:
    """All by the id of an element. Whatever it leaves out stays as it is."""

    def __init__(self) -> None:
        self.regions: dict[str, Html] = {}
        self.marks: dict[tuple[str, str], str | None] = {}  # Attributes. None removes one.
        self.forms: dict[str, Filling] = {}
        self.unfinished = False  # Whether drawing it again would show more.

    def put(self, id: str, *content: Child) -> None:
        self.regions[id] = join(*content)

    def mark(self, id: str, attribute: str, value: object) -> None:
        self.marks[id, attribute] = "" if value is True else str(value) if value else None

    def wire(self, id: str, action: Action, event: str = "act") -> None:
        for attribute, value in wired(action, event).items():
            self.mark(id, attribute, value)

    def fill(self, form: Form, values: Values, display: Display) -> None:
        self.forms[form.id] = Filling(form.texts(values, display), form.mistakes)
