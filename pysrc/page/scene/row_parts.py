"""What a row and its sheet both show: the odds, and what can be done for someone who is stuck."""

from typing import Any

from athletics._core.attempt import Boosts
from athletics._core.check import Check, waiver_for
from athletics._core.draws import Test
from athletics._core.scene import BAD_END
from athletics._core.units import Display
from athletics._core.words import as_noun
from athletics._play.advice import gist
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.actions import Action
from ..app.drawing.html import Child, Html, h
from ..check.proposal import proposal, weighed
from ..party import openers as party_openers
from . import actions, gm_controls, row_actions

Choice = tuple[str, Action]


def choices(live: LiveScene, row: LiveRow) -> list[Choice]:
    """What can be done for someone who has no next move, the likeliest first."""
    if row.out or live.saved.closed:
        return []
    at, rules, check = (live.id, row.id, row.version), row.rules, row.rules.check
    if row.paused:
        return [("Resume", actions.resume(live.id, row.id))]
    if row.carrier and not row.saved.caught_by:
        return [("Put down", row_actions.put_down(*at))]
    if row.saved.caught_by:
        return [("Let the chase go on", gm_controls.let_go_on(*at))]
    if row.saved.sits_out:
        return []
    if not row.ended:
        lacks = [
            (f"Set {check.fields[k].label}", party_openers.ask_for_stat(row.id, k))
            for k in rules.lacks()
        ]
        if row.blocked and (waiver := waiver_for(check, rules.display)):
            return [(waiver.label, row_actions.allow(*at, waiver.name))]
        return lacks
    if row.progress.stage == BAD_END and not row.is_down and rules.again():
        return [("Try again", row_actions.try_again(*at))]
    return []


def way_back(live: LiveScene, row: LiveRow) -> list[Choice]:
    """Offers the scene's obstacle again to someone who gave it up for another activity."""
    gave_it_up = live.has_obstacle and row.saved.activity and not row.is_past
    if not gave_it_up or row.out or row.is_down or row.is_falling or live.saved.closed:
        return []
    label = f"Back to the {as_noun(live.skill.title)}"
    return [(label, row_actions.return_to_the_obstacle(live.id, row.id, row.version))]


def odds_line(row: LiveRow, check: Check | None) -> Child:
    if row.half_entered and row.test:
        return f"{row.test.name}: ", asked(row.test)
    return odds_of(check, row.rules.display, row.inputs.next_roll.boosts) if check else "No test"


def odds_of(check: Check, display: Display, boosts: Boosts | None = None) -> Child:
    """The first test, and the rule's answer or else the odds."""
    attempt, odds = weighed(proposal(check, boosts or {}))
    figure, caption = gist(attempt.check, odds, display)
    if not odds.tests:
        return f"No test · {figure}" if odds.allowed else figure
    first, *later = odds.tests
    demand, gives = first.demand(), check.gives(display) if check.headline.leads else ""
    if demand.beyond_the_target:
        figure = f"{demand.what.lower()} · {figure}"
    elif caption == "on average":
        figure = gives or f"about {figure}"
    return bool(later) and f"{first.name}: ", asked(first), f" · {figure}"


def asked(test: Test[Any]) -> Html:
    return h("b", str(test).replace(" against ", " vs "))


def what_they_face(row: LiveRow) -> Child:
    if not row.moves:
        return None
    move = row.moves[0]
    return row.blocked or (odds_line(row, move.check) if move.check else move.label)
