"""The part of a campaign that routes need."""

from ..scenes.campaign import CampaignScenes
from ..storage.store import Store
from .index import Routes
from .saved import ROUTES


class CampaignRoutes(CampaignScenes):
    def __init__(self, store: Store) -> None:
        super().__init__(store, [ROUTES])
        self.routes = Routes(store)
