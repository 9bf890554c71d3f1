"""A whole character as a link, or as a file that holds the link."""

from zlib import crc32

from ..._core.documents import read_json
from ..._core.errors import InputError
from ..._core.fields import Choice, Field, Fields, Option
from ..._core.links import read_query, write_query
from ..._core.units import Unit
from ..._games import GAMES
from ..storage.records import Record, check_id, encode
from .character import Character, new_character
from .ledger import NAME
from .members import Party


class _Id(Field[str]):
    def _read(self, text: str, bare: Unit | None) -> str:
        return check_id(text)


def _identity() -> Fields:
    game = Choice("Game", {key: Option(key) for key in GAMES}, "")
    return {"id": _Id("Id", ""), "name": NAME, "game": game}


def character_link(character: Character) -> str:
    identity = {"id": character.id, "name": character.name}
    fields = {**_identity(), **GAMES[character.game].fields}
    # Even none, since a link with no effects keeps those that are there.
    field = GAMES[character.game].base.effects_field()
    effects = {field.name: character.values[field.name]} if field else {}
    # The game comes last, so that a link that is cut short anywhere lacks it.
    values = {**identity, **character.particulars, **effects, "game": character.game}
    return "character?" + write_query(fields, values)


def character_file(character: Character) -> str:
    return encode({"app": "foothold", "character": character_link(character)})


def query_in_file(data: bytes) -> str:
    """Returns the link's query from a `character_file`, or "" for any other file."""
    try:
        file = Record(read_json(data))
    except InputError:
        return ""
    ours = file.data.get("app") == "foothold" and file.format
    return file.text("character").partition("?")[2] if ours else ""


def character_from_link(query: str, party: Party, id: str = "") -> Character:
    """Reads a link's character. `id` takes the place of the link's own."""
    fields = dict(_identity())
    if game := read_query(query, fields, from_chat=True).values.get("game"):
        fields |= GAMES[game].fields
    found = read_query(query, fields, from_chat=True)
    values = found.or_raise() if game else {}
    if not all(values.get(name) for name in _identity()):
        raise InputError("This character link lacks its id, game or name. It was cut short.")
    id = id or free_id(party, values["id"], values["game"])
    if (old := party.saved(id)) and (field := GAMES[old.game].base.effects_field()):
        values.setdefault(field.name, old.values[field.name])
    return new_character(id, values["game"], values)


def free_id(party: Party, id: str, game: str) -> str:
    """Returns `id`, or a repeatable variant of it if a character of another game has it."""
    while (taken := party.saved(id)) and taken.game != game:
        id = f"{id[:50]}_{crc32(f'{id} {game}'.encode()):08x}"
    return id
