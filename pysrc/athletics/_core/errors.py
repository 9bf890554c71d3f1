"""The error that bad input raises."""

from collections.abc import Iterable, Mapping


class InputError(ValueError):
    """Input that cannot be read. The message is fit to show to whoever typed it."""


class UnfinishedError(InputError):
    """Input that stops too soon, and that more typing may yet make good."""


class DoubtError(InputError):
    """Input that could be read, but only once whoever gave it has said what they meant."""

    def __init__(self, message: str, readings: Mapping[str, str]) -> None:
        """`readings` has what to type for each thing that they may mean, by its label."""
        super().__init__(message)
        self.readings = readings


def quoted(text: str) -> str:
    """Quotes someone's text, cut short enough for a one-line message."""
    text = " ".join(text.split())
    return f'"{text[:40]}..."' if len(text) > 40 else f'"{text}"'


def unknown(what: str, name: str, valid: Iterable[str]) -> InputError:
    from difflib import get_close_matches  # Slow to import, and only a mistake needs it.

    nearest = get_close_matches(name[:40], list(valid), n=1, cutoff=0)[0]
    return InputError(f'Unknown {what} {quoted(name)}. Did you mean "{nearest}"?')
