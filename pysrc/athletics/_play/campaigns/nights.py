"""Game nights: a mark in the log, and a rest for those who want it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._games import GAMES
from .. import edits
from ..character import Character
from ..entry import NIGHT, is_night
from .campaign import Campaign

EARLIER = "0"  # Sorts before any entry's id.


class Night(NamedTuple):
    id: str  # That of the entry which starts it.
    label: str


def begin(
    campaign: Campaign, name: str, resting: Iterable[Character], rests: Sequence[str]
) -> None:
    log, story = (
        campaign.log,
        [name or f"Night {sum(n.id != EARLIER for n in nights(campaign)) + 1}"],
    )
    entry = log.new_entry(
        "", edits.note(campaign, None, "New game night", story).account, mark=NIGHT
    )
    for who in resting:
        rested = {name: GAMES[who.game].fields[name].default for name in rests}
        if values := edits.differences(who, rested):
            entry = log.changing(entry, who, edits.setting(who, values))
            story.append(
                f"{who.name}: {edits.tell(who, values, campaign.preferences.display(who.game))}."
            )
    with campaign.history.step("the new game night"):
        log.save(entry._replace(account=entry.account._replace(story=story)))


def nights(campaign: Campaign) -> list[Night]:
    """Newest first. None until one has been marked."""
    ids = campaign.log.ids()
    marks = [e for e in campaign.log.entries(filter(is_night, ids)) if not e.undone]
    found = [Night(e.id, f"{e.account.story[0]} ({f'{e.time:%d %b}'.lstrip('0')})") for e in marks]
    return found + [Night(EARLIER, "Earlier")] * bool(found and found[-1].id != ids[-1])


def during(night: str, all_nights: Sequence[Night], ids: list[str]) -> list[str]:
    later = [other.id for other in all_nights if other.id > night]
    return [id for id in ids if id >= night and not (later and id >= later[-1])]
