"""Changes to a character other than checks. Each is logged as an entry too."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce

from ..._core.account import Account
from ..._core.fields import Fields, ListField, Values
from ..._core.units import Display
from ..._games import GAMES
from ..party.character import Character, new_character
from ..party.ledger import GONE, NAME, SAMPLE, SET, SHIFT, Balance, Line, exact, fields_of
from ..party.lists import LIST_OPS, list_changes
from .campaign import CampaignHistory
from .entry import Entry
from .log import Log


def add(campaign: CampaignHistory, new: Character) -> None:
    """Adds a character. The opening balance is marked gone, so undoing the entry removes them."""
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
    """Logs an edit of a character. Returns the entry's id, or "" if no value differs."""
    if not (new := differences(who, values)):
        return ""
    story = story or tell(who, new, campaign.preferences.display(who.game))
    label = label or f"{story if len(new) == 1 else 'the edit'} for {who.name}"
    if who.sample and new.keys() - set(GAMES[who.game].tallies):
        new = {**new, SAMPLE.name: False}
    with campaign.history.step(label):
        return _log(campaign, who, title, story, new).id


def edit_again(campaign: CampaignHistory, id: str, values: Values, earlier: str) -> str:
    """Logs an edit that replaces the entry `earlier`, if that is still the last Undo step."""
    with campaign.store.transaction():
        campaign.history.retract(earlier)
        who = campaign.party.get(id)
        return edit(campaign, who, values) if who else ""


def update(campaign: CampaignHistory, who: Character, new: Values) -> None:
    """Logs an update of a character to the values of an imported copy."""
    if values := differences(who, new):
        story = tell(who, values, campaign.preferences.display(who.game))
        with campaign.history.step(f"updating {who.name}"):
            _log(campaign, who, "Update", story, values)


def differences(who: Character, values: Values) -> Values:
    """Picks the values that differ from a character's. The order of a list does not count."""

    def is_same(old: object, new: object) -> bool:
        if isinstance(old, tuple) and isinstance(new, tuple):
            return Counter(old) == Counter(new)
        return old == new

    return {name: value for name, value in values.items() if not is_same(who.values[name], value)}


def compared(who: Character, values: Values, display: Display) -> list[tuple[str, str, str]]:
    """Returns the label, old value and new value of each field that would change."""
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


def with_changes(log: Log, entry: Entry, who: Character, values: Values, why: str = "") -> Entry:
    """Returns the entry with the changes that give a character these values."""
    for line in _lines(who, values):
        entry = log.changing(entry, who, line, why)
    return entry


def rebased(values: Values, old: Character, now: Character) -> Values:
    """Returns the values that an edit made to `old` gives when it is applied to `now`."""
    edited = differences(old, values)
    lines = (line for line in _lines(old, edited) if line.op in LIST_OPS)
    after = reduce(Balance.after, lines, now.now).values
    fields = fields_of(old.game)
    return {k: after[k] if isinstance(fields[k], ListField) else v for k, v in edited.items()}


def _lines(who: Character, values: Values) -> Iterator[Line]:
    """Yields a change as ledger lines that keep their meaning if an earlier one is undone."""
    fields, tallies = fields_of(who.game), GAMES[who.game].tallies
    sets, shifts = {}, {}
    for name, value in values.items():
        if isinstance(field := fields[name], ListField):
            for op, items in list_changes(field, who.values[name], value):
                yield Line(0, "", op, {name: field.write(items)})
        elif name in tallies and value:  # Two more boxes add two, but clearing all clears all.
            shifts[name] = value - who.values[name]
        else:
            sets[name] = field.write(value)
    if sets:
        yield Line(0, "", SET, sets)
    if shifts:
        yield Line(0, "", SHIFT, exact(shifts))


def note(campaign: CampaignHistory, who: Character | None, title: str, story: list[str]) -> Entry:
    """Returns a new, unsaved entry that is not a check."""
    told = Account(who.name if who else "", title, "", "", story, [], [])
    return campaign.log.new_entry(who.id if who else "", told)


def _log(campaign: CampaignHistory, who: Character, title: str, story: str, sets: Values) -> Entry:
    entry = with_changes(campaign.log, note(campaign, who, title, [story]), who, sets)
    campaign.log.save(entry)
    return entry
