"""A campaign with one character, and short ways to play checks in it."""

from athletics._core.attempt import Act, begin
from athletics._games import GAMES, read_link
from athletics._play.campaigns.campaign import Campaign
from athletics._play.history import checks, edits
from athletics._play.party.character import new_character
from athletics._play.storage.disk import Disk
from athletics._play.storage.records import new_id
from athletics._play.storage.store import Store
from tests.storage import FakeStorage


class Table(Campaign):
    def __init__(self, game="sr3", **values):
        self.storage = FakeStorage()
        super().__init__(Store(Disk(self.storage), "table"))
        self._id = self.seat(game, "Wren", **values).id

    def seat(self, game, name, **values):
        self.party.save(character := new_character(new_id(), game, {"name": name, **values}))
        return character

    @property
    def hero(self):
        return self.party.get(self._id)

    def undo(self):
        self.history.undo(step := self.history.to_undo)
        return step

    def redo(self):
        self.history.redo(self.history.to_redo)

    def edit(self, **values):
        edits.edit(self, self.hero, values)

    def record(self, attempt):
        return checks.record(self, self.hero, attempt).entry.id

    def play(self, link, given="", **boosts):
        return self.record(typed(read_link(link, self.hero.stats), given, **boosts))

    def logged(self, id):
        return checks.reopen(self.log.get(id))

    def spend(self, id, key, dice="", test="Athletics test"):
        logged = self.logged(id)
        return checks.revise(self, logged, logged.attempt.do(Act(key, test, dice)), "Karma").result

    def apply(self, id, exposure=0):
        checks.apply_damage(self, self.log.get(id), exposure)

    def numbers(self, *names):
        return tuple(self.hero.values[name] for name in names)

    @property
    def wounds(self):
        return self.numbers("stun", "physical")

    @property
    def karma(self):
        """What is left, and the whole pool."""
        return GAMES["sr3"].points_left(self.hero.values), *self.numbers("karma_pool")

    @property
    def entries(self):
        return list(self.log.entries(self.log.ids()))


def typed(check, given, boosts=None):
    attempt = begin(check, typed=True, boosts=boosts)
    for group in filter(None, given.split("/")):
        attempt = attempt.enter(group)
    return attempt


def rolled(check, seed):
    return begin(check)._replace(seed=seed)
