"""The Log view's buttons."""

from datetime import datetime
from functools import partial

from athletics._core.errors import InputError
from athletics._core.links import find_skill
from athletics._games import GAMES, SKILLS
from athletics._play.campaigns.campaign import in_memory
from athletics._play.campaigns.nights import chosen_ids, nights
from athletics._play.campaigns.recall import all_texts
from athletics._play.history.entry import character_of, time_of
from athletics._play.history.reversal import toggle_undone
from athletics._play.pacing import Report

from ..app import jobs
from ..app.actions import Action, StaleActionError, action, repeatable
from ..app.model import Model
from ..app.requests import Download
from ..check.links import open_obstacle
from ..check.results import entry_of
from .state import PAGE, LogState


def chosen_filter(model: Model, ids: list[str]) -> str:
    """The character that the log is filtered by, unless they have no entries."""
    who = LogState.of(model).character
    return who if who and who in map(character_of, ids) else ""


@action
def filter_night(model: Model, night: str) -> None:
    state = LogState.of(model)
    state.night, state.shown = night, PAGE


@action
def filter_log(model: Model, who: str) -> None:
    state = LogState.of(model)
    state.character, state.shown = who, PAGE


@action
def go_to_day(model: Model, day: str) -> None:
    state = LogState.of(model)
    state.day, state.shown = day, PAGE


def up_to(day: str, ids: list[str]) -> list[str]:
    """Drops the entries that come after a day. One that is not a date drops none."""
    try:
        end = datetime.fromisoformat(day).replace(hour=23, minute=59, second=59).timestamp() + 1
    except (ValueError, OverflowError):
        return ids
    return [id for id in ids if time_of(id) < end * 1000]


@repeatable
def show_more(model: Model) -> None:
    LogState.of(model).shown += 2 * PAGE


@action
def repeat(model: Model, id: str) -> None:
    """Opens an entry's obstacle again, for the character and the house rules as they are now."""
    entry = entry_of(model, id)
    route, _, query = entry.link.partition("?")
    skill, who = find_skill(route, SKILLS), model.campaign.party.find(entry.character)
    if not who or who not in model.campaign.party.members(skill.game):
        hint = " Bring them back in the Party view." if who and who.can_come_back else ""
        raise InputError(f"{entry.account.who} is gone from the party.{hint}")
    LogState.of(model).left_at = id
    model.choose(who)
    open_obstacle(model, skill, query)
    model.go("check")


@action
def export(model: Model, who: str, night: str, extension: str, recent_only: bool = False) -> None:
    campaign = model.campaign
    open_archive = None if recent_only else model.campaigns.open_archive

    async def work(report: Report) -> Action:
        from athletics._play.campaigns import exports

        whole = in_memory(campaign.slot, await all_texts(campaign, open_archive, report))
        ids = whole.log.ids()
        chosen = chosen_ids(whole, ids, who, night)[::-1]
        name = (
            f"{'partial log' if recent_only else 'log'} {dict(nights(whole, ids)).get(night, '')}"
        )
        file = Download(name, extension, await exports.export(whole, chosen, extension, report))
        about = jobs.ERASED if campaign.archive_was_erased else ""
        if recent_only:
            about = "This is not the whole log: it lacks the older entries."
        return jobs.hand_over(model, file, about)

    jobs.start_file(model, "Exporting the log", work, partial(export, who, night, extension))


@action
def set_undone(model: Model, id: str, undone: bool) -> None:
    campaign, entry = model.campaign, entry_of(model, id)
    if entry.undone == undone:
        raise StaleActionError
    verb = "Undo" if undone else "Redo"
    before = campaign.party.saved(entry.character)
    toggle_undone(campaign, entry)
    after = campaign.party.saved(entry.character)
    told = ""
    shift = before.now.moved_to(after.now) if before and after else {}
    if before and after and before.gone != after.gone:
        where = "out of the party, and waits in Party under Deleted" if after.gone else "back"
        told = f" {after.name} is {where}."
    elif after and (moved := GAMES[after.game].tell_shift(shift)):
        told = f" {after.name}: {moved}."
    elif after and entry.effect:
        told = f" With their later entries, {after.name}'s numbers come out the same."
    model.tell(f"{verb}ne.{told}")
