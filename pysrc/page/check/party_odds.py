"""The whole party at the obstacle on the form, for a wide screen."""

from athletics._core.check import Opposed
from athletics._play.advice import gist
from athletics._play.party.character import Character

from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import table
from ..app.model import Model
from ..party.attendance import LastSeen
from . import unapplied_view
from .proposal import outlook, proposal, weighed
from .state import CheckState

_MOST_SHOWN = 12


def panel(model: Model) -> Child:
    state, people = CheckState.of(model), LastSeen.of(model).present()
    if not (model.device.is_wide and state.readable and len(people) > 1):
        return None
    game = model.game
    has_points = any(game.points_left(who.values) for who in people)
    # Played out, a contest is among the party, and the form's rival has no part in it.
    chance = "Against the rival" if isinstance(state.check(), Opposed) else "Chance"
    columns = ["Who", game.piece[1].title(), "Target", chance]
    if has_points:
        columns.append(game.points)
    rows = (_cells(model, who)[: len(columns)] for who in people[:_MOST_SHOWN])
    more = len(people) - _MOST_SHOWN
    return h(
        "section.panel.stack.tight.party-odds",
        h("h2.label", "The party"),
        table(columns, rows),
        unapplied_view.notices(model, [who for who in people if who.id != model.character.id]),
        more > 0 and h("p.hint", f"And {more} more."),
    )


def _cells(model: Model, who: Character) -> list[Child]:
    state, display = CheckState.of(model), model.display
    check = state.check()
    if who.id != model.character.id:
        # A scene asks some things, such as the pace, once for everyone.
        goals = model.game.scenes[check.key].goals
        shared = {name: value for name, value in check.brought().items() if name in goals}
        check = state.check(who).but(**shared)
    proposed = proposal(check, state.boosts_of(who))
    odds = weighed(proposed)[1]
    test, (figure, caption) = next(iter(odds.tests), None), gist(check, odds, display)
    ahead = outlook(proposed, display)
    if ahead and ahead.told:
        caption = f"a roll, {ahead.told}"
    return [
        (h("b", who.name, translate="no"), " ", art_of(who.game).status(check.values)),
        test.count if test else "–",
        test.demand().what if test and test.target else "–",
        (h("b", figure), " ", h("small", "" if caption == "success" else caption)),
        str(model.game.points_left(who.values)),
    ]
