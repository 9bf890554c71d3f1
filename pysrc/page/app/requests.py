"""What the model asks of the browser, besides drawing it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from .actions import Action

Pause = Callable[[], Awaitable[None]]  # Lets the page draw and answer taps, if that is due.


class NewAddress(NamedTuple):
    """The next address is a step that Back can retrace."""


class Reveal(NamedTuple):
    element: str
    at: str = "nearest"


class Focus(NamedTuple):
    element: str


class Copy(NamedTuple):
    text: str
    what: str


class Paste(NamedTuple):
    """Reads the clipboard, whose text is the action's last argument. It is empty if refused."""

    then: Action


class Download(NamedTuple):
    name: str
    extension: str
    parts: Sequence[str]  # Of its text. Joining them would need its memory twice over.


class Send(NamedTuple):
    address: str


class MakeCode(NamedTuple):
    dialog: str
    address: str


class OpenWindow(NamedTuple):
    address: str


class Print(NamedTuple):
    pass


class Job(NamedTuple):
    """Work that waits for the archive, or is too long for one tap. It may end in an action."""

    run: Callable[[Pause], Awaitable[Action | None]]


Request = (
    NewAddress
    | Reveal
    | Focus
    | Copy
    | Paste
    | Download
    | Send
    | MakeCode
    | OpenWindow
    | Print
    | Job
)
