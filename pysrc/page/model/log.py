"""The Log view's buttons."""

from collections.abc import Iterable

from athletics._core.errors import InputError
from athletics._core.links import find_skill
from athletics._core.words import counted
from athletics._games import SKILLS
from athletics._play.entry import Entry, character_of
from athletics._play.log import LIMIT

from .actions import LateError, action, repeatable
from .dialog import Confirm
from .model import LOG_PAGE, Model
from .navigation import open_check
from .requests import Download
from .results import entry_of


def download(model: Model, entries: Iterable[Entry], extension: str) -> None:
    from athletics._play.exports import as_csv, as_text

    text = (as_csv if extension == "csv" else as_text)(entries)
    model.requests.append(Download("log", extension, text))


def chosen_filter(model: Model, ids: list[str]) -> str:
    """Everyone, once the character picked has no entries left."""
    return model.log_filter if model.log_filter in map(character_of, ids) else ""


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
def export(model: Model, who: str, extension: str) -> None:
    log = model.campaign.log
    download(model, log.entries(reversed(log.ids(who))), extension)


@action
def ask_to_clear(model: Model) -> None:
    if not (ids := model.campaign.log.ids()):
        raise LateError
    count = min(LIMIT // 4, (len(ids) + 1) // 2)
    oldest = counted(count, "oldest entry", "oldest entries")
    lines = [
        "The whole log is downloaded as a spreadsheet first.",
        "Everyone keeps their numbers, but these entries can no longer be undone.",
    ]
    model.dialog = Confirm(f"Clear the {oldest}?", lines, "Export and clear", clear(ids[-count]))


@action
def clear(model: Model, newest: str) -> None:
    export.perform(model, "", "csv")
    ids = [id for id in model.campaign.log.ids() if id <= newest]
    model.campaign.clear(ids)
    model.log_size = len(model.campaign.log.ids())
    model.tell(f"Cleared {counted(len(ids), 'entry', 'entries')}.")
