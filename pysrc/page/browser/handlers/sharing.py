"""Copy link, the QR code and the phone's share sheet."""

from collections.abc import Awaitable

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import to_js

from athletics._core.errors import InputError
from athletics._core.links import full_link

from ...views import dialogs
from .. import device
from ..app import App, on


@on("share-character")
async def share_character(app: App, _: str) -> None:
    character = app.desk.character
    about = "Whoever opens this gets a copy. Opening a later link updates that copy."
    await _show_code(app, f"Send {character.name}", character.link(), about)


@on("copy-link")
def copy_link(app: App, _: str) -> Awaitable[None]:
    return app.copy(device.address_of(full_link(app.desk.check())), "Link")


@on("copy")
def copy_address(app: App, address: str) -> Awaitable[None]:
    return app.copy(address, "Link")


@on("share")
async def share_check(app: App, _: str) -> None:
    check = app.desk.check()
    await _show_code(
        app,
        f"Share: {check.title}",
        full_link(check, character=False),
        "This carries the situation and the house rules. Each player's phone answers with their "
        "own character.",
    )


async def _show_code(app: App, title: str, link: str, about: str) -> None:
    address = device.address_of(link)
    modules = await device.qr_modules(address)
    can_share = hasattr(window.navigator, "share")
    app.show(title, dialogs.share(address, modules, about, can_share=can_share))


@on("send")
def send(app: App, address: str) -> Awaitable[None]:
    # Started at once, since browsers allow it only during the tap.
    return _sent(window.navigator.share(to_js({"title": "Foothold", "url": address})))


async def _sent(sharing: Awaitable[None]) -> None:
    try:
        await sharing
    except JsException as error:
        if error.name != "AbortError":  # That is the player closing the share sheet.
            raise InputError("This browser would not share it. Copy the link instead.") from None
