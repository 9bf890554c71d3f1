"""Character files. Both fixtures are made up, in the layouts that the two tools save."""

import json
from pathlib import Path

import pytest

from athletics import InputError
from athletics._games.sr3.importers.files import read_character_file

NULLSHEEN = (Path(__file__).parent / "nullsheen.json").read_bytes()
NSRCG = (Path(__file__).parent / "nsrcg.sr3").read_bytes()
USUAL_GUESS = "Initiative Passes and load are not read from the file."


def nullsheen(**changes):
    return json.dumps(json.loads(NULLSHEEN) | changes).encode()


def nsrcg(old, new):
    assert old.encode() in NSRCG
    return NSRCG.replace(old.encode(), new.encode())


def short(value):
    return "file" if isinstance(value, bytes) else None


def test_a_nullsheen_file_is_read_whole():
    sheet = read_character_file(NULLSHEEN)
    assert (sheet.source, sheet.name) == ("NullSheen", "Café Noir")
    assert sheet.values == (
        {"metatype": "ork", "body": 6, "quickness": 7, "strength": 6}
        | {"athletics": 4, "escape_artist": 6, "bonus_dice": 4, "impact_armor": 5}
        | {"hydraulic_jacks": 3, "flex_hands": True, "muscle_toner": 2, "flexibility": 2}
        | {"pain_resistance": 3, "stun": 2, "physical": 1, "karma_pool": 3}
    )
    assert sheet.guesses == [
        USUAL_GUESS,
        "Impact armor is a guess: the best single piece (4) plus implants (1).",
        "The Karma Pool is taken to be 4, less 1 lost for good.",
    ]


def test_an_nsrcg_file_is_read_whole():
    sheet = read_character_file(NSRCG)
    assert (sheet.source, sheet.name) == ("NSRCG", "Señor Grün")
    assert sheet.values == (
        {"metatype": "dwarf", "body": 8, "quickness": 4, "strength": 6}
        | {"athletics": 4, "swimming": 6, "impact_armor": 4, "karma_pool": 3}
        | {"hydraulic_jacks": 4, "elastic_joints": True, "pain_resistance": 2}
    )
    assert [guess.split()[1] for guess in sheet.guesses] == ["Passes", "name", "armor"]


@pytest.mark.parametrize(
    ("original", "saved_again"),
    [
        (NULLSHEEN, b"\xef\xbb\xbf" + NULLSHEEN.replace(b"\n", b"\r\n")),
        (NULLSHEEN, nullsheen(karmaPool="4", stunDamage=2.0, race=" ORK ", edition="sr3")),
        (NULLSHEEN, nullsheen(notes="[General]\nA note that looks like the other format")),
        (NSRCG, NSRCG.replace(b"\r\n", b"\n")),
        (NSRCG, NSRCG.replace(b"\r\n", b"  \r\n\r\n")),
        (NSRCG, b"\xef\xbb\xbf" + NSRCG),
        (NSRCG, NSRCG.upper()),
        (NSRCG, nsrcg("X:", "")),
    ],
    ids=short,
)
def test_a_file_saved_another_way_reads_the_same(original, saved_again):
    assert read_character_file(saved_again).values == read_character_file(original).values


@pytest.mark.parametrize("name", ["Muscle Toner[2]", "muscle_toner [2]", "MUSCLETONER 2*"])
def test_an_implant_is_matched_however_it_is_written(name):
    assert read_character_file(nullsheen(bioware=[{"Name": name}])).values["muscle_toner"] == 2


@pytest.mark.parametrize(
    ("file", "name", "value"),
    [
        (nullsheen(skills=[{"name": "Athletics", "rating": 5}]), "athletics", 5),
        (nullsheen(skills=[{"name": "BK:Athletics", "rating": 5}]), "athletics", 0),
        (nullsheen(raceBonuses={}), "body", 3),
        (nsrcg("5|+1|0|1|6(8)", "5|+1|0|1"), "body", 7),
        (nsrcg("/Swimming~[4/6]", "~[6]"), "athletics", 6),
        (nsrcg("Pain_Resistance_[2]", "Improved_Ability_(Athletics)_[2]"), "bonus_dice", 2),
        (nsrcg("LostKarmaPool=", "LostKarmaPool=1"), "karma_pool", 2),
    ],
    ids=short,
)
def test_each_layout_gives_its_value(file, name, value):
    assert read_character_file(file).values[name] == value


def test_a_runner_with_no_street_name_goes_by_their_own():
    assert read_character_file(nullsheen(street_name="")).name == "Renée Okafor"


@pytest.mark.parametrize(
    ("file", "guess"),
    [
        (nullsheen(race="Ork."), '"Ork." is not one of the five metatypes'),
        (nullsheen(attributes={"Body": None, "Quickness": 5, "Strength": 3}), "no base Body"),
        (nullsheen(attributes={"Body": 3, "Quickness": 5}), "no base Strength"),
        (nullsheen(cyberware=[{"Name": "Hydraulic Jack"}]), "no rating given, so 1 is used"),
        (nsrcg("/Swimming", "/Skating"), 'No check uses the specialization "Skating"'),
        (NSRCG.partition(b"[Skills]")[0], "no Skills, Gear or Karma. It may be cut short."),
        (NSRCG.decode("cp1252").encode(), "The name was read as Windows-1252"),
    ],
    ids=short,
)
def test_whatever_had_to_be_guessed_is_said(file, guess):
    assert guess in " ".join(read_character_file(file).guesses)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (nullsheen(edition="SR2"), 'a character for "SR2"'),
        (
            nullsheen(attributes={"Body": "n/a"}),
            'Body should be a whole number, but the file has "n',
        ),
        (nullsheen(stunDamage=11), "Stun boxes takes a whole number from 0 to 10"),
        (nullsheen(skills="none"), '"skills" is not a list'),
        (NULLSHEEN[:200], "damaged, cut short or not JSON"),
        (NULLSHEEN.decode().encode("utf-16"), "not UTF-8"),
        (b'{"name": "something else"}', "not a NullSheen character"),
        (NSRCG.partition(b"Strength")[0], "no complete line for Strength"),
        (NSRCG.decode("cp1252").encode("utf-16"), "save it as plain text"),
        (nsrcg("[4/6]", ""), "no rating in brackets"),
        (NSRCG.ljust(5 * 1024 * 1024 + 1), "over 5 MB"),
        (b"", "not a NullSheen .json or an NSRCG .sr3 file"),
    ],
    ids=short,
)
def test_a_file_that_cannot_be_read_says_why(file, message):
    with pytest.raises(InputError, match=message):
        read_character_file(file)
