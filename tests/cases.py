"""The worked checks: those of the first release, and those with abilities and effects."""

import json
from pathlib import Path


def _read(file):
    lines = (Path(__file__).parent / file).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


FIRST_CASES, ABILITY_CASES = _read("cases.jsonl"), _read("ability-cases.jsonl")
CASES = FIRST_CASES + ABILITY_CASES


def name(case):
    return f"{case['link'].partition('?')[0]}: {case['about']}"
