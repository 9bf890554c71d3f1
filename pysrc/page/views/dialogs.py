"""The frame of the one dialog, and which view goes in it."""

from functools import partial

from athletics._games import GAMES
from athletics._play.campaigns.campaign import Campaign

from ..model import (
    campaigns,
    data,
    editor,
    imports,
    jobs,
    party,
    rivals,
    route_steps,
    routes,
    scene_changes,
    scene_rows,
    scene_setup,
    sharing,
)
from ..model import dialog as actions
from ..model.dialog import FORM, Confirm, Dialog, Working
from ..model.model import Model
from ..model.real_dice import RealDice
from ..model.restoring import RestoreBackup
from ..model.results import Exposure
from . import backups, real_dice, route_dialogs, scene_dialogs, transfer
from . import campaigns as campaigns_view
from . import editor as editing
from .character import character_list
from .controls import controls
from .frame import Frame
from .html import Child, Html, h
from .result import fate_told
from .widgets import button, button_row, fold, notice, submit, wired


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
                dialog.button and button_row(button("Cancel", close), submit(dialog.button)),
            ),
            id=FORM,
            autocomplete="off",
            data_submit=actions.confirm.name,
            **wired(actions.enter.awaiting(dialog.serial), "input"),
        ),
    )
    frame.fill(dialog.form, dialog.values, model.display)
    frame.put("dialog-body", _body(model, dialog))
    if isinstance(dialog, Working):
        backups.draw_progress(dialog, frame)


def _inputs(dialog: Dialog) -> Child:
    usual = {} if dialog.places_controls else dict(dialog.form.fields)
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
            others = model.several_campaigns and (
                h("h3.label", "Campaign"),
                campaigns_view.switcher(model),
            )
            return character_list(members(), who.id, party.choose), button_row(edit, add), others
        case editor.Editor():
            return editing.additions(dialog)
        case editor.PickAbility():
            return editing.ability_list(dialog)
        case editor.EditEffect():
            return editing.effect_extras(dialog)
        case imports.ImportCharacter():
            return editing.imported(dialog, model.display)
        case party.ReceiveCharacter():
            return _received(model, dialog)
        case Working():
            return backups.working(dialog)
        case jobs.SaveFile():
            return backups.file_ready(dialog)
        case jobs.ArchiveUnread():
            return backups.archive_unread(dialog)
        case data.BackUpSingly():
            return backups.singly(model)
        case RestoreBackup():
            return backups.preview(dialog)
        case scene_setup.SetScene():
            return scene_dialogs.set_up(model, dialog)
        case scene_rows.RowDialog():
            return scene_dialogs.one_row(model, dialog)
        case scene_changes.Join():
            return scene_dialogs.joiners(dialog)
        case scene_changes.ChangeObstacle():
            return h("p.hint", "It counts from the next step on.")
        case rivals.Rivals():
            rest = [member for member in members() if member.id != who.id]
            empty = h("p", "There is no one else in the party yet. Add them in the Party view.")
            return (
                character_list(rest, "", partial(rivals.pick_rival, dialog.serial))
                if rest
                else empty
            )
        case routes.Cell():
            return route_dialogs.cell(model, dialog)
        case route_steps.EditStep():
            return route_dialogs.step(model, dialog)
        case routes.ShareRoute():
            return (
                route_dialogs.share_notes(dialog),
                _share(dialog, can_share=model.device.can_share),
                route_dialogs.share_file(dialog),
            )
        case campaigns.SendCharacter():
            return campaigns_view.destinations(model, dialog)
        case campaigns.NewNight():
            return campaigns_view.new_night(model, dialog)
        case sharing.Share():
            return _share(dialog, can_share=model.device.can_share)
        case sharing.CopyByHand():
            label = "This browser would not copy it. Select the text and copy it."
            text = h("textarea", dialog.text, id="by-hand", rows=8, readonly=True, autofocus=True)
            return h("label", label, for_="by-hand"), text
    return None


def _received(model: Model, dialog: party.ReceiveCharacter) -> Child:
    def into(campaign: Campaign, label: str) -> Html:
        return button(label, party.receive_into(dialog.serial, campaign.slot))

    others = [into(each, f"Update in {each.name} instead") for each in dialog.homes[1:]]
    if dialog.home is not model.campaign:
        others.append(into(model.campaign, f"Add to {model.campaign.name} instead"))
    old = dialog.home.party.find(dialog.new.id)
    return transfer.received(dialog.new, old, model.display), others and button_row(others)


def _share(dialog: sharing.Share, *, can_share: bool) -> Child:
    if not dialog.address:
        return None
    no_code = notice(h("p", "This link is too long for a QR code that a phone could scan."))
    return (
        _qr_code(dialog.code) if dialog.code else h("div.qr") if dialog.has_code else no_code,
        h("p.hint", dialog.about),
        button_row(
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
