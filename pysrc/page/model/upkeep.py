"""What happens without a tap, and the notices that follow from it."""

from .actions import action
from .model import Model


@action
def take_in_older_records(model: Model) -> None:
    model.campaign.take_in_older_records()


@action
def trim_log(model: Model) -> None:
    model.log_size = model.campaign.trim()


@action
def note_persistence(model: Model, persistent: bool) -> None:
    model.device = model.device._replace(persistent=persistent)


@action
def report(model: Model, trouble: str) -> None:
    model.tell(trouble, "lasting")


@action
def dismiss_log_warning(model: Model) -> None:
    model.log_warning_seen = True


@action
def dismiss_damaged(model: Model) -> None:
    model.campaign.store.set_aside = False
