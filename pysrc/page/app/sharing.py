"""Copying results and links, the QR code and the phone's share sheet."""

from athletics._core.links import check_length, full_link, obstacle_link
from athletics._play.party.character_link import character_link

from ..check.results import entry_of
from .actions import StaleActionError, action
from .dialog import Dialog, open_dialog
from .model import Model
from .requests import Copy, MakeCode, Send

# Past this, a QR code has over 110 modules a side: too fine to scan off a phone.
LONGEST_CODE = 1100


class Share(Dialog):
    def __init__(self, title: str, address: str, about: str) -> None:
        super().__init__(title)
        self.address, self.about = address, about
        self.has_code = 0 < len(address) <= LONGEST_CODE
        self.code: list[list[bool]] = []


class CopyByHand(Dialog):
    def __init__(self, text: str) -> None:
        super().__init__("Copy")
        self.text = text


def _address(model: Model, link: str) -> str:
    return f"{model.device.address}#{check_length(link)}"


def _share(model: Model, title: str, link: str, about: str) -> None:
    show_share(model, Share(title, _address(model, link), about))


def show_share(model: Model, dialog: Share) -> None:
    model.dialog = dialog
    if dialog.has_code:
        model.requests.append(MakeCode(dialog.serial, dialog.address))


@action
def share_character(model: Model, who: str) -> None:
    character = model.member(who)
    model.campaign.party.save(character)  # A later link must have the same id.
    about = "Whoever opens this gets a copy. Opening a later link updates that copy."
    _share(model, f"Send {character.name}", character_link(character), about)


@action
def share_check(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    about = (
        "This carries the situation and the house rules. Each player's phone answers with their "
        "own character."
    )
    _share(model, f"Share: {model.skill.title}", obstacle_link(model.check()), about)


@action
def show_code(model: Model, serial: int, code: list[list[bool]]) -> None:
    open_dialog(model, serial).code = code


@action
def send(model: Model, address: str) -> None:
    model.requests.append(Send(address))


@action
def copy_address(model: Model, address: str) -> None:
    model.requests.append(Copy(address, "Link"))


@action
def copy_form_link(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    model.requests.append(Copy(_address(model, full_link(model.check())), "Link"))


@action
def copy_link(model: Model, entry: str) -> None:
    """The one that it was rolled with."""
    model.requests.append(Copy(_address(model, entry_of(model, entry).link), "Link"))


@action
def copy_line(model: Model, entry: str) -> None:
    model.requests.append(Copy(entry_of(model, entry).brief(), "Result"))


@action
def copy_account(model: Model, entry: str) -> None:
    model.requests.append(Copy(entry_of(model, entry).account.plain(), "Full account"))


@action
def copy_scene(model: Model, scene: str) -> None:
    from athletics._play.scenes import live, summary

    if not (found := live.live_scene(model.campaign, scene)):
        raise StaleActionError
    model.requests.append(Copy(summary.brief(found), "Account"))


@action
def copied(model: Model, what: str) -> None:
    model.tell(f"{what} copied.")


@action
def copy_by_hand(model: Model, text: str) -> None:
    model.dialog = CopyByHand(text)
