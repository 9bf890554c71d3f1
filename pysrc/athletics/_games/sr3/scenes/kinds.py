"""Each skill's scene."""

from typing import Any

from athletics._core.scene import Scene

from .breath import BreathScene
from .carry import CarryScene
from .climb import ClimbScene
from .escape import EscapeScene
from .idle import IdleScene
from .movement import RunScene, SwimScene
from .rappel import RappelScene
from .single_roll import FallScene, FeatOfStrength, JumpScene, SingleRoll

SCENES: dict[str, type[Scene[Any]]] = {
    "sr3/climb": ClimbScene,
    "sr3/jump": JumpScene,
    "sr3/fall": FallScene,
    "sr3/run": RunScene,
    "sr3/swim": SwimScene,
    "sr3/rappel": RappelScene,
    "sr3/escape": EscapeScene,
    "sr3/lift": FeatOfStrength,
    "sr3/throw": FeatOfStrength,
    "sr3/carry": CarryScene,
    "sr3/breath": BreathScene,
    "sr3/other": SingleRoll,
    "sr3/combat": IdleScene,
}
