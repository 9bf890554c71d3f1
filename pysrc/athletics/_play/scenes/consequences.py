"""Applies a log entry's consequences to its character's scene, wherever the entry was made."""

from collections.abc import Callable, Collection
from contextlib import suppress

from ..._core.errors import InputError
from ..._games import GAMES
from ..history.entry import Entry, scene_of
from ..history.log import Saved
from ..party.character import Character
from .campaign import CampaignScenes
from .codec import write_event
from .editor import SceneEditor
from .events import Logged, built_on, every_event, latest_first, rejoin, unfolded
from .live import LiveScene, live_scene
from .moment import OTHER_CHECK, Event, Told
from .saved import SavedScene


def follow_up(campaign: CampaignScenes, saved: list[Saved]) -> None:
    """Logs the consequences of a step's entries, or withdraws those that no longer hold."""
    for each in saved:
        if each.entry.replay and not each.entry.in_scene:
            _tell_of_a_check(campaign, each)
        for before in each.characters:
            is_down, now = GAMES[before.game].is_down, campaign.party.saved(before.id)
            if not now or is_down(now.values) == is_down(before.values):
                continue
            for scene in dict.fromkeys((scene_of(each.entry.id), campaign.scenes.of(before.id))):
                if is_down(now.values):
                    _knock_out(campaign, scene, before, each)
                elif each.old and scene != scene_of(each.entry.id):
                    _withdraw_the_knock_out(campaign, scene, before.id)


def after_a_merge(campaign: CampaignScenes, id: str) -> None:
    """Rebuilds a scene's cache after two tabs' events in the scene were merged."""
    with suppress(InputError):
        rejoin(campaign, id)
    if campaign.scenes.local(id) and (live := live_scene(campaign, id)):
        editor = SceneEditor(live)
        editor.left_hanging = set()
        editor.save()


def after_an_undo(campaign: CampaignScenes, id: str, entries: Collection[str]) -> None:
    """Rebuilds a scene's cache after an Undo step whose copy of the cache was stale.

    Raises `InputError` if a later event builds on one of the step's entries.
    """
    if (scene := campaign.scenes.local(id)) and built_on(campaign.log, scene, entries):
        raise InputError("Too much has changed since.")
    rejoin(campaign, id)
    if live := live_scene(campaign, id):
        campaign.scenes.save(id, live.saved._replace(ended=live.ended))


def _scene_with(campaign: CampaignScenes, id: str, who: str) -> SavedScene | None:
    scene = campaign.scenes.local(id)
    is_in_it = scene and not scene.left and who in scene.rows and not scene.rows[who].left
    return scene if is_in_it else None


def _knock_out(campaign: CampaignScenes, id: str, before: Character, cause: Saved) -> None:
    if not (scene := _scene_with(campaign, id, before.id)) or scene.closed:
        return
    if scene_of(cause.entry.id) == id:
        if cause.old or cause.entry.event.get("move"):
            return  # A move's own result says what comes of it, and so does a scene that is redone.
    elif scene.ended and not scene.route:
        return
    editor = SceneEditor(LiveScene(campaign, id, scene, {before.id: before}))
    # Undoing a healing only puts them back as they were.
    editor.knock_out(
        editor.live.everyone[before.id], cause.entry.id, is_news=not cause.entry.undone
    )
    editor.save()


def _withdraw_the_knock_out(campaign: CampaignScenes, id: str, who: str) -> None:
    """Undoes a character's last knock-out event, unless the character has moved since."""
    if not (scene := _scene_with(campaign, id, who)):
        return
    found = _latest(campaign, scene, lambda event: event.row == who and not event.move)
    if found and not built_on(campaign.log, scene, [found.entry.id]):
        _replace(campaign, id, scene, found.entry._replace(undone=True), None)


def _tell_of_a_check(campaign: CampaignScenes, cause: Saved) -> None:
    """Adds, updates or withdraws the event for a check made on its own form during combat."""
    entry, id = cause.entry, campaign.scenes.of(cause.entry.character)
    if not (scene := _scene_with(campaign, id, entry.character)):
        return
    text = f"{entry.account.title}: {entry.account.story[0]}"
    told = Event(entry.character, text, {entry.character: {"told": Told(text)}}, OTHER_CHECK, True)

    def tells_it(event: Event) -> bool:
        return (event.because, event.move) == (entry.id, OTHER_CHECK)

    if not (found := cause.old and _latest(campaign, scene, tells_it, since=entry.id)):
        is_new = not cause.old or (cause.old.undone and entry.id > id)
        if is_new and scene.now.in_combat and not (scene.closed or entry.undone):
            editor = SceneEditor(LiveScene(campaign, id, scene))
            editor.log(told._replace(because=entry.id), editor.new_entry(entry.character, text))
            editor.save()
    elif entry.undone:
        _replace(campaign, id, scene, found.entry._replace(undone=True), None)
    elif found.event.text != text:
        change = found.event.changes[entry.character] | {"told": Told(text)}
        event = found.event._replace(text=text, changes={entry.character: change})
        account = found.entry.account._replace(story=[text])
        retold = found.entry._replace(account=account, event=write_event(scene.skill, event))
        _replace(campaign, id, scene, retold, event)


def _latest(
    campaign: CampaignScenes, scene: SavedScene, matches: Callable[[Event], bool], since: str = ""
) -> Logged | None:
    """Finds the latest matching event that is a consequence of another entry."""
    for each in latest_first(campaign.log, scene):
        if each.entry.id < since:
            break
        if each.event.because and matches(each.event):
            return each
    return None


def _replace(
    campaign: CampaignScenes, id: str, scene: SavedScene, entry: Entry, event: Event | None
) -> None:
    """Saves an event's entry and unfolds the scene again. Removes the event if it is None."""
    with suppress(InputError):  # Part of it is in the archive, so it stays as it is.
        events = every_event(campaign.log, scene)
        place = [each.entry.id for each in events].index(entry.id)
        events[place : place + 1] = [Logged(entry, event)] if event else []
        campaign.log.save(entry)
        taken_back = tuple(each for each in scene.taken_back if event or each != entry.id)
        scene = scene._replace(now=unfolded(scene, events), taken_back=taken_back)
        campaign.scenes.save(id, scene._replace(ended=LiveScene(campaign, id, scene).ended))
