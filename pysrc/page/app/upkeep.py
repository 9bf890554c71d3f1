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
    model.campaign.store.set_aside = False
