"""Numbers, links, dice and cards, as people type them."""

from fractions import Fraction
from urllib.parse import urlencode

import pytest

from athletics import InputError, resolve
from athletics._core.links import full_link, obstacle_link
from athletics._core.units import FOOT
from athletics._games import SKILLS, read_link


def typed(skill, name, text):
    return read_link(f"{skill}?{urlencode({name: text})}").values[name]


def complaint(link, given=None):
    with pytest.raises(InputError) as error:
        resolve(link, given=given)
    return str(error.value)


@pytest.mark.parametrize(
    ("meters", "spellings"),
    [
        ("10", ["10", "10m", " 10 M ", "10 metres", "10 meters", "+10", "10.0"]),
        ("9.144", ["30 ft", "30 feet", "30'", "10 yd", "10 Yards"]),
        ("3.81", ["12'6\"", "12’6”", "12' 6", "12 ft 6 in", "12½ ft", "150 in"]),
        ("1.5", ["1.5", "1,5", "150 cm", "1 1/2", "0.0015 km"]),
        ("0.5", ["0,500", ".5"]),
        ("1600", ["1600", "1 600", "1,600.0", "1.6km"]),
        ("4216.48128", ["2.62 mi", "2,62 miles"]),
    ],
)
def test_a_length_reads_exactly_however_it_is_spelled(meters, spellings):
    for text in spellings:
        assert typed("sr3/fall", "distance", text) == Fraction(meters), text


@pytest.mark.parametrize(
    ("skill", "name", "text", "value"),
    [
        ("sr3/lift", "weight", "80kg", 80),
        ("sr3/lift", "weight", "100 lbs", Fraction("45.359237")),
        ("sr3/run", "modifier", "+2", 2),
        ("sr3/run", "modifier", "−2", -2),
        ("sr3/climb", "surface", " Sheer ", "sheer"),
        ("sr3/climb", "target", "", None),
        ("sr3/jump", "distance", "", None),
        ("towers/swim", "hours_swum", "90 min", Fraction(3, 2)),
        ("towers/swim", "specialties", "Sport, climbing", ("climbing", "sport")),
        ("towers/sport", "sport", "épée & C#", "épée & C#"),
    ],
)
def test_each_kind_of_field_reads_its_own_values(skill, name, text, value):
    assert typed(skill, name, text) == value


def test_a_converted_length_lands_in_the_right_row():
    assert resolve("towers/jump?distance=1.524m").tests[0]["target"] == 12
    assert resolve("towers/jump?distance=1.523m").tests[0]["target"] == 5


def test_a_bare_number_in_a_form_is_in_the_unit_shown():
    field = SKILLS["sr3/fall"].distance
    assert (field.read("10", FOOT), field.read("10 m", FOOT)) == (Fraction("3.048"), 10)


@pytest.mark.parametrize(
    "text", ["-1", "10001", "far", "nan", "inf", "1e9", "80kg", "1/0", "1.2.3"]
)
def test_a_bad_length_is_refused_with_what_the_field_takes(text):
    assert complaint(f"sr3/fall?distance={text}") == (
        f'distance: Distance fallen takes a length from 0 to 10000 m, not "{text}".'
    )


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("sr3/clim", 'Unknown skill "sr3/clim". Did you mean "sr3/climb"?'),
        ("sr3/climb?hieght=3", 'Unknown input "hieght". Did you mean "height"?'),
        ("sr3/climb?surface=shear", 'Unknown choice "shear". Did you mean "sheer"?'),
        ("sr3/climb?height=3&HEIGHT=3", 'The input "height" is given twice.'),
        ("sr3/climb?height=1,600", '"1,600" could be 1600 or 1.6.'),
        ("sr3/climb?height=", "Height takes a length from 0 to 10000 m."),
        ("sr3/climb?body=2.5", 'Body takes a whole number from 1 to 50, not "2.5".'),
        ("sr3/climb?gel=yes", 'Gel-treated takes 1 (on) or 0 (off), not "yes".'),
        ("sr3/carry?modifier=1", 'Unknown input "modifier".'),
        ("towers/contest?dtn=9", 'Unknown input "dtn".'),
    ],
)
def test_a_bad_link_says_what_is_wrong(link, message):
    assert message in complaint(link)


def test_a_link_is_at_most_4000_characters():
    assert read_link("sr3/run?body=4".ljust(4000, "&")).body == 4
    assert "at most 4000 characters" in complaint("sr3/run?body=4".ljust(4001, "&"))


@pytest.mark.parametrize("start", ["", "#", "https://example.org/foothold/?from=chat#"])
def test_a_link_may_be_pasted_with_the_address_of_the_page(start):
    assert read_link(f"{start}SR3/Fall?Distance=7").distance == 7


def test_a_copied_link_has_every_input_and_a_shared_one_leaves_out_the_character():
    check = read_link("sr3/throw?strength=6&weight=20")
    situation = "sr3/throw?weight=20&push=0&capacity_percent=100&modifier=0&extra_dice=0"
    character = "strength=6&stun=0&physical=0"
    house = "overhead_target=four&throw_rounding=quotient"
    assert full_link(check) == f"{situation}&{character}&{house}"
    assert obstacle_link(check) == f"{situation}&{house}".replace("&push=0", "")


@pytest.mark.parametrize(
    ("link", "given", "outcome", "read"),
    [
        ("sr3/climb", "11 3 2", "success", {"dice": [11, 3, 2], "successes": 1}),
        ("sr3/climb", "6+5, 6 + 6 + 1,2", "success", {"dice": [11, 13, 2], "successes": 2}),
        ("sr3/climb", "12 3 2", "success", {"successes": 1}),
        ("sr3/climb", "HITS = 2", "success", {"successes": 2}),
        ("sr3/climb", "hits=0", "failure", {"all_ones": False}),
        ("sr3/climb", "ones", "disaster", {"all_ones": True}),
        ("sr3/climb?mode=assisted", "hits=0", "disaster", {"target": 2, "all_ones": True}),
        ("sr3/climb", "[15, 10, 5]", "success", {"dice": [15, 10, 5]}),
        ("sr3/climb", "8! 3 2", "failure", {"dice": [8, 3, 2]}),
        ("sr3/climb", "11 3 2.", "success", {"dice": [11, 3, 2]}),
        ("sr3/climb", "hits=2.", "success", {"successes": 2}),
        ("sr3/climb", "Kit rolls 3 dice vs TN 4: 1 3 11 = 1 Success", "success", {"successes": 1}),
        ("sr3/climb", "/roll 3d6! (**9**; ~~1~~; 4) = 14", "success", {"dice": [9, 1, 4]}),
        ("sr3/climb", "12:30 Kit2 3d6+2 -1 2.5 → 6+5 3\n2", "success", {"dice": [11, 3, 2]}),
        ("towers/jump?rank=3", "kept=Q", "success", {"kept": "Q", "total": 14}),
        ("towers/jump?rank=2", "[QH, 4s].", "success", {"cards": ["QH", "4S"]}),
        ("sr3/jump", "high=11", "success", {"highest": 11}),
        ("towers/jump?rank=4", "QH 4s 10♦ A", "success", {"cards": ["QH", "4S", "10D", "A"]}),
        ("towers/jump?rank=4", "9 9 9 9", "failure", {"total": 11}),
        ("towers/jump?rank=0", "K,3", "disaster", {"kept": "3", "total": 5}),
    ],
)
def test_dice_and_cards_from_the_table_are_read(link, given, outcome, read):
    result = resolve(link, given=given)
    assert result.outcome == outcome
    assert read.items() <= result.tests[0].items()


@pytest.mark.parametrize(
    ("link", "given", "message"),
    [
        ("sr3/climb", "6 3 2", "The die at 6 is unfinished"),
        ("sr3/jump", "12 3 2", "The die at 12 is unfinished"),
        ("sr3/jump", "high=6", "The die at 6 is unfinished"),
        ("sr3/climb", "4+5 3 2", "only a 6 is rolled again"),
        ("sr3/climb", "0 3 2", '"0" is not a die'),
        ("sr3/climb", "3 2", "needs 3 dice, not 2"),
        ("sr3/climb", "rolls 1 3 = 4", "The line lists 2 dice"),
        ("sr3/climb", "5 -3 2", 'could be "5" or "2"'),
        ("sr3/climb", "5 3.5 2", 'could be "5" or "2"'),
        ("sr3/climb", "[1 2 3] [4 5 7]", 'could be "1 2 3" or "4 5 7"'),
        ("towers/jump?rank=2", "kept=Q 4", "Only one card is kept"),
        ("sr3/climb", "hits=4", "has 3 dice, so it cannot have 4 successes"),
        ("sr3/climb", "high=11", "as in hits=2"),
        ("sr3/jump", "hits=1", "as in high=11"),
        ("sr3/fall", "11 3 2", "needs 2 groups, not 1"),
        ("sr3/throw?push=1", "2 2 2 / 5 5 5", "needs 1 group, not 2"),
        ("sr3/lift", "5 5 5", "needs 0 groups"),
        ("towers/jump?rank=2", "QH", "needs 2 cards, not 1"),
        ("towers/jump?rank=2", "QH q♥", "QH is there twice"),
        ("towers/jump?rank=5", "9 9 9 9 9H", "only four cards of rank 9"),
        ("towers/jump", "11", '"11" is not a card'),
    ],
)
def test_bad_dice_or_cards_say_what_is_needed(link, given, message):
    assert message in complaint(link, given)
