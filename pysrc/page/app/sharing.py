"""Copying results and links, the QR code and the phone's share sheet."""

from athletics._core.links import check_length

from .actions import action
from .dialog import Dialog, open_dialog
from .drawing.html import Child, Html, h
from .drawing.widgets import button, button_row, notice
from .model import Model
from .requests import Copy, MakeCode, Print, Send

# Past this, a QR code has over 110 modules a side: too fine to scan off a phone.
LONGEST_CODE = 1100


class Share(Dialog):
    def __init__(self, title: str, address: str, about: str) -> None:
        super().__init__(title)
        self.address, self.about = address, about
        self.has_code = 0 < len(address) <= LONGEST_CODE
        self.code: list[list[bool]] = []

    def body(self, model: Model) -> Child:
        no_code = notice(h("p", "This link is too long for a QR code that a phone could scan."))
        return (
            _qr_code(self.code) if self.code else h("div.qr") if self.has_code else no_code,
            h("p.hint", self.about),
            button_row(
                model.device.can_share and button("Send", send(self.address), "primary", "upload"),
                button("Copy this link", copy_address(self.address), glyph="link"),
            ),
        )


class CopyByHand(Dialog):
    def __init__(self, text: str) -> None:
        super().__init__("Copy")
        self.text = text

    def body(self, model: Model) -> Child:
        label = "This browser would not copy it. Select the text and copy it."
        text = h("textarea", self.text, id="by-hand", rows=8, readonly=True, autofocus=True)
        return h("label", label, for_="by-hand"), text


def page_address(model: Model, link: str) -> str:
    return f"{model.device.address}#{check_length(link)}"


def share(model: Model, title: str, link: str, about: str) -> None:
    show_share(model, Share(title, page_address(model, link), about))


def show_share(model: Model, dialog: Share) -> None:
    model.dialog = dialog
    if dialog.has_code:
        model.requests.append(MakeCode(dialog.version, dialog.address))


@action
def show_code(model: Model, version: str, code: list[list[bool]]) -> None:
    open_dialog(model, version).code = code


@action
def send(model: Model, address: str) -> None:
    model.requests.append(Send(address))


@action
def copy_address(model: Model, address: str) -> None:
    model.requests.append(Copy(address, "Link"))


@action
def copied(model: Model, what: str) -> None:
    model.tell(f"{what} copied.")


@action
def copy_by_hand(model: Model, text: str) -> None:
    dialog = CopyByHand(text)
    dialog.parent = model.dialog if isinstance(model.dialog, Dialog) else None
    model.dialog = dialog


@action
def print_view(model: Model) -> None:
    model.requests.append(Print())


def _qr_code(modules: list[list[bool]]) -> Html:
    size = len(modules)
    dark = "".join(
        f"M{x} {y}h1v1h-1z" for y, line in enumerate(modules) for x, on in enumerate(line) if on
    )
    return h(
        "svg.qr",
        h("rect", width=size, height=size, fill="#fff"),
        h("path", d=dark, fill="#000"),
        viewBox=f"0 0 {size} {size}",
        shape_rendering="crispEdges",
        role="img",
        aria_label="QR code of the link",
    )
