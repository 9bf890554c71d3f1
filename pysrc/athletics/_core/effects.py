"""Effects of the table's own: a drug, a spell, a sprained ankle."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from .draws import Modifier
from .errors import InputError, quoted
from .fields import Choice, Choices, Fields, ListField, Option, Text, Whole
from .units import AS_WRITTEN, Display, Unit
from .words import listed, signed

MOST = 20
_OFF = "off"


class Effect(NamedTuple):
    name: str
    what: str
    amount: int  # 0 makes it a note.
    skills: tuple[str, ...] = ()  # Empty for all of them.
    on: bool = True


class Changeable(NamedTuple):
    """Something that an effect can change."""

    label: str
    told: str  # `{}` stands for the signed amount.
    skills: tuple[str, ...] = ()  # The only ones that have it, if not all do.


Presets = Mapping[str, Mapping[str, int]]  # By name, what each changes and by how much.


class Effects(ListField[Effect]):
    """Written as `name:what:amount:skills:off;…`, of which the last two parts are optional."""

    def __init__(
        self, changes: Mapping[str, Changeable], presets: Presets | None = None, *, usual: str = ""
    ) -> None:
        """`usual` is what a GM's modifier changes, if that is not the first."""
        super().__init__("Effects", (), rare=True, sparse=True)
        self.changes, self.presets = changes, presets or {}
        self.usual = usual or next(iter(changes))
        # Each skill's title, by its name. The game fills it in, as its skills build on this field.
        self.skills: dict[str, str] = {}

    @cached_property
    def parts(self) -> Fields:
        """The fields of one effect."""
        whats = {key: Option(change.label) for key, change in self.changes.items()}
        skills = {key: Option(title) for key, title in self.skills.items()}
        return {
            "name": Text("Name", "").named("name"),
            "what": Choice("It changes", whats, next(iter(whats))).named("what"),
            "amount": Whole("By how much", -20, 20, 0, hint="0 makes it a note").named("amount"),
            "skills": Choices("Skills (none ticked is all)", skills, ()).named("skills"),
        }

    def identity(self, item: Effect) -> object:
        return item.name, item.what

    def is_renamed(self, old: Effect, new: Effect) -> bool:
        return old._replace(name=new.name) == new

    def with_item(self, items: tuple[Effect, ...], item: Effect) -> tuple[Effect, ...]:
        return (*items, item)[:MOST]

    def edited(self, item: Effect, old: Effect, new: Effect) -> Effect:
        parts = zip(item, old, new, strict=True)
        return Effect._make(own if was == now else now for own, was, now in parts)

    def bears(self, effect: Effect, skill: str) -> bool:
        only = self.changes[effect.what].skills if effect.amount else ()
        return skill in (effect.skills or (skill,)) and skill in (only or (skill,))

    def terms(self, effects: tuple[Effect, ...], what: str) -> tuple[Modifier, ...]:
        return tuple(Modifier(e.name, e.amount) for e in effects if e.what == what and e.amount)

    def does(self, effect: Effect) -> str:
        told = self.changes[effect.what].told.format(signed(effect.amount))
        return told if effect.amount else "a note"

    def where(self, effect: Effect) -> str:
        titles = [self.skills[skill] for skill in effect.skills]
        return f" in {listed(titles)}" if titles else ""

    def checked(self, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        _check_count(len(effects))
        if not all(effect.name for effect in effects):
            raise InputError("Give the effect a name.")
        return effects

    def takes(self, bare: Unit | None = None) -> str:
        whats = listed(self.changes, "or")
        return f"up to {MOST} of name:what:amount:skills with ; between, where what is {whats}"

    def write(self, value: tuple[Effect, ...]) -> str:
        def written(effect: Effect) -> str:
            name = re.sub(r"([\\:;])", r"\\\1", effect.name)
            state = "" if effect.on else _OFF
            parts = effect.what, str(effect.amount), ",".join(effect.skills), state
            return f"{name}:{':'.join(parts).rstrip(':')}"

        return ";".join(map(written, value))

    def show(self, value: tuple[Effect, ...], display: Display = AS_WRITTEN) -> str:
        def shown(effect: Effect) -> str:
            state = "" if effect.on else ", off"
            return f"{effect.name} ({self.does(effect)}{self.where(effect)}{state})"

        return ", ".join(map(shown, value)) or "none"

    def _read(self, text: str, bare: Unit | None) -> tuple[Effect, ...]:
        texts = [one for one in _split(text, ";") if one.strip()]
        _check_count(len(texts))  # Before any is read, as a file may hold thousands.
        return self.checked(tuple(map(self._read_one, texts)))

    def _read_one(self, text: str) -> Effect:
        name, *rest = _split(text, ":")
        what, amount, skills, state = [*rest, "", "", "", ""][:4]
        if not 2 <= len(rest) <= 4 or state.strip().casefold() not in ("", _OFF):
            raise InputError(
                f"{quoted(text)} is not name:what:amount or name:what:amount:skills. "
                "In a name, put a backslash before : and ;."
            )
        texts = re.sub(r"\\([\\:;])", r"\1", name), what, amount, skills
        values = [field.read(part) for field, part in zip(self.parts.values(), texts, strict=True)]
        return Effect._make([*values, not state.strip()])


def _check_count(count: int) -> None:
    if count > MOST:
        raise InputError(f"There can be {MOST} effects at most, and that makes {count}.")


def _split(text: str, mark: str) -> list[str]:
    """Splits a text at each mark that has no backslash before it."""
    parts = [""]
    for piece in re.findall(r"\\[\\:;]|.", text, re.DOTALL):
        if piece == mark:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def by_name(effects: Iterable[Effect]) -> dict[str, list[Effect]]:
    """Groups effects by name.

    Those of one name are switched together, as one may have two parts.
    """
    found: dict[str, list[Effect]] = {}
    for effect in effects:
        found.setdefault(effect.name, []).append(effect)
    return found


def switched(effects: Iterable[Effect], name: str, on: bool) -> tuple[Effect, ...]:
    return tuple(effect._replace(on=on) if effect.name == name else effect for effect in effects)
