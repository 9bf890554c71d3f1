"""Several characters in one scene, played on the engine with no page."""

from athletics._core.attempt import Act
from athletics._games import read_link
from athletics._play.history import checks, edits
from athletics._play.party.character import new_character
from athletics._play.scenes import combat, helping, moves, passes, revising, roster, summary
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import live_scene
from athletics._play.scenes.moment import SavedRow, Setup
from tests.athletics.play.table import Table, typed
from tests.athletics.play.test_scenes import goal_of


class Group:
    """A character's id is their name. With no link, the scene is a fight with no obstacle."""

    def __init__(self, link="", goal=None, **members):
        self.game = link.partition("/")[0] or "sr3"
        self.table = Table(self.game)
        people = [self.seat(name, **stats) for name, stats in members.items()]
        if link:
            self.id = self.start(link, *members, **goal or {})
        else:
            self.id = combat.start_among(self.table, people)

    live = property(lambda self: live_scene(self.table, self.id))
    story = property(lambda self: summary.story(self.live))
    headline = property(lambda self: summary.headline(self.live))
    up = property(lambda self: [row.id for row in self.live.up])

    def __getitem__(self, who):
        return self.live.everyone[who]

    def seat(self, name, **stats):
        self.table.party.save(who := new_character(name, self.game, {"name": name, **stats}))
        return who

    def start(self, link, *names, **goal):
        check = read_link(link)
        setup = Setup(roster.shared_inputs(check.bare(), {}), goal_of(check, **goal))
        rows = {name: SavedRow(own=roster.brought(check)) for name in names}
        return roster.start(self.table, roster.outline(check.key, setup, rows))

    def do(self, action, *args, **keywords):
        with (editor := SceneEditor(self.live)).changing("a step"):
            action(editor, *args, **keywords)
        return self

    def on(self, who, action, *args):
        return self.do(action, self[who], *args)

    def roll(self, **dice):
        """Makes each one's usual move, with so many successes or with these dice."""
        for who, given in dice.items():
            move = self[who].moves[0]
            self.on(who, moves.roll, move.key, typed(move.check, _dice(given)))
        return self

    def buy_a_success(self, entry):
        logged = checks.reopen(self.table.log.get(entry))
        attempt = logged.attempt.do(Act("buy", "Athletics test"))
        revising.revise(self.table, logged, attempt, "Karma", corrected=False)
        return self

    def begin(self, who, link):
        stats = self[who].who.stats
        return self.on(who, combat.begin, read_link(link, stats), stats)

    def next_pass(self, times=1):
        for _ in range(times):
            self.do(passes.next_pass)
        return self

    def chased_by(self, name, lead, **stats):
        return self.do(roster.join, self.seat(name, **stats), roster.pursuer_row(self.live, lead))

    def carry(self, carrier, other):
        return self.do(helping.pick_up, self[carrier], self[other])

    def offers(self, who, key=""):
        return [offer.label for offer in helping.offers(self.live, self[who], key)]

    def help(self, who, key, given=None):
        offer = next(helping.offers(self.live, self[who], key))
        if test := offer.test():
            return self.do(helping.roll, offer, test[0], typed(test[1], _dice(given)))
        return self.do(helping.give, offer)

    def edit(self, who, **values):
        """Edits a character outside the scene. Returns the entry."""
        edits.edit(self.table, self.table.party.get(who), values)
        return self.table.log.get(max(e for e in self.table.log.ids(who) if self.id not in e))

    def wounds(self, who):
        values = self[who].who.values
        return values["stun"], values["physical"]

    def standing(self, who):
        return summary.standing(self.live, self[who])

    def last_step(self, who):
        return summary.last_step(self.live, self[who])


def _dice(given):
    return given if isinstance(given, str) else f"hits={given}"
