"""Ties a check to its consequences: the log, its price and its damage."""

from functools import lru_cache
from typing import Any, NamedTuple

from ..._core.account import account
from ..._core.attempt import Act, Attempt, replay
from ..._core.check import Check, Exposed, Harm, Question, Result
from ..._core.draws import Draw
from ..._core.errors import InputError
from ..._core.fields import Values
from ..._core.links import as_typed, full_link
from ..._core.play import WaitingError
from ..._core.units import Display
from ..._core.words import counted
from ..._games import GAMES, read_logged
from ..party.character import Character
from ..party.ledger import HARM, Line, exact
from ..preferences import own_key
from . import edits, prices, unapplied
from .campaign import CampaignHistory
from .entry import DAMAGE, Entry, Replay, Tested
from .reversal import why_fixed


class LoggedCheck(NamedTuple):
    """A log entry, with the attempt and the result that it records."""

    entry: Entry
    attempt: Attempt
    result: Result
    lent: int
    exposure: int

    @property
    def version(self) -> str:
        return str(len(self.attempt.acts))

    def exposure_question(self) -> Question | None:
        """Returns the question to ask before the check's harm can be applied, or None."""
        check = self.attempt.check
        return check.exposure(self.result) if isinstance(check, Exposed) else None


def record(
    campaign: CampaignHistory, who: Character, attempt: Attempt, *, harm_run: str = ""
) -> LoggedCheck:
    """Logs a check, as one step of Undo."""
    logged = new_check(campaign, who, attempt, harm_run=harm_run)
    with campaign.history.step(logged.entry._replace(changes=()).label):
        _save(campaign, logged.entry)
    return logged


def new_check(
    campaign: CampaignHistory,
    who: Character,
    attempt: Attempt,
    *,
    name: str = "",
    harm_run: str = "",
    scene: str = "",
) -> LoggedCheck:
    """Makes a check's entry, with its price, for the caller to save."""
    check, result = attempt.check, attempt.result()
    told = account(result, _display(campaign, check, who.id), name or who.name)
    entry = campaign.log.new_entry(who.id, told, scene)._replace(
        link=full_link(check),
        source="none" if not result.draws else "typed" if attempt.typed else "rolled",
        harm_run=harm_run,
    )
    lent = GAMES[who.game].points_lent(who.values, check)
    return _priced(campaign, LoggedCheck(entry, attempt, result, lent, 0))


def reopen(entry: Entry | None) -> LoggedCheck | None:
    """Replays an entry's check. Returns None if its dice or outcome would now differ."""
    if not (entry and entry.replay and (played := _played(entry.link, entry.replay))):
        return None
    attempt, result = played
    same = len(entry.tests) == len(result.draws) and all(map(_is_same, entry.tests, result.draws))
    if not same or result.outcome is not entry.outcome:
        return None
    return LoggedCheck(entry, attempt, result, entry.replay.lent, entry.replay.exposure)


def revise(
    campaign: CampaignHistory,
    logged: LoggedCheck,
    attempt: Attempt,
    what: str,
    *,
    corrected: bool = False,
) -> LoggedCheck:
    """Replaces a check's attempt, as one step of Undo. Damage already applied is replaced."""
    logged = revised(campaign, logged, attempt, corrected=corrected)
    with campaign.history.step(f"{logged.entry.account.who}'s {what}"):
        _save(campaign, logged.entry)
    return logged


def revised(
    campaign: CampaignHistory, logged: LoggedCheck, attempt: Attempt, *, corrected: bool
) -> LoggedCheck:
    """Returns the check with another attempt and its price, for the caller to save."""
    entry, result = logged.entry, attempt.result()
    if reason := why_fixed(campaign, entry, "change"):
        raise InputError(reason)
    told = account(result, _display(campaign, attempt.check, entry.character), entry.account.who)
    entry = entry._replace(account=told, corrected=entry.corrected or corrected)
    return _priced(campaign, logged._replace(entry=entry, attempt=attempt, result=result))


def apply_damage(campaign: CampaignHistory, entry: Entry, exposure: int = 0) -> Harm:
    """Applies an entry's damage, once however many tabs ask. Returns the harm that it added."""
    who = roller(campaign, entry)
    if entry.damage:
        return {}
    if exposure and entry.replay and (logged := reopen(entry)):
        harm = logged.attempt.check.harm(logged.result, exposure)
        entry = entry._replace(harm=harm, replay=entry.replay._replace(exposure=exposure))
        _save(campaign, entry)  # Outside the step, so that after an Undo the damage waits.
    due = unapplied.harm_due(entry, who)
    with campaign.history.step(f"{GAMES[who.game].tell_harm(due)} to {who.name}"):
        campaign.log.save(hurting(campaign, entry, entry.harm))
    return due


def _save(campaign: CampaignHistory, entry: Entry) -> None:
    campaign.log.save(entry)
    unapplied.note(campaign, entry)


def roller(campaign: CampaignHistory, entry: Entry) -> Character:
    """Returns the entry's character.

    Raises `InputError` if the entry is undone or the character is deleted.
    """
    if entry.undone:
        raise InputError("That check has been undone.")
    who = campaign.party.get(entry.character)
    if not who or (entry.link and who.game != entry.link.partition("/")[0]):
        raise InputError(f"{entry.account.who} is gone from the party.")
    return who


def hurting(
    campaign: CampaignHistory, entry: Entry, harm: Harm, sets: Values | None = None
) -> Entry:
    """Returns the entry with this damage to its character, in place of any that it had."""
    who = roller(campaign, entry)
    entry = with_damage(campaign, entry._replace(harm=harm), who, harm)
    return edits.with_changes(campaign.log, entry, who, sets or {})


def with_damage(campaign: CampaignHistory, entry: Entry, who: Character, harm: Harm) -> Entry:
    """Returns the entry with this damage to `who`, replacing any earlier damage to them."""
    line, old = Line(0, "", HARM, exact(harm), entry.harm_run), entry.damage_to(who.id)
    if old:
        entry = entry._replace(changes=tuple(c for c in entry.changes if c is not old))
        line = line._replace(at=old.line.at)
    return campaign.log.changing(entry, who, line, DAMAGE, in_place=bool(old))


def _display(campaign: CampaignHistory, check: Check, who: str) -> Display:
    """Returns the display settings for a check, with the units last typed in its form."""
    preferences = campaign.preferences
    saved = preferences.place().situations
    query = "&".join(saved.get(key, "") for key in (check.key, own_key(check.key, who)))
    return as_typed(preferences.display(check.game), type(check), query)


def _priced(campaign: CampaignHistory, logged: LoggedCheck) -> LoggedCheck:
    entry, attempt, result, lent, exposure = logged
    who = roller(campaign, entry)
    draws = attempt.all_draws().values() if attempt.draws else result.draws
    if owed := GAMES[who.game].bill(draws, entry.paid, who.values, lent, who.name):
        entry = prices.pay_difference(campaign.log, entry, who, owed, attempt.acts)
    played = Replay(attempt.seed, attempt.boosts, attempt.acts, lent, exposure)
    harm = attempt.check.harm(result, exposure)
    several, piece = len(result.draws) > 1, GAMES[who.game].piece
    tests = tuple(_tested(d, piece, named=several) for d in result.draws)
    entry = entry._replace(outcome=result.outcome, tests=tests, harm=harm, replay=played)
    if entry.damage:
        entry = hurting(campaign, entry, harm)
    return logged._replace(entry=entry)


def _tested(draw: Draw, piece: tuple[str, str], *, named: bool) -> Tested:
    test = draw.test
    against = f" vs {test.target_name} {test.target}" if test.target else ""
    told = f"{draw.faces or counted(test.count, *piece)}{against} ({draw.summary})"
    told = f"{test.name} {told}" if named else told
    successes: Any = draw.data().get("successes")
    return Tested(test.count, test.target, successes, told, draw.faces)


def _is_same(tested: Tested, draw: Draw) -> bool:
    return tested.faces == draw.faces and tested.dice in (0, draw.test.count)


def _played(link: str, played: Replay) -> tuple[Attempt, Result] | None:
    return _play(link, played.seed, tuple(played.boosts.items()), played.acts)


@lru_cache(maxsize=16)
def _play(
    link: str, seed: int | None, boosts: tuple[tuple[str, int], ...], acts: tuple[Act, ...]
) -> tuple[Attempt, Result] | None:
    try:
        attempt = replay(Attempt(read_logged(link), seed, dict(boosts), {}), acts)
        return attempt, attempt.result()
    except (InputError, WaitingError):
        return None
