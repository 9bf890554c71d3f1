"""Abilities that meet, effects, and Allow anyway. test_tables.py has each ability alone."""

import json

import pytest

from athletics import InputError, odds, resolve
from athletics._cli import main
from athletics._core.effects import Effect
from athletics._core.links import full_link
from athletics._games import SKILLS, read_link
from athletics._games.sr3.abilities import ABILITIES
from tests.athletics.importers.test_importers import bare
from tests.athletics.test_tables import gives

BOOK = "hydraulic_jacks=3&jacks=book"


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("climb?aptitude=1&incompetence=1", {"target": 9}),
        ("climb?balance_tail=1&balance_augmenter=1", {"target": 6}),
        ("rappel?balance_tail=1&climbing_claws=1", {"target": 4}),
        (
            "climb?athletics=0&climbing_claws=1&incompetence=1&move_by_wire=2",
            {"target": 11, "count": 3},
        ),
        ("climb?athletics=0&climbing=2&aptitude=1&synthacardium=1", {"target": 8, "count": 3}),
        ("lift?weight=80&aptitude=1&improved_ability=4", {"target": 8, "count": 3}),
        ("escape?muscle_toner=4&flexibility=1&target=10&pain_resistance=6", {"target": 4}),
        ("escape?muscle_toner=1&pain_resistance=3&stun=2", {"target": 3}),
        ("escape?pain_resistance=1&damage_compensator=6&physical=6", {"target": 4}),
        ("run?stun=10&pain_editor=1", {"outcome": "not_allowed"}),
        ("run?metatype=dwarf&kid_stealth_legs=1 | hits=0", {"meters_per_turn": 9}),
        ("run?will_to_live=3&body=50&physical=64", {"says": "Dead."}),
        ("run?hydraulic_jacks=3", {"count": 3}),
        (f"run?{BOOK}&athletics=0", {"count": 6}),
        (f"jump?{BOOK}&great_leap=2&kid_stealth_legs=1", {"count": 9, "limit": 8}),
        (f"fall?{BOOK}&distance=8&quickness=7", {"target": 5, "count": 7}),
        (
            f"fall?{BOOK}&distance=15&freefall=3&stun=1&modifier=3&extra_dice=2",
            {"target": 7, "count": 3},
        ),
        (f"fall?{BOOK}&distance=4 | hits=1 / hits=0 / hits=0", {"power": 0, "after_armor": "2M"}),
        (f"fall?{BOOK} | ones / hits=0 / hits=0", {"power": 5, "outcome": "failure"}),
        (f"fall?{BOOK}&stun=10 | hits=0", {"power": 5}),
        ("fall?distance=6.9&freefall=3", {"outcome": "automatic"}),
        (
            "fall?effects=Weights:fall_meters:-11;Cloak:fall_meters:0",
            {"damage": "10D", "impact_pass": 1},
        ),
        ("fall?effects=Jazz:dice:2;Fog:tn:1 | hits=0 / 1 1 1", {"count": 5, "target": 11}),
        ("throw?effects=Weak:dice:-9", {"count": 1}),
        (
            "jump?hydraulic_jacks=5&kind=vertical&distance=1&effects=Spell:jump_limit:3",
            {"limit": 3},
        ),
        ("run?effects=Jazz:dice:2::off;Boots:dice:1:RUN, swim;", {"count": 4}),
        ("climb?athletics=0&allow=1", {"target": 13, "says": "Waived by the GM: Too hard"}),
        ("fall?athletics=0&allow=1", {"target": 14, "says": "Waived by the GM: Too hard"}),
        ("throw?weight=100&allow=1 | hits=1", {"meters": 1, "says": "Waived by the GM: Too heavy"}),
        ("jump?quickness=1&allow=1 | 17 1 1", {"meters": 1}),
        ("jump?distance=9&load=31&allow=1", {"outcome": "not_allowed"}),
        ("climb?stun=10&allow=1", {"outcome": "not_allowed"}),
    ],
)
def test_abilities_and_effects_meet_as_the_rules_say(case, expected):
    found = gives(f"sr3/{case}")
    assert expected.pop("says", "") in found["says"]
    assert expected.items() <= found.items()


def test_an_effect_is_for_the_character_and_never_the_rival_and_sport_is_not_contest():
    own, rival = resolve("towers/contest?effects=A:flips:2;B:flips:1:sport").tests
    assert (own["count"], rival["count"]) == (3, 1)


@pytest.mark.parametrize("name", [name for name, ability in ABILITIES.items() if ability.boons])
def test_an_ability_is_named_in_every_check_whose_odds_it_changes(name):
    field, changed = SKILLS["sr3/run"].fields[name], 0
    for key in (key for key in SKILLS if key.startswith("sr3")):
        link = f"{key}?stun=3&jacks=book" + "&pace=running" * (key == "sr3/swim")
        with_it = f"{link}&{name}={getattr(field, 'high', 1)}"
        before, after = resolve(link, seed=1), resolve(with_it, seed=1)
        if (odds(link), before.facts) != (odds(with_it), after.facts):
            changed += 1
            assert f"With {field.label}" in after.text
    assert changed


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("sr3/run?effects=Jazz", "is not name:what:amount"),
        ("sr3/run?effects=:dice:1", "Give the effect a name"),
        ("sr3/run?effects=Jazz:flips:1", 'Unknown choice "flips"'),
        ("sr3/run?effects=Jazz:dice:21", "from -20 to 20"),
        ("towers/run?effects=Jazz:flips:1:fall", 'Unknown choice "fall"'),
        ("sr3/run?effects=" + "a:dice:1;" * 21, "20 effects at most"),
        (
            "sr3/fall?effects=" + "a:dice:20;" * 7 + "b:dice:8",
            "151 dice, and a test has 150 at most",
        ),
        ("sr3/carry?allow=1", 'Unknown input "allow"'),
    ],
)
def test_a_bad_effect_says_what_is_wrong(link, message):
    with pytest.raises(InputError, match=message):
        resolve(link)


def test_an_effects_name_may_be_any_text():
    check = SKILLS["sr3/run"]({"effects": (Effect("a:b; c\\ & 影", "tn", 0),)})
    assert read_link(full_link(check)).effects == check.effects
    assert "With a b, c 影: a note" in resolve(full_link(check)).text


def test_a_whole_characters_link_turns_off_what_it_leaves_out_and_any_other_takes_it():
    runner = {"great_leap": 3, "effects": (Effect("Jazz", "dice", 1),)}
    whole = resolve("sr3/jump").link
    assert [read_link(link, runner).test.count for link in (whole, "sr3/jump?body=3")] == [3, 7]


@pytest.mark.parametrize(
    ("skill", "ability"),
    [("climb", "pain_resistance"), ("jump", "hydraulic_jacks"), ("escape", "flexibility")],
)
def test_a_whole_characters_link_need_not_name_any_ability(skill, ability):
    whole = resolve(f"sr3/{skill}").link
    assert ability not in whole
    assert read_link(whole, {ability: 2}).values[ability] == 0
    assert read_link(whole.replace("&body=3", ""), {ability: 2}).values[ability] == 2
    assert f"{ability}=2" in resolve(f"sr3/{skill}?{ability}=2").link


def test_with_a_file_a_links_bonus_dice_add_to_its_implants_and_doubts_are_listed(tmp_path, capsys):
    powers = [{"Name": "Imp Abl Phys Skl*->", "Rating": 3}, {"Name": "Iron Lungs"}]
    (file := tmp_path / "runner").write_bytes(
        bare(bioware=[{"Name": "Synthacardium[2]"}], powers=powers)
    )

    def run(link):
        main([link, "--character", str(file), "--json"])
        return json.loads(capsys.readouterr().out)

    assert [run(link)["tests"][0]["count"] for link in ("sr3/run", "sr3/run?bonus_dice=1")] == [
        6,
        7,
    ]
    assert run("sr3/run")["guesses"][-2:] == [
        "Which skill is Improved Ability 3 for? The file does not say, so it is not counted.",
        "Not applied: Iron Lungs.",
    ]
