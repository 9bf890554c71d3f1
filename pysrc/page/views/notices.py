"""Standing messages about the player's data, and the passing one."""

from athletics._play.log import LIMIT, WARN_FROM

from ..model import undo, upkeep
from ..model.model import Message, Model
from .frame import Frame
from .html import Child, h
from .widgets import button, notice, row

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
    nearly_full = model.log_size >= WARN_FROM and not model.log_warning_seen
    frame.put("notices", bool(store.trouble or store.set_aside or nearly_full) and _notices(model))
    if model.dialog:  # It would cover a toast.
        unseen = message and message.look == "unseen"
        frame.put("dialog-note", message and h("span" + ".unseen" * bool(unseen), message.text))
    frame.put("toast", message and not model.dialog and _toast(model, message))


def _notices(model: Model) -> Child:
    from ..model import data, log

    store, size = model.campaign.store, model.log_size
    clear = button("Export and clear old entries", log.ask_to_clear(), glyph="trash")
    return (
        store.trouble
        and notice(
            h("p", h("b", "Not saving. "), _TROUBLE[store.trouble], role="alert"),
            store.trouble != "newer"
            and row(
                button("Download a backup", data.make_backup(), glyph="download"),
                store.trouble == "full" and clear,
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
        size >= WARN_FROM
        and not model.log_warning_seen
        and notice(
            h(
                "p",
                h("b", f"The log has {size} of its {LIMIT} entries. "),
                "Past that, each new one pushes out the oldest.",
            ),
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
