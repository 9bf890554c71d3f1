"""The part of a campaign that scenes need."""

from collections.abc import Iterable
from typing import Any

from ..history.campaign import CampaignHistory
from ..storage.records import Kind
from ..storage.store import Store
from .index import Scenes
from .saved import PLAYING, SCENE


class CampaignScenes(CampaignHistory):
    def __init__(self, store: Store, undoable: Iterable[Kind[Any]] = ()) -> None:
        super().__init__(store, [SCENE, PLAYING, *undoable])
        self.scenes = Scenes(store)
