"""The address bar and Back.

A dialog adds a spare entry to the history, so that Back closes it and does nothing more. The
entry is left there when the dialog closes some other way, since removing it is asynchronous and
would race with the next tap. It is then reused, or skipped on the way back.
"""

import json
from contextlib import suppress
from typing import NamedTuple

from pyodide.ffi import JsException
from pyscript import window

from athletics._play.storage.records import new_id


class Place(NamedTuple):
    """What we keep with an entry of the history."""

    id: str = ""  # A spare entry has that of the one before it.
    owner: str = ""
    spare: bool = False
    whole: str = ""  # The link with an unsaved route's private notes, which the address leaves out.


def _current() -> Place:
    with suppress(TypeError, ValueError):
        return Place(*json.loads(window.history.state))
    return Place()


class AddressBar:
    def __init__(self) -> None:
        self._place, self._link = _current(), ""

    @property
    def owner(self) -> str:
        return self._place.owner

    @property
    def link(self) -> str:
        return self._place.whole or str(window.location.hash)

    def arrive(self) -> bool:
        """Notes that the browser has moved, and says whether it only left a spare entry."""
        left, self._place, self._link = self._place, _current(), ""
        return left.spare and not self._place.spare and left.id == self._place.id

    def show(self, link: str | None, whole: str, owner: str, *, new: bool, dialog: bool) -> None:
        """Puts a link in the address bar. With no link, the address stays as it is."""
        place = self._place
        link = self._link or window.location.hash[1:] if link is None else link
        if new and link != (self._link or window.location.hash[1:]):
            self._set(Place(new_id(), owner, whole=whole), link, push=not place.spare)
        elif (link, owner, whole) != (self._link, place.owner, place.whole):
            self._set(Place(place.id or new_id(), owner, place.spare, whole), link, push=False)
        if dialog and not self._place.spare:
            self._set(self._place._replace(spare=True), link, push=True)

    def _set(self, place: Place, link: str, *, push: bool) -> None:
        # Safari refuses more than 100 changes in a few seconds. The next edit catches up.
        with suppress(JsException):
            history = window.history
            (history.pushState if push else history.replaceState)(json.dumps(place), "", f"#{link}")
            self._place, self._link = place, link
