"""Standing messages about the player's data, and the passing one."""

from ..app import undo, upkeep
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice
from ..app.model import Message, Model
from ..check import unapplied_view
from .views import view_named

_TROUBLE = {
    "blocked": "This browser blocks storage for the site, so changes last only until the page "
    "closes.",
    "full": "The browser's storage is full. Changes are lost if the page closes before there is "
    "room. Back up, then delete a campaign for good, or free some space on this device.",
    "newer": "Your data was saved by a newer version of Foothold, and is left untouched. Reload "
    "to get that version.",
}
_NOT_SAVED = "Done for now, but not saved."


def draw(model: Model, frame: Frame) -> None:
    trouble, message = model.campaigns.trouble, model.message
    if message and message.unsaved and trouble:  # Its own words would claim too much.
        message = message._replace(text=_NOT_SAVED)
    frame.mark("page", "data-unsaved", bool(trouble or model.dialog))
    frame.put(
        "notices",
        trouble and _not_saving(trouble),
        model.campaign.has_set_aside and _set_aside(),
        view_named(model.view).counts_wounds and _damage_due(model),
    )
    if model.dialog:  # It would cover a toast, and the notices.
        unseen = message and message.look == "unseen"
        frame.put(
            "dialog-note",
            trouble and h("span", "Not saving. "),
            message and h("span.unseen" if unseen else "span", message.text),
        )
    frame.put("toast", message and not model.dialog and _toast(model, message))


def _damage_due(model: Model) -> Child:
    return unapplied_view.notices(model, model.campaign.party.members(model.game.key))


def _not_saving(trouble: str) -> Child:
    from ..settings import backups

    back_up = button("Back up", backups.make_backup(), glyph="download")
    words = h("p", h("b", "Not saving. "), _TROUBLE[trouble], role="alert")
    return notice(words, trouble != "newer" and back_up, tone="bad.not-saving")


def _set_aside() -> Child:
    from ..settings import backups

    return notice(
        h(
            "p",
            h("b", "A record was set aside. "),
            "It was damaged, or an older tab saved it after the update. The rest of your data is "
            "fine.",
            role="alert",
        ),
        button_row(
            button("Download it", backups.download_damaged(), glyph="download"),
            button("Dismiss", upkeep.dismiss_damaged()),
        ),
        tone="bad",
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
        and button("Undo", undo.undo(step.version), "quiet", title=f"Undo {step.label}"),
        data_number=message.number,
    )
