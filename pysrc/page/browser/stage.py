"""Draws the place where checks are made: the form or the scene, the result and the odds."""

from athletics._core.check import Skill
from athletics._core.units import Display
from athletics._play.party import Character
from athletics._play.tracker import Tracker
from athletics._play.turn import Turn

from ..views import forms, result, scene
from ..views import odds as odds_views
from ..views.html import Html, h, join
from . import device, dom
from .app import App


def draw_check(app: App, character: Character, say: Display) -> None:
    desk = app.desk
    check, form, skill = desk.check(), desk.form, desk.skill
    dom.fill(form, form.catch_up(check.values, say))
    dom.put(f"{form.id}-strip", forms.strip(skill.stat_fields(), check.values, say))
    if forms.rare(skill):
        dom.put(f"{form.id}-set", forms.adjustments(check, say))
    about_link = forms.link_notice(skill, desk.overrides, desk.link_errors, character.name, say)
    dom.put("link-notice", about_link)

    current = desk.is_current(check)
    app.prospects.answered = _draw_result(
        app, desk.turn, character, say, current=current, open=desk.turn_open
    )
    if not desk.readable:
        app.prospects.clear(odds_views.unreadable(), odds_views.reset_only())
        _draw_buttons(skill.verb, skill, typed=False)
        return
    now = app.prospects.show(check, desk.karma_dice, character, say, in_scene=False)
    _draw_buttons(odds_views.roll_label(check, now), skill, typed=bool(now.tests))
    running = Tracker(app.campaign, character).running()
    dom.put("resume", scene.resume(running) if running else "")
    device.go(desk.address(), new_entry=False)


def draw_scene(app: App, character: Character, say: Display) -> None:
    tracker = app.desk.tracker
    saved = tracker.saved()
    for region in ("link-notice", "resume"):
        dom.put(region)
    if not saved:
        dom.put("tracker", scene.no_scene(character.name))
        _draw_result(app, None, character, say)
        app.prospects.clear()
        _draw_buttons("Back to the check", app.desk.skill, typed=False)
        return
    now = tracker.scene(saved)
    dom.put("tracker", scene.tracker_view(now, saved))
    step = h("p.unseen", f"{saved.past[-1].text}. {now.clock()}.") if saved.past else Html()
    app.prospects.answered = _draw_result(app, tracker.turn(), character, say, spoken=step)
    move = None if saved.progress.over else now.moves()[0]
    typed = False
    if move and move.check:
        chances = app.prospects.show(move.check, app.desk.karma_dice, character, say, in_scene=True)
        typed = bool(chances.tests)
    else:
        app.prospects.clear()
    _draw_buttons(move.label if move else "Finish", app.desk.skill, typed=typed)


def _draw_result(
    app: App,
    turn: Turn | None,
    character: Character,
    say: Display,
    *,
    current: bool = True,
    open: bool = True,
    spoken: Html | None = None,
) -> bool:
    """Says whether a result is showing."""
    entry = app.campaign.log.get(turn.entry) if turn else None
    if turn and entry and current and open and not entry.undone:
        roller = app.campaign.party.get(turn.character.id) or character
        dom.put("result", join(spoken, result.result_view(turn, say, in_scene=entry.in_scene)))
        dom.put("next", result.next_steps(turn, entry, roller, app.undo_label(entry.id)))
        dom.mark("result", "data-outcome", turn.result.outcome.value)
        dom.mark("outcome", "class", f"outcome is-{turn.result.outcome}")
        return True
    dom.mark("result", "data-outcome", None)
    dom.mark("outcome", "class", "outcome")
    dom.put("result", spoken or "")
    dom.put("next", result.earlier(entry, current=current, open=open) if entry else "")
    return False


def _draw_buttons(label: str, skill: Skill, *, typed: bool) -> None:
    dom.put("roll", label)
    dom.put("type-label", "Enter real dice" if skill.game == "sr3" else "Enter real cards")
    dom.mark("type", "hidden", None if typed else "")
