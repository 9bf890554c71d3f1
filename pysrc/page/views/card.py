"""What a character can do without rolling, on one printable card."""

from athletics._core.fields import Values
from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.party import Character

from .forms import strip
from .html import Html, h, join
from .icons import icon
from .widgets import button, facts


def card_view(character: Character, house: Values, say: Display) -> Html:
    game = GAMES[character.game]
    blocks = []
    for skill in game.skills:
        if limits := skill({**character.stats, **house}).limits(say):
            title = h("h3", icon(skill.key.partition("/")[2]), " ", skill.title)
            blocks.append(h("section.panel.stack.tight", title, facts(limits, "lines")))
    about = (
        "A turn is a Combat Turn of 3 seconds, and a phase is one Combat Phase."
        if character.game == "sr3"
        else "99 Towers has a flip for everything. Climbing and swimming rates need a Speed, "
        "which we assume is in feet a round."
    )
    return join(
        h(
            "div.heading",
            h("h2", "Without rolling"),
            button("Print", "print", glyph="print"),
        ),
        h("h3", character.name),
        h("p.strip", strip(game.base.character_fields, character.stats, say)),
        h("div.tiles", blocks),
        h("p.hint", about),
    )
