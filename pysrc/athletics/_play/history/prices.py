"""What a check costs its character: paying for it, and taking a payment back."""

from collections import Counter
from collections.abc import Collection, Iterable

from ..._core.attempt import ENTER, Act
from ..._core.game import Shift
from ..._core.words import Number
from ..party.character import Character
from ..party.ledger import SHIFT, Line, exact
from .entry import PRICE, Change, Entry, total
from .log import Log


def pay_difference(
    log: Log, entry: Entry, who: Character, owed: Shift, acts: Iterable[Act]
) -> Entry:
    """Returns the entry with `owed` charged, or refunded where the entry has overpaid.

    `acts` are about to replace the entry's own. The difference tells which test is paid for.
    """
    before, after = _spends(entry.replay.acts if entry.replay else ()), _spends(acts)
    paid = entry.paid
    refund = {name: amount for name, amount in owed.items() if amount * paid.get(name, 0) < 0}
    if refund:
        entry = _refund(entry, refund, dropped=before - after)
    if charge := {name: amount for name, amount in owed.items() if name not in refund}:
        entry = _charge(log, entry, who, charge, test=next(iter(after - before), ""))
    return entry


def _spends(acts: Iterable[Act]) -> Counter[str]:
    """Counts, for each test, the acts that came after its roll."""
    return Counter(act.test for act in acts if act.kind != ENTER)


def _charge(log: Log, entry: Entry, who: Character, shift: Shift, test: str) -> Entry:
    entry = log.changing(entry, who, Line(0, "", SHIFT, exact(shift)), PRICE)
    *earlier, payment = entry.changes
    return entry._replace(changes=(*earlier, payment._replace(test=test)))


def _refund(entry: Entry, refund: Shift, dropped: Collection[str]) -> Entry:
    """Reduces the original payments, so that a refresh since then does not refund them twice."""
    changes = list(entry.changes)
    for n in _refund_order(changes, dropped):
        share = _share(refund, changes[n].line.shift)
        refund = total([refund, {name: -amount for name, amount in share.items()}])
        changes[n] = _lessened(changes[n], share)
    kept = (change for change in changes if change.why != PRICE or change.line.values)
    return entry._replace(changes=tuple(kept))


def _refund_order(changes: list[Change], dropped: Collection[str]) -> list[int]:
    """Returns the payments' indexes in the order that they are refunded.

    Payments for dropped tests come first, then those made before the roll, then the rest. Within
    each group the latest comes first.
    """
    places = [n for n, change in enumerate(changes) if change.why == PRICE]
    return sorted(places, key=lambda n: (changes[n].test not in dropped, bool(changes[n].test), -n))


def _share(refund: Shift, paid: Shift) -> Shift:
    """The part of a refund that one payment covers."""
    return {
        name: _nearer_zero(amount, -paid[name])
        for name, amount in refund.items()
        if amount * paid.get(name, 0) < 0
    }


def _lessened(payment: Change, refund: Shift) -> Change:
    left = total([payment.line.shift, refund])
    moved = {name: _nearer_zero(n, left[name]) for name, n in payment.moved.items() if name in left}
    return payment._replace(line=payment.line._replace(values=exact(left)), moved=moved)


def _nearer_zero(one: Number, other: Number) -> Number:
    """Picks the smaller in size of two numbers with the same sign."""
    return min(one, other) if one > 0 else max(one, other)
