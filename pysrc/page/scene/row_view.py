"""One character's row in a scene. It keeps its height until they have finished."""

from functools import lru_cache
from typing import Any, NamedTuple

from athletics._core.fields import changed
from athletics._core.helping import CARRY, ROPE
from athletics._core.scene import BAD_END
from athletics._games import GAMES
from athletics._play.history.checks import LoggedCheck
from athletics._play.scenes import helping, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.moves import labelled
from athletics._play.scenes.row import LiveRow

from ..app.drawing.art import art_of
from ..app.drawing.html import Child, Html, h, with_classes
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button
from . import actions, combat, gm_controls, row_actions, row_sheet
from .picture import initials, tone
from .row_parts import Choice, choices, odds_line, way_back

_ON_A_PHONE = 5  # Buttons for real dice, beside the two that every row has.


class _Around(NamedTuple):
    """What a row shows that depends on the rest of the scene."""

    scene: str
    standing: str
    told: str
    able: bool
    done: bool
    alone: bool
    choice: Choice | None
    second_chance: Html | None
    carrying: str


def draw(live: LiveScene, row: LiveRow, *, takes_one: bool) -> Html:
    able = row in live.movers
    busy = able and (row.in_play or bool(row.test))
    shortcuts = [] if busy else [*_after_the_end(live, row, takes_one), *choices(live, row)]
    if live.in_combat and not live.over:
        shortcuts = _in_combat(live, row, shortcuts)
    around = _Around(
        scene=live.id,
        standing=summary.standing(live, row),
        told=summary.last_step(live, row),
        able=able,
        done=not (able or row.paused or (row.in_play and not live.over)),
        alone=len(live.rows) == 1,
        choice=next(iter(shortcuts), None),
        second_chance=_second_chance(live, row),
        carrying=summary.carrying(live, row),
    )
    return _combat_row(row, around) if live.in_combat else _row(row, around)


def _in_combat(live: LiveScene, row: LiveRow, shortcuts: list[Choice]) -> list[Choice]:
    """Lists what a row's one button could be in combat, the likeliest first."""
    if row.out or row.test or row.is_falling or row.progress.pending:
        return []
    if row.able and not (move := row.moves[0]).beside:
        return [(move.label, actions.move(live.id, row.id, row.version, move.key))]
    does = ("Does…", combat.pick_activity(live.id, row.id))
    return shortcuts if row.is_down else [*shortcuts, does]


def _own_roll(live: LiveScene, row: LiveRow) -> LoggedCheck | None:
    """Their last roll, while it can still be changed."""
    logged = None if row.out or live.saved.closed else live.open_result(row.saved.last_roll)
    return logged if logged and logged.entry.character == row.id else None


def _second_chance(live: LiveScene, row: LiveRow) -> Html | None:
    if not (row.saved.told.missed and (points := GAMES[row.who.game].points_left(row.who.values))):
        return None
    logged = _own_roll(live, row)
    return logged and art_of(row.who.game).second_chance(logged, points)


def _after_the_end(live: LiveScene, row: LiveRow, takes_one: bool) -> list[Choice]:
    """Lists shortcuts to what the sheet has for someone who has finished."""
    if row.out or live.saved.closed or row.saved.caught_by or not row.ended:
        return []
    at = live.id, row.id, row.version
    if not live.in_combat and (back := way_back(live, row)):
        return back
    if row.saved.sits_out:
        if row.is_down:
            return []
        if takes_one and not any(other.is_past for other in live.rows):
            return [("Does it instead", gm_controls.take_over(*at))]
        return [("Takes part", gm_controls.set_sitting_out(*at, False))] if live.unfinished else []
    if row.progress.stage == BAD_END:
        logged = _own_roll(live, row) if row.saved.told.missed else None
        injury = logged and logged.attempt.check.injury(logged.result)
        return (
            [("Record harm", gm_controls.ask_for_wound(live.id, row.id, injury))] if injury else []
        )
    if not (row.is_through and live.unfinished):
        return []
    if rope := next(helping.offers(live, row, only=ROPE), None):
        return [(rope.help.title, row_actions.help_out(live.id, row.id, rope.key, False))]
    return [
        (help.title, row_sheet.open_row(live.id, row.id, True))
        for help in row.kind.helps
        if help.key not in (ROPE, CARRY) and any(helping.offers(live, row, only=help.key))
    ]


@lru_cache(maxsize=128)
def _row(row: LiveRow, around: _Around) -> Html:
    rules = row.rules
    step = rules.doing() if row.progress.pending else _last_step(row, around)
    beside = rules.beside() if row.saved.beside else ""
    told = " · ".join(filter(None, dict.fromkeys((step, beside))))
    carrying = around.carrying and (h("b", around.carrying), told and " · ")
    lines = (
        h("p", _tag(row, around), carrying, told),
        around.able and h("p", _next_move(row)),
    )
    put_down = not row.carried and _put_down(row, around)
    choice = around.choice if around.done else None
    head = _head(row, around, lines, (choice and button(*choice)) or put_down)
    below = _keys(row, around) if around.able else not around.done and _held_up(row, around)
    return h(with_classes(f"div.scene-row.is-{tone(row)}", done=around.done), head, below)


@lru_cache(maxsize=128)
def _combat_row(row: LiveRow, around: _Around) -> Html:
    """Draws a row in as few lines as it needs, since each is doing something else."""
    rules = row.rules
    is_news = around.told not in ("", rules.gauge().label) and not row.progress.pending
    told = _last_step(row, around) if is_news else ""
    rolls = around.able and bool(row.test)
    doing = "" if row.carried else rules.doing()
    why = "Paused for another scene" if row.paused else row.in_play and row.blocked
    parts = dict.fromkeys((doing, around.carrying, rules.beside(), why or told))
    lines = (
        h("p.status", _tag(row, around), " · ".join(part for part in parts if part)),
        rolls and h("p", _next_move(row)),
    )
    head = _head(row, around, lines, around.choice and button(*around.choice))
    return h(f"div.scene-row.is-{tone(row)}", head, rolls and _keys(row, around))


def _head(row: LiveRow, around: _Around, lines: Child, shortcut: Child) -> Html:
    more = row_sheet.open_row(around.scene, row.id)
    first = h(
        "p.first",
        h("b.name", row.name, translate="no"),
        " ",
        not around.alone and h("span.unseen.if-up", "Up next. "),
        art_of(row.who.game).status(row.who.values),
        " ",
        not row.saved.sits_out and h("span.far", row.rules.gauge().label),
    )
    return h(
        "div.who-line",
        h("span.badge", initials(row.name), aria_hidden="true"),
        h("div", first, lines),
        h("div.shortcuts", around.second_chance, shortcut),
        button(
            h("span.unseen", f"More for {row.name}"), more, "quiet", "more", aria_haspopup="dialog"
        ),
    )


def _tag(row: LiveRow, around: _Around) -> Child:
    look = with_classes("span.tag", alarm=row.rules.alarm())
    return around.standing and (h(look, around.standing), " ")


def _put_down(row: LiveRow, around: _Around) -> Child:
    """Draws the button for a passenger who takes the obstacle by themselves."""
    action = row_actions.put_down(around.scene, row.id, row.version)
    return bool(row.carrier) and around.able and button("Put down", action)


def _next_move(row: LiveRow) -> Child:
    if not row.attempt:
        return row.rules.count()
    notes = (*(effect.name for effect in row.saved.modifier), row.rules.count())
    return odds_line(row, row.moves[0].check), "".join(f" · {note}" for note in notes if note)


def _last_step(row: LiveRow, around: _Around) -> str:
    """Tells someone's last move, or before any, what they bring."""
    if row.half_entered and row.attempt:
        return " · ".join(map(labelled, row.attempt.draws.values()))
    if around.told or row.saved.sits_out:
        tests = () if row.carried or row.saved.sits_out else row.saved.told.tests
        if around.able:
            tests = () if around.alone else tests[-1:]
        same = f"{row.test.name}, " if row.test else ""  # The line below has its name.
        return " · ".join((around.told, *(test.removeprefix(same) for test in tests)))
    rules, fields = row.rules, row.rules.brings()
    return ", ".join(
        fields[k].label
        if v is True
        else (f"{fields[k].short} " if type(v) is not str else "")
        + fields[k].show(v, rules.display)
        for k, v in changed(fields, {**row.usual, **row.saved.own}).items()
    )


def _held_up(row: LiveRow, around: _Around) -> Child:
    why = "Paused for another scene" if row.paused else row.blocked
    return h("div.outcome-line", h("p", why), around.choice and button(*around.choice))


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
            button(keypad.prompt, enter, glyph="keys"),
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
        button(
            (icon("keys"), h("small", game.piece[1])),
            enter,
            "other",
            aria_label=f"Enter {row.name}'s {game.piece[1]}",
        ),
        button(icon("check"), actions.move(*at, first.key), "rolled", **roll),
        role="group",
        aria_label=keypad.question,
    )
