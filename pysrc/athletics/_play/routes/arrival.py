"""Sets up the scene in which a party comes to an obstacle, for the first time or again."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..._core.crossing import LEAD
from ..._core.errors import InputError
from ..._core.scene import GOING, GOOD_END, Progress
from ..._games import GAMES, SKILLS
from ..party.character import Character, new_character
from ..party.ledger import EXTRA
from ..scenes import roster
from ..scenes.live import LiveScene, live_scene
from ..scenes.moment import BEHIND, SavedRow, Setup, StoryLine
from ..scenes.row import LiveRow
from ..scenes.saved import SavedScene
from ..storage.records import new_id
from . import onward, run
from .campaign import CampaignRoutes
from .chances import prospects
from .route import RESTED, Obstacle
from .saved import SavedRoute

Rows = dict[str, SavedRow]


def is_going_back(campaign: CampaignRoutes, route: SavedRoute, step: Obstacle) -> bool:
    """Whether the party is at an obstacle or beyond it, and has played it."""
    reached = route.ids[: route.ids.index(route.at) + 1] if route.at in route.ids else []
    return step.id in reached and route.scenes.get(step.id) in run.played(campaign, route)


def next_scene(
    campaign: CampaignRoutes,
    route: SavedRoute,
    step: Obstacle,
    leaving: LiveScene | None,
    party: Sequence[Character],
) -> SavedScene:
    """Returns the scene to start, with the rows that come from `leaving`, or else the `party`."""
    back = is_going_back(campaign, route, step)
    visits = _visits(campaign, route, step)
    setup = setup_of(step, {**campaign.preferences.house_rules(route.game), **route.house})
    if not leaving:
        rows = {who.id: starting_row(step, None) for who in party}
    else:
        coming = _going_back(leaving) if back else onward.travellers(leaving)
        rows = {row.id: starting_row(step, row, rests=not back) for row in coming}
    if visits:
        rows = {**_waiting_there(campaign, route, visits[-1], step), **rows}
        rows = _as_they_stood(rows, visits, back=back)
        setup = visits[-1].setup if visits[-1].setup.prepared == setup.prepared else setup
    if not any(who and not who.extra for who in map(campaign.party.find, rows)):
        no_one = "No one is left to go on. Bring someone along, or finish the route."
        raise InputError(no_one if leaving else "Tick someone under “Who is here” first.")
    rows = {id: _with_their_carrier(row, rows) for id, row in rows.items()}
    rows = rows if visits else _for_a_first_visit(campaign, step, setup, rows)
    scene = roster.outline(step.skill, setup, rows)
    if not (back or visits):
        return scene
    line = StoryLine("", "The party goes back" if back else "The party is here again")
    opening = scene.opening._replace(story=(line,))
    return scene._replace(opening=opening, now=opening, revisit=bool(visits))


def prepared(step: Obstacle) -> str:
    return step.link(notes=False)


def setup_of(step: Obstacle, house: Mapping[str, Any]) -> Setup:
    (values, goal), skill = step.for_a_scene(), SKILLS[step.skill]
    borrowed = {name: values[name] for name in skill.borrows if name in values}
    inputs = roster.shared_inputs(skill({**house, **values}).bare(), borrowed)
    return Setup(inputs, {name: goal[name] for name in step.kind.goals}, step.title, prepared(step))


def starting_row(step: Obstacle, before: LiveRow | None, *, rests: bool = True) -> SavedRow:
    """Returns a row at the start of an obstacle, carrying over state from the row `before`."""
    skill = SKILLS[step.skill]
    own = roster.brought(skill(step.for_a_scene()[0]))
    if not before:
        return SavedRow(own=own, sits_out=step.is_for_one)
    took_part = not (before.saved.sits_out or before.carried)
    progress = before.rules.leaving() if took_part else before.progress.carried_on()
    stats = {k: v for k, v in before.saved.own.items() if k in skill.character_fields}
    return SavedRow(
        Progress() if rests and step.whole_goal[RESTED.name] else progress,
        own={**stats, **own},
        sits_out=step.is_for_one,
        carrier=before.carrier,
        night=before.inputs.night,
    )


def best(live: LiveScene, step: Obstacle) -> LiveRow:
    """Returns the row with the best prospects at a one-person obstacle."""
    party = [row for row in live.rows if not (row.carrier or row.who.extra)] or live.rows

    def merit(row: LiveRow) -> tuple[float, ...]:
        rules = live.visitor(row.who, SavedRow(row.progress.carried_on(), row.saved.own)).rules
        return prospects(step, rules)

    return max(party, key=merit)


def pursuer_of(step: Obstacle) -> Character | None:
    values, game = step.pursuer(), SKILLS[step.skill].game
    return new_character(new_id(), game, {**values, EXTRA.name: True}) if values else None


def _for_a_first_visit(campaign: CampaignRoutes, step: Obstacle, setup: Setup, rows: Rows) -> Rows:
    """Picks the row that takes a one-person obstacle, and adds any pursuer."""
    if step.is_for_one:
        live = LiveScene(campaign, "", roster.outline(step.skill, setup, rows))
        chosen = best(live, step)
        taking = {chosen.id, *(rider.id for rider in live.passengers(chosen.id) if rider.carried)}
        rows = {id: row._replace(sits_out=id not in taking) for id, row in rows.items()}
    if pursuer := pursuer_of(step):
        campaign.party.save(pursuer)
        rows[pursuer.id] = SavedRow(Progress(covered=-step.whole_goal[LEAD]), pursuer=True)
    return rows


def _visits(campaign: CampaignRoutes, route: SavedRoute, step: Obstacle) -> list[LiveScene]:
    """Returns the run's scenes of an obstacle in which anything happened, oldest first."""
    played = run.played(campaign, route)
    ids = (id for id in played if route.visits[id] == step.id)
    found = (
        live_scene(campaign, id) for id in ids if played[id].revisit or not played[id].is_untouched
    )
    return list(filter(None, found))


def _going_back(leaving: LiveScene) -> list[LiveRow]:
    """Returns the rows that go back: the party, except the dead and those left behind."""
    return [row for row in onward.party_of(leaving) if row.saved.onward != BEHIND]


def _waiting_there(
    campaign: CampaignRoutes, route: SavedRoute, last: LiveScene, step: Obstacle
) -> Rows:
    """Returns rows for an obstacle's guards, and for anyone left there who has not rejoined."""
    later = (scene for id, scene in run.played(campaign, route).items() if id > last.id)
    gone_on = {id for scene in later for id in scene.rows}
    dead = GAMES[route.game].is_dead
    return {
        row.id: starting_row(step, row, rests=False)._replace(caught_by=row.saved.caught_by)
        for row in last.rows
        if not (row.out or row.id in gone_on or dead(row.who.values))
    }


def _as_they_stood(rows: Rows, visits: list[LiveScene], *, back: bool) -> Rows:
    """Returns the rows at their last positions on an obstacle, with their current fatigue."""
    old = {id: row for live in visits for id, row in live.moment.rows.items()}
    last = visits[-1]

    def again(id: str, row: SavedRow) -> SavedRow:
        if not (was := old.get(id)):  # Someone who joined beyond it has no need to pass it.
            return row._replace(sits_out=row.sits_out or back)
        if was.activity:  # They had finished the obstacle, or given it up.
            was = was._replace(
                progress=last.rules.got_past() if was.was_past else Progress(), own={}
            )
        stage = was.progress.stage if was.progress.over else GOING
        there = row.progress._replace(
            stage=stage, covered=was.progress.covered, steps=was.progress.steps
        )
        if id in last.moment.rows and not there.over:  # They keep a part turn that they have had.
            there = there.waiting_until(was.progress.time - run.whole_turns(last.saved))
        return row._replace(
            progress=there,
            own={**was.own, **row.own},
            sits_out=was.sits_out,
            pursuer=was.pursuer,
            has_rope=was.has_rope and not was.rope_on,
            told=was.told if there.over else row.told,
        )

    order = sorted(rows, key=lambda id: old[id].order if id in old else len(old))
    return {id: again(id, rows[id]) for id in order}


def _with_their_carrier(row: SavedRow, rows: Rows) -> SavedRow:
    """Puts a passenger where their carrier is, or down if the carrier has not come."""
    if not (carrier := rows.get(row.carrier)):
        return row._replace(carrier="")
    stage = GOOD_END if carrier.progress.stage == GOOD_END else GOING
    there = row.progress._replace(stage=stage, covered=carrier.progress.covered)
    return row._replace(progress=there, sits_out=carrier.sits_out)
