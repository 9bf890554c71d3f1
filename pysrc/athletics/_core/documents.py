"""Files that people hand us. They may be huge, malformed, or not what they seem."""

import json
import re
from itertools import accumulate
from typing import Any

from .errors import InputError

LARGEST = 5 * 1024 * 1024
LARGEST_BACKUP = 200 * 1024 * 1024  # 100,000 log entries, with their scenes, take about 85 MB.
DEEPEST = 40
_ALL_BUT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


def check_size(size: int, largest: int = LARGEST) -> None:
    if not size:
        raise InputError("This file is empty. Save or download it again.")
    if size > largest:
        raise InputError(f"This file is over {largest >> 20} MB, so it is not the right one.")


def read_text(data: bytes, largest: int = LARGEST) -> str:
    check_size(len(data), largest)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError("This file is not UTF-8 text. Save it again as UTF-8.") from None


def read_json(data: bytes) -> dict[str, Any]:
    return parse_json(read_text(data))


def parse_json(text: str) -> dict[str, Any]:
    # Checked first, since in the browser the parser would overflow the stack and kill Python.
    if text.count("[") + text.count("{") > DEEPEST:
        depths = accumulate(1 if c in "[{" else -1 for c in _ALL_BUT_BRACKETS.sub("", text))
        if any(depth > DEEPEST for depth in depths):
            raise InputError("This file is nested too deeply to be a character or a backup.")
    try:
        document = json.loads(text)
    except ValueError:
        raise InputError("This file is damaged, cut short or not JSON.") from None
    if not isinstance(document, dict):
        raise InputError("This file is JSON, but not a character or a backup.")
    return document
