"""The public API, and what a result says besides its numbers."""

import pytest

import athletics
from athletics import odds, resolve


def test_the_public_api_is_six_names():
    assert athletics.__all__ == [
        "Chat",
        "InputError",
        "Odds",
        "Result",
        "chat",
        "odds",
        "resolve",
        "skills",
    ]
    assert dir(athletics) == athletics.__all__
    assert all(callable(getattr(athletics, name)) for name in athletics.__all__)


def test_the_text_shows_the_answer_and_the_reason_for_each_number():
    assert resolve("sr3/climb?height=3&stun=1", given="11 3 2").text.splitlines() == [
        "Climb (Up, Surface: Broken, Height 3 m)",
        "Success: Up 1 m. One Combat Phase.",
        "Athletics test, 3 dice against TN 8: 11 3 2 (1 success)",
        "  TN 8: 5 Broken surface, +2 Height, +1 Stun wounds",
    ]


@pytest.mark.parametrize(
    ("words", "affected", "unaffected"),
    [
        ("exactly 4 m", "sr3/climb?height=4", "sr3/climb?height=3"),
        ("exactly 4 m", "sr3/climb?height=2&athletics=0&gel=1", "sr3/climb?height=2&load=61"),
        ("exactly 4 m", "sr3/climb?height=2", "sr3/climb?height=2&stun=10"),
        ("gets nowhere", "sr3/climb | hits=0", "sr3/climb | hits=1"),
        ("all ones falls", "sr3/climb | ones", "sr3/climb | hits=0"),
        ("Strength × 20", "sr3/rappel?load=61", "sr3/rappel?load=30"),
        ("never longer", "sr3/rappel?height=3 | hits=0", "sr3/rappel?height=4 | hits=0"),
        ("upper bound", "sr3/carry?load=16", "sr3/carry?load=15"),
        ("upper bound", "sr3/run?load=31", "sr3/run?load=31&physical=10"),
        ("each track", "sr3/run?pain_resistance=1&stun=1", "sr3/run?pain_resistance=1"),
        ("each track", "sr3/fall?pain_resistance=1&stun=9", "sr3/fall?pain_resistance=1&stun=10"),
        ("not rounded", "sr3/escape | hits=3", "sr3/escape | hits=2"),
        ("not rounded", "sr3/run?passes=2", "sr3/run"),
        ("whole meters", "sr3/fall?distance=2.5", "sr3/fall?distance=2"),
        ("Power 0", "sr3/fall?distance=1", "sr3/fall?distance=20"),
        ("9 seconds", "sr3/breath?breath_seconds=9 | hits=1", "sr3/breath?breath_seconds=9 | ones"),
        ("high die", "sr3/jump?athletics=0", "sr3/jump"),
        ("rounded up", "sr3/jump?distance=2.5", "sr3/jump?distance=2"),
        ("rounded up", "sr3/jump?distance=2.5", "sr3/jump?distance=3.5"),
        ("rounded up", "sr3/jump?distance=2.5", "sr3/jump?distance=2.5&load=31"),
        ("rounded down first", "sr3/throw | hits=1", "sr3/throw | hits=0"),
        ("a queen 12", "towers/jump | Q", "towers/jump | 9"),
        ("An ace", "towers/jump | A", "towers/jump | K"),
        ("large margin", "towers/jump | 2", "towers/jump | K"),
        ("At zero cards", "towers/jump?rank=0&flips=-1", "towers/jump?rank=0"),
        ("At zero cards", "towers/jump?rank=0&no_cards=one_card", "towers/jump?no_cards=one_card"),
        ("Companion", "sr3/escape | hits=2", "sr3/escape | hits=1"),
        ("any sport", "towers/contest?specialties=sport", "towers/contest?specialty=running"),
        ("specialty", "towers/jump?specialties=jumping", "towers/jump?specialties=running"),
        ("two rows", "towers/jump?distance=10", "towers/jump?distance=10&dtn=9"),
    ],
)
def test_a_ruling_shows_only_beside_a_result_that_it_affects(words, affected, unaffected):
    def shown(case):
        link, _, given = case.partition(" | ")
        return any(words in ruling for ruling in resolve(link, given=given, seed=1).rulings)

    assert (shown(affected), shown(unaffected)) == (True, False)


def test_a_changed_default_is_called_a_house_rule():
    assert resolve("sr3/climb?failed_climb=base_rate", given="hits=0").rulings == [
        "House rule: A plain failure still moves at the base rate."
    ]
    assert "Assumed: An ace is one more than a king." in resolve("towers/run", given="A").rulings


@pytest.mark.parametrize(
    ("refused", "remedy", "remedied"),
    [
        ("sr3/climb?load=61", "from 61 kg to 60 kg or less", "sr3/climb?load=60"),
        ("sr3/run?load=31", "from 31 kg to 30 kg or less", "sr3/run?load=30"),
        ("sr3/escape?athletics=0&target=8", "a TN of 7 or less", "sr3/escape?athletics=0&target=7"),
        ("sr3/climb?athletics=0", "a point of Athletics", "sr3/climb?athletics=1"),
        ("sr3/jump?kind=standing&distance=3", "A run-up", "sr3/jump?distance=3"),
        ("sr3/jump?distance=4", "more Quickness", "sr3/jump?distance=4&quickness=4"),
        ("sr3/throw?weight=37", "36 kg. It takes a lighter object", "sr3/throw?weight=36"),
        ("sr3/swim?stun=10", "Unconscious. They cannot act until", "sr3/swim?stun=9"),
        ("sr3/swim?physical=14", "Dead.", "sr3/swim?physical=9"),
    ],
)
def test_a_refusal_gives_a_remedy_that_works(refused, remedy, remedied):
    assert remedy in resolve(refused).reason
    assert odds(refused).chance == 0 < odds(remedied).chance


@pytest.mark.parametrize("skill", ["sr3/lift", "sr3/throw"])
def test_a_link_without_body_does_not_pronounce_anyone_dead(skill):
    result = resolve(f"{skill}?body=10&physical=14")
    assert result.reason.startswith("Unconscious or dead.")
    assert resolve(result.link) == result


def test_a_hopeless_flip_says_how_many_shifts_it_would_take():
    assert "It would take 2 more shifts." in resolve("towers/swim?water=stormy&rank=10").text
    assert odds("towers/swim?water=stormy&shifts=1").chance == 0
    assert odds("towers/swim?water=stormy&shifts=2").chance == pytest.approx(1 / 13)


@pytest.mark.parametrize(("load", "marked"), [(30, False), (31, True), (61, True)])
def test_what_a_load_does_to_a_swimmer_is_marked_as_our_ruling(load, marked):
    rulings = athletics.resolve(f"sr3/swim?load={load}", seed=1).rulings
    assert any(text.startswith("Our ruling: A load slows a swimmer") for text in rulings) == marked
