"""One character's row in a scene. It keeps its height, so that no button moves between taps."""

from functools import lru_cache
from typing import Any, NamedTuple

from athletics._core.fields import changed
from athletics._core.helping import ROPE
from athletics._core.scene import BAD_END, GOOD_END
from athletics._games import GAMES
from athletics._play.scenes import helping, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow
from athletics._play.scenes.steps import labelled

from ..app.drawing.art import art_of
from ..app.drawing.html import Child, Html, h, with_classes
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button
from ..party import openers as party_openers
from . import actions, row_actions, row_sheet
from .picture import initials, tone
from .row_parts import Choice, choices, odds_line

_ON_A_PHONE = 5  # Buttons for real dice, beside the two that every row has.


class _Around(NamedTuple):
    """What a row shows that depends on the rest of the scene."""

    scene: str
    standing: str
    told: str
    tests: tuple[str, ...]
    able: bool
    alone: bool
    choice: Choice | None


def draw(live: LiveScene, row: LiveRow) -> Html:
    able, step = row in live.movers, live.told.get(row.id)
    around = _Around(
        live.id,
        summary.standing(live, row),
        summary.last_step(live, row),
        step.tests if step and step.row == row.id else (),
        able,
        len(live.rows) == 1,
        None if able else next(iter(_after_the_end(live, row) + choices(live, row)), None),
    )
    return _row(row, around)


def _after_the_end(live: LiveScene, row: LiveRow) -> list[Choice]:
    """Lists shortcuts to what the sheet has for someone who has finished."""
    if row.out or live.saved.closed or row.saved.chase.caught_by or not row.ended:
        return []
    step, game, found = live.told.get(row.id), GAMES[row.who.game], []
    details = row_sheet.open_row(live.id, row.id)
    several = len(live.rows) > 1
    if (
        several
        and row.progress.stage == BAD_END
        and step
        and (logged := live.open_result(step.entry))
    ):
        if game.points_left(row.who.values):
            found.append((art_of(game.key).points, details))
        if injury := logged.attempt.check.injury(logged.result):
            found.append(("Record harm", party_openers.record_harm(row.id, injury)))
    if row.progress.stage == GOOD_END and live.unfinished:
        for offer in helping.offers(live, row, only=ROPE):
            found.append(
                (offer.help.title, row_actions.help_out(live.id, row.id, offer.key, False))
            )
        helps = (x for x in live.saved.kind.helps if x.key != ROPE)
        found += [
            (x.title, details)
            for x in helps
            if any(row.can_help(x.key, other) for other in live.unfinished)
        ]
    return found


@lru_cache(maxsize=128)
def _row(row: LiveRow, around: _Around) -> Html:
    rules, art = row.rules, art_of(row.who.game)
    told = _last_step(row, around)
    more = row_sheet.open_row(around.scene, row.id)
    head = h(
        "div.who-line",
        h("span.badge", initials(row.name), aria_hidden="true"),
        h(
            "div",
            h(
                "p.first",
                h("b.name", row.name, translate="no"),
                " ",
                not around.alone and h("span.unseen.if-up", "Up next. "),
                art.status(row.who.values),
                " ",
                h("span.far", rules.gauge().label),
            ),
            h(
                "p",
                around.standing
                and (h(with_classes("span.tag", alarm=rules.alarm()), around.standing), " "),
                told,
            ),
            around.able
            and h("p", odds_line(row, row.moves[0].check) if row.attempt else rules.count()),
        ),
        button(
            h("span.unseen", f"More for {row.name}"), more, "quiet", "more", aria_haspopup="dialog"
        ),
    )
    below = _keys(row, around) if around.able else _still(row, around)
    look = with_classes(f"scene-row.is-{tone(row)}", still=not around.able)
    return h(f"div.{look}", head, below)


def _last_step(row: LiveRow, around: _Around) -> str:
    """Tells someone's last step, or before any, what they bring."""
    if row.half_entered and row.attempt:
        return " · ".join(map(labelled, row.attempt.draws.values()))
    if around.told:
        tests = around.tests[-1:] if around.able and not around.alone else ()
        same = f"{row.test.name}, " if row.test else ""  # The line below has its name.
        return " · ".join((around.told, *(test.removeprefix(same) for test in tests)))
    rules, fields = row.rules, row.rules.brings()
    return ", ".join(
        fields[k].label
        if v is True
        else (f"{fields[k].short} " if type(v) is not str else "")
        + fields[k].show(v, rules.display)
        for k, v in changed(fields, rules.check.values).items()
    )


def _still(row: LiveRow, around: _Around) -> Child:
    if row.paused and not row.ended:
        lines: tuple[str, ...] = ("Paused for another scene",)
    else:
        lines = (row.blocked,) if row.in_play and row.blocked else around.tests
    return h(
        "div.outcome-line",
        h("div", (h("p", line) for line in lines)),
        around.choice and button(*around.choice),
    )


def _keys(row: LiveRow, around: _Around) -> Child:
    at, first = (around.scene, row.id, row.version), row.moves[0]
    if not row.test:
        moves = [] if around.alone else [m for m in row.moves[:2] if not row.rules.blocked(m)]
        return bool(moves) and h(
            "div.keys.wordy", (button(m.label, actions.move(*at, m.key)) for m in moves)
        )
    game, verb = GAMES[row.who.game], row.rules.check.verb
    keypad = art_of(game.key).keypad(row.test)
    enter = actions.enter(around.scene, [[row.id, row.version]])
    roll: dict[str, Any] = {"aria_label": f"{verb} for {row.name}", "disabled": row.half_entered}
    if not keypad.quick:
        return h(
            "div.keys.wordy",
            button(keypad.prompt, enter, glyph="pencil"),
            row.awaits_rescue
            and button(
                row.rules.helps[0].title,
                row_sheet.open_row(around.scene, row.id, True),
                "primary",
            ),
            not around.alone and button(verb, actions.move(*at, first.key), "", "check", **roll),
        )
    return h(
        "div.keys",
        (
            button(
                (label, note and h("small", note)),
                actions.answer(*at, group, spoken),
                "wide" if n >= _ON_A_PHONE else "",
                aria_label=spoken,
            )
            for n, (label, group, spoken, note) in enumerate(keypad.quick)
        ),
        button(icon("pencil"), enter, "other", aria_label=f"Enter {row.name}'s {game.piece[1]}"),
        button(icon("check"), actions.move(*at, first.key), "rolled", **roll),
        role="group",
        aria_label=keypad.question,
    )
