"""Shadowrun, as the rest of Foothold sees it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar

from athletics._core.chat import Template
from athletics._core.check import Check, Harm, RuleTable
from athletics._core.fields import Fields, Values
from athletics._core.game import Game, Imported
from athletics._core.scene import Progress, Scene
from athletics._core.units import AS_WRITTEN, Display

from . import karma, wounds
from .abilities import SOURCES
from .character import Runner
from .check import TURN_SECONDS, Sr3Check
from .skills.breath import Breath
from .skills.carry import Carry
from .skills.climb import Climb
from .skills.escape import Escape
from .skills.fall import Fall
from .skills.jump import Jump
from .skills.lift import Lift
from .skills.other import Other
from .skills.rappel import Rappel, RappelPush
from .skills.run import Run
from .skills.swim import Swim
from .skills.throw import Throw
from .standing import Standing

_ROLLS_FORECAST = 20


class Shadowrun(Game):
    title = "Shadowrun"
    base = Sr3Check
    skills = (Climb, Jump, Fall, Run, Swim, Rappel, Escape, Lift, Throw, Carry, Breath, Other)
    scene_checks = (RappelPush,)
    idle = Standing
    points = "Karma"
    sample_name = "Wren"
    main_stats = ("body", "quickness", "strength", "athletics")
    first_asked = (*main_stats, "karma_pool")

    counters: ClassVar[Fields] = {
        field.name: field for field in (karma.SPENT, karma.LOST, karma.ON_FILE)
    }
    tallies = ("stun", "physical", "karma_spent")
    shift_names: ClassVar[Mapping[str, str]] = {
        "physical": "Physical",
        "stun": "Stun",
        "load": "kg of load",
        "karma_spent": "Karma spent",
        "karma_pool": "Karma Pool",
    }

    rests: ClassVar[Mapping[str, str]] = {"karma_spent": "Refresh Karma", "stun": "Clear Stun"}

    example = (
        "The warehouse job",
        "sr3/climb?title=Perimeter fence&surface=easy&height=3",
        "sr3/run?title=Across the yard&span=30&pursuer=Guard&lead=15&note=He gives up at the wall.",
        "sr3/climb?title=Drainpipe&surface=broken&height=4",
        "sr3/jump?title=Gap between the roofs&distance=3&drop=4",
        "sr3/rappel?title=Down through the skylight&height=8",
    )
    basics_title = "Tests and wounds"
    credit = "Shadowrun, with the Shadowrun: Denver wiki's Athletics rules"
    about_house_rules = (
        "Where the Denver page is silent or unclear. The first choice of each is the default."
    )
    about_limits = (
        f"A turn is a Combat Turn of {TURN_SECONDS} seconds, and a phase is one Combat Phase."
    )
    about_combat = (
        "In combat a turn has as many passes as the row with the most, and a row acts in the first "
        "of them. A climb, run, swim or rappel makes one move a pass.",
        "A faller drops as far in the pass in which the fall begins as in each later one. Once "
        "they have landed, the fall is rolled before the clock goes on.",
        "Breath and fatigue are counted at the end of each turn. Once the breath is gone, someone "
        "under water takes a box at the start of each pass in which they act, or would.",
        "An escape or a climb with gear is rolled at once, and its result lands when its minutes "
        "have passed on the clock.",
    )
    about_abilities = SOURCES
    imports = "NullSheen and NSRCG files"
    templates: ClassVar[Mapping[str, Template]] = {
        "plain": Template("Plain words", "{who}, {what}: please roll {dice}d6 vs TN {tn}"),
        "mush": Template("A MUSH (a starting point, to edit)", "+roll {dice}/{tn}"),
        "avrae": Template("Avrae", "!r {dice}d6e6 {what} for {who} vs TN {tn}"),
        "awakemud": Template("AwakeMUD", "dice {dice} {tn}"),
        # These two get no target, since their own counts would take each reroll for a die.
        "dicemaiden": Template(
            "Dice Maiden", "/roll ul {dice}d6 ie6 ! {what} for {who} vs TN {tn}"
        ),
        "diceparser": Template("DiceParser", "!{dice}d6e6"),
        "roll20": Template("Roll20", "/roll {{dice}d6!!}>{tn}"),
        # Without the =6, it would take the target for what to roll again.
        "rpg-dice-roller": Template("rpg-dice-roller", "{dice}d6!!=6>={tn}"),
        "sr1egamebot": Template("SR1eGameBot", "!{dice}! tn{tn} {what} for {who}"),
    }

    points_left = staticmethod(karma.left)
    bill = staticmethod(karma.bill)
    check_price = staticmethod(karma.check_price)
    boost_offers = staticmethod(karma.dice_offers)

    @cached_property
    def scenes(self) -> Mapping[str, type[Scene[Any]]]:
        from .scenes.kinds import SCENES

        return SCENES

    def basics(self, display: Display) -> tuple[list[str], list[RuleTable]]:
        from .basics import RULE, TABLES

        if display(1) == AS_WRITTEN(1):
            return RULE, TABLES
        return [*RULE, f"The formulas count in meters. One meter is {display(1)}."], TABLES

    def read_file(self, data: bytes) -> Imported:
        from .importers.files import read_character_file

        return read_character_file(data)

    def more_json(self, check: Check) -> dict[str, object]:
        if not isinstance(check, Climb):
            return {}
        from athletics._core.forecast.passage import within

        from .scenes.climb import ClimbScene

        return {"forecast": within(ClimbScene(check, {}, Progress(), AS_WRITTEN), _ROLLS_FORECAST)}

    def suffer(self, values: Values, harm: Harm) -> Values:
        stun, physical = wounds.after(values["stun"], values["physical"], harm)
        return {"stun": stun, "physical": physical}

    def fate(self, values: Values) -> str:
        runner = Runner(values)
        return "dies" if runner.dead else "unconscious" if runner.unconscious else ""

    def is_down(self, values: Values) -> bool:
        return bool(max(values["stun"], values["physical"]) >= wounds.TRACK)

    def is_dead(self, values: Values) -> bool:
        return Runner(values).dead

    def ends_harm_run(self, values: Values) -> bool:
        return values.get("load") == 0

    def points_lent(self, values: Values, check: Check) -> int:
        return int(check.values["karma_pool"] - values["karma_pool"])


GAME = Shadowrun()
