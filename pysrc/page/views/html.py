"""The one way to make markup. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Union

_VOID = frozenset(("br", "input", "meta", "link"))


class Html(str):
    __slots__ = ()


Child = Union[str, int, None, Iterable["Child"]]  # noqa: UP007 (`|` cannot take a string)


def join(*children: Child) -> Html:
    """None and booleans add nothing, so `ready and h("p")` works."""
    parts: list[str] = []
    for child in children:
        if type(child) is Html:
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child, quote=False))
        elif isinstance(child, int):
            parts.append("" if isinstance(child, bool) else str(child))
        elif child is not None:
            parts.append(join(*child))
    return Html("".join(parts))


@cache
def _opening(element: str) -> tuple[str, str]:
    tag, _, classes = element.partition(".")
    return tag, f'{tag} class="{escape(classes.replace(".", " "))}"' if classes else tag


def h(element: str, /, *children: Child, **attributes: object) -> Html:
    """`h("p.hint.small", "text", aria_hidden="true")`. A None or False attribute is left out."""
    tag, start = _opening(element)
    for key, value in attributes.items():
        name = key.rstrip("_").replace("_", "-")
        if value is True:
            start += f" {name}"
        elif isinstance(value, float):
            start += f' {name}="{value:.1f}"'
        elif value is not None and value is not False:
            start += f' {name}="{escape(str(value))}"'
    return Html(f"<{start}>" if tag in _VOID else f"<{start}>{join(*children)}</{tag}>")
