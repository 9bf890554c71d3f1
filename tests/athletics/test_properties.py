"""Promises that hold for every input. The examples are the same on every run."""

import json
from collections import Counter
from dataclasses import asdict
from fractions import Fraction
from itertools import islice
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from athletics import InputError, resolve, skills
from athletics._core.effects import Effect, Effects
from athletics._core.fields import AMOUNTS, WHOLES, Choice, Choices, Switch
from athletics._core.links import full_link, write_link
from athletics._core.odds import odds
from athletics._core.play import play_rolled
from athletics._games import SKILLS, read_link

WORDS = [*"0123456789+-,./= '\"%&#?QAH♦−½", " ", "6", "m", "ft", "kg", "hits=", "high=", "ones"]
WORDS += [":", ";", "\\", "tn", "flips"]
TEXT = st.text(max_size=20) | st.lists(st.sampled_from(WORDS), max_size=8).map("".join)


def examples(count):
    quiet = list(HealthCheck)
    return settings(
        max_examples=count, derandomize=True, deadline=None, suppress_health_check=quiet
    )


def any_value(field, rng):
    """Mostly the default or close to it, or else nearly every check would be refused."""
    if rng.random() < 0.4:
        return field.default
    if field.trait and rng.random() < 0.6:
        return field.default
    if isinstance(field, Effects):
        names = ["Jazz", "a:b;c\\", "épée & 50%", "\\;"]
        return tuple(
            Effect(
                rng.choice(names),
                *(any_value(field.parts[part], rng) for part in ("what", "amount", "skills")),
                rng.random() < 0.8,
            )
            for _ in range(rng.randint(1, 3))
        )
    if isinstance(field, Switch):
        return not field.default
    if isinstance(field, Choice):
        return rng.choice(list(field.options))
    if isinstance(field, Choices):
        return tuple(key for key in field.options if rng.random() < 0.5)
    if not isinstance(field, WHOLES + AMOUNTS):
        return rng.choice(["épée", "a&b=c#d", "50% + 1"])
    number = rng.randint(-3, 6) if rng.random() < 0.8 else rng.randint(field.low, field.high)
    if isinstance(field, AMOUNTS):
        number *= rng.choice([1, 5, Fraction(1, 2), Fraction(1, 7), 1 / Fraction("0.3048")])
    return min(max(number, field.low), field.high)


def any_values(fields, rng):
    return {name: any_value(field, rng) for name, field in fields.items()}


RANDOM = st.randoms(use_true_random=True)


@st.composite
def rough_links(draw):
    skill = draw(st.sampled_from(skills()))
    inputs = draw(st.dictionaries(st.sampled_from(list(SKILLS[skill].fields)), TEXT, max_size=2))
    return f"{skill}?" + "&".join(f"{name}={text}" for name, text in inputs.items())


@examples(600)
@given(
    st.tuples(TEXT | rough_links(), st.none()) | st.tuples(st.sampled_from(skills()), TEXT),
)
def test_any_text_gives_a_result_or_a_one_line_input_error(typed):
    link, dice = typed
    try:
        result = resolve(link, given=dice, seed=1)
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert 0 <= result.chance <= 1


@pytest.mark.parametrize("skill", SKILLS.values(), ids=SKILLS)
@examples(40)
@given(RANDOM)
def test_a_full_link_survives_a_round_trip(skill, rng):
    check = skill(any_values(skill.fields, rng))
    link = full_link(check)
    again = read_link(link)
    assert again.inputs() == check.inputs()
    assert full_link(again) == link


@pytest.mark.parametrize("skill", SKILLS.values(), ids=SKILLS)
@examples(60)
@given(RANDOM)
def test_nothing_that_a_skill_does_not_read_changes_its_result(skill, rng):
    values = any_values(skill.fields, rng)
    shared = {**skill.character_fields, **skill.house_fields}
    read = skill.reads
    unread = any_values({k: field for k, field in shared.items() if k not in read}, rng)
    seed = rng.getrandbits(32)
    result = resolve(write_link(skill, values), seed=seed)
    assert resolve(write_link(skill, values | unread), seed=seed) == result
    assert resolve(result.link, seed=seed) == result
    assert json.loads(json.dumps(asdict(result), allow_nan=False)) == asdict(result)


@pytest.mark.parametrize("skill", SKILLS.values(), ids=SKILLS)
def test_the_roller_agrees_with_the_odds_whatever_the_abilities_and_effects(skill):
    rng, rolls = Random(skill.key), 700
    checks = (skill(any_values(skill.fields, rng) | {"stun": 1, "physical": 0}) for _ in range(200))
    aided = (check for check in checks if check.aids() and odds(check).tests)
    for check in islice(aided, 2):
        expected, results = odds(check), [play_rolled(check, rng) for _ in range(rolls)]
        seen = Counter(result.outcome for result in results)
        assert {o: seen[o] / rolls for o in expected.outcomes} == pytest.approx(
            expected.outcomes, abs=0.06
        )
        facts = Counter(result.facts.get(check.headline.fact) for result in results)
        assert {v: facts[v] / rolls for v in expected.spread} == pytest.approx(
            expected.spread, abs=0.06
        )
