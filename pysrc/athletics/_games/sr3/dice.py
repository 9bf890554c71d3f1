"""Six-sided dice under the Rule of Six."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from athletics._core.check import Outcome
from athletics._core.draws import (
    Demand,
    Draw,
    Fresh,
    Modifier,
    Sum,
    Test,
    in_play,
    negated,
    net,
    spelled_sum,
    spelled_terms,
)
from athletics._core.errors import DoubtError, InputError, quoted
from athletics._core.numbers import plain_keys
from athletics._core.words import counted

if TYPE_CHECKING:
    from .pasted.line import Line

LOWEST_TARGET = 2
KARMA_DICE = "Karma dice"
HIGHEST_LIKELY = 23  # One die in 1,296 goes higher.

_SHORT = r"(?:all )?ones|(hits|high)=(\d{1,6})"
# Totals, and then the TN that they were rolled for if it was not ours.
_TOTALS = r"(?!.*\d{4})([\d ,+]+?)(?: tn (\d+))?"


def roll_die(rng: Random) -> int:
    """Rolls one die. A 6 is rolled again and added, without limit."""
    total = 0
    while total % 6 == 0:
        total += rng.randint(1, 6)
    return total


def chance_to_reach(target: int) -> float:
    """The chance that one die reaches a target."""
    sixes, rest = divmod(target - 1, 6)
    return 6.0**-sixes * (6 - rest) / 6


@dataclass(frozen=True)
class DiceTest(Test["Roll"]):
    target_name = "TN"

    name: str
    pool: tuple[Modifier, ...]  # The rating rolled comes first.
    modifiers: tuple[Modifier, ...]  # The parts of the TN.
    ceiling: int | None = None  # Makes it an open test: no higher die does any better.
    decides: bool = True  # All ones is harmless on a test that does not.
    defaulted: bool = False
    enough: int | None = None  # No more successes do any better, which shortens the odds' work.

    @cached_property
    def count(self) -> int:
        return net(self.pool)

    @cached_property
    def target(self) -> int | None:
        return max(LOWEST_TARGET, net(self.modifiers)) if self.ceiling is None else None

    def __str__(self) -> str:
        dice = counted(self.count, "die", "dice")
        return f"{dice} against TN {self.target}" if self.target else f"{dice}, highest counts"

    def sums(self) -> list[Sum]:
        pool, total = Sum(self.pool_name, self.pool, self.count), net(self.modifiers)
        if self.target is None:
            off = Sum("Off the high die", self.modifiers, total)
            return [off, pool] if self.modifiers else [pool]
        floor = in_play(Modifier(f"A TN is at least {LOWEST_TARGET}", self.target - total))
        return [Sum("TN", self.modifiers + floor, self.target), pool]

    def demand(self) -> Demand:
        if self.target:
            return Demand(f"TN {self.target}", f"= {spelled_sum(self.sums()[0].parts)}")
        return Demand("The highest die", spelled_terms(negated(self.modifiers)))

    def spread(self) -> list[tuple["Roll", float]]:
        n, ones = self.count, 6.0**-self.count
        if self.target is None:
            return self._open_spread()
        p = chance_to_reach(self.target)
        rolls = [(Roll(self, all_ones=True), ones)]
        if self.target > LOWEST_TARGET:
            rolls.append((Roll(self), (1 - p) ** n - ones))
        chances = [comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(1, n + 1)]
        top = min(n, self.enough or n)
        chances[top - 1 :] = [sum(chances[top - 1 :])]
        return rolls + [(Roll(self, k), chance) for k, chance in enumerate(chances, 1)]

    def _open_spread(self) -> list[tuple["Roll", float]]:
        def below(total: int) -> float:
            return (1 - chance_to_reach(total)) ** self.count

        top = max(2, self.ceiling or 0)
        highs = [high for high in range(1, top) if high % 6]
        rolls = [(self._high(high), below(high + 1) - below(high)) for high in highs]
        return [*rolls, (self._high(top), 1 - below(top))]

    def _high(self, high: int) -> "Roll":
        return Roll(self, highest=high, all_ones=high == 1)

    def score(self, dice: tuple[int, ...]) -> "Roll":
        hits = sum(die >= self.target for die in dice) if self.target else 0
        return Roll(self, hits, max(dice), all_ones=max(dice) == 1, dice=dice)

    def draw(self, rng: Random) -> "Roll":
        return self.score(tuple(roll_die(rng) for _ in range(self.count)))

    def boosted(self, extra: int) -> "DiceTest":
        return replace(self, pool=(*self.pool, Modifier(KARMA_DICE, extra)))

    def is_plain(self, text: str) -> bool:
        return bool(re.fullmatch(f"{_SHORT}|{_TOTALS}", _tidied(text).strip("[]()")))

    def spelled_out(self, text: str) -> str:
        """Cuts a line down to its dice, so that no later reader can take it otherwise.

        A lone number, for several dice, must be the successes or the high die.
        """
        text = text.strip()
        if self.count > 1 and re.fullmatch(r"\d\d?", number := plain_keys(text)):
            return f"hits={number}" if self.target else self._high_or_ask(number)
        return self.read(text).as_typed() or text

    def _high_or_ask(self, digits: str) -> str:
        """Two dice that were typed with no space between look like one high die."""
        if re.fullmatch("[1-6][1-6]", digits) and (self.count == 2 or int(digits) > HIGHEST_LIKELY):
            readings = {
                f"Two dice, {digits[0]} and {digits[1]}": " ".join(digits),
                f"A highest die of {digits}": f"high={digits}",
            }
            raise DoubtError(f"Is {digits} two dice, or your highest die?", readings)
        return f"high={digits}"

    def read(self, text: str) -> "Roll":
        tidy = _tidied(text)
        if short := re.fullmatch(_SHORT, tidy):
            return self._read_short(short[1], int(short[2])) if short[1] else self._high(1)
        if totals := re.fullmatch(_TOTALS, tidy):
            words = totals[1].replace(",", " ").split()
            if len(words) != self.count:
                raise InputError(f"{self._needs}, not {len(words)}.")
            return self._read_dice(words, int(totals[2] or 0))
        return self._read_line(text)

    @property
    def _needs(self) -> str:
        return f"{self.name} needs {counted(self.count, 'die', 'dice')}"

    def _read_line(self, text: str) -> "Roll":
        from .pasted.line import read_line

        line = read_line(text)
        if line.doubt and (question := self._which_dice(line)):
            raise question
        roll, disagreement = self._roll_in(line)
        if disagreement:
            raise DoubtError(disagreement, {f"Take the dice anyway: {roll}": roll.as_typed()})
        return roll

    def _which_dice(self, line: "Line") -> DoubtError | None:
        """Asks about a list with an unsure end, if this test could take it one way or another."""
        readings, doubts = {}, [line.doubt]
        for dice in (line.dice, *line.others):
            with suppress(InputError):
                roll, disagreement = self._roll_in(line._replace(dice=dice))
                readings[f"The dice are {roll}"] = roll.as_typed()
                doubts.append(disagreement)
        doubts.append("Put the dice in brackets, or give only the dice.")
        return DoubtError(" ".join(filter(None, doubts)), readings) if readings else None

    def _roll_in(self, line: "Line") -> tuple["Roll", str]:
        """Scores a line's dice, and says how the line disagrees with them, if it does."""
        from .pasted.agreement import disagreement
        from .pasted.sixes import joined

        words = joined(line, self.count)
        if len(words) != self.count:
            verb = "rolled" if len(words) in line.pools else "lists"
            raise InputError(
                f"The line {verb} {counted(len(words), 'die', 'dice')}, and {self._needs}."
            )
        roll = self._read_dice(words, min(line.targets - {self.target}, default=0))
        return roll, disagreement(line, roll.dice, self.target)

    def _read_dice(self, words: list[str], rolled_for: int) -> "Roll":
        return replace(self.score(tuple(map(self._read_die, words))), rolled_for=rolled_for)

    def _read_short(self, word: str, number: int) -> "Roll":
        if self.target is None:
            if word != "high":
                raise InputError(f"{self.name} is open: give its highest die, as in high=11.")
            return self._high(self._read_die(str(number)))
        if word != "hits":
            raise InputError(f"{self.name} has a TN: give its successes, as in hits=2.")
        if number > self.count:
            dice = counted(self.count, "die", "dice")
            raise InputError(f"{self.name} has {dice}, so it cannot have {number} successes.")
        # Only a 1 misses TN 2.
        return Roll(self, number, all_ones=number == 0 and self.target == LOWEST_TARGET)

    def _read_die(self, word: str) -> int:
        if not re.fullmatch(r"\d{1,6}(\+\d{1,6})*", word) or 0 in map(int, word.split("+")):
            raise InputError(f"{quoted(word)} is not a die. Type totals such as 11 3 2, or 6+5.")
        *sixes, last = map(int, word.split("+"))
        if any(part % 6 for part in sixes):
            raise InputError(f"{quoted(word)} is not one die: only a 6 is rolled again and added.")
        total = sum(sixes) + last
        if total % 6 == 0 and (self.target is None or total < self.target):
            raise InputError(
                f"The die at {total} is unfinished: roll it again and add it, as in {total}+3."
            )
        return total


def _tidied(text: str) -> str:
    words = plain_keys(text).casefold().split()
    return re.sub(r" ?([+=]) ?", r"\1", " ".join(words)).rstrip(".")


class Use(NamedTuple):
    """A way to spend Karma on a test that has been rolled."""

    key: str
    label: str
    cost: int
    fresh: DiceTest | None = None  # The dice that it rolls again.


@dataclass(frozen=True)
class Roll(Draw):
    made_for: DiceTest
    hits: int = 0
    highest: int = 0
    all_ones: bool = False
    dice: tuple[int, ...] = ()  # Empty when only the successes or the high die are known.
    rolled_for: int = 0  # The TN that a pasted line gave, if that was not ours.
    # What Karma has done to it:
    rerolls: int = 0
    bought: int = 0
    averted: bool = False

    @property
    def test(self) -> DiceTest:
        return self.made_for

    @property
    def successes(self) -> int:
        return self.hits + self.bought

    @property
    def disaster(self) -> bool:
        return self.all_ones and self.test.decides and not self.averted

    def outcome(self, succeeded: object) -> Outcome:
        if self.disaster:
            return Outcome.DISASTER
        return Outcome.SUCCESS if succeeded else Outcome.FAILURE

    def against(self, test: DiceTest) -> "Roll | None":
        if self.dice:
            return replace(self, made_for=test, hits=test.score(self.dice).hits)
        known = self.all_ones or test.target == self.test.target
        return replace(self, made_for=test) if known else None

    def recount_spread(self, test: DiceTest) -> list[tuple["Roll", float]]:
        """What these dice may give at a lower TN.

        With only the successes known, any miss may now count.
        """
        if same := self.against(test):
            return [(same, 1.0)]
        then, now = (chance_to_reach(each.target or 0) for each in (self.test, test))
        p, n = max(0.0, (now - then) / (1 - then)), test.count - self.hits
        chances = (comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1))
        return [
            (replace(self, made_for=test, hits=self.hits + k), c)
            for k, c in enumerate(chances)
            if c
        ]

    def recounting(self, old: "Roll") -> "Roll":
        rise = (self.test.target or 0) - (old.test.target or 0)
        if rise < 0 and self.hits < old.hits:
            raise InputError(
                f"At a higher TN these dice had {old.summary}, so they have no fewer now."
            )
        if rise > 0 and self.hits > old.hits:
            raise InputError(
                f"At a lower TN these dice had {old.summary}, so they have no more now."
            )
        return replace(self, rerolls=old.rerolls, bought=old.bought)

    def uses(self) -> list[Use]:
        if self.disaster:
            return [Use("avert", "Avert the disaster", 1)]
        if self.averted:
            return []
        test, found = self.test, []
        if again := test.count - self.hits if test.target else 1:
            dice = counted(again, "failed die", "failed dice") if test.target else "the lowest die"
            fresh = replace(test, name="Karma reroll", pool=(Modifier("Rolled again", again),))
            found.append(Use("reroll", f"Reroll {dice}", self.rerolls + 1, fresh))
        if self.hits:
            found.append(Use("buy", "Buy a success", 1))
        return found

    def revised(self, kind: str, text: str, fresh: Fresh) -> "Roll":
        for use in self.uses():
            if use.key == kind:
                return self.after(use, fresh(use.fresh, self.rerolls) if use.fresh else None)
        raise InputError("Karma cannot be spent that way on this test.")

    def after(self, use: Use, fresh: "Roll | None") -> "Roll":
        """The roll after a use of Karma. `fresh` is how the dice of `use.fresh` came up."""
        if fresh:
            rolled = replace(self._rerolled(fresh), rolled_for=fresh.rolled_for)
            return replace(rolled, rerolls=self.rerolls + 1, bought=self.bought)
        if use.key == "avert":
            return replace(self, averted=True)
        return replace(self, bought=self.bought + 1)

    def _rerolled(self, fresh: "Roll") -> "Roll":
        test = self.test
        if test.target:
            if self.dice and fresh.dice:
                new = iter(fresh.dice)
                return test.score(tuple(d if d >= test.target else next(new) for d in self.dice))
            return Roll(test, self.hits + fresh.hits, all_ones=fresh.all_ones and not self.hits)
        if self.dice:
            lowest = self.dice.index(min(self.dice))
            return test.score((*self.dice[:lowest], fresh.highest, *self.dice[lowest + 1 :]))
        highest = max(fresh.highest, self.highest if test.count > 1 else 0)
        return Roll(test, highest=highest, all_ones=highest == 1)

    def data(self) -> dict[str, object]:
        score = {"successes": self.successes} if self.test.target else {"highest": self.highest}
        remark = {"remark": self.remark} if self.remark else {}
        return {**score, "all_ones": self.all_ones, "dice": list(self.dice), **remark}

    def as_typed(self) -> str:
        """Writes the dice so that `read` gives them back. Empty if only the score is known."""
        return f"{self.faces} TN {self.rolled_for}" if self.rolled_for else self.faces

    @property
    def summary(self) -> str:
        if self.all_ones:
            return "all ones, averted with Karma" if self.averted else "all ones"
        if self.test.target is None:
            score = f"highest {self.highest}"
        else:
            score = counted(self.successes, "success", "successes")
        score += f", {self.bought} bought" if self.bought else ""
        return score + (f", after {counted(self.rerolls, 'Karma reroll')}" if self.rerolls else "")

    @property
    def faces(self) -> str:
        return " ".join(map(str, self.dice))

    @property
    def remark(self) -> str:
        if self.rolled_for in (0, self.test.target):
            return ""
        ours = f"against TN {self.test.target}" if self.test.target else "by the highest"
        return f"The line was rolled against TN {self.rolled_for}. Its dice are counted {ours}."
