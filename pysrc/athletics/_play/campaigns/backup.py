"""A backup file: writing one, and reading one back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..._core.documents import LARGEST, LARGEST_BACKUP, parse_json, read_text
from ..._core.errors import InputError, quoted
from ..._games import importing_game
from ..history.entry import ENTRY
from ..history.index import INDEX
from ..pacing import BATCH, Report, in_batches
from ..party.character import CHARACTER
from ..preferences import PLACE, SETTINGS
from ..routes.saved import ROUTES
from ..scenes.saved import PLAYING, SCENE
from ..storage.archive import OpenArchive
from ..storage.damaged import DAMAGED, set_aside
from ..storage.pieces import in_pieces, parse_value
from ..storage.records import Data, Kind, NewerFormatError, Record, compact, encode, new_id
from ..storage.slots import FIRST, split_named
from ..storage.store import current
from .campaign import ABOUT, USUAL_NAME, About, Campaign
from .recall import all_texts

APP = "foothold"
_SINGLE = (ABOUT, SETTINGS, PLACE, PLAYING, INDEX)  # One of each, so its key has no id.
# All but the steps of Undo and the notes about the archive, which hold only in their own browser.
_KINDS: dict[str, Kind[Any]] = {
    kind.name: kind for kind in (*_SINGLE, CHARACTER, ROUTES, SCENE, ENTRY, DAMAGED)
}
_A_CHARACTER = "This file is a character. Import it in the Party view."
_HEADING = 100  # Bytes, within which our own files name the app.


class Copy(NamedTuple):
    """One campaign, as a backup has it."""

    about: About
    texts: dict[str, str]


class Backup(NamedTuple):
    copies: list[Copy]
    partial: bool  # Whether it lacks entries that were in an archive.


async def write_backup(
    campaigns: Sequence[Campaign], open_archive: OpenArchive | None, report: Report
) -> list[str]:
    """Returns the file's text in parts. The file is marked partial if it lacks the archive."""
    parts: list[str] = []
    for campaign in campaigns:
        if campaign.store.newer:  # It would silently lack what we cannot read.
            raise NewerFormatError
        texts = await all_texts(campaign, open_archive, report)
        if campaign.about.scrap_at:
            raise InputError("A campaign was deleted for good meanwhile. Start the backup again.")
        async for keys in in_batches(sorted(filter(_kind_of, texts)), "Writing the file", report):
            records = (item for key in keys for item in _restorable(key, texts[key]).items())
            lines = (f"{compact(f'@{campaign.slot}/{key}')}:{text}" for key, text in records)
            parts.append((",\n" if parts else "\n") + ",\n".join(lines))
    whole = open_archive and not any(campaign.archive_was_erased for campaign in campaigns)
    heading = encode({"app": APP} if whole else {"app": APP, "partial": True})
    return [f'{heading.removesuffix("}")},"records":{{', *parts, "\n}}\n"]


def is_too_large(parts: Sequence[str]) -> bool:
    return sum(len(part.encode(errors="replace")) for part in parts) > LARGEST_BACKUP


def _is_a_character(data: bytes) -> bool:
    """Whether a file is another tool's character."""
    if len(data) > LARGEST or APP.encode() in data[:_HEADING]:  # Reading a backup twice is slow.
        return False
    try:
        importing_game().read_file(data)
    except InputError:
        return False
    return True


async def read_backup(data: bytes, report: Report) -> Backup:
    """Reads and checks every record. Raises `InputError` unless all of the file is sound."""
    if _is_a_character(data):
        raise InputError(_A_CHARACTER)
    heading: Data = {}
    records: dict[str, str] = {}
    for piece in in_pieces(read_text(data, LARGEST_BACKUP), cut_up="records"):
        if not piece.inner:
            heading[piece.name] = parse_value(piece.text)
            continue
        records[piece.name] = piece.text
        if len(records) % BATCH == 0:
            await report("Reading the file", piece.end, len(data))
    if heading.get("app") != APP or not Record(heading).format:
        raise InputError("This file is not a Foothold backup.")
    if "route" in heading:
        raise InputError("This file is a route. Open it in the Routes view.")
    if "character" in heading:
        raise InputError(_A_CHARACTER)
    found: dict[str, dict[str, str]] = defaultdict(dict)
    async for names in in_batches(list(records), "Checking the file", report):
        for name in names:
            slot, key = split_named(name)
            try:
                found[slot][key] = compact(_checked(key, _parsed(records.pop(name))))
            except InputError as error:
                raise InputError(
                    f"The backup's record {quoted(key)} cannot be read. {error}"
                ) from None
    if not found:
        raise InputError("This backup holds nothing.")
    copies = [Copy(_about(slot, texts), texts) for slot, texts in found.items()]
    copies.sort(key=lambda copy: (copy.about.deleted, copy.about.name.casefold()))
    return Backup(copies, bool(heading.get("partial")))


def _kind_of(key: str) -> Kind[Any] | None:
    name, _, id = key.partition(":")
    kind = _KINDS.get(name)
    return kind if kind and kind.key(id) == key and bool(id) != (kind in _SINGLE) else None


def _parsed(text: str) -> Data:
    """Parses a piece of a file, whose depth has been checked already."""
    try:
        return Record(json.loads(text)).data
    except ValueError:
        raise InputError("It is not a JSON object.") from None


def _checked(key: str, data: Data) -> Data:
    if not (kind := _kind_of(key)):
        raise InputError("Foothold has no such kind of record.")
    kind.read(key.partition(":")[2], current(key, data))
    return data


def is_damaged(key: str, text: str) -> bool:
    """Whether a record cannot be read. One of a newer format raises `NewerFormatError`."""
    try:
        _checked(key, parse_json(text))
    except NewerFormatError:
        raise
    except InputError:
        return True
    return False


def _restorable(key: str, text: str) -> dict[str, str]:
    """Returns a record for a backup. A damaged one is wrapped, so the file can be restored."""
    return set_aside(key, text) if is_damaged(key, text) else {key: text}


def _about(slot: str, texts: dict[str, str]) -> About:
    if text := texts.get(ABOUT.key()):
        return ABOUT.read("", current(ABOUT.key(), parse_json(text)))._replace(scrap_at=0)
    if slot != FIRST:
        raise InputError("This backup has a campaign with no name. It may be cut short.")
    return About(USUAL_NAME, new_id())
