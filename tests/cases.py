"""The worked checks in cases.jsonl."""

import json
from pathlib import Path

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "cases.jsonl").read_text("utf-8").splitlines()
]


def name(case):
    return f"{case['link'].partition('?')[0]}: {case['about']}"
