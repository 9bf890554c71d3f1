"""Code is slow the first time it runs, so checks that no one sees take that cost."""

from athletics._core.check import Skill
from athletics._core.odds import odds
from athletics._core.units import AS_WRITTEN
from athletics._play.attempt import begin
from athletics._play.campaign import Campaign
from athletics._play.store import Store

from .views.odds import odds_panel
from .views.result import next_steps, result_view


def rehearse(skill: Skill) -> None:
    scratch, check = Campaign(Store(None)), skill()
    character = scratch.party.anyone(skill.game)
    turn = scratch.record(character, begin(check))
    odds_panel(check, odds(check), AS_WRITTEN, answered=False)
    result_view(turn, AS_WRITTEN)
    if entry := scratch.log.get(turn.entry):
        next_steps(turn, entry, character, "")
