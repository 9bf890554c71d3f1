"""The players' window, for a TV. It shows the GM's scene, and nothing that is the GM's alone."""

from athletics._games import GAMES
from athletics._play.routes import run
from athletics._play.scenes import summary
from athletics._play.scenes.live import LiveScene, live_scene
from athletics._play.scenes.row import LiveRow

from ..app.actions import action
from ..app.drawing.art import art_of
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h, with_classes
from ..app.model import FeatureState, Model
from ..app.requests import OpenWindow
from ..app.view import View
from .picture import scene_picture, tone
from .row_parts import asked

_FEW = 6  # Any more get smaller cards.


class PlayersState(FeatureState):
    outlasts_campaign = True
    scene = ""

    def refresh(self) -> None:
        """Follows the GM to whichever campaign and scene was last in view."""
        model = self.model
        if model.view != "players":
            return
        slot, self.scene = model.campaigns.in_view
        if slot != model.campaign.slot and (campaign := model.campaigns.at(slot)).in_use:
            model.open(campaign)
        elif (saved := model.campaign.scenes.local(self.scene)) and saved.game != model.skill.game:
            model.show_skill(GAMES[saved.game].skills[0])


def draw(model: Model, frame: Frame) -> None:
    scene = PlayersState.of(model).scene  # This may open another campaign.
    live = live_scene(model.campaign, scene)
    if not live or live.saved.closed:
        frame.put("players-view", h("h2.waiting", "Waiting for the GM"))
        return
    seats = [_seat(live, row) for row in live.rows if not row.out]
    now = "Over" if live.over else summary.clock(live, run.began(model.campaign, live))
    frame.put(
        "players-view",
        h("div.heading", h("h2", live.saved.name), h("p", now)),
        scene_picture(live, shown=_has_a_public_gauge),
        h(with_classes("ul.seats", many=len(seats) > _FEW), seats),
    )


def _has_a_public_gauge(row: LiveRow) -> bool:
    """Anyone can see where a guard is, but not how long they can last."""
    return not row.who.extra or row.rules.gauge().shape != "meter"


def _seat(live: LiveScene, row: LiveRow) -> Child:
    up, is_theirs = row in live.up, not row.who.extra
    far = row.rules.gauge().label if _has_a_public_gauge(row) and not row.saved.sits_out else ""
    if not is_theirs:  # A guard's dice, wounds and pace are for the GM.
        detail: Child = None
    elif row in live.movers and row.test:
        demand = row.test.demand()
        detail = asked(row.test), demand.beyond_the_target and (" ", h("small", demand.what))
    else:
        detail = row.blocked if row.in_play and row.blocked else summary.last_step(live, row)
    doing = (row.rules.doing(), is_theirs and row.rules.beside()) if live.in_combat else ()
    notes = (*doing, far, summary.standing(live, row), summary.carrying(live, row))
    return h(
        with_classes(f"li.panel.is-{tone(row)}", up=up),
        h("h3", row.name, " ", up and h("span.tag", "Up next"), translate="no"),
        h("p.must", detail),
        h(
            "p",
            is_theirs and (art_of(row.who.game).status(row.who.values), " "),
            " · ".join(note for note in notes if note and note != detail),
        ),
    )


@action
def show_the_players(model: Model) -> None:
    model.requests.append(OpenWindow(f"{model.device.address}#players"))


VIEW = View(draw)
