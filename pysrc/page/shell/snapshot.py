"""What the forms should show at the next visit, until Python has started.

static/start.js puts it back as it is, so that it need know nothing of records, links or units.
"""

from typing import Any

from athletics._core.check import Skill
from athletics._core.fields import Values
from athletics._core.units import Display
from athletics._games import GAMES

from ..app.model import Model
from ..check.draft import Draft


def snapshot(model: Model) -> dict[str, Any]:
    preferences, forms = model.campaign.preferences, {}
    for game in GAMES.values():
        who, display = model.active_in(game.key), preferences.display(game.key)
        for skill in game.skills:
            query = preferences.place().situations.get(skill.key, "")
            forms[skill.key] = {
                "who": who.name,
                "query": query,
                "remembered": _texts(skill, query, who.stats, display),
                "blank": _texts(skill, "", who.stats, display),
            }
    return {"skill": model.skill.key, "forms": forms}


def _texts(skill: Skill, query: str, stats: Values, display: Display) -> dict[str, str]:
    draft = Draft(skill, query)
    return draft.form.texts({**skill.defaults, **stats, **draft.obstacle}, display)
