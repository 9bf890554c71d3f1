"""Adding, editing, switching and deleting characters."""

from athletics._core.errors import InputError
from athletics._core.fields import Fields, Text, Values
from athletics._core.game import Game
from athletics._games import GAMES, importing_game
from athletics._play import edits
from athletics._play.character import Character, new_character
from athletics._play.character_link import character_from_link, free_id
from athletics._play.ledger import NAME
from athletics._play.party import DAYS_KEPT
from athletics._play.records import new_id

from .actions import LateError, action
from .dialog import Confirm, Dialog
from .model import Model


def _editable(game: Game) -> Fields:
    return {NAME.name: NAME, **game.base.character_fields}


def _named(values: Values) -> Values:
    if not values[NAME.name]:
        raise InputError("Give the character a name.")
    return values


def _join(model: Model, new: Character) -> None:
    edits.add(model.campaign, new)
    model.choose(model.member(new.id))


class Switcher(Dialog):
    pass


class NewCharacter(Dialog):
    def __init__(self, game: Game) -> None:
        super().__init__("New character", "Save", _editable(game))
        self.game = game

    def confirm(self, model: Model) -> None:
        _join(model, new_character(new_id(), self.game.key, _named(self.values)))


class EditCharacter(Dialog):
    def __init__(self, who: Character) -> None:
        super().__init__(f"Edit {who.name}", "Save", _editable(GAMES[who.game]), who.values)
        self.who = who

    def confirm(self, model: Model) -> None:
        # Only what was edited here is written: another tab may have changed the rest.
        edited = edits.differences(self.who, _named(self.values))
        campaign = model.campaign
        if not (who := campaign.party.find(self.who.id)):
            _join(model, new_character(new_id(), self.who.game, self.values))
            return
        with campaign.history.step(f"the edit for {who.name}"):
            if who.gone and edited:
                edits.bring_back(campaign, who)
            edits.edit(campaign, campaign.party.find(who.id) or who, edited)
        if who.id == model.character.id:
            model.overrides = {k: v for k, v in model.overrides.items() if k not in edited}


class ImportCharacter(Dialog):
    def __init__(self, data: bytes) -> None:
        self.game = importing_game()
        self.file = self.game.read_file(data)
        name = {NAME.name: self.file.name}
        super().__init__("Import this character?", "Save", {NAME.name: NAME}, name)

    def confirm(self, model: Model) -> None:
        values = {**self.file.values, **_named(self.values)}
        _join(model, new_character(new_id(), self.game.key, values))


class ReceiveCharacter(Dialog):
    def __init__(self, new: Character, known: bool) -> None:
        verb = "Update" if known else "Add"
        super().__init__(f"{verb} {new.name}?", verb)
        self.new = new

    def confirm(self, model: Model) -> None:
        party = model.campaign.party
        new = self.new._replace(id=free_id(party, self.new.id, self.new.game))
        if old := party.find(new.id):
            edits.update(model.campaign, old, new)
            model.choose(model.member(new.id))
        else:
            _join(model, new)


def receive(model: Model, query: str) -> None:
    new = character_from_link(query, model.campaign.party)
    model.dialog = ReceiveCharacter(new, bool(model.campaign.party.get(new.id)))


@action
def show_switcher(model: Model) -> None:
    model.dialog = Switcher("Who is playing?")


@action
def choose(model: Model, who: str) -> None:
    model.choose(model.member(who))
    model.dialog = None


@action
def add(model: Model, game: str) -> None:
    model.dialog = NewCharacter(GAMES[game])


@action
def edit(model: Model, who: str) -> None:
    model.dialog = EditCharacter(model.member(who))


@action
def duplicate(model: Model, who: str) -> None:
    original, suffix = model.member(who), " (copy)"
    name = original.name[: Text.LONGEST - len(suffix)].rstrip() + suffix
    _join(model, new_character(new_id(), original.game, {**original.particulars, NAME.name: name}))


@action
def ask_to_delete(model: Model, who: str) -> None:
    name = model.member(who).name
    lines = [f"{name} can be brought back from the Party view for {DAYS_KEPT} days."]
    model.dialog = Confirm(f"Delete {name}?", lines, "Delete", delete(who))


@action
def delete(model: Model, who: str) -> None:
    character = model.member(who)
    edits.delete(model.campaign, character)
    model.tell(f"Deleted {character.name}.", undo=True)


@action
def bring_back(model: Model, who: str) -> None:
    if not (character := model.campaign.party.saved(who)) or not character.gone:
        raise LateError
    edits.bring_back(model.campaign, character)
    model.choose(model.member(who))
    model.tell(f"{character.name} is back.")


@action
def import_file(model: Model, data: bytes) -> None:
    model.dialog = ImportCharacter(data)
