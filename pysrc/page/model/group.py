"""The GM's table of the whole party, and a rival from it."""

from typing import NamedTuple

from athletics._core.attempt import begin
from athletics._core.check import Check, Harm
from athletics._core.links import full_link
from athletics._play import checks
from athletics._play.character import Character
from athletics._play.checks import LoggedCheck

from .actions import LateError, action
from .checks import change
from .dialog import Dialog, open_dialog
from .model import Model
from .requests import Reveal

_SMALL_PARTY = 8


class WholeParty(Dialog):
    pass


class Rivals(Dialog):
    pass


class Seat(NamedTuple):
    character: Character
    check: Check | None  # None for someone who is not present.
    logged: LoggedCheck | None

    @property
    def harm_due(self) -> Harm:
        return checks.harm_due(self.logged.entry, self.character) if self.logged else {}


def _present(model: Model, members: list[Character]) -> set[str]:
    """Until the GM says otherwise, a party of table size is all here."""
    ticked = model.campaign.preferences.place().present.get(model.skill.game)
    if ticked is not None:
        return set(ticked.split()) & {member.id for member in members}
    return {c.id for c in (members if len(members) <= _SMALL_PARTY else [model.character])}


def seats(model: Model) -> list[Seat]:
    members = model.campaign.party.members(model.skill.game)
    present, found = _present(model, members), []
    for member in members:
        if member.id in present:
            logged = checks.reopen(model.campaign.log.get(model.group[1].get(member.id, "")))
            live = logged if logged and not logged.entry.undone else None
            found.append(Seat(member, model.check(member), live))
        else:
            found.append(Seat(member, None, None))
    return found


@action
def show_group(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    if model.group[0] != (obstacle := full_link(model.check(), character=False)):
        model.group = obstacle, {}
    model.dialog = WholeParty(f"Whole party: {model.skill.title}")


@action
def tick(model: Model, serial: int, who: str, here: bool) -> None:
    open_dialog(model, serial)
    game = model.skill.game
    present = _present(model, model.campaign.party.members(game)) - {who} | (
        {who} if here else set()
    )
    model.campaign.preferences.remember(present={game: " ".join(sorted(present))})


@action
def roll_for_all(model: Model, serial: int) -> None:
    open_dialog(model, serial)
    campaign, entries = model.campaign, {}
    present = [(who, check) for who, check, _ in seats(model) if check]
    with campaign.history.step(f"the party's {model.skill.title.lower()}"):
        for who, check in present:
            entries[who.id] = checks.record(campaign, who, begin(check), spell=model.spell).entry.id
    model.group, model.played = (model.group[0], entries), True
    model.tell("Each result is in the table.", "unseen")


@action
def hurt_all(model: Model, serial: int) -> None:
    open_dialog(model, serial)
    with model.campaign.history.step("the party's damage"):
        for seat in seats(model):
            if seat.logged and seat.harm_due:
                checks.apply_damage(model.campaign, seat.logged.entry)
    model.tell("Damage applied.", "unseen")


@action
def take_up(model: Model, entry: str) -> None:
    """Opens one character's result, where their points can be spent on it."""
    if not (logged := checks.reopen(model.campaign.log.get(entry))):
        raise LateError
    model.choose(model.member(logged.entry.character))
    model.show_result(logged)
    model.dialog = None
    model.requests.append(Reveal("outcome"))


@action
def show_rivals(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    model.dialog = Rivals("Who is the rival?")


@action
def pick_rival(model: Model, serial: int, who: str) -> None:
    open_dialog(model, serial)
    rival, model.dialog = model.member(who), None
    change(model, model.check(rival).as_rival())
    model.tell(f"The rival is {rival.name}.")
