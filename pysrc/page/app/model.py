"""The one owner of all that the player is doing."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from athletics._core.attempt import Boosts
from athletics._core.check import Check, Skill
from athletics._core.errors import InputError
from athletics._core.game import Game
from athletics._core.links import LONGEST
from athletics._core.units import Display
from athletics._games import GAMES, SKILLS
from athletics._play.campaigns.archiving import Archivist
from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.history.checks import LoggedCheck, reopen
from athletics._play.party.character import Character
from athletics._play.preferences import GENERAL
from athletics._play.routes.route import Route

from ..check.draft import Draft
from ..check.proposal import Proposal, proposal
from .actions import Action, StaleActionError
from .dialog import Dialog
from .form import Form
from .requests import NewAddress, Request

if TYPE_CHECKING:
    from athletics._play.scenes.live import LiveScene

CAMPAIGN = "campaign"
LOG_PAGE = 20
SETTINGS_FORM = "settings-form"
_LOOKED_BACK = 8


class Device(NamedTuple):
    """What the browser says of itself."""

    address: str = ""  # Of the page.
    dots_group: bool = False  # Whether its language writes a thousand as 1.000.
    can_share: bool = False
    persistent: bool = False


class Message(NamedTuple):
    text: str
    look: str = ""  # "lasting" stays until the next tap, and "unseen" is for a screen reader.
    undo: str = ""  # The id of a step that it offers to undo.
    number: int = 0  # Two messages that read the same are still two.
    unsaved: bool = False  # Whether it tells of a change that could not be saved at the time.


class ArchiveReading:
    """How the page's reading of one campaign's archive stands."""

    def __init__(self) -> None:
        self.busy = False
        self.trouble = ""  # Why the last try failed. No other is made until this is cleared.
        self.scenes_lacking: set[str] = set()  # Those that were looked for, and not all found.


class Model:
    def __init__(self, campaigns: Campaigns, memory: dict[str, str], device: Device) -> None:
        """`memory` is what this tab had before a reload: its campaign and its active characters."""
        self.campaigns, self.device = campaigns, device
        self.archivist = Archivist(campaigns)
        self.view = "check"
        self.rules_filter = ""
        self.message: Message | None = None
        self.requests: list[Request] = []
        self.played = False
        self._messages = 0
        self.open(campaigns.to_open(memory.get(CAMPAIGN, "")), memory)
        self.run()

    def open(self, campaign: Campaign, memory: dict[str, str] | None = None) -> None:
        """Nothing that was being done in another campaign comes along."""
        self.campaign, self.reading = campaign, ArchiveReading()
        self.count_campaigns()
        place = campaign.preferences.place()
        own = (memory or {}).get(CAMPAIGN) == campaign.slot
        active = {game: id for game, id in (memory or {}).items() if game in GAMES and own}
        self.skill = SKILLS[place.skill]
        # Each tab has its own active characters, so that another cannot switch them mid-play.
        self.active = place.active | active
        self.drafts: dict[str, Draft] = {}
        self.overrides: dict[str, Any] = {}  # A link's own stats and house rules.
        self.link_errors: list[str] = []
        self.boosts: Boosts = {}
        self.results: dict[str, dict[str, str]] = {}  # The last entry, by character and skill.
        self.result_open = (
            False  # On coming back to a skill, its last result waits to be asked for.
        )
        self.last_edit = ("", "", "")  # Who, which field, and its entry.
        self.scene = ""  # The one that this tab last showed.
        self.log_filter, self.log_night, self.log_shown = "", "", LOG_PAGE
        self.route = ""  # The saved one that is showing, or was last.
        self.linked_route: Route | None = None  # One that is only being looked at.
        self.notes_to_print = ""  # The stamp of the route whose private notes may go on paper.
        self.route_trouble: tuple[str, str] | None = None  # A bad link's mistake, and the link.
        self.preparing: tuple[str, str] | None = None  # A route, and any step that the form is for.
        self.settings_forms = {"": Form(SETTINGS_FORM, GENERAL)}  # And one for each game.
        self.dialog: Dialog | None = None
        self._just_made: LoggedCheck | None = None  # Replaying it would hold up its own answer.
        self._last_skill: dict[str, Skill] = {}
        self._system = self.display.system
        self._refresh()

    def count_campaigns(self) -> None:
        """It takes a look at every key, so it is not done at each tap."""
        self.several_campaigns = len(self.campaigns.in_use()) > 1

    @property
    def memory(self) -> dict[str, str]:
        return {**self.active, CAMPAIGN: self.campaign.slot}

    def tap(self, action: Action) -> None:
        """A message is about the last thing done, so the next thing clears it."""
        self.message = None
        self.run(action)
        self.campaigns.flush()  # There may be room by now.

    def run(self, *actions: Action) -> None:
        """With no action, it only catches up with other tabs."""
        with self.campaign.up_to_date():
            if self._left_a_deleted_campaign():
                return  # The actions were meant for that one.
            self._refresh()
            for action in actions:
                self._perform(action)
                self._refresh()

    @property
    def game(self) -> Game:
        return GAMES[self.skill.game]

    @property
    def display(self) -> Display:
        return self.campaign.preferences.display(self.skill.game)

    @property
    def character(self) -> Character:
        party, game = self.campaign.party, self.skill.game
        found = party.get(self.active.get(game, ""))
        return found if found and found.game == game else party.members(game)[0]

    @property
    def draft(self) -> Draft:
        return self.drafts[self.skill.key]

    @property
    def readable(self) -> bool:
        return not self.draft.form.mistakes and not self.link_errors

    @property
    def harm_run(self) -> str:
        """Checks in the same spell share one running total of harm."""
        if not self.skill.builds_up:
            return ""
        return self.campaign.preferences.place().harm_runs.get(self.skill.key, "0")

    @property
    def owner(self) -> str:
        """Whom the address's stats are for. An unused sample has a new id at every visit."""
        return "sample" if (who := self.character).sample else who.id

    def values(self) -> dict[str, Any]:
        """All that the form shows."""
        return self._values_for(self.character.stats, self.overrides)

    def check(self, who: Character | None = None) -> Check:
        """The obstacle on the form. A link's stats are for the active character alone."""
        house = {k: v for k, v in self.overrides.items() if k in self.skill.house_fields}
        overrides, who = (house, who) if who else (self.overrides, self.character)
        # A running total starts from how they were before any of it landed.
        start = (
            who.now.shifted(who.now.dealt.get(self.harm_run, {}), -1) if self.harm_run else who.now
        )
        return self.skill(self._values_for(who._replace(now=start).stats, overrides))

    @property
    def usual_scene(self) -> str:
        return self.campaign.scenes.usual(self.character.id, self.skill.game)

    def live_scene(self) -> "LiveScene | None":
        from athletics._play.scenes.live import live_scene

        return None if self.is_archived(self.scene) else live_scene(self.campaign, self.scene)

    def proposed(self) -> Proposal | None:
        """The check that the main button would make."""
        if self.view == "check":
            return proposal(self.check(), self.boosts) if self.readable else None
        live = self.live_scene() if self.view == "scene" else None
        attempt = live and len(live.rows) == 1 and live.up and live.up[0].attempt
        return proposal(attempt.check, attempt.boosts) if attempt else None

    def address(self, *, notes: bool = False) -> str | None:
        """Where the tab is. None while the address holds a mistake, for a reload to show again.

        An address is shown, shared and printed, so it has private notes only if they are asked for.
        """
        if self.view == "scene" and self.scene != self.usual_scene:
            return f"scene?{self.scene}"
        if self.view == "routes" and self.route_trouble:
            return None
        if self.view == "routes" and self.linked_route:
            link = self.linked_route.link(notes=notes)
            return link if len(link) <= LONGEST else self.view
        if self.view == "routes" and self.route:
            return f"routes?{self.route}"
        if self.view != "check":
            return self.view
        query = self.draft.query(self.display, self.overrides)
        return f"{self.skill.key}?{query}".rstrip("?") if self.readable else None

    def result(self) -> LoggedCheck | None:
        """This character's last result in this skill."""
        id = self.results.get(self.character.id, {}).get(self.skill.key, "")
        entry, made = self.campaign.log.get(id), self._just_made
        return made if made and made.entry is entry else reopen(entry)

    def answers_form(self, logged: LoggedCheck, check: Check) -> bool:
        """A result's own damage changes the character, but does not outdate it."""
        ignored = dict.fromkeys(self.game.tallies if logged.entry.damage else (), 0)
        then, now = (
            each.but(**ignored) if ignored else each for each in (logged.attempt.check, check)
        )
        return self.readable and (then.values == now.values or then.inputs() == now.inputs())

    def expect(self, who: str, skill: str) -> None:
        """For an action on the form, as it was showing for this character."""
        if (self.view, self.character.id, self.skill.key) != ("check", who, skill):
            raise StaleActionError

    def member(self, id: str) -> Character:
        if not (character := self.campaign.party.get(id)):
            raise StaleActionError
        return character

    def go(self, view: str) -> None:
        self.view, self.reading.trouble = view, ""
        self.requests.append(NewAddress())

    def tell(self, text: str, look: str = "", *, undo: bool = False) -> None:
        self._messages += 1
        step = self.campaign.history.to_undo if undo else None
        self.message = Message(text, look, step.id if step else "", self._messages)

    def show(self, skill: Skill, draft: Draft | None = None) -> None:
        """Goes to a skill: with this draft, or else as it was left."""
        if skill.game != self.skill.game:
            self.overrides, self.scene = {}, ""
            self.show_route("")
        if skill is not self.skill:
            self._leave_skill()
        self.skill, self.link_errors, self.boosts = skill, [], {}
        if draft:
            self.drafts[skill.key] = draft
        self._refresh()

    def show_game(self, game: str) -> None:
        if game != self.skill.game:
            self.show(self._last_skill.get(game) or GAMES[game].skills[0])
            self.campaign.preferences.remember(self.skill.key)

    def show_scene(self, id: str) -> None:
        """With none, the active character's, or else the latest."""
        scenes = self.campaign.scenes
        wanted = id, self.usual_scene, scenes.of(self.character.id)
        candidates = (each for each in wanted if scenes.local(each) or self.is_archived(each))
        self.scene = next(candidates, "") or next(filter(scenes.get, scenes.ids()), "")
        if saved := scenes.get(self.scene):
            self.show_game(saved.game)

    def is_archived(self, scene: str) -> bool:
        """Whether a scene has to be looked for in the archive."""
        campaign = self.campaign
        if not (scene and campaign.last_move) or scene in self.reading.scenes_lacking:
            return False
        return not campaign.scenes.local(scene)

    def show_route(self, id: str) -> None:
        """With none, the list of them."""
        if saved := self.campaign.routes.get(id):
            self.show_game(saved.game)
        self.route = id if saved else ""
        self.linked_route = self.route_trouble = self.preparing = None

    def choose(self, character: Character) -> None:
        self.show_game(character.game)
        self._activate(character)
        self.scene = self.usual_scene if self.view == "scene" else ""
        self.campaign.preferences.remember(active={character.game: character.id})

    def remember(self) -> None:
        """The obstacle on the form, for the next visit."""
        self.draft.from_link, key = False, self.skill.key
        self.campaign.preferences.remember(key, situations={key: self.draft.query(self.display)})

    def show_result(self, logged: LoggedCheck) -> None:
        entry, key = logged.entry, logged.attempt.check.key
        self.results.setdefault(entry.character, {})[key] = entry.id
        self.boosts, self.result_open, self.played = {}, True, True
        self._just_made = logged

    def forget_result(self) -> None:
        self.results.setdefault(self.character.id, {}).pop(self.skill.key, None)

    def _values_for(self, stats: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
        house = self.campaign.preferences.house_rules(self.skill.game)
        return {**self.skill.defaults, **stats, **house, **overrides, **self.draft.obstacle}

    def _leave_skill(self) -> None:
        key, self.result_open = self.skill.key, False
        self._last_skill[self.skill.game] = self.skill
        self.preparing = self.preparing and (self.preparing[0], "")
        self.draft.form.finish_editing()
        if self.draft.from_link and self.campaign.preferences.place().situations.get(key):
            del self.drafts[key]

    def _activate(self, character: Character) -> None:
        if self.active.get(character.game) != character.id:
            self.active[character.game] = character.id
            self.overrides = {
                k: v for k, v in self.overrides.items() if k in self.skill.house_fields
            }
            self.boosts, self.result_open = {}, False
            for draft in self.drafts.values():
                for name in draft.skill.stat_fields():
                    draft.form.typed.pop(name, None)

    def _perform(self, action: Action) -> None:
        at_risk, told = self.campaigns.changes_at_risk, self.message
        try:
            with suppress(StaleActionError):
                action.perform(self)
        except InputError as error:
            self.tell(str(error), "lasting")
            return
        if self.message and self.message is not told and self.campaigns.changes_at_risk > at_risk:
            self.message = self.message._replace(unsaved=True)

    def _left_a_deleted_campaign(self) -> bool:
        """Moves to another campaign, if this one has been deleted or replaced in another tab."""
        if self.campaign.in_use or self.campaign in (in_use := self.campaigns.in_use()):
            return False
        copies = (each.slot for each in in_use if each.about.id == self.campaign.about.id)
        self.open(self.campaigns.to_open(next(copies, "")))
        now = f"This is {self.campaign.name}."
        self.tell(f"That campaign was deleted or replaced in another tab. {now}", "lasting")
        return True

    def _refresh(self) -> None:
        """Makes the rest of the model agree with what is saved, and with the skill now open."""
        preferences, who, key = self.campaign.preferences, self.character, self.skill.key
        self._activate(who)
        if key not in self.drafts:
            self.drafts[key] = Draft(self.skill, preferences.place().situations.get(key, ""))
        if who.id not in self.results:
            self.results[who.id] = self._latest_result(who)
        if self._system != (system := self.display.system):
            self._system = system
            for form in (draft.form for draft in self.drafts.values()):
                form.typed = {name: typed for name, typed in form.typed.items() if typed.mistake}
        if self.draft.form.typed:
            self.draft.form.follow(self.values())
        for game, form in self.settings_forms.items():
            if form.typed:
                form.follow(preferences.house_rules(game) if game else preferences.general())

    def _latest_result(self, who: Character) -> dict[str, str]:
        """From an earlier visit, or another tab."""
        log = self.campaign.log
        checks = (e for e in log.entries(log.ids(who.id)[:_LOOKED_BACK]) if e.link)
        entry = next(checks, None)
        return {entry.link.partition("?")[0]: entry.id} if entry and not entry.in_scene else {}
