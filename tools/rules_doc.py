"""docs/rules.md, from the same declarations as the Rules view."""

from collections.abc import Iterable, Iterator

from athletics._core.fields import Fields
from athletics._games import GAMES, SKILLS
from page.rules.reference import topics

_INTRODUCTION = """\
# The rules as implemented

Written from the rules package by `python3 -m tools sync`. The page's Rules view says the same.

The Shadowrun rules follow the Athletics page of the Shadowrun: Denver wiki, which wins over the
books. The 99 Towers rules follow that game's Athletics page and reference guide.
The rest is marked:

| Mark | Meaning |
|---|---|
| Core book | Shadowrun's core rules, as fan digests report them. We have not seen the book |
| Our ruling | Our own reading, where no source settles it |
| Assumed | Our guess at a part of 99 Towers that we do not have |

Each table of inputs gives the names used in [links](links.md).
"""


def rules_doc() -> str:
    return "\n".join([_INTRODUCTION, *(f"{block}\n" for block in _blocks())])


def _blocks() -> Iterator[str]:
    for game in GAMES.values():
        yield f"## {game.title}"
        yield _inputs("Character", game.base.character_fields)
        yield _inputs("House rule", game.base.house_fields)
        for topic in topics(game):
            yield f"### {topic.title}" + (f" (`{topic.skill}`)" if topic.skill else "")
            yield from topic.rule
            for title, columns, rows in topic.tables:
                yield f"**{title}**\n\n{_table(columns, rows)}"
            if topic.notes:
                yield "\n".join(f"- **{kind}:** {text}" for kind, text in topic.notes)
            if topic.skill:
                yield _inputs("Input", SKILLS[topic.skill].situation_fields())


def _inputs(heading: str, fields: Fields) -> str:
    rows = [
        (f"`{name}`", field.label, field.takes(), field.write(field.default) or "none")
        for name, field in fields.items()
    ]
    return _table((heading, "Label", "Takes", "Default"), rows)


def _table(columns: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [columns, ("---",) * len(columns), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
