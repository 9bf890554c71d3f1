"""Files, the clipboard and the other things that the browser does for us."""

import re
from collections.abc import Awaitable
from contextlib import suppress
from datetime import date
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, js_import, window
from pyscript.ffi import to_js

from athletics._core.documents import check_size
from athletics._core.errors import InputError

from ..app import sharing, upkeep
from ..app.actions import Action
from ..app.model import Device
from ..app.requests import (
    Copy,
    Download,
    Focus,
    MakeCode,
    OpenWindow,
    Paste,
    Print,
    Request,
    Reveal,
    Send,
)
from . import dom

Later = Awaitable[Action | None]
_TYPES = {"json": "application/json", "csv": "text/csv", "txt": "text/plain"}
WIDE = window.matchMedia("(min-width: 860px)")  # As in the style sheets.


def describe() -> Device:
    location, navigator = window.location, window.navigator
    # Some languages leave four digits ungrouped, so this asks about seven.
    grouped = window.Number.prototype.toLocaleString.call(1_000_000)
    return Device(
        address=location.origin + location.pathname,
        dots_group="." in grouped,
        can_share=hasattr(navigator, "share"),
        is_wide=WIDE.matches,
    )


def carry_out(request: Request) -> Later | None:
    """Carries out a request at once, as Safari allows copying and sharing only during the tap."""
    match request:
        case Reveal(element, at):
            if node := document.getElementById(element):
                node.scrollIntoView(block=at)
        case Focus(element):
            if node := document.getElementById(element):
                dom.focus(node)
        case OpenWindow(address):
            window.open(address, "foothold-players", "popup,width=1280,height=720")
        case Print():
            window.print()
        case Download():
            return _save(request)
        case Copy(text, what):
            clipboard = getattr(window.navigator, "clipboard", None)
            return _copied(clipboard.writeText(text) if clipboard else None, text, what)
        case Paste(then):
            read = getattr(getattr(window.navigator, "clipboard", None), "readText", None)
            return _pasted(read() if read else None, then)
        case Send(address):
            return _sent(window.navigator.share(to_js({"title": "Foothold", "url": address})))
        case MakeCode(dialog, address):
            return _code(dialog, address)
    return None


async def with_file(action: Action, picker: Any) -> Action | None:
    if not picker.files.length:  # Not the file's own truth: Pyodide takes an empty one for false.
        return None
    file = picker.files.item(0)
    picker.value = ""  # So that picking the same file again is a change.
    check_size(file.size, int(picker.getAttribute("data-largest")))
    try:
        return action.given(bytes((await file.arrayBuffer()).to_bytes()))
    except JsException:
        raise InputError("The browser could not read that file.") from None


async def persistence(*, ask: bool) -> Action | None:
    storage = getattr(window.navigator, "storage", None)  # Absent without HTTPS.
    with suppress(JsException, AttributeError):
        if storage and await (storage.persist() if ask else storage.persisted()):
            return upkeep.note_persistence(True)
    return None


async def library(name: str) -> Any:
    """Imports the JavaScript library that the page names in a meta tag."""
    source = document.querySelector(f"meta[name={name}]").content
    (module,) = await js_import(window.URL.new(source, window.location.href).href)
    return module


def _save(request: Download) -> Later | None:
    name, extension, texts = request
    parts = window.Array.new()
    # Excel needs the byte-order mark to read a CSV as UTF-8.
    for text in ("\ufeff" if extension == "csv" else "", *texts):
        parts.push(to_js(text.encode(errors="replace")))
    slug = "-".join(re.findall(r"\w+", name.lower()))[:40]
    kind = to_js({"type": _TYPES[extension]})
    file = window.File.new(parts, f"foothold-{slug}-{date.today()}.{extension}", kind)
    navigator, shared = window.navigator, to_js({"files": [file]})
    # In an app installed on an iPhone, a download may save nothing, and never says so.
    installed = getattr(navigator, "standalone", False) and hasattr(navigator, "canShare")
    if installed and navigator.canShare(shared):
        return _shared(navigator.share(shared), request)
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(file), file.name
    link.click()
    window.setTimeout(window.URL.revokeObjectURL.bind(window.URL, link.href), 60_000)
    return None


async def _shared(sharing: Awaitable[None], file: Download) -> Action | None:
    try:
        await sharing
    except JsException:  # The tap was too long ago, or the player closed the share sheet.
        from ..app import jobs

        return jobs.show(jobs.SaveFile(file, "It has not been saved yet."))
    return None


async def _copied(writing: Awaitable[None] | None, text: str, what: str) -> Action:
    with suppress(JsException):
        if writing is not None:
            await writing
            return sharing.copied(what)
    return sharing.copy_by_hand(text)


async def _pasted(reading: Awaitable[str] | None, then: Action) -> Action:
    with suppress(JsException):
        if reading is not None:
            return then.given(await reading)
    return then.given("")


async def _sent(sending: Awaitable[None]) -> None:
    try:
        await sending
    except JsException as error:
        if error.name != "AbortError":  # That is the player closing the share sheet.
            raise InputError("This browser would not share it. Copy the link instead.") from None


async def _code(dialog: str, address: str) -> Action:
    try:
        uqr = await library("qr-library")
    except JsException:
        raise InputError("The QR code needs a connection the first time. Copy the link.") from None
    return sharing.show_code(dialog, list(uqr.encode(address, to_js({"border": 4})).data.to_py()))
