"""The one way to make markup. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable
from functools import cache, lru_cache, partial
from html import escape
from itertools import starmap
from typing import Union

_VOID = frozenset(("br", "input", "meta", "link"))


class Html(str):
    __slots__ = ()


Child = Union[str, int, None, Iterable["Child"]]  # noqa: UP007 (`|` cannot take a string)


def join(*children: Child) -> Html:
    """Joins children into markup. None and booleans add nothing, so `ready and h("p")` works."""
    return Html(_joined(children))


def _joined(children: Iterable[Child]) -> str:
    markup = ""
    for child in children:
        if type(child) is Html:
            markup += child
        elif isinstance(child, str):
            markup += _text(child)
        elif isinstance(child, int):
            markup += "" if isinstance(child, bool) else str(child)
        elif child is not None:
            markup += _joined(child)
    return markup


# One tap draws much what the last one did, so these three remember their work.
_text = lru_cache(maxsize=256)(partial(escape, quote=False))


@cache
def _opening(element: str) -> tuple[str, str]:
    tag, _, classes = element.partition(".")
    return tag, f'{tag} class="{escape(classes.replace(".", " "))}"' if classes else tag


@lru_cache(maxsize=256, typed=True)
def _attribute(key: str, value: object) -> str:
    if value is None or value is False:
        return ""
    name = key.rstrip("_").replace("_", "-")
    if value is True:
        return f" {name}"
    text = f"{value:.1f}" if isinstance(value, float) else escape(str(value))
    return f' {name}="{text}"'


def with_classes(element: str, **classes: object) -> str:
    """Adds each class whose value is true, as in `with_classes("li.card", kept=is_kept)`."""
    return ".".join([element, *(name for name, on in classes.items() if on)])


def h(element: str, /, *children: Child, **attributes: object) -> Html:
    """Makes an element, as in `h("p.hint", "text", id="a")`.

    A None or False attribute is left out.
    """
    tag, start = _opening(element)
    if attributes:
        start += "".join(starmap(_attribute, attributes.items()))
    return Html(f"<{start}>" if tag in _VOID else f"<{start}>{_joined(children)}</{tag}>")
