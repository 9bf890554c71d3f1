"""Asks for real dice or cards, test by test, and lets any of them be corrected."""

from collections.abc import Callable, Mapping

from athletics._core.attempt import Act, Attempt
from athletics._core.draws import Draw, Test
from athletics._core.errors import InputError
from athletics._core.play import split_groups
from athletics._games import GAMES
from athletics._play.history.entry import LONGEST_ACT
from athletics._play.preferences import OWN_DICE

from ..app.actions import StaleActionError, action, repeatable
from ..app.dialog import FORM, Dialog, FreeText, finish, open_dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, offer, tickbox
from ..app.model import Model
from ..app.requests import Focus

Then = Callable[[Model, Attempt], None]
FACES = FreeText("Faces", "").named("faces")

_BOX = f"{FORM}-{FACES.name}"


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
        owner, self.whose = f"{whose}'s" if whose else "your", whose
        title = (
            f"{owner if whose else 'Your'} {pieces}"
            if index is None
            else f"Correct {owner} {pieces}"
        )
        super().__init__(title, "Use these", {FACES.name: FACES}, {FACES.name: old})
        self.attempt, self.test, self.then = attempt, test, then
        self.by_keys, self.act, self.index = by_keys or bool(old), act, index
        self.before = {**(before or {}), **attempt.draws}

    @property
    def recounted(self) -> Draw | None:
        """The same dice as they were counted before, if their target has moved."""
        return None if self.act or self.index is not None else self.before.get(self.test.name)

    def takes(self, group: str) -> bool:
        try:
            return not self.recounted or bool(self.attempt.enter(group))
        except InputError:
            return False

    def preview(self) -> Draw | None:
        try:
            return self.test.read(self.test.spelled_out(split_groups(self.values[FACES.name])[0]))
        except InputError:
            return None

    def confirm(self, model: Model) -> None:
        self.answer(model, self.values[FACES.name], by_keys=True)

    def answer(self, model: Model, text: str, *, by_keys: bool) -> None:
        """Groups for later tests may follow, each after a `/`."""
        if len(text) > LONGEST_ACT:
            raise InputError("That is too long. Paste only the line with the roll in it.")
        first, *later = split_groups(text)
        first = " ".join(self.test.spelled_out(first).split())
        self.test.read(first)
        if self.index is not None:
            attempt = self.attempt.corrected(self.index, first)
        elif self.act:
            attempt = self.attempt.do(self.act._replace(text=first))
        else:
            attempt = self.attempt.enter(first)
        for group in later:
            test = attempt.awaited()
            attempt = attempt.enter(test.spelled_out(group) if test else group)
        complete(model, attempt, self.then, by_keys=by_keys, before=self.before, whose=self.whose)

    def inputs(self) -> Child:
        test, attempt, version = self.test, self.attempt, self.version
        keypad = art_of(attempt.check.game).keypad(test)
        was = self.recounted
        answers = [
            button(label, answer(version, group), aria_label=spoken)
            for label, group, spoken, _ in keypad.answers
            if self.takes(group)
        ]
        keys = [button(k, press(version, key)) for k, key in (keypad.keys or {}).items()]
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
        draw, acts = self.preview(), self.attempt.acts
        others = {n: test for n, test in self.attempt.typed_groups().items() if n != self.index}
        own = model.campaign.preferences.own_dice
        return (
            # The line keeps its height, so that the buttons do not move while dice are typed.
            h("p.reading", ("Reads as ", h("b", str(draw))) if draw else None),
            h("p.caution", draw.remark) if draw and draw.remark else None,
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
        model.dialog = RealDice(attempt, test, then, by_keys=by_keys, before=before, whose=whose)
    else:
        then(model, attempt)


def correct(model: Model, attempt: Attempt, index: int, then: Then) -> None:
    if not (test := attempt.typed_groups().get(index)):
        raise StaleActionError
    model.dialog = RealDice(attempt, test, then, by_keys=False, index=index)


@action
def answer(model: Model, version: str, group: str) -> None:
    dialog: RealDice = open_dialog(model, version)
    dialog.answer(model, group, by_keys=False)
    finish(model, dialog)


@action
def correct_other(model: Model, version: str, index: int) -> None:
    dialog: RealDice = open_dialog(model, version)
    correct(model, dialog.attempt, index, dialog.then)


@repeatable
def press(model: Model, version: str, key: str) -> None:
    """A key that a phone's number pad lacks."""
    dialog: RealDice = open_dialog(model, version)
    typed = dialog.form.typed.get(FACES.name)
    text = (typed.text if typed else dialog.values[FACES.name]).rstrip() + key
    dialog.form.typed.pop(FACES.name, None)
    dialog.values[FACES.name] = text
    model.requests.append(Focus(f"{FORM}-{FACES.name}"))


@action
def roll_my_own(model: Model, on: bool) -> None:
    model.campaign.preferences.change({OWN_DICE.name: on})
