"""The whole party at the obstacle on the form, for a wide screen."""

from athletics._core.words import percent
from athletics._play.advice import gist
from athletics._play.party.character import Character

from ..app.actions import Action
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, table
from ..app.model import Model
from ..party.attendance import present
from .proposal import outlook, proposal, weighed
from .state import CheckState

_MOST_SHOWN = 12


def panel(model: Model, play: Action) -> Child:
    state, people = CheckState.of(model), present(model)
    if not (model.device.is_wide and state.readable and len(people) > 1):
        return None
    game, art = model.game, art_of(model.skill.game)
    has_points = any(game.points_left(who.values) for who in people)
    tests = weighed(proposal(state.check(), {}))[1].tests
    target = tests[0].target_name if tests else "Target"
    columns = [
        "Who",
        game.piece[1].title(),
        target,
        "Chance",
        *([art.points] if has_points else []),
    ]
    rows = (_cells(model, who)[: len(columns)] for who in people[:_MOST_SHOWN])
    more = len(people) - _MOST_SHOWN
    return h(
        "section.panel.stack.tight.party-odds",
        h("div.heading", h("h2.label", "The party"), button("Play it out", play, glyph="play")),
        table(columns, rows),
        more > 0 and h("p.hint", f"And {more} more."),
    )


def _cells(model: Model, who: Character) -> list[Child]:
    state, display = CheckState.of(model), model.display
    # What the form says that someone brings is the active character's alone.
    check = state.check() if who.id == model.character.id else state.check(who).bare()
    proposed = proposal(check, {})
    odds = weighed(proposed)[1]
    test, (figure, caption) = next(iter(odds.tests), None), gist(check, odds, display)
    ahead = outlook(proposed, display)
    if ahead and (chance := ahead.passage.chance) is not None:
        caption = f"a roll, {percent(chance)} {ahead.end}"
    return [
        (h("b", who.name, translate="no"), " ", art_of(who.game).status(check.values)),
        test.count if test else "–",
        (test and test.target) or "–",
        (h("b", figure), " ", h("small", "" if caption == "success" else caption)),
        str(model.game.points_left(who.values)),
    ]
