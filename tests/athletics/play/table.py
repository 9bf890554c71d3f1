"""A campaign on a fake shelf, and short ways to play checks in it."""

from athletics._games import read_link
from athletics._play.attempt import begin
from athletics._play.campaign import Campaign
from athletics._play.store import Store


class Shelf:
    """localStorage, with `room` for so many characters."""

    def __init__(self):
        self.texts, self.room = {}, None

    def get(self, key):
        return self.texts.get(key)

    def put(self, key, text):
        if text is None:
            self.texts.pop(key, None)
        elif self.room is not None and self.used - len(self.get(key) or "") + len(text) > self.room:
            raise OSError("No room")
        else:
            self.texts[key] = text

    def keys(self, prefix):
        return [key for key in self.texts if key.startswith(prefix)]

    @property
    def used(self):
        return sum(map(len, self.texts.values()))


class Table(Campaign):
    """One tab."""

    def __init__(self, shelf=None):
        self.shelf = shelf or Shelf()
        super().__init__(Store(self.shelf))

    def seat(self, game="sr3", name="Wren", **values):
        self.hero = self.party.add(game, name, values)
        return self

    def play(self, link, given="", **karma):
        hero = self.party.get(self.hero.id)
        return self.record(hero, typed(read_link(link, hero.stats), given, **karma))

    def spend(self, turn, key, dice=None, test="Athletics test"):
        self.revise(turn, turn.attempt.spend(test, key, dice), "the Karma")

    def numbers(self, *names):
        return tuple(map(self.party.get(self.hero.id).value, names))

    @property
    def wounds(self):
        return self.numbers("stun", "physical")

    @property
    def karma(self):
        """What is left, and the whole pool."""
        return self.party.get(self.hero.id).karma_left(), *self.numbers("karma_pool")

    @property
    def entries(self):
        return list(self.log.entries(self.log.ids()))


def typed(check, given, karma_dice=None):
    attempt = begin(check, typed=True, karma_dice=karma_dice)
    for group in filter(None, given.split("/")):
        attempt = attempt.enter(attempt.awaited(), group)
    return attempt


def rolled(check, seed):
    return begin(check)._replace(seed=seed)
