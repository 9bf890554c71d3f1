"""The one owner of all that the player is doing. Each feature adds a state of its own."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar, NamedTuple, Protocol, Self, cast

from athletics._core.check import Skill
from athletics._core.errors import InputError
from athletics._core.game import Game
from athletics._core.units import Display
from athletics._games import GAMES, SKILLS
from athletics._play.campaigns.archiving import Archivist
from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.party.character import Character

from .actions import Action, StaleActionError, still_there
from .drawing.frame import Frame
from .form import Form
from .requests import Copy, NewAddress, Request

CAMPAIGN, UNSAVED = "campaign", "unsaved"  # Keys of a tab's memory, besides the games.


class Device(NamedTuple):
    """What the browser says of itself."""

    address: str = ""  # Of the page.
    dots_group: bool = False  # Whether its language writes a thousand as 1.000.
    can_share: bool = False
    persistent: bool = False
    is_wide: bool = False  # Whether the window has room for a GM's screen.


class Message(NamedTuple):
    text: str
    look: str = ""  # "lasting" stays until the next tap, and "unseen" is for a screen reader.
    undo: str = ""  # The id of a step that it offers to undo.
    number: int = 0  # Two messages that read the same are still two.
    unsaved: bool = False  # Whether it tells of a change that could not be saved at the time.


class OpenDialog(Protocol):
    """As much of a `Dialog` as the page around it needs."""

    version: str
    form: Form
    reads_log: bool

    def draw(self, model: "Model", frame: Frame) -> None: ...

    def unsaved(self) -> str: ...


class FeatureState:
    """What one feature remembers in a tab. The model tells it of changes that concern them all."""

    outlasts_campaign: ClassVar[bool] = False
    bookmarked: ClassVar[tuple[str, ...]] = ()  # The attributes that say where the player is.

    def __init__(self, model: "Model") -> None:
        self.model = model

    @classmethod
    def of(cls, model: "Model") -> Self:
        """The model's state of this kind, which is made when it is first asked for."""
        if cls not in model.states:
            model.states[cls] = cls(model)
            model.states[cls].refresh()
        return cast(Self, model.states[cls])

    @property
    def takes_escape(self) -> bool:
        """Whether that key has something to cancel here."""
        return False

    def forms(self) -> Iterable[Form]:
        return ()

    def refresh(self) -> None:
        """Agrees with what is saved. It is called before and after each action."""

    def draw(self, frame: Frame) -> None:
        """Draws any part of the page that it has in every view."""

    def before_another_game(self) -> None:
        pass

    def before_another_skill(self) -> None:
        pass

    def after_another_character(self) -> None:
        pass

    def after_choosing(self) -> None:
        """Follows the player's picking a character, who may have been active already."""


class Bookmark(NamedTuple):
    """Where the player was, to come back to."""

    view: str
    skill: Skill
    active: dict[str, str]
    overrides: dict[str, Any]
    states: dict[FeatureState, dict[str, Any]]


def _kept(value: object) -> object:
    return dict(value) if isinstance(value, dict) else value


class Model:
    def __init__(
        self,
        campaigns: Campaigns,
        memory: dict[str, str],
        device: Device,
        follow_link: Callable[["Model", str], None],
    ) -> None:
        """`memory` is what this tab had before a reload: its campaign and its active characters.

        `follow_link` comes from the shell, since a link can lead to any feature.
        """
        self.campaigns, self.device, self.follow_link = campaigns, device, follow_link
        self.archivist = Archivist(campaigns)
        self.states: dict[type[FeatureState], FeatureState] = {}
        self.view = "check"
        self.message: Message | None = None
        self.requests: list[Request] = []
        self.by_keyboard = False  # Whether the latest tap was a key.
        self.played = False  # Whether there is anything worth keeping yet.
        self._messages = 0
        self.open(campaigns.to_open(memory.get(CAMPAIGN, "")), memory)
        self.run()

    def open(self, campaign: Campaign, memory: dict[str, str] | None = None) -> None:
        """Opens a campaign. Nothing that was being done in another comes along."""
        self.campaign = campaign
        self.count_campaigns()
        place = campaign.preferences.place()
        self.skill = SKILLS[place.skill]
        # Each tab has its own active characters, so that another cannot switch them mid-play.
        self.active = dict(place.active)
        self.unsaved = ""  # What a dialog held before a reload, until it is opened again.
        if memory and memory.get(CAMPAIGN) == campaign.slot:
            self.unsaved = memory.get(UNSAVED, "")
            self.active |= {game: id for game, id in memory.items() if game in GAMES}
        self.overrides: dict[str, Any] = {}  # A link's own stats and house rules.
        self._seen: Character | None = None  # The active character, at the last refresh.
        self.dialog: OpenDialog | None = None
        self.states = {kind: own for kind, own in self.states.items() if kind.outlasts_campaign}
        self._last_skill: dict[str, Skill] = {}  # By game.
        self._refresh()

    def count_campaigns(self) -> None:
        """Notes whether there are several. That looks at every key, so it waits for a pause."""
        self.several_campaigns = len(self.campaigns.in_use()) > 1

    def tap(self, action: Action) -> None:
        """Runs an action that the player asked for, which clears the last message."""
        self.message = None
        self.run(action)
        self.campaigns.flush()  # There may be room by now.

    def run(self, *actions: Action) -> None:
        """Catches up with other tabs, and then performs these actions."""
        with self.campaign.up_to_date():
            if self._left_a_deleted_campaign():
                return  # The actions were meant for that one.
            self._refresh()
            for action in actions:
                self._perform(action)
                self._refresh()
            for request in self.requests:
                if isinstance(request, Copy):  # So that it is never taken for a bot's answer.
                    self.campaign.preferences.note_copied(request.text)

    @property
    def memory(self) -> dict[str, str]:
        unsaved = self.dialog.unsaved() if self.dialog else self.unsaved
        return {**self.active, CAMPAIGN: self.campaign.slot, UNSAVED: unsaved}

    @property
    def game(self) -> Game:
        return GAMES[self.skill.game]

    @property
    def display(self) -> Display:
        return self.campaign.derived(self.campaign.preferences.display, self.skill.game)

    @property
    def character(self) -> Character:
        return self.active_in(self.skill.game)

    def active_in(self, game: str) -> Character:
        return self.campaign.derived(self._or_the_first, game, self.active.get(game, ""))

    def _or_the_first(self, game: str, id: str) -> Character:
        """Returns a character if they can be active, or else the first of the party."""
        party = self.campaign.party
        found = party.get(id)
        is_outsider = found and (found.extra or (found.sample and found not in party.members(game)))
        # A guard is active only in combat, where what they do is set up on the forms.
        is_playing = found and (not is_outsider or self.campaign.scenes.in_combat(found.id))
        return found if found and is_playing and found.game == game else party.members(game)[0]

    def member(self, id: str) -> Character:
        """The character that an action is for."""
        return still_there(self.campaign.party.get(id))

    def go(self, view: str) -> None:
        """Shows a view, as a step that Back can retrace."""
        self.view = view
        self.requests.append(NewAddress())

    def tell(self, text: str, look: str = "", *, undo: bool = False) -> None:
        self._messages += 1
        step = self.campaign.history.to_undo if undo else None
        self.message = Message(text, look, step.id if step else "", self._messages)

    def show_skill(self, skill: Skill) -> None:
        if skill.game != self.skill.game:
            self.overrides = {}
            for state in list(self.states.values()):
                state.before_another_game()
        if skill is not self.skill:
            self._last_skill[self.skill.game] = self.skill
            for state in list(self.states.values()):
                state.before_another_skill()
        self.skill = skill
        self._refresh()

    def show_game(self, game: str) -> None:
        if game != self.skill.game:
            self.show_skill(self._last_skill.get(game) or GAMES[game].skills[0])
            self.campaign.preferences.remember(self.skill.key)

    def choose(self, character: Character) -> None:
        """Makes someone the active character, in their own game."""
        self.show_game(character.game)
        self._activate(character)
        for state in list(self.states.values()):
            state.after_choosing()
        self.campaign.preferences.remember(active={character.game: character.id})

    def bookmark(self) -> Bookmark:
        states = {
            state: {name: _kept(getattr(state, name)) for name in state.bookmarked}
            for state in self.states.values()
        }
        return Bookmark(self.view, self.skill, dict(self.active), dict(self.overrides), states)

    def go_back_to(self, bookmark: Bookmark) -> None:
        for game, id in bookmark.active.items():
            if self.active[game] != id and (who := self.campaign.party.get(id)):
                self.choose(who)
        self.show_skill(bookmark.skill)
        self.overrides = bookmark.overrides
        for state, attributes in bookmark.states.items():
            vars(state).update(attributes)
        if self.view != bookmark.view:
            self.go(bookmark.view)

    def drop_overrides(self, names: Iterable[str]) -> None:
        """Lets the saved values of these fields count again, in place of a link's."""
        for name in list(names):
            self.overrides.pop(name, None)

    def _activate(self, character: Character) -> None:
        if self.active.get(character.game) != character.id:
            self.active[character.game] = character.id
            self.drop_overrides(self.skill.character_fields)
            for state in list(self.states.values()):
                state.after_another_character()

    def _refresh(self) -> None:
        self._activate(who := self.character)
        if self._seen and self._seen.id == who.id and self._seen is not who:
            # A link's stat gives way to a change of the saved one, wherever that was made.
            self.drop_overrides(k for k, old in self._seen.values.items() if old != who.values[k])
        self._seen = who
        for state in list(self.states.values()):
            state.refresh()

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
