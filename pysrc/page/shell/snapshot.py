"""What the forms should show at the next visit, until Python has started.

static/start.js puts it back as it is, so that it need know nothing of records, links or units.
"""

from typing import Any

from athletics._core.units import Display
from athletics._games import GAMES
from athletics._play.party.character import Character

from ..app.model import Model
from ..check.draft import Draft, remembered_draft


def snapshot(model: Model) -> dict[str, Any]:
    preferences, forms = model.campaign.preferences, {}
    for game in GAMES.values():
        who, display = model.active_in(game.key), preferences.display(game.key)
        for skill in game.skills:
            draft = remembered_draft(skill, preferences.place().situations, who.id)
            forms[skill.key] = {
                "who": who.name,
                "sample": who.sample,
                "query": draft.query(draft.values(who.id), display),
                "remembered": _texts(draft, who, display),
                "blank": _texts(Draft(skill), who, display),
            }
    return {"skill": model.skill.key, "forms": forms}


def _texts(draft: Draft, who: Character, display: Display) -> dict[str, str]:
    return draft.form.texts({**draft.skill.defaults, **who.stats, **draft.values(who.id)}, display)
