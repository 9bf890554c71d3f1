"""The one error that bad input raises."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be read. The message is fit to show to whoever typed it."""


def quoted(text: str) -> str:
    """Quotes someone's text, cut short enough for a one-line message."""
    text = " ".join(text.split())
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

    nearest = get_close_matches(name[:40], list(valid), n=1, cutoff=0)[0]
    return InputError(f'Unknown {what} {quoted(name)}. Did you mean "{nearest}"?')
