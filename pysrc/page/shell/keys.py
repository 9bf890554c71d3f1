"""The action for each key. They go by name, so that no start imports their module."""

from athletics._play.preferences import SINGLE_KEYS

from ..app.actions import Action
from ..app.model import Model

TYPE_WORDS = Action("keyboard.words.type_words")
PASTE = Action("keyboard.keys.paste")
_SINGLE = {"/": Action("keyboard.words.open_box"), "?": Action("keyboard.keys.show_keys")}
_IN_THE_WORDS = {
    "Enter": Action("keyboard.words.confirm"),
    "Escape": Action("keyboard.words.cancel"),
}
KEYS = frozenset((*_SINGLE, *_IN_THE_WORDS))


def action_for(model: Model, key: str, *, in_a_box: str | None) -> Action | None:
    """Finds what a key does. `in_a_box` is the id of any text box that has the focus."""
    escapes = key == "Escape" and any(state.takes_escape for state in model.states.values())
    if in_a_box == "words-text" or (escapes and not model.dialog):
        return _IN_THE_WORDS.get(key)
    if in_a_box is not None:
        return None
    are_on = model.campaign.preferences.general()[SINGLE_KEYS.name]
    return _SINGLE.get(key) if are_on and not model.dialog and model.view != "players" else None
