"""The party, and the active character's wounds and Karma."""

from athletics._core.units import Display
from athletics._games import GAMES
from athletics._games.sr3 import wounds
from athletics._play.party import Character

from .forms import MAIN_STATS, strip, wound_chip
from .html import Child, Html, h, join
from .icons import icon
from .result import condition
from .widgets import button, file_picker, notice, row, undo_button


def name_tag(character: Character) -> Html:
    return join(h("span.name", character.name), character.sample and (" ", h("span.tag", "sample")))


def party_view(members: list[Character], active: Character, undo: str, say: Display) -> Html:
    return join(
        h("div.heading", h("h2", "Party"), undo_button(undo)),
        h(
            "div.columns",
            h(
                "div.stack",
                roster(members, active.id, "choose"),
                row(
                    button(
                        ("Add", h("span.unseen", " a character")),
                        "add",
                        look="primary",
                        glyph="plus",
                    ),
                    file_picker("Import", "import"),
                    button("Paste link", "paste", glyph="link"),
                ),
                h("p.hint", "Import reads NullSheen and NSRCG files."),
            ),
            _sheet(active, say),
        ),
    )


def roster(members: list[Character], active: str, act: str) -> Html:
    def line(member: Character) -> Html:
        fields = GAMES[member.game].base.character_fields
        main = (name for name in MAIN_STATS if name in fields)
        stats = " · ".join(f"{fields[name].short} {member.value(name)}" for name in main)
        hurt = member.values.keys() & {"stun", "physical"} and wound_chip(member.runner)
        label = h("span", h("b", name_tag(member)), " ", h("small", stats))
        chosen = member.id == active
        mark = icon("tick") if chosen else None
        return h(
            "li",
            button((label, hurt, mark), act, member.id, "offer", aria_current=chosen and "true"),
        )

    return h("ul.roster", map(line, members))


def switcher(members: list[Character], active: Character) -> Html:
    return join(
        roster(members, active.id, "choose"),
        row(
            button(f"Edit {active.name}", "edit", glyph="pencil"),
            button("Add a character", "add", glyph="plus"),
        ),
    )


def _sheet(character: Character, say: Display) -> Html:
    fields = GAMES[character.game].base.character_fields
    shown = {k: field for k, field in fields.items() if k not in ("stun", "physical", "karma_pool")}
    return h(
        "div.panel.stack",
        h("h3.answer", name_tag(character)),
        character.sample
        and notice(h("p", "A sample to start with. Edit the name and stats to make it yours.")),
        h("p.strip", strip(shown, character.stats, say)),
        character.game == "sr3" and _monitor(character),
        row(
            button("Edit", "edit", glyph="pencil"),
            h("a.button", icon("rules"), "Without rolling", href="#card"),
            button("Send as a link", "share-character", glyph="share"),
            button("Duplicate", "duplicate", glyph="copy"),
            button("Delete", "delete", glyph="trash"),
        ),
    )


def _monitor(character: Character) -> Child:
    runner = character.runner
    overflow = runner.body + 1 if runner.physical >= wounds.TRACK else 0
    pool, left = runner.karma_pool, character.karma_left()
    return (
        _track("Stun", "stun", runner.stun, wounds.TRACK),
        _track("Physical", "physical", runner.physical, wounds.TRACK + overflow),
        h("p.applied", condition(runner)),
        h(
            "div.heading",
            h("p", icon("karma"), " Karma Pool: ", h("b", f"{left} of {pool}")),
            row(
                button("Spend 1", "spend-karma", disabled=not left),
                button("Refresh", "refresh", disabled=not character.value("karma_spent")),
            ),
        ),
    )


def _track(label: str, name: str, filled: int, boxes: int) -> Html:
    def box(n: int) -> Html:
        mark = wounds.LEVELS[wounds.BOXES.index(n)][0] if n in wounds.BOXES else ""
        if n > wounds.TRACK:
            mark = "Dead" if n == boxes else f"+{n - wounds.TRACK}"
        return h(
            "button.box",
            h("span", mark, aria_hidden="true"),
            h("span.unseen", f"{label} box {n}"),
            type="button",
            data_act="box",
            data_arg=f"{name} {n}",
            aria_pressed=str(n <= filled).lower(),
        )

    return h(
        "fieldset", h("legend", f"{label}: {filled}"), h("div.track", map(box, range(1, boxes + 1)))
    )
