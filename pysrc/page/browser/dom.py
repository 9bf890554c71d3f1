"""Puts frames into the document, touching only what has changed."""

import json
from typing import Any

from pyscript import document, window

from ..app.drawing.frame import Filling, Frame
from ..app.drawing.html import Html
from ..app.form import Edit

Element = Any
_DIALOG = "dialog"
# Regions whose own regions, named after them, go with them.
_WITH_PARTS = (_DIALOG, "rows", "grid")

# Each call into JavaScript is costly on a slow phone, so what is on screen is remembered here.
_elements: dict[str, Element] = {}
_drawn: dict[str, Html] = {}
_marks: dict[str, dict[str, str | None]] = {}
_filled: dict[str, Filling] = {}


def element(id: str) -> Element:
    if id not in _elements:
        _elements[id] = document.getElementById(id)
    return _elements[id]


def show(frame: Frame) -> None:
    new = [id for id in _WITH_PARTS if frame.regions.get(id, _drawn.get(id)) != _drawn.get(id)]
    for whole in new:
        for known in (_elements, _drawn, _filled, _marks):
            for id in [id for id in known if id.startswith(f"{whole}-")]:
                del known[id]
    for id, html in frame.regions.items():
        _put(id, html)
    for (id, attribute), value in frame.marks.items():
        mark(id, attribute, value)
    for id, filling in frame.forms.items():
        _fill(id, filling)
    if _DIALOG in new:
        _open_dialog(bool(frame.regions[_DIALOG]))


def mark(id: str, attribute: str, value: str | None) -> None:
    """Sets an attribute, or with None removes it."""
    if (marks := _marks.setdefault(id, {})).get(attribute, 0) != value:
        marks[attribute] = value
        _set(element(id), attribute, value)


def marked(id: str, attribute: str) -> str | None:
    return _marks.get(id, {}).get(attribute)


def focus(node: Element, *, scroll: bool = True) -> None:
    _unfold(node)
    if node.tabIndex < 0:
        node.tabIndex = -1
    if scroll:
        node.focus()
        return
    # Chrome on Android ignores `preventScroll`.
    scroller = node.closest(".scrolling") or document.scrollingElement
    top = scroller.scrollTop
    node.focus(preventScroll=True)
    scroller.scrollTop = top


def read_control(control: Element, *, typing: bool = False) -> Edit:
    """The field that a control belongs to, with its text as a link would have it."""
    name, form = control.name.removesuffix(".unit"), control.form
    data = window.FormData.new(form)
    text = ",".join(data.getAll(name))
    if control.type == "checkbox" and control.value == "1":
        text = text or "0"
    unit = data.get(f"{name}.unit") or ""
    if filled := _filled.get(form.getAttribute("id")):  # It is on screen already.
        filled.texts.update({name: text} | ({f"{name}.unit": unit} if unit else {}))
    return Edit(name, text, unit, typing)


def _open_dialog(wanted: bool) -> None:
    dialog = element(_DIALOG)
    if not wanted:
        dialog.close()
        return
    if not dialog.open:
        dialog.showModal()
    (dialog.querySelector("[autofocus]") or element("dialog-title")).focus()


def _put(id: str, html: Html) -> None:
    """Redraws a region, keeping its open folds and the keyboard's place."""
    old = _drawn.get(id)
    if html == old:
        return
    _drawn[id] = html
    region = element(id)
    folds = region.querySelectorAll("details[open]") if old and "<details" in html else ()
    opened = [fold.getAttribute("data-key") for fold in folds]
    focused = old and id != _DIALOG and region.querySelector(":focus")
    twins = _selectors(focused) if focused else ()
    region.innerHTML = html
    for key in opened:
        if fold := region.querySelector(f"details[data-key={_css(key)}]"):
            fold.open = True
    if twins:
        found = (
            region.querySelector(f"{twin}:not(:disabled, details:not([open]) > :not(summary) *)")
            for twin in twins
        )
        focus(next(filter(None, found), region), scroll=False)


def _css(text: str) -> str:
    return f'"{window.CSS.escape(text)}"'


def _selectors(node: Element) -> tuple[str, str]:
    """Makes a selector for the same control, and one for any that does the same thing."""
    names = ("id", "data-act", "data-change", "data-arg")
    marks = [f"[{n}={_css(node.getAttribute(n))}]" for n in names if node.hasAttribute(n)]
    return node.localName + "".join(marks), node.localName + "".join(marks[:1])


def _set(node: Element, attribute: str, value: str | None) -> None:
    if value is None:
        node.removeAttribute(attribute)
    else:
        node.setAttribute(attribute, value)


def _fill(form: str, new: Filling) -> None:
    """Sets controls, and puts each mistake's message beside its field."""
    old, _filled[form] = _filled.get(form) or Filling({}, {}), new
    if stale := {name: text for name, text in new.texts.items() if old.texts.get(name) != text}:
        window.foothold.fill(element(form), json.dumps(stale))
    for name in new.mistakes.keys() | old.mistakes.keys():
        if (message := new.mistakes.get(name)) != old.mistakes.get(name):
            element(f"{form}-{name}-error").textContent = message or ""
            _set(element(f"{form}-{name}"), "aria-invalid", message and "true")
            if message:
                _unfold(element(f"{form}-{name}"))


def _unfold(node: Element) -> None:
    while node.localName == "input" and (fold := node.closest("details:not([open])")):
        fold.open = True
