"""What both readers build: a character, and an honest list of what had to be guessed."""

import re
from typing import Any

from athletics._core.effects import Effect
from athletics._core.errors import InputError, quoted
from athletics._core.fields import Choice, Field, Option, Text, Values, Whole
from athletics._core.words import listed

from .. import karma
from ..abilities import ABILITIES
from ..character import Runner
from .names import Mention, field_named, read_mention, squashed, unapplied_skills

ATTRIBUTES = ("body", "quickness", "strength")
_SPECIALIZATIONS = {
    "climb": "climbing",
    "escape": "escape_artist",
    "jump": "jumping",
    "run": "running",
    "swim": "swimming",
}
_SKILLS_OF = {
    "climbing": ("climb", "rappel"),
    "escape_artist": ("escape",),
    "jumping": ("jump",),
    "running": ("run",),
    "swimming": ("swim",),
}
_UNNAMED = "Unnamed runner"
_NO_ONE = ("New Runner", _UNNAMED)
_METAVARIANTS = {
    "dwarf": ("gnome", "menehune", "koborokuru"),
    "ork": ("hobgoblin", "ogre", "oni", "satyr"),
    "troll": ("cyclops", "fomori", "giant", "minotaur"),
    "elf": ("dryad", "nightone", "wakyambi"),
}
_RUN_MULTIPLIERS = {"satyr": 4, "koborokuru": 3}
_UNRECORDED = "unrecorded"
_SKILLS = {"athletics": Option("Athletics"), "other": Option("Another skill")}
_MOST_NAMED = 10


def whole(value: object, what: str) -> int:
    """A number, or one saved as text. Nothing at all is 0."""
    text = "" if value is None else str(value).strip().replace("−", "-")
    if not re.fullmatch(r"([+-]?\d{1,6}([.,]0{1,2})?)?", text):
        raise InputError(f"{what} should be a whole number, but the file has {quoted(text)}.")
    return int(re.split("[.,]", text)[0] or 0)


def _specialization(text: str) -> str:
    word = squashed(text)
    return next((name for stem, name in _SPECIALIZATIONS.items() if word.startswith(stem)), "")


def _one_die(ability: str, specialization: str) -> Effect:
    name = f"{Runner.fields[ability].label} ({Runner.fields[specialization].label})"
    return Effect(name, "dice", 1, _SKILLS_OF[specialization])


def _with_die(effects: tuple[Effect, ...], ability: str, specialization: str) -> tuple[Effect, ...]:
    return tuple(dict.fromkeys((*effects, _one_die(ability, specialization))))


def _ask_specialization(ability: str, n: int, known: Values) -> Choice:
    """Asks which one an ability is for. It starts from the nth that an earlier import gave them."""
    names = {effect.name for effect in known.get("effects", ())}
    earlier = [each for each in _SKILLS_OF if _one_die(ability, each).name in names]
    options = {each: Option(Runner.fields[each].label) for each in _SKILLS_OF}
    return Choice(
        f"Which skill is the specialized {Runner.fields[ability].label} for?",
        {**options, "other": _SKILLS["other"]},
        earlier[n] if n < len(earlier) else "other",
    ).named(f"specialization_{n}")


class ImportedRunner:
    def __init__(self, source: str, name: str) -> None:
        self.source = source
        self.name = Text("Name", "").read(name.strip()[: Text.LONGEST]) or _UNNAMED
        self.values: dict[str, Any] = {}
        self.guesses = ["Initiative Passes and load are not read from the file."]
        self.unapplied: dict[str, tuple[str, ...]] = {}
        self.unused: list[str] = []
        self.resets = {"bonus_dice": "implants and powers are now read by name"}
        self._open: list[tuple[str, Any]] = []  # Abilities for a skill that the file does not name.
        self._open_specialized: list[str] = []  # And those for a specialization.
        self._pool = self._lost = 0  # The Karma Pool before any loss, and the points lost.

    @staticmethod
    def identifies(name: str) -> bool:
        return squashed(name) not in map(squashed, _NO_ONE)

    def questions(self, known: Values) -> dict[str, Field[Any]]:
        found: dict[str, Field[Any]] = {}
        for n, (name, value) in enumerate(self._open):
            level = "" if value is True else f" {value}"
            label = f"Which skill is {Runner.fields[name].label}{level} for?"
            default = "athletics" if known.get(name) == value else "other"
            found[f"skill_{n}"] = Choice(label, _SKILLS, default).named(f"skill_{n}")
        for n, name in enumerate(self._open_specialized):
            found[f"specialization_{n}"] = _ask_specialization(name, n, known)
        if known and (question := self._ask_about_losses(known)):
            found[question.name] = question
        return found

    def _ask_about_losses(self, known: Values) -> Whole | None:
        """Asks how much of the file's Karma Pool is gone, if there is reason to think any is."""
        pool = self.values["karma_pool"]
        rise = pool - known["karma_pool"]
        if known["karma_on_file"]:
            # A sheet records a loss either as such, or by having a smaller pool.
            recorded = self._lost + max(0, known["karma_on_file"] - self._pool)
            unrecorded = known["karma_lost"] - recorded
        else:
            # With no earlier file to compare, a loss shows only as a pool that would rise.
            unrecorded = min(known["karma_lost"], rise)
        if unrecorded <= 0 and rise <= 0:
            return None
        return Whole(
            "Karma lost for good that the file does not record",
            0,
            pool,
            min(max(0, unrecorded), pool),
            hint=f"Such as for a bought success. It comes off the file's pool of {pool}",
        ).named(_UNRECORDED)

    def stated(self, answers: Values) -> dict[str, Any]:
        could_name = (name for name, ability in ABILITIES.items() if ability.file_names)
        values = {name: Runner.defaults[name] for name in (*could_name, *_SPECIALIZATIONS.values())}
        values |= {"metatype": Runner.metatype.default, **self.values}
        for n, (name, value) in enumerate(self._open):
            if answers.get(f"skill_{n}") == "athletics":
                values[name] = max(values[name], value)
        for n, name in enumerate(self._open_specialized):
            if (chosen := answers.get(f"specialization_{n}")) in _SKILLS_OF:
                values["effects"] = _with_die(values.get("effects", ()), name, chosen)
        return values

    def kept_count(self, answers: Values) -> dict[str, Any]:
        unrecorded = answers.get(_UNRECORDED, 0)
        return {
            "karma_pool": self.values["karma_pool"] - unrecorded,
            "karma_lost": min(self._lost + unrecorded, karma.LOST.high),
            "karma_on_file": min(self._pool, karma.ON_FILE.high),
        }

    def set(self, name: str, value: object) -> None:
        try:
            self.values[name] = Runner.fields[name].read(str(value))
        except InputError as error:
            raise InputError(f"The file has a value that Foothold cannot use. {error}") from None

    def set_metatype(self, *races: str) -> None:
        """The first of these that is a metatype, or a variant of one."""
        for race in map(squashed, races):
            for metatype in Runner.metatype.options:
                for kind in (metatype, *_METAVARIANTS.get(metatype, ())):
                    if race in (kind, f"{kind}s"):
                        self.set("metatype", metatype)
                        if kind in _RUN_MULTIPLIERS:
                            self.set("run_multiplier", _RUN_MULTIPLIERS[kind])
                        return
        race = races[-1]
        found = f"{quoted(race)} is not one of the five metatypes" if race else "No metatype"
        self.guesses.append(f"{found}, so human is used. It matters only to a dwarf's running.")

    def note_dermal_armor(self, *, counted: bool) -> None:
        if self.values.get("metatype") == "troll":
            how = "counts" if counted else "does not count"
            self.guesses.append(f"Body is as {self.source} shows it, which {how} dermal armor.")

    def set_athletics(self, skill: int, specialization: str = "", rating: int = 0) -> None:
        self.set("athletics", max(skill, self.values.get("athletics", 0)))
        if known := _specialization(specialization):
            self.set(known, rating)
        elif squashed(specialization):
            self.guesses.append(f"No check uses the specialization {quoted(specialization)}.")

    def set_armor(self, worn: list[tuple[str, str]], implanted: int) -> None:
        """Guesses the Impact armor from each piece's name and rating. A helmet's has a plus."""
        ratings, unread = [], []
        for name, text in worn:
            if rating := re.fullmatch(r"\s*(\+?)\s*(?=\.?\d)(\d{0,3})(\.\d*)?\s*", text):
                ratings.append((rating[1], int(rating[2] or 0)))
            elif text.strip():
                unread.append(name.strip()[: Text.LONGEST] or "a piece with no name")
        if unread:
            names = listed(list(dict.fromkeys(unread))[:_MOST_NAMED])
            self.guesses.append(f"No Impact rating could be read for {names}.")
        best, helmet = (max((n for sign, n in ratings if sign == s), default=0) for s in ("", "+"))
        self.set("impact_armor", best + helmet + implanted)
        head = f", the best helmet ({helmet})" if helmet else ""
        self.guesses.append(
            f"Impact armor is a guess: the best single piece ({best}){head} plus implants "
            f"({implanted})."
        )

    def set_karma(self, pool: int, lost: int) -> None:
        self.set("karma_pool", max(0, pool - lost))
        self._pool, self._lost = max(0, pool), max(0, lost)
        if lost:
            self.guesses.append(f"The Karma Pool is taken to be {pool}, less {lost} lost for good.")

    def add_ability(self, text: str, rating: int = 0, skill: str = "") -> None:
        """An implant, a power or an edge. A rating or a skill in its name wins over these."""
        mention = read_mention(text)
        name, named = field_named(mention), mention.skill or skill
        if not name:
            if (skills := unapplied_skills(mention)) is None:
                self._leave_unused(mention, skill)
            else:
                self.unapplied[mention.title[: Text.LONGEST]] = skills
        elif not ABILITIES[name].needs_athletics:
            self._give(name, self._level(name, mention, rating))
        elif mention.specialized:
            self._add_specialized(name, mention, skill)
        elif not squashed(named):
            self._open.append((name, self._level(name, mention, rating)))
        elif squashed(named).startswith("athletics"):
            self._give(name, self._level(name, mention, rating))
        else:
            self._leave_unused(mention, skill)

    def _give(self, name: str, value: Any) -> None:
        self.values[name] = max(value, self.values.get(name, value))

    def _add_specialized(self, name: str, mention: Mention, skill: str) -> None:
        """An ability for one specialization becomes an effect in the skills that roll it."""
        named = re.sub(r"^athletics\W*", "", squashed(mention.skill or skill))
        if chosen := _specialization(named):
            self.values["effects"] = _with_die(self.values.get("effects", ()), name, chosen)
        elif named:
            self._leave_unused(mention, skill)
        else:
            self._open_specialized.append(name)

    def _leave_unused(self, mention: Mention, skill: str) -> None:
        told = f"{mention.title} ({skill})" if skill and mention.title else mention.title
        self.unused.append(Text("Name", "").read(told[: Text.LONGEST]) or "One with no name")

    def _level(self, name: str, mention: Mention, rating: int) -> Any:
        if not isinstance(field := Runner.fields[name], Whole):
            return True
        if not (level := mention.level or rating):
            self.guesses.append(f"{field.label}: no rating given, so 1 is used.")
        elif level > field.high:
            self.guesses.append(
                f"{field.label} goes up to {field.high}, which is used for {level}."
            )
        return min(level or 1, field.high)
