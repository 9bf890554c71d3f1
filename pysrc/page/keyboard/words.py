"""The box for a check in words. The form follows it, key by key."""

import re
from typing import NamedTuple

from athletics._core.check import Skill
from athletics._core.errors import InputError, UnfinishedError, quoted
from athletics._core.links import find_skill, read_query, split_link
from athletics._core.words import name_order
from athletics._games import GAMES, SKILLS, as_link
from athletics._play.party.character import Character

from ..app.actions import action
from ..app.drawing.frame import Filling, Frame
from ..app.form import Edit
from ..app.model import Bookmark, FeatureState, Model
from ..app.requests import Focus
from ..check import chat
from ..check.links import open_check
from ..check.state import CheckState

FORM, BOX = "words", "words-text"
_LONGEST = 400
_MOST_UNFINISHED = 4  # Words, as in "rival's flip modifier" with its number still to come.


class Reading(NamedTuple):
    who: Character | None
    skill: Skill
    query: str


class WordsState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.is_open = False  # A wide screen has the box in view even while it is not.
        self.text = self.mistake = ""
        self.before: Bookmark | None = None  # What Escape goes back to.
        self.shown: Reading | None = None

    @property
    def takes_escape(self) -> bool:
        return self.is_open

    def draw(self, frame: Frame) -> None:
        frame.mark(FORM, "data-open", self.is_open)
        mistakes = {"text": self.mistake} if self.mistake else {}
        frame.forms[FORM] = Filling({"text": self.text}, mistakes)

    def refresh(self) -> None:
        # Once the form is edited, rolled or left, the words have done their work.
        model = self.model
        if self.before and (model.view != "check" or not CheckState.of(model).draft.from_link):
            self.close()

    def after_choosing(self) -> None:
        if self.before:
            self.close()

    def close(self) -> None:
        self.is_open, self.before, self.shown = False, None, None
        self.text = self.mistake = ""

    def show(self, reading: Reading) -> None:
        if reading == self.shown:
            return
        model, form = self.model, CheckState.of(self.model)
        before = self.before or model.bookmark()
        self.before = None  # Or changing the form would close the box.
        if model.view != "check":
            model.go("check")
        game = reading.skill.game
        if who := reading.who or model.campaign.party.get(before.active.get(game, "")):
            model.choose(who)
        model.show_skill(reading.skill)
        open_check(model, reading.skill, reading.query)
        form.draft.from_words = True
        self.before, self.shown = before, reading

    def go_back(self) -> None:
        before, self.before, self.shown = self.before, None, None
        if before:
            self.model.go_back_to(before)

    def read(self, text: str) -> Reading:
        if len(text) > _LONGEST:
            raise InputError(f"A check in words is at most {_LONGEST} characters.")
        game = (self.before.skill if self.before else self.model.skill).game
        who, rest = _named(self.model, text.strip().lstrip("/"), game)
        if not rest:
            raise UnfinishedError("Say a skill.")
        route, query = split_link(as_link(rest, who.game if who else game))
        skill = find_skill(route, SKILLS)
        if who and who.game != skill.game:
            raise InputError(f"{who.name} is not a {GAMES[skill.game].title} character.")
        read_query(query, skill.fields).or_raise()
        return Reading(who, skill, query)

    def read_so_far(self, text: str) -> Reading | None:
        """Reads words of which the last may not be finished. None if they are no check yet."""
        may_be_cut = not text[-1:].isspace()
        for _ in range(_MOST_UNFINISHED + 1):
            try:
                return self.read(text)
            except InputError as error:
                is_unfinished = isinstance(error, UnfinishedError) or _starts_a_name(
                    self.model, text
                )
                if len(text) > _LONGEST or not (may_be_cut or is_unfinished):
                    raise
            text, may_be_cut = re.sub(r'\S*"[^"]*$|\S*\s*$', "", text, count=1), False
        return None


def _everyone(model: Model, game: str) -> list[Character]:
    """Lists those who can be named, with the open game's first."""
    games = sorted(GAMES, key=lambda key: key != game)
    party, scenes = model.campaign.party, model.campaign.scenes
    members = (who for key in games for who in party.members(key))
    guards = (who for who in party.everyone() if who.extra and scenes.in_combat(who.id))
    return [who for who in (*members, *guards) if who.game == game or not who.sample]


def _named(model: Model, text: str, game: str) -> tuple[Character | None, str]:
    """Splits off a character's name, or its first words, from the start of a text."""
    words = text.replace(",", ", ").split()
    everyone, found = _everyone(model, game), list[Character]()
    longest = max(len(who.name.split()) for who in everyone)
    for count in range(min(len(words), longest), 0, -1):
        typed = name_order(" ".join(words[:count]).rstrip(",:"))
        whole = [who for who in everyone if name_order(who.name) == typed]
        begun = [who for who in everyone if name_order(" ".join(who.name.split()[:count])) == typed]
        found = [who for who in whole or begun if who.game == game] or whole or begun
        rest = re.sub(rf"(?:\s*[^\s,]+,?){{{count}}}\s*", "", text, count=1)
        # "Run 20" is a check, even with someone called Run in the party.
        if found and (_starts_a_check(rest, found[0].game) or not _starts_a_check(text, game)):
            if len(found) > 1:
                names = " or ".join(quoted(who.name) for who in found[:3])
                raise InputError(f"{quoted(' '.join(words[:count]))} could be {names}. Say which.")
            return found[0], rest
    return None, text


def _starts_a_check(text: str, game: str) -> bool:
    try:
        return bool(text) and bool(as_link(text.split()[0], game))
    except InputError as error:
        return isinstance(error, UnfinishedError)


def _starts_a_name(model: Model, text: str) -> bool:
    typed = text.casefold()
    return any(
        f"{who.name.casefold()} ".startswith(typed) for who in _everyone(model, model.skill.game)
    )


@action
def open_box(model: Model) -> None:
    WordsState.of(model).is_open = True
    model.requests.append(Focus(BOX))


@action
def type_words(model: Model, edit: Edit) -> None:
    state = WordsState.of(model)
    try:
        reading, mistake = state.read_so_far(edit.text), ""
    except InputError as error:
        reading, mistake = None, str(error)
    if reading:
        state.show(reading)
    elif not mistake:
        state.go_back()
    state.is_open, state.text, state.mistake = True, edit.text, mistake


@action
def cancel(model: Model) -> None:
    state = WordsState.of(model)
    state.go_back()
    state.close()
    model.requests.append(Focus("roll" if model.view == "check" else "main"))


@action
def confirm(model: Model) -> None:
    """Presses the main button for the words, or for the form if there are none."""
    state = WordsState.of(model)
    try:
        if state.text.strip():
            state.show(state.read(state.text))
    except InputError as error:
        state.mistake = str(error)
        model.requests.append(Focus(BOX))
        return
    state.close()
    if model.view != "check":
        return
    earlier = len(model.requests)
    chat.main_action(model).perform(model)
    if model.view == "scene":  # It has begun an activity in combat.
        from ..scene.chat import copy_their_roll

        copy_their_roll(model, model.character.id)
    elif not model.dialog:
        model.requests.insert(earlier, Focus("roll"))
