import pytest

import athletics
from tests.cases import CASES, name


@pytest.mark.parametrize("case", CASES, ids=name)
def test_a_worked_check_gives_its_expected_result(case):
    result, expected = athletics.resolve(case["link"], given=case["given"]), case["expect"]
    assert result.outcome == expected["outcome"]
    assert result.chance == pytest.approx(expected["chance"], abs=1e-12)
    assert result.facts == pytest.approx(expected["facts"])
    for made, wanted in zip(result.tests, expected["tests"], strict=True):
        assert wanted.items() <= made.items()
    assert result.text.isascii()
    assert bool(result.reason) == (result.outcome == "not_allowed")


def test_the_cases_cover_every_skill():
    assert {case["link"].partition("?")[0] for case in CASES} == set(athletics.skills())
