"""What is known before the roll: the target, the limits and the chances."""

from collections.abc import Callable
from functools import lru_cache, partial

from athletics._core.account import story
from athletics._core.check import Check, Outcome, waived
from athletics._core.fields import write_values
from athletics._core.odds import Odds
from athletics._core.play import play
from athletics._core.units import Display
from athletics._core.words import counted, percent
from athletics._games import GAMES
from athletics._play.advice import advise, gain_told, gist, one_more_die

from ..app.actions import Action
from ..app.drawing.art import art_of
from ..app.drawing.forecasts import figures
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button, facts, fold, offer, wired
from ..app.drawing.workings import aids, breakdown, test_line, verdict
from ..app.model import Model
from . import actions
from .charts import bars, chart, is_telling
from .proposal import Proposal, outlook, proposal, weighed
from .roll_bar import draw_other_roll, real_dice_label


def draw_bar(
    model: Model,
    frame: Frame,
    proposed: Proposal | None,
    label: str | None,
    roll: Callable[[bool, bool], Action],
) -> None:
    """Draws the roll bar. `roll` takes whether the dice are real, and are about to be typed."""
    own = model.campaign.preferences.own_dice
    anyway = proposed and model.view == "check" and _waived(proposed, model.display)
    tests = weighed(rolled)[1].tests if (rolled := anyway or proposed) else ()
    if anyway:
        label = label or f"{model.skill.verb} anyway"
    frame.put("glance", proposed and _glance(proposed, model.display, model.view == "check"))
    frame.put("roll", label or (_roll_label(proposed) if proposed else model.skill.verb))
    frame.wire("roll", roll(own and bool(tests), False))
    other = f"Let Foothold {model.skill.verb.lower()}"
    face = (icon("check"), h("span.unseen", other)) if own else real_dice_label(model)
    draw_other_roll(frame, face, roll(not own, not own) if tests else None)
    # Old advice is hidden until the new has been worked out.
    frame.mark("advice", "data-wanted", proposed and proposed.version)


def _waived(proposed: Proposal, display: Display) -> Proposal | None:
    """The check with the GM's waiver, if that is all that it lacks."""
    attempt, _ = weighed(proposed)
    allowed = waived(attempt.check, display)
    return None if allowed is attempt.check else proposal(allowed, attempt.boosts)


def shows_chart(model: Model) -> bool:
    return bool(model.campaign.preferences.place().unfolded.get(actions.CHART))


def _roll_label(proposed: Proposal) -> Child:
    attempt, odds = weighed(proposed)
    if not odds.tests:
        return "Resolve"
    check, test = attempt.check, odds.tests[0]
    pieces = f"{check.verb} {counted(test.count, *GAMES[check.game].piece)}"
    return pieces, test.target and (" ", h("small", f"vs {test.target_name} {test.target}"))


@lru_cache(maxsize=4)
def _glance(proposed: Proposal, display: Display, whole: bool) -> Html:
    attempt, odds = weighed(proposed)
    figure, caption = gist(attempt.check, odds, display)
    ahead = outlook(proposed, display) if whole else None
    if ahead and ahead.told:
        figure, caption = f"{figure} a roll", ahead.told
    return h("span", h("b", figure), " ", h("small", caption))


@lru_cache(maxsize=4)
def odds_panel(
    proposed: Proposal, display: Display, whole: bool, foretold: bool, charted: bool
) -> Html:
    """Draws the odds. `foretold` means that a result is showing, and has said it all."""
    attempt, odds = weighed(proposed)
    check = attempt.check
    cautions = [h("p.caution", text) for text in check.cautions(display)] if odds.allowed else []
    limits = facts((limit.label, limit.value) for limit in check.limits(display))
    if foretold:
        return join(limits and h("div.panel.stack", limits))
    if not odds.tests:
        parts = join(_foregone(check, display), cautions, limits)
        return parts and h("div.panel.stack", parts)
    chances = [(check.outcome_name(Outcome.SUCCESS), percent(odds.chance))]
    if Outcome.DISASTER in odds.outcomes:
        chances.append((check.outcome_name(Outcome.DISASTER), percent(odds.of(Outcome.DISASTER))))
    if check.headline.leads and len(odds.spread) > 1:
        chances.insert(0, ("On average", gist(check, odds, display)[0]))
    ahead = outlook(proposed, display) if whole else None
    return h(
        "div.panel.stack",
        h("h2.label", "The odds", ahead and " of one roll"),
        facts(chances, "facts.big"),
        ahead and figures(f"All the way {ahead.end}", ahead.scene, ahead.passage),
        limits,
        cautions,
        aids(check),
        _chart_fold(check, odds, display, is_open=charted),
    )


def _chart_fold(check: Check, odds: Odds, display: Display, *, is_open: bool) -> Html:
    """Draws the chart and every test's sums, but only once they are asked for."""
    summary = h("summary", "Chart and workings", **wired(actions.show_chart(not is_open)))
    if not is_open:
        return h("details.fold", summary)
    title, series = bars(check, odds, display)
    sums = (h("div.draw", test_line(test), map(breakdown, test.sums())) for test in odds.tests)
    body = h("div.stack", is_telling(series) and chart(title, series), sums)
    return h("details.fold", summary, body, open=True)


def _foregone(check: Check, display: Display) -> Html:
    result = play(check, lambda test: test.spread()[0][0])
    picture = art_of(check.game).picture(result, display)
    if not result.allowed:  # The line above the main button says why.
        return join(picture)
    answer, *details = story(result, display)
    return h(
        "div.stack.tight",
        verdict(result.outcome, check.outcome_name(result.outcome)),
        h("h2", answer),
        h("p.hint", " ".join(details)),
        picture,
    )


@lru_cache(maxsize=4)
def advice_panel(proposed: Proposal, points: int, display: Display) -> Html:
    attempt, now = weighed(proposed)
    check, version = attempt.check, proposed.version
    helps = [
        offer(
            label,
            _gain(proposed, after, display),
            actions.take_advice(version, label, write_values(check.fields, values), dict(bought)),
            "tick" if values else "star",
        )
        for label, values, bought, after in advise(attempt, now, points, display)
    ]
    return join(
        helps and h("div.panel.stack.tight", h("h2.label", "What would help"), helps),
        boosts(proposed, points, display, partial(actions.boost, version)),
    )


def boosts(
    proposed: Proposal, points: int, display: Display, boost: Callable[[dict[str, int]], Action]
) -> Child:
    """The dice that can be bought before the roll."""
    attempt, now = weighed(proposed)
    game, art = GAMES[attempt.check.game], art_of(attempt.check.game)
    dice = [
        offer(item.label, _gain(proposed, item.odds, display), boost(dict(item.boosts)), "star")
        for item in one_more_die(attempt, now, points)
    ]
    if attempt.boosts:
        dice.append(button(f"Take the {game.points} dice back", boost({}), glyph="undo"))
    chosen = h("span.set", art.boosts_told(attempt.boosts) if attempt.boosts else "")
    return dice and fold("boosts", (f"{game.points} dice before the roll ", chosen), dice)


def _gain(proposed: Proposal, after: Odds, display: Display) -> str:
    attempt, now = weighed(proposed)
    return gain_told(attempt.check, now, after, display) or "Too small a gain to show"
