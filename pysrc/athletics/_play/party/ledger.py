"""A character's numbers: an opening balance, and the lines that have changed it since."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..._core.check import Harm
from ..._core.fields import AMOUNTS, WHOLES, Fields, ListField, Switch, Text, Values
from ..._core.game import Shift
from ..._core.words import Number
from ..._games import GAMES
from ..storage.records import Data, Record, sparse
from .lists import LIST_OPS, changed_list

NAME = Text("Name", "").named("name")
SAMPLE = Switch("Sample").named("sample")
GONE = Switch("Deleted").named("gone")
EXTRA = Switch("Extra").named("extra")  # A guard or a rival, who is in a scene but not the party.
SET, SHIFT, HARM = "set", "shift", "harm"


@cache
def fields_of(game: str) -> Fields:
    return {**{field.name: field for field in (NAME, SAMPLE, GONE, EXTRA)}, **GAMES[game].fields}


class Line(NamedTuple):
    """One change to one character. Lines take effect in the order that they sort in."""

    at: int  # Milliseconds, or 0 for a change that the opening balance already holds.
    entry: str
    op: str
    values: Mapping[str, str]  # As a link writes them, or for SHIFT and HARM as exact numbers.
    harm_run: str = ""  # Names a running total of harm, of which only what is new lands.

    @property
    def id(self) -> tuple[int, str]:
        return self.at, self.entry

    @property
    def shift(self) -> Shift:
        """The values of a SHIFT, as numbers."""
        return {name: Fraction(text) for name, text in self.values.items()}

    def data(self) -> Data:
        return sparse(op=self.op, values=dict(self.values), spell=self.harm_run)


def read_line(at: int, entry: str, record: Record) -> Line:
    op, values = record.one_of("op", (SET, SHIFT, HARM, *LIST_OPS)), record.part("values")
    if op in (SHIFT, HARM):
        for name in values.data:
            values.number(name)
    return Line(at, entry, op, values.texts(), record.text("spell"))


def exact(numbers: Shift) -> dict[str, str]:
    return {name: str(amount) for name, amount in numbers.items() if amount}


class Balance(NamedTuple):
    game: str
    values: Values  # Every field.
    dealt: Mapping[str, Harm]  # By the run of harm that it was part of.

    def after(self, line: Line) -> "Balance":
        game, known = GAMES[self.game], fields_of(self.game)
        texts = {name: text for name, text in line.values.items() if name in known}
        if line.op == SET:
            values = {name: _read(self.game, name, text) for name, text in texts.items()}
            dealt = {} if game.ends_harm_run(values) else self.dealt
            return Balance(self.game, {**self.values, **values}, dealt)
        if line.op in LIST_OPS:
            lists = {name: self._list_after(line.op, name, text) for name, text in texts.items()}
            return self._replace(values={**self.values, **lists})
        if line.op == SHIFT:
            return self.shifted({name: Fraction(text) for name, text in texts.items()})
        harm = {name: int(text) for name, text in texts.items()}
        new = self.new_harm(harm, line.harm_run)
        hurt = self._within_range(game.suffer(self.values, new))
        if not line.harm_run:
            return hurt
        total = {**self.dealt.get(line.harm_run, {}), **{name: harm[name] for name in new}}
        return hurt._replace(dealt={**self.dealt, line.harm_run: total})

    def new_harm(self, harm: Harm, harm_run: str) -> Harm:
        dealt = self.dealt.get(harm_run, {})
        return {name: more for name, n in harm.items() if (more := n - dealt.get(name, 0)) > 0}

    def shifted(self, shift: Shift, sign: int = 1) -> "Balance":
        old = self.values
        return self._within_range({k: old[k] + sign * n for k, n in shift.items() if k in old})

    def moved_to(self, later: "Balance") -> dict[str, Number]:
        """Returns how much each number that play changes differs in a later balance."""
        game = GAMES[self.game]
        names = {**game.shift_names, **game.counters}
        return {k: n for k in names if (n := later.values[k] - self.values[k])}

    def _list_after(self, op: str, name: str, text: str) -> tuple[Any, ...]:
        field = fields_of(self.game)[name]
        assert isinstance(field, ListField)
        return changed_list(field, self.values[name], op, _read(self.game, name, text))

    def _within_range(self, numbers: Values) -> "Balance":
        values = dict(self.values)
        for name, number in numbers.items():
            if isinstance(field := fields_of(self.game)[name], (*WHOLES, *AMOUNTS)):
                kind = int if isinstance(field, WHOLES) else Fraction
                values[name] = kind(min(max(number, field.low), field.high))
        return self._replace(values=values)


def opening(game: str, values: Values) -> Balance:
    return Balance(game, {k: values.get(k, f.default) for k, f in fields_of(game).items()}, {})


@lru_cache(maxsize=256)
def _read(game: str, name: str, text: str) -> Any:
    return fields_of(game)[name].read(text)
