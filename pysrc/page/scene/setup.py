"""Setting a scene up: for the active character, or for whoever is ticked."""

from typing import Any

from athletics._core.errors import InputError
from athletics._core.forecast import forecast
from athletics._core.rulings import RULING, Note
from athletics._core.scene import Progress, Scene
from athletics._core.words import counted, listed, percent
from athletics._games import SKILLS
from athletics._play.party.character import Character
from athletics._play.scenes import roster, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow
from athletics._play.scenes.saved import SavedRow, scene_kind

from ..app.dialog import Dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, facts, notice, tickbox
from ..app.drawing.workings import rulings
from ..app.model import Model
from ..check.actions import change
from ..check.charts import Bar, chart, is_telling
from ..check.state import CheckState, open_form
from ..party import attendance
from ..party.attendance import present
from .row_parts import what_they_face
from .state import SceneState

_SHORT_PARTY = 8
_MOST_WEIGHED = 12  # In a larger party, the odds wait for the rows.


class SetScene(Dialog):
    def __init__(self, model: Model, *, party: bool) -> None:
        form = CheckState.of(model)
        self.who, self.check, self.party = model.character, form.check(), party
        self.form_version = form.version
        self.kind = kind = scene_kind(model.skill.key)
        asks = (name for name in kind.asks if not party or name in self.check.obstacle_fields())
        self.asks = {name: self.check.fields[name] for name in asks}
        goals = kind.goals_for(self.check)
        title = f"{'Whole party' if party else 'Play it out'}: {self.check.title}"
        super().__init__(title, "Start", {**goals, **self.asks}, self.check.values)
        self.folded = [name for name, field in goals.items() if field.rare]

    def ticked(self, model: Model) -> list[Character]:
        return present(model) if self.party else [model.campaign.party.get(self.who.id) or self.who]

    def planned(self, model: Model) -> LiveScene:
        form = CheckState.of(model)
        check = self.check.but(**{name: self.values[name] for name in self.asks})
        shared = {k: v for k, v in form.draft.obstacle.items() if k in check.borrows}
        # A link's stats, and what the form says that someone brings, are the active character's.
        stats = {k: v for k, v in model.overrides.items() if k in check.stat_fields()}
        stats |= {k: check.values[k] for k in self.asks if k in check.stat_fields()}
        own = roster.row_for(check, stats, self.who.stats, form.harm_run)
        rows = {who.id: own if who.id == self.who.id else SavedRow() for who in self.ticked(model)}
        goal = {k: self.values.get(k, field.default) for k, field in self.kind.goals.items()}
        return LiveScene(model.campaign, "", roster.outline(check.bare(), goal, shared, rows))

    def confirm(self, model: Model) -> None:
        form = open_form(model, self.form_version)
        if not (rows := self.planned(model).rows):
            raise InputError("Tick someone first.")
        if not self.party and rows[0].blocked:
            raise InputError(rows[0].blocked)
        # What the character lacked is kept, so that it is asked for only once.
        change(model, {k: self.values[k] for k in self.asks if self.check.values[k] is None})
        self.who = model.character
        if form.harm_run and not self.kind.opening(self.check, Progress()).steps:
            # With nothing behind it, it is no part of an earlier one.
            model.campaign.preferences.end_harm_run(self.check.key)
        id = roster.start(model.campaign, self.planned(model).saved)
        form.remember()
        SceneState.of(model).show(id)
        model.go("scene")

    def body(self, model: Model) -> Child:
        live, trouble = None, ""
        try:
            live = None if self.form.mistakes else self.planned(model)
        except InputError as error:
            trouble = str(error)
        busy: dict[str, list[str]] = {}
        for who in self.ticked(model):
            if saved := model.campaign.scenes.holding(who.id):
                stage = saved.rows[who.id].progress.stage
                name = f"{who.name} (still {stage})" if stage in saved.kind.stages else who.name
                busy.setdefault(SKILLS[saved.skill].title.lower(), []).append(name)
        return (
            _party(model, live) if self.party else _forecast(live.rows[0]) if live else None,
            trouble and notice(h("p", trouble), tone="bad"),
            (
                h(
                    "p.caution",
                    f"Starting pauses {listed(names)} in the {title}, which can be resumed.",
                )
                for title, names in busy.items()
            ),
            self.kind.ruling and rulings([Note(RULING, self.kind.ruling)]),
        )


def _party(model: Model, live: LiveScene | None) -> Child:
    members, here = model.campaign.party.members(model.skill.game), attendance.present(model)
    rows = live.everyone if live and len(here) <= _MOST_WEIGHED else {}

    boxes = (
        tickbox(
            h(
                "span",
                h("span", who.name, translate="no"),
                " ",
                art_of(who.game).status(who.values),
                " ",
                h("small", what_they_face(rows[who.id]) if who.id in rows else ""),
            ),
            attendance.tick.awaiting(who.id),
            who in here,
        )
        for who in members
    )
    everyone = len(here) == len(members)
    all_or_none = attendance.tick("", not everyone)
    return (
        h("p.hint", summary.about(live) if live else ""),
        h("fieldset.present", h("legend", "Present"), boxes),
        len(members) > _SHORT_PARTY
        and button_row(button("Untick all" if everyone else "Tick all", all_or_none)),
    )


def _forecast(row: LiveRow) -> Child:
    scene: Scene[Any] = row.rules
    if row.blocked:
        return notice(h("p", row.blocked), tone="info" if scene.lacks() else "bad")
    if not (way := scene.strides()):
        return None
    (chance, rolls), mishap, within = forecast(way)
    noun = scene.check.verb.lower()
    figures = [("Gets there", percent(chance))]
    if rolls:
        figures.append(("Usually takes", counted(round(rolls), noun)))
    if scene.mishap:
        figures.append((f"Ends in {scene.mishap}", percent(mishap)))
    series = [Bar(str(n), p) for n, p in within.items()]
    title = f"Chance of getting there within this many {noun}s"
    return (
        facts(figures, "facts.big"),
        bool(series) and is_telling(series) and chart(title, series, tallest=1, label_every=2),
        scene.unforeseen() and h("p.caution", scene.unforeseen()),
    )
