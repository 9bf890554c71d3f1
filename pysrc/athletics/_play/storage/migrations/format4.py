"""Turns records of format 4 into format 5. Fields that it does not know pass through."""

import re

from ..records import Data, Record

# As in `Athletics test, 3 dice against TN 10: 11 3 2 (1 success)`.
_FACES = r".*?: ((?:\d+|[\dJQKA]+[SHDC]?)(?: [\dJQKA]+[SHDC]?)*) \("


def convert(key: str, data: Data) -> Data:
    converted = _entry(Record(data)) if key.startswith("log:") else data
    if key.startswith(("scene:", "log:")):
        converted = _without_breath_stages(converted)
    return {**converted, "format": 5}


def convert_back(data: Data) -> Data:
    """Takes out what `convert` adds. Whatever else is new in format 5 passes through."""
    tests = [
        {k: v for k, v in test.data.items() if k != "faces"} for test in Record(data).parts("tests")
    ]
    return {**data, "format": 4} | ({"tests": tests} if tests else {})


def _without_breath_stages(data: Data) -> Data:
    """A held breath had two stages of its own. Both now follow from the time that is left."""
    return {
        name: _without_breath_stages(value) if isinstance(value, dict) else value
        for name, value in data.items()
        if not (name == "stage" and value in ("holding", "drowning"))
    }


def _entry(record: Record) -> Data:
    """Gives each test its dice or cards, which only the entry's text had."""
    lines = [line for line in record.lines("workings") if not line.startswith(" ")]
    tests = [test.data for test in record.parts("tests")]
    for n, line in enumerate(lines[: len(tests)]):
        if faces := re.match(_FACES, line):
            tests[n] = {**tests[n], "faces": faces[1]}
    return {**record.data, "tests": tests} if tests else record.data
