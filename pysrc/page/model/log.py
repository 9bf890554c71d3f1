"""The Log view's buttons."""

from collections.abc import Iterable

from athletics._core.errors import InputError
from athletics._core.links import find_skill
from athletics._core.words import counted
from athletics._games import SKILLS
from athletics._play.campaigns.nights import during, nights
from athletics._play.entry import Entry, character_of
from athletics._play.log import LIMIT

from .actions import LateError, action, repeatable
from .dialog import Confirm
from .model import LOG_PAGE, Model
from .navigation import open_check
from .requests import Download
from .results import entry_of


def download(model: Model, entries: Iterable[Entry], extension: str, night: str = "") -> None:
    from athletics._play.exports import as_csv, as_text

    text = (as_csv if extension == "csv" else as_text)(entries)
    model.requests.append(Download(f"log {night}", extension, text))


def chosen_filter(model: Model, ids: list[str]) -> str:
    """Everyone, once the character picked has no entries left."""
    return model.log_filter if model.log_filter in map(character_of, ids) else ""


def chosen_ids(model: Model, who: str, night: str) -> list[str]:
    ids, marked = model.campaign.log.ids(who), nights(model.campaign) if night else []
    return during(night, marked, ids) if night in (each.id for each in marked) else ids


@action
def filter_night(model: Model, night: str) -> None:
    model.log_night, model.log_shown = night, LOG_PAGE


@action
def filter_log(model: Model, who: str) -> None:
    model.log_filter, model.log_shown = who, LOG_PAGE


@repeatable
def show_more(model: Model) -> None:
    model.log_shown += 2 * LOG_PAGE


@action
def repeat(model: Model, id: str) -> None:
    """The same obstacle, for the character as they are now."""
    entry = entry_of(model, id)
    route, _, query = entry.link.partition("?")
    skill, who = find_skill(route, SKILLS), model.campaign.party.find(entry.character)
    if not who or who.gone or who.extra or who.game != skill.game:
        hint = " Bring them back in the Party view." if who and who.gone else ""
        raise InputError(f"{entry.account.who} is gone from the party.{hint}")
    model.choose(who)
    open_check(model, skill, query, with_stats=False)
    model.forget_result()
    model.go("check")


@action
def export(model: Model, who: str, night: str, extension: str) -> None:
    ids = chosen_ids(model, who, night)
    name = dict(nights(model.campaign)).get(night, "") if night else ""
    download(model, model.campaign.log.entries(reversed(ids)), extension, name)


@action
def ask_to_clear(model: Model, longest: bool = False) -> None:
    """To make room, the `longest` log is the one to clear, whichever campaign's it is."""
    campaign = model.campaign
    if longest:
        campaign = max(model.campaigns.all(), key=lambda c: (len(c.log.ids()), c is model.campaign))
    if not (ids := campaign.log.ids()):
        raise LateError
    count = min(LIMIT // 4, (len(ids) + 1) // 2)
    oldest = counted(count, "oldest entry", "oldest entries")
    whose = f" of {campaign.name}" * model.several_campaigns
    lines = [
        "The whole log is downloaded as a spreadsheet first.",
        "Everyone keeps their numbers, but these entries can no longer be undone.",
    ]
    then = clear(campaign.id, ids[-count])
    model.dialog = Confirm(f"Clear the {oldest}{whose}?", lines, "Export and clear", then)


@action
def clear(model: Model, of: str, newest: str) -> None:
    campaign = model.campaigns.get(of)
    download(model, campaign.log.entries(reversed(campaign.log.ids())), "csv")
    campaign.clear(ids := [id for id in campaign.log.ids() if id <= newest])
    model.log_size, model.room_used = len(model.campaign.log.ids()), 0
    model.tell(f"Cleared {counted(len(ids), 'entry', 'entries')}.")
