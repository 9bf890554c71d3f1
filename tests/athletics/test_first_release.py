"""Links, seeds and the command line give the answers that the first release gave."""

import json
import subprocess
import sys
from random import Random

from athletics._core.fields import Whole
from athletics._core.links import write_link
from athletics._games import SKILLS
from tests.athletics.test_properties import any_values
from tests.cases import FIRST_CASES
from tools.first_release import check_out
from tools.setup import ROOT

# Sentences and labels may be reworded, so only the rest is compared.
ANSWER_ALL = """
import contextlib, io, json, sys
from athletics._cli import main
for arguments in json.load(sys.stdin):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        code = main([*arguments, "--json"])
    answer = json.loads(out.getvalue() or "{}")
    words = [len(answer.pop(key, [])) > 0 for key in ("text", "reason")]
    text = json.dumps([code, words, len(answer.pop("rulings", [])), answer])
    print(json.loads(text, parse_float=lambda number: f"{float(number):.9e}"))
"""


def first_fields(skill):
    fields = {name: skill.fields[name] for name in (*skill.situation_fields(), *skill.reads)}
    return {name: field for name, field in fields.items() if not field.sparse} | (
        {"physical": Whole("As it then went", 0, 61, 0)} if "physical" in fields else {}
    )


def answers(checkout, runs):
    done = subprocess.run(
        [sys.executable, "-c", ANSWER_ALL],
        input=json.dumps(runs),
        cwd=checkout / "pysrc",
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.splitlines()


def test_every_skill_answers_as_it_did(tmp_path):
    rng, file = Random(1), str(ROOT / "tests/athletics/importers/nsrcg.sr3")
    runs = [[case["link"], "--given", case["given"]] for case in FIRST_CASES]
    runs += [[key, "--seed", "1", "--character", file] for key in SKILLS]
    for skill in list(SKILLS.values()) * 20:
        runs.append(
            [write_link(skill, any_values(first_fields(skill), rng)), "--seed", str(len(runs))]
        )
    then, now = answers(check_out(tmp_path), runs), answers(ROOT, runs)
    assert len(now) == len(runs)
    assert [run for run, old, new in zip(runs, then, now, strict=True) if old != new] == []
