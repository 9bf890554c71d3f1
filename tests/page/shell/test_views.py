import re
from collections import Counter
from fractions import Fraction

import pytest

from athletics._core.odds import odds
from athletics._core.units import AS_WRITTEN, Display
from athletics._games import GAMES, SKILLS, read_link
from athletics._play.advice import gist
from page.app.drawing.html import h
from page.app.form import texts
from page.check.charts import bars
from page.rules.view import rules_view
from page.shell.layout import shell


def test_text_and_attributes_are_escaped_and_markup_is_not():
    html = h("p.a.b", "<i>&", h("b", 0), None, False, ["x"], title='"><', hidden=True, id=None)
    assert html == '<p class="a b" title="&quot;&gt;&lt;" hidden>&lt;i&gt;&amp;<b>0</b>x</p>'


def test_the_shell_has_unique_ids_and_nothing_that_the_policy_blocks():
    html = shell()
    assert max(Counter(re.findall(r' id="(.+?)"', html)).values()) == 1
    assert not re.search(r" style=| on\w+=|<script", html)


def test_the_rules_view_has_every_ruling():
    html = rules_view()
    for skill in SKILLS.values():
        for ruling in skill.rulings():
            assert h("i", ruling.note(skill.defaults).text)[3:-4] in html


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        ("sr3/climb?mode=assisted&athletics=30", (">99%", "success")),
        ("sr3/climb?target=30&modifier=20", ("<1%", "success")),
        ("sr3/fall?distance=10", ("5 boxes", "on average")),
        ("sr3/fall?distance=1&body=50", ("0.01 boxes", "on average")),
        ("sr3/lift", ("Sure", "no test needed")),
        ("sr3/lift?stun=10", ("Not allowed", "as things stand")),
    ],
)
def test_the_roll_bar_gives_the_figure_that_matters(link, expected):
    check = read_link(link)
    assert gist(check, odds(check), AS_WRITTEN) == expected


@pytest.mark.parametrize(
    "link", ["sr3/jump?quickness=50", "towers/contest", "sr3/run?athletics=30"]
)
def test_a_wide_spread_is_gathered_into_a_few_bars_that_lose_nothing(link):
    check = read_link(link)
    _, series = bars(check, odds(check), AS_WRITTEN)
    assert len(series) <= 10
    assert sum(bar.chance for bar in series) == pytest.approx(1)


@pytest.mark.parametrize(
    ("meters", "system", "shown"),
    [("9.144", "rules", "30 ft"), ("4.0001", "rules", "4.0001 m"), ("2", "imperial", "6.56 ft")],
)
def test_a_length_is_shown_in_the_unit_that_suits_it(meters, system, shown):
    height = GAMES["sr3"].skills[0].height
    assert " ".join(texts(height, Fraction(meters), Display(system)).values()) == shown
