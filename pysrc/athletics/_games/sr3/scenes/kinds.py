"""Each skill's scene. A skill that is not here takes a single roll."""

from typing import Any

from athletics._core.scene import Scene

from .breath import BreathScene
from .carry import CarryScene
from .climb import ClimbScene
from .drops import FallScene, JumpScene, RappelScene
from .escape import EscapeScene
from .movement import RunScene, SwimScene

SCENES: dict[str, type[Scene[Any]]] = {
    "sr3/climb": ClimbScene,
    "sr3/jump": JumpScene,
    "sr3/fall": FallScene,
    "sr3/run": RunScene,
    "sr3/swim": SwimScene,
    "sr3/rappel": RappelScene,
    "sr3/escape": EscapeScene,
    "sr3/carry": CarryScene,
    "sr3/breath": BreathScene,
}
