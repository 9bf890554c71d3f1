"""A whole scene as it stands now: its rows, its clock, who is up, and who is placed."""

from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from ..._core.scene import CARRIED, GOOD_END, Move, Scene
from ..._games import SKILLS
from ..campaigns.campaign import Campaign
from ..character import Character
from ..checks import LoggedCheck, reopen
from .lane import WEIGHTLESS, Lane, Setting, lane_for
from .saved import Past, Row, SavedScene


class Lineup:
    def __init__(self, campaign: Campaign, id: str, saved: SavedScene) -> None:
        self.campaign, self.id, self.saved = campaign, id, saved
        self.say = campaign.preferences.display(saved.game)
        self.skill = SKILLS[saved.skill]
        found = (campaign.party.find(who) for who in sorted(saved.rows, key=self._order))
        self._people = {who.id: who for who in found if who and who.game == saved.game}
        self.everyone = {id: self._lane(id) for id in self._people}
        self.lanes = [lane for lane in self.everyone.values() if not lane.row.left]

    def visitor(self, who: Character) -> Lane:
        """How someone would stand who is not in the scene."""
        return Lane(self._setting(who, Row()))

    @cached_property
    def scene(self) -> Scene[Any]:
        """The obstacle itself, as it is for no one in particular."""
        saved = self.saved
        return saved.kind(self.skill(saved.inputs), saved.goal, Row().progress, self.say)

    @cached_property
    def is_chase(self) -> bool:
        return len({lane.row.chase.pursuer for lane in self.everyone.values()}) > 1

    @cached_property
    def unfinished(self) -> list[Lane]:
        """A pursuer has finished when no one is left to catch."""
        going = [lane for lane in self.lanes if not (lane.out or lane.ended)]
        if not self.is_chase or any(not lane.row.chase.pursuer for lane in going):
            return going
        turn = self.scene.turn
        away = (q for q in self.lanes if not (q.row.chase.pursuer or q.row.chase.caught_by))
        # One who has arrived may still be caught at the end of a turn before that.
        last = max((ceil(q.progress.finish / turn) - 1 for q in away), default=0) * turn
        return [lane for lane in going if lane.time < last]

    @property
    def over(self) -> bool:
        return self.saved.closed or not self.unfinished

    @property
    def stuck(self) -> bool:
        """Only those are left who cannot try."""
        return bool(self.unfinished) and all(n.in_play and n.blocked for n in self.unfinished)

    @cached_property
    def movers(self) -> list[Lane]:
        return [] if self.over else [lane for lane in self.unfinished if lane.able]

    @cached_property
    def time(self) -> Fraction:
        """That of those furthest behind. No one waits for someone who cannot move."""
        in_turn = [lane for lane in self.movers if not lane.moves[0].at_once]
        paused = [lane for lane in self.unfinished if lane.paused and not self.over]
        behind = [lane.time for lane in in_turn or self.movers or paused]
        return (
            min(behind) if behind else max((n.time for n in self.lanes), default=self.saved.began)
        )

    @property
    def taken(self) -> Fraction:
        """By whoever has been longest at it."""
        return max((lane.time for lane in self.lanes), default=self.saved.began) - self.saved.began

    @cached_property
    def up(self) -> list[Lane]:
        return [n for n in self.movers if n.time <= self.time or n.moves[0].at_once]

    @property
    def round(self) -> list[Lane]:
        """Who a roll for all is for. Someone who could yet be rescued goes last, and alone."""
        return [lane for lane in self.up if not lane.awaits_rescue] or self.up

    @cached_property
    def places(self) -> dict[str, int]:
        """Only those that no one still going can take away."""
        if len(self.lanes) < 2 or self.is_chase:
            return {}
        finishers = (lane for lane in self.lanes if lane.progress.stage == GOOD_END)
        found = {lane: merit for lane in finishers if (merit := lane.scene.standing())}
        if rivals := [n for n in self.unfinished if (n.able or n.paused) and not self.over]:
            soonest = min(lane.time for lane in rivals) if self.scene.timed else -1
            found = {n: merit for n, merit in found.items() if n.progress.finish <= soonest}
        merits = sorted(found.values())
        return {lane.id: merits.index(merit) + 1 for lane, merit in found.items()}

    @cached_property
    def latest(self) -> dict[str, int]:
        """By row, the number of the last step that changed it."""
        return {row: n for n, step in sorted(self.saved.past.items()) for row in step.before}

    @cached_property
    def told(self) -> dict[str, Past]:
        """By row, the last step that happened to them, and was not only help that they gave."""
        steps = (step for _, step in sorted(self.saved.past.items()))
        return {row: step for step in steps for row in step.before if row not in step.helpers}

    def open_step(self, entry: str) -> int:
        """The number of an entry's step, if nothing has happened to those in it since."""
        found = (n for n, step in self.saved.past.items() if step.entry == entry)
        n = next(found, 0)
        return n if n and all(self.latest[row] == n for row in self.saved.past[n].before) else 0

    def open_result(self, entry: str) -> LoggedCheck | None:
        """A step's roll, while it can still be changed."""
        logged = reopen(self.campaign.log.get(entry)) if entry and self.open_step(entry) else None
        return logged if logged and not logged.entry.undone else None

    def offers_move(self, lane: Lane, move: Move) -> bool:
        """A chase is judged turn by turn, so none of it can be skipped."""
        return not (self.over or (move.skips and self.is_chase) or lane.scene.blocked(move))

    def other_moves(self) -> dict[str, list[tuple[Lane, Move]]]:
        """By their label, the moves besides the usual one, and who can make each."""
        found: dict[str, list[tuple[Lane, Move]]] = {}
        for lane in self.unfinished:
            for move in lane.moves[1:] if lane.in_play else ():
                if self.offers_move(lane, move):
                    found.setdefault(move.label, []).append((lane, move))
        return found

    def passengers(self, carrier: str) -> list[str]:
        return self._passengers.get(carrier, [])

    def name(self, id: str) -> str:
        who = self._people.get(id) or self.campaign.party.saved(id)
        return who.name if who else "Someone"

    @cached_property
    def _passengers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for id, row in self.saved.rows.items():
            if row.progress.stage == CARRIED and id in self._people and not self._people[id].gone:
                found.setdefault(row.carrier, []).append(id)
        return found

    def _order(self, id: str) -> int:
        return self.saved.rows[id].order

    def _setting(self, who: Character, row: Row) -> Setting:
        return Setting(self.saved.skill, self.saved.inputs, self.saved.goal, who, row, self.say)

    def _lane(self, id: str) -> Lane:
        row = self.saved.rows[id]
        riders = self.passengers(id) if row.progress.stage != CARRIED else ()
        setting = self._setting(self._people[id], row)._replace(
            paused=self.campaign.scenes.of(id) != self.id and not row.progress.over,
            passengers=sum((self._lane(rider).scene.weight for rider in riders), WEIGHTLESS),
        )
        return lane_for(self.id, setting)


def lineup_of(campaign: Campaign, id: str) -> Lineup | None:
    saved = campaign.scenes.get(id)
    return Lineup(campaign, id, saved) if saved else None
