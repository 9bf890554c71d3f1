"""Which scene a tab shows. It is light, since every form asks whether one is in progress."""

from typing import TYPE_CHECKING

from athletics._play.history.entry import time_of
from athletics._play.storage.records import now_ms

from ..app.archive import ArchiveReading
from ..app.model import FeatureState, Model

if TYPE_CHECKING:
    from athletics._play.scenes.live import LiveScene

_A_NIGHT_MS = 12 * 3600 * 1000


class SceneState(FeatureState):
    bookmarked = ("id",)

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.id = ""  # Of the one that is showing, or was last.
        # Finished rows that still take their room, so that those below stay under the thumb.
        self.held_open: set[str] = set()
        self._shared: tuple[str, str] | None = None

    def refresh(self) -> None:
        """Tells the players' window of a scene that is opened or played here."""
        model = self.model
        saved = model.campaign.scenes.local(self.id) if model.view == "scene" else None
        # Only a change is told, or two tabs with a scene each would take turns for ever.
        if (shown := (self.id, saved.now.last) if saved else None) and shown != self._shared:
            model.campaigns.choose(model.campaign, self.id)
        self._shared = shown

    @property
    def usual(self) -> str:
        """The scene that `#scene` stands for."""
        return self.model.campaign.scenes.usual(self.model.character.id, self.model.skill.game)

    @property
    def is_archived(self) -> bool:
        return ArchiveReading.of(self.model).is_archived(self.id)

    def in_play(self) -> str:
        """The scene that is being played tonight, if any. In a route, one waits for its Next."""
        campaign = self.model.campaign
        scenes, members = campaign.scenes, campaign.party.members(self.model.skill.game)
        busy = (scenes.of(who.id) for who in members if scenes.holding(who.id))
        for id in (self.id, self.usual, *busy):
            saved = scenes.local(id)
            route = campaign.routes.get(saved.route) if saved else None
            going = saved and (not saved.over or (route and route.scenes.get(route.at) == id))
            if saved and going and now_ms() - time_of(saved.now.last or id) < _A_NIGHT_MS:
                return id
        return ""

    def live(self) -> "LiveScene | None":
        from athletics._play.scenes.live import live_scene

        return None if self.is_archived else live_scene(self.model.campaign, self.id)

    def address(self) -> str:
        return "scene" if self.id == self.usual else f"scene?{self.id}"

    def show(self, id: str) -> None:
        """Picks a scene. With no id, it is the active character's, or else the latest."""
        model = self.model
        scenes, reading = model.campaign.scenes, ArchiveReading.of(model)
        wanted = id, self.usual, scenes.of(model.character.id)
        candidates = (each for each in wanted if scenes.local(each) or reading.is_archived(each))
        id = next(candidates, "") or next(filter(scenes.get, scenes.ids()), "")
        if saved := scenes.get(id):
            model.show_game(saved.game)
        self.id, self.held_open = id, set()

    def before_another_game(self) -> None:
        self.id = ""

    def after_choosing(self) -> None:
        self.id = self.usual if self.model.view == "scene" else ""
