"""The Party view."""

from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.party.character import Character

from ..app import paste_link
from ..app.drawing.art import art_of
from ..app.drawing.characters import character_list, name_tag, strip
from ..app.drawing.frame import Frame
from ..app.drawing.html import Html, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import (
    Deleted,
    button,
    button_row,
    day_of,
    deleted_fold,
    file_picker,
    notice,
)
from ..app.model import Model
from ..app.undo import undo_bar
from ..app.view import View
from . import actions, editor, imports, links, moving, nights


def draw(model: Model, frame: Frame) -> None:
    game, who, campaign = model.game, model.character, model.campaign
    add = button(("Add", h("span.unseen", " a character")), editor.add(game.key), "primary", "plus")
    frame.put(
        "party-view",
        h("div.heading.undoable", h("h2", "Party"), undo_bar(campaign.history)),
        h(
            "div.columns",
            h(
                "div.stack",
                character_list(campaign.party.members(game.key), who.id, actions.choose),
                button_row(
                    add,
                    file_picker("Import", imports.import_file.awaiting()),
                    button("Paste link", paste_link.paste(), glyph="link"),
                    button("New game night", nights.offer_night(), glyph="night"),
                ),
                game.imports and h("p.hint", f"Import reads {game.imports}."),
                deleted_fold([_deleted(each) for each in campaign.party.deleted(game.key)]),
            ),
            _profile(who, model.display, model.several_campaigns),
        ),
    )


def _deleted(who: Character) -> Deleted:
    when = day_of(who.deleted) if who.deleted else ""
    return Deleted(who.name, when, actions.bring_back(who.id), actions.ask_to_erase(who.id))


def _profile(who: Character, display: Display, can_move: bool) -> Html:
    game, art = GAMES[who.game], art_of(who.game)
    shown = {k: field for k, field in game.base.character_fields.items() if k not in art.on_monitor}
    return h(
        "div.panel.stack",
        h("h3.answer", name_tag(who)),
        who.sample
        and notice(h("p", "A sample to start with. Edit the name and stats to make it yours.")),
        h("p.strip", strip(shown, who.values, display, game.main_stats)),
        art.monitor(who),
        button_row(
            button("Edit", editor.edit(who.id), glyph="pencil"),
            h("a.button", icon("rules"), "Without rolling", href="#card"),
            button("Send as a link", links.share_character(who.id), glyph="share"),
            button("Duplicate", actions.duplicate(who.id), glyph="copy"),
            can_move and button("Copy or move", moving.offer_to_send(who.id), glyph="party"),
            button("Delete", actions.ask_to_delete(who.id), glyph="trash"),
        ),
    )


VIEW = View(draw)
