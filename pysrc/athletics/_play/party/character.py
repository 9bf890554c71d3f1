"""A saved character, whose numbers are always worked out from their own ledger."""

from collections.abc import Iterable
from functools import reduce
from typing import Any, NamedTuple

from ..._core.errors import InputError
from ..._core.fields import Values, changed, write_values
from ..._games import GAMES
from ..storage.records import Data, Kind, Record, check_id, now_ms, sparse
from .ledger import Balance, Line, fields_of, opening, read_line


class Character(NamedTuple):
    id: str
    opening: Balance
    now: Balance
    lines: tuple[Line, ...] = ()
    since: int = 0  # The opening balance holds every line up to this time.
    deleted: int = 0  # When, if they are gone.

    @property
    def game(self) -> str:
        return self.now.game

    @property
    def values(self) -> Values:
        return self.now.values

    @property
    def name(self) -> str:
        return str(self.values["name"])

    @property
    def sample(self) -> bool:
        return bool(self.values["sample"])

    @property
    def gone(self) -> bool:
        return bool(self.values["gone"])

    @property
    def extra(self) -> bool:
        return bool(self.values["extra"])

    @property
    def erased(self) -> bool:
        """Whether the character was deleted for good, which leaves only a name for old scenes."""
        return self.gone and self.extra

    @property
    def can_come_back(self) -> bool:
        return self.gone and not self.erased

    @property
    def stats(self) -> dict[str, Any]:
        """The values that a check takes from the character."""
        values = self.values
        return {name: values[name] for name in GAMES[self.game].base.character_fields}

    @property
    def particulars(self) -> dict[str, Any]:
        """The values of the game's fields that are not at their default."""
        return changed(GAMES[self.game].fields, self.values)

    @property
    def latest(self) -> int:
        return max(self.since, self.lines[-1].at if self.lines else 0)

    def before(self, line: Line) -> Balance:
        if line.at > self.latest:
            return self.now
        return reduce(Balance.after, (n for n in self.lines if n.id < line.id), self.opening)

    def before_time(self, time: int) -> Balance:
        return reduce(Balance.after, (line for line in self.lines if line.at < time), self.opening)

    def holds(self, line: Line) -> bool:
        return any(own.id == line.id for own in self.lines)

    def has_folded(self, line: Line) -> bool:
        """Whether a line is already part of the opening balance, and so cannot be replayed."""
        return line.at <= self.since and not self.holds(line)

    def posting(self, entry: str, lines: Iterable[Line]) -> "Character":
        """Returns the character with one entry's lines replaced, and the balance recomputed."""
        others = [line for line in self.lines if line.entry != entry]
        every = sorted([*others, *(n for n in lines if not self.has_folded(n))], key=lambda n: n.id)
        kept = len(self.lines) if tuple(every[: len(self.lines)]) == self.lines else 0
        now = reduce(Balance.after, every[kept:], self.now if kept else self.opening)
        deleted = (self.deleted or now_ms()) if now.values["gone"] else 0
        return self._replace(now=now, lines=tuple(every), deleted=deleted)

    def folded(self, before: float) -> "Character":
        """Returns the character with the lines before a time merged into the opening balance."""
        if not (old := [line for line in self.lines if line.at < before]):
            return self
        balance = reduce(Balance.after, old, self.opening)
        since = max(self.since, old[-1].at)
        return _replayed(self.id, balance, self.lines[len(old) :], since, self.deleted)


def new_character(id: str, game: str, values: Values) -> Character:
    return _replayed(id, opening(game, values), (), 0, 0)


def _replayed(
    id: str, balance: Balance, lines: tuple[Line, ...], since: int, deleted: int
) -> Character:
    return Character(id, balance, reduce(Balance.after, lines, balance), lines, since, deleted)


def _read(id: str, record: Record) -> Character:
    game = record.one_of("game", GAMES)
    balance = opening(game, record.part("opening").values(fields_of(game)))
    dealt = {
        harm_run: harm.counts() for harm_run, harm in record.part("dealt").named_parts().items()
    }
    lines = []
    for key, line in record.part("lines").named_parts().items():
        at, _, entry = key.partition(" ")
        lines.append(read_line(int(at), entry, line))
    character = _replayed(
        check_id(id),
        balance._replace(dealt=dealt),
        tuple(sorted(lines, key=lambda line: line.id)),
        max(0, record.whole("since")),
        record.whole("deleted"),
    )
    if not character.name:
        raise InputError("A character has no name.")
    return character


def _write(character: Character) -> Data:
    fields = fields_of(character.game)
    return sparse(
        game=character.game,
        opening=write_values(fields, changed(fields, character.opening.values)),
        dealt={harm_run: dict(harm) for harm_run, harm in character.opening.dealt.items()},
        lines={f"{line.at} {line.entry}": line.data() for line in character.lines},
        since=character.since,
        deleted=character.deleted,
    )


def _unfolded(base: Data, theirs: Data) -> Data:
    """Returns their record without its fold of `base`'s lines, which this tab may have undone."""
    lines, since = Record(base).part("lines").data, Record(theirs).whole("since")
    folded = {key: line for key, line in lines.items() if int(key.partition(" ")[0]) <= since}
    if not any(key.startswith(f"{since} ") for key in folded):
        return theirs
    as_before = {name: base.get(name) for name in ("opening", "dealt", "since")}
    return {**theirs, **as_before, "lines": {**folded, **Record(theirs).part("lines").data}}


CHARACTER = Kind("character", _read, _write, _unfolded)
