"""99 Towers, as the rest of Foothold sees it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from athletics._core.chat import Template
from athletics._core.check import RuleTable
from athletics._core.game import Game
from athletics._core.scene import Scene
from athletics._core.units import Display

from .check import DIFFICULTIES, FRESH_DECK, TowersCheck
from .skills.climb import Climb
from .skills.contest import Contest, Placing
from .skills.jump import Jump
from .skills.run import Run
from .skills.sport import Sport
from .skills.swim import Swim
from .standing import Standing


class Towers(Game):
    title = "99 Towers"
    base = TowersCheck
    skills = (Climb, Swim, Jump, Run, Sport, Contest)
    scene_checks = (Placing,)
    idle = Standing
    templates: ClassVar[Mapping[str, Template]] = {
        "plain": Template("Plain words", "{who}, {what}: please flip {dice} vs DTN {tn}")
    }
    usual_assumptions = (FRESH_DECK,)
    sample_name = "Juniper"
    main_stats = ("rank", "aspect")
    piece = ("card", "cards")

    example = (
        "The frontier crossing",
        "towers/swim?title=The ford&water=calm&span=60&stride=30",
        "towers/run?title=Open prairie&distance=400",
        "towers/jump?title=Dry gulch&distance=6&running_start=1&drop=15",
        "towers/climb?title=The bluff&surface=rope&span=30&stride=15&note=A lookout is on top.",
    )
    basics_title = "Flips"
    credit = "99 Towers"
    about_house_rules = "We do not have the whole rulebook, so each of these defaults is our guess."
    about_presets = (
        "The game's advantages and disadvantages have Standard Ranks: rank 1 is a shift, rank 2 is "
        "a flip, and rank 3 is both."
    )
    about_combat = ("In combat each row acts once in a round, whatever it is doing.",)
    about_limits = (
        "99 Towers has a flip for everything. Climbing and swimming rates need a Speed, which we "
        "assume is in feet a round."
    )

    @cached_property
    def scenes(self) -> Mapping[str, type[Scene[Any]]]:
        from .scenes import SCENES

        return SCENES

    def basics(self, display: Display) -> tuple[list[str], list[RuleTable]]:
        rule = [
            "These basics come from the game's reference guide. We do not have the rest of the "
            "rulebook, so whatever is marked as assumed is our guess, and not the game's rule.",
            "The GM names a Difficulty Target Number (DTN). Turn one card for each rank in "
            "Athletics, more or fewer for flip modifiers, and keep one. Its value, plus the Aspect "
            "and any shifts, has to reach the DTN.",
            "More cards make a good card likelier, but only shifts raise the best possible total.",
        ]
        rows = [(name, str(dtn)) for dtn, name in DIFFICULTIES.items()]
        return rule, [RuleTable("Difficulty", ("Difficulty", "DTN"), rows)]


GAME = Towers()
