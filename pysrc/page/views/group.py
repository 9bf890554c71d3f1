"""One obstacle, the whole party."""

from collections.abc import Iterator
from typing import NamedTuple

from athletics._core.account import story
from athletics._core.check import Check
from athletics._core.odds import Odds
from athletics._core.units import Display
from athletics._play.party import Character
from athletics._play.turn import Turn

from .html import Child, Html, h, join
from .odds import gist
from .widgets import button, row, rulings, table, undo_button, verdict


class Seat(NamedTuple):
    character: Character
    check: Check | None  # None for someone who is not present.
    odds: Odds | None
    turn: Turn | None
    applied: bool


def group_view(seats: list[Seat], verb: str, undo: str, say: Display) -> Html:
    present = any(seat.check for seat in seats)
    hurt = any(seat.turn and any(seat.turn.harm) and not seat.applied for seat in seats)
    results = [seat.turn.result for seat in seats if seat.turn]
    notes = dict.fromkeys(note for result in results for note in result.check.notes(result))
    return join(
        table(
            ("Present", "Target", "Odds"), (line for seat in seats for line in _lines(seat, say))
        ),
        h(
            "div.row.pinned",
            button(
                f"{verb} for all",
                "roll-group",
                look="" if hurt else "primary",
                disabled=not present,
            ),
            hurt and button("Apply the damage to all", "hurt-group", look="primary", glyph="wound"),
        ),
        undo and row(undo_button(undo)),
        rulings(notes),
    )


def _lines(seat: Seat, say: Display) -> Iterator[tuple[Child, ...]]:
    character, check, odds, turn, applied = seat
    box = h(
        "input", type="checkbox", checked=bool(check), data_change="present", data_arg=character.id
    )
    who = h("label.tickbox", box, character.name)
    if not (check and odds):
        yield who, "", ""
        return
    refusal = check.refusal(say)
    target: Child = refusal.reason if refusal else "No test"
    if odds.tests:
        pool, _, number = str(odds.tests[0]).partition(" against ")
        target = h("b", number or "Open"), " ", h("small", pool)
    figure, caption = gist(check, odds, say)
    yield who, target, (h("b", figure), " ", h("small", caption))
    if turn and turn.result.allowed:
        result = turn.result
        outcome = verdict(result.outcome, check.outcome_name(result.outcome))
        answer = h("b", story(result, say)[0], applied and (" ", h("span.tag", "Applied")))
        dice = [h("small", str(draw)) for draw in result.draws]
        spend = result.missed and character.karma_left() > 0
        label = f"Spend {character.name}'s Karma"
        karma = spend and button(label, "group-karma", character.id, "quiet", "karma")
        yield (h("div.told", outcome, answer, dice, karma),)
