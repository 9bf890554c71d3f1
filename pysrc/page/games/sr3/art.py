"""Dice and Karma on the page."""

from functools import cache
from typing import Any

from athletics._core.attempt import Boosts
from athletics._core.draws import Draw, Test
from athletics._core.words import counted, percent
from athletics._games.sr3 import karma
from athletics._games.sr3.dice import HIGHEST_LIKELY, LOWEST_TARGET, Roll, Use
from athletics._play.history.checks import LoggedCheck
from page.app.actions import Action
from page.app.drawing.art import Answer, Art, Keypad
from page.app.drawing.html import Child, Html, h, join
from page.app.drawing.icons import drawing, icon
from page.app.drawing.widgets import button, fold, offer
from page.check import results

from . import monitor, pictures

# Pips on a three by three grid, numbered from the top left.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_MOST_SUCCESSES, _MOST_ON_A_ROW = 12, 7
_KEYS = {"Next die": " ", "+": "+"}


class ShadowrunArt(Art):
    on_monitor = ("stun", "physical", "karma_pool")

    picture = staticmethod(pictures.picture)
    status = staticmethod(monitor.wound_chip)
    condition = staticmethod(monitor.condition)
    glance = staticmethod(monitor.glance)
    wounds = staticmethod(monitor.wound_buttons)
    wound_levels = staticmethod(monitor.wound_levels)
    monitor = staticmethod(monitor.monitor)

    def pieces(self, draw: Draw, logged: LoggedCheck) -> Child:
        assert isinstance(draw, Roll)
        target = draw.test.target or draw.highest
        dice = [_die(total, total >= target and not draw.all_ones) for total in draw.dice]
        bought = [h("span.die.hit", icon("star"), role="img", aria_label="Bought")] * draw.bought
        return (dice or bought) and h("div.dice", dice, bought)

    def keypad(self, test: Test[Any]) -> Keypad:
        ones, quick = Answer("All ones", "ones", "All ones"), []
        if test.target is None:
            totals = (n for n in range(2, HIGHEST_LIKELY + 1) if n % 6)
            answers = [Answer(str(n), f"high={n}", f"Highest die {n}") for n in totals]
        else:
            counts = range(min(test.count, _MOST_SUCCESSES) + 1)
            answers = [
                Answer(str(n), f"hits={n}", counted(n, "success", "successes")) for n in counts
            ]
            quick = answers[: _MOST_ON_A_ROW + 1]
            if test.target == LOWEST_TARGET:  # Only a 1 misses, so no successes is all ones.
                quick[0] = answers.pop(0)._replace(note="all 1s")
        return Keypad(
            "Or your dice",
            "Such as 11 3 2, or a line from a dice bot. A 6 and then a 5 is 6+5, or 11.",
            "How many successes?" if test.target else "Your highest die?",
            [*answers, ones],
            _KEYS,
            quick,
            "Highest die",
        )

    def offers(self, logged: LoggedCheck, points: int) -> Child:
        rolls = [draw for draw in logged.result.draws if isinstance(draw, Roll)]
        uses = [(roll, use) for roll in rolls for use in roll.uses() if use.cost <= points]
        chances = [karma.chance_of_helping(logged.attempt, logged.result, *use) for use in uses]
        buttons = [
            _karma_offer(logged, roll.test.name, use, chance, len(rolls) > 1)
            for (roll, use), chance in zip(uses, chances, strict=True)
        ]
        urgent = logged.result.missed and len(uses) == 1 and chances[0]
        if urgent or not uses:
            return join(buttons)
        return fold("karma", f"Spend Karma ({points} left)", buttons)

    def second_chance(self, logged: LoggedCheck, points: int) -> Html | None:
        rolls = [draw for draw in logged.result.draws if isinstance(draw, Roll)]
        uses = ((roll, use) for roll in reversed(rolls) for use in roll.uses())
        for roll, use in uses:
            if use.key != "buy" and use.cost <= points:
                label = use.key.title(), " ", h("small", f"{use.cost} Karma")
                return button(label, _spend(logged, roll.test.name, use), "second-chance")
        return None

    def boosts_told(self, boosts: Boosts) -> str:
        cost = sum(map(karma.rising_cost, boosts.values()))
        return f"{counted(sum(boosts.values()), 'die', 'dice')} for {cost} Karma"


def _karma_offer(logged: LoggedCheck, test: str, use: Use, chance: float, several: bool) -> Html:
    cost = f"{use.cost} Karma" + (", for good" if use.key == "buy" else "")
    helps = f"{percent(chance)} to help" if chance else "no help by itself"
    parts = (test, cost, helps) if several else (cost, helps)
    return offer(use.label, " · ".join(parts), _spend(logged, test, use), "star")


def _spend(logged: LoggedCheck, test: str, use: Use) -> Action:
    return results.act(logged.entry.id, logged.version, use.key, test, "", "Karma")


@cache
def _face(pips: int) -> Html:
    places = (divmod(int(place), 3) for place in _PIPS[pips])
    return drawing("face", "".join(f"M{6.5 + 5.5 * x} {6.5 + 5.5 * y}v.01" for y, x in places))


def _die(total: int, hit: bool) -> Html:
    """A die that exploded is still one die, with one total."""
    sixes, last = divmod(total - 1, 6)
    return h(
        "span.die.hit" if hit else "span.die",
        map(_face, [6] * min(sixes, 2) + [last + 1]),
        sixes > 0 and h("b", total),
        role="img",
        aria_label=f"{total}, counts" if hit else total,
    )


ART = ShadowrunArt()
