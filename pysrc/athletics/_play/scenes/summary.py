"""A scene in words: how it stands, and its story."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from ..._core.chat_text import chat_line, chat_name
from ..._core.crossing import Crossing
from ..._core.fields import Choice
from ..._core.scene import BAD_END, GOOD_END, Scene
from ..._core.words import listed, ordinal
from ..._games import GAMES
from .events import latest_first
from .live import LiveScene
from .moment import ALONG, StoryLine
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


def clock(live: LiveScene, began: Fraction = Fraction(0)) -> str:
    """Reads a scene's clock. `began` is the time that the rest of a route has taken."""
    rows = [row for row in live.rows if not row.saved.sits_out]
    if not live.skill.lasts:
        done = len(rows) - len(live.unfinished)
        return f"{done} of {len(rows)} done" if len(rows) > 1 else ""
    rules = next(iter(live.up or rows), live).rules
    time = began + live.time if live.kind.keeps_time else live.time
    reading = "Under way" if live.moment.taken and not time else rules.clock.reading(time)
    return " · ".join(filter(None, (reading, rows[0].rules.count() if len(rows) == 1 else "")))


def standing(live: LiveScene, row: LiveRow) -> str:
    """A row's trouble, its place in a race, its gap in a chase, or a time far from the clock."""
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
    if live.is_chase and isinstance(row.rules, Crossing):
        return _gap(live, row, row.rules)
    ahead = row in live.movers and row.time > live.time + row.kind.turn
    return f"At {row.rules.clock.when(row.time).lower()}" if ahead else ""


def last_step(live: LiveScene, row: LiveRow) -> str:
    if row.who.gone:
        return "Gone from the party"
    if row.carried:
        return f"Carried by {live.name(row.carrier)}"
    return "" if row.saved.sits_out else row.saved.told.text


def how_far(row: LiveRow) -> str:
    """Says how a row ended, or else why they cannot try, or else how far they have got."""
    return row.saved.told.text if row.progress.over else _why_stuck(row) or row.rules.gauge().label


def headline(live: LiveScene) -> str:
    """How it ended, or how far it has got, and how long that took."""
    rows, timed = [row for row in live.rows if not row.saved.sits_out], live.skill.lasts
    if len(rows) == 1 and not rows[0].saved.onward:
        (row,) = rows
        ended = row.saved.told.text if row.progress.over else row.rules.gauge().label
        ended = f"{row.name}: {ended}" if len(live.rows) > 1 else ended
    elif not timed and (first := [id for id, place in live.places.items() if place == 1]):
        ended = f"{listed(map(live.name, first))} {'wins' if len(first) == 1 else 'tie'}"
    else:
        counts = Counter(filter(None, (_ending(live, row) for row in live.rows)))
        ended = ", ".join(f"{count} {words}" for words, count in counts.most_common())
    done = not live.unfinished or (live.stuck and len(live.rows) > 1)
    state = "" if done else "Abandoned" if live.saved.abandoned else "In progress"
    taken = live.moment.taken
    took = live.rules.clock.took(taken) if timed and taken else ""
    return " · ".join(filter(None, (": ".join(filter(None, (state, ended))), took)))


def line_told(live: LiveScene, line: StoryLine) -> str:
    """Puts one line of the story into words, without its row's name."""
    if line.caught_by:
        return f"Caught by {live.name(line.caught_by)}"
    if line.cause:
        harm = {name: int(boxes) for name, boxes in line.harm.items()}
        return f"Took {GAMES[live.saved.game].tell_harm(harm)} from {line.cause}"
    return line.text


def named(live: LiveScene, id: str, text: str) -> str:
    """Says whom a text is about, unless it does so itself."""
    name = live.name(id) if id else ""
    return text if name in text.partition(": ")[0] else f"{name}: {text}"


def story(live: LiveScene) -> list[str]:
    """Every fall, wound, help and catch, in order, and why anyone could not try."""
    lines = [named(live, line.row, line_told(live, line)) for line in live.story]
    return lines + [f"{row.name}: {why}" for row in live.rows if (why := _why_stuck(row))]


def roll_by_roll(live: LiveScene) -> Iterator[Happening]:
    """Yields all that has happened, latest first, as far back as it is at hand."""
    several = len(live.everyone) > 1

    def told(id: str, text: str, when: str, tests: tuple[str, ...] = ()) -> Happening:
        return Happening(when, named(live, id, text) if several else text, tests)

    catches = [line for line in reversed(live.moment.story) if line.caught_by]
    for entry, event in latest_first(live.campaign.log, live.saved):
        for catch in (line for line in catches if line.entry == entry.id):
            yield told(catch.row, line_told(live, catch), "")
        yield told(event.row, event.text, event.when, event.tests)
    for line in reversed(live.saved.earlier):
        yield told(line.row, line_told(live, line), line.when)


def row_lines(live: LiveScene) -> list[str]:
    """A line for each row, with their part of the story and how they stand, the winner first."""

    def line(row: LiveRow) -> str:
        own = [line_told(live, line) for line in live.story if line.row == row.id]
        now = _why_stuck(row) or last_step(live, row), "" if row.ended else row.rules.gauge().label
        # Of someone who was asked about, the story has the GM's answer already.
        rest = (text for text in now if text not in own[-2:] and not row.saved.onward)
        tag = "" if row.saved.onward else standing(live, row)
        parts = ("" if tag in own else tag, *own, *rest)
        return f"{row.name}: {'. '.join(filter(None, parts))}"

    last = len(live.everyone) + 1
    rows = sorted(live.everyone.values(), key=lambda row: live.places.get(row.id, last))
    return list(map(line, rows))


def brief(live: LiveScene) -> str:
    """The whole scene in one line, for a MUSH or a chat."""
    title = live.saved.name + (f" ({told})" if (told := about(live)) else "")
    if len(live.everyone) > 1:
        return " | ".join(map(chat_line, [title, headline(live), *row_lines(live)]))
    name, ended = "".join(row.name for row in live.everyone.values()), headline(live)
    told_lines = (line_told(live, line) for line in live.story)
    earlier = [text for text in told_lines if text not in ended]
    return " | ".join(map(chat_line, [f"{chat_name(name)}: {title}", *earlier, ended]))


def _gap(live: LiveScene, row: LiveRow, rules: Crossing[Any]) -> str:
    pursuer = row.saved.pursuer
    others = [other for other in live.unfinished if other.saved.pursuer != pursuer]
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
    if saved.onward and stage not in (GOOD_END, BAD_END):
        return "came along" if saved.onward == ALONG else "left behind"
    if row.in_play and row.blocked:
        return "could not try"
    if live.is_chase and stage == GOOD_END:
        return "escaped"
    return live.rules.endings().get(stage) or ("in trouble" if row.rules.alarm() else "")
