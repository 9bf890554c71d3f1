"""One obstacle, the whole party."""

from collections.abc import Iterator

from athletics._core.account import situation, story
from athletics._play.advice import gist

from ..model import group
from ..model.group import Seat
from ..model.model import Model
from ..model.odds import proposal, weighed
from .art import art_of
from .html import Child, h
from .widgets import button, row, rulings, table, tickbox, undo_buttons, verdict


def group_view(model: Model, serial: int) -> Child:
    seats, say, check = group.seats(model), model.say, model.check()
    hurt = any(seat.harm_due for seat in seats)
    applied = any(seat.logged and seat.logged.entry.damage for seat in seats)
    tested = any(seat.check and weighed(proposal(seat.check, {}))[1].tests for seat in seats)
    results = [seat.logged.result for seat in seats if seat.logged]
    notes = dict.fromkeys(note for result in results for note in result.check.notes(result, say))
    own = check.borrows and not model.draft.obstacle.keys() >= set(check.borrows)
    lines = (line for seat in seats for line in _lines(model, serial, seat))
    return (
        h("p.hint", "" if own else situation(check, say)),
        table(("Present", "Target", "Odds"), lines),
        h(
            "div.row.pinned",
            button(
                f"{check.verb if tested else 'Resolve'} for all",
                group.roll_for_all(serial),
                "" if hurt or applied else "primary",
                disabled=not any(seat.check for seat in seats),
            ),
            # It stays once it is spent, or a second tap would land on the other and roll again.
            (hurt or applied)
            and button(
                "Apply the damage to all",
                group.hurt_all(serial),
                "primary",
                "wound",
                disabled=not hurt,
            ),
        ),
        row(undo_buttons(model.campaign.history, list(model.group[1].values()))),
        rulings(notes),
    )


def _lines(model: Model, serial: int, seat: Seat) -> Iterator[tuple[Child, ...]]:
    (character, check, logged), say = seat, model.say
    name = h(
        "span", character.name, " ", h("small", art_of(character.game).status(character.values))
    )
    who = tickbox(name, group.tick.awaiting(serial, character.id), bool(check))
    if not check:
        yield who, "", ""
        return
    check = logged.attempt.check if logged else check  # Its own damage has since moved the target.
    refusal, odds = check.refusal(say), weighed(proposal(check, {}))[1]
    target: Child = refusal.reason if refusal else "No test"
    if odds.tests:
        pool, _, number = str(odds.tests[0]).partition(" against ")
        target = h("b", number or "Open"), " ", h("small", pool)
    figure, caption = gist(check, odds, say)
    yield who, target, (h("b", figure), " ", h("small", caption))
    if logged and (result := logged.result).allowed:
        outcome = verdict(result.outcome, check.outcome_name(result.outcome))
        applied = bool(logged.entry.damage) and (" ", h("span.tag", "Applied"))
        dice = [h("small", str(draw)) for draw in result.draws]
        can_spend = result.missed and model.game.points_left(character.values) > 0
        label = f"Spend {character.name}'s {art_of(character.game).points}"
        spend = can_spend and button(label, group.take_up(logged.entry.id), "quiet", "star")
        yield (h("div.told", outcome, h("b", story(result, say)[0], applied), dice, spend),)
