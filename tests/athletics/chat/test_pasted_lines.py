"""A bot's line is read exactly, or refused with its cause."""

import json
import random
from pathlib import Path

import pytest

from athletics import InputError, resolve
from athletics._core.draws import Modifier
from athletics._core.errors import DoubtError
from athletics._core.play import LONGEST_GIVEN
from athletics._games.sr3.dice import DiceTest
from tests.athletics.chat import bots

WORKED = Path(__file__).with_name("pasted-lines.jsonl").read_text("utf-8").splitlines()
CAUSES = {
    "which die is the reroll cannot be told": "which reroll belongs to which 6",
    "the 5 may be the total or a die": '"total: 5", the 5 may or may not be one of the dice',
}


def reading(line, pool, target=4):
    """The dice, or the cause of a refusal."""
    test = DiceTest("Test", (Modifier("Dice", pool),), (Modifier("TN", target),))
    try:
        return list(test.read(line).dice)
    except InputError as error:
        return str(error)


@pytest.mark.parametrize(
    "case", [json.loads(line) for line in WORKED], ids=lambda case: case["about"]
)
def test_a_worked_line(case):
    if "dice" in case:
        assert resolve(case["link"], given=case["line"]).tests[0]["dice"] == case["dice"]
    else:
        with pytest.raises(InputError, match=f"(?i){CAUSES.get(case['refused'], case['refused'])}"):
            resolve(case["link"], given=case["line"])


@pytest.mark.parametrize("bot", bots.BOTS, ids=lambda bot: bot.__name__)
def test_every_line_is_read_exactly_by_a_test_of_its_size_and_refused_by_any_other(bot):
    rng = random.Random(20)
    random.seed(20)
    for _ in range(300):
        pool, target = rng.randint(1, 12), rng.randint(2, 13)
        line, dice, has_target = bot(
            rng, bots.Ask(pool, target, rng.choice(bots.NAMES), rng.choice(bots.REMARKS))
        )
        line = rng.choice(bots.STAMPS) + line
        if rng.random() < 0.5:  # As it is copied off the screen, and pasted into a box.
            line = line.translate({ord("*"): "", ord("`"): "", ord("~"): "", ord("\n"): " "})
        for size in {pool, pool + 1, pool + 2, max(1, pool - 1), rng.randint(1, 16)}:
            found = reading(line, size, rng.choice([target, 4]) if has_target else target)
            if dice is None:
                assert "which reroll belongs to which 6" in found, line
            elif size == pool:
                assert found == dice, line
            else:
                assert f" {pool} di" in found and f"needs {size} di" in found, line


def test_a_bare_list_is_read_exactly_and_is_not_misread_once_its_line_breaks_are_lost():
    rng = random.Random(20)
    for _ in range(500):
        pool = rng.randint(1, 8)
        line, dice, _ = bots.bare_list(rng, bots.Ask(pool, 4, "", ""))
        assert reading(line, pool) == dice, line
        for size in range(max(1, pool - 1), pool + 2):
            for pasted in (line, line.replace("\n", " ")):
                found = reading(pasted, size)
                assert found == dice or isinstance(found, str), pasted


@pytest.mark.parametrize(
    ("line", "target"),
    [
        ("@T8 rolled [5, 4, 1]", 0),
        ("t8 rolled [5, 4, 1]", 0),
        ("[5, 4, 1] climb for t1", 0),
        ("3 dice t8: 5 4 1", 8),
        ("3D6 T8 [5, 4, 1]", 8),
        ("Kit rolls vs 8:11 3 1", 8),
    ],
)
def test_a_target_is_told_from_a_name_and_a_time(line, target):
    test = DiceTest("Test", (Modifier("Dice", 3),), (Modifier("TN", 4),))
    assert test.read(line).rolled_for == target


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ("3d6e6c[>=4] (14 [6,6,2] 3 1)", [14, 3, 1]),
        ("14 [6,6,2] 3 1", [14, 3, 1]),
        ("# 0\nDetails:[5d6e6sc[>=8] (8 [6,2] 2 1 1 1)]", [8, 2, 1, 1, 1]),
        ("4d6e6 (6!, 2, 6!, 1, 3, 5)", [9, 2, 11, 1]),
        ("3d6e6 (6!, 2, 6!, 6!, 1, 3)", [15, 2, 7]),
        ("4d6!: [6!, 2, 6!, 1, 3, 5]", [8, 7, 3, 5]),
        ("4d6e6 (4, **6!**, 4, **1**, 3) + 2 = `20`", [4, 9, 4, 1]),
        ("3d6!!kh1: [1d, 14!!, 2d] = 14", [1, 14, 2]),
        ("3d6!!cs=6cf=1: [3, 1__, 11!!**] = 15", [3, 1, 11]),
        ("3d6!!=6>=4f=1: [5*, 1_, 8!!*] = 1", [5, 1, 8]),
        ("3d6>3: [4*, 3, 1] = 1 success", [4, 3, 1]),
        ("Kit Request: `[3d6 t4]` Roll: `[6, 4, 1]` Result: `2`", [6, 4, 1]),
        ("!3! tn4\n[Total: 10] | <@80351110224678912>, you rolled (5,4,1)", [5, 4, 1]),
        ("Guard 2 [6,4,1]", [6, 4, 1]),
        ("Kit rolled 5, 4 and 1", [5, 4, 1]),
        ("2 successes: 5 4 1", [5, 4, 1]),
        ("5 4 1 Successes: 2 20:15", [5, 4, 1]),
        ("Kit, TN 4:11,3,2", [11, 3, 2]),
        ("3 dice vs 4 5 3 1", [5, 3, 1]),
        ("5 4 1, 2 out of 3 hits", [5, 4, 1]),
        ("[3, 2, 1] no successes", [3, 2, 1]),
        ("Guard 2 rolls 5", [5]),
        ("Kit rolls Athletics (3) vs TN 4: 5 4 1 = 2 Successes", [5, 4, 1]),
        ("Kit rolls 3 vs TN 4: 5 4 1", [5, 4, 1]),
        ("Dice: 3 TN: 4 Rolls: 5 4 1", [5, 4, 1]),
        ("Dice: 3, 5, 4", [3, 5, 4]),
        ("Pool 3, 5 4 1, 1 glitch", [5, 4, 1]),
        ("Total: 10\n5 4 1", [5, 4, 1]),
        ("Successes: 2\n5 4 1", [5, 4, 1]),
        ("Hits: 2, 5 4 1", [5, 4, 1]),
        ("Dice: 3\n5 4 1", [5, 4, 1]),
        ("Result: 2\n5 4 1", [5, 4, 1]),
        ("Result: 5 4 1", [5, 4, 1]),
        ("Result:\n5\n4\n1", [5, 4, 1]),
        ("3 dice vs TN 4\nSuccesses: 2\n5\n4\n1", [5, 4, 1]),
        ("Kit rolled 5 2 1\nSuccess!", [5, 2, 1]),
        ("Kit rolls 3 dice vs TN 4: 5 4 1 Success!", [5, 4, 1]),
        ("Kit rolls 3 dice vs TN 4: 5 2 1 1 Success", [5, 2, 1]),
        ("5 4 1 2 successes", [5, 4, 1]),
        ("5\n4\n1\nDice Pool: 3", [5, 4, 1]),
        ("@Kit, you rolled 2 successes (11,4,2) (3! tn4)", [11, 4, 2]),
        ("@Kit, you rolled (11,4,2) (3!)", [11, 4, 2]),
        ("@Kit, you rolled 2 successes (5,4,2) (3 tn4)", [5, 4, 2]),
        ("(5,4,2) (2 successes)", [5, 4, 2]),
        ("Dec 29\n5 4 1", [5, 4, 1]),
        ("Guard 2\n5 4 1", [5, 4, 1]),
        ("Hit the target\n5 4 1", [5, 4, 1]),
        ("Kit swims the pool\n5\n4\n1", [5, 4, 1]),
        ("TN\n4\n5\n4\n1", [5, 4, 1]),
        ("5 dice: 5 4 1\n3 2", [5, 4, 1, 3, 2]),
        ("Kit rolls vs 4:11 3 1", [11, 3, 1]),
        ("Kit rolls 3 dice vs 4:11 3 1", [11, 3, 1]),
        ("29 December Kit rolled 5 4 1", [5, 4, 1]),
        ("@Kit\n**climb for T1 vs TN 4**: 3d6e6 (5, 4, 1)\nTotal: 10", [5, 4, 1]),
        ("Kit rolled [5, 4, 1] Successes (2)", [5, 4, 1]),
        ("Kit rolled 2 5 4 1", [2, 5, 4, 1]),
        ("Guard 2 5 4 1 (4 dice)", [2, 5, 4, 1]),
        ("Guard 2 5 4 1 (3 dice)", [5, 4, 1]),
        ("Guard 2, 5 4 1", [5, 4, 1]),
        ("Guard 6+2 5 4", [8, 5, 4]),
        ("3 dice: 5 4 1 2 boxes", [5, 4, 1]),
        ("Kit rolled 5 4 1 for the wall", [5, 4, 1]),
        ("Kit rolls Athletics - 1 vs TN 4:\n5 4 1", [5, 4, 1]),
        ("Kit rolls 3 dice, Karma Pool: 1\n5 4 1", [5, 4, 1]),
        ("5 4 1 Highest die: 5", [5, 4, 1]),
        ("3 dice\nTotal:\n5\n4\n1", [5, 4, 1]),
        ("ul 3d6 ie6 t4 [6, 2, 6, 6, 1, 5] = 4 successes\nNote: 3 dice exploded", [17, 2, 7]),
        ("{3d6!!}>8 (11+3+2)", [11, 3, 2]),
        ("Rolling {3d6!!}>8 = {(8+3+2)} = 1 Success", [8, 3, 2]),
        ("rolling 3d6>4 (4+3+2) = 1 Success", [4, 3, 2]),
        ("3d6 for Kit 5+4+2", [5, 4, 2]),
        ("1d6!!: 6+5", [11]),
        ("rolling {3d6!!}\n{(11+3+2)}\n= 16", [11, 3, 2]),
        ("3 dice vs TN 4\n5\n1\n2\n🎲 Successes: 1\n⚠️ 1s: 1\n1 success", [5, 1, 2]),
        ("Dec 29 1/2 way there [5, 4, 1]", [5, 4, 1]),
        ("29 December 1/2 way there [5, 4, 1]", [5, 4, 1]),
    ],
)
def test_a_line_is_read_at_its_own_size_and_no_other(line, dice):
    for size in range(1, 9):
        found = reading(line, size)
        assert found == dice if size == len(dice) else isinstance(found, str)


@pytest.mark.parametrize(
    ("line", "pool", "cause"),
    [
        ("3d6>=4 = (5 5 4, 3 successes)", 4, "The line rolled 3 dice"),
        ("3 dice: 5 4 2 1", 4, "The line rolled 3 dice, but it lists 4"),
        ("[5, 4, 2] Hits: 2/4", 3, "The line rolled 4 dice, but it lists 3"),
        ("3d6 (5, 4, 2) = 12", 3, "total is 12, and these dice add up to 11"),
        ("TN 5: 5 4 2, 2 successes", 3, "these dice give 1 against TN 5"),
        ("TN 5 or TN 6: 5 4 2", 3, "both TN 5 and TN 6"),
        ("3d10 (5, 4, 2)", 3, "not six-sided"),
        ("3d6!!>=4: [7!!, 3, 10!!] = 20", 3, "Rule of Six"),
        ("3d6!p: [4, 6!p, 3, 2] = 15", 3, "Rule of Six"),
        ("3d6rr1 (3, 4, ~~1~~, 5) = 12", 4, "Rule of Six"),
        ("3d6e5 (3, 4, 5!, 2) = 14", 4, "Rule of Six"),
        ("3d6!sd: [6!, 5, 4, 1] = 16", 3, '"!r 3d6e6" for Avrae'),
        ("4d6 ie6 t4 [6, 5, 4, 2, 1]", 4, '"/roll ul 4d6 ie6" for Dice Maiden'),
        ("ul 4d6 e6 [6, 5, 4, 2, 1]", 4, "which reroll"),
        ("ul 3d6 ie6 [5, 4, 2, 6]", 3, "which reroll"),
        ("ul 3d6 ie6 t4 [6, 2, 1, 5] = 3 successes", 3, "says 3 successes"),
        ("3d6 Kit 6 5 4 1", 3, "which reroll"),
        ("rolling 3d6! (6+2+3+1) = 12", 3, "which reroll"),
        ("rolling 3d6!!>5 (7+3+2) = 12", 3, "Rule of Six"),
        ("4d6 (5+4+2)", 3, "The line rolled 4 dice, but it lists 3"),
        ("Kit rolled (5+4+2)", 3, "does not say how many of its terms are dice"),
        ("3d6x6\n3d6x6\n17\n6\n2\n4\n5\n17", 3, "is Foundry's"),
        ("3d6xcs>=4\n2", 3, "is Foundry's"),
        ("3d6x5\n12", 3, "Rule of Six"),
        ("3d6xo\n12", 3, "Rule of Six"),
        ("2 dice vs TN 8\n6★\n2\n🎲 Successes so far: 0\n💥 Exploding: 1", 2, "still to roll"),
        ("3 dice: 2 5 9 High: 8", 3, "highest die is 8"),
        ("Total: 5 4 1", 2, "may or may not"),
        ("Successes:\n1\n5\n2", 2, "may or may not"),
        ("Combat Pool: 5 4 1", 2, "may or may not"),
        ("Guard 2 5 4 1", 6, "The line lists 4 dice"),
        ("3d6e6 [6, 5, 4, 1]", 3, "which reroll"),
        ("3d6 [6, 5, 4, 1]", 4, "which reroll"),
        ("6!, 5, 4, 1", 4, "which reroll"),
        ("3d6!: [5, 4, 6!]", 3, "which reroll"),
        ("2d6e6 (5, 4, 6!)", 2, "which reroll"),
        ("5 4 6+", 3, '"6+" is not a die'),
        ("(13 [6,6,2])", 3, "do not add up"),
        ("[5, 4, 1] and then [3, 2]", 3, 'could be "5 4 1" or "3 2"'),
        ("5 4 1 | 2", 3, 'could be "5 4 1" or "2"'),
        ("Guard 5 Request: [1d6 t4] Result: 1", 1, "no list of dice"),
        ("Kit rolled 5 4 1 Botch", 2, 'In "1 botch", the 1 may or may not be one of the dice'),
        ("Kit rolled 1 1 1 Botch!", 3, 'In "1 botch", the 1 may or may not be one of the dice'),
        ("Kit rolled 5 2 1 Success!", 2, "may or may not"),
        ("Dice: 3 5 4 1", 4, "may or may not"),
        ("Hits\n2\n5\n4\n1", 4, "may or may not"),
        ("Dec 29 5 4 1", 4, "may or may not"),
        ("Round: 2\n5\n4\n1", 4, "The dice could be"),
        ("(11,4,2) (4! tn4 run for Wren)", 3, "The line rolled 4 dice, but it lists 3"),
        ("Kit rolled [5, 4, 1] Hits 3", 3, "says 3 successes, and these dice give 2"),
        ("Kit rolled [5, 4, 1] Success: 3", 3, "says 3 successes, and these dice give 2"),
        ("Kit rolled [5, 4, 1] Successes (3)", 3, "says 3 successes, and these dice give 2"),
    ],
)
def test_a_refusal_names_its_cause(line, pool, cause):
    assert cause in reading(line, pool)


@pytest.mark.parametrize(
    ("line", "pool", "offered"),
    [
        ("Guard 2 5 4 1", 4, ["2 5 4 1"]),
        ("Guard 2 5 4 1", 3, ["5 4 1"]),
        ("Guard-2 5 4 1", 4, ["2 5 4 1"]),
        ("@Guard 2, 5, 4, 1", 4, ["2 5 4 1"]),
        ("Athletics + 1 5 4 1", 4, ["1 5 4 1"]),
        ("Kit rolled 5 4 1 2 boxes", 4, ["5 4 1 2"]),
        ("Guard 2 5 4 1 net", 3, ["5 4 1", "2 5 4"]),
        ("TN 5 Guard 2 5 4 1", 3, ["5 4 1 TN 5"]),
    ],
)
def test_a_number_that_may_belong_to_a_word_is_asked_about(line, pool, offered):
    test = DiceTest("Test", (Modifier("Dice", pool),), (Modifier("TN", 4),))
    with pytest.raises(DoubtError, match="or it may be a die") as doubt:
        test.spelled_out(line)
    assert list(doubt.value.readings.values()) == offered


def test_a_line_with_another_target_is_counted_at_ours_and_the_result_says_so():
    result = resolve("sr3/climb", given="3 dice vs TN 4: 5 3 11 = 2 successes")
    remark = "The line was rolled against TN 4. Its dice are counted against TN 9."
    assert (result.tests[0]["successes"], result.tests[0]["remark"]) == (1, remark)
    assert remark in result.text
    assert "remark" not in resolve("sr3/climb", given="3 dice vs TN 9: 5 3 11").tests[0]


@pytest.mark.parametrize(
    "given",
    [
        "11 3 2/3 4 5",
        "[11, 3, 2]/[3, 4, 5]",
        "hits=1/3 4 5",
        "12/29/2026 Kit w/ rope [11, 3, 2] Hits: 1/3 / /roll 3d6 (3, 4, 5)",
    ],
)
def test_a_slash_parts_plain_groups_and_otherwise_needs_a_space_on_each_side(given):
    assert resolve("sr3/fall", given=given).tests[1]["dice"] == [3, 4, 5]


def test_a_count_out_of_the_pool_is_not_a_falls_second_test():
    with pytest.raises(InputError, match="needs 2 groups, not 1"):
        resolve("sr3/fall", given="Kit rolled [11, 3, 2] Hits: 1/3")


@pytest.mark.parametrize("link", ["sr3/run?athletics=3", "towers/jump?rank=3"])
def test_a_paste_is_read_up_to_the_limit_and_refused_past_it(link):
    line = "[5, 4, 2] and so on".ljust(LONGEST_GIVEN, ".")
    assert resolve(link, given=line).tests == resolve(link, given="5 4 2").tests
    with pytest.raises(InputError, match="at most 2000 characters"):
        resolve(link, given=f"{line}.")
