"""The lines that go to a chat before the roll."""

import json

import d20
import pytest

from athletics import InputError, chat, resolve
from athletics._cli import main
from athletics._games import GAMES


@pytest.mark.parametrize(
    ("template", "with_a_target", "open_test"),
    [
        ("", "Kit, jump: please roll 3d6 vs TN 2", "Kit, jump: please roll 3d6"),
        ("Avrae", "!r 3d6e6 jump for Kit vs TN 2", "!r 3d6e6 jump for Kit"),
        ("awakemud", "dice 3 2", "dice 3"),
        (
            "dicemaiden",
            "/roll ul 3d6 ie6 ! jump for Kit vs TN 2",
            "/roll ul 3d6 ie6 ! jump for Kit",
        ),
        ("roll20", "/roll {3d6!!}>2", "/roll {3d6!!}"),
        ("diceparser", "!3d6e6", "!3d6e6"),
        ("rpg-dice-roller", "3d6!!=6>=2", "3d6!!=6"),
        ("sr1egamebot", "!3! tn2 jump for Kit", "!3! jump for Kit"),
        ("+roll {dice}/{tn} for {who}", "+roll 3/2 for Kit", "+roll 3 for Kit"),
        ("!{dice}d6e6c[>={tn}]", "!3d6e6c[>=2]", "!3d6e6"),
    ],
)
def test_a_template_is_filled_in_and_an_open_test_has_no_target(template, with_a_target, open_test):
    assert chat("sr3/jump?distance=2", template=template, who="Kit").roll == with_a_target
    assert chat("sr3/jump", template=template, who="Kit").roll == open_test


def test_avraes_own_library_takes_the_command_and_its_answer_is_read():
    for skill in GAMES["sr3"].skills:
        if skill.key not in ("sr3/carry", "sr3/lift", "sr3/fall", "sr3/throw"):
            command = chat(skill.key, template="avrae", who="Kit").roll.removeprefix("!r ")
            rolled = d20.roll(command, allow_comments=True)
            assert sum(resolve(skill.key, given=str(rolled)).tests[0]["dice"]) == rolled.total


@pytest.mark.parametrize(
    ("name", "sent"),
    [
        ("{tn} \\1 影", "tn 1 影"),
        ("@everyone", "everyone"),
        ("Ann%r@emit hi", "Ann r emit hi"),
        ("A;@quit", "A quit"),
        ("[name(me)] **x** ||y||", "name me x y"),
        (".roll", "roll"),
        ("😀", "Someone"),
        ("D'Arcy O’Neil-Ødegård Jr. अनिल", "D'Arcy O’Neil-Ødegård Jr. अनिल"),
    ],
)
def test_a_name_stays_text(name, sent):
    lines = chat("sr3/run", template="{who} {dice}", who=name)
    assert (lines.roll, lines.reasons) == (f"{sent} 3", f"{sent}, run: 3 dice vs TN 4 (4 Running)")


def test_a_title_and_an_effect_stay_text():
    link = "sr3/other?what=%40here%3B%5Bx%5D&dice=2&effects=%25r%40emit%5C%3Bhi:tn:1"
    lines = chat(link, template="{what} {dice}")
    assert lines.roll == "here x 2"
    assert not set("@%[];") & {*lines.reasons, *resolve(link).text}


@pytest.mark.parametrize(
    ("link", "reasons"),
    [
        (
            "sr3/run?stun=3&modifier=-1",
            "Kit, run: 3 dice vs TN 5 (4 Running, +2 Stun wounds, -1 GM's modifier)",
        ),
        (
            "sr3/jump?distance=3&synthacardium=1",
            "Kit, jump: 4 dice vs TN 3 (3 Meters to jump; Dice 4: 3 Athletics, +1 Synthacardium)",
        ),
        ("sr3/jump", "Kit, jump: 3 dice, highest counts"),
        (
            "sr3/jump?stun=6",
            "Kit, jump: 3 dice, highest counts (Off the high die 3: 3 Stun wounds)",
        ),
    ],
)
def test_the_reasons_account_for_every_number(link, reasons):
    assert chat(link, who="Kit").reasons == reasons


def test_the_command_line_gives_both_lines_for_the_next_test(capsys):
    main(["sr3/fall", "--chat", "--who", "Kit", "--template", "awakemud", "--given", "11 3 2"])
    roll, reasons = capsys.readouterr().out.splitlines()
    assert roll == "dice 3 4"
    assert reasons.startswith("Kit, fall, damage resistance: 3 dice vs TN 4 (5 Power of the fall")
    main(["towers/jump", "--chat", "--json"])
    assert json.loads(capsys.readouterr().out)["roll"] == "Someone, jump: please flip 1 vs DTN 12"


@pytest.mark.parametrize(
    ("link", "template", "message"),
    [
        ("sr3/carry", "", "no test to roll"),
        ("sr3/run", "avre", 'Did you mean "avrae"'),
        ("sr3/run", "roll {dise}", 'Did you mean "{dice}"'),
        ("sr3/run", "roll {tn}", "needs {dice}"),
        ("sr3/run", "{dice}" * 40, "at most 200"),
    ],
)
def test_bad_input_says_why(link, template, message):
    with pytest.raises(InputError, match=message):
        chat(link, template=template)


def test_the_account_has_lengths_as_they_were_typed():
    assert "Up 1 m" in resolve("sr3/climb?height=30ft", given="hits=1").text  # It was not typed.
    assert "Distance 3 mi" in resolve("towers/run?distance=3 miles").text
    assert "the 12.5 ft jump" in resolve("sr3/jump?distance=12'6\"&quickness=6", given="ones").text
