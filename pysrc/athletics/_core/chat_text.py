"""Makes text safe to paste into a MUSH or a chat, though parts came in someone else's link."""

import re
from collections.abc import Iterable
from unicodedata import category

from .words import plain_marks

_NAME_MARKS = "'’-."
# Our own sentences need these too. None can mention, format, substitute or separate commands.
_SENTENCE_MARKS = _NAME_MARKS + ",:()+=/?“”½−–×÷·→"


def chat_name(name: str) -> str:
    """Keeps a name's letters, digits, spaces and ordinary marks. It starts with no mark."""
    return _kept(name, _NAME_MARKS).lstrip(f"{_NAME_MARKS} ") or "Someone"


def chat_words(text: str) -> str:
    """Keeps what a sentence of ours needs, and nothing that a chat would act on."""
    no_addresses = re.sub(r":(?=\S)", " ", text.replace(";", ","))
    return plain_marks(_kept(no_addresses, _SENTENCE_MARKS))


def chat_line(text: str, names: Iterable[str] = ()) -> str:
    """Does the same for words that start a line. Any `names` in them keep a name's marks only."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = text.replace(name, chat_name(name))
    return chat_words(text.lstrip()).lstrip(f"{plain_marks(_SENTENCE_MARKS)} ")


def _kept(text: str, marks: str) -> str:
    letters = (c if c.isalnum() or c in marks or _is_part_of_a_letter(c) else " " for c in text)
    return " ".join("".join(letters).split())


def _is_part_of_a_letter(character: str) -> bool:
    """Whether it is an accent, a vowel sign or a joiner, which several scripts need."""
    return character in "\u200c\u200d" or category(character).startswith("M")
