"""Draws the place where checks are made: the form or the scene, the result and the odds."""

from functools import lru_cache

from athletics._core.check import Check, Skill
from athletics._core.odds import Odds, odds
from athletics._core.units import Display
from athletics._games import SKILLS
from athletics._play.advice import advise, one_more_die
from athletics._play.attempt import Attempt
from athletics._play.campaign import Turn
from athletics._play.party import Character

from ..views import forms, result, scene
from ..views import odds as odds_views
from ..views.html import Html, h, join
from . import device, dom
from .app import App

_Key = tuple[str, tuple[tuple[str, object], ...], tuple[tuple[str, int], ...]]
_advised: tuple[_Key, int, Display] | None = None


def _key(check: Check, karma_dice: dict[str, int]) -> _Key:
    return check.key, tuple(check.values.items()), tuple(karma_dice.items())


@lru_cache(maxsize=32)
def _odds(key: _Key) -> Odds:
    skill, values, karma_dice = key
    check = SKILLS[skill](dict(values))
    return odds(check, Attempt(check, None, dict(karma_dice), {}).adjust)


def odds_of(check: Check, karma_dice: dict[str, int]) -> Odds:
    return _odds(_key(check, karma_dice))


def draw_check(app: App, character: Character, say: Display) -> None:
    desk = app.desk
    check, form, skill = desk.check(), desk.form, desk.skill
    dom.fill(form, form.catch_up(check.values, say))
    dom.put(f"{form.id}-strip", forms.strip(skill.stat_fields(), check.values, say))
    if forms.rare(skill):
        dom.put(f"{form.id}-set", forms.adjustments(check, say))
    about_link = forms.link_notice(skill, desk.overrides, desk.link_errors, character.name, say)
    dom.put("link-notice", about_link)

    turn = desk.turn if desk.turn and desk.turn.attempt.check.key == skill.key else None
    answered = _draw_result(app, turn, character, say, current=desk.is_current(check))
    _draw_odds(app, check if desk.readable else None, character, say, answered=answered)
    if not desk.readable:
        dom.put("odds", odds_views.unreadable())
        dom.put("tools", odds_views.reset_only())
        _draw_buttons(skill.verb, skill, typed=False)
        return
    now = odds_of(check, desk.karma_dice)
    _draw_buttons(odds_views.roll_label(check, now), skill, typed=bool(now.tests))
    dom.put("tools", odds_views.tools(check))
    saved = desk.tracker.saved()
    dom.put("resume", scene.resume(saved) if saved and not saved.progress.over else "")
    device.go(desk.address(), new_entry=False)


def draw_scene(app: App, character: Character, say: Display) -> None:
    tracker = app.desk.tracker
    saved = tracker.saved()
    for region in ("link-notice", "tools", "resume"):
        dom.put(region)
    if not saved:
        dom.put("tracker", scene.no_scene(character.name))
        _draw_result(app, None, character, say)
        _draw_odds(app, None, character, say)
        _draw_buttons("Back to the check", app.desk.skill, typed=False)
        return
    now = tracker.scene(saved)
    dom.put("tracker", scene.tracker_view(now, saved, say))
    turn = app.scene_turn if app.scene_turn and tracker.is_latest(saved, app.scene_turn) else None
    step = h("p.unseen", f"{saved.past[-1].text}. {now.clock()}.") if saved.past else Html()
    answered = _draw_result(app, turn, character, say, spoken=step)
    move = None if saved.progress.over else now.moves()[0]
    check = move.check if move else None
    _draw_odds(app, check, character, say, answered=answered)
    typed = bool(check and odds_of(check, app.desk.karma_dice).tests)
    _draw_buttons(move.label if move else "Finish", app.desk.skill, typed=typed)


def _draw_result(
    app: App,
    turn: Turn | None,
    character: Character,
    say: Display,
    *,
    current: bool = True,
    spoken: Html | None = None,
) -> bool:
    """Says whether a result is showing."""
    entry = app.campaign.log.get(turn.entry) if turn else None
    if turn and entry and current and not entry.undone:
        roller = app.campaign.party.get(turn.character.id) or character
        dom.put("result", join(spoken, result.result_view(turn, say)))
        dom.put("next", result.next_steps(turn, entry, roller, app.undo_label(entry.id)))
        dom.mark("result", "data-outcome", turn.result.outcome.value)
        return True
    dom.mark("result", "data-outcome", None)
    dom.put("result", spoken or "")
    dom.put("next", result.earlier(turn, say, undone=entry.undone) if turn and entry else "")
    return False


def _draw_odds(
    app: App, check: Check | None, character: Character, say: Display, *, answered: bool = False
) -> None:
    global _advised
    karma_dice = app.desk.karma_dice
    if not check or _advised != (_key(check, karma_dice), character.karma_left(), say):
        # Old advice must not be tapped while the new is being worked out.
        _advised, app.advice, app.karma_offers = None, [], []
        dom.mark("advice", "aria-busy", "true")
    if not check:
        for region in ("odds", "glance", "advice"):
            dom.put(region)
        return
    now = odds_of(check, karma_dice)
    dom.put("glance", odds_views.glance(check, now, say))
    dom.put("odds", odds_views.odds_panel(check, now, say, answered=answered))


def _draw_buttons(label: str, skill: Skill, *, typed: bool) -> None:
    dom.put("roll", label)
    dom.put("type-label", "Enter real dice" if skill.game == "sr3" else "Enter real cards")
    dom.element("type").hidden = not typed


def upcoming(app: App) -> Check | None:
    """The check that the main button would make."""
    if app.view == "check":
        return app.desk.check() if app.desk.readable else None
    tracker = app.desk.tracker
    saved = tracker.saved() if app.view == "scene" else None
    return tracker.scene(saved).moves()[0].check if saved and not saved.progress.over else None


def draw_advice(app: App) -> None:
    """Tries out several more odds, so it waits until the answer is on screen."""
    global _advised
    if not (check := upcoming(app)):
        return
    karma_dice, left = app.desk.karma_dice, app.desk.character.karma_left()
    say = app.campaign.preferences.display()
    if _advised == (asked := (_key(check, karma_dice), left, say)):
        return
    now, attempt = odds_of(check, karma_dice), Attempt(check, None, karma_dice, {})
    _advised = asked
    app.advice = advise(attempt, now, left) if app.view == "check" else []
    app.karma_offers = list(one_more_die(attempt, now, left))
    helps = odds_views.advice_panel(check, now, app.advice, say)
    dice = odds_views.karma_dice_panel(check, now, app.karma_offers, karma_dice, say)
    dom.put("advice", join(helps, dice))
    dom.mark("advice", "aria-busy", None)
