"""The dialog with everything about one row."""

from functools import partial
from itertools import groupby
from typing import Any

from athletics._core.crossing import Crossing
from athletics._core.fields import Amount, Field, Fields, Switch
from athletics._core.helping import CARRY
from athletics._core.rulings import RULING, Note
from athletics._play.scenes import helping, roster
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import WEIGHTLESS, LiveRow

from ..app.actions import StaleActionError, action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, fold, notice, offer
from ..app.drawing.workings import breakdown, rulings, test_line
from ..app.model import Model
from ..check import odds_view, result_view
from ..check.proposal import proposal
from ..party import editor
from . import actions, row_actions, row_parts
from .actions import changing, open_row_of, showing
from .row_parts import what_they_face
from .state import SceneState

PURSUER = Switch("Pursuer").named("pursuer")
HEAD_START = "head_start"

_SHORT_LIST = 4


def head_start(scene: Crossing[Any], label: str) -> Field[Any]:
    return Amount(label, scene.shown_in, 0, 100_000, 0, step=5).named(HEAD_START)


class RowDialog(Dialog):
    def __init__(self, live: LiveScene, row: LiveRow, *, for_help: bool) -> None:
        self.scene, self.who = live.id, row.id
        own = row.rules.brings() if not (row.ended or for_help) else {}
        alone = LiveRow(row.inputs._replace(passengers=WEIGHTLESS)).rules
        values, race = dict(alone.check.values), {} if for_help else _race_fields(live, row)
        if isinstance(alone, Crossing):
            start = alone.unit.to(alone.shown_in, row.saved.head_start)
            values |= {PURSUER.name: row.saved.chase.pursuer, HEAD_START: start}
        super().__init__(row.name, "Save" if own or race else "", {**own, **race}, values)
        self.folded, self.fold_title = list(race), "Race or chase"
        self.saved = dict(self.values)

    @property
    def edited(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if value != self.saved[name]}

    def confirm(self, model: Model) -> None:
        live, edited = showing(model, self.scene), self.edited
        row = open_row_of(live, self.who)
        pursuer, start = edited.pop(PURSUER.name, None), edited.pop(HEAD_START, None)
        with changing(model, live, f"the change to {row.name}'s row") as editor:
            roster.bring(editor, row, edited)
            if start is not None:
                roster.give_head_start(editor, row.id, start)
            if pursuer is not None:
                roster.take_sides(editor, row.id, pursuer)

    def body(self, model: Model) -> Child:
        live = SceneState.of(model).live() if SceneState.of(model).id == self.scene else None
        if not live or not (row := live.everyone.get(self.who)):
            return h("p", "They are no longer in this scene.")
        at, able = (live.id, row.id, row.version), row in live.movers
        latest = live.saved.past.get(live.latest.get(row.id, 0))
        logged = live.open_result(latest.entry) if latest else None
        moves = [m for m in row.moves[1:] if row.in_play and live.offers_move(row, m)]
        closed = live.saved.closed
        helps = _help(model, live, row)
        urgent = able and row.progress.stage in live.saved.kind.stages
        return h(
            "fieldset.stack",
            urgent and helps,
            logged
            and latest
            and h(
                f"div.outcome.is-{logged.result.outcome}",
                h("h3", latest.text),
                result_view.whole(model, logged),
            ),
            row.in_play and row.blocked and notice(h("p", row.blocked), tone="bad"),
            h(
                "div.row.spread",
                (button(*choice) for choice in row_parts.choices(live, row)),
                (button(m.label, actions.move(*at, m.key)) for m in moves),
            ),
            able and _next_test(model, live, row),
            not urgent and helps,
            h(
                "div.row.close",
                not row.out and button(f"Edit {row.name}", editor.edit(row.id), "quiet", "pencil"),
                len(live.rows) > 1
                and not closed
                and button("Leave the scene", row_actions.leave(live.id, row.id), "quiet", "close"),
            ),
            disabled=bool(self.edited or self.form.mistakes),  # Or what was typed would be lost.
        )


def _race_fields(live: LiveScene, row: LiveRow) -> Fields:
    if not isinstance(row.rules, Crossing) or row.ended or row.carried:
        return {}
    fields: dict[str, Field[Any]] = {}
    if not row.progress.steps:
        fields[HEAD_START] = head_start(row.rules, "Head start")
    if len(live.rows) > 1:
        fields[PURSUER.name] = PURSUER
    return fields


@action
def open_row(model: Model, scene: str, who: str, for_help: bool = False) -> None:
    live = showing(model, scene)
    if who not in live.everyone:
        raise StaleActionError
    model.dialog = RowDialog(live, live.everyone[who], for_help=for_help)


def _next_test(model: Model, live: LiveScene, row: LiveRow) -> Child:
    if not (row.test and row.attempt):
        return None
    proposed = proposal(row.attempt.check, row.saved.boosts)
    boost = partial(row_actions.boost, live.id, row.id, row.version)
    points = model.game.points_left(row.who.values)
    return (
        h(
            "div.draw",
            h("h3.label", "Next"),
            test_line(row.test),
            map(breakdown, row.test.sums()),
        ),
        not row.half_entered and odds_view.boosts(proposed, points, live.display, boost),
    )


def _help(model: Model, live: LiveScene, row: LiveRow) -> Child:
    def line(found: helping.Offer) -> Child:
        act = partial(row_actions.help_out, live.id, row.id, found.key)
        if found.help.key == CARRY:
            then = found.carrying()
            start = (
                f"From {then.rules.gauge().label}. "
                if then.progress.covered
                < max(found.team[0].progress.covered, found.other.progress.covered)
                else ""
            )
            return offer(found.label, (start, what_they_face(then)), act(False), "carry")
        if not (test := found.test()):
            return button(found.label, act(False))
        roller, check = test
        own, faces = model.campaign.preferences.own_dice, row_parts.odds_of(check, live.display)
        other = f"Let Foothold {check.verb.lower()}" if own else f"Enter real {model.game.piece[1]}"
        return h(
            "div.heading.named",
            offer(
                found.label, (found.help.together and f"{roller.name}: ", faces), act(own), "party"
            ),
            check.tested
            and button(
                h("span.unseen", f"{other}: {found.label}"),
                act(not own),
                "",
                "check" if own else "pencil",
            ),
        )

    groups = []
    for help, found in groupby(helping.offers(live, row), lambda each: each.help):
        lines = [line(each) for each in found]
        body = h("div.stack.tight", lines), rulings([Note(RULING, help.ruling)])
        long = len(lines) > _SHORT_LIST or (row.in_play and not help.from_outside)
        groups.append(
            fold(help.key, help.title, body) if long else (h("h3.label", help.title), body)
        )
    return groups
