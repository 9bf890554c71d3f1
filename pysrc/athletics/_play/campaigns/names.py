"""The names that Foothold makes up, so that two campaigns in use never share one."""

import re
from collections.abc import Container
from itertools import chain, count

from ..._core.fields import Text

RESTORED, BROUGHT_BACK = "restored", "brought back"
_ENDINGS = rf"( \(({RESTORED}|{BROUGHT_BACK})( \d+)?\))+$"


def free_name(name: str, how: str, taken: Container[str]) -> str:
    """Returns the name, with an ending such as "(restored)" if it is in `taken`, casefolded."""
    endings = chain(("", f" ({how})"), (f" ({how} {n})" for n in count(2)))
    names = (name[: Text.LONGEST - len(ending)] + ending for ending in endings)
    return next(name for name in names if name.casefold() not in taken)


def is_same_name(one: str, other: str) -> bool:
    """Whether two names differ only by such an ending, and by what was cut off to fit it."""
    short, long = sorted((one, other), key=lambda name: len(re.sub(_ENDINGS, "", name)))
    stem = re.sub(_ENDINGS, "", short)
    was_cut = stem != short and len(short) == Text.LONGEST
    return long.startswith(stem) if was_cut else re.sub(_ENDINGS, "", long) == stem
