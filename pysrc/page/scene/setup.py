"""Setting a scene up: for whoever is ticked."""

from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any

from athletics._core.errors import InputError
from athletics._core.fields import Field, Values
from athletics._core.forecast.passage import Passage, passage
from athletics._core.odds import odds
from athletics._core.rulings import RULING
from athletics._core.scene import GOING
from athletics._core.words import as_noun, listed, percent
from athletics._play.history import edits
from athletics._play.party.character import Character
from athletics._play.scenes import roster, summary
from athletics._play.scenes.codec import scene_kind
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.moment import SavedRow, Setup
from athletics._play.scenes.row import LiveRow
from athletics._play.scenes.saved import NextRoll

from ..app.actions import action
from ..app.dialog import Dialog, open_dialog
from ..app.drawing.art import art_of
from ..app.drawing.forecasts import figures, only_takes_time, time_told, toll_told
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, fold, notice, tickbox
from ..app.model import Model
from ..check.actions import change
from ..check.state import CheckState, open_form
from ..party import attendance
from ..party.attendance import present
from .row_parts import asked, what_they_face
from .state import SceneState

_MOST_WEIGHED = 12  # In a larger party, the odds wait for the rows.


class SetScene(Dialog):
    def __init__(self, model: Model) -> None:
        form = CheckState.of(model)
        self.who, self.check, self.form_version = model.character, form.check(), form.version
        self.kind = kind = scene_kind(model.skill.key)
        self.chosen: set[str] | None = None  # Who takes part, if that is not everyone present.
        obstacle = self.check.obstacle_fields()
        names = (name for name in kind.asks if name in obstacle or self.check.values[name] is None)
        self.asks = {name: self.check.fields[name] for name in names}
        # By field: who else lacks a stat that the scene cannot do without, and which.
        self.lacking = {
            f"{name}-{n}": (who, name)
            for n, who in enumerate(model.campaign.party.members(model.skill.game))
            for name in kind.asks
            if who.id != self.who.id and name not in obstacle and who.values[name] is None
        }
        theirs = {
            key: _whose(who, self.check.fields[name], key)
            for key, (who, name) in self.lacking.items()
        }
        asks = {
            name: _whose(self.who, field, name) if theirs and name not in obstacle else field
            for name, field in self.asks.items()
        }
        goals = kind.goals_for(self.check)
        title = f"Scene: {self.check.title}"
        super().__init__(title, "Start", {**goals, **asks, **theirs}, self.check.values)
        self.folded = [name for name, field in goals.items() if field.rare]
        self.propose(model)

    def ticked(self, model: Model) -> list[Character]:
        members = model.campaign.party.members(model.skill.game)
        if self.chosen is not None:
            return [who for who in members if who.id in self.chosen]
        return present(model) if len(members) > 1 else members

    def planned(self, model: Model) -> LiveScene:
        form = CheckState.of(model)
        check = self.check.but(**{name: self.values[name] for name in self.asks})
        borrowed = {k: v for k, v in form.draft.obstacle.items() if k in check.borrows}
        # A link's stats are the active character's.
        stats = form.link_stats | {
            k: check.values[k] for k in self.asks if k in check.stat_fields()
        }
        own = roster.row_for(check, stats, self.who.stats)
        people = self.ticked(model)
        rows = {
            who.id: own if who.id == self.who.id else SavedRow(own=roster.brought(form.check(who)))
            for who in people
        }
        if not rows:
            raise InputError("Tick someone first.")
        goal = {k: self.values.get(k, field.default) for k, field in self.kind.goals.items()}
        setup = Setup(roster.shared_inputs(check.bare(), borrowed), goal)
        bought = {who.id: NextRoll(dice) for who in people if (dice := form.boosts_of(who))}
        scene = roster.outline(check.key, setup, rows)._replace(next_rolls=bought)
        given = {who.id: _with(who, values) for who, values in self._given() if who.id in rows}
        return LiveScene(model.campaign, "", scene, given)

    def _given(self) -> list[tuple[Character, Values]]:
        """The stats that have been typed for others who lacked them."""
        typed = ((self.lacking[key], self.values[key]) for key in self.lacking)
        return [(who, {name: value}) for (who, name), value in typed if value is not None]

    def propose(self, model: Model) -> None:
        with suppress(InputError):
            for row in self.planned(model).rows[:1]:
                self.values |= self.untouched(row.rules.proposed_goal())

    def confirm(self, model: Model) -> None:
        form = open_form(model, self.form_version)
        rows = self.planned(model).rows
        if all(row.rules.lacks() for row in rows) or (len(rows) == 1 and rows[0].blocked):
            raise InputError(rows[0].blocked)
        for who, values in self._given():
            edits.edit(model.campaign, model.member(who.id), values)
        # What the character lacked is kept, so that it is asked for only once.
        change(model, {k: self.values[k] for k in self.asks if self.check.values[k] is None})
        self.who = model.character
        id = roster.start(model.campaign, self.planned(model).saved)
        form.spend_boosts()
        form.remember()
        SceneState.of(model).show(id)
        model.go("scene")

    def body(self, model: Model) -> Child:
        live, trouble = None, ""
        try:
            live = None if self.form.mistakes else self.planned(model)
        except InputError as error:
            trouble = str(error)
        return (
            h("p.hint", summary.about(live) if live else ""),
            self._party(model, live),
            _forecast(live.rows[0]) if live and len(live.rows) == 1 else None,
            trouble and notice(h("p", trouble), tone="bad"),
            _pauses(model, self.ticked(model)),
            self.kind.ruling and fold("ruling", RULING, h("p.hint", self.kind.ruling)),
        )

    def _party(self, model: Model, live: LiveScene | None) -> Child:
        members, here = model.campaign.party.members(model.skill.game), self.ticked(model)
        if len(members) == 1:
            return None
        rows = live.everyone if live and len(here) <= _MOST_WEIGHED else {}

        def box(who: Character) -> Child:
            faces = _prospects(rows[who.id]) if who.id in rows else ""
            name, status = h("span", who.name, translate="no"), art_of(who.game).status(who.values)
            label = h("span", name, " ", status, " ", h("small", faces))
            return tickbox(label, tick.awaiting(self.version, who.id), who in here)

        if [who.id for who in here] != [self.who.id]:
            shortcut = button(f"Only {self.who.name}", choose(self.version, [self.who.id]))
        else:
            others = present(model) if len(present(model)) > 1 else members
            shortcut = button("Everyone", choose(self.version, [who.id for who in others]))
        return h(
            "fieldset.present",
            h("legend", "Who takes part"),
            button_row(shortcut),
            map(box, members),
        )


def _whose(who: Character, field: Field[Any], name: str) -> Field[Any]:
    """Copies a character's field, with their name in its label."""
    own = copy(field)
    own.label, own.hint = f"{who.name}'s {field.label}", ""
    return own.named(name)


def _with(who: Character, values: Values) -> Character:
    return who._replace(now=who.now._replace(values={**who.values, **values}))


@action
def tick(model: Model, version: str, who: str, here: bool) -> None:
    """Ticks someone. Until a shortcut has picked the people, that also says who is at the table."""
    dialog: SetScene = open_dialog(model, version)
    if dialog.chosen is None:
        attendance.tick.perform(model, who, here)
    else:
        dialog.chosen = dialog.chosen | {who} if here else dialog.chosen - {who}
    dialog.propose(model)


@action
def choose(model: Model, version: str, people: list[str]) -> None:
    dialog: SetScene = open_dialog(model, version)
    dialog.chosen = set(people)
    dialog.propose(model)


def _pauses(model: Model, people: list[Character]) -> Child:
    busy: dict[str, list[str]] = {}
    for who in people:
        if saved := model.campaign.scenes.holding(who.id):
            stage = saved.rows[who.id].progress.stage
            name = who.name if stage == GOING else f"{who.name} (still {stage})"
            busy.setdefault(as_noun(saved.title), []).append(name)
    return [
        h("p.caution", f"Starting pauses {listed(names)} in the {title}, which can be resumed.")
        for title, names in busy.items()
    ]


def _forecast(row: LiveRow) -> Child:
    scene = row.rules
    if row.blocked:
        return notice(h("p", row.blocked), tone="info" if scene.lacks() else "bad")
    return _has_a_forecast(row) and figures("Gets past", scene, _passage(row))


def _has_a_forecast(row: LiveRow) -> bool:
    return row.rules.check.lasts and row.rules.has_an_end and not row.blocked


@lru_cache(maxsize=2 * _MOST_WEIGHED)
def _passage(row: LiveRow) -> Passage:
    return passage(row.rules)


def _prospects(row: LiveRow) -> Child:
    """Says what one of several faces, and how the whole obstacle is likely to go for them."""
    if not _has_a_forecast(row) or (found := _passage(row)).chance is None:
        return what_they_face(row)
    toll = toll_told(row.rules, found)
    whole = f"{percent(found.chance)} to get past"
    if only_takes_time(found):
        whole = f"usually {time_told(row.rules, found)}"
    whole += f", about {toll}" if toll else ""
    tests = odds(row.moves[0].check).tests if row.moves[0].check else ()
    return [(asked(test), " · ") for test in tests[:1]], whole
