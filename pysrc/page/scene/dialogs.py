"""A scene's dialogs: its set-up, one row in full, and who joins."""

from functools import partial
from itertools import groupby
from typing import Any

from athletics._core.errors import InputError
from athletics._core.forecast import forecast
from athletics._core.rulings import RULING, Note
from athletics._core.scene import CARRY, Scene
from athletics._core.words import counted, listed, percent
from athletics._games import SKILLS
from athletics._play.scenes import helping, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.drawing.art import art_of
from ..app.drawing.characters import character_list
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import (
    breakdown,
    button,
    button_row,
    facts,
    fold,
    notice,
    offer,
    rulings,
    test_line,
    tickbox,
)
from ..app.model import Model
from ..check import odds_view, result_view
from ..check.charts import Bar, chart, is_telling
from ..check.proposal import proposal
from ..party import editor
from . import actions, changes, row_actions, row_view, setup

_MOST_WEIGHED = 12  # In a larger party, the odds wait for the rows.
_SHORT_LIST = 4


def set_up(model: Model, dialog: setup.SetScene) -> Child:
    live, trouble = None, ""
    try:
        live = None if dialog.form.mistakes else dialog.planned(model)
    except InputError as error:
        trouble = str(error)
    busy: dict[str, list[str]] = {}
    for who in dialog.ticked(model):
        if saved := model.campaign.scenes.holding(who.id):
            stage = saved.rows[who.id].progress.stage
            name = who.name + f" (still {stage})" * (stage in saved.kind.stages)
            busy.setdefault(SKILLS[saved.skill].title.lower(), []).append(name)
    return (
        _party(model, live) if dialog.party else _forecast(live.rows[0]) if live else None,
        trouble and notice(h("p", trouble), tone="bad"),
        (
            h("p.caution", f"Starting pauses {listed(names)} in the {title}, which can be resumed.")
            for title, names in busy.items()
        ),
        rulings([Note(RULING, dialog.kind.ruling)] * bool(dialog.kind.ruling)),
    )


def _party(model: Model, live: LiveScene | None) -> Child:
    members, here = model.campaign.party.members(model.skill.game), setup.present(model)
    rows = live.everyone if live and len(here) <= _MOST_WEIGHED else {}

    boxes = (
        tickbox(
            h(
                "span",
                h("span", who.name, translate="no"),
                " ",
                art_of(who.game).status(who.values),
                " ",
                h("small", _faces(rows[who.id]) if who.id in rows else ""),
            ),
            setup.tick.awaiting(who.id),
            who in here,
        )
        for who in members
    )
    everyone = len(here) == len(members)
    all_or_none = setup.tick("", not everyone)
    return (
        h("p.hint", summary.about(live) if live else ""),
        h("fieldset.present", h("legend", "Present"), boxes),
        len(members) > _SHORT_LIST * 2
        and button_row(button("Untick all" if everyone else "Tick all", all_or_none)),
    )


def _faces(row: LiveRow) -> Child:
    move = row.moves[0]
    return row.blocked or (row_view.odds_line(row, move.check) if move.check else move.label)


def _forecast(row: LiveRow) -> Child:
    scene: Scene[Any] = row.rules
    if row.blocked:
        return notice(h("p", row.blocked), tone="info" if scene.lacks() else "bad")
    if not (way := scene.strides()):
        return None
    (chance, rolls), mishap, within = forecast(way)
    noun = scene.check.verb.lower()
    figures = [("Gets there", percent(chance))]
    figures += [("Usually takes", counted(round(rolls), noun))] * bool(rolls)
    figures += [(f"Ends in {scene.mishap}", percent(mishap))] * bool(scene.mishap)
    series = [Bar(str(n), p) for n, p in within.items()]
    title = f"Chance of getting there within this many {noun}s"
    return (
        facts(figures, "facts.big"),
        bool(series) and is_telling(series) and chart(title, series, tallest=1, label_every=2),
        scene.unforeseen() and h("p.caution", scene.unforeseen()),
    )


def one_row(model: Model, dialog: row_actions.RowDialog) -> Child:
    live = model.live_scene() if model.scene == dialog.scene else None
    if not live or not (row := live.everyone.get(dialog.who)):
        return h("p", "They are no longer in this scene.")
    at, able = (live.id, row.id, row.moment), row in live.movers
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
            (button(*choice) for choice in row_view.choices(live, row)),
            (button(m.label, actions.move(*at, m.key)) for m in moves),
        ),
        able and _next_test(model, live, row),
        not urgent and helps,
        h(
            "div.row.close",
            not row.out and button(f"Edit {row.name}", editor.edit(row.id), "quiet", "pencil"),
            len(live.rows) > 1
            and not closed
            and button("Leave the scene", row_actions.leave(*at[:2]), "quiet", "close"),
        ),
        disabled=bool(dialog.edited or dialog.form.mistakes),  # Or what was typed would be lost.
    )


def _next_test(model: Model, live: LiveScene, row: LiveRow) -> Child:
    if not (row.test and row.attempt):
        return None
    proposed = proposal(row.attempt.check, row.saved.boosts)
    boost = partial(row_actions.boost, live.id, row.id, row.moment)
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
            start = f"From {then.rules.gauge().label}. " * (
                then.progress.covered
                < max(found.team[0].progress.covered, found.other.progress.covered)
            )
            return offer(found.label, (start, _faces(then)), act(False), "carry")
        if not (test := found.test()):
            return button(found.label, act(False))
        roller, check = test
        own, faces = model.campaign.preferences.own_dice, row_view.odds_of(check, live.display)
        other = f"Let Foothold {check.verb.lower()}" if own else f"Enter real {model.game.piece[1]}"
        return h(
            "div.heading.named",
            offer(
                found.label, (f"{roller.name}: " * found.help.together, faces), act(own), "party"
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


def joiners(dialog: changes.Join) -> Child:
    extra = changes.add_extra(dialog.scene)
    return (
        dialog.others and character_list(dialog.others, "", partial(changes.join, dialog.scene)),
        offer("A guard or a rival", "For this scene only, and not for the party", extra, "plus"),
    )
