"""What happened, why, and what may follow."""

from athletics._core.account import story
from athletics._core.check import Check, Exposed
from athletics._core.draws import Draw
from athletics._core.rulings import ASSUMED, Note
from athletics._core.words import counted, listed
from athletics._games import GAMES, SKILLS
from athletics._play.history.checks import LoggedCheck, reopen
from athletics._play.history.entry import Entry
from athletics._play.history.unapplied import harm_due
from athletics._play.party.character import Character

from ..app.drawing.art import art_of
from ..app.drawing.characters import fate_told
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h
from ..app.drawing.widgets import button, button_row, fold
from ..app.drawing.workings import aids, breakdown, rulings, test_line, verdict
from ..app.model import Model
from ..app.undo import undo_buttons
from ..party import openers as party_openers
from . import actions, keep_going, results
from .state import CheckState, form_version


def draw(model: Model, frame: Frame, logged: LoggedCheck, spoken: Child = None) -> None:
    frame.put("result", spoken, _result(model, logged))
    frame.put("next", _next_steps(model, logged))
    frame.mark("result", "data-outcome", logged.result.outcome.value)
    frame.mark("outcome", "class", f"outcome is-{logged.result.outcome}")


def whole(model: Model, logged: LoggedCheck) -> Child:
    return _result(model, logged), _next_steps(model, logged)


def draw_none(frame: Frame, spoken: Child = None, earlier: Child = None) -> None:
    frame.put("result", spoken)
    frame.put("next", earlier)
    frame.mark("result", "data-outcome", None)
    frame.mark("outcome", "class", "outcome")


def earlier(model: Model, logged: LoggedCheck, check: Check) -> Child:
    """A result that is folded away, undone or out of date."""
    state, entry, answer = CheckState.of(model), logged.entry, logged.entry.account.story[0]
    if not entry.undone and state.answers_form(logged, check):
        return button(f"Last time: {answer}", results.reopen(state.version), "quiet", "log")
    if not state.result_open:
        return None
    why = "Undone" if entry.undone else "Before the last change"
    return button_row(
        h(
            "p.hint",
            f"{why}: ",
            h("s", answer),
        ),
        undo_buttons(model.campaign.history, [entry.id])
        if entry.undone
        else button("Copy its link", results.copy_link(entry.id), "quiet", "link"),
    )


def apply_button(entry: Entry, who: Character | None, logged: LoggedCheck | None = None) -> Child:
    """The same on a result and in the log."""
    if not who or entry.damage or entry.undone or entry.in_scene:
        return None
    skill = SKILLS.get(entry.link.partition("?")[0])
    if not skill or skill.game != who.game:
        return None
    apply = results.apply(entry.id)
    if issubclass(skill, Exposed):  # Playing a check again is slow, and the log has a page of them.
        logged = logged or reopen(entry)
    if logged and (asks := logged.exposure_question()):
        return button(asks.button, apply, glyph="wound")
    game, due = GAMES[who.game], harm_due(entry, who)
    dealt = who.now.dealt.get(entry.harm_run) if entry.harm else None
    so_far = dealt and h(
        "p.hint",
        f"{who.name} has already taken {game.tell_harm(dealt)} from this, so ",
        "only the difference is added." if due else "there is nothing to add.",
    )
    label = f"Apply {_more(game.tell_harm(due)) if dealt else game.tell_harm(due)} to {who.name}"
    return so_far, bool(due) and button((label, fate_told(who, due)), apply, "primary", "wound")


def _more(harm: str) -> str:
    return harm.replace(" ", " more ", 1)


def _result(model: Model, logged: LoggedCheck) -> Html:
    """The live region's content: it changes only when the result does, so it is heard once."""
    entry, result, check = logged.entry, logged.result, logged.attempt.check
    display, who = model.display, model.campaign.party.get(entry.character)
    answer, *details = story(result, display)
    several = len(result.draws) > 1
    why = "Why these numbers?" if result.draws else "Details"
    if len(result.draws) == 1 and (test := result.draws[0].test).target:
        why = f"Why {test.target_name} {test.target}?"
    sums = [
        h("div.draw", several and h("b", draw.test.name), map(breakdown, draw.test.sums()))
        for draw in result.draws
    ]
    helped = list(dict.fromkeys(aid.name for aid in check.aids()))
    copy = button("Copy the details", results.copy_account(entry.id), "quiet", "copy")
    return h(
        "div.stack.tight",
        h(
            "div.heading.named",
            verdict(result.outcome, check.outcome_name(result.outcome)),
            h(
                "small",
                h("span", entry.account.who, translate="no"),
                who and who.sample and (" ", h("span.tag", "sample")),
            ),
        ),
        not entry.in_scene and h("h2.answer", answer),  # Its row has said it already.
        details and h("p", " ".join(details)),
        art_of(check.game).picture(result, display),
        (_draw(draw, logged) for draw in result.draws),
        helped and h("p.hint", f"With {listed(helped)}."),
        _notes(check.notes(result, display)),
        fold("why", why, sums, aids(check), button_row(copy), aria_live="off"),
        data_entry=entry.id,  # Two rolls that read the same are still two results.
    )


def _notes(notes: list[Note]) -> Child:
    """Draws a result's rulings, with all of its assumptions folded into one line."""
    guesses = [h("li", note.text) for note in notes if note.kind == ASSUMED]
    summary = f"{ASSUMED}: {counted(len(guesses), 'rule')}"
    return (
        rulings(note for note in notes if note.kind != ASSUMED),
        guesses and fold("assumed", summary, h("ul.notes", guesses)),
    )


def _draw(draw: Draw, logged: LoggedCheck) -> Html:
    return h(
        "div.draw",
        test_line(draw.test, " ", h("b", draw.summary)),
        art_of(logged.attempt.check.game).pieces(draw, logged),
        draw.remark and h("p.caution", draw.remark),
    )


def _next_steps(model: Model, logged: LoggedCheck) -> Html:
    entry, check = logged.entry, logged.attempt.check
    who, game, art = model.campaign.party.get(entry.character), model.game, art_of(check.game)
    follow_up = None if entry.in_scene else check.follow_up(logged.result)
    copy_id = None if entry.in_scene else "copy-result"
    correct = results.correct(entry.id, logged.version)
    return h(
        "div.stack.tight",
        who and _applied(entry, who),
        apply_button(entry, who, logged),
        who
        and entry.harm_run in who.now.dealt
        and not (entry.damage or entry.in_scene)
        and button_row(
            button(
                f"Count as a new {check.title.lower()}",
                actions.count_afresh(form_version(who.id, check.key)),
            )
        ),
        keep_going.offer_for(model, logged),
        follow_up and button(follow_up.label, results.follow_up(entry.id), "primary", "fall"),
        who
        and not entry.in_scene
        and (injury := check.injury(logged.result))
        and button_row(
            button(
                "Record the harm as an effect",
                party_openers.record_harm(who.id, injury),
                "",
                "wound",
            )
        ),
        who and art.offers(logged, game.points_left(who.values, logged.lent)),
        h(
            "div.row.close",
            button("Copy", results.copy_line(entry.id), "quiet", "copy", id=copy_id),
            check.key in SKILLS
            and button("Copy link", results.copy_link(entry.id), "quiet", "link"),
            entry.source == "typed" and button("Correct", correct, "quiet", "pencil"),
            not entry.in_scene and undo_buttons(model.campaign.history, [entry.id]),
        ),
    )


def _applied(entry: Entry, who: Character) -> Child:
    if not (damage := entry.damage):
        return None
    game = GAMES[who.game]
    taken = f"{who.name} took {game.tell_harm(entry.harm)}" if entry.harm else ""
    if entry.harm_run and (added := {k: int(n) for k, n in damage.moved.items()}) != entry.harm:
        taken = (
            f"{who.name} took {_more(game.tell_harm(added))}, {game.tell_harm(entry.harm)} in all"
        )
    return h("p.applied", taken and f"{taken}. ", art_of(who.game).condition(who.values))
