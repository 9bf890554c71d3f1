"""What the Check view remembers: each skill's form, and each character's last results."""

from collections.abc import Iterable
from typing import Any

from athletics._core.attempt import Boosts
from athletics._core.check import Check, Skill
from athletics._play.history.checks import LoggedCheck, reopen
from athletics._play.party.character import Character

from ..app.actions import unchanged
from ..app.form import Form
from ..app.model import FeatureState, Model
from .combat import in_combat
from .draft import Draft
from .proposal import Proposal, proposal

_LOOKED_BACK = 8


class CheckState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.link_errors: list[str] = []
        self.boosts: Boosts = {}
        # On coming back to a skill, its last result waits to be asked for.
        self.result_open = False
        self.last_edit: dict[tuple[str, str], str] = {}  # Its entry, by character and field.
        self._drafts: dict[str, Draft] = {}  # By skill.
        self._results: dict[str, dict[str, str]] = {}  # The last entry, by character and skill.
        self._just_made: LoggedCheck | None = None  # Replaying it would hold up its own answer.
        self._system = model.display.system

    @property
    def version(self) -> str:
        return form_version(self.model.character.id, self.model.skill.key)

    @property
    def draft(self) -> Draft:
        return self._drafts[self.model.skill.key]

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
        return self._values_for(self.model.character.stats, self.model.overrides)

    def check(self, who: Character | None = None) -> Check:
        """The obstacle on the form, for someone. A link's stats are the active character's."""
        skill, overrides = self.model.skill, self.model.overrides
        if who:
            overrides = {k: v for k, v in overrides.items() if k in skill.house_fields}
        who = who or self.model.character
        if harm_run := self.harm_run:  # It starts from how they were before any of it landed.
            who = who._replace(now=who.now.shifted(who.now.dealt.get(harm_run, {}), -1))
        if not (fight := in_combat(self.model, who.id)):
            return skill(self._values_for(who.stats, overrides))
        stats = who.stats | fight.own_stats()
        return fight.hindered(skill(self._values_for(stats, overrides)))

    @property
    def begins(self) -> bool:
        """Whether the main button begins an activity in combat, in place of rolling."""
        fighting = self.model.campaign.scenes.in_combat(self.model.character.id)
        return bool(fighting) and self.model.game.scenes[self.model.skill.key].is_activity

    @property
    def link_stats(self) -> dict[str, Any]:
        """The stats that a link has given the active character, in place of their own."""
        return {
            k: v for k, v in self.model.overrides.items() if k in self.model.skill.stat_fields()
        }

    def proposed(self) -> Proposal | None:
        """The check that the main button would make."""
        return proposal(self.check(), self.boosts) if self.readable else None

    def address(self) -> str | None:
        """The form as a link. None while it has a mistake, which a reload should show again."""
        query = self.draft.query(self.model.display, self.model.overrides)
        return f"{self.model.skill.key}?{query}".rstrip("?") if self.readable else None

    def show(self, skill: Skill, draft: Draft | None = None) -> None:
        """Goes to a skill's form: with this draft, or else as it was left."""
        self.model.show_skill(skill)
        self.link_errors, self.boosts = [], {}
        if draft:
            self._drafts[skill.key] = draft

    def remember(self) -> None:
        """Saves the obstacle on the form for the next visit."""
        self.draft.from_link, key = False, self.model.skill.key
        query = self.draft.query(self.model.display)
        self.model.campaign.preferences.remember(key, situations={key: query})

    def result(self) -> LoggedCheck | None:
        """This character's last result in this skill."""
        model = self.model
        id = self._results.get(model.character.id, {}).get(model.skill.key, "")
        entry, made = model.campaign.log.get(id), self._just_made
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
        if logged.entry.damage:
            unhurt = dict.fromkeys(self.model.game.tallies, 0)
            then, now = then.but(**unhurt), now.but(**unhurt)
        return self.readable and (then.values == now.values or then.inputs() == now.inputs())

    def show_result(self, logged: LoggedCheck) -> None:
        entry, key = logged.entry, logged.attempt.check.key
        self._results.setdefault(entry.character, {})[key] = entry.id
        self.boosts, self.result_open, self._just_made = {}, True, logged
        self.model.played = True

    def forget_result(self) -> None:
        self._results.setdefault(self.model.character.id, {}).pop(self.model.skill.key, None)

    def forms(self) -> Iterable[Form]:
        return (draft.form for draft in self._drafts.values())

    def refresh(self) -> None:
        model = self.model
        who, key = model.character, model.skill.key
        if key not in self._drafts:
            self._drafts[key] = Draft(model.skill, self._remembered())
        if who.id not in self._results:
            self._results[who.id] = self._latest_result(who)
        if self._system != (system := model.display.system):
            self._system = system
            for form in self.forms():
                form.typed = {name: typed for name, typed in form.typed.items() if typed.mistake}
        if self.draft.form.typed:
            self.draft.form.follow(self.values())

    def before_another_skill(self) -> None:
        self.link_errors, self.boosts, self.result_open = [], {}, False
        self.draft.form.finish_editing()
        if self.draft.from_link and self._remembered():
            del self._drafts[self.model.skill.key]

    def after_another_character(self) -> None:
        self.boosts, self.result_open = {}, False
        for draft in self._drafts.values():
            for name in draft.skill.stat_fields():
                draft.form.typed.pop(name, None)

    def _remembered(self) -> str:
        return self.model.campaign.preferences.place().situations.get(self.model.skill.key, "")

    def _values_for(self, stats: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
        skill = self.model.skill
        house = self.model.campaign.preferences.house_rules(skill.game)
        return {**skill.defaults, **stats, **house, **overrides, **self.draft.obstacle}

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
