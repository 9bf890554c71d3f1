"""A whole game in one file: roll a d20, add Might, and reach the Difficulty or take a bruise."""

from dataclasses import dataclass
from typing import ClassVar

from athletics._core.check import Check, Headline, Outcome
from athletics._core.draws import Draw, Modifier, Sum, Test
from athletics._core.errors import InputError
from athletics._core.fields import Inputs, Whole
from athletics._core.game import Game

FACES = range(1, 21)


@dataclass(frozen=True)
class D20(Test):
    target: int = 0
    name, target_name, count = "Leap", "DC", 1

    def __str__(self):
        return f"a d20 against DC {self.target}"

    def sums(self):
        return [Sum("DC", (Modifier("Difficulty, less Might", self.target),), self.target)]

    def spread(self):
        return [(Throw(self, face), 1 / len(FACES)) for face in FACES]

    def draw(self, rng):
        return Throw(self, rng.choice(FACES))

    def read(self, text):
        if text not in map(str, FACES):
            raise InputError("A d20 shows 1 to 20.")
        return Throw(self, int(text))


@dataclass(frozen=True)
class Throw(Draw):
    test: D20 = None
    face: int = 1
    faces = summary = property(lambda self: str(self.face))

    def data(self):
        return {"face": self.face}

    def against(self, test):
        return Throw(test, self.face)


class Hero(Inputs):
    might = Whole("Might", 0, 10, 2)
    bruises = Whole("Bruises", 0, 20, 0)


class ToyCheck(Hero, Check):
    game, verb = "toy", "Roll"
    character_fields, house_fields = Hero.fields, Inputs.fields


class Leap(ToyCheck):
    key, title, reads = "toy/leap", "Leap", ("might",)
    headline = Headline("margin", "Margin")
    difficulty = Whole("Difficulty", 1, 30, 13)

    def play(self, ask):
        margin = ask(D20(self.difficulty - self.might)).face + self.might - self.difficulty
        return Outcome.SUCCESS if margin >= 0 else Outcome.FAILURE, {"margin": margin}

    def tell(self, result, say):
        return ["Lands badly" if result.missed else "Makes it"]

    def harm(self, result, exposure=0):
        return {"bruises": 2} if result.missed else {}


class Toy(Game):
    title, base, skills = "Toy", ToyCheck, (Leap,)
    sample_name, main_stats, tallies = "Pip", ("might",), ("bruises",)
    shift_names: ClassVar = {"bruises": "bruises"}


GAME = Toy()
