"""What the model asks of the browser, besides drawing it."""

from typing import NamedTuple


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


class Download(NamedTuple):
    name: str
    extension: str
    text: str


class Send(NamedTuple):
    address: str


class MakeCode(NamedTuple):
    dialog: int
    address: str


class Print(NamedTuple):
    pass


Request = NewAddress | Reveal | Focus | Copy | Download | Send | MakeCode | Print
