"""A whole scene as it stands now: its rows, its clock, who is up, and who is placed."""

from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from ..._core.scene import CARRIED, GOOD_END, Move, Scene
from ..._games import SKILLS
from ..history.checks import LoggedCheck, reopen
from ..party.character import Character
from .campaign import CampaignScenes
from .row import WEIGHTLESS, LiveRow, RowInputs, live_row
from .saved import PastMove, SavedRow, SavedScene


class LiveScene:
    def __init__(self, campaign: CampaignScenes, id: str, saved: SavedScene) -> None:
        self.campaign, self.id, self.saved = campaign, id, saved
        self.display = campaign.preferences.display(saved.game)
        self.skill = SKILLS[saved.skill]
        found = (campaign.party.find(who) for who in sorted(saved.rows, key=self._order))
        self._people = {who.id: who for who in found if who and who.game == saved.game}
        self.everyone = {id: self._live_row(id) for id in self._people}
        self.rows = [row for row in self.everyone.values() if not row.saved.left]

    @property
    def version(self) -> str:
        return str(self.saved.last_number)

    def visitor(self, who: Character) -> LiveRow:
        """How someone would stand who is not in the scene."""
        return LiveRow(self._inputs(who, SavedRow()))

    @cached_property
    def rules(self) -> Scene[Any]:
        """The obstacle itself, as it is for no one in particular."""
        saved = self.saved
        return saved.kind(self.skill(saved.inputs), saved.goal, SavedRow().progress, self.display)

    @cached_property
    def is_chase(self) -> bool:
        return len({row.saved.chase.pursuer for row in self.everyone.values()}) > 1

    @cached_property
    def unfinished(self) -> list[LiveRow]:
        """A pursuer has finished when no one is left to catch."""
        going = [row for row in self.rows if not (row.out or row.ended)]
        if not self.is_chase or any(not row.saved.chase.pursuer for row in going):
            return going
        turn = self.rules.turn
        away = (q for q in self.rows if not (q.saved.chase.pursuer or q.saved.chase.caught_by))
        # One who has arrived may still be caught at the end of a turn before that.
        last = max((ceil(q.progress.finish / turn) - 1 for q in away), default=0) * turn
        return [row for row in going if row.time < last]

    @property
    def over(self) -> bool:
        return self.saved.closed or not self.unfinished

    @property
    def stuck(self) -> bool:
        """Whether only those are left who cannot try."""
        return bool(self.unfinished) and all(n.in_play and n.blocked for n in self.unfinished)

    @cached_property
    def movers(self) -> list[LiveRow]:
        return [] if self.over else [row for row in self.unfinished if row.able]

    @cached_property
    def time(self) -> Fraction:
        """That of those furthest behind. No one waits for someone who cannot move."""
        in_turn = [row for row in self.movers if not row.moves[0].at_once]
        paused = [row for row in self.unfinished if row.paused and not self.over]
        behind = [row.time for row in in_turn or self.movers or paused]
        return min(behind) if behind else max((n.time for n in self.rows), default=self.saved.began)

    @property
    def taken(self) -> Fraction:
        """The time taken by whoever has been longest at it."""
        return max((row.time for row in self.rows), default=self.saved.began) - self.saved.began

    @cached_property
    def up(self) -> list[LiveRow]:
        return [n for n in self.movers if n.time <= self.time or n.moves[0].at_once]

    @property
    def round(self) -> list[LiveRow]:
        """Who a roll for all is for. Someone who could yet be rescued goes last, and alone."""
        return [row for row in self.up if not row.awaits_rescue] or self.up

    @cached_property
    def places(self) -> dict[str, int]:
        """The places in a race that no one still going can take away."""
        if len(self.rows) < 2 or self.is_chase:
            return {}
        finishers = (row for row in self.rows if row.progress.stage == GOOD_END)
        found = {row: merit for row in finishers if (merit := row.rules.standing())}
        if rivals := [n for n in self.unfinished if (n.able or n.paused) and not self.over]:
            soonest = min(row.time for row in rivals) if self.rules.timed else -1
            found = {n: merit for n, merit in found.items() if n.progress.finish <= soonest}
        merits = sorted(found.values())
        return {row.id: merits.index(merit) + 1 for row, merit in found.items()}

    @cached_property
    def latest(self) -> dict[str, int]:
        """The number of the last step that changed each row."""
        return {who: n for n, step in sorted(self.saved.past.items()) for who in step.before}

    @cached_property
    def told(self) -> dict[str, PastMove]:
        """The last step that happened to each row, and was not only help that they gave."""
        steps = (step for _, step in sorted(self.saved.past.items()))
        return {who: step for step in steps for who in step.before if who not in step.helpers}

    def open_step(self, entry: str) -> int:
        """The number of an entry's step, if nothing has happened to those in it since."""
        found = (n for n, step in self.saved.past.items() if step.entry == entry)
        n = next(found, 0)
        return n if n and all(self.latest[who] == n for who in self.saved.past[n].before) else 0

    def open_result(self, entry: str) -> LoggedCheck | None:
        """A step's roll, while it can still be changed."""
        logged = reopen(self.campaign.log.get(entry)) if entry and self.open_step(entry) else None
        return logged if logged and not logged.entry.undone else None

    def offers_move(self, row: LiveRow, move: Move) -> bool:
        """A chase is judged turn by turn, so none of it can be skipped."""
        return not (self.over or (move.skips and self.is_chase) or row.rules.blocked(move))

    def other_moves(self) -> dict[str, list[tuple[LiveRow, Move]]]:
        """The moves besides the usual one, by their label, and who can make each."""
        found: dict[str, list[tuple[LiveRow, Move]]] = {}
        for row in self.unfinished:
            for move in row.moves[1:] if row.in_play else ():
                if self.offers_move(row, move):
                    found.setdefault(move.label, []).append((row, move))
        return found

    def passengers(self, carrier: str) -> list[str]:
        return self._passengers.get(carrier, [])

    def name(self, id: str) -> str:
        who = self._people.get(id) or self.campaign.party.saved(id)
        return who.name if who else "Someone"

    @cached_property
    def _passengers(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for id, saved_row in self.saved.rows.items():
            if (
                saved_row.progress.stage == CARRIED
                and id in self._people
                and not self._people[id].gone
            ):
                found.setdefault(saved_row.carrier, []).append(id)
        return found

    def _order(self, id: str) -> int:
        return self.saved.rows[id].order

    def _inputs(self, who: Character, saved_row: SavedRow) -> RowInputs:
        return RowInputs(
            self.saved.skill, self.saved.inputs, self.saved.goal, who, saved_row, self.display
        )

    def _live_row(self, id: str) -> LiveRow:
        saved_row = self.saved.rows[id]
        riders = self.passengers(id) if saved_row.progress.stage != CARRIED else ()
        inputs = self._inputs(self._people[id], saved_row)._replace(
            paused=self.campaign.scenes.of(id) != self.id and not saved_row.progress.over,
            passengers=sum((self._live_row(rider).weight for rider in riders), WEIGHTLESS),
        )
        return live_row(self.id, inputs)


def live_scene(campaign: CampaignScenes, id: str) -> LiveScene | None:
    saved = campaign.scenes.get(id)
    return LiveScene(campaign, id, saved) if saved else None
