"""What a log entry does to the scene that its character is in, wherever the entry was made."""

from contextlib import suppress

from ..._core.errors import InputError
from ..._games import GAMES
from ..history.entry import scene_of
from ..history.log import Saved
from ..party.character import Character
from . import gm_actions
from .campaign import CampaignScenes
from .editor import SceneEditor
from .events import every_event, latest_first, unfolded
from .live import LiveScene
from .saved import SavedScene


def follow_up(campaign: CampaignScenes, saved: list[Saved]) -> None:
    """Logs the consequences of a step's entries, or withdraws those that no longer hold."""
    for each in saved:
        for before in each.characters:
            is_down, now = GAMES[before.game].is_down, campaign.party.saved(before.id)
            if not now or is_down(now.values) == is_down(before.values):
                continue
            if is_down(now.values):
                _knock_out(campaign, before, each)
            elif each.old:
                _withdraw(campaign, before.id, each.entry.id)


def _active_scene(campaign: CampaignScenes, who: str) -> tuple[str, SavedScene | None]:
    scene = campaign.scenes.local(id := campaign.scenes.of(who))
    is_in_it = scene and not scene.closed and who in scene.rows and not scene.rows[who].left
    return id, scene if is_in_it else None


def _knock_out(campaign: CampaignScenes, before: Character, cause: Saved) -> None:
    id, scene = _active_scene(campaign, before.id)
    if not scene:
        return
    if scene_of(cause.entry.id) == id:
        if cause.old or cause.entry.event.get("move"):
            return  # A move's own result says what comes of it, and so does a scene that is redone.
    elif scene.ended and not scene.route:
        return
    editor = SceneEditor(LiveScene(campaign, id, scene, {before.id: before}))
    gm_actions.knock_out(editor, editor.live.everyone[before.id], cause.entry.id)
    editor.save()


def _withdraw(campaign: CampaignScenes, who: str, cause: str) -> None:
    """Takes back the event that followed from an entry, unless its rows have moved since."""
    id, scene = _active_scene(campaign, who)
    if not scene or scene_of(cause) == id:
        return
    moved: set[str] = set()
    for entry, event in latest_first(campaign.log, scene):
        if event.because == cause and moved.isdisjoint(event.changes):
            with suppress(InputError):
                rest = [each for each in every_event(campaign.log, scene) if each.entry != entry]
                campaign.log.save(entry._replace(undone=True))
                now = scene._replace(now=unfolded(scene, rest))
                SceneEditor(LiveScene(campaign, id, now)).save()
            return
        moved |= {row for row, change in event.changes.items() if "progress" in change}
