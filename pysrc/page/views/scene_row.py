"""One character's row in a scene. It keeps its height, so that no button moves between taps."""

from functools import lru_cache
from typing import Any, NamedTuple

from athletics._core.attempt import Boosts
from athletics._core.check import Check
from athletics._core.fields import changed
from athletics._core.scene import BAD_END, GOOD_END, ROPE
from athletics._core.tests import Test
from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.advice import gist
from athletics._play.scenes import helping, telling
from athletics._play.scenes.lane import Lane
from athletics._play.scenes.lineup import Lineup
from athletics._play.scenes.steps import labelled

from ..model import openers, scene_rows, scenes
from ..model.actions import Action
from ..model.odds import proposal, weighed
from .art import art_of
from .html import Child, Html, h
from .icons import icon
from .scene_picture import initials, tone
from .widgets import button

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


def draw(lineup: Lineup, lane: Lane) -> Html:
    able, step = lane in lineup.movers, lineup.told.get(lane.id)
    around = _Around(
        lineup.id,
        telling.standing(lineup, lane),
        telling.last_step(lineup, lane),
        step.tests if step and step.row == lane.id else (),
        able,
        len(lineup.lanes) == 1,
        None if able else next(iter(choices(lineup, lane, on_row=True)), None),
    )
    return _row(lane, around)


def choices(lineup: Lineup, lane: Lane, *, on_row: bool = False) -> list[Choice]:
    """What can be done for someone who has no next step, the likeliest first."""
    if lane.out or lineup.saved.closed:
        return []
    at, scene, check = (lineup.id, lane.id, lane.moment), lane.scene, lane.scene.check
    if lane.paused:
        return [("Resume", scenes.resume(*at[:2]))]
    if lane.carried:
        return [("Put down", scene_rows.put_down(*at))]
    if lane.row.chase.caught_by:
        return [("Let the chase go on", scene_rows.let_go_on(*at))]
    if not lane.ended:
        lacks = [
            (f"Set {check.fields[k].label}", scene_rows.ask_for(*at[:2], k)) for k in scene.lacks()
        ]
        if check.waivable(scene.say) and lane.blocked:
            return [(check.fields[check.waiver].label, scene_rows.allow(*at))]
        return lacks
    found = _after_the_end(lineup, lane) if on_row else []
    if lane.progress.stage == BAD_END and scene.again():
        found.append(("Try again", scene_rows.try_again(*at)))
    return found


def odds_line(lane: Lane, check: Check | None) -> Child:
    if lane.half_entered and lane.test:
        return f"{lane.test.name}: ", _asked(lane.test)
    return odds_of(check, lane.scene.say, lane.row.boosts) if check else "No test"


def odds_of(check: Check, say: Display, boosts: Boosts | None = None) -> Child:
    """The first test, and the odds of the whole check."""
    attempt, odds = weighed(proposal(check, boosts or {}))
    figure, caption = gist(attempt.check, odds, say)
    figure = f"about {figure}" if caption == "on average" else figure
    if not odds.tests:
        return f"No test · {figure}" if odds.allowed else figure
    return f"{odds.tests[0].name}: ", _asked(odds.tests[0]), f" · {figure}"


def _asked(test: Test[Any]) -> Html:
    return h("b", str(test).replace(" against ", " vs "))


def _after_the_end(lineup: Lineup, lane: Lane) -> list[Choice]:
    """Shortcuts to what the row's dialog has."""
    step, game, found = lineup.told.get(lane.id), GAMES[lane.who.game], []
    details = scene_rows.open_row(lineup.id, lane.id)
    several = len(lineup.lanes) > 1
    if (
        several
        and lane.progress.stage == BAD_END
        and step
        and (logged := lineup.open_result(step.entry))
    ):
        if game.points_left(lane.who.values):
            found.append((art_of(game.key).points, details))
        if injury := logged.attempt.check.injury(logged.result):
            found.append(("Record harm", openers.record_harm(lane.id, injury)))
    if lane.progress.stage == GOOD_END and lineup.unfinished:
        for offer in helping.offers(lineup, lane, only=ROPE):
            found.append(
                (offer.help.title, scene_rows.help_out(lineup.id, lane.id, offer.key, False))
            )
        others = [other.scene for other in lineup.unfinished]
        helps = (x for x in lineup.saved.kind.helps if x.key != ROPE)
        found += [
            (x.title, details) for x in helps if any(lane.scene.can_help(x.key, o) for o in others)
        ]
    return found


@lru_cache(maxsize=128)
def _row(lane: Lane, around: _Around) -> Html:
    scene, art = lane.scene, art_of(lane.who.game)
    told = _last_step(lane, around)
    more = scene_rows.open_row(around.scene, lane.id)
    head = h(
        "div.who-line",
        h("span.badge", initials(lane.name), aria_hidden="true"),
        h(
            "div",
            h(
                "p.first",
                h("b.name", lane.name, translate="no"),
                " ",
                not around.alone and h("span.unseen.if-up", "Up next. "),
                art.status(lane.who.values),
                " ",
                h("span.far", scene.gauge().label),
            ),
            h(
                "p",
                around.standing
                and (h("span.tag" + ".alarm" * bool(scene.alarm()), around.standing), " "),
                told,
            ),
            around.able
            and h("p", odds_line(lane, lane.moves[0].check) if lane.attempt else scene.count()),
        ),
        button(
            h("span.unseen", f"More for {lane.name}"), more, "quiet", "more", aria_haspopup="dialog"
        ),
    )
    below = _keys(lane, around) if around.able else _still(lane, around)
    look = f"lane.is-{tone(lane)}" + ".still" * (not around.able)
    return h(f"div.{look}", head, below)


def _last_step(lane: Lane, around: _Around) -> str:
    """Or before any, what they bring."""
    if lane.half_entered and lane.attempt:
        return " · ".join(map(labelled, lane.attempt.draws.values()))
    if around.told:
        tests = around.tests[-1:] if around.able and not around.alone else ()
        same = f"{lane.test.name}, " if lane.test else ""  # The line below has its name.
        return " · ".join((around.told, *(test.removeprefix(same) for test in tests)))
    scene, fields = lane.scene, lane.scene.brings()
    return ", ".join(
        fields[k].label
        if v is True
        else f"{fields[k].short} " * (type(v) is not str) + fields[k].show(v, scene.say)
        for k, v in changed(fields, scene.check.values).items()
    )


def _still(lane: Lane, around: _Around) -> Child:
    if lane.paused and not lane.ended:
        lines: tuple[str, ...] = ("Paused for another scene",)
    else:
        lines = (lane.blocked,) if lane.in_play and lane.blocked else around.tests
    return h(
        "div.outcome-line",
        h("div", (h("p", line) for line in lines)),
        around.choice and button(*around.choice),
    )


def _keys(lane: Lane, around: _Around) -> Child:
    at, first = (around.scene, lane.id, lane.moment), lane.moves[0]
    if not lane.test:
        moves = [] if around.alone else [m for m in lane.moves[:2] if not lane.scene.blocked(m)]
        return bool(moves) and h(
            "div.keys.wordy", (button(m.label, scenes.move(*at, m.key)) for m in moves)
        )
    game, verb = GAMES[lane.who.game], lane.scene.check.verb
    keypad = art_of(game.key).keypad(lane.test)
    enter = scenes.enter(around.scene, [[lane.id, lane.moment]])
    roll: dict[str, Any] = {"aria_label": f"{verb} for {lane.name}", "disabled": lane.half_entered}
    if not keypad.quick:
        return h(
            "div.keys.wordy",
            button(keypad.prompt, enter, glyph="pencil"),
            lane.awaits_rescue
            and button(
                lane.scene.helps[0].title,
                scene_rows.open_row(around.scene, lane.id, True),
                "primary",
            ),
            not around.alone and button(verb, scenes.move(*at, first.key), "", "check", **roll),
        )
    return h(
        "div.keys",
        (
            button(
                (label, note and h("small", note)),
                scenes.answer(*at, group, spoken),
                "wide" * (n >= _ON_A_PHONE),
                aria_label=spoken,
            )
            for n, (label, group, spoken, note) in enumerate(keypad.quick)
        ),
        button(icon("pencil"), enter, "other", aria_label=f"Enter {lane.name}'s {game.piece[1]}"),
        button(icon("check"), scenes.move(*at, first.key), "rolled", **roll),
        role="group",
        aria_label=keypad.question,
    )
