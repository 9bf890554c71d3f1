"""What both readers build: a character, and an honest list of what had to be guessed."""

import re
from typing import Any

from athletics._core.errors import InputError, quoted
from athletics._core.fields import Text

from ..character import Runner

ATTRIBUTES = ("body", "quickness", "strength")
_SPECIALIZATIONS = {
    "climb": "climbing",
    "escape": "escape_artist",
    "jump": "jumping",
    "run": "running",
    "swim": "swimming",
}
_RATED = {
    "hydraulicjack": "hydraulic_jacks",
    "hydraulicjacks": "hydraulic_jacks",
    "muscletoner": "muscle_toner",
    "flexibility": "flexibility",
    "painresistance": "pain_resistance",
    "synthacardium": "bonus_dice",
}
_SWITCHES = {"flexhands": "flex_hands", "elasticjoints": "elastic_joints"}
_IMPROVED_ABILITY = ("impabl", "improvedability")


def squashed(name: str) -> str:
    return re.sub(r"[\s_*]", "", name.casefold())


def whole(value: object, what: str) -> int:
    """A number, or one saved as text. Nothing at all is 0."""
    text = "" if value is None else str(value).strip().replace("−", "-")
    if not re.fullmatch(r"([+-]?\d{1,6}([.,]0{1,2})?)?", text):
        raise InputError(f"{what} should be a whole number, but the file has {quoted(text)}.")
    return int(re.split("[.,]", text)[0] or 0)


class ImportedRunner:
    def __init__(self, source: str, name: str) -> None:
        self.source = source
        self.name = Text("Name", "").read(name.strip()[: Text.LONGEST]) or "Unnamed runner"
        self.values: dict[str, Any] = {}
        self.guesses = ["Initiative Passes and load are not read from the file."]

    def set(self, name: str, value: object) -> None:
        try:
            self.values[name] = Runner.fields[name].read(str(value))
        except InputError as error:
            raise InputError(f"The file has a value that Foothold cannot use. {error}") from None

    def set_metatype(self, race: str) -> None:
        if squashed(race) in Runner.metatype.options:
            self.set("metatype", squashed(race))
        else:
            found = f"{quoted(race)} is not one of the five metatypes" if race else "No metatype"
            self.guesses.append(f"{found}, so human is used. It matters only to a dwarf's running.")

    def set_athletics(self, skill: int, specialization: str = "", rating: int = 0) -> None:
        self.set("athletics", max(skill, self.values.get("athletics", 0)))
        word = squashed(specialization)
        known = [name for stem, name in _SPECIALIZATIONS.items() if word.startswith(stem)]
        if known:
            self.set(known[0], rating)
        elif word:
            self.guesses.append(f"No check uses the specialization {quoted(specialization)}.")

    def set_armor(self, worn: list[str], implanted: int) -> None:
        ratings = [re.fullmatch(r"\s*\+?(\d{1,3})(\.0+)?\s*", text) for text in worn]
        best = max((int(rating[1]) for rating in ratings if rating), default=0)
        self.set("impact_armor", best + implanted)
        self.guesses.append(
            f"Impact armor is a guess: the best single piece ({best}) plus implants ({implanted})."
        )

    def set_karma(self, pool: int, lost: int) -> None:
        self.set("karma_pool", max(0, pool - lost))
        if lost:
            self.guesses.append(f"The Karma Pool is taken to be {pool}, less {lost} lost for good.")

    def add_ability(self, text: str, rating: int = 0, linked_skill: str = "") -> None:
        """An implant or a power. A rating in its name wins over `rating`."""
        text = squashed(text[:200])
        name = re.split(r"[^a-z]", text)[0]
        written = re.search(r"\d{1,3}", text)
        level = int(written[0]) if written else rating
        if name in _SWITCHES:
            self.set(_SWITCHES[name], 1)
        elif name == "enhancedarticulation":
            self._raise("bonus_dice", 1)
        elif name in _RATED or (
            name.startswith(_IMPROVED_ABILITY) and "athletics" in text + linked_skill.casefold()
        ):
            field = _RATED.get(name, "bonus_dice")
            if not level:
                self.guesses.append(f"{Runner.fields[field].label}: no rating given, so 1 is used.")
            self._raise(field, level or 1)

    def _raise(self, name: str, level: int) -> None:
        old = self.values.get(name, 0)
        self.set(name, old + level if name == "bonus_dice" else max(old, level))
