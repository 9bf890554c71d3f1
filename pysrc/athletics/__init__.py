"""Tabletop Athletics checks, and their odds.

The names in `__all__` are the whole public API. Modules that start with `_` are internal.
"""

from typing import TYPE_CHECKING

from ._core.errors import InputError

if TYPE_CHECKING:
    from ._api import Chat, Odds, Result, chat, odds, resolve, skills

__all__ = ["Chat", "InputError", "Odds", "Result", "chat", "odds", "resolve", "skills"]


def __getattr__(name: str) -> object:
    """The page has no use for the API, and starts sooner without it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import _api

    return getattr(_api, name)


def __dir__() -> list[str]:
    return __all__
