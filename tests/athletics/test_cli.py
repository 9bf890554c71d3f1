import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import athletics
from athletics._cli import main

CHARACTER = str(Path(__file__).parent / "importers" / "nsrcg.sr3")


@pytest.fixture
def run(capsys):
    def output(*args):
        assert main(list(args)) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return json.loads(out) if "--json" in args else out

    return output


def test_no_link_lists_the_skills(run):
    listed = [line.split()[0] for line in run().splitlines() if line.startswith(" ")]
    assert listed == run("--json") == athletics.skills()


def test_json_has_the_published_keys(run):
    link = "sr3/fall?distance=10&impact_armor=2&body=4"
    answer = run(link, "--given", "11 3 2 / 3 4 5 1", "--json")
    assert (answer["outcome"], answer["chance"]) == ("failure", 0)
    tests = [(test["count"], test["target"], test["successes"]) for test in answer["tests"]]
    assert tests == [(3, 10, 1), (4, 3, 3)]
    facts = {"damage": "5S", "after_armor": "4S", "power": 3, "boxes": 3, "impact_pass": 1}
    assert answer["facts"] == facts
    assert not {"reason", "forecast"} & answer.keys()


def test_a_forbidden_check_is_a_result_with_a_reason(run):
    answer = run("sr3/run?load=31", "--json")
    assert (answer["outcome"], answer["tests"]) == ("not_allowed", [])
    assert answer["reason"].startswith("Too laden to run.")


@pytest.mark.parametrize("link", ["sr3/run?athletics=20", "towers/run?rank=10"])
def test_a_seed_repeats_a_roll(run, link):
    rolled = run(link, "--seed", "0")
    assert rolled == athletics.resolve(link, seed=0).text + "\n"
    assert rolled == run(link, "--seed", "0", "--given", "") != run(link, "--seed", "1")
    assert run(link) != run(link)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["sr3/fly"], "Unknown skill"),
        (["sr3/run", "--given", "4"], "needs 3 dice"),
        (["sr3/run?athletics=4", "--given", "Guard 2 5 4 1"], "may be part of the name"),
        (["sr3/run", "--seed", "x"], "--seed"),
        (["sr3/run", "--loud"], "--loud"),
        (["sr3/run", "--character", "no such file"], "Cannot read no such file"),
        (["towers/run", "--character", CHARACTER], "towers/run is not Shadowrun"),
    ],
)
def test_bad_input_prints_one_message_and_exits_2(capsys, args, message):
    assert main(args) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert message in err


def test_a_file_supplies_the_character_and_the_link_wins(run):
    def dice(link):
        return run(link, "--character", CHARACTER, "--json")["tests"][0]["count"]

    assert (dice("sr3/swim"), dice("sr3/swim?swimming=2")) == (6, 2)


def test_the_text_keeps_the_name_whole_and_our_own_words_in_ascii(run):
    text = run("sr3/swim", "--character", CHARACTER)
    assert text.removeprefix("Señor Grün").isascii()
    assert text.startswith("Señor Grün: Swim")
    assert "From the file: Impact armor is a guess" in text


@pytest.mark.parametrize(
    ("query", "forecast"),
    [
        # One die at TN 4: half succeed, a third stay put and a sixth fall.
        ("height=1&target=4&athletics=1", [0.75 * (1 - 3**-n) for n in range(1, 21)]),
        ("height=1&target=4&athletics=1&strength=5&failed_climb=base_rate", [5 / 6] * 20),
        ("height=0", [1] * 20),
        ("height=10000", [0] * 20),
        ("height=1&load=61", [0] * 20),
    ],
)
def test_a_climb_has_a_forecast_for_twenty_rolls(run, query, forecast):
    assert run(f"sr3/climb?{query}", "--json")["forecast"] == pytest.approx(forecast, abs=1e-12)


def test_a_reader_that_has_gone_gets_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    command, source = (sys.executable, "-m", "athletics"), Path(athletics.__file__).parents[1]
    done = subprocess.run(command, cwd=source, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")
