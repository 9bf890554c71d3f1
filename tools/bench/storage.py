"""What a browser holds before it is measured."""

from athletics._core.attempt import begin
from athletics._games import GAMES
from athletics._play import checks
from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.campaigns import ALL_LOGS, Campaigns
from athletics._play.character import Character, new_character
from athletics._play.log import LIMIT
from athletics._play.routes import editing, playing
from athletics._play.routes.route import MOST_STEPS, Route, read_step
from athletics._play.routes.saved import ROUTES
from athletics._play.storage.store import FIRST

_SKILLS = GAMES["sr3"].skills


class _Memory(dict[str, str]):
    def put(self, key: str, text: str | None) -> None:
        if text is None:
            self.pop(key, None)
        else:
            self[key] = text

    def used(self) -> int:
        return 0

    def in_the_page(self) -> dict[str, str]:
        return {f"foothold:{key}": text for key, text in self.items()}


def party(size: int) -> dict[str, str]:
    _seat(Campaigns(memory := _Memory()).get(FIRST), size)
    return memory.in_the_page()


def full() -> dict[str, str]:
    """Two campaigns, with as many log entries as they can hold."""
    campaigns = Campaigns(memory := _Memory())
    first = campaigns.get(FIRST)
    for campaign, size, entries in (
        (first, 200, LIMIT),
        (campaigns.add("Seattle"), 6, ALL_LOGS - LIMIT),
    ):
        people = _seat(campaign, size)
        for n in range(entries):
            checks.record(campaign, people[n % size], begin(_SKILLS[n % len(_SKILLS)]()))
        steps = tuple(read_step(_SKILLS[n % len(_SKILLS)].key) for n in range(MOST_STEPS))
        for n in range(20):
            id = editing.add(campaign, Route(f"Route {n}", "sr3", steps))
            if saved := campaign.store.read(ROUTES, id):
                playing.go_to(campaign, id, saved, saved.steps[0], people[-6:])
    return memory.in_the_page()


def _seat(campaign: Campaign, size: int) -> list[Character]:
    # No two of a table are alike, or their odds would be worked out only once.
    stats = [
        {"name": f"Runner {n}", "body": 3 + n % 7, "athletics": 3 + n % 6} for n in range(size)
    ]
    people = [new_character(f"{n:012}", "sr3", values) for n, values in enumerate(stats)]
    for runner in people:
        campaign.party.save(runner)
    return people
