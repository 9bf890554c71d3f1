"""Character files. Both fixtures are made up, in the layouts that the two tools save."""

import json
from pathlib import Path

import pytest

from athletics import InputError
from athletics._games import read_link
from athletics._games.sr3.abilities import ABILITIES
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
    runner = read_character_file(NULLSHEEN)
    assert (runner.source, runner.name) == ("NullSheen", "Café Noir")
    assert runner.values == (
        {"metatype": "ork", "body": 6, "quickness": 7, "strength": 6}
        | {"athletics": 4, "escape_artist": 6, "impact_armor": 7}
        | {"hydraulic_jacks": 3, "flex_hands": True, "muscle_toner": 2, "flexibility": 2}
        | {"pain_resistance": 3, "synthacardium": 1, "enhanced_articulation": True}
        | {"improved_ability": 2, "stun": 2, "physical": 1, "karma_pool": 3}
    )
    assert runner.guesses == [
        USUAL_GUESS,
        "No Impact rating could be read for Gloves and Costume.",
        "Impact armor is a guess: the best single piece (4), the best helmet (2) "
        "plus implants (1).",
        "The Karma Pool is taken to be 4, less 1 lost for good.",
    ]


def test_an_nsrcg_file_is_read_whole():
    runner = read_character_file(NSRCG)
    assert (runner.source, runner.name) == ("NSRCG", "Señor Grün")
    assert runner.values == (
        {"metatype": "dwarf", "body": 8, "quickness": 4, "strength": 6}
        | {"athletics": 4, "swimming": 6, "impact_armor": 4, "karma_pool": 3}
        | {"hydraulic_jacks": 4, "elastic_joints": True, "pain_resistance": 2}
    )
    assert [guess.split()[1] for guess in runner.guesses] == ["Passes", "name", "armor"]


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
        (nsrcg("Pain_Resistance_[2]", "Improved_Ability_(Athletics)_[2]"), "improved_ability", 2),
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
        (b"", "This file is empty"),
        (b"Dear GM", "not a NullSheen .json or an NSRCG .sr3 file"),
    ],
    ids=short,
)
def test_a_file_that_cannot_be_read_says_why(file, message):
    with pytest.raises(InputError, match=message):
        read_character_file(file)


def bare(**lists):
    """A runner with an armor jacket, and nothing but these."""
    nothing = {"cyberware": [], "bioware": [], "powers": [], "cyberAttributeBonuses": {}}
    return nullsheen(**{**nothing, "gear": [{"Name": "Armor Jacket", "Impact": "3"}], **lists})


def bare_nsrcg(section, *names):
    key = {"Cyberware": "Cyber", "Bioware": "Bio", "Magic": "Power", "Edges": "Edge"}[section]
    lines = (f"{key}{n}={name.replace(' ', '_')}___~1~~" for n, name in enumerate(names))
    return NSRCG.partition(b"[Cyberware]")[0] + "\r\n".join([f"[{section}]", *lines]).encode()


def abilities(file):
    return {k: v for k, v in read_character_file(file).values.items() if k in ABILITIES}


NAMES = {
    "Cyberware": {
        "Hydraulic Jack [3] (A)": {"hydraulic_jacks": 3},
        "Move-by-Wire [2]": {"move_by_wire": 2},
        "Balance Augmentor": {"balance_augmenter": True},
        "Balance Tail (B)": {"balance_tail": True},
        "Retract. Climbing Claws (CYB) 1": {"climbing_claws": True},
        "Cyberfins": {"cyberfins": True},
        "Kid Stealth Leg": {"kid_stealth_legs": True},
        "Pair Kid Stealth Legs": {"kid_stealth_legs": True},
        "Smartlink 2": {},
    },
    "Bioware": {
        "Synthacardium[2]": {"synthacardium": 2},
        "Enhanced Articulation": {"enhanced_articulation": True},
        "Extended Volume[2]": {"extended_volume": 2},
        "Damage Comp.[7]": {"damage_compensator": 7},
        "Pain Editor": {"pain_editor": True},
        "Erythropoitin": {"erythropoietin": True},
        "Reflex Rec. (base skill)/Athletics": {"reflex_recorder": True},
        "Reflex Rec. (base skill)/Pistols": {},
    },
    "Magic": {
        "Great Leap* [3]": {"great_leap": 3},
        "Freefall* 4": {"freefall": 4},
        "Mystic Armor*": {"mystic_armor": 1},
        "Imp Abl Phys Skl*/Athletics [3]": {"improved_ability": 3},
        "Imp Abl Phys Skl*->Athletics [3]": {"improved_ability": 3},
        "Imp Abl Phys Skl*/Stealth [3]": {},
        "Imp Abl Combat Skl*-> [3]": {},
    },
    "Edges": {
        "Double Jointed": {"double_jointed": True},
        "Toughness": {"toughness": True},
        "Aptitude/Athletics": {"aptitude": True},
        "Incompetence/Athletics": {"incompetence": True},
        "Aptitude/Stealth": {},
        "High Pain Tol. 1 Box": {"high_pain_tolerance": 1},
        "High Pain Tol. 4 Boxes": {"high_pain_tolerance": 4},
        "Will To Live Lev 2": {"will_to_live": 2},
    },
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in NAMES for name in NAMES[kind]])
def test_each_name_sets_its_ability_in_both_formats(kind, name):
    rows = {"Magic": "powers"}.get(kind, kind.lower())
    for file in (
        bare(**{rows: [{"name" if kind == "Edges" else "Name": name}]}),
        bare_nsrcg(kind, name),
    ):
        assert (abilities(file), read_character_file(file).questions({})) == (NAMES[kind][name], {})


def test_nullsheen_edges_count_by_repeat_by_cost_and_by_their_note():
    edges = [
        *[{"name": "High Pain Tolerance", "cost": 2}] * 3,
        {"name": "Will to Live", "cost": "2"},
    ]
    file = bare(edges=edges, flaws=[{"name": "Incompetence", "cost": -2, "note": " athletics"}])
    assert abilities(file) == {"high_pain_tolerance": 3, "will_to_live": 2, "incompetence": True}
    hurt = read_link("sr3/run?physical=3&stun=0&incompetence=0", read_character_file(file).values)
    assert hurt.test.target == 4


def test_the_best_helmet_adds_to_the_best_piece_in_both_formats():
    gear = [{"Impact": impact} for impact in ("3", "+1", "+2", "varies", "2")]
    helmet = nsrcg("Crowbar_~3|5|9|9", "Helmet_~8|5|+1|+2")
    assert [read_character_file(f).values["impact_armor"] for f in (bare(gear=gear), helmet)] == [
        5,
        6,
    ]


def test_mystic_armor_is_read_from_the_powers_and_not_counted_twice():
    power = {"Name": "Mystic Armor*", "Mods": "+1IMP", "Rating": 3}
    values = read_character_file(bare(powers=[power], magicalAttributeBonuses={"Impact": 2})).values
    assert (values["impact_armor"], values["mystic_armor"]) == (3, 3)


@pytest.mark.parametrize(
    "file",
    [
        bare(powers=[{"Name": "Imp Abl Phys Skl*->", "Rating": 3}]),
        bare_nsrcg("Magic", "Imp Abl Phys Skl*-> [3]"),
    ],
    ids=short,
)
def test_a_power_for_an_unnamed_skill_is_asked_about(file):
    runner = read_character_file(file)
    ((name, question),) = runner.questions({}).items()
    assert question.label == "Which skill is Improved Ability 3 for?"
    assert [runner.stated({name: a})["improved_ability"] for a in question.options] == [3, 0]


def test_what_bears_on_the_checks_but_has_no_rule_is_named():
    names = ["Iron Lungs", "Sprint* [2]", "SRG: Gills", "Attribute Boost (STR)", "Killing Hands"]
    for file in (bare(powers=[{"Name": name} for name in names]), bare_nsrcg("Magic", *names)):
        assert [*read_character_file(file).unapplied] == ["Iron Lungs", "Sprint [2]", *names[2:4]]


@pytest.mark.parametrize(
    ("variant", "metatype", "multiplier"),
    [
        ("Satyr", "ork", 4),
        ("Koborokuru", "dwarf", 3),
        ("Night One", "elf", None),
        ("Giant", "troll", None),
    ],
)
def test_a_metavariant_takes_its_parents_metatype(variant, metatype, multiplier):
    files = (
        nullsheen(isMetaVariant=True, metaVariantType=variant),
        nsrcg("Dwarf", variant.replace(" ", "_")),
    )
    for runner in map(read_character_file, files):
        assert (runner.values["metatype"], runner.values.get("run_multiplier")) == (
            metatype,
            multiplier,
        )
        assert ("dermal armor" in " ".join(runner.guesses)) is (metatype == "troll")
    assert "run_multiplier" not in read_character_file(nullsheen(metaVariantType=variant)).values


def test_a_rating_past_the_range_is_cut_and_that_is_said():
    runner = read_character_file(bare(bioware=[{"Name": "Synthacardium[3]"}]))
    assert runner.values["synthacardium"] == 2
    assert "Synthacardium goes up to 2, which is used for 3." in runner.guesses


@pytest.mark.parametrize(
    ("ratings", "impact"), [(["1.25", "1.25"], 1), ([".5"], 0), (["2.9", "+1.5", "varies"], 3)]
)
def test_a_fraction_of_armor_rounds_down(ratings, impact):
    gear = [{"Name": "Plate", "Impact": rating} for rating in ratings]
    runner = read_character_file(nullsheen(gear=gear, cyberAttributeBonuses={}))
    assert runner.values.get("impact_armor", 0) == impact
    assert any("read for Plate" in guess for guess in runner.guesses) == ("varies" in ratings)


@pytest.mark.parametrize(
    "name",
    ["Corvette CyberLegs Basic", "Hand, Spike", "Hands, Web", "Extending Legs", "PACESETTER Heart"],
)
def test_an_implant_that_bears_on_the_checks_is_not_folded_away(name):
    assert name in read_character_file(nullsheen(cyberware=[{"Name": name}])).unapplied
