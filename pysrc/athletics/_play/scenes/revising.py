"""Gives a row's latest roll other dice, after points are spent on it or it is corrected."""

from ..._core.attempt import Attempt
from ..._core.errors import InputError
from ..history import checks
from ..history.checks import LoggedCheck
from . import helping, steps
from .campaign import CampaignScenes
from .editor import SceneEditor
from .live import live_scene


def revise(
    campaign: CampaignScenes, logged: LoggedCheck, attempt: Attempt, what: str, *, corrected: bool
) -> None:
    if not (live := live_scene(campaign, campaign.scenes.with_entry(logged.entry.id))):
        raise InputError("That scene is no longer here.")
    editor = SceneEditor(live)
    with editor.changing(f"{logged.entry.account.who}'s {what}"):
        past = steps.rewind(editor, logged.entry)
        logged = checks.revise(campaign, logged, attempt, what, corrected=corrected)
        editor.look()
        if past.helpers:
            helping.outcome(editor, past, logged)
        else:
            steps.roll_again(editor, past, logged)
