"""Patterns for what surrounds the dice or cards in any chat's line."""

import re

GAP = " | "  # Stands for whatever was set apart, so that no list runs across it.

MARKUP = r"[*~`\\\u200b-\u200f\u2060\ufeff]|\b_+|_+\b"  # Bold, strike-through and code.
WHEN = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}(?:t|\b)|(?<![\d=])\d\d?(?::[0-5]\d){1,2}(?!,?\d)",
    re.IGNORECASE,
)
# A word that may count something. A label has its own number, and a preposition counts nothing.
NEXT_WORD = re.compile(
    r" (?!(?:against|and|at|by|for|from|in|on|to|vs|with)\b)[^\W\d]\w*+(?! ?:)", re.IGNORECASE
)


def tidied(text: str) -> str:
    """Leaves single spaces, and single line breaks."""
    return "\n".join(" ".join(row.split()) for row in text.splitlines() if row.strip())
