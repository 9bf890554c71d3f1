"""Changes to a character that are no check. Each is an entry too."""

from ..._core.account import Account
from ..._core.fields import Fields, Values, write_values
from ..._core.units import Display
from ..._games import GAMES
from ..party.character import Character, new_character
from ..party.ledger import GONE, NAME, SAMPLE, SET, SHIFT, Line, exact, fields_of
from .campaign import CampaignHistory
from .entry import Entry


def add(campaign: CampaignHistory, new: Character) -> None:
    """Adds someone. They open as not yet here, so that undoing this entry takes them out."""
    absent = new_character(new.id, new.game, {**new.values, GONE.name: True})
    with campaign.history.step(f"adding {new.name}"):
        campaign.party.save(absent)
        _log(campaign, absent, "Arrival", "Joins the party", {GONE.name: False})


def delete(campaign: CampaignHistory, who: Character) -> None:
    with campaign.history.step(f"deleting {who.name}"):
        _log(campaign, who, "Deletion", "Deleted", {GONE.name: True})


def bring_back(campaign: CampaignHistory, who: Character) -> None:
    with campaign.history.step(f"bringing back {who.name}"):
        _log(campaign, who, "Return", "Brought back", {GONE.name: False})


def edit(
    campaign: CampaignHistory,
    who: Character,
    values: Values,
    title: str = "Edit",
    label: str = "",
    story: str = "",
) -> str:
    """Returns the entry's id, or nothing if nothing differs."""
    if not (new := differences(who, values)):
        return ""
    tallies = GAMES[who.game].tallies
    # Ticking two more boxes adds two, whatever is later undone. Clearing them all clears them all.
    shift = {k: v - who.values[k] for k, v in new.items() if k in tallies and v}
    sets = {name: value for name, value in new.items() if name not in shift}
    if who.sample and new.keys() - set(tallies):
        sets[SAMPLE.name] = False
    story = story or tell(who, new, campaign.preferences.display(who.game))
    with campaign.history.step(label or f"{story if len(new) == 1 else 'the edit'} for {who.name}"):
        return _log(campaign, who, title, story, sets, Line(0, "", SHIFT, exact(shift))).id


def edit_again(campaign: CampaignHistory, id: str, values: Values, earlier: str) -> str:
    """Edits someone in place of an earlier entry, if nothing has happened since that one."""
    with campaign.store.transaction():
        campaign.history.retract(earlier)
        who = campaign.party.get(id)
        return edit(campaign, who, values) if who else ""


def update(campaign: CampaignHistory, who: Character, new: Values) -> None:
    """Gives them the values of a copy from elsewhere."""
    if values := differences(who, new):
        story = tell(who, values, campaign.preferences.display(who.game))
        with campaign.history.step(f"updating {who.name}"):
            _log(campaign, who, "Update", story, values)


def differences(who: Character, values: Values) -> Values:
    return {name: value for name, value in values.items() if value != who.values[name]}


def compared(who: Character, values: Values, display: Display) -> list[tuple[str, str, str]]:
    """Each field that would change: its label, as it is, and as it would be."""
    shown: Fields = {NAME.name: NAME, **GAMES[who.game].fields}
    return [
        (field.label, field.show(who.values[name], display), field.show(values[name], display))
        for name, field in shown.items()
        if name in differences(who, values)
    ]


def tell(who: Character, values: Values, display: Display) -> str:
    parts = [f"{label} {old} → {new}" for label, old, new in compared(who, values, display)]
    if GONE.name in differences(who, values):
        parts.insert(0, "Brought back")
    return ", ".join(parts) or "No longer a sample"


def setting(who: Character, values: Values) -> Line:
    return Line(0, "", SET, write_values(fields_of(who.game), values))


def note(campaign: CampaignHistory, who: Character | None, title: str, story: list[str]) -> Entry:
    """A new entry for something that is no check."""
    told = Account(who.name if who else "", title, "", "", story, [], [])
    return campaign.log.new_entry(who.id if who else "", told)


def _log(
    campaign: CampaignHistory, who: Character, title: str, story: str, sets: Values, *more: Line
) -> Entry:
    entry = note(campaign, who, title, [story])
    for line in (setting(who, sets), *more):
        if line.values:
            entry = campaign.log.changing(entry, who, line)
    campaign.log.save(entry)
    return entry
