"""A route's link and chances, on the command line."""

import difflib
import json
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest

from athletics import InputError, odds
from athletics._cli import main
from athletics._core.forecast import course
from athletics._core.links import MOST_MISTAKES, read_query
from athletics._games import SKILLS
from athletics._play.routes.route import MOST_STEPS, read_route
from tests.athletics.importers.test_importers import bare
from tests.cases import ROUTE_CASES


def route(*steps, **beside):
    return "route?" + urlencode([("name", "Job"), *(("step", s) for s in steps), *beside.items()])


@pytest.fixture
def chances(capsys):
    def run(link, *more):
        assert main([link, "--json", *more]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_it_prints_each_steps_chance_and_their_product(chances, capsys):
    link = route("sr3/climb?height=20&title=Back wall", "sr3/jump?distance=3&drop=12")
    found = chances(link)
    assert [(step["title"], round(step["chance"], 2)) for step in found["steps"]] == [
        ("Back wall", 0.76),
        ("Jump", 0.96),
    ]
    assert found["chance"] == found["steps"][0]["chance"] * found["steps"][1]["chance"]
    assert main([link]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Job",
        "1. Back wall: 76%, usually 2 min 57 s",
        "2. Jump: 96%",
        "A clean run: 73%",
    ]


@pytest.mark.parametrize(
    ("step", "beside", "chance"),
    [
        ("sr3/climb?surface=sheer", {"athletics": 0}, 0),
        ("sr3/climb?height=0", {}, 1),
        ("sr3/run", {"load": 40}, 0),
        *((f"sr3/{skill}", {}, 1) for skill in ("run", "swim", "escape", "carry")),
        ("sr3/carry?load=100", {"load": 5}, 0),
        ("sr3/carry?load=5", {"load": 100}, 0),
        ("sr3/breath?span=45", {}, 1),
        ("sr3/breath?span=48", {}, 7 / 8),
        ("sr3/breath", {}, 0),
        ("sr3/breath", {"athletics": 5}, 1 / 32),
        ("sr3/fall?distance=3&combat_pool=4", {}, odds("sr3/fall?distance=3&combat_pool=4").chance),
        ("towers/contest", {}, odds("towers/contest").chance),
        # Five cards succeed and four fall, so each of the three strides is 5 in 9.
        ("towers/climb?span=31", {"speed": 30}, (5 / 9) ** 3),
        ("towers/climb?span=30&stride=0.5", {}, (5 / 9) ** 60),
        ("towers/climb?span=30&stride=30&dtn=20&shifts=0", {"large_margin": 20}, 0),
    ],
)
def test_each_kind_of_step_has_the_chance_that_the_rules_give(chances, step, beside, chance):
    assert chances(route(step, **beside))["chance"] == pytest.approx(chance, rel=1e-9, abs=0)


def test_a_character_file_answers_and_what_stands_beside_the_name_wins(chances, tmp_path):
    (file := tmp_path / "a.json").write_bytes(bare(powers=[{"Name": "Freefall", "Rating": 3}]))
    fall = "sr3/fall?distance=6"
    assert chances(route(fall), "--character", str(file))["chance"] == 1
    assert chances(route(fall, freefall=0), "--character", str(file))["chance"] < 1


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (route(), "at least one obstacle"),
        (route(*["sr3/run"] * 21), "20 obstacles at most"),
        (
            route("sr3/run", "sr3/climb?title=Wall&hieght=3"),
            'Obstacle 2 (Wall): Unknown input "hieght"',
        ),
        (route("sr3/clim"), 'Obstacle 1: Unknown skill "sr3/clim"'),
        (route("sr3/run", "towers/jump"), "Obstacle 2: It is for 99 Towers"),
        (route("sr3/run?body=4"), "Obstacle 1: body holds for the whole route"),
        (route("sr3/run?span=0"), "Obstacle 1: Distance (span) must be above 0"),
        (
            route("towers/swim?span=9&stride=0"),
            "Obstacle 1: stride: Distance a success takes a length above 0",
        ),
        (route("towers/climb", speed=30), "Obstacle 1: It needs its height, as in span="),
        (route("towers/swim?span=40"), "Obstacle 1: It needs a stride, or speed"),
        (route("sr3/run", rank=2), 'Unknown input "rank"'),
        (route("sr3/run") + "&name=Again", "given twice"),
        (route("sr3/run?span=5") + ").", "Obstacle 1: span:"),
    ],
)
def test_bad_input_names_its_step(link, message, capsys):
    assert main([link]) == 2
    assert message in capsys.readouterr().err


def test_a_link_reads_back_as_it_was_written_and_notes_go_only_on_request():
    step = "sr3/swim?" + urlencode(
        {"title": "A & B = 100%.", "note": "Иван?#", "fins": 1, "span": "9ft"}
    )
    found = read_route(route(step, "sr3/carry?load=0", jacks="book").partition("?")[2])
    assert read_route(found.link(notes=True).partition("?")[2] + ").", from_chat=True) == found
    assert read_route(found.link().partition("?")[2]).steps[0] == found.steps[0]._replace(note="")


@pytest.mark.parametrize("case", ROUTE_CASES, ids=lambda case: case["about"])
def test_a_worked_route_has_its_chances(chances, case):
    found = [step["chance"] for step in chances(case["link"])["steps"]]
    assert found == pytest.approx(case["chances"], abs=1e-6)


def test_a_step_that_is_too_long_says_so_and_so_do_those_that_depend_on_it(chances, monkeypatch):
    monkeypatch.setattr(course, "MOST_WORK", 400_000)
    steps = "sr3/run?span=10000&pursuer=Dog&lead=900", "sr3/jump?distance=2"
    fresh, laden = (chances(route(*steps, quickness=4, load=kg)) for kg in (0, 20))
    assert (fresh["chance"], fresh["steps"][1]["chance"]) == (
        None,
        odds("sr3/jump?distance=2").chance,
    )
    assert "too long" in fresh["reason"] and "too long" in fresh["steps"][0]["reason"]
    assert laden["chance"] == 0
    stout = {"body": 50, "passes": 6, "athletics": 30, "load": 20}
    found = chances(route("sr3/climb?height=2000&surface=easy", steps[1], **stout))
    assert [step["chance"] for step in found["steps"]] == [None, None]


def unknown_inputs(count):
    return "&".join(f"x{n}=1" for n in range(count))


@pytest.fixture
def guesses(monkeypatch):
    """Counts the searches for what was meant, which are what takes the time."""
    search = Mock(wraps=difflib.get_close_matches)
    monkeypatch.setattr(difflib, "get_close_matches", search)
    return search


HUGE_ROUTES = {
    "in a step": (route(f"sr3/run?title=Yard&{unknown_inputs(20_000)}"), r"1 \(Yard\).*500 inputs"),
    "beside the name": (f"{route('sr3/run')}&{unknown_inputs(20_000)}", "500 inputs at most"),
    "repeats in a step": (route("sr3/run?" + "span=1&" * 20_000), "Obstacle 1.*500 inputs at most"),
    "repeats beside the name": (route("sr3/run") + "&body=1" * 20_000, "500 inputs at most"),
    "just within the limit": (f"{route('sr3/run')}&{unknown_inputs(490)}", 'Unknown input "x0"'),
    "one long value": (route("sr3/run", effects="a:dice:1;" * 100_000), "300000 characters"),
    "many effects": (route("sr3/run", effects="a;" * 20_000), "20 effects at most"),
}


@pytest.mark.parametrize("case", HUGE_ROUTES)
def test_a_huge_route_is_refused_without_working_through_it(guesses, case):
    link, message = HUGE_ROUTES[case]
    with pytest.raises(InputError, match=message):
        read_route(link.partition("?")[2])
    assert guesses.call_count <= MOST_MISTAKES


def test_a_link_is_still_read_to_its_end_after_many_unknown_inputs(guesses):
    found = read_query(f"{unknown_inputs(500)}&height=7&body=big", SKILLS["sr3/climb"].fields)
    assert (found.values, found.mistakes[-1].name) == ({"height": 7}, "body")
    assert guesses.call_count == MOST_MISTAKES


def test_a_route_with_the_longest_titles_and_notes_is_not_too_large():
    step = "sr3/climb?" + urlencode({"title": "🧗" * 80, "note": "🐕" * 500})
    link = route(*[step] * MOST_STEPS)
    assert len(read_route(link.partition("?")[2]).steps) == MOST_STEPS
