"""The difference between two JSON values, as a merge patch (RFC 7386): null removes a field."""

from typing import Any


def difference(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    gone = {name: None for name, value in old.items() if name not in new and value is not None}
    return gone | {k: difference(old.get(k), v) for k, v in new.items() if old.get(k) != v}


def patched(value: Any, patch: Any) -> Any:
    if not isinstance(patch, dict):
        return patch
    merged = dict(value) if isinstance(value, dict) else {}
    for name, part in patch.items():
        if part is None:
            merged.pop(name, None)
        else:
            merged[name] = patched(merged.get(name), part)
    return merged


def merged(base: Any, ours: Any, theirs: Any) -> Any:
    """Returns a three-way merge. In a conflict our value wins, even over their removal."""
    if ours == base:
        return theirs
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return ours
    base = base if isinstance(base, dict) else {}
    parts = {k: merged(base.get(k), ours.get(k), theirs.get(k)) for k in {**theirs, **ours}}
    return {name: part for name, part in parts.items() if part is not None}
