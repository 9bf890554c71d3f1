"""The dialog with everything about one row."""

from functools import partial
from itertools import groupby
from typing import Any

from athletics._core.crossing import Crossing
from athletics._core.helping import CARRY
from athletics._core.rulings import RULING, Note
from athletics._core.scene import SURFACE
from athletics._play.scenes import helping, roster
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.actions import StaleActionError, action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, fold, notice, offer
from ..app.drawing.workings import breakdown, rulings, test_line
from ..app.model import Model
from ..check import odds_view, result_view
from ..check.proposal import proposal
from ..party import editor
from . import actions, changes, combat, gm_controls, row_actions, row_parts
from .actions import changing, open_row_of, showing
from .changes import PURSUER
from .row_parts import what_they_face
from .state import SceneState

_SHORT_LIST = 4


class RowDialog(Dialog):
    def __init__(self, live: LiveScene, row: LiveRow, *, for_help: bool) -> None:
        self.scene, self.who, self.for_help = live.id, row.id, for_help
        own = row.rules.brings() if (live.in_combat or not row.ended) and not for_help else {}
        side = {PURSUER.name: PURSUER} if _can_take_sides(live, row) and not for_help else {}
        values = {**row.usual, **row.saved.own, PURSUER.name: row.saved.pursuer}
        super().__init__(row.name, "Save" if own or side else "", {**own, **side}, values)
        self.folded, self.fold_title = [*own, *side], "What they bring" if own else "Chase"
        self.saved = dict(self.values)

    @property
    def edited(self) -> dict[str, Any]:
        return {name: value for name, value in self.values.items() if value != self.saved[name]}

    def confirm(self, model: Model) -> None:
        live, edited = showing(model, self.scene), self.edited
        row, pursuer = open_row_of(live, self.who), edited.pop(PURSUER.name, None)
        with changing(model, live, f"the change to {row.name}'s row") as editor:
            roster.bring(editor, row, edited)
            if pursuer is not None:
                roster.take_sides(editor, editor.live.everyone[row.id], pursuer)

    def lead(self, model: Model) -> Child:
        live = self._live(model)
        if not live or self.for_help:
            return None
        row = live.everyone[self.who]
        does = combat.activities(model, live, row)
        return self._unless_edited(
            gm_controls.buttons(live, row), does and (h("h3.label", "Does"), does)
        )

    def body(self, model: Model) -> Child:
        if not (live := self._live(model)):
            return h("p", "They are no longer in this scene.")
        row = live.everyone[self.who]
        at, able = (live.id, row.id, row.version), row in live.movers
        others = (m for n, m in enumerate(row.moves) if n or (live.in_combat and m.key == SURFACE))
        moves = [m for m in others if live.offers_move(row, m)]
        helps, urgent = _help(model, live, row), able and row.awaits_rescue
        return self._unless_edited(
            urgent and helps,
            _last_roll(model, live, row),
            row.in_play and row.blocked and notice(h("p", row.blocked), tone="bad"),
            h(
                "div.row.spread",
                (button(*choice) for choice in row_parts.choices(live, row)),
                (button(*choice) for choice in row_parts.way_back(live, row)),
                (button(m.label, actions.move(*at, m.key)) for m in moves),
            ),
            able and _next_test(model, live, row),
            not urgent and helps,
            h(
                "div.row.close",
                row.saved.activity
                and not (row.is_idle or live.saved.closed)
                and button(
                    f"Change the {row.skill.title.lower()}",
                    changes.edit_obstacle(live.id, row.id),
                    "quiet",
                    "pencil",
                ),
                not row.out and button(f"Edit {row.name}", editor.edit(row.id), "quiet", "pencil"),
                len(live.rows) > 1
                and not live.saved.closed
                and button("Leave the scene", row_actions.leave(live.id, row.id), "quiet", "close"),
            ),
        )

    def _live(self, model: Model) -> LiveScene | None:
        state = SceneState.of(model)
        live = state.live() if state.id == self.scene else None
        return live if live and self.who in live.everyone else None

    def _unless_edited(self, *buttons: Child) -> Child:
        """Disables buttons that would lose what was typed."""
        return h("fieldset.stack", buttons, disabled=bool(self.edited or self.form.mistakes))


def _can_take_sides(live: LiveScene, row: LiveRow) -> bool:
    return isinstance(row.rules, Crossing) and len(live.rows) > 1 and not (row.ended or row.carried)


def _last_roll(model: Model, live: LiveScene, row: LiveRow) -> Child:
    if not (logged := live.open_result(row.saved.last_roll)):
        return None
    result = h(f"div.outcome.is-{logged.result.outcome}", result_view.whole(model, logged))
    # After a miss, the sheet is opened to mend it.
    return fold("last", f"Last roll: {row.saved.told.text}", result, open=logged.result.missed)


@action
def open_row(model: Model, scene: str, who: str, for_help: bool = False) -> None:
    live = showing(model, scene)
    if who not in live.everyone:
        raise StaleActionError
    model.dialog = RowDialog(live, live.everyone[who], for_help=for_help)


def _next_test(model: Model, live: LiveScene, row: LiveRow) -> Child:
    if not (row.test and row.attempt):
        return None
    proposed = proposal(row.attempt.check, row.inputs.next_roll.boosts)
    boost = partial(row_actions.boost, live.id, row.id, row.version)
    points = model.game.points_left(row.who.values)
    return fold(
        "next",
        "Next roll",
        h("div.draw", test_line(row.test), map(breakdown, row.test.sums())),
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
                "check" if own else "keys",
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
