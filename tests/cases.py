"""The worked cases: plain checks, checks with abilities and effects, and routes."""

import json
from pathlib import Path


def _read(file):
    lines = (Path(__file__).parent / file).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


FIRST_CASES, ABILITY_CASES = _read("cases.jsonl"), _read("ability-cases.jsonl")
CASES = FIRST_CASES + ABILITY_CASES
ROUTE_CASES = _read("route-cases.jsonl")


def name(case):
    return f"{case['link'].partition('?')[0]}: {case['about']}"
