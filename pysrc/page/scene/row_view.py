"""One character's row in a scene. It keeps its height, so that no button moves between taps."""

from functools import lru_cache
from typing import Any, NamedTuple

from athletics._core.attempt import Boosts
from athletics._core.check import Check
from athletics._core.draws import Test
from athletics._core.fields import changed
from athletics._core.scene import BAD_END, GOOD_END, ROPE
from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.advice import gist
from athletics._play.scenes import helping, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow
from athletics._play.scenes.steps import labelled

from ..app.actions import Action
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, Html, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button
from ..check.proposal import proposal, weighed
from ..shell import openers
from . import actions, row_actions
from .picture import initials, tone

_ON_A_PHONE = 5  # Buttons for real dice, beside the two that every row has.
Choice = tuple[str, Action]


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
        None if able else next(iter(choices(live, row, on_row=True)), None),
    )
    return _row(row, around)


def choices(live: LiveScene, row: LiveRow, *, on_row: bool = False) -> list[Choice]:
    """What can be done for someone who has no next step, the likeliest first."""
    if row.out or live.saved.closed:
        return []
    at, rules, check = (live.id, row.id, row.moment), row.rules, row.rules.check
    if row.paused:
        return [("Resume", actions.resume(*at[:2]))]
    if row.carried:
        return [("Put down", row_actions.put_down(*at))]
    if row.saved.chase.caught_by:
        return [("Let the chase go on", row_actions.let_go_on(*at))]
    if not row.ended:
        lacks = [
            (f"Set {check.fields[k].label}", row_actions.ask_for(*at[:2], k)) for k in rules.lacks()
        ]
        if check.waivable(rules.display) and row.blocked:
            return [(check.fields[check.waiver].label, row_actions.allow(*at))]
        return lacks
    found = _after_the_end(live, row) if on_row else []
    if row.progress.stage == BAD_END and rules.again():
        found.append(("Try again", row_actions.try_again(*at)))
    return found


def odds_line(row: LiveRow, check: Check | None) -> Child:
    if row.half_entered and row.test:
        return f"{row.test.name}: ", _asked(row.test)
    return odds_of(check, row.rules.display, row.saved.boosts) if check else "No test"


def odds_of(check: Check, display: Display, boosts: Boosts | None = None) -> Child:
    """The first test, and the odds of the whole check."""
    attempt, odds = weighed(proposal(check, boosts or {}))
    figure, caption = gist(attempt.check, odds, display)
    figure = f"about {figure}" if caption == "on average" else figure
    if not odds.tests:
        return f"No test · {figure}" if odds.allowed else figure
    return f"{odds.tests[0].name}: ", _asked(odds.tests[0]), f" · {figure}"


def _asked(test: Test[Any]) -> Html:
    return h("b", str(test).replace(" against ", " vs "))


def _after_the_end(live: LiveScene, row: LiveRow) -> list[Choice]:
    """Shortcuts to what the row's dialog has."""
    step, game, found = live.told.get(row.id), GAMES[row.who.game], []
    details = row_actions.open_row(live.id, row.id)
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
            found.append(("Record harm", openers.record_harm(row.id, injury)))
    if row.progress.stage == GOOD_END and live.unfinished:
        for offer in helping.offers(live, row, only=ROPE):
            found.append(
                (offer.help.title, row_actions.help_out(live.id, row.id, offer.key, False))
            )
        others = [other.rules for other in live.unfinished]
        helps = (x for x in live.saved.kind.helps if x.key != ROPE)
        found += [
            (x.title, details) for x in helps if any(row.rules.can_help(x.key, o) for o in others)
        ]
    return found


@lru_cache(maxsize=128)
def _row(row: LiveRow, around: _Around) -> Html:
    rules, art = row.rules, art_of(row.who.game)
    told = _last_step(row, around)
    more = row_actions.open_row(around.scene, row.id)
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
                and (h("span.tag" + ".alarm" * bool(rules.alarm()), around.standing), " "),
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
    look = f"lane.is-{tone(row)}" + ".still" * (not around.able)
    return h(f"div.{look}", head, below)


def _last_step(row: LiveRow, around: _Around) -> str:
    """Or before any, what they bring."""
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
        else f"{fields[k].short} " * (type(v) is not str) + fields[k].show(v, rules.display)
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
    at, first = (around.scene, row.id, row.moment), row.moves[0]
    if not row.test:
        moves = [] if around.alone else [m for m in row.moves[:2] if not row.rules.blocked(m)]
        return bool(moves) and h(
            "div.keys.wordy", (button(m.label, actions.move(*at, m.key)) for m in moves)
        )
    game, verb = GAMES[row.who.game], row.rules.check.verb
    keypad = art_of(game.key).keypad(row.test)
    enter = actions.enter(around.scene, [[row.id, row.moment]])
    roll: dict[str, Any] = {"aria_label": f"{verb} for {row.name}", "disabled": row.half_entered}
    if not keypad.quick:
        return h(
            "div.keys.wordy",
            button(keypad.prompt, enter, glyph="pencil"),
            row.awaits_rescue
            and button(
                row.rules.helps[0].title,
                row_actions.open_row(around.scene, row.id, True),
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
                "wide" * (n >= _ON_A_PHONE),
                aria_label=spoken,
            )
            for n, (label, group, spoken, note) in enumerate(keypad.quick)
        ),
        button(icon("pencil"), enter, "other", aria_label=f"Enter {row.name}'s {game.piece[1]}"),
        button(icon("check"), actions.move(*at, first.key), "rolled", **roll),
        role="group",
        aria_label=keypad.question,
    )
