"""Ties a check to its consequences: the log, damage, Karma, and taking them back."""

from collections import deque
from collections.abc import Callable
from datetime import datetime
from fractions import Fraction
from typing import NamedTuple

from .._core.account import Account, account, situation
from .._core.check import Check, Harm, Outcome, Result
from .._core.errors import InputError
from .._core.fields import Values
from .._core.links import full_link
from .._games.sr3 import wounds
from .attempt import Attempt
from .log import Entry, Log
from .party import Character, Effect, Party
from .preferences import Preferences
from .store import Store
from .turn import Turn, reopen

_TURNS_AT_HAND = 32


class Undo(NamedTuple):
    label: str
    take_back: Callable[[], object]
    entry: str = ""  # The log entry that it belongs to, if any.


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.party, self.log, self.preferences = Party(store), Log(store), Preferences(store)
        self.history: deque[Undo] = deque(maxlen=30)
        self._turns: dict[str, Turn] = {}

    def undo(self) -> str:
        last = self.history.pop()
        last.take_back()
        return last.label

    def record(self, character: Character, attempt: Attempt, *, in_scene: bool = False) -> Turn:
        turn = Turn(self.log.new_id(character.id), character, attempt)
        result = turn.result
        source = "none" if not result.draws else "typed" if attempt.typed else "rolled"
        entry = self._entry(turn.entry, attempt.check, result.outcome, self._account(turn, result))
        karma = self._pay(turn, {}, attempt) if attempt.karma_dice else {}
        self._save(turn, entry._replace(source=source, karma=karma, in_scene=in_scene))
        if not in_scene:
            self.history.append(Undo("the check", lambda: self.undo_entry(entry.id), turn.entry))
        return turn

    def turn(self, id: str) -> Turn | None:
        """An entry's check as the log has it now, whichever tab or visit made or changed it."""
        if not id or not (entry := self.log.get(id)):
            return None
        if (held := self._turns.get(id)) and held.replay == entry.replay:
            return held
        character = self.party.get(entry.character)
        turn = reopen(entry, character) if character else None
        return turn and self._hold(turn)

    def note(self, character: Character, check: Check, story: list[str]) -> str:
        """Logs a step of a scene that needed no roll, and returns the entry's id."""
        about = situation(check, self.preferences.display())
        told = Account(character.name, check.title, about, "Scene", story, [], [])
        entry = self._entry(self.log.new_id(character.id), check, Outcome.AUTOMATIC, told)
        self.log.save(entry._replace(in_scene=True))
        return entry.id

    def revise(self, turn: Turn, attempt: Attempt, label: str) -> None:
        """The same check with other dice. Damage already applied is replaced."""
        before, entry = turn.attempt, self._open_entry(turn)
        self._settle(turn, entry, attempt)

        def take_back() -> None:
            self._settle(self.turn(entry.id) or turn, self._open_entry(turn), before)

        if not entry.in_scene:
            self.history.append(Undo(label, take_back, entry.id))

    def apply_damage(self, turn: Turn, exposure: int = 0) -> None:
        if (entry := self._open_entry(turn)).damage is None:
            turn.exposure = exposure
            self._save(turn, entry)
            self.apply_entry(entry.id)

    def apply_entry(self, id: str) -> None:
        """Once only, whichever tab asks."""
        if (entry := self.log.get(id)) and entry.damage is None and not entry.undone:
            if not self.party.get(entry.character):
                raise InputError(f"{entry.account.who} is no longer in the party.")
            self.hurt(id, entry.harm)
            self.history.append(Undo("the damage", lambda: self._heal(id), id))

    def hurt(self, entry_id: str, harm: Harm, *, drops_load: bool = False) -> None:
        """Makes this the entry's damage, in place of any that it had."""
        self._heal(entry_id)
        entry = self.log.get(entry_id)
        if entry and (character := self.party.get(entry.character)):
            old = character.value("stun"), character.value("physical")
            stun, physical = wounds.after(*old, harm)
            effect = {"stun": Fraction(stun - old[0]), "physical": Fraction(physical - old[1])}
            if drops_load:
                effect["load"] = -character.value("load")
            moved = self.party.shift(character.id, effect)
            self.log.save(entry._replace(harm=harm, damage=moved))

    def undo_entry(self, id: str) -> Effect:
        """Gives back its damage and Karma, and returns what that moved. The entry stays, marked."""
        moved: Effect = {}
        if (entry := self.log.get(id)) and not entry.undone:
            moved = self.party.shift(entry.character, entry.effect, -1)
            self.log.save(entry._replace(undone=True))
        for undo in [undo for undo in self.history if undo.entry == id]:
            self.history.remove(undo)
        return moved

    def set_numbers(self, character: Character, values: Values, label: str) -> None:
        """A change by hand to wounds or Karma."""
        effect = {name: Fraction(value - character.value(name)) for name, value in values.items()}
        if moved := self.party.shift(character.id, effect):
            self.history.append(Undo(label, lambda: self.party.shift(character.id, moved, -1)))

    def replace_records(self, texts: dict[str, str | None], label: str) -> None:
        before = self.store.put_texts(texts)

        def take_back() -> None:
            # Whatever has been saved under a key since then is newer work, and stays.
            untouched = {k: v for k, v in before.items() if self.store.text(k) == texts[k]}
            if texts and not untouched:
                raise InputError(f"Too much has changed since {label} to undo it.")
            self.store.put_texts(untouched)

        self.history.append(Undo(label, take_back))

    def delete(self, character: Character) -> None:
        keys = (character.key, f"scene:{character.id}")
        self.replace_records(dict.fromkeys(keys), f"deleting {character.name}")

    def _entry(self, id: str, check: Check, outcome: Outcome, told: Account) -> Entry:
        return Entry(id, datetime.now().astimezone(), full_link(check), outcome, "none", told, {})

    def _save(self, turn: Turn, entry: Entry) -> None:
        self.log.save(entry._replace(harm=turn.harm, replay=turn.replay))
        self._hold(turn)

    def _hold(self, turn: Turn) -> Turn:
        """Saves playing it again at every redraw."""
        self._turns[turn.entry] = turn
        if len(self._turns) > _TURNS_AT_HAND:
            del self._turns[next(iter(self._turns))]
        return turn

    def _account(self, turn: Turn, result: Result) -> Account:
        return account(result, self.preferences.display(), turn.character.name)

    def _open_entry(self, turn: Turn) -> Entry:
        entry = self.log.get(turn.entry)
        if not entry or entry.undone:
            raise InputError("That check has been undone, or is no longer in the log.")
        return entry

    def _settle(self, turn: Turn, entry: Entry, attempt: Attempt) -> None:
        result = attempt.result()
        entry = entry._replace(karma=self._pay(turn, entry.karma, attempt))
        turn.attempt, turn.result = attempt, result
        told = self._account(turn, result)
        self._save(turn, entry._replace(outcome=result.outcome, account=told))
        if entry.damage is not None:
            self.hurt(entry.id, turn.harm)

    def _pay(self, turn: Turn, paid: Effect, attempt: Attempt) -> Effect:
        spent, lost = attempt.karma_paid()
        character = self.party.get(turn.character.id) or turn.character
        # Points that only a link gave cannot be lost from the character's own pool.
        own = min(lost, character.value("karma_pool") - paid.get("karma_pool", 0)) if lost else 0
        due = {"karma_spent": Fraction(spent + lost - own), "karma_pool": Fraction(-own)}
        more = {name: amount - paid.get(name, 0) for name, amount in due.items()}
        if any(more.values()):
            cost = more["karma_spent"] - more["karma_pool"]
            left = character.karma_left(turn.karma_lent)
            if cost > left:
                raise InputError(f"That takes {cost} Karma, and {character.name} has {left} left.")
            self.party.shift(character.id, more)
        return {name: amount for name, amount in due.items() if amount}

    def _heal(self, id: str) -> None:
        if (entry := self.log.get(id)) and entry.damage is not None and not entry.undone:
            self.party.shift(entry.character, entry.damage, -1)
            self.log.save(entry._replace(damage=None))
