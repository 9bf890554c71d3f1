"""What happened, why, and what may follow."""

from athletics._core.account import story
from athletics._core.units import Display
from athletics._core.words import percent
from athletics._games.sr3 import karma, wounds
from athletics._games.sr3.character import Runner
from athletics._games.sr3.dice import Roll
from athletics._play.log import Entry
from athletics._play.party import Character
from athletics._play.turn import Turn

from .html import Child, Html, h, join
from .pictures import picture
from .pieces import pieces
from .widgets import breakdown, button, fold, offer, row, rulings, undo_button, verdict


def result_view(turn: Turn, say: Display, *, in_scene: bool = False) -> Html:
    """The live region's content: it changes only when the result does, so it is heard once."""
    result, check = turn.result, turn.attempt.check
    answer, *details = story(result, say)
    several = len(result.draws) > 1
    why = "Why these numbers?"
    if len(result.draws) == 1 and (test := result.draws[0].test).target:
        why = f"Why {test.sums()[0].label} {test.target}?"
    sums = [
        h("div.draw", several and h("b", draw.test.name), map(breakdown, draw.test.sums()))
        for draw in result.draws
    ]
    return h(
        "div.stack.tight",
        verdict(result.outcome, check.outcome_name(result.outcome)),
        h("h2.unseen" if in_scene else "h2.answer", answer),  # A tracker has said it already.
        details and h("p", " ".join(details)),
        picture(check, result, say),
        map(pieces, result.draws),
        rulings(check.notes(result)),
        sums and fold("why", why, sums, aria_live="off"),
        data_entry=turn.entry,  # Two rolls that read the same are still two results.
    )


def next_steps(turn: Turn, entry: Entry, character: Character, undo: str) -> Html:
    follow_up = None if entry.in_scene else turn.attempt.check.follow_up(turn.result)
    return h(
        "div.stack.tight",
        _damage(turn, entry, character),
        follow_up and button(follow_up.label, "follow-up", look="primary", glyph="fall"),
        _karma(turn, character.karma_left(turn.karma_lent)),
        row(button("Copy", "copy-result", look="quiet", glyph="copy"), undo_button(undo)),
    )


def earlier(entry: Entry, *, current: bool, open: bool) -> Html:
    if current and not entry.undone:
        return button(f"Last time: {entry.account.story[0]}", "reopen", look="quiet", glyph="log")
    if not (open or entry.harm_due):
        return Html()
    why = "Undone" if entry.undone else "Before the last change"
    due = entry.harm_due and " Its damage can still be applied from the Log."
    return h("p.hint", f"{why}: ", h("s", entry.account.story[0]), due and (".", due))


def _damage(turn: Turn, entry: Entry, character: Character) -> Child:
    if entry.damage is not None:
        taken = f"{character.name} took {turn.harm}. " if any(turn.harm) else ""
        return h("p.applied", taken, condition(character.runner))
    if entry.in_scene:
        return None
    if turn.attempt.check.exposure(turn.result):
        return button("Apply drowning damage", "apply", glyph="wound")
    if not any(turn.harm):
        return None
    now = character.runner
    stun, physical = wounds.after(now.stun, now.physical, turn.harm)
    then = now.but(stun=stun, physical=physical)
    warning = " (dies)" if then.dead else " (unconscious)" if then.unconscious else ""
    return button(
        f"Apply {turn.harm} to {character.name}{warning}", "apply", look="primary", glyph="wound"
    )


def condition(runner: Runner) -> str:
    if runner.dead:
        return "Dead."
    if runner.unconscious:
        over = runner.physical - wounds.TRACK
        return f"Unconscious, overflow {over} of {runner.body}." if over > 0 else "Unconscious."
    if penalty := runner.wound_penalty:
        return f"Wounds add +{penalty} to target numbers."
    return "No wound modifier." if runner.stun or runner.physical else "Unhurt."


def _karma(turn: Turn, left: int) -> Child:
    rolls = [draw for draw in turn.result.draws if isinstance(draw, Roll)]
    offers = []
    for roll in rolls:
        for use in karma.uses(roll):
            if use.cost <= left:
                chance = turn.attempt.chance_of_helping(turn.result, roll, use)
                offers.append((chance, roll.test.name, use))
    if not offers:
        return None

    def draw(chance: float, test: str, use: karma.Use) -> Html:
        cost = f"{use.cost} Karma" + (", for good" if use.key == "buy" else "")
        helps = f"{percent(chance)} to help" if chance else "no help by itself"
        where = f"{test} · " if len(rolls) > 1 else ""
        return offer(use.label, f"{where}{cost} · {helps}", "karma", f"{use.key} {test}", "karma")

    buttons = [draw(*item) for item in offers]
    urgent = turn.result.missed and len(offers) == 1 and offers[0][0]
    return join(buttons) if urgent else fold("karma", f"Spend Karma ({left} left)", buttons)
