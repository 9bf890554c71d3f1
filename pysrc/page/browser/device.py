"""Files, addresses and the other things that the browser does for us."""

from contextlib import suppress
from datetime import date
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, js_import, window
from pyscript.ffi import to_js

from athletics._core.documents import check_size
from athletics._core.errors import InputError


def address_of(link: str) -> str:
    return f"{window.location.origin}{window.location.pathname}#{link}"


def go(link: str, *, new_entry: bool) -> None:
    """Sets the address bar without causing a `hashchange`."""
    if window.location.hash != f"#{link}":
        # Safari refuses more than 100 changes in a few seconds. The next edit catches up.
        with suppress(JsException):
            history = window.history
            (history.pushState if new_entry else history.replaceState)(None, "", f"#{link}")


def download(name: str, extension: str, text: str) -> None:
    # Excel needs the byte-order mark to read a CSV as UTF-8.
    data = text.encode("utf-8-sig" if extension == "csv" else "utf-8", "replace")
    link = document.createElement("a")
    link.href = window.URL.createObjectURL(window.Blob.new(to_js([data])))
    link.download = f"foothold-{name}-{date.today()}.{extension}"
    link.click()
    window.setTimeout(window.URL.revokeObjectURL.bind(window.URL, link.href), 60_000)


async def read_file(picker: Any) -> bytes:
    file = picker.files.item(0)
    picker.value = ""  # So that picking the same file again is a change.
    check_size(file.size)
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:
        raise InputError("The browser could not read that file.") from None


async def qr_modules(text: str) -> list[list[bool]]:
    source = document.querySelector("meta[name=qr-library]").content
    try:
        (library,) = await js_import(window.URL.new(source, window.location.href).href)
    except JsException:
        raise InputError("The QR code needs a connection the first time. Copy the link.") from None
    return list(library.encode(text, to_js({"border": 4})).data.to_py())


async def storage_is_persistent(*, ask: bool) -> bool:
    storage = getattr(window.navigator, "storage", None)  # Absent without HTTPS.
    with suppress(JsException, AttributeError):
        return bool(storage and await (storage.persist() if ask else storage.persisted()))
    return False
