"""The GM's table of the whole party, and a contest's rival."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from athletics._core.account import situation
from athletics._core.links import full_link
from athletics._games.towers.skills.contest import Contest
from athletics._play.attempt import begin
from athletics._play.campaign import Undo
from athletics._play.party import Character

from ...views import party
from ...views.group import Seat, group_view
from ...views.html import Html, h
from .. import dom
from ..app import App, on
from ..prospects import odds_of
from .results import reopen

_SMALL_PARTY = 8


def _present(app: App, members: list[Character]) -> set[str]:
    """Until the GM says otherwise, a party of table size is all here."""
    ticked = app.campaign.preferences.place().present.get(app.desk.game)
    if ticked is not None:
        return set(ticked.split()) & {member.id for member in members}
    return {c.id for c in (members if len(members) <= _SMALL_PARTY else [app.desk.character])}


def _seats(app: App) -> list[Seat]:
    members = app.campaign.party.members(app.desk.game)
    present, obstacle, seats = _present(app, members), app.desk.check(), []
    for member in members:
        if member.id not in present:
            seats.append(Seat(member, None, None, None, applied=False))
            continue
        turn = app.campaign.turn(app.group_entries.get(member.id, ""))
        entry = app.campaign.log.get(turn.entry) if turn else None
        turn = turn if entry and not entry.undone else None
        check = obstacle.but(**member.stats)
        applied = bool(turn and entry and entry.damage is not None)
        seats.append(Seat(member, check, odds_of(check), turn, applied))
    return seats


@contextmanager
def _as_one(app: App, label: str) -> Iterator[None]:
    """Makes everything done inside a single step of Undo."""
    campaign = app.campaign
    history, campaign.history = campaign.history, deque()
    try:
        yield
    finally:
        steps, campaign.history = campaign.history, history
        history.append(
            Undo(label, lambda: [step.take_back() for step in steps], app.group_obstacle)
        )


@on("group")
def show_group(app: App, _: str) -> None:
    check, say = app.desk.check(), app.campaign.preferences.display()
    about = "" if check.on_form else situation(check, say)  # A load is each character's own.
    if app.group_obstacle != (obstacle := full_link(check, character=False)):
        app.group_obstacle, app.group_entries = obstacle, {}

    def live() -> Html:
        undo = app.undo_label(obstacle) if app.group_entries else ""
        return group_view(_seats(app), check.verb, undo, say)

    app.show(f"Whole party: {check.title}", h("p.hint", about), live=live)


@on("present")
def tick(app: App, box: dom.Element) -> None:
    present = _present(app, app.campaign.party.members(app.desk.game)) ^ {box.dataset.arg}
    app.campaign.preferences.remember(present={app.desk.game: " ".join(sorted(present))})


@on("roll-group")
def roll_for_all(app: App, _: str) -> None:
    with _as_one(app, "the party's checks"):
        app.group_entries = {
            seat.character.id: app.campaign.record(seat.character, begin(seat.check)).entry
            for seat in _seats(app)
            if seat.check
        }
    app.announce("Each result is in the table.")


@on("hurt-group")
def hurt_all(app: App, _: str) -> None:
    with _as_one(app, "the party's damage"):
        for seat in _seats(app):
            if seat.turn and any(seat.turn.harm):
                app.campaign.apply_damage(seat.turn)
    app.announce("Damage applied.")


@on("group-karma")
def open_for_karma(app: App, id: str) -> None:
    app.close()
    if character := app.campaign.party.get(id):
        app.desk.choose(character)
        app.desk.recall(app.group_entries[id])
        reopen(app, "")


@on("rivals")
def show_rivals(app: App, _: str) -> None:
    me = app.desk.character
    others = [c for c in app.campaign.party.members(me.game) if c.id != me.id]
    empty = h("p", "There is no one else in the party yet. Add them in the Party view.")
    app.show("Who is the rival?", party.roster(others, "", "rival") if others else empty)


@on("rival")
def pick_rival(app: App, id: str) -> None:
    app.close()
    if rival := app.campaign.party.get(id):
        app.desk.set(Contest(app.desk.check_for(rival).values).as_rival())
        app.say(f"The rival is {rival.name}.")
