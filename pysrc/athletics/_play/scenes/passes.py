"""Moves the clock in combat, and applies the elapsed time to each row."""

from fractions import Fraction
from math import ceil
from typing import Any

from ..._core.errors import InputError
from ..._core.scene import GOOD_END, MoveResult, Scene
from ..._core.words import listed
from ..._games import GAMES
from .editor import SceneEditor
from .live import LiveScene
from .moment import NEXT_PASS, Combat, Event, RowChange
from .row import LiveRow


def landed(live: LiveScene) -> list[LiveRow]:
    """Returns the rows whose fall must be rolled before the clock goes on."""
    return [row for row in live.present if row.is_falling and row.moves]


def something_will_happen(live: LiveScene) -> bool:
    return any(row.rules.quiet_time() is not None for row in live.present)


def next_pass(editor: SceneEditor, *, until_something_happens: bool = False) -> None:
    """Logs one event that advances the clock by a pass, or until something happens to a row."""
    live = editor.live
    if names := [row.name for row in landed(live)]:
        raise InputError(f"Roll the fall for {listed(names)} first.")
    dead = GAMES[live.saved.game].is_dead
    living = [row for row in live.present if not (row.is_down and dead(row.who.values))]
    passes = max((row.rules.passes for row in living), default=1)
    rules = {row.id: row.rules for row in live.present if row.rules.quiet_time() is not None}
    now, results = live.moment.combat, dict[str, MoveResult]()
    while True:
        turns = _turns_to_skip(rules, live.kind.turn) if until_something_happens else 0
        turns = max(turns, now.number >= passes)
        now = Combat(now.turn + turns, 1 if turns else now.number + 1)
        results = {id: r.next_pass(turns * r.turn, now.number) for id, r in rules.items()}
        rules = {id: r.at(results[id].progress, r.check) for id, r in rules.items()}
        quiet = not any(made.harm or made.text for made in results.values())
        if not (until_something_happens and quiet and _soonest(rules) is not None):
            break
    _log(editor, now, results)


def _soonest(rules: dict[str, Scene[Any]]) -> Fraction | None:
    times = (each.quiet_time() for each in rules.values())
    return min((Fraction(time) for time in times if time is not None), default=None)


def _turns_to_skip(rules: dict[str, Scene[Any]], turn: int) -> int:
    return ceil((_soonest(rules) or 0) / turn)


def _log(editor: SceneEditor, now: Combat, results: dict[str, MoveResult]) -> None:
    live = editor.live
    time = live.time + (now.turn - live.moment.combat.turn) * live.kind.turn
    changes: dict[str, RowChange] = {}
    for id, made in results.items():
        before = live.everyone[id].progress
        if (progress := made.progress) == before:
            continue
        arrives = progress.stage == GOOD_END != before.stage
        finish = time if arrives else progress.finish
        changes[id] = {"progress": progress._replace(time=max(before.time, time), finish=finish)}
    text = (
        f"Next {live.rules.clock.combat_step}"
        if now.turn <= live.moment.combat.turn + 1
        else "Time passes"
    )
    event = Event("", text, changes, NEXT_PASS, combat=now, not_before=time)
    editor.log(*editor.with_results(event, editor.new_entry("", text), results))
