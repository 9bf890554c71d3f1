"""What is known before the roll: the target, the limits and the chances."""

from fractions import Fraction

from athletics._core.account import story
from athletics._core.check import Check, Outcome
from athletics._core.odds import Odds
from athletics._core.play import play
from athletics._core.units import Display
from athletics._core.words import counted, percent
from athletics._games.sr3.karma import rising_cost
from athletics._play.advice import Advice
from athletics._play.tracker import SCENES

from .charts import bars, chart, sparkline
from .html import Html, h, join
from .pictures import picture
from .widgets import breakdown, button, facts, fold, offer, row, test_line, verdict

_NEW_OBSTACLE = button("New obstacle", "new-obstacle", glyph="reset")


def gist(check: Check, odds: Odds, say: Display) -> tuple[str, str]:
    """One figure, and what it is a figure of."""
    headline = check.headline
    if not odds.allowed:
        return "Not allowed", "as things stand"
    if headline.leads and odds.spread:
        if len(odds.spread) == 1:
            return headline.show(next(iter(odds.spread)), say), "for certain"
        # An average shown as 0 would promise what is only likely.
        mean = round(Fraction(max(odds.mean, 0.01)), 1 if odds.mean >= 1 else 2)
        return headline.show(mean, say), "on average"
    return (
        ("Sure", "no test needed")
        if not odds.tests and odds.chance
        else (percent(odds.chance), "success")
    )


def glance(check: Check, odds: Odds, say: Display) -> Html:
    figure, caption = gist(check, odds, say)
    spark = sparkline(bars(check, odds, say)[1]) if odds.tests else None
    return join(spark, h("span", h("b", figure), " ", h("small", caption)))


def roll_label(check: Check, odds: Odds) -> str:
    if not odds.tests:
        return "Resolve"
    test = odds.tests[0]
    if test.target:
        return f"{check.verb} {test.count} vs {test.target}"
    pieces = ("die", "dice") if check.game == "sr3" else ("card", "cards")
    return f"{check.verb} {counted(test.count, *pieces)}"


def odds_panel(check: Check, odds: Odds, say: Display, *, answered: bool) -> Html:
    """`answered` means that a result is showing, and need not be foretold."""
    cautions = [h("p.caution", text) for text in check.cautions(say)] if odds.allowed else []
    limits = facts(check.limits(say))
    if not odds.tests:
        if answered:
            return join(limits and h("div.panel.stack", limits))
        return h("div.panel.stack", _foregone(check, say), cautions, limits)
    chances = [(check.outcome_name(Outcome.SUCCESS), percent(odds.chance))]
    if Outcome.DISASTER in odds.outcomes:
        chances.append((check.outcome_name(Outcome.DISASTER), percent(odds.of(Outcome.DISASTER))))
    if check.headline.leads and len(odds.spread) > 1:
        chances.insert(0, ("On average", gist(check, odds, say)[0]))
    tests = (h("div.draw", test_line(test), map(breakdown, test.sums())) for test in odds.tests)
    return h(
        "div.panel.stack",
        h("h2.label", "The odds"),
        facts(chances, "facts.big"),
        limits,
        chart(*bars(check, odds, say)),
        cautions,
        tests,
    )


def _foregone(check: Check, say: Display) -> Html:
    result = play(check, lambda test: test.spread()[0][0])
    answer, *details = story(result, say)
    return h(
        "div.stack.tight",
        verdict(result.outcome, check.outcome_name(result.outcome)),
        h("h2", answer),
        h("p.hint", " ".join(details)),
        picture(check, result, say),
    )


def unreadable() -> Html:
    return h("p.panel.hint", "The odds will be back once the marked input is fixed.")


def advice_panel(check: Check, now: Odds, advice: list[Advice], say: Display) -> Html:
    offers = [
        offer(
            item.label,
            _change(check, now, item.odds, say),
            "advice",
            n,
            "tick" if item.values else "karma",
        )
        for n, item in enumerate(advice)
    ]
    return join(offers and h("div.panel.stack.tight", h("h2.label", "What would help"), offers))


def karma_dice_panel(
    check: Check, now: Odds, more: list[Advice], pledged: dict[str, int], say: Display
) -> Html:
    if not (more or pledged):
        return Html()
    cost = sum(map(rising_cost, pledged.values()))
    chosen = f"{counted(sum(pledged.values()), 'die', 'dice')} for {cost} Karma" if pledged else ""
    return fold(
        "karma-dice",
        ("Karma dice before the roll ", h("span.set", chosen)),
        (
            offer(item.label, _change(check, now, item.odds, say), "karma-die", n, "karma")
            for n, item in enumerate(more)
        ),
        bool(pledged) and button("Take the Karma dice back", "no-karma-dice", glyph="undo"),
    )


def _change(check: Check, before: Odds, after: Odds, say: Display) -> str:
    old, (new, caption) = gist(check, before, say)[0], gist(check, after, say)
    if before.allowed and old == new and before.of(Outcome.DISASTER) > after.of(Outcome.DISASTER):
        old, new = (percent(odds.of(Outcome.DISASTER)) for odds in (before, after))
        caption = check.outcome_name(Outcome.DISASTER).lower()
    return f"{old} → {new} {caption}" if before.allowed else f"Allowed: {new} {caption}"


def reset_only() -> Html:
    return row(_NEW_OBSTACLE)


def tools(check: Check) -> Html:
    return row(
        check.key in SCENES and button("Play it out", "set-scene", glyph="play"),
        check.key == "towers/contest" and button("Rival from the party", "rivals", glyph="contest"),
        button("Whole party", "group", glyph="party"),
        button("Share", "share", glyph="share"),
        button("Copy link", "copy-link", glyph="link"),
        _NEW_OBSTACLE,
    )
