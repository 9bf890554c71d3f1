"""Game nights: a mark in the log, and a rest for those who want it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._games import GAMES
from ..history import edits
from ..history.entry import NIGHT, is_night
from ..party.character import Character
from .campaign import Campaign
from .recall import borrowing_is_due

EARLIER = "0"  # Sorts before any entry's id.


class Night(NamedTuple):
    id: str  # That of the entry which starts it.
    label: str


def begin(
    campaign: Campaign, name: str, resting: Iterable[Character], rests: Sequence[str]
) -> None:
    log, story = campaign.log, [name or usual_name(campaign)]
    entry = log.new_entry(
        "", edits.note(campaign, None, "New game night", story).account, mark=NIGHT
    )
    for who in resting:
        rested = {name: GAMES[who.game].fields[name].default for name in rests}
        if values := edits.differences(who, rested):
            entry = edits.with_changes(log, entry, who, values)
            story.append(
                f"{who.name}: {edits.tell(who, values, campaign.preferences.display(who.game))}."
            )
    with campaign.history.step("the new game night"):
        log.save(entry._replace(account=entry.account._replace(story=story)))


def usual_name(campaign: Campaign) -> str:
    """Returns "Night N", or "Game night" if earlier nights may be in the unread archive."""
    number = sum(night.id != EARLIER for night in nights(campaign, campaign.log.all_ids())) + 1
    return "Game night" if borrowing_is_due(campaign) else f"Night {number}"


def nights(campaign: Campaign, ids: list[str]) -> list[Night]:
    """Returns the nights that these entries start, newest first. Empty if they start none."""
    marks = [e for e in campaign.log.entries(filter(is_night, ids)) if not e.undone]
    found = [
        Night(e.id, f"{e.account.story[0]} ({f'{e.local_time:%d %b}'.lstrip('0')})") for e in marks
    ]
    if found and found[-1].id != ids[-1]:
        found.append(Night(EARLIER, "Earlier"))
    return found


def chosen_ids(campaign: Campaign, ids: list[str], who: str, night: str) -> list[str]:
    """Filters the log's entries by a character and by a night, where one is given."""
    starts = [each.id for each in nights(campaign, ids)] if night else []
    if night in starts:
        end = min((start for start in starts if start > night), default=None)
        ids = [id for id in ids if id >= night and (end is None or id < end)]
    return campaign.log.touching(who, ids) if who else ids
