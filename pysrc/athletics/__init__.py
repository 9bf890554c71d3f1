"""Tabletop Athletics checks, and their odds.

The names in `__all__` are the whole public API. Modules that start with `_` are internal.
"""

from ._api import Odds, Result, odds, resolve, skills
from ._core.errors import InputError

__all__ = ["InputError", "Odds", "Result", "odds", "resolve", "skills"]
