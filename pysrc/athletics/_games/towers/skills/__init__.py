"""One module a skill."""

from athletics._core.check import Game

from ..check import TowersCheck
from .climb import Climb
from .contest import Contest
from .jump import Jump
from .run import Run
from .sport import Sport
from .swim import Swim

TOWERS = Game("towers", "99 Towers", TowersCheck, (Climb, Swim, Jump, Run, Sport, Contest))
