"""What happens without a tap, and the notices that follow from it."""

from .actions import action
from .model import Model


@action
def count_campaigns(model: Model) -> None:
    model.count_campaigns()


@action
def note_persistence(model: Model, persistent: bool) -> None:
    model.device = model.device._replace(persistent=persistent)


@action
def report(model: Model, trouble: str) -> None:
    model.tell(trouble, "lasting")


@action
def dismiss_damaged(model: Model) -> None:
    model.campaign.forget_set_aside()


@action
def finish_editing(model: Model) -> None:
    """Notes that the player has left a field, in whichever form it was."""
    for state in model.states.values():
        for form in state.forms():
            form.finish_editing()
    if model.dialog:
        model.dialog.form.finish_editing()


@action
def note_width(model: Model, is_wide: bool) -> None:
    model.device = model.device._replace(is_wide=is_wide)
