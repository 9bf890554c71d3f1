"""The frame of the one dialog, and which view goes in it."""

from functools import partial

from athletics._games import GAMES
from athletics._play.campaigns.campaign import Campaign

from ..app import dialog as app_dialog
from ..app import jobs, sharing
from ..app.dialog import FORM, Confirm, Dialog, Working
from ..app.drawing.characters import character_list
from ..app.drawing.controls import controls
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h
from ..app.drawing.widgets import button, button_row, fold, notice, submit, wired
from ..app.model import Model
from ..check import real_dice_view, rivals
from ..check.real_dice import RealDice
from ..check.result_view import fate_told
from ..check.results import Exposure
from ..party import actions as party_actions
from ..party import editor, editor_view, imports, preview
from ..routes import actions as routes_actions
from ..routes import dialogs, obstacles
from ..scene import changes, row_actions, setup
from ..scene import dialogs as scene_dialogs
from ..settings import backups as settings_backups
from ..settings import backups_view, campaigns, campaigns_view
from ..settings.restoring import RestoreBackup


def draw(model: Model, dialog: Dialog, frame: Frame) -> None:
    """The frame never changes while it is open, so that an edit keeps the focus and the caret."""
    close = app_dialog.close(dialog.serial)
    inputs = real_dice_view.box(dialog) if isinstance(dialog, RealDice) else _inputs(dialog)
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
            data_submit=app_dialog.confirm.name,
            **wired(app_dialog.enter.awaiting(dialog.serial), "input"),
        ),
    )
    frame.fill(dialog.form, dialog.values, model.display)
    frame.put("dialog-body", _body(model, dialog))
    if isinstance(dialog, Working):
        backups_view.draw_progress(dialog, frame)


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
            return real_dice_view.body(model, dialog)
        case Exposure():
            hurt = model.campaign.party.get(dialog.logged.entry.character)
            harm = hurt and GAMES[hurt.game].tell_harm(dialog.harm) + fate_told(hurt, dialog.harm)
            return harm and h("p", f"That is {harm}.")
        case party_actions.Switcher():
            edit = button(f"Edit {who.name}", editor.edit(who.id), glyph="pencil")
            add = button("Add a character", editor.add(who.game), glyph="plus")
            others = model.several_campaigns and (
                h("h3.label", "Campaign"),
                campaigns_view.switcher(model),
            )
            return (
                character_list(members(), who.id, party_actions.choose),
                button_row(edit, add),
                others,
            )
        case editor.Editor():
            return editor_view.additions(dialog)
        case editor.PickAbility():
            return editor_view.ability_list(dialog)
        case editor.EditEffect():
            return editor_view.effect_extras(dialog)
        case imports.ImportCharacter():
            return editor_view.imported(dialog, model.display)
        case party_actions.ReceiveCharacter():
            return _received(model, dialog)
        case Working():
            return backups_view.working(dialog)
        case jobs.SaveFile():
            return backups_view.file_ready(dialog)
        case jobs.ArchiveUnread():
            return backups_view.archive_unread(dialog)
        case settings_backups.BackUpSingly():
            return backups_view.singly(model)
        case RestoreBackup():
            return backups_view.preview(dialog)
        case setup.SetScene():
            return scene_dialogs.set_up(model, dialog)
        case row_actions.RowDialog():
            return scene_dialogs.one_row(model, dialog)
        case changes.Join():
            return scene_dialogs.joiners(dialog)
        case changes.ChangeObstacle():
            return h("p.hint", "It counts from the next step on.")
        case rivals.Rivals():
            rest = [member for member in members() if member.id != who.id]
            empty = h("p", "There is no one else in the party yet. Add them in the Party view.")
            return (
                character_list(rest, "", partial(rivals.pick_rival, dialog.serial))
                if rest
                else empty
            )
        case routes_actions.Cell():
            return dialogs.cell(model, dialog)
        case obstacles.EditStep():
            return dialogs.step(model, dialog)
        case routes_actions.ShareRoute():
            return (
                dialogs.share_notes(dialog),
                _share(dialog, can_share=model.device.can_share),
                dialogs.share_file(dialog),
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


def _received(model: Model, dialog: party_actions.ReceiveCharacter) -> Child:
    def into(campaign: Campaign, label: str) -> Html:
        return button(label, party_actions.receive_into(dialog.serial, campaign.slot))

    others = [into(each, f"Update in {each.name} instead") for each in dialog.homes[1:]]
    if dialog.home is not model.campaign:
        others.append(into(model.campaign, f"Add to {model.campaign.name} instead"))
    old = dialog.home.party.find(dialog.new.id)
    return preview.received(dialog.new, old, model.display), others and button_row(others)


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
