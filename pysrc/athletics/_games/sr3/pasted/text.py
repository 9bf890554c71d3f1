"""Takes numbers out of a line, but never one that may be the first or the last of its dice."""

import re
from collections.abc import Callable

from athletics._core.errors import InputError, quoted
from athletics._core.pasted import GAP, tidied

from .lists import Neighbors, list_after, list_before

# Whether a label's number would make sense as a statement about the numbers after it.
Fits = Callable[[int, list[str]], bool]


class Text:
    """A line, from which one thing after another is taken. It keeps its line breaks."""

    def __init__(self, text: str) -> None:
        self.left = tidied(text)
        self.pools: set[int] = set()  # Those that the line has stated so far.

    def rewrite(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> None:
        self.left = tidied(pattern.sub(new, self.left))

    def take(
        self, pattern: re.Pattern[str], wanted: Callable[[re.Match[str]], bool] = bool
    ) -> list[re.Match[str]]:
        """Takes each match that is wanted, and leaves a gap."""
        taken = []

        def gap_or_same(found: re.Match[str]) -> str:
            if not wanted(found):
                return found[0]
            taken.append(found)
            return GAP

        self.rewrite(pattern, gap_or_same)
        return taken

    def take_labelled(self, pattern: re.Pattern[str], fits: Fits) -> list[re.Match[str]]:
        """Takes labels with the `number` after them, as in `Hits: 2`.

        A label may head the dice instead, as `Dice:` may. It does if its number fails `fits`.
        """
        return self.take(pattern, lambda found: self._label_has_number(found, fits))

    def take_before_word(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Takes words with the `number` before them, as in `1 success`."""
        return self.take(pattern, self._word_has_number)

    def _label_has_number(self, found: re.Match[str], fits: Fits) -> bool:
        after = list_after(found.string, found.end())
        if _has_number_already(found, after):
            return False
        if not after.touches:
            return True
        if after.pool in self.pools or after.pool + 1 in self.pools:
            return after.pool in self.pools
        if not after.on_same_line and "\n" not in found[0]:  # The two have a line to themselves.
            return True
        if fits(int(found["number"]), after.numbers):
            raise _unclear(found)
        return False

    def _word_has_number(self, found: re.Match[str]) -> bool:
        before = list_before(found.string, found.start())
        if not (found["number"].isdigit() and before.touches) or before.is_named:
            return True
        if before.pool in self.pools or before.pool + 1 in self.pools:
            return before.pool in self.pools
        raise _unclear(found)


def _has_number_already(label: re.Match[str], after: Neighbors) -> bool:
    """Whether a label is really the end of a phrase, as in `2 successes: 5 4 1`."""
    text, start = label.string, label.start()
    before = list_before(text, start)
    can_end_phrase = re.match(r"(?!total|sum|result|pool|dice pool)[a-z]", label[0])
    if not (can_end_phrase and re.search(r"\d \Z", text[:start]) and before.numbers):
        return False
    if after.numbers:
        return after.touches
    if len(before.numbers) > 1:
        return False
    # With one number on each side, one is the only die, and so a count or a pool is at most 1.
    first, second = before.numbers[0], int(label["number"])
    if label[0].startswith(("dice", "success", "hit")) and first in ("0", "1") and second > 0:
        return True
    if before.is_named or re.search("[:=]", label[0]):
        return False
    raise _unclear(label)


def _unclear(found: re.Match[str]) -> InputError:
    return InputError(
        f"In {quoted(' '.join(found[0].split()))}, the {found['number']} may or may not be one of "
        "the dice. Put the dice in brackets, or give only the dice."
    )
