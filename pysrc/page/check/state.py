"""What the Check view remembers: each skill's form, and each character's last results."""

from collections.abc import Iterable, Mapping
from typing import Any

from athletics._core.attempt import Boosts
from athletics._core.check import Check, Skill
from athletics._core.fields import Values
from athletics._play.history.checks import LoggedCheck, reopen
from athletics._play.party.character import Character

from ..app.actions import unchanged
from ..app.form import Form
from ..app.model import FeatureState, Model
from .combat import in_combat
from .draft import Draft, remembered_draft
from .proposal import Proposal, proposal

_LOOKED_BACK = 8


class CheckState(FeatureState):
    bookmarked = ("_drafts", "_boosts", "link_errors", "result_open")

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.link_errors: list[str] = []
        self._boosts: dict[str, Boosts] = {}  # By character.
        # On coming back to a skill, its last result waits to be asked for.
        self.result_open = False
        self.last_edit: dict[tuple[str, str], str] = {}  # Its entry, by character and field.
        self._drafts: dict[str, Draft] = {}  # By skill.
        self._results: dict[str, dict[str, str]] = {}  # The last entry, by character and skill.
        self._made: dict[str, LoggedCheck] = {}  # The last in each skill, to save replaying it.
        self._system = model.display.system
        self._samples: set[str] = set()  # Characters who began this visit as a sample.
        self._numbers_given: set[str] = (
            set()
        )  # Skills whose form one of them has left as their own.
        self.kept_open = ""  # The entry of a result that a later wound does not outdate.

    @property
    def boosts(self) -> Boosts:
        """The dice that the active character has bought for the next roll."""
        return self._boosts.get(self.model.character.id, {})

    @boosts.setter
    def boosts(self, boosts: Boosts) -> None:
        self._boosts[self.model.character.id] = boosts

    def boosts_of(self, who: Character) -> Boosts:
        return self._boosts.get(who.id, {})

    def spend_boosts(self) -> None:
        """Forgets everyone's bought dice, which a scene has taken over."""
        self._boosts = {}

    @property
    def asks_for_numbers(self) -> bool:
        """Whether the form's stats may still be the sample's, and so stand open."""
        was_a_sample = self.model.character.id in self._samples
        return was_a_sample and self.model.skill.key not in self._numbers_given

    @property
    def version(self) -> str:
        return form_version(self.model.character.id, self.model.skill.key)

    @property
    def draft(self) -> Draft:
        model = self.model
        if (key := model.skill.key) not in self._drafts:
            self._drafts[key] = remembered_draft(model.skill, self.situations, model.character.id)
        return self._drafts[key]

    @property
    def readable(self) -> bool:
        return not self.draft.form.mistakes and not self.link_errors

    @property
    def harm_run(self) -> str:
        """Names the running total of harm that the next check adds to, if its skill has one.

        No total outlasts a game night.
        """
        skill, campaign = self.model.skill, self.model.campaign
        if not skill.builds_up:
            return ""
        return campaign.preferences.harm_run(skill.key) + campaign.log.night

    def values(self) -> dict[str, Any]:
        """All that the form shows."""
        who = self.model.character
        fight = in_combat(self.model, who.id)
        stats = who.stats | (fight.set_on_the_row() if fight else {})
        return self._values_for(who, stats, self.model.overrides)

    def check(self, who: Character | None = None) -> Check:
        """The obstacle on the form, for someone. A link's stats are the active character's."""
        skill, overrides = self.model.skill, self.model.overrides
        if who:
            overrides = {k: v for k, v in overrides.items() if k in skill.house_fields}
        who = who or self.model.character
        if harm_run := self.harm_run:  # It starts from how they were before any of it landed.
            who = who._replace(now=who.now.shifted(who.now.dealt.get(harm_run, {}), -1))
        if not (fight := in_combat(self.model, who.id)):
            return skill(self._values_for(who, who.stats, overrides))
        stats = who.stats | fight.own_stats()
        return fight.hindered(skill(self._values_for(who, stats, overrides)))

    @property
    def begins(self) -> bool:
        """Whether the main button begins an activity in combat, in place of rolling."""
        fighting = self.model.campaign.scenes.in_combat(self.model.character.id)
        return bool(fighting) and self.model.game.scenes[self.model.skill.key].is_activity

    @property
    def link_stats(self) -> dict[str, Any]:
        """The stats that a link has given the active character, in place of their own."""
        stats = self.model.skill.character_fields
        return {name: value for name, value in self.model.overrides.items() if name in stats}

    def proposed(self) -> Proposal | None:
        """The check that the main button would make."""
        return proposal(self.check(), self.boosts) if self.readable else None

    def address(self) -> str | None:
        """The form as a link. None while it has a mistake, which a reload should show again."""
        query = self.query(self.model.overrides)
        return f"{self.model.skill.key}?{query}".rstrip("?") if self.readable else None

    def query(self, overrides: Values | None = None) -> str:
        """The obstacle and what the active character brings, as a link's query."""
        values = self.draft.values(self.model.character.id)
        return self.draft.query(values, self.model.display, overrides)

    def show(self, skill: Skill, draft: Draft | None = None) -> None:
        """Goes to a skill's form: with this draft, or else as it was left."""
        self.model.show_skill(skill)
        self.link_errors, self._boosts = [], {}
        if draft:
            self._drafts[skill.key] = draft

    def remember(self) -> None:
        """Saves the obstacle on the form, and what each character brings, for the next visit."""
        model, draft = self.model, self.draft
        draft.from_link, who = False, model.character
        if draft.brought.get(who.id) and not model.campaign.party.saved(who.id):
            model.campaign.party.save(who)  # Or the sample would have another id next time.
        saved = draft.to_save(model.display)
        model.campaign.preferences.remember(draft.skill.key, situations=saved)

    @property
    def situations(self) -> Mapping[str, str]:
        return self.model.campaign.preferences.place().situations

    def result(self) -> LoggedCheck | None:
        """This character's last result in this skill."""
        model = self.model
        id = self._results.get(model.character.id, {}).get(model.skill.key, "")
        entry, made = model.campaign.log.get(id), self._made.get(model.skill.key)
        return made if made and made.entry is entry else reopen(entry)

    def open_result(self, check: Check) -> LoggedCheck | None:
        """The last result, if it is unfolded and still answers the form's check."""
        logged = self.result() if self.result_open else None
        if logged and not logged.entry.undone and self.answers_form(logged, check):
            return logged
        return None

    def answers_form(self, logged: LoggedCheck, check: Check) -> bool:
        """Whether a result is of the form's check. Its own damage does not outdate it."""
        then, now = logged.attempt.check, check
        if logged.entry.damage or logged.entry.id == self.kept_open:
            unhurt = dict.fromkeys(self.model.game.tallies, 0)
            then, now = then.but(**unhurt), now.but(**unhurt)
        return self.readable and (then.values == now.values or then.inputs() == now.inputs())

    def show_result(self, logged: LoggedCheck) -> None:
        entry, key = logged.entry, logged.attempt.check.key
        self._results.setdefault(entry.character, {})[key] = entry.id
        self.boosts, self.result_open, self._made[key] = {}, True, logged
        self.model.played = True

    def forget_result(self) -> None:
        self._results.setdefault(self.model.character.id, {}).pop(self.model.skill.key, None)

    def forms(self) -> Iterable[Form]:
        return (draft.form for draft in self._drafts.values())

    def refresh(self) -> None:
        model = self.model
        who = model.character
        if who.sample:
            self._samples.add(who.id)
        if who.id not in self._results:
            self._results[who.id] = self._latest_result(who)
        if self._system != (system := model.display.system):
            self._system = system
            for form in self.forms():
                form.typed = {name: typed for name, typed in form.typed.items() if typed.mistake}
        if self.draft.form.typed:
            self.draft.form.follow(self.values())

    def before_another_skill(self) -> None:
        self.link_errors, self._boosts, self.result_open = [], {}, False
        self.draft.form.finish_editing()
        if self.asks_for_numbers and not self.model.character.sample:
            self._numbers_given.add(self.model.skill.key)
        if self.draft.from_link and self.situations.get(self.model.skill.key):
            del self._drafts[self.model.skill.key]

    def after_another_character(self) -> None:
        self.result_open = False
        for draft in self._drafts.values():
            for name in (*draft.skill.stat_fields(), *draft.skill.personal_fields()):
                draft.form.typed.pop(name, None)

    def _values_for(self, who: Character, stats: Values, overrides: Values) -> dict[str, Any]:
        skill = self.model.skill
        house = self.model.campaign.preferences.house_rules(skill.game)
        return {**skill.defaults, **stats, **house, **overrides, **self.draft.values(who.id)}

    def _latest_result(self, who: Character) -> dict[str, str]:
        """Finds someone's last check from an earlier visit, or from another tab."""
        log = self.model.campaign.log
        checks = (e for e in log.entries(log.ids(who.id)[:_LOOKED_BACK]) if e.link)
        entry = next(checks, None)
        return {entry.link.partition("?")[0]: entry.id} if entry and not entry.in_scene else {}


def form_version(who: str, skill: str) -> str:
    return f"{who} {skill}"


def open_form(model: Model, version: str) -> CheckState:
    """The form that a button was drawn for, if it still shows that character and that skill."""
    return unchanged(CheckState.of(model) if model.view == "check" else None, version)
