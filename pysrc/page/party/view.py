"""The Party view."""

from athletics._play.party.character import Character

from ..app import paste_link
from ..app.drawing.art import art_of
from ..app.drawing.characters import character_button, name_tag, strip
from ..app.drawing.frame import Frame
from ..app.drawing.html import Html, h, with_classes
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
from . import actions, attendance, editor, imports, links, moving, nights


def draw(model: Model, frame: Frame) -> None:
    game, campaign = model.game, model.campaign
    members = campaign.party.members(game.key)
    add = button(("Add", h("span.unseen", " a character")), editor.add(game.key), "primary", "plus")
    frame.put(
        "party-view",
        h("div.heading.undoable", h("h2", "Party"), undo_bar(campaign.history)),
        (len(members) > 1 or model.device.is_wide)
        and h("ul.party", (_card(model, member) for member in members)),
        _profile(model, model.character),
        button_row(
            add,
            file_picker("Import", imports.import_file.awaiting()),
            button("Paste link", paste_link.paste(), glyph="link"),
            button("New game night", nights.offer_night(), glyph="night"),
            bool(game.idle) and button("Start combat", attendance.start_combat(), glyph="combat"),
        ),
        game.imports and h("p.hint", f"Import reads {game.imports}."),
        deleted_fold([_deleted(each) for each in campaign.party.deleted(game.key)]),
    )


def _deleted(who: Character) -> Deleted:
    when = day_of(who.deleted) if who.deleted else ""
    return Deleted(who.name, when, actions.bring_back(who.id), actions.ask_to_erase(who.id))


def _card(model: Model, who: Character) -> Html:
    """Draws one of the party with their monitor, which on a phone is only to be read."""
    art, active, wide = art_of(who.game), who.id == model.character.id, model.device.is_wide
    small = not wide and art.glance(who)
    return h(
        with_classes("li.panel.stack.tight", active=active),
        character_button(who, attendance.choose(who.id), chosen=active, below=small),
        wide and art.monitor(who),
    )


def _profile(model: Model, who: Character) -> Html:
    game, art = model.game, art_of(who.game)
    shown = {k: field for k, field in game.base.character_fields.items() if k not in art.on_monitor}
    return h(
        "div.panel.stack.tight",
        h("h3", name_tag(who)),
        who.sample
        and notice(h("p", "A sample to start with. Edit the name and stats to make it yours.")),
        h("p.strip", strip(shown, who.values, model.display, game.main_stats)),
        not model.device.is_wide and art.monitor(who),
        h(
            "div.row.close",
            button("Edit", editor.edit(who.id), "quiet", "pencil"),
            h("a.button.quiet", icon("rules"), "What they can do", href="#card"),
            button("Send as a link", links.share_character(who.id), "quiet", "share"),
            button("Duplicate", actions.duplicate(who.id), "quiet", "copy"),
            model.several_campaigns
            and button("Copy or move", moving.offer_to_send(who.id), "quiet", "party"),
            button("Delete", actions.ask_to_delete(who.id), "quiet", "trash"),
        ),
    )


VIEW = View(draw, counts_wounds=True)
