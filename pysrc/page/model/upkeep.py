"""What happens without a tap, and the notices that follow from it."""

from .actions import action
from .model import Model

_MEASURE_EVERY = 20  # Entries.


@action
def take_in_older_records(model: Model) -> None:
    model.campaigns.take_in_older_records()


@action
def trim_log(model: Model) -> None:
    campaigns, campaign = model.campaigns, model.campaign
    model.log_limit, before = campaigns.log_limit(campaign), model.log_size
    model.log_size = campaign.trim(model.log_limit)
    model.several_campaigns = bool(campaign.about) and len(campaigns.all()) > 1
    if not model.room_used or model.log_size // _MEASURE_EVERY != before // _MEASURE_EVERY:
        model.room_used = campaigns.disk.used()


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
