"""The few things that the page does to the document."""

import json
from collections.abc import Mapping
from typing import Any

from pyscript import document, window

from ..form import Form
from ..views.html import Html, join

Element = Any

# Each call into JavaScript is costly on a slow phone, so what is on screen is remembered here.
_elements: dict[str, Element] = {}
_drawn: dict[str, Html] = {}
_marks: dict[tuple[str, str], str | None] = {}
_flagged: dict[str, dict[str, str]] = {}


def element(id: str) -> Element:
    if id.startswith("sheet-"):  # A dialog's content comes and goes.
        return document.getElementById(id)
    if id not in _elements:
        _elements[id] = document.getElementById(id)
    return _elements[id]


def put(id: str, html: Html | str = "") -> None:
    """Redraws a region if it has changed, keeping its open folds and the keyboard's place."""
    html = join(html)
    old = _drawn.get(id)
    if html == old:
        return
    _drawn[id] = html
    region = element(id)
    folds = region.querySelectorAll("details[open]") if old and "<details" in html else ()
    opened = [fold.getAttribute("data-key") for fold in folds]
    focused = old and region.querySelector(":focus")
    place = _selector(focused) if focused else None
    region.innerHTML = html
    for key in opened:
        if fold := region.querySelector(f"details[data-key={_css(key)}]"):
            fold.open = True
    if place:
        twin = region.querySelector(f"{place}:not(:disabled)")
        focus(twin or region, scroll=False)


def forget(*ids: str) -> None:
    """For regions that were thrown away with their parent."""
    for id in ids:
        _drawn.pop(id, None)
        _flagged.pop(id, None)


def _css(text: str) -> str:
    return f'"{window.CSS.escape(text)}"'


def _selector(node: Element) -> str:
    names = ("id", "data-act", "data-change", "data-arg")
    marks = (f"[{n}={_css(node.getAttribute(n))}]" for n in names if node.hasAttribute(n))
    return str(node.localName) + "".join(marks)


def focus(node: Element, *, scroll: bool = True) -> None:
    if node.tabIndex < 0:
        node.tabIndex = -1
    node.focus(preventScroll=not scroll)


def mark(id: str, attribute: str, value: str | None) -> None:
    """Sets an attribute of a lasting element, or with None removes it."""
    if _marks.get((id, attribute)) != value:
        _marks[id, attribute] = value
        _set(element(id), attribute, value)


def _set(node: Element, attribute: str, value: str | None) -> None:
    if value is None:
        node.removeAttribute(attribute)
    else:
        node.setAttribute(attribute, value)


def fill(form: Form, texts: Mapping[str, str]) -> None:
    """Sets controls, and puts each mistake's message beside its field."""
    if texts:
        window.foothold.fill(element(form.id), json.dumps(texts))
    messages = {name: mistake.message for name, mistake in form.mistakes.items()}
    old, _flagged[form.id] = _flagged.get(form.id, {}), messages
    for name in messages.keys() | old.keys():
        if messages.get(name) != old.get(name):
            element(f"{form.id}-{name}-error").textContent = messages.get(name, "")
            _set(element(f"{form.id}-{name}"), "aria-invalid", "true" if name in messages else None)
            if name in messages:
                _unfold(element(f"{form.id}-{name}"))


def focus_mistake(form: Form) -> None:
    box = element(f"{form.id}-{next(iter(form.mistakes))}")
    _unfold(box)
    box.focus()


def _unfold(node: Element) -> None:
    if fold := node.closest("details"):
        fold.open = True


def read_control(control: Element) -> tuple[str, str, str]:
    """The field that a control belongs to, its text as a link would have it, and its unit."""
    name, form = control.name.removesuffix(".unit"), control.form
    data = window.FormData.new(form)
    text = ",".join(data.getAll(name))
    if control.type == "checkbox" and control.value == "1":
        text = text or "0"
    return name, text, data.get(f"{name}.unit") or ""
