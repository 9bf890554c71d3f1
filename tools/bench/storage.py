"""What a browser holds before it is measured."""

from fractions import Fraction
from functools import cache

from athletics._core.attempt import begin
from athletics._games import GAMES
from athletics._play.campaigns import nights
from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.history import checks, edits
from athletics._play.party.character import Character, new_character
from athletics._play.routes import editing, playing
from athletics._play.routes.route import Route, read_step
from athletics._play.scenes import gm_actions, moves
from athletics._play.scenes.editor import SceneEditor
from athletics._play.scenes.live import live_scene
from athletics._play.storage.disk import MemoryStorage
from athletics._play.storage.records import FORMAT, compact
from athletics._play.storage.slots import local_prefix

_SKILLS = GAMES["sr3"].skills
_CHECKS_A_NIGHT = 150
_ROUTE = ("climb?surface=easy&height=6", "run?span=30", "jump?distance=2", "swim?span=10")
_MOST_ROUNDS = 6


def party(size: int, load: int = 0) -> dict[str, str]:
    """The localStorage of a browser with a party, and no log."""
    _seat(Campaigns(memory := MemoryStorage()).to_open(), size, load)
    return {f"foothold:{key}": text for key, text in memory.texts.items()}


@cache
def backup(entries: int) -> bytes:
    """A backup of a party of six that has played, night after night, until its log is so long."""
    campaign = Campaigns(memory := MemoryStorage()).to_open()
    people = [who.id for who in _seat(campaign, 6)]
    route = editing.add(
        campaign, Route("The job", "sr3", tuple(read_step(f"sr3/{step}") for step in _ROUTE))
    )
    played: dict[str, str] = {}
    while len(played) < entries:
        _play_a_night(campaign, people, route)
        # Taken out after each night, as the archive would, or play would get slower and slower.
        played |= {key: memory.texts.pop(key) for key in memory.keys() if "/log:" in key}  # noqa: SIM118
        campaign.log.fold_ledgers()
    prefix, lines = local_prefix(campaign.slot), []
    for key, text in (memory.texts | played).items():
        if key.startswith(prefix) and not key.startswith((f"{prefix}step:", f"{prefix}undo")):
            lines.append(f"{compact(f'@{campaign.slot}/{key.removeprefix(prefix)}')}:{text}")
    return (f'{{"format":{FORMAT},"app":"foothold","records":{{' + ",".join(lines) + "}}").encode()


def _play_a_night(campaign: Campaign, people: list[str], route: str) -> None:
    def party() -> list[Character]:
        return list(filter(None, map(campaign.party.get, people)))

    nights.begin(campaign, "A night", party(), ["stun", "karma_spent"])
    for who in party():
        edits.edit(campaign, who, {"physical": 0})
    for n, who in enumerate(party() * (_CHECKS_A_NIGHT // len(people))):
        checks.record(campaign, who, begin(_SKILLS[n % len(_SKILLS)](who.stats)))
    if not (saved := campaign.routes.get(route)):
        return
    for step in playing.stop(campaign, route, saved).steps:
        scene = playing.go_to(campaign, route, campaign.routes.get(route) or saved, step, party())
        for _ in range(_MOST_ROUNDS):
            if live := live_scene(campaign, scene):
                with (editor := SceneEditor(live)).changing("a round"):
                    moves.round_of(editor)
        _bring_everyone_along(campaign, scene)


def _bring_everyone_along(campaign: Campaign, scene: str) -> None:
    if live := live_scene(campaign, scene):
        with (editor := SceneEditor(live)).changing("going on"):
            for row in live.rows:
                gm_actions.hurt(editor, row, {"physical": -row.who.values["physical"]})
                gm_actions.gets_past(editor, row, "")


def _seat(campaign: Campaign, size: int, load: int = 0) -> list[Character]:
    # No two of a table are alike, or their odds would be worked out only once.
    stats = [
        {"name": f"Runner {n}", "body": 3 + n % 7, "athletics": 3 + n % 6, "load": Fraction(load)}
        for n in range(size)
    ]
    people = [new_character(f"{n:012}", "sr3", values) for n, values in enumerate(stats)]
    for runner in people:
        campaign.party.save(runner)
    return people
