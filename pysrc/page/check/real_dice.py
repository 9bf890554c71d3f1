"""Asks for real dice or cards, test by test, and lets any of them be corrected."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple

from athletics._core.attempt import Act, Attempt
from athletics._core.chat import Call, call_for
from athletics._core.draws import Draw, Test
from athletics._core.errors import DoubtError, InputError
from athletics._core.play import split_groups
from athletics._games import GAMES
from athletics._play.history.entry import LONGEST_ACT
from athletics._play.preferences import OWN_DICE

from ..app.actions import StaleActionError, action
from ..app.dialog import FORM, Dialog, FreeText, finish, open_dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, offer, tickbox
from ..app.model import Model
from ..app.requests import Focus, Paste, Reveal
from .clipboard import chat_buttons, is_our_own, named_in, on_one_line, plays_by_chat

Then = Callable[[Model, Attempt], None]
FACES = FreeText("Faces", "").named("faces")

_BOX = f"{FORM}-{FACES.name}"
_COPY_THE_ROLL = "dialog-copy"


class Reading(NamedTuple):
    """What a text would do."""

    draws: list[Draw]  # One for each of its groups.
    attempt: Attempt


class RealDice(Dialog):
    """Asks for dice: the next test's, those that an `act` rolls, or those at `index` again."""

    def __init__(
        self,
        attempt: Attempt,
        test: Test[Draw],
        then: Then,
        *,
        by_keys: bool,
        act: Act | None = None,
        index: int | None = None,
        before: Mapping[str, Draw] | None = None,
        whose: str = "",
    ) -> None:
        """`before` has the dice as they stood until a correction."""
        pieces = GAMES[attempt.check.game].piece[1]
        old = "" if index is None else attempt.acts[index].text
        old = test.read(old).faces if old and "kept" not in old.casefold() else ""
        owner, self.whose = f"{who}'s" if (who := test.whose or whose) else "your", whose
        title = f"{owner} {pieces}" if index is None else f"Correct {owner} {pieces}"
        title = title[0].upper() + title[1:]
        super().__init__(title, "Use these", {FACES.name: FACES}, {FACES.name: old})
        self.attempt, self.test, self.then = attempt, test, then
        self.by_keys, self.act, self.index = by_keys or bool(old), act, index
        self.before, self.old = {**(before or {}), **attempt.first_draws()}, old
        self._filled_with = ""
        self.from_clipboard = ""  # It counts as used only once the dialog has been answered.

    @property
    def text(self) -> str:
        """What is in the box. Until it is edited, it has the line breaks that a box cannot."""
        shown = str(self.values[FACES.name])
        return self._filled_with if shown == on_one_line(self._filled_with) else shown

    def fill(self, text: str) -> None:
        self.form.typed.pop(FACES.name, None)
        self.values[FACES.name] = on_one_line(text)
        self._filled_with = text

    @property
    def recounted(self) -> Draw | None:
        """The same dice as they were counted before, if their target has moved."""
        return (
            None if self.act or self.index is not None else self._earlier(self.attempt, self.test)
        )

    def _earlier(self, attempt: Attempt, test: Test[Draw]) -> Draw | None:
        return attempt.draws.get(test.name) or self.before.get(test.name)

    def takes(self, text: str) -> bool:
        """Whether a text can be read, but for any doubt that can then be settled."""
        try:
            self.read(text)
        except InputError as error:
            return isinstance(error, DoubtError)
        return True

    def read(self, text: str) -> Reading:
        """Reads this test's dice, and any groups for later tests, each after a `/`."""
        if len(text) > LONGEST_ACT:
            raise InputError("That is too long. Paste only the line with the roll in it.")
        groups, draws, attempt = split_groups(text, self.test), [], self.attempt
        index = self.index
        for n in range(len(groups)):
            if n and index is not None:  # A correction goes on to the dice that were given next.
                index = attempt.entered_after(index)
            later = attempt.awaited() if index is None else attempt.typed_groups()[index]
            if not (test := later if n else self.test):
                raise InputError("That is more groups than this check has tests.")
            groups[n] = _spelled_out(test, groups, n)
            draws.append(test.read(groups[n]))
            if index is not None:
                attempt = attempt.corrected(index, groups[n])
            elif n == 0 and self.act:
                attempt = attempt.do(self.act._replace(text=groups[n]))
            else:
                if earlier := self._earlier(attempt, test):
                    draws[n].recounting(earlier)  # It refuses a count that those dice cannot give.
                attempt = attempt.enter(groups[n])
        return Reading(draws, attempt)

    def confirm(self, model: Model) -> None:
        try:
            self.answer(model, self.text, by_keys=True)
        except DoubtError:  # Its question is showing already.
            model.requests.append(Reveal("dialog-body", "start"))
            raise InputError("Tap what you mean above, or change the dice.") from None

    def answer(self, model: Model, text: str, *, by_keys: bool) -> None:
        attempt = self.read(text).attempt
        if self.from_clipboard or not self.test.is_plain(text.partition("/")[0]):
            model.campaign.preferences.note_line(self.from_clipboard or text)
        complete(model, attempt, self.then, by_keys=by_keys, before=self.before, whose=self.whose)
        if self.from_clipboard or (by_keys and plays_by_chat(model)):
            focus_what_goes_out_next(model, self)

    def call(self, model: Model) -> Call:
        return call_for(self.attempt, self.test, self.whose or model.character.name)

    def lead(self, model: Model) -> Child:
        if self.index is not None or not plays_by_chat(model):
            return None
        return chat_buttons(model, [self.call(model)], paste_answer(self.version), _COPY_THE_ROLL)

    def inputs(self) -> Child:
        test, attempt, version = self.test, self.attempt, self.version
        keypad = art_of(attempt.check.game).keypad(test)
        was = self.recounted
        answers = [
            button(label, answer(version, group), aria_label=spoken)
            for label, group, spoken, _ in keypad.answers
            if not was or self.takes(group)
        ]
        keys = [  # static/start.js works them.
            h("button.button", label, type="button", data_types=key)
            for label, key in (keypad.keys or {}).items()
        ]
        return (
            h(
                "p",
                f"The target has changed, so count the same dice again. They gave {was}. "
                if was
                else None,
                h("b", test.name),
                f": {test}.",
            ),
            answers and h("fieldset", h("legend", keypad.question), h("div.answers", answers)),
            h(
                "div.field.wide",
                h(
                    "div.caption",
                    h("label", keypad.label, for_=_BOX),
                    h("small", keypad.hint, id=f"{_BOX}-hint"),
                ),
                h(
                    "div.entry.keyed",
                    h(
                        "input",
                        id=_BOX,
                        name=FACES.name,
                        type="text",
                        inputmode="numeric" if keys else None,
                        autocapitalize="off",
                        spellcheck="false",
                        autofocus=self.by_keys or not answers,
                        aria_describedby=f"{_BOX}-hint dialog-note",
                    ),
                    keys,
                ),
            ),
        )

    def body(self, model: Model) -> Child:
        acts = self.attempt.acts
        others = {n: test for n, test in self.attempt.typed_groups().items() if n != self.index}
        own = model.campaign.preferences.own_dice
        return (
            self._preview(),
            (
                offer(
                    f"Correct {test.name}:",
                    str(test.read(acts[n].text)),
                    correct_other(self.version, n),
                    "pencil",
                )
                for n, test in others.items()
            ),
            not acts and tickbox(f"{OWN_DICE.label}: always ask", roll_my_own.awaiting(), own),
        )

    def _preview(self) -> Child:
        """Draws all that the text would use, or asks what it means."""
        try:
            draws = self.read(self.text).draws if self.text else []
        except DoubtError as doubt:
            choices = [
                button(label, answer(self.version, text))
                for label, text in doubt.readings.items()
                if self.takes(text)
            ]
            return h("p.caution", str(doubt)), h("div.stack.tight", choices)
        except InputError:
            draws = []
        if not draws:
            return h("p.reading")  # It keeps its height, so that no button moves during typing.
        return [
            (
                h(
                    "p.reading",
                    f"{draw.test.name}: " if draws[1:] else "Reads as ",
                    h("b", str(draw)),
                ),
                draw.remark and h("p.caution", draw.remark),
            )
            for draw in draws
        ]


def _spelled_out(test: Test[Draw], groups: list[str], n: int) -> str:
    """Spells out one group. The answers to any doubt about it keep the other groups."""
    try:
        return " ".join(test.spelled_out(groups[n]).split())
    except DoubtError as doubt:
        readings = {
            label: " / ".join([*groups[:n], text, *groups[n + 1 :]])
            for label, text in doubt.readings.items()
        }
        raise DoubtError(str(doubt), readings) from None


def complete(
    model: Model,
    attempt: Attempt,
    then: Then,
    *,
    by_keys: bool = False,
    before: Mapping[str, Draw] | None = None,
    whose: str = "",
) -> None:
    """Calls `then` once every test has its dice."""
    if test := attempt.awaited():
        by_keys = by_keys or model.by_keyboard or model.device.is_wide
        model.dialog = RealDice(attempt, test, then, by_keys=by_keys, before=before, whose=whose)
    else:
        then(model, attempt)


def correct(model: Model, attempt: Attempt, index: int, then: Then) -> None:
    if not (test := attempt.typed_groups().get(index)):
        raise StaleActionError
    model.dialog = RealDice(attempt, test, then, by_keys=False, index=index)


def focus_what_goes_out_next(model: Model, answered: RealDice) -> None:
    """Focuses the button that Enter should press: it copies a command, or the result."""
    if model.dialog is not answered:
        model.requests.append(Focus(_COPY_THE_ROLL if plays_by_chat(model) else _BOX))
        return
    # The last that is on the page gets it. A scene's main button must not keep it.
    ids = ("scene-head", "copy-next") if model.view == "scene" else ("copy-result",)
    model.requests += map(Focus, ids)


def _check_whose(model: Model, call: Call, line: str) -> None:
    """Raises `InputError` if a line names someone at the table, and not the one who rolls."""
    party = model.campaign.party
    others = (who.name for who in party.everyone() if who.game == model.skill.game and not who.gone)
    named = named_in(line, {call.who, *others})
    if named and call.who not in named:
        raise InputError(
            f"That line names {min(named)}, and this roll is {call.who}'s. "
            "To use it anyway, paste it into the box."
        )


def ask_for_the_clipboard(model: Model) -> None:
    """Answers the dialog that has just been opened with what is on the clipboard."""
    if isinstance(model.dialog, RealDice):
        model.requests.append(Paste(pasted.awaiting(model.dialog.version)))


@action
def answer(model: Model, version: str, text: str) -> None:
    dialog: RealDice = open_dialog(model, version)
    try:
        dialog.answer(model, text, by_keys=False)
    except DoubtError:  # About a later group, which the preview now asks about.
        dialog.fill(text)
    else:
        finish(model, dialog)


@action
def paste_answer(model: Model, version: str) -> None:
    open_dialog(model, version)
    ask_for_the_clipboard(model)


@action
def pasted(model: Model, version: str, text: str, at_once: bool = True) -> None:
    """Takes a line from the clipboard at once, unless it should be looked at first."""
    dialog: RealDice = open_dialog(model, version)
    if not (line := on_one_line(text)):
        model.requests.append(Focus(_BOX))
        raise InputError("Nothing could be read from the clipboard. Paste the line into the box.")
    if model.campaign.preferences.is_old_line(line) or is_our_own(model, dialog.call(model), line):
        raise InputError("The clipboard has nothing new on it. Copy the answer in your chat first.")
    _check_whose(model, dialog.call(model), line)
    dialog.from_clipboard = line
    dialog.fill(text.strip())
    if model.by_keyboard:
        model.requests.append(Focus(_BOX))  # Unless it is taken at once, Enter then confirms it.
    with suppress(DoubtError):
        draws = dialog.read(dialog.text).draws
        # A lone number may have been copied for anything.
        if at_once and len(draws) == 1 and draws[0].faces:
            answer.perform(model, version, dialog.text)


@action
def correct_other(model: Model, version: str, index: int) -> None:
    """Goes on to correct other dice. What has been typed for these is kept."""
    dialog: RealDice = open_dialog(model, version)
    attempt = dialog.attempt
    if dialog.text not in ("", dialog.old):
        attempt = dialog.read(dialog.text).attempt
    wanted, before = dialog.attempt.acts[index], dict(dialog.before)
    if wanted in attempt.acts[: index + 1]:
        place = max(n for n, act in enumerate(attempt.acts[: index + 1]) if act == wanted)
        test = attempt.typed_groups()[place]
        model.dialog = RealDice(
            attempt,
            test,
            dialog.then,
            by_keys=False,
            index=place,
            before=before,
            whose=dialog.whose,
        )
    else:  # Those dice no longer stand, so any that are needed are asked for afresh.
        before.pop(wanted.test, None)
        complete(model, attempt, dialog.then, before=before, whose=dialog.whose)
        finish(model, dialog)


@action
def roll_my_own(model: Model, on: bool) -> None:
    model.campaign.preferences.change({OWN_DICE.name: on})
