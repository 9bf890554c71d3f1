"""The frame of the one dialog, and which view goes in it."""

from functools import partial

from athletics._games import GAMES

from ..model import dialog as actions
from ..model import editor, imports, party, rivals, scene_changes, scene_rows, scene_setup, sharing
from ..model.data import LeftOut, RestoreBackup
from ..model.dialog import FORM, Confirm, Dialog
from ..model.model import Model
from ..model.real_dice import RealDice
from ..model.results import Exposure
from . import editor as editing
from . import real_dice, scene_dialogs, transfer
from .character import roster
from .controls import controls
from .frame import Frame
from .html import Child, Html, h
from .result import fate_told
from .widgets import button, fold, row, submit, wired


def draw(model: Model, dialog: Dialog, frame: Frame) -> None:
    """The frame never changes while it is open, so that an edit keeps the focus and the caret."""
    close = actions.close(dialog.serial)
    inputs = real_dice.box(dialog) if isinstance(dialog, RealDice) else _inputs(dialog)
    frame.put(
        "dialog",
        h(
            "form",
            h(
                "div.heading",
                h("h2", dialog.title, id="dialog-title", tabindex=-1),
                button(h("span.unseen", "Close"), close, "quiet", "close"),
            ),
            h("div.stack.scrolling", inputs, h("div.stack", id="dialog-body"), tabindex=0),
            h(
                "div.closing",
                h("div", id="dialog-note", role="alert"),
                dialog.button and row(button("Cancel", close), submit(dialog.button)),
            ),
            id=FORM,
            autocomplete="off",
            data_submit=actions.confirm.name,
            **wired(actions.enter.awaiting(dialog.serial), "input"),
        ),
    )
    frame.fill(dialog.form, dialog.values, model.say)
    frame.put("dialog-body", _body(model, dialog))


def _inputs(dialog: Dialog) -> Child:
    usual = dict(dialog.form.fields)
    folded = {name: usual.pop(name) for name in dialog.folded}
    return controls(FORM, usual), folded and fold("more", dialog.fold_title, controls(FORM, folded))


def _body(model: Model, dialog: Dialog) -> Child:
    who, members = model.character, partial(model.campaign.party.members, model.skill.game)
    match dialog:
        case Confirm():
            return [h("p", line) for line in dialog.lines]
        case RealDice():
            return real_dice.body(model, dialog)
        case Exposure():
            hurt = model.campaign.party.get(dialog.logged.entry.character)
            harm = hurt and GAMES[hurt.game].tell_harm(dialog.harm) + fate_told(hurt, dialog.harm)
            return harm and h("p", f"That is {harm}.")
        case party.Switcher():
            edit = button(f"Edit {who.name}", editor.edit(who.id), glyph="pencil")
            add = button("Add a character", editor.add(who.game), glyph="plus")
            return roster(members(), who.id, party.choose), row(edit, add)
        case editor.Editor():
            return editing.additions(dialog)
        case editor.PickAbility():
            return editing.ability_list(dialog)
        case editor.EditEffect():
            return editing.effect_extras(dialog)
        case imports.ImportCharacter():
            return editing.imported(dialog, model.say)
        case party.ReceiveCharacter():
            return transfer.received(
                dialog.new, model.campaign.party.find(dialog.new.id), model.say
            )
        case RestoreBackup():
            return transfer.restoring(dialog.plan, model.say)
        case LeftOut():
            return transfer.left_out(len(dialog.entries))
        case scene_setup.SetScene():
            return scene_dialogs.set_up(model, dialog)
        case scene_rows.RowDialog():
            return scene_dialogs.one_row(model, dialog)
        case scene_changes.Join():
            return scene_dialogs.joiners(dialog)
        case scene_changes.ChangeObstacle():
            return h("p.hint", "It counts from the next step on.")
        case rivals.Rivals():
            others = [member for member in members() if member.id != who.id]
            empty = h("p", "There is no one else in the party yet. Add them in the Party view.")
            return (
                roster(others, "", partial(rivals.pick_rival, dialog.serial)) if others else empty
            )
        case sharing.Share():
            return _share(dialog, can_share=model.device.can_share)
        case sharing.CopyByHand():
            label = "This browser would not copy it. Select the text and copy it."
            text = h("textarea", dialog.text, id="by-hand", rows=8, readonly=True, autofocus=True)
            return h("label", label, for_="by-hand"), text
    return None


def _share(dialog: sharing.Share, *, can_share: bool) -> Child:
    return (
        _qr_code(dialog.code) if dialog.code else h("div.qr"),
        h("p.hint", dialog.about),
        row(
            can_share and button("Send", sharing.send(dialog.address), "primary", "upload"),
            button("Copy this link", sharing.copy_address(dialog.address), glyph="link"),
        ),
    )


def _qr_code(modules: list[list[bool]]) -> Html:
    size = len(modules)
    dark = "".join(
        f"M{x} {y}h1v1h-1z" for y, line in enumerate(modules) for x, on in enumerate(line) if on
    )
    return h(
        "svg.qr",
        h("rect", width=size, height=size, fill="#fff"),
        h("path", d=dark, fill="#000"),
        viewBox=f"0 0 {size} {size}",
        shape_rendering="crispEdges",
        role="img",
        aria_label="QR code of the link",
    )
