"""What a character's file or link would change, shown before anything is saved."""

from athletics._core.fields import Values
from athletics._core.game import Game
from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.history.edits import compared
from athletics._play.party.character import Character

from ..app.drawing.html import Child, Html, h
from ..app.drawing.widgets import facts, table


def stats(game: Game, values: Values, display: Display) -> Html:
    return facts(
        (field.label, field.show(value, display))
        for name, field in game.fields.items()
        if (value := values.get(name, field.default)) != field.default or name in game.main_stats
    )


def changes(old: Character, new: Values, display: Display) -> Child:
    rows = compared(old, new, display)
    return rows and table(("Stat", "Now", "New"), rows)


def received(new: Character, old: Character | None, display: Display) -> Child:
    game = GAMES[new.game]
    if not old or old.erased:
        return h("p", f"A {game.title} character. New to this party."), stats(
            game, new.values, display
        )
    known = (
        f"{old.name} was deleted, and comes back" if old.gone else "You already have this character"
    )
    if not (changed := changes(old, new.values, display)):
        return h("p", f"{known}, just as they are.")
    return h("p", f"{known}. This would change:"), changed
