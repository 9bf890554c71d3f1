"""What the player is working on: the skill, its situation, the character and the last roll."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from athletics._core.check import Check, Skill
from athletics._core.fields import AMOUNTS, WHOLES, Text, Values, changed
from athletics._core.links import read_query, write_link, write_query
from athletics._games import GAMES, SKILLS
from athletics._play.attempt import Attempt, begin
from athletics._play.campaign import Campaign
from athletics._play.party import Character
from athletics._play.tracker import Tracker
from athletics._play.turn import Turn

from .form import Form

_NO_TURN: tuple[str, Values] = "", {}


def _inputs(check: Check) -> Values:
    return {name: check.values[name] for name in (*check.situation_fields(), *check.reads)}


def form_id(skill: Skill) -> str:
    return skill.key.replace("/", "-")


class Desk:
    def __init__(self, campaign: Campaign, active: dict[str, str]) -> None:
        self.campaign = campaign
        place = campaign.preferences.place()
        self.skill = SKILLS[place.skill]
        # Each tab has its own active characters, so that another cannot switch them mid-play.
        self.active = place.active | active
        self._last_skill = {key: game.skills[0] for key, game in GAMES.items()}
        self._situations: dict[str, dict[str, Any]] = {}
        self._forms: dict[str, Form] = {}
        self._editing: tuple[str, Any] | None = None
        self.overrides: dict[str, Any] = {}  # A link's own stats and house rules.
        self.link_errors: list[str] = []
        self.karma_dice: dict[str, int] = {}
        self.turn_open = False  # On coming back to a skill, its last roll waits to be asked for.
        # By character and skill: the last roll's log entry, and the form that it answers.
        self._turns: dict[tuple[str, str], tuple[str, Values]] = {}
        self._recalled: set[str] = set()

    @property
    def game(self) -> str:
        return self.skill.game

    @property
    def character(self) -> Character:
        party = self.campaign.party
        character = party.get(self.active.get(self.game, ""))
        if not character or character.game != self.game:
            character = party.anyone(self.game)
            self._activate(character)
        return character

    @property
    def tracker(self) -> Tracker:
        return Tracker(self.campaign, self.character)

    @property
    def form(self) -> Form:
        skill = self.skill
        if skill.key not in self._forms:
            fields = {**skill.situation_fields(), **skill.stat_fields()}
            self._forms[skill.key] = Form(form_id(skill), fields)
        return self._forms[skill.key]

    @property
    def situation(self) -> dict[str, Any]:
        key = self.skill.key
        if key not in self._situations:
            saved = self.campaign.preferences.place().situations.get(key, "")
            self._situations[key] = read_query(saved, self.skill.situation_fields()).values
        return self._situations[key]

    @property
    def readable(self) -> bool:
        return not self.form.mistakes and not self.link_errors

    def check(self) -> Check:
        return self.skill({**self._saved_values(), **self.overrides, **self.situation})

    def check_for(self, character: Character) -> Check:
        """The same obstacle and house rules, for someone else."""
        return self.check().but(**character.stats)

    def attempt(self, check: Check, *, typed: bool = False) -> Attempt:
        return begin(check, typed=typed, karma_dice=self.karma_dice)

    def address(self) -> str:
        situation = changed(self.skill.situation_fields(), self.situation)
        return write_link(self.skill, {**situation, **self.overrides})

    def pick(self, skill: Skill) -> None:
        """Goes to a skill as it was left."""
        if skill.game != self.game:
            self.overrides = {}
        self.turn_open = self.turn_open and skill is self.skill
        self._last_skill[self.game] = self.skill
        self.skill, self.link_errors, self.karma_dice = skill, [], {}
        self._editing = None
        self.remember()

    def pick_game(self, game: str) -> None:
        if game != self.game:
            self.pick(self._last_skill[game])

    def open(self, skill: Skill, query: str) -> None:
        """Follows a link. It changes neither the character nor the settings."""
        self.pick(skill)
        self._forms.pop(skill.key, None)
        values, mistakes = read_query(query, skill.fields)
        own, saved = skill.situation_fields(), self._saved_values()
        self._situations[skill.key] = {k: v for k, v in values.items() if k in own}
        self.overrides = {k: v for k, v in values.items() if k not in own and v != saved[k]}
        for mistake in mistakes:
            if isinstance(self.form.fields.get(mistake.name), (*AMOUNTS, *WHOLES, Text)):
                self.form.mistakes[mistake.name] = mistake
            else:
                self.link_errors.append(mistake.message)
        self.remember()

    def choose(self, character: Character) -> None:
        self.pick_game(character.game)
        self.turn_open = False
        self._activate(character)
        self.overrides = {k: v for k, v in self.overrides.items() if k in self.skill.house_fields}
        self.karma_dice = {}
        for form in self._forms.values():
            for name in form.mistakes.keys() & character.stats.keys():
                del form.mistakes[name], form.values[name]

    def enter(self, name: str, text: str, unit: str = "") -> None:
        """An edit of the form, key by key."""
        if not self._editing or self._editing[0] != name:
            self._editing = name, self.check().values[name]
        # On the way to a bad "99", a good "9" was saved. That must not cost the old value.
        if not self.form.enter(name, text, unit):
            self.form.values[name] = self._editing[1]
        self.set({name: self.form.values[name]})

    def finish_editing(self) -> None:
        self._editing = None

    def set(self, values: Values) -> None:
        for name, value in values.items():
            if name in self.overrides:
                self.overrides[name] = value
            elif name in self.skill.character_fields:
                self.campaign.party.edit(self.character.id, {name: value})
            else:
                self.situation[name] = value
            if name in self.skill.character_fields:
                self.karma_dice = {}
        self.remember()

    def new_obstacle(self) -> None:
        self.situation.clear()
        self._forms.pop(self.skill.key, None)
        self.link_errors, self.karma_dice = [], {}
        self.forget_turn()
        self.remember()

    def save_overrides(self) -> None:
        house = self.skill.house_fields
        self.campaign.preferences.change({k: v for k, v in self.overrides.items() if k in house})
        stats = {k: v for k, v in self.overrides.items() if k not in house}
        self.campaign.party.edit(self.character.id, stats)
        self.overrides = {}

    def redraw_forms(self) -> None:
        """After a change of units."""
        for form in self._forms.values():
            form.values = {k: v for k, v in form.values.items() if k in form.mistakes}

    @property
    def turn(self) -> Turn | None:
        """This character's last roll of this skill."""
        return self.campaign.turn(self._last_turn()[0])

    def show(self, turn: Turn) -> None:
        check = turn.attempt.check
        self._turns[turn.character.id, check.key] = turn.entry, _inputs(check)
        self.karma_dice, self.turn_open = {}, True

    def recall(self, id: str) -> None:
        """Takes up a roll that is in the log, from an earlier visit or the GM's table."""
        entry = self.campaign.log.get(id) if id else None
        if entry and not entry.in_scene and (turn := self.campaign.turn(id)):
            self._recalled.add(entry.character)
            check, effect = turn.attempt.check, entry.effect
            after = {k: v + effect[k] if k in effect else v for k, v in _inputs(check).items()}
            self._turns[entry.character, check.key] = id, after

    def forget_turn(self) -> None:
        self._recalled.add(self.character.id)
        self._turns.pop(self._turn_key, None)

    def is_current(self, check: Check) -> bool:
        """Whether the last roll answers the form as it now stands."""
        return self.readable and self._last_turn()[1] == _inputs(check)

    @contextmanager
    def keeping_result(self) -> Iterator[None]:
        """A roll's own damage and Karma change the character, but do not outdate the roll."""
        key, current = self._turn_key, self.is_current(self.check())
        yield
        if current and key == self._turn_key:
            self._turns[key] = self._turns[key][0], _inputs(self.check())

    def _last_turn(self) -> tuple[str, Values]:
        key = who, _ = self._turn_key
        if who not in self._recalled:
            self._recalled.add(who)
            self.recall(self.campaign.log.latest(who))
        return self._turns.get(key, _NO_TURN)

    @property
    def _turn_key(self) -> tuple[str, str]:
        return self.active.get(self.game, ""), self.skill.key

    def remember(self) -> None:
        fields = self.skill.situation_fields()
        query = write_query(fields, changed(fields, self.situation))
        self.campaign.preferences.remember(self.skill.key, situations={self.skill.key: query})

    def _activate(self, character: Character) -> None:
        self.active[character.game] = character.id
        self.campaign.preferences.remember(active={character.game: character.id})

    def _saved_values(self) -> dict[str, Any]:
        return {**self.character.stats, **self.campaign.preferences.house_rules(self.game)}
