"""Adding, editing and switching characters, and their wounds and Karma."""

from athletics._core.errors import InputError
from athletics._core.fields import Text, Values
from athletics._games import GAMES
from athletics._games.sr3.importers.files import read_character_file
from athletics._play.party import NAME, character_from_link
from athletics._play.store import encode

from ...views import party, transfer
from .. import device, dom
from ..app import App, on


def _named(values: Values) -> tuple[str, dict[str, object]]:
    if not values["name"]:
        raise InputError("Give the character a name.")
    return values["name"], {name: value for name, value in values.items() if name != "name"}


@on("switch")
def show_switcher(app: App, _: str) -> None:
    members = app.campaign.party.members(app.desk.game)
    app.show("Who is playing?", party.switcher(members, app.desk.character))


@on("choose")
def choose(app: App, id: str) -> None:
    app.close()
    if character := app.campaign.party.get(id):
        app.desk.choose(character)


@on("add")
def add(app: App, _: str) -> None:
    game = app.desk.game

    def done(values: Values) -> None:
        app.desk.choose(app.campaign.party.add(game, *_named(values)))

    fields = {"name": NAME, **GAMES[game].base.character_fields}
    app.show("New character", fields=fields, confirm="Save", done=done)


@on("edit")
def edit(app: App, _: str) -> None:
    character = app.desk.character
    before = {"name": character.name, **character.stats}

    def done(values: Values) -> None:
        # Only what was edited here is written: another tab may have changed the rest.
        name, stats = _named(values)
        edited = {key: value for key, value in stats.items() if value != before[key]}
        if not app.campaign.party.get(character.id):
            app.campaign.party.save(character)
        app.campaign.party.edit(character.id, edited, name if name != character.name else None)

    fields = {"name": NAME, **GAMES[character.game].base.character_fields}
    app.show(f"Edit {character.name}", fields=fields, values=before, confirm="Save", done=done)


@on("duplicate")
def duplicate(app: App, _: str) -> None:
    original, suffix = app.desk.character, " (copy)"
    name = original.name[: Text.LONGEST - len(suffix)] + suffix
    app.desk.choose(app.campaign.party.add(original.game, name, original.values))


@on("delete")
def delete(app: App, _: str) -> None:
    character = app.desk.character
    app.campaign.delete(character)
    app.say(f"Deleted {character.name}.", undo=True)


@on("box")
def tap_box(app: App, arg: str) -> None:
    """Fills the track up to a box. Tapping the last filled box clears it."""
    track, number = arg.split()
    character = app.desk.character
    boxes = int(number) - (character.value(track) == int(number))
    app.desk.overrides.pop(track, None)
    app.campaign.set_numbers(character, {track: boxes}, "the wound change")


@on("spend-karma")
def spend_karma(app: App, _: str) -> None:
    character = app.desk.character
    spent = character.value("karma_spent") + 1
    app.campaign.set_numbers(character, {"karma_spent": spent}, "the Karma")
    app.desk.karma_dice = {}


@on("refresh")
def refresh_karma(app: App, _: str) -> None:
    app.campaign.set_numbers(app.desk.character, {"karma_spent": 0}, "the refresh")


@on("import")
async def import_file(app: App, picker: dom.Element) -> None:
    sheet = read_character_file(await device.read_file(picker))

    def done(values: Values) -> None:
        app.desk.choose(app.campaign.party.add("sr3", _named(values)[0], sheet.values))

    app.show(
        "Import this character?",
        transfer.imported(sheet, app.campaign.preferences.display()),
        fields={"name": NAME},
        values={"name": sheet.name},
        confirm="Save",
        done=done,
    )


def receive(app: App, query: str) -> None:
    new = character_from_link(query)
    old = app.campaign.party.get(new.id)

    def done(_: Values) -> None:
        app.campaign.replace_records({new.key: encode(new.data())}, f"receiving {new.name}")
        app.desk.choose(new)

    body = transfer.received(new, old, app.campaign.preferences.display())
    verb = "Update" if old else "Add"
    app.show(f"{verb} {new.name}?", body, confirm=verb, done=done)
