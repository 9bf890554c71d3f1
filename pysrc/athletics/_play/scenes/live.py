"""A whole scene as it stands now: its rows, its clock, who is up, and who is placed."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..._core.errors import InputError
from ..._core.idle import Idle
from ..._core.scene import GOOD_END, Move, Progress, Scene
from ..._core.words import numbered
from ..._games import GAMES, any_skill
from ..history.checks import LoggedCheck, reopen
from ..party.character import Character
from . import unfolding
from .campaign import CampaignScenes
from .codec import read_event
from .moment import Activity, Moment, SavedRow, Setup, StoryLine, Waiting
from .row import WEIGHTLESS, LiveRow, RowInputs, live_row
from .saved import NextRoll, SavedScene


class LiveScene:
    def __init__(
        self,
        campaign: CampaignScenes,
        id: str,
        saved: SavedScene,
        as_they_were: Mapping[str, Character] | None = None,
        waiting: Waiting | None = None,
    ) -> None:
        """To rebuild an earlier moment, pass its characters as `as_they_were` and its `waiting`."""
        self.campaign, self.id, self.saved = campaign, id, saved
        self.display = campaign.preferences.display(saved.game)
        self.skill, self.kind = any_skill(saved.skill), saved.kind
        found = map(campaign.party.find, sorted(saved.rows, key=lambda id: saved.rows[id].order))
        self._people = {who.id: who for who in found if who and who.game == saved.game}
        self._people |= as_they_were or {}
        self._names = numbered({id: who.name for id, who in self._people.items()})
        self.everyone = self._rows_at(saved.now)
        self.waiting = self._waiting() if waiting is None else waiting
        self.moment = unfolding.caught_up(saved.now, self.waiting, self.kind.turn)
        if self.moment.rows is not saved.now.rows:
            self.everyone = self._rows_at(self.moment)
        self.rows = [row for row in self.everyone.values() if not row.saved.left]
        self.setup = self.moment.setup
        # Once the party has gone on, the clock waits for no one.
        self.time = self.moment.taken if saved.left else self.moment.clock
        self.is_chase, self.in_combat = self.moment.is_chase, self.moment.in_combat

    @property
    def version(self) -> str:
        """A token that changes with each event, and when a row is paused, blocked or freed."""
        return f"{self.moment.last} {hash((self.waiting, self.saved.closed)):x}"

    @property
    def story(self) -> list[StoryLine]:
        return [line for line in self.saved.earlier if not line.minor] + list(self.moment.story)

    @cached_property
    def rules(self) -> Scene[Any]:
        """The rules of the scene's obstacle, with a default character."""
        return self.kind(self.skill(self.setup.inputs), self.setup.goal, Progress(), self.display)

    @cached_property
    def unfinished(self) -> list[LiveRow]:
        gone = frozenset(id for id in self.moment.rows if self._is_gone(id))
        ids = set(unfolding.unfinished(self.moment, self.kind.turn, gone))
        return [row for row in self.rows if row.id in ids]

    @property
    def ended(self) -> bool:
        return not (self.in_combat or self.unfinished)

    @property
    def over(self) -> bool:
        return self.saved.closed or self.ended

    @property
    def is_timed(self) -> bool:
        """Whether the scene's clock runs. For a one-roll obstacle, only combat starts the clock."""
        return self.skill.lasts or self.in_combat or bool(self.time)

    @property
    def has_obstacle(self) -> bool:
        return not issubclass(self.kind, Idle)

    @property
    def stuck(self) -> bool:
        """Whether every unfinished row is blocked from trying."""
        rows = [row for row in self.unfinished if not row.carried]
        return bool(rows) and all(row.in_play and row.blocked for row in rows)

    @cached_property
    def movers(self) -> list[LiveRow]:
        """The rows that can move, whether or not it is their turn."""
        rows = self.rows if self.in_combat else self.unfinished
        return [] if self.over else [row for row in rows if row.able]

    @cached_property
    def up(self) -> list[LiveRow]:
        """The rows whose turn it is."""
        if self.in_combat:
            return [] if self.over else [row for row in self.present if self._acts_now(row)]
        return [row for row in self.movers if row.time <= self.time or row.moves[0].at_once]

    @cached_property
    def present(self) -> list[LiveRow]:
        """The rows that the clock runs for in combat."""
        return [row for row in self.rows if not (row.out or row.paused)]

    @property
    def paused(self) -> list[LiveRow]:
        """The rows that wait to be resumed."""
        return [row for row in (self.rows if self.in_combat else self.unfinished) if row.paused]

    def _acts_now(self, row: LiveRow) -> bool:
        if row.is_falling or (row.test and row.moves[0].at_once):
            return True
        now = self.moment.combat
        return now.number <= row.rules.passes and row.saved.acted != now and not row.is_down

    @property
    def round(self) -> list[LiveRow]:
        """The rows that move when the GM rolls for everyone.

        Passengers go first, as their carriers would move them. Someone who could yet be rescued
        goes last.
        """
        up = [row for row in self.up if row.able]
        passengers = [row for row in up if row.carried]
        return passengers or [row for row in up if not row.awaits_rescue] or up

    @cached_property
    def places(self) -> dict[str, int]:
        """The race ranks, by row id, that no unfinished row can still change."""
        racers = [row for row in self.rows if _races(row)]
        if len(racers) < 2 or self.is_chase or self.saved.revisit:
            return {}
        finishers = (row for row in racers if row.progress.stage == GOOD_END)
        found = {row: merit for row in finishers if (merit := row.rules.standing())}
        rivals = [row for row in self.unfinished if (row.able or row.paused) and _races(row)]
        if rivals and not self.over:
            soonest = max(self.time, min(row.time for row in rivals)) if self.skill.lasts else -1
            found = {row: merit for row, merit in found.items() if row.progress.finish <= soonest}
        merits = sorted(found.values())
        return {row.id: merits.index(merit) + 1 for row, merit in found.items()}

    @cached_property
    def ropes(self) -> list[tuple[bool, Activity | None]]:
        """Each fixed rope: whether it is the pursuers', and the activity that it hangs on."""
        return [(row.pursuer, row.rope_on) for row in self.moment.rows.values() if row.has_rope]

    def visitor(self, who: Character, saved: SavedRow | None = None) -> LiveRow:
        """Returns a row for a character at this obstacle, without adding it to the scene."""
        return LiveRow(self._inputs(self.moment, who, saved or SavedRow()))

    def taking_part(self, row: LiveRow) -> LiveRow:
        """Returns a row as it would be if it were not sitting out."""
        return (
            self.visitor(row.who, row.saved._replace(sits_out=False)) if row.saved.sits_out else row
        )

    def open_result(self, entry: str) -> LoggedCheck | None:
        """Returns an entry's roll if its dice can still be changed, or else None."""
        found = self.campaign.log.get(entry)
        if not found or found.undone or self.saved.taken_back or self.saved.left:
            return None
        try:
            rows = map(self.moment.rows.get, read_event(self.saved.skill, found.event).changes)
        except InputError:
            return None
        return reopen(found) if all(row and row.last_roll == entry for row in rows) else None

    def offers_move(self, row: LiveRow, move: Move) -> bool:
        return not (self.over or row.out or row.paused or row.rules.blocked(move))

    def other_moves(self) -> dict[str, list[tuple[LiveRow, Move]]]:
        """Returns the moves besides the usual one, by label, with the rows that can make each."""
        found: dict[str, list[tuple[LiveRow, Move]]] = {}
        for row in self.unfinished:
            for move in row.moves[1:]:
                if self.offers_move(row, move):
                    found.setdefault(move.label, []).append((row, move))
        return found

    def passengers(self, carrier: str) -> list[LiveRow]:
        return [row for row in self.rows if row.carrier == carrier]

    def name(self, id: str) -> str:
        if id in self._names:
            return self._names[id]
        who = self.campaign.party.saved(id)
        return who.name if who else "Someone"

    def _is_gone(self, id: str) -> bool:
        return id not in self._people or self._people[id].gone

    def _waiting(self) -> Waiting:
        rows = self.everyone
        away = {id for id in self.saved.rows if self._is_gone(id) or rows[id].paused}
        going = (row for row in rows.values() if row.in_play)
        stuck = {row.id for row in going if row.blocked}
        riders = [row for row in rows.values() if row.carried]
        stuck |= {row.id for row in riders if row.carrier in stuck}
        away |= {row.id for row in riders if row.carrier in away}
        return Waiting(frozenset(stuck), frozenset(away))

    def activity_of(self, saved: SavedRow, moment: Moment | None = None) -> Activity:
        """Returns a row's own activity, or else the scene's. In combat, sitting out is idle."""
        moment = moment or self.moment
        if saved.sits_out and moment.in_combat:
            return self.no_activity(moment)
        return saved.activity or Activity(self.saved.skill, moment.setup)

    def own_activity(self, activity: Activity) -> Activity | None:
        """Returns the activity to save on a row: None if it is the scene's own obstacle."""
        names = self.skill.situation_fields()
        same = all(activity.setup.inputs.get(k) == self.setup.inputs.get(k) for k in names)
        return None if activity.skill == self.saved.skill and same else activity

    def no_activity(self, moment: Moment | None = None) -> Activity:
        idle = GAMES[self.saved.game].idle
        assert idle, "Only a game with combat gets here."
        inputs = (moment or self.moment).setup.inputs
        return Activity(
            idle.key, Setup({k: inputs[k] for k in idle.house_fields if k in inputs}, {})
        )

    def _inputs(self, moment: Moment, who: Character, saved: SavedRow) -> RowInputs:
        skill, setup = self.activity_of(saved, moment)
        if setup is not moment.setup:
            shared = {k: v for k, v in moment.setup.goal.items() if k in self.kind.for_everyone}
            setup = setup._replace(goal={**setup.goal, **shared})
        name, night = self._names.get(who.id, who.name), self.campaign.log.night
        return RowInputs(
            skill, setup, who, name, saved, self.display, night, in_combat=moment.in_combat
        )

    def _rows_at(self, moment: Moment) -> dict[str, LiveRow]:
        rows, in_a_chase = moment.rows, moment.is_chase
        ropes = {id: (row.pursuer, row.rope_on) for id, row in rows.items() if row.has_rope}
        carriers = {
            id: by for id in self._people if self._can_carry(moment, by := rows[id].carrier)
        }

        def row(id: str, passengers: Fraction = WEIGHTLESS) -> LiveRow:
            saved = rows[id]
            elsewhere, here = (
                self.campaign.scenes.of(id) != self.id,
                (saved.pursuer, saved.activity),
            )
            inputs = self._inputs(moment, self._people[id], saved)._replace(
                next_roll=self.saved.next_rolls.get(id, NextRoll()),
                paused=elsewhere and (moment.in_combat or not saved.ended),
                in_a_chase=in_a_chase,
                roped=any(by != id and where == here for by, where in ropes.items()),
                carrier=carriers.get(id, ""),
                passengers=passengers,
            )
            return live_row(self.id, inputs)

        weights: dict[str, Fraction] = {}
        for id, carrier in carriers.items():
            if not (rows[id].left or self._is_gone(id)):
                weights[carrier] = weights.get(carrier, WEIGHTLESS) + row(id).weight
        return {id: row(id, weights.get(id, WEIGHTLESS)) for id in self._people}

    def _can_carry(self, moment: Moment, id: str) -> bool:
        if self._is_gone(id) or moment.rows[id].left:
            return False
        return not GAMES[self.saved.game].is_down(self._people[id].values)


def _races(row: LiveRow) -> bool:
    """Whether a row counts in the race. One that was picked up only after the obstacle does."""
    carried_over = row.carried and not row.saved.onward
    return not (row.saved.sits_out or row.saved.activity or carried_over)


def live_scene(campaign: CampaignScenes, id: str) -> LiveScene | None:
    saved = campaign.scenes.get(id)
    return LiveScene(campaign, id, saved) if saved else None
