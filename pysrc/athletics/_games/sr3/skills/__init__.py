"""One module a skill."""

from athletics._core.check import Game

from ..check import Sr3Check
from .breath import Breath
from .carry import Carry
from .climb import Climb
from .escape import Escape
from .fall import Fall
from .jump import Jump
from .lift import Lift
from .rappel import Rappel
from .run import Run
from .swim import Swim
from .throw import Throw

SR3 = Game(
    "sr3",
    "Shadowrun",
    Sr3Check,
    (Climb, Jump, Fall, Run, Swim, Rappel, Escape, Lift, Throw, Carry, Breath),
)
