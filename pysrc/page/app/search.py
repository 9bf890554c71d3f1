"""Matching what is typed into a search box."""

import re

_ALIKE = {"-": "[-−–]", "−": "[-−–]", "–": "[-−–]", "'": "['’]", "’": "['’]"}


def word_patterns(words: str) -> list[re.Pattern[str]]:
    """Makes a pattern for each word.

    A word matches the start of one, and a number only the whole.
    """

    def pattern(word: str) -> str:
        start = r"(?<!\w)" if word[0].isalpha() else r"(?<![\d.])"
        end = r"(?!\.?\d)" if word[-1].isdigit() else ""
        letters = "".join(_ALIKE.get(letter) or re.escape(letter) for letter in word)
        return start + re.sub(r"(?<=\w{3})our", "ou?r", letters) + end  # "Armour" finds "armor".

    typed = filter(None, (word.strip(',.;:?!"') for word in words.split()[:10]))
    return [re.compile(pattern(word), re.IGNORECASE) for word in typed]
