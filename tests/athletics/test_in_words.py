"""A check that is said in words."""

import json
import string
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import athletics
from athletics import InputError
from athletics._cli import main
from athletics._core.fields import AMOUNTS, WHOLES, Choice, Choices, Switch, Text
from athletics._games import SKILLS, as_link, read_link

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "words-cases.jsonl").read_text("utf-8").splitlines()
]
MORE = {
    "climb a 6 m brick wall": "sr3/climb?surface=flat&height=6",
    "climb metal wall 4": "sr3/climb?surface=sheer&height=4",
    "CLIMBING 2-storey old building, not wet.": "sr3/climb?surface=flat&height=6",
    "climb tn6 gel-treated climbing claws": "sr3/climb?target=6&gel=1&climbing_claws=1",
    "climb wet 6 gel off + 2": "sr3/climb?slippery=1&height=6&modifier=2",
    "towers run rough": "towers/run?rough_terrain=1",
    "towers jump running uneven": "towers/jump?running_start=1&slippery=1",
    "climb gear up": "sr3/climb?mode=assisted",
    "climb flat surface climbing 6 ６ｍ": "sr3/climb?surface=flat&climbing=6&height=6",  # noqa: RUF001
    "jump running 5 ft 6 in": "sr3/jump?distance=66in",
    "jump 1,5": "sr3/jump?distance=1.5",
    "fall 1½ floors str4": "sr3/fall?distance=4.5&strength=4",
    "swimming running fins": "sr3/swim?pace=running&fins=1",
    "carry 40kg turns 5": "sr3/carry?load=40&turns=5",
    "breathing not underwater": "sr3/breath?underwater=0",
    'other what="Stay on", tn 5': "sr3/other?what=Stay on&target=5",
    "shadowrun run troll jacks 2 jacks book": "sr3/run?metatype=troll&hydraulic_jacks=2&jacks=book",
    "climb effects=Gel:tn:2": "sr3/climb?effects=Gel:tn:2",
    "towers climb wind flip-1 wall 20": "towers/climb?wind=flip&surface=wall&current_height=20",
    "99 towers contest running rival rank 3": "towers/contest?specialty=running&rival_rank=3",
    "towers swim strong current 2h": "towers/swim?water=stormy&hours_swum=2",
    "towers run 2 miles specialties running specialties sport": (
        "towers/run?distance=2mi&specialties=running,sport"
    ),
}
REFUSED = {
    "climb stone": '"loose stones" or "seamless stone"',
    "climb brick fence": '"brick" and "fence"',
    "climb brikc": 'Did you mean "brick"',
    "towers jump 12 +1": '"flip+1" or "shift+1"',
    "climb tn +2": '"tn 2", or a modifier',
    "climb height +2": '"height 2", or a modifier',
    "jump tn 6": 'Unknown word "tn"',
    "climb on 6": '"on" is unclear',
    "climb +2 wet +2": '"+2" and "+2"',
    "towers swim calm weather": 'Unknown word "weather"',
    "escape flex cuffs": 'Unknown word "flex"',
    "throw range 10": 'Unknown word "range"',
    "climb wet 0": '"slippery=0"',
    "climb brick - 6": "cannot be read",
    "climb 6-8": "cannot be read",
    "climb dry": "It takes Going, Surface",
    "climb 6 7": "both set Height",
    "climb down with gear": "both set Going",
    "climb wet not wet": "both set Wet",
    "climb not brick": "on or off",
    "climb 20kg": "no weight of its own",
    "towers swim 30": "no length or weight of its own",
    "towers climb flip": "needs its value",
    "towers climb strong wind": "one of none, shift",
    "fall pool 2 dice 1": '"extra dice" or "bonus dice"',
    "fall armor 99": "from 0 to 50",
    "climb hieght=3": 'Did you mean "height"',
    "climb !": "cannot be read",
    "towers fall": '"sr3 fall"',
    "clmb": 'Did you mean "climb"',
    "towers": "Say a skill",
    "climb " + "wet " * 2000: "at most 4000",
}


def values(words):
    return read_link(as_link(words)).values


@pytest.mark.parametrize(
    ("words", "link"), [(c["words"], c["link"]) for c in CASES if "link" in c] + [*MORE.items()]
)
def test_words_are_a_link(words, link):
    assert values(words) == read_link(link).values


@pytest.mark.parametrize(("words", "message"), REFUSED.items(), ids=lambda text: text[:30])
def test_what_is_not_clear_is_refused_by_name(words, message):
    assert all(case["words"] in REFUSED for case in CASES if "refused" in case)
    with pytest.raises(InputError) as caught:
        athletics.odds(words)
    assert message in str(caught.value)


def test_the_api_and_the_command_line_take_words(capsys):
    link = "sr3/other?what=Stay on&modifier=-1"
    assert athletics.chat("climb brick") == athletics.chat("sr3/climb?surface=flat")
    assert "20 ft" in athletics.resolve("climb 20 ft", seed=1).text
    assert main(["other", "--seed", "1", "what=Stay on", "-1"]) == 0
    assert capsys.readouterr().out.strip() == athletics.resolve(link, seed=1).text


def ways_to_say(skill, field):
    """Draws some words for a field, and the text of the value that they give."""
    name = st.sampled_from([field.name.replace("_", " "), field.name])
    if isinstance(field, Switch):
        return st.tuples(name, st.booleans()).map(
            lambda drawn: (drawn[0], "1") if drawn[1] else (f"not {drawn[0]}", "0")
        )
    if isinstance(field, Choice | Choices):
        alone = field.name in skill.situation_fields() and not field.needs_name
        leads = st.sampled_from(["", field.name] if alone else [field.name])
        keys = st.sampled_from(list(field.options))
        return st.tuples(leads, keys).map(lambda drawn: (" ".join(drawn), drawn[1]))
    if isinstance(field, WHOLES):
        texts = st.integers(field.low, min(field.high, field.low + 30)).map(str)
    elif isinstance(field, AMOUNTS):
        texts = st.integers(max(field.low, 1), 40).map(lambda n: f"{n}{field.unit.symbol}")
    else:
        texts = st.just("Balance")
    if isinstance(field, Text):
        return texts.map(lambda text: (f"{field.name}={text}", text))
    return st.tuples(name, texts).map(lambda drawn: (" ".join(drawn), drawn[1]))


@st.composite
def checks(draw):
    skill = SKILLS[draw(st.sampled_from(list(SKILLS)))]
    names = {*skill.situation_fields(), *skill.reads} - {"effects"}
    chosen = draw(st.lists(st.sampled_from(sorted(names)), unique=True, max_size=8))
    said = {name: draw(ways_to_say(skill, skill.fields[name])) for name in chosen}
    words = " ".join([skill.key.replace("/", " "), *(phrase for phrase, _ in said.values())])
    return words, skill({k: skill.fields[k].read(text) for k, (_, text) in said.items()}).values


@settings(max_examples=600, deadline=None, derandomize=True, database=None)
@given(checks())
def test_any_inputs_in_any_order_give_their_link(check):
    words, expected = check
    assert values(words) == expected


@pytest.mark.parametrize("key", SKILLS)
def test_every_choice_and_switch_can_be_said_by_its_label(key):
    skill, start = SKILLS[key], key.replace("/", " ")
    for name, field in skill.situation_fields().items():
        if isinstance(field, Switch):
            assert values(f"{start} {field.label}")[name] is True
        elif isinstance(field, Choice):
            lead = name if field.needs_name else ""
            for choice, option in field.options.items():
                assert values(f"{start} {lead} {option.label}")[name] == choice


@st.composite
def slips(draw, word):
    at, letter = draw(st.integers(0, len(word) - 1)), draw(st.sampled_from(string.ascii_lowercase))
    head, tail = word[:at], word[at + 1 :]
    swapped = head + tail[:1] + word[at] + tail[1:]
    return draw(
        st.sampled_from([head + tail, head + letter + tail, head + letter + word[at:], swapped])
    )


@settings(max_examples=1500, deadline=None, derandomize=True, database=None)
@given(checks(), st.data())
def test_a_misspelt_word_gives_the_same_link_or_an_error(check, data):
    words, expected = check[0].split(), check[1]
    at = data.draw(st.sampled_from([n for n, word in enumerate(words) if word.isalpha()]))
    words[at] = data.draw(slips(words[at]))
    try:
        found = values(" ".join(words))
    except InputError as error:
        assert str(error)
    else:
        assert found == expected
