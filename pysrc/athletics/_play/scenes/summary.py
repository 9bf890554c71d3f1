"""Describes a scene in words: its state and its story."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..._core.chat_text import chat_line
from ..._core.crossing import Crossing
from ..._core.fields import Choice
from ..._core.scene import BAD_END, GOOD_END, MoveResult, Scene
from ..._core.words import listed, ordinal
from ..._games import GAMES
from .events import latest_first
from .live import LiveScene
from .moment import ALONG, StoryLine, Told
from .row import LiveRow


class Happening(NamedTuple):
    when: str
    text: str
    tests: tuple[str, ...]


def obstacle_told(rules: Scene[Any]) -> str:
    """Describes an obstacle in a line."""
    parts = [rules.about()]
    for name, field in rules.goals.items():
        value = rules.goal[name]
        usual = value == field.default and (field.rare or isinstance(field, Choice))
        if value and not usual:
            shown = field.show(value, rules.display)
            parts.append(field.label if value is True else f"{field.label} {shown}")
    return ", ".join(filter(None, parts))


def about(live: LiveScene) -> str:
    return obstacle_told(live.rules)


def told_of(row: LiveRow, made: MoveResult) -> Told:
    """Returns a row's text for the result of a move or of elapsed time."""
    if not (made.harm and made.cause) or made.notable:
        return Told(made.text)
    toll = f"{GAMES[row.who.game].tell_harm(made.harm)} from {made.cause}"
    return Told(made.text, more=f", and takes {toll}" if made.text else f"Takes {toll}")


def clock(live: LiveScene, began: Fraction = Fraction(0)) -> str:
    """Returns the text of a scene's clock. `began` is the time taken earlier in a route."""
    if live.in_combat:
        return live.rules.clock.in_combat(*live.moment.combat)
    rows = [row for row in live.rows if not row.saved.sits_out]
    if not live.is_timed:
        done = len(rows) - len(live.unfinished)
        return f"{done} of {len(rows)} done" if len(rows) > 1 else ""
    rules = next(iter(live.up or rows), live).rules
    time = began + live.time if live.kind.keeps_time else live.time
    reading = "Under way" if live.moment.taken and not time else rules.clock.reading(time)
    return " · ".join(filter(None, (reading, rows[0].rules.count() if len(rows) == 1 else "")))


def standing(live: LiveScene, row: LiveRow) -> str:
    """Returns a row's status: its trouble, race place, gap in a chase, or time if far ahead."""
    saved = row.saved
    if saved.caught_by:
        return f"Caught by {live.name(saved.caught_by)}"
    if saved.sits_out:
        return "Sits out"
    if saved.onward:
        return "Comes along" if saved.onward == ALONG else "Left behind"
    if alarm := row.rules.alarm():
        return alarm
    if place := live.places.get(row.id):
        return ordinal(place)
    if live.is_chase and isinstance(row.rules, Crossing) and not row.is_falling:
        return _gap(live, row, row.rules)
    ahead = not live.in_combat and row in live.movers and row.time > live.time + row.kind.turn
    return f"At {row.rules.clock.when(row.time).lower()}" if ahead else ""


def last_step(live: LiveScene, row: LiveRow) -> str:
    if row.who.gone:
        return "Gone from the party"
    if row.carried:
        return f"Carried by {live.name(row.carrier)}"
    return "" if row.saved.sits_out else row.saved.told.text + row.saved.told.more


def carrying(live: LiveScene, row: LiveRow) -> str:
    """Returns the text that names a row's passengers, or its carrier if it moves by itself."""
    if row.carrier and not row.carried:
        return f"Carried by {live.name(row.carrier)}"
    riders = live.passengers(row.id) if row.inputs.passengers else ()
    return f"Carrying {listed(rider.name for rider in riders)}" if riders else ""


def how_far(row: LiveRow) -> str:
    """Returns how a row ended, or else why it is blocked, or else its progress."""
    if row.saved.activity:
        return "Gave it up"
    return row.saved.told.text if row.progress.over else _why_stuck(row) or row.rules.gauge().label


def headline(live: LiveScene) -> str:
    """Returns a scene's outcome or progress, and the time taken."""
    rows, timed = [row for row in live.rows if not row.saved.sits_out], live.is_timed
    if not live.has_obstacle:
        ended = ""
    elif len(rows) == 1 and not (rows[0].saved.onward or rows[0].saved.activity):
        (row,) = rows
        ended = row.saved.told.text if row.progress.over else row.rules.gauge().label
        ended = f"{row.name}: {ended}" if len(live.rows) > 1 else ended
    elif not timed and (first := [id for id, place in live.places.items() if place == 1]):
        ended = f"{listed(map(live.name, first))} {'wins' if len(first) == 1 else 'tie'}"
    else:
        counts = Counter(filter(None, (_ending(live, row) for row in live.rows)))
        ended = ", ".join(f"{count} {words}" for words, count in counts.most_common())
    done = live.ended or (live.stuck and len(live.rows) > 1 and not live.in_combat)
    ended = ended or ("Combat" if done and not live.has_obstacle else "")
    state = "" if done else "Abandoned" if live.saved.abandoned else "In progress"
    taken = live.moment.taken
    took = live.rules.clock.took(taken) if timed and taken else ""
    return " · ".join(filter(None, (": ".join(filter(None, (state, ended))), took)))


def line_told(live: LiveScene, line: StoryLine) -> str:
    """Returns the text of one story line, without its row's name."""
    if line.caught_by:
        return f"Caught by {live.name(line.caught_by)}"
    if line.cause:
        harm = {name: int(boxes) for name, boxes in line.harm.items()}
        return f"Took {GAMES[live.saved.game].tell_harm(harm)} from {line.cause}"
    return line.text


def named(live: LiveScene, id: str, text: str) -> str:
    """Prefixes a text with a row's name, unless the text already names the row."""
    name = live.name(id) if id else ""
    return text if name in text.partition(": ")[0] else f"{name}: {text}"


def story(live: LiveScene) -> list[str]:
    """Returns every fall, wound, help and catch in order, then why any row is blocked."""
    lines = [named(live, line.row, line_told(live, line)) for line in live.story]
    return lines + [f"{row.name}: {why}" for row in live.rows if (why := _why_stuck(row))]


def roll_by_roll(live: LiveScene) -> Iterator[Happening]:
    """Yields every event and catch, latest first, stopping at the archive."""
    several = len(live.everyone) > 1

    def told(id: str, text: str, when: str, tests: tuple[str, ...] = ()) -> Happening:
        return Happening(when, named(live, id, text) if several else text, tests)

    catches = [line for line in reversed(live.moment.story) if line.caught_by]
    for entry, event in latest_first(live.campaign.log, live.saved):
        for catch in (line for line in catches if line.entry == entry.id):
            yield told(catch.row, line_told(live, catch), "")
        for id, change in event.changes.items():
            if id in event.meanwhile and (words := change.get("told")):
                yield told(id, words.text + words.more, event.when)
        yield told(event.row, event.text, event.when, event.tests)
    for line in reversed(live.saved.earlier):
        yield told(line.row, line_told(live, line), line.when)


def row_lines(live: LiveScene) -> list[str]:
    """Returns a line for each row, with its story and its status, the winner first."""

    def line(row: LiveRow) -> str:
        own = [line_told(live, line) for line in live.story if line.row == row.id]
        step = last_step(live, row) if row.carried or row.who.gone else row.saved.told.text
        step = "" if row.saved.sits_out else step
        now = _why_stuck(row) or step, "" if row.ended else row.rules.gauge().label
        # Of someone who was asked about, the story has the GM's answer already.
        rest = (text for text in dict.fromkeys(now) if text not in own and not row.saved.onward)
        tag = "" if row.saved.onward else standing(live, row)
        parts = ("" if tag in own else tag, *own, *rest)
        return f"{row.name}: {'. '.join(filter(None, parts)) or 'Nothing to tell'}"

    last = len(live.everyone) + 1
    rows = sorted(live.everyone.values(), key=lambda row: live.places.get(row.id, last))
    return list(map(line, rows))


def brief(live: LiveScene) -> str:
    """Returns the whole scene in one line, for a MUSH or a chat."""
    title = live.saved.name + (f" ({told})" if (told := about(live)) else "")
    if len(live.everyone) > 1:
        parts = [title, headline(live), *row_lines(live)]
    else:
        name, ended = "".join(row.name for row in live.everyone.values()), headline(live)
        told_lines = (line_told(live, line) for line in live.story)
        parts = [f"{name}: {title}", *(text for text in told_lines if text not in ended), ended]
    return " | ".join(chat_line(part, typed_names(live)) for part in parts)


def typed_names(live: LiveScene) -> list[str]:
    return [live.saved.name, *(row.who.name for row in live.everyone.values())]


def _gap(live: LiveScene, row: LiveRow, rules: Crossing[Any]) -> str:
    pursuer = row.saved.pursuer
    others = [o for o in live.unfinished if o.saved.pursuer != pursuer and o.shares_with(row)]
    if row.ended or not others:
        return "Pursuer" if pursuer else "Escaped" if row.progress.stage == GOOD_END else ""
    other = min(others, key=lambda other: abs(other.progress.covered - row.progress.covered))
    if not (gap := other.progress.covered - row.progress.covered):
        return f"Level with {other.name}"
    return f"{rules.length(abs(gap))} {'behind' if gap > 0 else 'ahead of'} {other.name}"


def _why_stuck(row: LiveRow) -> str:
    stuck = row.in_play and row.blocked
    return row.blocked.partition(". ")[0].rstrip(".") if stuck else ""


def _ending(live: LiveScene, row: LiveRow) -> str:
    saved, stage = row.saved, row.progress.stage
    if live.is_chase and saved.pursuer:
        return ""
    if saved.caught_by:
        return "caught"
    if saved.sits_out:
        return "sat out"
    if saved.activity:
        return live.rules.endings().get(GOOD_END, "") if saved.was_past else "did something else"
    if saved.onward and stage not in (GOOD_END, BAD_END):
        return "came along" if saved.onward == ALONG else "left behind"
    if row.in_play and row.blocked:
        return "could not try"
    if live.is_chase and stage == GOOD_END:
        return "escaped"
    return live.rules.endings().get(stage) or ("in trouble" if row.rules.alarm() else "")
