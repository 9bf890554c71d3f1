"""Standing messages about the player's data, and the passing one."""

from athletics._play.campaigns.campaigns import ROOM
from athletics._play.log import WARN_WITHIN

from ..model import undo, upkeep
from ..model.model import Message, Model
from .frame import Frame
from .html import Child, h
from .widgets import button, notice, row

_NEARLY_FULL = 0.9
_TROUBLE = {
    "blocked": "This browser blocks storage for the site. You can still roll, but changes last "
    "only until the page closes.",
    "full": "The browser's storage is full. You can still roll, but new changes last only until "
    "the page closes or there is room again.",
    "newer": "Your data was saved by a newer version of Foothold, and is left untouched. Reload "
    "to get that version. You can still roll meanwhile.",
}


def draw(model: Model, frame: Frame) -> None:
    store, message = model.campaign.store, model.message
    any_notice = model.campaigns.trouble or store.set_aside or _running_out(model)
    frame.put("notices", bool(any_notice) and _notices(model))
    if model.dialog:  # It would cover a toast.
        unseen = message and message.look == "unseen"
        frame.put("dialog-note", message and h("span" + ".unseen" * bool(unseen), message.text))
    frame.put("toast", message and not model.dialog and _toast(model, message))


def _running_out(model: Model) -> str:
    if model.log_warning_seen:
        return ""
    if model.log_size >= model.log_limit - WARN_WITHIN:
        return "log"
    return "room" * (model.room_used > _NEARLY_FULL * ROOM and not model.campaigns.trouble)


def _notices(model: Model) -> Child:
    from ..model import data, log

    store, trouble, short = model.campaign.store, model.campaigns.trouble, _running_out(model)
    clearing = log.ask_to_clear(trouble == "full" or short == "room")
    clear = button("Export and clear old entries", clearing, glyph="trash")
    size, limit = model.log_size, max(model.log_size, model.log_limit)
    warning = {
        "log": (
            f"The log has {size} of its {limit} entries. ",
            "Past that, each new one pushes out the oldest.",
        ),
        "room": (
            "The browser's storage is nearly full. ",
            "Once it is, new changes cannot be saved.",
        ),
    }.get(short)
    return (
        trouble
        and notice(
            h("p", h("b", "Not saving. "), _TROUBLE[trouble], role="alert"),
            trouble != "newer"
            and row(
                button("Download a backup", data.make_backup(), glyph="download"),
                trouble == "full" and clear,
            ),
            tone="bad",
        ),
        store.set_aside
        and notice(
            h(
                "p",
                h("b", "A record was set aside. "),
                "It was damaged, or an older tab saved it after the update. The rest of your data "
                "is fine.",
                role="alert",
            ),
            row(
                button("Download it", data.download_damaged(), glyph="download"),
                button("Dismiss", upkeep.dismiss_damaged()),
            ),
            tone="bad",
        ),
        warning
        and notice(
            h("p", h("b", warning[0]), warning[1]),
            row(clear, button("Dismiss", upkeep.dismiss_log_warning())),
        ),
    )


def _toast(model: Model, message: Message) -> Child:
    if message.look == "unseen":
        return h("span.unseen", message.text, data_number=message.number)
    step = model.campaign.history.to_undo if message.undo else None
    return h(
        "div.toast.lasting" if message.look else "div.toast",
        h("span", message.text),
        step
        and step.id == message.undo
        and button("Undo", undo.undo(step.id), "quiet", title=f"Undo {step.label}"),
        data_number=message.number,
    )
